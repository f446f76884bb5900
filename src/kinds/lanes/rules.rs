//! What an arena must satisfy, and the four objectives that it is bred for.

use super::measure::Balance;
use super::nsga2::Score;

pub const WALKS: [&str; 3] = ["base to camps", "base to river", "lane to lane"];
const OPENNESS: std::ops::Range<f64> = 0.2..0.56;

pub struct Rules {
    camps: usize,
    /// The most that the teams' walks may differ, and that the ground may overlap its images.
    difference: f64,
    overlap: f64,
    by_river: f64,
}

impl Rules {
    /// Stricter, since the search measures on a coarse grid.
    pub fn for_search(camps: usize) -> Self {
        Self { camps, difference: 0.018, overlap: 0.74, by_river: 0.92 }
    }

    /// These leave room within the promised 3% and 0.8 for anyone's own way of measuring.
    pub fn for_result(camps: usize) -> Self {
        Self { camps, difference: 0.02, overlap: 0.78, by_river: 0.88 }
    }

    /// Each rule that is broken, by how much and in words.
    pub fn broken(&self, balance: &Balance) -> Vec<(f64, String)> {
        let mut broken = Vec::new();
        let mut rule = |excess: f64, words: &dyn Fn() -> String| {
            broken.extend((excess > 0.0).then(|| (excess, words())))
        };
        let [first, second] = &balance.teams;
        let roads = first.road_count() + second.road_count();
        rule((12 - roads) as f64, &|| format!("only {roads} of the 12 jungle roads exist"));
        let short = 2 * self.camps - first.camps - second.camps;
        rule(short as f64, &|| {
            format!(
                "the teams have room for {} and {} camps, not {} each",
                first.camps, second.camps, self.camps
            )
        });
        for (difference, walk) in balance.differences().into_iter().zip(WALKS) {
            rule(12.0 * (difference - self.difference), &|| {
                format!("the teams' walks from {walk} differ by {:.1}%", 100.0 * difference)
            });
        }
        for overlap in balance.overlaps {
            rule(10.0 * (overlap - self.overlap), &|| {
                format!("the ground overlaps its own image by {overlap:.2}")
            });
        }
        for open in first.openness.into_iter().chain(second.openness) {
            rule(5.0 * (OPENNESS.start - open).max(open - OPENNESS.end), &|| {
                format!("a jungle is {:.0}% open ground", 100.0 * open)
            });
        }
        rule(2.0 * (self.by_river - balance.by_river), &|| {
            "the river is not the quickest way between lanes".into()
        });
        rule(1.0 - first.shortest_danger.min(second.shortest_danger), &|| {
            "two towers leave no danger between them".into()
        });
        rule(balance.pockets, &|| "some open ground cannot be reached".into());
        broken
    }

    pub fn score(&self, balance: &Balance) -> Score {
        let objectives = [roads, camps, walks, dullness].map(|fitness| fitness(balance)).to_vec();
        Score {
            objectives,
            violation: self.broken(balance).iter().fold(0.0, |sum, (excess, _)| sum + excess),
        }
    }
}

/// The jungle roads that are missing, and then how roundabout the others are.
fn roads(balance: &Balance) -> f64 {
    balance.teams.iter().map(|team| (6 - team.road_count()) as f64 + 0.1 * team.detour()).sum()
}

fn camps(balance: &Balance) -> f64 {
    balance.teams[0].camps.abs_diff(balance.teams[1].camps) as f64
}

fn walks(balance: &Balance) -> f64 {
    balance.differences().into_iter().fold(0.0, f64::max)
}

/// High for a mirror image, and where either team's jungles have few choke points or ways round.
fn dullness(balance: &Balance) -> f64 {
    let interest = balance
        .teams
        .iter()
        .map(|team| team.choke_points.min(10) + team.loops.min(10))
        .min()
        .unwrap_or(0);
    balance.overlaps.into_iter().fold(0.0, f64::max) - 0.02 * interest as f64
}

/// Weighs the objectives, to choose one map from a front.
pub fn compromise(score: &Score) -> f64 {
    score.objectives.iter().zip([3.0, 1.0, 8.0, 1.0]).map(|(value, weight)| value * weight).sum()
}
