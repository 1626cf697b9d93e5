//! Apples, and the rings that they leave when eaten.

use crate::{Canvas, Color, Palette, Point, point};

const POP_FRAMES: f64 = 16.0;
const RIPPLE_FRAMES: u32 = 36;
const MOST_RIPPLES: usize = 24;

/// An apple that appeared `age` frames ago: it swells a little past its size, and settles.
pub fn draw_apple(stage: &mut Canvas, at: Point, radius: f64, age: u64, color: Color, palette: Palette) {
    let unpopped = ((age + 1) as f64 / POP_FRAMES).min(1.0) - 1.0;
    let radius = radius.max(2.0) * (1.0 + unpopped * unpopped * (3.0 * unpopped + 2.0));
    stage.circle(at, radius, color.fill());
    if radius > 6.0 {
        let leaf = palette.background().mix(palette.ink(), 0.8).stroke(0.3 * radius).guide();
        stage.line(at + point(0.1, -1.0) * radius, at + point(0.4, -1.35) * radius, leaf);
        stage.circle(at + point(-0.35, -0.32) * radius, 0.2 * radius, Color::hex(0xfffaf0).alpha(0.55).fill().guide());
    }
}

#[derive(Debug, Clone, Default)]
pub struct Ripples(Vec<(Point, u32)>);

impl Ripples {
    pub fn add(&mut self, at: Point) {
        if self.0.len() < MOST_RIPPLES {
            self.0.push((at, 0));
        }
    }

    /// Call once a frame.
    pub fn spread(&mut self) {
        self.0.retain_mut(|(_, age)| {
            *age += 1;
            *age < RIPPLE_FRAMES
        });
    }

    /// `size` is about that of an apple's cell.
    pub fn draw(&self, stage: &mut Canvas, size: f64, color: Color) {
        for &(at, age) in &self.0 {
            let left = 1.0 - f64::from(age) / f64::from(RIPPLE_FRAMES);
            let radius = size.max(12.0) * (1.3 - left * left);
            stage.circle(at, radius, color.alpha(left).stroke(1.0 + size * 0.1 * left).guide());
        }
    }
}
