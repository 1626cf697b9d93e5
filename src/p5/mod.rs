//! p5.js sketches, run by QuickJS.
//!
//! A script has a thread of its own, and sends what it draws as [`marks`]. What is called most often is in [`layer`];
//! the rest of p5's API is in `js/`.

mod assets;
mod call;
mod color;
mod define;
mod engine;
mod faults;
mod files;
mod filter;
mod host;
mod instance;
mod layer;
mod marks;
mod maths;
mod natives;
mod page;
mod pixels;
mod runner;
mod svg;
mod typeface;
mod waves;

use crate::sketch::Interpreter;

pub const INTERPRETER: Interpreter = Interpreter { open: files::open, define: define::define };
