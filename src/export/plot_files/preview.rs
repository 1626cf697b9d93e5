//! A picture of the plotted sheet: each pen's line at its true width, and faintly the way that it travels between strokes.

use std::io::Write;

use crate::error::Result;
use crate::export::paper_size::{MILLIMETRES_PER_INCH, PaperSize, USUAL_DPI};
use crate::export::plot::Plot;
use crate::export::still_file::StillFile;
use crate::export::{png, vector};
use crate::math::{Bounds, Point, Size};
use crate::raster::{Raster, View, opaque};
use crate::sketch::{Canvas, Color};

/// It is drawn whole.
const MOST_PIXELS: f64 = 36e6;
const PAPER: Color = Color::hex(0xfdfcf8);
const TRAVEL: Color = Color::hex(0xff2fa0);
/// In millimetres.
const TRAVEL_WIDTH: f64 = 0.12;
const MOST_POINTS_IN_A_MARK: usize = 256;

pub fn write(plot: &Plot, dpi: Option<u32>, take: String, out: &mut dyn Write) -> Result<()> {
    let finest = (MOST_PIXELS / (plot.sheet.x * plot.sheet.y)).sqrt() * MILLIMETRES_PER_INCH;
    let dpi = dpi
        .unwrap_or(USUAL_DPI)
        .min(finest as u32)
        .min(Size::LONGEST_SIDE * 25 / plot.sheet.x.max(plot.sheet.y) as u32);
    let (size, sheet) = (PaperSize(plot.sheet).pixels(dpi)?, Bounds::new(Point::default(), plot.sheet));
    let mut raster = Raster::new(View::whole(sheet, size));
    Canvas::on(&mut raster.paper, sheet, |paper| {
        for layer in &plot.layers {
            for part in layer.strokes.iter().flat_map(|stroke| vector::in_parts(stroke, MOST_POINTS_IN_A_MARK)) {
                paper.polyline(part, layer.color.stroke(plot.pen_width));
            }
        }
        for pair in plot.layers.iter().flat_map(|layer| layer.strokes.windows(2)) {
            paper.line(pair[0][pair[0].len() - 1], pair[1][0], TRAVEL.alpha(0.6).stroke(TRAVEL_WIDTH));
        }
    });
    let picture = raster.picture_of(opaque(PAPER), |_| Ok(()))?;
    png::write(&StillFile { size, dpi: Some(dpi), take, has_alpha: false }, out, |rows| rows(picture))
}
