//! p5.js sketches.
//!
//! [`layer`] draws, and knows only Rust's values. [`bindings`] is the table of all that a script can ask of Rust, and `js/`
//! builds the rest of p5's API on that. Only `quickjs/` and `hosted/` know which engine runs them.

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
#[cfg(any(target_family = "wasm", test))]
#[cfg_attr(test, expect(dead_code, reason = "only a page calls it"))]
mod hosted;
mod html;
mod instance;
mod layer;
mod libraries;
mod marks;
mod maths;
mod modules;
mod page;
mod patience;
mod pixels;
mod program;
#[cfg(not(target_family = "wasm"))]
mod quickjs;
mod report;
mod run;
mod spaces;
mod svg;
#[cfg(not(target_family = "wasm"))]
mod thread;
mod typeface;
mod walkers;
mod waves;

use crate::io::is_in_browser;
use crate::sketch::Interpreter;

pub const INTERPRETER: Interpreter = Interpreter {
    open: |source, root, storage| {
        if is_in_browser() { files::open_held(source, root, storage) } else { files::open(source, root) }
    },
    define: define::define,
};
