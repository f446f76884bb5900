//! The file that a recipe makes its map from.

use crate::typed::{OptionType, Typed};
use crate::{BaseMap, Brief, Error, Result};
use std::fmt;

/// What [`Recipe::from`](crate::Recipe::from) takes. Each sort of file converts into it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Source {
    /// For an overworld.
    BaseMap(BaseMap),
    /// For a cave or a dungeon.
    Brief(Brief),
}

impl Source {
    pub(crate) fn base_map(&self) -> Result<&BaseMap> {
        let Self::BaseMap(own) = self else {
            return Err(Error::option("a key makes a cave or a dungeon")
                .with_hint("give an overworld a heightmap or a grid"));
        };
        Ok(own)
    }

    pub(crate) fn brief(&self) -> Result<&Brief> {
        let Self::Brief(own) = self else {
            return Err(Error::option("a heightmap or a grid makes an overworld")
                .with_hint("give a cave or a dungeon a key in Markdown"));
        };
        Ok(own)
    }
}

impl From<BaseMap> for Source {
    fn from(own: BaseMap) -> Self {
        Self::BaseMap(own)
    }
}

impl From<Brief> for Source {
    fn from(own: Brief) -> Self {
        Self::Brief(own)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BaseMap(own) => own.fmt(f),
            Self::Brief(own) => own.fmt(f),
        }
    }
}

impl Typed for Source {
    const TYPE: OptionType = OptionType::File;

    fn read(name: &str) -> Result<Self> {
        Err(Error::option(format!("the library cannot open {name}"))
            .with_hint("give its bytes to BaseMap::read or Brief::read"))
    }
}
