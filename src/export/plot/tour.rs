//! Shortening the pen's travel by exchanging two or three of its hops for others, which is known as 3-opt.
//!
//! Stroke `n` has the ends `2n` and `2n + 1`. One more stroke, home, is no distance from any end. It closes the tour into a
//! ring, and so lets it begin and end anywhere.

use std::collections::VecDeque;

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::strokes::Stroke;
use crate::error::checkpoint;
use crate::math::{Point, Random};

/// An exchange of three hops joins an end only to one of its so many nearest.
const NEIGHBOURS: usize = 8;
/// In millimetres. A smaller gain may be only rounding.
const LEAST_GAIN: f64 = 1e-6;
/// An exchange turns a part of the tour round. That part's length times the whole tour's may be this much.
const MOST_TURNING: usize = 2_000_000_000;
/// Each sweep looks at every end again. A large tour gets only one.
const MOST_LOOKS: usize = 400_000;
/// The number of jolts times the tour's length may be this much.
const MOST_JOLTING: usize = 20_000_000;
const EXCHANGES_IN_A_JOLT: usize = 4;

pub struct Ends {
    pub places: Vec<Point>,
    tree: RTree<GeomWithData<[f64; 2], usize>>,
}

impl Ends {
    pub fn of(strokes: &[Stroke]) -> Self {
        let places: Vec<Point> = strokes.iter().flat_map(|stroke| [stroke[0], stroke[stroke.len() - 1]]).collect();
        let placed = places.iter().enumerate().map(|(end, at)| GeomWithData::new([at.x, at.y], end));
        Self { tree: RTree::bulk_load(placed.collect()), places }
    }

    /// From the nearest on.
    pub fn nearest(&self, to: Point) -> impl Iterator<Item = usize> {
        self.tree.nearest_neighbor_iter([to.x, to.y]).map(|end| end.data)
    }

    pub fn remove(&mut self, end: usize) {
        self.tree.remove(&GeomWithData::new([self.places[end].x, self.places[end].y], end));
    }
}

pub struct Tour {
    ends: Ends,
    /// The first of home's ends.
    home: usize,
    /// The pen comes down at each even place in it, and goes up at each odd one.
    ring: Vec<usize>,
    place_of: Vec<usize>,
    neighbours: Vec<Vec<usize>>,
}

/// Pairs of ends to [`join`](Tour::join), one after another.
type Exchange = Vec<[usize; 2]>;

/// What has been done to a tour.
#[derive(Default)]
struct Changes {
    gain: f64,
    /// To be joined from the last to the first.
    undoing: Vec<[usize; 2]>,
    /// The ends that are worth another look.
    waiting: VecDeque<usize>,
}

impl Tour {
    /// In the strokes' own order.
    pub fn new(ends: Ends) -> Self {
        let home = ends.places.len();
        let near = |end: usize| {
            checkpoint();
            let others = ends.nearest(ends.places[end]).filter(|other| other / 2 != end / 2).take(NEIGHBOURS);
            [home, home + 1].into_iter().chain(others).collect()
        };
        let neighbours = (0..home).map(near).chain([Vec::new(), Vec::new()]).collect();
        Self { ring: (0..home + 2).collect(), place_of: (0..home + 2).collect(), home, neighbours, ends }
    }

    /// The end at which each stroke is begun, in order.
    pub fn entries(&self) -> impl Iterator<Item = usize> {
        let first = (self.place_of[self.home] | 1) + 1;
        (first..first + self.home).step_by(2).map(|place| self.ring[place % self.ring.len()])
    }

    pub fn shorten(&mut self) {
        self.sweep();
        let mut random = Random::new(0);
        for _ in 0..self.home.min(MOST_JOLTING / self.ring.len()) {
            self.jolt(&mut random);
        }
        self.sweep();
    }

    fn sweep(&mut self) {
        for _ in 0..MOST_LOOKS.div_ceil(self.ring.len()) {
            let mut changes = Changes { waiting: (0..self.home).collect(), ..Changes::default() };
            self.settle(&mut changes);
            if changes.undoing.is_empty() {
                break;
            }
        }
    }

    /// A tour that no one exchange shortens may yet be shortened by several. So a few are made blindly, and are kept if
    /// what settles from them is better.
    fn jolt(&mut self, random: &mut Random) {
        let (mut changes, mut end) = (Changes::default(), random.below(self.home));
        for _ in 0..EXCHANGES_IN_A_JOLT {
            let suits = |other: &usize| *other < self.home && self.is_exit(*other) == self.is_exit(end);
            let near: Vec<usize> = self.neighbours[end].iter().copied().filter(suits).collect();
            let Some(other) = random.pick(&near) else { break };
            let next = self.partner(other);
            self.change(end, other, &mut changes);
            end = next;
        }
        self.settle(&mut changes);
        if changes.gain <= LEAST_GAIN {
            changes.undoing.into_iter().rev().for_each(|[one, other]| self.join(one, other));
        }
    }

    fn settle(&mut self, changes: &mut Changes) {
        while let Some(end) = changes.waiting.pop_front() {
            checkpoint();
            for [one, other] in self.exchange_of_two(end).or_else(|| self.exchange_of_three(end)).unwrap_or_default() {
                self.change(one, other, changes);
            }
        }
    }

    fn change(&mut self, a: usize, c: usize, changes: &mut Changes) {
        let (b, d) = (self.partner(a), self.partner(c));
        changes.gain += self.distance(a, b) + self.distance(c, d) - self.distance(a, c) - self.distance(b, d);
        changes.undoing.push([a, b]);
        changes.waiting.extend([d, b, c, a].into_iter().filter(|&end| end < self.home));
        self.join(a, c);
    }

    fn distance(&self, one: usize, other: usize) -> f64 {
        let places = &self.ends.places;
        places.get(one).zip(places.get(other)).map_or(0.0, |(one, other)| one.distance(*other))
    }

    fn is_exit(&self, end: usize) -> bool {
        self.place_of[end] % 2 == 1
    }

    /// The end that the pen hops to from this one, or from which it has come.
    fn partner(&self, end: usize) -> usize {
        let step = if self.is_exit(end) { 1 } else { self.ring.len() - 1 };
        self.ring[(self.place_of[end] + step) % self.ring.len()]
    }

    fn steps(&self, from: usize, to: usize) -> usize {
        (self.place_of[to] + self.ring.len() - self.place_of[from]) % self.ring.len()
    }

    fn is_within_reach(&self, one: usize, other: usize) -> bool {
        self.steps(one, other).min(self.steps(other, one)) <= MOST_TURNING / self.ring.len()
    }

    /// Makes partners of two exits, or of two entries, and also of their old partners.
    fn join(&mut self, one: usize, other: usize) {
        let (from, to) = if self.steps(one, other) <= self.steps(other, one) { (one, other) } else { (other, one) };
        let (first, count) = (self.place_of[from] + usize::from(self.is_exit(from)), self.steps(from, to));
        for step in 0..count / 2 {
            let places = [first + step, first + count - 1 - step].map(|place| place % self.ring.len());
            self.ring.swap(places[0], places[1]);
            places.into_iter().for_each(|place| self.place_of[self.ring[place]] = place);
        }
    }

    /// The hops `a` to `b` and `c` to `d` become `a` to `c` and `b` to `d`. It misses none, however far apart they are.
    fn exchange_of_two(&self, a: usize) -> Option<Exchange> {
        let (b, listed) = (self.partner(a), &self.neighbours[a]);
        let hop = self.distance(a, b);
        let gains = |&c: &usize| {
            let d = self.partner(c);
            let gain = hop + self.distance(c, d) - self.distance(a, c) - self.distance(b, d);
            c != a && self.is_exit(c) == self.is_exit(a) && gain > LEAST_GAIN && self.is_within_reach(a, c)
        };
        let is_nearer = |&c: &usize| self.distance(a, c) < hop;
        let mut found = listed.iter().copied().take_while(is_nearer).find(gains);
        if found.is_none() && listed.last().is_some_and(is_nearer) {
            found = self.ends.nearest(self.ends.places[a]).take_while(is_nearer).find(gains);
        }
        found.map(|c| vec![[a, c]])
    }

    /// With a third hop, `e` to `f`, they become `a` to `c`, `d` to `e` and `f` to `b`.
    fn exchange_of_three(&self, a: usize) -> Option<Exchange> {
        let b = self.partner(a);
        // Both as the pen goes when it hops from `a` to `b`.
        let is_exit = |end: usize| self.is_exit(end) == self.is_exit(a);
        let from_b = |end: usize| if self.is_exit(a) { self.steps(b, end) } else { self.steps(end, b) };
        for &c in &self.neighbours[a] {
            let (d, gain) = (self.partner(c), self.distance(a, b) - self.distance(a, c));
            if gain <= 0.0 {
                break;
            }
            for &e in &self.neighbours[d] {
                let (f, gain) = (self.partner(e), gain + self.distance(c, d) - self.distance(d, e));
                if gain <= 0.0 {
                    break;
                }
                let is_better = gain + self.distance(e, f) - self.distance(f, b) > LEAST_GAIN;
                let is_near = || self.is_within_reach(a, c) && self.is_within_reach(a, e);
                if !is_better || c == b || [a, b, c].contains(&e) || !is_near() {
                    continue;
                }
                // Any other way would part the ring in two.
                match (is_exit(c), from_b(e) > from_b(c), is_exit(e)) {
                    (true, false, true) | (true, true, false) => return Some(vec![[a, c], [d, e]]),
                    (false, true, true) => return Some(vec![[d, e], [a, c]]),
                    (false, true, false) => return Some(vec![[d, f], [a, c], [d, e]]),
                    _ => {}
                }
            }
        }
        None
    }
}
