//! The letters of an SVG: each glyph is defined once, and used wherever it stands.
//!
//! A sheet has thousands of `<use>` elements, which hold only our own ids and numbers. They are written
//! as text, since a node for each would take a third of a run.

use super::path_data::path_data;
use crate::geom::{Point, Vec2, angle_of, round_to};
use crate::scene::Scene;
use crate::text::{Font, Glyph, Shaped};
use std::collections::BTreeMap;
use std::fmt::Write;
use svg::node::Blob;
use svg::node::element::{Definitions, Path};

pub const UNITS_PER_EM: f64 = 320.0;

/// The fonts of a scene, each with the element id of every glyph that is used.
pub struct Glyphs(Vec<(Font, BTreeMap<u32, String>)>);

impl Glyphs {
    pub fn of(scene: &Scene) -> Self {
        let mut fonts: Vec<(Font, BTreeMap<u32, String>)> = Vec::new();
        let mut count = 0;
        for text in scene.texts() {
            let (_, ids) = match fonts.iter().position(|(font, _)| *font == text.font) {
                Some(index) => &mut fonts[index],
                None => fonts.push_mut((text.font.clone(), BTreeMap::new())),
            };
            for glyph in text.inked() {
                ids.entry(glyph.id).or_insert_with(|| {
                    count += 1;
                    letters(count)
                });
            }
        }
        Self(fonts)
    }

    pub fn definitions(&self) -> Definitions {
        let paths = self.0.iter().flat_map(|(font, ids)| {
            let outline = font.outlines();
            ids.iter().map(move |(&glyph, id)| {
                let data = path_data(outline(glyph).iter(), UNITS_PER_EM);
                Path::new().set("id", id.as_str()).set("d", data)
            })
        });
        paths.fold(Definitions::new(), Definitions::add)
    }

    /// `None` for a space.
    fn id(&self, text: &Shaped, glyph: &Glyph) -> Option<&String> {
        self.0.iter().find(|(font, _)| *font == text.font)?.1.get(&glyph.id)
    }

    pub fn line(&self, text: &Shaped) -> Blob {
        let mut uses = String::new();
        for glyph in text.inked() {
            let Some(id) = self.id(text, glyph) else { continue };
            let place = (glyph.place() * UNITS_PER_EM).round();
            let _ = match (place.x as i64, place.y as i64) {
                (x, 0) => write!(uses, r##"<use xlink:href="#{id}" x="{x}"/>"##),
                (x, y) => write!(uses, r##"<use xlink:href="#{id}" x="{x}" y="{y}"/>"##),
            };
        }
        Blob::new(uses)
    }

    pub fn curve(&self, text: &Shaped, places: &[(Point, Vec2)], origin: Point, size: f64) -> Blob {
        let placed = |(glyph, &(at, facing)): (&Glyph, &(Point, Vec2))| {
            let (id, at) = (self.id(text, glyph)?, (at - origin) * UNITS_PER_EM / size);
            let [x, y] = [at.x, at.y].map(|value| round_to(value, 0));
            let angle = round_to(angle_of(facing).to_degrees(), 1);
            Some(format!(
                r##"<use xlink:href="#{id}" transform="translate({x} {y})rotate({angle})"/>"##
            ))
        };
        Blob::new(text.glyphs.iter().zip(places).filter_map(placed).collect::<String>())
    }
}

/// A number as a, b, … z, aa, ab and so on, since an id cannot start with a digit.
fn letters(number: u32) -> String {
    let mut id = if number >= 26 { letters(number / 26 - 1) } else { String::new() };
    id.push(char::from(b'a' + (number % 26) as u8));
    id
}
