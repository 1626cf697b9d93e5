//! The parameters that say which grid a sketch plays on.

use crate::grid::{Grid, Map, Maze};
use crate::math::{Bounds, Random};
use crate::params::{file, number, params};

params! {
    /// The parameters `cols`, `rows`, `map`, `corridor` and `loops`, which say what grid a sketch plays on.
    ///
    /// [`GridView::draw_walls`](crate::GridView::draw_walls) shows the maze.
    ///
    /// ```
    /// use wanderbook::{kit::Board, prelude::*, walk::Snake};
    ///
    /// params! {
    ///     pub struct Settings {
    ///         board: Board = group().with("cols", "24"),
    ///     }
    /// }
    ///
    /// fn hatch(settings: &Settings, frame: &mut Frame) -> Snake {
    ///     Snake::new(settings.board.maze(frame.random))
    /// }
    /// ```
    pub struct Board {
        /// Columns, unless the map has a size of its own.
        cols: i32 = number(16, 1..=1024).slider(4..=64).restarts().section("board").label("columns"),
        /// Rows, unless the map has a size of its own.
        rows: i32 = number(16, 1..=1024).slider(4..=64).restarts(),
        /// The walls: none, a generated maze, a built-in one, or a maze file.
        map: Map = file("open").restarts(),
        /// How many cells wide a generated maze's corridors are.
        corridor: i32 = number(2, 1..=16).restarts().when("map", &["generated"]),
        /// The share of a generated maze's walls that are knocked through.
        loops: f64 = number(0.3, 0.0..=1.0).restarts().when("map", &["generated"]),
    }
}

impl Board {
    /// With more rows or more columns, so that it has the shape of `room`.
    #[must_use]
    pub fn stretched(&self, room: Bounds) -> Self {
        let cell = (room.size().x / f64::from(self.cols)).min(room.size().y / f64::from(self.rows));
        let count = |length: f64| ((length / cell + 1e-9) as i32).min(1024);
        Self { cols: count(room.size().x), rows: count(room.size().y), ..self.clone() }
    }

    /// The maze that the user asked for. Only a generated one uses `random`.
    pub fn maze(&self, random: &mut Random) -> Maze {
        self.map.maze(Grid::new(self.cols, self.rows), self.corridor, self.loops, random)
    }
}
