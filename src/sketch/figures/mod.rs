//! The things that several built-in sketches draw.

mod apple;
mod keyboard;
mod serpent;
mod thoughts;

pub use apple::{Ripples, draw_apple};
pub use keyboard::Keyboard;
pub use serpent::{Mood, Serpent};
pub use thoughts::draw_thoughts;

use crate::{Align, Canvas, Frame, Palette, point};

/// The room that sketches leave around their subject.
pub const MARGIN: f64 = 72.0;

/// A few faint words in the bottom margin.
pub fn draw_caption(stage: &mut Canvas, text: &str, palette: Palette) {
    let at = stage.bounds().at(0.5, 1.0) - point(0.0, 28.0);
    stage.text(text, at, 18.0, Align::Center, palette.ink().alpha(0.55).fill().guide());
}

/// How far a snake has slid into its newest cell. Too fast to follow, or standing still, it is all the way in.
pub fn glide(frame: &Frame, speed: f64) -> f64 {
    if speed > 0.0 && speed < 60.0 { (frame.between_steps() + speed / 60.0).min(1.0) } else { 1.0 }
}
