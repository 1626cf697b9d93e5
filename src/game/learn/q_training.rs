//! Tabular Q-learning.

use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::q::{QAgent, Table, View, turns};
use super::training::{Generation, Purpose, TRIAL_GAMES, mean, rounded, seed_for};
use crate::error::Result;
use crate::game::play::Play;
use crate::game::{Game, State};
use crate::math::Random;

const APPLE_REWARD: f64 = 1.0;
const DEATH_REWARD: f64 = -3.0;
/// The rate and the exploring are halved after this many generations, a third after twice as many, and so on.
const SETTLING: f64 = 3.0;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Learning {
    /// Games in a generation.
    pub episodes: usize,
    pub rate: f64,
    pub discount: f64,
    pub explore: f64,
}

impl Learning {
    pub const USUAL: Self = Self { episodes: 2000, rate: 0.03, discount: 0.9, explore: 0.05 };
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct QLearner {
    seed: u32,
    learning: Learning,
    table: Table,
    pub champion: Option<Table>,
    pub history: Vec<Generation>,
}

/// Exploring into a wall teaches little, and ends the game before the snake is long enough to learn from.
fn harmless(state: &State, column: usize) -> Option<usize> {
    state.can_enter(state.head().step(turns(state)[column]), 1).then_some(column)
}

impl QLearner {
    pub fn new(seed: u32, learning: Learning) -> Self {
        Self { seed, learning, table: Table::default(), champion: None, history: Vec::new() }
    }

    /// Learns for one generation, and puts the result on trial. If `may_go_on` fails, nothing has changed.
    pub(crate) fn generation(&mut self, fresh: &Game, may_go_on: impl Fn() -> Result<()> + Sync) -> Result<()> {
        // Each game learns from the last, so these cannot be shared among threads.
        let (mut table, mut lengths, mut moves) = (self.table.clone(), Vec::new(), 0);
        for episode in 0..self.learning.episodes {
            may_go_on()?;
            let game = self.episode(&mut table, fresh, episode);
            lengths.push(game.state().length() as f64);
            moves += game.state().steps();
        }
        let candidate = Arc::new(Table(table.0.iter().map(|row| row.map(rounded)).collect()));
        let trial = |game: usize| {
            let mut play =
                Play::new(fresh, seed_for(Purpose::Trial, self.seed, 0, game), QAgent::new(Arc::clone(&candidate)));
            play.finish(&may_go_on).map(|_| play.game.state().length() as f64)
        };
        let length = mean((0..4 * TRIAL_GAMES).into_par_iter().map(trial).collect::<Result<Vec<_>>>()?);
        let record = self.history.last().map_or(0.0, |last| last.champion);
        if length > record {
            self.champion = Some(Arc::unwrap_or_clone(candidate));
        }
        let best = lengths.iter().copied().fold(0.0, f64::max);
        self.history.push(Generation { best, mean: mean(lengths), champion: length.max(record), moves });
        self.table = table;
        Ok(())
    }

    fn episode(&self, table: &mut Table, fresh: &Game, episode: usize) -> Game {
        let seed = |purpose: Purpose| seed_for(purpose, self.seed, self.history.len(), episode);
        let (mut game, mut random) = (fresh.reseeded(seed(Purpose::Learning)), Random::new(seed(Purpose::Choosing)));
        let settled = 1.0 + self.history.len() as f64 / SETTLING;
        let (mut survey, patience) = (None, 2 * game.state().grid().area() as u64);
        let mut view = View::of(game.state(), &mut survey);
        while !game.is_over() && game.state().hunger() < patience {
            let column = if random.chance(self.learning.explore / settled) {
                harmless(game.state(), random.below(3))
            } else {
                None
            };
            let column = column.unwrap_or(table.best(view));
            game.step(Some(turns(game.state())[column]));
            let (next, worth) = if game.state().is_alive() {
                let next = View::of(game.state(), &mut survey);
                let reward = if game.state().just_ate() { APPLE_REWARD } else { 0.0 };
                (next, reward + self.learning.discount * table.0[next.0][table.best(next)])
            } else {
                (view, DEATH_REWARD)
            };
            let known = &mut table.0[view.0][column];
            *known += self.learning.rate / settled * (worth - *known);
            view = next;
        }
        game
    }
}
