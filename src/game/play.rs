//! An agent playing one game to its end.

use serde::Serialize;

use super::{Agent, Game};
use crate::error::Result;
use crate::grid::Cell;
use crate::math::Random;

/// A snake that goes this many times the board's cells without eating has stalled.
const PATIENCE: u64 = 10;
const AGENT_STREAM: u64 = 1;
/// Steps between looks at whether to give up.
const STINT: u64 = 4096;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Won,
    Died,
    Stalled,
}

/// Enough for anyone to referee a game.
#[derive(Debug, Clone, Default)]
pub struct Record {
    pub apples: Vec<Cell>,
    pub moves: String,
}

#[derive(Debug, Clone)]
pub struct Play<A> {
    pub game: Game,
    pub agent: A,
    pub most_moves: u64,
    pub record: Option<Record>,
    random: Random,
}

impl<A: Agent> Play<A> {
    /// `fresh` is a game in which no step has been taken.
    pub fn new(fresh: &Game, seed: u64, agent: A) -> Self {
        Self {
            game: fresh.reseeded(seed),
            agent,
            most_moves: u64::MAX,
            record: None,
            random: Random::stream(seed, AGENT_STREAM),
        }
    }

    /// A fatal one counts too.
    pub fn moves(&self) -> u64 {
        self.game.state().steps() + u64::from(!self.game.state().is_alive())
    }

    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        let state = self.game.state();
        if self.game.is_over() {
            return Some(if state.is_alive() { Outcome::Won } else { Outcome::Died });
        }
        (state.hunger() >= PATIENCE * state.grid().area() as u64 || state.steps() >= self.most_moves)
            .then_some(Outcome::Stalled)
    }

    /// Takes up to `steps` steps, and says how many it took.
    pub fn advance(&mut self, steps: u64) -> u64 {
        let mut taken = 0;
        while taken < steps && self.outcome().is_none() {
            self.game.step(Some(self.agent.choose(self.game.state(), &mut self.random)));
            if let Some(record) = &mut self.record {
                record.moves.push(self.game.state().direction().letter());
                record.apples.extend(self.game.state().apple().filter(|_| self.game.state().just_ate()));
            }
            taken += 1;
        }
        taken
    }

    /// Plays to the end, unless `may_go_on` fails first.
    pub fn finish(&mut self, may_go_on: impl Fn() -> Result<()>) -> Result<Outcome> {
        loop {
            may_go_on()?;
            self.advance(STINT);
            if let Some(outcome) = self.outcome() {
                return Ok(outcome);
            }
        }
    }
}
