//! The walled ground of a base: one or two rectangles of the level tiles that it really has.

use super::works::{Works, walks_from};
use crate::geom::{Point, Polygon, Raster, Rect, depth_within, line, min_by_cost, square, union};
use crate::map::{Battlefield, tiles_along};

/// In tiles. The least holds a headquarters, a lane round it and the wall.
const SIDES: [usize; 2] = [6, 15];
const REACH: f64 = 15.0;
/// A yard of this area is worth keeping further from the cliffs.
const ROOMY: f64 = 150.0;
/// From the gate's middle to each of its towers.
const JAMB: usize = 2;

pub struct Yard {
    pub parts: Vec<Rect>,
    /// The wall's tiles, from one tower of the gate round to the other.
    pub wall: Vec<Point>,
    /// The tile just outside the gate.
    pub doorstep: Point,
}

impl Yard {
    /// For the base at `centre`, in a cell of `cell_scale` tiles. `others` are the other sites.
    pub fn find(works: &Works, centre: Point, others: &[Point], cell_scale: f64) -> Option<Self> {
        let mut parts = Vec::new();
        for clearance in [3.0, 2.0, 1.0] {
            parts = rectangles(
                &ground(works, centre, others, clearance),
                square(centre, 0.2 * cell_scale),
            );
            if parts.first().is_some_and(|first| first.area() >= ROOMY) {
                break;
            }
        }
        let lines: Vec<Polygon> =
            parts.iter().map(|part| Polygon::rectangle(part.inset(-0.5))).collect();
        let mut wall = tiles_along(&line::closed(union(&lines).first()?.outer()));
        wall.pop();
        let (count, to_others) = (wall.len(), walks_from(&works.is_open, others).costs);
        let span = |gate: usize| wall[(gate + JAMB) % count] - wall[(gate + count - JAMB) % count];
        let outside = |gate: usize| wall[gate] - span(gate).turn_90() / span(gate).length();
        let straight = (0..count).filter(|&gate| span(gate).length() == 2.0 * JAMB as f64);
        // A gate looks best well away from a corner.
        let is_cornered = |gate: usize| {
            [1, count - 1].iter().any(|step| span((gate + step) % count) != span(gate))
        };
        let gate = min_by_cost(straight, |&gate| {
            f64::from(to_others[to_others.node(outside(gate))]) + 3.0 * f64::from(is_cornered(gate))
        })?;
        let doorstep = outside(gate);
        wall.rotate_left((gate + JAMB) % count);
        wall.truncate(count + 1 - 2 * JAMB);
        Some(Self { parts, wall, doorstep })
    }

    /// Whether a building on `area` would have a lane between it and the wall.
    pub fn holds(&self, area: Rect) -> bool {
        self.parts.iter().any(|part| part.inset(-2.0).contains_rect(area))
    }

    pub fn bounds(&self) -> Rect {
        self.parts.iter().fold(self.parts[0], |all, part| all.union(*part))
    }
}

/// The tiles near `centre` that are its own, with so many level and open tiles round them.
fn ground(works: &Works, centre: Point, others: &[Point], clearance: f64) -> Raster<bool> {
    let (tiles, frame) = (&works.field.tiles, works.field.tiles.cell_area());
    let level = tiles[tiles.node(centre)].level;
    tiles.part(square(centre, REACH)).par_map(|_, place| {
        let is_clear = |(node, near): (usize, Point)| {
            let is_beside = near.distance(place) < 1.5;
            let is_edge = depth_within(frame, near) < 1.0;
            is_edge
                || near.distance(place) > clearance + 0.5
                || (works.is_open[node]
                    && (tiles[node].level == level || (clearance < 2.0 && is_beside)))
        };
        let plot = tiles[tiles.node(place)];
        depth_within(frame, place) > Battlefield::MARGIN as f64
            && plot.level == level
            && plot.ground.is_firm()
            && others.iter().all(|other| other.distance(place) > centre.distance(place) + 2.5)
            && tiles.nodes_in(square(place, clearance)).all(is_clear)
    })
}

/// The best rectangle of `ground` that meets `heart`, and any wing that adds enough to it.
fn rectangles(ground: &Raster<bool>, heart: Rect) -> Vec<Rect> {
    let mut all = Vec::new();
    for corner in ground.nodes().filter(|&node| ground[node]) {
        let (origin, mut widest) = (
            ground.place(corner) - (0.5, 0.5),
            SIDES[1].min(ground.columns() - corner % ground.columns()),
        );
        for (row, depth) in (corner..ground.nodes().end).step_by(ground.columns()).zip(1..=SIDES[1])
        {
            widest = (0..widest).take_while(|&step| ground[row + step]).count();
            if widest.min(depth) >= SIDES[0] {
                all.push(Rect::from_origin_size(origin, (widest as f64, depth as f64)));
            }
        }
    }
    let worth = |area: &Rect| {
        area.area() + 4.0 * area.size().min_side() - 3.0 * area.center().distance(heart.center())
    };
    let Some(first) =
        min_by_cost(all.iter().copied().filter(|area| area.overlaps(heart)), |area| -worth(area))
    else {
        return Vec::new();
    };
    // A jog of a tile or two in the wall would look like a mistake.
    let is_wing = |area: &Rect| {
        let jogs = [area.x0 - first.x0, area.y0 - first.y0, area.x1 - first.x1, area.y1 - first.y1];
        area.intersect(first).size().min_side() >= SIDES[0] as f64
            && area.union(first).size().max_side() <= SIDES[1] as f64 + 3.0
            && jogs.iter().all(|jog| !(0.5..2.5).contains(&jog.abs()))
    };
    let gain = |area: &Rect| area.area() - area.intersect(first).area();
    let wing = min_by_cost(all.into_iter().filter(is_wing), |area| -gain(area))
        .filter(|wing| gain(wing) >= 18.0 && first.area() < 200.0);
    [first].into_iter().chain(wing).collect()
}
