//! The walkers. None of them draws.

pub mod chance;
pub mod fill;
pub mod flight;
pub mod garden;
mod hunt;
pub mod lattice;
pub mod tangle;
