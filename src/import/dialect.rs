//! Tells the dialect of a grid of characters, which settles what is wall and what is floor.

use super::Legend;
use super::legend::{DOWN, Meaning, TRAP, UP};
use crate::map::DoorForm;
use crate::{Error, Result};

const DOOR: Meaning = Meaning::Door(Some(DoorForm::Plain));

#[derive(Clone, Copy, PartialEq)]
enum Wall {
    /// Whole cells of this character.
    Block(char),
    /// Drawn with lines, as in Rogue, where `#` is a corridor.
    Lines,
    /// Only the legend says.
    Unknown,
}

pub struct Dialect<'a> {
    wall: Wall,
    legend: Option<&'a Legend>,
}

fn is_line(c: char) -> bool {
    matches!(c, '-' | '|' | '\u{2500}'..='\u{257f}')
}

impl<'a> Dialect<'a> {
    pub fn of(rows: &[Vec<char>], legend: Option<&'a Legend>) -> Result<Self> {
        let inked = || rows.iter().flatten().copied().filter(|&c| c != ' ');
        let count = |test: &dyn Fn(char) -> bool| {
            inked()
                .filter(|&c| test(c) && legend.and_then(|legend| legend.meaning(c)).is_none())
                .count()
        };
        let block =
            ['*', '█', '#'].into_iter().max_by_key(|&wall| count(&|c| c == wall)).unwrap_or('#');
        let (blocks, lines) = (count(&|c| c == block), count(&is_line));
        // Rogue's corridors can outnumber its walls, but they never run along a room's floor.
        let beside_floor = |test: &dyn Fn(char) -> bool| {
            let pairs = rows.iter().flat_map(|row| row.windows(2));
            pairs
                .filter(|pair| {
                    (pair[0] == '.' && test(pair[1])) || (pair[1] == '.' && test(pair[0]))
                })
                .count()
        };
        let has_own_wall =
            inked().any(|c| legend.and_then(|legend| legend.meaning(c)) == Some(Meaning::Rock));
        let wall = match () {
            _ if lines >= 8
                && (lines > blocks || beside_floor(&is_line) > beside_floor(&|c| c == block)) =>
            {
                Wall::Lines
            }
            _ if blocks >= 8 && (block == '#' || !has_own_wall) => Wall::Block(block),
            _ => Wall::Unknown,
        };
        let dialect = Self { wall, legend };
        let unknown = inked().filter(|&c| dialect.meaning(c).is_none()).count();
        if legend.is_none() && (wall == Wall::Unknown || 2 * unknown > inked().count()) {
            let mut all: Vec<char> = inked().collect();
            all.sort_unstable();
            let mut runs: Vec<&[char]> = all.chunk_by(|a, b| a == b).collect();
            runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
            let commonest: Vec<String> =
                runs.iter().take(3).map(|run| format!("`{}`", run[0])).collect();
            return Err(Error::file(format!("this is no map that cavegen knows, or a grid in which it cannot tell wall from floor: its commonest characters are {}", commonest.join(", ")))
                .with_hint("for a grid, say what they mean, as in --legend \"1=rock,0=floor\""));
        }
        Ok(dialect)
    }

    /// Whether the legend has settled what a character means, wherever it stands.
    pub fn is_told(&self, c: char) -> bool {
        self.legend.is_some_and(|legend| legend.meaning(c).is_some())
    }

    /// `None` for a space, which depends on its place, and for what is unknown.
    pub fn meaning(&self, c: char) -> Option<Meaning> {
        if let Some(told) = self.legend.and_then(|legend| legend.meaning(c)) {
            return Some(told);
        }
        Some(match c {
            _ if self.wall == Wall::Block(c) || (self.wall == Wall::Lines && is_line(c)) => {
                Meaning::Rock
            }
            '#' | '░' | '▒' if self.wall == Wall::Lines => Meaning::Floor,
            '#' | '█' | '▓' => Meaning::Rock,
            '.' | '·' => Meaning::Floor,
            '+' | '|' | '-' | '/' | '\'' | 'D' => DOOR,
            'S' => Meaning::Door(None),
            '~' | '≈' | '}' => Meaning::Water,
            '@' => Meaning::Start,
            '<' => UP,
            '>' => DOWN,
            '^' => TRAP,
            _ => return None,
        })
    }
}

/// The grid with one character to a cell, if it has two: the second a space, or the first again.
pub fn single_width(rows: Vec<Vec<char>>) -> Vec<Vec<char>> {
    let indent =
        rows.iter().filter_map(|row| row.iter().position(|&c| c != ' ')).min().unwrap_or(0);
    let pairs = || rows.iter().flat_map(|row| row.get(indent..).unwrap_or_default().chunks(2));
    let is_spaced = pairs().all(|pair| pair.get(1).is_none_or(|&second| second == ' '));
    let is_doubled =
        || pairs().all(|pair| pair.get(1).map_or(pair[0] == ' ', |&second| second == pair[0]));
    if !is_spaced && !is_doubled() {
        return rows;
    }
    rows.iter().map(|row| row.iter().skip(indent).step_by(2).copied().collect()).collect()
}
