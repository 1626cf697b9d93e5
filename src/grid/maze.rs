//! A grid with walls.

use std::fmt::{self, Display, Write};

use super::{Cell, Direction, Grid, cell};

pub(super) const ARROWS: [char; 4] = ['▲', '▶', '▼', '◀'];

/// A grid in which some cells are walls. It prints as the text that [`Maze::read`] reads.
///
/// ```
/// use wanderbook::grid::{Maze, cell};
///
/// let maze = Maze::read(b"....\n.##.\n....")?;
/// assert!(!maze.is_open(cell(1, 1)));
/// assert_eq!(maze.to_string(), "....\n.##.\n....\n");
/// # Ok::<(), wanderbook::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Maze {
    grid: Grid,
    walls: Vec<bool>,
    /// Where the file says to start, and which way to face if it says that too.
    pub(crate) mark: Option<(Cell, Option<Direction>)>,
}

impl Maze {
    /// A maze with no walls.
    pub fn open(grid: Grid) -> Self {
        Self { grid, walls: vec![false; grid.area()], mark: None }
    }

    /// Its size.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Whether the cell is on the grid and is no wall.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.grid.contains(cell) && !self.walls[self.grid.index(cell)]
    }

    /// The walls, in reading order.
    pub fn walls(&self) -> impl Iterator<Item = Cell> {
        self.grid.cells().zip(&self.walls).filter_map(|(cell, &wall)| wall.then_some(cell))
    }

    /// Makes a cell a wall. Off the grid, nothing happens.
    pub fn build(&mut self, cell: Cell) {
        if self.grid.contains(cell) {
            self.walls[self.grid.index(cell)] = true;
        }
    }

    /// Makes a cell open. Off the grid, nothing happens.
    pub fn clear(&mut self, cell: Cell) {
        if self.grid.contains(cell) {
            self.walls[self.grid.index(cell)] = false;
        }
    }

    /// The open cells that can be walked to from `start`, nearest first.
    pub fn region(&self, start: Cell) -> Vec<Cell> {
        self.flood(start, &mut vec![false; self.grid.area()])
    }

    /// The region with the most cells.
    pub(crate) fn largest_region(&self) -> Vec<Cell> {
        let mut seen = vec![false; self.grid.area()];
        let regions = self.grid.cells().map(|start| self.flood(start, &mut seen));
        regions.fold(Vec::new(), |best, region| if region.len() > best.len() { region } else { best })
    }

    fn flood(&self, start: Cell, seen: &mut [bool]) -> Vec<Cell> {
        let mut first_visit =
            |cell: Cell| self.is_open(cell) && !std::mem::replace(&mut seen[self.grid.index(cell)], true);
        let mut region: Vec<Cell> = first_visit(start).then_some(start).into_iter().collect();
        let mut next = 0;
        while let Some(cell) = region.get(next).copied() {
            region.extend(cell.neighbours().into_iter().filter(|&neighbour| first_visit(neighbour)));
            next += 1;
        }
        region
    }
}

impl From<Grid> for Maze {
    fn from(grid: Grid) -> Self {
        Self::open(grid)
    }
}

impl Display for Maze {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in 0..self.grid.rows() {
            for here in (0..self.grid.cols()).map(|x| cell(x, y)) {
                out.write_char(match self.mark {
                    _ if !self.is_open(here) => '#',
                    Some((mark, facing)) if mark == here => facing.map_or('S', |facing| ARROWS[facing as usize]),
                    _ => '.',
                })?;
            }
            out.write_char('\n')?;
        }
        Ok(())
    }
}
