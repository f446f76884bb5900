//! Declares each option once, for the library, the command line and the saved recipe.

use crate::typed::{OptionType, within};
use crate::{Kind, Result};
use std::ops::RangeInclusive;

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
                value_type: <$type as $crate::typed::Typed>::TYPE,
                choices: <$type as $crate::typed::Typed>::choices,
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
                        let read = <$type as $crate::typed::Typed>::read(value);
                        self.options.$field = Some(read.map_err(|error| error.in_file(format!("‘{name}’")))?);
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
