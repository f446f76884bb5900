//! Many maps in one PDF, behind a cover and contents.

use crate::map::check_line;
use crate::page::front_matter::{self, ROWS_ON_PAGE, Row};
use crate::scene::Scene;
use crate::{Audience, Error, Grid, Map, Output, Result, Sheet, export};
use rayon::prelude::*;

/// A PDF of many maps, each on its own [`Sheet`], with a cover, contents and bookmarks.
///
/// ```
/// use cavegen::{Book, Recipe, Sheet};
///
/// let book = Book::new("The Deep Roads")
///     .subtitle("Two evenings underground")
///     .map("Friday", Recipe::cave().rooms(4).generate()?, Sheet::new())
///     .map("Saturday", Recipe::dungeon().rooms(4).generate()?, Sheet::new());
/// assert!(book.render()?.bytes().starts_with(b"%PDF"));
/// # Ok::<(), cavegen::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book {
    title: String,
    subtitle: String,
    chapters: Vec<Listed>,
}

#[derive(Clone, Debug)]
struct Listed {
    label: String,
    map: Map,
    sheet: Sheet,
}

impl Book {
    /// A book with no maps yet.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), subtitle: String::new(), chapters: Vec::new() }
    }

    /// Sets the line under the title.
    #[must_use]
    pub fn subtitle(self, subtitle: impl Into<String>) -> Self {
        Self { subtitle: subtitle.into(), ..self }
    }

    /// Adds a map, which the contents list after its `label`. The cover shows the first as players see it.
    #[must_use]
    pub fn map(mut self, label: impl Into<String>, map: Map, sheet: Sheet) -> Self {
        self.chapters.push(Listed { label: label.into(), map, sheet });
        self
    }

    /// Draws the PDF.
    ///
    /// # Errors
    /// As [`Sheet::render`], and if there are no maps, or a title or label is not one short line.
    pub fn render(&self) -> Result<Output> {
        let labels = self.chapters.iter().map(|chapter| ("label", &chapter.label));
        for (name, text) in labels.chain([("title", &self.title), ("subtitle", &self.subtitle)]) {
            check_line(name, text).map_err(Error::option)?;
        }
        let first =
            self.chapters.first().ok_or_else(|| Error::option("a book needs at least one map"))?;
        let drawn: Vec<Result<_>> =
            self.chapters.par_iter().map(|chapter| chapter.sheet.pages(&chapter.map)).collect();
        let (pages, warnings): (Vec<Vec<Scene>>, Vec<_>) =
            drawn.into_iter().collect::<Result<_>>()?;
        let language = first.sheet.language_or_english();
        let chapter = |(Listed { label, map, sheet }, pages): (&Listed, _)| Chapter {
            label: label.clone(),
            title: sheet.title_of(map),
            kind: language.say(map.kind.name()).into(),
            pages,
        };
        let chapters = self.chapters.iter().zip(pages).map(chapter).collect();
        let (title, subtitle) = (&self.title, &self.subtitle);
        Binding { title, subtitle, chapters, warnings: warnings.concat() }
            .bind(&first.map, &first.sheet)
    }
}

/// The pages that one line of the contents stands for.
pub struct Chapter {
    pub label: String,
    pub title: String,
    pub kind: String,
    pub pages: Vec<Scene>,
}

/// A book whose chapters are drawn.
pub struct Binding<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
    pub chapters: Vec<Chapter>,
    pub warnings: Vec<String>,
}

impl Binding<'_> {
    /// The page that each chapter will start on, from 0.
    pub fn starts(&self) -> Vec<usize> {
        let mut next = 1 + self.chapters.len().div_ceil(ROWS_ON_PAGE);
        let start = |own: &Chapter| {
            next += own.pages.len();
            next - own.pages.len()
        };
        self.chapters.iter().map(start).collect()
    }

    /// Adds the contents, the page numbers, and a cover that shows `map` as players see it.
    pub fn bind(mut self, map: &Map, sheet: &Sheet) -> Result<Output> {
        let row = |(own, start): (&Chapter, usize)| Row {
            label: own.label.clone(),
            title: own.title.clone(),
            kind: own.kind.clone(),
            page: start + 1,
        };
        let rows: Vec<Row> = self.chapters.iter().zip(self.starts()).map(row).collect();
        let (view, mut request) = sheet.prepare(map, Audience::Player)?;
        request.grid = request.grid.or(map.own_hex().map(|_| Grid::None));
        let mut pages = vec![front_matter::cover([self.title, self.subtitle], &view, &request)];
        pages.extend(
            rows.chunks(ROWS_ON_PAGE).map(|rows| front_matter::contents(rows, &view, &request)),
        );
        self.warnings.extend(crate::page::missing_characters(&pages));
        for Chapter { label, title, pages: own, .. } in self.chapters {
            let title = if label.is_empty() { title } else { format!("{label}: {title}") };
            pages.extend(own.into_iter().map(|page| Scene { title: title.clone(), ..page }));
        }
        for (page, number) in pages.iter_mut().zip(1..).skip(1) {
            front_matter::number(page, number, &request);
        }
        Ok(Output::new(export::pdf(self.title, &pages)?, self.warnings))
    }
}
