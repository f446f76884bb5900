//! The areas and lines of a chart: exact where its outlines are blobs, and as polylines otherwise.

use super::canvas::Canvas;
use crate::geom::{ArcPath, Field, Piece, Point, Polygon, clamped, lerp, line};
use crate::ink::Zone;
use crate::ink::{add_line, add_ring};
use crate::map::role;
use crate::scene::{Color, Item, Stroke};
use crate::style::{Colors, Layer};
use crate::view::Shape;
use kurbo::BezPath;

/// Two soft edges that meet let the paper show through, so a line this wide, in millimetres, lies
/// under each seam.
const UNDERLAY: f64 = 0.5;
/// An even river widens in so many steps.
const REACHES: usize = 4;

/// `stroke` has its width in chart units.
pub fn item(
    canvas: &Canvas,
    shape: &Shape,
    fill: Option<Color>,
    stroke: Option<(Color, f64)>,
) -> Option<Item> {
    if let Some(arc_path) = &shape.arc_path {
        return Some(exact(canvas, arc_path.clone(), fill, stroke));
    }
    let mut path = BezPath::new();
    for points in shape.lines.iter().map(|points| points.iter().copied()) {
        if shape.is_area { add_ring(&mut path, points) } else { add_line(&mut path, points) }
    }
    canvas.surface.item(path, fill, stroke)
}

fn exact(
    canvas: &Canvas,
    arc_path: ArcPath,
    fill: Option<Color>,
    stroke: Option<(Color, f64)>,
) -> Item {
    let (origin, unit) =
        (canvas.surface.placement.origin, canvas.surface.placement.cell * canvas.view.zoom);
    let stroke = stroke.map(|(color, width)| Stroke {
        color,
        width: canvas.surface.printable(width) * canvas.surface.placement.cell,
    });
    Item::ArcPath { arc_path, origin, unit, fill, stroke }
}

/// Each area in a colour of its own, as far as `reach` from its edge and its shores if that is not 0.
pub fn regions(canvas: &Canvas, layer: &Layer, colors: &Colors, reach: f64) -> Vec<Item> {
    let opacity = f64::from(layer.color.alpha) / 255.0;
    let land = if reach > 0.0 { canvas.zones(&[role::LAND.into()]) } else { Vec::new() };
    let (mut seams, mut fills) = (Vec::new(), Vec::new());
    for shape in canvas.shapes(&layer.roles).filter(|shape| shape.is_area) {
        let Some(color) =
            colors.of(&shape.role, shape.tone).map(|color| color.with_opacity(opacity))
        else {
            continue;
        };
        let band = (reach > 0.0).then(|| band(canvas, shape, &land, reach));
        let shape = band.as_ref().unwrap_or(shape);
        let underlay = Some((color, UNDERLAY / canvas.surface.placement.cell));
        seams.extend(
            shape
                .seams
                .iter()
                .filter(|_| color.alpha == u8::MAX)
                .filter_map(|lines| item(canvas, lines, None, underlay)),
        );
        fills.extend(item(canvas, shape, Some(color), None));
    }
    [seams, fills].concat()
}

fn band(canvas: &Canvas, shape: &Shape, land: &[Zone], reach: f64) -> Shape {
    let (own, frame) = (Zone::of_rings(&canvas.surface, &shape.lines), canvas.view.map.frame);
    let nodes = Field::new(own.bounds, canvas.surface.walls.step(), 0.0);
    let depth = |place: Point| {
        land.iter().fold(own.depth(place), |depth, land| depth.min(land.depth(place)))
    };
    let hole = |ring: &Vec<Point>| {
        let ring: Vec<Point> = ring.iter().rev().map(|&point| clamped(point, frame)).collect();
        line::simplified(&line::relaxed(line::closed(&ring), 2), 0.02)
    };
    let holes = nodes.map(|node, _| depth(nodes.place(node)) as f32).contours(reach);
    Shape {
        lines: shape.lines.iter().cloned().chain(holes.iter().map(hole)).collect(),
        is_area: true,
        ..Shape::default()
    }
}

/// Lines that widen from their source.
pub fn rivers(canvas: &Canvas, layer: &Layer, [source, mouth]: [f64; 2]) -> Vec<Item> {
    let (mut items, mut ribbons) = (Vec::new(), BezPath::new());
    let stored = canvas.features(&layer.roles).filter_map(|feature| Some((feature.line()?, 1.0)));
    let natural = canvas.shapes(&layer.roles).filter(|shape| shape.arc_path.is_none());
    for (points, size) in natural
        .flat_map(|shape| shape.lines.iter().map(|points| (&points[..], shape.size)))
        .chain(stored)
    {
        let points = line::subdivided(points, 0.5);
        let radius = |index: usize| {
            canvas.surface.printable(lerp(
                source,
                mouth,
                size * libm::pow(index as f64 / points.len() as f64, 0.8),
            )) / 2.0
        };
        let ribbon = Polygon::ribbon(&points, radius);
        add_ring(&mut ribbons, ribbon.outer().iter().copied());
    }
    for (shape, ArcPath(pieces)) in
        canvas.shapes(&layer.roles).filter_map(|shape| Some((shape, shape.arc_path.as_ref()?)))
    {
        let count = ((shape.size * REACHES as f64).ceil() as usize).min(pieces.len() - 1);
        for reach in 0..count {
            let [first, last] = [reach, reach + 1].map(|end| end * (pieces.len() - 1) / count);
            let (Piece::Move(start) | Piece::Line(start) | Piece::Arc { to: start, .. }) =
                pieces[first]
            else {
                continue;
            };
            let arc_path = ArcPath([&[Piece::Move(start)], &pieces[first + 1..=last]].concat());
            let width = lerp(source, mouth, reach as f64 / (REACHES - 1) as f64);
            items.push(exact(canvas, arc_path, None, Some((layer.color, width))));
        }
    }
    items.extend(canvas.surface.item(ribbons, Some(layer.color), None));
    items
}
