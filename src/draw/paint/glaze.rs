//! Soft colour that fades with the distance from an edge, and is mottled by noise.

use super::{extent, flecks};
use crate::draw::canvas::Canvas;
use crate::geom::{Field, LIGHT, Noise, Point, lerp, smoothstep};
use crate::ink::{EVEN, RAGGED, gradient};
use crate::map::role;
use crate::scene::Item;
use crate::seed::Seed;
use crate::style::{Glaze, Layer, Texture};

/// With no `from`, paint runs this far under the line at its edge.
const TUCK: [f64; 2] = [-0.3, -0.05];

pub fn draw(canvas: &Canvas, layer: &Layer, glaze: &Glaze) -> Vec<Item> {
    let from = glaze.from.unwrap_or(TUCK);
    let Some((depth, area)) = extent::depth(canvas, layer, (glaze.bleed - from[0]).max(0.0) + 0.5)
    else {
        return Vec::new();
    };
    let brush = Brush::new(canvas, layer, glaze, depth);
    let is_even = glaze.texture == Texture::Clouds && glaze.cover >= 1.0 && glaze.bleed == 0.0;
    let nodes =
        canvas.ground().raster(area, if is_even { 0.125 } else { (glaze.grain / 20.0).min(0.125) });
    let strength = nodes.par_map(|_, at| brush.strength(at) as f32);
    let is_ragged = glaze.texture == Texture::Clouds && glaze.cover < 1.0;
    let share = if is_ragged { RAGGED } else { EVEN };
    let painted = |strength, color| gradient(&canvas.surface, strength, (color, share), area);
    let turned = glaze.lit.map(|lit| (strength.map(|_, own| -own), lit));
    let lit = turned.iter().flat_map(|(strength, color)| painted(strength, *color));
    let flecks = flecks::draw(canvas, layer, &glaze.flecks, &strength, area);
    painted(&strength, layer.color).into_iter().chain(lit).chain(flecks).collect()
}

struct Brush<'a> {
    canvas: &'a Canvas<'a>,
    glaze: &'a Glaze,
    depth: Field,
    edge: Noise,
    mottle: Noise,
    /// Whether it is the floor's, and need not go on under the rock.
    is_on_floor: bool,
}

impl<'a> Brush<'a> {
    fn new(canvas: &'a Canvas, layer: &Layer, glaze: &'a Glaze, depth: Field) -> Self {
        let seed = Seed::new(&layer.name);
        let mottle = match glaze.texture {
            Texture::Clouds => Noise::fractal(seed, glaze.grain, 5, 0.65),
            Texture::Slopes => Noise::fractal(seed, glaze.grain, 3, 0.45),
            Texture::Veins => Noise::fractal(seed, glaze.grain, 2, 0.35),
        };
        let edge = Noise::fractal(seed.split("edge"), glaze.grain.min(3.0), 4, 0.6);
        Self { canvas, glaze, depth, edge, mottle, is_on_floor: !layer.selects(role::ROCK) }
    }

    /// From 0 to 1, or down to -1 on slopes that face the light.
    fn strength(&self, at: Point) -> f64 {
        let (glaze, surface) = (self.glaze, &self.canvas.surface);
        let from = glaze.from.unwrap_or(TUCK);
        let mut depth = self.depth.at(at);
        let is_beyond = |to: [f64; 2]| depth > to[1] + glaze.bleed + glaze.cast;
        if depth < from[0] - glaze.bleed || glaze.to.is_some_and(is_beyond) {
            return 0.0;
        }
        let mut strength = 1.0;
        if self.is_on_floor && !self.canvas.view.open.is_empty() {
            strength = smoothstep(TUCK[0], TUCK[1], self.canvas.ground().depth.at(at));
        }
        if glaze.on_paving < 1.0 {
            strength *= lerp(1.0, glaze.on_paving, surface.share_built(at));
        }
        if strength == 0.0 {
            return 0.0;
        }
        if glaze.bleed > 0.0 {
            depth += glaze.bleed * self.edge.at(at);
        }
        let ramp = |[low, high]: [f64; 2], depth| smoothstep(low, high.max(low + 0.01), depth);
        strength *= ramp(from, if glaze.from.is_some() { depth } else { self.depth.at(at) });
        if let Some(to) = glaze.to {
            let toward_light = |share: f64| self.depth.at(at - LIGHT * glaze.cast * share);
            let shaded = [0.35, 0.7, 1.0].map(toward_light).into_iter().fold(f64::MAX, f64::min);
            strength *= 1.0 - ramp(to, depth + shaded - self.depth.at(at));
        }
        if strength == 0.0 { 0.0 } else { strength * self.texture(at) }
    }

    fn texture(&self, at: Point) -> f64 {
        let Glaze { texture, grain, cover, blend, .. } = *self.glaze;
        match texture {
            Texture::Clouds if cover >= 1.0 => 1.0,
            Texture::Clouds => {
                smoothstep(-blend / 2.0, blend / 2.0, self.mottle.at(at) + 1.1 * (cover - 0.5))
            }
            Texture::Slopes => {
                // Ground that is terraced a little has ledges, as rock does.
                let height = |at: Point| {
                    let tiers = 2.5 * self.mottle.at(at);
                    tiers.floor() + smoothstep(0.0, blend.min(1.0), tiers - tiers.floor())
                };
                let reach = LIGHT * 0.04;
                ((height(at - reach) - height(at + reach)) * grain * 1.2).clamp(-1.0, 1.0)
            }
            Texture::Veins => {
                smoothstep(0.5 * cover, 0.0, self.mottle.at(at).abs())
                    * smoothstep(-0.5, 0.5, self.edge.at(at))
            }
        }
    }
}
