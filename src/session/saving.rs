//! What the user saves from the window.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::clip::Clip;
use super::{News, Session};
use crate::error::{Error, Result, fail};
use crate::export::paper_size::PaperSize;
use crate::export::{Finish, Format, Job, Output, PlotSettings};
use crate::io::{Existing, MEGABYTE, Storage, files};
use crate::math::Size;
use crate::params::Choice;
use crate::sketch::Saved;
use crate::take::Take;

const MOST_SAVES_BY_SCRIPT: u32 = 1000;
const MOST_BYTES_BY_SCRIPT: u64 = 1024 * MEGABYTE;
/// Each plays the take again from its start.
const MOST_PICTURES_AT_ONCE: usize = 4;

#[derive(Debug, Clone, Copy)]
pub struct ExportChoice {
    pub format: Format,
    /// How many times the take's own size.
    pub scale: f64,
    /// With its pixels to the inch, in place of the scale.
    pub paper: Option<(PaperSize, u32)>,
    pub plot: Option<PlotSettings>,
    pub finish: Finish,
    pub loops: bool,
}

impl ExportChoice {
    pub fn plain(format: Format) -> Self {
        Self { format, scale: 1.0, paper: None, plot: None, finish: Finish::default(), loops: false }
    }

    pub fn file_name(self, take: &Take, frame: u64) -> String {
        let ending = if self.format == Format::Frames { String::new() } else { format!(".{}", self.format.name()) };
        format!("{}-{}-{frame:06}{ending}", take.sketch.name, take.seed)
    }

    pub fn job(self, take: Take, frames: Range<u64>, path: PathBuf, storage: Arc<dyn Storage>) -> Result<Job> {
        let (scaled, (paper, dpi)) = (take.shape().as_point() * self.scale, self.paper.unzip());
        let size = match self.paper {
            Some((paper, dpi)) => paper.pixels(dpi)?,
            None => {
                Size::new(scaled.x.round().max(1.0) as u64, scaled.y.round().max(1.0) as u64).map_err(Error::usage)?
            }
        };
        let (plot, finish, loops) = (self.plot, self.finish, self.loops && self.format.can_loop());
        Ok(Job {
            frames,
            size,
            paper,
            dpi,
            plot,
            finish,
            loops,
            ..Job::new(take, vec![Output { path, format: self.format }], storage)
        })
    }
}

impl Session {
    pub(super) fn save_picture(&mut self) -> Result<()> {
        self.export(ExportChoice::plain(Format::Png))
    }

    /// A picture is of this moment. Anything else is of what is between the marks.
    pub(super) fn export(&mut self, choice: ExportChoice) -> Result<()> {
        // An export of a frame that has never ended might never end either, and quitting would wait for it.
        if self.timeline.length == 0 {
            fail!("there is nothing to save until the first frame is done");
        }
        let now = self.timeline.position();
        let frames =
            if choice.format.is_still() { 0..now.max(1) } else { self.timeline.clip.frames(self.timeline.length) };
        let job = self.job(choice, frames.clone(), frames.end - 1)?;
        self.tasks.start(job).map(drop)
    }

    /// Starts at the in mark, or else with the frame on screen, so that even a paused recording has one.
    pub(super) fn record(&mut self, choice: ExportChoice) -> Result<()> {
        let Clip { start, end } = self.timeline.clip;
        if let Some(start) = start.or(end.filter(|&end| end <= self.timeline.position()).map(|_| 0)) {
            self.seek(start + 1)?;
            self.paused = false;
        }
        let now = self.timeline.position();
        let mut job =
            self.job(ExportChoice { loops: false, ..choice }, now.saturating_sub(1)..now, now.saturating_sub(1))?;
        job.take.events.truncate(job.take.events_before(now).len());
        self.news.push(News::Note(format!("recording to {}", job.outputs[0].path.display())));
        self.recording = Some((choice, self.tasks.start(job)?));
        Ok(())
    }

    fn job(&mut self, choice: ExportChoice, frames: Range<u64>, named_for: u64) -> Result<Job> {
        self.journal.keep();
        let take = self.timeline.take.clone();
        let path = self.unclaimed(&choice.file_name(&take, named_for));
        choice.job(take, frames, path, self.folders.storage.clone())
    }

    /// What a script asked for in the frame that has just been played for the first time.
    pub(super) fn save_for_script(&mut self, name: &str, saved: Saved) -> Result<()> {
        let stem = files::plain_name(&files::stem(Path::new(name)), "untitled");
        self.saves_by_script += 1;
        let length = if let Saved::File(bytes, _) = &saved { bytes.len() } else { 0 };
        self.bytes_by_script += length as u64;
        if self.saves_by_script > MOST_SAVES_BY_SCRIPT || self.bytes_by_script > MOST_BYTES_BY_SCRIPT {
            let megabytes = MOST_BYTES_BY_SCRIPT / MEGABYTE;
            fail!(
                "a sketch may save {MOST_SAVES_BY_SCRIPT} files and {megabytes} MB while it is open; to save every frame, record"
            );
        }
        let frames = match saved {
            Saved::File(bytes, ending) => return self.save(&self.unclaimed(&format!("{stem}.{ending}")), &bytes),
            _ if self.tasks.progress().len() >= MOST_PICTURES_AT_ONCE => {
                fail!("{stem}.png was not saved, since others are still being written; to save every frame, record")
            }
            Saved::ThisFrame => self.timeline.position(),
            Saved::LastFrame => self.timeline.position().saturating_sub(1).max(1),
        };
        let mut job = self.job(ExportChoice::plain(Format::Png), 0..frames, frames - 1)?;
        job.outputs[0].path = self.unclaimed(&format!("{stem}.png"));
        self.tasks.start(job).map(drop)
    }

    /// A name among the saved things that neither a file nor an export under way has.
    fn unclaimed(&self, name: &str) -> PathBuf {
        let running = self.tasks.progress();
        let is_free =
            |path: &Path| self.folders.storage.stamp(path).is_none() && running.iter().all(|(other, _)| other != path);
        files::first_free(&self.folders.saved.join(name), is_free)
    }

    pub(super) fn save_keepsake(&mut self) -> Result<()> {
        let Some(name) = &self.timeline.take.sketch.keepsake else { return Ok(()) };
        let Some(text) = self.timeline.player.sketch.keepsake()? else { fail!("there is nothing to save yet") };
        self.save(&self.unclaimed(name), text.as_bytes())
    }

    pub(super) fn save(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.folders.storage.write(path, bytes, Existing::Keep)?;
        self.news.push(News::Saved(path.to_owned()));
        Ok(())
    }
}
