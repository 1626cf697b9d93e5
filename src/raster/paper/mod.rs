//! The paper as pixels: each mark is drawn once, and fading costs the same however many there are.
//!
//! Marks are sorted into a queue for each strip. When there are enough, other threads draw them while the sketch goes on.

mod blend;
mod fill;
mod limits;
mod lines;
mod queue;
mod samples;
mod slabs;
mod snapshot;
mod sort;
mod strip;

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver};

use rayon::prelude::*;

use self::queue::{Job, Queue};
pub use self::snapshot::PaperSnapshot;
use self::sort::Sorter;
use self::strip::Strip;
use super::{Pixel, View};
use crate::math::Size;
use crate::sketch::{Color, Shape, Style, Surface};

/// At 1080 wide, a strip's ink fits a core's own cache.
pub const STRIP_ROWS: usize = 16;
/// Fading is saved up until the paper would keep less than this, so a slow fade rarely repaints.
const FADE_STEP: f64 = 0.99;

/// One instruction, where `min` takes several to deal with numbers that are none.
#[inline(always)]
fn lesser<T: PartialOrd>(one: T, other: T) -> T {
    if one < other { one } else { other }
}

#[inline(always)]
fn greater<T: PartialOrd>(one: T, other: T) -> T {
    if one > other { one } else { other }
}

/// The paper's marks over a background, as they lie under the stage.
pub struct Under<'a> {
    pub pixels: &'a [Pixel],
    /// For each strip, whether it differs from the last time.
    pub changed: Vec<bool>,
    /// The background, if nothing is drawn on it.
    pub blank: Option<Pixel>,
}

struct Batch {
    strips: Vec<Strip>,
    /// Empty, unless they are being drawn.
    queues: Vec<Queue>,
}

impl Batch {
    fn draw(&mut self) {
        self.strips.par_iter_mut().zip(&mut self.queues).with_max_len(1).for_each(|(strip, queue)| strip.draw(queue));
    }
}

pub struct PaperRaster {
    view: View,
    sorter: Sorter,
    /// Empty while it is `away`.
    batch: Batch,
    away: Option<Receiver<Batch>>,
    unapplied_fade: f64,
    has_marks: bool,
    background: Color,
    shown: Vec<Pixel>,
}

impl PaperRaster {
    pub fn new(view: View) -> Self {
        let strips: Vec<Strip> =
            (0..view.size.height as usize).step_by(STRIP_ROWS).map(|top| Strip::new(view, top)).collect();
        Self {
            view,
            sorter: Sorter::new(view),
            batch: Batch { queues: strips.iter().map(|_| Queue::default()).collect(), strips },
            away: None,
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
        self.gather();
        let rows = self.shown.par_chunks_mut(STRIP_ROWS * self.view.size.width as usize);
        let strips = self.batch.strips.par_iter_mut().zip(&mut self.batch.queues).zip(rows).with_max_len(2);
        let changed = strips.map(|((strip, queue), rows)| {
            strip.draw(queue);
            strip.show(background, rows)
        });
        Under { changed: changed.collect(), pixels: &self.shown, blank: (!self.has_marks).then_some(background) }
    }

    /// Waits for the last batch, and makes the next of what has been sorted since.
    fn gather(&mut self) {
        if let Some(away) = self.away.take() {
            self.batch = away.recv().expect("drawing a batch does not fail");
        }
        self.sorter.hand_over(&mut self.batch.queues);
    }

    #[cold]
    fn send_off(&mut self) {
        self.gather();
        // One of the pool's own threads could wait for ever, and so could a pool that has none.
        if rayon::current_thread_index().is_some() || rayon::current_num_threads() == 1 {
            return self.batch.draw();
        }
        let (back, away) = mpsc::channel();
        let mut batch = std::mem::replace(&mut self.batch, Batch { strips: Vec::new(), queues: Vec::new() });
        self.away = Some(away);
        // A panic there would abort the program, where one here pauses the sketch.
        rayon::spawn(move || drop(panic::catch_unwind(AssertUnwindSafe(|| batch.draw())).map(|()| back.send(batch))));
    }

    #[inline]
    fn send_off_if_full(&mut self) {
        if self.sorter.is_full() {
            self.send_off();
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
