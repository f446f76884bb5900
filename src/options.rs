//! Declares each option once, for the library, the command line and the saved recipe.

use crate::{Error, Result};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Describes one option, for building a command line or a form.
#[derive(Clone, Copy, Debug)]
pub struct OptionInfo {
    pub(crate) field: &'static str,
    pub(crate) value: &'static str,
    pub(crate) help: &'static str,
}

impl OptionInfo {
    /// The option's name, as on the command line without its dashes.
    pub fn name(&self) -> String {
        self.field.replace('_', "-")
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.field.bytes().map(|byte| if byte == b'_' { b'-' } else { byte }).eq(name.bytes())
    }

    /// A placeholder for its value, such as `N`. Empty for a switch, whose value is `true`.
    pub fn value_name(&self) -> &'static str {
        self.value
    }

    /// What it does, in one line.
    pub fn help(&self) -> &'static str {
        self.help.trim().trim_end_matches('.')
    }
}

/// An option's value as users type it.
pub trait Typed: Sized + Display {
    fn read(text: &str) -> Result<Self>;
}

impl Typed for String {
    fn read(text: &str) -> Result<Self> {
        Ok(text.to_owned())
    }
}

impl Typed for u32 {
    fn read(text: &str) -> Result<Self> {
        let fault = |_| Error::option(format!("`{text}` is not a whole number in range"));
        text.trim().parse().map_err(fault)
    }
}

impl Typed for bool {
    fn read(text: &str) -> Result<Self> {
        let fault = |_| Error::option(format!("`{text}` is neither true nor false"));
        text.trim().to_lowercase().parse().map_err(fault)
    }
}

impl Typed for f64 {
    fn read(text: &str) -> Result<Self> {
        let fault =
            |_| Error::option(format!("`{text}` is not a number")).with_hint("write it like 0.5");
        text.trim().parse().map_err(fault)
    }
}

/// `value` if it lies in `range`, or an error that names the limit.
pub fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(Error::option(format!("--{name} {value} is out of range")).with_hint(format!(
        "give a value from {} to {}",
        range.start(),
        range.end()
    )))
}

/// Splits `12.5 mm` into its number and its unit, in lower case.
pub fn quantity(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    Some((number.parse().ok()?, unit.trim().to_lowercase()))
}

/// Lets types with a `FromStr` that gives our error be options.
macro_rules! typed_by_parsing {
    ($type:ty) => {
        impl $crate::options::Typed for $type {
            fn read(text: &str) -> $crate::Result<Self> {
                text.parse()
            }
        }
    };
}

/// Lets a type that was read from a file, and keeps its `name`, be an option.
macro_rules! read_from_file {
    ($type:ident) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.name)
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_tuple(stringify!($type)).field(&self.name).finish()
            }
        }

        impl $crate::options::Typed for $type {
            fn read(name: &str) -> $crate::Result<Self> {
                Err($crate::Error::option(format!("the library cannot open {name}"))
                    .with_hint(concat!("give its bytes to ", stringify!($type), "::read")))
            }
        }
    };
}

/// Declares an enum whose variants users choose by name, in any letter case.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident as $noun:literal { $($(#[$vdoc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$vdoc])* $variant,)*
        }

        impl $name {
            /// Every choice.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that users type.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> $crate::Result<Self> {
                let found = Self::ALL.iter().find(|one| one.name().eq_ignore_ascii_case(text.trim()));
                found.copied().ok_or_else(|| {
                    $crate::Error::option(format!("unknown {} `{text}`", $noun)).suggesting(text, [$($text),*])
                })
            }
        }

        typed_by_parsing!($name);
    };
}

/// Declares `$values`, a set of optional values, and gives `$owner`, which keeps one in its
/// `options` field, a builder method for each and a way to set and list them as text.
macro_rules! options {
    ($owner:ident has $values:ident { $(#[doc = $help:literal] $field:ident($argument:ty): $type:ty = $value:literal,)* }) => {
        #[derive(Clone, Debug, Default)]
        pub(crate) struct $values {
            $(pub $field: Option<$type>,)*
        }

        impl $owner {
            /// Every option that [`set`](Self::set) takes.
            pub const OPTIONS: &[$crate::OptionInfo] =
                &[$($crate::OptionInfo { field: stringify!($field), value: $value, help: $help }),*];

            $(
                #[doc = $help]
                #[must_use]
                pub fn $field(mut self, $field: $argument) -> Self {
                    self.options.$field = Some($field.into());
                    self
                }
            )*

            /// Sets an option from its name and value as typed on the command line.
            ///
            /// # Errors
            /// If there is no such option, or the value cannot be read.
            pub fn set(mut self, name: &str, value: &str) -> $crate::Result<Self> {
                match name.to_lowercase().replace('-', "_").as_str() {
                    $(stringify!($field) => {
                        let read = <$type as $crate::options::Typed>::read(value);
                        self.options.$field = Some(read.map_err(|error| error.in_file(format!("--{name}")))?);
                    })*
                    _ => {
                        let unknown = $crate::Error::option(format!("unknown option `{name}`"));
                        return Err(unknown.suggesting(name, [$(stringify!($field)),*]));
                    }
                }
                Ok(self)
            }

            /// The name and value of each option that has been set, as [`set`](Self::set) takes them.
            pub fn arguments(&self) -> Vec<(String, String)> {
                let values = [$(self.options.$field.as_ref().map(ToString::to_string)),*];
                let named = Self::OPTIONS.iter().zip(values);
                named.filter_map(|(option, value)| Some((option.name(), value?))).collect()
            }
        }
    };
}
