//! Reads the TOML files that users edit, keeping the file and line of every value.

use crate::error::line_at;
use crate::{Error, Result};
use infer::MatcherType;
use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Arc, OnceLock};
use toml::de::{DeTable, DeValue};

/// The largest TOML file, in bytes.
pub const LARGEST_FILE: usize = 1 << 20;

/// The text of a file no larger than `limit`: UTF-8, or whatever its byte-order mark says.
pub fn text_of(bytes: &[u8], limit: usize) -> Result<Cow<'_, str>> {
    if bytes.len() > limit {
        return Err(Error::file(format!(
            "the file is larger than the limit of {} MB",
            limit >> 20
        )));
    }
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.starts_with("%PDF-") && !text.starts_with("PK\x03") => Ok(text),
        _ if let Some(sort) =
            infer::get(bytes).filter(|sort| sort.matcher_type() != MatcherType::Text) =>
        {
            let is_picture = sort.matcher_type() == MatcherType::Image;
            let (noun, name) =
                (if is_picture { "picture" } else { "file" }, sort.extension().to_uppercase());
            Err(Error::file(format!("this is a {name} {noun}, and not text")))
        }
        (text, ..) => Err(Error::file("the file is not UTF-8 text")
            .at_line(line_at(&text, text.find('\u{fffd}').unwrap_or(0)))
            .with_hint("save it again with the encoding UTF-8")),
    }
}

/// The text of the built-in file that is called `name`, in any letter case.
pub fn built_in(noun: &str, name: &str, files: &[(&str, &'static str)]) -> Result<&'static str> {
    let found = files.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|(_, source)| *source).ok_or_else(|| {
        Error::option(format!("unknown {noun} `{name}`"))
            .suggesting(name, files.iter().map(|file| file.0))
    })
}

#[derive(Debug)]
struct File {
    name: String,
    text: String,
    /// Where each line ends, found when a line is first asked for.
    line_ends: OnceLock<Vec<usize>>,
}

/// Where a value was written.
#[derive(Clone, Debug)]
pub struct Origin {
    file: Arc<File>,
    offset: usize,
}

impl Origin {
    pub fn error(&self, cause: impl Into<String>) -> Error {
        self.blame(Error::file(cause))
    }

    /// The file and the line, as in `rules.toml:4`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file.name, self.line())
    }

    fn line(&self) -> usize {
        let File { text, line_ends, .. } = &*self.file;
        let ends = line_ends.get_or_init(|| text.match_indices('\n').map(|(end, _)| end).collect());
        1 + ends.partition_point(|&end| end < self.offset)
    }

    /// A path as written in this file, which is relative to the file's folder.
    pub fn beside(&self, path: &str) -> PathBuf {
        Path::new(&self.file.name).parent().unwrap_or(Path::new("")).join(path)
    }

    pub fn blame(&self, error: Error) -> Error {
        error.into_file_error().in_file(&self.file.name).at_line(self.line())
    }
}

#[derive(Clone, Debug)]
enum Value {
    Text(String),
    Number(f64),
    Switch(bool),
    // Shared, since a table is copied to be read.
    List(Arc<[Entry]>),
    Table(Arc<[Entry]>),
}

/// A value with its key. The items of a list have the list's key.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    pub origin: Origin,
    value: Value,
}

impl Entry {
    fn new(key: String, value: &DeValue, origin: Origin) -> Self {
        let at = |offset| Origin { offset, ..origin.clone() };
        let value = match value {
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Integer(n) => Value::Number(
                i64::from_str_radix(n.as_str(), n.radix()).map_or(f64::MAX, |n| n as f64),
            ),
            DeValue::Float(number) => Value::Number(number.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(switch) => Value::Switch(*switch),
            DeValue::Datetime(date) => Value::Text(date.to_string()),
            DeValue::Array(items) => Value::List(
                items
                    .iter()
                    .map(|v| Self::new(key.clone(), v.get_ref(), at(v.span().start)))
                    .collect(),
            ),
            DeValue::Table(table) => {
                let entry = |(key, value): (&toml::Spanned<Cow<str>>, &toml::Spanned<DeValue>)| {
                    Self::new(key.get_ref().to_string(), value.get_ref(), at(key.span().start))
                };
                let mut entries: Vec<Self> = table.iter().map(entry).collect();
                entries.sort_by_key(|entry| entry.origin.offset);
                Value::Table(entries.into())
            }
        };
        Self { key, origin, value }
    }

    fn must_be(&self, what: &str) -> Error {
        self.origin.error(format!("`{}` must be {what}", self.key))
    }

    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.must_be("text").with_hint("put it in \"quotes\"")),
        }
    }

    /// One of a set of named choices.
    pub fn named<T: FromStr<Err = Error>>(&self) -> Result<T> {
        self.text()?.parse().map_err(|error| self.origin.blame(error))
    }

    pub fn switch(&self) -> Result<bool> {
        match self.value {
            Value::Switch(switch) => Ok(switch),
            _ => Err(self.must_be("true or false").with_hint("write it without quotes")),
        }
    }

    pub fn number(&self, range: &RangeInclusive<f64>) -> Result<f64> {
        let allowed = || format!("from {} to {}", range.start(), range.end());
        match self.value {
            Value::Number(number) if range.contains(&number) => Ok(number),
            Value::Number(number) => Err(self
                .origin
                .error(format!("`{}` = {number} is out of range", self.key))
                .with_hint(format!("give a number {}", allowed()))),
            _ => Err(self
                .must_be("a number")
                .with_hint(format!("give one {}, without quotes", allowed()))),
        }
    }

    pub fn whole(&self, range: &RangeInclusive<f64>) -> Result<usize> {
        let number = self.number(range)?;
        (number.fract() == 0.0)
            .then_some(number as usize)
            .ok_or_else(|| self.must_be("a whole number"))
    }

    /// Two values, as `[a, b]`; one value stands for both.
    pub fn pair<T: Copy>(&self, read: impl Fn(&Self) -> Result<T>) -> Result<[T; 2]> {
        match self.items() {
            [both] => Ok([read(both)?; 2]),
            [a, b] => Ok([read(a)?, read(b)?]),
            _ => Err(self.must_be("one number or two").with_hint("write it like [1, 2]")),
        }
    }

    /// A least and a most.
    pub fn limits<T: Copy + PartialOrd>(
        &self,
        read: impl Fn(&Self) -> Result<T>,
    ) -> Result<[T; 2]> {
        self.pair(read).map(|[a, b]| if b < a { [b, a] } else { [a, b] })
    }

    /// The items of a list. A lone value is a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn texts(&self) -> Result<Vec<String>> {
        self.items().iter().map(|item| item.text().map(str::to_owned)).collect()
    }

    pub fn table(&self) -> Result<Table> {
        match &self.value {
            Value::Table(entries) => Ok(Table {
                entries: entries.to_vec(),
                origin: self.origin.clone(),
                known: Vec::new(),
            }),
            _ => Err(self.must_be("a table").with_hint("start it with its name in [brackets]")),
        }
    }
}

/// Entries are taken out as they are understood, so that what remains is a mistake.
#[derive(Clone, Debug)]
pub struct Table {
    pub entries: Vec<Entry>,
    pub origin: Origin,
    known: Vec<&'static str>,
}

impl Table {
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        let text = text_of(bytes, LARGEST_FILE).map_err(|error| error.in_file(name))?;
        let file =
            Arc::new(File { name: name.to_owned(), text: text.into(), line_ends: OnceLock::new() });
        let origin = |offset| Origin { file: file.clone(), offset };
        let table = DeTable::parse(&file.text).map_err(|error| {
            let origin = origin(error.span().map_or(0, |span| span.start));
            if error.message().contains("recurs") {
                return origin.error("the file is nested deeper than the limit of 80 levels");
            }
            // What pasting from a page or a chat leaves behind looks like a sound file.
            let line = file.text.lines().nth(origin.line() - 1).unwrap_or_default();
            if line.starts_with("```") {
                return origin.error("this line is Markdown, and not TOML").with_hint("delete both lines of ```");
            }
            if line.split('"').next().is_some_and(|unquoted| unquoted.contains('\u{a0}')) {
                return origin.error("this line has a no-break space").with_hint("type its spaces again");
            }
            origin.error(format!("this is not valid TOML: {}", error.message())).with_hint(
                "write key = value, once each, with text in straight \"quotes\" and numbers like 0.5",
            )
        })?;
        Entry::new(String::new(), &DeValue::Table(table.into_inner()), origin(0)).table()
    }

    pub fn take(&mut self, key: &'static str) -> Option<Entry> {
        self.known.push(key);
        let index = self.entries.iter().position(|entry| entry.key.eq_ignore_ascii_case(key))?;
        Some(self.entries.remove(index))
    }

    pub fn require(&mut self, key: &'static str) -> Result<Entry> {
        self.take(key).ok_or_else(|| {
            let is_near = |entry: &&Entry| strsim::damerau_levenshtein(&entry.key, key) <= 2;
            match self.entries.iter().find(is_near) {
                Some(typo) => typo
                    .origin
                    .error(format!("unknown key `{}`", typo.key))
                    .with_hint(format!("did you mean `{key}`?")),
                None => self
                    .origin
                    .error(format!("`{key}` is missing"))
                    .with_hint(format!("add a line {key} = …")),
            }
        })
    }

    pub fn number(
        &mut self,
        key: &'static str,
        default: f64,
        range: RangeInclusive<f64>,
    ) -> Result<f64> {
        self.take(key).map_or(Ok(default), |entry| entry.number(&range))
    }

    /// Two numbers, as `[a, b]`; one number stands for both.
    pub fn pair(
        &mut self,
        key: &'static str,
        default: [f64; 2],
        range: RangeInclusive<f64>,
    ) -> Result<[f64; 2]> {
        self.take(key).map_or(Ok(default), |entry| entry.pair(|item| item.number(&range)))
    }

    /// A pair with its lower number first.
    pub fn span(
        &mut self,
        key: &'static str,
        default: [f64; 2],
        range: RangeInclusive<f64>,
    ) -> Result<[f64; 2]> {
        self.pair(key, default, range).map(|[a, b]| [a.min(b), a.max(b)])
    }

    pub fn switch(&mut self, key: &'static str, default: bool) -> Result<bool> {
        self.take(key).map_or(Ok(default), |entry| entry.switch())
    }

    /// The table under `key`, or an empty one.
    pub fn section(&mut self, key: &'static str) -> Result<Self> {
        let empty = Self { entries: Vec::new(), origin: self.origin.clone(), known: Vec::new() };
        self.take(key).map_or(Ok(empty), |entry| entry.table())
    }

    /// This table with what it leaves out taken from `base`, whose order is kept. An inner table
    /// that gives `kind` another value replaces the base's whole.
    pub fn laid_over(self, base: Self, kind: &str) -> Self {
        Self { entries: overlay(self.entries, base.entries, kind), ..self }
    }

    /// Fails on the first entry that nothing has taken.
    pub fn finish(self) -> Result<()> {
        self.entries.first().map_or(Ok(()), |entry| {
            if self.known.iter().any(|known| known.eq_ignore_ascii_case(&entry.key)) {
                return Err(entry
                    .origin
                    .error(format!("`{}` is given twice", entry.key))
                    .with_hint("delete one"));
            }
            let unknown = entry.origin.error(format!("unknown key `{}`", entry.key));
            Err(unknown.suggesting(&entry.key, self.known.iter().copied()))
        })
    }
}

fn overlay(top: Vec<Entry>, mut base: Vec<Entry>, kind: &str) -> Vec<Entry> {
    let kind_of = |entries: &[Entry]| {
        let found = entries.iter().find(|entry| entry.key.eq_ignore_ascii_case(kind));
        found.and_then(|entry| entry.text().ok()).map(str::to_lowercase)
    };
    let inherited = base.len();
    for mut entry in top {
        let Some(old) =
            base[..inherited].iter_mut().find(|old| old.key.eq_ignore_ascii_case(&entry.key))
        else {
            base.push(entry);
            continue;
        };
        if let (Value::Table(new), Value::Table(under)) = (&mut entry.value, &old.value)
            && kind_of(new).is_none_or(|named| Some(named) == kind_of(under))
        {
            *new = overlay(new.to_vec(), under.to_vec(), kind).into();
        }
        *old = entry;
    }
    base
}
