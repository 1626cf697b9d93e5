//! The open cells of a maze, numbered.

use crate::game::perfect::outline::Beside;
use crate::grid::{Cell, Direction, Grid, Maze};

/// A search for a cycle through more cells than this would hold the game up.
const MOST_CELLS: usize = 2500;

pub type Node = u32;

#[derive(Debug)]
pub struct Floor {
    grid: Grid,
    /// In reading order.
    pub cells: Vec<Cell>,
    /// By [`Direction`]. Where there is no open cell, it is [`wall`](Self::wall).
    pub beside: Vec<Beside>,
}

impl Floor {
    /// The cells that can be reached from `start`, unless they are too many or plainly have no cycle.
    pub fn new(maze: &Maze, start: Cell) -> Option<Self> {
        let (grid, mut cells) = (maze.grid(), maze.region(start));
        // A cycle steps from one colour of a chessboard to the other, so it has as many of each.
        let dark = cells.iter().filter(|cell| (cell.x + cell.y) % 2 == 0).count();
        if cells.len() > MOST_CELLS || 2 * dark != cells.len() {
            return None;
        }
        cells.sort_by_key(|&cell| grid.index(cell));
        let mut floor = Self { grid, cells, beside: Vec::new() };
        let node = |cell: Cell| floor.node(cell).unwrap_or(floor.wall());
        floor.beside = floor.cells.iter().map(|cell| cell.neighbours().map(node)).collect();
        let is_passable = |beside: &Beside| beside.iter().filter(|&&node| node != floor.wall()).count() >= 2;
        floor.beside.iter().all(is_passable).then_some(floor)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// One past the last node. Tables by node have an entry for it, which saves a test at every step.
    pub fn wall(&self) -> Node {
        self.cells.len() as Node
    }

    pub fn node(&self, cell: Cell) -> Option<Node> {
        let index = self.grid.contains(cell).then(|| self.grid.index(cell))?;
        self.cells.binary_search_by_key(&index, |&cell| self.grid.index(cell)).ok().map(|node| node as Node)
    }

    /// Each side of a node, and what is there.
    #[inline]
    pub fn sides(&self, node: Node) -> impl Iterator<Item = (Direction, Node)> + use<> {
        Direction::ALL.into_iter().zip(self.beside[node as usize])
    }

    #[inline]
    pub fn beyond(&self, node: Node, side: Direction) -> Node {
        self.beside[node as usize][side as usize]
    }
}
