//! The areas and lines of a chart: exact where its outlines are blobs, and as polylines otherwise.

use super::canvas::{Canvas, THINNEST_LINE};
use super::pen::{add_line, add_ring};
use crate::geom::{Figure, Piece, Polygon, lerp, line};
use crate::scene::{Color, Item, Stroke};
use crate::style::{Colors, Layer};
use crate::view::Shape;
use kurbo::BezPath;

/// An even river widens in so many steps.
const REACHES: usize = 4;

/// `stroke` has its width in chart units.
pub fn item(
    canvas: &Canvas,
    shape: &Shape,
    fill: Option<Color>,
    stroke: Option<(Color, f64)>,
) -> Option<Item> {
    if let Some(figure) = &shape.figure {
        return Some(exact(canvas, figure.clone(), fill, stroke));
    }
    let mut path = BezPath::new();
    for points in shape.lines.iter().map(|points| points.iter().copied()) {
        if shape.is_area { add_ring(&mut path, points) } else { add_line(&mut path, points) }
    }
    canvas.item(path, fill, stroke)
}

fn exact(
    canvas: &Canvas,
    figure: Figure,
    fill: Option<Color>,
    stroke: Option<(Color, f64)>,
) -> Item {
    let (origin, unit) = (canvas.placement.origin, canvas.placement.cell * canvas.view.zoom);
    let stroke = stroke.map(|(color, width)| Stroke {
        color,
        width: canvas.printable(width) * canvas.placement.cell,
    });
    Item::Figure { figure, origin, unit, fill, stroke }
}

/// Each area in a colour of its own.
pub fn regions(canvas: &Canvas, layer: &Layer, colors: &Colors) -> Vec<Item> {
    let opacity = f64::from(layer.color.alpha) / 255.0;
    let region = |shape: &Shape| {
        let color = colors.of(&shape.role, shape.tone)?.with_opacity(opacity);
        // Two soft edges that meet let the paper show through. A hairline closes the seam.
        let hairline =
            (color.alpha == u8::MAX).then_some((color, THINNEST_LINE / canvas.placement.cell));
        item(canvas, shape, Some(color), hairline)
    };
    canvas.shapes(&layer.roles).filter(|shape| shape.is_area).filter_map(region).collect()
}

/// Lines that widen from their source.
pub fn rivers(canvas: &Canvas, layer: &Layer, [source, mouth]: [f64; 2]) -> Vec<Item> {
    let (mut items, mut ribbons) = (Vec::new(), BezPath::new());
    let stored = canvas.features(&layer.roles).filter_map(|feature| Some((feature.line()?, 1.0)));
    let natural = canvas.shapes(&layer.roles).filter(|shape| shape.figure.is_none());
    for (points, size) in natural
        .flat_map(|shape| shape.lines.iter().map(|points| (&points[..], shape.size)))
        .chain(stored)
    {
        let points = line::subdivided(points, 0.5);
        let radius = |index: usize| {
            canvas.printable(lerp(
                source,
                mouth,
                size * (index as f64 / points.len() as f64).powf(0.8),
            )) / 2.0
        };
        let ribbon = Polygon::ribbon(&points, radius);
        add_ring(&mut ribbons, ribbon.outer().iter().copied());
    }
    for (shape, Figure(pieces)) in
        canvas.shapes(&layer.roles).filter_map(|shape| Some((shape, shape.figure.as_ref()?)))
    {
        let count = ((shape.size * REACHES as f64).ceil() as usize).min(pieces.len() - 1);
        for reach in 0..count {
            let [first, last] = [reach, reach + 1].map(|end| end * (pieces.len() - 1) / count);
            let (Piece::Move(start) | Piece::Line(start) | Piece::Arc { to: start, .. }) =
                pieces[first]
            else {
                continue;
            };
            let figure = Figure([&[Piece::Move(start)], &pieces[first + 1..=last]].concat());
            let width = lerp(source, mouth, reach as f64 / (REACHES - 1) as f64);
            items.push(exact(canvas, figure, None, Some((layer.color, width))));
        }
    }
    items.extend(canvas.item(ribbons, Some(layer.color), None));
    items
}
