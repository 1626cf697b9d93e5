//! `wanderbook render`.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use clap::value_parser;

use super::progress::with_bar;
use super::source_flags::SourceFlags;
use crate::error::{Error, Result};
use crate::export::paper_size::{PaperSize, USUAL_DPI};
use crate::export::{Format, Job, Output, PlotSettings, Rendering};
use crate::io::{Disk, Existing, print, tell};
use crate::math::Size;
use crate::sketch::Catalog;
use crate::take::{MOST_FRAMES, Shape};

/// Render a sketch or a take to files, with no display, GPU or sound card
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wanderbook render snake --seed 7 -o snake.gif -o snake.wav
  wanderbook render chance --paper a4 --dpi 150 -o print.png
  wanderbook render chance --preset single --plot -o plot.svg
  wanderbook render print.png --frames 120..130 --size 640x360 -o frames/")]
pub struct Render {
    #[command(flatten)]
    source: SourceFlags,
    /// Where to write: .png, .svg, .gif, .mp4, .webm, .wav, .toml, .jsonl or DIR/; may be repeated
    #[arg(short, long = "output", value_name = "OUT", required = true, allow_hyphen_values = true)]
    outputs: Vec<PathBuf>,
    /// The first N frames, or those from A up to but not including B, at 60 a second [default: the take's]
    #[arg(long, value_name = "N|A..B", value_parser = parse_frames)]
    frames: Option<Range<u64>>,
    /// The size in pixels [default: the take's]
    #[arg(long, value_name = "WxH", conflicts_with = "paper")]
    size: Option<Size>,
    /// Pictures a second [default: 60; for a GIF 30, and at most 50]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=60))]
    fps: Option<u32>,
    /// Size for print: a3, a4, a5, letter, a4-landscape, or such as 200x300mm
    #[arg(long)]
    paper: Option<PaperSize>,
    /// Pixels to the inch [default with --paper: 300]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=9600))]
    dpi: Option<u32>,
    /// Make the SVG for a pen plotter
    #[arg(long)]
    plot: bool,
    /// How many pens the plot may use, each in its own layer
    #[arg(long, value_name = "N", requires = "plot", default_value_t = 1, value_parser = value_parser!(u8).range(1..=32))]
    pens: u8,
    /// The plot's margin in millimetres
    #[arg(long, value_name = "MM", requires = "plot", default_value_t = PlotSettings::USUAL.margin, value_parser = parse_margin)]
    margin: f64,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

impl Render {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let outputs = self.outputs.iter().map(|path| Output::new(path)).collect::<Result<Vec<_>>>()?;
        if self.plot && !outputs.iter().any(|output| output.format == Format::Svg) {
            return Err(Error::usage("--plot needs an output that ends in .svg"));
        }
        let on_paper = |dpi: u32| self.paper.map(|paper| paper.pixels(dpi)).transpose();
        // The shape must not depend on --dpi, or a proof would be another piece than the print.
        let take = self.source.open(catalog, on_paper(USUAL_DPI)?.map_or(self.size.into(), Shape::Print))?;
        let job = Job {
            frames: self.frames.clone().unwrap_or(0..take.length()),
            size: self.size.or(on_paper(self.dpi.unwrap_or(USUAL_DPI))?).unwrap_or(take.shape()),
            fps: self.fps,
            paper: self.paper,
            dpi: self.dpi.or(self.paper.map(|_| USUAL_DPI)),
            plot: self.plot.then_some(PlotSettings { pens: self.pens.into(), margin: self.margin }),
            existing: Existing::forced(self.force),
            ..Job::new(take, outputs, Arc::new(Disk))
        };
        let mut outcome = with_bar(|progress, _| Rendering::start(job, Arc::clone(progress))?.run())?;
        outcome.written.iter().try_for_each(|path| print(path.display()))?;
        outcome.warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
        let last = outcome.failures.pop();
        outcome.failures.iter().for_each(|error| tell(format_args!("error: {error}")));
        last.map_or(Ok(()), Err)
    }
}

fn parse_frames(text: &str) -> Result<Range<u64>> {
    let (first, beyond) = text.split_once("..").unwrap_or(("0", text));
    match (first.parse(), beyond.parse()) {
        (Ok(first), Ok(beyond)) if first < beyond && beyond <= MOST_FRAMES => Ok(first..beyond),
        _ => Err(Error::usage(format!("give a count from 1 to {MOST_FRAMES}, or A..B with A less than B"))),
    }
}

fn parse_margin(text: &str) -> Result<f64> {
    let margin = text.trim_end_matches("mm").parse().ok().filter(|margin| (0.0..=1000.0).contains(margin));
    margin.ok_or_else(|| Error::usage("give millimetres from 0 to 1000"))
}
