//! Traces the borders between a grid's colours along blob tiles. Each border is found once and serves
//! both its sides, so that regions can neither overlap nor leave a gap.

use super::tiles::{Corner, Cut, Tiles};
use super::{ArcPath, Piece, Point, Raster};

/// In half cells.
type Spot = [i32; 2];

/// A line, or a quarter circle whose centre is on the left (`turn` 1) or the right (-1).
#[derive(Clone, Copy)]
struct Step {
    from: Spot,
    to: Spot,
    turn: i32,
}

impl Step {
    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, turn: -self.turn }
    }

    fn way(self) -> Spot {
        [0, 1].map(|axis| (self.to[axis] - self.from[axis]).signum())
    }
}

pub struct Border {
    /// The lower colour, which is on the left, and the higher.
    pub colors: [u32; 2],
    steps: Vec<Step>,
}

impl Border {
    /// Every border of a raster of [`Raster::cells`] whose rim is `OUTSIDE`.
    pub fn trace(colors: &Raster<u32>) -> Vec<Self> {
        let mut steps = steps(colors);
        steps.sort_by_key(|(colors, _)| *colors);
        let of_pair = |steps: &[([u32; 2], Step)]| {
            let ends: Vec<[Spot; 2]> = steps.iter().map(|(_, step)| [step.from, step.to]).collect();
            let border = |chain: Vec<usize>| Self {
                colors: steps[0].0,
                steps: merged(chain.into_iter().map(|index| steps[index].1)),
            };
            chains(&ends).into_iter().map(border).collect::<Vec<_>>()
        };
        steps.chunk_by(|a, b| a.0 == b.0).flat_map(of_pair).collect()
    }

    pub fn arc_path(&self) -> ArcPath {
        ArcPath(pieces(&self.steps).collect())
    }
}

/// The borders of one ring, each by its index and whether it is followed backwards.
pub type Ring = Vec<(usize, bool)>;

/// The rings round one colour, which is on their left.
pub fn rings(borders: &[Border], color: u32) -> Vec<Ring> {
    let own = borders.iter().enumerate().filter(|(_, border)| border.colors.contains(&color));
    let own: Ring = own.map(|(index, border)| (index, border.colors[1] == color)).collect();
    let ends = own.iter().map(|&(index, is_backwards)| {
        let steps = &borders[index].steps;
        let (first, last) = (steps[0].from, steps[steps.len() - 1].to);
        if is_backwards { [last, first] } else { [first, last] }
    });
    let chains = chains(&ends.collect::<Vec<_>>());
    chains.into_iter().map(|chain| chain.into_iter().map(|link| own[link]).collect()).collect()
}

/// Rings as one path.
pub fn outline(borders: &[Border], rings: &[Ring]) -> ArcPath {
    let mut arc_path = ArcPath::default();
    for ring in rings {
        let steps = ring.iter().flat_map(|&(index, is_backwards)| {
            let steps = &borders[index].steps;
            (0..steps.len()).map(move |n| {
                if is_backwards { steps[steps.len() - 1 - n].reversed() } else { steps[n] }
            })
        });
        arc_path.0.extend(pieces(&merged(steps)).chain([Piece::Close]));
    }
    arc_path
}

fn pieces(steps: &[Step]) -> impl Iterator<Item = Piece> {
    let point = |[x, y]: Spot| Point::new(f64::from(x) / 2.0, f64::from(y) / 2.0);
    let piece = move |step: &Step| match step.turn {
        0 => Piece::Line(point(step.to)),
        turn => Piece::Arc {
            to: point(step.to),
            radius: f64::from(turn * (step.to[0] - step.from[0]).abs()) / 2.0,
        },
    };
    std::iter::once(Piece::Move(point(steps[0].from))).chain(steps.iter().map(piece))
}

/// Every cut, and every half of a cell's side that parts two colours and that no cut has replaced.
fn steps(colors: &Raster<u32>) -> Vec<([u32; 2], Step)> {
    let (tiles, [width, height]) =
        (Tiles::new(colors), colors.cell_counts().map(|count| count as i32));
    let mut steps = Vec::new();
    let mut add = |left: u32, right: u32, step: Step| {
        steps.push(if left < right {
            ([left, right], step)
        } else {
            ([right, left], step.reversed())
        })
    };
    // One bit for each half of a cell's top side and of its left side.
    let mut replaced = vec![0u8; ((width + 1) * (height + 1)) as usize];
    let bit = |start: Spot, axis: usize| {
        (
            (start[1] / 2 * (width + 1) + start[0] / 2) as usize,
            1 << (2 * axis as i32 + start[axis] % 2),
        )
    };
    let cells = |width, height| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]));
    for cell in cells(width, height) {
        let own = tiles.color(cell);
        for across in [-1, 1] {
            let other = tiles.color([cell[0] + across, cell[1]]);
            for way in [[across, -1], [across, 1]].into_iter().filter(|_| other != own) {
                let corner = Corner { cell, way };
                let Some(cut) = tiles.cut(corner) else { continue };
                let tip = corner.vertex().map(|whole| 2 * whole);
                let [from, to] = [0, 1].map(|axis| {
                    let mut end = tip;
                    end[axis] -= way[axis] * cut.reach();
                    for along in end[axis].min(tip[axis])..end[axis].max(tip[axis]) {
                        let (index, bit) =
                            bit(if axis == 0 { [along, tip[1]] } else { [tip[0], along] }, axis);
                        replaced[index] |= bit;
                    }
                    end
                });
                let (from, to) = if way[0] == way[1] { (to, from) } else { (from, to) };
                add(own, other, Step { from, to, turn: i32::from(cut != Cut::Slope) });
            }
        }
    }
    for [x, y] in cells(width + 1, height + 1) {
        let own = tiles.color([x, y]);
        for (axis, other) in [(0, tiles.color([x, y - 1])), (1, tiles.color([x - 1, y]))] {
            for half in (0..2).filter(|_| other != own) {
                let [from, to] = [half, half + 1]
                    .map(|n| if axis == 0 { [2 * x + n, 2 * y] } else { [2 * x, 2 * y + n] });
                let (index, bit) = bit(from, axis);
                if replaced[index] & bit == 0 {
                    let (from, to) = if axis == 0 { (from, to) } else { (to, from) };
                    add(own, other, Step { from, to, turn: 0 });
                }
            }
        }
    }
    steps
}

/// Joins links end to start. Open chains are followed first, from where no link arrives.
fn chains(links: &[[Spot; 2]]) -> Vec<Vec<usize>> {
    let mut leaving: Vec<(Spot, usize)> = links.iter().map(|link| link[0]).zip(0..).collect();
    let mut arriving: Vec<Spot> = links.iter().map(|link| link[1]).collect();
    leaving.sort_unstable();
    arriving.sort_unstable();
    let heads = leaving.chunk_by(|a, b| a.0 == b.0).flat_map(|together| {
        let first = arriving.partition_point(|spot| *spot < together[0].0);
        together
            .iter()
            .skip(arriving[first..].iter().take_while(|spot| **spot == together[0].0).count())
    });
    let (mut is_used, mut chains) = (vec![false; links.len()], Vec::new());
    for &(mut spot, _) in heads.chain(&leaving) {
        let mut chain = Vec::new();
        loop {
            let onward = &leaving[leaving.partition_point(|link| link.0 < spot)..];
            let mut onward = onward.iter().take_while(|link| link.0 == spot);
            let Some(&(_, next)) = onward.find(|link| !is_used[link.1]) else { break };
            (is_used[next], spot) = (true, links[next][1]);
            chain.push(next);
        }
        chains.extend((!chain.is_empty()).then_some(chain));
    }
    chains
}

/// The steps, with each straight run as one.
fn merged(steps: impl Iterator<Item = Step>) -> Vec<Step> {
    let mut merged: Vec<Step> = Vec::new();
    for step in steps {
        match merged.last_mut() {
            Some(last) if last.turn == 0 && step.turn == 0 && last.way() == step.way() => {
                last.to = step.to
            }
            _ => merged.push(step),
        }
    }
    merged
}
