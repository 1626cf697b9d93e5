//! The built-in agents, and the parameter that chooses one.

pub mod careful;
mod simple;

use std::sync::Arc;

use self::careful::Careful;
use self::simple::{Greedy, Wanderer};
use super::learn::agent_file;
use super::learn::q::{QAgent, Table};
use super::learn::utility::{Utility, Weights};
use super::perfect::{Ambition, Perfect};
use super::{Agent, State};
use crate::error::Result;
use crate::grid::{Cell, Direction};
use crate::io::{MEGABYTE, files};
use crate::math::Random;
use crate::params::Asset;

/// What an agent has in mind, for drawing.
#[derive(Debug, Clone, Default)]
pub struct Thoughts {
    /// The cells that it means to enter, in order.
    pub route: Vec<Cell>,
    /// Cells that it cannot reach.
    pub cut_off: Vec<Cell>,
    /// The branches of its tree, each between the middles of two rectangles given by opposite corners.
    pub tree: Vec<[[Cell; 2]; 2]>,
    pub remark: Option<&'static str>,
}

/// An agent that can be shown, and kept in a snapshot.
pub trait Thinker: Agent + Send {
    fn thoughts(&self, state: &State) -> Thoughts;
    fn duplicate(&self) -> Box<dyn Thinker>;
}

impl Clone for Box<dyn Thinker> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

impl Agent for Box<dyn Thinker> {
    fn choose(&mut self, state: &State, random: &mut Random) -> Direction {
        (**self).choose(state, random)
    }
}

/// Who plays.
#[derive(Debug, Clone, PartialEq)]
pub enum Contestant {
    Human,
    Random,
    Greedy,
    Careful,
    /// The built-in weights, which a sketch may let the user change.
    Utility,
    Bred(Weights),
    Q(Arc<Table>),
    Cycle,
    Perfect,
}

impl Contestant {
    /// A new agent, or `None` for a human.
    pub fn agent(&self) -> Option<Box<dyn Thinker>> {
        Some(match self {
            Self::Human => return None,
            Self::Random => Box::new(Wanderer),
            Self::Greedy => Box::new(Greedy),
            Self::Careful => Box::new(Careful::default()),
            Self::Utility => Box::new(Utility::new(Weights::built_in())),
            Self::Bred(weights) => Box::new(Utility::new(*weights)),
            Self::Q(table) => Box::new(QAgent::new(Arc::clone(table))),
            Self::Cycle => Box::new(Perfect::new(Ambition::FixedCycle)),
            Self::Perfect => Box::new(Perfect::new(Ambition::FewestMoves)),
        })
    }
}

impl Asset for Contestant {
    const NOUN: &str = "agent";
    const MAX_BYTES: u64 = 16 * MEGABYTE;
    const ENDINGS: &[&str] = &["toml"];

    fn names() -> Vec<&'static str> {
        vec!["human", "random", "greedy", "careful", "utility", "q", "cycle", "perfect"]
    }

    fn built_in(name: &str) -> Result<Self> {
        Ok(match name {
            "random" => Self::Random,
            "greedy" => Self::Greedy,
            "careful" => Self::Careful,
            "utility" => Self::Utility,
            "q" => agent_file::read(include_str!("../../../agents/q.toml"))?,
            "cycle" => Self::Cycle,
            "perfect" => Self::Perfect,
            _ => Self::Human,
        })
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        agent_file::read(&files::text(bytes))
    }

    fn embedded(&self) -> Option<String> {
        agent_file::text(self)
    }
}
