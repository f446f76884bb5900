//! Bundled and users' fonts, and the shaping of text in them.

use super::runs::{self, Run};
use super::{Glyph, Shaped};
use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShapePlan, ShaperFont, Tag};
use kurbo::{BezPath, Point, Rect, Shape, Vec2};
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use std::sync::{Arc, LazyLock, OnceLock};

/// The first covers the most scripts, and stands in for any font that lacks a character.
const BUNDLED: &[(&str, &[u8])] = &[
    ("alegreya", include_bytes!("../../fonts/Alegreya_400Regular.ttf")),
    ("alegreya-bold", include_bytes!("../../fonts/Alegreya_700Bold.ttf")),
    ("alegreya-italic", include_bytes!("../../fonts/Alegreya_400Regular_Italic.ttf")),
    ("alegreya-sans", include_bytes!("../../fonts/AlegreyaSans_400Regular.ttf")),
    ("alegreya-sans-bold", include_bytes!("../../fonts/AlegreyaSans_700Bold.ttf")),
    ("im-fell-english", include_bytes!("../../fonts/IMFellEnglish_400Regular.ttf")),
    ("patrick-hand", include_bytes!("../../fonts/PatrickHand_400Regular.ttf")),
];

/// In ems: the width of the box for a character that a font lacks.
const BOX_WIDTH: f64 = 0.62;

static FONTS: LazyLock<Vec<Font>> = LazyLock::new(|| {
    let load = |&(_, bytes): &(&str, &'static [u8])| {
        Font::new(Arc::new(bytes)).expect("bundled fonts are valid")
    };
    BUNDLED.iter().map(load).collect()
});

pub type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

#[derive(Clone)]
pub struct Font(Arc<Loaded>);

struct Loaded {
    bytes: Bytes,
    font: harfrust::Font,
    /// Planning costs far more than shaping a line, and nearly all lines share this plan.
    latin: OnceLock<ShapePlan>,
}

impl Font {
    pub fn new(bytes: Bytes) -> Option<Self> {
        skrifa::FontRef::from_index((*bytes).as_ref(), 0).ok()?.outline_glyphs().format()?;
        let font = harfrust::Font::new(bytes.clone(), 0).filter(|font| font.units_per_em() > 0)?;
        Some(Self(Arc::new(Loaded { bytes, font, latin: OnceLock::new() })))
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

    /// Shapes one line, all in the stand-in font if that lacks fewer of its characters. It runs the way
    /// that its first letter does.
    pub fn shape(&self, text: &str) -> Shaped {
        self.shape_with(text, None, true)
    }

    /// The same for a part of a paragraph, whose direction is known.
    pub fn shape_towards(&self, text: &str, is_right_to_left: bool) -> Shaped {
        self.shape_with(text, Some(is_right_to_left), true)
    }

    /// The same without ligatures, for letters that are to be spaced out.
    pub fn shape_apart(&self, text: &str) -> Shaped {
        self.shape_with(text, None, false)
    }

    fn shape_with(
        &self,
        text: &str,
        is_right_to_left: Option<bool>,
        has_ligatures: bool,
    ) -> Shaped {
        let runs = runs::in_visual_order(text, is_right_to_left);
        let shaped = |font: &Self| {
            let glyphs = runs.iter().flat_map(|run| font.glyphs(text, run, has_ligatures));
            Shaped::new(font.clone(), text, glyphs)
        };
        let own = shaped(self);
        match own.missing().count() {
            0 => own,
            lacking => Some(shaped(&FONTS[0]))
                .filter(|other| other.missing().count() < lacking)
                .unwrap_or(own),
        }
    }

    /// From left to right, and each at the origin.
    fn glyphs(&self, text: &str, run: &Run, has_ligatures: bool) -> Vec<Glyph> {
        // Lining figures, since an old-style 1 reads as I.
        let features = [
            Feature::new(Tag::new(b"lnum"), 1, ..),
            Feature::new(Tag::new(b"liga"), (has_ligatures || run.is_joined).into(), ..),
        ];
        let mut buffer = Buffer::new();
        buffer.push_str(&text[run.range.clone()]);
        buffer.set_direction(if run.is_right_to_left {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        buffer.guess_segment_properties();
        let latin = Some(harfrust::Script::LATIN);
        if buffer.script().is_none() && !run.is_right_to_left {
            buffer.set_script(latin);
        }
        let plan =
            (has_ligatures && buffer.script() == latin && !run.is_right_to_left).then(|| {
                self.0.latin.get_or_init(|| {
                    ShapePlan::new(&self.0.font, Direction::LeftToRight, latin, None, &features)
                })
            });
        let options = ShapeOptions::new().features(&features).plan(plan);
        if harfrust::shape(&ShaperFont::new(&self.0.font), &mut buffer, options).is_err() {
            return Vec::new();
        }
        let em = f64::from(self.0.font.units_per_em());
        let shaped = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        let glyphs = shaped.map(|(info, position)| Glyph {
            id: info.glyph_id,
            pen: 0.0,
            advance: if info.glyph_id == 0 {
                BOX_WIDTH
            } else {
                f64::from(position.x_advance) / em
            },
            offset: Vec2::new(position.x_offset.into(), -f64::from(position.y_offset)) / em,
            cluster: run.range.start + info.cluster as usize,
            is_joined: run.is_joined,
        });
        glyphs.collect()
    }

    /// Gives the outline of any glyph in ems, with y down.
    pub fn outlines(&self) -> impl Fn(u32) -> BezPath {
        let font = skrifa::FontRef::from_index((*self.0.bytes).as_ref(), 0).ok();
        let (all, em) = (font.map(|font| font.outline_glyphs()), self.0.font.units_per_em());
        move |glyph| {
            // Some fonts draw nothing for a character that they lack.
            if glyph == 0 {
                let outer = Rect::new(0.08, -0.66, BOX_WIDTH - 0.08, 0.0);
                let mut frame = outer.inset(-0.05).to_path(0.1).reverse_subpaths();
                frame.extend(outer.path_elements(0.1));
                return frame;
            }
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
