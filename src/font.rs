//! Bundled fonts, and text shaped in them.

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShapePlan, ShaperFont, Tag};
use kurbo::{BezPath, Point, Vec2};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

/// The first covers the most scripts, and stands in for any font that lacks a character.
const BUNDLED: &[(&str, &[u8])] = &[
    ("alegreya", include_bytes!("../fonts/Alegreya_400Regular.ttf")),
    ("alegreya-bold", include_bytes!("../fonts/Alegreya_700Bold.ttf")),
    ("alegreya-italic", include_bytes!("../fonts/Alegreya_400Regular_Italic.ttf")),
    ("alegreya-sans", include_bytes!("../fonts/AlegreyaSans_400Regular.ttf")),
    ("alegreya-sans-bold", include_bytes!("../fonts/AlegreyaSans_700Bold.ttf")),
    ("im-fell-english", include_bytes!("../fonts/IMFellEnglish_400Regular.ttf")),
    ("patrick-hand", include_bytes!("../fonts/PatrickHand_400Regular.ttf")),
];

static FONTS: LazyLock<Vec<Font>> = LazyLock::new(|| {
    let load = |&(_, bytes): &(&str, &'static [u8])| {
        Font::new(Arc::new(bytes)).expect("bundled fonts are valid")
    };
    BUNDLED.iter().map(load).collect()
});

pub type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The SVG path data of some glyphs.
pub type Written = BTreeMap<u32, Vec<u8>>;

#[derive(Clone)]
pub struct Font(Arc<Loaded>);

struct Loaded {
    bytes: Bytes,
    font: harfrust::Font,
    /// Planning costs far more than shaping a line, and nearly all lines share this plan.
    latin: OnceLock<ShapePlan>,
    written: OnceLock<Written>,
}

/// Positions and widths are in ems, with y down.
#[derive(Clone)]
pub struct Shaped {
    pub font: Font,
    pub text: String,
    pub glyphs: Vec<Glyph>,
    pub width: f64,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub id: u32,
    pub offset: Vec2,
    /// Where its characters start in the text.
    pub cluster: usize,
}

impl Shaped {
    /// The glyphs other than spaces.
    pub fn inked(&self) -> impl Iterator<Item = &Glyph> {
        let starts_cluster = |index: usize| {
            index == 0 || self.glyphs[index - 1].cluster != self.glyphs[index].cluster
        };
        let is_space = move |index: usize| self.is_space(index) && starts_cluster(index);
        (0..self.glyphs.len())
            .filter(move |&index| !is_space(index))
            .map(|index| &self.glyphs[index])
    }

    fn is_space(&self, glyph: usize) -> bool {
        self.text.as_bytes().get(self.glyphs[glyph].cluster) == Some(&b' ')
    }

    /// The characters that are drawn as an empty box.
    pub fn missing(&self) -> impl Iterator<Item = char> {
        let boxes = self.glyphs.iter().filter(|glyph| glyph.id == 0);
        boxes.filter_map(|glyph| self.text[glyph.cluster..].chars().next())
    }

    /// Lines no wider than `width`, the first less its `indent`. They break at spaces, or inside a
    /// word that has a line to itself. After a full first line, that line may be empty.
    pub fn wrapped(&self, indent: f64, width: f64) -> Vec<Self> {
        let is_space = |&index: &usize| self.is_space(index);
        let (mut lines, mut start) = (Vec::new(), 0);
        while start < self.glyphs.len() {
            let indent = if lines.is_empty() { indent } else { 0.0 };
            let overflows = |&index: &usize| self.x(index + 1) - self.x(start) > width - indent;
            let (end, next) = match (start..self.glyphs.len()).find(overflows) {
                None => (self.glyphs.len(), self.glyphs.len()),
                Some(over) => match (start..=over).rev().find(is_space) {
                    Some(space) => (space, space + 1),
                    None if indent > 0.0 => (start, start),
                    None => (over.max(start + 1), over.max(start + 1)),
                },
            };
            lines.push(self.slice(start..end));
            start = next;
        }
        lines
    }

    /// Where a glyph stands, or the line ends.
    pub fn x(&self, index: usize) -> f64 {
        self.glyphs.get(index).map_or(self.width, |glyph| glyph.offset.x)
    }

    fn slice(&self, range: Range<usize>) -> Self {
        let glyphs = &self.glyphs[range.clone()];
        let first = glyphs.iter().map(|glyph| glyph.cluster).min().unwrap_or(0);
        let last = glyphs.iter().map(|glyph| glyph.cluster).max();
        let after =
            |last| self.glyphs.iter().map(|glyph| glyph.cluster).filter(|&c| c > last).min();
        let end = last.map_or(0, |last| after(last).unwrap_or(self.text.len()));
        let shift = Vec2::new(self.x(range.start), 0.0);
        let moved = |glyph: &Glyph| Glyph {
            offset: glyph.offset - shift,
            cluster: glyph.cluster - first,
            ..*glyph
        };
        Self {
            font: self.font.clone(),
            text: self.text[first..end].to_owned(),
            glyphs: glyphs.iter().map(moved).collect(),
            width: self.x(range.end) - shift.x,
        }
    }
}

impl Font {
    pub fn new(bytes: Bytes) -> Option<Self> {
        skrifa::FontRef::from_index((*bytes).as_ref(), 0).ok()?.outline_glyphs().format()?;
        let font = harfrust::Font::new(bytes.clone(), 0).filter(|font| font.units_per_em() > 0)?;
        Some(Self(Arc::new(Loaded {
            bytes,
            font,
            latin: OnceLock::new(),
            written: OnceLock::new(),
        })))
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        BUNDLED.iter().map(|(name, _)| *name)
    }

    pub fn bundled(name: &str) -> Option<Self> {
        Self::names()
            .position(|known| known.eq_ignore_ascii_case(name))
            .map(|index| FONTS[index].clone())
    }

    pub fn bytes(&self) -> Bytes {
        self.0.bytes.clone()
    }

    /// Keeps the glyphs that were written ahead of time.
    pub fn written(&self) -> &OnceLock<Written> {
        &self.0.written
    }

    /// Shapes one line, all in the stand-in font if that lacks fewer of its characters.
    pub fn shape(&self, text: &str) -> Shaped {
        self.shape_with(text, true)
    }

    /// The same without ligatures, for letters that are to be spaced out.
    pub fn shape_apart(&self, text: &str) -> Shaped {
        self.shape_with(text, false)
    }

    fn shape_with(&self, text: &str, is_joined: bool) -> Shaped {
        let own = self.shape_alone(text, is_joined);
        match own.missing().count() {
            0 => own,
            lacking => Some(FONTS[0].shape_alone(text, is_joined))
                .filter(|other| other.missing().count() < lacking)
                .unwrap_or(own),
        }
    }

    fn shape_alone(&self, text: &str, is_joined: bool) -> Shaped {
        // Lining figures, since an old-style 1 reads as I.
        let features = [
            Feature::new(Tag::new(b"lnum"), 1, ..),
            Feature::new(Tag::new(b"liga"), is_joined.into(), ..),
        ];
        let mut buffer = Buffer::new();
        buffer.reserve(text.len());
        buffer.push_str(text);
        buffer.guess_segment_properties();
        let latin = Some(harfrust::Script::LATIN);
        if buffer.script().is_none() {
            buffer.set_script(latin);
        }
        let plan = (is_joined && buffer.script() == latin).then(|| {
            self.0.latin.get_or_init(|| {
                ShapePlan::new(&self.0.font, Direction::LeftToRight, latin, None, &features)
            })
        });
        let options = ShapeOptions::new().features(&features).plan(plan);
        let mut shaped =
            Shaped { font: self.clone(), text: text.to_owned(), glyphs: Vec::new(), width: 0.0 };
        if harfrust::shape(&ShaperFont::new(&self.0.font), &mut buffer, options).is_ok() {
            let em = f64::from(self.0.font.units_per_em());
            shaped.glyphs.reserve(buffer.len());
            for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
                let offset =
                    Vec2::new(position.x_offset.into(), -f64::from(position.y_offset)) / em;
                let offset = offset + Vec2::new(shaped.width, 0.0);
                shaped.glyphs.push(Glyph {
                    id: info.glyph_id,
                    offset,
                    cluster: info.cluster as usize,
                });
                shaped.width += f64::from(position.x_advance) / em;
            }
        }
        shaped
    }

    /// Gives the outline of any glyph in ems, with y down.
    pub fn outlines(&self) -> impl Fn(u32) -> BezPath {
        let font = skrifa::FontRef::from_index((*self.0.bytes).as_ref(), 0).ok();
        let (all, em) = (font.map(|font| font.outline_glyphs()), self.0.font.units_per_em());
        move |glyph| {
            let mut pen = Pen { path: BezPath::with_capacity(64), scale: 1.0 / f64::from(em) };
            if let Some(outline) = all.as_ref().and_then(|all| all.get(glyph.into())) {
                // A damaged glyph is drawn as far as it could be read.
                let _ = outline.draw((Size::unscaled(), LocationRef::default()), &mut pen);
            }
            pen.path
        }
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

struct Pen {
    path: BezPath,
    scale: f64,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> Point {
        Point::new(f64::from(x) * self.scale, f64::from(y) * -self.scale)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.point(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.point(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.quad_to(self.point(cx, cy), self.point(x, y));
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.path.curve_to(self.point(ax, ay), self.point(bx, by), self.point(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
