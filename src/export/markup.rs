//! Gathers the bytes of an SVG in place. Any text but our own markup is escaped.

use crate::geom::nearest_whole;
use pulldown_cmark_escape::{IoWriter, escape_html_body_text};

pub struct Markup(pub Vec<u8>);

impl Markup {
    pub fn with_capacity(bytes: usize) -> Self {
        Self(Vec::with_capacity(bytes))
    }

    /// Adds our own markup, as it is.
    #[inline]
    pub fn raw(&mut self, markup: &'static str) -> &mut Self {
        self.0.extend_from_slice(markup.as_bytes());
        self
    }

    /// Adds any text between tags.
    pub fn text(&mut self, text: &str) -> &mut Self {
        escape_html_body_text(IoWriter(&mut self.0), text).expect("a Vec takes any bytes");
        self
    }

    /// Adds any text as the value of an attribute, in quotes.
    pub fn quoted(&mut self, text: &str) -> &mut Self {
        self.raw("\"");
        for (index, part) in text.split('"').enumerate() {
            self.raw(if index > 0 { "&quot;" } else { "" }).text(part);
        }
        self.raw("\"")
    }

    #[inline]
    pub fn whole(&mut self, number: i64) -> &mut Self {
        self.0.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        self
    }

    /// Adds a number to so many `places`, without the zeros at its end.
    pub fn decimal(&mut self, number: f64, places: u32) -> &mut Self {
        let mut unit = 10i64.pow(places);
        let parts = nearest_whole(number * unit as f64);
        let mut rest = parts.abs() % unit;
        self.raw(if parts < 0 { "-" } else { "" }).whole(parts.abs() / unit);
        self.raw(if rest > 0 { "." } else { "" });
        while rest > 0 {
            unit /= 10;
            self.whole(rest / unit);
            rest %= unit;
        }
        self
    }

    pub fn hex(&mut self, bytes: [u8; 3]) -> &mut Self {
        let digits = bytes.into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
        self.0.extend(digits.map(|digit| b"0123456789abcdef"[usize::from(digit)]));
        self
    }

    /// Adds a number in letters, as an id is written thousands of times and cannot start with a digit.
    #[inline]
    pub fn id(&mut self, number: u32) -> &mut Self {
        if number >= 26 {
            self.id(number / 26 - 1);
        }
        self.0.push(b'a' + (number % 26) as u8);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(write: impl Fn(&mut Markup) -> &mut Markup) -> String {
        let mut markup = Markup(Vec::new());
        write(&mut markup);
        String::from_utf8(markup.0).unwrap()
    }

    #[test]
    fn decimals_are_as_std_writes_them() {
        for thousandths in (-30_000..30_000).step_by(5).chain([1, -1, 250_000_007]) {
            let number = f64::from(thousandths) / 1000.0;
            assert_eq!(written(|out| out.decimal(number + 0.0003, 3)), number.to_string());
        }
    }

    #[test]
    fn text_cannot_end_its_attribute_or_its_element() {
        let text = "\"a\" <b> & 'c'\"";
        let xml = written(|out| out.raw("<p title=").quoted(text).raw(">").text(text).raw("</p>"));
        let document = roxmltree::Document::parse(&xml).unwrap();
        let element = document.root_element();
        assert_eq!([element.attribute("title"), element.text()], [Some(text); 2]);
    }
}
