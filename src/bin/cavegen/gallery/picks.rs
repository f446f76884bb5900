//! Deals out a month's kinds, styles and inhabitants. A day's pick does not depend on how many follow it.

use super::asset::Loaded;
use super::config::Config;
use super::ledger::Issue;
use super::month::Month;
use super::rota::{Day, Rota};
use crate::failure::Failure;
use cavegen::frontend::{digest, file_stem};
use cavegen::{Imported, Inhabitants, Kind, Map, Recipe, Style};
use std::path::{Path, PathBuf};

/// Starts the id of a map that the user has brought.
const OWN: &str = "own-";
/// A month starts at one of so many plots.
const PLOT_OFFSETS: usize = 12;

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
    /// With the files of the site that its recipe names.
    Made {
        kind: Kind,
        recipe: Box<Recipe>,
        inhabitants: Option<Loaded<Inhabitants>>,
        files: Vec<String>,
    },
    Own {
        imported: Box<Imported>,
        digest: String,
    },
}

impl Pick {
    pub fn map(&self) -> Result<Map, Failure> {
        match &self.source {
            Source::Made { recipe, .. } => Ok(recipe.generate()?),
            Source::Own { imported, .. } => Ok(imported.map().clone()),
        }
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

/// Those who take turns to live in a month's caves and dungeons.
fn folk(config: &Config, issue: &Issue) -> Result<Vec<Loaded<Inhabitants>>, Failure> {
    let of_first_release =
        ["trolls", "bandits", "beast", "cult", "mine", "barrow"].map(String::from);
    let names = match (&config.setting, &issue.inhabitants) {
        _ if !config.inhabitants.is_empty() => return Ok(config.inhabitants.clone()),
        (Some(setting), _) => setting.value.picks(),
        (_, kept) => kept.as_deref().filter(|own| !own.is_empty()).unwrap_or(&of_first_release),
    };
    names.iter().map(|name| Loaded::of_setting(name, config.setting.as_ref())).collect()
}

/// `way_to` gives a file's path from the site, which stays the same when both move to another machine.
pub fn picks(
    config: &Config,
    month: Month,
    issue: &Issue,
    way_to: impl Fn(&Path) -> PathBuf,
) -> Result<Vec<Pick>, Failure> {
    let built_in = |name: &str| Ok::<_, Failure>(Loaded::built_in(name, Style::named(name)?));
    let all_styles: Vec<Loaded<Style>> =
        Style::names().into_iter().map(built_in).collect::<Result<_, _>>()?;
    let named =
        |name: &str| all_styles.iter().find(|own| own.asset.name == name).expect("it is built in");
    let style = |name: &str, order: usize| match &config.styles[..] {
        [] => named(name).clone(),
        own => own[order % own.len()].clone(),
    };
    let folk = folk(config, issue)?;

    let stem = config.seed.as_ref().map_or(month.to_string(), |seed| format!("{seed}-{month}"));
    let offset = usize::from_str_radix(&digest([&stem])[..6], 16).expect("a digest is hexadecimal");
    let (count, mut picks) = (config.count.unwrap_or(month.days()), Vec::new());
    let mut homes = if config.inhabitants.is_empty() { offset.. } else { 0.. };
    let (deals_plots, mut visits) = (issue.inhabitants.is_some(), vec![0; folk.len()]);
    let rota = Rota { layouts: &issue.layouts, is_first_release: !deals_plots };
    for (Day { kind, style: name, options }, number) in
        rota.days(&config.mix, offset).zip(1..=count)
    {
        let (style, recipe) =
            (style(name, picks.len()), Recipe::new(kind).seed(format!("{stem}-{number:02}")));
        let mut recipe =
            options.into_iter().try_fold(recipe, |own, (name, value)| own.set(name, value))?;
        // Miners dig their own halls.
        let suits = |&index: &usize| {
            kind == Kind::Cave
                || folk[index].typed != "mine"
                || !config.inhabitants.is_empty()
                || folk.len() == 1
        };
        let mut suited: Vec<usize> = (0..folk.len()).filter(suits).collect();
        let mut inhabitants = None;
        if kind.takes("inhabitants") {
            let first = homes.next().unwrap_or(0) % suited.len();
            suited.rotate_left(first);
            // Each has a new plot at each visit, so none is to come more often than the rest.
            let next = suited
                .into_iter()
                .min_by_key(|&index| if deals_plots { visits[index] } else { 0 })
                .unwrap_or(0);
            recipe = recipe.inhabitants(inhabitants.insert(&folk[next]).value.clone());
            visits[next] += 1;
            if deals_plots {
                recipe = recipe.plot((offset % PLOT_OFFSETS + visits[next]) as u32);
            }
        }
        let setting = config.setting.as_ref().filter(|_| kind.takes("setting"));
        if let Some(setting) = setting {
            recipe = recipe.setting(setting.value.clone());
        }
        let label = if number <= month.days() {
            month.day_name(number)
        } else {
            format!("Extra {}", number - month.days())
        };
        let (mut arguments, kind_name) = (recipe.arguments(), kind.to_string());
        let assets: Vec<_> = inhabitants
            .map(|own| &own.asset)
            .into_iter()
            .chain(setting.map(|own| &own.asset))
            .collect();
        let of_files: Vec<&String> = assets.iter().map(|asset| &asset.digest).collect();
        let values = arguments.iter().map(|(_, value)| value);
        let identity = digest([&kind_name].into_iter().chain(of_files.clone()).chain(values));
        // Ledgers hold this digest, so it names the files as the config does.
        for ((_, value), own) in
            arguments.iter_mut().filter(|(name, _)| name == "inhabitants").zip(inhabitants)
        {
            value.clone_from(&own.typed);
        }
        let parts = [&kind_name, &style.typed, &style.asset.digest];
        let values = arguments.iter().map(|(_, value)| value);
        picks.push(Pick {
            id: format!("{number:02}"),
            label,
            inputs: digest(parts.into_iter().chain(of_files.clone()).chain(values)),
            identity,
            source: Source::Made {
                kind,
                recipe: recipe.into(),
                inhabitants: inhabitants.cloned(),
                files: assets.iter().flat_map(|asset| asset.files.clone()).collect(),
            },
            style,
        });
    }
    for own in config.maps.iter().filter(|own| own.month.is_none_or(|only| only == month)) {
        let style = own
            .style
            .clone()
            .unwrap_or_else(|| style(rota.styles(own.imported.map().kind())[0], 0));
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
