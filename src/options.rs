//! Declares each option once, for the library, the command line and the saved recipe.

use crate::{Error, Kind, Result};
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
    /// One of its [`choices`](OptionInfo::choices).
    Choice,
    /// The contents of a file, or else one of its choices.
    File,
    /// Text in a form of its own, such as `30x20`, of which its choices are the common cases.
    Text,
}

/// Describes one option, for building a command line or a form.
///
/// ```
/// let rooms = cavegen::Recipe::OPTIONS.iter().find(|option| option.name() == "rooms").unwrap();
/// assert_eq!(rooms.value_type(), cavegen::OptionType::Integer);
/// assert_eq!((rooms.range(), rooms.default_value()), (Some(1.0..=5000.0), Some("12".into())));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OptionInfo {
    pub(crate) field: &'static str,
    pub(crate) value: &'static str,
    pub(crate) help: &'static str,
    pub(crate) value_type: OptionType,
    pub(crate) choices: fn() -> Vec<&'static str>,
    pub(crate) range: Option<[f64; 2]>,
    pub(crate) default: fn() -> Option<String>,
    /// The kinds of map that take it.
    pub(crate) kinds: &'static [Kind],
}

impl OptionInfo {
    /// The option's name, as on the command line without its dashes.
    pub fn name(&self) -> String {
        self.field.replace('_', "-")
    }

    /// A placeholder for its value, such as `N`. Empty for a switch, whose value is `true`.
    pub fn value_name(&self) -> &'static str {
        self.value
    }

    /// What it does, in one line.
    pub fn help(&self) -> &'static str {
        self.help.trim().trim_end_matches('.')
    }

    /// What sort of value it takes.
    pub fn value_type(&self) -> OptionType {
        self.value_type
    }

    /// The numbers that it allows. Other options may narrow them.
    pub fn range(&self) -> Option<RangeInclusive<f64>> {
        self.range.map(|[min, max]| min..=max)
    }

    /// Its value when it is not given. `None` if that depends on the seed, the kind or other options.
    pub fn default_value(&self) -> Option<String> {
        (self.default)()
    }

    /// The names that it takes, if it takes any.
    pub fn choices(&self) -> Vec<&'static str> {
        (self.choices)()
    }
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
    Err(Error::option(format!("--{name} {value} is out of range")).with_hint(format!(
        "give a value from {} to {}",
        range.start(),
        range.end()
    )))
}

/// Refuses the first of `arguments` that is outside the range that its option declares.
pub fn check_ranges(options: &[OptionInfo], arguments: &[(String, String)]) -> Result<()> {
    for (name, value) in arguments {
        let range =
            options.iter().find(|option| option.name() == *name).and_then(OptionInfo::range);
        if let Some((range, number)) = range.zip(value.parse().ok()) {
            within(name, number, range)?;
        }
    }
    Ok(())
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

        impl $crate::options::Typed for $name {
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

/// Declares `$values`, a set of optional values, and gives `$owner`, which keeps one in its
/// `options` field, a builder method for each and a way to set and list them as text.
///
/// An option may go on, in braces, to give the kinds that take it, its range and its default, in that order. One
/// with a default has a method of `$values` that gives its value.
macro_rules! options {
    (@or $otherwise:expr) => { $otherwise };
    (@or $otherwise:expr, $given:expr) => { $given };
    ($owner:ident has $values:ident { $(
        #[doc = $help:literal]
        $field:ident($argument:ty): $type:ty = $value:literal
        $({ $(kinds: $kinds:expr,)? $(range: $min:literal..=$max:expr,)? $(default: $default:expr,)? })?,
    )* }) => {
        #[derive(Clone, Debug, Default)]
        pub(crate) struct $values {
            $(pub $field: Option<$type>,)*
        }

        impl $values {
            $($($(pub fn $field(&self) -> $type {
                self.$field.clone().unwrap_or_else(|| $default)
            })?)?)*
        }

        impl $owner {
            /// Every option that [`set`](Self::set) takes.
            pub const OPTIONS: &[$crate::OptionInfo] = &[$($crate::OptionInfo {
                field: stringify!($field),
                value: $value,
                help: $help,
                value_type: <$type as $crate::options::Typed>::TYPE,
                choices: <$type as $crate::options::Typed>::choices,
                range: options!(@or None $($(, Some([$min as f64, $max as f64]))?)?),
                default: || options!(@or None $($(, Some($default.to_string()))?)?),
                kinds: options!(@or $crate::Kind::ALL $($(, $kinds)?)?),
            }),*];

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
