//! From marks to pixels, on the CPU. The window and every export use this one rasteriser.

mod coverage;
mod paper;
mod stage;
mod stamps;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use self::paper::{PaperRaster, PaperSnapshot};
pub use self::stage::Stage;
use crate::error::Result;
use crate::math::{Bounds, Point, Size, point};
use crate::sketch::{Canvas, Color, Instance};

/// Red, green, blue and alpha.
pub type Pixel = [u8; 4];

pub fn opaque(color: Color) -> Pixel {
    let [red, green, blue] = color.rgb;
    [red, green, blue, 255]
}

/// Which pixels a rasteriser covers: some rows of a picture of the whole canvas.
#[derive(Debug, Clone, Copy)]
pub struct View {
    canvas: Bounds,
    /// Pixels per canvas unit.
    scale: f64,
    /// Where the canvas's origin falls.
    origin: Point,
    pub size: Size,
}

impl View {
    pub fn whole(canvas: Bounds, size: Size) -> Self {
        Self::band(canvas, size, 0..size.height)
    }

    pub fn band(canvas: Bounds, size: Size, rows: Range<u32>) -> Self {
        let scale = (f64::from(size.width) / canvas.size().x).max(f64::from(size.height) / canvas.size().y);
        let origin = (size.as_point() - canvas.size() * scale) / 2.0 - point(0.0, rows.start.into());
        Self { canvas, scale, origin, size: Size { width: size.width, height: rows.len() as u32 } }
    }

    #[inline]
    fn pixel(&self, place: Point) -> Point {
        place * self.scale + self.origin
    }
}

/// Both layers of one view.
pub struct Raster {
    canvas: Bounds,
    pub paper: PaperRaster,
    stage: Stage,
    picture: Vec<Pixel>,
}

impl Raster {
    pub fn new(view: View) -> Self {
        Self { canvas: view.canvas, paper: PaperRaster::new(view), stage: Stage::new(view), picture: Vec::new() }
    }

    pub fn size(&self) -> Size {
        self.paper.size()
    }

    /// The background, the paper and the sketch's stage, in rows from the top.
    pub fn picture(&mut self, sketch: &dyn Instance) -> Result<&[Pixel]> {
        // The last drawing may have failed half way.
        self.stage.forget();
        sketch.draw(&mut Canvas { surface: &mut self.stage, bounds: self.canvas })?;
        if self.paper.is_blank() {
            self.picture.resize(self.paper.size().area(), [0; 4]);
            self.stage.flush(&mut self.picture, Some(sketch.background()));
            return Ok(&self.picture);
        }
        let paper = self.paper.over(sketch.background());
        if self.stage.is_empty() {
            return Ok(paper);
        }
        self.picture.clear();
        self.picture.extend_from_slice(paper);
        self.stage.flush_onto(&mut self.picture);
        Ok(&self.picture)
    }
}

/// Copies a picture into a larger one, with its top left corner at `corner`.
pub fn paste(picture: &[Pixel], width: u32, onto: &mut [Pixel], onto_width: u32, corner: [u32; 2]) {
    let rows = onto.chunks_exact_mut(onto_width as usize).skip(corner[1] as usize);
    for (row, source) in rows.zip(picture.chunks_exact(width as usize)) {
        row[corner[0] as usize..][..source.len()].copy_from_slice(source);
    }
}
