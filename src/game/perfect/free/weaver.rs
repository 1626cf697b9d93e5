//! Finding a cycle through every cell that contains a given body.
//!
//! Giving each free cell two links is a matching problem, which is easy, and makes some loops. Two loops that
//! run side by side are then spliced into one. What it finds is always a true cycle, but it can miss one.

use super::floor::{Floor, Node};
use crate::error::checkpoint;
use crate::game::perfect::sets::root;
use crate::grid::Direction;
use crate::grid::Direction::{East, North, South};
use crate::math::Random;

const NO_LOOP: u32 = u32::MAX;

/// For each node, a bit for each side through which it is linked.
#[derive(Debug, Clone, Default)]
pub struct Cycle(Vec<u8>);

impl Cycle {
    pub fn none(floor: &Floor) -> Self {
        Self(vec![0; floor.len() + 1])
    }

    #[inline]
    pub fn links(&self, node: Node, side: Direction) -> bool {
        self.0[node as usize] >> side as u8 & 1 == 1
    }

    pub fn carries(&self, floor: &Floor, path: &[Node]) -> bool {
        path.windows(2)
            .all(|step| floor.sides(step[0]).any(|(side, next)| next == step[1] && self.links(step[0], side)))
    }

    /// The nodes after `here`, going away from `before`.
    pub fn onwards(&self, floor: &Floor, mut before: Node, mut here: Node) -> impl Iterator<Item = Node> {
        std::iter::from_fn(move || {
            let (_, next) = floor.sides(here).find(|&(side, next)| self.links(here, side) && next != before)?;
            (before, here) = (here, next);
            Some(next)
        })
    }

    #[inline]
    fn toggle(&mut self, floor: &Floor, node: Node, side: Direction) {
        self.0[node as usize] ^= 1 << side as u8;
        self.0[floor.beyond(node, side) as usize] ^= 1 << side.opposite() as u8;
    }
}

#[derive(Clone, Default)]
pub struct Weaver {
    cycle: Cycle,
    /// How many links each node needs: two if it is free, one at an end of the body, and else none.
    wanted: Vec<u8>,
    /// For each node that a search has reached, the side that it came from.
    came_from: Vec<Option<Direction>>,
    queue: Vec<Node>,
    /// Each node's loop, and each loop's parent among those spliced together. The body's loop is 0.
    loops: Vec<u32>,
    parents: Vec<u32>,
}

impl Weaver {
    /// Keeps as much of `near` as it can. `body` runs from the tail, and leaves some cell free.
    pub fn weave(
        &mut self,
        floor: &Floor,
        near: &Cycle,
        body: &[Node],
        shakes: usize,
        random: &mut Random,
    ) -> Option<&Cycle> {
        let (tail, head) = (body[0], body[body.len() - 1]);
        self.cycle.0.clone_from(&near.0);
        self.wanted.clear();
        self.wanted.extend(std::iter::repeat_n(2, floor.len()).chain([0]));
        for &node in body {
            self.wanted[node as usize] = u8::from(node == tail || node == head);
            for side in Direction::ALL {
                if self.cycle.links(node, side) {
                    self.cycle.toggle(floor, node, side);
                }
            }
        }
        for node in 0..floor.wall() {
            while self.lacks_link(node) {
                self.add_link(floor, node, floor.wall())?;
            }
        }
        let mut shakes = 0..shakes;
        while self.splice(floor, head) > 1 {
            checkpoint();
            shakes.next()?;
            self.shake(floor, random)?;
        }
        for step in body.windows(2) {
            self.cycle.toggle(floor, step[0], floor.sides(step[0]).find(|&(_, next)| next == step[1])?.0);
        }
        Some(&self.cycle)
    }

    fn lacks_link(&self, node: Node) -> bool {
        self.cycle.0[node as usize].count_ones() < self.wanted[node as usize].into()
    }

    /// Gives `start` and one other node a link more, along an augmenting path that stays off `avoided`.
    fn add_link(&mut self, floor: &Floor, start: Node, avoided: Node) -> Option<()> {
        self.came_from.clear();
        self.came_from.resize(floor.len() + 1, None);
        (self.came_from[start as usize], self.came_from[avoided as usize]) = (Some(North), Some(North));
        self.queue.clear();
        self.queue.push(start);
        for read in 0.. {
            let here = *self.queue.get(read)?;
            for (side, mut other) in floor.sides(here) {
                let is_closed = self.wanted[other as usize] == 0 || self.came_from[other as usize].is_some();
                if is_closed || self.cycle.links(here, side) {
                    continue;
                }
                self.came_from[other as usize] = Some(side.opposite());
                if self.lacks_link(other) {
                    while other != start {
                        let back = self.came_from[other as usize]?;
                        self.cycle.toggle(floor, other, back);
                        other = floor.beyond(other, back);
                    }
                    return Some(());
                }
                for (side, released) in floor.sides(other) {
                    if self.cycle.links(other, side) && self.came_from[released as usize].is_none() {
                        self.came_from[released as usize] = Some(side.opposite());
                        self.queue.push(released);
                    }
                }
            }
        }
        None
    }

    fn loop_of(&mut self, node: Node) -> u32 {
        root(&mut self.parents, self.loops[node as usize])
    }

    fn number_loops(&mut self, floor: &Floor, head: Node) {
        self.loops.clear();
        self.loops.resize(floor.len(), NO_LOOP);
        self.parents.clear();
        for start in [head].into_iter().chain(0..floor.wall()) {
            if self.wanted[start as usize] > 0 && self.loops[start as usize] == NO_LOOP {
                let number = self.parents.len() as u32;
                self.parents.push(number);
                let rest = self.cycle.onwards(floor, floor.wall(), start).take_while(|&node| node != start);
                rest.chain([start]).for_each(|node| self.loops[node as usize] = number);
            }
        }
    }

    /// Splices loops wherever two run side by side, and says how many are left.
    fn splice(&mut self, floor: &Floor, head: Node) -> usize {
        self.number_loops(floor, head);
        let (mut left, mut before) = (self.parents.len(), 0);
        while left > 1 && std::mem::replace(&mut before, left) != left {
            checkpoint();
            for (node, (along, across)) in
                (0..floor.wall()).flat_map(|node| [(node, (East, South)), (node, (South, East))])
            {
                let other = floor.beyond(node, across);
                if !(self.cycle.links(node, along) && self.cycle.links(other, along)) {
                    continue;
                }
                let (one, another) = (self.loop_of(node), self.loop_of(other));
                if one != another {
                    self.parents[one.max(another) as usize] = one.min(another);
                    left -= 1;
                    for (corner, side) in
                        [(node, along), (other, along), (node, across), (floor.beyond(node, along), across)]
                    {
                        self.cycle.toggle(floor, corner, side);
                    }
                }
            }
        }
        left
    }

    /// Forces a link between two loops that touch, and mends the ends that this leaves loose, if it can.
    fn shake(&mut self, floor: &Floor, random: &mut Random) -> Option<()> {
        let mut loop_of = |node: Node| (self.wanted[node as usize] > 0).then(|| self.loop_of(node));
        let mut touching = Vec::new();
        for node in 0..floor.wall() {
            let Some(own @ 1..) = loop_of(node) else { continue };
            let others = floor.sides(node).filter(|&(_, other)| loop_of(other).is_some_and(|other| other != own));
            touching.extend(others.map(|(side, _)| (node, side)));
        }
        let (node, side) = random.pick(&touching)?;
        let mut any_link = |node: Node| {
            let first = random.below(4);
            (first..first + 4)
                .map(|side| Direction::ALL[side % 4])
                .find(|&side| self.cycle.links(node, side))
                .map(|side| (node, side))
        };
        let changes = [any_link(node)?, any_link(floor.beyond(node, side))?, (node, side)];
        changes.into_iter().for_each(|(node, side)| self.cycle.toggle(floor, node, side));
        if self.add_link(floor, floor.beyond(node, changes[0].1), node).is_none() {
            changes.into_iter().for_each(|(node, side)| self.cycle.toggle(floor, node, side));
        }
        Some(())
    }
}
