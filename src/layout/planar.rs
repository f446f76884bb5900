//! Whether a graph can be drawn flat, and a drawing of one that can.
//!
//! Faces are found by adding paths one at a time (Demoucron, Malgrange and Pertuiset).

use super::mesh::Mesh;
use crate::geom::{Point, heading};
use crate::seed::Dice;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::f64::consts::TAU;

/// The edges of all the embeddings that are compared.
const EMBEDDED_EDGES: usize = 1200;

type Neighbours = Vec<Vec<usize>>;

pub fn is_planar(vertices: usize, edges: &[[usize; 2]]) -> bool {
    let simple: BTreeSet<[usize; 2]> = edges.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
    vertices < 5 || faces(&biconnected(neighbours(vertices, simple.into_iter()))).is_some()
}

/// A place in the unit circle for each vertex and then for the middle of each edge, or `None` if the
/// graph is not planar. The vertex numbered `outside` stands for all that is round the circle, so the
/// middles of its edges lie on the rim.
pub fn draw(outside: usize, edges: &[[usize; 2]], dice: &mut Dice) -> Option<Vec<Point>> {
    let count = outside + 1 + edges.len();
    let halves =
        edges.iter().zip(outside + 1..).flat_map(|(&[a, b], middle)| [[a, middle], [middle, b]]);
    let mut graph = neighbours(count, halves);
    // A graph has many embeddings, and the order of the neighbours picks one. Deep nesting makes for long ways.
    let embeddings = (0..(EMBEDDED_EDGES / edges.len()).clamp(2, 60)).map(|_| {
        graph.iter_mut().for_each(|around| dice.shuffle(around));
        Some(own_faces(&graph, &faces(&biconnected(graph.clone()))?))
    });
    let faces = embeddings
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .min_by_key(|faces| nesting(faces, outside, count))?;

    let mut mesh = Mesh::new(count);
    let mut arcs = BTreeMap::new();
    for mut face in faces {
        if let Some(at) = face.iter().position(|&vertex| vertex == outside) {
            face.rotate_left(at);
            let walk = &face[1..];
            arcs.insert(walk[0], (mesh.line(walk), walk[walk.len() - 1]));
        } else {
            mesh.fill(face);
        }
    }
    let mut rim = vec![*arcs.keys().next()?];
    while let Some((lining, next)) = arcs.remove(&rim[rim.len() - 1]) {
        rim.extend(lining.chain([next]));
    }
    rim.pop();
    let (mut places, start) = (vec![Point::ZERO; mesh.vertices], dice.angle());
    for (index, &vertex) in rim.iter().enumerate() {
        places[vertex] = heading(start + TAU * index as f64 / rim.len() as f64).to_point();
    }
    mesh.spread(&rim, &mut places);
    places.truncate(count);
    Some(places)
}

/// How many faces lie between each of so many `vertices` and the `outside`, in all.
fn nesting(faces: &[Vec<usize>], outside: usize, vertices: usize) -> usize {
    let corners = faces
        .iter()
        .zip(vertices..)
        .flat_map(|(face, centre)| face.iter().map(move |&vertex| [vertex, centre]));
    let before = search(&neighbours(vertices + faces.len(), corners), outside, |_| true);
    (0..vertices).map(|vertex| path_back(&before, vertex).len()).sum()
}

/// The faces of `graph`, given those that it has with edges added. A face may pass a vertex more than once.
fn own_faces(graph: &Neighbours, faces: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let corners = faces.iter().flat_map(|face| {
        (0..face.len()).map(|at| [0, 1, 2].map(|on| face[(at + on) % face.len()]))
    });
    let onward: BTreeMap<[usize; 2], usize> = corners.map(|[a, b, c]| ([a, b], c)).collect();
    let mut left: BTreeSet<[usize; 2]> =
        onward.keys().copied().filter(|&[a, b]| graph[a].contains(&b)).collect();
    let mut own = Vec::new();
    while let Some(&[mut from, mut to]) = left.first() {
        let mut face = Vec::new();
        while left.remove(&[from, to]) {
            face.push(from);
            let mut next = onward[&[from, to]];
            while !graph[to].contains(&next) {
                next = onward[&[next, to]];
            }
            (from, to) = (to, next);
        }
        own.push(face);
    }
    own
}

fn neighbours(vertices: usize, edges: impl Iterator<Item = [usize; 2]>) -> Neighbours {
    let mut graph = vec![Vec::new(); vertices];
    edges.for_each(|edge| join(&mut graph, edge));
    graph
}

fn join(graph: &mut Neighbours, [a, b]: [usize; 2]) {
    graph[a].push(b);
    graph[b].push(a);
}

/// The vertices that `start` leads to through those that are `open`, each with the one before it.
fn search(graph: &Neighbours, start: usize, open: impl Fn(usize) -> bool) -> Vec<Option<usize>> {
    let (mut before, mut waiting) = (vec![None; graph.len()], VecDeque::from([start]));
    before[start] = Some(start);
    while let Some(vertex) = waiting.pop_front() {
        for &next in &graph[vertex] {
            if before[next].is_none() && open(next) {
                before[next] = Some(vertex);
                waiting.push_back(next);
            }
        }
    }
    before
}

fn path_back(before: &[Option<usize>], end: usize) -> Vec<usize> {
    std::iter::successors(Some(end), |&vertex| before[vertex].filter(|&next| next != vertex))
        .collect()
}

/// Adds edges until no one vertex holds the graph together. None of them can spoil its planarity.
fn biconnected(mut graph: Neighbours) -> Neighbours {
    while let Some(lost) = search(&graph, 0, |_| true).iter().position(Option::is_none) {
        join(&mut graph, [0, lost]);
    }
    for cut in 0..graph.len() {
        let mut last = graph[cut][0];
        loop {
            let reached = search(&graph, last, |vertex| vertex != cut);
            let Some(&next) = graph[cut].iter().find(|&&next| reached[next].is_none()) else {
                break;
            };
            join(&mut graph, [last, next]);
            last = next;
        }
    }
    graph
}

/// A part of the graph that is not drawn yet, and hangs on what is.
struct Fragment {
    contacts: Vec<usize>,
    /// From one contact to another.
    path: Vec<usize>,
}

/// The faces of a biconnected graph, all wound the same way.
fn faces(graph: &Neighbours) -> Option<Vec<Vec<usize>>> {
    let mut faces = vec![vec![0, graph[0][0]]];
    let (mut is_drawn, mut drawn_edges) = (vec![false; graph.len()], BTreeSet::new());
    let mut path = faces[0].clone();
    loop {
        path.iter().for_each(|&vertex| is_drawn[vertex] = true);
        drawn_edges
            .extend(path.windows(2).flat_map(|pair| [[pair[0], pair[1]], [pair[1], pair[0]]]));
        let mut faces_at = vec![Vec::new(); graph.len()];
        for (index, face) in faces.iter().enumerate() {
            face.iter().for_each(|&vertex| faces_at[vertex].push(index));
        }
        let homes = |fragment: Fragment| {
            let mut homes = faces_at[fragment.contacts[0]].clone();
            homes.retain(|face| {
                fragment.contacts.iter().all(|&contact| faces_at[contact].contains(face))
            });
            (homes, fragment.path)
        };
        let choices = fragments(graph, &is_drawn, &drawn_edges).into_iter().map(homes);
        let Some((homes, next)) = choices.min_by_key(|(homes, _)| homes.len()) else {
            return Some(faces);
        };
        path = next;
        let home = homes.into_iter().max_by_key(|&home| faces[home].len())?;
        let face = &mut faces[home];
        let start = face.iter().position(|&vertex| vertex == path[0])?;
        face.rotate_left(start);
        let end = face.iter().position(|vertex| Some(vertex) == path.last())?;
        let other = [&path[..], &face.split_off(end + 1)].concat();
        face.extend(path[1..path.len() - 1].iter().rev());
        faces.push(other);
    }
}

fn fragments(
    graph: &Neighbours,
    is_drawn: &[bool],
    drawn_edges: &BTreeSet<[usize; 2]>,
) -> Vec<Fragment> {
    let (mut found, mut before) = (Vec::new(), vec![None; graph.len()]);
    for contact in (0..graph.len()).filter(|&vertex| is_drawn[vertex]) {
        for &first in &graph[contact] {
            if is_drawn[first] && contact < first && !drawn_edges.contains(&[contact, first]) {
                found.push(Fragment { contacts: vec![contact, first], path: vec![contact, first] });
            }
            if is_drawn[first] || before[first].is_some() {
                continue;
            }
            before[first] = Some(first);
            let (mut fragment, mut waiting) =
                (Fragment { contacts: vec![contact], path: Vec::new() }, vec![first]);
            while let Some(vertex) = waiting.pop() {
                for &next in &graph[vertex] {
                    if is_drawn[next] && next != contact {
                        fragment.contacts.push(next);
                        if fragment.path.is_empty() {
                            fragment.path =
                                [vec![next], path_back(&before, vertex), vec![contact]].concat();
                        }
                    } else if !is_drawn[next] && before[next].is_none() {
                        before[next] = Some(vertex);
                        waiting.push(next);
                    }
                }
            }
            found.push(fragment);
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::is_planar;

    #[test]
    fn the_forbidden_graphs_are_planar_only_with_an_edge_less() {
        let complete: Vec<[usize; 2]> = (0..5).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
        let utilities: Vec<[usize; 2]> = (0..3).flat_map(|a| (3..6).map(move |b| [a, b])).collect();
        let petersen: Vec<[usize; 2]> =
            (0..5).flat_map(|a| [[a, (a + 1) % 5], [a, a + 5], [a + 5, (a + 2) % 5 + 5]]).collect();
        for edges in [complete, utilities] {
            assert!(!is_planar(8, &edges) && is_planar(8, &edges[1..]));
        }
        assert!(!is_planar(10, &petersen));
    }
}
