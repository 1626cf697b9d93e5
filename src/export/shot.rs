//! One frame, as the exports see it.

use crate::error::Result;
use crate::io::Progress;
use crate::math::{Bounds, FRAMES_PER_SECOND, Size};
use crate::raster::{Pixel, Raster, View, opaque, paste};
use crate::sketch::Color;
use crate::take::{Player, Take};

pub struct Shot<'a> {
    pub take: &'a Take,
    pub player: &'a Player,
    pub sound: &'a [[f32; 2]],
    pub progress: &'a Progress,
    pub camera: Option<&'a mut Camera>,
}

impl Shot<'_> {
    pub fn frame(&self) -> u64 {
        self.player.played - 1
    }

    /// This frame's number among those that `fps` samples, if it is one of them.
    pub fn sample(&self, fps: u32) -> Option<u64> {
        let sample = first_sample_from(self.frame(), fps);
        (sample < first_sample_from(self.frame() + 1, fps)).then_some(sample)
    }

    pub fn picture(&mut self) -> Result<&[Pixel]> {
        self.camera.as_mut().expect("an export that needs pixels says so").picture(self.player)
    }
}

pub fn first_sample_from(frame: u64, fps: u32) -> u64 {
    (frame * u64::from(fps)).div_ceil(FRAMES_PER_SECOND)
}

/// A raster, centred in a picture of any shape.
pub struct Camera {
    pub raster: Raster,
    size: Size,
    padded: Vec<Pixel>,
    padding: Option<Color>,
}

impl Camera {
    pub fn new(canvas: Bounds, size: Size) -> Self {
        Self {
            raster: Raster::new(View::whole(canvas, size.fit(canvas.size()))),
            size,
            padded: Vec::new(),
            padding: None,
        }
    }

    fn picture(&mut self, player: &Player) -> Result<&[Pixel]> {
        let (inner, background) = (self.raster.size(), player.sketch.background());
        let picture = self.raster.picture(&*player.sketch)?;
        if inner == self.size {
            return Ok(picture);
        }
        if self.padding.replace(background) != Some(background) {
            self.padded = vec![opaque(background); self.size.area()];
        }
        let corner = [(self.size.width - inner.width) / 2, (self.size.height - inner.height) / 2];
        paste(picture, inner.width, &mut self.padded, self.size.width, corner);
        Ok(&self.padded)
    }
}
