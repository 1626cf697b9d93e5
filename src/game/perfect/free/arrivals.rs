//! How soon the head could be at each cell, if it could wait for the body to move off.

use super::floor::{Floor, Node};
use crate::error::checkpoint;

const NEVER: u32 = u32::MAX;

#[derive(Clone, Default)]
pub struct Arrivals {
    pub times: Vec<u32>,
    queue: Vec<Node>,
    /// Reached, but still under the body.
    waiting: Vec<Node>,
}

/// A body: each node's place in a path from its start, from 1, of which the first `gone` are no longer body.
pub struct Stamped<'a> {
    pub stamps: &'a [u32],
    pub head: Node,
    pub gone: u32,
    pub strict: bool,
}

impl Arrivals {
    /// Returns the sum of the times at the `free` cells, or `None` as soon as that must pass `limit`.
    pub fn spread(&mut self, floor: &Floor, body: &Stamped, mut free: u64, limit: u64) -> Option<u64> {
        self.times.clear();
        self.times.extend(std::iter::repeat_n(NEVER, floor.len()).chain([0]));
        self.times[body.head as usize] = 0;
        self.queue.clear();
        self.queue.push(body.head);
        self.waiting.clear();
        let (mut read, mut sum, mut time) = (0, 0, 0);
        while free > 0 && (read < self.queue.len() || !self.waiting.is_empty()) {
            checkpoint();
            time += 1;
            if sum + free * u64::from(time) > limit {
                return None;
            }
            let (level_end, open_up_to) = (self.queue.len(), time + body.gone - u32::from(body.strict));
            for at in read..level_end {
                for next in floor.beside[self.queue[at] as usize] {
                    if self.times[next as usize] == NEVER {
                        let wait = body.stamps[next as usize].saturating_sub(open_up_to);
                        self.times[next as usize] = time + wait;
                        if wait == 0 { self.queue.push(next) } else { self.waiting.push(next) }
                    }
                }
            }
            self.queue.extend(self.waiting.extract_if(.., |node| self.times[*node as usize] == time));
            let reached =
                self.queue[level_end..].iter().filter(|&&node| body.stamps[node as usize] <= body.gone).count();
            (sum, free, read) =
                (sum + reached as u64 * u64::from(time), free.saturating_sub(reached as u64), level_end);
        }
        Some(sum)
    }
}
