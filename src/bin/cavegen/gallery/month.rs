//! A month of the calendar.

use crate::failure::Failure;
use jiff::civil::Date;
use std::fmt;
use std::str::FromStr;

/// Its first day.
#[derive(Clone, Copy, PartialEq)]
pub struct Month(Date);

impl Month {
    pub fn now() -> Self {
        Self(jiff::ZonedDateTime::now().date().first_of_month())
    }

    pub fn days(self) -> usize {
        self.0.days_in_month() as usize
    }

    /// One of its files, from the site's folder.
    pub fn path(self, file: &str) -> String {
        format!("{self}/{file}")
    }

    /// As in "December 2026".
    pub fn name(self) -> String {
        self.0.strftime("%B %Y").to_string()
    }

    /// As in "5 December".
    pub fn day_name(self, day: usize) -> String {
        format!("{day} {}", self.0.strftime("%B"))
    }
}

impl FromStr for Month {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self, Failure> {
        let first = || {
            let (year, month) =
                text.trim().split_once(['-', '/']).filter(|(year, _)| year.len() == 4)?;
            Date::new(year.parse().ok()?, month.parse().ok()?, 1).ok()
        };
        first().map(Self).ok_or_else(|| {
            Failure::argument(format!("`{text}` is not a month"), "write it like 2026-12")
        })
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.strftime("%Y-%m").fmt(f)
    }
}
