//! Deals people from a setting, for a village or a world, and never the same one twice.

use super::Lore;
use crate::seed::Dice;
use crate::ties::Share;
use std::collections::BTreeSet;

/// The lists of people's names.
pub const NAME_LISTS: [&str; 2] = ["man", "woman"];

pub struct People<'a> {
    lore: &'a Lore,
    /// What is left of each of the two lists, and of the spare names.
    left: [Vec<&'a String>; 3],
    /// The phrases of the cast that have been used.
    used: BTreeSet<&'a String>,
}

impl<'a> People<'a> {
    pub fn new(lore: &'a Lore, share: Share, dice: &mut Dice) -> Self {
        let lists = [
            lore.names.list(NAME_LISTS[0]),
            lore.names.list(NAME_LISTS[1]),
            lore.village().list("spare-name"),
        ];
        let left = lists.map(|list| {
            let own = list.iter().enumerate().filter(|(index, _)| share.holds(*index, list.len()));
            let mut own: Vec<&String> = own.map(|(_, name)| name).collect();
            dice.shuffle(&mut own);
            own
        });
        Self { lore, left, used: BTreeSet::new() }
    }

    /// A man's name or a woman's.
    pub fn next(&mut self, dice: &mut Dice) -> String {
        self.of(usize::from(self.left[1].len() > self.left[0].len()), dice)
    }

    fn of(&mut self, list: usize, dice: &mut Dice) -> String {
        match self.left[list].pop().or_else(|| self.left[2].pop()) {
            Some(name) => self.lore.names.expand(name, &[("coined", self.lore.coin(dice))], dice),
            None => self.lore.coin(dice),
        }
    }

    /// One of a list of the cast, such as a clan or a patron, as it stands within a sentence.
    pub fn cast(&mut self, slot: &str, dice: &mut Dice) -> String {
        let fresh = self.lore.names.list(slot).iter().filter(|own| !self.used.contains(own));
        let Some(phrase) = dice.weighted(fresh, |_| 1.0) else { return self.next(dice) };
        self.used.insert(phrase);
        let mut given = vec![("coined", self.lore.coin(dice))];
        for (index, list) in NAME_LISTS.into_iter().enumerate() {
            if crate::phrase::slots(phrase).any(|slot| slot == list) {
                given.push((list, self.of(index, dice)));
            }
        }
        self.lore.names.expand(phrase, &given, dice)
    }
}
