//! Grids of characters.

use super::Legend;
use super::dialect::{Dialect, single_width};
use super::legend::{Meaning, UP};
use super::survey::{self, Cell, Door, EAST, SOUTH, STEPS, Survey, flood, parts};
use crate::map::Feature;
use crate::{Error, Result};
use std::collections::{BTreeMap, BTreeSet};

/// The spaces of a smaller nook that is open to the outside are outside too.
const LARGEST_NOOK: usize = 6;

pub fn read(lines: &[(usize, &str)], legend: Option<&Legend>) -> Result<Survey> {
    let lines: Vec<(usize, &str)> = lines
        .iter()
        .map(|&(number, line)| (number, line.trim_end()))
        .filter(|(_, line)| !line.starts_with("```"))
        .collect();
    // A blank line through the middle of a walled room is no row of it.
    let is_stray = |index: usize| {
        let Some([(_, above), (_, ""), (_, below)]) = lines.get(index.wrapping_sub(1)..index + 2)
        else {
            return false;
        };
        let share = |these: &[char]| {
            above.chars().zip(below.chars()).any(|(a, b)| a == b && these.contains(&a))
        };
        share(&['.']) && share(&['#', '|'])
    };
    let lines: Vec<(usize, &str)> =
        (0..lines.len()).filter(|&index| !is_stray(index)).map(|index| lines[index]).collect();
    if let Some((number, _)) = lines.iter().find(|(_, line)| line.contains(char::is_control)) {
        return Err(Error::file(
            "a tab or other control character hides where this row's cells lie",
        )
        .at_line(*number)
        .with_hint("replace it with spaces"));
    }
    let row = |(_, line): &(usize, &str)| {
        line.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).collect()
    };
    let rows = single_width(lines.iter().map(row).collect());
    let dialect = Dialect::of(&rows, legend)?;
    let inked = (0..)
        .zip(&rows)
        .flat_map(|(y, row)| (0..).zip(row).map(move |(x, &c)| (Cell::new(x, y), c)))
        .filter(|&(_, c)| c != ' ');
    let known = inked.clone().filter(|&(_, c)| dialect.meaning(c).is_some());
    let corner = survey::corner(known.map(|(cell, _)| cell))?;
    let grid =
        Grid { dialect, cells: inked.map(|(cell, c)| (cell.step(corner.back()), c)).collect() };

    let mut survey = Survey { source: "grid", ..Survey::default() };
    let (floor, outside) = grid.floor();
    survey.floor = floor.iter().map(|&cell| (cell, None)).collect();
    let mut unknown: BTreeMap<String, usize> = BTreeMap::new();
    let mut strangers = Vec::new();
    for (&cell, &c) in &grid.cells {
        match grid.meaning(cell) {
            Some(meaning) if floor.contains(&cell) => add(&mut survey, cell, meaning),
            Some(_) => {}
            None if c.is_ascii_digit() && floor.contains(&cell) => {}
            None => {
                unknown.entry(c.to_string()).or_insert(lines[(cell.y + corner.y) as usize].0);
                strangers.extend(floor.contains(&cell).then_some((cell, c)));
            }
        }
    }
    survey.find_rooms();
    grid.add_numbers(&mut survey);
    strangers
        .into_iter()
        .for_each(|(cell, c)| survey.add_marker(cell.centre(), &c.to_string(), None));
    for (&cell, out) in floor.iter().flat_map(|cell| STEPS.map(|out| (cell, out))) {
        let is_jamb = |side: Cell| grid.meaning(cell.step(side)) == Some(Meaning::Rock);
        let side = Cell::new(out.y, out.x);
        if outside.contains(&cell.step(out)) && is_jamb(side) && is_jamb(side.back()) {
            survey.add_entrance(cell, out);
        }
    }
    survey.warn_of_unknown("characters", unknown.into_iter(), "; --legend can say what they mean");
    Ok(survey)
}

fn add(survey: &mut Survey, cell: Cell, meaning: Meaning) {
    match meaning {
        Meaning::Rock | Meaning::Floor => {}
        Meaning::Door(form) => survey.doors.push(Door::new(cell, form)),
        Meaning::Water => drop(survey.water.insert(cell)),
        Meaning::Column => survey.columns.push(cell.centre()),
        Meaning::Start => survey.add_marker(cell.centre(), "@", None),
        Meaning::Thing(role) => {
            let thing = Feature::new(role, cell.centre()).sized(0.42);
            let secret = thing.symbol().is_some_and(|symbol| symbol.is_hidden);
            survey.things.push(Feature { secret, angle: Some(0.0), ..thing });
        }
    }
    survey.ways_in.extend([Meaning::Start, UP].contains(&meaning).then_some(cell));
}

struct Grid<'a> {
    dialect: Dialect<'a>,
    /// All but the spaces.
    cells: BTreeMap<Cell, char>,
}

impl Grid<'_> {
    /// A door is one only in a gap in a wall. Elsewhere a `+` is a corner, and an `S` a letter.
    fn meaning(&self, cell: Cell) -> Option<Meaning> {
        let (&c, own) =
            (self.cells.get(&cell)?, |cell| self.dialect.meaning(*self.cells.get(&cell)?));
        let meaning = own(cell)?;
        if !matches!(meaning, Meaning::Door(_)) || self.dialect.is_told(c) {
            return Some(meaning);
        }
        let is_rock = |step: Cell| own(cell.step(step)) == Some(Meaning::Rock);
        let is_jamb =
            |step: Cell| is_rock(step) || matches!(own(cell.step(step)), Some(Meaning::Door(_)));
        let fits = [(EAST, SOUTH), (SOUTH, EAST)].into_iter().any(|(along, through)| {
            is_jamb(along) && is_jamb(along.back()) && !is_rock(through) && !is_rock(through.back())
        });
        match c {
            _ if fits => Some(meaning),
            '+' | '|' | '-' if STEPS.into_iter().any(is_jamb) => Some(Meaning::Rock),
            _ => None,
        }
    }

    /// The floor, and the open air round the grid.
    fn floor(&self) -> (BTreeSet<Cell>, BTreeSet<Cell>) {
        let known = self.cells.keys().filter(|&&cell| self.meaning(cell).is_some());
        let far = known
            .clone()
            .fold(Cell::default(), |far, cell| Cell::new(far.x.max(cell.x), far.y.max(cell.y)));
        let is_within = |cell: Cell, margin: i32| {
            (-margin..=far.x + margin).contains(&cell.x)
                && (-margin..=far.y + margin).contains(&cell.y)
        };
        let all = (0..=far.y).flat_map(|y| (0..=far.x).map(move |x| Cell::new(x, y)));
        let is_blank = |cell: Cell| self.meaning(cell).is_none();
        // Open air is at least two cells wide, so it does not flow in at a doorway.
        let is_wide = |cell: Cell| {
            is_within(cell, 2)
                && cell.blocks().iter().any(|block| block.iter().all(|&cell| is_blank(cell)))
        };
        let outside = flood([Cell::new(-1, -1)], is_wide);
        let mut floor: BTreeSet<Cell> =
            known.copied().filter(|&cell| self.meaning(cell) != Some(Meaning::Rock)).collect();
        let dots: Vec<Cell> =
            floor.iter().copied().filter(|cell| matches!(self.cells[cell], '.' | '·')).collect();
        let has_floor = floor.iter().any(|&cell| self.meaning(cell) == Some(Meaning::Floor));
        let by_dots = || dots.iter().flat_map(|dot| dot.beside());
        match self.dialect.meaning(' ') {
            Some(Meaning::Rock) => {}
            Some(_) => floor.extend(all.filter(|&cell| is_blank(cell) && !outside.contains(&cell))),
            // Where walls enclose the dots, spaces that run on from them are floor too.
            None if has_floor && by_dots().filter(|cell| outside.contains(cell)).count() > 8 => {}
            None if has_floor => {
                let is_inside =
                    |cell: Cell| is_blank(cell) && is_within(cell, 0) && !outside.contains(&cell);
                floor.extend(flood(by_dots().filter(|&cell| is_inside(cell)), is_inside));
            }
            None => {
                let is_room = |part: &BTreeSet<Cell>| {
                    part.len() > LARGEST_NOOK
                        || !part
                            .iter()
                            .flat_map(|cell| cell.beside())
                            .any(|next| outside.contains(&next))
                };
                floor.extend(
                    parts(all.filter(|&cell| is_blank(cell) && !outside.contains(&cell)).collect())
                        .into_iter()
                        .filter(is_room)
                        .flatten(),
                );
            }
        }
        // An unknown character stands on floor if floor leads to it.
        let is_stranger =
            |cell: Cell| self.cells.contains_key(&cell) && is_blank(cell) && is_within(cell, 0);
        (flood(floor, is_stranger), outside)
    }

    /// A number in a room is its label.
    fn add_numbers(&self, survey: &mut Survey) {
        let digit = |cell: Cell| {
            self.cells
                .get(&cell)
                .copied()
                .filter(|c| c.is_ascii_digit() && self.meaning(cell).is_none())
        };
        for &cell in self
            .cells
            .keys()
            .filter(|&&cell| digit(cell).is_some() && digit(cell.step(EAST.back())).is_none())
        {
            let number: String = std::iter::successors(Some(cell), |cell| Some(cell.step(EAST)))
                .map_while(digit)
                .collect();
            match survey.floor.get(&cell) {
                Some(&Some(room)) if survey.rooms[room].label.is_none() => {
                    survey.rooms[room].label = Some(number)
                }
                Some(_) => survey.add_marker(cell.centre(), &number, None),
                None => {}
            }
        }
    }
}
