//! Builds the parts of an architecture on the grid, each off a door of one before it, often in mirrored pairs.

use super::design::{self, Design, Form, Port, Size};
use crate::geom::{Convex, Point, Rect, cheapest_first, min_by_cost};
use crate::kinds::underground::attempt::Attempt;
use crate::kinds::underground::brief::{RoomBrief, Way};
use crate::kinds::underground::draft::Draft;
use crate::kinds::underground::sort::{Along, Bearing, Dealt, Part, way_of};
use crate::layout::{Corridor, Owner, Plan, STRIKES, drop_surrounded, remoteness, sprawl};
use crate::seed::Dice;
use kurbo::Affine;

/// A wall is one cell thick, less a hair for rounding.
pub const WALL: f64 = 0.98;
const PARENTS_TRIED: usize = 12;
const SPOTS_COMPARED: usize = 6;
const ROUNDS: usize = 40;
/// For so many rounds a part's wishes are heeded, and after them it goes anywhere.
const CHOOSY_ROUNDS: usize = 3;

pub struct Mason<'a> {
    pub designs: Vec<Design>,
    /// One for each of the first designs, which are those that others may open off.
    pub hosts: Vec<Host>,
    attempt: Attempt<'a>,
    aspect: f64,
    /// The rooms that may still have space beside them, with their strikes.
    frontier: Vec<(usize, u8)>,
}

pub struct Host {
    pub dealt: Dealt,
    pub ports: Vec<Port>,
    /// The reflection that takes it to its twin or to itself, and that room.
    pub mirror: Affine,
    pub twin: usize,
    /// How many flights above the first room it is.
    pub floor: f64,
}

/// A room to build, and what it wishes for.
struct Order<'a> {
    size: Size,
    part: &'a Part,
    /// The only room to build it off.
    host: Option<usize>,
    is_pair: bool,
    /// What a secret room should lie within.
    limit: Option<Rect>,
}

/// A room that could be built off a port of its parent.
#[derive(Clone)]
pub struct Spot {
    pub parent: usize,
    pub port: Port,
    pub design: Design,
    /// Half the width of the way to it.
    pub radius: f64,
}

impl Spot {
    fn corridor(&self) -> Corridor {
        Corridor {
            radius: self.radius,
            ..Corridor::along(vec![self.port.at, self.design.at(0.0, 0.0)])
        }
    }

    pub fn fits(&self, plan: &Plan, spacing: f64) -> bool {
        let is_foreign = |owner| owner != Owner::Chamber(self.parent);
        let is_clear = |piece: &Convex| plan.space.is_clear(piece, WALL + spacing, |_| true);
        // Its middle settles most spots before the room is shaped.
        is_clear(&Convex::Hull(vec![self.design.at(0.0, self.design.depth / 2.0)]))
            && self
                .corridor()
                .pieces(0.0)
                .all(|piece| plan.space.is_clear(&piece, WALL, is_foreign))
            && self.design.pieces().iter().all(is_clear)
    }

    /// Adds the room and the way to it, and gives its design.
    pub fn build(self, draft: &mut Draft, room: RoomBrief, way: Way) -> Design {
        let (corridor, design) = (self.corridor(), add_room(draft, self.design, room));
        draft.plan.add_corridor(self.parent, Owner::Chamber(design.room), corridor);
        draft.describe(way);
        design
    }
}

pub fn add_room(draft: &mut Draft, design: Design, room: RoomBrief) -> Design {
    let index = draft.plan.add_room(design.outline(), design.pieces(), design.stand_in());
    draft.rooms.push(room);
    Design { room: index, pair: index, ..design }
}

impl<'a> Mason<'a> {
    pub fn new(attempt: Attempt<'a>) -> Self {
        Self {
            designs: Vec::new(),
            hosts: Vec::new(),
            attempt,
            aspect: attempt.aspect(),
            frontier: Vec::new(),
        }
    }

    /// Builds so many numbered `rooms`, with the corridors between them. `open` is called once the first stands.
    pub fn build(
        &mut self,
        draft: &mut Draft,
        rooms: usize,
        open: impl FnOnce(&mut Draft, &Self) -> Option<()>,
        dice: &mut Dice,
    ) -> Option<()> {
        let (attempt, size) = (self.attempt, |part: &Part, dice: &mut Dice| {
            design::size(dice.pick::<String>(&part.forms))
        });
        let spine = attempt.sort.spine(rooms, attempt.variant, dice);
        let first = size(spine[0].part, dice);
        let middle = Point::new(attempt.start.x.floor() + 0.5, attempt.start.y.floor() + 0.5);
        let door = middle - attempt.inward * (f64::from(first.2 / 2) + 0.5);
        let design = add_room(
            draft,
            Design::new(first, door, attempt.inward, 1.0),
            spine[0].part.room(dice),
        );
        self.add_host(design, spine[0], 0.0);
        open(draft, self)?;

        let mut left = rooms - 1;
        let parts = spine[1..].iter().copied().chain(attempt.sort.branches(dice.seed().dice()));
        for (rank, dealt) in (1..).zip(parts) {
            let (part, due) =
                (dealt.part, spine.iter().skip(rank + 1).filter(|own| !own.part.junction).count());
            if left == 0 {
                break;
            }
            let host = (dealt.is_spine && part.off.is_empty()).then_some(self.hosts.len() - 1);
            let is_pair = left > due + 1 && dice.chance(part.pair);
            let order = Order { size: size(part, dice), part, host, is_pair, limit: None };
            let rounds = if part.junction { CHOOSY_ROUNDS } else { 2 * ROUNDS };
            let found = (0..rounds).find_map(|round| {
                if round == ROUNDS {
                    self.reopen_rim(&draft.plan);
                }
                Some((round, self.find(&draft.plan, &order, round, dice)?))
            });
            let Some((round, spots)) = found else {
                // A corridor is no loss, unless the plan is built round it.
                if part.junction && (!dealt.is_spine || attempt.number > 8) {
                    continue;
                }
                return None;
            };
            let way = if round < CHOOSY_ROUNDS { way_of(&part.way, dice) } else { Way::default() };
            let (room, index, mirror) =
                (part.room(dice), self.hosts.len(), self.hosts[spots[0].parent].mirror);
            left -= if part.junction { 0 } else { spots.len() };
            for spot in spots {
                let floor = self.hosts[spot.parent].floor + way.steps.unwrap_or(0.0);
                self.add_host(spot.build(draft, room.clone(), way), dealt, floor);
            }
            if let [own, twin] = &mut self.hosts[index..] {
                (own.mirror, own.twin, twin.mirror, twin.twin) = (mirror, index + 1, mirror, index);
                self.designs[index + 1].pair = index;
            }
        }
        Some(())
    }

    fn add_host(&mut self, design: Design, dealt: Dealt, floor: f64) {
        let (ports, twin) = (design::ports(&design.outline()), self.hosts.len());
        self.hosts.push(Host { dealt, ports, mirror: design.axis(), twin, floor });
        // Only a small plan may need to build off a closed room, and a long list is slow to rank.
        self.frontier.extend((!dealt.part.closed || twin < 60).then_some((twin, 0)));
        self.designs.push(design);
    }

    /// Lets the outermost rooms be built off again, for when closed ones have ringed a large plan in.
    fn reopen_rim(&mut self, plan: &Plan) {
        let mut rooms: Vec<usize> = (0..self.hosts.len()).collect();
        let rank =
            |room: usize| remoteness(plan, self.designs[room].bounds().center(), self.aspect);
        rooms.sort_by_cached_key(|&room| std::cmp::Reverse(rank(room).to_bits()));
        self.frontier = rooms.into_iter().take(8 * PARENTS_TRIED).map(|room| (room, 0)).collect();
    }

    /// Hides a small room as nearly within `limit` as it can.
    pub fn add_secret(&mut self, draft: &mut Draft, limit: Rect, dice: &mut Dice) -> Option<()> {
        use Form::*;
        let (size, part) = (
            *dice.pick(&[(Plain, 5, 4), (Plain, 3, 4), (Octagon, 5, 5), (Rotunda, 5, 5)]),
            Part::default(),
        );
        let mut spots = (0..2 * ROUNDS).find_map(|round| {
            if round == ROUNDS {
                // A room with no space beside it for a large one may have some for a secret.
                self.frontier = (0..self.hosts.len()).map(|room| (room, 0)).collect();
            }
            let (slack, size) =
                ((round / 3) as f64, [size, (Plain, 3, 4), (Plain, 3, 3)][round % 3]);
            let order = Order {
                size,
                part: &part,
                host: None,
                is_pair: false,
                limit: Some(limit.inflate(slack, slack)),
            };
            self.find(&draft.plan, &order, round, dice)
        })?;
        let room = RoomBrief { is_secret: true, ..RoomBrief::default() };
        self.designs.push(spots.pop()?.build(
            draft,
            room,
            Way { is_secret: true, ..Way::default() },
        ));
        Some(())
    }

    /// The rooms to try building off, best first.
    fn parents(&mut self, plan: &Plan, order: &Order, round: usize, dice: &mut Dice) -> Vec<usize> {
        drop_surrounded(&mut self.frontier, 3 * PARENTS_TRIED);
        if round > 0 && round != CHOOSY_ROUNDS {
            dice.shuffle(&mut self.frontier);
        } else {
            let rank =
                |room: usize| remoteness(plan, self.designs[room].bounds().center(), self.aspect);
            self.frontier
                .sort_by_cached_key(|&(room, strikes)| (strikes >= STRIKES, rank(room).to_bits()));
        }
        let suits = |&room: &usize| {
            let (Dealt { name, part, .. }, off) = (self.hosts[room].dealt, &order.part.off);
            match order.host {
                _ if order.limit.is_some() => !part.junction && (room > 0 || round > CHOOSY_ROUNDS),
                _ if round >= CHOOSY_ROUNDS => !part.closed || round > 2 * CHOOSY_ROUNDS,
                Some(host) => room == host,
                None => off.iter().any(|own| own == name) || (off.is_empty() && !part.closed),
            }
        };
        self.frontier.iter().map(|entry| entry.0).filter(suits).take(PARENTS_TRIED).collect()
    }

    /// How ill a port suits a part, or `None` if it faces the wrong way.
    fn misfit(&self, part: &Part, parent: usize, port: &Port) -> Option<f64> {
        let host = &self.designs[parent];
        let (ahead, depth) =
            (port.out.dot(host.ahead()), (port.at - host.at(0.0, 0.0)).dot(host.ahead()));
        let (suits, at) = match part.bearing {
            Bearing::Ahead => {
                (ahead > 0.5 || (host.form == Form::Bend && ahead > -0.5), Along::Middle)
            }
            Bearing::Axis => (port.out == self.attempt.inward, Along::Middle),
            Bearing::Aside => (ahead == 0.0, part.at),
            _ => (true, part.at),
        };
        suits.then(|| match at {
            Along::Anywhere if self.hosts[parent].dealt.part.junction => 0.0,
            Along::Anywhere => port.off_centre.min(1.0),
            Along::Middle => 9.0 * port.off_centre,
            Along::Near => 3.0 * depth,
            Along::Far => 3.0 * (host.depth - depth - 2.5).abs(),
        })
    }

    /// The best place for a room, and for its mirror image if it is one of a pair.
    fn find(
        &mut self,
        plan: &Plan,
        order: &Order,
        round: usize,
        dice: &mut Dice,
    ) -> Option<Vec<Spot>> {
        let plain = Part::default();
        let (part, is_pair) =
            (if round < CHOOSY_ROUNDS { order.part } else { &plain }, order.is_pair && round == 0);
        let spacing = if order.limit.is_none() { self.attempt.spacing() } else { 0.0 };
        let usual =
            if round < CHOOSY_ROUNDS && order.limit.is_none() { [1.0; 2] } else { [1.0, 3.0] };
        let [least, most] = part.gap.unwrap_or(usual).map(|gap| (gap + spacing) as usize);
        let gaps = [dice.count([least, most]), least, most + round.min(2)];
        let hand = dice.sign();
        let parents = self.parents(plan, order, round, dice);
        let mut offers = Vec::new();
        for &parent in &parents {
            let Host { ports, mirror, twin, dealt, .. } = &self.hosts[parent];
            let ways = if dealt.part.junction {
                0.0
            } else {
                plan.network.neighbours(parent).len() as f64
            };
            for &port in ports.iter().filter(|port| {
                !is_pair || self.hosts[*twin].ports.contains(&port.reflected(*mirror))
            }) {
                let Some(misfit) = self.misfit(part, parent, &port) else { continue };
                let radius = part
                    .width
                    .map(|width| width[0] / 2.0)
                    .filter(|&radius| self.is_wide_enough(plan, parent, port, order.size, radius));
                for (rank, gap) in
                    gaps.into_iter().enumerate().filter(|&(rank, gap)| !gaps[..rank].contains(&gap))
                {
                    let design =
                        Design::new(order.size, port.at + port.out * gap as f64, port.out, hand);
                    let (own, taken) =
                        (design.bounds(), design.bounds().union_pt(port.at + port.out * 0.5));
                    if (is_pair
                        && taken.inflate(WALL, WALL).overlaps(mirror.transform_rect_bbox(own)))
                        || order.limit.is_some_and(|limit| !limit.contains_rect(own))
                    {
                        continue;
                    }
                    let both =
                        if is_pair { own.union(mirror.transform_rect_bbox(own)) } else { own };
                    let oddness = misfit + 0.12 * ways * ways + if rank > 0 { 6.0 } else { 0.0 };
                    let cost = sprawl(plan, both, self.aspect)
                        + oddness
                        + (1.0 + 0.4 * self.attempt.looseness()) * dice.unit();
                    offers
                        .push((cost, Spot { parent, port, design, radius: radius.unwrap_or(0.5) }));
                }
            }
        }
        let costs: Vec<f64> = offers.iter().map(|offer| offer.0).collect();
        let fitting = |index: usize| {
            let spot =
                Some(&offers[index].1).filter(|spot| spot.fits(plan, spacing + part.apart))?;
            let twin = is_pair.then(|| self.twin(spot));
            twin.iter()
                .all(|twin| twin.fits(plan, spacing))
                .then(|| (costs[index], [spot.clone()].into_iter().chain(twin).collect::<Vec<_>>()))
        };
        let free: Vec<_> =
            cheapest_first(&costs).filter_map(fitting).take(SPOTS_COMPARED).collect();
        if free.len() < SPOTS_COMPARED && !is_pair && order.limit.is_none() {
            let is_full = |room: &usize| {
                parents.contains(room) && free.iter().all(|(_, spots)| spots[0].parent != *room)
            };
            self.frontier
                .iter_mut()
                .filter(|(room, _)| is_full(room))
                .for_each(|entry| entry.1 = entry.1.saturating_add(1));
        }
        // Having several neighbours is what makes loops possible.
        let cost = |(cost, spots): &(f64, Vec<Spot>)| {
            cost - 0.5
                * plan.chambers_in(spots[0].design.bounds().inflate(2.5, 2.5)).count().min(4) as f64
        };
        min_by_cost(free, cost).map(|(_, spots)| spots)
    }

    /// Whether the walls at both ends have room for a way of this `radius`.
    fn is_wide_enough(
        &self,
        plan: &Plan,
        parent: usize,
        port: Port,
        (form, width, _): Size,
        radius: f64,
    ) -> bool {
        let jambs = [1.0, -1.0]
            .map(|side| port.at - port.out * 0.01 + port.out.turn_90() * (radius - 0.1) * side);
        let is_in_wall = plan.built[parent]
            .as_ref()
            .is_some_and(|room| jambs.iter().all(|&jamb| room.contains(jamb)));
        is_in_wall && f64::from(width) >= 2.0 * radius && form != Form::Rotunda
    }

    fn twin(&self, spot: &Spot) -> Spot {
        let Host { mirror, twin, .. } = self.hosts[spot.parent];
        let design = Design { place: mirror * spot.design.place, ..spot.design.clone() };
        Spot { parent: twin, port: spot.port.reflected(mirror), design, ..*spot }
    }
}
