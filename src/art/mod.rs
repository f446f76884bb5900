//! Things seen from above: their footprints, and figures that come out differently for each seed.

mod arrangement;
mod figure;
mod notation;
mod paint;
mod prop;
mod roof;
mod symbol;

pub use arrangement::{Arrangement, MAX_PROPS, Relation, counted, furniture};
pub use figure::{Figure, moved};
pub use paint::{Material, Paint};
pub use prop::{Footprint, Look, Prop, name_of};
pub use roof::Roof;
pub use symbol::{Stands, Symbol};
