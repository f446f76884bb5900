//! The tone or the colour of what things are made of.

use super::palette::Palette;
use crate::Result;
use crate::art::Material;
use crate::scene::Color;
use crate::toml_reader::{Entry, Table};
use std::collections::BTreeMap;

pub struct Materials {
    /// How much of each material's own tone it gets, unless it has a colour.
    tone: f64,
    /// The opacity of the shading within a thing.
    pub shade: f64,
    /// How much the sides of things differ as they face the light.
    pub relief: f64,
    colors: BTreeMap<Material, Color>,
}

impl Materials {
    pub(super) fn read(table: &mut Table, palette: &Palette) -> Result<Self> {
        let color = |entry: &Entry| {
            let material = entry.key.parse().map_err(|error| entry.origin.blame(error))?;
            Ok((material, palette.color(entry)?))
        };
        Ok(Self {
            tone: table.number("tone", 0.0, 0.0..=1.0)?,
            shade: table.number("shade", 0.2, 0.0..=1.0)?,
            relief: table.number("relief", 0.0, 0.0..=1.0)?,
            colors: table.section("materials")?.entries.iter().map(color).collect::<Result<_>>()?,
        })
    }

    /// The fill of a part, where `plain` is that of one with no material.
    pub fn fill(
        &self,
        material: Option<Material>,
        plain: Option<Color>,
        ink: Color,
    ) -> Option<Color> {
        let Some(material) = material else { return plain };
        let toned = plain.map(|plain| plain.mixed(ink, self.tone * material.tone()));
        self.colors.get(&material).copied().or(toned)
    }
}
