//! Lays a journey on the land: warps its regions, and lets its paths wind.

use super::gaps::Gaps;
use super::patterns::Place;
use super::regions::{Region, places, regions};
use super::relax::{Knot, Web};
use super::skeleton::Skeleton;
use super::unsatisfiable;
use crate::geom::{Field, Noise, Point, Polygon, Rect, Vec2, depth_within, line, smoothstep};
use crate::map::{Country, Feature, Geometry, Stop, role};
use crate::seed::{Dice, Seed};
use crate::{Kind, Map, Result};
use std::f64::consts::PI;

/// Its radius, in cells.
const GATE: f64 = 2.9;

pub struct Survey {
    frame: Rect,
    web: Web,
    paths: Vec<Vec<Point>>,
    land: Vec<Feature>,
}

/// Where paths come too near, it tries again with more room and less winding.
pub fn lay_out(skeleton: &Skeleton, seed: Seed) -> Result<Survey> {
    (0..48).find_map(|attempt| survey(skeleton, seed, attempt)).ok_or_else(|| {
        unsatisfiable("the paths cannot be kept apart".into())
            .with_hint("try another ‘seed’, or fewer branches")
    })
}

/// Bends the straight regions into country. The page's edges stay where they are.
fn warp(frame: Rect, room: f64, dice: &mut Dice) -> impl Fn(Point) -> Point + use<> {
    let (tilt, lean, bends) =
        (dice.sign() * dice.between(5.0, 14.0), dice.sign() * dice.between(3.0, 7.0), dice.angle());
    let noise = Noise::fractal(dice.seed(), 46.0 * room, 2, 0.4);
    move |at: Point| {
        let fade = |near: f64, far: f64| smoothstep(0.0, 12.0, near.min(far));
        let (across, down) = (at.x / frame.x1, at.y / frame.y1);
        let sway = lean * (2.0 * down - 1.0) + 2.6 * libm::sin(bends + at.y / (6.0 * room));
        let by = noise.vector(at) * 4.2
            + Vec2::new(
                sway * libm::sin(PI * across).powi(3),
                tilt * (across - 0.5) * libm::sin(PI * down),
            );
        at + Vec2::new(0.8 * by.x * fade(at.x, frame.x1 - at.x), by.y * fade(at.y, frame.y1 - at.y))
    }
}

fn survey(skeleton: &Skeleton, seed: Seed, attempt: usize) -> Option<Survey> {
    let (dice, room) =
        (&mut seed.nth(attempt).dice(), 1.0 + 0.08 * attempt.saturating_sub(3).min(10) as f64);
    let (frame, regions) = regions(skeleton, room, dice);
    let warp = warp(frame, room, dice);
    let along = |points: &[Point]| {
        line::segments(points)
            .flat_map(|side| line::resampled(&[side.p0, side.p1], 1.0))
            .map(&warp)
            .collect::<Vec<_>>()
    };
    let places = places(skeleton, &regions, room, dice);
    let knot = |(stop, &at): (usize, &Point)| {
        let branch = skeleton.branch_of(stop);
        let (radius, freedom) = match branch.place {
            // With room for its lock.
            None if branch.needs != 0 && branch.stops.start == stop => (Stop::RADIUS + 0.8, 1.5),
            None => (Stop::RADIUS, 1.5),
            Some(Place::Start) => (3.3, 0.0),
            Some(Place::Gate) => (GATE, 0.0),
            Some(Place::Boss) => (5.2, 0.0),
        };
        let at = Point::new(warp(at).x, warp(at).y.max(1.6 * radius + 0.5));
        Knot { at, wish: at + dice.seed().offset() * freedom, radius, is_fixed: freedom == 0.0 }
    };
    let mut web = Web::new(places.iter().enumerate().map(knot).collect());
    // A landmark is drawn behind its node, so that paths come to its door.
    for knot in web.knots().filter(|knot| knot.radius > GATE).collect::<Vec<_>>() {
        web.post(knot.at - Vec2::new(0.0, 0.75 * knot.radius), 0.7 * knot.radius);
    }
    for link in &skeleton.links {
        web.string(
            [link.from, link.to],
            &along(&[places[link.from], places[link.to]]),
            1.5 / (1.0 + 0.3 * attempt as f64),
            seed,
        );
    }

    let (countries, mut land, mut borders) =
        (countries(skeleton, &mut seed.split("countries").dice()), Vec::new(), Vec::new());
    for (rank, (Region { area, ends, way }, country)) in regions.iter().zip(&countries).enumerate()
    {
        // It keeps away from a gate on that border.
        let away = if way.x != 0.0 || ends[1].0.y == area.y0 {
            (area.center().x - ends[1].0.x).signum()
        } else {
            0.0
        };
        let x = area.center().x + away * (area.width() / 2.0 - 15.5).max(0.0);
        // The name lies level, under the lowest point of the border above it.
        let top = (-10..=10)
            .map(|step| warp(Point::new(x + f64::from(step), area.y0)).y)
            .fold(0.0, f64::max);
        let at = Point::new(warp(Point::new(x, area.y0)).x, top + 3.2);
        // Paths to a gate above could not get round it.
        if way.x != 0.0 || ends.iter().all(|end| end.0.y != area.y0) {
            (-10..=10).for_each(|step| web.post(at + Vec2::new(step.into(), 0.0), 1.0));
        }
        let outline = Polygon::new(vec![along(&line::closed(Polygon::rectangle(*area).outer()))]);
        let names = &mut seed.split("names").nth(rank).dice();
        let mut tries =
            (0..).map(|_| super::super::phrase(names.pick(&country.names).as_str(), names));
        let name = tries.by_ref().take(20).find(|name| {
            !stutters(name) && land.iter().all(|other: &Feature| other.name.as_ref() != Some(name))
        });
        let region = Feature::new(&country.role, outline).labelled("", at);
        land.push(Feature { label: None, name, ..region });
        // The low side of a cliff is the earlier region's.
        let (entry, is_new_row) = (ends[0].0, ends[0].0.y == area.y1);
        let border = match is_new_row {
            true => [Point::new(frame.x0, entry.y), Point::new(frame.x1, entry.y)],
            false if entry.x == area.x0 => {
                [Point::new(entry.x, area.y0), Point::new(entry.x, area.y1)]
            }
            false => [Point::new(entry.x, area.y1), Point::new(entry.x, area.y0)],
        };
        if rank > 0 {
            let points = along(&border);
            points
                .iter()
                .filter(|point| point.distance(warp(entry)) > 4.0)
                .for_each(|&point| web.post(point, 1.1));
            borders.push(Feature::new(
                if country.is_high || !is_new_row { role::LEDGE } else { role::RIVER },
                points,
            ));
        }
    }
    web.relax(frame.inset(-1.2));
    let paths = Some(web.lines()).filter(|paths| web.is_clear(paths))?;
    let wander = wander(&web, &paths, frame, dice);
    let drifted = |features: &[Feature], strength: f64| -> Option<Vec<Feature>> {
        let drifted = |feature: &Feature| {
            let points: Vec<Point> =
                feature.geometry.parts()[0].iter().map(|&at| wander(at, strength)).collect();
            let geometry = match feature.polygon() {
                Some(_) => Polygon::new(vec![points]).rounded()?.into(),
                None => Geometry::from(points).quantised(),
            };
            Some(Feature { geometry, ..feature.clone() })
        };
        features.iter().map(drifted).collect()
    };
    let both = |strength| drifted(&land, strength).zip(drifted(&borders, strength));
    let (mut land, borders) = [1.0, 0.6, 0.3].into_iter().find_map(both).unwrap_or((land, borders));
    let mut gaps = Gaps::new(&web, frame, &borders);
    land.iter_mut().for_each(|region| gaps.letter(region));
    let lakes = land
        .iter()
        .zip(&countries)
        .flat_map(|(region, country)| gaps.flood(region, country.lakes, dice));
    let lakes: Vec<Feature> = lakes.collect();
    Some(Survey { frame, paths, web, land: [land, borders, lakes].concat() })
}

/// Lets borders drift into bays and spurs wherever the paths leave room. Small steps keep them from folding over.
fn wander(
    web: &Web,
    paths: &[Vec<Point>],
    frame: Rect,
    dice: &mut Dice,
) -> impl Fn(Point, f64) -> Point + use<> {
    let mut room =
        Field::distance_to(paths.iter().flat_map(|path| line::segments(path)), frame, 1.0);
    for knot in web.knots().filter(|knot| knot.is_fixed) {
        room.lower_to_disc(knot.at - Vec2::new(0.0, 0.5 * knot.radius), 1.2 * knot.radius);
    }
    let drift = Noise::fractal(dice.seed(), 20.0, 2, 0.35);
    move |start: Point, strength: f64| {
        (0..12).fold(start, |at, _| {
            let freedom =
                smoothstep(2.6, 6.0, room.at(at)) * smoothstep(0.0, 5.0, depth_within(frame, at));
            // Along the contours of the noise, which stirs the land and bunches none of it.
            let slope = |by: Vec2| drift.at(at + by) - drift.at(at - by);
            at + Vec2::new(slope(Vec2::new(0.0, 1.0)), -slope(Vec2::new(1.0, 0.0)))
                * (1.7 * strength * freedom)
        })
    }
}

/// As "Coldfell Fells" does.
fn stutters(name: &str) -> bool {
    let name = name.to_lowercase();
    name.rsplit_once(' ').is_some_and(|(first, last)| first.contains(last.trim_end_matches('s')))
}

/// Each rank takes one of its share of the countries, unless its area names its own.
fn countries(skeleton: &Skeleton, dice: &mut Dice) -> Vec<&'static Country> {
    let (all, ranks) = (Country::all(), skeleton.areas.len());
    let country = |rank: usize| match &skeleton.areas[rank].countries[..] {
        [] => {
            let [first, end] = [rank, rank + 1].map(|rank| rank * all.len() / ranks);
            &all[dice.count([first, end.max(first + 1) - 1])]
        }
        own => *dice.pick(own),
    };
    (0..ranks).map(country).collect()
}

impl Survey {
    pub fn into_map(self, [mut nodes, mut paths]: [Vec<Feature>; 2]) -> Map {
        for (node, knot) in nodes.iter_mut().zip(self.web.knots()) {
            node.geometry = Geometry::from(knot.at).quantised();
            node.size = knot.is_fixed.then_some(knot.radius);
            let mut rivers =
                self.land.iter().filter(|border| border.is(role::RIVER)).filter_map(Feature::line);
            let is_in_river = knot.is_fixed
                && rivers.any(|river| line::nearest_of(river, knot.at).distance(knot.at) < 1.0);
            if let Some(stop) = node
                .stop
                .as_mut()
                .filter(|stop| is_in_river && stop.icon.as_deref() == Some("gatehouse"))
            {
                stop.icon = Some("bridge".into());
            }
        }
        for (path, points) in paths.iter_mut().zip(self.paths) {
            path.geometry = Geometry::from(points).quantised();
        }
        let mut features = [nodes, paths, self.land].concat();
        features.sort_by_key(|feature| feature.secret);
        let mut map = Map::new(Kind::Journey, self.frame, features);
        map.assign_ids();
        map
    }
}
