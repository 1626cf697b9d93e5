//! Cycles that go round a tree of blocks. Whether a body fits one is quick to tell on a board of any size.

mod chart;
mod outlook;
mod planner;
mod promises;
mod rings;

use std::sync::Arc;

use self::planner::{Errand, Planner};
use self::promises::Promises;
use self::rings::{Exit, NONE, Node, Rings, Traffic};
use super::Ambition;
use crate::game::{State, TailRule};
use crate::grid::Cell;
use crate::math::Random;

/// How many ways onto a cycle are tried at each plan, while the body is on none.
const TRIES_TO_JOIN: usize = 16;

/// A board's rings, and the promises of a path with no steps.
type Layout = (Rings, Promises);

#[derive(Clone)]
pub struct TreeStyle {
    /// For traffic each way round, or none if the maze does not make rings.
    layouts: Arc<[Layout]>,
    /// The layout, and the cycle in it, that the body will lie on when the last route ends.
    held: Option<(usize, Promises)>,
    planner: Planner,
}

impl TreeStyle {
    pub fn new(state: &State) -> Self {
        let layout = |traffic: Traffic| {
            let rings = Rings::new(state.maze(), state.head(), traffic)?;
            let no_promises = Promises::none(&rings);
            Some((rings, no_promises))
        };
        let layouts = [Traffic::Clockwise, Traffic::Anticlockwise].into_iter().filter_map(layout).collect();
        Self { layouts, held: None, planner: Planner::default() }
    }

    /// The cells of a safe route that ends on a cycle: at the apple, if the body is on one already.
    pub fn plan(&mut self, state: &State, ambition: Ambition, random: &mut Random) -> Option<Vec<Cell>> {
        let (layouts, any_rings) = (&self.layouts, &self.layouts.first()?.0);
        let mut path: Vec<Node> = state.body().rev().map(|cell| any_rings.node(cell)).collect();
        let (length, apple) = (path.len(), any_rings.node(state.apple()?));
        let cycle_through = |layout: usize, path: &[Node]| {
            let (rings, mut promises) = (&layouts[layout].0, layouts[layout].1.clone());
            promises.follow(rings, path).then(|| promises.complete(rings)).map(|()| (layout, promises))
        };
        let is_on = |(layout, cycle): &(usize, Promises)| {
            path.windows(2).all(|step| cycle.next(&layouts[*layout].0, step[0]) == step[1])
        };
        let held = self.held.take().filter(is_on);
        self.held = Some(match held.or_else(|| (0..layouts.len()).find_map(|layout| cycle_through(layout, &path))) {
            Some((layout, cycle)) if ambition == Ambition::FixedCycle => {
                while path.len() == length || path[path.len() - 1] != apple {
                    path.push(cycle.next(&layouts[layout].0, path[path.len() - 1]));
                }
                (layout, cycle)
            }
            Some((layout, _)) => {
                let ((rings, no_promises), strict) = (&layouts[layout], state.tail_rule() == TailRule::Strict);
                let errand = Errand { rings, no_promises, body: &path, apple, strict };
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
        Some(path[length..].iter().map(|&node| any_rings.cell(node, state.apple())).collect())
    }

    pub fn cycle(&self) -> Option<Vec<Cell>> {
        let (layout, cycle) = self.held.as_ref()?;
        let rings = &self.layouts[*layout].0;
        let start = rings.junctions.iter().position(|junction| junction.ring != NONE)? as Node;
        let nodes = std::iter::successors(Some(start), |&node| Some(cycle.next(rings, node)));
        Some(nodes.take(rings.nodes).map(|node| rings.cell(node, None)).collect())
    }

    /// The pairs of blocks that the tree joins.
    pub fn branches(&self) -> Vec<[[Cell; 2]; 2]> {
        let Some((layout, cycle)) = &self.held else { return Vec::new() };
        let rings = &self.layouts[*layout].0;
        let open = rings.gates.iter().zip(&cycle.gates).filter(|(_, exit)| **exit == Some(Exit::Through));
        open.map(|(gate, _)| gate.rings.map(|ring| rings.blocks[ring as usize])).collect()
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
