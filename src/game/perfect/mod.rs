//! The players that always win.
//!
//! Whenever it has just eaten, the body lies along a cycle through every cell, and following that cycle would
//! finish the game wherever the apples fall. A route is taken only if it hits nothing and ends the same way.

mod free;
mod outline;
mod sets;
mod tree;

use self::free::FreeStyle;
use self::tree::TreeStyle;
use super::agents::careful::Careful;
use super::agents::{Thinker, Thoughts};
use super::{Agent, State};
use crate::grid::{Cell, Direction};
use crate::math::Random;

/// Up to this many cells, a free cycle takes fewer moves than a tree, and is still quick to find.
const SMALL_BOARD: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ambition {
    FixedCycle,
    FewestMoves,
}

/// Which kind of cycle the body will lie on when the route ends.
#[derive(Clone, Copy)]
enum Style {
    Tree,
    Free,
}

#[derive(Clone)]
pub struct Perfect {
    ambition: Ambition,
    /// Laid out at the first move.
    styles: Option<(TreeStyle, FreeStyle)>,
    held: Option<Style>,
    /// The cells still to enter, the next one last.
    route: Vec<Cell>,
    careful: Careful,
}

impl Perfect {
    pub fn new(ambition: Ambition) -> Self {
        Self { ambition, styles: None, held: None, route: Vec::new(), careful: Careful::default() }
    }

    /// The rest of its route, and the cycle that is certain to finish the game from where that ends.
    pub fn guarantee(&self) -> Option<(Vec<Cell>, Vec<Cell>)> {
        let cycle = match (self.held?, self.styles.as_ref()?) {
            (Style::Tree, (tree, _)) => tree.cycle(),
            (Style::Free, (_, free)) => free.cycle(),
        };
        Some((self.route.iter().rev().copied().collect(), cycle?))
    }

    fn plan(&mut self, state: &State, random: &mut Random) {
        let (tree, free) = self.styles.get_or_insert_with(|| (TreeStyle::new(state), FreeStyle::new(state)));
        let is_small = self.ambition == Ambition::FewestMoves && state.grid().area() <= SMALL_BOARD;
        let order = if is_small { [Style::Free, Style::Tree] } else { [Style::Tree, Style::Free] };
        let planned = order.into_iter().find_map(|style| match style {
            Style::Tree => Some((style, tree.plan(state, self.ambition, random)?)),
            Style::Free => Some((style, free.plan(state, self.ambition, random)?)),
        });
        self.held = planned.as_ref().map(|(style, _)| *style);
        self.route = planned.into_iter().flat_map(|(_, route)| route).rev().collect();
    }
}

impl Agent for Perfect {
    fn choose(&mut self, state: &State, random: &mut Random) -> Direction {
        if self.route.is_empty() && !self.careful.has_route() {
            self.plan(state, random);
        }
        let planned =
            self.route.pop().filter(|&next| state.can_enter(next, 1)).and_then(|next| state.head().direction_to(next));
        planned.unwrap_or_else(|| {
            (self.route, self.held) = (Vec::new(), None);
            self.careful.choose(state, random)
        })
    }
}

impl Thinker for Perfect {
    fn thoughts(&self, state: &State) -> Thoughts {
        let Some((tree, free)) = &self.styles else { return Thoughts::default() };
        let tree = match self.held {
            Some(Style::Tree) => tree.branches(),
            Some(Style::Free) => {
                let cycle = free.cycle().unwrap_or_default();
                cycle.iter().zip(cycle.iter().cycle().skip(1)).map(|(&from, &to)| [[from; 2], [to; 2]]).collect()
            }
            None => {
                let remark = Some("no cycle found from here: playing as careful");
                return Thoughts { remark, ..self.careful.thoughts(state) };
            }
        };
        Thoughts { route: self.route.iter().rev().copied().collect(), tree, ..Thoughts::default() }
    }

    fn duplicate(&self) -> Box<dyn Thinker> {
        Box::new(self.clone())
    }
}
