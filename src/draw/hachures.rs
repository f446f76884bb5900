//! Strokes down a slope, which thin as they go.

use super::canvas::Canvas;
use crate::geom::LIGHT;
use crate::geom::{Line, lerp, unit};
use crate::ink::add_ring;
use crate::scene::Item;
use crate::seed::Seed;
use crate::style::{Hachures, Layer};
use kurbo::BezPath;

pub fn draw(canvas: &Canvas, layer: &Layer, hachures: &Hachures) -> Vec<Item> {
    let (seed, mut wedges) = (Seed::new(&layer.name), BezPath::new());
    let spacing = hachures.spacing * canvas.surface.coarseness();
    for falls in
        canvas.shapes(&layer.roles).map(|shape| &shape.falls).filter(|falls| falls.len() > 1)
    {
        let (mut dice, mut due, mut is_long) =
            (seed.near(falls[0].p0).dice(), spacing / 2.0, false);
        for pair in falls.windows(2) {
            let step = pair[0].midpoint().distance(pair[1].midpoint());
            while due < step {
                is_long = !is_long;
                let fall = Line::new(
                    pair[0].p0.lerp(pair[1].p0, due / step),
                    pair[0].p1.lerp(pair[1].p1, due / step),
                );
                let down = unit(fall.p1 - fall.p0);
                let length = lerp(
                    hachures.length[0],
                    hachures.length[1],
                    if is_long { dice.between(0.7, 1.0) } else { dice.between(0.0, 0.4) },
                );
                // A slope that faces away from the light is the darker.
                let width = hachures.width * (1.0 - hachures.shadow * down.dot(unit(LIGHT)));
                let half = down.turn_90() * canvas.surface.printable(width) / 2.0;
                let tip =
                    fall.p0.lerp(fall.p1, length) + down.turn_90() * dice.spread(0.12 * spacing);
                add_ring(&mut wedges, [fall.p0 + half, fall.p0 - half, tip]);
                due += spacing * dice.between(0.88, 1.12);
            }
            due -= step;
        }
    }
    canvas.surface.item(wedges, Some(layer.color), None).into_iter().collect()
}
