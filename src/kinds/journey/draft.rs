//! A segment for each branch and a node for each stop, and which rules they break.

use super::patterns::{Book, Order, Rule, Scope, Sum};
use super::skeleton::{Branch, Skeleton};
use crate::seed::Dice;
use std::ops::Range;

const REAL_CHOICE: &str = "no branch is worse than its sibling in both risk and reward";

#[derive(Clone)]
pub struct Draft<'a> {
    book: &'a Book,
    pub skeleton: &'a Skeleton<'a>,
    pub segments: Vec<usize>,
    pub stops: Vec<Pick>,
}

#[derive(Clone, Copy, Default)]
pub struct Pick {
    pub node: usize,
    slot: usize,
    pub difficulty: usize,
    pub risk: f64,
    pub reward: f64,
}

pub struct Fault<'a> {
    pub rule: &'a str,
    /// About 1 for each stop that would have to change.
    pub amount: f64,
    /// Those that could mend it.
    pub stops: Range<usize>,
}

impl<'a> Draft<'a> {
    pub fn new(book: &'a Book, skeleton: &'a Skeleton, dice: &mut Dice) -> Self {
        let mut draft = Self {
            book,
            skeleton,
            segments: vec![usize::MAX; skeleton.branches.len()],
            stops: vec![Pick::default(); skeleton.owners.len()],
        };
        (0..skeleton.branches.len()).for_each(|branch| draft.roll_branch(branch, 0.001, dice));
        draft
    }

    /// A segment that a sibling has is less likely, by the factor `sameness`.
    pub fn roll_branch(&mut self, index: usize, sameness: f64, dice: &mut Dice) {
        let (book, branch) = (self.book, &self.skeleton.branches[index]);
        let is_taken = |segment: usize| {
            self.skeleton.branches.iter().zip(&self.segments).any(|(other, &own)| {
                own == segment && other.depth == branch.depth && other.stops != branch.stops
            })
        };
        let chosen = dice.weighted(branch.segments(book), |&segment| {
            book.segments[segment].weight * if is_taken(segment) { sameness } else { 1.0 }
        });
        self.segments[index] = chosen.expect("the skeleton has a segment for each branch");
        let segment = &book.segments[self.segments[index]];
        let (mut slots, step): (Vec<usize>, _) =
            ((0..segment.slots.len()).collect(), segment.step_after.unwrap_or(usize::MAX));
        if segment.order != Order::Written {
            dice.shuffle(&mut slots);
            slots.sort_by_key(|&slot| {
                (
                    slot >= step,
                    segment.order != Order::Any
                        && segment.slots[slot].is_bad != (segment.order == Order::BadFirst),
                )
            });
        }
        let key =
            dice.weighted(branch.key_slots(book, segment).filter(|_| branch.grants != 0), |_| 1.0);
        for (stop, slot) in branch.stops.clone().zip(slots) {
            self.stops[stop] = Pick {
                slot,
                difficulty: branch.difficulty + usize::from(slot >= step),
                ..Pick::default()
            };
            self.fill(stop, key == Some(slot), dice);
        }
    }

    pub fn roll_stop(&mut self, stop: usize, dice: &mut Dice) {
        self.fill(stop, self.book.nodes[self.stops[stop].node].is_key, dice);
    }

    fn fill(&mut self, stop: usize, is_key: bool, dice: &mut Dice) {
        let (book, pick) = (self.book, &mut self.stops[stop]);
        let segment = &book.segments[self.segments[self.skeleton.owners[stop]]];
        let nodes = self.skeleton.branch_of(stop).nodes(book, segment, pick.slot, is_key);
        pick.node = dice
            .weighted(nodes, |&node| book.nodes[node].weight)
            .expect("the segment has a node for each slot");
        let (node, growth) =
            (&book.nodes[pick.node], 1.0 + book.growth * (pick.difficulty - 1) as f64);
        (pick.risk, pick.reward) = ((node.risk * growth).round(), (node.reward * growth).round());
    }

    pub fn faults(&self) -> Vec<Fault<'a>> {
        let mut faults = Vec::new();
        self.check_nodes(&mut faults);
        self.check_siblings(&mut faults);
        self.book.rules.iter().for_each(|rule| self.check_rule(rule, &mut faults));
        faults
    }

    fn check_nodes(&self, faults: &mut Vec<Fault<'a>>) {
        let (links, node) = (&self.skeleton.links, |stop: usize| self.stops[stop].node);
        for link in links.iter().filter(|link| node(link.from) == node(link.to)) {
            let ends = self.book.nodes[node(link.to)].no_repeats.iter().flat_map(|rule| {
                [link.from, link.to].map(|stop| Fault { rule, amount: 0.5, stops: stop..stop + 1 })
            });
            faults.extend(ends);
        }
        for (index, own) in self.book.nodes.iter().enumerate() {
            let stops = || (0..self.stops.len()).filter(move |&stop| node(stop) == index);
            if let Some((most, rule)) =
                own.most.as_ref().filter(|(most, _)| stops().count() > *most)
            {
                let amount = 1.0 - *most as f64 / stops().count() as f64;
                faults.extend(stops().map(|stop| Fault { rule, amount, stops: stop..stop + 1 }));
            }
            if let Some((will_do, rule)) = &own.after {
                let unmet = self.skeleton.routes.reached_without(|stop| will_do[node(stop)]);
                let early = stops().filter(|stop| unmet.contains(stop));
                faults.extend(early.flat_map(|stop| {
                    [0, stop].map(|first| Fault { rule, amount: 0.5, stops: first..stop + 1 })
                }));
            }
        }
    }

    fn check_siblings(&self, faults: &mut Vec<Fault<'a>>) {
        let totals = |branch: &Branch| {
            self.stops[branch.stops.clone()]
                .iter()
                .fold([0.0; 2], |[risk, reward], pick| [risk + pick.risk, reward + pick.reward])
        };
        for stretch in
            self.skeleton.stretches.iter().map(|range| &self.skeleton.branches[range.clone()])
        {
            // A side branch has its lock or its hiding place against it, so it may be better otherwise.
            for (better, worse) in stretch
                .iter()
                .filter(|branch| branch.side.is_none())
                .flat_map(|better| stretch.iter().map(move |worse| (better, worse)))
            {
                let (a, b) = (totals(better), totals(worse));
                if a != b && a[0] <= b[0] && a[1] >= b[1] {
                    faults.extend([better, worse].map(|branch| Fault {
                        rule: REAL_CHOICE,
                        amount: 0.3,
                        stops: branch.stops.clone(),
                    }));
                }
            }
        }
    }

    fn check_rule(&self, rule: &'a Rule, faults: &mut Vec<Fault<'a>>) {
        let skeleton = self.skeleton;
        let (value, unit) = (
            |stop: usize| match &rule.sum {
                Sum::Risk => self.stops[stop].risk,
                Sum::Reward => self.stops[stop].reward,
                Sum::Stops(counts) => counts[self.stops[stop].node].into(),
            },
            |limit: f64| {
                if matches!(rule.sum, Sum::Stops(_)) { 1.0 } else { limit.max(10.0) / 10.0 }
            },
        );
        let branches = &skeleton.branches[skeleton
            .branches
            .partition_point(|branch| branch.rank < *rule.ranks.start())
            ..skeleton.branches.partition_point(|branch| branch.rank <= *rule.ranks.end())];
        let is_same_scope = |a: &Branch, b: &Branch| {
            rule.scope == Scope::Journey || (rule.scope == Scope::Rank && a.rank == b.rank)
        };
        for scope in branches
            .chunk_by(is_same_scope)
            .filter(|scope| scope.len() > 1 || scope[0].place.is_none())
        {
            let (last, first) = (&scope[scope.len() - 1], scope[0].stops.start);
            let end = last.depth + last.stops.len() - usize::from(last.place.is_some());
            let depths = rule.last.map_or(0..usize::MAX, |count| end.saturating_sub(count)..end);
            let counts = |stop: &usize| {
                (first..last.stops.end).contains(stop) && depths.contains(&skeleton.depth(*stop))
            };
            let [least, greatest, expected] = match rule.scope {
                Scope::Branch => [last.stops.clone().filter(counts).map(value).sum(); 3],
                _ => {
                    let measure = skeleton
                        .routes
                        .measure(|stop| if counts(&stop) { value(stop) } else { 0.0 });
                    [measure.least, measure.greatest, measure.expected]
                }
            };
            let over =
                |value: f64, limit: f64| (value - limit - 1e-9).max(0.0) / unit(limit.min(value));
            let lack = over(rule.least, least)
                + over(rule.possible, greatest)
                + over(rule.expected[0], expected);
            let excess = over(greatest, rule.most) + over(expected, rule.expected[1]);
            // Mending one route of many leaves the extremes as they were, but moves the mean.
            let fullness = expected / (1.0 + expected);
            let amount = lack * (2.0 - fullness) + excess * (1.0 + fullness);
            if amount > 0.0 {
                let first = (first..last.stops.end).find(counts).unwrap_or(first);
                faults.push(Fault { rule: &rule.citation, amount, stops: first..last.stops.end });
            }
        }
    }
}
