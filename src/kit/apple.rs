//! Apples, and the rings that they leave when eaten.

use crate::math::{Point, point};
use crate::sketch::{Canvas, Color, Palette};

const POP_FRAMES: f64 = 16.0;
const RIPPLE_FRAMES: u32 = 36;
const MOST_RIPPLES: usize = 24;

/// An apple, with a leaf and a shine if it is large enough.
///
/// ```
/// use wanderbook::kit::Apple;
/// use wanderbook::prelude::*;
///
/// # wanderbook::internals::example(|stage| {
/// let apple = Apple::new(Palette::Night, 18.0);
/// apple.draw(stage, point(300.0, 540.0));
/// apple.color(Color::hex(0x8fd14f)).age(5).draw(stage, point(400.0, 540.0));
/// # });
/// ```
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Apple {
    palette: Palette,
    radius: f64,
    color: Color,
    age: u64,
}

impl Apple {
    /// A ripe one, in the palette's accent.
    pub fn new(palette: Palette, radius: f64) -> Self {
        Self { palette, radius, color: palette.accent(), age: u64::MAX }
    }

    /// In another colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// One that appeared this many frames ago. A new apple swells a little past its size, and settles.
    pub fn age(self, frames: u64) -> Self {
        Self { age: frames, ..self }
    }

    /// Draws it with its middle `at` a place.
    pub fn draw(&self, stage: &mut Canvas, at: Point) {
        let Self { palette, radius, color, age } = *self;
        let unpopped = ((age as f64 + 1.0) / POP_FRAMES).min(1.0) - 1.0;
        let radius = radius.max(2.0) * (1.0 + unpopped * unpopped * (3.0 * unpopped + 2.0));
        stage.circle(at, radius, color.fill());
        if radius > 6.0 {
            let leaf = palette.background().mix(palette.ink(), 0.8).stroke(0.3 * radius).unplotted();
            stage.line(at + point(0.1, -1.0) * radius, at + point(0.4, -1.35) * radius, leaf);
            stage.circle(
                at + point(-0.35, -0.32) * radius,
                0.2 * radius,
                Color::hex(0xfffaf0).alpha(0.55).fill().unplotted(),
            );
        }
    }
}

/// Rings that spread and fade, as where an apple was eaten.
///
/// ```
/// use wanderbook::kit::Ripples;
/// use wanderbook::prelude::*;
///
/// # wanderbook::internals::example(|stage| {
/// let mut ripples = Ripples::default();
/// ripples.add(point(540.0, 540.0)); // when it eats
/// ripples.spread(); // in every `update`
/// ripples.draw(stage, 60.0, Palette::Night.accent()); // in `draw`
/// # });
/// ```
#[derive(Debug, Clone, Default)]
pub struct Ripples(Vec<(Point, u32)>);

impl Ripples {
    /// Starts a ring, unless there are too many to tell apart.
    pub fn add(&mut self, at: Point) {
        if self.0.len() < MOST_RIPPLES {
            self.0.push((at, 0));
        }
    }

    /// Moves them on. Call it once a frame.
    pub fn spread(&mut self) {
        self.0.retain_mut(|(_, age)| {
            *age += 1;
            *age < RIPPLE_FRAMES
        });
    }

    /// Draws them. `size` is about that of an apple's cell.
    pub fn draw(&self, stage: &mut Canvas, size: f64, color: Color) {
        for &(at, age) in &self.0 {
            let left = 1.0 - f64::from(age) / f64::from(RIPPLE_FRAMES);
            let radius = size.max(12.0) * (1.3 - left * left);
            stage.circle(at, radius, color.alpha(left).stroke(1.0 + size * 0.1 * left).unplotted());
        }
    }
}
