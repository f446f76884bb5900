//! NSGA-II: a search for genomes that no other beats in every objective at once.
//!
//! Only scoring runs in parallel, and each child has its own dice, so the result does not depend on
//! the number of threads.

use crate::seed::{Dice, Seed};
use rayon::prelude::*;
use std::cmp::Ordering;

/// How close a child's genes stay to its parents' in crossover.
const CLOSENESS: f64 = 15.0;

#[derive(Clone)]
pub struct Score {
    /// Each is to be made small.
    pub objectives: Vec<f64>,
    /// By how much it breaks the hard rules. Any that breaks them less is better.
    pub violation: f64,
}

impl Score {
    pub fn dominates(&self, other: &Self) -> bool {
        let pairs = || self.objectives.iter().zip(&other.objectives);
        if self.violation != other.violation {
            return self.violation < other.violation;
        }
        pairs().all(|(own, other)| own <= other) && pairs().any(|(own, other)| own < other)
    }
}

#[derive(Clone)]
pub struct Candidate {
    /// Each from 0 to 1.
    pub genes: Vec<f64>,
    pub score: Score,
}

pub struct Search<'a> {
    /// The lengths of the runs of genes that make sense only together, and so are inherited together.
    pub groups: &'a [usize],
    pub population: usize,
    pub generations: usize,
    /// How many of a child's genes mutate, and by how much, on average.
    pub mutations: f64,
    pub stride: f64,
}

impl Search<'_> {
    /// The last population, from its best front down. `is_content` is shown each generation
    /// and its children, and can end the search early.
    pub fn run(
        &self,
        seed: Seed,
        score: impl Fn(&[f64]) -> Score + Sync,
        mut is_content: impl FnMut(usize, &[Candidate]) -> bool,
    ) -> Vec<Candidate> {
        let mut population: Vec<Candidate> = Vec::new();
        for generation in 0..=self.generations {
            let born = |index: usize| {
                let mut dice = seed.nth(generation).nth(index).dice();
                let genes = match generation {
                    0 => (0..self.groups.iter().sum()).map(|_| dice.unit()).collect(),
                    _ => self.child(&population, &mut dice),
                };
                Candidate { score: score(&genes), genes }
            };
            let children: Vec<Candidate> =
                (0..self.population).into_par_iter().with_max_len(1).map(born).collect();
            let is_done = is_content(generation, &children);
            population.extend(children);
            population = survivors(&population, self.population);
            if is_done {
                break;
            }
        }
        population
    }

    fn child(&self, ranked: &[Candidate], dice: &mut Dice) -> Vec<f64> {
        // The population is in order of front and then of crowding, so the earlier wins a tournament.
        let [mother, father] = [0; 2].map(|_| {
            &ranked[dice.count([0, ranked.len() - 1]).min(dice.count([0, ranked.len() - 1]))].genes
        });
        let mut genes = Vec::with_capacity(mother.len());
        for &length in self.groups {
            let (near, far) = if dice.chance(0.5) { (mother, father) } else { (father, mother) };
            // Simulated binary crossover.
            let luck = dice.unit();
            let spread = libm::pow(
                if luck < 0.5 { 2.0 * luck } else { 0.5 / (1.0 - luck) },
                1.0 / (CLOSENESS + 1.0),
            );
            let spread = if dice.chance(0.5) { spread } else { 1.0 };
            let run = genes.len()..genes.len() + length;
            genes.extend(
                run.map(|index| near[index] + (1.0 - spread) / 2.0 * (far[index] - near[index])),
            );
        }
        for gene in &mut genes {
            if dice.chance(self.mutations / mother.len() as f64) {
                // Polynomial mutation.
                *gene +=
                    dice.sign() * (1.0 - libm::pow(dice.unit(), self.stride / (1.0 - self.stride)));
            }
            *gene = gene.clamp(0.0, 1.0);
        }
        genes
    }
}

/// The best `count`, front by front, with the least crowded of each front first.
pub fn survivors(candidates: &[Candidate], count: usize) -> Vec<Candidate> {
    let beats = |a: usize, b: usize| candidates[a].score.dominates(&candidates[b].score);
    let all = 0..candidates.len();
    let mut beaten_by: Vec<usize> =
        all.clone().map(|own| all.clone().filter(|&other| beats(other, own)).count()).collect();
    let (mut left, mut chosen): (Vec<usize>, Vec<Candidate>) = (all.collect(), Vec::new());
    while chosen.len() < count && !left.is_empty() {
        let front: Vec<usize> = left.extract_if(.., |index| beaten_by[*index] == 0).collect();
        left.iter().for_each(|&index| {
            beaten_by[index] -= front.iter().filter(|&&better| beats(better, index)).count()
        });
        let room =
            crowding(&front.iter().map(|&index| &candidates[index].score).collect::<Vec<_>>());
        let mut order: Vec<usize> = (0..front.len()).collect();
        order.sort_by(|&a, &b| room[b].total_cmp(&room[a]));
        chosen.extend(
            order
                .into_iter()
                .take(count - chosen.len())
                .map(|place| candidates[front[place]].clone()),
        );
    }
    chosen
}

/// How much room each member of a front has between its neighbours.
fn crowding(front: &[&Score]) -> Vec<f64> {
    let mut room = vec![0.0; front.len()];
    for objective in 0..front[0].objectives.len() {
        let value = |index: usize| front[index].objectives[objective];
        let mut order: Vec<usize> = (0..front.len()).collect();
        order.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
        let (first, last) = (order[0], order[order.len() - 1]);
        if value(last).partial_cmp(&value(first)) == Some(Ordering::Greater) {
            order.windows(3).for_each(|three| {
                room[three[1]] += (value(three[2]) - value(three[0])) / (value(last) - value(first))
            });
            (room[first], room[last]) = (f64::INFINITY, f64::INFINITY);
        }
    }
    room
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its front is `f2 = 1 - sqrt(f1)`, for `f1` from 0 to 1.
    fn zdt1(genes: &[f64]) -> Vec<f64> {
        let g = 1.0 + 9.0 * genes[1..].iter().sum::<f64>() / 29.0;
        vec![genes[0], g * (1.0 - (genes[0] / g).sqrt())]
    }

    fn front(score: impl Fn(&[f64]) -> Score + Sync) -> Vec<Vec<f64>> {
        let search = Search {
            groups: &[1; 30],
            population: 100,
            generations: 250,
            mutations: 1.0,
            stride: 0.07,
        };
        let mut front: Vec<_> = search
            .run(Seed::new("zdt1"), score, |_, _| false)
            .into_iter()
            .map(|one| one.score.objectives)
            .collect();
        front.sort_by(|a, b| a[0].total_cmp(&b[0]));
        front
    }

    #[test]
    fn the_front_of_zdt1_is_found_from_end_to_end() {
        let front = front(|genes| Score { objectives: zdt1(genes), violation: 0.0 });
        assert!(front.iter().all(|point| point[1] - (1.0 - point[0].sqrt()) < 0.015), "{front:?}");
        assert!(front[0][0] < 0.001 && front[99][0] > 0.99);
        assert!(front.windows(2).all(|pair| pair[1][0] - pair[0][0] < 0.05), "{front:?}");
    }

    #[test]
    fn a_hard_rule_outranks_the_objectives() {
        let front =
            front(|genes| Score { objectives: zdt1(genes), violation: (0.6 - genes[0]).max(0.0) });
        assert!((0.6..0.61).contains(&front[0][0]), "{front:?}");
    }
}
