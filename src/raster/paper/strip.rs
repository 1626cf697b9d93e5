//! Some rows of the paper: as many as the processor can work on at once.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::fill::Coverage;
use super::lanes::{float, straightened, unpacked};
use super::queue::{Ink, Job, Queue};
use super::sheet::{Sheet, Spares, TILE};
use super::showing::tile_of;
use crate::math::Size;
use crate::raster::painter::{Kept, Painter};
use crate::raster::{CLEAR, Pixel, View};
use crate::sketch::{Blend, Color};

/// A strip for any processor.
pub trait Rows: Send {
    /// Empties the queue.
    fn draw(&mut self, queue: &mut Queue);

    /// Brings its rows of the picture up to date, and says whether that changed any.
    fn show(&mut self, background: Pixel, picture: &mut [Pixel]) -> bool;

    /// Premultiplied, into rows that are clear. Returns its samples.
    fn copy_to(&mut self, picture: &mut [Pixel]) -> Vec<u32>;

    /// The other way, once it has been cleared.
    fn copy_from(&mut self, picture: &[Pixel], samples: &[u32]);

    /// Draws straight onto some premultiplied rows, and keeps no ink. Marks blend as if `behind` were behind those.
    fn lay_over(&mut self, queue: &Queue, behind: Color, picture: &mut [Pixel]);
}

/// All those of a view, and how many rows each has.
pub fn strips(view: View, level: Level) -> (Vec<Box<dyn Rows>>, usize) {
    dispatch!(level, simd => Strip::all(simd, view))
}

pub struct Strip<S: Simd> {
    pub simd: S,
    view: View,
    pub top: f32,
    pub sheet: Sheet<S>,
    /// For each pixel, which of 32 points in it trails have covered. Empty until one has.
    pub samples: Vec<S::u32s>,
    /// The shape that is being drawn, and the clip.
    pub shape: Coverage<S>,
    pub clip: Coverage<S>,
    painter: Option<(Painter, Vec<Pixel>)>,
    /// The last queue, if it began by clearing. Such a sketch will most likely clear again. So once its ink has been shown
    /// it `is_owed`: it is not kept, and is drawn again if it is wanted. Keeping it would take longer than drawing it.
    recipe: Queue,
    is_owed: bool,
}

impl<S: Simd> Strip<S> {
    fn all(simd: S, view: View) -> (Vec<Box<dyn Rows>>, usize) {
        let (width, spares) = (view.size.width as usize, Spares::<S>::default());
        let strip = |top: usize| -> Box<dyn Rows> {
            Box::new(Self {
                simd,
                view,
                top: float(top),
                sheet: Sheet::new(simd, width, Arc::clone(&spares)),
                samples: Vec::new(),
                shape: Coverage::new(simd, width),
                clip: Coverage::new(simd, width),
                painter: None,
                recipe: Queue::default(),
                is_owed: false,
            })
        };
        ((0..view.size.height as usize).step_by(S::f32s::LEN).map(strip).collect(), S::f32s::LEN)
    }

    fn work_through(&mut self, queue: &Queue) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for job in &queue.jobs {
                    self.work(job, queue);
                }
            },
        );
    }

    fn settle(&mut self) {
        let mut recipe = std::mem::take(&mut self.recipe);
        if std::mem::take(&mut self.is_owed) {
            self.work_through(&recipe);
        }
        recipe.clear();
        self.recipe = recipe;
    }

    fn clear(&mut self) {
        self.sheet.clear();
        self.samples.clear();
    }

    #[inline(always)]
    fn work(&mut self, job: &Job, queue: &Queue) {
        let span = |range: &Range<u32>| range.start as usize..range.end as usize;
        match *job {
            Job::Line { edge, radius, ink } => self.line(edge, radius, ink),
            Job::Ring { center, radius, half_width, ink } => self.ring(center, radius, half_width, ink),
            Job::Step { edge, before, radius, ink } => self.step(edge, before, radius, ink),
            Job::Slab { slab, rim, ink } => self.slab(slab, rim, ink),
            Job::ThinStep { patch, ink } => self.thin_step(patch, ink),
            Job::Stroke { ref edges, radius, ends, ink } => self.stroke(&queue.edges[span(edges)], radius, ends, ink),
            Job::Fill { ref edges, shade, is_clipped, ink } => {
                let shade = shade.map(|number| &*queue.shades[number as usize]);
                self.fill(&queue.edges[span(edges)], shade, is_clipped, ink);
            }
            Job::Clip { ref edges, is_within_last } => self.set_clip(&queue.edges[span(edges)], is_within_last),
            Job::Paint { ref marks, blend } => self.paint(&queue.marks[span(marks)], blend),
            Job::Background(rgb) => self.sheet.behind = rgb.map(f32::from),
            Job::Fade(keep) => self.sheet.fade(keep),
            Job::Clear => self.clear(),
        }
    }

    #[inline(always)]
    fn paint(&mut self, marks: &[Arc<Kept>], blend: Blend) {
        let (width, size) = (self.sheet.width, Size { height: S::f32s::LEN as u32, ..self.view.size });
        let (painter, pixels) = self
            .painter
            .get_or_insert_with(|| (Painter::new(&self.view, self.top as usize, size), vec![CLEAR; size.area()]));
        painter.paint_alone(marks.iter().map(|mark| &**mark), pixels);
        let (left, right) =
            marks.iter().fold((width, 0), |all, mark| (all.0.min(mark.columns.start), all.1.max(mark.columns.end)));
        let mut brush = self.sheet.brush(Ink { color: Color::WHITE, blend });
        for left in (left / TILE * TILE..right).step_by(TILE) {
            for (x, column) in (left..).zip(tile_of(self.simd, pixels, left, width)) {
                if column.simd_ne(0).any_true() {
                    brush.dip(straightened::<S>(unpacked::<S>(column)));
                    brush.put(x, brush.opacity, None);
                }
            }
        }
    }
}

impl<S: Simd> Rows for Strip<S> {
    fn draw(&mut self, queue: &mut Queue) {
        let Some(starts_afresh) = queue.jobs.first().map(|job| *job == Job::Clear) else { return queue.clear() };
        self.is_owed &= !starts_afresh;
        self.settle();
        self.work_through(queue);
        if starts_afresh { std::mem::swap(queue, &mut self.recipe) } else { queue.clear() }
    }

    fn show(&mut self, background: Pixel, picture: &mut [Pixel]) -> bool {
        if self.is_owed && self.sheet.shown_over != Some(background) {
            self.settle();
        }
        let has_changed = self.simd.vectorize(
            #[inline(always)]
            || self.sheet.show(background, picture),
        );
        if !self.recipe.jobs.is_empty() {
            self.sheet.give_room_back();
            self.is_owed = true;
        }
        has_changed
    }

    fn lay_over(&mut self, queue: &Queue, behind: Color, picture: &mut [Pixel]) {
        self.clear();
        if queue.jobs.iter().any(|job| job.blend() != Blend::Normal) {
            self.sheet.behind = behind.rgb.map(f32::from);
            self.copy_from(picture, &[]);
            picture.fill(CLEAR);
        }
        self.work_through(queue);
        self.simd.vectorize(
            #[inline(always)]
            || self.sheet.lay_over(picture),
        );
        self.sheet.give_room_back();
    }

    fn copy_to(&mut self, picture: &mut [Pixel]) -> Vec<u32> {
        if self.is_owed {
            self.settle();
        }
        if !self.sheet.tiles.iter().any(|tile| tile.is_inked()) {
            return Vec::new();
        }
        // Fresh memory is shared until it is written to. If it were read first, that would interrupt every other core.
        picture.fill(CLEAR);
        self.simd.vectorize(
            #[inline(always)]
            || self.sheet.lay_over(picture),
        );
        let mut samples = Vec::with_capacity(self.samples.len() * S::u32s::LEN);
        self.samples.iter().for_each(|column| samples.extend_from_slice(column.as_slice()));
        samples
    }

    fn copy_from(&mut self, picture: &[Pixel], samples: &[u32]) {
        self.settle();
        self.samples =
            samples.chunks_exact(S::u32s::LEN).map(|column| S::u32s::from_slice(self.simd, column)).collect();
        self.simd.vectorize(
            #[inline(always)]
            || self.sheet.copy_from(picture),
        );
    }
}
