//! Places pieces on a grid as far apart as can be, with proof.
//!
//! The least squared distance between majors is made greatest. Among all such layouts, so is the
//! least from a minor to any other piece. Pairs of pieces that were both given do not count.

mod bits;
mod packing;

use crate::seed::Dice;
use bits::Bits;
use packing::Packing;

const MAJOR: usize = 0;
const MINOR: usize = 1;
/// The squared distance within which one cell is tried as a stand-in for another.
const BESIDE: usize = 9;

/// A column and a row.
pub type Cell = [usize; 2];

pub struct Dispersion {
    /// Up to 32 a side.
    pub size: [usize; 2],
    pub free: Vec<Cell>,
    /// The majors and minors that are already placed, on cells that are not free.
    pub given: [Vec<Cell>; 2],
    /// How many more of each. There must be free cells for them.
    pub wanted: [usize; 2],
    /// How many dead ends the search may meet.
    pub conflicts: u32,
}

pub struct Placed {
    /// The majors and the minors, with the given ones first.
    pub cells: [Vec<Cell>; 2],
    pub is_proved: bool,
}

pub fn squared_distance(a: Cell, b: Cell) -> usize {
    a[0].abs_diff(b[0]).pow(2) + a[1].abs_diff(b[1]).pow(2)
}

impl Dispersion {
    /// The dice break ties.
    pub fn solve(&self, dice: &mut Dice) -> Placed {
        let turn = Turn { size: self.size, flips: [0; 3].map(|_| dice.chance(0.5)) };
        let mut placed = match self.size[0] * self.size[1] {
            ..=192 => self.search::<3>(turn),
            193..=384 => self.search::<6>(turn),
            385..=640 => self.search::<10>(turn),
            _ => self.search::<16>(turn),
        };
        self.shuffle(&mut placed.cells, dice);
        placed
    }

    fn search<const WORDS: usize>(&self, turn: Turn) -> Placed {
        let mut best = Placed { cells: self.given.clone(), is_proved: true };
        self.fill(&mut best.cells, turn);
        let (beside, mut conflicts) = (turn.discs::<WORDS>(BESIDE), self.conflicts);
        let mut distances: Vec<usize> =
            turn.cells().map(|cell| squared_distance(cell, [0, 0])).collect();
        distances.sort_unstable();
        distances.dedup();
        for rank in [MAJOR, MINOR] {
            let reached = self.gaps(&best.cells);
            let settled = if rank == MINOR { turn.discs(reached[MAJOR]) } else { Vec::new() };
            let (mut untried, mut is_proved) = (above(&distances, reached[rank]), true);
            // Refuting a gap costs more than reaching one, so it is split below the middle.
            while let Some(&gap) = untried.get(untried.len().saturating_sub(1) / 3) {
                let gaps = if rank == MAJOR { [gap, 1] } else { [reached[MAJOR], gap] };
                let (discs, allowed) = (turn.discs(gap), conflicts.div_ceil(2));
                let near = [if rank == MAJOR { &discs[..] } else { &settled[..] }, &discs[..]];
                let mut packing =
                    Packing { near, beside: &beside, conflicts: allowed, chosen: Vec::new() };
                let fits = packing
                    .fits(self.open(turn, gaps), [self.wanted[MAJOR], self.wanted[MINOR] * rank]);
                conflicts -= allowed - packing.conflicts;
                if fits == Some(true) {
                    best.cells = self.given.clone();
                    packing
                        .chosen
                        .iter()
                        .for_each(|&(rank, index)| best.cells[rank].push(turn.cell(index)));
                    self.fill(&mut best.cells, turn);
                    untried = above(untried, self.gaps(&best.cells)[rank]);
                } else {
                    untried = &untried[..untried.partition_point(|&distance| distance < gap)];
                    is_proved = fits.is_some();
                }
            }
            best.is_proved &= is_proved;
        }
        best
    }

    /// The free cells that keep the `gaps` from the given pieces, for each rank.
    fn open<const WORDS: usize>(&self, turn: Turn, gaps: [usize; 2]) -> [Bits<WORDS>; 2] {
        [MAJOR, MINOR].map(|rank| {
            let open = self.free.iter().filter(|&&cell| keeps(gaps, &self.given, rank, cell));
            Bits::of(open.map(|&cell| turn.index(cell)))
        })
    }

    /// Adds each missing piece on the cell furthest from the others.
    fn fill(&self, cells: &mut [Vec<Cell>; 2], turn: Turn) {
        for rank in [MAJOR, MINOR] {
            while cells[rank].len() < self.given[rank].len() + self.wanted[rank] {
                let room = |cell: &&Cell| {
                    cells.iter().flatten().map(|&other| squared_distance(**cell, other)).min()
                };
                let furthest = *self
                    .free
                    .iter()
                    .max_by_key(|cell| (room(cell), turn.index(**cell)))
                    .expect("there are free cells enough");
                cells[rank].push(furthest);
            }
        }
    }

    /// The least squared distance between majors, and in a pair with a minor.
    fn gaps(&self, cells: &[Vec<Cell>; 2]) -> [usize; 2] {
        let ranked = |rank: usize| cells[rank].iter().map(move |&cell| (rank, cell));
        let mut gaps = [usize::MAX; 2];
        for (rank, cell) in
            [MAJOR, MINOR].into_iter().flat_map(|rank| ranked(rank).skip(self.given[rank].len()))
        {
            for (other_rank, other) in
                ranked(MAJOR).chain(ranked(MINOR)).filter(|other| other.1 != cell)
            {
                let gap = &mut gaps[rank.max(other_rank)];
                *gap = squared_distance(cell, other).min(*gap);
            }
        }
        gaps
    }

    /// Moves each piece to a random one of the cells that are just as good.
    fn shuffle(&self, cells: &mut [Vec<Cell>; 2], dice: &mut Dice) {
        let gaps = self.gaps(cells);
        for rank in [MINOR, MAJOR] {
            for _ in 0..self.wanted[rank] {
                cells[rank].remove(self.given[rank].len());
                let equals: Vec<&Cell> =
                    self.free.iter().filter(|&&cell| keeps(gaps, cells, rank, cell)).collect();
                cells[rank].push(**dice.pick(&equals));
            }
        }
    }
}

fn above(sorted: &[usize], floor: usize) -> &[usize] {
    &sorted[sorted.partition_point(|&value| value <= floor)..]
}

/// Whether a piece of this `rank` on `cell` would keep the `gaps` from `others`.
fn keeps(gaps: [usize; 2], others: &[Vec<Cell>; 2], rank: usize, cell: Cell) -> bool {
    [MAJOR, MINOR].into_iter().all(|other_rank| {
        others[other_rank]
            .iter()
            .all(|&other| squared_distance(cell, other) >= gaps[rank.max(other_rank)])
    })
}

/// One of the eight orders in which a grid can be read. The search prefers what it reads first.
#[derive(Clone, Copy)]
struct Turn {
    size: [usize; 2],
    /// From the right, from the bottom, and by columns.
    flips: [bool; 3],
}

impl Turn {
    fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.size[0] * self.size[1]).map(move |index| self.cell(index))
    }

    fn line_length(self) -> usize {
        self.size[usize::from(self.flips[2])]
    }

    fn flipped(self, cell: Cell) -> Cell {
        [0, 1].map(
            |axis| if self.flips[axis] { self.size[axis] - 1 - cell[axis] } else { cell[axis] },
        )
    }

    fn index(self, cell: Cell) -> usize {
        let [x, y] = self.flipped(cell);
        if self.flips[2] { x * self.size[1] + y } else { y * self.size[0] + x }
    }

    fn cell(self, index: usize) -> Cell {
        let (along, line) = (index % self.line_length(), index / self.line_length());
        self.flipped(if self.flips[2] { [line, along] } else { [along, line] })
    }

    /// For each index, those at a squared distance of less than `gap`.
    fn discs<const WORDS: usize>(self, gap: usize) -> Vec<Bits<WORDS>> {
        let (length, count) = (self.line_length(), self.size[0] * self.size[1]);
        let reaches: Vec<Option<usize>> = (0..count / length)
            .map(|apart| gap.checked_sub(apart * apart + 1).map(usize::isqrt))
            .collect();
        let disc = |index: usize| {
            let (along, mut disc) = (index % length, Bits::EMPTY);
            for line in 0..reaches.len() {
                if let Some(reach) = reaches[line.abs_diff(index / length)] {
                    let first = along.saturating_sub(reach);
                    disc.add_run(line * length + first, (along + reach + 1).min(length) - first);
                }
            }
            disc
        };
        (0..count).map(disc).collect()
    }
}
