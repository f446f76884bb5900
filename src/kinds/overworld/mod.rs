//! Worlds: relief, drainage and climate, then the towns, nations and roads that follow from them.

mod chart;
mod climate;
mod crop;
pub mod descriptor;
mod drainage;
mod extent;
mod gazetteer;
mod ground;
mod landmarks;
mod legend;
mod names;
mod nations;
mod places;
mod relief;
mod rivers;
mod roads;
mod scenery;
mod sites;
mod spine;
mod story;
pub mod summary;
mod tables;
mod towns;
mod travel;

pub use crop::Crop;
pub use relief::Land;

use crate::geom::{Field, Raster};
use crate::import::{BaseMap, Given, Legend};
use crate::map::{Grids, Show, role};
use crate::seed::Seed;
use crate::{Error, ErrorKind, Kind, Map, Recipe, Result, Scale};
use drainage::Drainage;
use extent::Extent;
use names::Namer;

pub const DEFAULT_SIZE: [usize; 2] = [180, 120];

/// A recipe's options, checked. What is `None` depends on the others, or on the seed.
pub struct Settings {
    pub size: Option<[usize; 2]>,
    pub land: Option<Land>,
    pub sea: Option<f64>,
    pub nations: Option<usize>,
    pub sites: Option<usize>,
    /// In the party's home village.
    pub houses: u32,
    pub from: Option<BaseMap>,
    pub legend: Option<Legend>,
    pub scale: Scale,
    pub setting: crate::Setting,
}

/// The world before anyone lives in it.
struct World {
    grids: Grids,
    drainage: Drainage,
    /// How much of a large river's water passes each cell: 0 where there is no river.
    rivers: Raster<f32>,
    /// How far each cell lies from the shore, on either side of it.
    to_shore: Field,
    /// Its size, where the usual world's is 1. Lengths in cells grow with it.
    zoom: f64,
    extent: Extent,
    /// Water that is no lake.
    is_sea: Raster<bool>,
}

/// The world, and the recipes of its home village and its sites.
pub fn generate(settings: &Settings, seed: Seed) -> Result<(Map, Vec<Recipe>)> {
    let given = settings.from.as_ref().map(BaseMap::given);
    let regions = settings.from.as_ref().map(|from| from.regions(settings.legend.as_ref()));
    let regions = regions.transpose()?.flatten();
    let mut relief = match (given, &regions) {
        (_, Some(regions)) => {
            relief::on_land(regions.map(|_, code| code.is_some()), seed.split("relief"))
        }
        (Some(Given::Heights(heights)), _) => relief::sampled(heights, settings)?,
        _ => relief::raised(settings, seed.split("relief")),
    };
    let zoom = relief::zoom(relief.land.cell_counts());
    let mut drainage = Drainage::of(&mut relief, given.is_none());
    let mut grids = Grids::bare(relief.land.clone());
    let extent = Extent::new(grids.land.cell_counts(), settings.scale);
    (grids.height, grids.hex) = (relief.steps(extent), extent.hex());
    let is_sea = seas(&grids, zoom);
    let to_shore = grids.land.depths();
    let moisture = climate::moisture(&grids, zoom, extent, seed.split("wind"));
    drainage.gather(&moisture);
    let (mut features, rivers) = rivers::trace(&grids, &drainage, zoom);
    let mut world = World { grids, drainage, rivers, to_shore, zoom, extent, is_sea };
    world.grids.biome = climate::biomes(&world, &moisture, seed.split("climate"));

    let mut towns = towns::found(&world, settings.nations.unwrap_or(0), seed.split("towns"));
    match regions {
        Some(regions) => {
            world.grids.nation = regions.map(|_, code| code.unwrap_or(Grids::UNCLAIMED));
            world.grids.show = Show::Nations;
            nations::seat(&world, &mut towns);
        }
        _ => {
            world.grids.nation =
                nations::grow(&world, &mut towns, settings.nations, seed.split("nations"))?
        }
    }
    let mut namer = Namer::new(&settings.setting.0, &world.grids, extent, seed.split("names"));
    let (roads, ()) = rayon::join(
        || roads::build(&world, &towns, seed.split("roads")),
        || {
            rivers::name(&world, &mut features, &mut namer);
            features.extend(landmarks::find(&world, &mut namer, seed.split("landmarks")));
        },
    );
    towns.sort_by_key(|town| (world.grids.nation[town.node], town.rank));
    let home = story::home(&towns, &world.grids);
    let people = home.map(|index| (index, settings.houses as usize * super::PEOPLE_IN_HOUSE));
    let towns = towns::features(&world, &towns, people, &mut namer, seed.split("folk"));
    let realms = nations::features(&world, &towns, &mut namer, seed.split("spines"));
    let (home, title) = (home.map(|index| realms.len() + index), namer.title(&realms));
    let features = [realms, towns, features, roads].concat();
    let mut map = Map::new(Kind::Overworld, world.grids.land.cell_area(), features);
    (map.title, map.scale, map.grids) =
        (title, settings.scale, Some(world.grids.clone().tidied().into()));
    let told = home.map(|home| story::tell(&world, settings, &mut map, home, seed.split("sites")));
    let recipes = told.transpose()?.unwrap_or_default();
    let found = map.select(role::SITE).count();
    if let Some(wanted) = settings.sites.filter(|&wanted| wanted > found) {
        let cause = format!("the land has room for {found} sites, and not for {wanted}");
        return Err(Error::new(ErrorKind::Unsatisfiable, cause)
            .with_hint("ask for fewer ‘sites’, less ‘sea’ or a larger ‘size’"));
    }
    places::add(&world, settings.setting.0.region(), &mut map, seed.split("places"));
    // The key lists the places in the order of the features: the sites and the towns before the rest.
    map.features.sort_by_cached_key(|own| {
        let name = own.name.clone().filter(|_| own.is(role::TOWN) || own.is(role::PLACE));
        ([role::NATION, role::SITE, role::TOWN].map(|role| !own.is(role)), name)
    });
    map.assign_ids();
    map.validate().map_err(|fault| fault.error)?;
    Ok((map, recipes))
}

/// The water that runs off the map, or is too wide for a lake.
fn seas(grids: &Grids, zoom: f64) -> Raster<bool> {
    const LARGEST_LAKE: f64 = 400.0;
    let land = &grids.land;
    let (bodies, cells) = land.patches(|node| (!land[node]).then_some(()));
    let is_open =
        |&node: &u32| land.neighbours(node as usize).iter().any(|&next| land.is_rim(next));
    let is_sea = |body: &Vec<u32>| {
        body.len() as f64 > LARGEST_LAKE * zoom * zoom || body.iter().any(is_open)
    };
    let are_seas: Vec<bool> = cells.iter().map(is_sea).collect();
    bodies.map(|node, &body| grids.is_water(node) && are_seas[body as usize])
}

/// The value that the `share` of `values` lies below. Zero if there are none.
fn quantile(values: &mut [f32], share: f64) -> f32 {
    match values.len() {
        0 => 0.0,
        count => {
            *values.select_nth_unstable_by(((count - 1) as f64 * share) as usize, f32::total_cmp).1
        }
    }
}

/// The values of `field` on land.
fn ashore(field: &Field, land: &Raster<bool>) -> Vec<f32> {
    land.inner().filter(|&node| land[node]).map(|node| field[node]).collect()
}
