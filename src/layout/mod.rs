//! The layout engine: steps that place, connect and outline spaces, for any kind of map.
//!
//! [`Plan`] packs clusters of ellipses and joins them with tunnels. [`Outline`] merges a plan into
//! one floor, roughens it, and cuts it back into one polygon for each space.

mod cluster;
mod guard;
mod network;
mod outline;
mod pack;
mod partition;
mod plan;
mod roughen;
mod space;
mod tunnel;

pub use cluster::{Cluster, Joints, Lobes};

pub use outline::Outline;
pub use pack::{Packer, Request, page_width};
pub use partition::{Gate, Rung};
pub use plan::{Owner, Plan};
pub use tunnel::{Course, Tunnel};
