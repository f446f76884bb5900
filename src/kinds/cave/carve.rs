//! Turns a cave's plan into its final walls, and those into chambers and passages.

use super::dig::Dug;
use super::mouth::Mouth;
use super::{Settings, Unmet};
use crate::geom::{Edges, Ellipse, Point, Polygon, line, ring_edges};
use crate::kinds::site::{Passage, Site};
use crate::layout::{Gate, Outline, Owner, Rung};
use crate::seed::{Dice, Seed};
use rayon::prelude::*;
use std::collections::BTreeSet;

/// The floor between a pillar and anything else, before roughening.
const PILLAR_CLEARANCE: f64 = 1.3;
/// A chamber with less floor than this has no pillars.
const UNPILLARED_FLOOR: f64 = 36.0;

/// A finished cave, with nothing in it yet.
pub struct Cave {
    pub site: Site,
    /// Each with the open ground before it, and its passage's index.
    pub mouths: Vec<(Mouth, Polygon, usize)>,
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
        let ends = [Owner::Chamber(link.from), link.to].into_iter();
        let hearts: Vec<Point> = ends
            .filter_map(|end| match end {
                Owner::Chamber(chamber) => Some(plan.chambers[chamber].centre()),
                _ => None,
            })
            .collect();
        let rungs = outline
            .open_rungs(&walls, &ladder, &taken, &hearts)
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

    let order = order(&dug);
    let mut rooms = vec![0; order.len()];
    order.iter().enumerate().for_each(|(room, &chamber)| rooms[chamber] = room);
    let floors = order.iter().map(|&index| Ok((take(Owner::Chamber(index))?, index >= dug.public)));
    let floors = floors.collect::<Result<_, _>>()?;
    let (mut passages, mut mouths) = (Vec::new(), Vec::new());
    for (index, (link, rungs)) in plan.links.iter().zip(spans).enumerate() {
        let mut passage = Passage::new(take(Owner::Tunnel(index))?, rooms[link.from], rungs);
        match link.to {
            Owner::Chamber(to) => {
                (passage.to, passage.is_secret) = (Some(rooms[to]), to >= dug.public)
            }
            Owner::Outside(mouth) => mouths.push((dug.mouths[mouth], take(link.to)?, index)),
            _ => {}
        }
        passages.push(passage);
    }
    let site = Site::new(floors, passages, settings.scale)
        .ok_or(unparted("a way across every chamber"))?;
    Ok(Cave { site, mouths })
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

/// The chambers in the order that a party would come to them. Secret ones are last, so that no gap
/// in the numbers gives one away.
fn order(dug: &Dug) -> Vec<usize> {
    let public = dug.plan.network.tour(dug.mouths[0].chamber, |chamber| chamber < dug.public);
    public.into_iter().chain(dug.public..dug.plan.chambers.len()).collect()
}
