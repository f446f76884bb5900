//! Turns a cell grid into chambers and passages.

use super::cell_grid::{Cell, CellGrid, STEPS, Shape, parts};
use crate::geom::{
    COLUMN_RADIUS, Ellipse, Field, Point, Polygon, Rect, Vec2, column, line, min_by_cost, quantise,
    rotunda, union,
};
use crate::map::{Feature, role};
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::{FRAC_PI_2, TAU};

/// Cut off each of two corners that meet at a point, so that rock can grow between them.
const CHAMFER: f64 = 0.25;

pub fn all(cell_grid: &CellGrid, hidden: &BTreeSet<Cell>, is_rough: bool) -> Vec<Feature> {
    // A secret door is a space of its own, so that a party that finds it sees no further.
    let secret_doors = cell_grid.secret_doors();
    let mut groups: BTreeMap<(usize, bool, bool), BTreeSet<Cell>> = BTreeMap::new();
    for (&cell, room) in &cell_grid.floor {
        let is_door = secret_doors.contains(&cell);
        groups
            .entry((
                room.filter(|_| !is_door).unwrap_or(usize::MAX),
                hidden.contains(&cell),
                is_door,
            ))
            .or_default()
            .insert(cell);
    }
    let labels = labels(cell_grid, &groups);
    let mut features = Vec::new();
    for ((index, secret, _), cells) in groups {
        let mut pieces = parts(cells);
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
        let is_whole = pieces.len() == 1;
        for cells in pieces {
            let room = cell_grid.rooms.get(index).filter(|_| {
                features
                    .last()
                    .is_none_or(|last: &Feature| last.label.as_ref() != labels.get(&index))
            });
            let shape =
                room.map(|room| room.shape).filter(|_| is_whole && !is_rough).unwrap_or_default();
            let outlines = true_shape(cell_grid, &cells, shape)
                .unwrap_or_else(|| of_cells(cell_grid, &cells, is_rough));
            features.extend(outlines.into_iter().map(|outline| {
                let space = Feature {
                    secret,
                    built: !is_rough && !cell_grid.is_natural,
                    ..Feature::new(role::PASSAGE, outline)
                };
                room.map_or(space.clone(), |room| Feature {
                    role: role::CHAMBER.into(),
                    label: labels.get(&index).cloned(),
                    name: room.name.clone(),
                    note: room.note.clone(),
                    ..space
                })
            }));
        }
    }

    features
}

/// The file's own labels, and the lowest free numbers for the rest, secret rooms last.
fn labels(
    cell_grid: &CellGrid,
    groups: &BTreeMap<(usize, bool, bool), BTreeSet<Cell>>,
) -> BTreeMap<usize, String> {
    let own = cell_grid
        .rooms
        .iter()
        .map(|room| &room.label)
        .chain(cell_grid.things.iter().map(|thing| &thing.label));
    let taken: BTreeSet<&String> = own.flatten().collect();
    let mut free =
        (1..).map(|number: usize| number.to_string()).filter(|label| !taken.contains(label));
    let mut rooms: Vec<(bool, usize)> =
        groups.keys().map(|&(room, is_secret, _)| (is_secret, room)).collect();
    rooms.sort_unstable();
    let label = |(_, index): (bool, usize)| {
        Some((index, cell_grid.rooms.get(index)?.label.clone().or_else(|| free.next())?))
    };
    rooms.into_iter().filter_map(label).collect()
}

fn of_cells(cell_grid: &CellGrid, cells: &BTreeSet<Cell>, is_chamfered: bool) -> Vec<Polygon> {
    let square = |cell: &Cell| {
        let corners = cell.blocks().into_iter().flat_map(|[_, across, down, diagonal]| {
            let corner = cell.centre().midpoint(diagonal.centre());
            if !is_chamfered
                || cell_grid.is_floor(across)
                || cell_grid.is_floor(down)
                || !cell_grid.is_floor(diagonal)
            {
                return [corner; 2];
            }
            let inward = (cell.centre() - corner) * 2.0 * CHAMFER;
            let mut ends = [corner + Vec2::new(0.0, inward.y), corner + Vec2::new(inward.x, 0.0)];
            ends.rotate_left(usize::from(inward.x * inward.y < 0.0));
            ends
        });
        Polygon::new(vec![corners.collect()])
    };
    union(&cells.iter().map(square).collect::<Vec<_>>())
}

/// The round or many-sided room in the box of `cells`, with a way to each of its doors.
fn true_shape(cell_grid: &CellGrid, cells: &BTreeSet<Cell>, shape: Shape) -> Option<Vec<Polygon>> {
    let area = cells.iter().map(|cell| cell.area()).reduce(|a, b| a.union(b))?;
    let outline = Polygon::new(vec![match shape {
        _ if area.area() != cells.len() as f64 || area.size().min_side() < 3.0 => return None,
        Shape::Cells => return None,
        Shape::Round => rotunda(area),
        Shape::Polygon(sides) => {
            let (oval, step) = (
                Ellipse::new(area.center(), area.width() / 2.0, area.height() / 2.0, 0.0),
                TAU / sides as f64,
            );
            let corners: Vec<Point> =
                (0..sides).map(|side| oval.rim(FRAC_PI_2 + step * (side as f64 + 0.5))).collect();
            let own = crate::geom::bounds(corners.iter().copied());
            let stretched = |corner: Point| {
                let offset = corner - own.center();
                area.center()
                    + Vec2::new(
                        offset.x * area.width() / own.width(),
                        offset.y * area.height() / own.height(),
                    )
            };
            corners.into_iter().map(stretched).collect()
        }
    }])
    .quantised();
    let mut pieces = vec![outline.clone()];
    for (&cell, out) in cells.iter().flat_map(|cell| STEPS.map(|out| (cell, out))) {
        if !cells.contains(&cell.step(out)) && cell_grid.is_floor(cell.step(out)) {
            let is_well_inside = |at: Point| {
                Polygon::rectangle(Rect::from_center_size(at, (0.8, 0.8)))
                    .outer()
                    .iter()
                    .all(|&corner| outline.contains(corner))
            };
            let depth = (cell.centre() - area.center()).dot(out.vector());
            let inward =
                (0..=depth as i32).map(|step| cell.centre() - out.vector() * f64::from(step));
            let abreast = cell.centre() - out.vector() * depth;
            let end = inward.into_iter().find(|&at| is_well_inside(at));
            let legs = [(cell.centre(), end.unwrap_or(abreast))]
                .into_iter()
                .chain(end.is_none().then_some((abreast, area.center())));
            pieces.extend(legs.map(|(from, to)| {
                Polygon::rectangle(Rect::from_points(from, to).inflate(0.5, 0.5))
            }));
        }
    }
    let whole = Polygon::new(vec![union(&pieces).first()?.outer().to_vec()]).quantised();
    whole.self_crossing().is_none().then(|| vec![whole])
}

/// Raises the columns, sorts the rooms, and places their numbers.
pub fn finish(cell_grid: &mut CellGrid, features: &mut Vec<Feature>, is_rough: bool) {
    let mut loose: Vec<Feature> = Vec::new();
    let mut in_rock = 0;
    for mut at in cell_grid.columns.iter().copied() {
        at = if is_rough { super::rough::warped(at) } else { at };
        let Some(space) = features.iter_mut().find(|space| {
            space.is_floor() && space.polygon().is_some_and(|floor| floor.contains(at))
        }) else {
            in_rock += 1;
            continue;
        };
        let is_clear = |floor: &&Polygon| {
            floor.edges().all(|wall| line::distance_to(wall, at) > COLUMN_RADIUS + 0.1)
        };
        match space.polygon().filter(is_clear).filter(|_| !is_rough) {
            Some(floor) => {
                space.geometry =
                    Polygon::new([floor.rings(), &[column(at)]].concat()).quantised().into()
            }
            None => {
                let role = if is_rough { "terrain.stalagmite" } else { role::COLUMN };
                loose.push(Feature { secret: space.secret, ..Feature::new(role, at).sized(0.3) });
            }
        }
    }
    features.extend(loose);
    if in_rock > 0 {
        cell_grid
            .warnings
            .push(format!("{in_rock} of the columns lie in the walls, and are left out"));
    }
    // The key follows this order.
    features.sort_by_key(|feature| {
        let number = feature.label.as_ref().and_then(|label| label.parse().ok());
        number.unwrap_or(u64::MAX - u64::from(feature.is(role::CHAMBER)))
    });
    place_labels(cell_grid, features, is_rough);
}

/// Stands each number on clear, dry floor, near where the file has it.
fn place_labels(cell_grid: &CellGrid, features: &mut [Feature], is_rough: bool) {
    let things: Vec<Point> =
        features.iter().filter(|thing| !thing.secret).filter_map(Feature::point).collect();
    let placed =
        |cell: Cell| if is_rough { super::rough::warped(cell.centre()) } else { cell.centre() };
    let typed: BTreeMap<&String, Point> = cell_grid
        .rooms
        .iter()
        .filter_map(|room| Some((room.label.as_ref()?, placed(room.label_at?))))
        .collect();
    for chamber in features.iter_mut().filter(|space| space.is(role::CHAMBER)) {
        let Some(floor) = chamber.polygon() else { continue };
        let mut depth = Field::depth_in(floor, (floor.bounds().size().max_side() / 64.0).max(0.25));
        things
            .iter()
            .filter(|&&thing| floor.bounds().contains(thing))
            .for_each(|&thing| depth.lower_to_disc(thing, 0.5));
        let (wanted, pull) = match chamber.label.as_ref().and_then(|label| typed.get(label)) {
            Some(&at) => (at, 0.15),
            None => (floor.centroid(), 0.01),
        };
        let best = min_by_cost(depth.nodes(), |&node| {
            let at = depth.place(node);
            let unwarped = at - (placed(Cell::holding(at)) - Cell::holding(at).centre());
            let is_wet =
                |way: &&Cell| cell_grid.is_barred(Cell::holding(unwarped + way.vector() * 0.45));
            let wetness = 0.25 * STEPS.iter().filter(is_wet).count() as f64;
            pull * at.distance(wanted) + wetness - f64::from(depth[node]).min(1.0)
        });
        chamber.at = best.map(|node| quantise(depth.place(node))).map(|at| [at.x, at.y]);
    }
}
