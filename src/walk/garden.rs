//! Snakes that share a maze with some apples, and keep off themselves and each other.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Body;
use super::hunt::Hunt;
use crate::error::checkpoint;
use crate::grid::{Cell, Maze, cell};
use crate::math::Random;

/// What came of a snake's step.
///
/// ```
/// use wanderbook::{Random, grid::Grid, walk::Snake, walk::Step};
///
/// let mut snake = Snake::new(Grid::new(1, 1));
/// assert_eq!(snake.step(&mut Random::new(7)), Step::Trapped);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// It went to a free cell.
    Moved,
    /// It went to a cell with an apple, and may now be one cell longer.
    Ate,
    /// No cell beside its head is free, so it stayed.
    Trapped,
}

/// Several [`Snake`](super::Snake)s that share a maze and its apples, and keep off each other.
///
/// Each goes by its index in [`snakes`](Self::snakes). Any other index panics, as it would in a slice.
///
/// ```
/// use wanderbook::grid::{Grid, Maze, cell};
/// use wanderbook::{Random, walk::Garden, walk::Step};
///
/// let mut random = Random::new(7);
/// let mut garden = Garden::new(Maze::open(Grid::new(20, 20)), 3, &mut random).with_length(8);
/// garden.drop_apple(cell(2, 2));
/// for _ in 0..100 {
///     for snake in 0..garden.snakes().len() {
///         if garden.step(snake, &mut random) == Step::Trapped {
///             garden.restart(snake);
///         }
///     }
/// }
/// assert_eq!(garden.apples().len(), 0);
/// ```
#[derive(Debug, Clone)]
pub struct Garden {
    maze: Arc<Maze>,
    apples: BTreeSet<Cell>,
    appetite: f64,
    snakes: Vec<Body>,
    under_snake: Vec<bool>,
    /// The middle, or the nearest to it that is not walled in.
    home: Cell,
    hunt: Hunt,
}

impl Garden {
    /// Snakes of one cell, with no cap. The first is in the middle and the others anywhere, as many as have room.
    pub fn new(maze: Maze, snakes: usize, random: &mut Random) -> Self {
        let (grid, mut room) = (maze.grid(), maze.largest_region());
        let home = room.iter().copied().min_by_key(|cell| cell.distance(grid.center())).unwrap_or(grid.center());
        room.retain(|&cell| cell != home);
        let others = (1..snakes).map_while(|_| (!room.is_empty()).then(|| room.swap_remove(random.below(room.len()))));
        let snakes: Vec<Body> = [home].into_iter().chain(others).map(|start| Body::new(start, usize::MAX)).collect();
        let mut under_snake = vec![false; grid.area()];
        snakes.iter().for_each(|snake| under_snake[grid.index(snake.head())] = true);
        let (apples, hunt) = (BTreeSet::new(), Hunt::default());
        Self { maze: maze.into(), apples, appetite: 1.0, snakes, under_snake, home, hunt }
    }

    /// The same, with every snake capped at `length` cells.
    #[must_use]
    pub fn with_length(mut self, length: usize) -> Self {
        (0..self.snakes.len()).for_each(|snake| self.set_length(snake, length));
        self
    }

    /// Caps one snake at `length` cells, and one more for each apple that it has eaten. What is too long goes at once.
    #[track_caller]
    pub fn set_length(&mut self, snake: usize, length: usize) {
        self.snakes[snake].length = length;
        self.trim(snake);
    }

    /// The share of steps, from 0 to 1, that head for the nearest apple. At first it is all of them.
    pub fn set_appetite(&mut self, appetite: f64) {
        self.appetite = appetite;
    }

    /// The grid and its walls.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The snakes. There is always at least one.
    pub fn snakes(&self) -> &[Body] {
        &self.snakes
    }

    /// The cells that have an apple, column by column.
    pub fn apples(&self) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.apples.iter().copied()
    }

    /// Returns false if the cell is a wall, is off the grid or has an apple already.
    pub fn drop_apple(&mut self, cell: Cell) -> bool {
        self.maze.is_open(cell) && self.apples.insert(cell)
    }

    /// Returns false if there was none.
    pub fn remove_apple(&mut self, cell: Cell) -> bool {
        self.apples.remove(&cell)
    }

    /// Whether a head could go there: it is on the grid, and is neither wall nor snake.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.maze.is_open(cell) && !self.under_snake[self.maze.grid().index(cell)]
    }

    /// Whether no cell beside the head is free.
    #[track_caller]
    pub fn is_trapped(&self, snake: usize) -> bool {
        !self.snakes[snake].head().neighbours().into_iter().any(|cell| self.is_free(cell))
    }

    /// Steps towards the nearest apple if it is hungry and can reach one, and else to any free cell, chosen evenly.
    #[track_caller]
    pub fn step(&mut self, snake: usize, random: &mut Random) -> Step {
        checkpoint();
        let hunted = if random.chance(self.appetite) { self.towards_apple(snake, random) } else { None };
        let next = hunted.or_else(|| self.any_free_neighbour(snake, random));
        next.and_then(|next| self.step_to(snake, next)).unwrap_or(Step::Trapped)
    }

    /// Steps where you say, for a walk by rules of your own. `None` if `to` is not a free cell beside the head.
    #[track_caller]
    pub fn step_to(&mut self, snake: usize, to: Cell) -> Option<Step> {
        if !self.is_free(to) || self.snakes[snake].head().distance(to) != 1 {
            return None;
        }
        let ate = self.apples.remove(&to);
        self.under_snake[self.maze.grid().index(to)] = true;
        self.snakes[snake].grow_into(to);
        self.snakes[snake].eaten += usize::from(ate);
        self.trim(snake);
        Some(if ate { Step::Ate } else { Step::Moved })
    }

    /// Makes the tail the head, which frees most snakes that are trapped.
    #[track_caller]
    pub fn reverse(&mut self, snake: usize) {
        self.snakes[snake].reverse();
    }

    /// Starts a snake again, as one cell that has eaten nothing, on the free cell nearest the middle.
    #[track_caller]
    pub fn restart(&mut self, snake: usize) {
        let (grid, home, head) = (self.maze.grid(), self.home, self.snakes[snake].head());
        self.snakes[snake].cells().for_each(|cell| self.under_snake[grid.index(cell)] = false);
        let ring = |far: i32| {
            (-far..=far).flat_map(move |x| [-1, 1].map(|side| cell(home.x + x, home.y + side * (far - x.abs()))))
        };
        let start = (0..=head.distance(home) as i32).flat_map(ring).find(|&cell| self.is_free(cell)).unwrap_or(head);
        self.under_snake[grid.index(start)] = true;
        self.snakes[snake] = Body::new(start, self.snakes[snake].length);
    }

    #[track_caller]
    fn any_free_neighbour(&self, snake: usize, random: &mut Random) -> Option<Cell> {
        let mut free = self.snakes[snake].head().neighbours().into_iter().filter(|&cell| self.is_free(cell));
        free.nth(random.below(free.clone().count()))
    }

    /// The first cell of a shortest free route to the nearest apple, if any can be reached.
    #[track_caller]
    fn towards_apple(&mut self, snake: usize, random: &mut Random) -> Option<Cell> {
        let mut hunt = std::mem::take(&mut self.hunt);
        let route =
            hunt.route(self.maze.grid(), self.snakes[snake].head(), &self.apples, |cell| self.is_free(cell), random);
        self.hunt = hunt;
        self.snakes[snake].route = route;
        self.snakes[snake].route.last().copied()
    }

    #[track_caller]
    fn trim(&mut self, snake: usize) {
        while let Some(cell) = self.snakes[snake].shed() {
            self.under_snake[self.maze.grid().index(cell)] = false;
        }
    }
}
