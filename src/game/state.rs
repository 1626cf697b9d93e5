//! A position in a game of Snake, and what one step does to it.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::error::{Result, fail};
use crate::grid::{Cell, Direction, Grid, Maze, cell};
use crate::params::choices;

choices! {
    /// Whether the head may enter the cell that the tail is leaving.
    #[non_exhaustive]
    pub enum TailRule {
        /// It may not.
        Strict = "strict",
        /// It may.
        Vacate = "vacate",
    }
}

/// In `entered`: later than any step, so always in the way.
const WALL: u64 = u64::MAX;

/// All that a player may know. Clone it and step the clone to look ahead.
#[derive(Debug, Clone)]
pub struct State {
    maze: Arc<Maze>,
    grid: Grid,
    tail_rule: TailRule,
    /// Head first.
    body: VecDeque<Cell>,
    /// For each cell, the `clock` when the head last entered it. The body is the cells with the latest.
    entered: Vec<u64>,
    clock: u64,
    direction: Direction,
    pub(super) apple: Option<Cell>,
    alive: bool,
    last_meal: Option<u64>,
}

/// The `clock` before the first step: the tail has 1 and the head 2.
const START: u64 = 2;

impl State {
    pub(super) fn new(maze: Arc<Maze>, tail_rule: TailRule) -> Result<Self> {
        let Some((head, direction)) = start(&maze) else {
            fail!("there is no room to play: a snake needs 3 open cells that touch")
        };
        let (grid, tail) = (maze.grid(), head.step(direction.opposite()));
        let mut entered = vec![0; grid.area()];
        maze.walls().for_each(|wall| entered[grid.index(wall)] = WALL);
        (entered[grid.index(tail)], entered[grid.index(head)]) = (START - 1, START);
        // With room for the longest snake, no step allocates.
        let mut body = VecDeque::with_capacity(grid.area() + 1);
        body.extend([head, tail]);
        Ok(Self {
            maze,
            grid,
            tail_rule,
            body,
            entered,
            clock: START,
            direction,
            apple: None,
            alive: true,
            last_meal: None,
        })
    }

    /// Takes one step. `None`, or the way straight back, goes straight on. A fatal step moves nothing.
    ///
    /// An apple that is eaten is not replaced: only a [`Game`](super::Game) knows where the next will be.
    #[inline]
    pub fn step(&mut self, turn: Option<Direction>) {
        if !self.alive {
            return;
        }
        self.direction = turn.filter(|&turn| turn != self.direction.opposite()).unwrap_or(self.direction);
        let next = self.head().step(self.direction);
        self.alive = self.can_enter(next, 1);
        if !self.alive {
            return;
        }
        self.clock += 1;
        self.entered[self.grid.index(next)] = self.clock;
        self.body.push_front(next);
        if self.apple == Some(next) {
            (self.apple, self.last_meal) = (None, Some(self.clock));
        } else {
            self.body.pop_back();
        }
    }

    /// Whether the head may enter `cell` with its `step`th step from now, if it eats nothing on the way.
    #[inline]
    pub fn can_enter(&self, cell: Cell, step: usize) -> bool {
        self.steps_until_open(cell) <= step as u64
    }

    /// The first step with which the head may enter `cell`, or more than any game has.
    #[inline]
    pub(crate) fn steps_until_open(&self, cell: Cell) -> u64 {
        if !self.grid.contains(cell) {
            return WALL / 2;
        }
        let from_tail = self.entered[self.grid.index(cell)].saturating_sub(self.clock - self.body.len() as u64);
        from_tail.saturating_add(u64::from(self.tail_rule == TailRule::Strict))
    }

    /// Those of straight on, left and right that are not fatal, in that order.
    #[inline]
    pub fn safe_moves(&self) -> impl Iterator<Item = Direction> + Clone {
        let turns = [self.direction, self.direction.left(), self.direction.right()];
        turns.into_iter().filter(|&turn| self.can_enter(self.head().step(turn), 1))
    }

    /// Whether the snake is on this cell.
    #[inline]
    pub fn is_body(&self, cell: Cell) -> bool {
        self.grid.contains(cell)
            && (self.clock + 1 - self.body.len() as u64..WALL).contains(&self.entered[self.grid.index(cell)])
    }

    /// The snake's cells, head first.
    pub fn body(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        self.body.iter().copied()
    }

    /// The first cell of the body.
    #[inline]
    pub fn head(&self) -> Cell {
        self.body[0]
    }

    /// The last cell of the body.
    #[inline]
    pub fn tail(&self) -> Cell {
        self.body[self.body.len() - 1]
    }

    /// How many cells the body has.
    #[inline]
    pub fn length(&self) -> usize {
        self.body.len()
    }

    /// The way that the snake last went, or tried to.
    #[inline]
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Where the apple is. In a game that is not won, there is one.
    #[inline]
    pub fn apple(&self) -> Option<Cell> {
        self.apple
    }

    /// False after a fatal step.
    #[inline]
    pub fn is_alive(&self) -> bool {
        self.alive
    }

    /// Whether the last step ate the apple.
    #[inline]
    pub fn just_ate(&self) -> bool {
        self.alive && self.last_meal == Some(self.clock)
    }

    /// How many steps the snake has survived.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.clock - START
    }

    /// How many steps it has taken since it last ate.
    #[inline]
    pub fn hunger(&self) -> u64 {
        self.clock - self.last_meal.unwrap_or(START)
    }

    /// The walls.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// The board's size.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The rule that this game is played by.
    pub fn tail_rule(&self) -> TailRule {
        self.tail_rule
    }

    /// A plain clone has only as much room as its body needs now.
    pub(super) fn with_room_to_grow(&self) -> Self {
        let mut copy = self.clone();
        copy.body.reserve(self.grid.area() + 1 - self.body.len());
        copy
    }

    pub(super) fn set_tail_rule(&mut self, tail_rule: TailRule) {
        self.tail_rule = tail_rule;
    }

    /// Changes any cell that is on the board and not under the snake.
    pub(super) fn edit(&mut self, cell: Cell, edit: fn(&mut Maze, Cell)) {
        if self.grid.contains(cell) && !self.is_body(cell) {
            edit(Arc::make_mut(&mut self.maze), cell);
            self.entered[self.grid.index(cell)] = if self.maze.is_open(cell) { 0 } else { WALL };
        }
    }
}

/// Where the head starts and which way it faces: the usual place, a marked cell, or in the largest region.
fn start(maze: &Maze) -> Option<(Cell, Direction)> {
    let room_ahead = |head: Cell, facing: Direction| {
        std::iter::successors(Some(head), |cell| Some(cell.step(facing)))
            .skip(1)
            .take(8)
            .take_while(|&cell| maze.is_open(cell))
            .count()
    };
    let works = |&(head, facing): &(Cell, Direction)| {
        let can_move = [facing, facing.left(), facing.right()].into_iter().any(|turn| maze.is_open(head.step(turn)));
        maze.is_open(head) && maze.is_open(head.step(facing.opposite())) && can_move
    };
    let roomiest = |starts: &mut dyn Iterator<Item = (Cell, Direction)>| {
        starts.filter(works).min_by_key(|&(head, facing)| std::cmp::Reverse(room_ahead(head, facing)))
    };
    let on_mark = || {
        let (mark, facing) = maze.mark?;
        let as_marked = facing.map(|facing| (mark, facing)).filter(works);
        // At the end of a corridor there is no room behind the mark, so the tail goes on it.
        let beside = || roomiest(&mut Direction::ALL.into_iter().map(|facing| (mark.step(facing), facing)));
        let facing_room = |&(head, facing): &(Cell, Direction)| room_ahead(head, facing) > 0;
        as_marked
            .or_else(|| roomiest(&mut Direction::ALL.into_iter().map(|facing| (mark, facing))).filter(facing_room))
            .or_else(beside)
    };
    let anywhere = || {
        roomiest(&mut maze.largest_region().into_iter().flat_map(|head| Direction::ALL.map(|facing| (head, facing))))
    };
    Some((cell(1, maze.grid().rows() / 2), Direction::East)).filter(works).or_else(on_mark).or_else(anywhere)
}
