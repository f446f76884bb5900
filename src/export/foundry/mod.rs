//! A Foundry VTT module: one Adventure, with a scene and a journal for each level.

mod ids;
mod journal;
mod leveldb;
mod scene;

use super::{Output, zipped};
use crate::seed::Seed;
use crate::view::{Seen, View};
use crate::{Map, Result, document};
use ids::{Ids, stats};
use serde_json::json;

/// Foundry's smallest grid, in pixels.
pub const MIN_PER_CELL: u32 = 20;
const PACK: &str = "packs/adventure";

pub struct Level {
    /// With its secret doors open, and the locks that its audience may know of.
    pub view: View,
    /// What the journal tells of, if there is to be one.
    pub key: Option<Seen>,
    /// Of the whole cells of its frame.
    pub picture: Output,
    pub extension: &'static str,
    pub per_cell: u32,
    /// Whether light is painted in the picture.
    pub is_lit: bool,
}

/// The module is called after `wanted`, or else the title. There is at least one level.
pub fn module(levels: &[Level], wanted: Option<&str>) -> Result<Output> {
    let title = name(&levels[0].view.map);
    let id = spelt(wanted.unwrap_or(&title));
    let (mut files, mut scenes, mut journals, mut whole) = (vec![], vec![], vec![], Seed::new(&id));
    for (index, level) in levels.iter().enumerate() {
        let ids = Ids(Seed::new(&document::write(&level.view.map)).nth(index));
        whole = whole.split(&ids.of("scene", 0));
        let file = format!("maps/{}.{}", ids.of("scene", 0), level.extension);
        let journal = level.key.as_ref().map(|map| journal::journal(map, ids));
        let pins = journal.as_ref().map_or(&[][..], |own| &own.pins);
        scenes.push(scene::scene(level, &format!("modules/{id}/{file}"), pins, ids));
        journals.extend(journal.map(|own| own.document));
        files.push((file, level.picture.bytes().to_vec()));
    }
    let own = Ids(whole).of("adventure", 0);
    let adventure = json!({
        "_id": own, "name": title, "img": scenes[0]["background"]["src"], "caption": "", "description": "",
        "scenes": scenes, "journal": journals,
        "actors": [], "combats": [], "items": [], "tables": [], "macros": [], "cards": [], "playlists": [], "folders": [],
        "folder": null, "sort": 0, "flags": {}, "_stats": stats(),
    });
    let manifest = json!({
        "id": id, "title": title, "version": "1.0.0",
        "description": "An adventure made with cavegen. Import it from the Compendium Packs tab.",
        "compatibility": {"minimum": "12"},
        "packs": [{
            "name": "adventure", "label": title, "type": "Adventure", "path": PACK,
            "ownership": {"NONE": "NONE", "PLAYER": "NONE", "TRUSTED": "NONE", "ASSISTANT": "OWNER", "GAMEMASTER": "OWNER"},
        }],
    });
    let pack = leveldb::files(&format!("!adventures!{own}"), adventure.to_string().as_bytes());
    let pack = pack.map(|(name, bytes)| (format!("{PACK}/{name}"), bytes));
    let manifest = ("module.json".into(), format!("{manifest:#}\n").into_bytes());
    let respelt = wanted.filter(|&wanted| wanted != id).map(|_| {
        format!("Foundry finds the module only in a folder called {id}, so unpack it as Data/modules/{id}")
    });
    let warnings = levels.iter().flat_map(|level| level.picture.warnings()).cloned().chain(respelt);
    Ok(Output::new(zipped([manifest].into_iter().chain(pack).chain(files))?, warnings.collect()))
}

/// Foundry refuses a document with a blank name.
fn name(map: &Map) -> String {
    Some(map.title.trim()).filter(|own| !own.is_empty()).unwrap_or("Map").into()
}

/// `name` in the letters that a module's id may have.
fn spelt(name: &str) -> String {
    let kept = name.replace(['\'', '’'], "");
    let words = kept.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let id = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    if id.is_empty() { format!("map-{:08x}", Seed::new(name).bits() as u32) } else { id }
}
