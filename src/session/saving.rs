//! What the user saves from the window.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{News, Session};
use crate::error::{Error, Result, fail};
use crate::export::{Format, Job, Output, PlotSettings};
use crate::io::{Existing, files};
use crate::math::Size;
use crate::params::Choice;
use crate::take::Source;

#[derive(Debug, Clone, Copy)]
pub struct ExportChoice {
    pub format: Format,
    /// How many times the take's own size.
    pub scale: f64,
    pub plot: Option<PlotSettings>,
}

impl ExportChoice {
    pub fn plain(format: Format) -> Self {
        Self { format, scale: 1.0, plot: None }
    }
}

impl Session {
    pub(super) fn save_picture(&mut self) -> Result<()> {
        self.export(ExportChoice::plain(Format::Png))
    }

    /// A picture is of this moment. Anything that moves is of the whole take.
    pub(super) fn export(&mut self, choice: ExportChoice) -> Result<()> {
        // An export of a frame that has never ended might never end either, and quitting would wait for it.
        if self.timeline.length == 0 {
            fail!("there is nothing to save until the first frame is done");
        }
        let now = self.timeline.position();
        let frames = if matches!(choice.format, Format::Png | Format::Svg) { now } else { self.timeline.length };
        let job = self.job(choice, 0..frames.max(1), frames.saturating_sub(1))?;
        self.tasks.start(job).map(drop)
    }

    /// Starts with the frame on screen, so that even a paused recording has one.
    pub(super) fn record(&mut self, choice: ExportChoice) -> Result<()> {
        let now = self.timeline.position();
        let mut job = self.job(choice, now.saturating_sub(1)..now, now.saturating_sub(1))?;
        job.take.events.truncate(job.take.events_before(now).len());
        self.news.push(News::Note(format!("recording to {}", job.outputs[0].path.display())));
        self.recording = Some((choice, self.tasks.start(job)?));
        Ok(())
    }

    fn job(&mut self, choice: ExportChoice, frames: Range<u64>, named_for: u64) -> Result<Job> {
        self.journal.keep();
        let take = self.timeline.take.clone();
        let scaled = take.size.as_point() * choice.scale;
        let size =
            Size::new(scaled.x.round().max(1.0) as u64, scaled.y.round().max(1.0) as u64).map_err(Error::usage)?;
        let ending = if choice.format == Format::Frames { String::new() } else { format!(".{}", choice.format.name()) };
        let path = self.unclaimed(&format!("{}-{}-{named_for:06}{ending}", take.sketch.name, take.seed));
        Ok(Job {
            frames,
            size,
            plot: choice.plot,
            ..Job::new(take, vec![Output { path, format: choice.format }], self.folders.storage.clone())
        })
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
        self.save(&self.unclaimed(name), &text)
    }

    pub(super) fn save_preset(&mut self, name: &str) -> Result<()> {
        let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
        let name: String = name.trim().chars().take(60).map(plain).collect();
        if name.is_empty() {
            fail!("a preset needs a name");
        }
        let preset = self.timeline.afresh();
        let folder = self.folders.presets(&preset.sketch.name)?;
        let path = self.folders.storage.unused(&folder.join(name + ".toml"));
        preset.copy_files(&[], &folder, &*self.folders.storage)?;
        self.save(&path, &preset.heading(None))?;
        self.watch(Source::of(path));
        self.list_presets();
        Ok(())
    }

    pub(super) fn list_presets(&mut self) {
        let folder = self.folders.presets(&self.timeline.take.sketch.name);
        self.saved_presets =
            folder.iter().flat_map(|folder| self.folders.newest_first(folder)).map(|(_, path)| path).collect();
    }

    fn save(&mut self, path: &Path, text: &str) -> Result<()> {
        self.folders.storage.write(path, text.as_bytes(), Existing::Keep)?;
        self.news.push(News::Saved(path.to_owned()));
        Ok(())
    }
}
