//! The choices that the page offers, from the library's own lists.

use super::limits;
use super::own::Own;
use super::request::Request;
use super::samples::sort_option;
use super::wording::{label, reworded};
use crate::frontend::{Failure, options};
use crate::{
    Change, Format, Import, Kind, Language, OptionInfo, OptionType, Recipe, Setting, Sheet, Style,
};
use serde_json::{Value, json};

pub fn form(request: &Request) -> Result<Value, Failure> {
    let own = Own::of(request.host)?;
    let field = |option| field(option, &own);
    let kind = |&kind: &Kind| {
        let of_map = Recipe::OPTIONS.iter().filter(|option| kind.takes(&option.name()));
        let of_map = of_map.filter(|option| {
            let is_key = option.name() == "from" && kind.takes("rooms");
            (option.value_name() != "FILE" || is_key || own.named(&option.name()).next().is_some())
                && !["seed", "legend", "ties"].contains(&&*option.name())
        });
        let of_sheet = Sheet::OPTIONS.iter().filter(|option| is_offered(kind, &option.name()));
        let formats = Format::ALL.iter().filter(|format| match format {
            Format::Dd2vtt | Format::Foundry => kind.takes("rooms"),
            Format::Warzone => kind == Kind::Skirmish,
            Format::Uvtt | Format::Jpeg => false,
            _ => true,
        });
        json!({
            "name": kind.name(),
            "style": kind.usual_style(),
            "sort": sort_option(kind),
            "recipe": of_map.map(field).collect::<Vec<_>>(),
            "sheet": of_sheet.map(field).collect::<Vec<_>>(),
            "formats": names(formats),
        })
    };
    Ok(json!({
        "kinds": Kind::ALL.iter().map(kind).collect::<Vec<_>>(),
        "styles": Style::names().into_iter().chain(own.named("style")).collect::<Value>(),
        "own": own.files,
        "edition": own.edition(),
        "opening": Import::OPTIONS.iter().filter(|option| option.name() != "walls").map(field).collect::<Vec<_>>(),
        "wayWords": Change::way_words(),
        "holdings": Change::holdings(),
        "inhabitants": inhabitants(&own),
        "largestUpload": limits::LARGEST_UPLOAD,
    }))
}

/// Those of each setting, by its name. A map that names no setting is in the default one.
fn inhabitants(own: &Own) -> Value {
    let read = |name| Some((name, options::setting(name, own.loader()).ok()?));
    let named = Setting::names().into_iter().chain(own.named("setting")).filter_map(read);
    let listed = |(name, setting): (&str, Setting)| {
        let all = setting.inhabitants_names().into_iter().chain(own.named("inhabitants"));
        (name.to_owned(), all.collect::<Value>())
    };
    named.chain([("", Setting::default())]).map(listed).collect()
}

/// The view and what is revealed have controls of their own.
fn is_offered(kind: Kind, option: &str) -> bool {
    match option {
        "key" | "grid" | "page" | "dpi" | "px-per-cell" | "transparent" | "bare" | "booklet" => {
            true
        }
        "language" => true,
        "cell" => kind.takes("rooms"),
        "grid-span" => kind == Kind::Overworld,
        "section" | "no-light" | "show" | "analysis" | "stages" | "crop" => kind.takes(option),
        _ => false,
    }
}

fn field(option: &OptionInfo, own: &Own) -> Value {
    let name = option.name();
    let mut choices = match name.as_str() {
        "page" => names(limits::PAGES),
        // People look for their language by its own name.
        "language" => Language::names()
            .into_iter()
            .flat_map(Language::named)
            .map(|own| own.description().to_owned())
            .collect(),
        _ => names(option.choices()),
    };
    choices.extend(names(own.named(&name)));
    json!({
        "name": name,
        "label": label(&name),
        "value": option.value_name(),
        "help": reworded(option.help()),
        "isNumber": matches!(option.value_type(), OptionType::Integer | OptionType::Number),
        "range": option.range().map(|range| [*range.start(), *range.end()]),
        "usual": option.default_value(),
        "choices": choices,
    })
}

fn names(all: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    all.into_iter().map(|one| one.to_string()).collect()
}
