//! An open sketch: its timeline, its journal and its exports.
//!
//! A front end gives it [`Command`]s, calls [`Session::tick`], and shows its [`Status`]. It knows no thread or window.

mod acting;
mod bench;
mod folders;
pub mod gallery;
pub mod handover;
mod journal;
mod messages;
mod opening;
mod saving;
mod snapshots;
mod tasks;
#[cfg(test)]
mod tests;
mod timeline;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use web_time::Instant;

pub use self::bench::FrameBench;
pub use self::folders::Folders;
use self::journal::Journal;
pub use self::messages::{Command, News, Status};
pub use self::opening::Opening;
use self::opening::Watched;
pub use self::saving::ExportChoice;
use self::tasks::{Spawn, Tasks};
use self::timeline::Timeline;
use crate::error::{Error, Result};
use crate::export::Growth;
use crate::math::{FRAMES_PER_SECOND, Point, Size};
use crate::params::Loader;
use crate::raster::Pixel;
use crate::sketch::{Catalog, Readouts};
use crate::sound::Note;
use crate::take::Take;

pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND);
/// Further behind than this, the piece slows down instead of hurrying.
const MOST_LATE: Duration = Duration::from_millis(50);
/// How often files are looked at for changes.
const LOOK_AROUND: Duration = Duration::from_millis(250);

pub struct Session {
    catalog: Catalog,
    folders: Folders,
    timeline: Timeline,
    /// How many pixels the front end has for the picture.
    room: Size,
    paused: bool,
    failure: Option<Error>,
    /// `None` once it could not be written.
    journal: Option<Journal>,
    watched: Option<Watched>,
    saved_presets: Vec<PathBuf>,
    /// Where the pointer has gone since the last event. Only its last place in a frame matters.
    hover: Option<Point>,
    user_is_dragging: bool,
    recording: Option<(ExportChoice, Sender<Growth>)>,
    tasks: Tasks,
    next_frame: Option<Instant>,
    next_look: Option<Instant>,
    picture_is_new: bool,
    obeyed: u64,
    news: Vec<News>,
    notes: Vec<Note>,
}

impl Session {
    pub fn new(catalog: Catalog, folders: Folders, opening: Opening, room: Size, spawn: Option<Spawn>) -> Result<Self> {
        let mut session = Self {
            timeline: Timeline::new(opening.take, room)?,
            catalog,
            folders,
            room,
            paused: opening.paused,
            failure: None,
            journal: None,
            watched: None,
            saved_presets: Vec::new(),
            hover: None,
            user_is_dragging: false,
            recording: None,
            tasks: Tasks::new(spawn),
            next_frame: None,
            next_look: None,
            picture_is_new: true,
            obeyed: 0,
            news: Vec::new(),
            notes: Vec::new(),
        };
        session.watch(opening.source);
        match session.begin_journal() {
            Err(error) if session.folders.take.is_some() => return Err(error),
            outcome => session.report(outcome),
        }
        session.timeline.seek(opening.at)?;
        Ok(session)
    }

    pub fn obey(&mut self, command: Command) {
        self.picture_is_new |= !matches!(command, Command::Act(_) | Command::Set(..));
        let outcome = self.try_to_obey(command);
        self.report(outcome);
        self.obeyed += 1;
    }

    fn try_to_obey(&mut self, command: Command) -> Result<()> {
        let storage = Arc::clone(&self.folders.storage);
        match command {
            Command::Act(action) => self.act(action),
            Command::Set(index, given) => {
                let Some(param) = self.timeline.take.sketch.params.get(index) else { return Ok(()) };
                self.set(index, param.accept(&given, &mut Loader::new(&*storage))?)?;
            }
            Command::ResetParams => {
                let defaults = Take::with_defaults(&self.timeline.take.sketch, 0)?.values;
                defaults.into_iter().enumerate().try_for_each(|(index, value)| self.set(index, value))?;
            }
            Command::TogglePause => self.paused = !self.paused,
            Command::OneFrame => {
                self.paused = true;
                self.play_frame();
            }
            Command::Seek(frames) => {
                self.recording = None;
                self.mark_end();
                self.timeline.seek(frames.min(self.timeline.length).max(1))?;
            }
            Command::Restart { seed } => self.switch_to(Take { seed, ..self.timeline.afresh() })?,
            Command::Preset(preset) => {
                let Take { sketch, seed, size, .. } = &self.timeline.take;
                let mut take = Take { size: *size, ..Take::with_defaults(sketch, *seed)? };
                take.apply(preset, &*storage)?;
                self.watched = None;
                self.switch_to(take)?;
            }
            Command::Open(path) => self.open(&path)?,
            Command::Resize(room) => {
                self.room = room;
                self.timeline.resize(room)?;
            }
            Command::SavePicture => self.save_picture()?,
            Command::SaveKeepsake => self.save_keepsake()?,
            Command::SavePreset(name) => self.save_preset(&name)?,
            Command::Export(choice) => self.export(choice)?,
            Command::ToggleRecording(choice) if self.recording.is_none() => self.record(choice)?,
            Command::ToggleRecording(_) => self.recording = None,
            Command::Cancel(path) => self.tasks.cancel(&path),
        }
        Ok(())
    }

    /// Does what is due by `now`, which is at most one frame, and says when more will be.
    pub fn tick(&mut self, now: Instant) -> Instant {
        if self.next_look.is_none_or(|due| now >= due) {
            self.look_around();
            self.next_look = Some(now + LOOK_AROUND);
        }
        if self.timeline.seeking.is_some() {
            let caught_up = self.timeline.catch_up(2 * FRAME);
            self.stop_on_failure(caught_up);
            (self.next_frame, self.picture_is_new) = (Some(now + FRAME), true);
        } else if self.paused {
            self.next_frame = None;
        } else if let Some(due) = Some(self.next_frame.unwrap_or(now)).filter(|&due| now >= due) {
            self.play_frame();
            self.notes.append(&mut self.timeline.player.notes);
            self.next_frame = Some((due + FRAME).max(now.checked_sub(MOST_LATE).unwrap_or(now)));
        }
        let is_exporting = self.tasks.advance(Some(Instant::now() + FRAME / 2));
        self.news.extend(self.tasks.finished());
        let busy = (self.timeline.seeking.is_some() || is_exporting).then_some(now);
        [busy, self.next_frame, self.next_look].into_iter().flatten().min().unwrap_or(now)
    }

    /// Whether [`picture`](Self::picture) would differ from the last time.
    pub fn has_new_picture(&self) -> bool {
        self.picture_is_new && self.timeline.seeking.is_none()
    }

    /// In sRGB. `None` if the sketch fails to draw.
    pub fn picture(&mut self) -> Option<(Size, Vec<Pixel>)> {
        self.picture_is_new = false;
        let drawn = self.timeline.picture().map(|(size, pixels)| (size, pixels.to_vec()));
        self.stop_on_failure(drawn)
    }

    pub fn status(&mut self) -> Status {
        let mut readouts = Readouts::default();
        let read = self.timeline.player.sketch.readouts(&mut readouts);
        self.stop_on_failure(read);
        let Timeline { take, player, length, seeking, .. } = &self.timeline;
        Status {
            sketch: Arc::clone(&take.sketch),
            seed: take.seed,
            shape: take.size,
            values: self.timeline.values(),
            saved_presets: self.saved_presets.clone(),
            readouts,
            background: player.sketch.background(),
            played: player.played,
            length: *length,
            seeking: *seeking,
            paused: self.paused,
            failure: self.failure.clone(),
            recording: self.recording.is_some(),
            exports: self.tasks.progress(),
            take_file: self.journal.as_ref().map(|journal| journal.path.clone()),
            obeyed: self.obeyed,
        }
    }

    /// What has happened since the last call.
    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// The notes that have begun since the last call.
    pub fn take_notes(&mut self) -> Vec<Note> {
        std::mem::take(&mut self.notes)
    }

    /// Waits until all that was being recorded or exported is stored, and returns the last news.
    pub fn close(mut self) -> Vec<News> {
        self.mark_end();
        let Folders { handover, storage, .. } = &self.folders;
        self.report(
            handover.iter().try_for_each(|path| handover::write(&self.timeline, self.paused, path, &**storage)),
        );
        self.recording = None;
        self.news.extend(self.tasks.wait());
        self.news.extend(self.journal.take().map(|journal| News::Saved(journal.path)));
        self.news
    }

    fn play_frame(&mut self) {
        if self.timeline.seeking.is_some() {
            return;
        }
        let (frame, live) = (self.timeline.player.played, !self.timeline.is_replaying());
        if live {
            self.let_go();
            self.settle_pointer();
        }
        let stepped = self.timeline.step();
        if live && (frame.is_multiple_of(FRAMES_PER_SECOND) || stepped.is_err()) {
            self.in_journal(|journal, _| journal.mark(frame));
        }
        (self.failure, self.picture_is_new) = (None, true);
        if self.stop_on_failure(stepped).is_some() {
            let growth = || Growth { events: self.timeline.take.events_at(frame).to_vec(), frames: frame + 1 };
            self.recording.take_if(|(_, recorder)| recorder.send(growth()).is_err());
        }
    }

    /// A sketch that fails is paused, and its take is kept. The user can go back, change something, and play on.
    fn stop_on_failure<T>(&mut self, outcome: Result<T>) -> Option<T> {
        let failure = match outcome {
            Ok(done) => return Some(done),
            Err(failure) => failure,
        };
        (self.paused, self.recording) = (true, None);
        self.in_journal(|journal, _| journal.keep());
        if self.failure.replace(failure.clone()).is_none() {
            self.news.push(News::Trouble(failure));
        }
        None
    }

    fn look_around(&mut self) {
        let reloaded = self.reload_if_edited();
        self.report(reloaded);
        self.list_presets();
    }

    /// Ends this take and starts on another. A recording goes on, into a new file.
    fn switch_to(&mut self, take: Take) -> Result<()> {
        self.mark_end();
        // A new start is how to get going again.
        self.paused &= self.failure.take().is_none();
        let recording = self.recording.take().map(|(choice, _)| choice);
        self.timeline = Timeline::new(take, self.room)?;
        (self.user_is_dragging, self.picture_is_new) = (false, true);
        let begun = self.begin_journal();
        recording.map_or(Ok(()), |choice| self.record(choice))?;
        if self.paused {
            self.play_frame();
        }
        begun
    }

    fn begin_journal(&mut self) -> Result<()> {
        if let Some(mut old) = self.journal.take() {
            old.step_aside(&self.folders)?;
        }
        self.journal = Some(Journal::begin(&self.timeline.take, self.timeline.length, &self.folders)?);
        Ok(())
    }

    fn mark_end(&mut self) {
        if let Some(last) = self.timeline.length.checked_sub(1).filter(|_| !self.timeline.is_replaying()) {
            self.in_journal(|journal, _| journal.mark(last));
        }
    }

    /// A journal that fails is reported once and left as it is, and the sketch plays on.
    fn in_journal(&mut self, write: impl FnOnce(&mut Journal, &Take) -> Result<()>) {
        if let Some(Err(error)) = self.journal.as_mut().map(|journal| write(journal, &self.timeline.take)) {
            (self.journal, self.folders.take) = (None, None);
            self.news.push(News::Trouble(Error::new(format!("this take is no longer being saved: {error}"))));
        }
    }

    fn report(&mut self, outcome: Result<()>) {
        self.news.extend(outcome.err().map(News::Trouble));
    }
}
