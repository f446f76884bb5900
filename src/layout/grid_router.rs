//! Routes corridors from cell to cell, each near a line of its own and a wall's width from all else.

use crate::geom::{Point, Rect, Vec2, line, square};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

type Cell = [i32; 2];
/// A cell, and the index in [`STEPS`] of the step that led there.
type State = (Cell, usize);
/// Where a door can be: its middle, its way out, and how far it is from the middle of its wall.
pub type Doorway = (Point, Vec2, f64);

const STEPS: [Cell; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
/// In cells: how far a corridor may stray from its line.
const STRAY: f64 = 4.5;
/// In cells of length.
const BEND: f64 = 3.0;
const TRESPASS: f64 = 6.0;
/// How far past its last bend a way out runs straight.
const STAIR: i32 = 3;

pub struct GridRouter {
    /// How many rooms and corridors each cell is in or beside.
    crowding: HashMap<Cell, u8>,
    /// For each way, how far its line is from each cell near it.
    distances: Vec<HashMap<Cell, f64>>,
    /// The least of those.
    nearest: HashMap<Cell, f64>,
}

fn cell_of(point: Point) -> Cell {
    [point.x.floor() as i32, point.y.floor() as i32]
}

fn middle([x, y]: Cell) -> Point {
    Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

fn cells_in(area: Rect) -> impl Iterator<Item = Cell> {
    let ([left, top], [right, bottom]) =
        (cell_of(area.origin()), cell_of(Point::new(area.x1, area.y1)));
    (top..=bottom).flat_map(move |y| (left..=right).map(move |x| [x, y]))
}

fn step_of(direction: Vec2) -> usize {
    STEPS.iter().position(|&[x, y]| direction.dot(Vec2::new(x.into(), y.into())) > 0.5).unwrap_or(0)
}

fn stepped([x, y]: Cell, step: usize, count: i32) -> Cell {
    [x + STEPS[step][0] * count, y + STEPS[step][1] * count]
}

impl GridRouter {
    pub fn new(rooms: impl Iterator<Item = Rect>, lines: &[Vec<Point>]) -> Self {
        let mut router =
            Self { crowding: HashMap::new(), distances: Vec::new(), nearest: HashMap::new() };
        rooms
            .flat_map(|room| cells_in(room.inflate(0.5, 0.5)))
            .for_each(|cell| *router.crowding.entry(cell).or_default() += 1);
        for points in lines {
            let mut distances = HashMap::new();
            for mut segment in line::segments(points) {
                // Only the start of a line to the sky matters.
                segment.p1 = segment.p0.lerp(
                    segment.p1,
                    if segment.length() > 1e3 { 8.0 / segment.length() } else { 1.0 },
                );
                for cell in
                    cells_in(Rect::from_points(segment.p0, segment.p1).inflate(STRAY, STRAY))
                {
                    let distance = line::distance_to(segment, middle(cell));
                    for known in [&mut distances, &mut router.nearest]
                        .into_iter()
                        .filter(|_| distance < STRAY)
                    {
                        known
                            .entry(cell)
                            .and_modify(|own: &mut f64| *own = own.min(distance))
                            .or_insert(distance);
                    }
                }
            }
            router.distances.push(distances);
        }
        router
    }

    /// The middle line of a corridor for `way`, from a door of one room to a door of another.
    pub fn between(&mut self, way: usize, from: &[Doorway], to: &[Doorway]) -> Option<Vec<Point>> {
        let ends: HashMap<State, f64> =
            self.free(to).map(|((cell, step), cost)| ((cell, (step + 2) % 4), cost)).collect();
        let path = self.search(way, from, |state| ends.get(&state).copied())?;
        Some(self.take(&path))
    }

    /// The same for one that ends going `outward`, at least as far as `porch`.
    pub fn outward(
        &mut self,
        way: usize,
        from: &[Doorway],
        porch: Point,
        outward: Vec2,
    ) -> Option<Vec<Point>> {
        let out = step_of(outward);
        let is_end = |(cell, step): State| {
            step == out
                && self.crowding(cell) == 0
                && (middle(cell) - porch).dot(outward) > -1.0
                && (1..STAIR + 2).all(|on| self.crowding(stepped(cell, out, on)) == 0)
        };
        let mut path = self.search(way, from, |state| is_end(state).then_some(0.0))?;
        let last = path[path.len() - 1].0;
        path.extend((1..STAIR).map(|on| (stepped(last, out, on), out)));
        Some(self.take(&path))
    }

    fn crowding(&self, cell: Cell) -> u8 {
        self.crowding.get(&cell).copied().unwrap_or(0)
    }

    /// The cell outside each door that only its own room is beside, with the door's cost.
    fn free(&self, doors: &[Doorway]) -> impl Iterator<Item = (State, f64)> {
        let states = doors.iter().map(|&(at, out, off_centre)| {
            ((cell_of(at + out * 0.5), step_of(out)), 0.4 * off_centre)
        });
        states.filter(|&((cell, _), _)| self.crowding(cell) == 1)
    }

    /// `ending` gives the cost of stopping in a state, if that is a goal.
    fn search(
        &self,
        way: usize,
        from: &[Doorway],
        ending: impl Fn(State) -> Option<f64>,
    ) -> Option<Vec<State>> {
        let toll = |cell: Cell| {
            let distance = *self.distances[way].get(&cell)?;
            // Another way will want the cells round its own line.
            let trespass = (distance - self.nearest[&cell] + 1.0).max(0.0)
                * f64::from(self.nearest[&cell] < distance);
            Some(1.0 + 0.15 * distance + TRESPASS * trespass)
        };
        let (mut before, mut waiting) = (HashMap::new(), BinaryHeap::new());
        let entry =
            |cost: f64, state: State, from: Option<State>| Reverse((cost.to_bits(), state, from));
        waiting.extend(
            self.free(from)
                .filter_map(|(state, cost)| Some(entry(cost + toll(state.0)?, state, None))),
        );
        while let Some(Reverse((cost, state, from))) = waiting.pop() {
            if before.contains_key(&state) {
                continue;
            }
            before.insert(state, from);
            if from.is_some() && ending(state).is_some() {
                let mut path: Vec<State> =
                    std::iter::successors(Some(state), |state| before[state]).collect();
                path.reverse();
                return Some(path);
            }
            for turn in [0, 1, 3].into_iter().take(if from.is_some() { 3 } else { 1 }) {
                let next = (stepped(state.0, (state.1 + turn) % 4, 1), (state.1 + turn) % 4);
                let extra = ending(next).or((self.crowding(next.0) == 0).then_some(0.0));
                let Some((toll, extra)) = toll(next.0).zip(extra) else { continue };
                waiting.push(entry(
                    f64::from_bits(cost) + toll + extra + if turn > 0 { BEND } else { 0.0 },
                    next,
                    Some(state),
                ));
            }
        }
        None
    }

    /// Keeps others away from a path, and gives its corners from wall to wall.
    fn take(&mut self, path: &[State]) -> Vec<Point> {
        let mut near: Vec<Cell> =
            path.iter().flat_map(|&(cell, _)| cells_in(square(middle(cell), 1.0))).collect();
        near.sort_unstable();
        near.dedup();
        near.into_iter().for_each(|cell| *self.crowding.entry(cell).or_default() += 1);
        let wall = |(cell, step): State, count: i32| {
            middle(cell).midpoint(middle(stepped(cell, step, count)))
        };
        let bends =
            path.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(|pair| middle(pair[0].0));
        [wall(path[0], -1)]
            .into_iter()
            .chain(bends)
            .chain([wall(path[path.len() - 1], 1)])
            .collect()
    }
}
