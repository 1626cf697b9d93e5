//! The shortest way to the nearest apple, by A*.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::FxHashMap;

use crate::error::checkpoint;
use crate::grid::{Cell, Direction, Grid};
use crate::math::Random;

/// With more apples than this, one is near, and aiming costs more than it saves.
const MOST_AIMED_AT: usize = 32;

/// Scratch space, kept from one search to the next.
#[derive(Debug, Clone, Default)]
pub struct Hunt {
    /// How many steps from the head each cell is, and the cell before it.
    reached: FxHashMap<usize, (u32, Cell)>,
    /// Least estimate first, then furthest along, then newest.
    frontier: BinaryHeap<(Reverse<u32>, u32, usize, Cell)>,
}

impl Hunt {
    /// The cells from the apple back to the one beside `head`, or none if no apple can be reached.
    pub fn route(
        &mut self,
        grid: Grid,
        head: Cell,
        apples: &BTreeSet<Cell>,
        is_free: impl Fn(Cell) -> bool,
        random: &mut Random,
    ) -> Vec<Cell> {
        let aims: Vec<Cell> = apples.iter().copied().filter(|&apple| is_free(apple)).take(MOST_AIMED_AT + 1).collect();
        if aims.is_empty() {
            return Vec::new();
        }
        let at_least = |from: Cell| match aims.len() {
            ..=MOST_AIMED_AT => aims.iter().map(|&apple| apple.distance(from)).min().unwrap_or(0),
            _ => 0,
        };
        // Among equally short routes, this picks one.
        let mut directions = Direction::ALL;
        random.shuffle(&mut directions);
        self.reached.clear();
        self.frontier.clear();
        self.frontier.push((Reverse(0), 0, 0, head));
        while let Some((_, steps, _, here)) = self.frontier.pop() {
            checkpoint();
            if here != head && apples.contains(&here) {
                let back = std::iter::successors(Some(here), |&cell| {
                    self.reached.get(&grid.index(cell)).map(|&(_, before)| before)
                });
                return back.take(steps as usize).collect();
            }
            for next in directions.map(|direction| here.step(direction)).into_iter().filter(|&next| is_free(next)) {
                let known = self.reached.entry(grid.index(next)).or_insert((u32::MAX, here));
                if steps + 1 < known.0 {
                    *known = (steps + 1, here);
                    self.frontier.push((Reverse(steps + 1 + at_least(next)), steps + 1, self.reached.len(), next));
                }
            }
        }
        Vec::new()
    }
}
