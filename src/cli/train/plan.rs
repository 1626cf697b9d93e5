//! All that decides a training run. An agent's file ends with it.

use serde::{Deserialize, Serialize};

use crate::cli::board_flags::BoardFlags;
use crate::error::{Result, fail, unknown};
use crate::game::learn::genetic::Breeding;
use crate::game::learn::q_training::Learning;
use crate::game::{Game, TailRule};
use crate::grid::{Grid, Maze};
use crate::params::Choice;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(tag = "method", rename_all = "lowercase")]
pub enum Method {
    Genetic(Breeding),
    Q(Learning),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    #[serde(flatten)]
    pub method: Method,
    pub generations: usize,
    pub seed: u32,
    tail_rule: String,
    board: [i32; 2],
    /// The maze's text, unless it has no walls.
    map: Option<String>,
}

impl Plan {
    /// What the flags leave out comes from the run `before`, if there is one.
    pub fn new(
        board_flags: &BoardFlags,
        before: Option<&Self>,
        method: impl Fn(Option<Method>, usize) -> Method,
    ) -> Result<Self> {
        let seed = board_flags.seed.or(before.map(|before| before.seed)).unwrap_or_else(|| board_flags.seed());
        let same_place = before.filter(|_| board_flags.board.is_none() && board_flags.map.is_none());
        let maze = same_place.map_or_else(|| board_flags.maze(seed), Self::maze)?;
        let tail_rule = board_flags.tail_rule.map(TailRule::name).or(before.map(|before| before.tail_rule.as_str()));
        Ok(Self {
            method: method(before.map(|before| before.method), maze.grid().area()),
            generations: 0,
            seed,
            tail_rule: tail_rule.unwrap_or(TailRule::Strict.name()).into(),
            board: [maze.grid().cols(), maze.grid().rows()],
            map: maze.walls().next().map(|_| maze.to_string()),
        })
    }

    /// Refuses what no flag could have set.
    pub fn checked(self) -> Result<Self> {
        let are_shares = |shares: &[f64]| shares.iter().all(|share| (0.0..=1.0).contains(share));
        let in_range = match self.method {
            Method::Genetic(Breeding { population, games, alpha, survival, mutation, shift }) => {
                (2..=100_000).contains(&population)
                    && (1..=1000).contains(&games)
                    && are_shares(&[alpha / 1000.0, survival, mutation, shift / 10.0])
            }
            Method::Q(Learning { episodes, rate, discount, explore }) => {
                (1..=10_000_000).contains(&episodes) && are_shares(&[rate, discount, explore])
            }
        };
        if !in_range || self.generations == 0 {
            fail!("a setting under [training] is out of range");
        }
        Ok(self)
    }

    pub fn is_same_run(&self, other: &Self) -> bool {
        *self == Self { generations: self.generations, ..other.clone() }
    }

    fn maze(&self) -> Result<Maze> {
        self.map
            .as_ref()
            .map_or_else(|| Ok(Maze::open(Grid::new(self.board[0], self.board[1]))), |map| Maze::read(map.as_bytes()))
    }

    pub fn fresh_game(&self) -> Result<Game> {
        let tail_rule =
            TailRule::named(&self.tail_rule).ok_or_else(|| unknown("tail rule", &self.tail_rule, TailRule::NAMES))?;
        Game::new(self.maze()?, tail_rule, 0)
    }
}
