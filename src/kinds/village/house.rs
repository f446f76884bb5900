//! The outline and the roof of one building. Lengths are in cells.

use super::plan::{House, rectangle};
use crate::art::Roof;
use crate::geom::{Ellipse, Point, Polygon, Vec2, angle_of, heading};
use crate::map::{Feature, role};
use crate::phrase::Grammar;
use crate::seed::Dice;
use crate::setting::HousePlan;

/// A building that has yet to find its place.
#[derive(Clone, Copy)]
pub struct Design {
    pub plan: HousePlan,
    pub roof: Roof,
    /// Half its length along the ridge, and half its width.
    pub half: [f64; 2],
    /// Whether an end faces the lane.
    pub is_end_on: bool,
    /// How far along the back wall a wing stands, from -1 to 1.
    pub wing_at: f64,
}

impl Design {
    /// `grandeur` is 1 for a cottage.
    pub fn roll(words: &Grammar, grandeur: f64, dice: &mut Dice) -> Self {
        let roofs = words.list(if grandeur > 1.15 { "grand-roofs" } else { "roofs" });
        let plan =
            dice.pick(words.list("plans")).parse().expect("a setting is checked when it is read");
        let half = match plan {
            HousePlan::Round => [dice.between(1.9, 2.4); 2],
            HousePlan::Long => [dice.between(3.2, 4.0), dice.between(1.5, 1.75)],
            _ => [dice.between(2.2, 2.9), dice.between(1.45, 1.7)],
        };
        let roof = match plan {
            HousePlan::Round => Roof::Thatch,
            _ => dice.pick(roofs).parse().expect("a setting is checked when it is read"),
        };
        let is_end_on = plan != HousePlan::Winged && dice.chance(0.3);
        Self { plan, roof, half: half.map(|own| own * grandeur), is_end_on, wing_at: dice.sign() }
    }

    /// With the middle of its front wall at `front`.
    pub fn at(self, front: Point, back: Vec2) -> House {
        let [long, wide] = self.half;
        let mut reach = if self.is_end_on { [wide, long] } else { [long, wide] };
        let (centre, side) = (front + back * reach[1], -back.turn_90());
        let body = match self.plan {
            HousePlan::Round => Ellipse::new(centre, long, long, angle_of(back)).ring(18),
            _ => rectangle(centre, side * reach[0], reach[1]),
        };
        let (mut outline, mut parts) = (body.clone(), vec![body]);
        if self.plan == HousePlan::Winged {
            let (half, length) = (0.76 * wide, 1.45 * wide);
            let root = centre + back * wide + side * self.wing_at * (long - half - 0.3);
            let wing = rectangle(root + back * length / 2.0, side * half, length / 2.0);
            outline.splice(3..3, [wing[1], wing[2], wing[3], wing[0]]);
            parts.push(wing);
            reach[1] += length;
        }
        let feature = Feature {
            roof: Some(self.roof),
            ..Feature::new(role::BUILDING, Polygon::new(vec![outline]))
        };
        House { feature, centre, back, reach, parts }
    }

    /// A little askew, and a little way `back` from the edge of a lane.
    pub fn beside(self, edge: Point, back: Vec2, dice: &mut Dice) -> House {
        self.at(edge + back * dice.between(0.7, 1.7), heading(angle_of(back) + dice.spread(0.07)))
    }
}
