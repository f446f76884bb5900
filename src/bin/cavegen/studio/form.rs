//! The choices that the page offers, from the library's own lists.

use super::limits;
use super::wording::{label, reworded};
use cavegen::{
    Format, Grid, Import, Inhabitants, Key, Kind, Land, Layout, OptionInfo, Patterns, Recipe,
    Sheet, Show, Style, Theme, Water,
};
use serde_json::{Value, json};

pub fn form() -> Value {
    let kind = |&kind: &Kind| {
        let of_map = Recipe::OPTIONS.iter().filter(|option| kind.takes(&option.name()));
        let of_map = of_map.filter(|option| {
            option.value_name() != "FILE" && !["seed", "legend"].contains(&&*option.name())
        });
        let of_sheet = Sheet::OPTIONS.iter().filter(|option| is_offered(kind, &option.name()));
        let formats = Format::ALL.iter().filter(|format| match format {
            Format::Dd2vtt => kind.takes("rooms"),
            Format::Warzone => kind == Kind::Skirmish,
            Format::Uvtt => false,
            _ => true,
        });
        json!({
            "name": kind.name(),
            "style": kind.usual_style(),
            "recipe": of_map.map(field).collect::<Vec<_>>(),
            "sheet": of_sheet.map(field).collect::<Vec<_>>(),
            "formats": names(formats),
        })
    };
    json!({
        "kinds": Kind::ALL.iter().map(kind).collect::<Vec<_>>(),
        "styles": Style::names(),
        "opening": Import::OPTIONS.iter().filter(|option| option.name() != "walls").map(field).collect::<Vec<_>>(),
        "largestUpload": limits::LARGEST_UPLOAD,
    })
}

/// The view and what is revealed have controls of their own.
fn is_offered(kind: Kind, option: &str) -> bool {
    match option {
        "key" | "grid" | "page" | "dpi" | "px-per-cell" | "transparent" | "booklet" => true,
        "cell" => kind.takes("rooms"),
        "grid-span" => kind == Kind::Overworld,
        "section" | "show" | "analysis" | "stages" => kind.takes(option),
        _ => false,
    }
}

fn field(option: &OptionInfo) -> Value {
    let choices = match option.name().as_str() {
        "layout" => names(Layout::ALL),
        "water" => names(Water::ALL),
        "inhabitants" => names(Inhabitants::names()),
        "land" => names(Land::ALL),
        "theme" => names(Theme::ALL),
        "patterns" => names(Patterns::names()),
        "key" => names(Key::ALL),
        "grid" => names(Grid::ALL),
        "show" => names(Show::ALL),
        "page" => names(limits::PAGES),
        _ => Vec::new(),
    };
    json!({ "name": option.name(), "label": label(&option.name()), "value": option.value_name(), "help": reworded(option.help()), "choices": choices })
}

fn names(all: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    all.into_iter().map(|one| one.to_string()).collect()
}
