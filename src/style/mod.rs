//! Styles: a palette, fonts and ordered layers, all from TOML.

mod chart_marks;
mod layer;
mod marks;
mod materials;
mod paint_marks;
mod palette;

pub use chart_marks::*;
pub use layer::Layer;
pub use marks::*;
pub use materials::Materials;
pub use paint_marks::*;

use crate::Result;
use crate::extend::{self, Family, Load};
use crate::map::role;
use crate::scene::Color;
use crate::text::Font;
use crate::toml_reader::{Entry, Table};
use palette::Palette;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::{fmt, io};

const BUILT_IN: &[(&str, &str)] = &[
    ("ink", include_str!("../../styles/ink.toml")),
    ("line", include_str!("../../styles/line.toml")),
    ("parchment", include_str!("../../styles/parchment.toml")),
    ("classic", include_str!("../../styles/classic.toml")),
    ("watercolor", include_str!("../../styles/watercolor.toml")),
    ("painted", include_str!("../../styles/painted.toml")),
    ("sketch", include_str!("../../styles/sketch.toml")),
    ("flat", include_str!("../../styles/flat.toml")),
];
const MAX_LAYERS: usize = 400;

/// How a map looks. Cloning one is cheap.
#[derive(Clone)]
pub struct Style(pub(crate) Arc<StyleData>);

pub(crate) struct StyleData {
    description: String,
    pub ink: Color,
    pub paper: Color,
    pub fonts: Fonts,
    pub border: Border,
    pub has_scale_bar: bool,
    pub outline: Outline,
    pub layers: Vec<Layer>,
}

#[derive(Clone)]
pub(crate) struct Fonts {
    pub title: Font,
    pub heading: Font,
    pub body: Font,
    pub note: Font,
}

choice! {
    /// The line round a sheet.
    Border as "border" {
        /// No line.
        None = "none",
        /// One thin line.
        Single = "single",
        /// A thick line and a thin one.
        Double = "double",
    }
}

const STYLES: Family =
    Family { noun: "style", example: "ink", source: Style::source, kind_key: "mark" };

impl Style {
    /// The names of the built-in styles.
    pub fn names() -> Vec<&'static str> {
        BUILT_IN.iter().map(|(name, _)| *name).collect()
    }

    /// The TOML of a built-in style, to start one's own from.
    ///
    /// # Errors
    /// If no built-in style has this name.
    pub fn source(name: &str) -> Result<&'static str> {
        crate::toml_reader::built_in("style", name, BUILT_IN)
    }

    /// A built-in style.
    ///
    /// # Errors
    /// If no built-in style has this name.
    pub fn named(name: &str) -> Result<Self> {
        // A batch asks for the usual style again for each map and each file.
        static READ: [OnceLock<Result<Style>>; BUILT_IN.len()] = [const { OnceLock::new() }; _];
        let source = Self::source(name)?;
        let index = BUILT_IN.iter().position(|own| own.1 == source).unwrap_or(0);
        let read = || {
            Self::from_table(STYLES.built_in(name)?, &mut |_| Err(io::ErrorKind::NotFound.into()))
        };
        READ[index].get_or_init(read).clone()
    }

    /// A user's style in one file, which errors call `name`. It can extend only a built-in style.
    ///
    /// # Errors
    /// If the file has a mistake, or names another file. The error gives the line.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::load(name, extend::only(bytes, "Style"))
    }

    /// A user's style in several files. `load` gives the bytes of `path`, and of each style or font file that it names.
    ///
    /// # Errors
    /// If a file cannot be loaded or has a mistake. The error names the file and line.
    pub fn load(
        path: impl AsRef<Path>,
        mut load: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self> {
        let table = STYLES.file(path.as_ref(), &mut load)?;
        Self::from_table(table, &mut load)
    }

    /// What the style looks like, in a line.
    pub fn description(&self) -> &str {
        &self.0.description
    }

    /// The style, or if it has no layer for a chart's `own` roles, its palette and fonts on the layers of `ink`.
    pub(crate) fn for_charts(self, own: &[&str]) -> Result<Self> {
        let StyleData { description, ink, paper, fonts, border, has_scale_bar, outline, .. } =
            &*self.0;
        if own.iter().any(|name| self.0.draws(name)) {
            return Ok(self);
        }
        let mut table = STYLES.built_in("ink")?;
        let palette = Palette::read(&table.section("palette")?)?.recoloured(*ink, *paper);
        Ok(Self(Arc::new(StyleData {
            description: description.clone(),
            fonts: fonts.clone(),
            layers: layer::read_all(&table.section("layers")?, &palette)?,
            ink: *ink,
            paper: *paper,
            border: *border,
            has_scale_bar: *has_scale_bar,
            outline: *outline,
        })))
    }

    fn from_table(mut table: Table, load: Load) -> Result<Self> {
        let description = table.take("description").map(|entry| entry.text().map(str::to_owned));
        let palette = Palette::read(&table.section("palette")?)?;
        let fonts = Fonts::read(table.section("fonts")?, load)?;
        let mut page = table.section("page")?;
        let border = page.take("border").map_or(Ok(Border::None), |entry| entry.named())?;
        let has_scale_bar = page.switch("scale-bar", true)?;
        let outline = page.take("outline").map_or(Ok(Outline::Natural), |entry| entry.named())?;
        page.finish()?;
        let layers = table.section("layers")?;
        table.finish()?;
        if !(1..=MAX_LAYERS).contains(&layers.entries.len()) {
            return Err(layers
                .origin
                .error(format!("a style needs from 1 to {MAX_LAYERS} layers"))
                .with_hint("to change only a few things, start with extends = \"ink\""));
        }

        Ok(Self(Arc::new(StyleData {
            description: description.transpose()?.unwrap_or_default(),
            ink: palette.ink,
            paper: palette.paper,
            fonts,
            border,
            has_scale_bar,
            outline,
            layers: layer::read_all(&layers, &palette)?,
        })))
    }
}

impl fmt::Debug for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Style").field(&self.0.description).finish()
    }
}

impl StyleData {
    /// Whether a layer draws this role, or one that falls under it.
    pub fn draws(&self, name: &str) -> bool {
        self.layers
            .iter()
            .flat_map(|layer| &layer.roles)
            .any(|selector| role::falls_under(selector, name))
    }
}

impl Fonts {
    pub fn of(&self, face: Face) -> &Font {
        match face {
            Face::Title => &self.title,
            Face::Heading => &self.heading,
            Face::Body => &self.body,
            Face::Note => &self.note,
        }
    }

    fn read(mut table: Table, load: Load) -> Result<Self> {
        let mut font = |key, default| match table.take(key) {
            Some(entry) => font(&entry, load),
            None => Ok(Font::bundled(default).expect("the default fonts are bundled")),
        };
        let fonts = Self {
            title: font("title", "alegreya-bold")?,
            heading: font("heading", "alegreya-bold")?,
            body: font("body", "alegreya")?,
            note: font("note", "alegreya-italic")?,
        };
        table.finish().map(|()| fonts)
    }
}

fn font(entry: &Entry, load: Load) -> Result<Font> {
    let name = entry.text()?;
    if !name.contains('.') {
        let unknown =
            || entry.origin.error(format!("unknown font `{name}`")).suggesting(name, Font::names());
        return Font::bundled(name).ok_or_else(unknown);
    }
    let path = entry.origin.beside(name);
    let bytes = load(&path).map_err(|cause| {
        entry
            .origin
            .error(format!("cannot read the font {}: {cause}", path.display()))
            .with_hint("give its path from the style file's folder")
    })?;
    Font::new(Arc::new(bytes)).ok_or_else(|| {
        entry
            .origin
            .error(format!("{} is not a font", path.display()))
            .with_hint("use a .ttf or .otf file")
    })
}

impl StyleData {
    /// How far from a wall its marks lie in the rock, in cells. `None` if they go on without end.
    pub fn reach_into_rock(&self) -> Option<f64> {
        let reach = |layer: &Layer| match &layer.mark {
            Mark::Hatch(hatch) => Some(hatch.band[1] + 0.5),
            Mark::Scatter(scatter) => Some(scatter.reach[1] + scatter.size[1]),
            Mark::Stipple(stipple) if stipple.reach > 0.0 => Some(stipple.reach),
            Mark::Lines(lines) if lines.reach > 0.0 => Some(lines.reach),
            Mark::Wash(wash) if wash.reach[0].min(wash.reach[1]) > 0.0 => {
                Some(wash.reach[0].max(wash.reach[1]) + wash.bleed)
            }
            _ => None,
        };
        let mut of_rock = self.layers.iter().filter(|layer| layer.selects(role::ROCK));
        of_rock
            .try_fold(1.0, |most: f64, layer| Some(most.max(reach(layer)?)))
            .filter(|&most| most < 6.0)
    }

    /// Whether its walls are drawn by hand, and not with a rule.
    pub fn is_freehand(&self) -> bool {
        let mut of_walls = self.layers.iter().filter(|layer| layer.selects(role::WALL));
        of_walls
            .any(|layer| matches!(&layer.mark, Mark::Stroke(pen) if pen.swell + pen.wobble > 0.0))
    }
}
