//! The margin, and words in it.

use crate::math::point;
use crate::params::{Declared, PlotFact, number};
use crate::sketch::{Align, Canvas, Palette, Pen};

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

/// The margin as a parameter, which can go down to 0. A plot crops it off, and has its own.
///
/// ```
/// use wanderbook::kit::{MARGIN, margin};
///
/// wanderbook::params! {
///     pub struct Settings {
///         /// The room around the drawing.
///         margin: f64 = margin(MARGIN),
///     }
/// }
/// ```
pub fn margin(default: f64) -> Declared<f64> {
    number(default, 0.0..=400.0).slider(0.0..=200.0).restarts().in_plot(PlotFact::Margin)
}

/// A few faint words in the bottom margin. A plot and `--bare` leave them out.
///
/// ```
/// use wanderbook::kit::draw_caption;
/// use wanderbook::prelude::*;
///
/// # wanderbook::internals::example(|stage| {
/// draw_caption(stage, "level 3", Palette::Night);
/// # });
/// ```
pub fn draw_caption(stage: &mut Canvas, text: &str, palette: Palette) {
    draw_words(stage, text, palette.ink().alpha(0.55).fill().guide());
}

/// The same for the window alone. It is in no export.
///
/// ```
/// # use wanderbook::{Palette, kit::draw_hint};
/// # wanderbook::internals::example(|stage| {
/// draw_hint(stage, "click to drop an apple", Palette::Night);
/// # });
/// ```
pub fn draw_hint(stage: &mut Canvas, text: &str, palette: Palette) {
    draw_words(stage, text, palette.ink().alpha(0.55).fill().hint());
}

fn draw_words(stage: &mut Canvas, text: &str, pen: Pen) {
    stage.text(text, stage.bounds().at(0.5, 1.0) - point(0.0, 28.0), 18.0, Align::Center, pen);
}
