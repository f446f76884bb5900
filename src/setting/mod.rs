//! Every word of a generated key: the inhabitants, names, treasures, traps and wild rooms of one world.

mod people;
mod read;

pub use people::{NAME_LISTS, People};

use crate::extend::{self, Family};
use crate::inhabitants::{Files, NOBODY};
use crate::lexicon::{Lexicon, Phrase};
use crate::map::Bearings;
use crate::phrase::Grammar;
use crate::seed::Dice;
use crate::toml_reader::{Table, built_in};
use crate::typed::Typed;
use crate::{Error, Inhabitants, Kind, Result};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::{fmt, io};

macro_rules! joined {
    ($setting:literal: $($part:literal)*) => {
        ($setting, concat!($(include_str!(concat!("../../data/settings/", $setting, "/", $part, ".toml")), "\n",)*))
    };
}

/// The first is the default.
const BUILT_IN: [(&str, &str); 2] = [
    joined!("bronze": "setting" "words" "../english" "places" "wild" "things" "terrain" "centrepieces" "props" "world" "region" "village"),
    joined!("folk": "setting" "words" "../english" "places" "wild" "things" "features"),
];

/// How many bytes at the end of each are for regions and villages.
const COUNTRYSIDE_BYTES: [usize; 2] = [joined!("bronze": "region" "village").1.len(), 0];

const SETTINGS: Family =
    Family { noun: "setting", example: "bronze", source: Setting::source, kind_key: "" };

/// The words that keys are written in. Cloning this is cheap.
///
/// ```
/// use cavegen::{Recipe, Setting};
///
/// let file = "extends = 'bronze'\n[words]\ntown = ['Otter Ford']";
/// let map = Recipe::cave().setting(Setting::read("valley.toml", file.as_bytes())?).generate()?;
/// assert!(map.to_json().contains("Otter Ford"));
/// # Ok::<(), cavegen::Error>(())
/// ```
#[derive(Clone)]
pub struct Setting(pub(crate) Arc<Lore>);

choice! {
    /// The outline of a house.
    HousePlan as "plan" {
        /// A short rectangle.
        Plain = "plain",
        /// A long one.
        Long = "long",
        /// One with a wing at the back.
        Winged = "winged",
        /// A circle.
        Round = "round",
    }
}

pub(crate) struct Lore {
    /// The built-in's name, or the file's.
    name: String,
    description: String,
    pub lexicon: Lexicon,
    /// By their path in the file, such as `features.pool.sights`.
    lists: BTreeMap<String, Vec<Phrase>>,
    /// The cast and the words together, for names that belong to no site.
    names: Grammar,
    pub world: Grammar,
    /// A cave needs none of these, so a built-in's are read from `unread` when they are first asked for.
    countryside: OnceLock<Countryside>,
    unread: &'static str,
    /// Empty if any may be dealt.
    pub centrepieces: Vec<&'static str>,
    /// The inhabitants that the seed picks from.
    picks: Vec<String>,
    own_inhabitants: Vec<Inhabitants>,
    built_in_inhabitants: Files,
}

struct Countryside {
    region: Grammar,
    village: Grammar,
}

impl Setting {
    /// The names of the built-in settings, with the default first.
    pub fn names() -> Vec<&'static str> {
        BUILT_IN.map(|(name, _)| name).into()
    }

    /// The TOML of a built-in, to start one's own from.
    ///
    /// # Errors
    /// If no built-in has this name.
    pub fn source(name: &str) -> Result<&'static str> {
        built_in("setting", name, &BUILT_IN)
    }

    /// A built-in.
    ///
    /// # Errors
    /// If no built-in has this name.
    pub fn named(name: &str) -> Result<Self> {
        static READ: [OnceLock<Setting>; 2] = [const { OnceLock::new() }; 2];
        let source = Self::source(name)?;
        let index = BUILT_IN.iter().position(|own| own.1 == source).unwrap_or(0);
        let (early, unread) = source.split_at(source.len() - COUNTRYSIDE_BYTES[index]);
        let name = BUILT_IN[index].0;
        let read = || Lore::read(name, Table::parse(name, early.as_bytes())?, Some(unread));
        Ok(READ[index].get_or_init(|| Self(read().expect("built-in data is valid").into())).clone())
    }

    /// A user's setting in one file, which errors call `name`. It can extend only a built-in.
    ///
    /// # Errors
    /// If the file has a mistake, or names another file. The error gives the line.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::load(name, extend::only(bytes, "Setting"))
    }

    /// A user's setting in several files. `load` gives the bytes of `path`, and of each file that it extends.
    ///
    /// # Errors
    /// If a file cannot be loaded or has a mistake. The error names the file and line.
    pub fn load(
        path: impl AsRef<Path>,
        mut load: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let table = SETTINGS.file(path.as_ref(), &mut load)?;
        Ok(Self(Lore::read(&path.as_ref().to_string_lossy(), table, None)?.into()))
    }

    /// What sort of world it is, in a line.
    pub fn description(&self) -> &str {
        &self.0.description
    }

    /// The names of the inhabitants that the seed picks from.
    pub fn picks(&self) -> &[String] {
        &self.0.picks
    }

    /// The names of all its inhabitants, `none` among them.
    pub fn inhabitants_names(&self) -> Vec<&str> {
        self.0.inhabitants_names()
    }

    /// Its inhabitants of this name.
    ///
    /// # Errors
    /// If it has none of this name.
    pub fn inhabitants(&self, name: &str) -> Result<Inhabitants> {
        let name = name.trim().to_lowercase();
        match self.0.own_inhabitants.iter().find(|own| own.folk.name == name) {
            Some(own) => Ok(own.clone()),
            None => Inhabitants::read(&name, self.inhabitants_source(&name)?.as_bytes()),
        }
    }

    /// The TOML of its built-in inhabitants of this name, to start one's own from.
    ///
    /// # Errors
    /// If it has none of this name, or they are written in its own file.
    pub fn inhabitants_source(&self, name: &str) -> Result<&'static str> {
        if self.0.own_inhabitants.iter().any(|own| own.folk.name.eq_ignore_ascii_case(name.trim()))
        {
            return Err(Error::option(format!("`{name}` is written in {self}"))
                .with_hint("copy it from there"));
        }
        built_in("inhabitants", name, self.0.built_in_inhabitants).map_err(|_| {
            Error::option(format!("unknown inhabitants `{name}` in the setting {self}"))
                .suggesting(name, self.inhabitants_names())
        })
    }

    /// The picks that would live anywhere. Miners belong in a mine.
    pub(crate) fn settlers(&self) -> Vec<&str> {
        let picks = self.0.picks.iter().map(String::as_str);
        picks.filter(|&name| name != "mine" || self.0.picks.len() == 1).collect()
    }
}

impl Lore {
    fn countryside(&self) -> &Countryside {
        let read = || Countryside::read(&mut Table::parse(&self.name, self.unread.as_bytes())?);
        self.countryside.get_or_init(|| read().expect("built-in data is valid"))
    }

    pub fn region(&self) -> &Grammar {
        &self.countryside().region
    }

    pub fn village(&self) -> &Grammar {
        &self.countryside().village
    }

    fn inhabitants_names(&self) -> Vec<&str> {
        let own: Vec<&str> =
            self.own_inhabitants.iter().map(|own| own.folk.name.as_str()).collect();
        let built_in = self.built_in_inhabitants.iter().map(|file| file.0);
        own.iter().copied().chain(built_in.filter(|name| !own.contains(name))).collect()
    }

    /// Those that the seed picks from, if the file does not say.
    fn default_picks(&self) -> Vec<String> {
        let mut names = self.inhabitants_names();
        let is_alone = names.len() == 1;
        names.retain(|&name| name != NOBODY.0 || is_alone);
        names.into_iter().map(String::from).collect()
    }

    /// Empty if the setting does not have it.
    pub fn list(&self, path: &str) -> &[Phrase] {
        self.lists.get(path).map_or(&[], Vec::as_slice)
    }

    pub fn bearings(&self) -> Bearings {
        let texts = |path: &str| self.list(path).iter().map(|own| own.text.clone()).collect();
        let room = self.list("grammar.room").first().map_or("", |own| &own.text);
        Bearings {
            sides: texts("grammar.sides"),
            wheres: texts("grammar.wheres"),
            room: room.replace("({room})", "").replace("{room}", "").trim().into(),
        }
    }

    /// One of a list of its words, in which `{coined}` is that name.
    pub fn name(&self, list: &str, coined: String, dice: &mut Dice) -> String {
        self.names.expand(&format!("{{{list}}}"), &[("coined", coined)], dice)
    }

    /// The name of a town in any of its tongues.
    pub fn coin(&self, dice: &mut Dice) -> String {
        let tongue = dice.pick(self.world.list("tongues")).to_lowercase();
        ["stem", "end"]
            .map(|part| dice.pick(self.world.list(&format!("{tongue}-{part}"))).as_str())
            .concat()
    }

    /// For a cave or a dungeon.
    pub fn title(&self, kind: Kind, dice: &mut Dice) -> String {
        self.name(&format!("{kind}-title"), self.coin(dice), dice)
    }
}

impl Default for Setting {
    fn default() -> Self {
        Self::named(BUILT_IN[0].0).expect("it is built in")
    }
}

impl Typed for Setting {
    const TYPE: crate::OptionType = crate::OptionType::File;

    fn read(name: &str) -> Result<Self> {
        Self::named(name)
    }

    fn choices() -> Vec<&'static str> {
        Self::names()
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.name)
    }
}

impl fmt::Debug for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Setting").field(&self.0.name).finish()
    }
}
