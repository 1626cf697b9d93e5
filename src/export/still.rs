//! The last frame as a PNG, at any size.

use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;

use super::Export;
use super::job::Job;
use super::png::{Png, Rows};
use super::shot::Shot;
use crate::error::Result;
use crate::math::Size;
use crate::raster::{Raster, View, opaque, paste};
use crate::sketch::{Shape, Style, Surface};
use crate::take::Player;

/// A larger picture is drawn in bands of this many pixels, so memory stays under half a gigabyte.
const BAND_PIXELS: usize = 1 << 24;

pub struct Still {
    size: Size,
    dpi: Option<u32>,
    paper_is_used: Used,
}

struct Used(bool);

impl Surface for Used {
    fn mark(&mut self, _: Shape<'_>, _: &Style<'_>) {
        self.0 = true;
    }
}

impl Still {
    pub fn new(job: &Job) -> Self {
        Self { size: job.size, dpi: job.dpi, paper_is_used: Used(false) }
    }
}

impl Export for Still {
    fn needs_pixels(&self) -> bool {
        self.size.area() <= BAND_PIXELS
    }

    fn paper(&mut self) -> Option<&mut dyn Surface> {
        if self.needs_pixels() { None } else { Some(&mut self.paper_is_used) }
    }

    fn finish(self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        let png = Png { size: self.size, dpi: self.dpi, take: last.take.text(last.player.played) };
        if self.needs_pixels() {
            png.write(out, |rows| rows(last.picture()?))
        } else {
            png.write(out, |rows| draw_in_bands(last, self.size, &self.paper_is_used, rows))
        }
    }
}

/// Keeping every mark would take memory without end, so the take is played again for each band.
fn draw_in_bands(last: &Shot, size: Size, paper: &Used, rows: Rows) -> Result<()> {
    let canvas = last.take.canvas();
    let inner = size.fit(canvas.size());
    let (left, above) = ((size.width - inner.width) / 2, (size.height - inner.height) / 2);
    let background = opaque(last.player.sketch.background());
    let padding = vec![background; size.width as usize];
    let band_height = (BAND_PIXELS / size.width as usize) as u32;
    let frames = last.player.played;
    last.progress.total.fetch_add(frames * u64::from(inner.height.div_ceil(band_height)), Relaxed);

    (0..above).try_for_each(|_| rows(&padding))?;
    for top in (0..inner.height).step_by(band_height as usize) {
        let mut raster = Raster::new(View::band(canvas, inner, top..inner.height.min(top + band_height)));
        let mut player = Player::new(last.take)?;
        for _ in 0..frames {
            if paper.0 {
                player.advance(last.take, &mut raster.paper)?;
            }
            last.progress.tick()?;
        }
        let mut row = padding.clone();
        for source in raster.picture(&*last.player.sketch)?.chunks_exact(inner.width as usize) {
            paste(source, inner.width, &mut row, size.width, [left, 0]);
            rows(&row)?;
        }
    }
    (above + inner.height..size.height).try_for_each(|_| rows(&padding))
}
