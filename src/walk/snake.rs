//! The self-avoiding walker, alone on its grid.

use super::{Body, Garden, Step};
use crate::grid::{Cell, Maze};
use crate::math::Random;

/// A walker that never steps on itself. Past its cap the tail lets go, and each apple raises the cap by one.
///
/// ```
/// use wanderbook::grid::{Grid, cell};
/// use wanderbook::{Random, walk::Snake, walk::Step};
///
/// let mut random = Random::new(7);
/// let mut snake = Snake::new(Grid::new(16, 16)).with_length(5);
/// snake.drop_apple(cell(1, 2));
/// for _ in 0..50 {
///     if snake.step(&mut random) == Step::Trapped {
///         snake.reverse();
///     }
/// }
/// assert_eq!((snake.eaten(), snake.body().len()), (1, 6));
/// ```
#[derive(Debug, Clone)]
pub struct Snake(Garden);

impl Snake {
    /// One cell in the middle of a [`Grid`](crate::grid::Grid) or a [`Maze`], with no cap.
    pub fn new(board: impl Into<Maze>) -> Self {
        // Only a second snake would start by chance.
        Self(Garden::new(board.into(), 1, &mut Random::new(0)))
    }

    /// The same, capped at `length` cells.
    #[must_use]
    pub fn with_length(self, length: usize) -> Self {
        Self(self.0.with_length(length))
    }

    /// Changes the cap, not counting apples. What is too long goes at once.
    pub fn set_length(&mut self, length: usize) {
        self.0.set_length(0, length);
    }

    /// The share of steps, from 0 to 1, that head for the nearest apple. At first it is all of them.
    pub fn set_appetite(&mut self, appetite: f64) {
        self.0.set_appetite(appetite);
    }

    /// Steps towards the nearest apple if it is hungry and can reach one, and else to any free cell, chosen evenly.
    pub fn step(&mut self, random: &mut Random) -> Step {
        self.0.step(0, random)
    }

    /// Steps where you say, for a walk by rules of your own. `None` if `to` is not a free cell beside the head.
    ///
    /// ```
    /// # use wanderbook::{grid::Direction, grid::Grid, walk::Snake, walk::Step};
    /// let mut snake = Snake::new(Grid::new(9, 9));
    /// assert_eq!(snake.step_to(snake.head().step(Direction::East)), Some(Step::Moved));
    /// assert_eq!(snake.step_to(snake.head().step(Direction::West)), None);
    /// ```
    pub fn step_to(&mut self, to: Cell) -> Option<Step> {
        self.0.step_to(0, to)
    }

    /// Makes the tail the head, which frees it unless both ends are trapped.
    pub fn reverse(&mut self) {
        self.0.reverse(0);
    }

    /// Starts again in the middle, as one cell that has eaten nothing. The apples stay.
    pub fn restart(&mut self) {
        self.0.restart(0);
    }

    /// Returns false if the cell is a wall, is off the grid or has an apple already.
    pub fn drop_apple(&mut self, cell: Cell) -> bool {
        self.0.drop_apple(cell)
    }

    /// Returns false if there was none.
    pub fn remove_apple(&mut self, cell: Cell) -> bool {
        self.0.remove_apple(cell)
    }

    /// The cells that have an apple, column by column.
    pub fn apples(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.0.apples()
    }

    /// The cell that leads.
    pub fn head(&self) -> Cell {
        self.only().head()
    }

    /// The cells that it covers, head first.
    pub fn body(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        self.only().cells()
    }

    /// The cell that the tail left in the last step, if it left one. A drawing needs it to glide.
    pub fn vacated(&self) -> Option<Cell> {
        self.only().vacated()
    }

    /// How many apples it has eaten since it started.
    pub fn eaten(&self) -> usize {
        self.only().eaten()
    }

    /// Whether the head could go there: it is on the grid, and is neither wall nor snake.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.0.is_free(cell)
    }

    /// Whether no cell beside the head is free.
    pub fn is_trapped(&self) -> bool {
        self.0.is_trapped(0)
    }

    /// The grid and its walls.
    pub fn maze(&self) -> &Maze {
        self.0.maze()
    }

    fn only(&self) -> &Body {
        &self.0.snakes()[0]
    }
}
