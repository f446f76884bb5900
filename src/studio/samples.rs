//! The small pictures that styles and sorts of place are chosen from.

use super::own::Own;
use super::request::{Request, parsed};
use super::work::style;
use crate::frontend::{Failure, options};
use crate::{Audience, Format, Grid, Kind, Recipe, Sheet};
use base64::Engine;
use serde::Deserialize;
use serde_json::Value;

/// On an A5 page, this gives a tile's pixels on a fine screen.
const DPI: u32 = 32;
const ASPECT: &str = "0.83";

/// The option that says what sort of place a kind makes.
pub fn sort_option(kind: Kind) -> Option<&'static str> {
    ["architecture", "layout", "land", "theme", "patterns", "terrain"]
        .into_iter()
        .find(|own| kind.takes(own))
}

pub fn sample(request: &Request) -> Result<Value, Failure> {
    #[derive(Deserialize)]
    struct Asked {
        kind: String,
        style: String,
        sort: Option<String>,
    }
    let (asked, own): (Asked, _) = (parsed(request.body)?, Own::of(request.host)?);
    let kind: Kind = asked.kind.parse()?;
    // A sort is known by its whole shape, and a style by its marks, which show best on a small map.
    let small: &[_] = match asked.sort {
        Some(_) => &[("seed", "3"), ("rooms", "8"), ("inhabitants", "none"), ("size", "60x50")],
        None => &[("seed", "1"), ("rooms", "3"), ("water", "stream"), ("size", "48x40")],
    };
    let is_taken = |name: &str| kind.takes(name) && (name != "size" || kind.takes("land"));
    let typed = small
        .iter()
        .copied()
        .chain([("aspect", ASPECT), ("houses", "12")])
        .filter(|own| is_taken(own.0));
    let typed = typed.chain(sort_option(kind).zip(asked.sort.as_deref()));
    let typed: Vec<_> = typed.map(|(name, value)| (name.to_owned(), value)).collect();
    let map = options::recipe(Recipe::new(kind), &typed, own.loader())?.generate()?;
    let mut sheet =
        Sheet::new().style(style(&asked.style, &own)?).view(Audience::Player).bare(true);
    if asked.sort.is_some() {
        sheet = sheet.grid(Grid::None);
    }
    let picture = sheet.set("page", "a5")?.dpi(DPI).render(&map, Format::Png)?;
    Ok(base64::engine::general_purpose::STANDARD.encode(picture.bytes()).into())
}
