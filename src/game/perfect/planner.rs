//! Choosing a route to the apple that leaves the body on a cycle, and the free cells near the head.

use super::outlook::{Agenda, Outlook};
use super::promises::Promises;
use super::rings::{Exit, NONE, Node, Rings};
use crate::Random;

pub static P: std::sync::LazyLock<Vec<f64>> = std::sync::LazyLock::new(|| std::env::var("P").unwrap().split(' ').map(|k| k.parse().unwrap()).collect());

/// What there is to plan for.
pub struct Errand<'a> {
    pub rings: &'a Rings,
    pub no_promises: &'a Promises,
    /// From the tail to the head. It lies on a cycle.
    pub body: &'a [Node],
    pub apple: Node,
    pub strict: bool,
}

/// What a step costs on top of `STEP`, in a map of the way to the apple.
#[derive(Clone, Copy)]
struct Taste {
    /// For entering an empty ring.
    opening: u32,
    /// For closing the gate to one.
    shutting: u32,
    /// The most that is added at random for each ring.
    noise: u32,
    /// How much later than it could the head is taken to arrive.
    dawdling: u32,
}

const STEP: u32 = 4;

#[derive(Clone, Default)]
struct Candidate {
    route: Vec<Node>,
    cost: f64,
}

/// Scratch space, kept from one apple to the next.
#[derive(Clone, Default)]
pub struct Planner {
    now: Outlook,
    after: Outlook,
    /// The promises of the body but for its last `dropped` cells, which are gone by the time of the meal.
    kept: Promises,
    dropped: usize,
    walking: Promises,
    distances: Vec<u32>,
    noise: Vec<u32>,
    agenda: Agenda,
    /// For each node, the exit to take if it can be.
    map: Vec<Exit>,
    charted: Vec<Exit>,
    tried: rustc_hash::FxHashSet<u64>,
    budget: usize,
    route: Vec<Node>,
    best: Candidate,
}

impl Planner {
    /// The nodes to enter, in order. It is empty only if the snake already fills the cycle.
    pub fn plan(&mut self, errand: &Errand, random: &mut Random) -> &[Node] {
        let Errand { rings, body, apple, strict, .. } = *errand;
        self.now.stamp(rings, body);
        // Nothing counts as free, so it spreads over the whole board.
        self.now.spread(rings, body[body.len() - 1], 0, strict, u64::from(u32::MAX), u64::MAX);
        let soonest = self.now.arrivals[apple as usize].min(rings.nodes as u32) as usize;
        (self.best.cost, self.dropped) = (f64::INFINITY, usize::MAX);
        self.best.route.clear();

        self.tried.clear();
        self.budget = P[7] as usize;
        for round in 0..P[1] as usize {
            let mut pick = |most: f64| if round == 0 { 0 } else { random.below(most as usize + 1) as u32 };
            let taste = Taste { opening: P[11] as u32 + pick(P[2]), shutting: P[12] as u32 + pick(P[3]), noise: pick(P[4]), dawdling: pick(P[5]) };
            let later = pick(P[14]) as usize;
            self.keep_promises(errand, (soonest + (taste.dawdling as f64 * P[6]) as usize).saturating_sub(1));
            self.chart(errand, taste, random);
            self.map.clone_from(&self.charted);
            self.attempt(errand);
            if self.best.route.is_empty() {
                // With every promise kept the walk follows a cycle through the whole body, so it cannot fail.
                self.keep_promises(errand, 0);
                self.attempt(errand);
            }
            if round + 1 >= P[15] as usize {
                self.improve(errand, later, random);
            }
            if self.budget == 0 {
                break;
            }
        }
        &self.best.route
    }

    /// Turns the other way at one place or another, and keeps what is better.
    fn improve(&mut self, errand: &Errand, later: usize, random: &mut Random) {
        let (rings, head) = (errand.rings, errand.body[errand.body.len() - 1]);
        let mut places: Vec<usize> = (0..2 * self.best.route.len()).collect();
        while !places.is_empty() && self.budget > 0 {
            self.keep_promises(errand, (self.best.route.len() + later).saturating_sub(1));
            let place = places.swap_remove(random.below(places.len()));
            let (turn, rejoins) = (place / 2, place % 2 == 0);
            self.map.clone_from(&self.charted);
            let mut from = head;
            for (index, &to) in self.best.route.iter().enumerate().take(if rejoins { usize::MAX } else { turn + 1 }) {
                let exit = if rings.at(from).exits[0] == to { Exit::Round } else { Exit::Through };
                self.map[from as usize] = if index == turn { exit.other() } else { exit };
                from = to;
            }
            if self.attempt(errand) && P[16] > 0.0 {
                places = (0..2 * self.best.route.len()).collect();
            }
        }
    }

    fn keep_promises(&mut self, errand: &Errand, dropped: usize) {
        let dropped = dropped.min(errand.body.len());
        if std::mem::replace(&mut self.dropped, dropped) != dropped {
            self.kept.copy_from(errand.no_promises);
            self.kept.follow(errand.rings, &errand.body[dropped..]);
        }
    }

    /// Fills `map` with the cheapest way to the apple, by Dijkstra's method from there.
    fn chart(&mut self, errand: &Errand, taste: Taste, random: &mut Random) {
        let (rings, dropped, head) = (errand.rings, self.dropped as u32, errand.body[errand.body.len() - 1]);
        self.distances.clear();
        self.distances.resize(rings.junctions.len(), NONE);
        self.charted.clear();
        self.charted.resize(rings.junctions.len(), Exit::Round);
        self.noise.clear();
        self.noise.extend(rings.blocks.iter().map(|_| random.below(taste.noise as usize + 1) as u32));
        self.agenda.clear();
        self.agenda.add(0, errand.apple);
        self.distances[errand.apple as usize] = 0;
        let is_empty = |node: Node| node != NONE && self.now.ring_stamps[rings.at(node).ring as usize] <= dropped;
        let mut distance = 0;
        while !self.agenda.ends_before(distance) && distance <= self.distances[head as usize].saturating_add(P[8] as u32) {
            let Some(node) = self.agenda.take(distance) else {
                distance += 1;
                continue;
            };
            if self.distances[node as usize] < distance {
                continue;
            }
            let needs = self.now.stamps[node as usize] + u32::from(errand.strict);
            for exit in Exit::BOTH {
                let from = rings.at(node).entries[exit as usize];
                if from == NONE || self.now.arrivals[from as usize].saturating_add(1 + taste.dawdling) < needs {
                    continue;
                }
                let junction = rings.at(from);
                let extra = match exit {
                    Exit::Round if is_empty(junction.exits[1]) => taste.shutting,
                    Exit::Round => 0,
                    Exit::Through if is_empty(node) => taste.opening + self.noise[rings.at(node).ring as usize],
                    Exit::Through if self.kept.gates[junction.gate as usize] == Some(Exit::Through) => 0,
                    Exit::Through => continue,
                };
                let further = distance + STEP + extra;
                if further < self.distances[from as usize] && self.kept.allows(rings, from, exit) {
                    (self.distances[from as usize], self.charted[from as usize]) = (further, exit);
                    self.agenda.add(further, from);
                }
            }
        }
    }

    /// Walks by the map, and makes that the best route if it is.
    fn attempt(&mut self, errand: &Errand) -> bool {
        let cost = self.walk(errand).filter(|()| self.ends_on_cycle(errand)).and_then(|()| self.cost(errand));
        cost.is_some_and(|cost| {
            self.best.cost = cost;
            std::mem::swap(&mut self.best.route, &mut self.route);
            true
        })
    }

    /// Follows the map where the promises and the moving body let it, and takes the other exit elsewhere.
    fn walk(&mut self, errand: &Errand) -> Option<()> {
        let (rings, mut here) = (errand.rings, errand.body[errand.body.len() - 1]);
        let longest = if self.best.route.is_empty() { rings.nodes } else { self.best.route.len() + P[9] as usize };
        // An apple on the twin of the tail's cell would put the node in the body twice. Only the last may.
        let at_apple = errand.strict || errand.body.len() < rings.nodes;
        self.walking.copy_from(&self.kept);
        self.route.clear();
        for step in 1..=longest as u32 {
            let (junction, wish) = (rings.at(here), self.map[here as usize]);
            let is_clear = |next: Node| next != NONE && self.now.stamps[next as usize] + u32::from(errand.strict | (at_apple & (next == errand.apple))) <= step;
            let exit = [wish, wish.other()].into_iter().find(|&exit| is_clear(junction.exits[exit as usize]) && self.walking.take(rings, here, exit))?;
            here = junction.exits[exit as usize];
            self.route.push(here);
            if here == errand.apple {
                return self.tried.insert(std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, &self.route)).then_some(());
            }
        }
        None
    }

    /// The route's length plus what it leaves the next apple to cost, if that beats the best.
    fn cost(&mut self, errand: &Errand) -> Option<f64> {
        let (length, steps) = (errand.body.len(), self.route.len());
        let free = errand.rings.nodes.saturating_sub(length + 1) as u64;
        self.after.copy_with_route(&self.now, errand.rings, length as u32, &self.route);
        let rings_used = self.after.ring_stamps.iter().filter(|&&stamp| stamp >= steps as u32).count();
        self.budget = self.budget.saturating_sub(1);
        let used = |ring: u32| self.after.ring_stamps[ring as usize] >= steps as u32;
        let shore = if P[13] == 0.0 { 0 } else { errand.rings.gates.iter().filter(|gate| used(gate.rings[0]) != used(gate.rings[1])).count() };
        let sure = steps as f64 + P[10] * rings_used as f64 + P[13] * shore as f64;
        let per_arrival = P[0] / free.max(1) as f64;
        let limit = (self.best.cost - sure) / per_arrival;
        let arrivals = self.after.spread(errand.rings, errand.apple, steps as u32 - 1, errand.strict, free, limit as u64)?;
        Some(sure + per_arrival * arrivals as f64).filter(|&cost| cost < self.best.cost)
    }

    /// A route that is shorter than was reckoned leaves more of the old body, whose promises then count too.
    fn ends_on_cycle(&mut self, errand: &Errand) -> bool {
        let left = self.route.len() - 1;
        left >= self.dropped || self.walking.follow(errand.rings, &errand.body[left..errand.body.len().min(self.dropped + 1)])
    }
}
