//! Sets the hook and the key in columns. Lengths are in millimetres.

use crate::Map;
use crate::geom::{Point, Rect, Vec2};
use crate::scene::{Color, Item};
use crate::style::Fonts;
use crate::text::{Font, Shaped, is_right_to_left};
use crate::view::{self, Entry};
use rayon::prelude::*;

/// 8 pt, the least that is set.
pub const SMALL_TEXT: f64 = 2.85;

choice! {
    /// How much of the key is set on a sheet.
    #[derive(Default)]
    Key as "key" {
        /// Each chamber's name and note, with the hook and a legend.
        Full = "full",
        /// The same without the notes.
        Names = "names",
        /// Only the map.
        #[default]
        None = "none",
    }
}

pub const SMALL_LINE: f64 = 3.2;
const HOOK_TEXT: f64 = 3.2;
pub const GUTTER: f64 = 4.0;
/// Between two entries: at least, and at most when a column is spread to its foot.
pub const ENTRY_GAP: [f64; 2] = [0.8, 2.6];
/// A longer entry may break between columns.
const MAX_LINES_IN_BLOCK: usize = 8;
/// In characters, for a map that does not say how much room its key needs.
const TYPICAL_ENTRY: f64 = 200.0;
/// For measuring how wide a font sets.
const TYPICAL_WORDS: &str = "Three guards sit by the fire, and one of them has the key. ";
/// For bold headings and ragged lines.
const SLACK: f64 = 1.14;
/// In ems: room for all but the longest generated hooks.
const TYPICAL_HOOK: f64 = 100.0;

/// Lines that stay together, each as runs of text with their indents.
#[derive(Clone)]
pub struct Block {
    lines: Vec<Vec<(f64, Shaped)>>,
    size: f64,
    is_continued: bool,
}

impl Block {
    fn leading(&self) -> f64 {
        self.size * SMALL_LINE / SMALL_TEXT
    }

    pub fn depth(&self) -> f64 {
        self.lines.len() as f64 * self.leading()
    }

    /// Its depth, with the least gap before it.
    pub fn pitch(&self) -> f64 {
        self.gap_before(ENTRY_GAP[0]) + self.depth()
    }

    fn gap_before(&self, gap: f64) -> f64 {
        if self.is_continued { 0.0 } else { gap }
    }

    fn items(self, top: Point, color: Color) -> impl Iterator<Item = Item> {
        let (size, leading) = (self.size, self.leading());
        self.lines.into_iter().enumerate().flat_map(move |(row, runs)| {
            runs.into_iter().map(move |(indent, text)| {
                let origin = top + Vec2::new(indent, row as f64 * leading + size * 0.8);
                Item::Text { text, origin, size, color, halo: None }
            })
        })
    }
}

pub struct KeyText<'a> {
    map: &'a Map,
    fonts: &'a Fonts,
    entries: Vec<Entry<'a>>,
    /// Whether further pages take what does not fit.
    pub has_overleaf: bool,
}

impl<'a> KeyText<'a> {
    pub fn new(map: &'a Map, fonts: &'a Fonts, key: Key, has_overleaf: bool) -> Self {
        Self {
            map,
            fonts,
            has_overleaf,
            entries: if key == Key::None { Vec::new() } else { view::entries(map) },
        }
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// How many signs a map is likely to need explained.
    pub fn usual_legend(&self) -> usize {
        let has_doors = self.entries.iter().any(|entry| entry.chamber.built);
        if self.is_empty() { 0 } else { 6 + 3 * usize::from(has_doors) }
    }

    /// The depth kept for the entries, as one column of `width`.
    pub fn reserved_depth(&self, key: Key, width: f64) -> f64 {
        let count = self.entries.len() as f64;
        match key {
            Key::Full => {
                let characters = self.map.key_room.map_or(count * TYPICAL_ENTRY, f64::from);
                let ems = characters * self.fonts.body.shape(TYPICAL_WORDS).width
                    / TYPICAL_WORDS.len() as f64;
                ems * SMALL_TEXT / width * SLACK * SMALL_LINE + count * ENTRY_GAP[0]
            }
            Key::Names => count * SMALL_LINE,
            Key::None => 0.0,
        }
    }

    pub fn hook(&self, width: f64) -> Vec<Block> {
        let block = |hook: &String| {
            let set = |ems| paragraph(None, (&self.fonts.note, hook), ems, HOOK_TEXT);
            let (ems, mut lines) = (width / HOOK_TEXT, set(width / HOOK_TEXT));
            // A word or two alone on the last line looks like a mistake.
            if matches!(&lines[..], [_, .., last] if last[0].1.width < 0.3 * ems) {
                lines =
                    Some(set(0.75 * ems)).filter(|even| even.len() == lines.len()).unwrap_or(lines);
            }
            Block { lines, size: HOOK_TEXT, is_continued: false }
        };
        self.map.hook.iter().map(block).collect()
    }

    pub fn reserved_hook(&self, hook: &[Block], width: f64) -> f64 {
        let usual = (TYPICAL_HOOK * HOOK_TEXT / width).ceil();
        hook.first().map_or(0.0, |hook| hook.depth().max(usual * hook.leading()) + 2.0)
    }

    /// The entries, and a last line that says so if the key `is_cut` short.
    pub fn blocks(&self, key: Key, is_cut: bool, width: f64) -> Vec<Block> {
        let (fonts, ems) = (self.fonts, width / SMALL_TEXT);
        let entry = |entry: &Entry| match key {
            Key::Names if entry.chamber.name.is_none() => Vec::new(),
            Key::Names => blocks(
                paragraph(None, (&fonts.body, &entry.heading()), ems, SMALL_TEXT),
                SMALL_TEXT,
                true,
            ),
            _ => blocks(self.entry(entry, ems, SMALL_TEXT), SMALL_TEXT, false),
        };
        let entries = self
            .entries
            .par_iter()
            .with_max_len(2)
            .filter(|_| key != Key::None)
            .flat_map_iter(entry);
        let notice = match key {
            _ if self.has_overleaf => "The full key follows.",
            Key::Names => "Names only: the notes do not fit this page.",
            _ => "The key does not fit this page.",
        };
        let mut all: Vec<Block> = entries.collect();
        if is_cut {
            all.extend(blocks(
                paragraph(None, (&fonts.note, notice), ems, SMALL_TEXT),
                SMALL_TEXT,
                false,
            ));
        }
        all
    }

    /// The hook, each entry with its size and exits, and the wandering encounters.
    pub fn whole(&self, width: f64) -> Vec<Block> {
        let (map, fonts, ems, exits) =
            (self.map, self.fonts, width / HOOK_TEXT, view::exits(self.map));
        let of_kind = map.kind.descriptor().details(map);
        let entry = |entry: &Entry| {
            let mut lines = self.entry(entry, ems, HOOK_TEXT);
            let details =
                view::details(entry, exits.get(&entry.index).map_or(&[], Vec::as_slice), map.scale)
                    .into_iter()
                    .chain(of_kind.get(entry.chamber.id.as_str()).cloned().unwrap_or_default())
                    .map(|(name, list)| format!("{name}: {list}."));
            lines.extend(paragraph(
                None,
                (&fonts.note, &details.collect::<Vec<_>>().join(" ")),
                ems,
                HOOK_TEXT,
            ));
            blocks(lines, HOOK_TEXT, false)
        };
        let mut all = self.hook(width);
        all.par_extend(self.entries.par_iter().flat_map_iter(entry));
        for (index, encounter) in map.encounters.iter().enumerate() {
            let heading =
                (index == 0).then(|| format!("Wandering encounters (d{})", map.encounters.len()));
            let mut lines = paragraph(
                heading.as_deref().map(|heading| (&fonts.heading, heading)),
                (&fonts.body, ""),
                ems,
                HOOK_TEXT,
            );
            lines.extend(paragraph(
                Some((&fonts.heading, &(index + 1).to_string())),
                (&fonts.body, encounter),
                ems,
                HOOK_TEXT,
            ));
            all.extend(blocks(lines, HOOK_TEXT, index > 0));
        }
        all
    }

    fn entry(&self, entry: &Entry, ems: f64, size: f64) -> Vec<Vec<(f64, Shaped)>> {
        let set = |head: Option<&str>, text: &str| {
            paragraph(
                head.map(|head| (&self.fonts.heading, head)),
                (&self.fonts.body, text),
                ems,
                size,
            )
        };
        let (heading, note) = (entry.heading(), entry.chamber.note.as_deref());
        let stop =
            if note.is_some() && !heading.ends_with(['.', '!', '?', ':']) { "." } else { "" };
        let mut lines = set(Some(&(heading + stop)), note.unwrap_or_default());
        lines.extend(
            entry.asides().flat_map(|(is_secret, note)| set(is_secret.then_some("Secret:"), note)),
        );
        lines
    }
}

/// `text` after a run-in `head`, in lines `ems` wide. Each starts at the side that its words run from.
fn paragraph(
    head: Option<(&Font, &str)>,
    (font, text): (&Font, &str),
    ems: f64,
    size: f64,
) -> Vec<Vec<(f64, Shaped)>> {
    let placed = |line: Shaped, indent: f64, is_mirrored: bool| {
        (if is_mirrored { ems - indent - line.width } else { indent } * size, line)
    };
    let of_head = head.and_then(|(_, head)| is_right_to_left(head));
    let mut is_mirrored = of_head.or_else(|| is_right_to_left(text)).unwrap_or(false);
    let heads = head
        .iter()
        .flat_map(|(font, head)| font.shape_towards(head, is_mirrored).wrapped(0.0, ems));
    let mut lines: Vec<_> = heads.map(|line| vec![placed(line, 0.0, is_mirrored)]).collect();
    let mut indent = lines.last().map_or(0.0, |line| line[0].1.width + 0.35);
    for part in text.lines().map(|part| part.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
    {
        // A note that runs the other way from its heading starts on a line of its own.
        if is_right_to_left(&part) == Some(!is_mirrored) {
            (is_mirrored, indent) = (!is_mirrored, 0.0);
        }
        for line in font.shape_towards(&part, is_mirrored).wrapped(indent, ems) {
            let line = placed(line, indent, is_mirrored);
            match lines.last_mut().filter(|_| indent > 0.0) {
                Some(last) => last.push(line),
                None => lines.push(vec![line]),
            }
            indent = 0.0;
        }
    }
    lines
}

fn blocks(lines: Vec<Vec<(f64, Shaped)>>, size: f64, is_tight: bool) -> Vec<Block> {
    let (count, mut lines) = (lines.len().div_ceil(MAX_LINES_IN_BLOCK), lines.into_iter());
    let block = |index: usize| Block {
        lines: lines.by_ref().take(MAX_LINES_IN_BLOCK).collect(),
        size,
        is_continued: is_tight || index > 0,
    };
    (0..count).map(block).collect()
}

/// How many columns suit a panel of `width`, and how wide each is.
pub fn columns_in(width: f64, key: Key) -> (usize, f64) {
    let usual = if key == Key::Names { 33.0 } else { 58.0 };
    let count = ((width + GUTTER) / (usual + GUTTER)).round().max(1.0);
    (count as usize, column_width(count as usize, width))
}

/// The width of each of `count` columns in a panel of `width`.
pub fn column_width(count: usize, width: f64) -> f64 {
    (width + GUTTER) / count as f64 - GUTTER
}

/// How many blocks go in each column of `depth`.
fn flow<'a>(blocks: impl Iterator<Item = &'a Block>, depth: f64) -> Vec<usize> {
    let (mut counts, mut used): (Vec<usize>, f64) = (Vec::new(), 0.0);
    for block in blocks {
        used += block.pitch();
        match counts.last_mut().filter(|_| used <= depth + 1e-6) {
            Some(count) => *count += 1,
            None => {
                counts.push(1);
                used = block.depth();
            }
        }
    }
    counts
}

/// The blocks in at most `count` columns, as even as can be, and the depth of the deepest.
pub fn balanced(blocks: Vec<Block>, count: usize) -> (Vec<Vec<Block>>, f64) {
    let tallest = blocks.iter().map(Block::depth).fold(0.0, f64::max);
    let even = blocks.iter().map(Block::depth).sum::<f64>() / count as f64;
    let mut depths = (0..).map(|step| even.max(tallest) + 0.4 * f64::from(step));
    let depth = depths.find(|&depth| flow(blocks.iter(), depth).len() <= count).unwrap_or(even);
    (split(blocks, depth), depth)
}

pub fn split(blocks: Vec<Block>, depth: f64) -> Vec<Vec<Block>> {
    let (counts, mut blocks) = (flow(blocks.iter(), depth), blocks.into_iter());
    counts.into_iter().map(|count| blocks.by_ref().take(count).collect()).collect()
}

/// Sets columns of `width` side by side in `panel`.
pub fn items(columns: Vec<Vec<Block>>, panel: Rect, width: f64, color: Color) -> Vec<Item> {
    let set = |(index, blocks)| {
        column(blocks, panel + Vec2::new(index as f64 * (width + GUTTER), 0.0), color)
    };
    columns.into_iter().enumerate().flat_map(set).collect()
}

/// Sets blocks from the top of `slot`, spread toward its foot.
pub fn column(blocks: Vec<Block>, slot: Rect, color: Color) -> Vec<Item> {
    let gaps = blocks.iter().skip(1).filter(|block| !block.is_continued).count().max(1);
    let slack = slot.height() - blocks.iter().map(Block::depth).sum::<f64>();
    let gap = (slack / gaps as f64).clamp(ENTRY_GAP[0], ENTRY_GAP[1]);
    let (mut top, mut items) = (slot.origin(), Vec::new());
    for (row, block) in blocks.into_iter().enumerate() {
        top.y += if row > 0 { block.gap_before(gap) } else { 0.0 };
        let depth = block.depth();
        items.extend(block.items(top, color));
        top.y += depth;
    }
    items
}
