//! The players that always win.
//!
//! Whenever it has just eaten, the body lies along a cycle through every cell, and following that cycle would
//! finish the game wherever the apples fall. A route is taken only if it hits nothing and ends the same way.

mod chart;
mod outlook;
mod planner;
mod promises;
mod rings;

use std::sync::Arc;

use self::planner::{Errand, Planner};
use self::promises::Promises;
use self::rings::{Exit, NONE, Node, Rings, Traffic};
use super::agents::careful::Careful;
use super::agents::{Thinker, Thoughts};
use super::{Agent, State, TailRule};
use crate::Random;
use crate::grid::{Cell, Direction};

/// How many ways onto a cycle are tried each time that `careful` would plan.
const TRIES_TO_JOIN: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ambition {
    FixedCycle,
    FewestMoves,
}

/// A board's rings, and the promises of a path with no steps.
type Layout = (Rings, Promises);

#[derive(Clone)]
pub struct Perfect {
    ambition: Ambition,
    /// For traffic each way round, or none if the maze does not make rings. Found at the first move.
    layouts: Option<Arc<Vec<Layout>>>,
    /// The cells still to enter, the next one last.
    route: Vec<Cell>,
    /// The layout, and the cycle in it, that the body will lie on when the route ends.
    cycle: Option<(usize, Promises)>,
    planner: Planner,
    careful: Careful,
}

impl Perfect {
    pub fn new(ambition: Ambition) -> Self {
        Self {
            ambition,
            layouts: None,
            route: Vec::new(),
            cycle: None,
            planner: Planner::default(),
            careful: Careful::default(),
        }
    }

    /// The rest of its route, and the cycle that is certain to finish the game from where that ends.
    pub fn guarantee(&self, state: &State) -> Option<(Vec<Cell>, Vec<Cell>)> {
        let (layout, cycle) = self.cycle.as_ref()?;
        let rings = &self.layouts.as_ref()?[*layout].0;
        let nodes = std::iter::successors(Some(rings.node(state.head())), |&node| Some(cycle.next(rings, node)));
        Some((
            self.route.iter().rev().copied().collect(),
            nodes.take(rings.nodes).map(|node| rings.cell(node, None)).collect(),
        ))
    }

    fn plan(&mut self, state: &State, random: &mut Random) -> Option<()> {
        let layouts = Arc::clone(self.layouts.get_or_insert_with(|| {
            let all = [Traffic::Clockwise, Traffic::Anticlockwise]
                .map(|traffic| Rings::new(state.maze(), state.head(), traffic));
            all.into_iter()
                .flatten()
                .map(|rings| (Promises::none(&rings), rings))
                .map(|(none, rings)| (rings, none))
                .collect::<Vec<_>>()
                .into()
        }));
        let mut path: Vec<Node> =
            state.body().rev().map(|cell| layouts.first().map(|(rings, _)| rings.node(cell))).collect::<Option<_>>()?;
        let cycle_through = |layout: usize, path: &[Node]| {
            let (rings, mut promises) = (&layouts[layout].0, layouts[layout].1.clone());
            promises.follow(rings, path).then(|| promises.complete(rings)).map(|()| (layout, promises))
        };
        let length = path.len();
        let held = self.cycle.take().or_else(|| (0..layouts.len()).find_map(|layout| cycle_through(layout, &path)));
        self.cycle = Some(match held {
            Some((layout, cycle)) if self.ambition == Ambition::FixedCycle => {
                let (rings, apple) = (&layouts[layout].0, layouts[layout].0.node(state.apple()?));
                while path.len() == length || path[path.len() - 1] != apple {
                    path.push(cycle.next(rings, path[path.len() - 1]));
                }
                (layout, cycle)
            }
            Some((layout, _)) => {
                let ((rings, no_promises), strict) = (&layouts[layout], state.tail_rule() == TailRule::Strict);
                let errand = Errand { rings, no_promises, body: &path, apple: rings.node(state.apple()?), strict };
                let route = Some(self.planner.plan(&errand, random)).filter(|route| !route.is_empty())?;
                path.extend(route);
                cycle_through(layout, &path[route.len() - 1..])?
            }
            None => (0..TRIES_TO_JOIN).map(|attempt| attempt % layouts.len()).find_map(|layout| {
                path.truncate(length);
                join(&layouts[layout], state, &mut path, random)
                    .and_then(|()| cycle_through(layout, &path[length - 1..]))
            })?,
        });
        self.route = path[length..].iter().rev().map(|&node| layouts[0].0.cell(node, state.apple())).collect();
        Some(())
    }
}

/// Adds steps by the rules of traffic until they are the whole body, if it can do that without eating.
fn join((rings, no_promises): &Layout, state: &State, path: &mut Vec<Node>, random: &mut Random) -> Option<()> {
    let (mut promises, apple) = (no_promises.clone(), rings.node(state.apple()?));
    let neck = rings.node(state.head().step(state.direction().opposite()));
    for step in 1..state.length() {
        let (here, wish) = (path[path.len() - 1], random.pick(&Exit::BOTH)?);
        let leads_to = |exit: Exit| rings.at(here).exits[exit as usize];
        let is_clear = |next: Node| {
            next != NONE && next != apple && (step > 1 || next != neck) && state.can_enter(rings.cell(next, None), step)
        };
        let exit = [wish, wish.other()]
            .into_iter()
            .find(|&exit| is_clear(leads_to(exit)) && promises.take(rings, here, exit))?;
        path.push(leads_to(exit));
    }
    Some(())
}

impl Agent for Perfect {
    fn choose(&mut self, state: &State, random: &mut Random) -> Direction {
        if self.route.is_empty() && !self.careful.has_route() {
            self.plan(state, random);
        }
        let planned =
            self.route.pop().filter(|&next| state.can_enter(next, 1)).and_then(|next| state.head().direction_to(next));
        planned.unwrap_or_else(|| {
            (self.route, self.cycle) = (Vec::new(), None);
            self.careful.choose(state, random)
        })
    }
}

impl Thinker for Perfect {
    fn thoughts(&self, state: &State) -> Thoughts {
        let Some(layouts) = &self.layouts else { return Thoughts::default() };
        let Some((layout, cycle)) = &self.cycle else {
            let remark = if layouts.is_empty() {
                "no cycle found in this maze: playing as careful"
            } else {
                "not yet on a cycle: playing as careful"
            };
            return Thoughts { remark: Some(remark), ..self.careful.thoughts(state) };
        };
        let rings = &layouts[*layout].0;
        let open = rings.gates.iter().zip(&cycle.gates).filter(|(_, exit)| **exit == Some(Exit::Through));
        let tree = open.map(|(gate, _)| gate.rings.map(|ring| rings.blocks[ring as usize])).collect();
        Thoughts { route: self.route.iter().rev().copied().collect(), tree, ..Thoughts::default() }
    }

    fn duplicate(&self) -> Box<dyn Thinker> {
        Box::new(self.clone())
    }
}
