//! Where things go on the page, in millimetres.
//!
//! The key's room is reserved by what the map has stored and not by its present words, so that editing a
//! note or deleting a prop leaves the map where it was.

use super::Page;
use super::columns::{GUTTER, balanced, columns_in};
use super::key::{Key, KeyText, Shown};
use super::paragraph::{Block, SMALL_LINE};
use super::slots::{Silhouette, filled, legend_top, with_legend};
use crate::geom::{Point, Rect, Vec2, min_by_cost};
use crate::ink::{MIN_CELL, Placement};
use kurbo::Size;
use std::collections::BTreeMap;

pub const MARGIN: f64 = 10.0;
/// Between the border and what it holds.
const PADDING: f64 = 3.5;
pub const HEADER_HEIGHT: f64 = 14.0;
/// Between one part of the sheet and the next.
pub const GAP: f64 = 2.6;
pub const FITTED_CELL: f64 = 5.0;
/// Keeps a cave of one chamber from being drawn with a felt pen.
const LARGEST_CELL_ON_A4: f64 = 10.0;
/// The most of the page under the title that words may take, so that the map stays large enough to run from.
const MAX_WORDS: f64 = 0.58;
/// About how much of a small page a list of names takes.
const NAMES_SHARE: f64 = 0.15;
/// The paper or the map is turned only if that gives cells so many times as large.
const WORTH_TURNING: f64 = 1.08;
const TALLEST_SECTION: f64 = 32.0;
pub const LEGEND_ENTRY: Size = Size::new(19.3, 5.0);
/// Entries seldom break, so about this much of each slot goes unused.
const SLOT_WASTE: f64 = 7.0;
/// Or this share of an entry, if that is more.
const UNUSED_ENTRY: f64 = 0.4;
/// The map shrinks by this factor, at most so many times, until the words fit round it.
const SHRINKING: (f64, i32) = (0.985, 90);
/// The shares of its play that the map is moved by, across and down. The first are the best.
const SHIFTS: [[f64; 5]; 2] = [[0.5, 0.25, 0.75, 0.0, 1.0], [0.15, 0.0, 0.5, 0.85, 1.0]];

/// What has to go on the page.
pub struct Contents<'a> {
    /// The map as it is and, if it may be turned, as it would be then.
    pub silhouettes: Vec<Silhouette>,
    /// The size of a cell, where that is fixed.
    pub cell: Option<f64>,
    pub section: Option<Rect>,
    pub key: Key,
    pub text: &'a KeyText<'a>,
    pub legend: usize,
    /// The width of each of its entries.
    pub legend_width: f64,
}

impl Contents<'_> {
    fn legend_depth(&self, entries: usize, width: f64) -> f64 {
        entries.div_ceil((width / self.legend_width).max(1.0) as usize) as f64 * LEGEND_ENTRY.height
    }
}

pub struct Plan {
    pub size: Size,
    /// Holds the title, scale bar and north arrow.
    pub header: Rect,
    pub map: Placement,
    pub is_turned: bool,
    /// What solid rock fills.
    pub panel: Rect,
    pub section: Option<Placement>,
    pub words: Words,
}

/// The hook, the legend and the key.
#[derive(Default)]
pub struct Words {
    pub shown: Shown,
    pub hook: (Point, Vec<Block>),
    pub legend: Rect,
    pub columns: Vec<(Rect, Vec<Block>)>,
}

pub fn content(size: Size) -> Rect {
    size.to_rect().inset(-MARGIN - PADDING)
}

/// The map's height over its width on a page of this `size`, beside the key of a dozen rooms.
fn usual_aspect(size: Size) -> f64 {
    let body = content(size).size() - Size::new(0.0, HEADER_HEIGHT + 25.0);
    // Where the whole key has no room, only the names are set.
    let key =
        Some(12_000.0 / body.area()).filter(|&share| share <= MAX_WORDS).unwrap_or(NAMES_SHARE);
    body.height / body.width * if size.width > size.height { 1.0 / (1.0 - key) } else { 1.0 - key }
}

impl Plan {
    pub fn new(page: Page, contents: &Contents) -> Self {
        // Paper stays upright where the map can turn instead.
        let (papers, may_turn) = (page.turns(), contents.silhouettes.len() > 1);
        let usual = match papers.first() {
            Some(&upright) if may_turn => upright,
            _ => page.size(contents.silhouettes[0].frame, || fitted(contents)),
        };
        let others =
            papers.into_iter().filter(|&own| own != usual && !may_turn).map(|size| (size, 0));
        let ways = (0..contents.silhouettes.len()).map(|turns| (usual, turns)).chain(others);
        let mut set = Sets::default();
        let plans = ways.map(|(size, turns)| Self::on(page, size, turns, contents, &mut set));
        let cost = |own: &Self| {
            let is_other = own.is_turned || own.size != usual;
            let cell = own.map.cell / if is_other { WORTH_TURNING } else { 1.0 };
            1e3 * (own.words.shown as usize) as f64 - cell
        };
        min_by_cost(plans, cost).expect("there is the usual plan")
    }

    fn on(page: Page, size: Size, turns: usize, contents: &Contents, sets: &mut Sets) -> Self {
        let (content, silhouette) = (content(size), &contents.silhouettes[turns]);
        let header = Rect { y1: content.y0 + HEADER_HEIGHT, ..content };
        let mut body = Rect { y0: header.y1, ..content };
        let largest = LARGEST_CELL_ON_A4 * (size.min_side() / 210.0).max(1.0);
        let section = contents.section.map(|frame| {
            let growth = if page.is_fitted() { 1.0 } else { (size.min_side() / 210.0).max(1.0) };
            let tallest = (TALLEST_SECTION * growth).min(body.height() * 0.2);
            let cell =
                Placement::fitting(frame, body.with_size((body.width(), tallest)), largest * 0.4)
                    .cell;
            let strip = Rect { y0: body.y1 - frame.height() * cell, ..body };
            body.y1 = strip.y0 - 1.5 * SMALL_LINE;
            Placement::fitting(frame, strip, cell)
        });
        let layout = Fitting {
            contents,
            silhouette,
            body,
            largest: contents.cell.unwrap_or(largest),
            most: if page.is_fitted() { 1.0 } else { MAX_WORDS },
        };
        let keys = contents.text.fallbacks(contents.key);
        let fitting =
            keys.filter(|_| contents.key != Key::None).find_map(|key| layout.round_map(key, sets));
        let alone = || (Words::default(), layout.fitted_in(body));
        let (words, map) = fitting.unwrap_or_else(alone);
        let panel = if contents.key == Key::None {
            body
        } else {
            map.affine().transform_rect_bbox(silhouette.frame)
        };
        Self { size, header, map, is_turned: turns > 0, panel, section, words }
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
        let cut = (self.words.shown != contents.key.into() && !contents.text.has_overleaf).then(|| {
            let left = match self.words.shown {
                Shown::WithoutAloud => "its lines to read aloud are not",
                Shown::Names => "only its names are",
                _ => "none of it is",
            };
            format!(
                "the key does not fit this page, so {left} on the sheet; a .pdf or .md holds all of it"
            )
        });
        small.into_iter().chain(cut)
    }
}

/// The page on which the map has cells of the usual size, with everything else under it.
fn fitted(contents: &Contents) -> Size {
    let (cell, text) = (contents.cell.unwrap_or(FITTED_CELL), contents.text);
    let frame = contents.silhouettes[0].frame;
    let width = (frame.width() * cell).max(121.0);
    let (count, column) = columns_in(width, contents.key.into());
    let real = balanced(text.blocks(contents.key.into(), false, column), count).1;
    let reserved = text.reserved_depth(contents.key.into(), column) / count as f64 + SLOT_WASTE;
    let legend = contents.legend_depth(contents.legend.max(text.usual_legend()), column);
    let hook = text.reserved_hook(&text.hook(width), width);
    let words = if contents.key == Key::None {
        0.0
    } else {
        real.max(reserved) + legend + hook + 4.0 * GAP
    };
    let section = contents.section.map_or(0.0, |_| TALLEST_SECTION + 2.0 * SMALL_LINE);
    let around = 2.0 * (MARGIN + PADDING);
    Size::new(width + around, frame.height() * cell + words + section + HEADER_HEIGHT + around)
}

/// The key as it has been set so far, whole and loosened, by how much of it and how wide.
/// Fitting it is most of the work of a plan.
type Sets = BTreeMap<(Shown, u64), [Vec<Block>; 2]>;

/// A map and its words, to go in the `body` of a page.
struct Fitting<'a> {
    contents: &'a Contents<'a>,
    silhouette: &'a Silhouette,
    body: Rect,
    /// The largest cell, and the most of the body that words may take.
    largest: f64,
    most: f64,
}

impl Fitting<'_> {
    fn fitted_in(&self, area: Rect) -> Placement {
        Placement::fitting(self.silhouette.frame, area.inflate(1e-6, 1e-6), self.largest)
    }

    /// Each size and place that the map might have in `body`, from the best. With no words it stays in the middle.
    fn places(&self, body: Rect, has_words: bool) -> impl Iterator<Item = Placement> {
        let (frame, largest) = (self.silhouette.frame, self.fitted_in(body).cell);
        let cells = (0..SHRINKING.1).map(move |step| largest * SHRINKING.0.powi(step));
        cells.flat_map(move |cell| {
            let play = (body.size() - frame.size() * cell).to_vec2();
            let place = move |x: f64, y: f64| Placement {
                cell,
                origin: body.origin() + Vec2::new(play.x * x, play.y * y)
                    - frame.origin().to_vec2() * cell,
            };
            let rows = if has_words { SHIFTS[1] } else { [0.5; 5] };
            SHIFTS[0].into_iter().flat_map(move |x| rows.map(|y| place(x, y)))
        })
    }

    /// The largest map that so much of the key can be set round.
    fn round_map(&self, shown: Shown, sets: &mut Sets) -> Option<(Words, Placement)> {
        let (contents, text) = (self.contents, self.contents.text);
        let (columns, hook) = (columns_in(self.body.width(), shown), text.hook(self.body.width()));
        let body =
            Rect { y0: self.body.y0 + text.reserved_hook(&hook, self.body.width()), ..self.body };
        let reserved = text.reserved_depth(shown, columns.1);
        if body.height() <= 0.0 || reserved * (columns.1 + GUTTER) > self.most * self.body.area() {
            return None;
        }
        let legend = contents.legend_depth(contents.legend.max(text.usual_legend()), columns.1);
        let waste = SLOT_WASTE.max(UNUSED_ENTRY * reserved / text.count().max(1) as f64);
        let set = || {
            let whole = text.blocks(shown, shown != contents.key.into(), columns.1);
            let loose = whole.iter().flat_map(Block::loosened).collect();
            [whole, loose]
        };
        let mut places = self.places(body, reserved + legend > 0.0);
        places.find_map(|map| {
            let runs = self.silhouette.runs(map, body, columns);
            let has_room = |run: &[Rect]| {
                run.iter().map(|slot| (slot.height() - waste).max(0.0)).sum::<f64>() >= reserved
            };
            let mut roomy =
                with_legend(&runs, legend, [GAP, body.y1]).filter(|own| has_room(&own.0));
            let words = roomy.find_map(|(run, host)| {
                let [whole, loose] = &*sets.entry((shown, columns.1.to_bits())).or_insert_with(set);
                // A list of names is easiest to scan in few columns.
                let fewest = if shown == Shown::Names { 1 } else { run.len() };
                let mut parts =
                    (fewest..run.len()).flat_map(|count| run.windows(count)).chain([&run[..]]);
                // An entry breaks between columns only to spare the map from shrinking.
                let filled =
                    parts.find_map(|part| filled(whole, part).or_else(|| filled(loose, part)))?;
                let top = legend_top(host, legend, body.y1, &filled);
                let depth = contents.legend_depth(contents.legend, columns.1);
                let legend = Rect { y0: top, y1: top + depth, ..host };
                Some(Words {
                    shown,
                    hook: (self.body.origin(), hook.clone()),
                    legend,
                    columns: filled,
                })
            });
            Some((words?, map))
        })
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
