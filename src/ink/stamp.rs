//! Inks symbols and stones, gathering many into a few paths.

use super::modelling::{coats, grain, rings};
use super::path::{add_line, add_ring};
use super::relief::toned;
use super::surface::Surface;
use crate::art::{Figure, Material, Paint, Roof, Symbol, moved};
use crate::geom::LIGHT;
use crate::geom::{Noise, Point, Polygon, Vec2, heading, ring_edges};
use crate::scene::{Color, Item};
use crate::seed::{Dice, Seed};
use crate::style::Materials;
use kurbo::{Affine, BezPath, PathEl, Shape};
use std::collections::BTreeMap;
use std::f64::consts::TAU;

/// A smaller stone is drawn solid, since its outline would close up.
const MIN_OUTLINED_STONE: f64 = 0.07;

/// The opacity of what things cast on the floor.
const SHADE: f64 = 0.2;
/// In cells. A smaller part casts no shadow, and has no contour.
const SPECK: f64 = 0.13;

#[derive(Default)]
pub struct Stamps {
    /// By stage and paint. A part that must lie over the one before it starts a new stage.
    paths: BTreeMap<(usize, Paint), BezPath>,
    /// A solid thing with a smaller radius goes without its fine lines, which would clog it.
    pub plain_below: f64,
}

impl Stamps {
    pub fn symbol(
        &mut self,
        symbol: &Symbol,
        centre: Point,
        radius: f64,
        facing: Vec2,
        dice: &mut Dice,
    ) {
        // A thing that is seen from the side may as well face either way.
        let hand = if symbol.is_upright { dice.sign() } else { 1.0 };
        self.figure(
            symbol.figure(),
            centre,
            [facing * radius * hand, facing.turn_90() * radius],
            dice,
        );
    }

    /// `x` and `y` are its radii to its right and to its front.
    pub fn figure(&mut self, figure: &Figure, centre: Point, [x, y]: [Vec2; 2], dice: &mut Dice) {
        let place = Affine::new([x.x, x.y, y.x, y.y, centre.x, centre.y]);
        figure.roll(place, dice, self.one_thing(x.length()));
    }

    pub fn roof(&mut self, roof: Roof, building: &Polygon, dice: &mut Dice) {
        roof.draw(building, dice, self.one_thing(f64::MAX));
    }

    /// Takes the parts of a thing of this `radius`, from the bottom up.
    fn one_thing(&mut self, radius: f64) -> impl FnMut(Paint, BezPath) {
        let (mut stage, mut last, mut is_solid) = (0, None, false);
        let is_plain = radius < self.plain_below;
        move |paint, path| {
            is_solid |= matches!(paint, Paint::Body(Some(_)));
            if paint == Paint::Fine && is_solid && is_plain {
                return;
            }
            stage += usize::from(last.is_some_and(|last: Paint| {
                paint < last || (paint.is_opaque() && last.is_opaque())
            }));
            last = Some(paint);
            self.path(stage, paint).extend(path);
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
        add_ring(self.path(0, Paint::Body(None)), ring.iter().copied());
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
        for path in self.paths.values_mut() {
            *path = moved(path, |point| point + tremor.vector(point) * reach);
        }
    }

    /// The outlines of all bodies but specks, wound alike so that none cancels another.
    fn bodies(&self) -> BezPath {
        let bodies = self.paths.iter().filter(|((_, paint), _)| matches!(paint, Paint::Body(_)));
        let rings = bodies.flat_map(|(_, path)| {
            path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
        });
        let wound = |ring: &[PathEl]| {
            let path = BezPath::from_vec(ring.to_vec());
            if ring.area() < 0.0 { path.reverse_subpaths() } else { path }
        };
        rings.filter(|ring| ring.bounding_box().size().max_side() > SPECK).flat_map(wound).collect()
    }

    /// What the things cast, `length` away from the light. It goes under them.
    fn shadow(&self, surface: &Surface, ink: Color, length: f64) -> Option<Item> {
        let cast = (length > 0.0).then(|| Affine::translate(LIGHT * length) * self.bodies())?;
        surface.item(cast, Some(ink.with_opacity(SHADE)), None)
    }

    /// The same with a soft edge, from copies that lie ever further off and to either side.
    fn soft_shadow(&self, surface: &Surface, length: f64) -> Vec<Item> {
        const COPIES: u32 = 12;
        let (bodies, color) = (self.bodies(), Color::SHADOW.with_opacity(0.1));
        let copy = |index: u32| {
            let along = f64::from(index) / f64::from(COPIES - 1);
            let offset = LIGHT * along * along + heading(2.4 * f64::from(index)) * 0.2;
            surface.item(Affine::translate(offset * length) * &bodies, Some(color), None)
        };
        (0..COPIES).filter(|_| length > 0.0).filter_map(copy).collect()
    }

    /// A line round the outside of each thing, heavier than those within it. It goes under them.
    fn contour(&self, surface: &Surface, ink: Color, width: f64) -> Option<Item> {
        let outlines = (width > 0.0).then(|| self.bodies())?;
        surface.item(outlines, None, Some((ink, 2.0 * width)))
    }

    fn path(&mut self, stage: usize, paint: Paint) -> &mut BezPath {
        self.paths.entry((stage, paint)).or_default()
    }

    /// Each path with its fill and its stroke, for a pen of `width`.
    pub fn inked(
        self,
        (ink, shade): (Color, f64),
        fill: impl Fn(Option<Material>) -> Option<Color>,
        width: f64,
    ) -> impl Iterator<Item = (Paint, BezPath, Option<Color>, Option<(Color, f64)>)> {
        let is_drawn = move |((_, paint), _): &(_, _)| {
            shade > 0.0 || !matches!(paint, Paint::Shade | Paint::Cast)
        };
        self.paths.into_iter().filter(is_drawn).map(move |((_, paint), path)| {
            let (fill, stroke) = match paint {
                Paint::Body(material) => (fill(material), Some((ink, width))),
                Paint::Ground(material) => (fill(material), None),
                Paint::Shade | Paint::Cast => (Some(ink.with_opacity(shade)), None),
                Paint::Solid => (Some(ink), None),
                Paint::Bold => (None, Some((ink, width * 1.8))),
                Paint::Line => (None, Some((ink, width))),
                Paint::Fine => (None, Some((ink, width * 0.7))),
                Paint::Light => (None, fill(None).map(|fill| (fill, width))),
            };
            (paint, path, fill, stroke)
        })
    }

    /// With their shadow, `length` long, and under a `contour`.
    pub fn items(
        self,
        surface: &Surface,
        (ink, plain, materials): (Color, Option<Color>, &Materials),
        [width, contour, length]: [f64; 3],
    ) -> Vec<Item> {
        let (relief, fill) = (materials.relief, |material| materials.fill(material, plain, ink));
        let mut items = match relief > 0.0 {
            true => self.soft_shadow(surface, length),
            false => Vec::from_iter(self.shadow(surface, ink, length)),
        };
        items.extend(self.contour(surface, ink, contour));
        for (paint, path, fill, stroke) in self.inked((ink, materials.shade), fill, width) {
            let (Paint::Body(material) | Paint::Ground(material), Some(color), true) =
                (paint, fill, relief > 0.0)
            else {
                items.extend(surface.item(path, fill, stroke));
                continue;
            };
            let (rings, coat) =
                (rings(&path), |(path, color)| surface.item(path, Some(color), None));
            match coats(&rings, (material, stroke.is_some()), color, relief) {
                Some(coats) => items.extend(coats.into_iter().filter_map(coat)),
                None => items.extend(coat((path.clone(), color))),
            }
            if surface.is_for_play() {
                items.extend(grain(&rings, material, color, relief).into_iter().filter_map(coat));
            }
            items.extend(
                stroke.and_then(|_| surface.item(path, None, Some((toned(color, -0.72), width)))),
            );
        }
        items
    }
}
