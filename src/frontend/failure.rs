//! Why a run or a request failed, in words for its user.

use super::as_flags;
use crate::ErrorKind;

pub struct Failure {
    pub cause: String,
    pub hint: Option<String>,
    pub is_bad_argument: bool,
    /// Whether the library refused one map, so that another might do.
    pub is_refusal: bool,
}

impl Failure {
    pub fn new(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        let (cause, hint) = (cause.into(), Some(hint.into()));
        Self { cause, hint, is_bad_argument: false, is_refusal: false }
    }

    pub fn argument(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { is_bad_argument: true, ..Self::new(cause, hint) }
    }

    /// Says which of several things it was that failed. A wrong argument fails them all.
    pub fn of(self, subject: &str) -> Self {
        if self.is_bad_argument {
            self
        } else {
            Self { cause: format!("{subject}: {}", self.cause), ..self }
        }
    }

    /// The same complaint, about something written at `place` in a file.
    pub fn at(self, place: &str) -> Self {
        Self { is_bad_argument: false, ..self }.of(place)
    }
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        Self {
            cause: as_flags(&error.to_string()),
            hint: error.hint().map(as_flags),
            is_bad_argument: error.kind() == ErrorKind::InvalidOption,
            is_refusal: true,
        }
    }
}
