//! p5.js sketches.
//!
//! [`layer`] draws, and knows only Rust's values. [`bindings`] is the table of all that a script can ask of Rust, and `js/`
//! builds the rest of p5's API on that. Only [`quickjs`] knows which engine runs them.

mod assets;
mod bindings;
mod color;
mod define;
mod desk;
mod ears;
mod faults;
mod files;
mod filter;
mod guesses;
mod host;
mod html;
mod instance;
mod layer;
mod libraries;
mod marks;
mod maths;
mod modules;
mod page;
mod pixels;
mod program;
mod quickjs;
mod report;
mod run;
mod spaces;
mod svg;
mod thread;
mod typeface;
mod waves;

use crate::sketch::Interpreter;

pub const INTERPRETER: Interpreter = Interpreter { open: files::open, define: define::define };
