//! The mountains, hills, trees and the rest that stand for a world's ground, and its compass rose.
//! Lengths are in chart units.

use super::View;
use crate::geom::{Field, Noise, Point, Raster, Vec2, depth_within, least, lerp, line};
use crate::map::{Biome, Feature, Grids, role};
use crate::seed::Seed;
use crate::symbol::Symbol;

/// Across and down. Rows lie closer, since each symbol hides the foot of the one behind.
const MOUNTAIN_PITCH: Vec2 = Vec2::new(1.65, 0.8);
const HILL_PITCH: Vec2 = Vec2::new(1.45, 0.85);
const ROSE_RADIUS: [f64; 2] = [2.6, 4.6];

struct Sower<'a> {
    view: &'a View,
    grids: &'a Grids,
    /// The distance to the nearest shore, way or place.
    room: Field,
    is_covered: Raster<bool>,
    sown: Vec<Feature>,
}

pub fn sow(view: &View, grids: &Grids) -> Vec<Feature> {
    let mut taken = Raster::new(view.map.frame, 0.15, false);
    let is_in_the_way =
        |role: &str| [role::COAST, role::RIVER, role::ROAD, role::NEATLINE].contains(&role);
    for points in
        view.shapes.iter().filter(|shape| is_in_the_way(&shape.role)).flat_map(|shape| &shape.lines)
    {
        taken.fill_along(points, 0.11, true);
    }
    for place in &view.map.features {
        place.point().inspect(|&at| taken.fill_disc(at, place.radius() + 0.25, true));
    }
    let (room, is_covered) = (Field::distance_from(&taken), taken.map(|_, _| false));
    let mut sower = Sower { view, grids, room, is_covered, sown: Vec::new() };
    sower.mountains();
    // A border runs over the peaks, and through a clearing in anything lower.
    for points in
        view.shapes.iter().filter(|shape| shape.role == role::BORDER).flat_map(|shape| &shape.lines)
    {
        sower.is_covered.fill_along(points, 0.42, true);
    }
    sower.hills();
    Biome::all()
        .iter()
        .filter(|biome| !biome.symbols.is_empty())
        .for_each(|biome| sower.biome(biome));
    sower.sown
}

impl Sower<'_> {
    /// Each spot on land of a jittered lattice, with its cell and its seed.
    fn spots(&self, name: &str, pitch: Vec2) -> Vec<(Point, usize, Seed)> {
        let (seed, frame) = (Seed::new(name), self.view.map.frame);
        let lattice = (0..(frame.y1 / pitch.y) as i64 + 1)
            .flat_map(|row| (0..(frame.x1 / pitch.x) as i64 + 1).map(move |column| (column, row)));
        let spot = |(column, row): (i64, i64)| {
            let (seed, stagger) = (seed.at(column, row), (row & 1) as f64 / 2.0);
            let jitter = seed.offset() * 0.27;
            let foot = Point::new(
                (column as f64 + stagger + jitter.x) * pitch.x,
                (row as f64 + jitter.y) * pitch.y,
            );
            let node = self.view.cell_at(self.grids, foot);
            (frame.contains(foot) && self.grids.land[node]).then_some((foot, node, seed))
        };
        lattice.filter_map(spot).collect()
    }

    /// Stands a symbol on its foot, shrunk as far as `least` if that keeps it clear.
    fn stand(&mut self, name: &str, foot: Point, [least, most]: [f64; 2]) -> Option<(Point, f64)> {
        let role = Symbol::named(name)?.role.as_ref()?;
        let centre = |radius: f64| foot - Vec2::new(0.0, 0.2 * radius);
        let is_clear = |&radius: &f64| {
            let parts = [(0.0, -0.25, 0.5), (-0.45, 0.2, 0.28), (0.45, 0.2, 0.28)];
            parts.iter().all(|&(x, y, reach)| {
                self.room.at(centre(radius) + Vec2::new(x, y) * radius) > reach * radius
            })
        };
        let radius = [most, lerp(most, least, 0.5), least].into_iter().find(is_clear)?;
        self.sown
            .push(Feature { angle: Some(0.0), ..Feature::new(role, centre(radius)).sized(radius) });
        Some((centre(radius), radius))
    }

    fn cover(&mut self, stood: Option<(Point, f64)>) {
        if let Some((centre, radius)) = stood {
            let ends = [-0.45, 0.45].map(|x| centre + Vec2::new(x, 0.2) * radius);
            self.is_covered.fill_along(&ends, 0.5 * radius, true);
        }
    }

    fn is_free(&self, foot: Point) -> bool {
        !self.is_covered[self.is_covered.node(foot)]
    }

    fn mountains(&mut self) {
        for (foot, node, seed) in self.spots("mountains", MOUNTAIN_PITCH) {
            if let Some(above) = self.grids.height[node].checked_sub(Grids::MOUNTAINS) {
                let share = f64::from(above) / f64::from(Grids::HIGHEST - Grids::MOUNTAINS);
                let radius = lerp(1.0, 1.85, share) * lerp(0.8, 1.25, seed.nth(0).unit());
                let stood = self.stand(
                    if radius > 1.5 { "peak" } else { "mountain" },
                    foot,
                    [0.75, radius],
                );
                self.cover(stood);
            }
        }
    }

    fn hills(&mut self) {
        for (foot, node, seed) in self.spots("hills", HILL_PITCH) {
            let height = self.grids.height[node];
            // Dense woods hide all but the highest.
            let lowest = Grids::HILLS + if self.grids.biome_of(node).spacing < 0.7 { 4 } else { 0 };
            if height >= lowest && self.is_free(foot) && seed.nth(1).unit() < 0.85 {
                let stood = self.stand("hill", foot, [0.55, lerp(0.62, 0.92, seed.nth(0).unit())]);
                self.cover(stood);
            }
        }
    }

    fn biome(&mut self, biome: &Biome) {
        let glades = Noise::new(Seed::new(&biome.name), 5.5);
        for (foot, node, seed) in self.spots(&biome.name, Vec2::new(1.0, 0.8) * biome.spacing) {
            if self.grids.biome_of(node).code == biome.code
                && self.is_free(foot)
                && seed.nth(1).unit() < biome.chance
                && glades.at(foot) > -0.62
            {
                let name =
                    &biome.symbols[(seed.nth(2).unit() * biome.symbols.len() as f64) as usize];
                let radius = Symbol::named(name).map_or(0.0, |symbol| symbol.radius)
                    * lerp(0.86, 1.14, seed.nth(0).unit());
                self.stand(name, foot, [0.85 * radius, radius]);
            }
        }
    }
}

/// A compass rose in the emptiest sea, if any is wide enough.
pub fn compass(view: &View, to_land: &Field) -> Option<Feature> {
    let frame = view.map.frame;
    let lanes = view
        .shapes
        .iter()
        .filter(|shape| shape.role == role::SEAWAY)
        .flat_map(|shape| &shape.lines);
    let names = view.map.select(role::SEA_NAME).filter_map(Feature::line);
    let lines: Vec<_> = lanes.map(Vec::as_slice).chain(names).flat_map(line::segments).collect();
    let room = |at: Point| {
        let to_frame = depth_within(frame, at);
        let to_shore = to_land.at((at.to_vec2() / view.zoom).to_point()) * view.zoom;
        (to_frame - 0.9)
            .min(to_shore - 1.2)
            .min(line::distance_to_nearest(lines.iter().copied(), at) - 1.0)
    };
    let worth =
        |at: &Point| room(*at).min(ROSE_RADIUS[1] + 0.6) + 0.02 * at.distance(frame.center());
    let spots = Raster::new(frame, 1.0, ());
    let best = least(spots.nodes().map(|node| spots.place(node)), |at| -worth(at))?;
    let rose = Feature::new(Symbol::named("rose")?.role.as_ref()?, best)
        .sized(room(best).min(ROSE_RADIUS[1]));
    (room(best) > ROSE_RADIUS[0]).then_some(Feature { angle: Some(0.0), ..rose })
}
