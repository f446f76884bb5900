//! The letters of an SVG: each glyph is defined once, and used wherever it stands.

use super::markup::Markup;
use super::path_data::path_data;
use crate::geom::{Point, Vec2, angle_of, nearest_whole};
use crate::scene::Scene;
use crate::share::let_others_go_first;
use crate::style::Fonts;
use crate::text::{Font, Glyph, Shaped};
use rayon::prelude::*;

pub const UNITS_PER_EM: f64 = 320.0;
/// Of one font's definitions.
const USUAL_BYTES: usize = 1 << 14;
/// Those that a sheet is likeliest to need come first.
const USUAL_LETTERS: &str = "eraotnishdlcuwmgfp.byk,vTSABCDFGHLPRW123456789";

/// Shapes and writes the usual letters ahead of time, while a core has nothing else to do.
pub fn write_ahead(fonts: &Fonts) {
    let all = USUAL_LETTERS.len();
    for (font, count) in
        [(&fonts.body, all), (&fonts.heading, all), (&fonts.note, 21), (&fonts.title, 5)]
    {
        if font.written().get().is_some() {
            continue;
        }
        let_others_go_first();
        let shaped = font.shape(&USUAL_LETTERS[..count]);
        let outline = font.outlines();
        let write = |glyph: &Glyph| {
            let_others_go_first();
            let mut out = Markup::with_capacity(256);
            path_data(&mut out, outline(glyph.id).iter(), UNITS_PER_EM);
            (glyph.id, out.0)
        };
        // Another thread may have been quicker.
        let _ = font.written().set(shaped.glyphs.iter().map(write).collect());
    }
}

/// The fonts of a scene, each with the number in the id of every glyph, or 0 for one that is unused.
pub struct Glyphs(Vec<(Font, Vec<u32>)>);

impl Glyphs {
    pub fn of(scene: &Scene) -> Self {
        let (Self(mut fonts), mut count) = (Self(Vec::new()), 0);
        for text in scene.texts() {
            let index =
                fonts.iter().position(|(font, _)| *font == text.font).unwrap_or_else(|| {
                    fonts.push((text.font.clone(), Vec::new()));
                    fonts.len() - 1
                });
            let ids = &mut fonts[index].1;
            for glyph in text.inked().map(|glyph| glyph.id as usize) {
                if glyph >= ids.len() {
                    ids.resize(glyph + 1, 0);
                }
                if ids[glyph] == 0 {
                    count += 1;
                    ids[glyph] = count;
                }
            }
        }
        Self(fonts)
    }

    pub fn definitions(&self) -> Vec<Vec<u8>> {
        let of_font = |(font, ids): &(Font, Vec<u32>)| {
            let (mut out, outline) = (Markup::with_capacity(USUAL_BYTES), font.outlines());
            for (glyph, &id) in (0..).zip(ids).filter(|&(_, &id)| id > 0) {
                out.raw("<path id=\"").id(id).raw("\" d=\"");
                match font.written().get().and_then(|written| written.get(&glyph)) {
                    Some(data) => out.0.extend(data),
                    None => path_data(&mut out, outline(glyph).iter(), UNITS_PER_EM),
                }
                out.raw("\"/>");
            }
            out.raw("\n");
            out.0
        };
        self.0.par_iter().map(of_font).collect()
    }

    fn ids(&self, font: &Font) -> &[u32] {
        self.0.iter().find(|(own, _)| own == font).map_or(&[], |(_, ids)| ids)
    }

    pub fn line(&self, out: &mut Markup, text: &Shaped) {
        let ids = self.ids(&text.font);
        for glyph in text.inked() {
            let [x, y] =
                [glyph.place().x, glyph.place().y].map(|ems| nearest_whole(ems * UNITS_PER_EM));
            out.raw("<use xlink:href=\"#").id(ids[glyph.id as usize]).raw("\" x=\"").whole(x);
            if y != 0 {
                out.raw("\" y=\"").whole(y);
            }
            out.raw("\"/>");
        }
    }

    pub fn curve(
        &self,
        out: &mut Markup,
        text: &Shaped,
        places: &[(Point, Vec2)],
        origin: Point,
        size: f64,
    ) {
        let ids = self.ids(&text.font);
        for (glyph, &(at, facing)) in text.glyphs.iter().zip(places) {
            let Some(&id) = ids.get(glyph.id as usize).filter(|&&id| id > 0) else { continue };
            let at = (at - origin) * UNITS_PER_EM / size;
            out.raw("<use xlink:href=\"#").id(id).raw("\" transform=\"translate(");
            out.decimal(at.x, 0).raw(" ").decimal(at.y, 0).raw(")rotate(");
            out.decimal(angle_of(facing).to_degrees(), 1).raw(")\"/>");
        }
    }
}
