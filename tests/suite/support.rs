//! Reads a saved map with geo alone, so that checks share no code with what they check.

use cavegen::{Format, Map, Recipe, Sheet, Style};
use geo::orient::{Direction, Orient};
use geo::{
    BoundingRect, Buffer, Distance, Euclidean, Geometry, Line, LineString, MultiPolygon, Point,
    Polygon, unary_union,
};
use rand::SeedableRng;
use rayon::prelude::*;
use serde_json::Value;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub type Dice = rand_xoshiro::Xoshiro256PlusPlus;

pub fn render(sheet: &Sheet, map: &Map, format: Format) -> Vec<u8> {
    sheet.render(map, format).unwrap().into_bytes()
}

/// All but the one that only a skirmish has.
pub fn formats_for_rooms() -> impl Iterator<Item = Format> {
    Format::ALL
        .iter()
        .copied()
        .filter(|format| ![Format::Warzone, Format::Uvtt, Format::Jpeg].contains(format))
}

/// The same as `render`, but a module has the least pixels that it may, in a style that is quick to draw.
pub fn render_small(sheet: &Sheet, map: &Map, format: Format) -> Vec<u8> {
    match format {
        Format::Foundry => render(
            &sheet.clone().px_per_cell(20).style(Style::named("classic").unwrap()),
            map,
            format,
        ),
        _ => render(sheet, map, format),
    }
}

pub fn text(map: &Map, format: Format) -> String {
    String::from_utf8(render(&Sheet::new(), map, format)).unwrap()
}

pub fn json(map: &Map) -> Value {
    serde_json::from_str(&text(map, Format::Json)).unwrap()
}

pub fn reopen(json: &Value) -> Map {
    Map::read(json.to_string().as_bytes()).unwrap()
}

pub fn style(toml: &str) -> Style {
    Style::read("own.toml", toml.as_bytes()).unwrap()
}

pub fn cave(seed: &str) -> Map {
    Recipe::cave().seed(seed).generate().unwrap()
}

/// `CAVEGEN_SWEEP=50` tries fifty times as many cases.
pub fn sweep_factor() -> u32 {
    std::env::var("CAVEGEN_SWEEP").map_or(1, |times| times.parse().unwrap())
}

/// Runs `count` numbered cases, or `CAVEGEN_CASE` alone, and fails with a list of all that panic.
pub fn try_cases<T: Send>(count: u32, case: impl Fn(u32, &mut Dice) -> T + Sync) -> Vec<T> {
    let only = std::env::var("CAVEGEN_CASE").map(|number| number.parse::<u32>().unwrap());
    let numbers = only.map_or(0..count * sweep_factor(), |number| number..number + 1);
    let one = |number: u32| {
        let run = || case(number, &mut Dice::seed_from_u64(number.into()));
        catch_unwind(AssertUnwindSafe(run)).map_err(|_| number)
    };
    let results: Vec<_> = numbers.into_par_iter().with_max_len(1).map(one).collect();
    let failed: Vec<_> = results.iter().filter_map(|result| result.as_ref().err()).collect();
    assert!(failed.is_empty(), "these cases failed: {failed:?}");
    results.into_iter().flatten().collect()
}

/// Runs `check` on the maps of `count` seeds.
pub fn sweep<T: Send>(recipe: &Recipe, count: u32, check: impl Fn(&Saved) -> T + Sync) -> Vec<T> {
    let one = |seed: u32| {
        let recipe = recipe.clone().seed(seed.to_string());
        let map =
            recipe.generate().unwrap_or_else(|error| panic!("{:?}: {error}", recipe.arguments()));
        check(&Saved::of(&map))
    };
    (0..count * sweep_factor()).into_par_iter().map(one).collect()
}

pub struct Saved {
    pub map: Map,
    pub json: Value,
    /// The recipe, for failure messages.
    pub name: String,
    pub features: Vec<Feature>,
}

pub struct Feature {
    pub json: Value,
    pub geometry: Geometry,
}

impl Saved {
    pub fn of(map: &Map) -> Self {
        let json = json(map);
        let feature =
            |json: &Value| Feature { geometry: geometry(&json["geometry"]), json: json.clone() };
        let features = json["features"].as_array().unwrap().iter().map(feature).collect();
        Self { map: map.clone(), name: json["recipe"].to_string(), json, features }
    }

    pub fn with_role(&self, role: &str) -> Vec<&Feature> {
        self.features.iter().filter(|feature| feature.is(role)).collect()
    }

    pub fn spaces(&self) -> Vec<&Feature> {
        self.features
            .iter()
            .filter(|feature| feature.is("chamber") || feature.is("passage"))
            .collect()
    }

    pub fn with_id(&self, id: &str) -> &Feature {
        self.features.iter().find(|feature| feature.text("id") == id).unwrap()
    }

    /// The features of `role` that lie in `space` or touch it.
    pub fn at(&self, space: &Feature, role: &str) -> Vec<&Feature> {
        let mut found = self.with_role(role);
        found.retain(|other| other.touches(space));
        found
    }

    /// The passages that lead on from `first` with no chamber between, and itself.
    pub fn network<'a>(&'a self, first: &'a Feature) -> Vec<&'a Feature> {
        let (mut found, mut next) = (vec![first], 0);
        while let Some(way) = found.get(next) {
            let mut onward = self.at(way, "passage");
            onward.retain(|other| found.iter().all(|known| !std::ptr::eq(*known, *other)));
            found.extend(onward);
            next += 1;
        }
        found
    }

    /// The other chambers that passages lead to.
    pub fn neighbours(&self, chamber: &Feature) -> Vec<&Feature> {
        let ways = self.at(chamber, "passage").into_iter().flat_map(|way| self.network(way));
        ways.flat_map(|way| self.at(way, "chamber"))
            .filter(|end| end.text("id") != chamber.text("id"))
            .collect()
    }

    pub fn floor(&self) -> MultiPolygon {
        united(self.spaces())
    }
}

impl Feature {
    pub fn text(&self, key: &str) -> &str {
        self.json[key].as_str().unwrap_or_default()
    }

    pub fn number(&self, key: &str) -> f64 {
        self.json[key].as_f64().unwrap_or_else(|| panic!("{} has no {key}", self.text("id")))
    }

    pub fn is_secret(&self) -> bool {
        self.json["secret"] == true
    }

    pub fn touches(&self, other: &Self) -> bool {
        let bounds = |feature: &Self| feature.geometry.bounding_rect().unwrap();
        Euclidean.distance(&bounds(self), &bounds(other)) < 0.02
            && Euclidean.distance(&self.geometry, &other.geometry) < 0.02
    }

    pub fn line(&self) -> &LineString {
        let Geometry::LineString(line) = &self.geometry else {
            panic!("{} is no line", self.text("id"))
        };
        line
    }

    pub fn point(&self) -> Point {
        point(&self.json["geometry"]["coordinates"])
    }

    pub fn is(&self, role: &str) -> bool {
        self.text("role") == role || self.text("role").starts_with(&format!("{role}."))
    }

    pub fn polygon(&self) -> &Polygon {
        let Geometry::Polygon(polygon) = &self.geometry else {
            panic!("{} is no polygon", self.text("id"))
        };
        polygon
    }
}

pub fn united<'a>(features: impl IntoIterator<Item = &'a Feature>) -> MultiPolygon {
    let polygons: Vec<Polygon> =
        features.into_iter().map(|f| f.polygon().orient(Direction::Default)).collect();
    unary_union(&polygons)
}

pub fn is_near(lines: &[Line], point: Point, reach: f64) -> bool {
    // Sweeps would spend most of their time on lines that are plainly far away.
    let is_beside = |line: &&Line| {
        (line.start.x.min(line.end.x) - reach..=line.start.x.max(line.end.x) + reach)
            .contains(&point.x())
    };
    lines.iter().filter(is_beside).any(|line| Euclidean.distance(&point, line) <= reach)
}

/// Where the middle of something `width` wide can stand.
pub fn walkable(floor: &MultiPolygon, width: f64) -> MultiPolygon {
    floor.buffer(-width / 2.0)
}

pub fn point(json: &Value) -> Point {
    Point::new(json[0].as_f64().unwrap(), json[1].as_f64().unwrap())
}

fn geometry(json: &Value) -> Geometry {
    let line = |json: &Value| json.as_array().unwrap().iter().map(point).collect::<LineString>();
    let coordinates = &json["coordinates"];
    match json["type"].as_str().unwrap() {
        "Point" => point(coordinates).into(),
        "LineString" => line(coordinates).into(),
        _ => {
            let mut rings = coordinates.as_array().unwrap().iter().map(line);
            Polygon::new(rings.next().unwrap(), rings.collect()).into()
        }
    }
}

/// The lines of text in one layer of an SVG.
pub fn words_in(svg: &[u8], layer: &str) -> Vec<String> {
    let svg = roxmltree::Document::parse(str::from_utf8(svg).unwrap()).unwrap();
    let named = svg
        .descendants()
        .filter(|node| node.attributes().any(|a| a.name() == "label" && a.value() == layer));
    named
        .flat_map(|layer| layer.descendants())
        .filter_map(|node| node.attribute("aria-label"))
        .map(str::to_owned)
        .collect()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub grey: Vec<u8>,
    pub alpha: Vec<u8>,
    pub rgba: Vec<[u8; 4]>,
}

impl Picture {
    pub fn decode(bytes: &[u8]) -> Self {
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut pixels).unwrap();
        let widened = |pixel: &[u8]| match *pixel {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, 255],
            _ => pixel.try_into().unwrap(),
        };
        let rgba: Vec<[u8; 4]> = pixels.chunks(info.color_type.samples()).map(widened).collect();
        let [grey, alpha] = [1, 3].map(|channel| rgba.iter().map(|pixel| pixel[channel]).collect());
        Self { width: info.width, height: info.height, grey, alpha, rgba }
    }
}
