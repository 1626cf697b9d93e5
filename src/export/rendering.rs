//! A job under way: one pass over a take, a frame at a time, that feeds all its outputs.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::job::Job;
use super::output::{Format, Output};
use super::reel::{Needs, Reel};
use super::seam::Seam;
use super::shot::Shot;
use super::writer::{Witness, Writer};
use super::{Export, formats, plot};
use crate::error::{Error, Fault, Result};
use crate::io::{MEGABYTE, Progress, writing};
use crate::sketch::{ScriptRequest, Traits};
use crate::take::Event;

/// Inkscape and Illustrator take minutes over a larger SVG.
const LARGE_SVG: u64 = 25 * MEGABYTE;
/// A script's pixels may be enlarged by this much without a word.
const MOST_ENLARGED: f64 = 2.0;

/// More of a take that is still being played: the new events, and how many frames it now has.
pub struct Growth {
    pub events: Vec<Event>,
    pub frames: u64,
}

/// An output that fails takes no other with it.
#[derive(Debug, Default)]
pub struct Outcome {
    pub written: Vec<PathBuf>,
    pub failures: Vec<Error>,
    pub warnings: Vec<String>,
    /// Figures that are worth knowing, such as how long a plot will take.
    pub notes: Vec<String>,
    pub traits: Traits,
}

/// Dropped before it finishes, it leaves no broken file.
pub struct Rendering {
    job: Job,
    progress: Arc<Progress>,
    writers: Vec<Writer>,
    reel: Reel,
    /// Until a loop's start has been joined to its end.
    seam: Option<Seam>,
    /// The least that a script's pixels have had in any frame that was wanted.
    density: Option<f64>,
    outcome: Outcome,
}

impl Outcome {
    /// Notes an output's failure. One that is not the output's own, like a cancellation, ends the whole job.
    fn keep<T>(&mut self, output: &Output, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if error.fault == Fault::Failed => {
                self.failures.push(Error::new(format!("{}: {error}", writing(&output.path))));
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}

impl Rendering {
    pub fn start(mut job: Job, progress: Arc<Progress>) -> Result<Self> {
        for output in &job.outputs {
            formats::check(output, &job)?;
        }
        job.finish.has_bleed = job.framing().bleeds() == [true; 2];
        if let Some(settings) = job.plot.clone() {
            plot::tell_sketch_of_pens(&settings, &mut job)?;
        }
        let (mut outcome, mut writers) = (Outcome::default(), Vec::new());
        for output in &job.outputs {
            writers.extend(outcome.keep(output, Writer::new(output, &job))?);
        }
        let any = |needs: fn(&dyn Export) -> bool| writers.iter().any(|writer| needs(&*writer.export));
        let needs = Needs { pixels: any(|export| export.needs_pixels()), sound: any(|export| export.needs_sound()) };
        progress.total.store(job.frames.end * (1 + u64::from(job.loops)), Relaxed);
        Ok(Self {
            reel: Reel::new(&job, needs)?,
            seam: job.loops.then(|| Seam::new(&job, needs)).transpose()?,
            job,
            progress,
            writers,
            density: None,
            outcome,
        })
    }

    /// All of it, on this thread.
    pub fn run(mut self) -> Result<Outcome> {
        self.catch_up()?;
        Ok(self.finish())
    }

    /// The same, with a `witness`.
    pub fn run_before(mut self, witness: Witness) -> Result<Outcome> {
        self.writers.iter_mut().for_each(Writer::keep_checksum);
        self.catch_up()?;
        Ok(self.finish_before(witness))
    }

    fn catch_up(&mut self) -> Result<()> {
        while !self.has_caught_up() {
            self.step()?;
        }
        Ok(())
    }

    pub fn has_caught_up(&self) -> bool {
        self.reel.player.played >= self.job.frames.end || self.has_failed()
    }

    /// Whether all its outputs have. A job with none is played for its traits.
    pub fn has_failed(&self) -> bool {
        self.writers.is_empty() && !self.job.outputs.is_empty()
    }

    pub fn grow(&mut self, more: Growth) -> Result<()> {
        self.writers.iter().try_for_each(|writer| writer.copy_files(&self.job, &more.events))?;
        self.job.take.events.extend(more.events);
        self.job.frames.end = more.frames;
        self.progress.total.store(more.frames, Relaxed);
        Ok(())
    }

    /// Plays one frame, and hands it to the outputs.
    pub fn step(&mut self) -> Result<()> {
        Arc::clone(&self.progress).guard(|| self.play())
    }

    fn play(&mut self) -> Result<()> {
        let Self { job, progress, writers, reel, seam, density, outcome } = self;
        if let Some(seam) = seam.as_mut().filter(|seam| !seam.is_ready()) {
            return seam.advance(job).and_then(|()| progress.tick());
        }
        reel.advance(
            job,
            writers.iter_mut().filter_map(|writer| writer.export.paper().map(|paper| paper as _)).collect(),
        )?;
        for request in reel.player.requests.drain(..) {
            if let ScriptRequest::Warn(warning) = request {
                outcome.warnings.push(warning);
            }
        }
        let is_wanted = reel.player.played > job.frames.start;
        *density = density.iter().copied().chain(reel.player.sketch.density().filter(|_| is_wanted)).reduce(f64::min);
        if seam.as_ref().is_some_and(Seam::is_over) {
            *seam = None;
        }
        let mut seam = seam.as_mut().filter(|_| is_wanted);
        if let Some(seam) = &mut seam {
            seam.advance(job)?;
            seam.mix_sound(&mut reel.sound);
        }
        let mut shot = Shot::new(job, reel, seam, progress);
        for mut writer in std::mem::take(writers) {
            let result = writer.frame(&mut shot, is_wanted);
            if outcome.keep(&writer.output, result)?.is_some() {
                writers.push(writer);
            }
        }
        progress.tick()
    }

    pub fn finish(self) -> Outcome {
        self.finish_before(&|_, _, _| Ok(()))
    }

    fn finish_before(self, witness: Witness) -> Outcome {
        let Self { job, progress, writers, mut reel, density, mut outcome, .. } = self;
        let last_density = reel.player.sketch.density();
        if outcome.failures.is_empty() {
            let watched =
                reel.bleed.as_mut().map_or(Ok(Vec::new()), |bleed| progress.guard(|| bleed.warnings(&reel.player)));
            // If the sketch cannot be drawn, each output will say so.
            outcome.warnings.extend(watched.unwrap_or_default());
            match reel.player.sketch.traits() {
                Ok(traits) => outcome.traits = traits,
                Err(error) => outcome.failures.push(error),
            }
        }
        let mut last = Shot::new(&job, &mut reel, None, &progress);
        for writer in writers {
            let output = writer.output.clone();
            let named = |remark: String| format!("{}: {remark}", output.path.display());
            (last.warnings, last.notes) = Default::default();
            let finished = progress.guard(|| writer.finish(&job, &mut last, &outcome.traits, witness));
            match outcome.keep(&output, finished) {
                Ok(None) => {}
                Ok(Some(())) => {
                    outcome.warnings.extend(last.warnings.drain(..).map(named));
                    outcome.notes.extend(last.notes.drain(..).map(named));
                    outcome.warnings.extend(size_warning(&output, &job));
                    let density = if output.format.is_still() { last_density } else { density };
                    outcome.warnings.extend(density.and_then(|own| blur_warning(output.format, &job, own)).map(named));
                    outcome.written.push(output.path);
                }
                Err(error) => {
                    outcome.failures.push(error);
                    break;
                }
            }
        }
        outcome
    }
}

fn size_warning(Output { path, format }: &Output, job: &Job) -> Option<String> {
    let length = job.storage.stamp(path)?.length;
    (matches!(format, Format::Svg | Format::Plot | Format::Pdf) && length > LARGE_SVG).then(|| {
        let (path, megabytes) = (path.display(), length / MEGABYTE);
        format!("{path} is {megabytes} MB, too large for most editors; try fewer frames or walkers, or a PNG")
    })
}

fn blur_warning(format: Format, job: &Job, density: f64) -> Option<String> {
    let (size, canvas) = (job.size.as_point(), job.take.shape().as_point());
    let wanted = (size.x / canvas.x).min(size.y / canvas.y);
    (format.is_picture() && wanted / density.max(1.0) > MOST_ENLARGED).then(|| {
        let (times, cure) = (wanted / density, (wanted - 0.05).ceil());
        format!(
            "the sketch works on pixels, which are enlarged {times:.1} times here and so blurred; add --density {cure}, \
            or if it calls `pixelDensity(1)`, give it a larger canvas"
        )
    })
}
