//! What surrounds the map: border, title, scale bar and north arrow. In millimetres.

use super::paragraph::SMALL_TEXT;
use super::plan::{GAP, MARGIN, Words};
use super::{Request, columns};
use crate::art::Symbol;
use crate::geom::{Noise, Point, Polygon, Rect, Vec2, line, min_by_cost};
use crate::ink::{Stamps, THINNEST_LINE, add_line, add_ring};
use crate::scene::{Color, Item, Layer, Stroke};
use crate::seed::Seed;
use crate::style::{Border, Grid, StyleData};
use crate::text::Font;
use crate::{Map, Scale};
use kurbo::{BezPath, Size};

/// Gives capitals about 7 mm tall.
const TITLE_SIZE: f64 = 10.5;
const COMPASS_WIDTH: f64 = 13.0;
pub const UP: Vec2 = Vec2::new(0.0, -1.0);
const BAR_HEIGHT: f64 = 1.4;
/// How far a freehand line strays.
const TREMOR: f64 = 0.22;

/// The strip that holds the title, the scale bar and the north arrow.
pub struct Header {
    pub area: Rect,
    /// The printed size of a cell.
    pub cell: f64,
    /// The direction of north, if it is to be shown.
    pub north: Option<Vec2>,
}

pub fn layers(
    map: &Map,
    request: &Request,
    size: Size,
    Header { area: header, cell, north }: Header,
) -> Vec<Layer> {
    let look = request.look();
    let bar_end = Point::new(
        header.x1 - if north.is_some() { COMPASS_WIDTH + 5.0 } else { 6.0 },
        header.y0 + 4.6,
    );
    let (bar, bar_start) = scale_bar(
        request,
        (map.scale, request.grid(map), request.grid_pitch(map)),
        cell,
        bar_end,
        (header.width() * 0.14).clamp(12.0, 40.0),
    );
    let rose = Point::new(header.x1 - COMPASS_WIDTH / 2.0, header.y0 + 6.8);
    let compass = north.map(|north| north_arrow(request, rose - north * 1.6, north));
    vec![
        border(look, size),
        title(look, &map.title, Rect { x1: bar_start - 5.0, ..header }),
        Layer::new("Scale bar", if look.has_scale_bar { bar } else { Vec::new() }),
        Layer::new("North arrow", compass.unwrap_or_default()),
    ]
}

/// The hook and the key, with a rule above the legend.
pub fn words(Words { hook: (top, hook), legend, columns, .. }: Words, look: &StyleData) -> Layer {
    let rule = [legend.x0, legend.x1].map(|x| Point::new(x, legend.y0 - GAP / 4.0));
    let mut items = Vec::from_iter((legend.height() > 0.0).then(|| ruled(&rule, look, 0.2)));
    items.extend(columns::column(hook, Rect::from_points(top, top), look.ink));
    items.extend(
        columns.into_iter().flat_map(|(slot, blocks)| columns::column(blocks, slot, look.ink)),
    );
    Layer { name: "Key".into(), items }
}

/// A line through `corners` as the style's hand would rule it.
fn ruled(corners: &[Point], look: &StyleData, width: f64) -> Item {
    let mut path = BezPath::new();
    add_line(&mut path, unsteady(corners, look));
    outline(path, look.ink, width)
}

fn unsteady(corners: &[Point], look: &StyleData) -> Vec<Point> {
    let tremor = Noise::fractal(Seed::new("rule"), 14.0, 3, 0.6);
    let points =
        if look.is_freehand() { line::subdivided(corners, 2.5) } else { return corners.to_vec() };
    points.into_iter().map(|at| at + tremor.vector(at) * TREMOR).collect()
}

pub fn outline(path: BezPath, color: Color, width: f64) -> Item {
    Item::Path { path, fill: None, stroke: Some(Stroke { color, width }) }
}

/// One line of text with the share `align` of its width to the left of `at`.
pub fn text(font: &Font, text: &str, at: Point, align: f64, size: f64, color: Color) -> Item {
    let text = font.shape(text);
    Item::Text {
        origin: at - Vec2::new(text.width * size * align, 0.0),
        text,
        size,
        color,
        halo: None,
    }
}

fn corners(area: Rect) -> Vec<Point> {
    line::closed(Polygon::rectangle(area).outer())
}

pub fn border(look: &StyleData, size: Size) -> Layer {
    let rule =
        |inset: f64, width| ruled(&corners(size.to_rect().inset(-MARGIN - inset)), look, width);
    let rules = match look.border {
        Border::None => Vec::new(),
        Border::Single => vec![rule(0.0, 0.3)],
        Border::Double => vec![rule(0.0, 0.55), rule(1.0, 0.15)],
    };
    Layer::new("Border", rules)
}

/// The title at the largest size that fits, on as few lines as that takes.
pub fn title(look: &StyleData, title: &str, area: Rect) -> Layer {
    let whole = look.fonts.title.shape(title);
    let mut size = TITLE_SIZE;
    let lines = loop {
        let lines = whole.wrapped(0.0, area.width() / size);
        if lines.len() as f64 * size * 1.05 <= area.height() - 1.0 || size < 1.0 {
            break lines;
        }
        size *= 0.96;
    };
    let first =
        area.y0 + (area.height() - 2.0 - lines.len() as f64 * size * 1.05) / 2.0 + size * 0.85;
    let line = |(index, text)| {
        let origin = Point::new(area.x0, first + index as f64 * size * 1.05);
        Item::Text { text, origin, size, color: look.ink, halo: None }
    };
    Layer::new("Title", lines.into_iter().enumerate().map(line).collect())
}

/// A bar of about the `wanted` length that ends at `end`, and the x at which it and its words start.
fn scale_bar(
    request: &Request,
    (scale, grid, pitch): (Scale, Grid, f64),
    cell: f64,
    end: Point,
    wanted: f64,
) -> (Vec<Item>, f64) {
    let (look, language) = (request.look(), &request.language);
    let length = |cells| language.figure(&scale.length(cells));
    let counts = [1.0, 2.0, 4.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0];
    let cells: f64 =
        min_by_cost(counts, |cells| libm::log(cells * cell / wanted).abs()).unwrap_or(1.0);
    let blocks = cells.min(5.0);
    let bar = Rect::new(end.x - cells * cell, end.y, end.x, end.y + BAR_HEIGHT);
    let block = |index: usize| {
        let x = |index: usize| bar.x0 + bar.width() * index as f64 / blocks;
        unsteady(&corners(Rect { x0: x(index), x1: x(index + 1), ..bar }), look)
    };
    let mut dark = BezPath::new();
    (0..blocks as usize).step_by(2).for_each(|index| add_ring(&mut dark, block(index)));
    let words = |words: &str, font, x, y, align| {
        text(font, words, Point::new(x, y), align, SMALL_TEXT, look.ink)
    };
    let caption = match grid {
        Grid::None => String::new(),
        Grid::Hex => language.fill("1 hex = {length}", &[&length(pitch)]),
        _ => language.fill("1 square = {length}", &[&length(pitch)]),
    };
    let caption_width = look.fonts.note.shape(&caption).width * SMALL_TEXT;
    let items = vec![
        Item::Path { path: dark, fill: Some(look.ink), stroke: None },
        ruled(&corners(bar), look, 0.25),
        words("0", &look.fonts.body, bar.x0, bar.y0 - 1.0, 0.5),
        words(&length(cells), &look.fonts.body, bar.x1, bar.y0 - 1.0, 0.5),
        words(&caption, &look.fonts.note, bar.center().x, bar.y1 + 3.2, 0.5),
    ];
    (items, bar.x0.min(bar.center().x - caption_width / 2.0))
}

fn north_arrow(request: &Request, centre: Point, north: Vec2) -> Vec<Item> {
    let (look, mut stamps) = (request.look(), Stamps::default());
    if let Some(arrow) = Symbol::named("north") {
        stamps.symbol(arrow, centre, 5.6, north.turn_90(), &mut Seed::new("north").dice());
    }
    let parts =
        stamps.inked((look.ink, 0.0), |_| Some(look.paper), 0.2).map(|(_, path, fill, stroke)| {
            Item::Path {
                path,
                fill,
                stroke: stroke
                    .map(|(color, width)| Stroke { color, width: width.max(THINNEST_LINE) }),
            }
        });
    parts
        .chain([text(
            &look.fonts.title,
            request.language.say("N"),
            centre + north * 7.3 + Vec2::new(0.0, 1.15),
            0.5,
            3.4,
            look.ink,
        )])
        .collect()
}
