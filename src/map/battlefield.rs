//! A skirmish map's terrain: coarse cells, and the tiles that they are refined into.

use super::{Feature, Map, role};
use crate::geom::{Point, Raster, Rect, depth_within, line, square};

choice! {
    /// The country that a skirmish is fought over.
    Theme as "theme" {
        /// Sand, boulders and scavengers.
        Desert = "desert",
        /// Pines and huts, with snow on the heights.
        Alpine = "alpine",
        /// Streets and city blocks.
        Urban = "urban",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    #[default]
    Bare,
    Sand,
    Grass,
    Scree,
    Snow,
    Paving,
    /// Can be crossed, but not built on.
    Rough,
    Water,
}

impl Ground {
    /// Each with its character in a saved map, and the role of its patches.
    pub const ALL: [(Self, char, &str); 8] = [
        (Self::Bare, '.', "patch.bare"),
        (Self::Sand, 's', "patch.sand"),
        (Self::Grass, 'g', "patch.grass"),
        (Self::Scree, 'r', "patch.scree"),
        (Self::Snow, '*', "patch.snow"),
        (Self::Paving, '=', "patch.paving"),
        (Self::Rough, '#', "patch.rough"),
        (Self::Water, '~', role::LAKE),
    ];

    pub fn code(self) -> char {
        Self::ALL[self as usize].1
    }

    pub fn of_code(code: char) -> Option<Self> {
        Self::ALL.iter().find(|ground| ground.1 == code.to_ascii_lowercase()).map(|ground| ground.0)
    }

    pub fn is_firm(self) -> bool {
        !matches!(self, Self::Rough | Self::Water)
    }
}

/// A cell or a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Plot {
    pub level: u8,
    pub ground: Ground,
}

impl Plot {
    pub const HIGHEST: u8 = 3;
    /// Neighbours so many levels apart have a cliff between them.
    pub const CLIFF: u8 = 2;

    /// A cell as it is written: its height, `#` or `~`.
    pub fn code(self) -> char {
        if self.ground.is_firm() { char::from(b'0' + self.level) } else { self.ground.code() }
    }

    pub fn of_code(code: char) -> Option<Self> {
        match code {
            '.' => Some(Self::default()),
            '0'..='3' => Some(Self { level: code as u8 - b'0', ground: Ground::Bare }),
            _ => Ground::of_code(code)
                .filter(|ground| !ground.is_firm())
                .map(|ground| Self { level: 0, ground }),
        }
    }

    pub fn leads_to(self, next: Self) -> bool {
        self.ground != Ground::Water
            && next.ground != Ground::Water
            && self.level.abs_diff(next.level) < Self::CLIFF
    }
}

/// Both rasters are of [`Raster::cells`]. A tile is the map's unit of length.
#[derive(Clone, Debug, PartialEq)]
pub struct Battlefield {
    pub theme: Theme,
    /// Whether no better placement exists.
    pub is_proved: bool,
    pub cells: Raster<Plot>,
    pub tiles: Raster<Plot>,
}

impl Battlefield {
    pub const MAX_CELLS: usize = 32;
    pub const MAX_TILES: usize = 520;
    pub const MAX_PLAYERS: usize = 10;
    /// The tiles round the outermost cells, where Warzone 2100 lets nothing be built.
    pub const MARGIN: usize = 3;
    /// The most tiles a side that the game takes.
    pub const WIDEST_GAME: usize = 256;

    /// The tiles on either side of a drop of two levels or more.
    pub fn cliffs(&self) -> Raster<bool> {
        let (tiles, down) = (&self.tiles, self.tiles.columns());
        let mut cliffs = tiles.map(|_, _| false);
        for (node, next, aside) in
            tiles.sides().map(|[a, b]| (a, b, if b == a + 1 { down } else { 1 }))
        {
            if tiles[node].level.abs_diff(tiles[next].level) >= Plot::CLIFF {
                [node, next]
                    .iter()
                    .flat_map(|&tile| [tile - aside, tile, tile + aside])
                    .for_each(|tile| cliffs[tile] = true);
            }
        }
        cliffs
    }

    /// The tiles that could be crossed if nothing stood on them. The outermost never can.
    pub fn passable(&self) -> Raster<bool> {
        let (tiles, area) = (&self.tiles, self.tiles.cell_area());
        self.cliffs().map(|node, &is_cliff| {
            !is_cliff
                && tiles[node].ground != Ground::Water
                && depth_within(area, tiles.place(node)) > 1.0
        })
    }

    /// Where a point of the coarse grid lies among the tiles, before any jitter.
    pub fn place_of(&self, point: Point) -> Point {
        let area = self.tiles.cell_area().inset(-(Self::MARGIN as f64));
        let [columns, rows] = self.cells.cell_counts().map(|count| count as f64);
        Point::new(
            area.x0 + point.x * area.width() / columns,
            area.y0 + point.y * area.height() / rows,
        )
    }

    /// The middles of the tiles that a feature blocks.
    pub fn footprint(feature: &Feature) -> Vec<Point> {
        match (feature.point(), feature.line()) {
            (Some(at), _)
                if [role::WORKS, role::COVER, role::OIL].iter().any(|name| feature.is(name)) =>
            {
                middles(square(at, feature.radius()))
            }
            (_, Some(points)) if feature.is(role::RAMPART) => tiles_along(points),
            _ => Vec::new(),
        }
    }
}

impl Map {
    /// The tiles that can be crossed with everything in place.
    pub(crate) fn open_tiles(&self, field: &Battlefield) -> Raster<bool> {
        let mut open = field.passable();
        for place in self.features.iter().flat_map(Battlefield::footprint) {
            let node = open.node(place);
            open[node] = false;
        }
        open
    }
}

fn middles(area: Rect) -> Vec<Point> {
    let span =
        |low: f64, high: f64| (low.round() as i32..high.round() as i32).map(|n| f64::from(n) + 0.5);
    span(area.y0, area.y1)
        .flat_map(|y| span(area.x0, area.x1).map(move |x| Point::new(x, y)))
        .collect()
}

/// The middles of the tiles under a line, each beside or diagonal to the one before.
pub fn tiles_along(points: &[Point]) -> Vec<Point> {
    let middle = |point: Point| Point::new(point.x.floor() + 0.5, point.y.floor() + 0.5);
    let mut tiles = vec![middle(points[0])];
    for segment in line::segments(points) {
        let (from, to) = (middle(segment.p0), middle(segment.p1));
        let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
        tiles.extend((1..=steps as u32).map(|step| middle(from.lerp(to, f64::from(step) / steps))));
    }
    tiles
}
