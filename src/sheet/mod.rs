//! How to draw a map.

mod chapters;
mod checks;
mod tabletop;

#[cfg(feature = "frontend")]
pub use tabletop::cells_as_svg;

use crate::export::{self, Format, Output, Pixels};
use crate::kinds::lanes;
use crate::kinds::skirmish::warzone::{Credits, warzone};
use crate::page::contacts::{self, Contact};
use crate::page::{self, Request};
use crate::scene::Scene;
use crate::typed::within;
use crate::view::{Seen, View};
use crate::{
    Audience, Crop, Error, Grid, Key, Kind, Language, Length, Map, Page, Result, Reveal, Show,
    Style, document,
};
use rayon::prelude::*;

/// A style, a page, and the other choices that go into drawing a map. Some are only for one
/// kind, as [`Kind::takes`] tells.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    style: Option<Style>,
    options: SheetOptions,
}

options! {
    Sheet has SheetOptions {
        /// Who it is for: gm (default), player, or table (the default for Universal VTT and Foundry).
        view(Audience): Audience = "WHO",
        /// Draws only the explored chambers, such as 1-4,7, or entrance for the way in.
        reveal(Reveal): Reveal = "LIST" { kinds: Kind::UNDERGROUND, },
        /// How much of the key is on the sheet: full (default), names or none.
        key(Key): Key = "PART" { default: Key::Full, },
        /// The language of the fixed words: en (default), de, fr, es, fi or a TOML file.
        language(Language): Language = "NAME|FILE" { default: Language::default(), },
        /// Adds a side view along the main route.
        section(bool): bool = "" { kinds: Kind::UNDERGROUND, },
        /// square, hex, dots or none (default: the style's own, hex for a region, and none for a tabletop).
        grid(Grid): Grid = "SHAPE",
        /// Colours the land by biomes (default), nations or height.
        show(Show): Show = "WHAT" { kinds: &[Kind::Overworld], },
        /// Draws part of a world: its left, top and size in cells, such as 40,20,60x40, or the land round a named place.
        crop(Crop): Crop = "PART" { kinds: &[Kind::Overworld], },
        /// How many cells a hex or square of --grid spans (default: about 22 to the map).
        grid_span(u32): u32 = "CELLS" { kinds: Kind::CHARTS, range: 1..=2000, },
        /// Overlays tower ranges, danger and jungle roads, with a balance table.
        analysis(bool): bool = "" { kinds: &[Kind::Lanes], },
        /// Shows the steps side by side, from digits to the finished map.
        stages(bool): bool = "" { kinds: &[Kind::Skirmish], },
        /// What Warzone 2100 calls the map, or Foundry the module (default: the file's name, or else the title).
        game_name(impl Into<String>): String = "TEXT" { kinds: &[Kind::Cave, Kind::Dungeon, Kind::Skirmish], },
        /// Who Warzone 2100's map database credits (default cavegen).
        author(impl Into<String>): String = "TEXT" { kinds: &[Kind::Skirmish], },
        /// The licence that the database lists the map under (default CC0).
        license(impl Into<String>): String = "TEXT" { kinds: &[Kind::Skirmish], },
        /// a4 (default), a3, a5, letter, tabloid, a size such as 300x200mm, or fit.
        page(Page): Page = "SIZE" { default: Page::default(), },
        /// The printed size of a cell, such as 1in or 25mm; a PDF tiles over pages.
        cell(Length): Length = "LENGTH",
        /// Puts the GM's sheet, the full key and the players' handout in one PDF.
        booklet(bool): bool = "",
        /// The resolution of a PNG or JPG, 10 to 2400 (default 300).
        dpi(u32): u32 = "N" { range: 10..=2400, default: 300, },
        /// Makes a PNG or JPG of whole cells, for a tabletop; Universal VTT and Foundry have 100 by default.
        px_per_cell(u32): u32 = "N" { range: 1..=1000, },
        /// Draws the map alone, with no title, key or border, on a page of its own shape.
        bare(bool): bool = "",
        /// Leaves the paper out.
        transparent(bool): bool = "",
        /// Leaves out painted light and gloom, for a tabletop that lights the scene itself.
        no_light(bool): bool = "" { kinds: Kind::UNDERGROUND, },
        /// Leaves the picture out of Universal VTT, as Roll20's importer wants.
        no_picture(bool): bool = "" { kinds: Kind::UNDERGROUND, },
    }
}

impl Sheet {
    /// The most maps on a contact sheet.
    pub const MOST_CONTACTS: usize = 192;

    /// An A4 sheet, in the [usual style](crate::Kind::usual_style) for each kind of map. Files for a tabletop
    /// are `painted`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws in `style`.
    #[must_use]
    pub fn style(mut self, style: Style) -> Self {
        self.style = Some(style);
        self
    }

    /// Loads the fonts of the [`style`](Self::style), if one has been given, so that the first drawing
    /// is a little quicker.
    pub fn warm_up(&self) {
        for fonts in self.style.iter().map(|style| &style.0.fonts) {
            for font in [&fonts.title, &fonts.heading, &fonts.body, &fonts.note] {
                font.shape("a");
            }
        }
    }

    /// The [`aspect`](crate::Recipe::aspect) at which a map fills this sheet, if the page is of an
    /// unusual shape. The usual papers share the default, so a seed is the same cave on each.
    pub fn aspect(&self) -> Option<f64> {
        self.options.page().unusual_aspect().filter(|_| self.options.cell.is_none())
    }

    /// Draws or saves `map` in `format`.
    ///
    /// # Errors
    /// If an option is out of range, or the result would pass a size limit.
    pub fn render(&self, map: &Map, format: Format) -> Result<Output> {
        self.check_for(map)?;
        self.check_format(map.kind, format)?;
        let audience = self.options.view.unwrap_or(Audience::Gm);
        let text = |text: String| Ok(Output::new(text.into_bytes(), Vec::new()));
        // Entering the pool once is cheaper than entering it for each parallel step.
        rayon::scope(|_| match (format, self.options.px_per_cell) {
            // What has been explored is no reason to save less than the GM has.
            (Format::Json, _) if audience == Audience::Gm => {
                text(document::write(map)).map(Output::holding_map)
            }
            (Format::Json, _) => text(document::write(&*self.seen(map, audience)?)),
            (Format::Markdown, _) => {
                let seen = self.printed(map, audience)?;
                let grid = self.options.grid.or(seen.own_hex().map(|_| Grid::Hex));
                let hexes = (grid == Some(Grid::Hex)).then(|| seen.hexes(self.options.grid_span));
                let table = seen.kind.descriptor().table(&seen, audience, true);
                text(export::markdown(&seen, hexes, &self.captioned(table)))
            }
            (Format::Warzone, _) => self.warzone(&self.seen(map, audience)?),
            (Format::Svg, _) => self.svg(map, audience),
            (Format::Png | Format::Jpg | Format::Jpeg, Some(per_cell)) => {
                self.cells(map, audience, per_cell, format)
            }
            (Format::Png | Format::Jpg | Format::Jpeg, None) => self.raster(map, audience, format),
            (Format::Foundry, _) => self.render_module(std::slice::from_ref(map)),
            (Format::Pdf, _) => self.render_pdf(std::slice::from_ref(map)),
            (Format::Dd2vtt | Format::Uvtt, _) => self.vtt(map),
        })
    }

    fn seen(&self, map: &Map, audience: Audience) -> Result<Seen> {
        let seen = map.seen_by(audience, self.options.reveal.as_ref())?;
        self.options.crop.iter().try_fold(seen, |seen, crop| seen.narrowed(|map| crop.of(map)))
    }

    /// What is printed has the sheet's language, and what is saved has none.
    fn printed(&self, map: &Map, audience: Audience) -> Result<Seen> {
        Ok(self.seen(map, audience)?.in_language(self.options.language()))
    }

    pub(crate) fn title_of(&self, map: &Map) -> String {
        self.options.language().title(&map.title)
    }

    fn captioned(&self, mut table: Vec<Vec<String>>) -> Vec<Vec<String>> {
        let language = self.options.language();
        table.iter_mut().flatten().for_each(|cell| *cell = language.caption(cell));
        table
    }

    pub(crate) fn prepare(&self, map: &Map, audience: Audience) -> Result<(View, Request)> {
        let (options, is_gm) = (&self.options, audience == Audience::Gm);
        let mut view = View::of(self.printed(map, audience)?, audience);
        let style = self.style.clone().map_or_else(|| Style::named(map.kind.usual_style()), Ok)?;
        let (overlay, table) = match (options.analysis, options.key) {
            (Some(true), _) => lanes::analysis(&view.map)?,
            (_, None | Some(Key::Full)) => {
                (Vec::new(), map.kind.descriptor().table(&view.map, audience, false))
            }
            _ => Default::default(),
        };
        view.map.features.extend(overlay);
        let style = match map.kind.chart() {
            Some(chart) => style.for_charts(chart.drawn_roles())?,
            None => style,
        };

        let request = Request {
            style,
            language: options.language(),
            page: options.page,
            cell: options.cell.map(Length::millimetres),
            key: match options.key() {
                key if is_gm => key,
                // A chart's legend is no secret.
                Key::Full | Key::Names if map.kind.chart().is_some() => Key::Names,
                _ => Key::None,
            },
            grid_span: options.grid_span,
            show: options.show,
            table: self.captioned(table),
            has_section: options.section == Some(true),
            has_stages: options.stages == Some(true),
            has_key_pages: false,
            is_bare: options.bare == Some(true),
            grid: options.grid,
            pixels_per_cell: None,
            is_lit: options.no_light != Some(true),
            is_transparent: options.transparent == Some(true),
        };
        page::budget::check(&view, &request)?;
        Ok((view, request))
    }

    fn sheet(&self, map: &Map, audience: Audience) -> Result<(Scene, Vec<String>)> {
        let (view, request) = self.prepare(map, audience)?;
        page::sheet(view, &request)
    }

    fn svg(&self, map: &Map, audience: Audience) -> Result<Output> {
        let carries_map = audience == Audience::Gm;
        let (scene, warnings) = self.sheet(map, audience)?;
        let svg = export::svg(&scene, carries_map.then(|| document::write(map)));
        let output = Output::new(svg.into_bytes(), warnings).placed_by(scene.to_page);
        Ok(if carries_map { output.holding_map() } else { output })
    }

    fn raster(&self, map: &Map, audience: Audience, format: Format) -> Result<Output> {
        let (scene, warnings) = self.sheet(map, audience)?;
        Ok(Output::new(self.pixels(&scene, format)?, warnings).placed_by(scene.to_page))
    }

    fn pixels(&self, scene: &Scene, format: Format) -> Result<Vec<u8>> {
        self.encoded(scene, Pixels::of_page(scene.size, self.options.dpi())?, format)
    }

    /// As a PNG, or else a JPEG.
    fn encoded(&self, scene: &Scene, pixels: Pixels, format: Format) -> Result<Vec<u8>> {
        match format {
            Format::Png => export::png(scene, pixels, self.options.transparent == Some(true)),
            _ => export::jpeg(scene, pixels),
        }
    }

    /// Draws `maps`, such as the levels of a dungeon, one after another in one PDF.
    ///
    /// # Errors
    /// As [`render`](Self::render), and if there are no maps.
    pub fn render_pdf(&self, maps: &[Map]) -> Result<Output> {
        let first = maps.first().ok_or_else(|| Error::option("a PDF needs at least one map"))?;
        let drawn: Vec<Result<_>> = maps.par_iter().map(|map| self.pages(map)).collect();
        let (pages, warnings): (Vec<_>, Vec<_>) = drawn.into_iter().collect::<Result<_>>()?;
        let pages: Vec<Scene> = pages.into_iter().flatten().collect();
        Ok(Output::new(export::pdf(&self.title_of(first), &pages)?, warnings.concat()))
    }

    /// Draws `maps` in small, to pick from: each under its seed or, for players, its title. A PDF has twelve to a page.
    ///
    /// # Errors
    /// As [`render`](Self::render), and if there are no maps, more than [`MOST_CONTACTS`](Self::MOST_CONTACTS),
    /// or the format is not SVG, PNG, JPEG or PDF.
    pub fn render_contacts(&self, maps: &[Map], format: Format) -> Result<Output> {
        let language = self.options.language();
        let title = language.say("Contact sheet");
        within("count", maps.len(), 1..=Self::MOST_CONTACTS)?;
        let contact = |map: &Map| {
            self.check_for(map)?;
            self.check_format(map.kind, format)?;
            let (view, request) = self.prepare(map, self.options.view.unwrap_or(Audience::Gm))?;
            Ok(Contact { view, request })
        };
        let contacts: Vec<Result<_>> = maps.par_iter().map(contact).collect();
        let mut contacts: Vec<Contact> = contacts.into_iter().collect::<Result<_>>()?;
        let each = if format == Format::Pdf {
            maps.len().min(contacts::DEFAULT_COUNT)
        } else {
            maps.len()
        };
        let pages: Vec<Scene> =
            contacts.chunks_mut(each).map(|own| contacts::page(title, own, each)).collect();
        let missing = page::missing_characters(&pages);
        let bytes = match format {
            Format::Svg => export::svg(&pages[0], None).into_bytes(),
            Format::Png | Format::Jpg | Format::Jpeg => self.pixels(&pages[0], format)?,
            Format::Pdf => export::pdf(title, &pages)?,
            _ => {
                return Err(Error::option(format!(
                    "a contact sheet is a picture, and {format} is not"
                ))
                .with_hint("write an svg, a png or a pdf"));
            }
        };
        Ok(Output::new(bytes, Vec::from_iter(missing)))
    }

    pub(crate) fn pages(&self, map: &Map) -> Result<(Vec<Scene>, Vec<String>)> {
        self.check_for(map)?;
        let (view, mut request) = self.prepare(map, self.options.view.unwrap_or(Audience::Gm))?;
        let mut handout = None;
        if self.options.booklet == Some(true) {
            request.has_key_pages = true;
            // The notes have pages of their own, which leaves more of the sheet for the map.
            request.key = self.options.key.unwrap_or(Key::Names);
            let (view, request) = self.prepare(map, Audience::Player)?;
            let request = Request { has_section: false, ..request };
            handout = Some(page::pages(view, &request)?.0);
        }
        // In a booklet it is the players' copy that goes on the table.
        request.cell = request.cell.filter(|_| handout.is_none());
        let (mut pages, warnings) = page::pages(view, &request)?;
        let part = request.language.say("Handout");
        pages.extend(handout.into_iter().flatten().map(|page| Scene { part: part.into(), ..page }));
        Ok((pages, warnings))
    }

    fn warzone(&self, map: &Seen) -> Result<Output> {
        let field = map.field.as_ref().ok_or_else(|| checks::no_battlefield(map.kind))?;
        let SheetOptions { game_name, author, license, .. } = &self.options;
        let credits = Credits {
            name: game_name.as_ref().unwrap_or(&map.title),
            author: author.as_deref().unwrap_or("cavegen"),
            license: license.as_deref().unwrap_or("CC0"),
        };
        warzone(map, field, &credits)
    }
}
