//! PDF through krilla: vector art, with embedded fonts and text that can be selected.

use crate::geom::bounds;
use crate::scene::{Color, Item, Link, Scene, Stroke, Window, coats, stroke_elements};
use crate::text::{Font, Glyph, Shaped};
use crate::{Error, Result};
use krilla::annotation::{Annotation, LinkAnnotation, Target};
use krilla::color::{luma, rgb};
use krilla::destination::XyzDestination;
use krilla::geom::{Path, PathBuilder, Point, Transform};
use krilla::graphic::Graphic;
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{self, Fill, FillRule, LineCap, LineJoin, Paint};
use krilla::surface::Surface;
use krilla::text::{GlyphId, KrillaGlyph};
use kurbo::{Affine, PathEl, Shape, Vec2};
use std::sync::Arc;

const POINTS_PER_MM: f64 = 72.0 / 25.4;
/// Coordinates are whole numbers of this many to a millimetre, which halves the file.
const UNITS_PER_MM: f64 = 50.0;

pub fn pdf(title: &str, pages: &[Scene]) -> Result<Vec<u8>> {
    let (mut document, mut painter) = (krilla::Document::new(), Painter::default());
    document.set_metadata(Metadata::new().title(title.to_owned()).creator("cavegen".into()));
    for scene in pages {
        let size = scene.size * POINTS_PER_MM;
        let settings = PageSettings::from_wh(size.width as f32, size.height as f32);
        let mut page = document
            .start_page_with(settings.ok_or_else(|| Error::export("the page has no area"))?);
        let mut surface = page.surface();
        let scale = (POINTS_PER_MM / UNITS_PER_MM) as f32;
        surface.push_transform(&Transform::from_scale(scale, scale));
        let drawn = scene
            .window
            .iter()
            .try_for_each(|window| painter.window(&mut surface, window))
            .and_then(|()| painter.scene(&mut surface, scene));
        surface.pop();
        drawn?;
        surface.finish();
        for Link { area, page: to } in &scene.links {
            let [left, top, right, bottom] =
                [area.x0, area.y0, area.x1, area.y1].map(|own| (own * POINTS_PER_MM) as f32);
            let Some(area) = krilla::geom::Rect::from_ltrb(left, top, right, bottom) else {
                continue;
            };
            let link = LinkAnnotation::new(area, Target::Destination(top_of(*to).into()));
            page.add_annotation(Annotation::new_link(link, None));
        }
    }
    let marks = bookmarks(pages);
    if !marks.is_empty() {
        let mut outline = Outline::new();
        marks.into_iter().for_each(|mark| outline.push_child(mark));
        document.set_outline(outline);
    }
    document.finish().map_err(|error| Error::export(format!("cannot write the PDF: {error}")))
}

fn top_of(page: usize) -> XyzDestination {
    XyzDestination::new(page, Point::from_xy(0.0, 0.0))
}

/// One for each title, with its parts under it. What is alone at its level needs none.
fn bookmarks(pages: &[Scene]) -> Vec<OutlineNode> {
    let numbered: Vec<(usize, &Scene)> = pages.iter().enumerate().collect();
    let parts = |own: &[(usize, &Scene)]| {
        let runs = own.chunk_by(|a, b| a.1.part == b.1.part);
        let marks: Vec<_> =
            runs.map(|run| OutlineNode::new(run[0].1.part.clone(), top_of(run[0].0))).collect();
        if marks.len() > 1 { marks } else { Vec::new() }
    };
    let chapter = |own: &[(usize, &Scene)]| {
        let mut mark = OutlineNode::new(own[0].1.title.clone(), top_of(own[0].0));
        parts(own).into_iter().for_each(|part| mark.push_child(part));
        mark
    };
    let chapters = numbered.chunk_by(|a, b| a.1.title == b.1.title);
    if chapters.clone().count() > 1 { chapters.map(chapter).collect() } else { parts(&numbered) }
}

/// Keeps what is stored once and used on many pages.
#[derive(Default)]
struct Painter {
    fonts: Vec<(Font, krilla::text::Font)>,
    picture: Option<(Arc<Scene>, Graphic)>,
}

impl Painter {
    fn window(&mut self, surface: &mut Surface, window: &Window) -> Result<()> {
        if !self.picture.as_ref().is_some_and(|(known, _)| Arc::ptr_eq(known, &window.picture)) {
            let mut stream = surface.stream_builder();
            self.scene(&mut stream.surface(), &window.picture)?;
            self.picture = Some((window.picture.clone(), Graphic::new(stream.finish(), false)));
        }
        if let (Some(clip), Some((_, graphic))) =
            (path(window.area.path_elements(0.1)), &self.picture)
        {
            let origin = point(window.origin);
            surface.push_clip_path(&clip, &FillRule::NonZero);
            surface.push_transform(&Transform::from_translate(origin.x, origin.y));
            surface.draw_graphic(graphic.clone());
            surface.pop();
            surface.pop();
        }
        Ok(())
    }

    fn scene(&mut self, surface: &mut Surface, scene: &Scene) -> Result<()> {
        for item in scene.items() {
            match item {
                Item::Path { path: outline, fill, stroke } => {
                    ink(surface, *fill, *stroke);
                    path(outline.iter()).inspect(|path| surface.draw_path(path));
                }
                Item::Gradient { contours, color } => {
                    for (outline, color) in coats(contours, *color) {
                        ink(surface, Some(color), None);
                        path(outline.iter()).inspect(|path| surface.draw_path(path));
                    }
                }
                Item::Strokes { lines, stroke } => {
                    ink(surface, None, Some(*stroke));
                    path(stroke_elements(lines)).inspect(|path| surface.draw_path(path));
                }
                Item::ArcPath { arc_path, origin, unit, fill, stroke } => {
                    ink(surface, *fill, *stroke);
                    let outline = Affine::translate(origin.to_vec2())
                        * Affine::scale(*unit)
                        * arc_path.curves();
                    path(outline.iter()).inspect(|path| surface.draw_path(path));
                }
                Item::Text { text, origin, size, color, halo }
                    if text.missing().next().is_none() =>
                {
                    // The halo is outlined, so that words can be selected only once.
                    if let Some(halo) = halo {
                        ink(surface, Some(halo.color), Some(*halo));
                        self.write(surface, text, *origin, *size, true)?;
                    }
                    ink(surface, Some(*color), None);
                    self.write(surface, text, *origin, *size, false)?;
                }
                // The box for a missing character is ours, and not in the font.
                Item::Text { text, origin, size, color, halo } => {
                    let level =
                        |glyph: &Glyph| (*origin + glyph.place() * *size, Vec2::new(1.0, 0.0));
                    let places: Vec<_> = text.glyphs.iter().map(level).collect();
                    self.letter(surface, text, &places, *size, (*color, *halo))?;
                }
                Item::Lettering { text, places, size, color, halo } => {
                    self.letter(surface, text, places, *size, (*color, *halo))?;
                }
            }
        }
        Ok(())
    }

    /// Draws each glyph in its place as a shape. Readers find no words in letters that are spaced or turned,
    /// so the text lies over them unseen, on a level line.
    fn letter(
        &mut self,
        surface: &mut Surface,
        text: &Shaped,
        places: &[(kurbo::Point, Vec2)],
        size: f64,
        (color, halo): (Color, Option<Stroke>),
    ) -> Result<()> {
        let outline = text.font.outlines();
        let glyphs = text.glyphs.iter().zip(places).flat_map(|(glyph, &(at, facing))| {
            let Vec2 { x: cos, y: sin } = facing * size;
            Affine::new([cos, sin, -sin, cos, at.x, at.y]) * outline(glyph.id)
        });
        let Some(shapes) = path(glyphs) else { return Ok(()) };
        for (fill, stroke) in
            halo.map(|halo| (halo.color, Some(halo))).into_iter().chain([(color, None)])
        {
            ink(surface, Some(fill), stroke);
            surface.draw_path(&shapes);
        }
        let area = bounds(places.iter().map(|(at, _)| *at));
        let last = text.glyphs.last().map_or(0.0, |glyph| glyph.pen);
        ink(surface, Some(color.with_opacity(0.0)), None);
        self.write(surface, text, area.center() - Vec2::new(last * size / 2.0, 0.0), size, false)
    }

    fn write(
        &mut self,
        surface: &mut Surface,
        text: &Shaped,
        origin: kurbo::Point,
        size: f64,
        is_outlined: bool,
    ) -> Result<()> {
        let (font, size) = (self.font(&text.font)?, (size * UNITS_PER_MM) as f32);
        surface.draw_glyphs(point(origin), &glyphs(text), font, &text.text, size, is_outlined);
        Ok(())
    }

    fn font(&mut self, font: &Font) -> Result<krilla::text::Font> {
        if let Some((_, embedded)) = self.fonts.iter().find(|(known, _)| known == font) {
            return Ok(embedded.clone());
        }
        let embedded = krilla::text::Font::new(font.bytes().into(), 0)
            .ok_or_else(|| Error::export("one of the style's fonts cannot be embedded in a PDF"))?;
        self.fonts.push((font.clone(), embedded.clone()));
        Ok(embedded)
    }
}

fn glyphs(text: &Shaped) -> Vec<KrillaGlyph> {
    let glyph = |glyph: &Glyph| {
        let later =
            text.glyphs.iter().map(|other| other.cluster).filter(|&start| start > glyph.cluster);
        KrillaGlyph {
            glyph_id: GlyphId::new(glyph.id),
            text_range: glyph.cluster..later.min().unwrap_or(text.text.len()),
            x_advance: glyph.advance as f32,
            x_offset: glyph.offset.x as f32,
            y_offset: -glyph.offset.y as f32,
            y_advance: 0.0,
            location: None,
        }
    };
    text.glyphs.iter().map(glyph).collect()
}

fn ink(surface: &mut Surface, fill: Option<Color>, stroke: Option<Stroke>) {
    // Grey is kept apart from RGB, so that a printer uses only black for it.
    let paint = |color: Color| -> Paint {
        let [r, g, b] = color.rgb;
        if color.is_grey() { luma::Color::new(r).into() } else { rgb::Color::new(r, g, b).into() }
    };
    let opacity = |color: Color| {
        NormalizedF32::new(f32::from(color.alpha) / 255.0).unwrap_or(NormalizedF32::ONE)
    };
    surface.set_fill(fill.map(|color| Fill {
        paint: paint(color),
        opacity: opacity(color),
        rule: FillRule::NonZero,
    }));
    surface.set_stroke(stroke.map(|Stroke { color, width }| paint::Stroke {
        paint: paint(color),
        opacity: opacity(color),
        width: (width * UNITS_PER_MM) as f32,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..paint::Stroke::default()
    }));
}

fn point(point: kurbo::Point) -> Point {
    let units = (point.to_vec2() * UNITS_PER_MM).round();
    Point::from_xy(units.x as f32, units.y as f32)
}

fn path(elements: impl Iterator<Item = PathEl>) -> Option<Path> {
    let (mut path, mut start) = (PathBuilder::new(), None);
    for element in elements {
        let Some(to) = element.end_point().map(point) else {
            path.close();
            continue;
        };
        match element {
            PathEl::MoveTo(_) => path.move_to(to.x, to.y),
            PathEl::QuadTo(a, _) => path.quad_to(point(a).x, point(a).y, to.x, to.y),
            PathEl::CurveTo(a, b, _) => {
                path.cubic_to(point(a).x, point(a).y, point(b).x, point(b).y, to.x, to.y)
            }
            // Viewers disagree about a line of no length.
            _ => path.line_to(to.x + f32::from(start == Some(to)), to.y),
        }
        start = matches!(element, PathEl::MoveTo(_)).then_some(to);
    }
    path.finish()
}
