//! A grid's rows as the keys of an instrument.

use crate::math::{Bounds, Point, point};
use crate::sketch::{Canvas, GridView, Palette, Voice};

const THINNEST_KEY: f64 = 9.0;

/// A grid's rows as the keys of an instrument, with the one under the pointer lit.
///
/// ```
/// use wanderbook::{kit::Keyboard, prelude::*};
///
/// fn update(keyboard: &mut Keyboard, voice: &Voice, frame: &mut Frame) {
///     keyboard.touch(frame.pointer.unwrap_or(frame.bounds.center()), voice);
///     frame.play_in_tune(voice.note(keyboard.height()));
/// }
///
/// # wanderbook::internals::example(|stage| {
/// let keyboard = Keyboard::new(GridView::new(Grid::new(16, 16), stage.bounds()));
/// keyboard.draw(stage, Palette::Night);
/// # });
/// ```
#[derive(Debug, Clone)]
pub struct Keyboard {
    bounds: Bounds,
    rows: i32,
    /// The row that sounds, counted from the top.
    lit: i32,
    height: f64,
}

impl Keyboard {
    /// One key for each row of the view.
    pub fn new(view: GridView) -> Self {
        Self { bounds: view.bounds(), rows: view.grid().rows(), lit: 0, height: 0.5 }
    }

    /// Chooses the key at a place. If the voice glides, the pitch slides between the keys.
    pub fn touch(&mut self, at: Point, voice: &Voice) {
        let height = self.bounds.height_of(at);
        self.lit = (((1.0 - height) * f64::from(self.rows)) as i32).min(self.rows - 1);
        let key_height = 1.0 - f64::from(self.lit) / f64::from(self.rows - 1);
        self.height = if voice.glides() || self.rows == 1 { height } else { key_height };
    }

    /// The row, counted from the top, whose key is nearest to a `height` from 0 to 1.
    pub fn row_at(&self, height: f64) -> i32 {
        ((1.0 - height.clamp(0.0, 1.0)) * f64::from(self.rows - 1)).round() as i32
    }

    /// How high the chosen key is, from 0 to 1, for [`Voice::note`].
    pub fn height(&self) -> f64 {
        self.height
    }

    /// Draws them as small marks on both sides of the grid. Only the window shows the lit one's whole row.
    pub fn draw_beside(&self, stage: &mut Canvas, palette: Palette) {
        let pitch = self.bounds.size().y / f64::from(self.rows);
        let rows = if pitch < THINNEST_KEY { self.lit..self.lit + 1 } else { 0..self.rows };
        let at = |across: f64, row: i32| self.bounds.at(across, (f64::from(row) + 0.5) / f64::from(self.rows));
        for row in rows {
            let (color, radius) =
                if row == self.lit { (palette.ramp(0.3), 4.5) } else { (palette.ink().alpha(0.22), 2.0) };
            stage.circle(at(0.0, row) - point(30.0, 0.0), radius, color.fill().guide());
            stage.circle(at(1.0, row) + point(30.0, 0.0), radius, color.fill().guide());
        }
        let key = Bounds::around(at(0.5, self.lit), point(self.bounds.size().x, (0.9 * pitch).max(2.0)));
        stage.rounded_rect(key, 0.22 * pitch, palette.ramp(0.4).alpha(0.1).fill().hint());
    }

    /// Draws the keys, faintly. A plot leaves them out.
    pub fn draw(&self, stage: &mut Canvas, palette: Palette) {
        let pitch = self.bounds.size().y / f64::from(self.rows);
        let size = point(self.bounds.size().x, (0.9 * pitch).max(2.0));
        let rows = if pitch < THINNEST_KEY { self.lit..self.lit + 1 } else { 0..self.rows };
        for row in rows {
            let key = Bounds::around(self.bounds.at(0.5, (f64::from(row) + 0.5) / f64::from(self.rows)), size);
            let color = if row == self.lit { palette.ramp(0.4).alpha(0.16) } else { palette.ink().alpha(0.028) };
            stage.rounded_rect(key, 0.22 * pitch, color.fill().guide());
        }
    }
}
