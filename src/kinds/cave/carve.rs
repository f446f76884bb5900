//! Turns a cave's plan into its final walls, and those into chambers and passages.

use super::dig::Dug;
use super::mouth::Mouth;
use super::{Settings, Unmet};
use crate::geom::{Edges, Ellipse, Field, Line, Point, Polygon, line, ring_edges};
use crate::layout::{Gate, Outline, Owner, Plan, Rung};
use crate::seed::{Dice, Seed};
use rayon::prelude::*;
use std::collections::BTreeSet;

/// The floor between a pillar and anything else, before roughening.
const PILLAR_CLEARANCE: f64 = 1.3;
/// A chamber with less floor than this has no pillars.
const UNPILLARED_FLOOR: f64 = 36.0;
const FIELD_STEP: f64 = 0.25;

/// A finished cave, with nothing in it yet.
pub struct Cave {
    pub chambers: Vec<Chamber>,
    pub passages: Vec<Passage>,
    pub mouths: Vec<(Mouth, Polygon)>,
}

pub struct Chamber {
    pub polygon: Polygon,
    /// The distance from its outline, positive inside.
    pub depth: Field,
    /// Counted from 1.
    pub number: usize,
}

pub struct Passage {
    pub polygon: Polygon,
    pub from: usize,
    pub to: Owner,
    /// Lines from the left wall to the right, in order; the first and last are its ends.
    pub rungs: Vec<Line>,
}

pub fn carve(dug: Dug, settings: &Settings, seed: Seed) -> Result<Cave, Unmet> {
    let unparted = |why| Unmet(why, "try another --seed");
    let (plan, dice) = (&dug.plan, &mut seed.split("carve").dice());
    let mut outline = Outline::merge(plan, dice).ok_or(unparted("a floor in one piece"))?;
    let walls = outline.edges();
    let ladders: Vec<Vec<Rung>> = (0..plan.links.len())
        .into_par_iter()
        .map(|link| ladder(&dug, link, &outline, &walls))
        .collect();
    let pillars = raise_pillars(&dug, &mut outline, &walls, dice);
    outline.roughen(settings.roughness, seed.split("roughen"));

    let walls = outline.edges();
    let (mut gates, mut spans, mut taken) = (Vec::new(), Vec::new(), BTreeSet::new());
    for (index, (link, ladder)) in plan.links.iter().zip(ladders).enumerate() {
        let rungs = outline
            .open_rungs(&walls, &ladder, &taken)
            .ok_or(unparted("two ends to every passage"))?;
        let tunnel = Owner::Tunnel(index);
        gates.push(Gate { rung: rungs[0], behind: Owner::Chamber(link.from), ahead: tunnel });
        gates.push(Gate { rung: rungs[rungs.len() - 1], behind: tunnel, ahead: link.to });
        taken.extend(
            gates[gates.len() - 2..].iter().flat_map(|gate| [gate.rung.left, gate.rung.right]),
        );
        spans.push(rungs.into_iter().map(|rung| outline.span(rung)).collect());
    }
    let mut polygons =
        outline.partition(&gates, &pillars).ok_or(unparted("every chamber apart from the next"))?;
    let mut take = |owner| polygons.remove(&owner).ok_or(unparted("a floor for every space"));

    let numbers = numbers(plan, dug.mouths[0].chamber);
    let floors: Vec<Polygon> =
        (0..numbers.len()).map(|index| take(Owner::Chamber(index))).collect::<Result<_, _>>()?;
    let chamber = |(polygon, number)| Chamber {
        depth: Field::depth_in(&polygon, FIELD_STEP),
        polygon,
        number,
    };
    let chambers = floors.into_par_iter().zip(numbers).map(chamber).collect();
    let passages = plan.links.iter().zip(spans).enumerate().map(|(index, (link, rungs))| {
        Ok(Passage { polygon: take(Owner::Tunnel(index))?, from: link.from, to: link.to, rungs })
    });
    let passages = passages.collect::<Result<_, _>>()?;
    let mouths = dug
        .mouths
        .iter()
        .enumerate()
        .map(|(index, &mouth)| Ok((mouth, take(Owner::Outside(index))?)));
    Ok(Cave { chambers, passages, mouths: mouths.collect::<Result<_, _>>()? })
}

fn ladder(dug: &Dug, link: usize, outline: &Outline, walls: &Edges) -> Vec<Rung> {
    let link = &dug.plan.links[link];
    let is_outside =
        |point| matches!(link.to, Owner::Outside(mouth) if dug.mouths[mouth].is_outside(point));
    outline.rungs(walls, &link.tunnel, |point| !is_outside(point))
}

/// Leaves pillars standing in the large chambers, off-centre so that each keeps a clear middle.
fn raise_pillars(
    dug: &Dug,
    outline: &mut Outline,
    walls: &Edges,
    dice: &mut Dice,
) -> Vec<(usize, Owner)> {
    let mut pillars = Vec::new();
    for (chamber, cluster) in dug.plan.chambers.iter().enumerate() {
        let core = cluster.ellipses[0];
        let floor = 1.5 * std::f64::consts::PI * core.long * core.short;
        let wanted = ((floor - UNPILLARED_FLOOR) / dug.character.floor_per_pillar + 0.9) as usize;
        let mut standing: Vec<Vec<Point>> = Vec::new();
        for attempt in 0..wanted * 30 {
            if standing.len() == wanted {
                break;
            }
            let host = dice.pick(&cluster.ellipses);
            let centre = host.centre.lerp(host.rim(dice.angle()), dice.between(0.2, 0.85));
            let size = dice.between(0.5, 0.6 + core.short * 0.1)
                * if attempt < wanted * 15 { 1.0 } else { 0.8 };
            let ring =
                Ellipse::new(centre, size * 1.25, size * 0.95, dug.character.joints.follow(dice))
                    .ring(9);
            let is_free = |&corner: &Point| {
                let is_clear = |edge| line::distance_to(edge, corner) > PILLAR_CLEARANCE + 0.3;
                cluster.holds(corner, 0.6)
                    && corner.distance(core.centre) > 1.3
                    && standing.iter().flat_map(|other| ring_edges(other)).all(is_clear)
                    && walls.distance(corner, PILLAR_CLEARANCE) >= PILLAR_CLEARANCE
            };
            if ring.iter().all(is_free) {
                standing.push(ring);
            }
        }
        for mut ring in standing {
            ring.reverse();
            pillars.push((outline.add_ring(&ring, dice), Owner::Chamber(chamber)));
        }
    }
    pillars
}

/// Each chamber's number, in the order that a party would come to them.
fn numbers(plan: &Plan, first: usize) -> Vec<usize> {
    let mut numbers = vec![0; plan.chambers.len()];
    for (index, chamber) in plan.network.tour(first, |_| true).into_iter().enumerate() {
        numbers[chamber] = index + 1;
    }
    numbers
}
