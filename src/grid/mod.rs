//! Cells, directions and mazes.

mod cell;
mod generate;
mod map;
mod maze;
mod read;

pub use cell::{Cell, Direction, Grid, cell};
pub use map::Map;
pub use maze::Maze;
