//! The stage, drawn as the paper is. A strip is drawn again only if its jobs, or the paper under it, have changed.

use fearless_simd::Level;

use super::Under;
use super::queue::Queue;
use super::sort::Sorter;
use super::strip::{Rows, strips};
use crate::raster::crew::share_out;
use crate::raster::{Pixel, View};
use crate::sketch::{Shape, Style, Surface};

/// Collects marks, and then draws them all at once.
pub struct Overlay {
    sorter: Sorter,
    /// Each with the jobs that `picture` shows, unless that is out of date.
    strips: Vec<(Box<dyn Rows>, Option<Queue>)>,
    strip_rows: usize,
    width: usize,
    picture: Vec<Pixel>,
}

impl Overlay {
    pub fn new(view: View) -> Self {
        let (strips, strip_rows) = strips(view, Level::new());
        let (strips, width) = (strips.into_iter().map(|strip| (strip, None)).collect(), view.size.width as usize);
        Self { sorter: Sorter::new(view, strip_rows), strips, strip_rows, width, picture: Vec::new() }
    }

    /// It starts with no marks, even if the last drawing failed half way.
    pub fn begin(&mut self) -> &mut dyn Surface {
        self.sorter.forget();
        self
    }

    pub fn over<'a>(&'a mut self, under: Under<'a>) -> &'a [Pixel] {
        let (queues, strip_rows) = (self.sorter.hand_over(), self.strip_rows);
        if queues.iter().all(|queue| queue.jobs.is_empty()) {
            self.strips.iter_mut().for_each(|(_, shown)| *shown = None);
            return under.pixels;
        }
        self.picture.resize(under.pixels.len(), [0; 4]);
        let rows = self.picture.chunks_mut(strip_rows * self.width).zip(under.pixels.chunks(strip_rows * self.width));
        let strips = self.strips.iter_mut().zip(queues).zip(rows).enumerate();
        share_out(strips, |(number, (((strip, shown), queue), (picture, paper)))| {
            if shown.as_ref() != Some(queue) || under.has_changed(number * strip_rows..(number + 1) * strip_rows) {
                picture.copy_from_slice(paper);
                strip.lay_over(queue, under.background, picture);
                std::mem::swap(shown.get_or_insert_default(), queue);
            }
        });
        &self.picture
    }
}

impl Surface for Overlay {
    fn mark(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        self.sorter.add(shape, style);
    }
}
