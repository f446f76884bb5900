//! Turns cells into tiles. The edges between cells follow jittered grid points.

use super::plan::Plan;
use crate::geom::{Noise, Point, Raster, Vec2, clamped, depth_within, ring_edges, square};
use crate::map::{Battlefield, Plot, Theme};
use crate::seed::Seed;

// In cells, at full freedom.
const JITTER: f64 = 0.15;
const WARP: f64 = 0.13;
/// How far the end of a cliff reaches into the ramp beside it.
const NARROWING: f64 = 0.1;
/// How far a site pushes the corners of its cell out.
const ELBOW_ROOM: f64 = 0.16;
/// How far a corner is drawn to the line between its neighbours. At a half, stairs become straight.
const EASING: f64 = 0.46;

/// With a `freedom` of 0 the cells stay square, and at 1 they are as natural as is safe.
pub fn refine(
    plan: &Plan,
    theme: Theme,
    cell_scale: usize,
    freedom: f64,
    seed: Seed,
) -> Battlefield {
    let cells = &plan.cells;
    let size = cells.cell_counts().map(|count| count * cell_scale + 2 * Battlefield::MARGIN);
    let mut field = Battlefield {
        theme,
        is_proved: plan.is_proved,
        cells: cells.clone(),
        tiles: Raster::cells(size, Plot::default()),
    };
    let (area, warp) = (cells.cell_area(), Noise::new(seed.split("warp"), 1.3));
    for node in cells.inner() {
        let quad = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|out| cells.place(node) + Vec2::from(out));
        let moved = quad.map(|corner| corner + shift(plan, corner, seed) * freedom);
        let steps = (0..4)
            .flat_map(|side| (0..4).map(move |step| (side, (side + 1) % 4, f64::from(step) / 4.0)));
        let ring: Vec<Point> = steps
            .map(|(from, to, share)| {
                let (ruled, point) =
                    (quad[from].lerp(quad[to], share), moved[from].lerp(moved[to], share));
                // What is on the grid's edge goes on past the margin.
                let beyond = |value: f64, end: f64| {
                    2.0 * (f64::from(value >= end) - f64::from(value <= 0.0))
                };
                field.place_of(
                    point
                        + warp.vector(point) * WARP * freedom
                        + Vec2::new(beyond(ruled.x, area.x1), beyond(ruled.y, area.y1)),
                )
            })
            .collect();
        field.tiles.fill(ring_edges(&ring), cells[node]);
    }
    field.tiles = rounded(&field.tiles, (0.22 * cell_scale as f64 * freedom).round());
    field
}

/// Where a grid point moves to.
fn shift(plan: &Plan, corner: Point, seed: Seed) -> Vec2 {
    let (cells, jitter) = (&plan.cells, seed.near(corner).offset() * JITTER);
    if depth_within(cells.cell_area(), corner) <= 0.0 {
        return jitter;
    }
    let quarters = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(Vec2::from);
    let plot = |quarter: usize| cells[cells.node(corner + quarters[quarter % 4])];
    let edges = (0..4).filter(|&quarter| plot(quarter) != plot(quarter + 1));
    let arms: Vec<Vec2> =
        edges.map(|quarter| quarters[quarter] + quarters[(quarter + 1) % 4]).collect();
    // A ramp between two cliffs is drawn in to a narrow way.
    let drop = |quarter: usize| plot(quarter).level.abs_diff(plot(quarter + 1).level);
    let is_jamb = (0..4).any(|quarter| drop(quarter) >= Plot::CLIFF);
    let ramps = (0..4).filter(|&quarter| is_jamb && drop(quarter) == 1);
    let jitter = jitter
        + ramps.map(|quarter| quarters[quarter] + quarters[(quarter + 1) % 4]).sum::<Vec2>()
            * NARROWING;
    let sites = quarters
        .into_iter()
        .filter(|&quarter| plan.all_sites().any(|site| site == cells.node(corner + quarter)));
    match (sites.reduce(|a, b| a + b), &arms[..]) {
        (Some(toward), _) => jitter / 2.0 - toward * 2.0 * ELBOW_ROOM,
        (None, &[a, b]) => jitter + (a + b) * EASING / 2.0,
        (None, _) => jitter,
    }
}

/// Gives each tile what is commonest within `reach` of it, which rounds corners and leaves no sliver.
fn rounded(tiles: &Raster<Plot>, reach: f64) -> Raster<Plot> {
    let (area, depths) = (tiles.cell_area().inset(-0.5), tiles.depths());
    tiles.par_map(|node, place| {
        if tiles.is_rim(node) || f64::from(depths[node]) >= reach {
            return if tiles.is_rim(node) { Plot::default() } else { tiles[node] };
        }
        let mut votes = vec![(tiles[node], 1)];
        for (_, near) in tiles
            .nodes_in(square(place, reach))
            .filter(|(_, near)| near.distance(place) < reach + 0.5)
        {
            let plot = tiles[tiles.node(clamped(near, area))];
            match votes.iter_mut().find(|vote| vote.0 == plot) {
                Some(vote) => vote.1 += 2,
                None => votes.push((plot, 2)),
            }
        }
        votes.into_iter().max_by_key(|vote| vote.1).map_or(tiles[node], |vote| vote.0)
    })
}
