//! Reads a setting. docs/settings.md describes every key.

use super::{Countryside, HousePlan, Lore};
use crate::art::{Roof, Symbol, name_of};
use crate::inhabitants::{self, Files, GIVEN, NOBODY, SHARED};
use crate::lexicon::{
    self, LONGEST_GIVEN, LONGEST_NAME, LONGEST_SENTENCE, Lexicon, Phrase, Slots, line,
};
use crate::map::check_line;
use crate::phrase::Grammar;
use crate::toml_reader::{Entry, Table};
use crate::{Error, Inhabitants, Result};
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// The keys of a table, each with the slots that are filled in for it.
type Keys = &'static [(&'static str, &'static str)];

const PLACES: [&str; 17] = [
    "cave",
    "river",
    "rift",
    "sinkhole",
    "sea",
    "mine",
    "chambers",
    "warren",
    "cavern",
    "maze",
    "dungeon",
    "temple",
    "tomb",
    "stronghold",
    "catacomb",
    "prison",
    "sewer",
];
const PLACE: Keys = &[("called", ""), ("pasts", "")];
/// The features that are no symbol.
const TERRAIN: [&str; 20] = [
    "pool", "lake", "island", "stream", "river", "tide", "chasm", "ledge", "pit", "sand", "rubble",
    "skylight", "pillars", "columns", "dais", "palisade", "rails", "cave", "room", "own",
];
const MEASURES: &str = "where depth height thing";
const FEATURE: Keys = &[
    ("called", ""),
    ("names", ""),
    ("sights", MEASURES),
    ("sounds", MEASURES),
    ("smells", ""),
    ("notes", MEASURES),
    ("finds", MEASURES),
];
const SECTIONS: [(&str, Keys); 5] = [
    (
        "wild",
        &[
            ("notes", ""),
            ("finds", ""),
            ("meetings", ""),
            ("secrets", ""),
            ("sounds", ""),
            ("smells", ""),
            ("encounters", ""),
        ],
    ),
    (
        "things",
        &[
            ("pit-trap", "where"),
            ("snare", "where"),
            ("deadfall", "where"),
            ("cache", "where"),
            ("chest", ""),
            ("hoard", ""),
            ("secret-door", "side to"),
            ("built-secret-door", "side to"),
            ("keys", ""),
            ("locked", "key key-room"),
            ("key", "key where to"),
            ("spare-key", ""),
            ("portcullis", ""),
            ("open-portcullis", ""),
            ("barred", ""),
            ("open-barred", ""),
            ("home", ""),
            ("errand", ""),
            ("thread", "to"),
            ("climb-in", "where"),
        ],
    ),
    ("clues", &[("prize", ""), ("secret", "side door-room"), ("password", "")]),
    (
        "grammar",
        &[
            ("sides", ""),
            ("wheres", ""),
            ("numbers", ""),
            ("group", "number name"),
            ("one-of", "name"),
            ("titled", "title name"),
            ("at", "name room"),
            ("on-level", "room level"),
            ("passage-by", "room"),
            ("sight", "first"),
            ("sights", "first second"),
            ("senses", "sound smell"),
            ("clue", "text"),
            ("door", "side text"),
            ("party", "name text"),
            ("ground", "rooms"),
            ("near", ""),
            ("on-island", ""),
            ("room", "room"),
            ("outcome", "text"),
            ("prize", ""),
            ("way-down", "where to"),
            ("way-up", "where to"),
            ("shaft-down", "where to"),
            ("shaft-up", "where to"),
        ],
    ),
    ("facts", &[("prize", ""), ("secret", "side door-room"), ("password", "")]),
];

impl Lore {
    /// If the words of regions and villages are left `unread`, `table` has none.
    pub(super) fn read(name: &str, table: Table, unread: Option<&'static str>) -> Result<Self> {
        check_line("name of the setting's file", name).map_err(Error::option)?;
        if table.entries.is_empty() {
            return Err(table
                .origin
                .error("the file is empty")
                .with_hint("start it with extends = \"bronze\""));
        }
        let base = Table::parse("base", include_bytes!("../../data/settings/base.toml"))?;
        let mut table = table.laid_over(base, "");
        let mut words = Slots::default().and(["coined"]);
        let lexicon = Lexicon::read(&mut table.clone(), &mut words)?;
        check_shared(&mut table, &words)?;
        let own = |entry: &Entry| {
            Inhabitants::from_table(&entry.key.to_lowercase(), entry.table()?, &words.and(SHARED))
        };
        let own_inhabitants =
            table.section("inhabitants")?.entries.iter().map(own).collect::<Result<_>>()?;
        let mut names = lexicon.words.clone();
        names.lists.extend(lexicon.cast.lists.clone());
        let description = table.take("description").as_ref().map(line).transpose()?;
        let mut lore = Self {
            name: name.to_owned(),
            description: description.unwrap_or_default(),
            lists: lists(&mut table, &words.and(SHARED).and(GIVEN))?,
            world: world(table.section("world")?)?,
            countryside: match unread {
                Some(_) => OnceLock::new(),
                None => Countryside::read(&mut table)?.into(),
            },
            unread: unread.unwrap_or_default(),
            centrepieces: inhabitants::centrepieces(&mut table)?,
            built_in_inhabitants: table
                .take("inhabitants-of")
                .map_or(Ok(&[NOBODY][..]), |entry| files(&entry))?,
            picks: Vec::new(),
            lexicon,
            names,
            own_inhabitants,
        };
        lore.picks = match table.take("picks").filter(|list| !list.items().is_empty()) {
            Some(list) => {
                list.items().iter().map(|entry| lore.pick(entry)).collect::<Result<_>>()?
            }
            None => lore.default_picks(),
        };
        table.finish().map(|()| lore)
    }

    fn pick(&self, entry: &Entry) -> Result<String> {
        let (name, known) = (line(entry)?.to_lowercase(), self.inhabitants_names());
        match known.contains(&name.as_str()) {
            true => Ok(name),
            false => Err(entry
                .origin
                .error(format!("unknown inhabitants `{name}`"))
                .suggesting(&name, known)),
        }
    }
}

impl Countryside {
    pub(super) fn read(table: &mut Table) -> Result<Self> {
        let region = region(table.section("region")?)?;
        Ok(Self { region, village: village(table.section("village")?)? })
    }
}

fn files(setting: &Entry) -> Result<Files> {
    match line(setting)?.to_lowercase().as_str() {
        "bronze" => Ok(inhabitants::BRONZE),
        "folk" => Ok(inhabitants::FOLK),
        other => Err(setting
            .origin
            .error(format!("unknown setting `{other}`"))
            .suggesting(other, ["bronze", "folk"])),
    }
}

/// Takes the lexicon's sections. Inhabitants are checked apart from any setting, so they count on its words being short.
fn check_shared(table: &mut Table, words: &Slots) -> Result<()> {
    for section in ["cast", "words", "titles", "roster"] {
        for entry in &table.section(section)?.entries {
            let slot = entry.key.to_lowercase();
            let longest = match slot.as_str() {
                "cave-title" | "dungeon-title" => 3 * LONGEST_GIVEN,
                "town" | "nation" | "village" | "patron" => 2 * LONGEST_GIVEN,
                own if SHARED.contains(&own) => LONGEST_GIVEN,
                _ => continue,
            };
            if words.longest(&slot) > Some(longest) {
                return Err(entry.origin.error(format!(
                    "`{slot}` can be longer than the limit of {longest} characters"
                )));
            }
        }
    }
    Ok(())
}

fn lists(table: &mut Table, slots: &Slots) -> Result<BTreeMap<String, Vec<Phrase>>> {
    let mut tables: Vec<(String, Table, Keys)> = Vec::new();
    for (section, keys) in SECTIONS {
        tables.push((section.into(), table.section(section)?, keys));
    }
    let features = TERRAIN.into_iter().chain(Symbol::all().iter().map(|symbol| symbol.name));
    for (section, known, keys) in
        [("places", Vec::from(PLACES), PLACE), ("features", features.collect(), FEATURE)]
    {
        for entry in table.section(section)?.entries {
            let name = name_of(&entry.key);
            if !known.contains(&name.as_str()) {
                let unknown =
                    entry.origin.error(format!("unknown name `{}` in [{section}]", entry.key));
                return Err(unknown.suggesting(&name, known));
            }
            tables.push((format!("{section}.{name}"), entry.table()?, keys));
        }
    }
    let (mut lists, mut with) = (BTreeMap::new(), BTreeMap::new());
    for (path, mut table, keys) in tables {
        for &(key, given) in keys {
            let Some(list) = table.take(key) else { continue };
            if let Some(count) = [("sides", 8), ("wheres", 9)]
                .iter()
                .find(|own| own.0 == key && own.1 != list.items().len())
            {
                let cause = format!("`{key}` must have {} items", count.1);
                return Err(list
                    .origin
                    .error(cause)
                    .with_hint("give them clockwise from north, and in `wheres` the middle last"));
            }
            let slots = with.entry(given).or_insert_with(|| slots.and(given.split_whitespace()));
            let longest = if key == "names" { LONGEST_NAME } else { LONGEST_SENTENCE };
            lists.insert(format!("{path}.{key}"), slots.phrases(&list, &[], longest)?);
        }
        table.finish()?;
    }
    Ok(lists)
}

/// The lists of a file in `data/`, with those of `own` in their place. They may use the `given` slots.
fn laid_over(own: Table, file: &str, given: &str) -> Result<(Table, Grammar)> {
    let table = own.laid_over(Table::parse("built-in words", file.as_bytes())?, "");
    Slots::default().and(given.split(' ')).measure(table.entries.iter(), 2 * LONGEST_SENTENCE)?;
    let lists = lexicon::lists(&table)?;
    Ok((table, lists))
}

fn items<'a>(table: &'a Table, list: &'a str) -> impl Iterator<Item = &'a Entry> {
    table
        .entries
        .iter()
        .filter(move |entry| entry.key.eq_ignore_ascii_case(list))
        .flat_map(Entry::items)
}

/// Each item of the list `of` must have a list for each of the `parts`, such as `shire-stem`.
fn check_families(
    (table, lists): &(Table, Grammar),
    [of, noun, section]: [&str; 3],
    parts: &[&str],
) -> Result<()> {
    for (item, part) in items(table, of).flat_map(|item| parts.iter().map(move |part| (item, part)))
    {
        let list = format!("{}-{part}", line(item)?.to_lowercase());
        if lists.list(&list).is_empty() {
            let missing = item.origin.error(format!("this {noun} has no list `{list}`"));
            return Err(missing.with_hint(format!("add it under [{section}]")));
        }
    }
    Ok(())
}

fn world(own: Table) -> Result<Grammar> {
    let read = laid_over(own, include_str!("../../data/world.toml"), "name")?;
    check_families(&read, ["tongues", "tongue", "world"], &["stem", "end", "realm", "wild"])?;
    Ok(read.1)
}

fn region(own: Table) -> Result<Grammar> {
    const GIVEN: &str = "town site way villain first last next home clan patron number steps";
    let read = laid_over(own, include_str!("../../data/region.toml"), GIVEN)?;
    check_families(&read, ["threads", "thread", "region"], &["story", "clue", "end"])?;
    Ok(read.1)
}

fn village(own: Table) -> Result<Grammar> {
    const GIVEN: &str =
        "village clan god people keeper other culprit victim witness site way holders patron town";
    let read = laid_over(own, include_str!("../../data/village.toml"), GIVEN)?;
    check_families(&read, ["troubles", "trouble", "village"], &["trouble"])?;
    for item in items(&read.0, "roofs").chain(items(&read.0, "grand-roofs")) {
        item.named::<Roof>()?;
    }
    items(&read.0, "plans").try_for_each(|item| item.named::<HousePlan>().map(drop))?;
    Ok(read.1)
}
