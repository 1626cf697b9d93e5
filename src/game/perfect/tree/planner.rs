//! Choosing a route to the apple that leaves the body on a cycle, and the next apple cheap.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::chart::{Chart, Taste};
use super::outlook::Outlook;
use super::promises::Promises;
use super::rings::{Exit, NONE, Node, Rings};
use crate::error::checkpoint;
use crate::game::perfect::outline::{Outline, crowding};
use crate::math::Random;

/// A route may be this many steps longer than the best so far, and still be looked at.
const LONGER: usize = 16;
/// Judging a route takes time in proportion to the board, so a larger board judges fewer for each apple.
const CELLS_JUDGED: f64 = 135_000.0;
const ROUTES_JUDGED: std::ops::RangeInclusive<usize> = 12..=600;
/// About how many routes are judged for each chart that is drawn.
const ROUTES_A_CHART: usize = 12;
/// What a route costs later, in steps: for each step of the mean way on to a free cell (1 more on a full board),
/// and for each side of its [`Outline`] in cells and in rings.
const PER_STEP: f64 = 1.4;
const PER_CELL_SIDE: f64 = 0.4;
const PER_RING_SIDE: f64 = 1.2;

/// What there is to plan for.
pub struct Errand<'a> {
    pub rings: &'a Rings,
    pub no_promises: &'a Promises,
    /// From the tail to the head. It lies on a cycle.
    pub body: &'a [Node],
    pub apple: Node,
    pub strict: bool,
}

impl Errand<'_> {
    pub fn head(&self) -> Node {
        self.body[self.body.len() - 1]
    }

    fn side(&self) -> usize {
        self.rings.nodes.isqrt()
    }

    fn effort(&self) -> usize {
        let share = (0.1 + crowding(self.body.len(), self.rings.nodes)).min(1.0);
        ((share * CELLS_JUDGED) as usize / self.rings.nodes).clamp(*ROUTES_JUDGED.start(), *ROUTES_JUDGED.end())
    }
}

/// Where a walk that has left the best route goes if it meets that again.
#[derive(Clone, Copy, PartialEq)]
enum Meeting {
    Rejoin,
    Ignore,
}

/// Scratch space, kept from one apple to the next.
#[derive(Clone, Default)]
pub struct Planner {
    now: Outlook,
    after: Outlook,
    cell_outline: Outline,
    ring_outline: Outline,
    chart: Chart,
    /// The promises of the body but for its last `dropped` cells, which are gone by the time of the meal.
    kept: Promises,
    dropped: usize,
    walking: Promises,
    route: Vec<Node>,
    tried: FxHashSet<u64>,
    best: Vec<Node>,
    best_cost: f64,
    /// For each node on the best route, the exit that it takes.
    best_exits: Vec<Option<Exit>>,
}

impl Planner {
    /// The nodes to enter, in order. It is empty only if the snake already fills the cycle.
    pub fn plan(&mut self, errand: &Errand, random: &mut Random) -> &[Node] {
        self.now.stamp(errand.rings, errand.body);
        self.now.spread(errand.rings, errand.head(), 0, errand.strict, u32::MAX.into(), u64::MAX);
        self.cell_outline.measure(&errand.rings.beside_cells, &self.now.stamps, errand.body.len());
        self.ring_outline.measure(&errand.rings.beside_rings, &self.now.ring_stamps, errand.body.len());
        let soonest = errand.rings.nodes.min(self.now.arrivals[errand.apple as usize] as usize);
        self.best_cost = f64::INFINITY;
        self.best.clear();
        self.tried.clear();

        let charts = errand.effort() / ROUTES_A_CHART;
        for round in 0..charts {
            let taste = if round == 0 { Taste::default() } else { Taste::any(errand.side(), random) };
            self.reckon_on(errand, soonest + taste.dawdling as usize / 2);
            self.chart.draw(errand, &self.now, &mut self.kept, self.dropped as u32, taste, random);
            self.attempt(errand, 0, None);
            if self.best.is_empty() {
                // With every promise kept the walk follows a cycle through the whole body, so it cannot fail.
                self.reckon_on(errand, 0);
                self.attempt(errand, 0, None);
            }
            if round >= (charts / 2).min(5) {
                self.improve(errand, random);
            }
            if self.tried.len() >= errand.effort() {
                break;
            }
        }
        &self.best
    }

    /// Keeps the promises of as much of the body as is left after a route of `steps` steps.
    fn reckon_on(&mut self, errand: &Errand, steps: usize) {
        self.dropped = steps.saturating_sub(1).min(errand.body.len());
        self.kept.copy_from(errand.no_promises);
        self.kept.follow(errand.rings, &errand.body[self.dropped..]);
    }

    /// Goes along the best route, tries turning the other way at each node, and keeps what is better.
    fn improve(&mut self, errand: &Errand, random: &mut Random) {
        self.reckon_on(errand, self.best.len() + random.below(errand.side() / 3 + 1));
        let (rings, mut here, mut steps) = (errand.rings, errand.head(), 0);
        while steps < self.best.len() && self.tried.len() < 3 * errand.effort() / 2 {
            checkpoint();
            for meeting in [Meeting::Rejoin, Meeting::Ignore] {
                let turn = self.best_exits[here as usize].map(Exit::other);
                if let Some(turn) =
                    turn.filter(|&turn| self.is_clear(errand, here, turn, steps) && self.kept.allows(rings, here, turn))
                {
                    self.attempt(errand, steps, Some((turn, meeting)));
                }
            }
            self.kept.follow(rings, &[here, self.best[steps]]);
            (here, steps) = (self.best[steps], steps + 1);
        }
    }

    /// Whether the body has left the node beyond `exit` by the step after `steps`.
    #[inline]
    fn is_clear(&self, errand: &Errand, here: Node, exit: Exit, steps: usize) -> bool {
        let next = errand.rings.at(here).exits[exit as usize];
        // An apple on the twin of the tail's cell would put that node in the body twice. Only the last may.
        let must_wait = errand.strict | (next == errand.apple && errand.body.len() < errand.rings.nodes);
        next != NONE && self.now.stamps[next as usize] as usize + usize::from(must_wait) <= steps + 1
    }

    /// Walks on from the best route's first `steps` steps, and makes the result the best route if it is.
    fn attempt(&mut self, errand: &Errand, steps: usize, turn: Option<(Exit, Meeting)>) {
        let is_new = self.walk(errand, steps, turn)
            && self.ends_on_cycle(errand)
            && self.tried.insert(FxBuildHasher.hash_one(&self.route));
        let Some(cost) = is_new.then(|| self.cost(errand)).flatten() else { return };
        self.best_cost = cost;
        std::mem::swap(&mut self.best, &mut self.route);
        self.best_exits.clear();
        self.best_exits.resize(errand.rings.junctions.len(), None);
        for (&from, &to) in [errand.head()].iter().chain(&self.best).zip(&self.best) {
            self.best_exits[from as usize] = errand.rings.exit(from, to);
        }
    }

    /// Follows the chart where the promises and the moving body let it, and takes the other exit elsewhere.
    fn walk(&mut self, errand: &Errand, steps: usize, turn: Option<(Exit, Meeting)>) -> bool {
        self.walking.copy_from(&self.kept);
        self.route.clear();
        self.route.extend(&self.best[..steps]);
        let (rings, mut here) = (errand.rings, self.route.last().copied().unwrap_or(errand.head()));
        let (mut wish, rejoins) = (turn.map(|(exit, _)| exit), matches!(turn, Some((_, Meeting::Rejoin))));
        for steps in steps..if self.best.is_empty() { rings.nodes } else { self.best.len() + LONGER } {
            let mut exit = wish.unwrap_or(self.chart.exits[here as usize]);
            if !(self.is_clear(errand, here, exit, steps) && self.walking.take(rings, here, exit)) {
                exit = exit.other();
                if !(self.is_clear(errand, here, exit, steps) && self.walking.take(rings, here, exit)) {
                    return false;
                }
            }
            here = rings.at(here).exits[exit as usize];
            self.route.push(here);
            if here == errand.apple {
                return true;
            }
            wish = if rejoins { self.best_exits[here as usize] } else { None };
        }
        false
    }

    /// A route that is shorter than was reckoned leaves more of the old body, whose promises then count too.
    fn ends_on_cycle(&mut self, errand: &Errand) -> bool {
        let left = self.route.len() - 1;
        left >= self.dropped
            || self.walking.follow(errand.rings, &errand.body[left..errand.body.len().min(self.dropped + 1)])
    }

    /// The route's length plus what it leaves later apples to cost, if that beats the best.
    fn cost(&mut self, errand: &Errand) -> Option<f64> {
        let (length, steps) = (errand.body.len(), self.route.len());
        let (rings, route) = (errand.rings, self.route.iter().copied());
        let outline = PER_CELL_SIDE * self.cell_outline.after(&rings.beside_cells, route.clone())
            + PER_RING_SIDE * self.ring_outline.after(&rings.beside_rings, route.map(|node| rings.at(node).ring));
        let sure = steps as f64 + crowding(length, rings.nodes) * outline;
        let per_step = PER_STEP + length as f64 / rings.nodes as f64;
        self.after.copy_with_route(&self.now, rings, length as u32, &self.route);
        let free = errand.rings.nodes.saturating_sub(length + 1) as u64;
        let per_arrival = per_step / free.max(1) as f64;
        let limit = (self.best_cost - sure) / per_arrival;
        let arrivals =
            self.after.spread(errand.rings, errand.apple, steps as u32 - 1, errand.strict, free, limit as u64)?;
        Some(sure + per_arrival * arrivals as f64).filter(|&cost| cost < self.best_cost)
    }
}
