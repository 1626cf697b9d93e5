//! What the two ways of training have in common.

use serde::{Deserialize, Serialize};

use crate::game::Agent;
use crate::game::play::Play;
use crate::math::Random;

/// Champions are chosen on these many games, the same ones in every generation and used for nothing else.
pub const TRIAL_GAMES: usize = 48;

/// What the numbers in a training run are used for. Each use has seeds of its own, far from the arena's.
#[derive(Debug, Clone, Copy)]
pub enum Purpose {
    Learning,
    Trial,
    Choosing,
}

pub fn seed_for(purpose: Purpose, seed: u32, generation: usize, index: usize) -> u64 {
    Random::stream(u64::from(seed) | (purpose as u64 + 1) << 32, (generation as u64) << 32 | index as u64).bits()
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Score {
    pub length: usize,
    pub moves: u64,
}

impl Score {
    pub fn of<A: Agent>(play: &Play<A>) -> Self {
        Self { length: play.game.state().length(), moves: play.moves() }
    }
}

/// One line of the history.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Generation {
    pub best: f64,
    pub mean: f64,
    /// The mean length of the champion so far, in the trial games.
    pub champion: f64,
    pub moves: u64,
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

/// Files hold four decimals, so that is what is put on trial.
pub fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}
