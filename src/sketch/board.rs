//! The parameters that say which grid a sketch plays on.

use crate::grid::{Grid, Map, Maze};
use crate::{Random, file, number, params};

params! {
    pub struct Board {
        /// Columns, unless the map has a size of its own.
        cols: i32 = number(16, 1..=1024).slider(4..=64).restarts(),
        /// Rows, unless the map has a size of its own.
        rows: i32 = number(16, 1..=1024).slider(4..=64).restarts(),
        /// The walls: none, a generated maze, a built-in one, or a maze file.
        map: Map = file("open").restarts(),
        /// How many cells wide a generated maze's corridors are.
        corridor: i32 = number(2, 1..=16).restarts(),
        /// The share of a generated maze's walls that are knocked through.
        loops: f64 = number(0.3, 0.0..=1.0).restarts(),
    }
}

impl Board {
    pub fn maze(&self, random: &mut Random) -> Maze {
        self.map.maze(Grid::new(self.cols, self.rows), self.corridor, self.loops, random)
    }
}
