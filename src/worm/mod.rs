//! A worm in a continuous plane, and the planner that steers it. Lengths are in segments.

mod compass;
pub mod level;
pub mod pilot;
mod segments;
pub mod terrain;
mod trail;
mod tree;
mod way_on;
pub mod world;

/// Half the worm's thickness.
pub const RADIUS: f64 = 0.4;
/// The worm eats a fruit when its head's middle is this near the fruit's.
pub const REACH: f64 = 1.0;
