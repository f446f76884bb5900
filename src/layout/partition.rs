//! Cuts a finished floor into one polygon for each chamber and tunnel.
//!
//! Cuts run from one wall vertex to another, so neighbours share exact points and their union has
//! no seam to draw.

use super::{Outline, Owner, Tunnel};
use crate::geom::{Edges, Line, Point, Polygon, Rect, line, min_by_cost, signed_area, square};
use std::collections::{BTreeMap, BTreeSet};

const RUNG_STEP: f64 = 0.3;
/// In vertices, with its branches.
const LONGEST_PASSAGE: usize = 600;

/// Two wall vertices that face each other across a tunnel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CrossSection {
    pub left: usize,
    pub right: usize,
}

/// A cross-section that parts two spaces.
#[derive(Clone, Debug)]
pub struct Gate {
    pub cross_section: CrossSection,
    pub behind: Owner,
    pub ahead: Owner,
}

/// The cross-sections along a tunnel, as far as it is `in_rock`. `walls` are those from before roughening,
/// which still follow the spine.
pub fn cross_sections(
    walls: &Edges,
    tunnel: &Tunnel,
    in_rock: impl Fn(Point) -> bool,
) -> Vec<CrossSection> {
    let reach = tunnel.radii.iter().copied().fold(0.0, f64::max) + 1.0;
    let mut cross_sections = Vec::new();
    line::walk(&tunnel.spine, RUNG_STEP / 2.0, |step| {
        let mut nearest = [(f64::MAX, None); 2];
        if in_rock(step.at) {
            walls.each_near(square(step.at, reach), |vertex, wall| {
                let offset = wall.p0 - step.at;
                let (aside, ahead) = (step.tangent.cross(offset), step.tangent.dot(offset));
                // A left wall runs against the tunnel's direction and a right wall with it.
                let runs = step.tangent.dot(wall.p1 - wall.p0) * aside < 0.0;
                let penalties = f64::from(!runs) + 4.0 * f64::from(ahead.abs() > aside.abs());
                let cost = aside * aside + 2.0 * ahead * ahead + penalties;
                let side = &mut nearest[usize::from(aside < 0.0)];
                if (cost, Some(vertex)) < *side {
                    *side = (cost, Some(vertex));
                }
            });
        }
        if let [(_, Some(left)), (_, Some(right))] = nearest {
            cross_sections.push(CrossSection { left, right });
        }
        RUNG_STEP
    });
    cross_sections.dedup();
    cross_sections
}

impl Outline {
    pub fn span(&self, cross_section: CrossSection) -> Line {
        Line::new(self.points[cross_section.left], self.points[cross_section.right])
    }

    /// The cross-sections that roughening has left open, with floor between the first and the last.
    /// None shares a vertex with the `taken` ends of other tunnels, and the `hearts` of the chambers
    /// at the tunnel's ends stay outside them.
    pub fn open_rungs(
        &self,
        walls: &Edges,
        planned: &[CrossSection],
        taken: &BTreeSet<usize>,
        hearts: &[Point],
    ) -> Option<Vec<CrossSection>> {
        let is_open = |cross_section: &CrossSection| {
            !taken.contains(&cross_section.left)
                && !taken.contains(&cross_section.right)
                && self.is_open(walls, *cross_section)
        };
        let are_apart = |a: CrossSection, b: CrossSection| {
            line::gap(self.span(a), self.span(b)) > 0.05
                && self
                    .floor_between(a, b, taken)
                    .is_some_and(|floor| !hearts.iter().any(|&heart| floor.contains(heart)))
        };
        let mut cross_sections: Vec<CrossSection> =
            planned.iter().copied().filter(is_open).collect();
        // An end that is much wider than the next cross-section in has strayed on to the chamber's wall.
        for _ in 0..2 {
            while let [.., inner, end] = cross_sections[..]
                && self.span(end).length() > self.span(inner).length() * 1.25
            {
                cross_sections.pop();
            }
            cross_sections.reverse();
        }
        for (front, back) in [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 2), (4, 4)] {
            if let Some(inner @ &[first, .., last]) =
                cross_sections.get(front..cross_sections.len().saturating_sub(back))
                && are_apart(first, last)
            {
                return Some(inner.to_vec());
            }
        }
        // A doorway too short for that gets the narrowest two cross-sections round its middle.
        let middle = *planned.get(planned.len() / 2)?;
        let step = |vertex: usize, by: i32| {
            (0..by.abs()).fold(vertex, |v, _| if by > 0 { self.next[v] } else { self.before(v) })
        };
        let shifts = (-3..=3).flat_map(|left| (-3..=3).map(move |right| [left, right]));
        let near = shifts.map(|[l, r]| {
            ([l, r], CrossSection { left: step(middle.left, -l), right: step(middle.right, r) })
        });
        let near: Vec<([i32; 2], CrossSection)> =
            near.filter(|(_, cross_section)| is_open(cross_section)).collect();
        let pairs = near.iter().flat_map(|a| near.iter().map(move |b| (a, b)));
        let pairs =
            pairs.filter(|(a, b)| a.0[0] < b.0[0] && a.0[1] < b.0[1] && are_apart(a.1, b.1));
        min_by_cost(pairs.map(|(a, b)| vec![a.1, b.1]), |pair| {
            pair.iter().map(|&cross_section| self.span(cross_section).length()).sum()
        })
    }

    /// The stretch of floor between two cross-sections, if the walls lead straight from one to the other.
    fn floor_between(
        &self,
        first: CrossSection,
        last: CrossSection,
        taken: &BTreeSet<usize>,
    ) -> Option<Polygon> {
        let mut ring = Vec::new();
        for (from, to) in [(first.right, last.right), (last.left, first.left)] {
            let mut vertex = from;
            while vertex != to {
                ring.push(self.points[vertex]);
                vertex = self.next[vertex];
                if ring.len() > LONGEST_PASSAGE
                    || taken.contains(&vertex)
                    || vertex == first.right
                    || vertex == last.left
                {
                    return None;
                }
            }
            ring.push(self.points[to]);
        }
        (signed_area(&ring) > 0.0).then(|| Polygon::new(vec![ring]))
    }

    /// Whether a cross-section runs over open floor all the way.
    fn is_open(&self, walls: &Edges, cross_section: CrossSection) -> bool {
        let sets_off_inward = |from: usize, to: usize| {
            let (corner, way) = (self.points[from], self.points[to] - self.points[from]);
            let leaving = self.points[self.next[from]] - corner;
            let arriving = corner - self.points[self.before(from)];
            let sides = [arriving.cross(way) > 1e-3, leaving.cross(way) > 1e-3];
            if arriving.cross(leaving) > 0.0 { sides == [true; 2] } else { sides != [false; 2] }
        };
        let span = self.span(cross_section);
        let mut grazes = false;
        walls.each_near(Rect::from_points(span.p0, span.p1), |vertex, wall| {
            let is_end = vertex == cross_section.left || vertex == cross_section.right;
            grazes |= !is_end && line::distance_to(span, wall.p0) < 0.02;
        });
        sets_off_inward(cross_section.left, cross_section.right)
            && sets_off_inward(cross_section.right, cross_section.left)
            && !grazes
            && !walls.cross(span)
    }

    fn before(&self, vertex: usize) -> usize {
        let ring = &self.rings[self.rings.partition_point(|ring| ring.end <= vertex)];
        if vertex == ring.start { ring.end - 1 } else { vertex - 1 }
    }

    /// The polygon of each owner. `pillars` gives a vertex and the owner of each ring that no gate
    /// touches. `None` if the gates do not part the owners.
    pub fn partition(
        &self,
        gates: &[Gate],
        pillars: &[(usize, Owner)],
    ) -> Option<BTreeMap<Owner, Polygon>> {
        // From each end of a gate: its other end, and the owner on the left of that crossing.
        let mut crossings = vec![None; self.points.len()];
        for &Gate { cross_section, behind, ahead } in gates {
            let taken = crossings[cross_section.right].replace((cross_section.left, behind));
            if taken
                .or(crossings[cross_section.left].replace((cross_section.right, ahead)))
                .is_some()
            {
                return None;
            }
        }
        let mut rings: BTreeMap<Owner, Vec<Vec<Point>>> = BTreeMap::new();
        let mut walked = vec![false; self.points.len()];
        let beside_gates = crossings.iter().flatten().copied();
        for (start, owner) in beside_gates.chain(pillars.iter().copied()) {
            let (mut ring, mut vertex) = (Vec::new(), start);
            while !std::mem::replace(&mut walked[vertex], true) {
                ring.push(self.points[vertex]);
                vertex = self.next[vertex];
                if let Some((across, beside)) = crossings[vertex] {
                    if beside != owner {
                        return None;
                    }
                    ring.push(self.points[vertex]);
                    vertex = across;
                }
            }
            rings.entry(owner).or_default().extend((!ring.is_empty()).then_some(ring));
        }
        let polygon = |(owner, mut rings): (Owner, Vec<Vec<Point>>)| {
            rings.sort_by_key(|ring| signed_area(ring) < 0.0);
            let outers = rings.iter().filter(|ring| signed_area(ring) > 0.0).count();
            (outers == 1).then(|| (owner, Polygon::new(rings)))
        };
        walked.iter().all(|&walked| walked).then(|| rings.into_iter().map(polygon).collect())?
    }
}
