//! Finds a grid of characters in a text: in a code fence, between MAP and ENDMAP, or among prose.

use crate::{Error, Result};

/// Each with its number in the file.
pub type Lines<'a> = Vec<(usize, &'a str)>;

struct Block<'a> {
    lines: Lines<'a>,
    /// Whether it lies between MAP and ENDMAP, and not in a code fence.
    is_vault: bool,
}

/// The lines of the grid. `is_grid` tells one from any other marked block, and `wanted` counts from 1.
pub fn find<'a>(
    lines: Lines<'a>,
    wanted: Option<u32>,
    is_grid: impl Fn(&Lines) -> bool,
) -> Result<Lines<'a>> {
    let mut marked = marked(&lines);
    // What follows MAP is a map, however hard to read, but a fence may hold anything.
    let is_map = |block: &Block| block.is_vault || is_grid(&block.lines);
    if marked.len() > 1 && marked.iter().any(is_map) {
        marked.retain(is_map);
    } else {
        marked.truncate(1);
    }
    let mut blocks: Vec<Lines> = marked.into_iter().map(|block| block.lines).collect();
    if blocks.is_empty() {
        blocks.push(without_prose(lines));
    }
    let count = blocks.len();
    match wanted.map(|number| number as usize) {
        None if count == 1 => Ok(blocks.swap_remove(0)),
        Some(number) if (1..=count).contains(&number) => Ok(blocks.swap_remove(number - 1)),
        Some(number) => Err(Error::option(format!("‘block’ {number} is out of range"))
            .with_hint(format!("give a value from 1 to {count}"))),
        None => {
            let starts = blocks.iter().take(8).map(|block| block[0].0.to_string());
            let starts =
                starts.collect::<Vec<_>>().join(", ") + if count > 8 { " and on" } else { "" };
            Err(Error::file(format!("the file holds {count} maps, at lines {starts}"))
                .with_hint(format!("say which with ‘block’, from 1 to {count}")))
        }
    }
}

fn marked<'a>(lines: &[(usize, &'a str)]) -> Vec<Block<'a>> {
    let (mut blocks, mut rest) = (Vec::new(), lines);
    while let Some((&(_, line), after)) = rest.split_first() {
        rest = after;
        // Tildes are water too, so they are a fence only with a blank line or nothing before them.
        let follows_gap = || {
            lines[..lines.len() - after.len() - 1]
                .last()
                .is_none_or(|(_, own)| own.trim().is_empty())
        };
        let closes: fn(&str) -> bool = match line.trim() {
            "MAP" => |line| line == "ENDMAP",
            own if own.starts_with("```") => |line| line.starts_with("```"),
            own if own.trim_end_matches(char::is_alphabetic) == "~~~" && follows_gap() => {
                |line| line == "~~~"
            }
            _ => continue,
        };
        let block = |lines: &[(usize, &'a str)]| Block {
            lines: without_prose(lines.to_vec()),
            is_vault: line.trim() == "MAP",
        };
        let Some(end) = after.iter().position(|(_, line)| closes(line.trim())) else {
            // A fence that is never closed runs to the end.
            blocks.extend(line.trim().starts_with("```").then(|| block(after)));
            break;
        };
        // A vault is often quoted in a fence with its heading.
        let inner = marked(&after[..end]);
        blocks.extend(if inner.is_empty() { vec![block(&after[..end])] } else { inner });
        rest = &after[end + 1..];
    }
    blocks.retain(|block| !block.lines.is_empty());
    blocks
}

/// Without the words above and below it, such as a title or a key. A text with no grid is left whole.
fn without_prose(mut lines: Lines) -> Lines {
    let is_row = |(_, line): &(usize, &str)| !line.trim().is_empty() && !is_prose(line);
    if let Some((first, last)) = lines.iter().position(is_row).zip(lines.iter().rposition(is_row)) {
        lines.truncate(last + 1);
        lines.drain(..first);
    }
    lines
}

/// Whether most of a line is words. A row of letters for walls or nations has runs that no word has.
fn is_prose(line: &str) -> bool {
    let is_word = |word: &&str| {
        let letters: Vec<char> = word.chars().collect();
        letters.len() > 2
            && word.contains(|c: char| "aeiouyAEIOUY".contains(c) || !c.is_ascii())
            && !letters.windows(3).any(|run| run[0] == run[1] && run[1] == run[2])
    };
    let words = line.split(|c: char| !c.is_alphabetic()).filter(is_word);
    let ink = || line.chars().filter(|c| !c.is_whitespace());
    let is_walled = ink().next() == ink().next_back() && !ink().take(1).any(char::is_alphabetic);
    2 * words.map(|word| word.chars().count()).sum::<usize>() > ink().count() && !is_walled
}
