//! The sheet of a world: a title, the map as large as it will go, and a legend beside or under it.
//! In millimetres.

use super::canvas::Canvas;
use super::furniture::{self, Header, SMALL_TEXT, text};
use super::key::SMALL_LINE;
use super::plan::{HEADER_HEIGHT, Placement, content};
use super::{Drawn, Key, Page, Request, insets, layers};
use crate::Map;
use crate::font::Shaped;
use crate::geom::{Point, Rect, Vec2, least};
use crate::map::{Grids, role};
use crate::scene::{Item, Layer, Scene};
use crate::style::{Look, Outline};
use crate::view::{self, Charting, SWATCH, Swatch, View};
use kurbo::Size;

/// The printed size of a chart's unit, on A4 and anything smaller.
pub const USUAL_UNIT: f64 = 3.0;
pub const USUAL_WIDTH: f64 = 255.0;
/// Beyond this, cells would count as large enough to stand figures on.
const LARGEST_UNIT: f64 = 11.0;
const FITTED_CELL: f64 = 1.4;
const COLUMN: f64 = 26.0;
const GUTTER: f64 = 3.0;
const SWATCH_ROW: f64 = 4.3;

/// The world as shapes for this placement, and where they go.
pub fn chart(
    map: &Map,
    grids: &Grids,
    request: &Request,
    placement: Placement,
) -> (View, Placement) {
    let (look, long) = (request.look(), map.frame.size().max_side() * placement.cell);
    // A larger sheet has larger marks, and more of them.
    let unit = (USUAL_UNIT * (long / USUAL_WIDTH).sqrt()).clamp(USUAL_UNIT, LARGEST_UNIT);
    let charting = Charting {
        zoom: placement.cell / unit,
        is_blob: look.outline == Outline::Blob,
        show: request.show.unwrap_or(grids.show),
        has_scenery: look.draws(role::SCENERY),
    };
    (view::chart(map, grids, charting), Placement { cell: unit, ..placement })
}

/// `None` if the map does not fit the page with cells of the size asked for.
pub(super) fn sheet(page: Page, map: &Map, grids: &Grids, request: &Request) -> Option<Drawn> {
    let (look, mut warnings) = (request.look(), Vec::new());
    let rows = if request.key == Key::None { Vec::new() } else { rows(map, grids, request) };
    let mut plan = Plan::best(page, map.frame, request.cell, &rows);
    if plan.is_crowded {
        warnings.push("the legend does not fit this page; a .md lists the sites".into());
        plan = Plan::best(page, map.frame, request.cell, &[]);
    }
    if request.cell.is_some_and(|cell| plan.map.cell < cell - 1e-9) {
        return None;
    }
    let (view, placement) = chart(map, grids, request, plan.map);
    let canvas = Canvas::requested(&view, request, placement, map);
    let header = Header {
        area: Rect { y1: content(plan.size).y0 + HEADER_HEIGHT, ..content(plan.size) },
        cell: plan.map.cell,
        has_arrow: view.map.select(role::COMPASS).next().is_none() || !look.draws(role::COMPASS),
    };
    let (art, (mut layers, around)) = rayon::join(
        || layers::draw(&canvas, |_| true),
        || {
            let mut around = furniture::layers(map, request, plan.size, header);
            around.push(legend(map, look, rows.into_iter().zip(&plan.rows)));
            (layers::paper(map.kind, request, plan.size), around)
        },
    );
    layers.extend(art.into_iter().chain(around));
    if let [first, rest @ ..] = &canvas.names().left_out[..] {
        let others =
            if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        warnings
            .push(format!("there is no room to write {first}{others}; a larger --page has more"));
    }
    warnings.extend(request.has_section.then(|| "a world has no --section".into()));
    Some(Drawn {
        scene: Scene::new(&map.title, plan.size, layers),
        warnings,
        is_key_cut: request.key == Key::Full,
    })
}

enum Row {
    Swatch(Swatch),
    /// A site's number, and its name in lines.
    Site(Shaped, Vec<Shaped>),
}

impl Row {
    fn height(&self) -> f64 {
        match self {
            Self::Swatch(_) => SWATCH_ROW,
            Self::Site(_, lines) => lines.len() as f64 * SMALL_LINE + 0.7,
        }
    }
}

fn indent(number: &Shaped) -> f64 {
    (number.width * SMALL_TEXT + 1.0).max(3.0)
}

fn rows(map: &Map, grids: &Grids, request: &Request) -> Vec<Row> {
    let fonts = &request.look().fonts;
    let sites = map.features.iter().filter_map(|site| {
        let number = fonts.heading.shape(site.label.as_ref()?);
        let lines = fonts
            .body
            .shape(site.name.as_ref()?)
            .wrapped(0.0, (COLUMN - indent(&number)).max(9.0) / SMALL_TEXT);
        Some(Row::Site(number, lines))
    });
    view::swatches(map, grids, request.show.unwrap_or(grids.show))
        .into_iter()
        .map(Row::Swatch)
        .chain(sites)
        .collect()
}

fn legend<'a>(map: &Map, look: &Look, rows: impl Iterator<Item = (Row, &'a Point)>) -> Layer {
    let (mut words, mut swatches) = (Vec::new(), Vec::new());
    for (row, &corner) in rows {
        let line = |text, x: f64, index: usize| {
            let origin = corner + Vec2::new(x, 3.0 + index as f64 * SMALL_LINE);
            Item::Text { text, origin, size: SMALL_TEXT, color: look.ink, halo: None }
        };
        match row {
            Row::Swatch(swatch) => {
                let at = corner + Vec2::new(SWATCH.0 * USUAL_UNIT + 1.4, 3.0);
                words.push(text(&look.fonts.body, &swatch.text, at, 0.0, SMALL_TEXT, look.ink));
                let centre = (corner.to_vec2()
                    + Vec2::new(SWATCH.0 * USUAL_UNIT, SWATCH_ROW) / 2.0)
                    / USUAL_UNIT;
                swatches.push((swatch, centre.to_point()));
            }
            Row::Site(number, lines) => {
                words.extend(
                    lines
                        .into_iter()
                        .enumerate()
                        .map(|(index, text)| line(text, indent(&number), index)),
                );
                words.push(line(number, 0.0, 0));
            }
        }
    }
    let frame = crate::geom::bounds(swatches.iter().map(|(_, centre)| *centre)).inflate(2.0, 2.0);
    let view =
        view::swatch_view(map, frame, swatches.iter().map(|(swatch, centre)| (swatch, *centre)));
    let samples =
        insets::inset(&view, look, Placement { cell: USUAL_UNIT, origin: Point::ZERO }, |_| true);
    Layer::new("Legend", [samples, words].concat())
}

struct Plan {
    size: Size,
    map: Placement,
    /// The top left of each row of the legend.
    rows: Vec<Point>,
    is_crowded: bool,
    is_beside: bool,
}

impl Plan {
    /// The turn of the paper and the side for the legend that leave the map largest.
    fn best(page: Page, frame: Rect, cell: Option<f64>, rows: &[Row]) -> Self {
        let fitted = || {
            let map = frame.size()
                * cell.unwrap_or(FITTED_CELL.max(USUAL_WIDTH * 0.7 / frame.size().max_side()));
            let around = 2.0 * content(Size::ZERO).x0;
            let legend = Self::flow(rows, map.height.max(60.0)).1.width;
            Size::new(
                map.width.max(90.0) + legend + around,
                map.height.max(60.0) + HEADER_HEIGHT + around,
            )
        };
        let sizes = if page.is_fitted() { vec![page.size(frame, fitted)] } else { page.turns() };
        let plans = sizes.into_iter().flat_map(|size| {
            [true, false].map(|is_beside| Self::on(size, frame, cell, rows, is_beside))
        });
        least(plans, |plan| {
            f64::from(plan.is_crowded) * 1e3
                - plan.map.cell * if plan.is_beside { 1.05 } else { 1.0 }
        })
        .expect("paper can be held some way")
    }

    fn on(size: Size, frame: Rect, cell: Option<f64>, rows: &[Row], is_beside: bool) -> Self {
        let body = Rect { y0: content(size).y0 + HEADER_HEIGHT, ..content(size) };
        let fits = |depth: &f64| Self::flow(rows, *depth).1.width <= body.width() + GUTTER;
        let depth =
            if is_beside { None } else { (5..body.height() as u32).map(f64::from).find(fits) };
        let (corners, legend) = Self::flow(rows, depth.unwrap_or(body.height()));
        let taken =
            if is_beside { Vec2::new(legend.width, 0.0) } else { Vec2::new(0.0, legend.height) };
        let area =
            body.with_size(((body.width() - taken.x).max(1.0), (body.height() - taken.y).max(1.0)));
        let map = Placement::fitting(frame, area.inflate(1e-6, 1e-6), cell.unwrap_or(f64::MAX));
        let drawn = map.affine().transform_rect_bbox(frame);
        let start = match is_beside {
            true => Point::new(drawn.x1 + GUTTER, drawn.y0.min(body.y1 + GUTTER - legend.height)),
            false => Point::new(body.x0, drawn.y1 + GUTTER),
        };
        Self {
            size,
            map,
            rows: corners.into_iter().map(|corner| start + corner).collect(),
            is_beside,
            is_crowded: area.area() < 0.5 * body.area(),
        }
    }

    /// The rows in columns of `depth`, and the room that they take with a gutter before them.
    fn flow(rows: &[Row], depth: f64) -> (Vec<Vec2>, Size) {
        let (mut corners, mut next, mut size) = (Vec::new(), Vec2::ZERO, Size::ZERO);
        for (index, row) in rows.iter().enumerate() {
            let is_first_site =
                index > 0 && matches!((&rows[index - 1], row), (Row::Swatch(_), Row::Site(..)));
            next.y += if is_first_site { 2.0 } else { 0.0 };
            if next.y > 0.0 && next.y + row.height() > depth {
                next = Vec2::new(next.x + COLUMN + GUTTER, 0.0);
            }
            corners.push(next);
            next.y += row.height();
            size = Size::new(next.x + COLUMN + GUTTER, size.height.max(next.y + GUTTER));
        }
        (corners, size)
    }
}
