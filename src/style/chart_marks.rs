//! The marks that charts need beyond those of caves.

use super::palette::Palette;
use crate::Result;
use crate::map::role;
use crate::scene::Color;
use crate::toml_reader::{Entry, Table};

choice! {
    /// The hand that a world's outlines are in.
    Outline as "outline" {
        /// Rough, as a pen follows a shore.
        Natural = "natural",
        /// Only level, upright and 45° lines, and circular arcs.
        Blob = "blob",
    }
}

choice! {
    /// One of a style's fonts.
    Face as "font" {
        /// That of the title.
        Title = "title",
        /// That of headings and numbers.
        Heading = "heading",
        /// That of the key.
        Body = "body",
        /// That of the hook.
        Note = "note",
    }
}

/// Colours that are taken in turn, or by the last word of a role.
#[derive(Default)]
pub struct Colors {
    listed: Vec<Color>,
    named: Vec<(String, Color)>,
}

pub struct Names {
    pub face: Face,
    /// In millimetres.
    pub size: [f64; 2],
    pub is_in_capitals: bool,
    /// The most that letters are spaced out, in ems.
    pub spread: f64,
    /// The colour of a name that lies on water, which then has no halo.
    pub afloat: Option<Color>,
    pub halo: Option<Color>,
}

pub struct Graticule {
    pub width: f64,
    /// Of the numbers, in millimetres.
    pub size: f64,
    pub afloat: Option<Color>,
    pub halo: Option<Color>,
}

pub struct Hachures {
    pub width: f64,
    pub spacing: f64,
    /// As shares of the slope's length.
    pub length: [f64; 2],
    pub shadow: f64,
}

fn last_word(role: &str) -> &str {
    role.rsplit('.').next().unwrap_or(role)
}

impl Colors {
    pub(super) fn read(entry: &Entry, palette: &Palette) -> Result<Self> {
        let Ok(table) = entry.table() else {
            let listed =
                entry.items().iter().map(|item| palette.color(item)).collect::<Result<_>>()?;
            return Ok(Self { listed, named: Vec::new() });
        };
        let named = |entry: &Entry| {
            let (name, known) =
                (entry.key.to_lowercase(), || role::drawn().map(|role| last_word(role.name)));
            if !known().any(|word| word == name) {
                return Err(entry
                    .origin
                    .error(format!("no role ends in `{name}`"))
                    .suggesting(&name, known()));
            }
            Ok((name, palette.color(entry)?))
        };
        Ok(Self {
            listed: Vec::new(),
            named: table.entries.iter().map(named).collect::<Result<_>>()?,
        })
    }

    pub fn of(&self, role: &str, tone: usize) -> Option<Color> {
        let named =
            self.named.iter().find(|(name, _)| name == last_word(role)).map(|(_, color)| color);
        named.or(self.listed.get(tone % self.listed.len().max(1))).copied()
    }
}

impl Names {
    pub(super) fn read(table: &mut Table, palette: &Palette) -> Result<Self> {
        Ok(Self {
            face: table.take("font").map_or(Ok(Face::Body), |entry| entry.named())?,
            size: table.span("size", [2.85; 2], 1.0..=30.0)?,
            is_in_capitals: table.switch("capitals", false)?,
            spread: table.number("spread", 0.0, 0.0..=2.0)?,
            afloat: palette.take(table, "afloat")?,
            halo: palette.take(table, "halo")?,
        })
    }
}
