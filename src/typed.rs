//! Values as users type them: numbers, names from a list, and files.

use crate::{Error, Result};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// What sort of value an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionType {
    /// On or off.
    Switch,
    /// A whole number.
    Integer,
    /// Any number.
    Number,
    /// One of its [`choices`](crate::OptionInfo::choices).
    Choice,
    /// The contents of a file, or else one of its choices.
    File,
    /// Text in a form of its own, such as `30x20`, of which its choices are the common cases.
    Text,
}

/// An option's value as users type it.
pub trait Typed: Sized + Display {
    const TYPE: OptionType = OptionType::Text;

    fn read(text: &str) -> Result<Self>;

    fn choices() -> Vec<&'static str> {
        Vec::new()
    }
}

impl Typed for String {
    fn read(text: &str) -> Result<Self> {
        Ok(text.to_owned())
    }
}

impl Typed for u32 {
    const TYPE: OptionType = OptionType::Integer;

    fn read(text: &str) -> Result<Self> {
        let fault = |_| Error::option(format!("`{text}` is not a whole number in range"));
        text.trim().parse().map_err(fault)
    }
}

impl Typed for bool {
    const TYPE: OptionType = OptionType::Switch;

    fn read(text: &str) -> Result<Self> {
        let fault = |_| Error::option(format!("`{text}` is neither true nor false"));
        text.trim().to_lowercase().parse().map_err(fault)
    }
}

impl Typed for f64 {
    const TYPE: OptionType = OptionType::Number;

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
    Err(Error::option(format!("‘{name}’ {value} is out of range")).with_hint(format!(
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
        impl $crate::typed::Typed for $type {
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

        impl $crate::typed::Typed for $type {
            const TYPE: $crate::OptionType = $crate::OptionType::File;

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
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

        impl $crate::typed::Typed for $name {
            const TYPE: $crate::OptionType = $crate::OptionType::Choice;

            fn read(text: &str) -> $crate::Result<Self> {
                text.parse()
            }

            fn choices() -> Vec<&'static str> {
                vec![$($text),*]
            }
        }
    };
}
