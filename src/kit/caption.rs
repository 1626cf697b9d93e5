//! The margin, and words in it.

use crate::math::point;
use crate::sketch::{Align, Canvas, Palette};

/// The room that the built-in sketches leave around their subject.
///
/// ```
/// use wanderbook::kit::MARGIN;
/// use wanderbook::prelude::*;
///
/// # wanderbook::internals::example(|stage| {
/// stage.rect(stage.bounds().inset(MARGIN), Palette::Ink.ink().stroke(1.0));
/// # });
/// ```
pub const MARGIN: f64 = 72.0;

/// A few faint words in the bottom margin. A plot leaves them out.
///
/// ```
/// use wanderbook::kit::draw_caption;
/// use wanderbook::prelude::*;
///
/// # wanderbook::internals::example(|stage| {
/// draw_caption(stage, "click to drop an apple", Palette::Night);
/// # });
/// ```
pub fn draw_caption(stage: &mut Canvas, text: &str, palette: Palette) {
    let at = stage.bounds().at(0.5, 1.0) - point(0.0, 28.0);
    stage.text(text, at, 18.0, Align::Center, palette.ink().alpha(0.55).fill().guide());
}
