//! Spreads the faces of a flat graph over the inside of its rim, with no edges crossing.

use crate::geom::{Point, Vec2};
use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

/// The faces cut into triangles, with vertices of their own, so that none can collapse.
pub struct Mesh {
    pub vertices: usize,
    triangles: Vec<[usize; 3]>,
}

impl Mesh {
    pub fn new(vertices: usize) -> Self {
        Self { vertices, triangles: Vec::new() }
    }

    /// Adds a vertex beside each step of `walk`, and gives them.
    pub fn line(&mut self, walk: &[usize]) -> Range<usize> {
        let lining = self.vertices..self.vertices + walk.len() - 1;
        for (step, own) in walk.windows(2).zip(lining.clone()) {
            self.triangles.push([step[0], step[1], own]);
            self.triangles.extend((own > lining.start).then(|| [own - 1, step[0], own]));
        }
        self.vertices = lining.end;
        lining
    }

    pub fn fill(&mut self, mut face: Vec<usize>) {
        if BTreeSet::from_iter(&face).len() < face.len() {
            face.push(face[0]);
            let lining = self.line(&face);
            self.triangles.push([lining.end - 1, face[0], lining.start]);
            face = lining.collect();
        }
        self.triangles.extend(
            (0..face.len()).map(|at| [face[at], face[(at + 1) % face.len()], self.vertices]),
        );
        self.vertices += 1;
    }

    /// Gives `places` to all the vertices within the `rim`, which has its own.
    pub fn spread(&self, rim: &[usize], places: &mut [Point]) {
        let mut opposite = vec![Vec::new(); self.vertices];
        for &[a, b, c] in &self.triangles {
            [(a, b, c), (b, c, a), (c, a, b)]
                .into_iter()
                .for_each(|(own, next, last)| opposite[own].push([next, last]));
        }
        let inward = inward(rim, &opposite);
        // With even weights each ring would be a fraction of the one round it, so each vertex's parent pulls hardest.
        let by_parent = |&[vertex, parent]: &[usize; 2]| {
            opposite[vertex].iter().map(|&[next, _]| (next, 1.0)).chain([(parent, 12.0)]).collect()
        };
        let mut pulls: Vec<Pulls> = inward.iter().map(by_parent).collect();
        // Rounding can turn over what is crushed all the same. The weights that hold the rest apart then mend it.
        for _ in 0..12 {
            balance(&inward, &pulls, places);
            even_out(&inward, &opposite, places);
            let is_clockwise = |&[a, b, c]: &[usize; 3]| {
                (places[b] - places[a]).cross(places[c] - places[a]) > 0.0
            };
            if self
                .triangles
                .iter()
                .all(|own| is_clockwise(own) == is_clockwise(&self.triangles[0]))
            {
                return;
            }
            pulls =
                inward.iter().map(|&[vertex, _]| mean_values(vertex, &opposite, places)).collect();
        }
    }
}

/// For each vertex, the far edge of each of its triangles.
type Opposite = [Vec<[usize; 2]>];

/// The vertices off the `rim`, breadth first, each with the one that leads to it.
fn inward(rim: &[usize], opposite: &Opposite) -> Vec<[usize; 2]> {
    let (mut seen, mut waiting) = (BTreeSet::from_iter(rim), VecDeque::from_iter(rim));
    let mut order = Vec::new();
    while let Some(&parent) = waiting.pop_front() {
        for vertex in opposite[parent].iter().flatten().filter(|vertex| seen.insert(vertex)) {
            order.push([*vertex, parent]);
            waiting.push_back(vertex);
        }
    }
    order
}

/// Neighbours with their weights.
type Pulls = Vec<(usize, f64)>;

/// Puts each vertex at a weighted mean of its neighbours, which crosses no edges (Tutte, and Floater).
fn balance(inward: &[[usize; 2]], pulls: &[Pulls], places: &mut [Point]) {
    for _ in 0..400 {
        for (&[vertex, _], pulls) in inward.iter().zip(pulls) {
            let sum: Vec2 =
                pulls.iter().map(|&(other, weight)| places[other].to_vec2() * weight).sum();
            places[vertex] = (sum / pulls.iter().map(|pull| pull.1).sum::<f64>()).to_point();
        }
    }
}

/// Floater's weights, which hold a vertex where it is unless one of its triangles is turned over.
fn mean_values(vertex: usize, opposite: &Opposite, places: &[Point]) -> Pulls {
    let pulls = |&[next, last]: &[usize; 2]| {
        let [a, b] = [next, last].map(|other| places[other] - places[vertex]);
        let half_angle = a.cross(b).abs() / (a.length() * b.length() + a.dot(b) + 1e-30) + 1e-9;
        [(next, half_angle / (a.length() + 1e-15)), (last, half_angle / (b.length() + 1e-15))]
    };
    opposite[vertex].iter().flat_map(pulls).collect()
}

/// Makes the triangles alike in area, and none a sliver. Each vertex takes a damped Newton step toward the least
/// sum of squared edges less the logarithms of areas, and such a step never turns a triangle over.
fn even_out(inward: &[[usize; 2]], opposite: &Opposite, places: &mut [Point]) {
    let tension = 0.05 * inward.len() as f64;
    for _ in 0..600 {
        for &[vertex, _] in inward {
            let (at, stiffness) = (places[vertex], tension * opposite[vertex].len() as f64);
            let (mut force, [mut xx, mut xy, mut yy]) = (Vec2::ZERO, [stiffness, 0.0, stiffness]);
            for &[next, last] in &opposite[vertex] {
                let (a, b) = (places[next] - at, places[last] - at);
                let push = (b - a).turn_90() / a.cross(b);
                force += push + a * tension;
                [xx, xy, yy] = [xx + push.x * push.x, xy + push.x * push.y, yy + push.y * push.y];
            }
            let step = Vec2::new(yy * force.x - xy * force.y, xx * force.y - xy * force.x)
                / (xx * yy - xy * xy);
            if step.is_finite() {
                places[vertex] += step / (1.0 + step.dot(force).abs().sqrt());
            }
        }
    }
}
