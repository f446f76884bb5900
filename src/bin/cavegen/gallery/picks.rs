//! Deals out a month's kinds, styles and inhabitants. A day's pick does not depend on how many follow it.

use super::config::{Config, Named};
use super::folder::digest;
use super::month::Month;
use crate::failure::Failure;
use cavegen::{Inhabitants, Kind, Map, Recipe, Style};

pub struct Pick {
    /// The name of its page.
    pub id: String,
    pub order: usize,
    pub label: String,
    pub source: Source,
    pub style: Named<Style>,
    /// A digest of all that it is made from.
    pub inputs: String,
}

pub enum Source {
    Made { kind: Kind, recipe: Box<Recipe>, inhabitants: Option<String> },
    Own(Box<Map>),
}

impl Pick {
    pub fn map(&self) -> Result<Map, Failure> {
        match &self.source {
            Source::Made { recipe, .. } => Ok(recipe.generate()?),
            Source::Own(map) => Ok((**map).clone()),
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
fn variety(kind: Kind) -> Option<(&'static str, &'static [&'static str])> {
    match kind {
        Kind::Cave => Some(("layout", &["chambers", "warren", "chambers", "cavern", "maze"])),
        Kind::Dungeon => Some(("ruin", &["0", "0.4", "0", "0.7"])),
        Kind::Overworld => Some(("land", &["continent", "islands", "coast", "archipelago"])),
        Kind::Skirmish => Some(("theme", &["alpine", "desert", "urban"])),
        Kind::Journey => Some(("patterns", &["trail", "gauntlet", "trail", "pilgrimage"])),
        _ => None,
    }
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

pub fn picks(config: &Config, month: Month) -> Result<Vec<Pick>, Failure> {
    let built_in = |name: &str| Ok::<_, Failure>(Named::built_in(name, Style::named(name)?));
    let all_styles: Vec<Named<Style>> =
        Style::names().into_iter().map(built_in).collect::<Result<_, _>>()?;
    let style = |kind: Kind, turn: usize, order: usize| match &config.styles[..] {
        [] => all_styles
            .iter()
            .find(|style| style.name == styles(kind)[turn % styles(kind).len()])
            .expect("it is built in")
            .clone(),
        own => own[order % own.len()].clone(),
    };
    let mut folk = config.inhabitants.clone();
    for name in Inhabitants::names()
        .into_iter()
        .filter(|&name| config.inhabitants.is_empty() && name != "none")
    {
        folk.push(Named::built_in(name, Inhabitants::named(name)?));
    }

    let stem = config.seed.as_ref().map_or(month.to_string(), |seed| format!("{seed}-{month}"));
    let offset = usize::from_str_radix(&digest([&stem])[..6], 16).expect("a digest is hexadecimal");
    let (count, mut picks) = (config.count.unwrap_or(month.days()), Vec::new());
    let mut homes = if config.inhabitants.is_empty() { offset.. } else { 0.. };
    for ((kind, earlier), number) in kinds(&config.mix).zip(1..=count) {
        let (turn, style) = (offset + earlier, style(kind, earlier, picks.len()));
        let mut recipe = Recipe::new(kind).seed(format!("{stem}-{number:02}"));
        if let Some((name, values)) = variety(kind) {
            recipe = recipe.set(name, values[if number == 1 { 0 } else { turn % values.len() }])?;
        }
        // Miners dig their own halls.
        let suited: Vec<_> = folk
            .iter()
            .filter(|folk| {
                kind == Kind::Cave || folk.argument != "mine" || !config.inhabitants.is_empty()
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
        let parts = [kind.to_string(), style.argument.clone(), style.digest.clone()]
            .into_iter()
            .chain(inhabitants.map(|own| own.digest.clone()));
        picks.push(Pick {
            id: format!("{number:02}"),
            order: picks.len(),
            label,
            inputs: digest(parts.chain(recipe.arguments().into_iter().map(|(_, value)| value))),
            source: Source::Made {
                kind,
                recipe: recipe.into(),
                inhabitants: inhabitants.map(|own| own.value.description().into()),
            },
            style,
        });
    }
    for own in config.maps.iter().filter(|own| own.month.is_none_or(|only| only == month)) {
        let style = own.style.clone().unwrap_or_else(|| style(own.map.value.kind(), 0, 0));
        let stem = format!("own-{}", super::card::ascii(&own.map.name));
        let ids = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        picks.push(Pick {
            id: ids
                .into_iter()
                .find(|id| picks.iter().all(|pick| pick.id != *id))
                .expect("there is no end to them"),
            order: picks.len(),
            label: "Our own".into(),
            inputs: digest([&own.map.digest, &style.argument, &style.digest]),
            source: Source::Own(own.map.value.clone().into()),
            style,
        });
    }
    if picks.is_empty() {
        return Err(Failure::new(
            format!("the config leaves {} with no maps", month.name()),
            "raise its count, or list maps of your own",
        ));
    }
    Ok(picks)
}
