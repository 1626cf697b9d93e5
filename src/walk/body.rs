//! One snake of a garden.

use std::collections::VecDeque;

use crate::grid::Cell;

/// Where one snake lies, and what it has eaten.
///
/// ```
/// use wanderbook::{Random, grid::Grid, grid::Maze, walk::Garden};
///
/// let mut random = Random::new(7);
/// let mut garden = Garden::new(Maze::open(Grid::new(9, 9)), 1, &mut random).with_length(2);
/// let start = garden.snakes()[0].head();
/// for _ in 0..2 {
///     garden.step(0, &mut random);
/// }
/// let body = &garden.snakes()[0];
/// assert_eq!((body.cells().len(), body.vacated()), (2, Some(start)));
/// ```
#[derive(Debug, Clone)]
pub struct Body {
    cells: VecDeque<Cell>,
    /// Swapping head and tail is only a matter of which end is which.
    head_is_last: bool,
    /// The cap before any apples.
    pub(super) length: usize,
    pub(super) eaten: usize,
    vacated: Option<Cell>,
    /// From the apple back.
    pub(super) route: Vec<Cell>,
}

impl Body {
    pub(super) fn new(start: Cell, length: usize) -> Self {
        Self { cells: [start].into(), head_is_last: false, length, eaten: 0, vacated: None, route: Vec::new() }
    }

    /// The cell that leads.
    pub fn head(&self) -> Cell {
        self.cell(0)
    }

    /// The cells that it covers, head first.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..self.cells.len()).map(|from_head| self.cell(from_head))
    }

    /// How many apples it has eaten since it started.
    pub fn eaten(&self) -> usize {
        self.eaten
    }

    /// The most cells that it will cover: its length, and one for each apple.
    pub fn cap(&self) -> usize {
        self.length.max(1).saturating_add(self.eaten)
    }

    /// The cell that the tail left in the last step, if it left one. A drawing needs it to glide.
    pub fn vacated(&self) -> Option<Cell> {
        self.vacated
    }

    /// The cells from beside the head to the apple that it is hunting, if it is hunting one.
    pub fn route(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        self.route.iter().rev().copied()
    }

    fn cell(&self, from_head: usize) -> Cell {
        self.cells[if self.head_is_last { self.cells.len() - 1 - from_head } else { from_head }]
    }

    pub(super) fn grow_into(&mut self, cell: Cell) {
        if self.head_is_last {
            self.cells.push_back(cell)
        } else {
            self.cells.push_front(cell)
        }
        if self.route.pop() != Some(cell) {
            self.route.clear();
        }
        self.vacated = None;
    }

    /// Lets go of the tail, if that is past the cap.
    pub(super) fn shed(&mut self) -> Option<Cell> {
        if self.cells.len() <= self.cap() {
            return None;
        }
        self.vacated = if self.head_is_last { self.cells.pop_front() } else { self.cells.pop_back() };
        self.vacated
    }

    pub(super) fn reverse(&mut self) {
        (self.head_is_last, self.vacated) = (!self.head_is_last, None);
    }
}
