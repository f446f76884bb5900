//! How to draw a map.

use crate::export::{self, Format, Output};
use crate::options::within;
use crate::view::View;
use crate::{Audience, Key, Map, Page, Result, Reveal, Style, document, draw};

/// A style, a page, and the other choices that go into drawing any map.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    style: Option<Style>,
    options: SheetOptions,
}

options! {
    Sheet has SheetOptions {
        /// Who it is for: gm (default), player, or table for a virtual tabletop.
        view(Audience): Audience = "WHO",
        /// Draws only the explored chambers, such as 1-4,7.
        reveal(Reveal): Reveal = "LIST",
        /// How much of the key is on the sheet: full (default), names or none.
        key(Key): Key = "PART",
        /// Adds a side view along the main route.
        section(bool): bool = "",
        /// a4 (default), a3, a5, letter, tabloid, a size such as 300x200mm, or fit.
        page(Page): Page = "SIZE",
        /// The resolution of a PNG, 10 to 2400 (default 300).
        dpi(u32): u32 = "N",
    }
}

impl Sheet {
    /// An A4 sheet in the `ink` style.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws in `style`.
    #[must_use]
    pub fn style(mut self, style: Style) -> Self {
        self.style = Some(style);
        self
    }

    /// The [`aspect`](crate::Recipe::aspect) at which a map fills this sheet, if the page is of an
    /// unusual shape. The usual papers share the default, so a seed is the same cave on each.
    pub fn aspect(&self) -> Option<f64> {
        self.options.page?.unusual_aspect()
    }

    /// Checks the options, so that a mistake need not wait for a large map to be generated.
    ///
    /// # Errors
    /// If an option is out of range.
    pub fn check(&self) -> Result<()> {
        self.checked_dpi().map(drop)
    }

    /// Draws or saves `map` in `format`.
    ///
    /// # Errors
    /// If an option is out of range, or the result would pass a size limit.
    pub fn render(&self, map: &Map, format: Format) -> Result<Output> {
        let dpi = self.checked_dpi()?;
        let audience = self.options.view.unwrap_or(Audience::Gm);
        let seen = map.seen_by(audience, self.options.reveal.as_ref())?;
        match format {
            Format::Json => {
                return Ok(Output::new(document::write(&seen).into_bytes(), Vec::new()));
            }
            Format::Markdown => {
                return Ok(Output::new(export::markdown(&seen).into_bytes(), Vec::new()));
            }
            _ => {}
        }
        let is_gm = audience == Audience::Gm;
        let request = draw::Request {
            page: self.options.page.unwrap_or_default(),
            key: if is_gm { self.options.key.unwrap_or(Key::Full) } else { Key::None },
            has_section: self.options.section == Some(true),
        };
        let carries_map = format == Format::Svg && is_gm && self.options.reveal.is_none();
        // Entering the pool once is cheaper than entering it for each parallel step.
        rayon::scope(|_| {
            let (view, (style, saved)) = rayon::join(
                || View::of(seen, audience),
                || {
                    let style = self.style.clone().map_or_else(|| Style::named("ink"), Ok);
                    (style, carries_map.then(|| document::write(map)))
                },
            );
            let (scene, warnings) = draw::sheet(view, &style?, request)?;
            let bytes = match format {
                Format::Png => export::png(&scene, dpi)?,
                _ => export::svg(&scene, saved.as_deref()).into_bytes(),
            };
            Ok(Output::new(bytes, warnings))
        })
    }

    fn checked_dpi(&self) -> Result<u32> {
        within("dpi", self.options.dpi.unwrap_or(300), 10..=2400)
    }
}
