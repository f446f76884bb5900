//! The one renderer. It knows roles and marks, never kinds of map or names of styles.
//!
//! Every mark is keyed on its position, so editing one room leaves distant ink as it was.

mod atlas;
mod blocks;
pub mod budget;
mod canvas;
pub mod contacts;
mod crop;
pub mod front_matter;
mod furniture;
mod graticule;
mod grid;
mod hachures;
mod hatch;
mod insets;
mod key;
mod key_pages;
mod label;
mod lattice;
mod layers;
mod lettering;
mod margin;
mod names;
mod page;
mod panels;
mod pen;
mod plan;
mod scatter;
mod shapes;
mod shears;
mod stamp;
mod stipple;
mod strokes;
mod symbols;
mod ticks;
mod tiles;
mod wash;
mod water;
mod zone;

pub use key::Key;
pub use page::{Length, Page};

use crate::geom::Hexes;
use crate::map::{Map, Show, role};
use crate::scene::{Layer, Scene};
use crate::style::{Grid, Look, Mark};
use crate::text::Shaped;
use crate::view::{self, View};
use crate::{Error, Result, Style};
use canvas::Canvas;
use furniture::Header;
use key::KeyText;
use plan::{Contents, Placement, Plan};
use std::collections::BTreeSet;

/// How a view is to be drawn.
pub struct Request {
    pub style: Style,
    pub page: Option<Page>,
    /// The printed size of a cell, in millimetres, where that is fixed.
    pub cell: Option<f64>,
    pub key: Key,
    pub has_section: bool,
    pub has_stages: bool,
    /// Whether the full key follows the sheet even if it fits there.
    pub has_key_pages: bool,
    pub grid: Option<Grid>,
    /// How many of a world's cells a hex or square of its grid spans.
    pub grid_span: Option<u32>,
    pub show: Option<Show>,
    /// Rows of cells to set with a chart's legend, with their heading first.
    pub table: Vec<Vec<String>>,
    pub is_transparent: bool,
}

impl Request {
    fn look(&self) -> &Look {
        &self.style.0
    }

    /// The grid that will be drawn.
    fn grid(&self, map: &Map) -> Grid {
        let own = self.look().layers.iter().find_map(|layer| {
            match (&layer.mark, map.kind.is_open_air()) {
                (Mark::Grid(ruling), false) => Some(ruling.shape),
                (Mark::Graticule(_), true) => Some(Grid::None),
                _ => None,
            }
        });
        own.map_or(Grid::None, |own| self.grid.unwrap_or(own))
    }

    fn grid_pitch(&self, map: &Map) -> f64 {
        if map.kind.is_open_air() { hexes(map, self.grid_span).pitch } else { 1.0 }
    }
}

/// A world's hexes, `cells` across if that is given. They do not depend on the page.
pub fn hexes(map: &Map, cells: Option<u32>) -> Hexes {
    const USUAL_COUNT: f64 = 22.0;
    const MOST: f64 = 200.0;
    let long = map.frame.size().max_side();
    let pitch = cells.map_or((long / USUAL_COUNT).round(), f64::from).max((long / MOST).ceil());
    Hexes { area: map.frame, pitch }
}

/// Draws one sheet, and gives warnings about it. The page grows if its cells must be larger.
pub fn sheet(mut view: View, request: &Request) -> Result<(Scene, Vec<String>)> {
    let page = request.page.unwrap_or_default();
    let on_page = sheet_on(page, &mut view, request, false);
    let has_grown = on_page.is_none();
    let Drawn { scene, mut warnings, .. } =
        on_page.or_else(|| sheet_on(Page::FIT, &mut view, request, false)).ok_or_else(too_large)?;
    warnings.extend(missing_characters(std::slice::from_ref(&scene)));
    if has_grown && request.page.is_some() {
        let size = scene.size;
        warnings.push(format!(
            "at this --cell the map needs a page of {} x {} mm; a PDF would tile it over {page}",
            size.width, size.height
        ));
    }
    Ok((scene, warnings))
}

/// Draws a sheet or its tiles, and after it a key that did not fit.
pub fn pages(mut view: View, request: &Request) -> Result<(Vec<Scene>, Vec<String>)> {
    let page = request.page.unwrap_or_default();
    let (mut pages, mut warnings, is_cut) = match sheet_on(page, &mut view, request, true) {
        Some(drawn) => (vec![drawn.scene], drawn.warnings, drawn.is_key_cut),
        None if page.is_fitted() => return Err(too_large()),
        None => (tiles::pages(&view, request)?, Vec::new(), request.key != Key::None),
    };
    if is_cut || request.has_key_pages {
        pages.extend(key_pages::pages(&view.map, request));
    }
    warnings.extend(missing_characters(&pages));
    Ok((pages, warnings))
}

/// Draws the whole cells of the map's frame, and nothing round them.
pub fn cells(mut view: View, request: &Request) -> Scene {
    view.map.features.retain(|feature| !feature.is(role::ROUTE));
    let frame = view.map.frame.expand();
    let of_world =
        view.map.kind.is_open_air().then(|| atlas::USUAL_WIDTH / frame.size().max_side());
    bare(&view, request, frame, of_world.unwrap_or(canvas::LEAST_CELL_FOR_PLAY))
}

fn bare(view: &View, request: &Request, area: kurbo::Rect, cell: f64) -> Scene {
    let placement = Placement { cell, origin: (-area.origin().to_vec2() * cell).to_point() };
    let size = area.size() * cell;
    let mut layers = layers::paper(view.map.kind, request, size);
    layers.extend(map_layers(view, request, placement, size.to_rect()));
    Scene::new(&view.map.title, size, layers)
}

/// `panel` is the part of the page that the map has to itself.
fn map_layers(
    view: &View,
    request: &Request,
    placement: Placement,
    panel: kurbo::Rect,
) -> Vec<Layer> {
    let chart = view.map.kind.is_open_air().then(|| atlas::chart(&view.map, request, placement));
    let to_page = placement.affine();
    let (shown, placement) =
        chart.as_ref().map_or((view, placement), |(chart, placement)| (chart, *placement));
    let mut canvas = Canvas::requested(shown, request, placement, &view.map);
    canvas.panel = placement.affine().inverse().transform_rect_bbox(panel);
    crop::to_frame(layers::draw(&canvas, |_| true), &view.map, to_page)
}

fn too_large() -> Error {
    Error::option(format!(
        "at this --cell the page would pass the limit of {} mm",
        Page::LONGEST_SIDE
    ))
    .with_hint("use a smaller --cell, or tile it: --page a4 -o map.pdf")
}

struct Drawn {
    scene: Scene,
    warnings: Vec<String>,
    is_key_cut: bool,
}

/// `None` if the map does not fit the page with cells of the size asked for.
fn sheet_on(page: Page, view: &mut View, request: &Request, has_overleaf: bool) -> Option<Drawn> {
    let mut drawn = match view.map.kind.is_open_air() {
        true if request.has_stages => panels::sheet(page, &view.map, request),
        true => atlas::sheet(page, &view.map, request)?,
        false => site_sheet(page, view, request, has_overleaf)?,
    };
    if request.grid.is_some_and(|grid| grid != request.grid(&view.map)) {
        let mark = if view.map.kind.is_open_air() { "graticule" } else { "grid" };
        drawn
            .warnings
            .push(format!("there is no grid, since the style has no layer with mark = \"{mark}\""));
    }
    Some(drawn)
}

fn site_sheet(page: Page, view: &mut View, request: &Request, has_overleaf: bool) -> Option<Drawn> {
    let section = request.has_section.then(|| view::section(&view.map)).flatten();
    view.map.features.retain(|feature| section.is_some() || !feature.is(role::ROUTE));
    let (view, look, map) = (&*view, request.look(), &view.map);
    let text = KeyText::new(map, &look.fonts, request.key, has_overleaf);
    let legend = view::legend(map);
    let contents = Contents {
        frame: map.frame,
        cell: request.cell,
        section: section.as_ref().map(|section| section.map.frame),
        key: request.key,
        text: &text,
        legend: legend.len(),
    };
    let plan = Plan::new(page, &contents);
    if request.cell.is_some_and(|cell| plan.map.cell < cell) {
        return None;
    }
    let mut warnings: Vec<String> = plan.warnings(&contents).collect();
    if request.has_section && section.is_none() {
        warnings.push("there is no section, which needs the route of a whole GM's map".into());
    }

    let (size, placement, panel) = (plan.size, plan.map, plan.panel);
    let is_key_cut = plan.words.shown != request.key;
    let (art, (mut layers, around)) = rayon::join(
        || map_layers(view, request, placement, panel),
        || {
            let header = Header { area: plan.header, cell: placement.cell, has_arrow: true };
            let mut around = furniture::layers(map, request, size, header);
            around.extend(
                section.iter().zip(plan.section).map(|(view, at)| insets::section(view, look, at)),
            );
            around.extend(
                (plan.words.legend.height() > 0.0)
                    .then(|| insets::legend(map, &legend, look, plan.words.legend)),
            );
            around.push(furniture::words(plan.words, look));
            (layers::paper(map.kind, request, size), around)
        },
    );
    layers.extend(art.into_iter().chain(around));
    let scene = Scene { to_page: Some(placement.affine()), ..Scene::new(&map.title, size, layers) };
    Some(Drawn { scene, warnings, is_key_cut })
}

pub fn missing_characters(scenes: &[Scene]) -> Option<String> {
    let missing: BTreeSet<char> =
        scenes.iter().flat_map(Scene::texts).flat_map(Shaped::missing).collect();
    let listed: Vec<String> =
        missing.iter().take(8).map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
    let more = if missing.len() > listed.len() { " and others" } else { "" };
    (!listed.is_empty()).then(|| {
        format!(
            "no font here has {}{more}; an empty box is drawn instead. A style's [fonts] can name a font file that does",
            listed.join(", ")
        )
    })
}
