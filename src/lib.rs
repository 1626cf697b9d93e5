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
//!
//! The walkers are in [`walk`], and figures to draw them with in [`kit`]. A [`Run`] plays a sketch with no window.

#![warn(missing_docs)]
#![cfg_attr(
    not(all(feature = "window", feature = "p5")),
    allow(dead_code, unused_imports, reason = "some of the crate serves only the window, or only scripts")
)]

#[cfg(feature = "window")]
pub mod bridge;
pub mod game;
pub mod grid;
pub mod kit;
pub mod math;
pub mod sound;
pub mod walk;

mod book;
#[cfg(any(not(target_family = "wasm"), feature = "p5"))]
mod cli;
mod error;
mod export;
#[cfg(test)]
mod fuzz;
mod io;
#[cfg(feature = "p5")]
mod p5;
mod params;
mod raster;
mod session;
mod sketch;
mod take;
#[cfg(any(target_family = "wasm", test))]
#[cfg_attr(test, expect(dead_code, reason = "only a page calls it"))]
mod web;
#[cfg(feature = "window")]
mod window;
#[expect(missing_docs, reason = "public only through `internals`")]
mod worm;

pub use book::Book;
pub use error::{Error, Result};
pub use math::{Bounds, Path, Point, Random, Transform, point};
pub use params::{Choice, Declared, Params, choice, file, group, number, place, text, toggle};
pub use sketch::{
    Align, Blend, Brush, Button, Canvas, Cap, Clock, Color, Ending, Figure, Font, Frame, Gradient, GridView, Input,
    Join, Key, Mark, Palette, Paper, Pen, Picture, Preset, Readouts, Sketch, Swatches, Text, Tool, Trace, Trail,
    Traits, Voice, color,
};
pub use sound::{Music, Note, Sound};
pub use take::{Played, Run};

/// Everything that most sketches need: `use wanderbook::prelude::*;`.
// It never grows: a new name in it could clash with one of an author's own.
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
    pub use crate::kit::thoughts::draw_thoughts;
    pub use crate::params::{Declarations, Values};
    pub use crate::session::{FrameBench, LiveBench};
    pub use crate::worm::*;

    /// Runs an example from the documentation, which must draw something.
    pub fn example(draw: impl FnOnce(&mut crate::Canvas)) {
        let (mut drawn, bounds) =
            (crate::Played::default(), crate::Bounds::new(Default::default(), crate::point(1080.0, 1080.0)));
        crate::Canvas::on(&mut drawn, bounds, |mut canvas| draw(&mut canvas));
        assert!(!drawn.marks.is_empty());
    }
}
