//! What the page can ask for: to open a file, and to make and draw a map.

use super::limits;
use crate::again::Again;
use crate::failure::Failure;
use crate::targets::file_stem;
use base64::Engine;
use cavegen::{Format, Import, Kind, Map, Recipe, Sheet, Style, Walls};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

/// The options that suit only the file that is downloaded, and not the preview.
const OF_DOWNLOADS: [&str; 4] = ["dpi", "px-per-cell", "booklet", "cell"];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Order {
    kind: Option<String>,
    recipe: BTreeMap<String, String>,
    sheet: BTreeMap<String, String>,
    style: Option<String>,
    /// The saved maps, if the page has them already.
    maps: Vec<String>,
    /// Whether they have been edited or brought in, so that no recipe makes them.
    is_own: bool,
    level: usize,
    /// For a download.
    format: Option<String>,
}

pub fn open(bytes: &[u8], walls: Option<Walls>) -> Result<Value, Failure> {
    if bytes.len() > limits::LARGEST_UPLOAD {
        return Err(limits::too_large());
    }
    let imported = walls.into_iter().fold(Import::new(), Import::walls).read(bytes)?;
    limits::check_maps(std::slice::from_ref(imported.map()))?;
    Ok(
        json!({ "map": saved(imported.map())?, "kind": imported.map().kind().name(), "warnings": imported.warnings() }),
    )
}

pub fn draw(body: &[u8]) -> Result<Value, Failure> {
    let order: Order = serde_json::from_slice(body).map_err(|error| {
        Failure::new(format!("the request is not understood: {error}"), "reload the page")
    })?;
    let kind: Kind = order.kind.as_deref().unwrap_or("cave").parse()?;
    let recipe = order
        .recipe
        .iter()
        .try_fold(Recipe::new(kind), |recipe, (name, value)| recipe.set(name, value))?;
    let format: Option<Format> = order.format.as_deref().map(str::parse).transpose()?;
    let is_wanted = |name: &str| match format {
        None => !OF_DOWNLOADS.contains(&name),
        Some(format) => name != "booklet" || format == Format::Pdf,
    };
    let mut options = order.sheet.iter().filter(|(name, _)| is_wanted(name));
    let sheet = options.try_fold(Sheet::new(), |sheet, (name, value)| sheet.set(name, value))?;
    limits::check_options(&recipe.arguments().into_iter().chain(sheet.arguments()).collect())?;

    let maps = order.maps(&recipe)?;
    let map = maps.get(order.level).unwrap_or(&maps[0]);
    let sheet = sheet.style(style(order.style.as_deref().unwrap_or(map.kind().usual_style()))?);
    let output = match format {
        Some(Format::Pdf) => sheet.render_pdf(&maps)?,
        _ => sheet.render(map, format.unwrap_or(Format::Svg))?,
    };

    let stem = file_stem(map.title());
    let is_for_players = sheet.arguments().contains(&("view".into(), "player".into()));
    let name = format!(
        "{stem}{}.{}",
        if is_for_players { "-players" } else { "" },
        format.unwrap_or(Format::Svg)
    );
    let again = match order.is_own {
        true => Again::rendering(Path::new(&format!("{stem}.json"))),
        false => Again::making(kind, &recipe),
    };
    let style = order.style.iter().map(|style| ("style".into(), style.clone()));
    let mut answer = json!({
        "title": map.title(),
        "name": name,
        "command": again.with(style.chain(sheet.arguments())).writing([Path::new(&name)]),
        "warnings": ([map.warnings(), output.warnings().to_vec()].concat()),
        "origin": output.position([0.0; 2]),
        "unit": output.position([1.0; 2]),
    });
    if order.maps.is_empty() {
        answer["maps"] = maps.iter().map(saved).collect::<Result<Vec<_>, _>>()?.into();
    }
    answer["content"] = match format {
        None => String::from_utf8_lossy(output.bytes()).into(),
        Some(_) => base64::engine::general_purpose::STANDARD.encode(output.bytes()).into(),
    };
    Ok(answer)
}

impl Order {
    fn maps(&self, recipe: &Recipe) -> Result<Vec<Map>, Failure> {
        if self.maps.is_empty() {
            return Ok(recipe.generate_all()?);
        }
        let read = |(text, level): (&String, usize)| {
            let mut map = Map::read(text.as_bytes())?;
            if let Some(title) = self.recipe.get("title").filter(|_| self.is_own) {
                map = map.with_title(if self.maps.len() > 1 {
                    format!("{title}, level {level}")
                } else {
                    title.clone()
                })?;
            }
            self.recipe
                .get("scale")
                .into_iter()
                .try_fold(map, |map, scale| Ok(map.with_scale(scale.parse()?)))
        };
        let maps: Vec<Map> = self.maps.iter().zip(1..).map(read).collect::<cavegen::Result<_>>()?;
        limits::check_maps(&maps).map(|()| maps)
    }
}

fn saved(map: &Map) -> Result<String, Failure> {
    Ok(String::from_utf8_lossy(Sheet::new().render(map, Format::Json)?.bytes()).into_owned())
}

/// Only a built-in, so that no request names a file.
fn style(name: &str) -> cavegen::Result<Style> {
    static ALL: LazyLock<BTreeMap<&str, Style>> = LazyLock::new(|| {
        Style::names()
            .into_iter()
            .filter_map(|name| Some((name, Style::named(name).ok()?)))
            .collect()
    });
    ALL.get(name).cloned().map_or_else(|| Style::named(name), Ok)
}
