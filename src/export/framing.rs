//! Where the canvas lies on a page, and how far a bleed takes the picture beyond it.

use serde::{Deserialize, Serialize};

use super::paper_size::{MILLIMETRES_PER_INCH, SCREEN_DPI};
use crate::error::{Error, Result};
use crate::math::{Bounds, Point, Size, point};
use crate::raster::View;

/// In millimetres. A canvas that comes this near to the paper's edge is meant to reach it.
const NEAR_THE_EDGE: f64 = 0.5;

/// What a print shop needs in order to cut a print to size.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Trimming {
    /// In millimetres.
    pub bleed: f64,
    /// Whether a PDF has crop marks.
    pub has_marks: bool,
}

/// In canvas units.
#[derive(Debug, Clone, Copy)]
pub struct Framing {
    canvas: Bounds,
    /// The paper once it is cut. The canvas is as large as fits in its middle.
    pub trim: Bounds,
    pub bleed: f64,
    /// Where marks show. On a side where the canvas stops short of the trim, so do they.
    pub shown: Bounds,
    /// How long a millimetre is.
    pub millimetre: f64,
}

/// The same in pixels: what is drawn, and the size of the picture that has that in its middle.
#[derive(Debug, Clone, Copy)]
pub struct PixelFraming {
    pub view: View,
    pub size: Size,
}

/// In millimetres.
pub fn true_size(pixels: Size, dpi: Option<u32>) -> Point {
    pixels.as_point() / f64::from(dpi.unwrap_or(SCREEN_DPI)) * MILLIMETRES_PER_INCH
}

impl Framing {
    /// `paper` and `bleed` are in millimetres.
    pub fn new(canvas: Bounds, paper: Point, bleed: f64) -> Self {
        let millimetre = (canvas.size().x / paper.x).max(canvas.size().y / paper.y);
        let (trim, bleed) = (Bounds::around(canvas.center(), paper * millimetre), bleed * millimetre);
        let side = |own: f64, cut: f64| {
            if bleed > 0.0 && cut - own < 2.0 * NEAR_THE_EDGE * millimetre { cut + 2.0 * bleed } else { own }
        };
        let shown = point(side(canvas.size().x, trim.size().x), side(canvas.size().y, trim.size().y));
        Self { canvas, trim, bleed, shown: Bounds::around(canvas.center(), shown), millimetre }
    }

    /// The trim with its bleed.
    pub fn page(&self) -> Bounds {
        self.trim.inset(-self.bleed)
    }

    /// Whether the picture goes on into the bleed at the sides, and at the top and bottom.
    pub fn bleeds(&self) -> [bool; 2] {
        let more = self.shown.size() - self.canvas.size();
        [more.x, more.y].map(|more| more > self.bleed && self.bleed > 0.0)
    }

    /// `trim` is how many pixels the paper has once it is cut. They are the same with any bleed.
    pub fn in_pixels(&self, trim: Size) -> Result<PixelFraming> {
        let bleed = (self.bleed * f64::from(trim.width) / self.trim.size().x).round() as u64;
        let size = Size::new(u64::from(trim.width) + 2 * bleed, u64::from(trim.height) + 2 * bleed);
        let size = size.map_err(|error| Error::usage(format!("with its bleed, {error}")))?;
        let (inner, [across, down]) = (trim.fit(self.canvas.size()), self.bleeds());
        let drawn = Size {
            width: if across { size.width } else { inner.width },
            height: if down { size.height } else { inner.height },
        };
        Ok(PixelFraming { view: View::whole(self.canvas, inner).widened(drawn), size })
    }
}
