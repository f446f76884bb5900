//! The files for virtual tabletops: pictures of whole cells, and those that add walls and lights.

use super::Sheet;
use crate::export::foundry::{self, Level};
use crate::export::{self, Format, Output, Pixels};
use crate::style::Mark;
use crate::view::View;
use crate::{Audience, Error, Grid, Key, Kind, Map, Result, Style, page};

const DEFAULT_STYLE: &str = "painted";
/// What Foundry's importer of Universal VTT takes a cell to be.
const DEFAULT_PER_CELL: u32 = 100;

impl Sheet {
    /// Writes `maps`, such as the levels of a dungeon, as the scenes of one Foundry VTT module.
    ///
    /// # Errors
    /// As [`render`](Self::render), and if there are no maps, or one is neither a cave nor a dungeon.
    pub fn render_module(&self, maps: &[Map]) -> Result<Output> {
        let per_cell = self.options.px_per_cell.unwrap_or(DEFAULT_PER_CELL);
        if maps.is_empty() {
            return Err(Error::option("a module needs at least one map"));
        }
        for map in maps {
            self.check_for(map)?;
            self.check_format(map.kind, Format::Foundry)?;
        }
        let audience = self.options.view.unwrap_or(Audience::Table);
        // Foundry keeps locks, secret doors and the journal from players itself.
        let reader = if audience == Audience::Player { audience } else { Audience::Gm };
        let has_key = reader == Audience::Gm && self.options.key != Some(Key::None);
        let format = if self.options.transparent == Some(true) { Format::Png } else { Format::Jpg };
        let level = |map: &Map| {
            let (picture, pixels) =
                self.for_tabletop()?.picture(map, audience, per_cell, format)?;
            Ok(Level {
                view: View::of(self.printed(map, reader)?, Audience::Gm),
                key: has_key.then(|| self.printed(map, reader)).transpose()?,
                picture: Output::new(picture, Vec::from_iter(pixels.side_warning())),
                extension: format.name(),
                per_cell,
                is_lit: self.for_tabletop()?.is_lit(),
            })
        };
        let levels: Vec<Level> = maps.iter().map(level).collect::<Result<_>>()?;
        foundry::module(&levels, self.options.game_name.as_deref())
    }

    /// Checks that a map of this `kind` can be a file with walls in `format`.
    pub(super) fn check_walls(&self, kind: Kind, format: Format) -> Result<()> {
        let is_module = format == Format::Foundry;
        if kind.chart().is_some() {
            let file = if is_module { "a Foundry module" } else { "Universal VTT" };
            return Err(Error::option(format!(
                "{file} holds walls and doors, and this map has none"
            ))
            .with_hint("write a JPG for the tabletop, with ‘px-per-cell’ 20"));
        }
        match self.options.px_per_cell.filter(|&own| is_module && own < foundry::MIN_PER_CELL) {
            Some(per_cell) => Err(Error::option(too_few(per_cell)).with_hint(usual_size())),
            None => Ok(()),
        }
    }

    /// The same sheet, painted and with no grid unless it says otherwise.
    fn for_tabletop(&self) -> Result<Self> {
        let style = self.style.clone().map_or_else(|| Style::named(DEFAULT_STYLE), Ok)?;
        Ok(self.clone().style(style).grid(self.options.grid.unwrap_or(Grid::None)))
    }

    fn is_lit(&self) -> bool {
        let mut layers = self.style.iter().flat_map(|style| &style.0.layers);
        self.options.no_light != Some(true) && layers.any(|own| matches!(own.mark, Mark::Light(_)))
    }

    fn picture(
        &self,
        map: &Map,
        audience: Audience,
        per_cell: u32,
        format: Format,
    ) -> Result<(Vec<u8>, Pixels)> {
        let (view, mut request) = self.prepare(map, audience)?;
        request.pixels_per_cell = Some(per_cell);
        let pixels = Pixels::of_cells(view.map.frame.expand().size(), per_cell)?;
        Ok((self.encoded(&page::cells(view, &request), pixels, format)?, pixels))
    }

    pub(super) fn cells(
        &self,
        map: &Map,
        audience: Audience,
        per_cell: u32,
        format: Format,
    ) -> Result<Output> {
        let (bytes, pixels) = self.for_tabletop()?.picture(map, audience, per_cell, format)?;
        let warning = pixels.side_warning().or_else(|| pixels.upload_warning(bytes.len(), format));
        Ok(Output::new(bytes, Vec::from_iter(warning)))
    }

    pub(super) fn vtt(&self, map: &Map) -> Result<Output> {
        let (sheet, audience) =
            (self.for_tabletop()?, self.options.view.unwrap_or(Audience::Table));
        let (per_cell, mut warnings) =
            (self.options.px_per_cell.unwrap_or(DEFAULT_PER_CELL), Vec::new());
        let mut picture = Vec::new();
        if self.options.no_picture != Some(true) {
            let (bytes, pixels) = sheet.picture(map, audience, per_cell, Format::Png)?;
            picture = bytes;
            warnings.extend(pixels.side_warning());
            let is_coarse = per_cell < foundry::MIN_PER_CELL;
            warnings.extend(is_coarse.then(|| format!("{}; {}", too_few(per_cell), usual_size())));
        }
        let with_doors = View::of(self.seen(map, audience)?, Audience::Gm);
        Ok(export::vtt(
            &with_doors,
            audience,
            (per_cell, sheet.is_lit()),
            Output::new(picture, warnings),
        ))
    }
}

fn too_few(per_cell: u32) -> String {
    format!(
        "‘px-per-cell’ {per_cell} is too few for Foundry, which needs {}",
        foundry::MIN_PER_CELL
    )
}

fn usual_size() -> String {
    format!("use ‘px-per-cell’ {DEFAULT_PER_CELL}")
}

/// The picture of a map's Universal VTT, as an SVG.
#[cfg(feature = "frontend")]
pub fn cells_as_svg(sheet: &Sheet, map: &Map) -> Result<String> {
    let (view, mut request) = sheet.for_tabletop()?.prepare(map, Audience::Table)?;
    request.pixels_per_cell = Some(sheet.options.px_per_cell.unwrap_or(DEFAULT_PER_CELL));
    Ok(export::svg(&page::cells(view, &request), None))
}
