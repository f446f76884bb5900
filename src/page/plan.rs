//! Where things go on the page, in millimetres.
//!
//! The key's room is reserved by what the map has stored and not by its present words, so that editing a
//! note or deleting a prop leaves the map where it was.

use super::Page;
use super::key::{Block, Key, KeyText, SMALL_LINE, columns_in, flow};
use crate::geom::min_by_cost;
use crate::geom::{Point, Rect};
use crate::ink::{MIN_CELL, Placement};
use kurbo::Size;

pub const MARGIN: f64 = 10.0;
/// Between the border and what it holds.
const PADDING: f64 = 3.5;
pub const HEADER_HEIGHT: f64 = 14.0;
/// Between one part of the sheet and the next.
pub const GAP: f64 = 2.6;
const FITTED_CELL: f64 = 5.0;
/// Keeps a cave of one chamber from being drawn with a felt pen.
const LARGEST_CELL_ON_A4: f64 = 10.0;
/// The most of the page under the title that words may take, so that the map stays dominant.
const MAX_WORDS: f64 = 0.48;
/// With smaller cells than this, other arrangements are tried. One must give them so many times as large.
const ROOMY_CELL: f64 = 3.6;
const WORTH_TURNING: f64 = 1.12;
const TALLEST_SECTION: f64 = 32.0;
pub const LEGEND_ENTRY: Size = Size::new(20.3, 5.3);

/// What has to go on the page.
pub struct Contents<'a> {
    pub frame: Rect,
    /// The size of a cell, where that is fixed.
    pub cell: Option<f64>,
    pub section: Option<Rect>,
    pub key: Key,
    pub text: &'a KeyText<'a>,
    pub legend: usize,
}

pub struct Plan {
    pub size: Size,
    /// Holds the title, scale bar and north arrow.
    pub header: Rect,
    pub map: Placement,
    /// The part of the page that the map has to itself.
    pub panel: Rect,
    pub section: Option<Placement>,
    pub words: Words,
}

/// The hook, the legend and the key.
#[derive(Default)]
pub struct Words {
    /// How much of the key there is room for.
    pub shown: Key,
    pub hook: (Point, Vec<Block>),
    pub legend: Rect,
    pub panel: Rect,
    pub column_width: f64,
    pub columns: Vec<Vec<Block>>,
}

pub fn content(size: Size) -> Rect {
    size.to_rect().inset(-MARGIN - PADDING)
}

/// The map's height over its width on a page of this `size`, beside the key of a dozen rooms.
pub fn usual_aspect(size: Size) -> f64 {
    let body = content(size).size() - Size::new(0.0, HEADER_HEIGHT + 25.0);
    let key = (12_000.0 / body.area()).min(MAX_WORDS);
    body.height / body.width * if size.width > size.height { 1.0 / (1.0 - key) } else { 1.0 - key }
}

impl Plan {
    pub fn new(page: Page, contents: &Contents) -> Self {
        let size = page.size(contents.frame, || fitted(contents));
        let usual = (size, size.width > size.height && !page.is_fitted());
        let plan = Self::on(page, usual, contents);
        let is_small = contents.cell.is_none() && plan.map.cell < ROOMY_CELL;
        if plan.words.shown == contents.key && !is_small {
            return plan;
        }
        // A long map does better with its key along its side, and a long key on upright paper.
        let others = page.turns().into_iter().flat_map(|size| [(size, false), (size, true)]);
        let others = others
            .filter(|&other| other != usual)
            .map(|other| (Self::on(page, other, contents), WORTH_TURNING));
        let others = others.filter(|(other, _)| other.words.shown == contents.key);
        let cost = |(own, handicap): &(Self, f64)| {
            1e3 * f64::from(own.words.shown != contents.key) - own.map.cell / handicap
        };
        min_by_cost([(plan, 1.0)].into_iter().chain(others), cost)
            .expect("there is the usual plan")
            .0
    }

    fn on(page: Page, (size, is_beside): (Size, bool), contents: &Contents) -> Self {
        let content = content(size);
        let header = Rect { y1: content.y0 + HEADER_HEIGHT, ..content };
        let body = Rect { y0: header.y1, ..content };
        let most = if page.is_fitted() {
            1.0 - (contents.frame.height() * MIN_CELL / body.height()).min(0.5)
        } else {
            MAX_WORDS
        };
        let fitting = [Key::Full, Key::Names, Key::None]
            .into_iter()
            .skip_while(|&key| key != contents.key)
            .find_map(|key| {
                let (words, rest) = Words::set(contents, key, body, is_beside, most)?;
                (rest.height() > 0.0
                    && rest.width() > 0.0
                    && rest.area() >= body.area() * (1.0 - most))
                    .then_some((words, rest))
            });
        let (words, mut area) = fitting.unwrap_or((Words::default(), body));

        let largest = LARGEST_CELL_ON_A4 * (size.min_side() / 210.0).max(1.0);
        let section = contents.section.map(|frame| {
            let growth = if page.is_fitted() { 1.0 } else { (size.min_side() / 210.0).max(1.0) };
            let tallest = (TALLEST_SECTION * growth).min(area.height() * 0.3);
            let cell =
                Placement::fitting(frame, area.with_size((area.width(), tallest)), largest * 0.4)
                    .cell;
            let strip = Rect { y0: area.y1 - frame.height() * cell, ..area };
            area.y1 = strip.y0 - 1.5 * SMALL_LINE;
            Placement::fitting(frame, strip, cell)
        });
        Self {
            size,
            header,
            map: Placement::fitting(
                contents.frame,
                area.inflate(1e-6, 1e-6),
                contents.cell.unwrap_or(largest),
            ),
            panel: area,
            section,
            words,
        }
    }

    pub fn warnings(&self, contents: &Contents) -> impl Iterator<Item = String> {
        let advice = |is_enough: &dyn Fn(&Self) -> bool| {
            let paper = Page::a_series().find(|&page| is_enough(&Self::new(page, contents)));
            paper.map_or(String::new(), |paper| format!("‘page’ {paper} or ")) + "‘page’ fit"
        };
        let small = (self.map.cell < MIN_CELL && contents.cell.is_none()).then(|| {
            let cell = (self.map.cell * 10.0).floor() / 10.0;
            let advice = advice(&|plan| plan.map.cell >= MIN_CELL);
            format!(
                "cells print at {cell} mm, below the {MIN_CELL} mm that reads well; use {advice}"
            )
        });
        let cut = (self.words.shown != contents.key && !contents.text.has_overleaf).then(|| {
            let left =
                if self.words.shown == Key::Names { "only its names are" } else { "none of it is" };
            format!(
                "the key does not fit this page, so {left} on the sheet; a .pdf or .md holds all of it"
            )
        });
        small.into_iter().chain(cut)
    }
}

/// The page on which the map has cells of the usual size, with everything else under it.
fn fitted(contents: &Contents) -> Size {
    let cell = contents.cell.unwrap_or(FITTED_CELL);
    let width = (contents.frame.width() * cell).max(121.0);
    let endless = Rect::new(0.0, 0.0, width, 1e6);
    let words = Words::set(contents, contents.key, endless, false, 1.0)
        .map_or(0.0, |(_, rest)| endless.height() - rest.height());
    let section = contents.section.map_or(0.0, |_| TALLEST_SECTION + 2.0 * SMALL_LINE);
    let around = 2.0 * (MARGIN + PADDING);
    Size::new(
        width + around,
        contents.frame.height() * cell + words + section + HEADER_HEIGHT + around,
    )
}

impl Words {
    /// Sets so much of the key in `body`, and gives what is left of that. `None` if the key would
    /// take far more than the share `most`.
    fn set(
        contents: &Contents,
        shown: Key,
        body: Rect,
        is_beside: bool,
        most: f64,
    ) -> Option<(Self, Rect)> {
        let text = contents.text;
        if contents.key == Key::None {
            return Some((Self::default(), body));
        }
        let (count, width) = columns_in(body.width(), shown);
        let reserved = text.reserved_depth(shown, width);
        if reserved * width > 2.0 * most * body.area() {
            return None;
        }
        let blocks = text.blocks(shown, shown != contents.key, width);
        let hook = text.hook(body.width());
        let mut rest = Rect { y0: body.y0 + text.reserved_hook(&hook, body.width()), ..body };
        let legend_depth = |width: f64, entries: usize| {
            entries.div_ceil((width / LEGEND_ENTRY.width).max(1.0) as usize) as f64
                * LEGEND_ENTRY.height
        };
        let usual_legend = text.usual_legend();

        let (panel, columns) = if is_beside && !blocks.is_empty() {
            let count = flow(blocks.iter(), rest.height())
                .len()
                .max((reserved / rest.height()).ceil() as usize);
            let panel = Rect { x0: rest.x1 - super::key::panel_width(count, width), ..rest };
            rest.x1 = panel.x0 - 2.0 * GAP;
            let legend = legend_depth(rest.width(), contents.legend.max(usual_legend));
            rest.y1 -= legend + GAP;
            (panel, super::key::balanced(blocks, count).0)
        } else {
            let (columns, depth) = super::key::balanced(blocks, count);
            let legend = legend_depth(rest.width(), contents.legend);
            let total = (depth + legend)
                .max(reserved / count as f64 + legend_depth(rest.width(), usual_legend));
            let panel = Rect { y0: rest.y1 - (total - legend), ..rest };
            rest.y1 -= if total > 0.0 { total + 2.0 * GAP } else { 0.0 };
            (panel, columns)
        };
        let legend = Rect::new(
            rest.x0,
            rest.y1 + GAP,
            rest.x1,
            rest.y1 + GAP + legend_depth(rest.width(), contents.legend),
        );
        Some((
            Self {
                shown,
                hook: (body.origin(), hook),
                legend,
                panel,
                column_width: width,
                columns,
            },
            rest,
        ))
    }
}

impl Page {
    /// The shape of the map's part of the page, unless it is near that of upright office paper.
    pub(crate) fn unusual_aspect(self) -> Option<f64> {
        let size = self.exact_size()?;
        (!(1.25..=1.6).contains(&(size.height / size.width)))
            .then(|| (usual_aspect(size).clamp(0.2, 5.0) * 100.0).round() / 100.0)
    }
}
