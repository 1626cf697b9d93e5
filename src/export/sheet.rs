//! A labelled contact sheet: the same take with one or two things varied.

use std::io::Write;

use rayon::prelude::*;

use super::camera::Camera;
use super::finish::Finish;
use super::png::Png;
use crate::error::{Error, Result};
use crate::io::Progress;
use crate::math::{Bounds, Point, Size, point};
use crate::raster::{Pixel, Stage, Under, View, opaque, paste};
use crate::sketch::{Align, Canvas, Color, Palette, text::label};
use crate::take::{Player, Take};

const MOST_PIXELS: usize = 1 << 28;

pub struct Sheet {
    /// In reading order, each with its label and its number of frames.
    pub takes: Vec<(String, Take, u64)>,
    pub columns: u32,
    pub finish: Finish,
    /// Of each picture.
    pub size: Size,
}

/// The last of some `frames`, at a size that has the canvas's shape.
pub fn thumbnail(
    take: &Take,
    frames: impl Iterator<Item = u64>,
    size: Size,
    finish: Finish,
    progress: &Progress,
) -> Result<Vec<Pixel>> {
    let (mut camera, mut player) = (Camera::of(View::whole(take.canvas(), size), size, finish), Player::new(take)?);
    for _ in frames {
        finish.advance(&mut player, take, &mut [&mut camera.raster.paper])?;
        progress.tick()?;
    }
    Ok(camera.picture(&player)?.to_vec())
}

impl Sheet {
    /// The file carries the take of its first picture.
    pub fn write(&self, out: &mut dyn Write, progress: &Progress) -> Result<()> {
        let gap = (self.size.width / 24).max(4);
        let pitch = [self.size.width + gap, self.size.height + 3 * gap];
        let rows = (self.takes.len() as u32).div_ceil(self.columns);
        let size = Size::new((self.columns * pitch[0] + gap).into(), (rows * pitch[1] + gap).into());
        let size = size.ok().filter(|size| size.area() <= MOST_PIXELS);
        let size =
            size.ok_or_else(|| Error::usage("this sheet would be too large; give a smaller --size or fewer values"))?;

        progress.total.store(self.takes.iter().map(|(.., frames)| frames).sum(), std::sync::atomic::Ordering::Relaxed);
        let pictures = self
            .takes
            .par_iter()
            .map(|(_, take, frames)| progress.guard(|| thumbnail(take, 0..*frames, self.size, self.finish, progress)));
        let pictures = pictures.collect::<Result<Vec<_>>>()?;

        let mut sheet = vec![opaque(Color::hex(0xfbfaf6)); size.area()];
        let bounds = Bounds::new(Point::default(), size.as_point());
        let mut labels = Stage::new(View::whole(bounds, size));
        for (place, ((words, ..), picture)) in (0..).zip(self.takes.iter().zip(pictures)) {
            let corner = [gap + place % self.columns * pitch[0], gap + place / self.columns * pitch[1]];
            paste(&picture, self.size.width, &mut sheet, size.width, corner);
            let height =
                (0.9 * f64::from(gap)).min(f64::from(self.size.width) / label::outline(words, &mut Default::default()));
            let at = point(corner[0].into(), f64::from(corner[1] + self.size.height) + 1.4 * f64::from(gap));
            Canvas::on(&mut labels, bounds, |canvas| {
                canvas.text(words, at, height, Align::Left, Palette::Ink.ink().fill())
            });
        }
        Png { size, dpi: None, take: self.takes[0].1.text(self.takes[0].2), has_alpha: false }
            .write(out, |rows| rows(labels.over(Under { pixels: &sheet, changed: Vec::new(), blank: None })))
    }
}
