//! A gallery's settings, from TOML. docs/gallery.md describes them.

use super::asset::Loaded;
use super::month::Month;
use crate::failure::Failure;
use crate::inputs::Inputs;
use cavegen::frontend::{digest, options::names_file};
use cavegen::{Import, Imported, Inhabitants, Kind, Setting, Style};
use serde::Deserialize;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const LARGEST_FILE: usize = 1 << 20;
const MAX_MAPS: usize = 200;
const LONGEST_TEXT: usize = 120;

pub struct Config {
    pub title: String,
    pub seed: Option<String>,
    pub count: Option<usize>,
    /// Each kind with its weight. Empty for the usual mix.
    pub mix: Vec<(Kind, usize)>,
    /// Empty for the usual ones.
    pub styles: Vec<Loaded<Style>>,
    pub inhabitants: Vec<Loaded<Inhabitants>>,
    pub setting: Option<Loaded<Setting>>,
    pub maps: Vec<Own>,
}

pub struct Own {
    pub path: PathBuf,
    /// Of the file.
    pub digest: String,
    pub imported: Imported,
    pub style: Option<Loaded<Style>>,
    pub month: Option<Month>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    title: Option<Spanned<String>>,
    seed: Option<Spanned<Seed>>,
    count: Option<Spanned<i64>>,
    mix: Option<Spanned<BTreeMap<Spanned<String>, Spanned<i64>>>>,
    #[serde(default)]
    styles: Vec<Spanned<String>>,
    #[serde(default)]
    inhabitants: Vec<Spanned<String>>,
    setting: Option<Spanned<String>>,
    #[serde(default)]
    maps: Vec<WrittenMap>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "the seed must be text or a whole number")]
enum Seed {
    Text(String),
    Number(i64),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { file = \"cave.json\" }")]
struct WrittenMap {
    file: Spanned<String>,
    style: Option<Spanned<String>>,
    month: Option<Spanned<String>>,
}

impl Default for Config {
    fn default() -> Self {
        let (seed, count, styles, inhabitants, setting, maps) = Default::default();
        Self {
            title: "A Map a Day".into(),
            mix: Vec::new(),
            seed,
            count,
            styles,
            inhabitants,
            setting,
            maps,
        }
    }
}

impl Own {
    /// For every month, in the usual style. Errors call the file `name`.
    pub fn read(name: &str, path: PathBuf, inputs: &mut Inputs) -> Result<Self, Failure> {
        let bytes = inputs.read_named(&path)?;
        let imported = Import::new().read(&bytes).map_err(|error| error.in_file(name))?;
        Ok(Self { path, digest: digest([bytes]), imported, style: None, month: None })
    }
}

impl Config {
    pub fn read(path: &Path, inputs: &mut Inputs) -> Result<Self, Failure> {
        let bytes = inputs.read_named(path)?;
        let (text, _, is_damaged) =
            encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(LARGEST_FILE)]);
        let file = File { path, text: &text, inputs: inputs.into() };
        if bytes.len() > LARGEST_FILE {
            return Err(Failure::new(
                "the file is larger than the limit of 1 MB",
                "name a TOML file",
            )
            .of(&path.to_string_lossy()));
        }
        if let Some(start) = text.find('\u{fffd}').filter(|_| is_damaged) {
            return Err(file.blame(
                start..start,
                Failure::new("the file is not UTF-8 text", "save it again with the encoding UTF-8"),
            ));
        }
        let read = || {
            let mut table = DeTable::parse(&text)?;
            fold_keys(table.get_mut());
            Written::deserialize(toml::de::Deserializer::from(table))
        };
        let mend = "write key = value, once each, with text in straight \"quotes\"; docs/gallery.md lists the keys";
        file.config(read().map_err(|error| {
            file.blame(error.span().unwrap_or_default(), Failure::new(error.message(), mend))
        })?)
    }
}

/// Puts keys in lower case. One that would then come twice is left, to be refused as unknown.
fn fold_keys(table: &mut DeTable) {
    let written = std::mem::take(table);
    for (mut key, mut value) in written.clone() {
        let folded = key.get_ref().to_lowercase();
        if !written.contains_key(folded.as_str()) && !table.contains_key(folded.as_str()) {
            *key.get_mut() = folded.into();
        }
        match value.get_mut() {
            DeValue::Table(inner) => fold_keys(inner),
            DeValue::Array(items) => items.iter_mut().for_each(|item| {
                if let DeValue::Table(inner) = item.get_mut() {
                    fold_keys(inner);
                }
            }),
            _ => {}
        }
        table.insert(key, value);
    }
}

struct File<'a> {
    path: &'a Path,
    text: &'a str,
    inputs: RefCell<&'a mut Inputs>,
}

impl File<'_> {
    fn blame(&self, span: Range<usize>, failure: Failure) -> Failure {
        let line = 1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        failure.at(&format!("{}:{line}", self.path.display()))
    }

    fn checked<T, U>(
        &self,
        value: &Spanned<T>,
        check: impl Fn(&T) -> Result<U, Failure>,
    ) -> Result<U, Failure> {
        check(value.get_ref()).map_err(|failure| self.blame(value.span(), failure))
    }

    fn config(&self, written: Written) -> Result<Config, Failure> {
        let usual = Config::default();
        let seed = |seed: &Seed| match seed {
            Seed::Text(text) => line(text),
            Seed::Number(number) => Ok(number.to_string()),
        };
        let lists = written
            .maps
            .iter()
            .map(|map| &map.file)
            .nth(MAX_MAPS)
            .or(written.styles.get(MAX_MAPS))
            .or(written.inhabitants.get(MAX_MAPS));
        if let Some(extra) = lists {
            return Err(self.blame(
                extra.span(),
                Failure::new(format!("the list passes the limit of {MAX_MAPS}"), "shorten it"),
            ));
        }
        let setting = written.setting.map(|name| self.setting(&name)).transpose()?;
        Ok(Config {
            title: written
                .title
                .map_or(Ok(usual.title), |title| self.checked(&title, |text| line(text)))?,
            seed: written.seed.map(|own| self.checked(&own, seed)).transpose()?,
            count: written
                .count
                .map(|count| self.checked(&count, |&count| whole(count, 0..=MAX_MAPS)))
                .transpose()?,
            mix: written.mix.map_or(Ok(usual.mix), |mix| self.mix(&mix))?,
            styles: written.styles.iter().map(|name| self.style(name)).collect::<Result<_, _>>()?,
            inhabitants: written
                .inhabitants
                .iter()
                .map(|name| self.inhabitants(name, setting.as_ref()))
                .collect::<Result<_, _>>()?,
            setting,
            maps: written.maps.iter().map(|map| self.own(map)).collect::<Result<_, _>>()?,
        })
    }

    fn mix(
        &self,
        written: &Spanned<BTreeMap<Spanned<String>, Spanned<i64>>>,
    ) -> Result<Vec<(Kind, usize)>, Failure> {
        let mut mix: Vec<(Kind, usize)> = Vec::new();
        for (kind, weight) in written.get_ref() {
            mix.push((
                self.checked(kind, |name| Ok(name.parse()?))?,
                self.checked(weight, |&weight| whole(weight, 0..=1000))?,
            ));
        }
        mix.retain(|&(_, weight)| weight > 0);
        mix.sort_by_key(|(kind, _)| Kind::ALL.iter().position(|known| known == kind));
        if mix.is_empty() {
            return Err(self.blame(
                written.span(),
                Failure::new("the mix has no kind of map", "add a line such as cave = 1"),
            ));
        }
        Ok(mix)
    }

    /// Paths are from the file's own folder.
    fn beside(&self, name: &str) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(name)
    }

    fn style(&self, name: &Spanned<String>) -> Result<Loaded<Style>, Failure> {
        self.checked(name, |name| match names_file(name) {
            true => Loaded::<Style>::read(name, &self.beside(name), &mut self.inputs.borrow_mut()),
            false => Ok(Loaded::built_in(name, Style::named(name)?)),
        })
    }

    fn setting(&self, name: &Spanned<String>) -> Result<Loaded<Setting>, Failure> {
        self.checked(name, |name| match names_file(name) {
            true => {
                Loaded::<Setting>::read(name, &self.beside(name), &mut self.inputs.borrow_mut())
            }
            false => Ok(Loaded::built_in(name, Setting::named(name)?)),
        })
    }

    fn inhabitants(
        &self,
        name: &Spanned<String>,
        setting: Option<&Loaded<Setting>>,
    ) -> Result<Loaded<Inhabitants>, Failure> {
        self.checked(name, |name| match names_file(name) {
            true => {
                Loaded::<Inhabitants>::read(name, &self.beside(name), &mut self.inputs.borrow_mut())
            }
            false => Loaded::of_setting(name, setting),
        })
    }

    fn own(&self, written: &WrittenMap) -> Result<Own, Failure> {
        let read =
            |name: &String| Own::read(name, self.beside(name), &mut self.inputs.borrow_mut());
        let own = self.checked(&written.file, read)?;
        Ok(Own {
            style: written.style.as_ref().map(|name| self.style(name)).transpose()?,
            month: written
                .month
                .as_ref()
                .map(|month| self.checked(month, |text| text.parse()))
                .transpose()?,
            ..own
        })
    }
}

fn line(text: &str) -> Result<String, Failure> {
    let is_unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    match (1..=LONGEST_TEXT).contains(&text.trim().chars().count()) && !text.contains(is_unwritable)
    {
        true => Ok(text.trim().to_owned()),
        false => Err(Failure::new(
            format!("this must be one line of 1 to {LONGEST_TEXT} characters"),
            "rewrite it, or leave the key out",
        )),
    }
}

fn whole(number: i64, range: RangeInclusive<usize>) -> Result<usize, Failure> {
    usize::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        Failure::new(
            format!("{number} is out of range"),
            format!("give a number from {} to {}", range.start(), range.end()),
        )
    })
}
