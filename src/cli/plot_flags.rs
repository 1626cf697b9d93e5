//! The flags of `render` that make a plot.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::export::machine::Machine;
use crate::export::paper_size::millimetres;
use crate::export::{Format, Output, Pens, PlotSettings};
use crate::io::Disk;

#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Plotting")]
pub struct PlotFlags {
    /// Make the SVG for a pen plotter. Beside G-code, HPGL or a preview, it is so anyway
    #[arg(long)]
    plot: bool,
    /// How many pens the plot may use, or the colours of those that you own, as 'black, #e4572e, teal' [default: 1]
    #[arg(long, value_name = "N|COLOURS")]
    pens: Option<Pens>,
    /// From the paper's edge to the drawing, in millimetres [default: 15]
    #[arg(long, value_name = "MM", allow_negative_numbers = true, value_parser = within(0.0..=1000.0))]
    margin: Option<f64>,
    /// How wide the pen's line is [default: 0.3]
    #[arg(long, value_name = "MM", value_parser = within(0.01..=20.0))]
    pen_width: Option<f64>,
    /// Hatch filled shapes, with lines this far apart in the strongest colours [default: twice the pen's width]
    #[arg(long, value_name = "MM", value_parser = within(0.05..=100.0))]
    hatch: Option<Option<f64>>,
    /// Lift the pen after this long a stroke
    #[arg(long, value_name = "MM", value_parser = within(1.0..=1e9))]
    split: Option<f64>,
    /// Write text in single strokes, and not as outlines
    #[arg(long)]
    single_stroke: bool,
    /// The machine that reads the G-code or HPGL: grbl-servo, grbl-z, marlin, hp7475a, or a file [default: grbl-servo, or hp7475a]
    #[arg(long, value_name = "NAME|FILE")]
    plotter: Option<String>,
    /// Also write a PNG of the sheet, at true pen width and with the pen's travel
    #[arg(long, value_name = "PNG")]
    preview: Option<PathBuf>,
}

pub fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64> + Clone {
    move |text| {
        let length = millimetres(text, 1.0).filter(|length| range.contains(length));
        length.ok_or_else(|| Error::usage(format!("give millimetres from {} to {}", range.start(), range.end())))
    }
}

impl PlotFlags {
    /// Makes plots of those `outputs` that are to be, and adds the preview.
    pub fn settings(&self, outputs: &mut Vec<Output>) -> Result<Option<PlotSettings>> {
        if let Some(path) = &self.preview {
            if Output::new(path)?.format != Format::Png {
                return Err(Error::usage("a preview is a PNG; end its name in .png"));
            }
            outputs.push(Output { path: path.clone(), format: Format::Preview });
        }
        let is_plotting = self.plot || outputs.iter().any(|output| output.format.is_plot());
        for output in outputs.iter_mut().filter(|output| is_plotting && output.format == Format::Svg) {
            output.format = Format::Plot;
        }
        if !outputs.iter().any(|output| output.format.is_plot()) {
            return match self {
                Self { plot: true, .. } => {
                    Err(Error::usage("--plot needs an output that ends in .svg, .gcode or .hpgl"))
                }
                _ if *self == Self::default() => Ok(None),
                _ => Err(Error::usage("the flags for plotting need --plot, or an output that ends in .gcode or .hpgl")),
            };
        }
        if self.plotter.is_some() && !outputs.iter().any(|output| output.format.language().is_some()) {
            return Err(Error::usage("--plotter needs an output that ends in .gcode or .hpgl"));
        }
        let usual = PlotSettings::USUAL;
        let pen_width = self.pen_width.unwrap_or(usual.pen_width);
        Ok(Some(PlotSettings {
            pens: self.pens.clone().unwrap_or(usual.pens),
            margin: self.margin.unwrap_or(usual.margin),
            pen_width,
            hatch: self.hatch.map(|spacing| spacing.unwrap_or(PlotSettings::USUAL_HATCH * pen_width)),
            split: self.split,
            has_single_strokes: self.single_stroke,
            machine: self.plotter.as_ref().map(|name| Machine::open(name, &Disk)).transpose()?,
        }))
    }
}
