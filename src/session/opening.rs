//! Files that come into an open window: dropped on it, or edited while it shows them.

use std::path::{Path, PathBuf};

use super::presets::Chosen;
use super::timeline::PATIENCE;
use super::{Command, News, Session};
use crate::error::Result;
use crate::io::{Existing, MEGABYTE, Stamp, files};
use crate::math::{FRAMES_PER_SECOND, Size};
use crate::params::{Asset, Given, Kind, Loader, color_list};
use crate::sound::Song;
use crate::take::{MOST_TAKE_BYTES, Shape, Source, Take, moving};

/// In frames. A longer sound that is dropped on the window is a song.
const LONGEST_SAMPLE: u64 = 12 * FRAMES_PER_SECOND;

/// What a session starts with.
pub struct Opening {
    pub source: Source,
    pub take: Take,
    /// How many frames to skip.
    pub at: u64,
    pub paused: bool,
    /// What to do about a file where the user wants the take.
    pub existing_take: Existing,
}

impl Opening {
    pub fn new(source: Source, take: Take) -> Self {
        Self { source, take, at: 0, paused: false, existing_take: Existing::Keep }
    }
}

/// How much of the screen a front end is to take.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Screen {
    Window(Option<Size>),
    Full,
    /// The same, and a bare sketch has its shape.
    Filled,
}

pub struct Watched {
    source: Source,
    stamp: Option<Stamp>,
    /// Whether the live take was in it until it was edited.
    was_journal: bool,
}

impl Session {
    pub(super) fn watch(&mut self, source: Source) {
        let stamp = self.folders.storage.stamp(&source.path);
        // Our own writing is no edit.
        let mut ours = self.folders.take.iter().chain([&self.journal.path]);
        let is_journal = ours.any(|path| self.folders.storage.is_same_file(path, &source.path));
        self.watched = (source.is_take(&self.catalog, &*self.folders.storage) && !is_journal).then_some(Watched {
            source,
            stamp,
            was_journal: false,
        });
    }

    pub(super) fn watch_own(&mut self, path: PathBuf) {
        self.watched = Some(Watched { source: Source::of(path), stamp: None, was_journal: true });
    }

    pub(super) fn open(&mut self, path: &Path) -> Result<()> {
        let source = Source::of(path);
        let not_a_take = match self.read(&source) {
            // A script's preset holds the code of its day, and only its settings are wanted.
            Ok(take)
                if take.sketch.script.is_some()
                    && self.timeline.take.sketch.script.is_some()
                    && self.saved_presets.contains(&source.path) =>
            {
                let take = Take { size: self.timeline.take.size, ..take.ported_to(&self.timeline.take.sketch)? };
                self.chosen = Chosen::new(Some(files::stem(path)), &take);
                return self.switch_to(take);
            }
            Ok(take) => {
                let is_preset = self.saved_presets.contains(&source.path);
                let chosen =
                    if is_preset { Chosen::new(Some(files::stem(path)), &take) } else { Chosen::of(&take, None)? };
                self.watch(source);
                return self.switch_to(take).map(|()| self.chosen = chosen);
            }
            Err(error) => error,
        };
        let ending = files::ending(path);
        let takes_it = |kind: &Kind| matches!(kind, Kind::File(kind) if kind.endings.contains(&ending.as_str()));
        let takes_its_colors =
            |kind: &Kind| matches!(kind, Kind::Palette(_)) && color_list::ENDINGS.contains(&ending.as_str());
        let first = |wanted: &dyn Fn(&Kind) -> bool| {
            self.timeline.take.sketch.params.iter().position(|param| wanted(&param.kind))
        };
        if Song::ENDINGS.contains(&ending.as_str()) {
            let song = moving::load_song(&path.to_string_lossy(), &mut Loader::new(&*self.folders.storage))?;
            let is_long = song.content.downcast_ref().is_some_and(|song: &Song| song.frames() > LONGEST_SAMPLE);
            if is_long || first(&takes_it).is_none() {
                return self.set_song(Some(song));
            }
        }
        let index = first(&takes_it).or_else(|| first(&takes_its_colors)).ok_or(not_a_take.clone())?;
        let command = Command::Set(index, Given::Text(path.to_string_lossy().into()));
        // A .toml may be a take, a level or an agent, and its own complaint is the one that helps.
        let text = (ending == "toml").then(|| self.folders.storage.read_text(path, 256 * MEGABYTE).unwrap_or_default());
        let is_meant_as_take = text.is_some_and(|text| text.to_lowercase().contains("sketch"));
        self.try_to_obey(command).map_err(|error| if is_meant_as_take { not_a_take } else { error })
    }

    pub(super) fn reload_if_edited(&mut self) -> Result<()> {
        self.watched.take_if(|watched| watched.source.path == self.journal.path);
        let Some(watched) = &mut self.watched else { return Ok(()) };
        // While an editor is replacing the file, it may be missing for a moment.
        let Some(now) = self.folders.storage.stamp(&watched.source.path).filter(|&now| Some(now) != watched.stamp)
        else {
            return Ok(());
        };
        watched.stamp = Some(now);
        let (source, was_journal, played) = (watched.source.clone(), watched.was_journal, self.timeline.position());
        let text = || self.folders.storage.read_text(&source.path, MOST_TAKE_BYTES).unwrap_or_default();
        if was_journal && self.journal.is_another_windows(&text()) {
            self.watched = None;
            return Ok(());
        }
        let take = self.read(&source)?;
        let before = if was_journal {
            format!("; the take as it was played is in {}", self.journal.path.display())
        } else {
            String::new()
        };
        self.news.push(News::Note(format!("reloaded {}{before}", source.path.display())));
        self.switch_to_file(take, was_journal.then_some(&source.path))?;
        if was_journal {
            self.timeline.seek(played.max(self.timeline.position()))?;
        } else if self.timeline.length > 1 {
            self.try_to_obey(Command::Seek(played))?;
        }
        Ok(())
    }

    /// A file with no seed of its own keeps the present one.
    fn read(&mut self, source: &Source) -> Result<Take> {
        let opened = self.brake.guard(PATIENCE, || source.open(&self.catalog, Shape::Usual, &*self.folders.storage))?;
        self.news.extend(opened.warning.map(News::Note));
        Ok(Take { seed: if opened.seed_is_fresh { self.timeline.take.seed } else { opened.take.seed }, ..opened.take })
    }
}
