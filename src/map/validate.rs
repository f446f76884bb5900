//! What a map must satisfy before anything is derived from it.

use super::{Feature, Generated, Geometry, Map, Stop, role};
use crate::geom::{Point, Polygon, RectIndex, bounds};
use crate::{Error, Kind};
use std::collections::BTreeSet;

const LONGEST_LINE: usize = 200;
const LONGEST_NOTE: usize = 4_000;
/// It may carry ties, which are as long as a note.
const LONGEST_COMMAND: usize = 4 * LONGEST_NOTE;
const MAX_ENCOUNTERS: usize = 100;
const HIGHEST: f64 = 10_000.0;
/// Far larger coordinates would cost the polygon operations their precision.
const FURTHEST: f64 = 5_000.0;
const MAX_POINTS_IN_FEATURE: usize = 20_000;
const MAX_POINTS: usize = 3_000_000;
/// Drawing keeps several grids of the whole frame.
const MAX_CELLS_IN_FRAME: f64 = 4e6;
/// Pairs of areas, or of their sides, whose bounds meet. Merging them takes time and memory for each pair. Sound
/// maps have a few for each, which do not count.
const MAX_OVERLAPS: usize = 1_000_000;
const USUAL_OVERLAPS: usize = 5;

/// An error, and the index of the feature that it is about.
pub struct Fault {
    pub feature: Option<usize>,
    pub error: Error,
}

/// Checks a short text, such as a title, that is set on one line.
pub fn check_line(name: &str, text: &str) -> Result<(), String> {
    check_text(name, text, LONGEST_LINE, &[])
}

/// XML cannot hold these, even escaped.
pub fn is_unwritable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')
}

pub fn check_note(name: &str, text: &str) -> Result<(), Error> {
    check_text(name, text, LONGEST_NOTE, &['\n', '\r', '\t']).map_err(Error::file)
}

fn check_text(name: &str, text: &str, longest: usize, allowed: &[char]) -> Result<(), String> {
    if text.chars().count() > longest {
        return Err(format!("the {name} is longer than the limit of {longest} characters"));
    }
    match text.chars().find(|&c| is_unwritable(c) && !allowed.contains(&c)) {
        Some(c) => Err(format!("the {name} holds the control character U+{:04X}", u32::from(c))),
        None => Ok(()),
    }
}

impl Map {
    pub(crate) fn validate(&self) -> Result<(), Fault> {
        let whole = |error| Fault { feature: None, error };
        let points = |feature: &Feature| {
            feature.geometry.parts().iter().map(|p| p.len()).sum::<usize>()
                + feature.draw.as_ref().map_or(0, |own| own.size())
        };
        if self.features.iter().map(points).sum::<usize>() > MAX_POINTS {
            return Err(whole(Error::file(format!(
                "the map has more than the limit of {MAX_POINTS} points"
            ))));
        }
        self.check_overlaps().map_err(whole)?;
        let mut ids = BTreeSet::new();
        for (index, feature) in self.features.iter().enumerate() {
            let fault = |error| Fault { feature: Some(index), error };
            if !ids.insert(feature.id.as_str()) {
                let error = Error::file(format!("the id `{}` is used twice", feature.id));
                return Err(fault(error.with_hint("give each feature an id of its own")));
            }
            if points(feature) > MAX_POINTS_IN_FEATURE {
                let cause = format!(
                    "`{}` has more than the limit of {MAX_POINTS_IN_FEATURE} points",
                    feature.id
                );
                return Err(fault(Error::file(cause)));
            }
            check_feature(feature).and_then(|()| self.check_place(feature)).map_err(fault)?;
            if let Some(roles) = self
                .kind
                .descriptor()
                .roles()
                .filter(|roles| !roles.iter().any(|name| feature.is(name)))
            {
                let error = Error::file(format!(
                    "a map of the kind {} has no place for a {}",
                    self.kind, feature.role
                ));
                return Err(fault(error.with_hint(format!("choose from: {}", roles.join(", ")))));
            }
        }
        self.check_whole().map_err(whole)
    }

    fn check_overlaps(&self) -> Result<(), Error> {
        // What lies out of range is refused by name later, and would upset the index.
        let is_near = |area: &&Polygon| area.rings().iter().flatten().all(is_in_range);
        let areas = || self.features.iter().filter_map(Feature::polygon).filter(is_near);
        let sides = areas().flat_map(Polygon::edges).map(|side| bounds([side.p0, side.p1]));
        let is_piled = |rects: Vec<_>| {
            let limit = MAX_OVERLAPS + USUAL_OVERLAPS * rects.len();
            RectIndex::of(rects).has_more_pairs_than(limit)
        };
        if is_piled(areas().map(Polygon::bounds).collect()) || is_piled(sides.collect()) {
            let cause = format!(
                "the map's areas lie over each other more than the limit of {MAX_OVERLAPS} times"
            );
            return Err(
                Error::file(cause).with_hint("merge those that overlap, or delete the copies")
            );
        }
        Ok(())
    }

    /// Checks what a feature says of its team and its cell.
    fn check_place(&self, feature: &Feature) -> Result<(), Error> {
        let (id, teams) = (&feature.id, self.kind.descriptor().teams());
        let is_owned = [role::BASE, role::TOWER, role::CAMP, role::WORKS, role::RAMPART]
            .iter()
            .any(|name| feature.is(name));
        if feature.team.map_or(is_owned, |team| usize::from(team) >= teams) {
            return Err(Error::file(format!("the team of `{id}` is missing or out of range"))
                .with_hint(format!("give \"team\" a number from 0 to {}", teams - 1)));
        }
        let Some(field) = &self.field else { return Ok(()) };
        let [columns, rows] = field.cells.cell_counts();
        if feature.cell.is_some_and(|[x, y]| x >= columns || y >= rows)
            || !self.frame.contains_rect(feature.geometry.bounds())
        {
            return Err(Error::file(format!("`{id}` lies off the map")).with_hint(format!(
                "it is {columns} by {rows} cells, and {} by {} tiles, counted from 0",
                self.frame.width(),
                self.frame.height()
            )));
        }
        Ok(())
    }

    fn check_whole(&self) -> Result<(), Error> {
        check_line("title", &self.title).map_err(Error::file)?;
        self.hook.iter().try_for_each(|hook| check_note("hook", hook))?;
        if self.encounters.len() > MAX_ENCOUNTERS {
            return Err(Error::file(format!(
                "the map has more than the limit of {MAX_ENCOUNTERS} encounters"
            )));
        }
        self.encounters.iter().try_for_each(|encounter| check_note("encounter", encounter))?;
        self.adventure.check()?;
        self.generated.iter().try_for_each(Generated::check).map_err(Error::file)?;
        for text in self.recipe.iter().flat_map(|(name, value)| [name, value]) {
            check_text("recipe", text, LONGEST_COMMAND, &[]).map_err(Error::file)?;
        }
        self.kind.descriptor().check(self)?;
        for (name, is_there, owner) in [
            ("grids", self.grids.is_some(), Kind::Overworld),
            ("terrain", self.field.is_some(), Kind::Skirmish),
        ] {
            if is_there && self.kind != owner {
                return Err(Error::file(format!("only the kind {owner} may have \"{name}\"")));
            }
        }
        let corners = [self.frame.origin(), Point::new(self.frame.x1, self.frame.y1)];
        if !corners.iter().all(is_in_range) || self.frame.width() < 1.0 || self.frame.height() < 1.0
        {
            return Err(Error::file("the frame is empty or too large").with_hint(format!(
                "write [left, top, right, bottom], each within {FURTHEST} cells of 0"
            )));
        }
        if self.frame.area() > MAX_CELLS_IN_FRAME {
            return Err(Error::file(format!(
                "the frame is larger than the limit of {MAX_CELLS_IN_FRAME} cells"
            ))
            .with_hint("look for a point that lies far from the rest"));
        }
        Ok(())
    }
}

fn is_in_range(point: &Point) -> bool {
    point.x.abs() <= FURTHEST && point.y.abs() <= FURTHEST
}

fn check_feature(feature: &Feature) -> Result<(), Error> {
    let id = &feature.id;
    let texts = [
        ("id", Some(id)),
        ("label", feature.label.as_ref()),
        ("name", feature.name.as_ref()),
        ("purpose", feature.purpose.as_ref()),
        ("party", feature.party.as_ref()),
        ("from", feature.from.as_ref()),
        ("to", feature.to.as_ref()),
        ("key", feature.grants.as_ref()),
        ("key", feature.requires.as_ref()),
        ("type", Some(&feature.stop().sort)),
        ("branch", feature.stop().branch.as_ref()),
        ("segment", feature.stop().segment.as_ref()),
    ];
    let lists = [("has", &feature.has), ("clues", &feature.clues)];
    let listed =
        lists.into_iter().flat_map(|(name, list)| list.iter().map(move |own| (name, Some(own))));
    for (name, text) in texts.into_iter().chain(listed) {
        check_line(name, text.map_or("", String::as_str)).map_err(Error::file)?;
    }
    feature.note.iter().chain(&feature.aloud).try_for_each(|note| check_note("note", note))?;
    check_text("command", feature.command.as_deref().unwrap_or_default(), LONGEST_COMMAND, &[])
        .map_err(Error::file)?;
    check_line("code", &String::from_iter(feature.code)).map_err(Error::file)?;
    feature.stop().icon.as_deref().map(Stop::icon_named).transpose()?;
    check_numbers(feature)?;

    let Some(wanted) = role::named(&feature.role).map(|role| role.geometry) else {
        let unknown = Error::file(format!("unknown role `{}`", feature.role));
        return Err(unknown.suggesting(&feature.role, role::all().map(|role| role.name)));
    };
    if feature.geometry.type_name() != wanted {
        return Err(Error::file(format!(
            "`{id}` is a {}, so its geometry must be a {wanted}",
            feature.role
        )));
    }
    let anchor = feature.at.map(|[x, y]| Point::new(x, y));
    if !feature.geometry.parts().into_iter().flatten().chain(&anchor).all(is_in_range) {
        return Err(Error::file(format!(
            "`{id}` lies beyond the limit of {FURTHEST} cells from 0"
        )));
    }
    match &feature.geometry {
        Geometry::Line(points) if points.len() < 2 => {
            Err(Error::file(format!("the line of `{id}` needs two different points")))
        }
        Geometry::Polygon(polygon) => check_polygon(id, polygon),
        _ => Ok(()),
    }
}

fn check_numbers(feature: &Feature) -> Result<(), Error> {
    let heights = feature
        .heights
        .iter()
        .flatten()
        .map(|&height| ("heights", Some(height), -HIGHEST, HIGHEST));
    let numbers = [
        ("height", feature.height, -HIGHEST, HIGHEST),
        ("headroom", feature.headroom, 0.0, HIGHEST),
        ("drop", feature.drop, 0.0, HIGHEST),
        ("depth", feature.depth, 0.0, HIGHEST),
        ("angle", feature.angle, -720.0, 720.0),
        ("size", feature.size, 0.05, 20.0),
    ];
    for (name, number, low, high) in numbers.into_iter().chain(heights) {
        if number.is_some_and(|number| !(low..=high).contains(&number)) {
            return Err(Error::file(format!("the {name} of `{}` is out of range", feature.id))
                .with_hint(format!("give a number from {low} to {high}")));
        }
    }
    Ok(())
}

fn check_polygon(id: &str, polygon: &Polygon) -> Result<(), Error> {
    if polygon.rings().iter().any(|ring| ring.len() < 3) {
        return Err(Error::file(format!("each ring of `{id}` needs three different points")));
    }
    if let Some(Point { x, y }) = polygon.self_crossing() {
        let cause = format!("the outline of `{id}` crosses itself near [{x}, {y}]");
        return Err(Error::file(cause).with_hint("move or delete the points there"));
    }
    if polygon.area() < 0.005 {
        return Err(Error::file(format!("the outline of `{id}` encloses no area")));
    }
    Ok(())
}
