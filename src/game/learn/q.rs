//! The agent that looks its move up in a table.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::survey::Survey;
use crate::game::agents::{Thinker, Thoughts};
use crate::game::{Agent, State};
use crate::grid::Direction;
use crate::math::Random;

/// What lies one step straight on, left or right.
const WAYS: [&str; 4] = ["open", "snug", "cramped", "fatal"];
const ALONG: [&str; 3] = ["behind", "level", "ahead"];
const ACROSS: [&str; 3] = ["left", "level", "right"];

/// All that the agent sees of a position, as a row of its table.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct View(pub usize);

impl View {
    pub const COUNT: usize = 2 * WAYS.len().pow(3) * ALONG.len() * ACROSS.len();

    pub fn of(state: &State, survey: &mut Option<Survey>) -> Self {
        let (survey, head) = (Survey::follow(survey, state), state.head());
        let prospects = turns(state).map(|turn| {
            let next = head.step(turn);
            state.can_enter(next, 1).then(|| {
                let room = survey.after(state, next, |after| after.room_from(next));
                (room, next.neighbours().into_iter().filter(|&beside| state.can_enter(beside, 1)).count())
            })
        });
        let most_room = prospects.iter().flatten().map(|&(room, _)| room).max().unwrap_or(0);
        let ways = prospects.map(|prospect| match prospect {
            None => 3,
            Some((room, _)) if room + 1 < most_room => 2,
            Some((_, exits)) => usize::from(exits < 3),
        });
        let apple = state.apple().unwrap_or(head);
        let side = |facing: Direction| {
            let step = head.step(facing);
            (((apple.x - head.x) * (step.x - head.x) + (apple.y - head.y) * (step.y - head.y)).signum() + 1) as usize
        };
        let is_shut_in = 2 * most_room < survey.empty_cells();
        let ways = ways.into_iter().fold(usize::from(is_shut_in), |row, way| row * WAYS.len() + way);
        Self((ways * ALONG.len() + side(state.direction())) * ACROSS.len() + side(state.direction().right()))
    }

    /// The key of its row in an agent's file.
    pub fn name(self) -> String {
        let (ways, apple) = (self.0 / 9, self.0 % 9);
        let room = ["free", "shut"][ways / 64];
        format!(
            "{room}_{}-{}-{}_{}-{}",
            WAYS[ways / 16 % 4],
            WAYS[ways / 4 % 4],
            WAYS[ways % 4],
            ALONG[apple / 3],
            ACROSS[apple % 3]
        )
    }
}

/// The three legal moves, in the order of a table's columns.
pub fn turns(state: &State) -> [Direction; 3] {
    [state.direction(), state.direction().left(), state.direction().right()]
}

/// For each view, what each move is thought to be worth.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Table(pub Vec<[f64; 3]>);

impl Default for Table {
    fn default() -> Self {
        Self(vec![[0.0; 3]; View::COUNT])
    }
}

impl Table {
    /// The column of the best move.
    pub fn best(&self, view: View) -> usize {
        let worth = self.0[view.0];
        (1..3).fold(0, |best, column| if worth[column] > worth[best] { column } else { best })
    }
}

#[derive(Debug, Clone)]
pub struct QAgent {
    table: Arc<Table>,
    survey: Option<Survey>,
}

impl QAgent {
    pub fn new(table: Arc<Table>) -> Self {
        Self { table, survey: None }
    }

    fn look_up(&mut self, state: &State) -> Direction {
        turns(state)[self.table.best(View::of(state, &mut self.survey))]
    }
}

impl Agent for QAgent {
    fn choose(&mut self, state: &State, _: &mut Random) -> Direction {
        self.look_up(state)
    }
}

impl Thinker for QAgent {
    fn thoughts(&self, state: &State) -> Thoughts {
        let mut double = self.clone();
        Thoughts::rehearsed(state, |state| double.look_up(state))
    }

    fn duplicate(&self) -> Box<dyn Thinker> {
        Box::new(self.clone())
    }
}
