//! What a sheet is asked to be.

use super::{Key, Page};
use crate::draw::{Canvas, layers};
use crate::geom::Hexes;
use crate::ink::Placement;
use crate::map::{Map, Show};
use crate::scene::{Layer, Scene};
use crate::style::{Grid, Mark, StyleData};
use crate::view::View;
use crate::{Kind, Language, Style};
use kurbo::Size;

/// How a view is to be drawn.
pub struct Request {
    pub style: Style,
    pub language: Language,
    pub page: Option<Page>,
    /// The printed size of a cell, in millimetres, where that is fixed.
    pub cell: Option<f64>,
    pub key: Key,
    pub has_section: bool,
    pub has_stages: bool,
    /// Whether the full key follows the sheet even if it fits there.
    pub has_key_pages: bool,
    /// Whether the map is alone on a page of its own shape.
    pub is_bare: bool,
    pub grid: Option<Grid>,
    /// How many of a world's cells a hex or square of its grid spans.
    pub grid_span: Option<u32>,
    pub show: Option<Show>,
    /// Rows of cells to set with a chart's legend, with their heading first.
    pub table: Vec<Vec<String>>,
    pub is_transparent: bool,
    pub is_lit: bool,
    /// In a picture of whole cells.
    pub pixels_per_cell: Option<u32>,
}

impl Request {
    pub(super) fn look(&self) -> &StyleData {
        &self.style.0
    }

    /// The grid that will be drawn.
    pub(super) fn grid(&self, map: &Map) -> Grid {
        let own = self.look().layers.iter().find_map(|layer| {
            match (&layer.mark, map.kind.chart().is_some()) {
                (Mark::Grid(ruling), false) => Some(ruling.shape),
                (Mark::Graticule(_), true) => Some(map.own_hex().map_or(Grid::None, |_| Grid::Hex)),
                _ => None,
            }
        });
        own.map_or(Grid::None, |own| self.grid.unwrap_or(own))
    }

    pub(super) fn grid_pitch(&self, map: &Map) -> f64 {
        if map.kind.chart().is_some() { map.hexes(self.grid_span).pitch } else { 1.0 }
    }

    /// The hexes, if they are drawn.
    pub(super) fn numbered_hexes(&self, map: &Map) -> Option<Hexes> {
        (map.kind.chart().is_some() && self.grid(map) == Grid::Hex)
            .then(|| map.hexes(self.grid_span))
    }

    /// For the view of `map` itself, and not for an inset.
    pub(super) fn canvas<'a>(
        &'a self,
        view: &'a View,
        placement: Placement,
        map: &Map,
    ) -> Canvas<'a> {
        let mut canvas = Canvas::new(view, self.look(), placement);
        (canvas.grid, canvas.is_transparent) = (Some(self.grid(map)), self.is_transparent);
        canvas.is_lit = self.is_lit;
        canvas.pixel = self.pixels_per_cell.map_or(0.0, |count| view.zoom / f64::from(count));
        let Hexes { area, pitch } = map.hexes(self.grid_span);
        canvas.hexes = Hexes { area: area.scale_from_origin(view.zoom), pitch: pitch * view.zoom };
        canvas
    }

    /// The layers under everything else on a page.
    pub(super) fn paper(&self, kind: Kind, size: Size) -> Vec<Layer> {
        if self.is_transparent { Vec::new() } else { layers::paper(kind, self.look(), size) }
    }
}

/// One sheet.
pub struct Drawn {
    pub scene: Scene,
    pub warnings: Vec<String>,
    pub is_key_cut: bool,
}
