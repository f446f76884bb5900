//! Cuts drawn layers off at a map's frame. It is done to the geometry, since other programs treat
//! clip paths in different ways.

use crate::geom::{Line, Point, Rect, line};
use crate::ink::{add_line, add_ring};
use crate::map::Map;
use crate::scene::{Color, Item, Layer, Stroke};
use kurbo::{Affine, BezPath, PathEl};

/// In millimetres: how closely curves are followed, and the room left for a line along the frame.
const TOLERANCE: f64 = 0.02;
const NEATLINE: f64 = 0.3;

/// `layers`, which show `map`, without what lies beyond its frame.
pub fn to_frame(layers: Vec<Layer>, map: &Map, to_page: Affine) -> Vec<Layer> {
    let spills = map.kind.chart().is_some_and(|chart| chart.spills());
    if !spills && map.beyond_frame().next().is_none() {
        return layers;
    }
    let room = if spills { TOLERANCE } else { NEATLINE };
    to_area(layers, to_page.transform_rect_bbox(map.frame).inflate(room, room))
}

pub fn to_area(mut layers: Vec<Layer>, area: Rect) -> Vec<Layer> {
    for Layer { items, .. } in &mut layers {
        *items = items.drain(..).flat_map(|item| cropped(item, area)).collect();
    }
    layers
}

fn cropped(mut item: Item, area: Rect) -> Vec<Item> {
    let is_kept = match &mut item {
        Item::Path { path, fill, stroke } => return cropped_path(path, *fill, *stroke, area),
        Item::ArcPath { arc_path, origin, unit, fill, stroke } => {
            let path =
                Affine::translate(origin.to_vec2()) * Affine::scale(*unit) * arc_path.curves();
            return cropped_path(&path, *fill, *stroke, area);
        }
        Item::Gradient { contours, color } => {
            for contour in contours.iter_mut() {
                *contour = match cropped_path(contour, Some(*color), None, area).pop() {
                    Some(Item::Path { path, .. }) => path,
                    _ => BezPath::new(),
                };
            }
            true
        }
        Item::Strokes { lines, stroke } => {
            let area = within(area, *stroke);
            let part = |&[x0, y0, x1, y1]: &[f32; 4]| {
                let Line { p0, p1 } = line::part_within(Line::new((x0, y0), (x1, y1)), area)?;
                Some([p0.x, p0.y, p1.x, p1.y].map(|value| value as f32))
            };
            *lines = lines.iter().filter_map(part).collect();
            !lines.is_empty()
        }
        Item::Text { text, origin, size, .. } => {
            area.contains(*origin + (0.0, -0.7 * *size))
                && area.contains(*origin + (text.width * *size, 0.0))
        }
        Item::Lettering { places, .. } => places.iter().all(|(at, _)| area.contains(*at)),
    };
    Vec::from_iter(is_kept.then_some(item))
}

/// Where the middle of a stroke may go, so that its round end strays from `area` by no more than a fine line does.
fn within(area: Rect, stroke: Stroke) -> Rect {
    area.inset(-(stroke.width / 2.0 - NEATLINE).max(0.0))
}

/// The fill and the stroke become paths of their own, so that no line is drawn along the cut.
fn cropped_path(
    path: &BezPath,
    fill: Option<Color>,
    stroke: Option<Stroke>,
    area: Rect,
) -> Vec<Item> {
    let is_inside =
        |own: &[PathEl]| area.contains_rect(BezPath::from_vec(own.into()).control_box());
    if is_inside(path.elements()) {
        return vec![Item::Path { path: path.clone(), fill, stroke }];
    }
    // What needs no cutting keeps its curves, which take far less room.
    let parts = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    let (whole, cut): (Vec<_>, Vec<_>) = parts.partition(|own| is_inside(own));
    let mut lines: Vec<Vec<Point>> = Vec::new();
    kurbo::flatten(cut.concat(), TOLERANCE, |element| match (element, lines.last_mut()) {
        (PathEl::MoveTo(start), _) => lines.push(vec![start]),
        (PathEl::LineTo(next), Some(points)) => points.push(next),
        (PathEl::ClosePath, Some(points)) => points.push(points[0]),
        _ => {}
    });
    let [mut filled, mut stroked] = [0; 2].map(|_| BezPath::from_vec(whole.concat()));
    for points in &lines {
        let ring = ring_within(points, area);
        if ring.len() > 2 {
            add_ring(&mut filled, ring);
        }
        line::runs_within(points, stroke.map_or(area, |stroke| within(area, stroke)))
            .into_iter()
            .for_each(|run| add_line(&mut stroked, run));
    }
    [(filled, fill, None), (stroked, None, stroke)]
        .into_iter()
        .filter(|(path, fill, stroke)| !path.is_empty() && (fill.is_some() || stroke.is_some()))
        .map(|(path, fill, stroke)| Item::Path { path, fill, stroke })
        .collect()
}

/// Cuts a ring by each side of `area` in turn.
fn ring_within(ring: &[Point], area: Rect) -> Vec<Point> {
    (0..4).fold(ring.to_vec(), |ring, side| {
        line::ring_where(&ring, |point| line::depths_within(area, point)[side])
    })
}
