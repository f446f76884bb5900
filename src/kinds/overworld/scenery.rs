//! The mountains, hills, trees and the rest that stand for a world's ground, and its compass rose.
//! Lengths are in chart units.

use crate::art::Symbol;
use crate::geom::{Field, Noise, Point, Raster, Vec2, depth_within, lerp, line, min_by_cost};
use crate::map::{Biome, Feature, Grids, role};
use crate::seed::Seed;
use crate::view::View;
use crate::view::symbol_placer::SymbolPlacer;

/// Across and down. Rows lie closer, since each symbol hides the foot of the one behind.
const MOUNTAIN_PITCH: Vec2 = Vec2::new(1.65, 0.8);
const HILL_PITCH: Vec2 = Vec2::new(1.45, 0.85);
const ROSE_RADIUS: [f64; 2] = [2.6, 4.6];

struct Landscape<'a> {
    view: &'a View,
    grids: &'a Grids,
    placer: SymbolPlacer,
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
    let mut land = Landscape { view, grids, placer: SymbolPlacer::new(view.map.frame, &taken) };
    land.mountains();
    // A border runs over the peaks, and through a clearing in anything lower.
    for points in
        view.shapes.iter().filter(|shape| shape.role == role::BORDER).flat_map(|shape| &shape.lines)
    {
        land.placer.is_covered.fill_along(points, 0.42, true);
    }
    land.hills();
    Biome::all()
        .iter()
        .filter(|biome| !biome.symbols.is_empty())
        .for_each(|biome| land.biome(biome));
    land.placer.sown
}

impl Landscape<'_> {
    /// Each spot on land, with its cell and its seed.
    fn spots(&self, name: &str, pitch: Vec2) -> Vec<(Point, usize, Seed)> {
        let spots = self.placer.spots(name, pitch, self.view.map.frame);
        spots
            .map(|(foot, seed)| (foot, self.view.cell_at(self.grids, foot), seed))
            .filter(|&(_, node, _)| self.grids.land[node])
            .collect()
    }

    fn stand(&mut self, name: &str, foot: Point, radii: [f64; 2]) -> Option<(Point, f64)> {
        self.placer.stand(Symbol::named(name)?.role.as_ref()?, foot, radii)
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
                self.placer.cover(stood);
            }
        }
    }

    fn hills(&mut self) {
        for (foot, node, seed) in self.spots("hills", HILL_PITCH) {
            let height = self.grids.height[node];
            // Dense woods hide all but the highest.
            let lowest = Grids::HILLS + if self.grids.biome_of(node).spacing < 0.7 { 4 } else { 0 };
            if height >= lowest && self.placer.is_free(foot) && seed.nth(1).unit() < 0.85 {
                let stood = self.stand("hill", foot, [0.55, lerp(0.62, 0.92, seed.nth(0).unit())]);
                self.placer.cover(stood);
            }
        }
    }

    fn biome(&mut self, biome: &Biome) {
        let glades = Noise::new(Seed::new(&biome.name), 5.5);
        for (foot, node, seed) in self.spots(&biome.name, Vec2::new(1.0, 0.8) * biome.spacing) {
            if self.grids.biome_of(node).code == biome.code
                && self.placer.is_free(foot)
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
    let best = min_by_cost(spots.nodes().map(|node| spots.place(node)), |at| -worth(at))?;
    let rose = Feature::new(Symbol::named("rose")?.role.as_ref()?, best)
        .sized(room(best).min(ROSE_RADIUS[1]));
    (room(best) > ROSE_RADIUS[0]).then_some(Feature { angle: Some(0.0), ..rose })
}
