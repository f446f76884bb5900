//! Blob tiles: which corners of a grid's cells are cut off and handed to the colour beyond.
//!
//! A corner first wishes for a cut, by a table of patterns and its cell's fixed random number. It
//! then gives way to stronger wishes along its edges. Nothing looks further than that, so a cell
//! changes the outline within two cells of itself and no more.

use super::Raster;
use crate::seed::Seed;

/// The colour beyond the grid. It and [`VOID`] neither cut nor are cut.
pub const OUTSIDE: u32 = 0;
/// For cells that belong to no region.
pub const VOID: u32 = 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cut {
    /// Across half the cell: two make the rounded end, and four the lone disc.
    Round,
    Slope,
    Quarter,
    /// A quarter circle across 2x2 cells.
    Large,
}

impl Cut {
    /// How far it runs along each edge from the corner, in half cells.
    pub fn reach(self) -> i32 {
        match self {
            Self::Round => 1,
            Self::Slope | Self::Quarter => 2,
            Self::Large => 4,
        }
    }
}

/// The middle cell's top right corner takes one of the cuts of the first rule that matches, turned or
/// mirrored. `a` is its own colour, `b` the one that gains, `!` anything but `a`, and `.` anything.
const RULES: [Rule; 5] = [
    Rule { rows: ["bb.", "aab", "aab"], strength: 2, cuts: &[Cut::Large] },
    // An end, or a cell alone.
    Rule { rows: [".b.", "!ab", "..."], strength: 1, cuts: &[Cut::Round] },
    // A diagonal run, which becomes one straight line.
    Rule { rows: ["ab.", "aab", ".aa"], strength: 0, cuts: &[Cut::Slope] },
    // A step.
    Rule { rows: ["ab.", "aab", ".a."], strength: 0, cuts: &[Cut::Slope, Cut::Slope, Cut::Round] },
    Rule {
        rows: [".b.", "aab", ".a."],
        strength: 0,
        cuts: &[Cut::Quarter, Cut::Quarter, Cut::Quarter, Cut::Slope],
    },
];

struct Rule {
    rows: [&'static str; 3],
    /// Between equals, the lower colour's cut wins.
    strength: u8,
    cuts: &'static [Cut],
}

/// A corner of a cell, by the way to it from the cell's middle.
#[derive(Clone, Copy)]
pub struct Corner {
    pub cell: [i32; 2],
    pub way: [i32; 2],
}

impl Corner {
    pub fn vertex(self) -> [i32; 2] {
        [0, 1].map(|axis| self.cell[axis] + (self.way[axis] + 1) / 2)
    }

    fn at(vertex: [i32; 2], way: [i32; 2]) -> Self {
        Self { cell: [0, 1].map(|axis| vertex[axis] - (way[axis] + 1) / 2), way }
    }
}

pub struct Tiles<'a> {
    /// Of [`Raster::cells`], with [`OUTSIDE`] in the rim.
    colors: &'a Raster<u32>,
    seed: Seed,
}

impl<'a> Tiles<'a> {
    pub fn new(colors: &'a Raster<u32>) -> Self {
        Self { colors, seed: Seed::new("tiles") }
    }

    pub fn color(&self, [x, y]: [i32; 2]) -> u32 {
        let (column, row) = ((x + 1) as usize, (y + 1) as usize);
        if column < self.colors.columns() && row < self.colors.rows() {
            self.colors[row * self.colors.columns() + column]
        } else {
            OUTSIDE
        }
    }

    pub fn cut(&self, corner: Corner) -> Option<Cut> {
        let (wished, rank) = self.wish(corner)?;
        let mut room = wished.reach();
        // Rivals stand further along either edge, and face this way from either side of it.
        for (axis, distance, side) in
            (0..8).map(|n| (n % 2, 1 + n as i32 / 2 % 2, n as i32 / 4 * 2 - 1))
        {
            let (mut vertex, mut way) = (corner.vertex(), [side; 2]);
            vertex[axis] -= corner.way[axis] * distance;
            way[axis] = -corner.way[axis];
            if let Some((cut, _)) =
                self.wish(Corner::at(vertex, way)).filter(|rival| rival.1 > rank)
            {
                room = room.min(2 * distance - cut.reach());
            }
        }
        [wished, Cut::Round].into_iter().find(|cut| cut.reach() <= room)
    }

    fn wish(&self, corner: Corner) -> Option<(Cut, (u8, u32))> {
        let Corner { cell: [x, y], way } = corner;
        let near = |right: i32, up: i32| self.color([x + right * way[0], y + up * way[1]]);
        let (own, other) = (near(0, 0), near(1, 0));
        // Where two colours cross, only the lower is cut, which joins the higher.
        if other == own
            || near(0, 1) != other
            || own.min(other) <= VOID
            || (near(1, 1) == own && own > other)
        {
            return None;
        }
        let matches = |rule: &Rule, is_mirrored: bool| {
            (0..9).all(|index| {
                let (right, up) = (index as i32 % 3 - 1, 1 - index as i32 / 3);
                let color = if is_mirrored { near(up, right) } else { near(right, up) };
                match rule.rows[index / 3].as_bytes()[index % 3] {
                    b'a' => color == own,
                    b'b' => color == other,
                    b'!' => color != own,
                    _ => true,
                }
            })
        };
        // Two large cuts clash only when two or three cells apart, which these diagonals never are.
        let may_be_large = corner.vertex().iter().sum::<i32>() % 5 < 2;
        let mut allowed = RULES.iter().filter(|rule| may_be_large || rule.cuts != [Cut::Large]);
        let rule = allowed.find(|rule| matches(rule, false) || matches(rule, true))?;
        let pick = self.seed.at(x.into(), y.into()).unit() * rule.cuts.len() as f64;
        Some((rule.cuts[pick as usize], (rule.strength, u32::MAX - own)))
    }
}
