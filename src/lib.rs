//! Generates maps for tabletop games and draws them as hand-inked vector art.
//!
//! A [`Recipe`] generates a [`Map`], and a [`Sheet`] draws it in some [`Format`]. The library
//! touches no file, clock or entropy: a recipe gives the same bytes within one version, on any
//! number of threads. Later versions may make a better map from a seed; the saved map is what lasts.
//!
//! ```
//! use cavegen::{Format, Map, Recipe, Sheet, Style};
//!
//! let map = Recipe::cave().seed("7").rooms(8).generate()?;
//! let sheet = Sheet::new().style(Style::named("ink")?).dpi(72);
//! let svg = sheet.render(&map, Format::Svg)?;
//! let png = sheet.render(&map, Format::Png)?;
//!
//! // The SVG carries the map, which draws the same again.
//! let reopened = Map::read(svg.bytes())?;
//! assert_eq!(sheet.render(&reopened, Format::Png)?.bytes(), png.bytes());
//! # Ok::<(), cavegen::Error>(())
//! ```

#![warn(missing_docs)]

#[macro_use]
mod typed;
#[macro_use]
mod options;

mod art;
mod book;
mod campaign;
mod document;
mod draw;
mod error;
mod export;
mod extend;
#[cfg(feature = "frontend")]
#[doc(hidden)]
pub mod frontend;
mod geom;
mod import;
mod inhabitants;
mod ink;
mod inspect;
mod kinds;
mod language;
mod layout;
mod lexicon;
mod map;
mod page;
mod parallel;
mod phrase;
mod quoting;
mod recipe;
pub mod report;
mod scene;
mod seed;
mod setting;
mod sheet;
mod source;
#[cfg(feature = "frontend")]
#[doc(hidden)]
pub mod studio;
mod style;
mod takes;
mod text;
mod ties;
mod toml_reader;
mod view;

pub use book::Book;
pub use campaign::Campaign;
pub use error::{Error, ErrorKind, Result};
pub use export::{Format, Output};
pub use import::{BaseMap, Cells, Import, Imported, Legend, Walls};
pub use inhabitants::Inhabitants;
pub use inspect::{Door, Entry, Exit, Feature, Geometry, Room};
pub use kinds::journey::Patterns;
pub use kinds::overworld::{Crop, Land};
pub use kinds::skirmish::Rules;
pub use kinds::underground::brief::Brief;
pub use kinds::underground::edit::{Change, Edited, Editor};
pub use kinds::underground::sort::{Architecture, Layout};
pub use kinds::underground::terrain::Water;
pub use kinds::village::Terrain;
pub use language::Language;
pub use map::{DoorForm, Kind, Map, Scale, Show, Size, Theme};
pub use options::OptionInfo;
pub use page::{Key, Length, Page};
pub use quoting::Shell;
pub use recipe::Recipe;
pub use setting::Setting;
pub use sheet::Sheet;
pub use source::Source;
pub use style::{Grid, Style};
pub use ties::Ties;
pub use typed::OptionType;
pub use view::{Audience, Reveal};
