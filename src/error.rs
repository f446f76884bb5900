//! The one error type.

use std::fmt;

/// The result of any call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option's value is unknown, out of range, or does not go with another.
    InvalidOption,
    /// A map, style or other file is damaged, too large or from a newer version.
    InvalidFile,
    /// The options are each valid, but no map was found that meets them all.
    Unsatisfiable,
    /// A format's encoder failed.
    Export,
}

/// A failure, with its cause, its place in a file if it has one, and how to mend it.
///
/// Errors, hints and warnings name an option in single quotation marks, as in ‘rooms’, so that a
/// program can put its own name for the control there.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    cause: String,
    hint: Option<String>,
    file: Option<String>,
    line: Option<usize>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, cause: cause.into(), hint: None, file: None, line: None }))
    }

    pub(crate) fn option(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidOption, cause)
    }

    pub(crate) fn file(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidFile, cause)
    }

    pub(crate) fn export(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Export, cause.to_string())
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Hints at the closest of `known`, or lists them when none is close.
    pub(crate) fn suggesting<'a>(
        self,
        typed: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let mut known: Vec<&str> = known.into_iter().collect();
        known.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
        let typed: String = typed.to_lowercase().chars().take(60).collect();
        let closest = known
            .iter()
            .map(|name| (strsim::normalized_damerau_levenshtein(&typed, name), name))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        match closest {
            Some((likeness, name)) if likeness >= 0.6 => {
                self.with_hint(format!("did you mean `{name}`?"))
            }
            _ => self.with_hint(format!("choose from: {}", known.join(", "))),
        }
    }

    /// The same complaint, about a value that came from a file rather than from an option.
    pub(crate) fn into_file_error(mut self) -> Self {
        self.0.kind = ErrorKind::InvalidFile;
        self
    }

    /// The same the other way round.
    pub(crate) fn into_option_error(mut self) -> Self {
        self.0.kind = ErrorKind::InvalidOption;
        self
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.0.line = Some(line);
        self
    }

    /// Names the file that the error is in, unless it already names one.
    #[must_use]
    pub fn in_file(mut self, name: impl Into<String>) -> Self {
        self.0.file.get_or_insert(name.into());
        self
    }

    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// How to mend it, where that is known.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The line of the file, counted from 1, where there is one.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.0.file, self.0.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.0.cause)
    }
}

impl std::error::Error for Error {}

/// The line, counted from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
