//! Light from fires, fungus and the sky, which walls and shut doors stop, and gloom where none falls.

use crate::draw::canvas::Canvas;
use crate::geom::{Edges, Field, Line, Point, Polygon, Vec2, heading, line, smoothstep, square};
use crate::ink::{EVEN, gradient};
use crate::map::{DoorForm, Feature, role};
use crate::scene::Item;
use crate::style::{Layer, Light};
use std::f64::consts::TAU;

const RAYS: usize = 180;
/// A flame is no point, so its shadows are soft. It is taken for so many, in a ring of this radius.
const FLAME: (usize, f64) = (5, 0.22);
/// In cells: how far daylight comes in, and how far light climbs a wall that it strikes.
const DAYLIGHT: f64 = 7.0;
const FACE: f64 = 0.9;

pub fn draw(canvas: &Canvas, layer: &Layer, light: &Light) -> Vec<Item> {
    let (view, ground) = (canvas.view, canvas.ground());
    let shut = view.doors.iter().filter(|door| door.form != Some(DoorForm::Portcullis));
    let walls = ground.open.iter().flat_map(Polygon::edges).chain(shut.map(|door| door.span));
    let lamp = Lamp { walls: Edges::new(walls), depth: &ground.depth };
    let [mut fire, mut glow, mut day] = [(); 3].map(|()| ground.raster(canvas.panel, 0.125));

    for thing in &view.map.features {
        if let Some((at, symbol)) =
            thing.point().zip(thing.symbol()).filter(|own| own.1.light > 0.0)
        {
            let ring = (0..FLAME.0)
                .map(|index| at + heading(TAU * index as f64 / FLAME.0 as f64) * FLAME.1);
            lamp.shine(
                if symbol.glows { &mut glow } else { &mut fire },
                ring.collect(),
                symbol.light,
            );
        }
    }
    for mouth in view.map.select(role::ENTRANCE).filter_map(Feature::line) {
        let places = line::resampled(mouth, line::length(mouth) / 6.0);
        let is_outdoors = ground
            .daylight
            .iter()
            .any(|own| line::distance_to_nearest(own.edges(), mouth[0]) < 0.5);
        if is_outdoors {
            lamp.shine(&mut day, places, DAYLIGHT);
        }
    }
    let holes = view.map.select(role::SKYLIGHT).filter_map(Feature::polygon);
    let sky: Vec<Polygon> = crate::geom::union(holes.chain(&ground.daylight));
    if let Some(sky) = ground.depth_in(&sky, 3.0) {
        day = day.map(|node, own| own.max(smoothstep(-1.5, 0.4, sky.at(day.place(node))) as f32));
    }

    let gloom = day.map(|node, day| {
        let lit = (1.5 * (day + fire[node] + glow[node])).min(1.0);
        // Deep rock is dark already.
        (1.0 - lit) * smoothstep(-2.5, -0.8, ground.depth.at(fire.place(node))) as f32
    });
    let tints =
        [(gloom, Some(layer.color)), (day, light.day), (glow, light.glow), (fire, light.fire)];
    let tinted = |(strength, color)| {
        gradient(&canvas.surface, &strength, (color?, EVEN / 2.0), canvas.panel)
    };
    tints.into_iter().filter_map(tinted).collect()
}

struct Lamp<'a> {
    walls: Edges,
    depth: &'a Field,
}

impl Lamp<'_> {
    /// Adds one light to `lit`, shared among those `places` that are not in rock.
    fn shine(&self, lit: &mut Field, mut places: Vec<Point>, range: f64) {
        places.retain(|&at| self.depth.at(at) > 0.03);
        let share = 1.0 / places.len() as f64;
        for from in places {
            let ray = |index: usize| heading(TAU * index as f64 / RAYS as f64) * range;
            let clear = |index| range * self.walls.clear_share(Line::new(from, from + ray(index)));
            let lengths: Vec<f64> = (0..RAYS).map(clear).collect();
            for (node, at) in lit.nodes_in(square(from, range)) {
                let (out, distance) = (at - from, at.distance(from));
                if distance < range {
                    let turn = (crate::geom::angle_of(out) / TAU + 1.0) * RAYS as f64;
                    let beyond = distance - lengths[turn.round() as usize % RAYS];
                    let strength =
                        share * (1.0 - distance / range).powi(2) * self.reaches(at, out, beyond);
                    lit[node] += strength as f32;
                }
            }
        }
    }

    /// The share of light that gets to a place so far `beyond` the wall that stopped it.
    fn reaches(&self, at: Point, out: Vec2, beyond: f64) -> f64 {
        let is_on_face = || self.depth.at(at) < 0.0 && self.depth.uphill(at).dot(out) < 0.0;
        match () {
            _ if beyond <= 0.0 => 1.0,
            _ if beyond < FACE && is_on_face() => smoothstep(FACE, 0.0, beyond),
            _ => 0.0,
        }
    }
}
