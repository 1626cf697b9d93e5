//! The stage through `vello_cpu`, as older takes were drawn.
//!
//! A band is painted again only if its marks, or the paper under it, have changed.

use super::crew::share_out;
use super::painter::{Kept, Painter};
use super::paper::Under;
use super::{Pixel, View};
use crate::math::Size;
use crate::sketch::{Shape, Style, Surface};

const BAND_ROWS: usize = 128;

/// Collects marks, and then draws them all at once.
pub struct Stage {
    view: View,
    marks: Vec<Kept>,
    /// The marks that `picture` shows, unless it is out of date.
    shown: Option<Vec<Kept>>,
    picture: Vec<Pixel>,
    painters: Vec<Option<Painter>>,
}

impl Stage {
    pub fn new(view: View) -> Self {
        let painters = (0..(view.size.height as usize).div_ceil(BAND_ROWS)).map(|_| None).collect();
        Self { view, marks: Vec::new(), shown: None, picture: Vec::new(), painters }
    }

    /// It starts with no marks, even if the last drawing failed half way.
    pub fn begin(&mut self) -> &mut dyn Surface {
        self.marks.clear();
        self
    }

    /// The marks over the paper. They are then forgotten.
    pub fn over<'a>(&'a mut self, under: Under<'a>) -> &'a [Pixel] {
        let Under { pixels: paper, blank, .. } = under;
        let (marks, shown) = (std::mem::take(&mut self.marks), self.shown.take());
        if marks.is_empty() {
            return paper;
        }
        let (view, band_pixels) = (&self.view, BAND_ROWS * self.view.size.width as usize);
        self.picture.resize(paper.len(), [0; 4]);
        let bands = self.picture.chunks_mut(band_pixels).zip(paper.chunks(band_pixels)).zip(&mut self.painters);
        share_out(bands.enumerate(), |(band, ((picture, paper), painter))| {
            let top = band * BAND_ROWS;
            let is_here = |mark: &&Kept| mark.rows.start < top + BAND_ROWS && mark.rows.end > top;
            let mut own = marks.iter().filter(is_here).peekable();
            let paper_is_same = !under.has_changed(top..top + BAND_ROWS);
            if paper_is_same && shown.as_ref().is_some_and(|shown| shown.iter().filter(is_here).eq(own.clone())) {
                return;
            }
            if own.peek().is_none() {
                return picture.copy_from_slice(paper);
            }
            let size = Size { width: view.size.width, height: picture.len() as u32 / view.size.width };
            painter.get_or_insert_with(|| Painter::new(view, top, size)).paint_over(own, paper, blank, picture);
        });
        self.shown = Some(marks);
        &self.picture
    }
}

impl Surface for Stage {
    fn mark(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        self.marks.extend(Kept::new(shape, style, &self.view));
    }
}
