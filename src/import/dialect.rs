//! Tells the dialect of a grid of characters, which settles what is wall and what is floor.

use super::Legend;
use super::legend::{DOWN, Meaning, TRAP, UP, WATER};
use crate::map::DoorForm;
use crate::{Error, Result};
use std::collections::BTreeSet;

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
    /// A character that closes the grid in, round walls of another sort.
    outer_wall: Option<char>,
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
        let is_free = |&c: &char| {
            let known = Self { wall: Wall::Unknown, outer_wall: None, legend }.meaning(c);
            known.is_none() && !c.is_ascii_digit() && !is_line(c)
        };
        let outer = enclosing(rows).filter(is_free).filter(|&c| count(&|own| own == c) >= 8);
        let outer_wall = outer.filter(|&c| !is_thick(rows, c));
        let has_other_walls = count(&|c| matches!(c, '#' | '█')) >= 8;
        let wall = match () {
            // Beside walls of a known sort, a thick band might as well be grass or sea.
            _ if let Some(c) =
                outer.filter(|&c| !has_other_walls && count(&|own| own == c) > lines) =>
            {
                Wall::Block(c)
            }
            _ if lines >= 8
                && (lines > blocks || beside_floor(&is_line) > beside_floor(&|c| c == block)) =>
            {
                Wall::Lines
            }
            _ if blocks >= 8 && (block == '#' || !has_own_wall) => Wall::Block(block),
            _ => Wall::Unknown,
        };
        let dialect = Self { wall, outer_wall, legend };
        let unknown = inked().filter(|&c| dialect.meaning(c).is_none()).count();
        if legend.is_none() && (wall == Wall::Unknown || 2 * unknown > inked().count()) {
            return Err(unclear(rows));
        }
        Ok(dialect)
    }

    pub fn has_line_walls(&self) -> bool {
        self.wall == Wall::Lines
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
            _ if self.wall == Wall::Block(c) || self.outer_wall == Some(c) => Meaning::Rock,
            _ if self.wall == Wall::Lines && is_line(c) => Meaning::Rock,
            '#' | '░' | '▒' if self.wall == Wall::Lines => Meaning::Floor,
            '#' | '█' | '▓' => Meaning::Rock,
            '.' | '·' => Meaning::Floor,
            '+' | '|' | '-' | '/' | '\'' | 'D' => DOOR,
            'S' => Meaning::Door(None),
            '~' | '≈' | '}' => WATER,
            '@' => Meaning::Start,
            '<' => UP,
            '>' => DOWN,
            '^' => TRAP,
            _ => return None,
        })
    }
}

/// The error for a text whose walls cannot be told, with the likeliest legend.
fn unclear(rows: &[Vec<char>]) -> Error {
    let mut all: Vec<char> = rows.iter().flatten().copied().filter(|&c| c != ' ').collect();
    all.sort_unstable();
    let mut runs: Vec<&[char]> = all.chunk_by(|a, b| a == b).collect();
    runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
    let mut commonest: Vec<char> = runs.iter().take(3).map(|run| run[0]).collect();
    let listed: Vec<String> = commonest.iter().map(|c| format!("`{c}`")).collect();
    let outer = enclosing(rows);
    commonest.sort_by_key(|&c| (matches!(c, '.' | '_'), Some(c) != outer));
    let floor = commonest.iter().find(|c| matches!(c, '.' | '_')).or(commonest.get(1));
    Error::file(format!(
        "this is no map that cavegen knows, or a grid in which it cannot tell wall from floor: its \
         commonest characters are {}",
        listed.join(", ")
    ))
    .with_hint(format!(
        "for a grid, say what they mean, as in ‘legend’ \"{}=rock,{}=floor\"",
        commonest.first().unwrap_or(&'X'),
        floor.unwrap_or(&'.')
    ))
}

/// The character that most rows and columns start and end with, if one does.
fn enclosing(rows: &[Vec<char>]) -> Option<char> {
    fn ends(line: impl DoubleEndedIterator<Item = char>) -> impl Iterator<Item = char> {
        let mut inked = line.filter(|&c| c != ' ');
        inked.next().into_iter().chain(inked.next_back())
    }
    let columns = 0..rows.iter().map(Vec::len).max()?;
    let of_rows = rows.iter().flat_map(|row| ends(row.iter().copied()));
    let of_columns =
        columns.flat_map(|x| ends(rows.iter().filter_map(move |row| row.get(x).copied())));
    let mut all: Vec<char> = of_rows.chain(of_columns).collect();
    all.sort_unstable();
    let commonest = all.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
    (5 * commonest.len() >= 3 * all.len()).then_some(commonest[0])
}

/// Whether a character fills a square of two by two cells anywhere.
fn is_thick(rows: &[Vec<char>], c: char) -> bool {
    rows.windows(2).any(|pair| {
        pair[0]
            .windows(2)
            .zip(pair[1].windows(2))
            .any(|(above, below)| above == [c; 2] && below == [c; 2])
    })
}

/// The grid with one character to a cell, if it has two.
pub fn single_width(rows: Vec<Vec<char>>) -> Vec<Vec<char>> {
    let indent =
        rows.iter().filter_map(|row| row.iter().position(|&c| c != ' ')).min().unwrap_or(0);
    let pairs = || rows.iter().flat_map(|row| row.get(indent..).unwrap_or_default().chunks(2));
    let is_parted_by =
        |gap: char| pairs().all(|pair| pair.get(1).is_none_or(|&second| second == gap));
    let is_spaced = [' ', ',', ';'].into_iter().any(is_parted_by);
    let is_doubled =
        || pairs().all(|pair| pair.get(1).map_or(pair[0] == ' ', |&second| second == pair[0]));
    if is_spaced || is_doubled() {
        return rows
            .iter()
            .map(|row| row.iter().skip(indent).step_by(2).copied().collect())
            .collect();
    }
    match parity_of_spaced_floor(&rows) {
        Some(parity) => rows.iter().map(|row| halved(row, parity)).collect(),
        None => rows,
    }
}

/// For a grid whose walls are solid, but whose floor has a space after each dot: 0 if the dots are in
/// the even columns, and 1 if in the odd.
fn parity_of_spaced_floor(rows: &[Vec<char>]) -> Option<usize> {
    let is_floor = |c: &char| matches!(c, '.' | '·' | '~' | '≈');
    let spaced = rows.iter().flat_map(|row| row.windows(3));
    let spaced = spaced.filter(|run| is_floor(&run[0]) && run[1] == ' ' && is_floor(&run[2]));
    let columns = rows.iter().flat_map(|row| (0..row.len()).filter(|&x| is_floor(&row[x])));
    let parities: BTreeSet<usize> = columns.map(|x| x % 2).collect();
    parities.first().copied().filter(|_| parities.len() == 1 && spaced.count() >= 4)
}

fn halved(row: &[char], parity: usize) -> Vec<char> {
    let row = [&[' '][..parity], row].concat();
    let (mut cells, mut carried) = (Vec::new(), None);
    for pair in row.chunks(2) {
        let own = pair.iter().copied().find(|&c| c != ' ').unwrap_or(' ');
        // The second digit of a number takes the next cell, if that is bare floor.
        cells.push(carried.filter(|_| matches!(own, '.' | '·' | ' ')).unwrap_or(own));
        carried = pair.get(1).copied().filter(|_| pair.iter().all(char::is_ascii_digit));
    }
    cells
}
