//! A map of the way to the apple: which exit to take from each node.

use super::outlook::{Agenda, Outlook};
use super::planner::Errand;
use super::promises::Promises;
use super::rings::{Exit, NONE, Node};
use crate::error::checkpoint;
use crate::math::Random;

const STEP: u32 = 4;
/// The map covers what is this much further from the apple than the head is.
const MARGIN: u32 = 16 * STEP;

/// What a step costs on top of `STEP`. Different tastes give different routes to choose from.
#[derive(Clone, Copy, Default)]
pub struct Taste {
    /// For entering an empty ring.
    opening: u32,
    /// For closing the gate to one.
    shutting: u32,
    /// The most that is added at random for each ring.
    noise: u32,
    /// How much later than it could the head is taken to arrive.
    pub dawdling: u32,
}

impl Taste {
    pub fn any(side: usize, random: &mut Random) -> Self {
        let mut up_to = |most: usize| random.below(most + 1) as u32;
        Self { opening: up_to(16), shutting: up_to(12), noise: up_to(2), dawdling: up_to(side) }
    }
}

#[derive(Clone, Default)]
pub struct Chart {
    pub exits: Vec<Exit>,
    distances: Vec<u32>,
    noise: Vec<u32>,
    agenda: Agenda,
}

impl Chart {
    /// By Dijkstra's method from the apple. `kept` are the promises of the body without its last `dropped` cells.
    pub fn draw(
        &mut self,
        errand: &Errand,
        now: &Outlook,
        kept: &mut Promises,
        dropped: u32,
        taste: Taste,
        random: &mut Random,
    ) {
        let (rings, head) = (errand.rings, errand.head());
        self.distances.clear();
        self.distances.resize(rings.junctions.len(), NONE);
        self.exits.clear();
        self.exits.resize(rings.junctions.len(), Exit::Round);
        self.noise.clear();
        self.noise.extend(rings.blocks.iter().map(|_| random.below(taste.noise as usize + 1) as u32));
        self.agenda.clear();
        self.agenda.add(0, errand.apple);
        self.distances[errand.apple as usize] = 0;
        let is_empty = |node: Node| node != NONE && now.ring_stamps[rings.at(node).ring as usize] <= dropped;
        let mut distance = 0;
        while !self.agenda.ends_before(distance) && distance <= self.distances[head as usize].saturating_add(MARGIN) {
            checkpoint();
            let Some(node) = self.agenda.take(distance) else {
                distance += 1;
                continue;
            };
            if self.distances[node as usize] < distance {
                continue;
            }
            let needs = now.stamps[node as usize] + u32::from(errand.strict);
            for exit in Exit::BOTH {
                let from = rings.at(node).entries[exit as usize];
                if from == NONE || now.arrivals[from as usize].saturating_add(1 + taste.dawdling) < needs {
                    continue;
                }
                let junction = rings.at(from);
                let extra = match exit {
                    Exit::Round if is_empty(junction.exits[1]) => taste.shutting,
                    Exit::Round => 0,
                    Exit::Through if is_empty(node) => taste.opening + self.noise[rings.at(node).ring as usize],
                    Exit::Through if kept.gates[junction.gate as usize] == Some(Exit::Through) => 0,
                    Exit::Through => continue,
                };
                let further = distance + STEP + extra;
                if further < self.distances[from as usize] && kept.allows(rings, from, exit) {
                    (self.distances[from as usize], self.exits[from as usize]) = (further, exit);
                    self.agenda.add(further, from);
                }
            }
        }
    }
}
