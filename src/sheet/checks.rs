//! What a sheet refuses, found before anything is drawn.

use super::Sheet;
use crate::export::{Format, Pixels};
use crate::map::check_line;
use crate::options::check_ranges;
use crate::{Audience, Error, Grid, Kind, Map, Result};

impl Sheet {
    /// Checks the options, so that a mistake need not wait for a large map to be generated.
    ///
    /// # Errors
    /// If an option is out of range, or does not go with another.
    pub fn check(&self) -> Result<()> {
        let options = &self.options;
        check_ranges(Self::OPTIONS, &self.arguments())?;
        for (name, text) in [("author", &options.author), ("license", &options.license)] {
            check_line(name, text.as_deref().unwrap_or_default()).map_err(Error::option)?;
        }
        if options.grid_span.is_some() && options.grid.is_none_or(|grid| grid == Grid::None) {
            return Err(Error::option("‘grid-span’ sizes a grid, and there is none")
                .with_hint("add ‘grid’ hex"));
        }
        if options.stages == Some(true) && (options.cell.is_some() || options.px_per_cell.is_some())
        {
            return Err(Error::option(
                "‘stages’ fills one page, so its cells cannot be given a size",
            )
            .with_hint("use ‘page’ and ‘dpi’"));
        }
        let extras = [
            ("section", options.section),
            ("stages", options.stages),
            ("booklet", options.booklet),
        ];
        if let Some((name, _)) =
            extras.iter().find(|own| own.1.zip(options.bare) == Some((true, true)))
        {
            return Err(Error::option(format!(
                "‘bare’ is the map alone, so it cannot go with ‘{name}’"
            ))
            .with_hint("leave one of them out"));
        }
        match options.view {
            Some(view) if view != Audience::Gm && options.booklet == Some(true) => {
                Err(Error::option(format!(
                    "‘booklet’ holds the GM's secrets, so it cannot go with ‘view’ {view}"
                ))
                .with_hint("leave one of them out"))
            }
            _ => Ok(()),
        }
    }

    /// Checks that it could write a map of this `kind` in `format`, for the same reason.
    ///
    /// # Errors
    /// If the kind has no such file, an option does not go with it, or a page would have too many pixels.
    pub fn check_format(&self, kind: Kind, format: Format) -> Result<()> {
        let options = &self.options;
        match format {
            Format::Warzone if kind != Kind::Skirmish => Err(no_battlefield(kind)),
            Format::Dd2vtt | Format::Uvtt | Format::Foundry => self.check_walls(kind, format),
            Format::Jpg | Format::Jpeg if options.transparent == Some(true) => {
                Err(Error::option("a JPG cannot be ‘transparent’").with_hint("write a PNG"))
            }
            // Any other picture takes its size from the map.
            Format::Png | Format::Jpg | Format::Jpeg
                if options.px_per_cell.is_none() && options.bare != Some(true) =>
            {
                let Some(&paper) = options.page().turns().first() else { return Ok(()) };
                let pixels = Pixels::of_page(paper, options.dpi())?;
                if format == Format::Png { Ok(()) } else { pixels.jpeg_counts().map(drop) }
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_for(&self, map: &Map) -> Result<()> {
        let switched_on = self.arguments().into_iter().filter(|(_, value)| value != "false");
        map.kind.check_takes(switched_on.map(|(name, _)| name))?;
        let least = map.hexes(Some(1)).pitch;
        if let Some(span) = self.options.grid_span.filter(|&span| f64::from(span) < least) {
            let cause = format!("‘grid-span’ {span} passes the limit of 200 hexes across");
            return Err(Error::option(cause).with_hint(format!("give {least} or more")));
        }
        self.check()
    }
}

pub(super) fn no_battlefield(kind: Kind) -> Error {
    Error::option(format!("Warzone 2100 plays skirmish maps, and this map's kind is {kind}"))
        .with_hint("make one with cavegen skirmish")
}
