//! Divides an arena's jungles into forest and open ground, and clears the camps.

use super::arena::Arena;
use super::measure::{Balance, NO_JUNGLE, Survey};
use crate::geom::{
    Field, Noise, Point, Polygon, Raster, Rect, Vec2, clamped, heading, lerp, line, min_by_cost,
    ring_edges, signed_area, smoothstep, square,
};
use crate::seed::Seed;

/// Each jungle's genes pick two windows on the undergrowth, and the width of its paths.
const JUNGLE_GENES: usize = 5;
const WINDOW_PLAY: f64 = 110.0;
/// The radii that a team's camps take in turn, so that both have the same.
const CAMP_RADII: [f64; 7] = [2.0, 1.6, 2.4, 2.0, 1.6, 2.4, 1.6];
/// How far a camp may be from where its genes put it, and how near to another.
const CAMP_REACH: f64 = 9.0;
const CAMPS_APART: f64 = 8.5;

pub fn groups(camps: usize) -> Vec<usize> {
    [vec![JUNGLE_GENES; 4], vec![2; 2 * camps]].concat()
}

/// Fractal noise, worked out once for the whole search.
pub struct Undergrowth {
    /// The distance to where the noise is zero, which is a tangle of winding lines.
    to_ridge: Field,
    swell: Field,
}

impl Undergrowth {
    pub fn new(seed: Seed) -> Self {
        let side = super::genome::SIDE + WINDOW_PLAY + 8.0;
        let area = Rect::new(0.0, 0.0, side, side);
        let nodes = Field::new(area, 1.0, 0.0);
        let [ridges, swell] = [(35.0, 0.36), (11.0, 0.5)].map(|(wavelength, gain)| {
            let noise = Noise::fractal(seed.nth(wavelength as usize), wavelength, 2, gain);
            nodes.par_map(|_, place| noise.at(place) as f32)
        });
        let lines = ridges.contours(0.0);
        Self {
            to_ridge: Field::distance_to(lines.iter().flat_map(|ring| ring_edges(ring)), area, 1.0),
            swell,
        }
    }

    /// About how far inside a path a node of the whole grid lies. Two tangles cross, which makes a network.
    fn path_depth(&self, place: Point, genes: &[f64]) -> f64 {
        let window = |x: f64, y: f64, genes: &[f64]| {
            self.swell.node(Point::new(
                x + 4.0 + genes[0] * WINDOW_PLAY,
                y + 4.0 + genes[1] * WINDOW_PLAY,
            ))
        };
        let (first, second) =
            (window(place.x, place.y, genes), window(place.y, place.x, &genes[2..]));
        lerp(1.12, 1.4, genes[4])
            + f64::from(0.55 * self.swell[first] - self.to_ridge[first].min(self.to_ridge[second]))
    }
}

pub struct Forest {
    pub arena: Arena,
    survey: Survey,
    /// Positive on open ground, by about the distance to the trees.
    depth: Field,
}

impl Forest {
    pub fn grow(arena: Arena, genes: &[f64], undergrowth: &Undergrowth) -> Self {
        let mut survey = Survey::new(arena, 1.0);
        let (jungles, to_ways) = (&survey.jungles, &survey.to_ways);
        let mut depth = to_ways.map(|node, &to_way| {
            let (place, to_way) = (to_ways.place(node), f64::from(to_way));
            if to_way.abs() > 2.0 && (to_way < 0.0 || jungles[node] == NO_JUNGLE) {
                return -to_way as f32;
            }
            let way =
                0.1 + 0.5 * f64::from(undergrowth.swell[undergrowth.swell.node(place)]) - to_way;
            let Some(genes) = genes.chunks(JUNGLE_GENES).take(4).nth(jungles[node].into()) else {
                return way as f32;
            };
            // Paths narrow as they near a lane, so that a line of trees still screens it.
            way.max(undergrowth.path_depth(place, genes) - 0.35 * smoothstep(4.0, 1.0, to_way))
                as f32
        });
        let wishes = genes[4 * JUNGLE_GENES..].chunks(2);
        let count = wishes.len() / 2;
        for (index, wish) in wishes.enumerate() {
            let (team, turn) = (index / count, index % count);
            let radius = CAMP_RADII[turn % CAMP_RADII.len()];
            // Each camp has its own stretch of the way from base to river, so that teams start near even.
            let wish = &[wish[0], (turn as f64 + 0.5 + 2.5 * (wish[1] - 0.5)) / count as f64];
            if let Some(camp) =
                camp_site(&survey, &depth, 2 * team + (turn + team) % 2, wish, radius)
            {
                depth.nodes_in(square(camp, radius + 2.0)).for_each(|(node, place)| {
                    depth[node] = depth[node].max((radius + 0.55 - place.distance(camp)) as f32)
                });
                survey.arena.camps[team].push((camp, radius));
            }
        }
        survey.is_open = cleared(&depth, survey.arena.bases[0]);
        Self { arena: survey.arena.clone(), survey, depth }
    }

    pub fn balance(&self) -> Balance {
        self.survey.balance()
    }

    /// The share of the map that is open in one and forest in the other.
    pub fn difference(&self, other: &Self) -> f64 {
        let pairs = self.survey.is_open.values().iter().zip(other.survey.is_open.values());
        pairs.filter(|(own, other)| own != other).count() as f64 / self.depth.nodes().len() as f64
    }

    /// The walkable ground, with the same connections as on the grid.
    pub fn outline(&self) -> Option<Polygon> {
        let depth = self.depth.map(|node, &depth| {
            if self.survey.is_open[node] { depth.clamp(0.3, 1.5) } else { depth.clamp(-1.5, -0.25) }
        });
        let smooth = |ring: &Vec<Point>| {
            let ring = line::smoothed(&line::relaxed(line::closed(ring), 1), 1);
            line::simplified(
                &ring.into_iter().map(|point| clamped(point, self.arena.frame)).collect::<Vec<_>>(),
                0.04,
            )
        };
        let mut rings: Vec<Vec<Point>> = depth.contours(0.0).iter().map(smooth).collect();
        rings.sort_by(|a, b| signed_area(b).total_cmp(&signed_area(a)));
        Polygon::new(rings).tidied()
    }
}

/// The spot nearest to a `wish` that is just off a path, with forest at its back.
fn camp_site(
    survey: &Survey,
    depth: &Field,
    jungle: usize,
    wish: &[f64],
    radius: f64,
) -> Option<Point> {
    let (team, arena) = (jungle / 2, &survey.arena);
    let bank = survey.fords[1].lerp(survey.fords[jungle % 2 * 2], lerp(0.1, 0.8, wish[0]));
    let wish = arena.bases[team].lerp(bank, lerp(0.3, 0.88, wish[1].clamp(0.0, 1.0).sqrt()));
    let fits = |&(node, place): &(usize, Point)| {
        usize::from(survey.jungles[node]) == jungle
            && (0.25 - radius..-0.5).contains(&f64::from(depth[node]))
            && f64::from(survey.to_ways[node]) > radius + 1.8
            && arena
                .camps
                .iter()
                .flatten()
                .all(|(other, _)| other.distance_squared(place) > CAMPS_APART.powi(2))
    };
    let mut spots: Vec<Point> =
        depth.nodes_in(square(wish, CAMP_REACH)).filter(fits).map(|(_, place)| place).collect();
    let around: [Vec2; 8] = std::array::from_fn(|turn| {
        heading(turn as f64 * std::f64::consts::FRAC_PI_4) * (radius + 1.8)
    });
    spots.retain(|&place| {
        around.iter().filter(|&&out| depth[depth.node(place + out)] < -0.2).count() >= 4
    });
    min_by_cost(spots, |place| place.distance_squared(wish))
}

/// The open ground, without slivers of either kind, gaps that only just close, or pockets.
fn cleared(depth: &Field, base: Point) -> Raster<bool> {
    let columns = depth.columns();
    let in_blocks = |mask: &Raster<bool>| {
        let mut kept = mask.map(|_, _| false);
        for node in 0..mask.nodes().len() - columns - 1 {
            let block = [node, node + 1, node + columns, node + columns + 1];
            if block.iter().all(|&node| mask[node]) {
                block.into_iter().for_each(|node| kept[node] = true);
            }
        }
        kept
    };
    let trees = in_blocks(&depth.map(|_, &depth| depth <= 0.0));
    let mut open = in_blocks(&trees.map(|node, is_tree| !is_tree && !trees.is_rim(node)));
    for node in open.inner() {
        let [right, below, across] = [node + 1, node + columns, node + columns + 1];
        if open[node] == open[across] && open[right] == open[below] && open[node] != open[right] {
            [node, right, below, across].into_iter().for_each(|node| open[node] = true);
        }
    }
    open.flood([open.node(base)].into_iter(), |node| open[node])
}
