//! Why a run failed, and the one place that says so.

use crate::option_names::as_flags;
use cavegen::ErrorKind;
use std::io::Write;
use std::process::ExitCode;

pub struct Failure {
    pub cause: String,
    pub hint: Option<String>,
    is_bad_argument: bool,
}

impl Failure {
    pub fn new(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: Some(hint.into()), is_bad_argument: false }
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

    pub fn report(self) -> ExitCode {
        say(&format!("error: {}", self.cause));
        if let Some(hint) = self.hint {
            say(&format!("  hint: {hint}"));
        }
        ExitCode::from(if self.is_bad_argument { 2 } else { 1 })
    }
}

impl From<cavegen::Error> for Failure {
    fn from(error: cavegen::Error) -> Self {
        Self {
            cause: as_flags(&error.to_string()),
            hint: error.hint().map(as_flags),
            is_bad_argument: error.kind() == ErrorKind::InvalidOption,
        }
    }
}

/// Prints one line on standard error. Text from a file must not steer the terminal.
pub fn say(line: &str) {
    let line: String =
        as_flags(line).chars().map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect();
    // With standard error closed there is no one left to tell.
    let _ = writeln!(std::io::stderr(), "{line}");
}
