//! Part of a world, to be drawn as a map of its own.

use super::spine::spine;
use crate::geom::{Point, Raster, Rect, line};
use crate::map::{Feature, Geometry, Grids, role};
use crate::seed::Seed;
use crate::{Error, Map, Result};
use std::fmt;
use std::str::FromStr;

/// In cells.
const MIN_SIDE: f64 = 4.0;
/// The part round a place has this share of the world's width and height.
const ROUND_PLACE: f64 = 1.0 / 3.0;

/// Part of a world, read from text: cells such as `40,20,60x40`, which are its left, its top and its size, or
/// the name of a place to have in its middle.
#[derive(Clone, Debug, PartialEq)]
pub struct Crop(Part);

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Cells([u32; 4]),
    Round(String),
}

impl FromStr for Crop {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.chars().any(|c| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x')) {
            return Ok(Self(Part::Round(text.trim().into())));
        }
        let numbers: Option<Vec<u32>> =
            text.split([',', 'x', 'X', '×']).map(|own| own.trim().parse().ok()).collect();
        let cells = numbers.and_then(|own| own.try_into().ok()).ok_or_else(|| {
            Error::option(format!("`{text}` is not a part of a world")).with_hint(
                "give its left, top and size in cells, such as 40,20,60x40, or a place's name",
            )
        })?;
        Ok(Self(Part::Cells(cells)))
    }
}

impl fmt::Display for Crop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Part::Cells([left, top, width, height]) => write!(f, "{left},{top},{width}x{height}"),
            Part::Round(name) => f.write_str(name),
        }
    }
}

typed_by_parsing!(Crop);

impl Crop {
    fn area(&self, map: &Map) -> Result<Rect> {
        let (whole, size) = (map.frame, map.frame.size());
        let area = match &self.0 {
            Part::Cells(cells) => {
                let [left, top, width, height] = cells.map(f64::from);
                Rect::from_origin_size((left, top), (width, height))
            }
            Part::Round(name) => {
                let names = || {
                    map.features.iter().filter_map(|own| Some((own.name.as_deref()?, own.anchor())))
                };
                let (_, middle) = names()
                    .find(|own| own.0.to_lowercase() == name.to_lowercase())
                    .ok_or_else(|| {
                    Error::option(format!("no place in this view is called `{name}`"))
                        .suggesting(name, names().map(|own| own.0))
                })?;
                let half = (size.to_vec2() * ROUND_PLACE / 2.0).ceil();
                let middle =
                    crate::geom::clamped(middle.round(), whole.inflate(-half.x, -half.y).abs());
                Rect::from_points(middle - half, middle + half).intersect(whole)
            }
        };
        if !whole.contains_rect(area) || area.size().min_side() < MIN_SIDE {
            return Err(Error::option(format!(
                "‘crop’ {self} is not within the world, or is under {MIN_SIDE} cells across"
            ))
            .with_hint(format!(
                "the world is {}x{} cells, counted from 0",
                size.width, size.height
            )));
        }
        Ok(area)
    }

    /// Its hexes keep the numbers that they have in the whole.
    pub(crate) fn of(&self, map: &Map) -> Result<Map> {
        let (area, old) = (self.area(map)?, super::descriptor::grids(map));
        let shift = area.origin().to_vec2();
        let grids = Grids {
            land: part(&old.land, area, false),
            height: part(&old.height, area, 0),
            biome: part(&old.biome, area, 0),
            nation: part(&old.nation, area, Grids::UNCLAIMED),
            whole: Some(map.frame - shift),
            ..*old
        };
        let features = map.features.iter().flat_map(|own| within(own, area, &grids)).collect();
        let mut map = Map {
            frame: area - shift,
            features,
            grids: Some(grids.tidied().into()),
            ..map.clone()
        };
        map.assign_ids();
        Ok(map)
    }
}

fn part<T: Copy>(whole: &Raster<T>, area: Rect, blank: T) -> Raster<T> {
    let cells = Raster::cells([area.width() as usize, area.height() as usize], blank);
    cells.map(|node, _| {
        if cells.is_rim(node) {
            blank
        } else {
            whole[whole.node(cells.place(node) + area.origin().to_vec2())]
        }
    })
}

/// What is left of a feature in `area`, moved to where that lies in `grids`.
fn within(feature: &Feature, area: Rect, grids: &Grids) -> Vec<Feature> {
    let moved = |at: Point| at - area.origin().to_vec2();
    let with = |geometry: Geometry, is_first: bool| Feature {
        id: if is_first { feature.id.clone() } else { String::new() },
        name: feature.name.clone().filter(|_| is_first),
        note: feature.note.clone().filter(|_| is_first),
        at: feature.at.map(|_| moved(feature.anchor())).map(|at| [at.x, at.y]),
        geometry,
        ..feature.clone()
    };
    if let Some(code) = feature.code.filter(|_| feature.is(role::NATION)) {
        let is_own = |node: usize| grids.land[node] && grids.nation[node] == code;
        let nodes: Vec<u32> =
            grids.land.inner().filter(|&node| is_own(node)).map(|node| node as u32).collect();
        let line = |_| {
            spine(
                &nodes,
                &grids.nation.depths(),
                1.7 * (nodes.len() as f64).sqrt(),
                is_own,
                &mut Seed::new("crop").dice(),
            )
        };
        return Vec::from_iter(nodes.first().map(line).map(|own| with(own.into(), true)));
    }
    match &feature.geometry {
        Geometry::Point(at) if area.contains(*at) => vec![with(moved(*at).into(), true)],
        Geometry::Line(points) => {
            let mut runs = line::runs_within(points, area);
            // A name whose line is mostly cut off belongs to another sheet.
            runs.retain(|run| {
                line::length(run)
                    > if feature.is("name") { 0.6 * line::length(points) } else { 0.1 }
            });
            runs.sort_by(|a, b| line::length(b).total_cmp(&line::length(a)));
            let runs = runs.into_iter().map(|run| run.into_iter().map(moved).collect::<Vec<_>>());
            runs.enumerate().map(|(index, run)| with(run.into(), index == 0)).collect()
        }
        _ => Vec::new(),
    }
}
