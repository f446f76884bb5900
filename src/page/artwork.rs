//! The map's own part of a page.

use super::plan::{FITTED_CELL, MARGIN};
use super::{Drawn, Page, Request, atlas};
use crate::draw::{crop, layers};
use crate::ink::{MIN_CELL_FOR_PLAY, Placement};
use crate::map::role;
use crate::scene::{Layer, Scene};
use crate::view::View;
use kurbo::Affine;

/// In cells: the room round a frame for marks that spill over it.
pub const SPILL: f64 = 0.6;

/// Draws the whole cells of the map's frame, and nothing round them.
pub fn cells(mut view: View, request: &Request) -> Scene {
    view.map.features.retain(|feature| !feature.is(role::ROUTE));
    let frame = view.map.frame.expand();
    let of_world = view.map.kind.chart().map(|_| atlas::DEFAULT_WIDTH / frame.size().max_side());
    bare(&view, request, frame, of_world.unwrap_or(MIN_CELL_FOR_PLAY))
}

/// The map with nothing round it, as large as it could print on `page`. `None` if cells of the size asked for make it larger.
pub fn alone(page: Page, view: &mut View, request: &Request) -> Option<Drawn> {
    view.map.features.retain(|feature| !feature.is(role::ROUTE));
    let frame = view.map.frame;
    let area = frame.inflate(SPILL, SPILL);
    let papers = page.turns().into_iter().map(|paper| paper.to_rect().inset(-MARGIN));
    let fitting =
        papers.map(|paper| Placement::fitting(area, paper, f64::MAX).cell).reduce(f64::max);
    let most = fitting.unwrap_or(Page::LONGEST_SIDE / area.size().max_side());
    let of_world = view.map.kind.chart().map(|_| atlas::DEFAULT_WIDTH / frame.size().max_side());
    let cell = request.cell.or(fitting).unwrap_or(of_world.unwrap_or(FITTED_CELL).min(most));
    let scene = (cell <= most).then(|| bare(view, request, area, cell))?;
    let to_page = Affine::scale(cell) * Affine::translate(-area.origin().to_vec2());
    Some(Drawn {
        scene: Scene { to_page: Some(to_page), ..scene },
        warnings: Vec::new(),
        is_key_cut: false,
    })
}

pub fn bare(view: &View, request: &Request, area: kurbo::Rect, cell: f64) -> Scene {
    let placement = Placement { cell, origin: (-area.origin().to_vec2() * cell).to_point() };
    let size = area.size() * cell;
    let mut layers = request.paper(view.map.kind, size);
    layers.extend(map_layers(view, request, placement, size.to_rect()));
    Scene::new(&view.map.title, size, layers)
}

/// `panel` is the part of the page that the map has to itself.
pub fn map_layers(
    view: &View,
    request: &Request,
    placement: Placement,
    panel: kurbo::Rect,
) -> Vec<Layer> {
    let chart = view.map.kind.chart().map(|_| atlas::chart(&view.map, request, placement));
    let to_page = placement.affine();
    let (shown, placement) =
        chart.as_ref().map_or((view, placement), |(chart, placement)| (chart, *placement));
    let mut canvas = request.canvas(shown, placement, &view.map);
    canvas.panel = placement.affine().inverse().transform_rect_bbox(panel);
    crop::to_frame(layers::draw(&canvas, |_| true), &view.map, to_page)
}
