//! A sketchbook of random walkers and snakes in which every run can be had again.
//!
//! A [`Sketch`] declares its parameters with [`params!`] and draws on a [`Canvas`]. Put it in a [`Book`],
//! and it has a window, a panel, takes and every export.
//!
//! ```no_run
#![doc = include_str!("../templates/sketch.rs")]
//!
//! fn main() -> std::process::ExitCode {
//!     Book::new().with::<Wanderer>().main()
//! }
//! ```

#![warn(missing_docs)]
#![cfg_attr(not(feature = "window"), allow(dead_code, reason = "some of the crate serves only the window"))]

pub mod game;
pub mod grid;

mod book;
mod cli;
mod document;
mod error;
mod export;
mod files;
#[cfg(test)]
mod fuzz;
mod geometry;
mod live;
mod photo;
mod random;
mod shield;
mod sketch;
mod sound;
mod take;
#[expect(missing_docs, reason = "public only through `internals`")]
mod walk;
#[cfg(feature = "window")]
mod window;
#[expect(missing_docs, reason = "public only through `internals`")]
mod worm;

pub use book::Book;
pub use error::{Error, Result};
pub use geometry::{Bounds, Point, point};
pub use random::Random;
pub use sketch::canvas::{Align, Canvas, Paper};
pub use sketch::color::{Color, Pen};
pub use sketch::declare::{Choice, Declared, Params, choice, file, group, number, text, toggle};
pub use sketch::frame::Frame;
pub use sketch::grid_view::GridView;
pub use sketch::input::{Button, Input, Key};
pub use sketch::palette::Palette;
pub use sketch::report::{Readouts, Trace};
pub use sketch::{Preset, Sketch};
pub use sound::sample::Sound;
pub use sound::voice::{Note, Voice};

/// Everything that most sketches need: `use wanderbook::prelude::*;`.
pub mod prelude {
    pub use crate::grid::{Cell, Direction, Grid, cell};
    pub use crate::{
        Align, Book, Bounds, Button, Canvas, Choice, Color, Frame, GridView, Input, Key, Palette, Pen, Point, Preset,
        Random, Readouts, Sketch, Trace, Voice, choice, choices, file, group, number, params, point, text, toggle,
    };
}

/// What only the built-in sketches, tests and benchmarks need. Any release may change it.
#[doc(hidden)]
pub mod internals {
    pub use crate::game::agents::{Contestant, Thinker, Thoughts};
    pub use crate::game::learn::{agent_file, genetic, survey, training, utility};
    pub use crate::game::perfect::{Ambition, Perfect};
    pub use crate::game::play::Play;
    pub use crate::live::rig::Rig;
    pub use crate::sketch::board::Board;
    pub use crate::sketch::declare::{Declarations, Values};
    pub use crate::sketch::figures::*;
    pub use crate::sketch::subject::{Paint, Picture, Tone, Word};
    pub use crate::walk::*;
    pub use crate::worm::*;
}
