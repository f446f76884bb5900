//! What lies round each house: the gear of its trade, a garden, a pen, a shed or a woodpile.

use super::house::Design;
use super::plan::{House, Plan, Use, rectangle};
use crate::geom::{Point, Polygon, Vec2, heading};
use crate::map::{Feature, role};
use crate::seed::{Dice, Seed};
use crate::setting::HousePlan;

/// What each trade keeps out of doors, from data/rural.toml.
const GEAR: [(&str, &[&str]); 10] = [
    ("hall", &["standing-stone"]),
    ("mill", &["threshing-floor", "haystack"]),
    ("inn", &["handcart", "casks"]),
    ("boathouse", &["rowboat", "drying-nets"]),
    ("smithy", &["kiln", "woodpile"]),
    ("healer", &["hives"]),
    ("farm", &["haystack", "haystack", "handcart"]),
    ("trader", &["casks", "market-stall"]),
    ("tannery", &["vats"]),
    ("potter", &["kiln", "casks"]),
];
const COMMON_GEAR: [&str; 6] = ["woodpile", "woodpile", "haystack", "hives", "casks", "handcart"];

/// Builds the house of a trade, and takes the room for its gear before a neighbour can.
pub fn equip(plan: &mut Plan, house: House, dice: &mut Dice) {
    let (trade, around) = (house.feature.purpose.clone().unwrap_or_default(), Around::of(&house));
    house.build(plan);
    match trade.as_str() {
        "watermill" => plan.put(
            "mill-wheel",
            around.centre + around.back * (around.reach[1] + 0.85),
            around.back.turn_90(),
        ),
        "shrine" => {
            stone_ring(plan, around);
            graves(plan, Around { reach: around.reach.map(|own| own + 2.5), ..around }, dice);
        }
        _ => {}
    }
    for name in GEAR.iter().filter(|own| own.0 == trade).flat_map(|own| own.1) {
        around.put(plan, name, dice);
    }
}

pub fn enclose(plan: &mut Plan, seed: Seed) {
    let dice = &mut seed.dice();
    let homes: Vec<_> = plan.houses.iter().map(|own| (Around::of(own), own.feature.roof)).collect();
    for &(around, _) in &homes {
        let half = [dice.between(2.6, 4.0), dice.between(1.9, 2.9)];
        let Some(yard) = dice.chance(0.62).then(|| around.yard(plan, half, dice)).flatten() else {
            continue;
        };
        let is_pen = dice.chance(0.38);
        let outline = Polygon::new(vec![yard.clone()]);
        if is_pen {
            let beast = *dice.pick(&["pig", "sheep", "pig", "cow"]);
            herd(plan, beast, &outline, dice.count([2, 4]), dice);
        }
        plan.take(&yard, Use::Other);
        let rows = if dice.chance(0.5) { yard[1] - yard[0] } else { yard[2] - yard[1] };
        plan.features.push(
            Feature::new(if is_pen { role::PEN } else { role::GARDEN }, outline.clone())
                .turned(rows),
        );
        plan.settled.push(outline);
    }
    for (around, roof) in homes {
        if let Some(roof) = roof.filter(|_| dice.chance(0.35)) {
            let half = [dice.between(1.1, 1.6), dice.between(0.85, 1.05)];
            let design = Design {
                plan: HousePlan::Plain,
                roof,
                half,
                is_end_on: dice.chance(0.5),
                wing_at: 0.0,
            };
            let sheds = around.sides(dice).map(|(wall, out)| design.at(wall + out * 0.8, out));
            if let Some(mut shed) = sheds.into_iter().find(|shed| shed.fits(plan, 0.6)) {
                shed.feature.role = role::SHED.into();
                shed.build(plan);
            }
        }
        if dice.chance(0.5) {
            around.put(plan, dice.pick::<&str>(&COMMON_GEAR), dice);
        }
    }
}

/// Up to so many beasts, near each other in a pen or a field.
pub fn herd(plan: &mut Plan, beast: &str, field: &Polygon, count: usize, dice: &mut Dice) {
    let (middle, spread) = (field.centroid(), 0.3 * field.area().sqrt());
    let mut left = count;
    for _ in 0..6 * count {
        let at = middle + dice.seed().offset() * spread;
        let is_inside =
            field.contains(at) && crate::geom::line::distance_to_nearest(field.edges(), at) > 1.0;
        if left > 0 && is_inside && plan.has_room(at, 0.9) {
            plan.put(beast, at, heading(dice.angle()));
            left -= 1;
        }
    }
}

fn stone_ring(plan: &mut Plan, shrine: Around) {
    let ring =
        crate::geom::Ellipse::new(shrine.centre, shrine.reach[0] + 1.9, shrine.reach[0] + 1.9, 0.0)
            .ring(12);
    for &at in &ring {
        if plan.has_room(at, 0.65) {
            plan.put("standing-stone", at, (at - shrine.centre).turn_90());
        }
    }
    plan.block(&crate::geom::line::closed(&ring));
    plan.settled.push(Polygon::new(vec![ring]));
}

fn graves(plan: &mut Plan, shrine: Around, dice: &mut Dice) {
    let Some(yard) = shrine.yard(plan, [4.4, 3.2], dice) else { return };
    let (along, across) = (yard[1] - yard[0], yard[3] - yard[0]);
    let columns = (along.length() / 1.7) as u32;
    for (column, row) in (0..columns).flat_map(|column| [(column, 0.29), (column, 0.71)]) {
        let at =
            yard[0] + along * (f64::from(column) + 0.8) / (f64::from(columns) + 0.6) + across * row;
        if dice.chance(0.8) {
            plan.put("grave", at + dice.seed().offset() * 0.15, along + dice.seed().offset() * 0.6);
        }
    }
    plan.take(&yard, Use::Other);
    let outline = Polygon::new(vec![yard]);
    plan.features.push(Feature::new(role::GRAVEYARD, outline.clone()));
    plan.settled.push(outline);
}

/// The ground about a house.
#[derive(Clone, Copy)]
struct Around {
    centre: Point,
    back: Vec2,
    reach: [f64; 2],
}

impl Around {
    fn of(house: &House) -> Self {
        Self { centre: house.centre, back: house.back, reach: house.reach }
    }

    /// The middle of its back wall and of each side wall, with the way out from there.
    fn sides(self, dice: &mut Dice) -> [(Point, Vec2); 3] {
        let side = self.back.turn_90() * dice.sign();
        [(self.back, self.reach[1]), (side, self.reach[0]), (-side, self.reach[0])]
            .map(|(out, reach)| (self.centre + out * reach, out))
    }

    /// A free rectangle against it, with `half` its sides or a little less.
    fn yard(self, plan: &Plan, half: [f64; 2], dice: &mut Dice) -> Option<Vec<Point>> {
        let sides = self.sides(dice);
        let tries = [1.0, 0.72].into_iter().flat_map(|scale| sides.map(|side| (scale, side)));
        let mut yards = tries.flat_map(|(scale, (wall, out))| {
            [0.0, 1.5, -1.5].map(|slide| {
                let centre = wall + out * (0.75 + half[1] * scale) + out.turn_90() * slide;
                rectangle(centre, out.turn_90() * half[0] * scale, half[1] * scale)
            })
        });
        let yard = yards.find(|yard| plan.is_free(yard, 0.7))?;
        Some(yard.into_iter().map(|corner| corner + dice.seed().offset() * 0.22).collect())
    }

    fn put(self, plan: &mut Plan, name: &str, dice: &mut Dice) {
        let radius = crate::art::Symbol::named(name).map_or(1.0, |symbol| symbol.radius);
        let spots = self.sides(dice).into_iter().rev().flat_map(|(wall, out)| {
            [0.0, 1.0, -1.0, 2.0].map(|slide| {
                (wall + out * (radius + 0.25) + out.turn_90() * slide * 1.3 * radius, out)
            })
        });
        let found = spots.into_iter().find(|&(at, _)| plan.has_room(at, radius));
        if let Some((at, out)) = found {
            plan.put(name, at, out.turn_90());
            let ring = crate::geom::Ellipse::new(at, radius, radius, 0.0).ring(8);
            plan.block(&crate::geom::line::closed(&ring));
            plan.settled.push(Polygon::new(vec![ring]));
        }
    }
}
