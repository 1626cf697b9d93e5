//! The walkers. None of them draws, so they serve a [`Sketch`](crate::Sketch), a nannou program or a test alike.
//!
//! ```
//! use wanderbook::{Random, grid::Grid, walk::Snake};
//!
//! let mut random = Random::new(7);
//! let grid = Grid::new(16, 16);
//! let mut snake = Snake::new(grid).with_length(12);
//!
//! snake.step(&mut random);
//! # assert_eq!(snake.body().len(), 2);
//! ```
//!
//! | For | Use |
//! |---|---|
//! | a self-avoiding walk with a capped length, and apples | [`Snake`], or a [`Garden`] of several |
//! | a walker with a chance for each direction, and its hue | [`ChanceLaw`] |
//! | steps off the grid | [`gaussian_step`], [`levy_step`], [`noise_step`] |
//! | self-avoiding walks that fill a square, triangular or honeycomb [`Lattice`] | [`Tangle`] |
//! | walkers that stick where they touch | [`Cluster`] |
//! | one line through all of a shape | [`Fill`] |

mod body;
mod chance;
mod cluster;
mod fill;
mod garden;
mod hunt;
mod lattice;
mod snake;
mod steps;
mod tangle;

pub use self::body::Body;
pub use self::chance::{ChanceLaw, ChanceMode, Move};
pub use self::cluster::{Cluster, Particle};
pub use self::fill::{Fill, Flow, backbite, round_corners};
pub use self::garden::{Garden, Step};
pub use self::lattice::{Lattice, Pattern, Site};
pub use self::snake::Snake;
pub use self::steps::{gaussian_step, levy_step, noise_step};
pub use self::tangle::{Bias, Tangle, trapping_lengths};
