//! A grid, laid out on the canvas.

use crate::grid::{Cell, Direction, Grid, Maze, cell};
use crate::math::{Bounds, Point, point};
use crate::sketch::{Canvas, Palette};

/// Cells smaller than this are too small to mark one by one.
const SMALLEST_DOTTED: f64 = 14.0;

/// Where each cell of a grid is on the canvas, and which cell a place is in.
///
/// ```
/// use wanderbook::prelude::*;
///
/// let view = GridView::new(Grid::new(10, 10), Bounds::new(point(0.0, 0.0), point(1000.0, 1000.0)));
/// assert_eq!(view.center(cell(2, 0)), point(250.0, 50.0));
/// assert_eq!(view.cell_at(point(299.0, 1.0)), Some(cell(2, 0)));
/// ```
#[derive(Debug, Clone, Copy)]
pub struct GridView {
    grid: Grid,
    bounds: Bounds,
    cell_size: f64,
}

impl GridView {
    /// The grid, with square cells, as large as fits in `room`.
    pub fn new(grid: Grid, room: Bounds) -> Self {
        let bounds = room.fit(point(grid.cols().into(), grid.rows().into()));
        Self { grid, bounds, cell_size: bounds.size().x / f64::from(grid.cols()) }
    }

    /// The grid that it shows.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// What the grid covers.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The side of one cell.
    pub fn cell_size(&self) -> f64 {
        self.cell_size
    }

    /// The middle of a cell.
    #[inline]
    pub fn center(&self, cell: Cell) -> Point {
        self.bounds.min + point(f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5) * self.cell_size
    }

    /// The cell that `place` is in, if it is on the grid.
    pub fn cell_at(&self, place: Point) -> Option<Cell> {
        let within = (place - self.bounds.min) / self.cell_size;
        Some(cell(within.x.floor() as i32, within.y.floor() as i32)).filter(|&cell| self.grid.contains(cell))
    }

    /// The cells that a straight line passes over, so that a fast drag skips none.
    pub fn cells_along(&self, from: Point, to: Point) -> Vec<Cell> {
        let Some((from, to)) = self.bounds.clip(from, to) else { return Vec::new() };
        let samples = (4.0 * from.distance(to) / self.cell_size).ceil().max(1.0);
        let places = (0..=samples as u32).map(|sample| from.lerp(to, f64::from(sample) / samples));
        let mut cells: Vec<Cell> = places.filter_map(|place| self.cell_at(place)).collect();
        cells.dedup();
        cells
    }

    /// Draws a whisper of the grid: a dot in each cell, or only a border if the cells are tiny.
    pub fn draw_dots(&self, canvas: &mut Canvas, palette: Palette) {
        if self.cell_size < SMALLEST_DOTTED {
            return canvas.rect(self.bounds, palette.ink().alpha(0.12).stroke(1.0).guide());
        }
        let (radius, pen) = ((self.cell_size / 24.0).clamp(0.9, 1.8), palette.ink().alpha(0.2).fill().guide());
        self.grid.cells().for_each(|cell| canvas.circle(self.center(cell), radius, pen));
    }

    /// Draws a maze's walls as thick lines.
    pub fn draw_walls(&self, maze: &Maze, canvas: &mut Canvas, palette: Palette) {
        // Slightly wide, so that no seam shows between walls that lie side by side.
        let (color, width) = (palette.background().mix(palette.ink(), 0.17), self.cell_size + 0.8);
        let is_wall = |cell: Cell| self.grid.contains(cell) && !maze.is_open(cell);
        for start in maze.walls() {
            if !start.neighbours().into_iter().any(is_wall) {
                canvas.circle(self.center(start), width / 2.0, color.fill());
            }
            for along in
                [Direction::East, Direction::South].into_iter().filter(|along| !is_wall(start.step(along.opposite())))
            {
                let run =
                    std::iter::successors(Some(start), |cell| Some(cell.step(along))).take_while(|&cell| is_wall(cell));
                if let Some(end) = run.skip(1).last() {
                    canvas.line(self.center(start), self.center(end), color.stroke(width));
                }
            }
        }
    }
}
