//! The marks that a style's layers apply. docs/styles.md describes every key.

use super::palette::Palette;
use super::{Colors, Crags, Glaze, Graticule, Hachures, Light, Materials, Names, Paving};
use crate::Result;
use crate::art::Symbol;
use crate::scene::Color;
use crate::toml_reader::{Entry, Table};

pub enum Mark {
    Fill,
    Wash(Wash),
    Stroke(Pen),
    Hatch(Hatch),
    /// With its length.
    Shadow(f64),
    Stipple(Stipple),
    Scatter(Scatter),
    Grid(Ruling),
    Ticks(Ticks),
    Treads(Treads),
    Blocks(Blocks),
    Ripples(Ripples),
    Lines(Lines),
    Symbol(Symbols),
    Label(Label),
    /// With the width of the band along their edges, or 0 for all over.
    Regions(Colors, f64),
    /// The width at the source, and at the mouth of a great one.
    River([f64; 2]),
    Names(Names),
    Graticule(Graticule),
    Hachures(Hachures),
    Glaze(Glaze),
    Crags(Crags),
    Paving(Paving),
    /// With the colour of the higher floors.
    Heights(Option<Color>),
    Light(Light),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Pen {
    pub width: f64,
    pub swell: f64,
    pub wobble: f64,
    pub round: f64,
    pub taper: f64,
    pub dash: [f64; 2],
    pub head: f64,
    pub shadow: f64,
    pub gauge: f64,
    pub loose: f64,
}

pub struct Wash {
    pub coats: usize,
    pub inset: [f64; 2],
    pub reach: [f64; 2],
    pub bleed: f64,
    pub grain: f64,
    pub cover: f64,
    pub shadow: f64,
    pub rim: f64,
}

pub struct Hatch {
    pub width: f64,
    pub spacing: f64,
    pub cluster: f64,
    pub band: [f64; 2],
    pub fade: f64,
    pub tone: f64,
    pub dust: f64,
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
    pub on_paving: f64,
    pub reach: [f64; 2],
    pub size: [f64; 2],
    pub count: [usize; 2],
    pub shadow: f64,
    pub materials: Materials,
}

choice! {
    /// The shape of a grid.
    Grid as "grid" {
        /// Squares of one cell.
        Square = "square",
        /// Hexagons, one cell across their flats.
        Hex = "hex",
        /// A dot at each corner of a square.
        Dots = "dots",
        /// No grid.
        None = "none",
    }
}

pub struct Ruling {
    pub shape: Grid,
    pub width: f64,
    pub gap: f64,
    pub broken: f64,
    pub cracks: f64,
    pub wobble: f64,
}

pub struct Ticks {
    pub width: f64,
    pub spacing: f64,
    pub length: [f64; 2],
    pub is_across: bool,
    pub is_wedge: bool,
    pub uneven: f64,
    pub shadow: f64,
    pub tone: f64,
}

pub struct Treads {
    pub width: [f64; 2],
    pub spacing: f64,
    pub bow: f64,
    pub tone: f64,
    /// With one, each step is a stone in relief.
    pub fill: Option<Color>,
}

pub struct Blocks {
    /// Whether they lie only on built floors, as the kerb of a pool does.
    pub is_kerb: bool,
    pub relief: f64,
    pub cover: f64,
    pub fill: Option<Color>,
    pub tone: f64,
    pub width: f64,
    pub length: [f64; 2],
    pub depth: [f64; 2],
}

pub struct Ripples {
    pub pen: Pen,
    pub offsets: Vec<f64>,
}

pub struct Lines {
    pub width: f64,
    pub spacing: f64,
    pub dash: [f64; 2],
    pub gap: f64,
    pub angle: f64,
    pub reach: f64,
    pub wobble: f64,
}

pub struct Symbols {
    /// What to repeat along a line. A point has the symbol that its role names.
    pub shape: Option<&'static Symbol>,
    pub fill: Option<Color>,
    /// Replace `fill` for some roles.
    pub fills: Colors,
    pub scale: f64,
    /// Whether small things have their true size, and not one that reads on paper.
    pub is_life_size: bool,
    pub width: f64,
    pub spacing: f64,
    pub size: f64,
    pub chance: f64,
    pub wobble: f64,
    pub shadow: f64,
    pub contour: f64,
    pub materials: Materials,
}

pub struct Label {
    pub size: f64,
    pub halo: Option<Color>,
    pub badge: Option<Color>,
}

const MARKS: [&str; 25] = [
    "fill",
    "wash",
    "stroke",
    "hatch",
    "shadow",
    "stipple",
    "scatter",
    "grid",
    "ticks",
    "treads",
    "blocks",
    "ripples",
    "lines",
    "symbol",
    "label",
    "regions",
    "river",
    "names",
    "graticule",
    "hachures",
    "glaze",
    "crags",
    "paving",
    "heights",
    "light",
];
const MAX_RIPPLES: usize = 12;

impl Mark {
    /// The lower limits of spacings and the upper limits of densities bound the marks per cell.
    pub(super) fn read(table: &mut Table, palette: &Palette) -> Result<Self> {
        let entry = table.require("mark")?;
        let width = |table: &mut Table, default| table.number("width", default, 0.0..=2.0);
        let share = |table: &mut Table, key| table.number(key, 0.0, 0.0..=1.0);
        Ok(match entry.text()?.to_lowercase().as_str() {
            "fill" => Self::Fill,
            "wash" => Self::Wash(Wash {
                coats: table.number("coats", 1.0, 1.0..=8.0)? as usize,
                inset: table.pair("inset", [0.0; 2], 0.0..=100.0)?,
                reach: table.pair("reach", [0.0; 2], 0.0..=100.0)?,
                bleed: table.number("bleed", 0.0, 0.0..=10.0)?,
                grain: table.number("grain", 4.0, 0.5..=100.0)?,
                cover: table.number("cover", 1.0, 0.0..=1.0)?,
                shadow: share(table, "shadow")?,
                rim: table.number("rim", 0.0, 0.0..=2.0)?,
            }),
            "stroke" => Self::Stroke(Pen::read(table)?),
            "hatch" => Self::Hatch(Hatch {
                width: width(table, 0.04)?,
                spacing: table.number("spacing", 0.135, 0.04..=2.0)?,
                cluster: table.number("cluster", 0.62, 0.25..=4.0)?,
                band: table.span("band", [0.7, 1.3], 0.1..=100.0)?,
                fade: share(table, "fade")?,
                tone: share(table, "tone")?,
                dust: table.number("dust", 0.0, 0.0..=200.0)?,
            }),
            "shadow" => Self::Shadow(table.number("length", 0.5, 0.0..=3.0)?),
            "stipple" => Self::Stipple(Stipple {
                size: table.number("size", 0.04, 0.0..=1.0)?,
                density: table.number("density", 20.0, 0.0..=200.0)?,
                reach: table.number("reach", 0.0, 0.0..=20.0)?,
                shadow: share(table, "shadow")?,
            }),
            "scatter" => Self::Scatter(Scatter {
                shapes: shapes(&table.require("shape")?)?,
                fill: palette.take(table, "fill")?,
                width: width(table, 0.04)?,
                spacing: table.number("spacing", 2.0, 0.3..=50.0)?,
                chance: table.number("chance", 1.0, 0.0..=1.0)?,
                on_paving: table.number("on-paving", 1.0, 0.0..=1.0)?,
                reach: table.span("reach", [0.0, 100.0], 0.0..=100.0)?,
                size: table.span("size", [0.1, 0.3], 0.02..=3.0)?,
                count: table.span("count", [1.0; 2], 1.0..=12.0)?.map(|count| count as usize),
                materials: Materials::read(table, palette)?,
                shadow: share(table, "shadow")?,
            }),
            "grid" => Self::Grid(Ruling {
                shape: table.take("shape").map_or(Ok(Grid::Square), |entry| entry.named())?,
                width: width(table, 0.012)?,
                gap: table.number("gap", 0.0, 0.0..=2.0)?,
                cracks: share(table, "cracks")?,
                broken: share(table, "broken")?,
                wobble: table.number("wobble", 0.0, 0.0..=0.3)?,
            }),
            "ticks" => Self::Ticks(Ticks {
                width: width(table, 0.04)?,
                spacing: table.number("spacing", 0.2, 0.05..=20.0)?,
                length: table.span("length", [0.15, 0.4], 0.02..=5.0)?,
                is_across: table.switch("across", false)?,
                is_wedge: table.switch("wedge", false)?,
                uneven: share(table, "uneven")?,
                shadow: share(table, "shadow")?,
                tone: share(table, "tone")?,
            }),
            "treads" => Self::Treads(Treads {
                width: table.pair("width", [0.07, 0.035], 0.0..=2.0)?,
                spacing: table.number("spacing", 0.3, 0.05..=20.0)?,
                tone: share(table, "tone")?,
                bow: share(table, "bow")?,
                fill: palette.take(table, "fill")?,
            }),
            "blocks" => Self::Blocks(Blocks {
                is_kerb: table.switch("kerb", false)?,
                relief: share(table, "relief")?,
                cover: table.number("cover", 1.0, 0.0..=1.0)?,
                fill: palette.take(table, "fill")?,
                tone: share(table, "tone")?,
                width: width(table, 0.04)?,
                length: table.span("length", [0.5, 0.9], 0.2..=10.0)?,
                depth: table.span("depth", [0.3, 0.38], 0.05..=2.0)?,
            }),
            "ripples" => Self::Ripples(Ripples {
                pen: Pen::read(table)?,
                offsets: offsets(&table.require("offsets")?)?,
            }),
            "lines" => Self::Lines(Lines {
                width: width(table, 0.03)?,
                spacing: table.number("spacing", 0.2, 0.04..=20.0)?,
                dash: table.pair("dash", [1.0, 0.3], 0.05..=20.0)?,
                gap: table.number("gap", 0.1, 0.0..=20.0)?,
                angle: table.number("angle", 0.0, -180.0..=180.0)?,
                reach: table.number("reach", 0.0, 0.0..=100.0)?,
                wobble: table.number("wobble", 0.0, 0.0..=1.0)?,
            }),
            "symbol" => Self::Symbol(Symbols {
                shape: table
                    .take("shape")
                    .map(|entry| shapes(&entry))
                    .transpose()?
                    .and_then(|shapes| shapes[0]),
                fill: palette.take(table, "fill")?,
                fills: table
                    .take("fills")
                    .map_or(Ok(Colors::default()), |entry| Colors::read(&entry, palette))?,
                is_life_size: table.switch("life-size", false)?,
                scale: table.number("scale", 1.0, 0.1..=4.0)?,
                width: width(table, 0.045)?,
                spacing: table.number("spacing", 1.0, 0.1..=50.0)?,
                size: table.number("size", 0.2, 0.02..=3.0)?,
                chance: table.number("chance", 1.0, 0.0..=1.0)?,
                wobble: table.number("wobble", 0.0, 0.0..=0.3)?,
                contour: share(table, "contour")?,
                materials: Materials::read(table, palette)?,
                shadow: share(table, "shadow")?,
            }),
            "label" => Self::Label(Label {
                size: table.number("size", 4.8, 1.0..=30.0)?,
                halo: palette.take(table, "halo")?,
                badge: palette.take(table, "badge")?,
            }),
            "regions" => Self::Regions(
                Colors::read(&table.require("colors")?, palette)?,
                table.number("reach", 0.0, 0.0..=20.0)?,
            ),
            "river" => Self::River(table.pair("width", [0.04, 0.25], 0.0..=2.0)?),
            "names" => Self::Names(Names::read(table, palette)?),
            "graticule" => Self::Graticule(Graticule {
                width: width(table, 0.035)?,
                size: table.number("size", 2.0, 1.0..=30.0)?,
                afloat: palette.take(table, "afloat")?,
                halo: palette.take(table, "halo")?,
            }),
            "hachures" => Self::Hachures(Hachures {
                width: width(table, 0.1)?,
                spacing: table.number("spacing", 0.2, 0.05..=20.0)?,
                length: table.span("length", [0.5, 1.0], 0.05..=1.0)?,
                shadow: share(table, "shadow")?,
            }),
            "glaze" => Self::Glaze(Glaze::read(table, palette)?),
            "crags" => Self::Crags(Crags::read(table)?),
            "paving" => Self::Paving(Paving::read(table)?),
            "heights" => Self::Heights(palette.take(table, "lit")?),
            "light" => Self::Light(Light::read(table, palette)?),
            other => {
                return Err(entry
                    .origin
                    .error(format!("unknown mark `{other}`"))
                    .suggesting(other, MARKS));
            }
        })
    }
}

impl Pen {
    fn read(table: &mut Table) -> Result<Self> {
        Ok(Self {
            width: table.number("width", 0.05, 0.0..=2.0)?,
            swell: table.number("swell", 0.0, 0.0..=1.0)?,
            wobble: table.number("wobble", 0.0, 0.0..=1.0)?,
            round: table.number("round", 0.0, 0.0..=1.0)?,
            taper: table.number("taper", 0.0, 0.0..=10.0)?,
            // A gap of 0 is no dash at all, and a tiny one would draw for ever.
            dash: table
                .pair("dash", [0.0; 2], 0.0..=20.0)?
                .map(|length| if length > 0.0 { length.max(0.02) } else { 0.0 }),
            head: table.number("head", 0.0, 0.0..=2.0)?,
            shadow: table.number("shadow", 0.0, 0.0..=2.0)?,
            gauge: table.number("gauge", 0.0, 0.0..=5.0)?,
            loose: table.number("loose", 0.0, 0.0..=20.0)?,
        })
    }
}

fn offsets(entry: &Entry) -> Result<Vec<f64>> {
    if entry.items().len() > MAX_RIPPLES {
        let cause = format!("`offsets` has more than the limit of {MAX_RIPPLES} numbers");
        return Err(entry.origin.error(cause).with_hint("delete some"));
    }
    entry.items().iter().map(|offset| offset.number(&(0.02..=20.0))).collect()
}

fn shapes(entry: &Entry) -> Result<Vec<Option<&'static Symbol>>> {
    let shape = |name: &String| {
        let known = Symbol::all().iter().map(|symbol| symbol.name).chain(["stone"]);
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
