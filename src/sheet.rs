//! How to draw a map.

use crate::export::{self, Format, Output};
use crate::options::within;
use crate::view::View;
use crate::{Map, Page, Result, Style, document, draw};

/// A style, a page, and the other choices that go into drawing any map.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    style: Option<Style>,
    options: SheetOptions,
}

options! {
    Sheet has SheetOptions {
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
        if format == Format::Json {
            return Ok(Output::new(document::write(map).into_bytes(), Vec::new()));
        }
        // Entering the pool once is cheaper than entering it for each parallel step.
        rayon::scope(|_| {
            let (view, style) = rayon::join(
                || View::of(map),
                || self.style.clone().map_or_else(|| Style::named("ink"), Ok),
            );

            let (style, page) = (style?, self.options.page.unwrap_or_default());
            let (drawn, saved) = rayon::join(
                || draw::sheet(&view, &style, page),
                || (format == Format::Svg).then(|| document::write(map)),
            );
            let (scene, warnings) = drawn?;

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
