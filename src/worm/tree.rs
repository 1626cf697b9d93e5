//! A rapidly-exploring random tree for the head, in which each branch is its own obstacle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rstar::RTree;
use rstar::primitives::GeomWithData;
use rustc_hash::FxHashSet;

use super::REACH;
use super::compass::Compass;
use super::terrain::Terrain;
use super::trail::{Steering, can_step, head, heading, pose};
use crate::math::{Point, Random};

/// The most steps in one extension, towards a random place and towards the fruit.
const RANDOM_STEPS: usize = 5;
const GOAL_STEPS: usize = 12;
/// Hugging pulls the head to this distance from a wall on its right that is nearer than `HUG_RANGE`.
const HUG_DISTANCE: f64 = 0.7;
const HUG_RANGE: f64 = 3.2;
const HUG_PULL: f64 = 0.5;
/// The room that a full hug leaves between the head and a wall on its left.
const LANE: f64 = 2.6;

#[derive(Debug, Clone, Copy)]
pub struct Node {
    pub at: Point,
    /// The root is its own.
    pub parent: usize,
    pub depth: usize,
}

/// What a tree grows in, and towards.
pub struct Quest<'a> {
    pub terrain: &'a Terrain,
    pub steering: &'a Steering,
    pub compass: Option<&'a Compass>,
    pub fruit: Point,
    pub length: usize,
    pub goal_bias: f64,
    pub hug: f64,
}

impl Quest<'_> {
    /// To the fruit, in tenths of a segment.
    fn distance(&self, from: Point) -> u32 {
        self.compass.map_or((10.0 * from.distance(self.fruit)) as u32, |compass| compass.distance(self.terrain, from))
    }

    /// The next safe step of a trail that wishes to go this way, among those that are `allowed`.
    ///
    /// Hugging is keeping to the right. A body that brushes first one wall of a passage and then the other
    /// seals it, while one that leaves room on its left has a lane for the way back.
    pub fn step(&self, trail: &[Point], wish: Point, allowed: impl Fn(Point) -> bool) -> Option<Point> {
        let (from, facing, mut wish) = (head(trail), heading(trail), wish.unit().unwrap_or_default());
        let wall = self.terrain.to_wall(from);
        let hug = if wall.length() < HUG_RANGE && from.distance(self.fruit) > 2.0 * REACH { self.hug } else { 0.0 };
        let gap_on_right = if facing.cross(wall) > 0.0 { wall.length() - HUG_DISTANCE } else { 1.0 };
        wish += facing.sideways() * hug * HUG_PULL * gap_on_right.min(1.0);
        let leaves_lane = |step: Point| {
            let wall = self.terrain.to_wall(from + step);
            step.cross(wall) > 0.0 || wall.dot(wall) > (hug * LANE).powi(2)
        };
        let options = self.steering.options(facing, wish);
        let is_safe = |&step: &Point| allowed(step) && can_step(self.terrain, trail, self.length, from + step);
        let (good, bad) = (
            options.into_iter().filter(|&step| leaves_lane(step)),
            options.into_iter().filter(|&step| !leaves_lane(step)),
        );
        good.chain(bad).find(is_safe)
    }
}

#[derive(Debug, Clone)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// The body at the root, and after it the branch that was last laid out.
    trail: Vec<Point>,
    at_root: usize,
    /// The nodes that may still have children: by place, and nearest the fruit first.
    index: RTree<GeomWithData<[f64; 2], usize>>,
    hopeful: BinaryHeap<Reverse<(u32, usize)>>,
    seen: FxHashSet<u64>,
}

impl Tree {
    /// The root is the end of `trail`.
    pub fn new(trail: Vec<Point>) -> Self {
        let root = Node { at: head(&trail), parent: 0, depth: 0 };
        let index = RTree::bulk_load(vec![GeomWithData::new([root.at.x, root.at.y], 0)]);
        Self {
            nodes: vec![root],
            at_root: trail.len(),
            trail,
            index,
            hopeful: [Reverse((0, 0))].into(),
            seen: FxHashSet::default(),
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.index.size() == 0
    }

    /// The body at the root and then the branch to `node`, so the body there is its last points.
    fn lay_out(&mut self, node: usize) {
        self.trail.resize(self.at_root + self.nodes[node].depth, Point::default());
        let mut ancestor = self.nodes[node];
        for place in self.trail[self.at_root..].iter_mut().rev() {
            (*place, ancestor) = (ancestor.at, self.nodes[ancestor.parent]);
        }
    }

    /// Extends the tree once. If that reaches the fruit, returns the whole trail and where the root is in it.
    ///
    /// It heads for the fruit only from nodes that could get there in fewer steps than `to_beat`.
    pub fn extend(&mut self, quest: &Quest, to_beat: usize, random: &mut Random) -> Option<(&[Point], usize)> {
        let could_win = |&Reverse((_, node)): &Reverse<(u32, usize)>| {
            self.nodes[node].depth + quest.distance(self.nodes[node].at) as usize / 10 + 2 < to_beat
        };
        let hopeful = if random.chance(quest.goal_bias) {
            std::iter::from_fn(|| self.hopeful.pop()).find(could_win)
        } else {
            None
        };
        let sample = hopeful.is_none().then(|| quest.terrain.anywhere(random));
        let nearest =
            || sample.and_then(|sample| self.index.nearest_neighbor([sample.x, sample.y])).map(|found| found.data);
        let mut node = hopeful.map(|Reverse((_, node))| node).or_else(nearest)?;
        self.lay_out(node);
        for _ in 0..if sample.is_some() { RANDOM_STEPS } else { GOAL_STEPS } {
            let Node { at, depth, .. } = self.nodes[node];
            let target =
                sample.unwrap_or_else(|| quest.compass.map_or(quest.fruit, |compass| compass.aim(quest.terrain, at)));
            let Some(step) =
                quest.step(&self.trail, target - at, |step| !self.seen.contains(&pose(at + step, step, depth)))
            else {
                self.index.remove(&GeomWithData::new([at.x, at.y], node));
                break;
            };
            let next = at + step;
            self.seen.insert(pose(next, step, depth));
            self.trail.push(next);
            self.nodes.push(Node { at: next, parent: node, depth: depth + 1 });
            node = self.nodes.len() - 1;
            if next.distance(quest.fruit) <= REACH {
                return Some((&self.trail, self.at_root));
            }
            let left = quest.distance(next);
            // Counting some of the way so far makes later routes shorter, and not just more of the same.
            self.hopeful.push(Reverse((left.saturating_add(4 * depth as u32), node)));
            self.index.insert(GeomWithData::new([next.x, next.y], node));
            if sample.is_some_and(|sample| next.distance(sample) < 1.5) {
                break;
            }
        }
        None
    }
}
