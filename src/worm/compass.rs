//! How far the fruit is from each square, going round the walls but blind to the worm.
//!
//! A straight line to the fruit leads into every horseshoe, so the tree's pull towards its goal follows this.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::terrain::{Terrain, middle};
use crate::error::checkpoint;
use crate::grid::{Cell, cell};
use crate::math::Point;

/// Each neighbour, with its distance in fifths of a square.
const AROUND: [(i32, i32, u32); 8] =
    [(1, 0, 5), (0, 1, 5), (-1, 0, 5), (0, -1, 5), (1, 1, 7), (-1, 1, 7), (-1, -1, 7), (1, -1, 7)];
/// How many squares ahead it points.
const LOOK_AHEAD: usize = 5;

#[derive(Debug)]
pub struct Compass {
    pub fruit: Point,
    /// For each square, the distance and the next square on the way.
    ways: Vec<(u32, Cell)>,
}

impl Compass {
    pub fn new(terrain: &Terrain, fruit: Point) -> Self {
        let (grid, goal) = (terrain.grid, terrain.square(fruit));
        let mut ways = vec![(u32::MAX, goal); grid.area()];
        let mut frontier = BinaryHeap::from([Reverse((0, grid.index(goal) as u32))]);
        ways[grid.index(goal)].0 = 0;
        while let Some(Reverse((distance, index))) = frontier.pop() {
            checkpoint();
            let here = grid.cell(index as usize);
            // The squares along a wall get a way out, but lead nowhere themselves.
            if distance > ways[index as usize].0 || !terrain.reachable.is_open(here) {
                continue;
            }
            for (next, further) in
                AROUND.into_iter().map(|(x, y, step)| (cell(here.x + x, here.y + y), distance + step))
            {
                if grid.contains(next) && further < ways[grid.index(next)].0 {
                    ways[grid.index(next)] = (further, here);
                    frontier.push(Reverse((further, grid.index(next) as u32)));
                }
            }
        }
        Self { fruit, ways }
    }

    /// In tenths of a segment.
    pub fn distance(&self, terrain: &Terrain, from: Point) -> u32 {
        self.ways[terrain.grid.index(terrain.square(from))].0
    }

    pub fn aim(&self, terrain: &Terrain, from: Point) -> Point {
        middle((0..LOOK_AHEAD).fold(terrain.square(from), |square, _| self.ways[terrain.grid.index(square)].1))
    }
}
