//! Two agents that look one step ahead.

use super::{Thinker, Thoughts};
use crate::game::{Agent, State};
use crate::grid::Direction;
use crate::math::Random;

/// Any move that is not fatal.
#[derive(Clone)]
pub struct Wanderer;

impl Agent for Wanderer {
    fn choose(&mut self, state: &State, random: &mut Random) -> Direction {
        state.safe_moves().nth(random.below(state.safe_moves().count())).unwrap_or(state.direction())
    }
}

impl Thinker for Wanderer {
    fn thoughts(&self, _: &State) -> Thoughts {
        Thoughts::default()
    }

    fn duplicate(&self) -> Box<dyn Thinker> {
        Box::new(Self)
    }
}

/// The move that is not fatal and ends nearest the apple.
#[derive(Clone)]
pub struct Greedy;

fn nearest(state: &State) -> Direction {
    let distance = |&turn: &Direction| state.apple().map(|apple| apple.distance(state.head().step(turn)));
    state.safe_moves().min_by_key(distance).unwrap_or(state.direction())
}

impl Agent for Greedy {
    fn choose(&mut self, state: &State, _: &mut Random) -> Direction {
        nearest(state)
    }
}

impl Thinker for Greedy {
    fn thoughts(&self, state: &State) -> Thoughts {
        Thoughts::rehearsed(state, nearest)
    }

    fn duplicate(&self) -> Box<dyn Thinker> {
        Box::new(Self)
    }
}

impl Thoughts {
    /// The route of an agent that keeps no plan, found by playing on for a while in a copy of the game.
    pub(crate) fn rehearsed(state: &State, mut choose: impl FnMut(&State) -> Direction) -> Self {
        let (mut state, grid) = (state.clone(), state.grid());
        let mut next = || {
            state.apple().filter(|_| state.is_alive())?;
            state.step(Some(choose(&state)));
            state.is_alive().then(|| state.head())
        };
        Self {
            route: std::iter::from_fn(&mut next).take((grid.cols() + grid.rows()).min(128) as usize).collect(),
            ..Self::default()
        }
    }
}
