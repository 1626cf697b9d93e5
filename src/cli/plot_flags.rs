//! The flags of `render` that make an SVG a plot.

use std::ops::RangeInclusive;

use clap::value_parser;

use crate::error::{Error, Result};
use crate::export::PlotSettings;
use crate::export::paper_size::millimetres;

#[derive(clap::Args)]
#[command(next_help_heading = "Plotting")]
pub struct PlotFlags {
    /// Make the SVG for a pen plotter
    #[arg(long)]
    plot: bool,
    /// How many pens the plot may use, each in its own layer
    #[arg(long, value_name = "N", requires = "plot", default_value_t = 1, value_parser = value_parser!(u8).range(1..=32))]
    pens: u8,
    /// From the paper's edge to the drawing, in millimetres
    #[arg(long, value_name = "MM", requires = "plot", allow_negative_numbers = true, default_value_t = PlotSettings::USUAL.margin, value_parser = within(0.0..=1000.0))]
    margin: f64,
    /// How wide the pen's line is
    #[arg(long, value_name = "MM", requires = "plot", default_value_t = PlotSettings::USUAL.pen_width, value_parser = within(0.01..=20.0))]
    pen_width: f64,
    /// Hatch filled shapes, with lines this far apart in the strongest colours [default: twice the pen's width]
    #[arg(long, value_name = "MM", requires = "plot", value_parser = within(0.05..=100.0))]
    hatch: Option<Option<f64>>,
    /// Lift the pen after this long a stroke
    #[arg(long, value_name = "MM", requires = "plot", value_parser = within(1.0..=1e9))]
    split: Option<f64>,
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64> + Clone {
    move |text| {
        let length = millimetres(text, 1.0).filter(|length| range.contains(length));
        length.ok_or_else(|| Error::usage(format!("give millimetres from {} to {}", range.start(), range.end())))
    }
}

impl PlotFlags {
    pub fn settings(&self) -> Option<PlotSettings> {
        let Self { plot, pens, margin, pen_width, hatch, split } = *self;
        let hatch = hatch.map(|spacing| spacing.unwrap_or(PlotSettings::USUAL_HATCH * pen_width));
        plot.then_some(PlotSettings { pens: pens.into(), margin, pen_width, hatch, split })
    }
}
