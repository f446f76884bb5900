//! The marks of a painted map. docs/styles.md describes every key.

use super::palette::Palette;
use crate::Result;
use crate::scene::Color;
use crate::toml_reader::Table;

choice! {
    /// How a glaze is mottled.
    Texture as "texture" {
        /// In soft patches.
        Clouds = "clouds",
        /// As uneven ground is by a low light.
        Slopes = "slopes",
        /// In a net of thin lines.
        Veins = "veins",
    }
}

pub struct Glaze {
    /// The depths in the area between which it fades in, and those between which it fades out.
    pub from: Option<[f64; 2]>,
    pub to: Option<[f64; 2]>,
    pub bleed: f64,
    pub cast: f64,
    pub texture: Texture,
    pub grain: f64,
    pub cover: f64,
    pub blend: f64,
    /// The colour of slopes that face the light.
    pub lit: Option<Color>,
    pub on_paving: f64,
    pub flecks: Flecks,
}

pub struct Flecks {
    pub colors: Vec<Color>,
    pub density: f64,
    pub size: [f64; 2],
    /// How many times longer than wide.
    pub stretch: f64,
    /// The opacity of what each casts.
    pub shadow: f64,
}

pub struct Crags {
    pub length: [f64; 2],
    pub depth: [f64; 2],
    pub reach: f64,
    pub relief: f64,
}

choice! {
    /// What a floor is paved with.
    Stones as "shape" {
        /// Cut stones, on built floors.
        Flags = "flags",
        /// Cracked bedrock, on the others.
        Plates = "plates",
    }
}

pub struct Paving {
    pub shape: Stones,
    pub size: f64,
    pub joint: f64,
    pub cover: f64,
    pub cracks: f64,
    pub relief: f64,
}

/// The colour of each sort of light.
pub struct Light {
    pub fire: Option<Color>,
    pub glow: Option<Color>,
    pub day: Option<Color>,
}

impl Glaze {
    pub(super) fn read(table: &mut Table, palette: &Palette) -> Result<Self> {
        let mut fade = |key| {
            let is_given = table.entries.iter().any(|own| own.key.eq_ignore_ascii_case(key));
            table.span(key, [0.0; 2], -8.0..=100.0).map(|depths| is_given.then_some(depths))
        };
        Ok(Self {
            from: fade("from")?,
            to: fade("to")?,
            bleed: table.number("bleed", 0.0, 0.0..=4.0)?,
            cast: table.number("cast", 0.0, 0.0..=3.0)?,
            texture: table.take("texture").map_or(Ok(Texture::Clouds), |entry| entry.named())?,
            grain: table.number("grain", 4.0, 0.5..=100.0)?,
            cover: table.number("cover", 1.0, 0.0..=1.0)?,
            blend: table.number("blend", 0.5, 0.02..=2.0)?,
            lit: palette.take(table, "lit")?,
            on_paving: table.number("on-paving", 1.0, 0.0..=1.0)?,
            flecks: Flecks {
                colors: table.take("flecks").map_or(Ok(Vec::new()), |entry| {
                    entry.items().iter().map(|color| palette.color(color)).collect()
                })?,
                density: table.number("density", 10.0, 0.0..=200.0)?,
                size: table.span("size", [0.01, 0.04], 0.005..=1.0)?,
                shadow: table.number("shadow", 0.0, 0.0..=1.0)?,
                stretch: table.number("stretch", 1.4, 1.0..=20.0)?,
            },
        })
    }
}

impl Crags {
    pub(super) fn read(table: &mut Table) -> Result<Self> {
        Ok(Self {
            length: table.span("length", [0.5, 1.5], 0.2..=10.0)?,
            depth: table.span("depth", [0.5, 0.9], 0.05..=3.0)?,
            reach: table.number("reach", 0.0, 0.0..=10.0)?,
            relief: table.number("relief", 0.5, 0.0..=1.0)?,
        })
    }
}

impl Paving {
    pub(super) fn read(table: &mut Table) -> Result<Self> {
        Ok(Self {
            shape: table.take("shape").map_or(Ok(Stones::Flags), |entry| entry.named())?,
            size: table.number("size", 0.5, 0.25..=4.0)?,
            joint: table.number("joint", 0.03, 0.0..=0.2)?,
            cover: table.number("cover", 1.0, 0.0..=1.0)?,
            cracks: table.number("cracks", 0.0, 0.0..=1.0)?,
            relief: table.number("relief", 0.5, 0.0..=1.0)?,
        })
    }
}

impl Light {
    pub(super) fn read(table: &mut Table, palette: &Palette) -> Result<Self> {
        Ok(Self {
            fire: palette.take(table, "fire")?,
            glow: palette.take(table, "glow")?,
            day: palette.take(table, "day")?,
        })
    }
}
