//! Packs built rooms on the grid: first along an axis, then in mirrored pairs and singly round it.

use super::design::{self, Design, Form, Port, Size};
use crate::geom::{Convex, Point, Rect, Vec2, cheapest_first, min_by_cost};
use crate::layout::{Corridor, Owner, Plan, STRIKES, drop_surrounded, remoteness, sprawl};
use crate::seed::Dice;
use kurbo::Affine;

/// A wall is one cell thick, less a hair for rounding.
pub const WALL: f64 = 0.98;
const STAIR_LENGTH: f64 = 3.0;
const PARENTS_TRIED: usize = 12;
const SPOTS_COMPARED: usize = 8;
const ROUNDS: usize = 40;
const ROOMS_PER_HALL: usize = 17;

pub struct Mason {
    pub designs: Vec<Design>,
    pub ports: Vec<Vec<Port>>,
    /// The reflection that takes each room to its twin or to itself, and that room.
    pub mirrors: Vec<(Affine, usize)>,
    /// The designs from this index on are secret.
    public: usize,
    aspect: f64,
    /// Extra rock round each room that is not secret.
    spacing: f64,
    /// How often rooms come in pairs.
    symmetry: f64,
    /// How often a room lies at the end of a long corridor.
    remoteness: f64,
    /// The rooms that may still have space beside them, with their strikes.
    frontier: Vec<(usize, u8)>,
}

/// A room that could be built off a port of its parent.
#[derive(Clone)]
struct Spot {
    parent: usize,
    port: Port,
    design: Design,
}

impl Spot {
    fn corridor(&self) -> Corridor {
        Corridor { spine: vec![self.port.at, self.design.at(0.0, 0.0)], is_through: true }
    }

    fn fits(&self, plan: &Plan, spacing: f64) -> bool {
        let is_foreign = |owner| owner != Owner::Chamber(self.parent);
        let is_clear = |piece: &Convex| plan.space.is_clear(piece, WALL + spacing, |_| true);
        // Its axis is within every room, and settles most spots before the room is shaped.
        let axis = [0.0, self.design.depth].map(|y| self.design.at(0.0, y));
        is_clear(&Convex::Hull(axis.into()))
            && self
                .corridor()
                .pieces(0.0)
                .all(|piece| plan.space.is_clear(&piece, WALL, is_foreign))
            && self.design.pieces().iter().all(is_clear)
    }
}

impl Mason {
    pub fn new(aspect: f64, spacing: f64, dice: &mut Dice) -> Self {
        let (designs, ports, mirrors, frontier) = Default::default();
        Self {
            designs,
            ports,
            mirrors,
            public: 0,
            aspect,
            spacing,
            symmetry: dice.between(0.45, 0.95),
            remoteness: *dice.pick(&[0.0, 0.25, 0.4, 0.6]),
            frontier,
        }
    }

    /// Builds so many `rooms`, and `stairs` up to the surface.
    pub fn build(
        &mut self,
        plan: &mut Plan,
        rooms: usize,
        stairs: usize,
        dice: &mut Dice,
    ) -> Option<()> {
        self.public = rooms;
        let ahead = *dice.pick(&[
            Vec2::new(0.0, -1.0),
            Vec2::new(0.0, -1.0),
            Vec2::new(0.0, 1.0),
            Vec2::new(1.0, 0.0),
            Vec2::new(-1.0, 0.0),
        ]);
        let hall = design::great_hall(dice);
        let door = Point::new(0.5, 0.5) - ahead * (f64::from(hall.2) / 2.0);
        self.add(plan, Design::new(hall, door, ahead, 1.0));
        // The porch is behind the hall, and the sanctum before it or to one side.
        let porch =
            (rooms > 2).then(|| self.extend(plan, -ahead, design::porch(dice), dice)).flatten();
        if stairs > 0 {
            let room = porch.unwrap_or(0);
            let turned = if porch.is_some() && dice.chance(0.3) {
                ahead.turn_90() * dice.sign()
            } else {
                -ahead
            };
            self.add_stair(plan, room, self.port_facing(room, turned)?)?;
        }
        if rooms > 4 {
            let side = if dice.chance(0.7) { ahead } else { ahead.turn_90() * dice.sign() };
            self.extend(plan, side, design::sanctum(dice), dice);
        }

        let mut deck = Vec::new();
        while self.designs.len() < rooms {
            if deck.is_empty() {
                deck = design::deck(dice);
                deck.reverse();
            }
            let left = rooms - self.designs.len();
            let is_hall = self.designs.len().is_multiple_of(ROOMS_PER_HALL) && left > 4;
            let size = if is_hall { design::great_hall(dice) } else { deck.pop()? };
            let is_pair = left > 1 && !is_hall && dice.chance(self.symmetry);
            (0..ROUNDS).find_map(|round| {
                self.place(plan, size, is_pair && round == 0, None, round, dice)
            })?;
        }
        (1..stairs).try_for_each(|_| self.add_back_stair(plan))
    }

    /// Hides a small room as nearly within `limit` as it can.
    pub fn add_secret(&mut self, plan: &mut Plan, limit: Rect, dice: &mut Dice) -> Option<()> {
        use Form::*;
        let size = *dice.pick(&[(Plain, 5, 4), (Plain, 5, 5), (Octagon, 5, 5), (Rotunda, 5, 5)]);
        (0..2 * ROUNDS).find_map(|round| {
            if round == ROUNDS {
                // A room with no space beside it for a large one may have some for a secret.
                self.frontier = (0..self.public).map(|room| (room, 0)).collect();
            }
            let slack = (round / 3) as f64;
            let size = [size, (Plain, 5, 4), (Plain, 3, 5)][round % 3];
            self.place(plan, size, false, Some(limit.inflate(slack, slack)), round, dice)
        })
    }

    fn add(&mut self, plan: &mut Plan, mut design: Design) -> usize {
        let (outline, index) = (design.outline(), self.designs.len());
        self.ports.push(design::ports(&outline));
        design.room = plan.add_room(outline, design.pieces(), design.stand_in());
        design.pair = index;
        self.mirrors.push((design.axis(), index));
        self.frontier.push((index, 0));
        self.designs.push(design);
        index
    }

    fn add_spot(&mut self, plan: &mut Plan, spot: Spot) -> usize {
        let (corridor, index) = (spot.corridor(), self.add(plan, spot.design));
        plan.add_corridor(spot.parent, Owner::Chamber(self.designs[index].room), corridor);
        index
    }

    fn port_facing(&self, room: usize, out: Vec2) -> Option<Port> {
        min_by_cost(self.ports[room].iter().copied().filter(|port| port.out == out), |port| {
            port.off_centre
        })
    }

    /// Builds a room off the middle of one side of the great hall.
    fn extend(
        &mut self,
        plan: &mut Plan,
        side: Vec2,
        size: Size,
        dice: &mut Dice,
    ) -> Option<usize> {
        let port = self.port_facing(0, side)?;
        let door = port.at + side * *dice.pick(&[1.0, 1.0, 2.0, 3.0]);
        let spot = Spot { parent: 0, port, design: Design::new(size, door, side, 1.0) };
        spot.fits(plan, 0.0).then(|| self.add_spot(plan, spot))
    }

    /// A stair out of the map, with nothing ever built beyond it.
    fn add_stair(&self, plan: &mut Plan, room: usize, port: Port) -> Option<()> {
        let corridor = |length: f64| Corridor {
            spine: vec![port.at, port.at + port.out * length],
            is_through: false,
        };
        let sky = corridor(plan.bounds.size().max_side() + 1000.0).pieces(0.0).next()?;
        plan.space.is_clear(&sky, WALL, |owner| owner != Owner::Chamber(room)).then(|| {
            plan.add_corridor(room, Owner::Reserved, corridor(STAIR_LENGTH));
            let beyond = Corridor {
                spine: vec![port.at + port.out * STAIR_LENGTH, port.at + port.out * 1000.0],
                is_through: false,
            };
            beyond.pieces(0.0).for_each(|piece: Convex| plan.space.insert(piece, Owner::Reserved));
            // The arrow that points in needs paper too.
            plan.bounds = plan.bounds.union_pt(port.at + port.out * (STAIR_LENGTH + 0.5));
        })
    }

    /// One more stair, far from the others and where it costs little paper.
    fn add_back_stair(&self, plan: &mut Plan) -> Option<()> {
        let others: Vec<Point> = plan
            .links
            .iter()
            .filter(|link| link.to == Owner::Reserved)
            .map(|link| link.tunnel.spine[0])
            .collect();
        let mut ports: Vec<(usize, Port)> = (0..self.ports.len())
            .flat_map(|room| self.ports[room].iter().map(move |&port| (room, port)))
            .collect();
        ports.sort_by_cached_key(|(_, port)| {
            let apart = others.iter().map(|other| other.distance(port.at)).fold(f64::MAX, f64::min);
            let grown =
                plan.bounds.union_pt(port.at + port.out * STAIR_LENGTH).size() - plan.bounds.size();
            let cost = 2.0 * (grown.width + grown.height + port.off_centre) - apart;
            (cost * 100.0) as i64
        });
        ports.into_iter().find_map(|(room, port)| self.add_stair(plan, room, port))
    }

    /// Builds one room, or a room and its mirror image. One with a `limit` is secret.
    fn place(
        &mut self,
        plan: &mut Plan,
        size: Size,
        is_pair: bool,
        limit: Option<Rect>,
        round: usize,
        dice: &mut Dice,
    ) -> Option<()> {
        self.rank_frontier(plan, round, dice);
        let is_remote = limit.is_none() && round == 0 && dice.chance(self.remoteness);
        let spacing = if limit.is_none() { self.spacing } else { 0.0 };
        let gaps = [1.0, 2.0, 3.0].map(|gap| gap + spacing + if is_remote { 2.0 } else { 0.0 });
        let spot = |parent: usize, port: Port, gap: f64, hand: f64| Spot {
            parent,
            port,
            design: Design::new(size, port.at + port.out * gap, port.out, hand),
        };
        // Only what a spot is made from is listed, as few of the hundreds are looked at again.
        let mut offers: Vec<(usize, &Port, f64, f64)> = Vec::with_capacity(512);
        let mut costs = Vec::with_capacity(512);
        for &(parent, _) in self.frontier.iter().take(PARENTS_TRIED) {
            let ways = plan.network.neighbours(parent).len() as f64;
            let (mirror, twin) = self.mirrors[parent];
            for port in &self.ports[parent] {
                if is_pair && !self.ports[twin].contains(&port.reflected(mirror)) {
                    continue;
                }
                for gap in gaps {
                    let hand = dice.sign();
                    let own = spot(parent, *port, gap, hand).design.bounds();
                    let other = if is_pair { mirror.transform_rect_bbox(own) } else { own };
                    let taken = own.union_pt(port.at);
                    if (is_pair
                        && taken.inflate(WALL, WALL).overlaps(mirror.transform_rect_bbox(taken)))
                        || limit.is_some_and(|limit| !limit.contains_rect(own))
                    {
                        continue;
                    }
                    let remoteness = |area: Rect| remoteness(plan, area.center(), self.aspect);
                    let both = own.union(other);
                    let outermost = if is_pair { remoteness(own) - remoteness(both) } else { 0.0 };
                    let cost = sprawl(plan, both, self.aspect) + 0.3 * outermost;
                    let oddness = port.off_centre.min(1.0) + 0.2 * gap + 0.12 * ways * ways;
                    costs.push(cost + oddness + 1.2 * dice.unit());
                    offers.push((parent, port, gap, hand));
                }
            }
        }
        let fitting = |index: usize| {
            let (parent, &port, gap, hand) = offers[index];
            let spot =
                Some(spot(parent, port, gap, hand)).filter(|spot| spot.fits(plan, spacing))?;
            let twin = is_pair.then(|| self.twin(&spot));
            twin.iter().all(|twin| twin.fits(plan, spacing)).then_some((costs[index], spot, twin))
        };
        let free: Vec<_> =
            cheapest_first(&costs).filter_map(fitting).take(SPOTS_COMPARED).collect();
        if free.len() < SPOTS_COMPARED && !is_pair && limit.is_none() {
            let tried = self.frontier.iter_mut().take(PARENTS_TRIED);
            tried
                .filter(|(room, _)| free.iter().all(|(_, spot, _)| spot.parent != *room))
                .for_each(|entry| entry.1 = entry.1.saturating_add(1));
        }
        // Touching several neighbours is what makes loops possible.
        let (_, spot, twin) = min_by_cost(free, |(cost, spot, _)| {
            let touched = plan.chambers_in(spot.design.bounds().inflate(1.5, 1.5)).count();
            cost - 0.8 * touched.min(4) as f64
        })?;
        let (mirror, index) = (self.mirrors[spot.parent].0, self.add_spot(plan, spot));
        if let Some(twin) = twin.map(|twin| self.add_spot(plan, twin)) {
            (self.mirrors[index], self.mirrors[twin]) = ((mirror, twin), (mirror, index));
            self.designs[twin].pair = index;
        }
        if limit.is_some() {
            self.frontier.pop();
        }
        Some(())
    }

    fn twin(&self, spot: &Spot) -> Spot {
        let (mirror, parent) = self.mirrors[spot.parent];
        let design = Design { place: mirror * spot.design.place, ..spot.design.clone() };
        Spot { parent, port: spot.port.reflected(mirror), design }
    }

    /// Puts the innermost rooms first, or any at all once those have failed.
    fn rank_frontier(&mut self, plan: &Plan, round: usize, dice: &mut Dice) {
        drop_surrounded(&mut self.frontier, 2 * PARENTS_TRIED);
        if round > 1 {
            return dice.shuffle(&mut self.frontier);
        }
        let rank =
            |room: usize| remoteness(plan, self.designs[room].bounds().center(), self.aspect);
        self.frontier
            .sort_by_cached_key(|&(room, strikes)| (strikes >= STRIKES, rank(room).to_bits()));
    }
}
