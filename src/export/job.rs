//! What is to be made of a take, and where it goes.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::paper_size::PaperSize;
use super::{
    Export, Finish, Format, Output, PlotSettings, Threads, frames, gif, jpeg, page, pdf, plot, still, svg, text, video,
    wav,
};
use crate::error::{Error, Result};
use crate::io::{Existing, Storage};
use crate::math::Size;
use crate::params::{PlotFact, Value};
use crate::take::{Action, Take};

/// A still can be drawn in bands, but a moving picture is held whole.
const LARGEST_MOVING: Size = Size { width: 8192, height: 8192 };

#[derive(Clone)]
pub struct Job {
    pub take: Take,
    pub outputs: Vec<Output>,
    pub frames: Range<u64>,
    pub size: Size,
    pub fps: Option<u32>,
    pub paper: Option<PaperSize>,
    pub dpi: Option<u32>,
    /// If set, an SVG is for a pen plotter.
    pub plot: Option<PlotSettings>,
    pub finish: Finish,
    /// Whether the end is to join the start.
    pub loops: bool,
    /// The folder that `scripts/web` built, which an HTML file is made from.
    pub player: Option<PathBuf>,
    pub storage: Arc<dyn Storage>,
    pub existing: Existing,
    pub threads: Threads,
}

impl Job {
    /// All of a take, at its own size, replacing no file.
    pub fn new(take: Take, outputs: Vec<Output>, storage: Arc<dyn Storage>) -> Self {
        Self {
            frames: 0..take.length(),
            size: take.shape(),
            fps: None,
            paper: None,
            dpi: None,
            plot: None,
            finish: Finish::default(),
            loops: false,
            player: None,
            existing: Existing::Keep,
            threads: Threads::Allowed,
            take,
            outputs,
            storage,
        }
    }

    /// Refuses, before anything is written, what could only be a slip.
    pub(super) fn check(&self) -> Result<()> {
        for Output { path, format } in &self.outputs {
            if self.outputs.iter().filter(|other| self.storage.is_same_file(&other.path, path)).count() > 1 {
                return Err(Error::usage(format!("{} is named twice", path.display())));
            }
            let moves = matches!(format, Format::Frames | Format::Gif | Format::Mp4 | Format::WebM);
            if moves && self.size.area() > LARGEST_MOVING.area() {
                return Err(Error::usage(format!(
                    "{} is too large for a moving picture; the limit is the area of {LARGEST_MOVING}",
                    self.size
                )));
            }
            if *format == Format::Jpeg && self.size.area() > jpeg::LARGEST.area() {
                return Err(Error::usage(format!(
                    "{} is too large for a JPEG; the limit is the area of {}",
                    self.size,
                    jpeg::LARGEST
                )));
            }
            if self.finish.transparent && format.needs_background() {
                return Err(Error::usage(format!(
                    "{} cannot be transparent; a PNG, numbered PNGs, an SVG, a GIF or a WebM can",
                    path.display()
                )));
            }
            match format {
                Format::Frames => frames::check(path, self)?,
                _ => self.storage.check(path, self.existing)?,
            }
        }
        Ok(())
    }

    /// A sketch that has a [`Plotter`](crate::kit::Plotter) draws for the plot's pens. The take in the file says so.
    pub(super) fn tell_sketch_of_pens(&mut self) -> Result<()> {
        let Some(settings) = self.plot else { return Ok(()) };
        let scale = plot::Layout::new(settings, self)?.least_scale();
        let take = &mut self.take;
        let facts = |index: usize| take.sketch.params[index].in_plot.filter(|&fact| fact != PlotFact::Margin);
        take.events.retain(
            |event| !matches!(event.action, Action::Set(index, _) | Action::Move(index, _) if facts(index).is_some()),
        );
        take.motions.retain(|&index, _| facts(index).is_none());
        for (param, value) in take.sketch.params.iter().zip(&mut take.values) {
            match param.in_plot {
                Some(PlotFact::Pens) => *value = Value::Number(settings.pens as f64),
                Some(PlotFact::PenWidth) => {
                    *value = Value::Number(((settings.pen_width / scale * 1e3).ceil() / 1e3).min(1e4))
                }
                Some(PlotFact::Margin) | None => {}
            }
        }
        Ok(())
    }

    pub(super) fn export(&self, output: &Output) -> Result<Box<dyn Export>> {
        Ok(match (output.format, self.plot) {
            (Format::Png | Format::Jpeg, _) => Box::new(still::Still::new(output.format, self)),
            (Format::Pdf, _) => Box::new(pdf::Pdf::new(self)),
            (Format::Frames, _) => Box::new(frames::Frames::new(&output.path, self)),
            (Format::Gif, _) => Box::new(gif::Gif::new(self)?),
            (Format::Mp4, _) => Box::new(video::Video::new(&output.path, &video::MP4, self)?),
            (Format::WebM, _) => Box::new(video::Video::new(&output.path, &video::WEBM, self)?),
            (Format::Svg, Some(settings)) => Box::new(plot::Plot::new(settings, self)?),
            (Format::Svg, None) => Box::new(svg::Svg::new(self)),
            (Format::Wav, _) => Box::new(wav::Wav::new(self)?),
            (Format::Page, _) => Box::new(page::Page::new(self)?),
            (Format::Take, _) => Box::new(text::TakeFile),
            (Format::Trace, _) => Box::new(text::TraceFile),
        })
    }
}
