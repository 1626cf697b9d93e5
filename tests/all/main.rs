//! The product, tested from outside. One binary, because linking the engine is slow.

mod support;

mod arena;
mod bad_input;
mod chance;
mod docs;
mod every_sketch;
mod fill;
mod learning;
mod mazes;
mod moving_exports;
mod own_sketch;
mod perfect;
mod released;
mod rules;
mod snake;
mod sound;
mod still_exports;
mod takes;
mod walks;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod worm;
