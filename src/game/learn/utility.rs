//! The agent that scores each move by six weighted heuristics.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::agent_file;
use super::survey::{Heuristics, Survey};
use crate::game::agents::{Contestant, Thinker, Thoughts};
use crate::game::{Agent, State};
use crate::grid::Direction;
use crate::math::Random;

/// What is taken from the weight of the distance, after as many hungry steps as the board has cells.
const PULL: f64 = 1.44;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Weights(pub [f64; 6]);

impl Weights {
    pub const NAMES: [&str; 6] = ["distance", "centre", "squareness", "compactness", "connectivity", "dead_end"];
    pub const LARGEST: f64 = 100.0;

    pub fn built_in() -> Self {
        static WEIGHTS: LazyLock<Weights> =
            LazyLock::new(|| match agent_file::read(include_str!("../../../agents/utility.toml")) {
                Ok(Contestant::Bred(weights)) => weights,
                _ => unreachable!("the built-in file holds weights"),
            });
        *WEIGHTS
    }

    /// Trained agents were bred on these scales, so changing one takes a new agent format.
    #[inline]
    fn score(self, heuristics: Heuristics, state: &State) -> f64 {
        let Heuristics { distance, centre, squareness, compactness, connectivity, dead_end } = heuristics;
        let (distance, length) = (f64::from(distance), state.length() as f64);
        let scaled =
            [distance, centre, squareness as f64 / length, compactness as f64, connectivity as f64, dead_end as f64];
        let pull = PULL * state.hunger() as f64 / state.grid().area() as f64;
        self.0.iter().zip(scaled).map(|(weight, value)| weight * value).sum::<f64>() - pull * distance
    }
}

#[derive(Debug, Clone)]
pub struct Utility {
    pub weights: Weights,
    survey: Option<Survey>,
}

impl Utility {
    pub fn new(weights: Weights) -> Self {
        Self { weights, survey: None }
    }
}

impl Agent for Utility {
    fn choose(&mut self, state: &State, random: &mut Random) -> Direction {
        let (survey, mut moves) = (Survey::follow(&mut self.survey, state), state.safe_moves());
        // A fatal move scores minus infinity, so it is taken only when there is no other.
        let mut best = (f64::NEG_INFINITY, state.direction());
        if moves.clone().count() == 1 {
            return moves.next().unwrap_or(best.1);
        }
        // Every move gets the same luck, or the probe would often decide between them.
        let luck = random.fork();
        for turn in moves {
            let head = state.head().step(turn);
            let measure = |after: &mut Survey| {
                after.measure(head, state.apple().unwrap_or(head), |after| after.any_empty_cell(&mut luck.clone()))
            };
            let score = self.weights.score(survey.after(state, head, measure), state);
            if score > best.0 {
                best = (score, turn);
            }
        }
        best.1
    }
}

impl Thinker for Utility {
    fn thoughts(&self, state: &State) -> Thoughts {
        let (mut double, mut random) = (self.clone(), Random::new(0));
        let cut_off = Survey::new(state.maze(), state.body()).dead_end_cells(state.head());
        Thoughts { cut_off, ..Thoughts::rehearsed(state, |state| double.choose(state, &mut random)) }
    }

    fn duplicate(&self) -> Box<dyn Thinker> {
        Box::new(self.clone())
    }
}
