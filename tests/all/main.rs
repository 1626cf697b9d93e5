//! The product, tested from outside. One binary, because linking the engine is slow.

mod support;

mod bad_input;
mod chance;
mod moving_exports;
mod snake;
mod sound;
mod still_exports;
mod takes;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
