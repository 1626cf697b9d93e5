//! Choosing a route to the apple with no rule of traffic: many are tried, and the best that fits a cycle wins.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::arrivals::{Arrivals, Stamped};
use super::floor::{Floor, Node};
use super::weaver::{Cycle, Weaver};
use crate::error::checkpoint;
use crate::game::perfect::outline::{Outline, crowding};
use crate::grid::Direction;
use crate::math::Random;

/// A larger board tries fewer walks for each apple.
const CELLS_WALKED: usize = 150_000;
const WALKS: std::ops::RangeInclusive<usize> = 32..=1500;
/// The search ends once this many walks in a row have found nothing new.
const PATIENCE: usize = 150;
const WALKS_A_CHART: usize = 16;
/// A route may be this many steps longer than the best so far, and still be looked at.
const LONGER: usize = 5;
const SHAKES: usize = 10;
/// What a route costs later, in steps: for each step of the mean way on to a free cell, and for each side of
/// its [`Outline`].
const PER_STEP: f64 = 1.4;
const PER_SIDE: f64 = 0.65;
/// In a walk's choice of step: a step nearer the apple, and entering a cell that would else be a dead end.
const NEARER: i64 = 8;
const FILLING: i64 = 20;
/// The distance of a cell with no way to the apple.
const FAR: u32 = 1 << 20;

/// What there is to plan for.
pub struct Errand<'a> {
    pub floor: &'a Floor,
    /// From the tail to the head.
    pub body: &'a [Node],
    pub apple: Node,
    pub strict: bool,
}

impl Errand<'_> {
    fn head(&self) -> Node {
        self.body[self.body.len() - 1]
    }
}

/// What one walk likes in a step, beside getting nearer.
struct Taste {
    /// For each side of the cell that is wall or body.
    hugging: i64,
    /// For a step that the best route's cycle makes too.
    loyalty: i64,
    /// The most that is added at random.
    noise: usize,
}

impl Taste {
    fn any(random: &mut Random) -> Self {
        let loyalty = if random.chance(0.5) { random.below(30) as i64 } else { 0 };
        Self { hugging: random.below(40) as i64, loyalty, noise: 1 + random.below(70) }
    }
}

/// Scratch space, kept from one apple to the next.
#[derive(Clone, Default)]
pub struct Roamer {
    /// Each node's place in the body from the tail, from 1, or 0; and the same with `route` on the end.
    stamps: Vec<u32>,
    walked: Vec<u32>,
    route: Vec<Node>,
    /// The body at the end of `route`.
    grown: Vec<Node>,
    now: Arrivals,
    after: Arrivals,
    distances: Vec<u32>,
    outline: Outline,
    weaver: Weaver,
    tried: FxHashSet<u64>,
}

impl Roamer {
    /// `best` is a safe route that ends on `cycle`, before and after.
    pub fn improve(&mut self, errand: &Errand, best: &mut Vec<Node>, cycle: &mut Cycle, random: &mut Random) {
        let floor = errand.floor;
        self.stamps.clear();
        self.stamps.extend(std::iter::repeat_n(0, floor.len()).chain([FAR]));
        (1..).zip(errand.body).for_each(|(stamp, &node)| self.stamps[node as usize] = stamp);
        let body = Stamped { stamps: &self.stamps, head: errand.head(), gone: 0, strict: errand.strict };
        self.now.spread(floor, &body, u32::MAX.into(), u64::MAX);
        self.outline.measure(&floor.beside, &self.stamps, errand.body.len());
        self.tried.clear();

        self.begin(errand, best);
        let (mut best_cost, mut last_new) = (self.cost(errand, f64::INFINITY).unwrap_or(f64::INFINITY), 0);
        for walk in 0..(CELLS_WALKED / floor.len()).clamp(*WALKS.start(), *WALKS.end()) {
            if walk > last_new + PATIENCE {
                break;
            }
            if walk % WALKS_A_CHART == 0 {
                self.chart(errand, if walk == 0 { 0 } else { random.below(floor.len().isqrt()) as u32 });
            }
            if !(self.walk(errand, best, cycle, random) && self.tried.insert(FxBuildHasher.hash_one(&self.route))) {
                continue;
            }
            last_new = walk;
            if let Some(cost) = self.cost(errand, best_cost)
                && let Some(woven) = self.weaver.weave(floor, cycle, &self.grown, SHAKES, random)
            {
                best_cost = cost;
                best.clone_from(&self.route);
                cycle.clone_from(woven);
            }
        }
    }

    /// Finds each node's distance to the apple, through the body where the head may come `dawdling` steps late.
    fn chart(&mut self, errand: &Errand, dawdling: u32) {
        self.distances.clear();
        self.distances.extend(std::iter::repeat_n(FAR, errand.floor.len()).chain([0]));
        self.distances[errand.apple as usize] = 0;
        let mut queue = std::collections::VecDeque::from([errand.apple]);
        while let Some(node) = queue.pop_front() {
            checkpoint();
            let needs = self.stamps[node as usize] + u32::from(errand.strict);
            for from in errand.floor.beside[node as usize] {
                if self.distances[from as usize] == FAR && self.now.times[from as usize] + 1 + dawdling >= needs {
                    self.distances[from as usize] = self.distances[node as usize] + 1;
                    queue.push_back(from);
                }
            }
        }
    }

    fn begin(&mut self, errand: &Errand, steps: &[Node]) {
        self.walked.clone_from(&self.stamps);
        self.route.clear();
        steps.iter().for_each(|&node| self.enter(errand, node));
    }

    fn enter(&mut self, errand: &Errand, node: Node) {
        self.route.push(node);
        self.walked[node as usize] = (errand.body.len() + self.route.len()) as u32;
    }

    /// Keeps some of the best route, goes on from there by a new taste, and says whether it reached the apple.
    fn walk(&mut self, errand: &Errand, best: &[Node], cycle: &Cycle, random: &mut Random) -> bool {
        let (floor, taste, length) = (errand.floor, Taste::any(random), errand.body.len() as u32);
        let kept = if random.chance(1.0 / 3.0) { 0 } else { random.below(best.len()) };
        self.begin(errand, &best[..kept]);
        let mut here = self.route.last().copied().unwrap_or(errand.head());
        let mut before = self.route.iter().rev().chain(errand.body.iter().rev()).nth(1).copied();
        let mut shunned = (kept > 0 && random.chance(0.5)).then_some(best[kept]);
        while here != errand.apple && self.route.len() < best.len() + LONGER {
            checkpoint();
            let steps = self.route.len() as u32;
            let arrival = self.now.times[errand.apple as usize].max(steps + self.distances[here as usize].min(length));
            let will_block = |node: &Node| self.walked[*node as usize] >= arrival;
            let is_clear = |&(_, next): &(Direction, Node)| {
                let stamp = self.walked[next as usize];
                stamp + u32::from(errand.strict) <= steps + 1
                    && stamp <= length
                    && ![before, shunned].contains(&Some(next))
            };
            let dislike = |&(side, next): &(Direction, Node)| {
                let blocked = floor.beside[next as usize].into_iter().filter(will_block).count() as i64;
                NEARER * i64::from(self.distances[next as usize]) + random.below(taste.noise) as i64
                    - taste.hugging * blocked
                    - taste.loyalty * i64::from(cycle.links(here, side))
                    - FILLING * i64::from(blocked == 3 && next != errand.apple)
            };
            let Some((_, next)) = floor.sides(here).filter(is_clear).min_by_key(dislike) else { return false };
            (before, here, shunned) = (Some(here), next, None);
            self.enter(errand, next);
        }
        here == errand.apple
    }

    /// The route's length plus what it leaves later apples to cost, if that beats `best_cost`.
    fn cost(&mut self, errand: &Errand, best_cost: f64) -> Option<f64> {
        let (floor, length, gone) = (errand.floor, errand.body.len(), self.route.len() - 1);
        let outline = self.outline.after(&floor.beside, self.route.iter().copied());
        let sure = self.route.len() as f64 + PER_SIDE * crowding(length, floor.len()) * outline;
        let free = (floor.len() - length - 1) as u64;
        let per_arrival = PER_STEP / free as f64;
        let body = Stamped { stamps: &self.walked, head: errand.apple, gone: gone as u32, strict: errand.strict };
        let arrivals = self.after.spread(floor, &body, free, ((best_cost - sure) / per_arrival) as u64)?;
        self.grown.clear();
        self.grown.extend(errand.body.iter().chain(&self.route).skip(gone));
        Some(sure + per_arrival * arrivals as f64).filter(|&cost| cost < best_cost)
    }
}
