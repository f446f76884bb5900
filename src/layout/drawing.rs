//! A first drawing of a graph of rooms, with no ways crossing and nothing at its true size yet.

use super::planar;
use crate::geom::{Edges, Point, Rect, Vec2, bounds, heading, line, min_by_cost, square, unit};
use crate::seed::Dice;

/// Far enough to stand for the open air.
pub const SKY: f64 = 3000.0;
/// In cells.
const CURL: f64 = 14.0;
const LOOSE_TRIES: usize = 24;

/// Rooms as discs, and the ways between them. Lengths are in cells.
#[derive(Clone)]
pub struct Graph {
    pub radii: Vec<f64>,
    pub edges: Vec<Edge>,
    /// Ways out leave in this direction or its opposite.
    pub outward: Vec2,
    /// Whether ways should run with the grid.
    pub is_square: bool,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: usize,
    /// `None` leads outside.
    pub to: Option<usize>,
    /// Half its width, with half the rock that must part it from another.
    pub radius: f64,
    /// The least length between the walls of its rooms.
    pub length: f64,
    pub direction: Option<Vec2>,
}

pub struct Drawing {
    /// How much to enlarge it, so that its most crowded parts have room to start in.
    pub(super) spread: f64,
    pub centres: Vec<Point>,
    /// Each edge from centre to centre. One that leads outside ends with a straight line to the [`SKY`].
    pub lines: Vec<Vec<Point>>,
}

impl Drawing {
    /// Straight ways of their own lengths if that crosses none, and else any flat drawing.
    pub fn of(graph: &Graph, dice: &mut Dice) -> Option<Self> {
        let distances = graph.distances();
        let mut loose = (0..LOOSE_TRIES).map(|attempt| {
            let heed = 1.0 - attempt as f64 / LOOSE_TRIES as f64;
            Self::by_stress(graph, &distances, heed, dice)
        });
        loose.find_map(|drawing| drawing).or_else(|| Self::by_faces(graph, dice))
    }

    /// Places rooms as far apart as the walks between them are long. `heed` is how much directions count.
    fn by_stress(
        graph: &Graph,
        distances: &[Vec<f64>],
        heed: f64,
        dice: &mut Dice,
    ) -> Option<Self> {
        const ROUNDS: usize = 30;
        let count = graph.radii.len();
        let mut centres: Vec<Point> =
            (0..count).map(|_| (dice.seed().offset() * 30.0).to_point()).collect();
        let mut pairs: Vec<[usize; 2]> =
            (0..count).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
        dice.shuffle(&mut pairs);
        for round in 0..ROUNDS {
            let rate = 4000.0 * 0.78f64.powi(round as i32);
            for &[a, b] in &pairs {
                let (apart, wanted) = (centres[b] - centres[a], distances[a][b]);
                // Long walks may curl, which saves paper.
                let wanted = wanted.min(CURL + (wanted - CURL) * 0.55);
                let shift =
                    (apart - unit(apart) * wanted) * (0.5 * (rate / (wanted * wanted)).min(1.0));
                (centres[a], centres[b]) = (centres[a] + shift, centres[b] - shift);
            }
            for edge in &graph.edges {
                let Some((to, direction)) = edge.to.zip(edge.direction) else { continue };
                let shift = (centres[to] - centres[edge.from] - direction * graph.span(edge))
                    * (0.3 * heed);
                (centres[edge.from], centres[to]) =
                    (centres[edge.from] + shift, centres[to] - shift);
            }
        }
        // The main entrance is turned to the front, unless directions say how the whole is to lie.
        let middle = centres.iter().map(|centre| centre.to_vec2()).sum::<Vec2>() / count as f64;
        let front = unit(centres[graph.edges[0].from].to_vec2() - middle);
        let has_directions = graph.edges.iter().any(|edge| edge.to.and(edge.direction).is_some());
        for centre in &mut centres {
            let own = centre.to_vec2() - middle;
            let turned =
                graph.outward * own.dot(front) + graph.outward.turn_90() * front.cross(own);
            *centre = if has_directions { own } else { turned }.to_point();
        }
        let line = |(index, edge): (usize, &Edge)| {
            let ends = |edge: &Edge| [Some(edge.from).min(edge.to), Some(edge.from).max(edge.to)];
            let twins =
                graph.edges[..index].iter().filter(|other| ends(other) == ends(edge)).count()
                    as f64;
            let from = centres[edge.from];
            let Some(to) = edge.to.map(|to| centres[to]) else {
                let side = edge
                    .direction
                    .map(|own| own.dot(graph.outward))
                    .filter(|side| side.abs() > 0.1 && heed > 0.5);
                let out = graph.outward
                    * side.unwrap_or(from.to_vec2().dot(graph.outward) + dice.spread(2.0)).signum();
                let porch = from + out * 2.0 + out.turn_90() * (1.5 * twins + dice.spread(0.5));
                return vec![from, porch, porch + out * SKY];
            };
            vec![
                from,
                from.midpoint(to) + unit(to - from).turn_90() * (twins * dice.between(1.0, 2.0)),
                to,
            ]
        };
        let lines = graph.edges.iter().enumerate().map(line).collect();
        Some(Self { spread: 1.0, centres, lines }).filter(Self::is_flat)
    }

    fn by_faces(graph: &Graph, dice: &mut Dice) -> Option<Self> {
        let outside = graph.radii.len();
        let edges: Vec<[usize; 2]> =
            graph.edges.iter().map(|edge| [edge.from, edge.to.unwrap_or(outside)]).collect();
        let places = planar::draw(outside, &edges, dice)?;
        let size =
            1.6 * graph.edges.iter().map(|edge| graph.span(edge).powi(2) / 4.0).sum::<f64>().sqrt();
        let laid = |(turn, hand): (Vec2, f64)| {
            let place =
                |own: &Point| ((turn * own.x + turn.turn_90() * own.y * hand) * size).to_point();
            let places: Vec<Point> = places.iter().map(place).collect();
            let line = |(edge, &middle): (&Edge, &Point)| {
                let sky =
                    middle + graph.outward * SKY.copysign(middle.to_vec2().dot(graph.outward));
                vec![places[edge.from], middle, edge.to.map_or(sky, |to| places[to])]
            };
            Self {
                spread: 4.0,
                lines: graph.edges.iter().zip(&places[outside + 1..]).map(line).collect(),
                centres: places[..outside].to_vec(),
            }
        };
        let agreement = |drawing: &Self| -> f64 {
            let wished = graph.edges.iter().zip(&drawing.lines);
            let wishes: f64 = wished
                .filter_map(|(edge, line)| Some(edge.direction?.dot(unit(line[2] - line[0]))))
                .sum();
            wishes + 2.0 * unit(drawing.lines[0][1].to_vec2()).dot(graph.outward)
        };
        let turns = (0..12).flat_map(|step| {
            [1.0, -1.0].map(|hand| (heading(f64::from(step * 30).to_radians()), hand))
        });
        min_by_cost(turns.map(laid), |drawing| -agreement(drawing)).filter(Self::is_flat)
    }

    /// The least rectangle round its rooms and bends.
    pub fn bounds(&self, graph: &Graph) -> Rect {
        let rooms =
            self.centres.iter().zip(&graph.radii).map(|(&centre, &radius)| square(centre, radius));
        let bends = self.lines.iter().flat_map(|points| &points[..points.len() - 1]);
        rooms.fold(bounds(bends.copied()), |all, room| all.union(room))
    }

    fn is_flat(&self) -> bool {
        Edges::new(self.lines.iter().flat_map(|points| line::segments(points)))
            .crossed()
            .next()
            .is_none()
    }
}

impl Graph {
    /// From centre to centre.
    pub(super) fn span(&self, edge: &Edge) -> f64 {
        self.radii[edge.from] + edge.length + edge.to.map_or(0.0, |to| self.radii[to])
    }

    /// The shortest walk between each two rooms (Floyd and Warshall).
    fn distances(&self) -> Vec<Vec<f64>> {
        let count = self.radii.len();
        let mut distances = vec![vec![f64::MAX / 4.0; count]; count];
        for edge in &self.edges {
            if let Some(to) = edge.to {
                (distances[edge.from][to], distances[to][edge.from]) =
                    (self.span(edge), self.span(edge));
            }
        }
        for by in 0..count {
            let onward = distances[by].clone();
            for row in &mut distances {
                let first = row[by];
                row.iter_mut().zip(&onward).for_each(|(walk, rest)| *walk = walk.min(first + rest));
            }
        }
        distances
    }
}
