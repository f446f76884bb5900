//! One thing on a map.

use super::role;
use crate::geom::{Point, Polygon, Rect, bounds, quantise};
use serde::{Deserialize, Serialize};

/// The fields are those of the saved map, which docs/saved-map.md describes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    pub id: String,
    pub role: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Where the label stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<[f64; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    pub geometry: Geometry,
}

impl Feature {
    pub fn new(id: impl Into<String>, role: &str, geometry: Geometry) -> Self {
        let (id, role, geometry) = (id.into(), role.to_owned(), geometry.quantised());
        Self { id, role, geometry, label: None, at: None, from: None, to: None }
    }

    pub fn is(&self, selector: &str) -> bool {
        role::falls_under(&self.role, selector)
    }

    pub fn is_floor(&self) -> bool {
        self.is(role::CHAMBER) || self.is(role::PASSAGE)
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "GeoJson", into = "GeoJson")]
pub enum Geometry {
    Point(Point),
    Line(Vec<Point>),
    Polygon(Polygon),
}

impl Geometry {
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Point(_) => role::POINT,
            Self::Line(_) => role::LINE,
            Self::Polygon(_) => role::POLYGON,
        }
    }

    /// The point, the line, or each ring.
    pub fn parts(&self) -> Vec<&[Point]> {
        match self {
            Self::Point(point) => vec![std::slice::from_ref(point)],
            Self::Line(points) => vec![points],
            Self::Polygon(polygon) => polygon.rings().iter().map(Vec::as_slice).collect(),
        }
    }

    pub fn bounds(&self) -> Rect {
        bounds(self.parts().into_iter().flatten().copied())
    }

    fn quantised(self) -> Self {
        match self {
            Self::Point(point) => Self::Point(quantise(point)),
            Self::Line(points) => {
                let mut points: Vec<Point> = points.into_iter().map(quantise).collect();
                points.dedup();
                Self::Line(points)
            }
            Self::Polygon(polygon) => Self::Polygon(polygon.quantised()),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", content = "coordinates", deny_unknown_fields)]
enum GeoJson {
    Point([f64; 2]),
    LineString(Vec<[f64; 2]>),
    Polygon(Vec<Vec<[f64; 2]>>),
}

impl TryFrom<GeoJson> for Geometry {
    type Error = &'static str;

    fn try_from(json: GeoJson) -> Result<Self, Self::Error> {
        let points =
            |line: Vec<[f64; 2]>| line.into_iter().map(|[x, y]| Point::new(x, y)).collect();
        let geometry = match json {
            GeoJson::Point([x, y]) => Self::Point(Point::new(x, y)),
            GeoJson::LineString(line) => Self::Line(points(line)),
            GeoJson::Polygon(rings) if rings.is_empty() => return Err("a Polygon needs a ring"),
            GeoJson::Polygon(rings) => {
                Self::Polygon(Polygon::new(rings.into_iter().map(points).collect()))
            }
        };
        Ok(geometry.quantised())
    }
}

impl From<Geometry> for GeoJson {
    fn from(geometry: Geometry) -> Self {
        let pair = |point: &Point| [point.x, point.y];
        let closed = |ring: &Vec<Point>| ring.iter().chain(ring.first()).map(pair).collect();
        match geometry {
            Geometry::Point(point) => Self::Point(pair(&point)),
            Geometry::Line(points) => Self::LineString(points.iter().map(pair).collect()),
            Geometry::Polygon(polygon) => {
                Self::Polygon(polygon.rings().iter().map(closed).collect())
            }
        }
    }
}
