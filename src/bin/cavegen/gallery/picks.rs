//! Deals out a month's kinds, styles and inhabitants. A day's pick does not depend on how many follow it.

use super::asset::Loaded;
use super::config::Config;
use super::month::Month;
use crate::failure::Failure;
use crate::files::digest;
use crate::targets::file_stem;
use cavegen::{Imported, Inhabitants, Kind, Map, Recipe, Style};
use std::path::{Path, PathBuf};

/// Starts the id of a map that the user has brought.
const OWN: &str = "own-";

pub fn is_own(id: &str) -> bool {
    id.starts_with(OWN)
}

#[derive(Clone)]
pub struct Pick {
    /// The name of its page.
    pub id: String,
    pub label: String,
    pub source: Source,
    pub style: Loaded<Style>,
    /// A digest of all that it is made from, its style included.
    pub inputs: String,
    /// A digest of what tells its map from any other.
    pub identity: String,
}

#[derive(Clone)]
pub enum Source {
    Made { kind: Kind, recipe: Box<Recipe>, inhabitants: Option<Loaded<Inhabitants>> },
    Own { imported: Box<Imported>, digest: String },
}

impl Pick {
    pub fn map(&self) -> Result<Map, Failure> {
        match &self.source {
            Source::Made { recipe, .. } => Ok(recipe.generate()?),
            Source::Own { imported, .. } => Ok(imported.map().clone()),
        }
    }
}

/// The styles that a kind takes in turn. The lists here have lengths with no common factor, so that
/// their pairings vary.
fn styles(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Cave => &["ink", "parchment", "watercolor", "ink", "classic", "parchment", "sketch"],
        Kind::Dungeon => &["parchment", "classic", "ink", "watercolor", "ink", "parchment", "flat"],
        Kind::Overworld => &["parchment", "flat", "watercolor"],
        Kind::Journey => &["parchment", "watercolor", "ink"],
        _ => &["flat", "parchment"],
    }
}

/// The option that varies a kind most, and its values in turn.
fn variety(kind: Kind, layouts: &[String]) -> Option<(&'static str, Vec<&str>)> {
    match kind {
        Kind::Cave if !layouts.is_empty() => {
            Some(("layout", layouts.iter().map(String::as_str).collect()))
        }
        Kind::Dungeon => Some(("ruin", vec!["0", "0.4", "0", "0.7"])),
        Kind::Overworld => Some(("land", vec!["continent", "islands", "coast", "archipelago"])),
        Kind::Skirmish => Some(("theme", vec!["alpine", "desert", "urban"])),
        Kind::Journey => Some(("patterns", vec!["trail", "gauntlet", "trail", "pilgrimage"])),
        _ => None,
    }
}

/// The layouts of a new month's caves.
pub fn usual_layouts() -> Vec<String> {
    [
        "river", "rift", "sea", "cavern", "mine", "sinkhole", "warren", "river", "chambers", "sea",
        "maze",
    ]
    .map(String::from)
    .into()
}

/// Each kind as often as its weight says, evenly spread, and the first of the mix first.
fn kinds(mix: &[(Kind, usize)]) -> impl Iterator<Item = (Kind, usize)> {
    let mut dealt = vec![0; mix.len()];
    std::iter::from_fn(move || {
        let due =
            |&index: &usize| (2 * dealt[index] + usize::from(index > 0)) * 1_000_000 / mix[index].1;
        let next = (0..mix.len()).min_by_key(due)?;
        dealt[next] += 1;
        Some((mix[next].0, dealt[next] - 1))
    })
}

/// `way_to` gives a file's path from the site, which stays the same when both move to another machine.
pub fn picks(
    config: &Config,
    month: Month,
    layouts: &[String],
    way_to: impl Fn(&Path) -> PathBuf,
) -> Result<Vec<Pick>, Failure> {
    let built_in = |name: &str| Ok::<_, Failure>(Loaded::built_in(name, Style::named(name)?));
    let all_styles: Vec<Loaded<Style>> =
        Style::names().into_iter().map(built_in).collect::<Result<_, _>>()?;
    let style = |kind: Kind, turn: usize, order: usize| match &config.styles[..] {
        [] => all_styles
            .iter()
            .find(|style| style.asset.name == styles(kind)[turn % styles(kind).len()])
            .expect("it is built in")
            .clone(),
        own => own[order % own.len()].clone(),
    };
    let mut folk = config.inhabitants.clone();
    for name in Inhabitants::names()
        .into_iter()
        .filter(|&name| config.inhabitants.is_empty() && name != "none")
    {
        folk.push(Loaded::built_in(name, Inhabitants::named(name)?));
    }

    let stem = config.seed.as_ref().map_or(month.to_string(), |seed| format!("{seed}-{month}"));
    let offset = usize::from_str_radix(&digest([&stem])[..6], 16).expect("a digest is hexadecimal");
    let (count, mut picks) = (config.count.unwrap_or(month.days()), Vec::new());
    let mut homes = if config.inhabitants.is_empty() { offset.. } else { 0.. };
    for ((kind, earlier), number) in kinds(&config.mix).zip(1..=count) {
        let (turn, style) = (offset + earlier, style(kind, earlier, picks.len()));
        let mut recipe = Recipe::new(kind).seed(format!("{stem}-{number:02}"));
        if let Some((name, values)) = variety(kind, layouts) {
            recipe = recipe.set(name, values[if number == 1 { 0 } else { turn % values.len() }])?;
        }
        // Miners dig their own halls.
        let suited: Vec<_> = folk
            .iter()
            .filter(|folk| {
                kind == Kind::Cave || folk.typed != "mine" || !config.inhabitants.is_empty()
            })
            .collect();
        let inhabitants =
            kind.takes("inhabitants").then(|| suited[homes.next().unwrap_or(0) % suited.len()]);
        if let Some(inhabitants) = inhabitants {
            recipe = recipe.inhabitants(inhabitants.value.clone());
        }
        let label = if number <= month.days() {
            month.day_name(number)
        } else {
            format!("Extra {}", number - month.days())
        };
        let mut arguments = recipe.arguments();
        let of_folk = inhabitants.map(|own| &own.asset.digest);
        let values = arguments.iter().map(|(_, value)| value);
        let identity = digest([&kind.to_string()].into_iter().chain(of_folk).chain(values));
        // Ledgers hold this digest, so it names the files as the config does.
        for ((_, value), own) in
            arguments.iter_mut().filter(|(name, _)| name == "inhabitants").zip(inhabitants)
        {
            value.clone_from(&own.typed);
        }
        let kind_name = kind.to_string();
        let parts = [&kind_name, &style.typed, &style.asset.digest];
        let values = arguments.iter().map(|(_, value)| value);
        picks.push(Pick {
            id: format!("{number:02}"),
            label,
            inputs: digest(parts.into_iter().chain(of_folk).chain(values)),
            identity,
            source: Source::Made { kind, recipe: recipe.into(), inhabitants: inhabitants.cloned() },
            style,
        });
    }
    for own in config.maps.iter().filter(|own| own.month.is_none_or(|only| only == month)) {
        let style = own.style.clone().unwrap_or_else(|| style(own.imported.map().kind(), 0, 0));
        let name = file_stem(&own.path.file_stem().unwrap_or_default().to_string_lossy());
        let stem = format!("{OWN}{}", super::asset::ascii(&name));
        let ids = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        picks.push(Pick {
            id: ids
                .into_iter()
                .find(|id| picks.iter().all(|pick| pick.id != *id))
                .expect("there is no end to them"),
            label: "Our own".into(),
            inputs: digest([&own.digest, &style.typed, &style.asset.digest]),
            identity: digest([way_to(&own.path).as_os_str().as_encoded_bytes()]),
            source: Source::Own {
                imported: own.imported.clone().into(),
                digest: own.digest.clone(),
            },
            style,
        });
    }
    Ok(picks)
}
