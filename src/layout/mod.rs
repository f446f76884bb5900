//! The layout engine: steps that place, connect and outline spaces, for any kind of map.
//!
//! [`Plan`] packs clusters of ellipses and joins them with tunnels, and holds built rooms and their
//! corridors too. [`Outline`] merges a plan into
//! one floor, roughens it, and cuts it back into one polygon for each space. [`FloorSpace`] then
//! keeps the ways through a room open while things are put in it.

mod clearance;
mod cluster;
mod corridor;
mod cost_field;
mod drawing;
mod floor_space;
mod grid_router;
mod mesh;
mod network;
mod outline;
mod pack;
mod partition;
mod plan;
pub mod planar;
mod roads;
mod roughen;
mod tunnel;
mod untangle;

pub use cluster::{Cluster, Joints, Lobes};
pub use corridor::{Corridor, spans};
pub use cost_field::{BLOCKED, CostField};
pub use drawing::{Drawing, Edge, Graph, SKY};
pub use floor_space::{FloorSpace, WAY_RADIUS};
pub use grid_router::GridRouter;
pub use network::{Network, Shortcuts};
pub use outline::Outline;
pub use pack::{Packer, Request, STRIKES, drop_surrounded, page_width, remoteness, sprawl};
pub use partition::{CrossSection, Gate, cross_sections};
pub use plan::{Owner, Plan};
pub use roads::Roads;
pub use tunnel::{Course, Tunnel};
