//! The ground before a mouth.

use super::mouth::{DEPTH, Mouth};
use crate::geom::{Polygon, line, min_by_cost};
use crate::kinds::underground::site::Passage;
use crate::map::{Feature, role};
use crate::seed::Seed;

pub fn of_mouth(mouth: &Mouth, ground: &Polygon, passage: &Passage) -> [Feature; 4] {
    let threshold = passage.cross_sections[passage.cross_sections.len() - 1];
    let ring = ground.outer();
    // A cliff that ended in a short hook could not be a tabletop's wall.
    let is_plain = |&i: &usize| {
        [i + 1, i + ring.len() - 1]
            .iter()
            .all(|next| ring[next % ring.len()].distance(ring[i]) > 0.32)
    };
    let [right, left] = mouth.cliff_ends().map(|end| {
        min_by_cost((0..ring.len()).filter(is_plain), |&i| ring[i].distance(end)).unwrap_or(0)
    });
    let beyond = ring.iter().cycle().skip(right).take((left + ring.len() - right) % ring.len() + 1);

    let mut dice = Seed::new("trail").near(mouth.at).dice();
    let bend = dice.sign() * dice.between(1.2, 2.2);
    let trail = [
        mouth.place(bend, DEPTH - 0.2),
        mouth.place(bend * 0.75, DEPTH - 1.3),
        mouth.place(-bend * 0.12, 2.1),
        threshold.midpoint() + mouth.outward * 0.55,
    ];
    [
        Feature::new(role::ENTRANCE, vec![threshold.p0, threshold.p1]),
        Feature::new(role::OUTSIDE, ground.clone()),
        Feature::new(role::OPENING, beyond.copied().collect::<Vec<_>>()),
        Feature::new(role::TRAIL, line::smoothed(&trail, 2)),
    ]
}
