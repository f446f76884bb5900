//! Settlers come one at a time, and each builds where their trade needs to be.

use super::house::Design;
use super::plan::{House, Plan};
use super::{Settings, tracks};
use crate::art::Roof;
use crate::geom::{Point, cheapest_first, heading, line};
use crate::seed::{Dice, Seed};
use crate::setting::HousePlan;

#[derive(Clone, Copy, PartialEq)]
enum Need {
    /// To be so far from the green, as a share of the village's radius.
    Lane(f64),
    /// The same, on land of their own that no lane reaches yet.
    Land(f64),
    Stream,
    Sea,
}

/// In order of arrival: the name of a place's words, its need, and its size beside a cottage.
/// Of the two mills, a village has the first that it can.
const TRADES: [(&str, Need, f64); 13] = [
    ("hall", Need::Lane(0.0), 1.6),
    ("shrine", Need::Lane(0.7), 1.25),
    ("watermill", Need::Stream, 1.2),
    ("mill", Need::Land(1.1), 1.1),
    ("inn", Need::Lane(0.0), 1.35),
    ("boathouse", Need::Sea, 1.0),
    ("smithy", Need::Lane(0.8), 1.05),
    ("healer", Need::Lane(0.5), 0.95),
    ("farm", Need::Land(1.3), 1.3),
    ("trader", Need::Lane(0.1), 1.16),
    ("hermit", Need::Land(1.75), 0.8),
    ("tannery", Need::Stream, 1.0),
    ("potter", Need::Lane(0.9), 1.0),
];
/// So many of those come first everywhere. The rest come in any order, while there is custom for them.
const FOUNDERS: usize = 6;
/// A frontage is given up when so many houses have not fitted it.
const MAX_FAILURES: u8 = 3;

/// `None` if someone finds no room.
pub fn settle(plan: &mut Plan, settings: &Settings, seed: Seed) -> Option<()> {
    let (dice, words) = (&mut seed.dice(), settings.setting.0.village());
    let mut trades = 0;
    let mut arrivals = TRADES;
    dice.shuffle(&mut arrivals[FOUNDERS..]);
    for (name, need, grandeur) in arrivals {
        let has_mill =
            plan.houses.iter().any(|house| house.feature.purpose.as_deref() == Some("watermill"));
        if trades == 3 + settings.houses / 5 || (name == "mill" && has_mill) {
            continue;
        }
        let design = Design::roll(words, grandeur, dice);
        // These can be told by their shape.
        let (shape, half) = match name {
            "hall" => (HousePlan::Winged, [3.3, 1.5]),
            "inn" => (HousePlan::Winged, [2.8, 1.4]),
            "farm" => (HousePlan::Long, [4.2, 1.5]),
            "shrine" if dice.chance(0.5) => (HousePlan::Round, [2.0; 2]),
            "shrine" => (HousePlan::Plain, [1.75; 2]),
            _ if matches!(need, Need::Stream | Need::Sea) => (HousePlan::Plain, [2.6, 1.5]),
            _ => (design.plan, design.half.map(|own| own / grandeur)),
        };
        let roof = if name == "shrine" { Roof::Tile } else { design.roof };
        let half = half.map(|own| own * grandeur);
        let design = Design { plan: shape, roof, half, is_end_on: need == Need::Sea, ..design };
        let found = place(plan, design, need, 2.6, dice);
        let Some(mut house) = found.or_else(|| match need {
            Need::Land(share) => place(plan, design, Need::Lane(share), 2.6, dice),
            _ => None,
        }) else {
            continue;
        };
        house.feature.purpose = Some(name.into());
        super::yards::equip(plan, house, dice);
        trades += 1;
    }
    (trades >= 3).then_some(())?;
    // The first to come have the pick of the land, and the lanes that they wear are built along by the rest.
    let pioneers = settings.houses / 8;
    for index in 0..settings.houses - trades {
        let (design, gap) =
            (Design::roll(words, dice.between(0.92, 1.1), dice), dice.between(1.0, 2.6));
        let reach = (0.3 + 0.7 * (index + 1) as f64 / pioneers.max(1) as f64).sqrt();
        let needs = match index < pioneers {
            true => [Need::Land(0.92 * reach), Need::Lane(0.0)],
            false => [Need::Lane(if dice.chance(0.1) { 1.2 } else { 0.0 }), Need::Land(1.1)],
        };
        needs.into_iter().find_map(|need| place(plan, design, need, gap, dice))?.build(plan);
    }
    Some(())
}

/// `gap` is the room that they want between themselves and a neighbour.
fn place(plan: &mut Plan, design: Design, need: Need, gap: f64, dice: &mut Dice) -> Option<House> {
    let (heart, radius) = (plan.lie.heart, plan.lie.radius);
    match need {
        Need::Lane(share) => {
            on_lane(plan, design, gap, dice, |at| (at.distance(heart) - share * radius).abs())
        }
        Need::Land(share) => {
            let spots = open_land(plan, share * radius, dice);
            let wear = if share > 1.05 { tracks::wear } else { tracks::wear_through };
            let spot = spots.into_iter().take(6).find(|&spot| wear(plan, spot, dice).is_some())?;
            on_lane(plan, design, gap, dice, |at| 3.0 * at.distance(spot))
        }
        Need::Stream | Need::Sea => by_water(plan, design, need == Need::Sea, dice),
    }
}

fn on_lane(
    plan: &mut Plan,
    design: Design,
    gap: f64,
    dice: &mut Dice,
    cost: impl Fn(Point) -> f64,
) -> Option<House> {
    plan.frontages.retain(|own| own.failures < MAX_FAILURES);
    let costs: Vec<f64> =
        plan.frontages.iter().map(|own| cost(own.at) + 3.0 * dice.unit()).collect();
    cheapest_first(&costs).find_map(|index| {
        let house = design.beside(plan.frontages[index].at, plan.frontages[index].back, dice);
        // Only a cottage's failure says that nothing will fit.
        plan.frontages[index].failures += u8::from(design.half[0] < 3.0);
        (house.fits(plan, gap) && plan.lie.to_sea.at(house.centre) > 7.0).then_some(house)
    })
}

/// Spots about `distance` from the green, with those furthest from any lane first.
fn open_land(plan: &Plan, distance: f64, dice: &mut Dice) -> Vec<Point> {
    let spots = (0..40)
        .map(|_| plan.lie.heart + heading(dice.angle()) * distance * dice.between(0.85, 1.15));
    let is_open = |&at: &Point| plan.lie.frame.inset(-10.0).contains(at) && plan.has_room(at, 4.5);
    let spots: Vec<Point> = spots.filter(is_open).collect();
    let rooms: Vec<f64> = spots.iter().map(|&at| -plan.nearest_lane(at).distance(at)).collect();
    cheapest_first(&rooms).filter(|&index| rooms[index] < -8.0).map(|index| spots[index]).collect()
}

/// With its back to the water, and a lane to its door.
fn by_water(plan: &mut Plan, design: Design, is_sea: bool, dice: &mut Dice) -> Option<House> {
    const BANK: f64 = 0.55;
    let lie = &plan.lie;
    let banks = lie.to_water.contours(if is_sea { 2.0 } else { BANK }).into_iter();
    let banks = banks.flat_map(|ring| line::resampled(&ring, 1.0));
    let banks: Vec<Point> = banks
        .filter(|&at| if is_sea { lie.to_sea.at(at) < 2.2 } else { lie.to_sea.at(at) > 12.0 })
        .collect();
    let wanted = dice.between(0.55, 0.9) * lie.radius + 4.0;
    let costs: Vec<f64> = banks.iter().map(|at| (at.distance(lie.heart) - wanted).abs()).collect();
    let depth = 2.0 * design.half[usize::from(!design.is_end_on)];
    cheapest_first(&costs).take(300).find_map(|index| {
        let inland = plan.lie.to_water.uphill(banks[index]);
        let front = banks[index] + inland * depth;
        let house = design.at(front, -inland);
        let is_roomy = plan.has_room(front + inland * 1.0, 3.4)
            && plan.taken.is_clear(&super::plan::disc(house.centre, 7.0), 0.0, |own| {
                own == super::plan::Use::Building
            });
        (is_roomy && house.fits(plan, 0.25)).then_some(())?;
        let before = plan.tolls.clone();
        plan.block(&line::closed(&house.parts[0]));
        let (lanes, worn) = (plan.lanes.len(), tracks::wear(plan, front + inland * 2.8, dice));
        if plan.lanes.len() == lanes {
            plan.tolls = before;
        }
        worn.and(house.fits(plan, 0.25).then_some(house))
    })
}
