//! The product, tested from outside. One binary, because linking the engine is slow.

#[cfg(all(feature = "window", target_os = "linux"))]
mod screen;
mod support;

mod arena;
mod bad_input;
mod canvas;
mod chance;
#[cfg(feature = "p5")]
mod docs;
#[cfg(feature = "p5")]
mod editions;
mod every_sketch;
mod fill;
mod frost;
mod inputs;
mod layout;
mod learning;
mod library;
mod limits;
mod links;
mod live;
#[cfg(all(feature = "window", target_os = "linux"))]
mod live_window;
mod mazes;
mod motion;
mod moving_exports;
mod own_sketch;
#[cfg(feature = "p5")]
mod p5;
mod palettes;
mod perfect;
#[cfg(all(feature = "window", target_os = "linux"))]
mod plain_nannou;
mod plots;
#[cfg(feature = "p5")]
mod plotters;
#[cfg(feature = "p5")]
mod print_shop;
mod prints;
mod released;
mod rules;
#[cfg(target_os = "linux")]
mod saving;
mod snake;
mod songs;
mod sound;
mod still_exports;
mod takes;
mod text;
mod tutorial;
mod walks;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod worm;
mod zips;
