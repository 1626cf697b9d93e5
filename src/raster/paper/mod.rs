//! The paper as pixels: each mark is drawn once, and fading costs the same however many there are.
//!
//! Marks are sorted into a queue for each strip. When there are enough, other threads draw them while the sketch goes on.

mod batch;
mod blend;
mod crossings;
mod fill;
mod lanes;
mod lines;
mod overlay;
mod queue;
mod queues;
mod ramp;
mod samples;
mod shade;
mod sheet;
mod showing;
mod slabs;
mod snapshot;
mod sort;
mod strip;
mod stroker;
mod texels;

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Level;

use self::batch::Batch;
pub use self::overlay::Overlay;
use self::queue::Job;
pub use self::snapshot::PaperSnapshot;
use self::sort::Sorter;
use self::strip::{Rows, strips};
use super::crew::share_out;
use super::{Pixel, View};
use crate::math::Size;
use crate::sketch::{Color, Shape, Style, Surface};

/// Fading is saved up until the paper would keep less than this, so a slow fade rarely repaints.
const FADE_STEP: f64 = 0.99;

/// The paper's marks over a background, as they lie under the stage.
pub struct Under<'a> {
    pub pixels: &'a [Pixel],
    /// For each strip, whether it differs from the last time.
    changed: Vec<bool>,
    strip_rows: usize,
    /// What marks blend with, even if it is left out.
    background: Color,
    /// The background, if nothing is drawn on it.
    pub blank: Option<Pixel>,
}

impl<'a> Under<'a> {
    /// Any picture, in the place of the paper.
    pub fn picture(pixels: &'a [Pixel]) -> Self {
        Self { pixels, changed: vec![true], strip_rows: usize::MAX, background: Color::BLACK, blank: None }
    }

    pub fn has_changed(&self, rows: Range<usize>) -> bool {
        let strips = self.changed.iter().take(rows.end.div_ceil(self.strip_rows));
        strips.skip(rows.start / self.strip_rows).any(|&changed| changed)
    }
}

pub struct PaperRaster {
    view: View,
    strip_rows: usize,
    sorter: Sorter,
    batch: Arc<Batch>,
    unapplied_fade: f64,
    has_marks: bool,
    background: Color,
    shown: Vec<Pixel>,
}

impl PaperRaster {
    pub fn new(view: View) -> Self {
        Self::on(view, Level::new())
    }

    /// With no instructions beyond those of `level`.
    pub(super) fn on(view: View, level: Level) -> Self {
        let (strips, strip_rows) = strips(view, level);
        Self {
            view,
            strip_rows,
            sorter: Sorter::new(view, strip_rows),
            batch: Batch::new(strips),
            unapplied_fade: 1.0,
            has_marks: false,
            background: Color::BLACK,
            shown: vec![[0; 4]; view.size.area()],
        }
    }

    pub fn size(&self) -> Size {
        self.view.size
    }

    pub fn over(&mut self, background: Pixel) -> Under<'_> {
        let (mut shown, mut changed) = (std::mem::take(&mut self.shown), vec![false; self.strip_count()]);
        let rows = shown.chunks_mut(self.strip_pixels()).zip(&mut changed);
        self.each_strip(rows, |strip, (rows, changed)| *changed = strip.show(background, rows));
        self.shown = shown;
        Under {
            changed,
            strip_rows: self.strip_rows,
            pixels: &self.shown,
            background: self.background,
            blank: (!self.has_marks).then_some(background),
        }
    }

    fn strip_count(&self) -> usize {
        (self.view.size.height as usize).div_ceil(self.strip_rows)
    }

    fn strip_pixels(&self) -> usize {
        self.strip_rows * self.view.size.width as usize
    }

    /// Draws all that is waiting. Each strip is worked on at once, with its own item, while it is in the cache.
    fn each_strip<Item>(
        &mut self,
        items: impl DoubleEndedIterator<Item = Item> + ExactSizeIterator + Send,
        work: impl Fn(&mut dyn Rows, Item) + Sync,
    ) {
        self.batch.call_off();
        share_out(self.sorter.hand_over().iter_mut().enumerate().zip(items), |((number, queue), item)| {
            self.batch.with(number, queue, |strip| work(strip, item));
        });
    }

    #[inline]
    fn send_off_if_full(&mut self) {
        if self.sorter.is_full() {
            self.batch.send_off(self.sorter.hand_over());
        }
    }
}

impl Surface for PaperRaster {
    fn mark(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        self.has_marks = true;
        self.sorter.add(shape, style);
        self.send_off_if_full();
    }

    fn background(&mut self, color: Color) {
        if std::mem::replace(&mut self.background, color) != color {
            self.sorter.tell_all(Job::Background(color.rgb));
            self.send_off_if_full();
        }
    }

    /// What has not been drawn yet never will be.
    fn clear(&mut self) {
        (self.unapplied_fade, self.has_marks) = (1.0, false);
        self.sorter.forget();
        self.sorter.tell_all(Job::Clear);
        self.sorter.tell_all(Job::Background(self.background.rgb));
    }

    fn fade(&mut self, keep: f64) {
        self.unapplied_fade *= keep;
        if self.unapplied_fade <= FADE_STEP {
            self.sorter.tell_all(Job::Fade(std::mem::replace(&mut self.unapplied_fade, 1.0) as f32));
            self.send_off_if_full();
        }
    }
}
