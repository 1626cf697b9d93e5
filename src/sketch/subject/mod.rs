//! What a line can be asked to fill: a picture, a word, or paint.

mod paint;
mod picture;
mod word;

pub use paint::Paint;
pub use picture::{Picture, Tone};
pub use word::Word;
