//! Names. Each nation has a tongue, and favours a few of its endings.

use super::extent::Extent;
use crate::geom::Raster;
use crate::map::{Feature, Grids};
use crate::phrase::Dealer;
use crate::seed::{Dice, Seed};
use crate::setting::Lore;
use std::collections::{BTreeMap, BTreeSet};

const FAVOURITES: usize = 4;
const TRIES: usize = 40;

struct Speech {
    tongue: String,
    endings: Vec<String>,
}

pub struct Namer<'a> {
    pub lore: &'a Lore,
    /// The words of a region, if it is one.
    pub region: Option<Dealer<'a>>,
    nations: Raster<char>,
    speeches: BTreeMap<char, Speech>,
    /// Names, and the stems and words that have gone into them.
    used: BTreeSet<String>,
    dice: Dice,
    seed: Seed,
}

impl<'a> Namer<'a> {
    pub fn new(lore: &'a Lore, grids: &Grids, extent: Extent, seed: Seed) -> Self {
        let (mut dice, mut tongues) =
            (seed.dice(), lore.world.list("tongues").iter().collect::<Vec<_>>());
        dice.shuffle(&mut tongues);
        if extent.is_region() {
            tongues.truncate(1);
        }
        let mut codes = BTreeSet::from([Grids::UNCLAIMED]);
        codes.extend(grids.nation.values().chunk_by(|a, b| a == b).map(|run| run[0]));
        let speech = |(code, tongue): (char, &String)| {
            let tongue = tongue.to_lowercase();
            let mut endings = lore.world.list(&format!("{tongue}-end")).to_vec();
            dice.shuffle(&mut endings);
            endings.truncate(FAVOURITES);
            (code, Speech { tongue, endings })
        };
        let speeches = codes.into_iter().zip(tongues.into_iter().cycle()).map(speech).collect();
        let region = extent.is_region().then(|| Dealer::new(lore.region(), seed.split("region")));
        Self {
            lore,
            region,
            nations: grids.nation.clone(),
            speeches,
            used: BTreeSet::new(),
            dice,
            seed,
        }
    }

    pub fn town(&mut self, node: usize) -> String {
        let coined = self.coined(node, "");
        self.listed("town", coined)
    }

    /// It is called after something near it, since a tongue has too few stems for them all.
    pub fn hamlet(&mut self, node: usize) -> String {
        let parts = self.region.as_mut().and_then(|words| {
            words.deal_new("hamlet-front", &[]).zip(words.deal("hamlet-back", &[]))
        });
        let coined = parts.map_or_else(|| self.coined(node, ""), |(front, back)| front + &back);
        self.listed("town", coined)
    }

    /// A new name from one of the setting's lists, which as a rule gives the one that has been `coined`.
    fn listed(&mut self, list: &str, coined: String) -> String {
        let mut attempt = 0;
        loop {
            attempt += 1;
            let name = self.lore.name(list, coined.clone(), &mut self.dice);
            let name = self.told_apart(name, attempt);
            if name == coined || self.used.insert(name.clone()) {
                return name;
            }
        }
    }

    /// Those who have run out of names tell their places apart as real people do.
    fn told_apart(&mut self, name: String, attempt: usize) -> String {
        (1..attempt / TRIES).fold(name, |name, _| {
            format!("{} {name}", self.dice.pick(self.lore.world.list("other")))
        })
    }

    /// The name of the nation that holds a cell, and a note on it.
    pub fn nation(&mut self, node: usize, seat: Option<&str>) -> (String, String) {
        let note = ["rule", "trouble"].map(|list| {
            let own = self.region.as_mut().and_then(|words| words.deal(list, &[("town", seat?)]));
            own.unwrap_or_else(|| self.fresh(&format!("{{{list}}}"), ""))
        });
        let note = note.join(" ");
        let coined = self.coined(node, "realm");
        (self.listed("nation", coined), note)
    }

    /// Fills a pattern, whose `{name}` is in the tongue that is spoken at a cell.
    pub fn landmark(&mut self, pattern: &str, node: usize) -> String {
        let name = self.coined(node, "wild");
        self.fresh(pattern, &name)
    }

    /// A region that is one country has that country's name.
    pub fn title(mut self, nations: &[Feature]) -> String {
        if let ([Feature { name: Some(name), .. }], Some(_)) = (nations, &self.region) {
            return name.clone();
        }
        self.dice = self.seed.split("title").dice();
        let name = self.coined(0, "realm");
        self.fresh("{title}", &name)
    }

    fn fresh(&mut self, pattern: &str, name: &str) -> String {
        let given = [("name", name.to_owned())];
        let mut tries = (0..TRIES).map(|_| self.lore.world.expand(pattern, &given, &mut self.dice));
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
        let (Speech { tongue, endings }, world) =
            (&self.speeches[&self.nations[node]], &self.lore.world);
        let endings =
            if list.is_empty() { endings } else { world.list(&format!("{tongue}-{list}")) }
                .to_vec();
        let (stems, mut attempt) = (world.list(&format!("{tongue}-stem")), 0);
        loop {
            attempt += 1;
            let (stem, ending) = (self.dice.pick(stems), self.dice.pick(&endings));
            let name = self.told_apart(format!("{stem}{ending}"), attempt);
            if !self.used.contains(&name) && (self.used.insert(stem.to_string()) || attempt > TRIES)
            {
                self.used.insert(name.clone());
                return name;
            }
        }
    }
}
