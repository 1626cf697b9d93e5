//! Snake the game: its rules, the trait for whoever plays it, and an arena to measure them in.
//!
//! ```
//! use wanderbook::Random;
//! use wanderbook::game::{Agent, Arena, State};
//! use wanderbook::grid::{Direction, Grid, Maze};
//!
//! /// Goes straight on until it has to turn.
//! struct Stubborn;
//!
//! impl Agent for Stubborn {
//!     fn choose(&mut self, state: &State, _: &mut Random) -> Direction {
//!         state.safe_moves().next().unwrap_or(state.direction())
//!     }
//! }
//!
//! let report = Arena::new(Maze::open(Grid::new(8, 8))).games(20).play(|| Stubborn)?;
//! assert_eq!((report.games, report.won), (20, 0));
//! # Ok::<(), wanderbook::Error>(())
//! ```

#[expect(missing_docs, reason = "public only through `internals`")]
pub(crate) mod agents;
pub(crate) mod arena;
#[expect(missing_docs, reason = "public only through `internals`")]
pub(crate) mod learn;
#[expect(missing_docs, reason = "public only through `internals`")]
pub(crate) mod perfect;
#[expect(missing_docs, reason = "public only through `internals`")]
pub(crate) mod play;
mod rules;
mod state;

pub use arena::{Arena, Report, Spread};
pub use rules::Game;
pub use state::{State, TailRule};

use crate::grid::Direction;
use crate::math::Random;

/// Someone who plays. It is asked once before each step, and a new one is made for each game.
pub trait Agent {
    /// The way to go. `random` is the agent's own, and says nothing of the apples to come.
    fn choose(&mut self, state: &State, random: &mut Random) -> Direction;
}
