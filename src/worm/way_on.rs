//! Finding some way to keep swimming, by depth-first search.

use rustc_hash::FxHashSet;

use super::terrain::Terrain;
use super::trail::{Steering, can_step, head, heading, pose};
use crate::error::checkpoint;
use crate::math::Point;

/// How hard each attempt leans to one side. Leaning follows a wall, or the body, and so packs a long worm.
const LEANS: [f64; 3] = [0.0, 0.6, -0.6];
/// An attempt may try this many nodes for each step that is wanted, and `SPARE_NODES` more.
const NODES_PER_STEP: usize = 3;
const SPARE_NODES: usize = 80;
/// Going straight, it shies away from walls nearer than this.
const SHY: f64 = 3.0;

pub struct WayOn<'a> {
    pub terrain: &'a Terrain,
    pub steering: &'a Steering,
    /// The body's length on the way.
    pub length: usize,
    /// Counts the nodes tried.
    pub spent: &'a mut usize,
}

impl WayOn<'_> {
    /// Adds `steps` safe steps to the trail and returns true, or else adds as many as it could.
    pub fn extend(&mut self, trail: &mut Vec<Point>, steps: usize) -> bool {
        let (start, mut longest) = (trail.len(), Vec::new());
        let found = LEANS.into_iter().any(|lean| {
            trail.truncate(start);
            self.attempt(trail, steps, lean, &mut longest)
        });
        if !found {
            trail.truncate(start);
            trail.extend(longest);
        }
        found
    }

    fn attempt(&mut self, trail: &mut Vec<Point>, steps: usize, lean: f64, longest: &mut Vec<Point>) -> bool {
        let (start, mut seen) = (trail.len(), FxHashSet::default());
        let options = |trail: &[Point]| {
            let (facing, wall) = (heading(trail), self.terrain.to_wall(head(trail) + heading(trail)));
            let shyness = if lean == 0.0 { (1.0 - wall.length() / SHY).max(0.0) } else { 0.0 };
            self.steering
                .options(facing, facing + facing.sideways() * lean - wall.unit().unwrap_or_default() * shyness)
                .into_iter()
        };
        let mut untried = vec![options(trail)];
        while trail.len() < start + steps && seen.len() < NODES_PER_STEP * steps + SPARE_NODES {
            checkpoint();
            let (from, depth) = (head(trail), trail.len() - start);
            let Some(left) = untried.last_mut() else { break };
            let is_new_and_safe = |&step: &Point| {
                !seen.contains(&pose(from + step, step, depth))
                    && can_step(self.terrain, trail, self.length, from + step)
            };
            if let Some(step) = left.find(is_new_and_safe) {
                seen.insert(pose(from + step, step, depth));
                trail.push(from + step);
                untried.push(options(trail));
            } else {
                if depth > longest.len() {
                    *longest = trail[start..].to_vec();
                }
                untried.pop();
                trail.truncate((trail.len() - 1).max(start));
            }
        }
        *self.spent += seen.len();
        trail.len() == start + steps
    }
}
