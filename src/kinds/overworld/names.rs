//! Names. Each nation has a tongue, and favours a few of its endings.

use crate::geom::Raster;
use crate::map::Grids;
use crate::phrase::Grammar;
use crate::seed::{Dice, Seed};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

pub static WORDS: LazyLock<Grammar> =
    LazyLock::new(|| Grammar::built_in(include_str!("../../../data/world.toml")));

const FAVOURITES: usize = 4;
const TRIES: usize = 40;

struct Speech {
    tongue: &'static str,
    endings: Vec<String>,
}

pub struct Namer {
    nations: Raster<char>,
    speeches: BTreeMap<char, Speech>,
    /// Names, and the stems and words that have gone into them.
    used: BTreeSet<String>,
    dice: Dice,
    seed: Seed,
}

impl Namer {
    pub fn new(grids: &Grids, seed: Seed) -> Self {
        let (mut dice, mut tongues) =
            (seed.dice(), WORDS.list("tongues").iter().collect::<Vec<_>>());
        dice.shuffle(&mut tongues);
        let mut codes = BTreeSet::from([Grids::UNCLAIMED]);
        codes.extend(grids.nation.values().chunk_by(|a, b| a == b).map(|run| run[0]));
        let speech = |(code, tongue): (char, &'static String)| {
            let mut endings = WORDS.list(&format!("{tongue}-end")).to_vec();
            dice.shuffle(&mut endings);
            endings.truncate(FAVOURITES);
            (code, Speech { tongue, endings })
        };
        let speeches = codes.into_iter().zip(tongues.into_iter().cycle()).map(speech).collect();
        Self { nations: grids.nation.clone(), speeches, used: BTreeSet::new(), dice, seed }
    }

    pub fn town(&mut self, node: usize) -> String {
        self.coined(node, "")
    }

    /// The name of the nation that holds a cell, and a note on it.
    pub fn nation(&mut self, node: usize) -> (String, String) {
        let note = [self.fresh("{rule}", ""), self.fresh("{trouble}", "")].join(" ");
        (self.coined(node, "realm"), note)
    }

    /// Fills a pattern, whose `{name}` is in the tongue that is spoken at a cell.
    pub fn landmark(&mut self, pattern: &str, node: usize) -> String {
        let name = self.coined(node, "wild");
        self.fresh(pattern, &name)
    }

    pub fn title(mut self) -> String {
        self.dice = self.seed.split("title").dice();
        let name = self.coined(0, "realm");
        self.fresh("{title}", &name)
    }

    fn fresh(&mut self, pattern: &str, name: &str) -> String {
        let given = [("name", name.to_owned())];
        let mut tries = (0..TRIES).map(|_| WORDS.expand(pattern, &given, &mut self.dice));
        let first = tries.next().unwrap_or_default();
        // Two names with a word in common, such as two Sounds, look careless.
        let parts = |text: &str| -> Vec<String> {
            let words = text.split(' ').filter(|word| word.len() > 3 && *word != name);
            if name.is_empty() { vec![text.into()] } else { words.map(String::from).collect() }
        };
        let is_new = |text: &String| parts(text).iter().all(|part| !self.used.contains(part));
        let text = [first.clone()].into_iter().chain(tries).find(is_new).unwrap_or(first);
        self.used.extend(parts(&text));
        text
    }

    /// A stem and an ending from the `list`, or a favourite one.
    fn coined(&mut self, node: usize, list: &str) -> String {
        let Speech { tongue, endings } = &self.speeches[&self.nations[node]];
        let endings =
            if list.is_empty() { endings } else { WORDS.list(&format!("{tongue}-{list}")) };
        let (stems, mut attempt) = (WORDS.list(&format!("{tongue}-stem")), 0);
        loop {
            attempt += 1;
            let (stem, ending) = (self.dice.pick(stems), self.dice.pick(endings));
            let mut name = format!("{stem}{ending}");
            // A tongue that has run out of names tells its places apart as real ones do.
            for _ in 1..attempt / TRIES {
                name = format!("{} {name}", self.dice.pick(WORDS.list("other")));
            }
            if !self.used.contains(&name) && (self.used.insert(stem.to_string()) || attempt > TRIES)
            {
                self.used.insert(name.clone());
                return name;
            }
        }
    }
}
