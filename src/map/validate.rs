//! What a map must satisfy before anything is derived from it.

use super::{Feature, Geometry, Map, role};
use crate::Error;
use crate::geom::{Edges, Point, Polygon};
use std::collections::BTreeSet;

const LONGEST_LINE: usize = 200;
/// Far larger coordinates would cost the polygon operations their precision.
const FURTHEST: f64 = 5_000.0;
const MOST_POINTS_IN_FEATURE: usize = 20_000;
const MOST_POINTS: usize = 3_000_000;

/// An error, and the index of the feature that it is about.
pub struct Fault {
    pub feature: Option<usize>,
    pub error: Error,
}

/// Checks a short text, such as a title, that is set on one line.
pub fn check_line(name: &str, text: &str) -> Result<(), String> {
    check_text(name, text, LONGEST_LINE, &[])
}

fn check_text(name: &str, text: &str, longest: usize, allowed: &[char]) -> Result<(), String> {
    if text.chars().count() > longest {
        return Err(format!("the {name} is longer than the limit of {longest} characters"));
    }
    // XML cannot hold these, even escaped.
    let is_unwritable = |c: &char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    match text.chars().filter(is_unwritable).find(|c| !allowed.contains(c)) {
        Some(c) => Err(format!("the {name} holds the control character U+{:04X}", u32::from(c))),
        None => Ok(()),
    }
}

impl Map {
    pub(crate) fn validate(&self) -> Result<(), Fault> {
        let whole = |error| Fault { feature: None, error };
        let points =
            |feature: &Feature| feature.geometry.parts().iter().map(|p| p.len()).sum::<usize>();
        if self.features.iter().map(points).sum::<usize>() > MOST_POINTS {
            return Err(whole(Error::file(format!(
                "the map has more than the limit of {MOST_POINTS} points"
            ))));
        }
        let mut ids = BTreeSet::new();
        for (index, feature) in self.features.iter().enumerate() {
            let fault = |error| Fault { feature: Some(index), error };
            if !ids.insert(feature.id.as_str()) {
                let error = Error::file(format!("the id `{}` is used twice", feature.id));
                return Err(fault(error.with_hint("give each feature an id of its own")));
            }
            if points(feature) > MOST_POINTS_IN_FEATURE {
                let cause = format!(
                    "`{}` has more than the limit of {MOST_POINTS_IN_FEATURE} points",
                    feature.id
                );
                return Err(fault(Error::file(cause)));
            }
            check_feature(feature).map_err(fault)?;
        }
        self.check_whole().map_err(whole)
    }

    fn check_whole(&self) -> Result<(), Error> {
        check_line("title", &self.title).map_err(Error::file)?;
        for text in self.recipe.iter().flat_map(|(name, value)| [name, value]) {
            check_line("recipe", text).map_err(Error::file)?;
        }
        if !self.features.iter().any(Feature::is_floor) {
            return Err(Error::file("the map has no chamber or passage"));
        }
        let corners = [self.frame.origin(), Point::new(self.frame.x1, self.frame.y1)];
        if !corners.iter().all(is_in_range) || self.frame.width() < 1.0 || self.frame.height() < 1.0
        {
            return Err(Error::file("the frame is empty or too large").with_hint(format!(
                "write [left, top, right, bottom], each within {FURTHEST} cells of 0"
            )));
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
        ("from", feature.from.as_ref()),
        ("to", feature.to.as_ref()),
    ];
    for (name, text) in texts {
        check_line(name, text.map_or("", String::as_str)).map_err(Error::file)?;
    }
    let Some((_, wanted)) = role::all().find(|(role, _)| *role == feature.role) else {
        let unknown = Error::file(format!("unknown role `{}`", feature.role));
        return Err(unknown.suggesting(&feature.role, role::all().map(|(role, _)| role)));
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

fn check_polygon(id: &str, polygon: &Polygon) -> Result<(), Error> {
    if polygon.rings().iter().any(|ring| ring.len() < 3) {
        return Err(Error::file(format!("each ring of `{id}` needs three different points")));
    }
    let edges = Edges::new(polygon.edges());
    if let Some(edge) = polygon.edges().find(|&edge| edges.cross(edge)) {
        let cause =
            format!("the outline of `{id}` crosses itself near [{}, {}]", edge.p0.x, edge.p0.y);
        return Err(Error::file(cause).with_hint("move or delete the points there"));
    }
    if polygon.area() < 0.005 {
        return Err(Error::file(format!("the outline of `{id}` encloses no area")));
    }
    Ok(())
}
