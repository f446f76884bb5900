//! What the page can ask for: to open a file, and to make and draw a map.

use super::host::Host;
use super::limits;
use super::own::Own;
use super::request::{Request, parsed};
use super::wording::reworded;
use crate::frontend::{self, Failure, Reproduction, digest, file_stem, options};
use crate::{Entry, Format, Import, Kind, Map, Recipe, Sheet, Style};
use base64::Engine;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// The options that suit only the file that is downloaded, and not the preview.
const OF_DOWNLOADS: [&str; 4] = ["dpi", "px-per-cell", "booklet", "cell"];

/// What the command calls a GM's key.
const KEY_FILE: &str = "key.md";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Order {
    kind: Option<String>,
    recipe: BTreeMap<String, String>,
    sheet: BTreeMap<String, String>,
    style: Option<String>,
    /// The saved maps, if the page has them already.
    maps: Vec<String>,
    /// Whether they have been edited or brought in, so that no recipe makes them.
    is_own: bool,
    pub level: usize,
    /// For a download.
    format: Option<String>,
}

/// A digest of the shapes of some saved maps. It is the same however their options were spelt, and
/// whatever their words and scale.
pub fn print(maps: &[String]) -> String {
    let shapes = |saved: &String| {
        let map: Value = serde_json::from_str(saved).unwrap_or_default();
        let features = map["features"].as_array().into_iter().flatten();
        let shapes = features.flat_map(|feature| [&feature["role"], &feature["geometry"]]);
        let whole = [&map["recipe"]["seed"], &map["grids"], &map["theme"]];
        digest(shapes.chain(whole).map(Value::to_string))
    };
    digest(maps.iter().map(shapes))
}

pub fn open(&Request { query, body: bytes, .. }: &Request) -> Result<Value, Failure> {
    if bytes.len() > limits::LARGEST_UPLOAD {
        return Err(limits::too_large());
    }
    let import = form_urlencoded::parse(query.as_bytes())
        .try_fold(Import::new(), |import, (name, value)| import.set(&name, &value))?;
    let imported = import.read(bytes)?;
    limits::check_maps(std::slice::from_ref(imported.map()))?;
    Ok(
        json!({ "map": imported.map().to_json(), "kind": imported.map().kind().name(), "warnings": all_reworded(imported.warnings()) }),
    )
}

pub fn draw(request: &Request) -> Result<Value, Failure> {
    draw_maps(request.host, &parsed(request.body)?, None)
}

pub fn read_all(saved: &[String]) -> crate::Result<Vec<Map>> {
    saved.iter().map(|text| Map::read(text.as_bytes())).collect()
}

/// Draws the maps that are `given`, or else the order's own.
pub fn draw_maps(
    host: &dyn Host,
    order: &Order,
    given: Option<Vec<Map>>,
) -> Result<Value, Failure> {
    let (kind, own): (Kind, _) = (order.kind.as_deref().unwrap_or("cave").parse()?, Own::of(host)?);
    let style = order.style.as_deref().map(|name| style(name, &own)).transpose()?;
    let styled = |sheet: &Sheet| style.iter().cloned().fold(sheet.clone(), Sheet::style);
    let is_made_here = given.is_none() && order.maps.is_empty();
    // A kept map opens without the files that it was made from.
    let recipe = order.recipe(kind, &own, |_| is_made_here || !order.is_own)?;
    let format: Option<Format> = order.format.as_deref().map(str::parse).transpose()?;
    let sheet = order.sheet(&own, |name| name != "booklet" || format == Some(Format::Pdf))?;
    limits::check_options(&recipe.arguments().into_iter().chain(sheet.arguments()).collect())?;

    let plain = given.map_or_else(|| order.maps(kind, &own), Ok)?;
    let maps: Vec<Map> = plain
        .iter()
        .map(|map| order.retouched(map.clone(), plain.len() > 1))
        .collect::<crate::Result<_>>()?;
    let map = maps.get(order.level).unwrap_or(&maps[0]);
    let has = |name: &str, test: fn(&str) -> bool| {
        sheet.arguments().iter().any(|(own, value)| own == name && test(value))
    };
    let is_for_players = has("view", |view| view == "player");
    let preview = order.sheet(&own, |name| !OF_DOWNLOADS.contains(&name))?;
    // What has been shown of one level says nothing of the others.
    let has_all_levels = !is_for_players && !has("reveal", |_| true);
    let render = || match format {
        None => styled(&preview).render(map, Format::Svg),
        Some(Format::Pdf) if has_all_levels => styled(&sheet).render_pdf(&maps),
        Some(Format::Foundry) if has_all_levels => styled(&sheet).render_module(&maps),
        Some(format) => styled(&sheet).render(map, format),
    };
    let has_entries = format.is_none() && !is_for_players && map.kind().takes("rooms");
    let (output, entries) = rayon::join(render, || has_entries.then(|| entries(map)));
    let output = output?;

    let named = |title: &str| {
        format!(
            "{}{}.{}",
            file_stem(title),
            if is_for_players { "-players" } else { "" },
            format.unwrap_or(Format::Svg)
        )
    };
    let (reproduction, file) = match order.is_own {
        true => (
            Reproduction::rendering([Path::new(&format!("{}.json", file_stem(map.title())))]),
            named(map.title()),
        ),
        false => {
            (Reproduction::making(kind, &recipe), named(parted(map.title(), maps.len() > 1).0))
        }
    };
    let style = order.style.iter().map(|style| ("style".into(), style.clone()));
    let mut answer = json!({
        "title": map.title(),
        "name": named(map.title()),
        "command": reproduction.with(style.chain(sheet.arguments())).writing(host.shell(), [Path::new(&file)]),
        "warnings": all_reworded(&[map.warnings(), output.warnings().to_vec()].concat()),
        "origin": output.position([0.0; 2]),
        "unit": output.position([1.0; 2]),
        "entries": entries,
    });
    if is_made_here {
        let maps: Vec<String> = plain.iter().map(Map::to_json).collect();
        answer["stamp"] = stamp(order, &own, &maps).into();
        (answer["print"], answer["maps"]) = (print(&maps).into(), maps.into());
    } else if map.scale() != plain[0].scale() {
        answer["rescaled"] = map.to_json().into();
    }
    answer["content"] = match format {
        None => String::from_utf8_lossy(output.bytes()).into(),
        Some(_) => base64::engine::general_purpose::STANDARD.encode(output.bytes()).into(),
    };
    Ok(answer)
}

/// Short digests of what was asked for and of what came of it. An address keeps both, so another version of cavegen can
/// tell that it has made another map from the same options.
fn stamp(order: &Order, own: &Own, maps: &[String]) -> String {
    let shaping = order.recipe.iter().filter(|(name, _)| *name != "title");
    let has_files = shaping.clone().any(|(_, value)| own.files.contains_key(value));
    let edition = has_files.then(|| own.edition());
    let asked = shaping.flat_map(|(name, value)| [name, value]).chain(&order.kind).chain(&edition);
    format!("{}-{}", &digest(asked)[..4], &digest(maps)[..4])
}

/// What the key prints of each chamber besides the chamber's own words, by its id.
fn entries(map: &Map) -> Value {
    let entry = |entry: Entry| {
        let asides: Vec<&str> = entry.asides.iter().map(|thing| thing.id()).collect();
        let details: BTreeMap<_, _> = entry.details.into_iter().collect();
        (entry.chamber.id().to_owned(), json!({ "asides": asides, "details": details }))
    };
    map.entries().into_iter().map(entry).collect()
}

impl Order {
    /// The page sends a key's text, where the command takes its file's name.
    fn recipe(
        &self,
        kind: Kind,
        own: &Own,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Recipe, Failure> {
        let mut typed = wanted(&self.recipe, is_wanted);
        let from = typed.iter_mut().find(|(name, _)| name == "from" && kind.takes("rooms"));
        let key = from.map(|(_, text)| std::mem::replace(text, KEY_FILE));
        options::recipe(Recipe::new(kind), &typed, |path: &Path| match key {
            Some(text) if path == Path::new(KEY_FILE) => Ok(text.into()),
            _ => own.load(path),
        })
    }

    fn sheet(&self, own: &Own, is_wanted: impl Fn(&str) -> bool) -> Result<Sheet, Failure> {
        options::sheet(&wanted(&self.sheet, is_wanted), own.loader())
    }

    /// Under their own titles, which come back when a typed one is cleared.
    fn maps(&self, kind: Kind, own: &Own) -> Result<Vec<Map>, Failure> {
        if self.maps.is_empty() {
            return Ok(self.recipe(kind, own, |name| name != "title")?.generate_all()?);
        }
        let maps = read_all(&self.maps)?;
        limits::check_maps(&maps).map(|()| maps)
    }

    fn retouched(&self, mut map: Map, is_one_of_several: bool) -> crate::Result<Map> {
        if let Some(title) = self.recipe.get("title") {
            let title = format!("{title}{}", parted(map.title(), is_one_of_several).1);
            map = map.with_title(title)?;
        }
        self.recipe
            .get("scale")
            .into_iter()
            .try_fold(map, |map, scale| Ok(map.with_scale(scale.parse()?)))
    }
}

fn wanted(all: &BTreeMap<String, String>, is_wanted: impl Fn(&str) -> bool) -> Vec<(String, &str)> {
    let some = all.iter().filter(|(name, _)| is_wanted(name));
    some.map(|(name, value)| (name.clone(), value.as_str())).collect()
}

/// What several maps' titles share, and the end that tells one from the others, as in ", level 2".
fn parted(title: &str, is_one_of_several: bool) -> (&str, &str) {
    if is_one_of_several { frontend::parted(title) } else { (title, "") }
}

pub fn all_reworded(warnings: &[String]) -> Vec<String> {
    warnings.iter().map(|warning| reworded(warning)).collect()
}

/// Each built-in is read once.
pub fn style(name: &str, own: &Own) -> crate::Result<Style> {
    static READ: Mutex<BTreeMap<String, Style>> = Mutex::new(BTreeMap::new());
    let read = || READ.lock().unwrap_or_else(PoisonError::into_inner);
    let known = read().get(name).cloned();
    let style = known.map_or_else(|| options::style(name, own.loader()), Ok)?;
    if Style::names().contains(&name) {
        read().insert(name.into(), style.clone());
    }
    Ok(style)
}
