//! The shortest way to the apple, if the snake could still follow its own tail afterwards.

use super::{Thinker, Thoughts};
use crate::error::checkpoint;
use crate::game::{Agent, State};
use crate::grid::{Cell, Direction};
use crate::math::Random;

#[derive(Debug, Clone, Default)]
pub struct Careful {
    /// The cells still to enter, the next one last, and the apple that they lead to.
    route: Vec<Cell>,
    apple: Option<Cell>,
    /// For each cell, the number of the last search that reached it.
    seen: Vec<u32>,
    search: u32,
    /// The cells reached, each with its steps and the place in this list of the one before.
    reached: Vec<(Cell, usize, usize)>,
}

impl Careful {
    /// The cells from the first that `is_goal` back to the head's neighbour, knowing when the body moves on.
    fn search(&mut self, state: &State, turns: [Direction; 4], is_goal: impl Fn(Cell) -> bool) -> Option<Vec<Cell>> {
        let (grid, neck) = (state.grid(), state.head().step(state.direction().opposite()));
        self.seen.resize(grid.area(), 0);
        self.search = self.search.wrapping_add(1);
        self.reached.clear();
        self.reached.push((state.head(), 0, 0));
        let mut from = 0;
        while let Some(&(here, steps, _)) = self.reached.get(from) {
            checkpoint();
            for next in turns.map(|turn| here.step(turn)) {
                if !state.can_enter(next, steps + 1)
                    || (steps == 0 && next == neck)
                    || self.seen[grid.index(next)] == self.search
                {
                    continue;
                }
                self.seen[grid.index(next)] = self.search;
                if is_goal(next) {
                    let back = std::iter::successors(Some(from), |&at| Some(self.reached[at].2)).take(steps);
                    return Some([next].into_iter().chain(back.map(|at| self.reached[at].0)).collect());
                }
                // Eating on the way would hold the tail back a step.
                if Some(next) != state.apple() {
                    self.reached.push((next, steps + 1, from));
                }
            }
            from += 1;
        }
        None
    }

    /// How many steps it takes, after `route`, to get into the body's wake, where the snake can circle for ever.
    fn escape(&mut self, state: &State, route: &[Cell]) -> Option<usize> {
        let mut after = state.clone();
        route.iter().rev().for_each(|&next| after.step(after.head().direction_to(next)));
        if !after.is_alive() {
            return None;
        }
        let fills_board = || after.maze().region(after.head()).len() == after.length();
        let wake = self.search(&after, Direction::ALL, |cell| after.is_body(cell));
        wake.map(|route| route.len()).or_else(|| fills_board().then_some(0))
    }

    fn plan(&mut self, state: &State, random: &mut Random) -> Vec<Cell> {
        let mut turns = Direction::ALL;
        random.shuffle(&mut turns);
        let shortest = self.search(state, turns, |cell| Some(cell) == state.apple());
        if let Some(route) = shortest.filter(|route| self.escape(state, route).is_some()) {
            return route;
        }
        // The long way round to the tail packs the body, and a little chance keeps it out of a rut.
        let (restless, head) = (state.hunger() > state.length() as u64, state.head());
        let mut worth = |next: Cell| match self.escape(state, &[next]) {
            Some(_) if restless => (1, random.below(100)),
            Some(steps) => (1, steps),
            None => (0, self.reached.len()),
        };
        state.safe_moves().map(|turn| head.step(turn)).max_by_key(|&next| worth(next)).into_iter().collect()
    }

    pub(crate) fn has_route(&self) -> bool {
        !self.route.is_empty()
    }
}

impl Agent for Careful {
    fn choose(&mut self, state: &State, random: &mut Random) -> Direction {
        let holds = |&next: &Cell| state.head().distance(next) == 1 && state.can_enter(next, 1);
        if std::mem::replace(&mut self.apple, state.apple()) != state.apple() || !self.route.last().is_some_and(holds) {
            self.route = self.plan(state, random);
        }
        self.route.pop().and_then(|next| state.head().direction_to(next)).unwrap_or(state.direction())
    }
}

impl Thinker for Careful {
    fn thoughts(&self, _: &State) -> Thoughts {
        Thoughts { route: self.route.iter().rev().copied().collect(), ..Thoughts::default() }
    }

    fn duplicate(&self) -> Box<dyn Thinker> {
        Box::new(Self { route: self.route.clone(), apple: self.apple, ..Self::default() })
    }
}
