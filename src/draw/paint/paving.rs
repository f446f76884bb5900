//! Stones that make a floor: flags where it is built, and plates of bedrock where it is not.

use crate::draw::canvas::Canvas;
use crate::geom::{
    Line, Noise, Point, Polygon, Rect, Vec2, heading, intersection, line, ring_edges, signed_area,
};
use crate::ink::relief::{Part, Solids, inset, toned};
use crate::ink::row_by_row;
use crate::map::role;
use crate::scene::{Color, Item};
use crate::seed::{Dice, Seed};
use crate::style::{Layer, Paving, Stones};
use std::ops::Range;

/// What lies in the joints.
const DIRT: Color = Color { rgb: [150, 118, 80], alpha: u8::MAX };

pub fn draw(canvas: &Canvas, layer: &Layer, paving: &Paving) -> Vec<Item> {
    let seed = Seed::new(&layer.name);
    let mut mason = Mason {
        solids: Solids::new(canvas.panel, paving.relief),
        paving,
        seed,
        gaps: Noise::fractal(seed, 7.0, 3, 0.5),
    };
    let floors = canvas
        .view
        .map
        .features
        .iter()
        .filter(|own| layer.is_of_ground() && own.is_floor() && own.built);
    match paving.shape {
        _ if !canvas.shows_stones() => {}
        Stones::Flags => {
            for (index, space) in floors.chain(canvas.features(&layer.roles)).enumerate() {
                let Some(floor) = space.polygon() else { continue };
                // Corridors are laid as one, and each room in its own way. A dais lies on the step below it.
                let own =
                    if space.is(role::PASSAGE) { seed } else { seed.near(floor.bounds().center()) };
                if !space.is_floor() {
                    mason.solids.stage = index;
                    mason.solids.shadow(floor.outer(), 0.2);
                }
                mason.flags(floor, own, layer.color);
            }
        }
        Stones::Plates => mason.plates(canvas, layer.color),
    }
    mason.solids.items(&canvas.surface)
}

struct Mason<'a> {
    solids: Solids,
    paving: &'a Paving,
    seed: Seed,
    /// Stones are missing where it is high.
    gaps: Noise,
}

/// The columns and rows of the squares of side `pitch` that meet `area`.
fn squares(area: Rect, pitch: f64) -> [Range<i64>; 2] {
    [[area.x0, area.x1], [area.y0, area.y1]]
        .map(|[low, high]| (low / pitch).floor() as i64..(high / pitch).ceil() as i64)
}

impl Mason<'_> {
    fn flags(&mut self, floor: &Polygon, seed: Seed, color: Color) {
        let dice = &mut seed.dice();
        let (bond, size) = (
            *dice.pick(&[Bond::Rows, Bond::Columns, Bond::Squares, Bond::Ashlar, Bond::Ashlar]),
            self.paving.size,
        );
        let color = color.mixed(
            Color { rgb: [color.rgb[2], color.rgb[1], color.rgb[0]], ..color },
            dice.between(-0.3, 0.45),
        );
        self.solids.add(
            Part::Outline,
            toned(color.mixed(DIRT, 0.5), -0.42),
            floor.outer().iter().copied(),
        );
        let edges = crate::geom::Edges::new(floor.edges());
        for flag in bond.stones(floor.bounds(), size, seed) {
            let (whole, mut is_cut) = (Polygon::rectangle(flag), false);
            edges.each_near(flag.inset(-0.01), |_, _| is_cut = true);
            let pieces = match is_cut {
                true => intersection([&whole], [floor]),
                false => Vec::from_iter(floor.contains(flag.center()).then_some(whole)),
            };
            pieces.iter().for_each(|piece| self.lay(piece.outer().to_vec(), color, 0.004));
        }
    }

    /// Each plate is the ground nearest to one point of a shaken lattice.
    fn plates(&mut self, canvas: &Canvas, color: Color) {
        let (size, seed, warp) = (
            self.paving.size,
            self.seed,
            Noise::fractal(self.seed.nth(0), 2.2 * self.paving.size, 3, 0.5),
        );
        let site = |column: i64, row: i64| {
            ((Vec2::new(column as f64, row as f64) + seed.at(column, row).offset() * 0.5) * size)
                .to_point()
        };
        let is_kept = |column: i64, row: i64| seed.at(column, row).nth(0).unit() < 0.62;
        for (column, row) in row_by_row(squares(canvas.panel, size)) {
            let (centre, surface) = (site(column, row), &canvas.surface);
            let is_bare = surface.share_built(centre) < 0.5
                && !surface.is_outside[surface.is_outside.node(centre)];
            if !is_kept(column, row) || !is_bare || surface.walls.at(centre) < -0.5 * size {
                continue;
            }
            let mut ring =
                Polygon::rectangle(crate::geom::square(centre, 1.5 * size)).outer().to_vec();
            for (x, y) in row_by_row([column - 2..column + 3, row - 2..row + 3]) {
                if (x, y) != (column, row) && is_kept(x, y) {
                    ring = kept_side(&ring, centre.midpoint(site(x, y)), centre - site(x, y));
                }
            }
            let mut ring = line::subdivided(&line::closed(&ring), 0.2);
            ring.pop();
            ring.iter_mut().for_each(|at| *at += warp.vector(*at) * 0.2 * size);
            self.lay(ring, color, 0.012);
        }
    }

    /// Lays one stone, which may be missing or broken in two. Its edges stray by `rough`.
    fn lay(&mut self, ring: Vec<Point>, color: Color, rough: f64) {
        let centre = crate::geom::bounds(ring.iter().copied()).center();
        let dice = &mut self.seed.near(centre).dice();
        let is_missing = self.paving.cover < 1.0
            && self.gaps.at(centre) + dice.spread(0.3) > 1.3 * (self.paving.cover - 0.5);
        let color = toned(color, self.paving.relief * (dice.spread(0.16) + dice.spread(0.14)));
        let mut pieces = vec![ring];
        for _ in 0..if is_missing { 3 } else { usize::from(dice.chance(self.paving.cracks)) } {
            pieces = pieces.iter().flat_map(|piece| broken(piece, dice)).collect();
        }
        // Some shards of a missing stone are left.
        pieces.retain(|_| !is_missing || dice.chance(0.7));
        for piece in
            pieces.iter().filter(|piece| piece.len() > 2 && signed_area(piece).abs() > 0.008)
        {
            let joint = self.paving.joint * dice.between(0.3, 0.8);
            let worn = chipped(&inset(piece, |_| joint), rough, dice);
            self.solids.slab(&worn, 0.026, color);
        }
    }
}

/// The two sides of a crack through about the middle of a stone.
fn broken(ring: &[Point], dice: &mut Dice) -> [Vec<Point>; 2] {
    let area = crate::geom::bounds(ring.iter().copied());
    let (at, way) = (
        area.center() + heading(dice.angle()) * 0.15 * area.size().min_side(),
        heading(dice.angle()),
    );
    [way, -way].map(|way| kept_side(ring, at, way))
}

/// With its corners knocked off and its edges uneven.
fn chipped(ring: &[Point], rough: f64, dice: &mut Dice) -> Vec<Point> {
    let mut worn = Vec::new();
    for edge in ring_edges(ring) {
        let length = edge.length();
        let mut chip = || (0.012 + 0.07 * dice.unit().powi(4)) / length;
        let shares = if length > 0.24 { vec![chip(), 0.5, 1.0 - chip()] } else { vec![0.12, 0.88] };
        let shares = if length < 0.21 && ring.len() > 8 { vec![0.0] } else { shares };
        worn.extend(
            shares
                .into_iter()
                .map(|share| edge.p0.lerp(edge.p1, share) + heading(dice.angle()) * rough),
        );
    }
    worn
}

/// The part of a ring that lies `toward` one side of a line through `at`.
fn kept_side(ring: &[Point], at: Point, toward: Vec2) -> Vec<Point> {
    line::ring_where(ring, |point| (point - at).dot(toward))
}

/// How flags are laid.
#[derive(Clone, Copy)]
enum Bond {
    Rows,
    Columns,
    Squares,
    Ashlar,
}

impl Bond {
    fn stones(self, area: Rect, size: f64, seed: Seed) -> Vec<Rect> {
        let block = |(column, row): (i64, i64), side: f64| {
            Rect::from_origin_size((column as f64 * side, row as f64 * side), (side, side))
        };
        let turned = |Rect { x0, y0, x1, y1 }| Rect::new(y0, x0, y1, x1);
        match self {
            Self::Squares => {
                row_by_row(squares(area, size)).map(|place| block(place, size)).collect()
            }
            Self::Columns => {
                Self::Rows.stones(turned(area), size, seed).into_iter().map(turned).collect()
            }
            Self::Rows => {
                let (length, [_, rows]) = (1.5 * size, squares(area, size));
                let [columns, _] = squares(area.inflate(length, 0.0), length);
                let joint = |column: i64, row: i64| {
                    (column as f64
                        + 0.5 * (row & 1) as f64
                        + 0.28 * seed.at(column, row).offset().x)
                        * length
                };
                let stone = |(column, row)| {
                    Rect::new(
                        joint(column, row),
                        row as f64 * size,
                        joint(column + 1, row),
                        (row + 1) as f64 * size,
                    )
                };
                row_by_row([columns, rows]).map(stone).collect()
            }
            Self::Ashlar => {
                let mut stones = Vec::new();
                for place in row_by_row(squares(area, 4.0 * size)) {
                    split(
                        block(place, 4.0 * size),
                        size,
                        &mut seed.at(place.0, place.1).dice(),
                        &mut stones,
                    );
                }
                stones
            }
        }
    }
}

/// Cuts `block` across its length, and its parts in turn, until they are about `size`.
fn split(block: Rect, size: f64, dice: &mut Dice, stones: &mut Vec<Rect>) {
    if block.size().max_side() < size * dice.between(1.2, 2.0) {
        return stones.push(block);
    }
    let at = Line::new(block.origin(), (block.x1, block.y1));
    let at = at.p0.lerp(at.p1, dice.between(0.34, 0.66));
    let parts = match block.width() + dice.spread(0.05) > block.height() {
        true => [Rect { x1: at.x, ..block }, Rect { x0: at.x, ..block }],
        false => [Rect { y1: at.y, ..block }, Rect { y0: at.y, ..block }],
    };
    parts.into_iter().for_each(|part| split(part, size, dice, stones));
}
