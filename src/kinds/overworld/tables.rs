//! What a world's key works out from the map: where each place is, the time to its neighbours, and the tables.

use super::ground::Ground;
use super::travel::{HOURS_IN_DAY, Travel, duration, hours};
use crate::Map;
use crate::geom::{Hexes, Point, compass};
use crate::kinds::descriptor::{Details, Section};
use crate::map::{Feature, Grids, role};
use crate::phrase::capitalised;
use std::collections::{BTreeMap, BTreeSet};

const NEIGHBOURS: usize = 3;

/// Such as "in hex 0412", or "in the north".
pub fn whereabouts(map: &Map, at: Point, hexes: Option<Hexes>) -> String {
    let from_middle = at - map.frame.center();
    match hexes {
        Some(hexes) => format!("in hex {}", hexes.number(hexes.at(at))),
        None if from_middle.length() < map.frame.size().min_side() / 6.0 => "in the middle".into(),
        None => format!("in the {}", compass(from_middle)),
    }
}

/// The walk from each town and site to the nearest others, and from a site to the party's home, by their ids.
pub fn walks<'a>(map: &'a Map, grids: &Grids) -> BTreeMap<&'a str, String> {
    let is_place =
        |own: &&Feature| (own.is(role::TOWN) || own.is(role::SITE)) && own.name.is_some();
    let places: Vec<&Feature> = map.features.iter().filter(is_place).collect();
    let spots: Vec<Point> =
        places.iter().map(|own| grids.land.place(grids.node(own.anchor()))).collect();
    let travel = Travel::new(grids, &map.features, map.scale);
    let home = places.iter().position(|own| own.is(role::TOWN) && own.command.is_some());
    let from_home = home.map(|home| (home, travel.from(spots[home])));
    let listed = |(from, mut near): (usize, Vec<(usize, f64)>)| {
        near.truncate(NEIGHBOURS);
        if let Some((home, hours_to)) = from_home.as_ref().filter(|_| places[from].is(role::SITE)) {
            let is_listed = near.iter().any(|own| own.0 == *home);
            near.extend(hours_to(spots[from]).filter(|_| !is_listed).map(|hours| (*home, hours)));
        }
        let named = |(to, hours): (usize, f64)| {
            Some(format!("{}, {}", places[to].name.as_ref()?, duration(hours)))
        };
        near.into_iter().filter_map(named).collect::<Vec<_>>().join("; ")
    };
    let lists = travel.between(&spots).into_iter().enumerate().map(listed);
    places.iter().map(|own| own.id.as_str()).zip(lists).filter(|own| !own.1.is_empty()).collect()
}

pub fn details<'a>(
    map: &'a Map,
    grids: &Grids,
    hexes: Option<Hexes>,
) -> BTreeMap<&'a str, Details> {
    let mut walks = walks(map, grids);
    let details = |own: &'a Feature| {
        let hex = hexes.zip(own.point()).map(|(hexes, at)| ("Hex", hexes.number(hexes.at(at))));
        (
            own.id.as_str(),
            hex.into_iter()
                .chain(walks.remove(own.id.as_str()).map(|list| ("On foot", list)))
                .collect(),
        )
    };
    map.features.iter().filter(|own| own.note.is_some()).map(details).collect()
}

/// How long each ground takes to cross, and the encounters on each.
pub fn sections(map: &Map, grids: &Grids, hexes: Option<Hexes>) -> Vec<Section> {
    let grounds: BTreeSet<Ground> = grids
        .land
        .inner()
        .filter(|&node| grids.land[node])
        .map(|node| Ground::at(grids, node))
        .collect();
    let pace = |(heading, slowness): (&str, f64)| {
        let cells = HOURS_IN_DAY / hours(map.scale, slowness);
        let day = format!("{} {} a day", (cells * map.scale.amount()).round(), map.scale.unit());
        let hex = hexes.map(|hexes| {
            format!(", or {} a hex", duration(hours(map.scale, hexes.pitch * slowness)))
        });
        [heading.to_owned(), format!("{day}{}.", hex.unwrap_or_default())]
    };
    let paces = [("Road", 1.0)]
        .into_iter()
        .chain(grounds.into_iter().map(|own| (own.heading(), own.slowness().into())));
    let travel = Section {
        heading: "Travel".into(),
        note: Some(format!(
            "A day is {HOURS_IN_DAY} hours of walking. Times between places keep to roads where those are quicker."
        )),
        rows: paces.map(pace).collect(),
        ..Section::default()
    };
    let wilds = map.adventure.wilds.iter().enumerate().map(|(index, own)| Section {
        heading: "Encounters".into(),
        of: Some(own.terrain.clone()),
        note: (index == 0).then(|| {
            "Roll a d6 by day and again by night. On a 1, roll on the table for the ground.".into()
        }),
        rows: own
            .encounters
            .iter()
            .zip(1..)
            .map(|(text, roll)| [format!("{roll}"), text.clone()])
            .collect(),
        has_die: true,
    });
    [travel].into_iter().chain(wilds).collect()
}

/// What is to be found, hex by hex.
pub fn finds(map: &Map, hexes: Option<Hexes>) -> Section {
    let row = |own: &Feature| {
        let place = hexes.map_or_else(
            || capitalised(&whereabouts(map, own.anchor(), None)) + ":",
            |hexes| hexes.number(hexes.at(own.anchor())),
        );
        Some([place, own.note.clone()?])
    };
    let mut rows: Vec<_> = map.select(role::FIND).filter_map(row).collect();
    rows.sort();
    Section { heading: "Finds".into(), rows, ..Section::default() }
}
