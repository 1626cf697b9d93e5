//! The raster that an export's pictures are drawn on.

use super::finish::Finish;
use super::framing::PixelFraming;
use crate::error::Result;
use crate::math::Size;
use crate::raster::{Pixel, Raster, paste, straight};
use crate::take::Player;

/// A raster, centred in a picture of any shape.
pub struct Camera {
    pub raster: Raster,
    size: Size,
    finish: Finish,
    padded: Vec<Pixel>,
    padding: Option<Pixel>,
}

impl Camera {
    pub fn new(PixelFraming { view, size }: PixelFraming, finish: Finish) -> Self {
        Self { raster: Raster::new(view), size, finish, padded: Vec::new(), padding: None }
    }

    /// Not premultiplied.
    pub fn picture(&mut self, player: &Player) -> Result<&[Pixel]> {
        let (inner, finish, background) = (self.raster.size(), self.finish, self.finish.background(player));
        let picture = self.raster.picture_of(background, |stage| finish.draw(player, stage))?;
        if inner == self.size && !finish.transparent {
            return Ok(picture);
        }
        let padding = finish.padding(player);
        if self.padding.replace(padding) != Some(padding) {
            self.padded = vec![padding; self.size.area()];
        }
        let corner = [(self.size.width - inner.width) / 2, (self.size.height - inner.height) / 2];
        paste(picture, inner.width, &mut self.padded, self.size.width, corner);
        if finish.transparent {
            self.padded.iter_mut().for_each(|pixel| *pixel = straight(*pixel));
        }
        Ok(&self.padded)
    }
}
