//! Stones and small symbols, in groups.

use super::canvas::Canvas;
use super::names;
use crate::geom::{Convex, Ellipse, Point, Vec2, heading, lerp};
use crate::ink::Stamps;
use crate::ink::relief::{Solids, boulder, toned};
use crate::ink::{Zone, row_by_row};
use crate::scene::Item;
use crate::seed::{Dice, Seed};
use crate::style::{Layer, Scatter};
use std::collections::BTreeMap;

/// The bare ground between two things, or a thing and a wall.
const CLEARANCE: f64 = 0.06;
/// In square cells.
const SMALL_PATCH: f64 = 2.5;

#[derive(Clone, Copy)]
struct Thing {
    centre: Point,
    radius: f64,
}

pub fn draw(canvas: &Canvas, zones: &[Zone], layer: &Layer, scatter: &Scatter) -> Vec<Item> {
    let (seed, mut stamps) = (Seed::new(&layer.name), Stamps::default());
    let mut placed = Placed { pitch: 2.0 * scatter.size[1] + CLEARANCE, things: BTreeMap::new() };
    let mut rocks = Solids::new(canvas.panel, scatter.materials.relief);
    let is_seen =
        canvas.surface.shows_detail() && (scatter.materials.relief == 0.0 || canvas.shows_stones());
    for zone in zones.iter().filter(|_| is_seen) {
        let squares = row_by_row(zone.squares(scatter.spacing)).map(|(column, row)| {
            let mut dice = seed.at(column, row).dice();
            let site = Point::new(column as f64 + dice.unit(), row as f64 + dice.unit());
            ((site.to_vec2() * scatter.spacing).to_point(), dice)
        });
        // Chance could leave a small patch, such as a legend's, all but bare.
        let is_small = zone.is_patch() && zone.bounds.area() < SMALL_PATCH;
        let heart = is_small.then(|| (zone.bounds.center(), seed.dice()));
        for (site, mut dice) in heart.into_iter().chain(squares) {
            let dice = &mut dice;
            let chance = |site| {
                scatter.chance
                    * if canvas.surface.is_built[canvas.surface.is_built.node(site)] {
                        scatter.on_paving
                    } else {
                        1.0
                    }
            };
            let Some(site) =
                drawn_to_edge(zone, site, scatter, dice).filter(|&site| dice.chance(chance(site)))
            else {
                continue;
            };
            let shape = *dice.pick(&scatter.shapes);
            for thing in group(site, zone.inward(site), scatter, dice) {
                if fits(zone, thing) && is_clear_of_names(canvas, thing) && placed.admit(thing) {
                    match (shape, scatter.fill.filter(|_| scatter.materials.relief > 0.0)) {
                        (Some(symbol), _) => stamps.symbol(
                            symbol,
                            thing.centre,
                            thing.radius,
                            heading(dice.spread(0.15)),
                            dice,
                        ),
                        (None, Some(fill)) => {
                            let ring = boulder(
                                thing.centre,
                                heading(dice.angle()) * thing.radius * 1.15,
                                dice,
                            );
                            rocks.shadow(&ring, scatter.shadow.min(0.7 * thing.radius));
                            rocks.rock(&ring, 0, thing.centre, toned(fill, dice.spread(0.2)), dice);
                        }
                        (None, None) => stamps.stone(thing.centre, thing.radius, dice),
                    }
                }
            }
        }
    }
    let (colors, lines) =
        ((layer.color, scatter.fill, &scatter.materials), [scatter.width, 0.0, scatter.shadow]);
    [rocks.items(&canvas.surface), stamps.items(&canvas.surface, colors, lines)].concat()
}

/// The site itself if it is within reach of the edge, or moved there if it is near.
fn drawn_to_edge(zone: &Zone, site: Point, scatter: &Scatter, dice: &mut Dice) -> Option<Point> {
    let ([near, far], depth) = (scatter.reach, zone.depth(site));
    if (near..=far).contains(&depth) {
        return Some(site);
    }
    let is_near = depth > 0.0 && depth < far + scatter.spacing * 0.3;
    is_near.then(|| site + zone.inward(site) * (dice.between(near, far.min(near + 0.6)) - depth))
}

/// One large thing at the site, and smaller ones trailing off along the edge.
fn group(site: Point, inward: Vec2, scatter: &Scatter, dice: &mut Dice) -> Vec<Thing> {
    let [small, large] = scatter.size;
    let first = Thing { centre: site, radius: lerp(small, large, dice.between(0.35, 1.0)) };
    let mut things = vec![first];
    for _ in 1..dice.count(scatter.count) {
        let radius = lerp(small, first.radius, dice.unit().powi(2) * 0.85);
        let (beside, out) = (*dice.pick(&things), heading(dice.angle()));
        let out = crate::geom::unit(out - inward * out.dot(inward) * 0.45);
        let distance = beside.radius + radius + CLEARANCE + dice.between(0.01, 0.2);
        things.push(Thing { centre: beside.centre + out * distance, radius });
    }
    things
}

fn fits(zone: &Zone, thing: Thing) -> bool {
    let is_free = |(x, y)| !zone.is_taken(thing.centre + Vec2::new(x, y) * thing.radius);
    // Anything larger than a pebble would seem to block a narrow way.
    let leaves_way =
        || zone.depth(thing.centre + zone.inward(thing.centre) * (thing.radius + 0.45)) > 0.6;
    zone.bounds.contains(thing.centre)
        && zone.fading(thing.centre, zone.depth(thing.centre)) < 1.0
        && zone.depth(thing.centre) > thing.radius * 0.85 + CLEARANCE
        && (thing.radius < 0.1 || zone.is_patch() || zone.is_rock() || leaves_way())
        && [(0.0, 0.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)].into_iter().all(is_free)
}

fn is_clear_of_names(canvas: &Canvas, Thing { centre, radius }: Thing) -> bool {
    let (at, reach) = (canvas.surface.to_page(centre), radius * canvas.surface.placement.cell);
    let is_inside = || canvas.view.map.frame.inset(-radius).contains(centre);
    canvas.view.shapes.is_empty()
        || (is_inside()
            && names::placed(canvas).space.is_clear(
                &Convex::Ellipse(Ellipse::new(at, reach, reach, 0.0)),
                0.5,
                |_| true,
            ))
}

/// What a layer has scattered so far, in squares as wide as its largest thing.
struct Placed {
    pitch: f64,
    things: BTreeMap<(i64, i64), Vec<Thing>>,
}

impl Placed {
    fn admit(&mut self, thing: Thing) -> bool {
        let (column, row) = (
            (thing.centre.x / self.pitch).floor() as i64,
            (thing.centre.y / self.pitch).floor() as i64,
        );
        let near =
            (column - 1..=column + 1).flat_map(|x| self.things.range((x, row - 1)..=(x, row + 1)));
        let is_clear = near.flat_map(|(_, things)| things).all(|other| {
            other.centre.distance(thing.centre) > other.radius + thing.radius + CLEARANCE
        });
        if is_clear {
            self.things.entry((column, row)).or_default().push(thing);
        }
        is_clear
    }
}
