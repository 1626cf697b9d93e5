//! One line that fills a shape and never touches itself.
//!
//! The shape is cut into square blocks, each with a small square loop inside. Bridging the loops along a
//! random spanning tree makes them one loop, and leaving out its last step makes that a line.

mod line;
mod plan;
mod toned;
mod tree;

pub use line::{backbite, round_corners};
pub use plan::Fill;
pub use tree::Flow;
