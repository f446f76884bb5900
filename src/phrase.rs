//! Fills `{slots}` in a text from named lists of phrases.

use crate::seed::Dice;
use crate::table::Table;
use std::collections::BTreeMap;

pub struct Grammar {
    lists: BTreeMap<String, Vec<String>>,
}

impl Grammar {
    pub fn built_in(name: &str, text: &str) -> Self {
        let read = || {
            let table = Table::parse(name, text.as_bytes())?;
            table
                .entries
                .iter()
                .map(|entry| Ok((entry.key.clone(), entry.texts()?)))
                .collect::<crate::Result<_>>()
        };
        Self { lists: read().expect("built-in data is valid") }
    }

    pub fn expand(&self, text: &str, dice: &mut Dice) -> String {
        let Some((before, (slot, after))) =
            text.split_once('{').and_then(|(a, b)| Some((a, b.split_once('}')?)))
        else {
            return text.to_owned();
        };
        let filling = self.expand(dice.pick(&self.lists[slot]).as_str(), dice);
        format!("{before}{filling}{}", self.expand(after, dice))
    }
}
