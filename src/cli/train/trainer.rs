//! Either way of training, a generation at a time.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::plan::{Method, Plan};
use crate::error::Result;
use crate::game::Game;
use crate::game::agents::Contestant;
use crate::game::learn::genetic::Genetic;
use crate::game::learn::q_training::QLearner;
use crate::game::learn::training::{Generation, Score};
use crate::game::learn::utility::Utility;
use crate::game::play::Play;
use crate::io::Progress;

#[derive(Clone, Serialize, Deserialize)]
pub enum Trainer {
    Genetic(Genetic),
    Q(QLearner),
}

impl Trainer {
    pub fn new(plan: &Plan) -> Self {
        match plan.method {
            Method::Genetic(breeding) => Self::Genetic(Genetic::new(plan.seed, breeding)),
            Method::Q(learning) => Self::Q(QLearner::new(plan.seed, learning)),
        }
    }

    /// If it is cancelled, it is left where it can go on from.
    pub fn generation(&mut self, fresh: &Game, progress: &Progress) -> Result<()> {
        let genetic = match self {
            Self::Q(learner) => return learner.generation(fresh, || progress.check()),
            Self::Genetic(genetic) => genetic,
        };
        let generation = genetic.history.len();
        while genetic.history.len() == generation {
            let score = |fixture: usize| {
                let (weights, seed) = genetic.fixture(fixture);
                let mut play = Play::new(fresh, seed, Utility::new(weights));
                play.finish(|| progress.check()).map(|_| Score::of(&play))
            };
            let scores =
                (0..genetic.fixtures()).into_par_iter().with_max_len(4).map(score).collect::<Result<Vec<_>>>()?;
            genetic.record(&scores);
        }
        Ok(())
    }

    pub fn history(&self) -> &[Generation] {
        match self {
            Self::Genetic(genetic) => &genetic.history,
            Self::Q(learner) => &learner.history,
        }
    }

    pub fn moves(&self) -> u64 {
        self.history().iter().map(|generation| generation.moves).sum()
    }

    pub fn champion(&self) -> Option<Contestant> {
        match self {
            Self::Genetic(genetic) => genetic.champion.map(Contestant::Bred),
            Self::Q(learner) => learner.champion.clone().map(|table| Contestant::Q(table.into())),
        }
    }
}
