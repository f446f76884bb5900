//! A first idea of the heights, with plateaus, canyons, causeways and ramps. It need meet no rule:
//! the solver keeps as much of it as the rules allow.

use super::homes::Homes;
use super::plan::{BASES, Plan, WELLS, walks};
use super::rules::RuleSet;
use crate::geom::{Field, Noise, Raster, heading, min_by_cost};
use crate::map::{Ground, Plot};
use crate::seed::Dice;

/// A cliff gets a ramp if the walk round it is longer than so many cells.
const LONGEST_DETOUR: f32 = 11.0;

pub struct Sketch {
    pub cells: Raster<Plot>,
    /// The cells that later steps leave alone.
    is_settled: Raster<bool>,
    /// The height of the plain. Plateaus are a cliff above it.
    plain: u8,
}

pub fn sketch(plan: &Plan, homes: &Homes, rules: &RuleSet, dice: &mut Dice) -> Raster<Plot> {
    // The higher a base stands, the more its ramps wind.
    let perch = [0; 2]
        .map(|_| dice.count(rules.sites[BASES].level.value) as u8)
        .into_iter()
        .max()
        .unwrap_or(0);
    let plain = u8::from(perch == Plot::HIGHEST && dice.chance(0.2));
    let is_settled = plan.cells.map(|node, plot| plan.cells.is_rim(node) || !plot.ground.is_firm());
    let mut sketch = Sketch { cells: plan.cells.clone(), is_settled, plain };
    let cliffs = dice.within(rules.cliffs.value);
    sketch.raise_plateaus((0.2 + 1.3 * cliffs).min(0.6) * f64::from(cliffs > 0.0), dice);
    for _ in 0..sketch.cells.inner().count().div_ceil(200) {
        sketch.cut_canyon(dice);
    }
    for &node in homes[BASES].iter().flatten() {
        sketch.settle(node, perch);
    }
    for home in &homes[BASES] {
        sketch.fortify(
            home,
            rules.sites[BASES].entrances.value[1].min(rules.routes.value + 1),
            plan,
            dice,
        );
    }
    for home in &homes[WELLS] {
        let [lowest, highest] = rules.sites[WELLS].level.value.map(|level| level as u8);
        let level = sketch.cells[home[0]].level.clamp(lowest, highest);
        home.iter().for_each(|&node| sketch.set(node, level));
    }
    sketch.calm();
    sketch.build_causeways(dice);
    sketch.add_ramps(dice);
    sketch.cells
}

impl Sketch {
    fn set(&mut self, node: usize, level: u8) {
        if !self.is_settled[node] {
            self.cells[node].level = level;
        }
    }

    fn settle(&mut self, node: usize, level: u8) {
        self.set(node, level);
        self.is_settled[node] = true;
    }

    /// Plateaus cover the `share` of the map, and keep away from rough ground, which is low.
    fn raise_plateaus(&mut self, share: f64, dice: &mut Dice) {
        let (swell, terraces) =
            (Noise::new(dice.seed(), dice.between(7.0, 11.0)), Noise::new(dice.seed(), 9.0));
        let to = |ground| Field::distance_from(&self.cells.map(|_, plot| plot.ground == ground));
        let (to_rough, to_water) = (to(Ground::Rough), to(Ground::Water));
        let height = |node: usize| {
            swell.at(self.cells.place(node)) + 0.5 * f64::from(to_rough[node].min(3.0))
        };
        let mut nodes: Vec<usize> = self.cells.inner().collect();
        nodes.sort_by(|&a, &b| height(b).total_cmp(&height(a)));
        let raised = (share * nodes.len() as f64) as usize;
        for (index, node) in nodes.into_iter().enumerate() {
            let is_terrace = terraces.at(self.cells.place(node)) > 0.4;
            let level = match (index < raised, self.plain) {
                (true, _) => (self.plain + Plot::CLIFF + u8::from(is_terrace)).min(Plot::HIGHEST),
                (false, 0) => u8::from(is_terrace && to_rough[node] > 1.5),
                (false, _) => {
                    u8::from(to_rough[node].min(to_water[node] + f32::from(is_terrace)) > 1.5)
                }
            };
            self.set(node, level);
        }
    }

    /// A winding line, from the heart of a plateau out to the plain both ways.
    fn cut_canyon(&mut self, dice: &mut Dice) {
        let is_high = self.cells.map(|_, plot| plot.level > self.plain + 1);
        let depths = is_high.depths();
        let deep = self.cells.inner().filter(|&node| is_high[node] && depths[node] > 0.5);
        let Some(heart) = min_by_cost(deep, |&node| dice.unit() - f64::from(depths[node])) else {
            return;
        };
        let course = dice.angle();
        for bearing in [course, course + std::f64::consts::PI] {
            let (mut node, way) = (heart, heading(bearing));
            while is_high[node] {
                self.set(node, self.plain);
                let onward = self.cells.neighbours(node).into_iter().take(4);
                let gain = |next: usize| (self.cells.place(next) - self.cells.place(node)).dot(way);
                node = min_by_cost(onward.filter(|&next| gain(next) > 0.0), |&next| {
                    dice.unit() - gain(next)
                })
                .unwrap_or(0);
            }
        }
    }

    /// Cliffs all round a home, but for ramps that wind down along them where the drop is long.
    fn fortify(&mut self, home: &[usize], entrances: usize, plan: &Plan, dice: &mut Dice) {
        let (perch, cells) = (self.cells[home[0]].level, &plan.cells);
        let Some(foot) = perch.checked_sub(Plot::CLIFF) else { return };
        let moat: Vec<usize> = home
            .iter()
            .flat_map(|&node| cells.neighbours(node))
            .filter(|&node| !self.is_settled[node])
            .collect();
        moat.iter().for_each(|&node| self.set(node, foot.min(self.plain)));
        let mut ramps: Vec<usize> = Vec::new();
        for _ in 0..entrances.min(2) {
            let is_free =
                |node: &usize| !self.is_settled[*node] && !plan.sites[WELLS].contains(node);
            let doors = moat.iter().copied().filter(|node| {
                is_free(node) && cells.beside(*node).any(|next| home.contains(&next))
            });
            let room = |node: usize| {
                ramps
                    .iter()
                    .map(|&ramp| cells.place(ramp).distance(cells.place(node)))
                    .fold(3.0, f64::min)
            };
            let Some(door) = min_by_cost(doors, |&node| dice.unit() - room(node)) else { break };
            let landings = cells.beside(door).filter(is_free);
            let landing =
                min_by_cost(landings, |node| dice.unit() - f64::from(moat.contains(node)));
            self.settle(door, perch - 1);
            ramps.push(door);
            if let Some(landing) = landing {
                self.settle(landing, foot);
                ramps.extend((foot > self.plain).then_some(landing));
            }
        }
        moat.iter().for_each(|&node| self.is_settled[node] = true);
    }

    /// Gives each cell that stands alone the height that is commonest round it.
    fn calm(&mut self) {
        for node in self.cells.inner().chain(self.cells.inner()) {
            let around = || self.cells.beside(node).map(|next| self.cells[next].level);
            let votes = |level: &u8| around().filter(|other| other == level).count();
            if votes(&self.cells[node].level) == 0 {
                self.set(node, around().max_by_key(votes).unwrap_or(0));
            }
        }
    }

    /// Raises the dry strips across lakes, and bridges some of the gaps between plateaus.
    fn build_causeways(&mut self, dice: &mut Dice) {
        let (steps, high) = ([1, self.cells.columns()], dice.count([1, 2]) as u8);
        for (node, [along, across]) in
            self.cells.inner().flat_map(|node| [(node, steps), (node, [steps[1], steps[0]])])
        {
            let is_wet = |node: usize| self.cells[node].ground == Ground::Water;
            if is_wet(node - across) && is_wet(node + across) {
                self.settle(node, high);
            }
            let level = self.cells[node].level;
            let is_below = |next: usize| self.cells[next].level + Plot::CLIFF <= level;
            let is_span = |&next: &usize| {
                !self.is_settled[next]
                    && [next - across, next, next + across].into_iter().all(is_below)
            };
            let span: Vec<usize> =
                (1..=4).map(|step| node + step * along).take_while(is_span).collect();
            if span.len() > 1
                && self.cells[node + (span.len() + 1) * along].level == level
                && dice.chance(0.5)
            {
                span.into_iter().for_each(|next| self.settle(next, level));
            }
        }
    }

    fn add_ramps(&mut self, dice: &mut Dice) {
        let mut sides: Vec<[usize; 2]> = self.cells.sides().collect();
        dice.shuffle(&mut sides);
        for mut side in sides {
            side.sort_by_key(|&node| self.cells[node].level);
            let [low, high] = side.map(|node| self.cells[node]);
            let ramp = side.into_iter().rev().find(|&node| !self.is_settled[node]);
            let is_cliff = high.level - low.level == Plot::CLIFF && low.ground != Ground::Water;
            if let Some(ramp) = ramp.filter(|_| {
                is_cliff
                    && !self.is_settled[side[1]]
                    && walks(&self.cells, &side[..1])[side[1]] > LONGEST_DETOUR
            }) {
                self.settle(ramp, low.level + 1);
            }
        }
    }
}
