//! What the user saves from the window.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::opening::Watched;
use super::{News, Studio};
use crate::Choice;
use crate::error::{Result, fail};
use crate::export::job::Job;
use crate::export::output::{Format, Output};
use crate::export::plot::PlotSettings;
use crate::files::{self, Existing};
use crate::take::origin::Origin;
use crate::take::size::Size;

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

impl Studio {
    pub(super) fn save_picture(&mut self) -> Result<()> {
        self.export(ExportChoice::plain(Format::Png))
    }

    /// A picture is of this moment. Anything that moves is of the whole take.
    pub(super) fn export(&mut self, choice: ExportChoice) -> Result<()> {
        let now = self.timeline.seeking.unwrap_or(self.timeline.player.played);
        let frames = if matches!(choice.format, Format::Png | Format::Svg) { now } else { self.timeline.length };
        let job = self.job(choice, 0..frames.max(1), frames.saturating_sub(1))?;
        self.tasks.start(job);
        Ok(())
    }

    /// Starts with the frame on screen, so that even a paused recording has one.
    pub(super) fn record(&mut self, choice: ExportChoice) -> Result<()> {
        let now = self.timeline.seeking.unwrap_or(self.timeline.player.played);
        let mut job = self.job(choice, now.saturating_sub(1)..now, now.saturating_sub(1))?;
        job.take.events.truncate(job.take.events_before(now).len());
        self.news.push(News::Note(format!("recording to {}", job.outputs[0].path.display())));
        self.recording = Some((choice, self.tasks.start(job)));
        Ok(())
    }

    fn job(&mut self, choice: ExportChoice, frames: Range<u64>, named_for: u64) -> Result<Job> {
        self.in_journal(|journal, _| journal.keep());
        let take = self.timeline.take.clone();
        let scaled = take.size.as_point() * choice.scale;
        let size = Size::new(scaled.x.round().max(1.0) as u64, scaled.y.round().max(1.0) as u64)?;
        let ending = if choice.format == Format::Frames { String::new() } else { format!(".{}", choice.format.name()) };
        let path = self.unclaimed(&format!("{}-{}-{named_for:06}", take.page.name, take.seed), &ending);
        Ok(Job { frames, size, plot: choice.plot, ..Job::new(take, vec![Output { path, format: choice.format }]) })
    }

    /// A name that neither a file nor an export under way has.
    fn unclaimed(&self, stem: &str, ending: &str) -> PathBuf {
        let running = self.tasks.running();
        let names =
            [format!("{stem}{ending}")].into_iter().chain((2_u64..).map(|number| format!("{stem}-{number}{ending}")));
        let is_free =
            |path: &PathBuf| path.symlink_metadata().is_err() && running.iter().all(|task| task.path != *path);
        names.map(|name| self.folders.saved.join(name)).find(is_free).unwrap_or_default()
    }

    pub(super) fn save_keepsake(&mut self) -> Result<()> {
        let Some(name) = self.timeline.take.page.keepsake else { return Ok(()) };
        let Some(text) = self.timeline.player.sketch.keepsake() else { fail!("there is nothing to save yet") };
        self.save(&self.folders.unused(name), &text)
    }

    pub(super) fn save_preset(&mut self, name: &str) -> Result<()> {
        let plain = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
        let name: String = name.trim().chars().take(60).map(plain).collect();
        if name.is_empty() {
            fail!("a preset needs a name");
        }
        let preset = self.timeline.afresh();
        let folder = self.folders.presets(preset.page.name)?;
        let path = files::unused(&folder.join(name + ".toml"));
        preset.copy_files(&[], &folder)?;
        self.save(&path, &preset.heading(None))?;
        self.watched = Watched::new(&Origin::of(path), &self.book, &self.folders);
        Ok(())
    }

    fn save(&mut self, path: &Path, text: &str) -> Result<()> {
        files::write(path, text.as_bytes(), Existing::Keep)?;
        self.news.push(News::Saved(path.to_owned()));
        Ok(())
    }
}
