//! Cycles of any shape. They allow shorter routes than a tree's, and fit more mazes, but must be searched for.

mod arrivals;
mod floor;
mod roamer;
mod weaver;

use std::sync::Arc;

use self::floor::{Floor, Node};
use self::roamer::{Errand, Roamer};
use self::weaver::{Cycle, Weaver};
use super::Ambition;
use crate::game::{State, TailRule};
use crate::grid::Cell;
use crate::math::Random;

/// How often the weaver may shake a cycle that will not close, when it has no earlier one to start from.
const SHAKES_TO_BEGIN: usize = 60;

#[derive(Clone)]
pub struct FreeStyle {
    floor: Option<Arc<Floor>>,
    /// The cycle that the body will lie on when the last route ends.
    held: Option<Cycle>,
    roamer: Roamer,
}

impl FreeStyle {
    pub fn new(state: &State) -> Self {
        Self { floor: Floor::new(state.maze(), state.head()).map(Arc::new), held: None, roamer: Roamer::default() }
    }

    /// The cells of a safe route to the apple that ends on a cycle, if one can be found through the body.
    pub fn plan(&mut self, state: &State, ambition: Ambition, random: &mut Random) -> Option<Vec<Cell>> {
        let floor = self.floor.as_deref()?;
        let body: Vec<Node> = state.body().rev().map(|cell| floor.node(cell)).collect::<Option<_>>()?;
        let apple = floor.node(state.apple()?)?;
        let mut cycle =
            self.held.take().filter(|cycle| cycle.carries(floor, &body)).or_else(|| {
                Weaver::default().weave(floor, &Cycle::none(floor), &body, SHAKES_TO_BEGIN, random).cloned()
            })?;
        let mut route: Vec<Node> = cycle
            .onwards(floor, body[body.len() - 2], body[body.len() - 1])
            .take_while(|&node| node != apple)
            .collect();
        route.push(apple);
        if ambition == Ambition::FewestMoves && body.len() + 1 < floor.len() {
            let errand = Errand { floor, body: &body, apple, strict: state.tail_rule() == TailRule::Strict };
            self.roamer.improve(&errand, &mut route, &mut cycle, random);
        }
        self.held = Some(cycle);
        Some(route.into_iter().map(|node| floor.cells[node as usize]).collect())
    }

    pub fn cycle(&self) -> Option<Vec<Cell>> {
        let (floor, cycle) = (self.floor.as_deref()?, self.held.as_ref()?);
        let nodes = cycle.onwards(floor, floor.wall(), 0).take(floor.len());
        Some(nodes.map(|node| floor.cells[node as usize]).collect())
    }
}
