//! The walkers. None of them draws.

pub mod chance;
pub mod garden;
mod hunt;
