//! Packs chambers into the shape of the page, joining each to a neighbour as it lands.
//!
//! The tunnels dug here are the spanning network: a spot only counts if a tunnel reaches it, so no
//! chamber can be cut off later.

use super::{Cluster, Course, Joints, Owner, Plan};
use crate::geom::{Convex, Point, Rect, Vec2, cheapest_first, heading, unit};
use crate::seed::Dice;

/// The least rock between two chambers.
const CHAMBER_CLEARANCE: f64 = 1.3;
const PARENTS_TRIED: usize = 12;
const DIRECTIONS_TRIED: usize = 10;
/// How many free spots are slid into place and compared.
const SPOTS_COMPARED: usize = 3;
/// A chamber with no free spot beside it this many times is taken to be surrounded.
pub const STRIKES: u8 = 3;
const ROUNDS: usize = 60;

/// A chamber to place.
pub struct Request {
    pub cluster: Cluster,
    /// The rock to leave between it and the chamber that it is joined to.
    pub gap: f64,
    pub course: Course,
    /// Whether later chambers may be joined to it.
    pub leads_on: bool,
    /// What it should lie within. This gives a little with each round that fails.
    pub limit: Option<Rect>,
}

pub struct Packer {
    /// The page's height over its width.
    aspect: f64,
    /// The least rock between any two chambers.
    clearance: f64,
    /// When set, chambers lie along the joints from each other.
    joints: Option<Joints>,
    /// What a parent's ways so far count against it. High makes chains, and zero makes hubs.
    hub_cost: f64,
    /// The chambers that may still have room beside them, with their strikes.
    frontier: Vec<(usize, u8)>,
}

#[derive(Clone, Copy)]
struct Spot {
    parent: usize,
    offset: Vec2,
    cost: f64,
}

/// The width of the narrowest page of this `aspect` that holds `bounds` and their hatching.
pub fn page_width(bounds: Rect, aspect: f64) -> f64 {
    (bounds.width() + 3.0).max((bounds.height() + 3.0) / aspect)
}

impl Packer {
    pub fn new(aspect: f64, clearance: f64, joints: Option<Joints>) -> Self {
        Self {
            aspect,
            clearance: clearance.max(CHAMBER_CLEARANCE),
            joints,
            hub_cost: 0.2,
            frontier: vec![(0, 0)],
        }
    }

    pub fn shunning_hubs(self, hub_cost: f64) -> Self {
        Self { hub_cost, ..self }
    }

    /// Joins new chambers to these, even those that seemed surrounded, and to each other.
    pub fn reopen(&mut self, chambers: impl Iterator<Item = usize>) {
        self.frontier = chambers.map(|chamber| (chamber, 0)).collect();
    }

    pub fn narrow_to(&mut self, clearance: f64) {
        self.clearance = clearance.max(CHAMBER_CLEARANCE);
    }

    pub fn keep(&mut self, is_kept: impl Fn(usize) -> bool) {
        self.frontier.retain(|&(chamber, _)| is_kept(chamber));
    }

    /// Joins no more chambers to this one, so long as a few others are left to choose from.
    pub fn retire(&mut self, chamber: usize) {
        if self.frontier.len() > 4 {
            self.frontier.retain(|&(other, _)| other != chamber);
        }
    }

    /// Adds the chamber and its tunnel to `plan`, and gives its index.
    pub fn place(&mut self, plan: &mut Plan, request: &Request, dice: &mut Dice) -> Option<usize> {
        for round in 0..ROUNDS {
            for spot in self.best_spots(plan, request, round, dice) {
                let (index, cluster) = (plan.chambers.len(), request.cluster.moved(spot.offset));
                if let Some(tunnel) =
                    plan.route(spot.parent, (index, &cluster), request.course, dice)
                {
                    plan.add_chamber(cluster);
                    plan.add_link(spot.parent, Owner::Chamber(index), tunnel);
                    self.frontier.extend(request.leads_on.then_some((index, 0)));
                    return Some(index);
                }
            }
        }
        None
    }

    fn best_spots(
        &mut self,
        plan: &Plan,
        request: &Request,
        round: usize,
        dice: &mut Dice,
    ) -> Vec<Spot> {
        self.rank_frontier(plan, round, dice);
        let (own_bounds, gap) = (request.cluster.bounds(), request.gap.max(self.clearance));
        let mut spots = Vec::with_capacity(PARENTS_TRIED * DIRECTIONS_TRIED);
        for &(parent, _) in self.frontier.iter().take(PARENTS_TRIED) {
            let host = &plan.chambers[parent];
            for _ in 0..DIRECTIONS_TRIED {
                let out = heading(match self.joints {
                    Some(joints) if round < 3 => joints.follow(dice),
                    _ => dice.angle(),
                });
                let distance = host.reach(out) + request.cluster.reach(-out) + gap + 0.01;
                let offset = host.centre() + out * distance - request.cluster.centre();
                spots.push(Spot {
                    parent,
                    offset,
                    cost: self.cost(plan, parent, own_bounds + offset),
                });
            }
        }
        let is_within = |spot: &Spot, slack: f64| {
            let slack = slack + 0.4 * round as f64;
            request.limit.is_none_or(|limit| {
                limit.inflate(slack, slack).contains_rect(own_bounds + spot.offset)
            })
        };
        spots.retain(|spot| is_within(spot, 2.0));
        let costs: Vec<f64> = spots.iter().map(|spot| spot.cost).collect();

        let mut free = Vec::new();
        let mut blocked = vec![0; PARENTS_TRIED];
        for spot in cheapest_first(&costs).map(|index| spots[index]) {
            if self.fits(plan, request, spot.parent, spot.offset) {
                free.extend(
                    Some(self.settled(plan, request, spot)).filter(|spot| is_within(spot, 0.0)),
                );
                if free.len() == SPOTS_COMPARED {
                    break;
                }
            } else if let Some(rank) = self.frontier.iter().position(|f| f.0 == spot.parent) {
                blocked[rank] += 1;
            }
        }
        for (entry, blocked) in self.frontier.iter_mut().zip(blocked) {
            entry.1 = entry.1.saturating_add(u8::from(blocked == DIRECTIONS_TRIED));
        }
        free.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        free
    }

    /// Puts the innermost chambers first, or any at all once those have failed.
    fn rank_frontier(&mut self, plan: &Plan, round: usize, dice: &mut Dice) {
        if self.frontier.len() <= PARENTS_TRIED {
            return;
        }
        drop_surrounded(&mut self.frontier, PARENTS_TRIED);
        if round > usize::from(STRIKES) {
            dice.shuffle(&mut self.frontier);
        } else {
            let aspect = self.aspect;
            let rank = |chamber: usize| remoteness(plan, plan.chambers[chamber].centre(), aspect);
            self.frontier.sort_by_cached_key(|&(chamber, _)| rank(chamber).to_bits());
        }
    }

    fn fits(&self, plan: &Plan, request: &Request, parent: usize, offset: Vec2) -> bool {
        request.cluster.ellipses.iter().all(|ellipse| {
            let shape = Convex::Ellipse(ellipse.moved(offset));
            let keeps_gap = |own: Convex| own.is_clear_of(&shape, request.gap);
            plan.space.is_clear(&shape, self.clearance, |_| true)
                && (request.gap <= self.clearance || plan.chambers[parent].shapes().all(keeps_gap))
        })
    }

    /// Slides a spot towards its parent and the middle of the page until rock stops it.
    fn settled(&self, plan: &Plan, request: &Request, mut spot: Spot) -> Spot {
        let goals = [plan.chambers[spot.parent].centre(), plan.bounds.center()];
        let goals = if self.joints.is_some() { &goals[..1] } else { &goals[..] };
        for stride in [1.2, 0.6, 0.3] {
            for &goal in goals {
                let further =
                    spot.offset + unit(goal - (request.cluster.centre() + spot.offset)) * stride;
                if self.fits(plan, request, spot.parent, further) {
                    spot.offset = further;
                }
            }
        }
        // Touching several neighbours is what makes loops possible.
        let bounds = request.cluster.bounds() + spot.offset;
        let touched = plan.chambers_in(bounds.inflate(1.0, 1.0)).count();
        Spot { cost: self.cost(plan, spot.parent, bounds) - 0.7 * touched.min(3) as f64, ..spot }
    }

    fn cost(&self, plan: &Plan, parent: usize, bounds: Rect) -> f64 {
        sprawl(plan, bounds, self.aspect)
            + self.hub_cost * plan.network.neighbours(parent).len().pow(2) as f64
    }
}

/// Drops the places that have had their strikes, so long as at least `kept` places are left.
pub fn drop_surrounded(frontier: &mut Vec<(usize, u8)>, kept: usize) {
    let mut spare = frontier.len().saturating_sub(kept);
    frontier.retain(|&(_, strikes)| {
        let is_surrounded = strikes >= STRIKES && spare > 0;
        spare -= usize::from(is_surrounded);
        !is_surrounded
    });
}

/// The cost of adding `bounds` to a plan, in cells: what the page would grow by, and lesser charges
/// for a poor fit and for lying far out.
pub fn sprawl(plan: &Plan, bounds: Rect, aspect: f64) -> f64 {
    let grown = plan.bounds.union(bounds);
    let misfit = (grown.width() + 3.0 - (grown.height() + 3.0) / aspect).abs();
    page_width(grown, aspect)
        + 0.22 * misfit
        + 0.35 * grown.area().sqrt()
        + 0.3 * remoteness(plan, bounds.center(), aspect)
}

/// Distance from the middle of the plan, by a measure whose circles are rounded pages.
pub fn remoteness(plan: &Plan, point: Point, aspect: f64) -> f64 {
    let offset = point - plan.bounds.center();
    let (x, y) = (offset.x, offset.y / aspect);
    (x * x * x * x + y * y * y * y).sqrt().sqrt()
}
