//! A game: a state, and the secret of where the apples will be.

use std::sync::Arc;

use super::{State, TailRule};
use crate::error::{Result, checkpoint};
use crate::grid::{Cell, Direction, Maze};
use crate::math::Random;

/// A game of Snake.
///
/// ```
/// use wanderbook::game::{Game, TailRule};
/// use wanderbook::grid::{Direction, Grid, Maze, cell};
///
/// let mut game = Game::new(Maze::open(Grid::new(12, 12)), TailRule::Strict, 7)?;
/// game.step(Some(Direction::North));
/// assert_eq!(game.state().head(), cell(1, 5));
/// # Ok::<(), wanderbook::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Game {
    state: State,
    apples: Random,
    /// The cells where an apple can appear, in no order, and each one's place in that list.
    free: Vec<u32>,
    place: Vec<u32>,
}

impl Game {
    /// A new game, whose apples follow from `seed`. It fails if the maze has no room for a snake.
    pub fn new(maze: impl Into<Arc<Maze>>, tail_rule: TailRule, seed: u64) -> Result<Self> {
        let state = State::new(maze.into(), tail_rule)?;
        let mut game = Self { place: vec![0; state.grid().area()], state, apples: Random::new(seed), free: Vec::new() };
        game.survey();
        Ok(game)
    }

    /// The position.
    #[inline]
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Whether the snake fills all that it can reach.
    #[inline]
    pub fn is_won(&self) -> bool {
        self.free.is_empty()
    }

    /// Whether the game is won or the snake is dead.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.is_won() || !self.state.is_alive()
    }

    /// Takes a [step](State::step), unless the game is over, and puts out a new apple if it ate.
    #[inline]
    pub fn step(&mut self, turn: Option<Direction>) {
        checkpoint();
        if self.is_over() {
            return;
        }
        let tail = self.state.grid().index(self.state.tail());
        self.state.step(turn);
        let head = self.state.grid().index(self.state.head());
        let slot = self.place[head];
        if self.state.just_ate() {
            self.free.swap_remove(slot as usize);
            if let Some(&moved) = self.free.get(slot as usize) {
                self.place[moved as usize] = slot;
            }
            self.drop_apple();
        } else if self.state.is_alive() && head != tail {
            (self.free[slot as usize], self.place[tail]) = (tail as u32, slot);
        }
    }

    /// Changes the rule from the next step on.
    pub fn set_tail_rule(&mut self, tail_rule: TailRule) {
        self.state.set_tail_rule(tail_rule);
    }

    /// Applies [`Maze::build`] or [`Maze::clear`] to those of `cells` that are not under the snake.
    ///
    /// An apple that is built on, or walled off, moves.
    pub fn edit(&mut self, cells: impl IntoIterator<Item = Cell>, edit: fn(&mut Maze, Cell)) {
        cells.into_iter().for_each(|cell| self.state.edit(cell, edit));
        self.survey();
    }

    fn survey(&mut self) {
        let (state, grid) = (&self.state, self.state.grid());
        let region = state.maze().region(state.head());
        self.free = region.iter().filter(|&&cell| !state.is_body(cell)).map(|&cell| grid.index(cell) as u32).collect();
        (0..).zip(&self.free).for_each(|(slot, &cell)| self.place[cell as usize] = slot);
        if !state.apple().is_some_and(|apple| region.contains(&apple)) {
            self.drop_apple();
        }
    }

    /// A copy of this game with other apples to come, which saves surveying the maze again.
    pub(crate) fn reseeded(&self, seed: u64) -> Self {
        let mut game = Self {
            apples: Random::new(seed),
            state: self.state.with_room_to_grow(),
            free: self.free.clone(),
            place: self.place.clone(),
        };
        game.drop_apple();
        game
    }

    fn drop_apple(&mut self) {
        self.state.apple = self.apples.pick(&self.free).map(|index| self.state.grid().cell(index as usize));
    }
}
