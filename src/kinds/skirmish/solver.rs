//! A satisfiability solver, whose work is budgeted in conflicts and never by the clock.

use batsat::{Callbacks, ClauseKind, SolverInterface, SolverOpts, lbool};

pub use batsat::Lit;

pub struct Solver {
    inner: batsat::Solver<Budget>,
    truth: Lit,
}

pub enum Verdict {
    Satisfied,
    /// With the assumptions that cannot all hold.
    Refuted(Vec<Lit>),
    OutOfBudget,
}

struct Budget(u32);

impl Callbacks for Budget {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.0 = self.0.saturating_sub(u32::from(matches!(kind, ClauseKind::Learnt)));
    }

    fn stop(&self) -> bool {
        self.0 == 0
    }
}

impl Solver {
    /// A solver that gives up after so many `conflicts` in all.
    pub fn new(conflicts: u32) -> Self {
        let mut inner = batsat::Solver::new(SolverOpts::default(), Budget(conflicts));
        let truth = Lit::new(inner.new_var_default(), true);
        inner.add_clause_reuse(&mut vec![truth]);
        Self { inner, truth }
    }

    pub fn constant(&self, value: bool) -> Lit {
        if value { self.truth } else { !self.truth }
    }

    pub fn unknown(&mut self) -> Lit {
        Lit::new(self.inner.new_var_default(), true)
    }

    /// A whole number up to `most`, as whether it is at least 0, at least 1 and so on to `most + 1`.
    /// The solver tries the `likely` value first.
    pub fn number(&mut self, most: usize, likely: usize) -> Vec<Lit> {
        let mut at_least = vec![self.truth];
        for value in 1..=most {
            at_least.push(Lit::new(self.inner.new_var(lbool::new(likely >= value), true), true));
            self.require(&[!at_least[value], at_least[value - 1]]);
        }
        at_least.push(!self.truth);
        at_least
    }

    /// One of these must hold.
    pub fn require(&mut self, any: &[Lit]) {
        self.inner.add_clause_reuse(&mut any.to_vec());
    }

    /// Holds exactly when one of `parts` does.
    pub fn any(&mut self, parts: &[Lit]) -> Lit {
        let whole = self.unknown();
        parts.iter().for_each(|&part| self.require(&[!part, whole]));
        self.require(&[parts, &[!whole]].concat());
        whole
    }

    /// Holds exactly when the number `a` is at least `by` more than `b`.
    pub fn exceeds(&mut self, a: &[Lit], b: &[Lit], by: usize) -> Lit {
        let whole = self.unknown();
        for value in 0..b.len() - 1 {
            let is_enough = a[(value + by).min(a.len() - 1)];
            self.require(&[b[value + 1], !is_enough, whole]);
            self.require(&[!b[value], is_enough, !whole]);
        }
        whole
    }

    /// How many of `parts` hold, in the form that [`number`](Self::number) gives.
    pub fn count(&mut self, parts: &[Lit]) -> Vec<Lit> {
        // Batcher's merge exchange, which sorts any number of parts.
        let (mut sorted, top) = (parts.to_vec(), parts.len().next_power_of_two() / 2);
        let halvings = |from: usize| std::iter::successors(Some(from), |n| Some(n / 2));
        for bit in halvings(top).take_while(|&bit| bit > 0) {
            let later = halvings(top).take_while(|&span| span > bit).map(|span| (span - bit, bit));
            for (stride, side) in [(bit, 0)].into_iter().chain(later) {
                for low in (0..parts.len() - stride).filter(|low| low & bit == side) {
                    let (a, b) = (sorted[low], sorted[low + stride]);
                    (sorted[low], sorted[low + stride]) = (self.any(&[a, b]), !self.any(&[!a, !b]));
                }
            }
        }
        [&[self.truth], &sorted[..], &[!self.truth]].concat()
    }

    /// If `guard` holds, `number` must be from `least` to `most`.
    pub fn bound(&mut self, guard: Lit, number: &[Lit], [least, most]: [usize; 2]) {
        let at_least = |value: usize| number[value.min(number.len() - 1)];
        self.require(&[!guard, at_least(least)]);
        self.require(&[!guard, !at_least(most + 1)]);
    }

    pub fn solve(&mut self, assumed: &[Lit]) -> Verdict {
        match self.inner.solve_limited(assumed) {
            answer if answer == lbool::TRUE => Verdict::Satisfied,
            answer if answer == lbool::FALSE => {
                let is_blamed = |lit: &Lit| self.inner.unsat_core_contains_var(lit.var());
                Verdict::Refuted(assumed.iter().copied().filter(is_blamed).collect())
            }
            _ => Verdict::OutOfBudget,
        }
    }

    /// In the last solution.
    pub fn holds(&self, lit: Lit) -> bool {
        self.inner.value_lit(lit) == lbool::TRUE
    }

    /// In the last solution.
    pub fn value(&self, number: &[Lit]) -> usize {
        number[1..].iter().take_while(|&&lit| self.holds(lit)).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_right_for_every_choice_of_parts() {
        for length in 0..=9 {
            let mut solver = Solver::new(1000);
            let parts: Vec<Lit> = (0..length).map(|_| solver.unknown()).collect();
            let count = solver.count(&parts);
            for bits in 0u32..1 << length {
                let choice =
                    |(&part, index): (&Lit, u32)| if bits >> index & 1 == 1 { part } else { !part };
                let assumed: Vec<Lit> = parts.iter().zip(0..).map(choice).collect();
                assert!(matches!(solver.solve(&assumed), Verdict::Satisfied));
                assert_eq!(solver.value(&count), bits.count_ones() as usize);
            }
        }
    }
}
