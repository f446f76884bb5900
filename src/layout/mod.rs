//! The layout engine: steps that place, connect and outline spaces, for any kind of map.
//!
//! [`Plan`] packs clusters of ellipses and joins them with tunnels, and holds built rooms and their
//! corridors too. [`Outline`] merges a plan into
//! one floor, roughens it, and cuts it back into one polygon for each space. [`Ground`] then
//! keeps the ways through a room open while things are put in it.

mod cluster;
mod corridor;
mod evolve;
mod ground;
mod guard;
mod network;
mod outline;
mod pack;
mod partition;
mod plan;
mod roads;
mod roughen;
mod route;
mod solver;
mod spine;
mod spread;
mod tunnel;
mod walk;
mod web;

pub use cluster::{Cluster, Joints, Lobes};
pub use corridor::{Corridor, spans};
pub use evolve::{Candidate, Score, Search, survivors};
pub use ground::{Ground, WAY_RADIUS};
pub use network::{Network, Shortcuts};
pub use outline::Outline;
pub use pack::{Packer, Request, STRIKES, drop_surrounded, page_width, remoteness, sprawl};
pub use partition::{Gate, Rung, rungs};
pub use plan::{Owner, Plan};
pub use roads::Roads;
pub use route::{BLOCKED, Routes};
pub use solver::{Lit, Solver, Verdict};
pub use spine::spine;
pub use spread::{Cell, Spread, squared_distance};
pub use tunnel::{Course, Tunnel};
pub use walk::Walks;
pub use web::{Knot, Web};
