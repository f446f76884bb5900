//! Puts names and lakes in the gaps that a journey's paths leave. Lengths are in cells.

use super::relax::Web;
use crate::geom::{
    Field, Line, Noise, Point, Polygon, Raster, Rect, Vec2, depth_within, line, min_by_cost,
    quantise, square,
};
use crate::map::{Feature, role};
use crate::seed::Dice;

/// Half the width of a letter in a region's name.
const LETTER: f64 = 0.56;
/// All the room that a name wants.
const CLEAR: f64 = 1.5;

pub struct Gaps {
    /// The distance to whatever is there already.
    room: Field,
}

impl Gaps {
    pub fn new(web: &Web, frame: Rect, borders: &[Feature]) -> Self {
        let mut is_taken = Raster::new(frame, 0.6, false);
        web.discs().for_each(|(centre, radius)| is_taken.fill_disc(centre, radius + 0.5, true));
        // A landmark stands behind its knot.
        web.knots().filter(|knot| knot.is_fixed).for_each(|knot| {
            is_taken.fill_disc(knot.at - Vec2::new(0.0, 0.6 * knot.radius), knot.radius + 1.0, true)
        });
        borders
            .iter()
            .filter_map(Feature::line)
            .for_each(|line| is_taken.fill_along(line, 1.6, true));
        let mut room = Field::distance_from(&is_taken);
        room.nodes().for_each(|node| {
            room[node] = room[node].min(depth_within(frame, room.place(node)) as f32)
        });
        Self { room }
    }

    fn nodes_in(&self, region: &Feature) -> Vec<usize> {
        let mut is_within = self.room.map(|_, _| false);
        region.polygon().inspect(|outline| is_within.fill(outline.edges(), true));
        is_within.nodes().filter(|&node| is_within[node]).collect()
    }

    /// Moves a region's name to the nearest strip that is clear enough for it.
    pub fn letter(&mut self, region: &mut Feature) {
        let half =
            (LETTER * region.name.as_ref().map_or(0, |name| name.chars().count()) as f64).min(11.0);
        let strip =
            |at: Point| (-8..=8).map(move |step| at + Vec2::new(half * f64::from(step) / 8.0, 0.0));
        let (room, wish) = (&self.room, region.anchor());
        let cost = |&at: &Point| {
            let clear = strip(at).map(|near| f64::from(room[room.node(near)]));
            0.012 * at.distance(wish) - clear.fold(CLEAR, f64::min)
        };
        if cost(&wish) > 0.3 - CLEAR {
            let nodes =
                self.nodes_in(region).into_iter().step_by(3).filter(|&node| room[node] > 1.0);
            let best = min_by_cost(nodes.map(|node| room.place(node)), cost).map(quantise);
            region.at = best.map(|at| [at.x, at.y]).or(region.at);
        }
        let [from, to] = [-half, half].map(|x| region.anchor() + Vec2::new(x, 0.0));
        for (node, place) in self.room.nodes_in(Rect::from_points(from, to).inflate(8.0, 8.0)) {
            self.room[node] =
                self.room[node].min(line::distance_to(Line::new(from, to), place) as f32 - 1.5);
        }
    }

    /// Up to `count` lakes, in the region's widest gaps.
    pub fn flood(&mut self, region: &Feature, count: usize, dice: &mut Dice) -> Vec<Feature> {
        if count == 0 {
            return Vec::new();
        }
        let (nodes, shores) = (self.nodes_in(region), Noise::fractal(dice.seed(), 5.5, 2, 0.35));
        let (room, mut lakes) = (&mut self.room, Vec::new());
        for _ in 0..count {
            let Some(&node) = min_by_cost(&nodes, |&&node| -f64::from(room[node]))
                .filter(|&&node| room[node] > 2.0)
            else {
                break;
            };
            let (centre, size) = (room.place(node), dice.between(2.8, 6.2));
            // It takes the shape of the gap, and lies flat, as the scenery is seen from the side.
            let basin = room.part(square(centre, 8.0));
            let depth = basin.map(|node, &room| {
                let (at, away) = (basin.place(node), basin.place(node) - centre);
                (f64::from(room) - 1.0 + 0.35 * shores.at(at))
                    .min((size - libm::hypot(away.x, 1.9 * away.y)) / 2.0 + 0.95 * shores.at(at))
                    as f32
            });
            if let Some(lake) = depth.island_at(centre) {
                let shore = line::smoothed(&line::relaxed(line::closed(lake.outer()), 5), 1);
                let shore = Polygon::new(vec![line::simplified(&shore, 0.01)]);
                lakes.extend(shore.tidied().map(|shore| Feature::new(role::POOL, shore)));
            }
            room.lower_to_disc(centre, 6.5);
        }
        lakes
    }
}
