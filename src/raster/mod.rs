//! From marks to pixels, on the CPU. The window and every export draw through here.
//!
//! Both layers are cut into level strips, which threads share. So no pixel depends on how many there are.

mod crew;
#[cfg(feature = "p5")]
mod exact;
mod painter;
mod paper;
mod stage;
#[cfg(test)]
mod tests;

use std::ops::Range;

use vello_cpu::kurbo::Affine;

#[cfg(feature = "p5")]
pub use self::exact::{Effect, draw_exactly};
pub use self::paper::{Overlay, PaperRaster, PaperSnapshot, Under};
use self::stage::Stage;
use crate::error::Result;
use crate::math::{Bounds, Point, Size, point};
use crate::params::TakeFormat;
use crate::sketch::{Canvas, Color, Instance, Surface};

/// Red, green, blue and alpha.
pub type Pixel = [u8; 4];

pub const CLEAR: Pixel = [0; 4];

pub fn straight(pixel @ [red, green, blue, alpha]: Pixel) -> Pixel {
    if matches!(alpha, 0 | 255) {
        return pixel;
    }
    let level = |level: u8| ((u16::from(level) * 255 + u16::from(alpha / 2)) / u16::from(alpha)).min(255) as u8;
    [level(red), level(green), level(blue), alpha]
}

pub fn opaque(color: Color) -> Pixel {
    let [red, green, blue] = color.rgb;
    [red, green, blue, 255]
}

/// How the stage is drawn, and the paper's curves, gradients, pictures and clips. The two differ only at the edges of marks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Manner {
    Quick,
    /// As in the pictures that were stored with takes of formats 1 and 2.
    AsStored,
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
    manner: Manner,
}

impl View {
    pub fn whole(canvas: Bounds, size: Size) -> Self {
        let scale = (f64::from(size.width) / canvas.size().x).max(f64::from(size.height) / canvas.size().y);
        let origin = (size.as_point() - canvas.size() * scale) / 2.0;
        Self { canvas, scale, origin, size, manner: Manner::Quick }
    }

    /// For a take of this format.
    pub fn as_in(self, format: TakeFormat) -> Self {
        Self { manner: if format < TakeFormat::Three { Manner::AsStored } else { Manner::Quick }, ..self }
    }

    /// With more pixels round it, which show what lies beyond the canvas.
    pub fn widened(self, size: Size) -> Self {
        let more = [size.width - self.size.width, size.height - self.size.height].map(|more| f64::from(more / 2));
        Self { origin: self.origin + point(more[0], more[1]), size, ..self }
    }

    pub fn band(self, rows: Range<u32>) -> Self {
        let size = Size { height: rows.len() as u32, ..self.size };
        Self { origin: self.origin - point(0.0, rows.start.into()), size, ..self }
    }

    fn to_pixels(self) -> Affine {
        Affine::new([self.scale, 0.0, 0.0, self.scale, self.origin.x, self.origin.y])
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
    stage: EitherStage,
}

enum EitherStage {
    Quick(Overlay),
    AsStored(Stage),
}

impl Raster {
    pub fn new(view: View) -> Self {
        let stage = match view.manner {
            Manner::Quick => EitherStage::Quick(Overlay::new(view)),
            Manner::AsStored => EitherStage::AsStored(Stage::new(view)),
        };
        Self { canvas: view.canvas, paper: PaperRaster::new(view), stage }
    }

    pub fn size(&self) -> Size {
        self.paper.size()
    }

    /// The background and the paper.
    pub fn paper_alone(&mut self, background: Color) -> &[Pixel] {
        self.picture_of(opaque(background), |_| Ok(())).expect("drawing nothing does not fail")
    }

    /// The background, the paper and the sketch's stage, in rows from the top.
    pub fn picture(&mut self, sketch: &dyn Instance) -> Result<&[Pixel]> {
        let canvas = self.canvas;
        self.picture_of(opaque(sketch.background()), |stage| {
            Canvas::on(stage, canvas, |mut stage| sketch.draw(&mut stage))
        })
    }

    /// The same with any stage. It is premultiplied, which matters only if the `background` is [`CLEAR`].
    pub fn picture_of(
        &mut self,
        background: Pixel,
        draw: impl FnOnce(&mut dyn Surface) -> Result<()>,
    ) -> Result<&[Pixel]> {
        match &mut self.stage {
            EitherStage::Quick(stage) => draw(stage.begin()).map(|()| stage.over(self.paper.over(background))),
            EitherStage::AsStored(stage) => draw(stage.begin()).map(|()| stage.over(self.paper.over(background))),
        }
    }
}

/// Copies a picture into a larger one, with its top left corner at `corner`.
pub fn paste(picture: &[Pixel], width: u32, onto: &mut [Pixel], onto_width: u32, corner: [u32; 2]) {
    let rows = onto.chunks_exact_mut(onto_width as usize).skip(corner[1] as usize);
    for (row, source) in rows.zip(picture.chunks_exact(width as usize)) {
        row[corner[0] as usize..][..source.len()].copy_from_slice(source);
    }
}
