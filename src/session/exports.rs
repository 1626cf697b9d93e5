//! What is saved from an open sketch: exports, the recording, and the files that a script asks for.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use web_time::Instant;

use super::folders::Folders;
use super::messages::News;
use super::save_choices::{SaveChoices, SaveKind};
use super::setup::{FrontEnd, Setup};
use super::tasks::Tasks;
use super::timeline::{FRAME, Timeline};
use super::wall::Plan;
use crate::error::{Error, Result, fail};
use crate::export::batch::{Batch, PLACE_OF_SEED};
use crate::export::{Format, Growth, Job, Outcome, Output};
use crate::io::{Existing, MEGABYTE, Progress, files};
use crate::math::FRAMES_PER_SECOND;
use crate::params::Choice;
use crate::sketch::{AskedExport, Saved};

const MOST_SAVES_BY_SCRIPT: u32 = 1000;
const MOST_BYTES_BY_SCRIPT: u64 = 1024 * MEGABYTE;
/// Each plays the take again from its start.
const MOST_PICTURES_AT_ONCE: usize = 4;

pub struct Exports {
    pub choices: SaveChoices,
    folders: Folders,
    tasks: Tasks,
    /// The way to the export that is recording. It ends when this is dropped.
    recording: Option<Sender<Growth>>,
    saves_by_script: u32,
    bytes_by_script: u64,
    news: Vec<News>,
}

impl Exports {
    pub fn new(setup: &Setup) -> Self {
        Self {
            choices: SaveChoices::usual_in(setup.front_end),
            folders: setup.folders.clone(),
            tasks: Tasks::new(setup.spawn),
            recording: None,
            saves_by_script: 0,
            bytes_by_script: 0,
            news: Vec::new(),
        }
    }

    pub fn export(&mut self, choices: &SaveChoices, timeline: &Timeline) -> Result<()> {
        // An export of a frame that has never ended might never end either, and quitting would wait for it.
        if timeline.length == 0 {
            fail!("there is nothing to save until the first frame is done");
        }
        let frames = timeline.frames_to_save(choices.kind.format());
        let name = choices.file_name(&timeline.take, frames.end - 1);
        self.tasks.start(self.job(choices, timeline, frames, &name)?)?;
        Ok(())
    }

    /// Into a new folder, with a table of their traits.
    pub fn export_seeds(&mut self, plan: Arc<Plan>, seeds: &[u32]) -> Result<()> {
        let (choices, storage, name) = (self.choices.clone(), self.folders.storage.clone(), &plan.take.sketch.name);
        let folder = self.free_path(&format!("{name}-starred"));
        let outputs = vec![
            Output {
                path: folder.join(choices.with_ending(&format!("{name}-{PLACE_OF_SEED}"))),
                format: choices.kind.format(),
            },
            Output { path: folder.join("traits.csv"), format: Format::Traits },
        ];
        let batch =
            Batch::new(seeds.iter().map(|&seed| seed.into()).collect(), outputs, storage.clone(), Existing::Keep)?;
        self.tasks.start_whole(folder.clone(), move |progress| {
            let job = |seed: u32, outputs: Vec<Output>, progress: &Progress| {
                let (take, frames) = plan.piece(seed, progress)?;
                Ok(Job { outputs, ..choices.job(take, 0..frames, PathBuf::new(), storage.clone())? })
            };
            let (told, heard) = mpsc::channel();
            let summary = batch.run(None, job, |seed, outcome| drop(told.send((seed.cloned(), outcome))), progress)?;
            let mut all = Outcome {
                written: (summary.made > 0).then(|| folder.clone()).into_iter().collect(),
                ..Outcome::default()
            };
            for (seed, outcome) in heard.try_iter().filter_map(|(seed, outcome)| Some((seed?, outcome))) {
                all.failures.extend(outcome.failures.iter().map(|error| Error::new(format!("seed {seed}: {error}"))));
                all.warnings.extend(outcome.warnings);
            }
            // There is room for one line of news.
            let saved = format!("saved {} seeds in {}/", summary.made, files::stem(&folder));
            all.warnings = Vec::from_iter(all.warnings.first().map(|warning| format!("{saved}, but {warning}")));
            Ok(all)
        });
        Ok(())
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// Starts with the frame on screen, so that even a paused recording has one.
    pub fn start_recording(&mut self, timeline: &Timeline) -> Result<()> {
        let (choices, now) = (self.choices.for_recording(), timeline.position());
        let first = now.saturating_sub(1);
        let mut job = self.job(&choices, timeline, first..now, &choices.file_name(&timeline.take, first))?;
        job.take.events.truncate(job.take.events_before(now).len());
        self.news.push(News::Note(format!("recording to {}", job.outputs[0].path.display())));
        self.recording = Some(self.tasks.start(job)?);
        Ok(())
    }

    pub fn stop_recording(&mut self) {
        self.recording = None;
    }

    /// Adds a frame that has just been played to the recording, if there is one. That stops at the clip's end.
    pub fn record_frame(&mut self, frame: u64, timeline: &Timeline) {
        let Some(recording) = &self.recording else { return };
        let end = timeline.clip.end.unwrap_or(u64::MAX);
        if frame < end {
            let sent = recording.send(Growth { events: timeline.take.events_at(frame).to_vec(), frames: frame + 1 });
            if sent.is_ok() && frame + 1 < end {
                return;
            }
        }
        self.stop_recording();
    }

    /// Saves what a script asked for in the frame that has just been played for the first time.
    pub fn save_for_script(&mut self, name: &str, saved: Saved, timeline: &Timeline) -> Result<()> {
        self.saves_by_script += 1;
        if let Saved::File(bytes, _) = &saved {
            self.bytes_by_script += bytes.len() as u64;
        }
        if self.saves_by_script > MOST_SAVES_BY_SCRIPT || self.bytes_by_script > MOST_BYTES_BY_SCRIPT {
            let megabytes = MOST_BYTES_BY_SCRIPT / MEGABYTE;
            fail!(
                "a sketch may save {MOST_SAVES_BY_SCRIPT} files and {megabytes} MB while it is open; to save every frame, record"
            );
        }
        let stem = files::plain_name(&files::stem(Path::new(name)), "untitled");
        match saved {
            Saved::File(bytes, ending) => self.save_file(&format!("{stem}.{ending}"), &bytes),
            Saved::Export(asked) => self.export_for_script(&stem, &asked, timeline),
        }
    }

    fn export_for_script(&mut self, stem: &str, asked: &AskedExport, timeline: &Timeline) -> Result<()> {
        let choices = SaveChoices::asked_by_script(asked, timeline.take.shape());
        let name = choices.with_ending(stem);
        if cfg!(target_family = "wasm") && !SaveKind::offered_by(FrontEnd::Page).contains(&choices.kind) {
            fail!("a sketch cannot save {} in a browser; choose video beside `save`", choices.kind.name());
        }
        if self.under_way().len() >= MOST_PICTURES_AT_ONCE {
            fail!("{name} was not saved, since others are still being written; to save every frame, record");
        }
        let end = timeline.position().saturating_sub((!asked.has_drawn).into()).max(1);
        let start = asked.frames.map_or(0, |count| end.saturating_sub(count.max(1)));
        let fps = asked.fps.map(|fps| fps.clamp(1, FRAMES_PER_SECOND as u32));
        self.tasks.start(Job { fps, ..self.job(&choices, timeline, start..end, &name)? })?;
        Ok(())
    }

    /// Saves what the user has made in the sketch, such as a maze, if it is a sketch that has such a thing.
    pub fn save_keepsake(&mut self, timeline: &Timeline) -> Result<()> {
        let Some(name) = &timeline.take.sketch.keepsake else { return Ok(()) };
        let Some(text) = timeline.player.sketch.keepsake()? else { fail!("there is nothing to save yet") };
        self.save_file(name, text.as_bytes())
    }

    pub fn save_file(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.free_path(name);
        self.folders.storage.write(&path, bytes, Existing::Keep)?;
        self.news.push(News::Saved(path));
        Ok(())
    }

    fn job(&self, choices: &SaveChoices, timeline: &Timeline, frames: Range<u64>, name: &str) -> Result<Job> {
        choices.job(timeline.take.clone(), frames, self.free_path(name), self.folders.storage.clone())
    }

    /// A path among the saved things that neither a file nor an export under way has.
    fn free_path(&self, name: &str) -> PathBuf {
        let running = self.under_way();
        let is_free =
            |path: &Path| self.folders.storage.stamp(path).is_none() && running.iter().all(|(other, _)| other != path);
        files::first_free(&self.folders.saved.join(name), is_free)
    }

    /// Each export's path, and how far it is from 0 to 1.
    pub fn under_way(&self) -> Vec<(PathBuf, f64)> {
        self.tasks.progress()
    }

    pub fn cancel(&self, path: &Path) {
        self.tasks.cancel(path);
    }

    /// Gives half a frame's time to the exports that take turns with the sketch, and says whether they want more.
    pub fn advance(&mut self) -> bool {
        let wants_more = self.tasks.advance(Some(Instant::now() + FRAME / 2));
        self.news.extend(self.tasks.finished());
        wants_more
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// Waits until all is written.
    pub fn close(mut self) -> Vec<News> {
        self.stop_recording();
        self.news.extend(self.tasks.wait());
        self.news
    }
}
