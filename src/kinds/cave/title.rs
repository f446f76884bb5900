//! Invents a title.

use crate::phrase::Grammar;
use crate::seed::Seed;
use std::sync::LazyLock;

static TITLES: LazyLock<Grammar> =
    LazyLock::new(|| Grammar::built_in(include_str!("../../../data/titles.toml")));

pub fn invent(seed: Seed) -> String {
    TITLES.expand("{title}", &[], &mut seed.dice())
}
