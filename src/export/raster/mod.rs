//! From marks to pixels, on the CPU. The window and every export use this one rasteriser.

mod coverage;
pub mod paper;
pub mod stage;
mod stamps;

use std::ops::Range;

use self::paper::PaperRaster;
use self::stage::Stage;
use crate::take::player::Player;
use crate::take::size::Size;
use crate::{Bounds, Color, Point, point};

/// Red, green, blue and alpha.
pub type Pixel = [u8; 4];

pub fn opaque(color: Color) -> Pixel {
    let [red, green, blue] = color.rgb;
    [red, green, blue, 255]
}

/// Which pixels a rasteriser covers: some rows of a picture of the whole canvas.
#[derive(Debug, Clone, Copy)]
pub struct View {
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
        Self { scale, origin, size: Size { width: size.width, height: rows.len() as u32 } }
    }

    #[inline]
    fn pixel(&self, place: Point) -> Point {
        place * self.scale + self.origin
    }
}

/// Both layers of one view.
pub struct Raster {
    pub paper: PaperRaster,
    stage: Stage,
    picture: Vec<Pixel>,
}

impl Raster {
    pub fn new(view: View) -> Self {
        Self { paper: PaperRaster::new(view), stage: Stage::new(view), picture: Vec::new() }
    }

    pub fn size(&self) -> Size {
        self.paper.size()
    }

    /// The background, the paper and the player's stage, in rows from the top.
    pub fn picture(&mut self, player: &Player) -> &[Pixel] {
        player.draw(&mut self.stage);
        if self.paper.is_blank() {
            self.picture.resize(self.paper.size().area(), [0; 4]);
            self.stage.flush(&mut self.picture, Some(player.sketch.background()));
            return &self.picture;
        }
        let paper = self.paper.over(player.sketch.background());
        if self.stage.is_empty() {
            return paper;
        }
        self.picture.clear();
        self.picture.extend_from_slice(paper);
        self.stage.flush_onto(&mut self.picture);
        &self.picture
    }
}

/// Copies a picture into a larger one, with its top left corner at `corner`.
pub fn paste(picture: &[Pixel], width: u32, onto: &mut [Pixel], onto_width: u32, corner: [u32; 2]) {
    let rows = onto.chunks_exact_mut(onto_width as usize).skip(corner[1] as usize);
    for (row, source) in rows.zip(picture.chunks_exact(width as usize)) {
        row[corner[0] as usize..][..source.len()].copy_from_slice(source);
    }
}
