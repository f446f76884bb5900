//! A style's layers, and the marks that they apply. docs/styles.md describes every key.

use super::palette::Palette;
use crate::Result;
use crate::map::role;
use crate::scene::Color;
use crate::symbol::Symbol;
use crate::table::{Entry, Table};

pub struct Layer {
    pub name: String,
    pub roles: Vec<String>,
    pub color: Color,
    pub mark: Mark,
}

pub enum Mark {
    Fill,
    Stroke(Pen),
    Hatch(Hatch),
    Stipple(Stipple),
    Scatter(Scatter),
    Grid(Grid),
    Label(Label),
}

#[derive(Clone, Copy, Default)]
pub struct Pen {
    pub width: f64,
    pub swell: f64,
    pub wobble: f64,
    pub round: f64,
    pub taper: f64,
    pub dash: [f64; 2],
    pub head: f64,
    pub shadow: f64,
}

pub struct Hatch {
    pub width: f64,
    pub spacing: f64,
    pub cluster: f64,
    pub band: [f64; 2],
    pub fade: f64,
}

pub struct Stipple {
    pub size: f64,
    pub density: f64,
    pub reach: f64,
    pub shadow: f64,
}

pub struct Scatter {
    /// `None` is a stone, which is made anew each time.
    pub shapes: Vec<Option<&'static Symbol>>,
    pub fill: Option<Color>,
    pub width: f64,
    pub spacing: f64,
    pub chance: f64,
    pub reach: [f64; 2],
    pub size: [f64; 2],
    pub count: [usize; 2],
}

pub struct Grid {
    pub width: f64,
    pub gap: f64,
    pub broken: f64,
    pub wobble: f64,
}

pub struct Label {
    pub size: f64,
    pub halo: Option<Color>,
}

const MARKS: [&str; 7] = ["fill", "stroke", "hatch", "stipple", "scatter", "grid", "label"];

impl Layer {
    /// `None` for a layer that is turned off.
    pub(super) fn read(entry: &Entry, palette: &Palette) -> Result<Option<Self>> {
        crate::map::check_line("layer's name", &entry.key)
            .map_err(|cause| entry.origin.error(cause))?;
        let mut table = entry.table()?;
        let is_shown = table.switch("show", true)?;
        let roles = table.require("role")?.items().iter().map(selector).collect::<Result<_>>()?;
        let color = palette.take(&mut table, "color")?.unwrap_or(palette.ink);
        let color = color.with_opacity(table.number("opacity", 1.0, 0.0..=1.0)?);
        let mark = Mark::read(&mut table, palette)?;
        table.finish()?;
        Ok(is_shown.then(|| Self { name: entry.key.clone(), roles, color, mark }))
    }
}

fn selector(entry: &Entry) -> Result<String> {
    let selector = entry.text()?.to_lowercase();
    let known = || role::all().map(|(role, _)| role).chain(role::DERIVED);
    if known().any(|role| role::falls_under(role, &selector)) {
        return Ok(selector);
    }
    Err(entry.origin.error(format!("unknown role `{selector}`")).suggesting(&selector, known()))
}

impl Mark {
    /// The lower limits of spacings and the upper limits of densities bound the marks per cell.
    fn read(table: &mut Table, palette: &Palette) -> Result<Self> {
        let entry = table.require("mark")?;
        let width = |table: &mut Table, default| table.number("width", default, 0.0..=2.0);
        Ok(match entry.text()?.to_lowercase().as_str() {
            "fill" => Self::Fill,
            "stroke" => Self::Stroke(Pen {
                width: width(table, 0.05)?,
                swell: table.number("swell", 0.0, 0.0..=1.0)?,
                wobble: table.number("wobble", 0.0, 0.0..=1.0)?,
                round: table.number("round", 0.0, 0.0..=1.0)?,
                taper: table.number("taper", 0.0, 0.0..=10.0)?,
                dash: table.pair("dash", [0.0; 2], 0.02..=20.0)?,
                head: table.number("head", 0.0, 0.0..=2.0)?,
                shadow: table.number("shadow", 0.0, 0.0..=2.0)?,
            }),
            "hatch" => Self::Hatch(Hatch {
                width: width(table, 0.04)?,
                spacing: table.number("spacing", 0.135, 0.04..=2.0)?,
                cluster: table.number("cluster", 0.62, 0.25..=4.0)?,
                band: table.span("band", [0.7, 1.3], 0.1..=100.0)?,
                fade: table.number("fade", 0.0, 0.0..=1.0)?,
            }),
            "stipple" => Self::Stipple(Stipple {
                size: table.number("size", 0.04, 0.0..=1.0)?,
                density: table.number("density", 20.0, 0.0..=200.0)?,
                reach: table.number("reach", 0.0, 0.0..=20.0)?,
                shadow: table.number("shadow", 0.0, 0.0..=1.0)?,
            }),
            "scatter" => Self::Scatter(Scatter {
                shapes: shapes(&table.require("shape")?)?,
                fill: palette.take(table, "fill")?,
                width: width(table, 0.04)?,
                spacing: table.number("spacing", 2.0, 0.3..=50.0)?,
                chance: table.number("chance", 1.0, 0.0..=1.0)?,
                reach: table.span("reach", [0.0, 100.0], 0.0..=100.0)?,
                size: table.span("size", [0.1, 0.3], 0.02..=3.0)?,
                count: table.span("count", [1.0; 2], 1.0..=12.0)?.map(|count| count as usize),
            }),
            "grid" => Self::Grid(Grid {
                width: width(table, 0.012)?,
                gap: table.number("gap", 0.0, 0.0..=2.0)?,
                broken: table.number("broken", 0.0, 0.0..=1.0)?,
                wobble: table.number("wobble", 0.0, 0.0..=0.3)?,
            }),
            "label" => Self::Label(Label {
                size: table.number("size", 4.8, 1.0..=30.0)?,
                halo: palette.take(table, "halo")?,
            }),
            other => {
                return Err(entry
                    .origin
                    .error(format!("unknown mark `{other}`"))
                    .suggesting(other, MARKS));
            }
        })
    }
}

fn shapes(entry: &Entry) -> Result<Vec<Option<&'static Symbol>>> {
    let shape = |name: &String| {
        let known = Symbol::all().iter().map(|symbol| symbol.name.as_str()).chain(["stone"]);
        match Symbol::named(name) {
            None if !name.eq_ignore_ascii_case("stone") => {
                Err(entry.origin.error(format!("unknown shape `{name}`")).suggesting(name, known))
            }
            found => Ok(found),
        }
    };
    let names = entry.texts()?;
    if names.is_empty() {
        return Err(entry
            .origin
            .error("`shape` is empty")
            .with_hint("name one, such as \"stone\""));
    }
    names.iter().map(shape).collect()
}
