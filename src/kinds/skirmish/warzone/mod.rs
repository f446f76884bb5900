//! A map that Warzone 2100 plays: a zip of its level file, tiles and objects.

mod heights;
mod objects;
mod textures;

use crate::export::{Output, zipped};
use crate::map::{Battlefield, Map, role};
use crate::toml_reader::Table;
use crate::view::Seen;
use crate::{Error, Result};
use textures::Tileset;

const LONGEST_NAME: usize = 50;
const DATA: &[u8] = include_bytes!("../../../../data/warzone.toml");

/// The game lists a map under its `name`, as far as it can spell that. Its map database wants the rest.
pub struct Credits<'a> {
    pub name: &'a str,
    pub author: &'a str,
    pub license: &'a str,
}

pub fn warzone(map: &Seen, field: &Battlefield, credits: &Credits) -> Result<Output> {
    let &Credits { name, author, license } = credits;
    let [width, height] = field.tiles.cell_counts();
    let widest = Battlefield::WIDEST_GAME;
    if width.max(height) > widest {
        return Err(Error::option(format!(
            "the map is {width} by {height} tiles, over Warzone 2100's limit of {widest} a side"
        ))
        .with_hint("lower ‘cell-scale’ or ‘size’"));
    }
    let players = count_players(map)?;
    let (spelt, mut data) = (spelt(name, players), Table::parse("warzone", DATA)?);
    let (tileset, heights) =
        (Tileset::read(data.section(field.theme.name())?)?, heights::heights(field));
    let folder = format!("multiplay/maps/{players}c-{spelt}");
    let level = format!(
        "// Author: {author}\n// License: {license}\n\n\
         level {spelt}\nplayers {players}\ntype 14\ndataset {}\ngame \"{folder}.gam\"\n",
        tileset.dataset
    );
    let [width, height] = [width as u32, height as u32];
    let tiles = field.tiles.inner().zip(tileset.lay(map, field, &heights));
    let tiles: Vec<u8> = tiles
        .flat_map(|(node, texture)| texture.to_le_bytes().into_iter().chain([heights[node]]))
        .collect();
    let types: Vec<u8> = tileset.types().into_iter().flat_map(u16::to_le_bytes).collect();
    let files = [
        (format!("{players}c-{spelt}.addon.lev"), level.into_bytes()),
        (
            format!("{folder}.gam"),
            [&b"game"[..], &words(&[8, 0, 0, 0, 0, width, height]), &[0; 20]].concat(),
        ),
        (
            format!("{folder}/game.map"),
            [&b"map "[..], &words(&[10, width, height]), &tiles, &words(&[1, 0])].concat(),
        ),
        (
            format!("{folder}/ttypes.ttp"),
            [&b"ttyp"[..], &words(&[8, types.len() as u32 / 2]), &types].concat(),
        ),
    ];
    let lists = objects::lists(map, field, &heights, data.section("objects")?)?;
    let lists = lists.map(|(file, json)| (format!("{folder}/{file}.json"), json.into_bytes()));
    let is_respelt = ![&spelt, &format!("{players}c-{spelt}")].contains(&&name.to_owned());
    let warning = is_respelt.then(|| format!("in the game the map is called {spelt}"));
    Ok(Output::new(zipped(files.into_iter().chain(lists))?, warning.into_iter().collect()))
}

fn count_players(map: &Map) -> Result<usize> {
    let mut teams: Vec<u8> = map.select(role::BASE).filter_map(|base| base.team).collect();
    teams.sort_unstable();
    let has_base = |team: u8| teams.contains(&team);
    if teams.len() < 2
        || !teams.iter().copied().eq(0..teams.len() as u8)
        || !map.features.iter().filter_map(|feature| feature.team).all(has_base)
    {
        return Err(Error::file("Warzone 2100 needs two teams or more, with one base each")
            .with_hint("number them from 0, with none left out"));
    }
    Ok(teams.len())
}

/// A level's name is a letter, and then ASCII letters, digits, `-` and `_`.
fn spelt(name: &str, players: usize) -> String {
    let name = name.strip_prefix(&format!("{players}c-")).unwrap_or(name);
    let words: Vec<&str> = name
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_')
        .filter(|word| !word.is_empty())
        .collect();
    let word = words.join("_");
    // The level file's own words cannot be names.
    const RESERVED: [&str; 11] = [
        "level",
        "players",
        "type",
        "data",
        "game",
        "campaign",
        "camstart",
        "camchange",
        "dataset",
        "expand",
        "between",
    ];
    let is_plain = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && !RESERVED.contains(&word.as_str())
        && !word.starts_with("miss_")
        && word != "expand_limbo";
    let word = if is_plain { word } else { format!("Map_{word}") };
    word.trim_end_matches('_').chars().take(LONGEST_NAME).collect()
}

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}
