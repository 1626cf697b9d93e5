//! An open sketch: its timeline, its journal and its exports.
//!
//! A front end gives it [`Command`]s, calls [`Session::tick`], and shows its [`Status`]. It knows no thread or window.

mod acting;
mod bench;
pub mod clip;
mod editing;
mod folders;
pub mod gallery;
pub mod handover;
mod journal;
mod keeping;
mod messages;
mod opening;
mod presets;
mod saving;
mod snapshots;
mod tasks;
#[cfg(test)]
mod tests;
mod timeline;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use web_time::Instant;

pub use self::bench::FrameBench;
use self::editing::{Edit, LOOK_AT_CODE};
pub use self::folders::Folders;
use self::journal::{Journal, WindowNumber};
use self::keeping::Unsaved;
pub use self::messages::{Command, News, Status};
use self::opening::Watched;
pub use self::opening::{Opening, Screen};
use self::presets::Chosen;
pub use self::saving::ExportChoice;
use self::tasks::{Spawn, Tasks};
use self::timeline::Timeline;
use crate::error::{Brake, Context, Error, Fault, Result};
use crate::export::Growth;
use crate::math::{FRAMES_PER_SECOND, Point, Size, fresh_seed};
use crate::params::{FileKind, Loader, TakeFormat, Value};
use crate::raster::Pixel;
use crate::sketch::{Aside, Catalog, Key, Readouts};
use crate::sound::{Beat, Sound};
use crate::take::{Action, Take, moving};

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
    journal: Journal,
    unsaved: Vec<Unsaved>,
    brake: Arc<Brake>,
    watched: Option<Watched>,
    edit: Edit,
    saves_by_script: u32,
    bytes_by_script: u64,
    saved_presets: Vec<PathBuf>,
    chosen: Chosen,
    /// Where the pointer has been since the last event. Unless it drags, only its last place matters.
    moves: Vec<Point>,
    user_is_dragging: bool,
    user_keys: HashSet<Key>,
    recording: Option<(ExportChoice, Sender<Growth>)>,
    tasks: Tasks,
    next_frame: Option<Instant>,
    next_look: Option<Instant>,
    next_look_at_code: Option<Instant>,
    picture_is_new: bool,
    obeyed: u64,
    news: Vec<News>,
    beats: Vec<Beat>,
}

impl Session {
    pub fn new(catalog: Catalog, folders: Folders, opening: Opening, room: Size, spawn: Option<Spawn>) -> Result<Self> {
        let brake = Arc::default();
        let mut session = Self {
            chosen: Chosen::of(&opening.take, opening.source.preset.as_deref())?,
            timeline: Timeline::new(opening.take, room, &brake)?,
            journal: Journal::at(PathBuf::new(), &folders.storage, WindowNumber(fresh_seed())),
            unsaved: Vec::new(),
            brake,
            catalog,
            folders,
            room,
            paused: opening.paused,
            failure: None,
            watched: None,
            edit: Edit::None,
            saves_by_script: 0,
            bytes_by_script: 0,
            saved_presets: Vec::new(),
            moves: Vec::new(),
            user_is_dragging: false,
            user_keys: HashSet::new(),
            recording: None,
            tasks: Tasks::new(spawn),
            next_frame: None,
            next_look: None,
            next_look_at_code: None,
            picture_is_new: true,
            obeyed: 0,
            news: Vec::new(),
            beats: Vec::new(),
        };
        session.watch(opening.source.clone());
        session.begin_first_journal(&opening.source, opening.existing_take)?;
        session.timeline.seek(opening.at)?;
        Ok(session)
    }

    /// Pulling it gives up a frame that has lasted long, so that a command can be heard. The next tick tries it again.
    pub fn brake(&self) -> Arc<Brake> {
        Arc::clone(&self.brake)
    }

    pub fn obey(&mut self, command: Command) {
        // What the user does after saving an edit belongs to the edited take.
        if !matches!(command, Command::Act(Action::Pointer(_))) {
            let followed = self.follow_edit();
            self.report(followed);
            self.edit.start_over();
        }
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
            Command::Move(index, text) => self.set_motion(index, &text)?,
            Command::Recorded(index, wav) => {
                let recording = FileKind::of::<Sound>().load("your voice", (wav, "wav"), TakeFormat::NEWEST);
                self.set(index, Value::File(recording.context(|| "the recording")?))?;
            }
            Command::Song(path) => {
                let song = path.map(|path| moving::load_song(&path.to_string_lossy(), &mut Loader::new(&*storage)));
                self.set_song(song.transpose()?)?;
            }
            Command::Mark(mark, at) => {
                self.timeline.clip.set(mark, at.unwrap_or(self.timeline.position()).min(self.timeline.length));
            }
            Command::ClearMarks => self.timeline.clip = Default::default(),
            Command::ResetParams => {
                let defaults = self.timeline.take.as_preset(None)?;
                self.chosen = Chosen::new(None, &defaults);
                defaults.values.into_iter().enumerate().try_for_each(|(index, value)| self.set(index, value))?;
            }
            Command::TogglePause => self.paused = !self.paused,
            Command::OneFrame => {
                self.paused = true;
                self.play_frame();
            }
            Command::Seek(frames) => self.seek(frames)?,
            Command::Restart { seed } => self.switch_to(Take { seed, ..self.timeline.afresh() })?,
            Command::Reshape(size) => {
                let size = size.as_shape().map_err(Error::usage)?;
                self.watched = None;
                self.switch_to(Take { size, ..self.timeline.afresh() })?;
            }
            Command::Preset(preset) => self.start_preset(preset)?,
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

    /// Writes down how far the take has got.
    pub fn note_length(&mut self) {
        self.mark_end();
        self.save_take();
    }

    /// And how many frames it has.
    #[cfg(any(target_family = "wasm", test))]
    pub fn take(&self) -> (&Take, u64) {
        (&self.timeline.take, self.timeline.length)
    }

    fn seek(&mut self, frames: u64) -> Result<()> {
        self.recording = None;
        self.note_length();
        self.timeline.seek(frames.min(self.timeline.length).max(1))
    }

    /// Does what is due by `now`, which is at most one frame, and says when more will be.
    pub fn tick(&mut self, now: Instant) -> Instant {
        if self.next_look.is_none_or(|due| now >= due) {
            self.look_around();
            self.next_look = Some(now + LOOK_AROUND);
        }
        if self.next_look_at_code.is_none_or(|due| now >= due) {
            self.next_look_at_code = self.code_origin().map(|_| now + LOOK_AT_CODE);
            if self.code_origin().is_some_and(|origin| origin.has_changed()) {
                self.edit = Edit::Saved;
            }
        }
        if self.edit.is_under_way() {
            self.advance_edit();
            self.next_frame = None;
        } else if self.timeline.seeking.is_some() {
            let caught_up = self.timeline.catch_up(2 * FRAME);
            self.stop_on_failure(caught_up);
            (self.next_frame, self.picture_is_new) = (Some(now + FRAME), true);
        } else if self.paused {
            self.next_frame = None;
        } else if let Some(due) = Some(self.next_frame.unwrap_or(now)).filter(|&due| now >= due) {
            self.play_frame();
            let Timeline { player, take, .. } = &mut self.timeline;
            self.beats.push(Beat { due, notes: std::mem::take(&mut player.notes), cue: player.cue(take) });
            self.next_frame = Some((due + FRAME).max(now.checked_sub(MOST_LATE).unwrap_or(now)));
        }
        let is_exporting = self.tasks.advance(Some(Instant::now() + FRAME / 2));
        self.news.extend(self.tasks.finished());
        self.news.extend(self.timeline.take_warnings().map(|warning| News::Note(format!("warning: {warning}"))));
        let busy = (self.timeline.seeking.is_some() || self.edit.is_under_way() || is_exporting).then_some(now);
        [busy, self.next_frame, self.next_look, self.next_look_at_code].into_iter().flatten().min().unwrap_or(now)
    }

    /// Whether [`picture`](Self::picture) would differ from the last time.
    pub fn has_new_picture(&self) -> bool {
        // A script may take long to get there, and its paper always shows something meanwhile.
        self.picture_is_new && (self.timeline.seeking.is_none() || self.timeline.take.sketch.script.is_some())
    }

    /// In sRGB. `None` if the sketch fails to draw.
    pub fn picture(&mut self) -> Option<(Size, Vec<Pixel>)> {
        self.with_picture(|size, pixels| (size, pixels.to_vec()))
    }

    /// The same without a copy.
    pub fn with_picture<T>(&mut self, show: impl FnOnce(Size, &[Pixel]) -> T) -> Option<T> {
        let drawn = self.timeline.picture().map(|(size, pixels)| show(size, pixels));
        self.picture_is_new = drawn.as_ref().is_err_and(|error| error.fault == Fault::Cancelled);
        self.stop_on_failure(drawn)
    }

    pub fn status(&mut self) -> Status {
        let mut readouts = Readouts::default();
        let read = self.timeline.player.sketch.readouts(&mut readouts);
        self.stop_on_failure(read);
        let Timeline { take, length, .. } = &self.timeline;
        let Timeline { player, seeking, .. } =
            if let Edit::CatchingUp(edited) = &self.edit { edited } else { &self.timeline };
        let (values, motions) = (self.timeline.values(), self.timeline.motions());
        Status {
            sketch: Arc::clone(&take.sketch),
            seed: take.seed,
            shape: take.shape(),
            preset: self.chosen.standing(&values, &motions),
            values,
            motions,
            song: take.song.as_ref().map(|song| Arc::clone(&song.label)),
            clip: self.timeline.clip,
            acts: self.timeline.acts.clone(),
            saved_presets: self.saved_presets.clone(),
            readouts,
            background: self.timeline.background(),
            played: player.played,
            length: *length,
            seeking: *seeking,
            paused: self.paused,
            failure: self.failure.clone(),
            broken_edit: if let Edit::Broken(error) = &self.edit { Some(error.clone()) } else { None },
            recording: self.recording.is_some(),
            exports: self.tasks.progress(),
            take_file: self.journal.path.clone(),
            unsaved: self.saving_trouble(),
            obeyed: self.obeyed,
        }
    }

    /// What has happened since the last call.
    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// One for each frame that has been played in time since the last call.
    pub fn take_beats(&mut self) -> Vec<Beat> {
        std::mem::take(&mut self.beats)
    }

    /// Waits until all that was being recorded or exported is stored, and returns the last news.
    pub fn close(mut self) -> Vec<News> {
        let takes = self.close_journal();
        let Folders { handover, storage, .. } = &self.folders;
        self.report(
            handover.iter().try_for_each(|path| handover::write(&self.timeline, self.paused, path, &**storage)),
        );
        self.recording = None;
        self.news.extend(self.tasks.wait());
        self.news.extend(takes);
        self.news
    }

    fn play_frame(&mut self) {
        if self.timeline.seeking.is_some() {
            return;
        }
        let (frame, live) = (self.timeline.player.played, !self.timeline.is_replaying());
        if live {
            self.let_go();
            self.let_go_of_keys();
            self.settle_pointer();
        }
        let stepped = self.timeline.step();
        if stepped.as_ref().is_err_and(|error| error.fault == Fault::Cancelled) {
            return;
        }
        if live && (frame.is_multiple_of(FRAMES_PER_SECOND) || stepped.is_err()) {
            self.journal.mark(frame);
            self.save_take();
        }
        (self.failure, self.picture_is_new) = (None, true);
        if self.stop_on_failure(stepped).is_some() {
            let growth = || Growth { events: self.timeline.take.events_at(frame).to_vec(), frames: frame + 1 };
            let is_past = |frames: u64| self.timeline.clip.end.is_some_and(|end| frames >= end);
            self.recording
                .take_if(|(_, recorder)| is_past(frame) || recorder.send(growth()).is_err() || is_past(frame + 1));
            for aside in std::mem::take(&mut self.timeline.player.asides) {
                if let (true, Aside::Save(name, saved)) = (live, aside) {
                    let outcome = self.save_for_script(&name, saved);
                    self.report(outcome);
                }
            }
        }
    }

    /// A sketch that fails is paused, and its take is kept. The user can go back, change something, and play on.
    fn stop_on_failure<T>(&mut self, outcome: Result<T>) -> Option<T> {
        let failure = match outcome {
            Ok(done) => return Some(done),
            Err(failure) if failure.fault == Fault::Cancelled => return None,
            Err(failure) => failure,
        };
        (self.paused, self.recording) = (true, None);
        self.journal.keep();
        if self.failure.replace(failure.clone()).is_none() {
            self.news.push(News::Trouble(failure));
        }
        None
    }

    fn look_around(&mut self) {
        let reloaded = self.follow_edit().and_then(|()| self.reload_if_edited());
        self.report(reloaded);
        self.save_takes();
        self.list_presets();
    }

    fn switch_to(&mut self, take: Take) -> Result<()> {
        self.switch_to_file(take, None)
    }

    /// Ends this take and starts on another, which goes on in its `own` file if it can. A recording goes on, into a new file.
    fn switch_to_file(&mut self, take: Take, own: Option<&Path>) -> Result<()> {
        self.switch_to_timeline(Timeline::new(take, self.room, &self.brake)?, own)
    }

    fn switch_to_timeline(&mut self, timeline: Timeline, own: Option<&Path>) -> Result<()> {
        if !Arc::ptr_eq(&timeline.take.sketch, &self.timeline.take.sketch) {
            self.edit = Edit::None;
            self.chosen = Chosen::of(&timeline.take, None)?;
        }
        self.end_journal();
        // A new start is how to get going again.
        self.paused &= self.failure.take().is_none();
        let recording = self.recording.take().map(|(choice, _)| choice);
        (self.timeline, self.user_is_dragging, self.picture_is_new) = (timeline, false, true);
        self.user_keys.clear();
        if own.is_some_and(|path| self.adopt(path)) {
            self.watched = None;
            self.save_take();
        } else {
            self.begin_journal();
        }
        recording.map_or(Ok(()), |choice| self.record(choice))?;
        if self.paused && self.timeline.position() == 0 {
            self.play_frame();
        }
        Ok(())
    }

    fn report(&mut self, outcome: Result<()>) {
        self.news.extend(outcome.err().map(News::Trouble));
    }
}
