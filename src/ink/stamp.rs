//! Inks symbols and stones, gathering many into a few paths.

use super::path::{add_line, add_ring};
use super::surface::LIGHT;
use super::surface::Surface;
use crate::geom::{Noise, Point, Vec2, heading, ring_edges};
use crate::scene::{Color, Item};
use crate::seed::{Dice, Seed};
use crate::symbol::{Paint, Symbol};
use kurbo::{Affine, BezPath, PathEl};
use std::collections::BTreeMap;
use std::f64::consts::TAU;

/// A smaller stone is drawn solid, since its outline would close up.
const MIN_OUTLINED_STONE: f64 = 0.07;

const SHADE: f64 = 0.2;

/// Paths by stage and paint. A body starts a new stage, so that it hides the parts before it.
#[derive(Default)]
pub struct Stamps(BTreeMap<(usize, Paint), BezPath>);

impl Stamps {
    pub fn symbol(
        &mut self,
        symbol: &Symbol,
        centre: Point,
        radius: f64,
        facing: Vec2,
        dice: &mut Dice,
    ) {
        // A prop seen from the side may as well face either way.
        let hand = if symbol.is_upright { dice.sign() } else { 1.0 };
        let (x, y) = (facing * radius * hand, facing.turn_90() * radius);
        let place = Affine::new([x.x, x.y, y.x, y.y, centre.x, centre.y]);
        let mut stage = 0;
        for (index, (paint, path)) in dice.pick(symbol.variants()).iter().enumerate() {
            stage += usize::from(matches!(paint, Paint::Body | Paint::Ground) && index > 0);
            self.path(stage, *paint).extend(path.iter().map(|element| place * element));
        }
    }

    /// An angular stone, heavier on the side away from the light.
    pub fn stone(&mut self, centre: Point, radius: f64, dice: &mut Dice) {
        let corners = dice.count(if radius < 0.12 { [3, 4] } else { [4, 7] });
        let (turn, long) = (dice.angle(), heading(dice.angle()));
        let flatness = dice.between(0.1, 0.55);
        let corner = |index: usize| {
            let angle = turn + TAU * (index as f64 + dice.spread(0.36)) / corners as f64;
            let out = heading(angle) * radius * dice.between(0.85, 1.15);
            centre + out - long.turn_90() * long.cross(out) * flatness
        };
        let ring: Vec<Point> = (0..corners).map(corner).collect();
        if radius < MIN_OUTLINED_STONE {
            return add_ring(self.path(0, Paint::Solid), ring);
        }
        add_ring(self.path(0, Paint::Body), ring.iter().copied());
        if radius > 0.12 {
            let mut pen_at = None;
            for edge in
                ring_edges(&ring).filter(|edge| (edge.p1 - edge.p0).turn_90().dot(LIGHT) < 0.0)
            {
                let shadow = self.path(0, Paint::Bold);
                if pen_at != Some(edge.p0) {
                    shadow.move_to(edge.p0);
                }
                shadow.line_to(edge.p1);
                pen_at = Some(edge.p1);
            }
        }
        if radius > 0.22 {
            let ridge = centre + LIGHT * radius * 0.25;
            let shaded = crate::geom::min_by_cost(0..corners, |&i| -(ring[i] - centre).dot(LIGHT))
                .unwrap_or(0);
            add_line(
                self.path(0, Paint::Fine),
                [
                    ring[(shaded + 1) % corners],
                    ridge,
                    ring[(shaded + corners - 1) % corners].lerp(ridge, 0.3),
                ],
            );
        }
    }

    /// Moves every point by up to `reach`, as an unpractised hand would.
    pub fn shake(&mut self, reach: f64) {
        let tremor = Noise::new(Seed::new("shake"), 0.9);
        let shaken = |point: Point| point + tremor.vector(point) * reach;
        for element in self.0.values_mut().flat_map(|path| path.elements_mut()) {
            *element = match *element {
                PathEl::MoveTo(to) => PathEl::MoveTo(shaken(to)),
                PathEl::LineTo(to) => PathEl::LineTo(shaken(to)),
                PathEl::QuadTo(a, to) => PathEl::QuadTo(shaken(a), shaken(to)),
                PathEl::CurveTo(a, b, to) => PathEl::CurveTo(shaken(a), shaken(b), shaken(to)),
                PathEl::ClosePath => PathEl::ClosePath,
            };
        }
    }

    /// What the things cast, `length` away from the light. It goes under them.
    pub fn shadow(&self, surface: &Surface, ink: Color, length: f64) -> Option<Item> {
        let stands = |paint| length > 0.0 && matches!(paint, Paint::Body | Paint::Ground);
        let bodies = self.0.iter().filter(|((_, paint), _)| stands(*paint));
        let outlines = bodies.flat_map(|(_, path)| path.iter());
        let cast = outlines.map(|element| Affine::translate(LIGHT * length) * element).collect();
        surface.item(cast, Some(ink.with_opacity(SHADE)), None)
    }

    fn path(&mut self, stage: usize, paint: Paint) -> &mut BezPath {
        self.0.entry((stage, paint)).or_default()
    }

    /// Each path with its fill and its stroke, for a pen of `width`.
    pub fn inked(
        self,
        ink: Color,
        fill: Option<Color>,
        width: f64,
    ) -> impl Iterator<Item = (BezPath, Option<Color>, Option<(Color, f64)>)> {
        self.0.into_iter().map(move |((_, paint), path)| match paint {
            Paint::Body => (path, fill, Some((ink, width))),
            Paint::Ground => (path, fill, None),
            Paint::Shade => (path, Some(ink.with_opacity(SHADE)), None),
            Paint::Solid => (path, Some(ink), None),
            Paint::Bold => (path, None, Some((ink, width * 1.8))),
            Paint::Line => (path, None, Some((ink, width))),
            Paint::Fine => (path, None, Some((ink, width * 0.7))),
        })
    }

    pub fn items(
        self,
        surface: &Surface,
        ink: Color,
        fill: Option<Color>,
        width: f64,
    ) -> Vec<Item> {
        self.inked(ink, fill, width * surface.fineness())
            .filter_map(|(path, fill, stroke)| surface.item(path, fill, stroke))
            .collect()
    }
}
