//! A style's layers: what each selects, and their order.

use super::Mark;
use super::palette::Palette;
use crate::Result;
use crate::map::role;
use crate::scene::Color;
use crate::toml_reader::{Entry, Table};
use std::sync::LazyLock;

pub struct Layer {
    pub name: String,
    pub roles: Vec<String>,
    pub color: Color,
    pub mark: Mark,
    /// Whether it is drawn only where cells are large enough to stand figures on.
    pub is_for_play: bool,
}

impl Layer {
    /// Whether it names exactly this role.
    pub fn selects(&self, name: &str) -> bool {
        self.roles.iter().any(|role| role == name)
    }

    pub fn is_of_ground(&self) -> bool {
        role::GROUND.iter().any(|name| self.selects(name))
    }
}

/// The layers that are shown, from the bottom up.
pub fn read_all(layers: &Table, palette: &Palette) -> Result<Vec<Layer>> {
    let mut read: Vec<(Layer, bool)> = Vec::new();
    for entry in &layers.entries {
        crate::map::check_line("layer's name", &entry.key)
            .map_err(|cause| entry.origin.error(cause))?;
        let mut table = entry.table()?;
        let (is_shown, under) = (table.switch("show", true)?, table.take("under"));
        let roles = table.require("role")?.items().iter().map(selector).collect::<Result<_>>()?;
        let color = palette.take(&mut table, "color")?.unwrap_or(palette.ink);
        let color = color.with_opacity(table.number("opacity", 1.0, 0.0..=1.0)?);
        let is_for_play = table.switch("battle-only", false)?;
        let mark = Mark::read(&mut table, palette)?;
        table.finish()?;
        let place = under.map_or(Ok(read.len()), |under| {
            let (name, names) = (under.text()?, read.iter().map(|(layer, _)| layer.name.as_str()));
            let unknown = || {
                under
                    .origin
                    .error(format!("no earlier layer is called `{name}`"))
                    .suggesting(name, names.clone())
            };
            names.clone().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(unknown)
        })?;
        read.insert(
            place,
            (Layer { name: entry.key.clone(), roles, color, mark, is_for_play }, is_shown),
        );
    }
    Ok(read.into_iter().filter_map(|(layer, is_shown)| is_shown.then_some(layer)).collect())
}

fn selector(entry: &Entry) -> Result<String> {
    static KNOWN: LazyLock<Vec<&str>> =
        LazyLock::new(|| role::drawn().map(|role| role.name).chain(role::GROUND).collect());
    let selector = entry.text()?.to_lowercase();
    if KNOWN.iter().any(|role| role::falls_under(role, &selector)) {
        return Ok(selector);
    }
    Err(entry
        .origin
        .error(format!("unknown role `{selector}`"))
        .suggesting(&selector, KNOWN.iter().copied()))
}
