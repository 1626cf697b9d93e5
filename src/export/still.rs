//! The last frame as a PNG, a JPEG or a TIFF, at any size.

use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;

use super::camera::Camera;
use super::framing::PixelFraming;
use super::job::Job;
use super::output::Format;
use super::shot::Shot;
use super::still_file::{Rows, StillFile};
use super::{Export, jpeg, png, tiff};
use crate::error::Result;
use crate::math::Size;
use crate::sketch::{Shape, Style, Surface};
use crate::take::Player;

/// A larger picture is drawn in bands of this many pixels, so memory stays under half a gigabyte.
const BAND_PIXELS: usize = 1 << 24;

pub struct Still {
    format: Format,
    framing: PixelFraming,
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
    pub fn new(format: Format, job: &Job) -> Result<Self> {
        Ok(Self { format, framing: job.pixels()?, dpi: job.dpi, paper_is_used: Used(false) })
    }
}

impl Export for Still {
    fn needs_pixels(&self) -> bool {
        self.framing.size.area() <= BAND_PIXELS
    }

    fn paper(&mut self) -> Option<&mut dyn Surface> {
        if self.needs_pixels() { None } else { Some(&mut self.paper_is_used) }
    }

    fn finish(self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        let (take, has_alpha) = (last.take.text(last.player.played), last.finish.transparent);
        let file = StillFile { size: self.framing.size, dpi: self.dpi, take, has_alpha };
        let draw = |rows: Rows| {
            if self.needs_pixels() {
                rows(last.picture()?)
            } else {
                draw_in_bands(last, self.framing, &self.paper_is_used, rows)
            }
        };
        match self.format {
            Format::Jpeg => jpeg::write(&file, out, draw),
            Format::Tiff => tiff::write(&file, out, draw),
            _ => png::write(&file, out, draw),
        }
    }
}

/// Keeping every mark would take memory without end, so the take is played again for each band.
fn draw_in_bands(last: &Shot, framing: PixelFraming, paper: &Used, rows: Rows) -> Result<()> {
    let (size, inner) = (framing.size, framing.view.size);
    let above = (size.height - inner.height) / 2;
    let padding = vec![last.finish.padding(last.player); size.width as usize];
    let band_height = (BAND_PIXELS / size.width as usize) as u32;
    let frames = last.player.played;
    last.progress.total.fetch_add(frames * u64::from(inner.height.div_ceil(band_height)), Relaxed);

    (0..above).try_for_each(|_| rows(&padding))?;
    for top in (0..inner.height).step_by(band_height as usize) {
        let view = framing.view.band(top..inner.height.min(top + band_height));
        let mut camera = Camera::new(PixelFraming { view, size: Size { width: size.width, ..view.size } }, last.finish);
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
