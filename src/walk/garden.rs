//! Snakes that share a maze with some apples, and keep off themselves and each other.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::hunt::Hunt;
use crate::Random;
use crate::grid::{Cell, Maze, cell};

#[derive(Debug, Clone, Default)]
pub struct Snake {
    cells: VecDeque<Cell>,
    /// Swapping head and tail is only a matter of which end is which.
    head_is_last: bool,
    pub eaten: usize,
    /// The cell that the tail left in the last step.
    pub vacated: Option<Cell>,
    /// The way to the apple that it last hunted, from the apple back.
    pub route: Vec<Cell>,
}

impl Snake {
    pub fn head(&self) -> Cell {
        self.cell(0)
    }

    /// Head first.
    pub fn body(&self) -> impl ExactSizeIterator<Item = Cell> {
        (0..self.cells.len()).map(|from_head| self.cell(from_head))
    }

    fn cell(&self, from_head: usize) -> Cell {
        self.cells[if self.head_is_last { self.cells.len() - 1 - from_head } else { from_head }]
    }
}

#[derive(Debug, Clone)]
pub struct Garden {
    pub maze: Arc<Maze>,
    /// Each with the frame in which it was dropped.
    pub apples: BTreeMap<Cell, u64>,
    snakes: Vec<Snake>,
    under_snake: Vec<bool>,
    /// The middle, or the nearest to it that is not walled in.
    home: Cell,
    hunt: Hunt,
}

impl Garden {
    /// The first snake starts in the middle and the others anywhere, as many as there is room for.
    pub fn new(maze: Maze, snakes: usize, random: &mut Random) -> Self {
        let (grid, mut room) = (maze.grid(), maze.largest_region());
        let home = room.iter().copied().min_by_key(|cell| cell.distance(grid.center())).unwrap_or(grid.center());
        room.retain(|&cell| cell != home);
        let others = (1..snakes).map_while(|_| (!room.is_empty()).then(|| room.swap_remove(random.below(room.len()))));
        let mut garden = Self {
            maze: maze.into(),
            apples: BTreeMap::new(),
            snakes: Vec::new(),
            under_snake: vec![false; grid.area()],
            home,
            hunt: Hunt::default(),
        };
        for start in [home].into_iter().chain(others) {
            let snake = garden.hatch(start);
            garden.snakes.push(snake);
        }
        garden
    }

    fn hatch(&mut self, start: Cell) -> Snake {
        self.under_snake[self.maze.grid().index(start)] = true;
        Snake { cells: [start].into(), ..Snake::default() }
    }

    pub fn snakes(&self) -> &[Snake] {
        &self.snakes
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.maze.is_open(cell) && !self.under_snake[self.maze.grid().index(cell)]
    }

    pub fn is_trapped(&self, snake: usize) -> bool {
        !self.snakes[snake].head().neighbours().into_iter().any(|cell| self.is_free(cell))
    }

    /// One of the free cells beside the head, each as likely as the next.
    pub fn any_free_neighbour(&self, snake: usize, random: &mut Random) -> Option<Cell> {
        let mut free = self.snakes[snake].head().neighbours().into_iter().filter(|&cell| self.is_free(cell));
        free.nth(random.below(free.clone().count()))
    }

    /// The first cell of a shortest free route to the nearest apple, if any can be reached.
    pub fn towards_apple(&mut self, snake: usize, random: &mut Random) -> Option<Cell> {
        let mut hunt = std::mem::take(&mut self.hunt);
        let route =
            hunt.route(self.maze.grid(), self.snakes[snake].head(), &self.apples, |cell| self.is_free(cell), random);
        self.hunt = hunt;
        self.snakes[snake].route = route;
        self.snakes[snake].route.last().copied()
    }

    /// Moves the head to a free neighbour, and says whether it ate. `length` is the cap before any apples.
    pub fn advance(&mut self, index: usize, to: Cell, length: usize) -> bool {
        let (snake, ate) = (&mut self.snakes[index], self.apples.remove(&to).is_some());
        self.under_snake[self.maze.grid().index(to)] = true;
        if snake.head_is_last {
            snake.cells.push_back(to)
        } else {
            snake.cells.push_front(to)
        }
        if snake.route.pop() != Some(to) {
            snake.route.clear();
        }
        snake.eaten += usize::from(ate);
        snake.vacated = None;
        self.trim(index, length);
        ate
    }

    /// Drops whatever is past the cap.
    pub fn trim(&mut self, index: usize, length: usize) {
        let snake = &mut self.snakes[index];
        while snake.cells.len() > length.max(1) + snake.eaten {
            snake.vacated = if snake.head_is_last { snake.cells.pop_front() } else { snake.cells.pop_back() };
            snake.vacated.iter().for_each(|&cell| self.under_snake[self.maze.grid().index(cell)] = false);
        }
    }

    pub fn reverse(&mut self, index: usize) {
        let snake = &mut self.snakes[index];
        (snake.head_is_last, snake.vacated) = (!snake.head_is_last, None);
    }

    /// Starts a snake again, as one cell, on the free cell nearest the middle.
    pub fn restart(&mut self, index: usize) {
        let (grid, home, head) = (self.maze.grid(), self.home, self.snakes[index].head());
        self.snakes[index].cells.iter().for_each(|&cell| self.under_snake[grid.index(cell)] = false);
        let ring = |far: i32| {
            (-far..=far).flat_map(move |x| [-1, 1].map(|side| cell(home.x + x, home.y + side * (far - x.abs()))))
        };
        let start = (0..=head.distance(home) as i32).flat_map(ring).find(|&cell| self.is_free(cell));
        self.snakes[index] = self.hatch(start.unwrap_or(head));
    }
}
