//! The margin, and words in it.

use crate::math::{Point, point};
use crate::params::{Declared, PlotFact, number};
use crate::sketch::{Align, Canvas, HintWords, Palette, Pen};

const SIZE: f64 = 18.0;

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
    stage.text(text, in_margin(stage), SIZE, Align::Center, palette.ink().alpha(0.55).fill().guide());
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
    Hint::new(text).draw(stage, palette);
}

/// A hint that can have other words for a touch screen. A page shows it as text of its own, which a phone can read.
///
/// ```
/// # use wanderbook::{Palette, kit::Hint};
/// # wanderbook::internals::example(|stage| {
/// Hint::new("press an arrow key").by_touch("swipe").draw(stage, Palette::Night);
/// # });
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Hint(HintWords);

impl Hint {
    /// On a touch screen, it says "tap" for "click".
    pub fn new(text: &str) -> Self {
        Self(HintWords { usual: text.into(), by_touch: text.replace("click", "tap") })
    }

    /// With these words on a touch screen.
    pub fn by_touch(self, text: &str) -> Self {
        Self(HintWords { by_touch: text.into(), ..self.0 })
    }

    /// In the bottom margin.
    pub fn draw(&self, stage: &mut Canvas, palette: Palette) {
        self.draw_at(stage, in_margin(stage), SIZE, palette.ink().alpha(0.55).fill());
    }

    /// With the middle of its baseline `at` a place.
    pub fn draw_at(&self, stage: &mut Canvas, at: Point, size: f64, pen: Pen) {
        if !stage.offer_hint(&self.0) {
            stage.text(&self.0.usual, at, size, Align::Center, pen.hint());
        }
    }
}

fn in_margin(stage: &Canvas) -> Point {
    stage.bounds().at(0.5, 1.0) - point(0.0, 28.0)
}
