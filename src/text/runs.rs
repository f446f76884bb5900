//! Splits text into runs of one direction and one script, by Unicode's bidirectional algorithm.

use std::ops::Range;
use unicode_bidi::{Direction, Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};

/// The scripts whose letters touch, so that a word cannot be spaced out.
const JOINED: [Script; 9] = [
    Script::Arabic,
    Script::Syriac,
    Script::Nko,
    Script::Mandaic,
    Script::Adlam,
    Script::Mongolian,
    Script::Devanagari,
    Script::Bengali,
    Script::Gurmukhi,
];

pub struct Run {
    /// In bytes.
    pub range: Range<usize>,
    pub is_right_to_left: bool,
    pub is_joined: bool,
}

/// The direction of its first letter, if it has one.
pub fn is_right_to_left(text: &str) -> Option<bool> {
    match unicode_bidi::get_base_direction(text) {
        Direction::Ltr => Some(false),
        Direction::Rtl => Some(true),
        Direction::Mixed => None,
    }
}

/// From left to right.
pub fn in_visual_order(text: &str, is_right_to_left: Option<bool>) -> Vec<Run> {
    if text.is_empty() || (text.is_ascii() && is_right_to_left != Some(true)) {
        return vec![Run { range: 0..text.len(), is_right_to_left: false, is_joined: false }];
    }
    let level = is_right_to_left.map(|is_so| if is_so { Level::rtl() } else { Level::ltr() });
    let (levels, ranges) = ParagraphBidiInfo::new(text, level).visual_runs(0..text.len());
    let of_direction = |range: Range<usize>| {
        let mut runs = by_script(text, range.clone(), levels[range.start].is_rtl());
        if levels[range.start].is_rtl() {
            runs.reverse();
        }
        runs
    };
    ranges.into_iter().flat_map(of_direction).collect()
}

/// Spaces, figures and marks go with the letters before them.
fn by_script(text: &str, range: Range<usize>, is_right_to_left: bool) -> Vec<Run> {
    let mut runs = vec![Run { range: range.clone(), is_right_to_left, is_joined: false }];
    let scripts = text[range.clone()].char_indices().map(|(at, c)| (range.start + at, c.script()));
    let mut current = None;
    for (at, script) in
        scripts.filter(|(_, own)| ![Script::Common, Script::Inherited].contains(own))
    {
        let (last, is_joined) = (runs.len() - 1, JOINED.contains(&script));
        match current.replace(script) {
            None => runs[last].is_joined = is_joined,
            Some(before) if before == script => {}
            Some(_) => {
                runs[last].range.end = at;
                runs.push(Run { range: at..range.end, is_right_to_left, is_joined });
            }
        }
    }
    runs
}
