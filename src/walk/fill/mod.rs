//! One line that fills a shape and never touches itself.
//!
//! The shape is cut into square blocks, each with a small square loop inside. Bridging the loops along a
//! random spanning tree makes them one loop, and leaving out its last step makes that a line.

mod blocks;
mod line;
mod tree;

pub use blocks::Blocks;
pub use line::{backbite, rounded};
pub use tree::{Flow, Grain};
