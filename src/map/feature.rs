//! One thing on a map.

use super::{Geometry, Stop, role};
use crate::art::{Figure, Roof, Symbol};
use crate::geom::{Convex, Line, Point, Polygon, Vec2, angle_of, heading, quantise, unit};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// What closes a doorway.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DoorForm {
    /// An ordinary door.
    Plain,
    /// An open arch.
    Arch,
    /// A grille, which can be seen through.
    Portcullis,
    /// A door that takes a key.
    Locked,
    /// A door that is barred on one side.
    Barred,
    /// A door with a trap.
    Trapped,
}

impl DoorForm {
    /// The symbol that draws it.
    pub(crate) fn symbol(self) -> &'static Symbol {
        Symbol::named(&format!("{self:?}")).expect("built-in data has every form of door")
    }
}

/// How large a town is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    Capital,
    Town,
    Village,
    Hamlet,
}

impl Rank {
    /// The symbol that draws it.
    pub fn symbol(self) -> &'static Symbol {
        Symbol::named(&format!("{self:?}")).expect("built-in data has every rank of town")
    }
}

/// The fields are those of the saved map, which docs/saved-map.md describes. Heights are in metres.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub id: String,
    #[serde(deserialize_with = "super::names::lowercase")]
    pub role: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
    /// Whether a space is masonry.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub built: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "super::names::choice")]
    pub form: Option<DoorForm>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "super::names::choice")]
    pub rank: Option<Rank>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "super::names::choice")]
    pub roof: Option<Roof>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
    /// The column and row of a base or a well on the coarse grid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<[usize; 2]>,
    /// The character of a nation's cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The line to read to the players.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aloud: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The inhabitants whose ground a chamber is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub party: Option<String>,
    /// What its note puts there: `prize`, `challenge`, and people and treasures by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub has: Vec<String>,
    /// What its note gives a clue to: `prize`, `password`, or the id of a secret chamber.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clues: Vec<String>,
    /// What makes the own map of a site or a village.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// What a chamber's inhabitants use it for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<String>,
    /// Where the label stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// The key that a node gives, and that a path takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grants: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub requires: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop: Option<Box<Stop>>,
    /// Of a floor, a water's surface or a ledge's top, above the first entrance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// At each point of a line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heights: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub headroom: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drop: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<f64>,
    /// How a symbol is turned, in degrees clockwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub angle: Option<f64>,
    /// A symbol's radius, or half the width of a line's marks, in cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<f64>,
    /// The drawing of a user's own prop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draw: Option<Figure>,
    pub geometry: Geometry,
}

impl Feature {
    /// A feature that has yet to get its id.
    pub fn new(role: &str, geometry: impl Into<Geometry>) -> Self {
        Self { role: role.to_owned(), geometry: geometry.into().quantised(), ..Self::default() }
    }

    /// A part of this space, as a passage with no words.
    pub fn part(&self, floor: Polygon) -> Self {
        let &Self { secret, built, height, headroom, .. } = self;
        Self { secret, built, height, headroom, ..Self::new(role::PASSAGE, floor) }
    }

    pub fn labelled(self, label: impl Into<String>, at: Point) -> Self {
        let at = quantise(at);
        Self { label: Some(label.into()), at: Some([at.x, at.y]), ..self }
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub fn turned(self, facing: Vec2) -> Self {
        Self { angle: Some(angle_of(facing).to_degrees().round() + 0.0), ..self }
    }

    pub fn sized(self, size: f64) -> Self {
        Self { size: Some((size * 100.0).round() / 100.0), ..self }
    }

    /// The symbol that its role names, as `prop.hearth` does.
    pub fn symbol(&self) -> Option<&'static Symbol> {
        match self.role.split_once('.') {
            Some((role::WILD, name)) => Symbol::named(name),
            Some((role::LANDMARK, name)) => Stop::icon_named(name).ok(),
            _ => Symbol::of_role(&self.role),
        }
    }

    /// What waits at a node, which may be nothing.
    pub fn stop(&self) -> &Stop {
        static NOTHING: LazyLock<Stop> = LazyLock::new(Stop::default);
        self.stop.as_deref().unwrap_or(&NOTHING)
    }

    /// The radius that its symbol is drawn at.
    pub fn radius(&self) -> f64 {
        self.size.or_else(|| self.symbol().map(|symbol| symbol.radius)).unwrap_or(0.5)
    }

    /// The floor that a symbol covers.
    pub fn footprint(&self) -> Option<Convex> {
        let own = self.symbol().filter(|_| self.angle.is_some()).map(|symbol| symbol.footprint);
        let facing = heading(self.angle.unwrap_or(0.0).to_radians());
        Some(own.unwrap_or_default().at(self.point()?, facing, self.radius()))
    }

    /// Where its label stands, or else a point in its midst.
    pub fn anchor(&self) -> Point {
        self.at.map_or_else(|| self.geometry.middle(), |[x, y]| Point::new(x, y))
    }

    /// The side of this room that a `door` is on. In a square wall that is the way it faces. In any
    /// other its bearing counts for more, since a door in rough rock may face askew.
    pub fn side_of(&self, door: Line) -> Vec2 {
        let Some(floor) = self.polygon() else { return Vec2::ZERO };
        let across = unit(door.p1 - door.p0).turn_90();
        let outward = if floor.contains(door.midpoint() + across * 0.1) { -across } else { across };
        let is_square = outward.x.abs().min(outward.y.abs()) < 0.05;
        if self.built && is_square {
            outward
        } else {
            outward + 2.0 * unit(door.midpoint() - floor.body().centroid())
        }
    }

    pub fn point(&self) -> Option<Point> {
        match self.geometry {
            Geometry::Point(point) => Some(point),
            _ => None,
        }
    }

    pub fn is(&self, selector: &str) -> bool {
        role::falls_under(&self.role, selector)
    }

    /// Whether it is one of the many symbols that stand for the ground.
    pub fn is_scenery(&self) -> bool {
        [role::SCENERY, role::CANOPY, role::FOLIAGE, role::COVER, role::WILD]
            .iter()
            .any(|name| self.is(name))
    }

    pub fn is_floor(&self) -> bool {
        self.is(role::CHAMBER) || self.is(role::PASSAGE)
    }

    /// Whether it is floor, or the open ground before a mouth.
    pub fn is_ground(&self) -> bool {
        self.is_floor() || self.is(role::OUTSIDE)
    }

    pub fn polygon(&self) -> Option<&Polygon> {
        match &self.geometry {
            Geometry::Polygon(polygon) => Some(polygon),
            _ => None,
        }
    }

    pub fn line(&self) -> Option<&[Point]> {
        match &self.geometry {
            Geometry::Line(points) => Some(points),
            _ => None,
        }
    }
}
