//! A line of shaped text, and how it is broken into shorter ones.

use super::Font;
use kurbo::Vec2;
use std::ops::Range;

/// Its glyphs are from left to right. Positions and widths are in ems, with y down.
#[derive(Clone)]
pub struct Shaped {
    pub font: Font,
    pub text: String,
    pub glyphs: Vec<Glyph>,
    pub width: f64,
}

#[derive(Clone, Copy)]
pub struct Glyph {
    pub id: u32,
    /// How far along the line it is, and how far it moves the pen on.
    pub pen: f64,
    pub advance: f64,
    /// From the pen, as an accent is.
    pub offset: Vec2,
    /// Where its characters start in the text.
    pub cluster: usize,
    /// Whether it is of a script whose letters touch.
    pub is_joined: bool,
}

impl Glyph {
    /// From the start of its line.
    pub fn place(&self) -> Vec2 {
        self.offset + Vec2::new(self.pen, 0.0)
    }
}

impl Shaped {
    /// Sets `glyphs` one after another.
    pub(super) fn new(font: Font, text: &str, glyphs: impl Iterator<Item = Glyph>) -> Self {
        let mut width = 0.0;
        let placed = |glyph: Glyph| {
            let pen = width;
            width += glyph.advance;
            Glyph { pen, ..glyph }
        };
        Self { font, text: text.to_owned(), glyphs: glyphs.map(placed).collect(), width }
    }

    /// The glyphs other than spaces.
    pub fn inked(&self) -> impl Iterator<Item = &Glyph> {
        self.glyphs.iter().filter(|glyph| !self.is_space(glyph))
    }

    /// An accent on a space is in its cluster, and takes no room.
    fn is_space(&self, glyph: &Glyph) -> bool {
        self.text.as_bytes().get(glyph.cluster) == Some(&b' ') && glyph.advance > 0.0
    }

    /// The characters that are drawn as an empty box.
    pub fn missing(&self) -> impl Iterator<Item = char> {
        let boxes = self.glyphs.iter().filter(|glyph| glyph.id == 0);
        boxes.filter_map(|glyph| self.text[glyph.cluster..].chars().next())
    }

    /// The glyphs that must stay together when it is spaced out or bent: a letter with its accents, or a
    /// word whose letters touch.
    pub fn letters(&self) -> impl Iterator<Item = &[Glyph]> {
        let touches = |glyph: &Glyph| glyph.is_joined && !self.is_space(glyph);
        self.glyphs.chunk_by(move |a, b| a.cluster == b.cluster || (touches(a) && touches(b)))
    }

    /// Lines no wider than `width`, the first less its `indent`. They break at spaces, or inside a
    /// word that has a line to itself. After a full first line, that line may be empty.
    pub fn wrapped(&self, indent: f64, width: f64) -> Vec<Self> {
        // Lines are broken in the order of reading, whichever way their words run.
        let mut read: Vec<&Glyph> = self.glyphs.iter().collect();
        read.sort_by_key(|glyph| glyph.cluster);
        let clusters: Vec<&[&Glyph]> = read.chunk_by(|a, b| a.cluster == b.cluster).collect();
        let byte = |index: usize| clusters.get(index).map_or(self.text.len(), |own| own[0].cluster);
        let (mut lines, mut start) = (Vec::new(), 0);
        while start < clusters.len() {
            let indent = if lines.is_empty() { indent } else { 0.0 };
            let mut room = width - indent;
            let overflows = |&index: &usize| {
                room -= clusters[index].iter().map(|glyph| glyph.advance).sum::<f64>();
                room < -1e-9
            };
            let is_space = |&index: &usize| self.text[byte(index)..].starts_with(' ');
            let (end, next) = match (start..clusters.len()).find(overflows) {
                None => (clusters.len(), clusters.len()),
                Some(over) => match (start..=over).rev().find(is_space) {
                    Some(space) => (space, space + 1),
                    None if indent > 0.0 => (start, start),
                    None => (over.max(start + 1), over.max(start + 1)),
                },
            };
            lines.push(self.slice(byte(start)..byte(end)));
            start = next;
        }
        lines
    }

    fn slice(&self, bytes: Range<usize>) -> Self {
        let within = self.glyphs.iter().filter(|glyph| bytes.contains(&glyph.cluster));
        let glyphs = within.map(|glyph| Glyph { cluster: glyph.cluster - bytes.start, ..*glyph });
        Self::new(self.font.clone(), &self.text[bytes.clone()], glyphs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shaped(text: &str) -> Shaped {
        Font::bundled("alegreya").unwrap().shape_apart(text)
    }

    /// Its characters as they stand from left to right.
    fn seen(line: &Shaped) -> String {
        line.glyphs.iter().filter_map(|glyph| line.text[glyph.cluster..].chars().next()).collect()
    }

    fn backwards(word: &str) -> String {
        word.chars().rev().collect()
    }

    #[test]
    fn figures_and_latin_words_run_forwards_among_hebrew() {
        let [cellar, gold] = ["מרתף", "זהב"];
        let line = shaped(&format!("{cellar} 150 {gold} Smaug"));
        assert_eq!(seen(&line), format!("Smaug {} 150 {}", backwards(gold), backwards(cellar)));
        let line = shaped(&format!("See {cellar} {gold} now"));
        assert_eq!(seen(&line), format!("See {} {} now", backwards(gold), backwards(cellar)));
    }

    #[test]
    fn the_first_words_of_a_right_to_left_paragraph_are_on_its_first_line() {
        let words = ["אאאא", "בבבב", "גגגג", "דדדד"];
        let whole = shaped(&words.join(" "));
        let lines: Vec<String> = whole.wrapped(0.0, 0.6 * whole.width).iter().map(seen).collect();
        assert_eq!(lines, [[words[1], words[0]].join(" "), [words[3], words[2]].join(" ")]);
    }

    #[test]
    fn spacing_parts_latin_letters_and_arabic_words() {
        assert_eq!(shaped("Two words").letters().count(), 9);
        assert_eq!(shaped("مغارة التنين").letters().count(), 3);
    }

    #[test]
    fn a_missing_character_has_a_box_in_every_font() {
        for font in Font::names().filter_map(Font::bundled) {
            let line = font.shape("龍");
            assert!(line.width > 0.3 && !font.outlines()(line.glyphs[0].id).is_empty());
        }
    }
}
