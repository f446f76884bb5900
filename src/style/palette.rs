//! A style's named colours.

use crate::Result;
use crate::scene::Color;
use crate::toml_reader::{Entry, Table};

pub struct Palette {
    pub ink: Color,
    pub paper: Color,
    named: Vec<(String, Color)>,
}

impl Palette {
    pub fn read(table: &Table) -> Result<Self> {
        let (black, white) =
            (Color { rgb: [0; 3], alpha: 255 }, Color { rgb: [255; 3], alpha: 255 });
        let mut palette = Self {
            ink: black,
            paper: white,
            named: vec![("ink".into(), black), ("paper".into(), white)],
        };
        for entry in &table.entries {
            let (name, color) = (entry.key.to_lowercase(), palette.color(entry)?);
            match name.as_str() {
                "ink" => palette.ink = color,
                "paper" => palette.paper = color,
                _ => {}
            }
            palette.named.retain(|(known, _)| *known != name);
            palette.named.push((name, color));
        }
        Ok(palette)
    }

    /// The same with another ink and paper, wherever it has its own.
    pub fn recoloured(self, ink: Color, paper: Color) -> Self {
        let swapped = |color| {
            if color == self.ink {
                ink
            } else if color == self.paper {
                paper
            } else {
                color
            }
        };
        Self {
            ink,
            paper,
            named: self.named.iter().map(|(name, color)| (name.clone(), swapped(*color))).collect(),
        }
    }

    /// A name from the palette, or a colour as CSS writes it.
    pub fn color(&self, entry: &Entry) -> Result<Color> {
        let text = entry.text()?.trim();
        if let Some((_, color)) =
            self.named.iter().find(|(name, _)| name.eq_ignore_ascii_case(text))
        {
            return Ok(*color);
        }
        let color: svgtypes::Color = text.parse().map_err(|_| {
            let names: Vec<&str> = self.named.iter().map(|(name, _)| name.as_str()).collect();
            entry.origin.error(format!("`{text}` is not a colour")).with_hint(format!(
                "write it like \"#8b5a2b\", or name one of the palette: {}",
                names.join(", ")
            ))
        })?;
        Ok(Color { rgb: [color.red, color.green, color.blue], alpha: color.alpha })
    }

    pub fn take(&self, table: &mut Table, key: &'static str) -> Result<Option<Color>> {
        table.take(key).map(|entry| self.color(&entry)).transpose()
    }
}
