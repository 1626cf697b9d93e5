//! The last frame as a PNG or a JPEG, at any size.

use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;

use super::Export;
use super::camera::Camera;
use super::job::Job;
use super::jpeg::Jpeg;
use super::output::Format;
use super::png::{Png, Rows};
use super::shot::Shot;
use crate::error::Result;
use crate::math::Size;
use crate::raster::View;
use crate::sketch::{Shape, Style, Surface};
use crate::take::Player;

/// A larger picture is drawn in bands of this many pixels, so memory stays under half a gigabyte.
const BAND_PIXELS: usize = 1 << 24;

pub struct Still {
    format: Format,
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
    pub fn new(format: Format, job: &Job) -> Self {
        Self { format, size: job.size, dpi: job.dpi, paper_is_used: Used(false) }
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
        let (size, dpi, take, has_alpha) =
            (self.size, self.dpi, last.take.text(last.player.played), last.finish.transparent);
        let draw = |rows: Rows| {
            if self.needs_pixels() {
                rows(last.picture()?)
            } else {
                draw_in_bands(last, size, &self.paper_is_used, rows)
            }
        };
        match self.format {
            Format::Jpeg => Jpeg { size, dpi, take }.write(out, draw),
            _ => Png { size, dpi, take, has_alpha }.write(out, draw),
        }
    }
}

/// Keeping every mark would take memory without end, so the take is played again for each band.
fn draw_in_bands(last: &Shot, size: Size, paper: &Used, rows: Rows) -> Result<()> {
    let canvas = last.take.canvas();
    let inner = size.fit(canvas.size());
    let above = (size.height - inner.height) / 2;
    let padding = vec![last.finish.background(last.player); size.width as usize];
    let band_height = (BAND_PIXELS / size.width as usize) as u32;
    let frames = last.player.played;
    last.progress.total.fetch_add(frames * u64::from(inner.height.div_ceil(band_height)), Relaxed);

    (0..above).try_for_each(|_| rows(&padding))?;
    for top in (0..inner.height).step_by(band_height as usize) {
        let view = View::band(canvas, inner, top..inner.height.min(top + band_height));
        let mut camera = Camera::of(view, Size { width: size.width, ..view.size }, last.finish);
        let mut player = Player::new(last.take)?;
        for _ in 0..frames {
            if paper.0 {
                last.finish.advance(&mut player, last.take, &mut [&mut camera.raster.paper])?;
            }
            last.progress.tick()?;
        }
        rows(camera.picture(last.player)?)?;
    }
    (above + inner.height..size.height).try_for_each(|_| rows(&padding))
}
