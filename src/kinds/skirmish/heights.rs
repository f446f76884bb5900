//! Hands the rules to the solver, and takes the heights nearest to a sketch that meet them.

use super::cuts::shortfall;
use super::homes::Homes;
use super::plan::BASES;
use super::rules::{RuleSet, SiteRules, conflict};
use super::solver::{Lit, Solver, Verdict};
use super::steer::steer;
use crate::geom::Raster;
use crate::map::{Ground, Plot};
use crate::seed::Dice;
use crate::{Error, ErrorKind, Result};
use std::collections::{BTreeMap, BTreeSet};

pub const UNDECIDED: &str = "the solver found neither a terrain nor a conflict within its budget";
const CONFLICTS: u32 = 4000;
/// How many times a terrain is steered towards its number of cliffs before the solver must count them.
const MAX_STEERS: usize = 12;
/// How many times the solver may be told of a place with too few routes.
const MAX_CUTS: usize = 4000;

pub struct Heights<'a> {
    solver: Solver,
    /// The sketch, and then the last solution.
    cells: Raster<Plot>,
    levels: Raster<Vec<Lit>>,
    /// For each side between dry cells, whether it is a cliff.
    cliffs: BTreeMap<[usize; 2], Lit>,
    /// The rules, each of which holds only while its guard is assumed.
    guards: Vec<(Lit, &'a str)>,
    /// Each guard, with two cells and how many routes must join them.
    links: Vec<(Lit, [usize; 2], usize)>,
    /// The guard and the limits of the number of cliffs.
    cliff_count: Option<(Lit, [usize; 2])>,
    is_home: Raster<bool>,
    cuts: usize,
}

impl<'a> Heights<'a> {
    /// Only the cells that are `unknown` may leave their sketched height.
    pub fn new(sketch: Raster<Plot>, is_unknown: impl Fn(usize) -> bool) -> Self {
        let mut solver = Solver::new(CONFLICTS);
        let levels = sketch.map(|node, plot| match is_unknown(node) && !sketch.is_rim(node) {
            true => solver.number(Plot::HIGHEST.into(), plot.level.into()),
            false => {
                (0..=Plot::HIGHEST + 1).map(|level| solver.constant(plot.level >= level)).collect()
            }
        });
        let dry = sketch
            .sides()
            .filter(|side| side.iter().all(|&node| sketch[node].ground != Ground::Water));
        let cliffs = dry
            .map(|[a, b]| {
                let drops = [[a, b], [b, a]].map(|[high, low]| {
                    solver.exceeds(&levels[high], &levels[low], Plot::CLIFF.into())
                });
                ([a, b], solver.any(&drops))
            })
            .collect();
        let is_home = sketch.map(|_, _| false);
        Self {
            solver,
            cells: sketch,
            levels,
            cliffs,
            guards: Vec::new(),
            links: Vec::new(),
            cliff_count: None,
            is_home,
            cuts: 0,
        }
    }

    /// Each of `places` must be reached from the first.
    pub fn join(&mut self, places: &[usize]) {
        self.link(self.solver.constant(true), places, 1);
    }

    fn link(&mut self, guard: Lit, places: &[usize], routes: usize) {
        self.links.extend(places.iter().skip(1).map(|&place| (guard, [places[0], place], routes)));
    }

    fn guard(&mut self, name: &'a str) -> Lit {
        self.guards.push((self.solver.unknown(), name));
        self.guards[self.guards.len() - 1].0
    }

    pub fn impose(&mut self, rules: &'a RuleSet, homes: &Homes) {
        for (rules, homes) in rules.sites.iter().zip(homes) {
            self.impose_on_sites(rules, homes);
        }
        homes[BASES].iter().flatten().for_each(|&node| self.is_home[node] = true);
        let sites: Vec<usize> = homes.iter().flatten().map(|home| home[0]).collect();
        self.join(&sites);
        let (counted, limits) =
            (self.guard(&rules.cliffs.name), rules.cliffs.of(self.cliffs.len()));
        self.cliff_count = Some((counted, limits));
        if rules.reachable.value {
            let dry: Vec<usize> = self
                .cells
                .inner()
                .filter(|&node| self.cells[node].ground != Ground::Water)
                .collect();
            let guard = self.guard(&rules.reachable.name);
            self.link(guard, &[&sites[..1], &dry].concat(), 1);
            // Joining so many cells takes one open side fewer, which the solver would not see.
            if limits[0] + dry.len() - 1 > self.cliffs.len() {
                self.solver.require(&[!guard, !counted]);
            }
        }
        let guard = self.guard(&rules.routes.name);
        self.link(guard, &sites[..homes[BASES].len()], rules.routes.value);
        if rules.smooth.value {
            let guard = self.guard(&rules.smooth.name);
            self.smooth(guard, &sites);
        }
    }

    fn impose_on_sites(&mut self, rules: &'a SiteRules, homes: &[Vec<usize>]) {
        let [level, flat, entrances] =
            [&rules.level.name, &rules.cells.name, &rules.entrances.name]
                .map(|name| self.guard(name));
        let alike = rules.alike.value.then(|| self.guard(&rules.alike.name));
        for home in homes {
            self.solver.bound(level, &self.levels[home[0]], rules.level.value);
            home[1..].iter().for_each(|&node| self.equate(flat, node, home[0]));
            alike.inspect(|&alike| self.equate(alike, home[0], homes[0][0]));
            let around: BTreeSet<usize> = home
                .iter()
                .flat_map(|&node| self.cells.beside(node))
                .filter(|node| !home.contains(node))
                .collect();
            let doors: Vec<Lit> = around
                .into_iter()
                .map(|door| {
                    let sides = home
                        .iter()
                        .filter_map(|&node| self.cliffs.get(&[node.min(door), node.max(door)]));
                    self.solver.any(&sides.map(|&cliff| !cliff).collect::<Vec<_>>())
                })
                .collect();
            let count = self.solver.count(&doors);
            self.solver.bound(entrances, &count, rules.entrances.value);
        }
    }

    fn equate(&mut self, guard: Lit, a: usize, b: usize) {
        for (&a, &b) in self.levels[a].iter().zip(&self.levels[b]) {
            self.solver.require(&[!guard, !a, b]);
            self.solver.require(&[!guard, a, !b]);
        }
    }

    /// No cell but a site stands alone unless it is a ramp, and no four cliffs meet.
    fn smooth(&mut self, guard: Lit, sites: &[usize]) {
        let Self { solver, cells, levels, cliffs, .. } = self;
        let mut is_above = BTreeMap::new();
        for [a, b] in cells.sides().flat_map(|[a, b]| [[a, b], [b, a]]) {
            is_above.insert([a, b], solver.exceeds(&levels[a], &levels[b], 1));
        }
        for node in
            cells.inner().filter(|node| cells[*node].ground.is_firm() && !sites.contains(node))
        {
            let (mut equals, mut steps) = (Vec::new(), [Vec::new(), Vec::new()]);
            for next in cells.beside(node) {
                let Some(&cliff) = cliffs.get(&[node.min(next), node.max(next)]) else { continue };
                let apart = [is_above[&[node, next]], is_above[&[next, node]]];
                equals.push(!solver.any(&apart));
                steps
                    .iter_mut()
                    .zip(apart)
                    .for_each(|(steps, apart)| steps.push(!solver.any(&[!apart, cliff])));
            }
            steps
                .iter()
                .for_each(|steps| solver.require(&[&[!guard], &equals[..], steps].concat()));
        }
        for node in cells.inner() {
            let (right, below) = (node + 1, node + cells.columns());
            let cross = [[node, right], [node, below], [right, below + 1], [below, below + 1]];
            if let Some(any) = cross
                .iter()
                .map(|side| Some(!*cliffs.get(side)?))
                .chain([Some(!guard)])
                .collect::<Option<Vec<_>>>()
            {
                solver.require(&any);
            }
        }
    }

    pub fn solve(mut self, dice: &mut Dice) -> Result<Raster<Plot>> {
        for _ in 0..MAX_STEERS {
            self.approach(dice)?;
            let cliffs = self.cliffs.values().filter(|&&cliff| self.solver.holds(cliff)).count();
            let missed =
                self.cliff_count.filter(|(_, [least, most])| !(*least..=*most).contains(&cliffs));
            let Some((_, [least, most])) = missed else { return Ok(self.cells) };
            let margin = (most - least).min(8) / 2;
            let (goal, is_free) = (
                cliffs.clamp(least + margin, most - margin),
                self.cells.map(|node, plot| plot.ground.is_firm() && !self.is_home[node]),
            );
            steer(&mut self.cells, |node| is_free[node], goal as isize - cliffs as isize, dice);
        }
        if let Some((guard, limits)) = self.cliff_count {
            let count = self.solver.count(&self.cliffs.values().copied().collect::<Vec<_>>());
            self.solver.bound(guard, &count, limits);
        }
        match self.check(&self.guards.iter().map(|guard| guard.0).collect::<Vec<_>>()) {
            Verdict::Satisfied => Ok(self.cells),
            Verdict::Refuted(core) => Err(self.explain(core)),
            Verdict::OutOfBudget => Err(self.out_of_budget()),
        }
    }

    /// Gives up the present height of one cell after another, where the solver says that it is in the way.
    fn approach(&mut self, dice: &mut Dice) -> Result<()> {
        let mut wishes: Vec<(usize, Lit)> = Vec::new();
        for node in self.cells.inner() {
            let (wish, level) = (self.solver.unknown(), self.cells[node].level.into());
            self.solver.bound(wish, &self.levels[node], [level; 2]);
            wishes.push((node, wish));
        }
        loop {
            let assumed: Vec<Lit> = self
                .guards
                .iter()
                .map(|guard| guard.0)
                .chain(wishes.iter().map(|wish| wish.1))
                .collect();
            let core = match self.check(&assumed) {
                Verdict::Satisfied => return Ok(()),
                Verdict::Refuted(core) => core,
                Verdict::OutOfBudget => return Err(self.out_of_budget()),
            };
            let mut blamed: Vec<(usize, Lit)> =
                wishes.iter().copied().filter(|wish| core.contains(&wish.1)).collect();
            if blamed.is_empty() {
                return Err(self.explain(core));
            }
            dice.shuffle(&mut blamed);
            blamed.sort_by_key(|&(node, _)| self.is_home[node]);
            blamed.truncate(blamed.len().div_ceil(24));
            wishes.retain(|wish| !blamed.contains(wish));
        }
    }

    /// Solves, and tells the solver of each place where its solution has too few routes.
    fn check(&mut self, assumed: &[Lit]) -> Verdict {
        loop {
            match self.solver.solve(assumed) {
                Verdict::Satisfied if self.cuts < MAX_CUTS => {}
                Verdict::Satisfied => return Verdict::OutOfBudget,
                verdict => return verdict,
            }
            for node in self.cells.inner() {
                self.cells[node].level = self.solver.value(&self.levels[node]) as u8;
            }
            let is_on =
                |guard: Lit| guard == self.solver.constant(true) || assumed.contains(&guard);

            let links: Vec<_> = self.links.iter().copied().filter(|link| is_on(link.0)).collect();
            if !self.cut(&links) {
                return Verdict::Satisfied;
            }
        }
    }

    /// Requires a way through the first place found where one of `links` fails, if any does.
    fn cut(&mut self, links: &[(Lit, [usize; 2], usize)]) -> bool {
        let Some(&(_, [start, _], _)) = links.first() else { return false };
        let walks = super::plan::walks(&self.cells, &[start]);
        let doubtful =
            links.iter().filter(|&&(_, [_, end], routes)| routes > 1 || walks[end] == f32::MAX);
        // Seen from the far end, the cut lies close round what is cut off.
        let cuts = doubtful.filter_map(|&(guard, [start, end], routes)| {
            let sides = [[end, start], [start, end]]
                .map(|ends| shortfall(&self.cells, ends, routes, &self.is_home));
            Some((guard, sides.into_iter().flatten().min_by_key(Vec::len)?))
        });
        let Some((guard, sides)) = cuts.into_iter().next() else { return false };
        let any: Vec<Lit> = sides.iter().map(|side| !self.cliffs[side]).chain([!guard]).collect();
        self.solver.require(&any);
        self.cuts += 1;
        true
    }

    /// Names the rules of `core`, without any that the others conflict as well without.
    fn explain(&mut self, mut core: Vec<Lit>) -> Error {
        for guard in core.clone() {
            let rest: Vec<Lit> = core.iter().copied().filter(|&other| other != guard).collect();
            if let Verdict::Refuted(smaller) = self.check(&rest) {
                core = smaller;
            }
        }
        conflict(
            &self
                .guards
                .iter()
                .filter(|guard| core.contains(&guard.0))
                .map(|guard| guard.1)
                .collect::<Vec<_>>(),
        )
    }

    fn out_of_budget(&self) -> Error {
        let own =
            self.guards.iter().map(|guard| guard.1).filter(|name| !name.ends_with("(built in)"));
        let own: String = own.map(|name| format!("; {name}")).collect();
        Error::new(ErrorKind::Unsatisfiable, format!("{UNDECIDED}{own}"))
            .with_hint("relax a rule, or try another ‘seed’")
    }
}
