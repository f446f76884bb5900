//! Strategy terrain as a kind of map.

use super::report::Balance;
use super::{MAX_WELLS, Settings, chart, legend};
use crate::export::markdown_text::notes;
use crate::geom::Hexes;
use crate::kinds::descriptor::{Chart, Descriptor, Table};
use crate::map::{Battlefield, Feature, role};
use crate::report::Measures;
use crate::seed::Seed;
use crate::view::{Charting, Seen, Swatch, View, public_features};
use crate::{Audience, Error, Map, Recipe, Result, Scale, Show};

pub struct Skirmish;

impl Descriptor for Skirmish {
    fn style(&self) -> &'static str {
        "flat"
    }

    fn roles(&self) -> Option<&'static [&'static str]> {
        Some(&[
            role::BASE,
            role::WELL,
            role::OIL,
            role::RAMPART,
            role::WORKS,
            role::COVER,
            role::ROAD,
            role::STREET,
            role::MARKER,
        ])
    }

    fn scale(&self) -> Scale {
        Scale::of(10.0, "m")
    }

    fn teams(&self) -> usize {
        Battlefield::MAX_PLAYERS
    }

    fn generate(&self, recipe: &Recipe, seed: Seed) -> Result<Vec<Map>> {
        Ok(vec![super::generate(&settings(recipe)?, seed)?])
    }

    fn check(&self, map: &Map) -> Result<()> {
        map.field.as_ref().map(drop).ok_or_else(|| Error::file("a skirmish must have \"terrain\""))
    }

    fn measures(&self, map: &Map) -> Measures {
        Measures::Skirmish(Balance::of(map, field(map)).report())
    }

    fn markdown(&self, map: &Seen, _: Option<Hexes>) -> Vec<String> {
        let cells = &field(map).cells;
        let rows = cells.written(|node| cells[node].code()).join("\n    ");
        [vec![format!("The heights of its cells:\n\n    {rows}")], notes(map)].concat()
    }

    fn warnings(&self, map: &Map) -> Vec<String> {
        Balance::of(map, field(map)).warnings()
    }

    fn table(&self, map: &Map, _: Audience, _: bool) -> Table {
        Balance::of(map, field(map)).table()
    }

    fn chart(&self) -> Option<&dyn Chart> {
        Some(self)
    }
}

impl Chart for Skirmish {
    fn view(&self, map: &Map, charting: Charting) -> View {
        chart::chart(map, field(map), charting)
    }

    fn legend(&self, map: &Map, _: Option<Show>) -> Vec<Swatch> {
        legend::swatches(map, field(map))
    }

    fn drawn_roles(&self) -> &'static [&'static str] {
        &[role::TIER, role::CLIFF, role::BRINK]
    }

    /// Players and wells are known by their labels.
    fn for_players(&self, map: &Map) -> Vec<Feature> {
        public_features(map, true)
    }

    fn stages(&self) -> &'static [&'static str] {
        &chart::STAGES
    }
}

fn field(map: &Map) -> &Battlefield {
    map.field.as_ref().expect("a map is checked when it is made")
}

fn settings(recipe: &Recipe) -> Result<Settings> {
    let options = &recipe.options;
    let asked = options.size.map(|size| size.within(2..=Battlefield::MAX_CELLS)).transpose()?;
    let marked =
        options.cells.as_ref().map_or([0, 0], |cells| cells.marked.each_ref().map(Vec::len));
    let count = |name, asked: Option<u32>, marked: usize, least: usize, most| {
        let count =
            asked.map_or(if marked >= least.max(1) { marked } else { 4 }, |count| count as usize);
        if marked > count.min(most) {
            return Err(Error::option(format!(
                "the ‘cells’ file marks {marked}, and ‘{name}’ can be only {}",
                count.min(most)
            ))
            .with_hint(format!("leave ‘{name}’ out, and mark at most {most}")));
        }
        Ok(count)
    };
    let players = count("players", options.players, marked[0], 2, Battlefield::MAX_PLAYERS)?;
    let size = options.cells.as_ref().map(|cells| cells.plots.cell_counts()).or(asked);
    let size = size.unwrap_or([usual_side(players); 2]);
    if asked.is_some_and(|asked| asked != size) {
        return Err(Error::option("the ‘cells’ file has another size than ‘size’")
            .with_hint("leave ‘size’ out"));
    }
    let rules = options.rules.clone().unwrap_or_default();
    // Wells that are as far apart as can be come out fair only for four players, in the corners.
    let is_dealt = players != 4
        && options.wells.is_none()
        && options.cells.is_none()
        && rules.lets_wells_be_dealt();
    let (wells, wells_each) = match is_dealt {
        true => (0, 4_usize.div_ceil(players)),
        false => (count("wells", options.wells, marked[1], 0, MAX_WELLS)?, 0),
    };
    let fitting = (Battlefield::WIDEST_GAME - 2 * Battlefield::MARGIN) / size[0].max(size[1]);
    Ok(Settings {
        size,
        cell_scale: options.cell_scale.map_or(fitting.min(10), |tiles| tiles as usize),
        counts: [players, wells],
        wells_each,
        base_oil: options.base_oil() as usize,
        budget: options.budget(),
        theme: options.theme(),
        rules,
        cells: options.cells.clone(),
    })
}

/// In cells. It leaves each base room for wells of its own.
fn usual_side(players: usize) -> usize {
    match players {
        ..=4 => 12,
        5..=6 => 14,
        _ => 16,
    }
}
