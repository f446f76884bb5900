//! Where the land is, and how high.

use super::extent::Extent;
use super::{DEFAULT_SIZE, Settings, ashore, quantile};
use crate::geom::{Field, Line, Noise, Point, Raster, Vec2, heading, lerp, line, smoothstep};
use crate::import::Heights;
use crate::map::Grids;
use crate::seed::{Dice, Seed};
use crate::{Error, Result};

choice! {
    /// How a world's land lies.
    Land as "kind of land" {
        /// One great land, with islands off it.
        Continent = "continent",
        /// A few large islands.
        Islands = "islands",
        /// Many small islands, in chains.
        Archipelago = "archipelago",
        /// A mainland that runs off the map.
        Coast = "coast",
    }
}

/// The shares of the land that lie below the hills and below the mountains.
const LOWLAND: [f64; 2] = [0.76, 0.88];
const LOWLAND_OF_REGION: [f64; 2] = [0.74, 0.94];

pub struct Relief {
    pub land: Raster<bool>,
    /// From 0 at the shore. Only its order matters, unless the heights are the user's own.
    pub height: Field,
    is_given: bool,
}

/// The size of a world, where the usual one's is 1.
pub fn zoom([width, height]: [usize; 2]) -> f64 {
    ((width * height) as f64 / (DEFAULT_SIZE[0] * DEFAULT_SIZE[1]) as f64).sqrt()
}

pub fn raised(settings: &Settings, seed: Seed) -> Relief {
    let size = settings.size.unwrap_or(DEFAULT_SIZE);
    let is_region = Extent::new(size, settings.scale).is_region();
    let kind = settings.land.unwrap_or(if is_region { Land::Coast } else { Land::Continent });
    let (usual_sea, wavelength, roughness) = match kind {
        Land::Continent => (0.58, 62.0, 1.3),
        Land::Islands => (0.66, 44.0, 0.95),
        Land::Archipelago => (0.75, 27.0, 1.05),
        Land::Coast if is_region => (0.22, 66.0, 0.8),
        Land::Coast => (0.38, 66.0, 1.0),
    };
    let (zoom, cells) = (zoom(size), Field::cells(size, 0.0));
    let octaves = libm::log2(wavelength * zoom / 2.4).ceil().clamp(2.0, 8.0) as usize;
    let hills = Noise::fractal(seed.split("land"), wavelength * zoom, octaves, 0.59);
    let (warp, ranges) = (Noise::new(seed.split("warp"), 70.0 * zoom), Ranges::new(seed, zoom));
    let masses = Masses::new(kind, &mut seed.split("masses").dice());
    let half = cells.cell_area().center().to_vec2();
    let crests = cells.par_map(|_, place| ranges.at(place) as f32);
    let ground = cells.par_map(|node, place| {
        let across = |place: Point| Vec2::new(place.x / half.x - 1.0, place.y / half.y - 1.0);
        let warped = place + warp.vector(place) * 8.0 * zoom;
        let mass = masses.at(across(warped), warp.at(place + (place - Point::ZERO) * 1.3))
            - masses.margin(across(place.lerp(warped, 0.4)));
        (mass + roughness * hills.at(warped) + 0.2 * f64::from(crests[node])) as f32
    });
    let mut values: Vec<f32> = ground.inner().map(|node| ground[node]).collect();
    let sea = settings.sea.unwrap_or(usual_sea + 0.045 * seed.split("sea").offset().x);
    let level = if sea > 0.0 { quantile(&mut values, sea) } else { f32::MIN };
    let mut land = ground.map(|node, &height| height > level && !ground.is_rim(node));
    tidy(&mut land);
    with_heights(land, &crests, seed)
}

/// Relief for land whose shape is given.
pub fn on_land(land: Raster<bool>, seed: Seed) -> Relief {
    let ranges = Ranges::new(seed, zoom(land.cell_counts()));
    let crests = land.par_map(|_, place| ranges.at(place) as f32);
    with_heights(land, &crests, seed)
}

pub fn sampled(heights: &Heights, settings: &Settings) -> Result<Relief> {
    let fitted = || {
        let shrink = zoom(heights.size).max(1.0);
        heights
            .size
            .map(|side| ((side as f64 / shrink).round() as usize).clamp(1, Grids::LONGEST_SIDE))
    };
    let size = settings.size.unwrap_or_else(fitted);
    let ground = heights.resampled(size);
    let (land, level) = match settings.sea {
        Some(sea) => flooded(&ground, sea)?,
        None => (heights.land(size), f32::from(heights.sea.level) / 65535.0),
    };
    let Some(top) = ashore(&ground, &land).into_iter().reduce(f32::max) else {
        return Err(Error::option("all of the heightmap is under water")
            .with_hint("draw the land lighter than the sea"));
    };
    let height = ground.map(|_, height| (height - level).max(0.0) / (top - level).max(1e-6));
    Ok(Relief { land, height, is_given: true })
}

/// The land that is left when water covers a `share` of `ground`, and the water's level.
fn flooded(ground: &Field, share: f64) -> Result<(Raster<bool>, f32)> {
    const FLAT: f32 = 1e-6;
    let mut values: Vec<f32> = ground.inner().map(|node| ground[node]).collect();
    let level = if share > 0.0 { quantile(&mut values, share) } else { -1e-3 };
    let is_below = ground.map(|node, &height| height < level - FLAT && !ground.is_rim(node));
    let mut at_level: Vec<usize> =
        ground.inner().filter(|&node| (ground[node] - level).abs() <= FLAT).collect();
    let below = ground.inner().filter(|&node| is_below[node]).count();
    let flat = at_level.len() as f64 / values.len() as f64;
    if below == 0 && flat > share + 0.02 {
        return Err(Error::option(format!(
            "‘sea’ {share} cannot be met: the lowest {:.0}% of the heightmap is one flat grey, with no shore in it",
            100.0 * flat
        ))
        .with_hint(format!("give {:.2} or more, or 0 for no sea, or leave ‘sea’ out", (flat * 100.0).ceil() / 100.0)));
    }
    // Water spreads over a plain from the side that is wet already.
    if below > 0 {
        let to_water = Field::distance_from(&is_below);
        at_level.sort_by(|&a, &b| to_water[a].total_cmp(&to_water[b]));
        at_level.truncate(((share * values.len() as f64) as usize).saturating_sub(below));
    }
    let mut land = is_below.map(|node, &is_wet| !is_wet && !ground.is_rim(node));
    at_level.into_iter().for_each(|node| land[node] = false);
    Ok((land, level))
}

/// Land that rises from its shores, so that rivers are long, with the ranges on top.
fn with_heights(land: Raster<bool>, crests: &Field, seed: Seed) -> Relief {
    let zoom = zoom(land.cell_counts());
    let inland = Field::distance_from(&land.map(|node, &is_land| !is_land && !land.is_rim(node)));
    let bumps = Noise::fractal(seed.split("bumps"), 26.0 * zoom.sqrt(), 4, 0.5);
    let height = land.par_map(|node, place| {
        if !land[node] {
            return 0.0;
        }
        let inland = (f64::from(inland[node]) / zoom).min(60.0);
        let range = f64::from(crests[node]) * lerp(0.3, 1.0, smoothstep(0.0, 6.0, inland));
        (0.055 * inland.sqrt()
            + 0.11 * (bumps.at(place) + 0.6) * smoothstep(-2.0, 7.0, inland)
            + range)
            .max(1e-3) as f32
    });
    Relief { land, height, is_given: false }
}

impl Relief {
    /// The heights as a map stores them. Higher ground never gets a lower step.
    pub fn steps(&self, extent: Extent) -> Raster<u8> {
        let steps = [0, Grids::HILLS, Grids::MOUNTAINS, Grids::HIGHEST + 1].map(f32::from);
        let mut values = ashore(&self.height, &self.land);
        let heights = if self.is_given {
            steps.map(|step| step / steps[3])
        } else {
            let [lowland, below_peaks] =
                if extent.is_region() { LOWLAND_OF_REGION } else { LOWLAND };
            [0.0, lowland, below_peaks, 0.998].map(|share| quantile(&mut values, share))
        };
        self.height.map(|_, &height| {
            let band = usize::from(height > heights[1]) + usize::from(height > heights[2]);
            let share = (height - heights[band]) / (heights[band + 1] - heights[band]).max(1e-6);
            (steps[band] + share.clamp(0.0, 0.999) * (steps[band + 1] - steps[band])) as u8
        })
    }
}

/// Mountain ranges: the ridges of a noise, broken by passes.
struct Ranges {
    ridges: Noise,
    breaks: Noise,
    spurs: Noise,
    zoom: f64,
}

impl Ranges {
    fn new(seed: Seed, zoom: f64) -> Self {
        let zoom = libm::pow(zoom, 0.85);
        let ridges = Noise::fractal(seed.split("ridges"), 125.0 * zoom, 3, 0.3);
        let spurs = Noise::fractal(seed.split("spurs"), 15.0 * zoom, 3, 0.55);
        Self {
            ridges,
            spurs,
            breaks: Noise::fractal(seed.split("breaks"), 75.0 * zoom, 3, 0.45),
            zoom,
        }
    }

    /// From 0 to 1.
    fn at(&self, place: Point) -> f64 {
        let spur = self.spurs.vector(place);
        let place = place + spur * 3.6 * self.zoom;
        let here = self.ridges.at(place);
        if here.abs() > 0.45 {
            return 0.0;
        }
        // Dividing by the slope gives the distance to the crest, so ranges are of an even width.
        let slope = Vec2::new(
            self.ridges.at(place + Vec2::new(self.zoom, 0.0)) - here,
            self.ridges.at(place + Vec2::new(0.0, self.zoom)) - here,
        );
        let ridge = (1.0 - here.abs() / (slope.length() * 0.6 + 0.009) / 10.0).max(0.0);
        ridge * ridge * smoothstep(-0.35, 0.3, self.breaks.at(place)) * (0.85 + 0.5 * spur.x)
    }
}

/// Where land is likely, on a map that runs from -1 to 1 each way.
struct Masses {
    /// Each with its radius.
    discs: Vec<(Vec2, f64)>,
    /// Each cuts in from the edge.
    gulfs: Vec<Line>,
    /// How deep a strait parts two discs.
    straits: f64,
    /// The way to the mainland, for a coast.
    inland: Option<Vec2>,
}

impl Masses {
    fn new(kind: Land, dice: &mut Dice) -> Self {
        let (count, reach, radii) = match kind {
            Land::Continent => (dice.count([3, 4]), 0.55, [0.42, 0.72]),
            Land::Islands => (dice.count([4, 5]), 0.56, [0.34, 0.6]),
            Land::Archipelago => (24, 0.74, [0.1, 0.42]),
            Land::Coast => (0, 0.0, [0.0; 2]),
        };
        // An archipelago has a few large islands among many small.
        let skew = if kind == Land::Archipelago { 3 } else { 1 };
        let mut discs: Vec<(Vec2, f64)> = Vec::new();
        for _ in 0..count {
            let tries = [0; 9].map(|_| dice.seed().offset() * reach);
            let room =
                |at: &Vec2| discs.iter().map(|disc| (disc.0 - *at).length()).fold(9.0, f64::min);
            discs.extend(
                crate::geom::min_by_cost(tries, |at| -room(at))
                    .map(|at| (at, lerp(radii[0], radii[1], dice.unit().powi(skew)))),
            );
        }
        if kind == Land::Continent {
            // Arms join each lobe to the heart of the land.
            let heart = dice.seed().offset() * 0.15;
            let arms: Vec<_> = discs
                .iter()
                .map(|&(centre, radius)| (centre.lerp(heart, 0.6), 0.7 * radius))
                .collect();
            discs.extend(arms);
        }
        let straits = if kind == Land::Continent { 0.0 } else { 0.8 };
        let gulf_count =
            if matches!(kind, Land::Continent | Land::Coast) { dice.count([1, 2]) } else { 0 };
        let gulf = |_| {
            let out = heading(dice.angle());
            Line::new((out * 1.2).to_point(), (out * 0.36 + dice.seed().offset() * 0.22).to_point())
        };
        let gulfs = (0..gulf_count).map(gulf).collect();
        Self { discs, gulfs, straits, inland: (kind == Land::Coast).then(|| heading(dice.angle())) }
    }

    /// `luck`, from -1 to 1, widens and closes the straits.
    fn at(&self, place: Vec2, luck: f64) -> f64 {
        let within =
            self.discs.iter().map(|&(centre, radius)| 1.0 - (place - centre).length() / radius);
        let [most, next] = within.fold([-0.6, -9.0], |[most, next]: [f64; 2], one| {
            [most.max(one), next.max(most.min(one))]
        });
        let strait =
            self.straits * (1.0 + 0.4 * luck) * smoothstep(0.5 + 0.4 * luck, 0.0, most - next);
        let gulfs: f64 = self
            .gulfs
            .iter()
            .map(|&gulf| smoothstep(0.42, 0.0, line::distance_to(gulf, place.to_point())))
            .sum();
        self.inland.map_or(1.15 * most - strait, |inland| 0.95 * place.dot(inland)) - 0.85 * gulfs
    }

    /// Sinks the land towards the edges, unless it is to run off them.
    fn margin(&self, place: Vec2) -> f64 {
        let out = (place.x.powi(4) + place.y.powi(4)).sqrt();
        if self.inland.is_some() { 0.0 } else { 2.3 * smoothstep(0.38, 1.35, out) }
    }
}

/// Fills pools too small to be lakes, and joins land that touches only by a corner.
fn tidy(land: &mut Raster<bool>) {
    for node in land.inner() {
        let [_, right, _, below, .., across] = land.neighbours(node);
        if !land.is_rim(across)
            && land[node] == land[across]
            && land[right] == land[below]
            && land[node] != land[right]
        {
            (land[right], land[across]) = (true, true);
        }
    }
    let (_, pools) = land.patches(|node| (!land[node]).then_some(()));
    pools
        .iter()
        .filter(|pool| pool.len() < 5)
        .flatten()
        .for_each(|&node| land[node as usize] = true);
}
