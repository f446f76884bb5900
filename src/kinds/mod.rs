//! The kinds of map. Each folder has all that is its own, behind one [`descriptor::Descriptor`].

pub mod descriptor;
pub mod journey;
pub mod lanes;
mod list;
pub mod overworld;
pub mod skirmish;
pub mod underground;
pub mod village;

use crate::Kind;
use crate::phrase::Grammar;
use crate::seed::Dice;
use std::sync::LazyLock;

/// A world and its village must agree on how many live there.
const PEOPLE_IN_HOUSE: usize = 5;

static TITLES: LazyLock<Grammar> =
    LazyLock::new(|| Grammar::built_in(include_str!("../../data/titles.toml")));

fn title(kind: Kind, dice: &mut Dice) -> String {
    phrase(&format!("{{{kind}-title}}"), dice)
}

/// Fills the slots of `text` from the lists of titles.
fn phrase(text: &str, dice: &mut Dice) -> String {
    TITLES.expand(text, &[], dice)
}

/// A measure as a report gives it.
pub fn rounded(value: f64) -> f64 {
    crate::geom::round_to(value, 2)
}
