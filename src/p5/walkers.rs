//! The snakes and games that a script has made. It knows each by its number.

use crate::error::{Error, Result, fail, unknown};
use crate::game::agents::{Contestant, Thinker};
use crate::game::{Agent, Game, TailRule};
use crate::grid::{Direction, Grid, Maze};
use crate::math::Random;
use crate::params::Asset;
use crate::walk::Snake;

const LONGEST_SIDE: f64 = 256.0;
/// Of all their grids together. None is ever let go of.
const MOST_CELLS: usize = 20_000_000;
/// In cells: what even the smallest costs.
const OVERHEAD: usize = 100;

pub struct Walkers {
    /// Apart from p5's own, so that a step changes nothing that `random` gives.
    pub random: Random,
    snakes: Vec<Snake>,
    games: Vec<Contest>,
    cells: usize,
}

/// A game, and the built-in agent that plays it, if one does.
pub struct Contest {
    pub game: Game,
    contestant: Contestant,
    agent: Option<Box<dyn Thinker>>,
    random: Random,
}

fn stale() -> Error {
    Error::new("this is not a snake or a game that `new` has made")
}

impl Walkers {
    pub fn new(seed: u32) -> Self {
        Self { random: Random::new(seed.into()), snakes: Vec::new(), games: Vec::new(), cells: 0 }
    }

    fn grid(&mut self, cols: f64, rows: f64) -> Result<Grid> {
        if ![cols, rows].iter().all(|side| (1.0..=LONGEST_SIDE).contains(side)) {
            fail!("a snake's grid must be from 1 to {LONGEST_SIDE} cells a side, not {cols} by {rows}");
        }
        let grid = Grid::new(cols as i32, rows as i32);
        self.cells += grid.area() + OVERHEAD;
        if self.cells > MOST_CELLS {
            fail!("this sketch has made too many snakes and games; make them in `setup`, and then call `restart`");
        }
        Ok(grid)
    }

    /// Returns its number.
    pub fn add_snake(&mut self, cols: f64, rows: f64) -> Result<f64> {
        let snake = Snake::new(self.grid(cols, rows)?);
        self.snakes.push(snake);
        Ok((self.snakes.len() - 1) as f64)
    }

    pub fn snake(&mut self, number: f64) -> Result<(&mut Snake, &mut Random)> {
        Ok((self.snakes.get_mut(number as usize).ok_or_else(stale)?, &mut self.random))
    }

    /// Returns its number. With the agent `human`, the script plays it.
    pub fn add_game(&mut self, cols: f64, rows: f64, agent: &str, seed: u64) -> Result<f64> {
        if !Contestant::names().contains(&agent) {
            return Err(Error::new(unknown("agent", agent, Contestant::names()).to_string()));
        }
        let contest = Contest::new(self.grid(cols, rows)?, Contestant::built_in(agent)?, seed)?;
        self.games.push(contest);
        Ok((self.games.len() - 1) as f64)
    }

    pub fn game(&mut self, number: f64) -> Result<&mut Contest> {
        self.games.get_mut(number as usize).ok_or_else(stale)
    }
}

impl Contest {
    fn new(grid: Grid, contestant: Contestant, seed: u64) -> Result<Self> {
        let game = Game::new(Maze::open(grid), TailRule::Strict, seed)?;
        Ok(Self { game, agent: contestant.agent(), contestant, random: Random::new(!seed) })
    }

    pub fn restart(&mut self, seed: u64) -> Result<()> {
        *self = Self::new(self.game.state().grid(), self.contestant.clone(), seed)?;
        Ok(())
    }

    /// An agent plans ahead, so it alone steers its game.
    pub fn step(&mut self, turn: Option<Direction>) {
        if !self.game.is_over() {
            let chosen = self.agent.as_mut().map(|agent| agent.choose(self.game.state(), &mut self.random));
            self.game.step(chosen.or(turn));
        }
    }
}
