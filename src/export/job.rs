//! One pass over a take that feeds any number of outputs.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::Receiver;

use super::output::{Format, Output};
use super::paper_size::PaperSize;
use super::plot::PlotSettings;
use super::shot::{Camera, Shot};
use super::{Export, frames, gif, plot, still, svg, text, video, wav};
use crate::Pen;
use crate::error::{Error, Result};
use crate::files::Existing;
use crate::sketch::shape::{Shape, Surface};
use crate::sound::mixer::{Mixer, SAMPLES_PER_FRAME};
use crate::take::player::Player;
use crate::take::size::Size;
use crate::take::{Event, Take};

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
    pub existing: Existing,
}

/// More of a take that is still being played: the new events, and how many frames it now has.
pub struct Growth {
    pub events: Vec<Event>,
    pub frames: u64,
}

/// Shared between some work and whoever watches it.
#[derive(Debug, Default)]
pub struct Progress {
    pub done: AtomicU64,
    pub total: AtomicU64,
    pub cancelled: AtomicBool,
}

impl Progress {
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::cancelled()) } else { Ok(()) }
    }

    /// Counts one unit of work, unless the work has been cancelled.
    pub fn tick(&self) -> Result<()> {
        self.done.fetch_add(1, Relaxed);
        self.check()
    }
}

impl Job {
    /// All of a take, at its own size, replacing no file.
    pub fn new(take: Take, outputs: Vec<Output>) -> Self {
        let (frames, size) = (0..take.length(), take.size);
        Self { take, outputs, frames, size, fps: None, paper: None, dpi: None, plot: None, existing: Existing::Keep }
    }

    pub fn run(self, progress: &Progress) -> Result<()> {
        self.follow(progress, None)
    }

    /// Runs, and then goes on as the take grows, until the sender is dropped.
    pub fn follow(mut self, progress: &Progress, growth: Option<&Receiver<Growth>>) -> Result<()> {
        let mut exports = self.outputs.iter().map(|output| self.start(output)).collect::<Result<Vec<_>>>()?;
        self.copy_files(self.take.events_before(self.frames.end))?;
        let mut camera =
            exports.iter().any(|export| export.needs_pixels()).then(|| Camera::new(self.take.canvas(), self.size));
        let mut mixer = exports.iter().any(|export| export.needs_sound()).then(Mixer::default);
        let mut player = Player::new(&self.take);
        let mut sound = [[0.0; 2]; SAMPLES_PER_FRAME];

        loop {
            progress.total.store(self.frames.end, Relaxed);
            if player.played >= self.frames.end {
                let Some(more) = growth.and_then(|growth| growth.recv().ok()) else { break };
                self.copy_files(&more.events)?;
                self.take.events.extend(more.events);
                self.frames.end = more.frames;
                continue;
            }
            let pixels = camera.iter_mut().map(|camera| &mut camera.raster.paper as &mut dyn Surface);
            let mut papers: Vec<_> = pixels.chain(exports.iter_mut().filter_map(|export| export.paper())).collect();
            match &mut papers[..] {
                [paper] => player.step(self.take.events_at(player.played), *paper),
                papers => player.step(self.take.events_at(player.played), &mut Several(papers)),
            }
            if let Some(mixer) = &mut mixer {
                player.notes.drain(..).for_each(|note| mixer.play(note));
                sound.fill_with(|| mixer.advance());
            }
            if player.played > self.frames.start {
                let mut shot =
                    Shot { take: &self.take, player: &player, sound: &sound, progress, camera: camera.as_mut() };
                exports.iter_mut().try_for_each(|export| export.frame(&mut shot))?;
            }
            progress.tick()?;
        }
        let mut last = Shot { take: &self.take, player: &player, sound: &sound, progress, camera: camera.as_mut() };
        exports.into_iter().try_for_each(|export| progress.check().and_then(|()| export.finish(&mut last)))
    }

    fn copy_files(&self, events: &[Event]) -> Result<()> {
        self.outputs.iter().filter_map(Output::take_folder).try_for_each(|folder| self.take.copy_files(events, folder))
    }

    fn start(&self, output: &Output) -> Result<Box<dyn Export>> {
        let path = &output.path;
        if self.outputs.iter().filter(|other| other.path == *path).count() > 1 {
            return Err(Error::usage(format!("{} is named twice", path.display())));
        }
        let moves = matches!(output.format, Format::Frames | Format::Gif | Format::Mp4 | Format::WebM);
        if moves && self.size.area() > LARGEST_MOVING.area() {
            return Err(Error::usage(format!(
                "{} is too large for a moving picture; the limit is the area of {LARGEST_MOVING}",
                self.size
            )));
        }
        Ok(match (output.format, self.plot) {
            (Format::Png, _) => Box::new(still::Still::new(path, self)?),
            (Format::Frames, _) => Box::new(frames::Frames::new(path, self)?),
            (Format::Gif, _) => Box::new(gif::Gif::new(path, self)?),
            (Format::Mp4, _) => Box::new(video::Video::new(path, &video::MP4, self)?),
            (Format::WebM, _) => Box::new(video::Video::new(path, &video::WEBM, self)?),
            (Format::Svg, Some(settings)) => Box::new(plot::Plot::new(path, settings, self)?),
            (Format::Svg, None) => Box::new(svg::Svg::new(path, self)?),
            (Format::Wav, _) => Box::new(wav::Wav::new(path, self)?),
            (Format::Take, _) => Box::new(text::TakeFile::new(path, self)?),
            (Format::Trace, _) => Box::new(text::TraceFile::new(path, self)?),
        })
    }
}

struct Several<'a, 'b>(&'a mut [&'b mut dyn Surface]);

impl Surface for Several<'_, '_> {
    fn mark(&mut self, shape: Shape<'_>, pen: Pen) {
        self.0.iter_mut().for_each(|surface| surface.mark(shape, pen));
    }

    fn clear(&mut self) {
        self.0.iter_mut().for_each(|surface| surface.clear());
    }

    fn fade(&mut self, keep: f64) {
        self.0.iter_mut().for_each(|surface| surface.fade(keep));
    }
}
