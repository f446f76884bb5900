//! A journey's shape: its branches, the links between them, and where its keys and locks go.

use super::graph::Journey;
use super::patterns::{Area, Book, Place, Segment, Side, Stretch};
use super::routes::{Keys, Link, Routes};
use super::unsatisfiable;
use crate::seed::Dice;
use crate::{Error, Result};
use std::ops::Range;

pub struct Skeleton<'a> {
    pub areas: Vec<&'a Area>,
    pub branches: Vec<Branch<'a>>,
    /// The branches of each stretch, from left to right.
    pub stretches: Vec<Range<usize>>,
    /// The branch of each stop. Links lead only to later stops.
    pub owners: Vec<usize>,
    pub links: Vec<Link>,
    pub routes: Routes,
}

pub struct Branch<'a> {
    pub stretch: &'a Stretch,
    /// The start, a gate and the boss are each a branch of one stop.
    pub place: Option<Place>,
    pub side: Option<&'a Side>,
    /// Both from 1.
    pub rank: usize,
    pub difficulty: usize,
    /// How many stops come before it on a route.
    pub depth: usize,
    pub stops: Range<usize>,
    pub grants: Keys,
    pub needs: Keys,
}

impl Branch<'_> {
    /// The segments that it may be, whose every stop has a node for its rank.
    pub fn segments<'b>(&'b self, book: &'b Book) -> impl Iterator<Item = usize> {
        let listed = self.side.map_or(&self.stretch.segments, |side| &side.segments);
        listed.iter().copied().filter(move |&index| {
            let segment = &book.segments[index];
            match self.grants {
                0 => (0..segment.slots.len()).all(|slot| self.can_fill(book, segment, slot, false)),
                _ => self.key_slots(book, segment).next().is_some(),
            }
        })
    }

    /// The slots that can hold a key, while the others hold none.
    pub fn key_slots(&self, book: &Book, segment: &Segment) -> impl Iterator<Item = usize> {
        let slots = 0..segment.slots.len();
        slots.clone().filter(move |&key| {
            slots.clone().all(|slot| self.can_fill(book, segment, slot, slot == key))
        })
    }

    pub fn nodes(
        &self,
        book: &Book,
        segment: &Segment,
        slot: usize,
        is_key: bool,
    ) -> impl Iterator<Item = usize> {
        segment.slots[slot].nodes.iter().copied().filter(move |&node| {
            book.nodes[node].is_key == is_key && book.nodes[node].ranks.contains(&self.rank)
        })
    }

    fn can_fill(&self, book: &Book, segment: &Segment, slot: usize, is_key: bool) -> bool {
        self.nodes(book, segment, slot, is_key).next().is_some()
    }

    pub fn is_secret(&self) -> bool {
        self.side.is_some_and(|side| !side.is_locked)
    }
}

impl<'a> Skeleton<'a> {
    pub fn new(book: &'a Book, ranks: usize, dice: &mut Dice) -> Result<Self> {
        let (areas, branches, stretches, owners, links) = Default::default();
        let mut own =
            Self { areas, branches, stretches, owners, links, routes: Routes::new(&[], &[])? };
        let (mut difficulty, mut is_side_first) = (1, dice.chance(0.5));
        own.add_place(book, Place::Start, 1, 1, dice);
        for rank in 1..=ranks {
            // An area is less likely to come again at once.
            let is_last =
                |area: &Area| own.areas.last().is_some_and(|last| std::ptr::eq(*last, area));
            let area = dice
                .weighted(book.areas.iter().filter(|area| area.ranks.contains(&rank)), |area| {
                    area.weight * if is_last(area) { 0.1 } else { 1.0 }
                });
            let area = area.ok_or_else(|| {
                unsatisfiable(format!("no area is for rank {rank}"))
                    .with_hint("widen an area's `ranks`, or ask for fewer ‘ranks’")
            })?;
            own.areas.push(area);
            for stretch in &area.stretches {
                let mut sides = vec![None; dice.count(stretch.branches)];
                // Side branches take the two edges in turn, so that their links cannot cross.
                if let Some(side) = stretch.side.as_ref().filter(|side| dice.chance(side.chance)) {
                    is_side_first = !is_side_first;
                    sides.insert(if is_side_first { 0 } else { sides.len() }, Some(side));
                }
                own.add(stretch, None, &sides, [rank, difficulty], dice);
                difficulty += stretch.steps;
            }
            own.add_place(
                book,
                if rank == ranks { Place::Boss } else { Place::Gate },
                rank,
                difficulty - 1,
                dice,
            );
        }
        if own.owners.len() > Journey::MAX_STOPS {
            return Err(too_many(Journey::MAX_STOPS, "stops"));
        }
        own.hide_keys(book, dice)?;
        own.check_ranks(book)?;
        let grants: Vec<Keys> =
            own.owners.iter().map(|&branch| own.branches[branch].grants).collect();
        own.routes = Routes::new(&grants, &own.links)?;
        Ok(own)
    }

    pub fn branch_of(&self, stop: usize) -> &Branch<'a> {
        &self.branches[self.owners[stop]]
    }

    /// How many stops come before it on a route.
    pub fn depth(&self, stop: usize) -> usize {
        self.branch_of(stop).depth + stop - self.branch_of(stop).stops.start
    }

    fn add_place(
        &mut self,
        book: &'a Book,
        place: Place,
        rank: usize,
        difficulty: usize,
        dice: &mut Dice,
    ) {
        self.add(&book.places[place as usize], Some(place), &[None], [rank, difficulty], dice);
    }

    fn add(
        &mut self,
        stretch: &'a Stretch,
        place: Option<Place>,
        sides: &[Option<&'a Side>],
        [rank, difficulty]: [usize; 2],
        dice: &mut Dice,
    ) {
        let (first, depth) = (
            self.branches.len(),
            self.branches.last().map_or(0, |last| last.depth + last.stops.len()),
        );
        for &side in sides {
            let stops = self.owners.len()..self.owners.len() + stretch.stops();
            self.owners.resize(stops.end, self.branches.len());
            self.links.extend(stops.clone().skip(1).map(|to| Link { from: to - 1, to, needs: 0 }));
            self.branches.push(Branch {
                stretch,
                place,
                side,
                rank,
                difficulty,
                depth,
                stops,
                grants: 0,
                needs: 0,
            });
        }
        if let Some(before) = self.stretches.last().cloned() {
            self.join(before, first..self.branches.len(), dice);
        }
        self.stretches.push(first..self.branches.len());
    }

    /// Links two stretches as a staircase, which has no crossing. Every branch ends at an open one.
    fn join(&mut self, before: Range<usize>, after: Range<usize>, dice: &mut Dice) {
        let open = |all: &Range<usize>| {
            all.clone().filter(|&branch| self.branches[branch].side.is_none()).collect::<Vec<_>>()
        };
        let (ends, starts) = (open(&before), open(&after));
        let (mut pairs, mut end, mut start) = (vec![[ends[0], starts[0]]], 0, 0);
        while end + 1 < ends.len() || start + 1 < starts.len() {
            // Keeping near the diagonal shares the choices out.
            let share = |index: usize, all: &[usize]| (index + 1) as f64 / all.len() as f64;
            let is_behind = share(end, &ends) + dice.spread(0.08) < share(start, &starts);
            if start + 1 == starts.len() || (end + 1 < ends.len() && is_behind) {
                end += 1
            } else {
                start += 1
            }
            pairs.push([ends[end], starts[start]]);
        }
        let nearest = |side: usize, own: &[usize], other: &[usize]| {
            other[if side < own[0] { 0 } else { other.len() - 1 }]
        };
        pairs.extend(
            before
                .filter(|side| !ends.contains(side))
                .map(|side| [side, nearest(side, &ends, &starts)]),
        );
        pairs.extend(
            after
                .filter(|side| !starts.contains(side))
                .map(|side| [nearest(side, &starts, &ends), side]),
        );
        self.links.extend(pairs.into_iter().map(|[from, to]| Link {
            from: self.branches[from].stops.end - 1,
            to: self.branches[to].stops.start,
            needs: 0,
        }));
    }

    /// Whether each branch leads to `goal` by open branches, other than one that is `shunned`.
    fn leading_to(&self, goal: usize, shunned: Option<usize>) -> Vec<bool> {
        let mut leads = vec![false; self.branches.len()];
        leads[goal] = true;
        for [from, to] in
            self.links.iter().rev().map(|link| [link.from, link.to].map(|stop| self.owners[stop]))
        {
            leads[from] |= leads[to] && Some(from) != shunned && self.branches[from].side.is_none();
        }
        leads
    }

    /// Gives each lock a key on an open branch that leads to it: if it can, one that may be missed, and in a late rank.
    fn hide_keys(&mut self, book: &Book, dice: &mut Dice) -> Result<()> {
        let locks: Vec<(usize, &Side)> = self
            .branches
            .iter()
            .enumerate()
            .filter_map(|(index, branch)| Some((index, branch.side.filter(|side| side.is_locked)?)))
            .collect();
        if locks.len() > Journey::MAX_KEYS {
            return Err(too_many(Journey::MAX_KEYS, "locks"));
        }
        for ((lock, side), key) in locks.into_iter().zip((0..).map(|bit| 1 << bit)) {
            let leads_there = self.leading_to(lock, None);
            let can_hold = |branch: &Branch| {
                branch.grants == 0
                    && Branch { grants: key, stops: 0..0, ..*branch }
                        .segments(book)
                        .next()
                        .is_some()
            };
            let mut hosts: Vec<usize> = (0..lock)
                .filter(|&host| leads_there[host] && can_hold(&self.branches[host]))
                .collect();
            dice.shuffle(&mut hosts);
            let host = hosts.into_iter().max_by_key(|&host| {
                (self.leading_to(lock, Some(host))[0], self.branches[host].rank)
            });
            let host = host.ok_or_else(|| {
                unsatisfiable(format!("no stop before {} can hold its key", side.citation))
                    .with_hint(
                        "an earlier segment needs a stop that a node with key = true can fill",
                    )
            })?;
            (self.branches[host].grants, self.branches[lock].needs) = (key, key);
            let door = self.branches[lock].stops.start;
            self.links.iter_mut().filter(|link| link.to == door).for_each(|link| link.needs = key);
        }
        Ok(())
    }

    fn check_ranks(&self, book: &Book) -> Result<()> {
        let Some(branch) =
            self.branches.iter().find(|branch| branch.segments(book).next().is_none())
        else {
            return Ok(());
        };
        let (citation, segments) =
            branch.side.map_or((&branch.stretch.citation, &branch.stretch.segments), |side| {
                (&side.citation, &side.segments)
            });
        let names: Vec<&str> =
            segments.iter().map(|&segment| book.segments[segment].citation.as_str()).collect();
        Err(unsatisfiable(format!(
            "in rank {}, {citation} has a stop that no node can fill: {}",
            branch.rank,
            names.join("; ")
        ))
        .with_hint("add a node for it, or widen one's `ranks`"))
    }
}

fn too_many(limit: usize, things: &str) -> Error {
    Error::option(format!("the journey would pass the limit of {limit} {things}"))
        .with_hint("ask for fewer ‘ranks’, or make the areas smaller")
}
