//! All that the user can do with an open sketch. Nothing here knows of a window or a clock.

mod opening;
mod saving;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use self::opening::Watched;
pub use self::saving::ExportChoice;
use super::folders::Folders;
use super::journal::Journal;
use super::tasks::Tasks;
use super::timeline::Timeline;
use super::{Opening, handover};
use crate::error::{Error, Result};
use crate::export::job::Growth;
use crate::sketch::asset::Loader;
use crate::sketch::frame::FRAMES_PER_SECOND;
use crate::sketch::param::{Given, Value};
use crate::take::size::Size;
use crate::take::{Action, Take};
use crate::{Book, Point, Preset};

pub enum Command {
    /// The mouse or a key, on the canvas.
    Act(Action),
    Set(usize, Given),
    ResetParams,
    TogglePause,
    OneFrame,
    /// To the moment after this many frames.
    Seek(u64),
    Restart {
        seed: u32,
    },
    Preset(Preset),
    /// A take, a preset, or a file for one of the parameters.
    Open(PathBuf),
    Resize(Size),
    SavePicture,
    SaveKeepsake,
    SavePreset(String),
    Export(ExportChoice),
    ToggleRecording(ExportChoice),
}

#[derive(Debug, Clone, PartialEq)]
pub enum News {
    Note(String),
    Saved(PathBuf),
    Trouble(Error),
}

pub struct Studio {
    book: Book,
    folders: Folders,
    pub timeline: Timeline,
    room: Size,
    pub paused: bool,
    /// `None` once it could not be written.
    pub journal: Option<Journal>,
    watched: Option<Watched>,
    /// Where the pointer has gone since the last event. Only its last place in a frame matters.
    hover: Option<Point>,
    user_is_dragging: bool,
    pub recording: Option<(ExportChoice, Sender<Growth>)>,
    pub tasks: Tasks,
    pub news: Vec<News>,
}

impl Studio {
    pub fn new(book: Book, folders: Folders, opening: Opening, room: Size) -> Result<Self> {
        let mut studio = Self {
            watched: Watched::new(&opening.origin, &book, &folders),
            timeline: Timeline::new(opening.take, room),
            book,
            folders,
            room,
            paused: opening.paused,
            journal: None,
            hover: None,
            user_is_dragging: false,
            recording: None,
            tasks: Tasks::default(),
            news: Vec::new(),
        };
        match studio.begin_journal() {
            Err(error) if studio.folders.take.is_some() => return Err(error),
            outcome => studio.report(outcome),
        }
        studio.timeline.seek(opening.at);
        Ok(studio)
    }

    pub fn obey(&mut self, command: Command) {
        let outcome = self.try_to_obey(command);
        self.report(outcome);
    }

    fn try_to_obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Act(action) => self.act(action),
            Command::Set(index, given) => {
                let Some(param) = self.timeline.take.page.params.get(index) else { return Ok(()) };
                self.set(index, param.accept(&given, &mut Loader::default())?)?;
            }
            Command::ResetParams => {
                let defaults = Take::with_defaults(&self.timeline.take.page, 0)?.values;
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
                self.timeline.seek(frames.min(self.timeline.length).max(1));
            }
            Command::Restart { seed } => self.switch_to(Take { seed, ..self.timeline.afresh() })?,
            Command::Preset(preset) => {
                let Take { page, seed, size, .. } = &self.timeline.take;
                let mut take = Take { size: *size, ..Take::with_defaults(page, *seed)? };
                take.apply(&preset)?;
                self.watched = None;
                self.switch_to(take)?;
            }
            Command::Open(path) => self.open(&path)?,
            Command::Resize(room) => {
                self.room = room;
                self.timeline.resize(room);
            }
            Command::SavePicture => self.save_picture()?,
            Command::SaveKeepsake => self.save_keepsake()?,
            Command::SavePreset(name) => self.save_preset(&name)?,
            Command::Export(choice) => self.export(choice)?,
            Command::ToggleRecording(choice) if self.recording.is_none() => self.record(choice)?,
            Command::ToggleRecording(_) => self.recording = None,
        }
        Ok(())
    }

    pub fn play_frame(&mut self) {
        if self.timeline.seeking.is_some() {
            return;
        }
        let (frame, live) = (self.timeline.player.played, !self.timeline.is_replaying());
        if live {
            self.let_go();
            self.settle_pointer();
        }
        self.timeline.step();
        if live && frame.is_multiple_of(FRAMES_PER_SECOND) {
            self.in_journal(|journal, _| journal.mark(frame));
        }
        let growth = || Growth { events: self.timeline.take.events_at(frame).to_vec(), frames: frame + 1 };
        self.recording.take_if(|(_, recorder)| recorder.send(growth()).is_err());
    }

    /// Call a few times a second.
    pub fn look_around(&mut self) {
        let reloaded = self.reload_if_edited();
        self.report(reloaded);
        self.news
            .extend(self.tasks.finished().into_iter().map(|outcome| outcome.map_or_else(News::Trouble, News::Saved)));
    }

    /// Waits until all that was being recorded or exported is on disk.
    pub fn close(&mut self) {
        self.mark_end();
        let handed_over =
            self.folders.handover.iter().try_for_each(|path| handover::write(&self.timeline, self.paused, path));
        self.report(handed_over);
        self.recording = None;
        self.news.extend(self.tasks.wait().into_iter().map(|outcome| outcome.map_or_else(News::Trouble, News::Saved)));
        self.news.extend(self.journal.take().map(|journal| News::Saved(journal.path)));
    }

    fn act(&mut self, action: Action) {
        match action {
            // Watching a replay with a hand on the mouse must not end it.
            Action::Pointer(_) | Action::Release(..) if self.timeline.is_replaying() => self.user_is_dragging = false,
            Action::Pointer(at) if !self.user_is_dragging => self.hover = Some(at),
            _ => {
                self.branch_off();
                self.settle_pointer();
                match action {
                    Action::Press(..) => self.user_is_dragging = true,
                    Action::Release(..) => self.user_is_dragging = false,
                    _ => {}
                }
                self.add(action);
            }
        }
    }

    fn set(&mut self, index: usize, value: Value) -> Result<()> {
        let mut values = self.timeline.values();
        if std::mem::replace(&mut values[index], value.clone()) != value {
            (self.timeline.take.page.check)(&values)?;
            self.act(Action::Set(index, value));
        }
        Ok(())
    }

    /// Acting in the past starts a new take. The old one stays in its own file.
    fn branch_off(&mut self) {
        // A redraw after a resize is no journey into the past.
        if self.timeline.seeking.is_some_and(|frames| frames >= self.timeline.length) {
            self.timeline.catch_up(std::time::Duration::MAX);
        }
        if self.timeline.is_replaying() {
            self.in_journal(|journal, _| journal.keep());
            self.timeline.cut();
            let begun = self.begin_journal();
            self.news.push(News::Note("a new take starts here; the old one is kept".into()));
            self.report(begun);
        }
    }

    /// A button that the take left down comes up, so that the user's pointer does not drag.
    fn let_go(&mut self) {
        let Timeline { take, player, .. } = &self.timeline;
        let waiting = take.events_at(player.played).iter().any(|event| matches!(event.action, Action::Release(..)));
        let last_place = take.events.iter().rev().filter_map(|event| match event.action {
            Action::Pointer(at) | Action::Press(at, _) => Some(at),
            _ => None,
        });
        if let Some(button) = player.held.filter(|_| !self.user_is_dragging && !waiting)
            && let Some(at) = last_place.into_iter().next()
        {
            self.add(Action::Release(at, button));
        }
    }

    fn settle_pointer(&mut self) {
        if let Some(at) = self.hover.take() {
            self.let_go();
            self.add(Action::Pointer(at));
        }
    }

    fn add(&mut self, action: Action) {
        let event = self.timeline.push(action);
        self.in_journal(|journal, take| journal.add(take, &event));
    }

    /// Ends this take and starts on another. A recording goes on, into a new file.
    fn switch_to(&mut self, take: Take) -> Result<()> {
        self.mark_end();
        let recording = self.recording.take().map(|(choice, _)| choice);
        (self.timeline, self.user_is_dragging) = (Timeline::new(take, self.room), false);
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
