//! Where on the sheet the drawing goes.

use crate::error::{Error, Result};
use crate::export::job::Job;
use crate::export::paper_size::PaperSize;
use crate::export::plot_settings::PlotSettings;
use crate::math::{Bounds, Point, point};
use crate::params::PlotFact;

/// A few marks in the middle of the canvas are not blown up to fill the sheet.
const MOST_ENLARGED: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct Layout {
    /// In millimetres.
    pub sheet: Point,
    room: Point,
    canvas: Bounds,
    /// Where a sketch declares no margin, its whole canvas is the composition.
    most_enlarged: f64,
}

impl Layout {
    pub fn new(settings: &PlotSettings, job: &Job) -> Result<Self> {
        let (canvas, has_margin) =
            (job.take.canvas(), job.take.sketch.params.iter().any(|param| param.in_plot == Some(PlotFact::Margin)));
        let usual = if canvas.size().x > canvas.size().y { PaperSize::A4.turned() } else { PaperSize::A4 };
        let sheet = job.paper.unwrap_or(usual).0;
        if 2.0 * settings.margin >= sheet.x.min(sheet.y) {
            return Err(Error::usage(format!(
                "a margin of {} mm leaves no room on this paper; give a smaller --margin",
                settings.margin
            )));
        }
        Ok(Self {
            sheet,
            room: sheet - point(2.0, 2.0) * settings.margin,
            canvas,
            most_enlarged: if has_margin { MOST_ENLARGED } else { 1.0 },
        })
    }

    /// Millimetres to a canvas unit, if the drawing reaches the canvas's edge.
    pub fn least_scale(self) -> f64 {
        (self.room.x / self.canvas.size().x).min(self.room.y / self.canvas.size().y)
    }

    /// The scale at which a drawing with these bounds touches the margin, with the canvas's middle in the sheet's.
    pub fn scale(self, ink: Bounds) -> f64 {
        let [before, after] = [self.canvas.center() - ink.min, ink.max - self.canvas.center()];
        let scale = (self.room.x / before.x.max(after.x)).min(self.room.y / before.y.max(after.y)) / 2.0;
        scale.min(self.most_enlarged * self.least_scale()).max(self.least_scale())
    }

    pub fn place(self, at: Point, scale: f64) -> Point {
        self.sheet / 2.0 + (at - self.canvas.center()) * scale
    }
}
