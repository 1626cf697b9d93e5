//! How soon the head could be at each cell, which is what makes one route better than another as short.

use super::rings::{NONE, Node, Rings};
use crate::error::checkpoint;

/// Nodes waiting by time, as linked lists in one allocation.
#[derive(Debug, Clone, Default)]
pub struct Agenda {
    first: Vec<u32>,
    entries: Vec<(Node, u32)>,
}

impl Agenda {
    pub fn clear(&mut self) {
        self.first.clear();
        self.entries.clear();
    }

    #[inline]
    pub fn add(&mut self, time: u32, node: Node) {
        if self.first.len() <= time as usize {
            self.first.resize(time as usize + 1, NONE);
        }
        self.entries.push((node, std::mem::replace(&mut self.first[time as usize], self.entries.len() as u32)));
    }

    #[inline]
    pub fn take(&mut self, time: u32) -> Option<Node> {
        let first = self.first.get_mut(time as usize)?;
        let (node, next) = *self.entries.get(*first as usize)?;
        *first = next;
        Some(node)
    }

    /// Whether nothing was ever added for this time or later.
    pub fn ends_before(&self, time: u32) -> bool {
        self.first.len() <= time as usize
    }
}

#[derive(Debug, Clone, Default)]
pub struct Outlook {
    /// For each node, and the latest for each ring: its place in the path from the tail, from 1, or 0.
    pub stamps: Vec<u32>,
    pub ring_stamps: Vec<u32>,
    /// The result of the last [`spread`](Self::spread).
    pub arrivals: Vec<u32>,
    queue: Vec<Node>,
    agenda: Agenda,
}

impl Outlook {
    /// `path` is the body from its tail, perhaps with a route on the end.
    pub fn stamp(&mut self, rings: &Rings, path: &[Node]) {
        self.stamps.clear();
        self.stamps.resize(rings.junctions.len(), 0);
        self.ring_stamps.clear();
        self.ring_stamps.resize(rings.blocks.len(), 0);
        for (stamp, &node) in (1..).zip(path) {
            (self.stamps[node as usize], self.ring_stamps[rings.at(node).ring as usize]) = (stamp, stamp);
        }
    }

    pub fn copy_with_route(&mut self, body: &Self, rings: &Rings, length: u32, route: &[Node]) {
        self.stamps.clone_from(&body.stamps);
        self.ring_stamps.clone_from(&body.ring_stamps);
        for (stamp, &node) in (length + 1..).zip(route) {
            (self.stamps[node as usize], self.ring_stamps[rings.at(node).ring as usize]) = (stamp, stamp);
        }
    }

    /// Spreads from the head, where stamps up to `gone` are no longer body, waiting where it must.
    ///
    /// Returns the sum of the arrivals at the `free` cells, or `None` as soon as that must pass `limit`.
    pub fn spread(
        &mut self,
        rings: &Rings,
        head: Node,
        gone: u32,
        strict: bool,
        mut free: u64,
        limit: u64,
    ) -> Option<u64> {
        self.arrivals.clear();
        self.arrivals.resize(self.stamps.len(), NONE);
        self.queue.resize(self.stamps.len() + 2, 0);
        self.agenda.clear();
        let (stamps, ring_stamps) = (&self.stamps[..], &self.ring_stamps[..]);
        let mut front = Front { arrivals: &mut self.arrivals, queue: &mut self.queue, length: 0 };
        front.reach(head, 0);
        let (mut read, mut sum) = (0, 0);
        for time in 1.. {
            if sum + free * u64::from(time) > limit {
                return None;
            }
            let (level_end, open_up_to) = (front.length, time + gone - u32::from(strict));
            for at in read..level_end {
                let junction = rings.at(front.queue[at]);
                let [round, through] = junction.exits;
                front.reach_or_wait(round, time, stamps[round as usize].saturating_sub(open_up_to), &mut self.agenda);
                if through != NONE {
                    // Only the gate that the body came in by leads into a ring that the body is still in.
                    let came_in = stamps[junction.partner as usize] + 1 == stamps[round as usize];
                    let stamp =
                        if came_in { stamps[through as usize] } else { ring_stamps[rings.at(through).ring as usize] };
                    front.reach_or_wait(through, time, stamp.saturating_sub(open_up_to), &mut self.agenda);
                }
            }
            while let Some(node) = self.agenda.take(time) {
                checkpoint();
                front.reach(node, time);
            }
            let reached =
                front.queue[level_end..front.length].iter().filter(|&&node| stamps[node as usize] <= gone).count()
                    as u64;
            (sum, free, read) = (sum + reached * u64::from(time), free.saturating_sub(reached), level_end);
            if free == 0 || (read == front.length && self.agenda.ends_before(time + 1)) {
                break;
            }
        }
        Some(sum)
    }
}

/// The queue of a breadth-first search.
struct Front<'a> {
    arrivals: &'a mut [u32],
    queue: &'a mut [Node],
    length: usize,
}

impl Front<'_> {
    /// Whether a node is new is too hard to predict to be worth a branch.
    #[inline(always)]
    fn reach(&mut self, node: Node, time: u32) {
        let arrival = &mut self.arrivals[node as usize];
        self.queue[self.length] = node;
        self.length += usize::from(*arrival == NONE);
        *arrival = time.min(*arrival);
    }

    #[inline(always)]
    fn reach_or_wait(&mut self, node: Node, time: u32, wait: u32, agenda: &mut Agenda) {
        if wait == 0 { self.reach(node, time) } else { agenda.add(time + wait, node) }
    }
}
