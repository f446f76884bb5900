//! Places chambers one at a time, each joined to a neighbour as it lands.
//!
//! The tunnels dug here are the spanning network: a spot only counts if a tunnel reaches it, so no
//! chamber can be cut off later.

use super::{Cluster, Course, Owner, Plan};
use crate::geom::{Convex, Point, Rect, cheapest_first, heading, unit};
use crate::seed::Dice;
use std::collections::BTreeMap;

/// The least rock between two chambers.
const CHAMBER_CLEARANCE: f64 = 1.3;
const PARENTS_TRIED: usize = 12;
const DIRECTIONS_TRIED: usize = 10;
/// How many free spots are slid into place and compared.
const SPOTS_COMPARED: usize = 3;
/// A chamber with no free spot beside it this many times is taken to be surrounded.
pub const STRIKES: u8 = 3;
const ROUNDS: usize = 60;
/// How many cells of page it is worth to give a fork its third way.
const LONE_FORK: f64 = 7.0;

/// For so many rounds a chamber's wishes are heeded, and after them it goes anywhere.
const CHOOSY_ROUNDS: usize = 4;

/// A chamber to place.
pub struct Request<'a> {
    pub cluster: Cluster,
    /// Whether it is only where tunnels meet.
    pub is_fork: bool,
    /// The rock to leave between it and the chamber that it is joined to.
    pub gap: f64,
    pub course: Course,
    /// The course to take instead if it cannot go where it wishes.
    pub usual_course: Course,
    /// Whether later chambers may be joined to it.
    pub leads_on: bool,
    /// What it should lie within. This gives a little with each round that fails.
    pub limit: Option<Rect>,
    /// The chambers that it wishes to be joined to.
    pub is_host: &'a dyn Fn(usize) -> bool,
    /// The chambers that it must not be joined to.
    pub is_barred: &'a dyn Fn(usize) -> bool,
    /// Rolls the angle at which it wishes to lie from a host, if it has any wish.
    pub aim: &'a dyn Fn(&Plan, usize, &mut Dice) -> Option<f64>,
    /// Whether it is turned to lie along that angle.
    pub is_turned: bool,
}

pub struct Placed {
    pub chamber: usize,
    pub host: usize,
    pub is_as_wished: bool,
}

pub struct Packer {
    /// The height over the width of the shape to grow into.
    aspect: f64,
    /// The least rock between any two chambers.
    clearance: f64,
    /// How much luck counts beside the growth of the page, in cells. At zero, chambers pack tightly.
    looseness: f64,
    /// The chambers that may still have room beside them, with their strikes.
    frontier: Vec<(usize, u8)>,
}

struct Spot {
    parent: usize,
    cluster: Cluster,
    is_aimed: bool,
    luck: f64,
}

/// The width of the narrowest page of this `aspect` that holds `bounds` and their hatching.
pub fn page_width(bounds: Rect, aspect: f64) -> f64 {
    (bounds.width() + 3.0).max((bounds.height() + 3.0) / aspect)
}

impl Packer {
    pub fn new(aspect: f64, clearance: f64, looseness: f64) -> Self {
        Self {
            aspect,
            clearance: clearance.max(CHAMBER_CLEARANCE),
            looseness,
            frontier: Vec::new(),
        }
    }

    /// Joins new chambers to these, even those that seemed surrounded, and to each other.
    pub fn reopen(&mut self, chambers: impl Iterator<Item = usize>) {
        self.frontier = chambers.map(|chamber| (chamber, 0)).collect();
    }

    pub fn narrow_to(&mut self, clearance: f64) {
        self.clearance = clearance.max(CHAMBER_CLEARANCE);
    }

    /// Adds the chamber and its tunnel to `plan`.
    pub fn place(&mut self, plan: &mut Plan, request: &Request, dice: &mut Dice) -> Option<Placed> {
        for round in 0..ROUNDS {
            let is_as_wished = round < CHOOSY_ROUNDS;
            let course = if is_as_wished { request.course } else { request.usual_course };
            for Spot { parent, cluster, .. } in self.best_spots(plan, request, round, dice) {
                let chamber = plan.chambers.len();
                if let Some(tunnel) = plan.route(parent, (chamber, &cluster), course, dice) {
                    if request.is_fork {
                        plan.add_fork(cluster)
                    } else {
                        plan.add_chamber(cluster)
                    };
                    plan.add_link(parent, Owner::Chamber(chamber), tunnel);
                    self.frontier.extend(request.leads_on.then_some((chamber, 0)));
                    return Some(Placed { chamber, host: parent, is_as_wished });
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
        let (is_choosy, gap) = (round < CHOOSY_ROUNDS, request.gap.max(self.clearance));
        let parents = self.frontier.iter().map(|entry| entry.0).filter(|&parent| {
            !(request.is_barred)(parent) && (!is_choosy || (request.is_host)(parent))
        });
        let mut spots = Vec::with_capacity(PARENTS_TRIED * DIRECTIONS_TRIED);
        for parent in parents.take(PARENTS_TRIED) {
            let host = &plan.chambers[parent];
            for _ in 0..DIRECTIONS_TRIED {
                let aim = (request.aim)(plan, parent, dice).filter(|_| is_choosy);
                let angle = aim.unwrap_or_else(|| dice.angle());
                let own = if request.is_turned {
                    request.cluster.aligned(angle)
                } else {
                    request.cluster.clone()
                };
                let out = heading(angle);
                let distance = host.reach(out) + own.reach(-out) + gap + 0.01;
                let cluster = own.moved(host.centre() + out * distance - own.centre());
                spots.push(Spot {
                    parent,
                    cluster,
                    is_aimed: aim.is_some(),
                    luck: self.looseness * dice.unit(),
                });
            }
        }
        let is_within = |spot: &Spot, slack: f64| {
            let slack = slack + 0.4 * round as f64;
            request.limit.is_none_or(|limit| {
                limit.inflate(slack, slack).contains_rect(spot.cluster.bounds())
            })
        };
        spots.retain(|spot| is_within(spot, 2.0));
        let costs: Vec<f64> = spots.iter().map(|spot| self.cost(plan, spot)).collect();

        let (mut free, mut blocked) = (Vec::new(), BTreeMap::new());
        for spot in cheapest_first(&costs).map(|index| &spots[index]) {
            if self.fits(plan, request, spot.parent, &spot.cluster) {
                free.extend(
                    Some(self.settled(plan, request, spot))
                        .filter(|(_, spot)| is_within(spot, 0.0)),
                );
                if free.len() == SPOTS_COMPARED {
                    break;
                }
            } else if !spot.is_aimed {
                *blocked.entry(spot.parent).or_insert(0) += 1;
            }
        }
        for (parent, strikes) in &mut self.frontier {
            *strikes =
                strikes.saturating_add(u8::from(blocked.get(parent) == Some(&DIRECTIONS_TRIED)));
        }
        free.sort_by(|a, b| a.0.total_cmp(&b.0));
        free.into_iter().map(|(_, spot)| spot).collect()
    }

    /// Puts the innermost chambers first, or any at all once those have failed.
    fn rank_frontier(&mut self, plan: &Plan, round: usize, dice: &mut Dice) {
        if self.frontier.len() <= PARENTS_TRIED {
            return;
        }
        drop_surrounded(&mut self.frontier, 2 * PARENTS_TRIED);
        if round > CHOOSY_ROUNDS + usize::from(STRIKES) || (1..CHOOSY_ROUNDS).contains(&round) {
            dice.shuffle(&mut self.frontier);
        } else {
            let aspect = self.aspect;
            let rank = |chamber: usize| remoteness(plan, plan.chambers[chamber].centre(), aspect);
            self.frontier.sort_by_cached_key(|&(chamber, _)| rank(chamber).to_bits());
        }
    }

    fn fits(&self, plan: &Plan, request: &Request, parent: usize, cluster: &Cluster) -> bool {
        cluster.shapes().all(|shape| {
            let keeps_gap = |own: Convex| own.is_clear_of(&shape, request.gap);
            plan.space.is_clear(&shape, self.clearance, |_| true)
                && (request.gap <= self.clearance || plan.chambers[parent].shapes().all(keeps_gap))
        })
    }

    /// Slides a spot towards its parent, and unless it is aimed towards the middle, until rock stops it.
    fn settled(&self, plan: &Plan, request: &Request, spot: &Spot) -> (f64, Spot) {
        let (goals, mut cluster) =
            ([plan.chambers[spot.parent].centre(), plan.bounds.center()], spot.cluster.clone());
        for stride in [1.2, 0.6, 0.3] {
            for &goal in &goals[..if spot.is_aimed { 1 } else { 2 }] {
                let further = cluster.moved(unit(goal - cluster.centre()) * stride);
                if self.fits(plan, request, spot.parent, &further) {
                    cluster = further;
                }
            }
        }
        // Having several neighbours is what makes loops possible.
        let touched = plan.chambers_in(cluster.bounds().inflate(2.0, 2.0)).count();
        let spot = Spot { cluster, ..*spot };
        (self.cost(plan, &spot) - 0.7 * touched.min(3) as f64, spot)
    }

    fn cost(&self, plan: &Plan, spot: &Spot) -> f64 {
        let ways = plan.network.neighbours(spot.parent).len();
        // A fork wants a third way, and no more.
        let crowding = match plan.forks.contains(&spot.parent) {
            true => {
                if ways < 3 {
                    -LONE_FORK
                } else {
                    2.0
                }
            }
            false => 0.2 * ways.pow(2) as f64,
        };
        sprawl(plan, spot.cluster.bounds(), self.aspect) + crowding + spot.luck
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
