//! Grows a flat drawing to its true sizes, and draws it together.
//!
//! Ways are strings that pull, and everything pushes its neighbours away. No point moves as much as half
//! its distance from any string, so none ever crosses (after Bertault's PrEd).

use super::drawing::{Drawing, Graph, SKY};
use crate::geom::{Line, Point, RectIndex, Vec2, bounds, line, square, unit};

/// A way's points between its rooms. The first and last stay just outside their walls.
const BENDS: usize = 4;
/// The mean lack of room, for each point, at which the drawing has shrunk enough.
const PRESSURE: f64 = 0.4;
const GRAVITY: f64 = 0.03;
const DOORSTEP: f64 = 0.3;
const LONGEST_MOVE: f64 = 0.35;
const MOVES_PER_SEARCH: usize = 3;
/// How much nearer than wanted two things may end up.
const TOLERANCE: f64 = 0.15;

struct Strings<'a> {
    graph: &'a Graph,
    /// The rock between two rooms.
    rock: f64,
    /// The rooms' centres, and then each edge's bends.
    points: Vec<Point>,
    speeds: Vec<Vec2>,
    /// The points of each edge, from centre to centre or to its last bend.
    chains: Vec<Vec<usize>>,
    /// For an edge that leads outside, the line from its last bend to the sky.
    skies: Vec<Vec2>,
}

/// A point that must keep so far from a segment. Both ends of that are the same for a room or a sky line.
struct Contact {
    point: usize,
    ends: [usize; 2],
    sky: Vec2,
    distance: f64,
}

impl Drawing {
    /// `None` if it has found no room for everything.
    pub fn untangled(&self, graph: &Graph, rock: f64) -> Option<Self> {
        let mut strings = Strings::new(graph, self, rock);
        // Shrinking the whole is safe, and what is crowded soon pushes back.
        strings.scale(self.spread);
        let mut stalled = 0;
        for _ in 0..400 {
            let has_room = strings.settle(1, 0.6).1 < PRESSURE;
            strings.scale(if has_room { 0.96 } else { 1.0 });
            stalled += usize::from(!has_room && strings.is_compact());
            if stalled == 40 {
                break;
            }
        }
        strings.settle(50, 1.0);
        for round in 0..30 {
            if strings.settle(6, if round < 2 { 0.3 } else { 0.05 }).0 < TOLERANCE {
                return Some(strings.drawing());
            }
            strings.scale(if round < 2 { 1.0 } else { 1.03 });
        }
        None
    }
}

impl<'a> Strings<'a> {
    fn new(graph: &'a Graph, drawing: &Drawing, rock: f64) -> Self {
        let (mut points, mut chains, mut skies) = (drawing.centres.clone(), Vec::new(), Vec::new());
        for (edge, own) in graph.edges.iter().zip(&drawing.lines) {
            let &[start, middle, end] = &own[..] else {
                unreachable!("a first drawing has one bend to a way")
            };
            chains.push(
                [edge.from]
                    .into_iter()
                    .chain(points.len()..points.len() + BENDS)
                    .chain(edge.to)
                    .collect(),
            );
            points.extend(match edge.to {
                Some(_) => {
                    [start.lerp(middle, 0.5), start.lerp(middle, 0.8), middle, middle.midpoint(end)]
                }
                None => [0.4, 0.6, 0.8, 1.0].map(|share| start.lerp(middle, share)),
            });
            skies.push(if edge.to.is_some() { Vec2::ZERO } else { unit(end - middle) * SKY });
        }
        Self { graph, rock, speeds: vec![Vec2::ZERO; points.len()], points, chains, skies }
    }

    fn drawing(&self) -> Drawing {
        let line = |(chain, &sky): (&Vec<usize>, &Vec2)| {
            let mut points: Vec<Point> = chain.iter().map(|&point| self.points[point]).collect();
            points.extend((sky != Vec2::ZERO).then(|| points[BENDS] + sky));
            points
        };
        Drawing {
            spread: 1.0,
            centres: self.points[..self.graph.radii.len()].to_vec(),
            lines: self.chains.iter().zip(&self.skies).map(line).collect(),
        }
    }

    /// Whether its ways and rooms take up a fair share of its ground.
    fn is_compact(&self) -> bool {
        let needed: f64 = self.graph.edges.iter().map(|edge| self.graph.span(edge).powi(2)).sum();
        bounds(self.points.iter().copied()).area() < 3.0 * needed
    }

    fn scale(&mut self, factor: f64) {
        self.points.iter_mut().for_each(|point| *point = (point.to_vec2() * factor).to_point());
    }

    /// Gives the worst lack of room at the end, and the mean for each point.
    fn settle(&mut self, searches: usize, tension: f64) -> (f64, f64) {
        let mut worst = (0.0, 0.0);
        for _ in 0..searches {
            let contacts = self.contacts();
            (0..MOVES_PER_SEARCH).for_each(|_| worst = self.step(&contacts, tension));
        }
        worst
    }

    /// All that could come too near before the next search.
    fn contacts(&self) -> Vec<Contact> {
        let (radii, edges) = (&self.graph.radii, &self.graph.edges);
        let margin = 2.0 * LONGEST_MOVE * MOVES_PER_SEARCH as f64;
        let reach = |point: usize| {
            radii.get(point).map_or_else(
                || edges[(point - radii.len()) / BENDS].radius,
                |radius| radius + self.rock / 2.0,
            )
        };
        let index = RectIndex::of(
            self.points.iter().enumerate().map(|(point, &at)| square(at, reach(point) + margin)),
        );
        let mut contacts = Vec::new();
        let mut add = |contact: Contact| {
            let gap = line::distance_to(self.segment(&contact), self.points[contact.point]);
            contacts.extend((gap < contact.distance + margin).then_some(contact));
        };
        for room in 0..radii.len() {
            for point in
                index.meeting(square(self.points[room], reach(room))).filter(|&other| other < room)
            {
                add(Contact {
                    point,
                    ends: [room; 2],
                    sky: Vec2::ZERO,
                    distance: reach(room) + reach(point),
                });
            }
        }
        for ((edge, chain), &sky) in edges.iter().zip(&self.chains).zip(&self.skies) {
            for rank in 0..=BENDS {
                let ends = [chain[rank], *chain.get(rank + 1).unwrap_or(&chain[rank])];
                let sky = if rank == BENDS { sky } else { Vec2::ZERO };
                let room = ends.into_iter().find(|&end| end < radii.len());
                let area = bounds([self.points[ends[0]], self.points[ends[1]] + sky])
                    .inflate(edge.radius, edge.radius);
                for point in index
                    .meeting(area)
                    .filter(|point| !ends.contains(point) && !chain[1..=BENDS].contains(point))
                {
                    let distance = match chain.iter().position(|&own| own == point) {
                        // A way may touch its own room only at the door.
                        Some(end) => {
                            let between =
                                if end == 0 { &chain[1..=rank] } else { &chain[rank + 1..=BENDS] };
                            let walked: f64 = between
                                .windows(2)
                                .map(|pair| self.points[pair[0]].distance(self.points[pair[1]]))
                                .sum();
                            radii[point] + (0.5 * walked).min(edge.radius + self.rock / 2.0)
                        }
                        None if room.is_some() => DOORSTEP,
                        None => reach(point) + edge.radius,
                    };
                    add(Contact { point, ends, sky, distance });
                }
            }
        }
        // The index gives them in no set order, and sums depend on it.
        contacts.sort_by_key(|contact| (contact.ends, contact.point));
        contacts
    }

    fn segment(&self, contact: &Contact) -> Line {
        Line::new(self.points[contact.ends[0]], self.points[contact.ends[1]] + contact.sky)
    }

    fn step(&mut self, contacts: &[Contact], tension: f64) -> (f64, f64) {
        let (mut forces, mut stiffness) = (self.pulls(tension), vec![1.0; self.points.len()]);
        let (mut close, mut worst, mut total) = (Vec::new(), 0.0f64, 0.0);
        for contact in contacts {
            let (segment, at) = (self.segment(contact), self.points[contact.point]);
            let along = segment.p1 - segment.p0;
            let share = ((at - segment.p0).dot(along) / along.hypot2().max(1e-12)).clamp(0.0, 1.0);
            let nearest = segment.p0 + along * share;
            let (gap, away) = (at.distance(nearest), unit(at - nearest));
            close.extend((gap < 2.5 * LONGEST_MOVE).then_some((contact, nearest, away, gap)));
            let lack = contact.distance - gap;
            if lack > 0.0 {
                (worst, total) = (worst.max(lack), total + lack);
                // The push grows without end as the gap closes, so that nothing is crushed.
                let urgency = 1.0 + 0.3 * lack / (gap + 1e-6);
                for (point, part) in [
                    (contact.point, 1.0),
                    (contact.ends[0], share - 1.0),
                    (contact.ends[1], -share),
                ] {
                    forces[point] += away * (0.5 * lack.min(1.5) * urgency * part);
                    stiffness[point] += 0.4 * urgency * part.abs();
                }
            }
        }
        for (index, speed) in self.speeds.iter_mut().enumerate() {
            *speed = *speed * 0.75 + forces[index] / stiffness[index];
            *speed *= (LONGEST_MOVE / speed.length().max(1e-12)).min(1.0);
        }
        // Each keeps to its own side of the line through the middle of the gap.
        for (contact, nearest, away, gap) in close {
            for (point, toward) in
                [(contact.point, -away), (contact.ends[0], away), (contact.ends[1], away)]
            {
                let room = (nearest + away * (gap / 2.0) - self.points[point])
                    .dot(toward)
                    .min(if contact.sky == Vec2::ZERO { f64::MAX } else { gap / 2.0 });
                let advance = self.speeds[point].dot(toward);
                self.speeds[point] *=
                    if advance > 0.8 * room { 0.8 * room.max(0.0) / advance } else { 1.0 };
            }
        }
        self.points.iter_mut().zip(&self.speeds).for_each(|(point, speed)| *point += *speed);
        (worst, total / self.points.len() as f64)
    }

    fn pulls(&self, tension: f64) -> Vec<Vec2> {
        let radii = &self.graph.radii;
        let mut forces = vec![Vec2::ZERO; self.points.len()];
        for (room, force) in forces.iter_mut().enumerate().take(radii.len()) {
            *force -= unit(self.points[room].to_vec2()) * (GRAVITY * tension);
        }
        let mut spring = |[a, b]: [usize; 2], pull: &dyn Fn(f64) -> f64| {
            let apart = self.points[b] - self.points[a];
            let force = unit(apart) * pull(apart.length());
            (forces[a], forces[b]) = (forces[a] + force, forces[b] - force);
        };
        for (edge, chain) in self.graph.edges.iter().zip(&self.chains) {
            for pair in chain.windows(2) {
                match pair.iter().find_map(|&point| radii.get(point)) {
                    Some(radius) => spring([pair[0], pair[1]], &|length| {
                        (0.25 * (length - radius - DOORSTEP)).clamp(-0.3, 0.3)
                    }),
                    None => spring([pair[0], pair[1]], &|length| {
                        tension * (0.06 * (length - 0.3)).min(0.12)
                    }),
                }
            }
            let span = self.graph.span(edge);
            spring([edge.from, chain[chain.len() - 1]], &|length| {
                (0.2 * (length - span)).clamp(-0.4, 0.0)
            });
        }
        for (edge, chain) in self.graph.edges.iter().zip(&self.chains) {
            for three in chain.windows(3) {
                // Straightens each bend, without sliding it along its way.
                let [before, bend, after] = [0, 1, 2].map(|rank| self.points[three[rank]]);
                let force = (unit(before - bend) + unit(after - bend)) * (0.04 * tension.max(0.3));
                forces[three[1]] += force;
                [three[0], three[2]].into_iter().for_each(|end| forces[end] -= force / 2.0);
            }
            let end = chain[chain.len() - 1];
            let turn = edge.direction.map_or(Vec2::ZERO, |own| {
                (own - unit(self.points[end] - self.points[edge.from])) * (0.05 * tension)
            });
            (forces[end], forces[edge.from]) = (forces[end] + turn, forces[edge.from] - turn);
        }
        for edge in self.graph.edges.iter().filter(|_| self.graph.is_square) {
            let Some(to) = edge.to else { continue };
            let apart = self.points[to] - self.points[edge.from];
            let askew = if apart.x.abs() < apart.y.abs() {
                Vec2::new(apart.x, 0.0)
            } else {
                Vec2::new(0.0, apart.y)
            };
            let force = unit(askew) * (tension * (0.1 * askew.length()).min(0.12));
            (forces[edge.from], forces[to]) = (forces[edge.from] + force, forces[to] - force);
        }
        for (chain, &sky) in self.chains.iter().zip(&self.skies) {
            forces[chain[BENDS]] += sky * (0.04 * tension / SKY);
            forces[chain[0]] += sky * (0.1 * tension / SKY);
        }
        forces
    }
}
