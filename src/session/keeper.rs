//! Seeing that every take ends up in a file, whatever happens to the disk or to that file meanwhile.
//!
//! A take can be left only through [`Keeper::switch`], [`Keeper::branch`] or [`Keeper::close`], and each saves it first.

use std::path::{Path, PathBuf};

use super::folders::Folders;
use super::messages::News;
use super::setup::Setup;
use super::take_file::{SoFar, TakeFile, WindowNumber};
use super::timeline::Timeline;
use crate::error::{Error, Result};
use crate::io::{Existing, files};
use crate::math::{FRAMES_PER_SECOND, fresh_seed};
use crate::params::Loader;
use crate::sketch::Catalog;
use crate::take::{MOST_TAKE_BYTES, Source, Take, parse};

pub struct Keeper {
    catalog: Catalog,
    folders: Folders,
    window: WindowNumber,
    file: TakeFile,
    unsaved: Vec<Unsaved>,
    news: Vec<News>,
}

/// A take that has ended, and could not be saved yet.
struct Unsaved {
    file: TakeFile,
    take: Take,
    length: u64,
}

fn so_far(timeline: &Timeline) -> SoFar<'_> {
    SoFar { take: &timeline.take, length: timeline.length }
}

/// The same, but only through the first frame of its last second, so that the file does not grow with every frame.
fn to_the_second(timeline: &Timeline) -> SoFar<'_> {
    let beyond = timeline.length.saturating_sub(1) % FRAMES_PER_SECOND;
    SoFar { take: &timeline.take, length: timeline.length - beyond }
}

impl Keeper {
    /// Starts the first take's file. One that the user named must work from the start.
    pub fn start(setup: &Setup, timeline: &mut Timeline, source: &Source, existing: Existing) -> Result<Self> {
        let (folders, window) = (setup.folders.clone(), WindowNumber(fresh_seed()));
        let file = TakeFile::at(folders.take.clone().unwrap_or_default(), &folders.storage, window);
        let mut keeper =
            Self { catalog: setup.catalog.clone(), folders, window, file, unsaved: Vec::new(), news: Vec::new() };
        let Some(path) = &setup.folders.take else {
            keeper.begin(timeline);
            return Ok(keeper);
        };
        let storage = &*setup.folders.storage;
        let is_source = source.is_take(&setup.catalog, storage) && storage.is_same_file(&source.path, path);
        if !is_source {
            timeline.take.modernise();
        } else if !keeper.go_on_in(path, timeline)? {
            let old = storage.target(path);
            let aside = storage.unused(&old);
            storage.rename(&old, &aside)?;
            keeper.news.push(News::Note(format!("{} as it was is now {}", path.display(), aside.display())));
            timeline.take.modernise();
        }
        keeper.file.save(so_far(timeline), existing);
        match keeper.file.trouble() {
            Some(error) => Err(error.clone()),
            None => Ok(keeper),
        }
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Whether the live take is written there, or the next will be.
    pub fn writes_to(&self, path: &Path) -> bool {
        let mut ours = self.folders.take.as_deref().into_iter().chain([self.path()]);
        ours.any(|ours| self.folders.storage.is_same_file(ours, path))
    }

    /// Whether another window was the last to go on in this file.
    pub fn has_lost(&self, path: &Path) -> bool {
        self.window.is_displaced_in(&self.folders.storage.read_text(path, MOST_TAKE_BYTES).unwrap_or_default())
    }

    /// Why some take is not on the disk.
    pub fn trouble(&self) -> Option<&Error> {
        self.unsaved.iter().map(|old| &old.file).chain([&self.file]).find_map(TakeFile::trouble)
    }

    pub fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// From now on, this run is never tidied away.
    pub fn keep(&mut self) {
        self.file.keep();
    }

    /// Writes any new events, and how far the take has got, to the second.
    pub fn keep_up(&mut self, timeline: &Timeline) {
        self.save_if_behind(to_the_second(timeline));
    }

    /// The same, to the frame.
    pub fn keep_up_exactly(&mut self, timeline: &Timeline) {
        self.save_if_behind(so_far(timeline));
    }

    /// While there is trouble, saving is left to [`retry`](Self::retry), since a try may mean writing the whole take.
    fn save_if_behind(&mut self, so_far: SoFar) {
        if self.file.trouble().is_none() && self.file.is_behind(so_far) {
            self.save(so_far);
        }
    }

    fn save(&mut self, so_far: SoFar) {
        let was_in_trouble = self.file.trouble().is_some();
        self.file.save(so_far, Existing::Keep);
        let note = match (was_in_trouble, self.file.trouble()) {
            (false, Some(error)) => format!("warning: the take is not being saved: {error}"),
            (true, None) => format!("the whole take is in {} now", self.path().display()),
            _ => return,
        };
        self.news.push(News::Note(note));
    }

    /// Writes a file again that has gone, and tries again whatever could not be saved.
    pub fn retry(&mut self, timeline: &Timeline) {
        self.save(to_the_second(timeline));
        self.retry_earlier_takes();
    }

    fn retry_earlier_takes(&mut self) {
        for mut old in std::mem::take(&mut self.unsaved) {
            // The name may be the next take's by now.
            if old.file.has_been_changed() {
                old.file.move_on(&folder_of(old.file.path()));
            }
            old.file.save(SoFar { take: &old.take, length: old.length }, Existing::Keep);
            match old.file.trouble() {
                None => self.news.push(News::Saved(old.file.path().into())),
                Some(_) => self.unsaved.push(old),
            }
        }
    }

    /// Ends one take and starts on the next, which goes on in its `own` file if it can.
    pub fn switch(&mut self, ended: &Timeline, next: &mut Timeline, own: Option<&Path>) {
        self.end(ended);
        if own.is_some_and(|path| self.adopt(path, next)) {
            self.save(so_far(next));
        } else {
            self.begin(next);
        }
    }

    /// Starts a new take at the timeline's present moment. The old one stays whole, in its own file.
    pub fn branch(&mut self, timeline: &mut Timeline) {
        self.keep();
        self.end(timeline);
        timeline.cut();
        self.begin(timeline);
        self.news.push(News::Note("a new take starts here; the old one is kept".into()));
    }

    fn begin(&mut self, timeline: &mut Timeline) {
        timeline.take.modernise();
        self.file = match &self.folders.take {
            Some(path) => TakeFile::at(path.clone(), &self.folders.storage, self.window),
            None => TakeFile::among_takes(so_far(timeline), &self.folders, self.window),
        };
        self.save(so_far(timeline));
    }

    fn end(&mut self, timeline: &Timeline) {
        self.leave_changed_file(timeline);
        self.save(so_far(timeline));
        if self.folders.take.as_deref() == Some(self.path()) {
            self.file.step_aside();
        }
        if self.file.trouble().is_some() {
            self.unsaved.push(Unsaved {
                file: self.file.clone(),
                take: timeline.take.clone(),
                length: timeline.length,
            });
        }
    }

    /// The last chance: what cannot be saved where it should be goes to the data folder. Says how each take fared.
    pub fn close(mut self, timeline: Timeline) -> Vec<News> {
        self.leave_changed_file(&timeline);
        self.save(so_far(&timeline));
        self.retry_earlier_takes();
        let last = Unsaved { file: self.file, length: timeline.length, take: timeline.take };
        let mut outcomes = Vec::new();
        for Unsaved { mut file, take, length } in self.unsaved.into_iter().chain([last]) {
            if let (Some(error), Ok(folder)) = (file.trouble(), self.folders.takes()) {
                self.news.push(News::Note(format!("{error}; trying the data folder")));
                file.move_on(&folder);
                file.save(SoFar { take: &take, length }, Existing::Keep);
            }
            outcomes.push(match file.trouble() {
                None => News::Saved(file.path().into()),
                Some(error) => News::Trouble(Error::new(format!("the take could not be saved: {error}"))),
            });
        }
        [self.news, outcomes].concat()
    }

    /// A changed file that no longer holds the take is left alone, and the take moves to another.
    /// Returns the changed file's path if the change was the user's edit.
    pub fn leave_changed_file(&mut self, timeline: &Timeline) -> Option<PathBuf> {
        if !self.file.has_been_changed() {
            return None;
        }
        let (path, storage) = (self.path().to_owned(), &*self.folders.storage);
        let stamp = storage.stamp(&path)?;
        let bytes = storage.read(&path, MOST_TAKE_BYTES).unwrap_or_default();
        let is_edit = !self.window.is_displaced_in(&files::text(&bytes));
        let lacking = format!("\n{}", self.file.lacking(so_far(timeline)));
        if is_edit && self.would_hold(timeline, &path, &bytes, &lacking) {
            self.file.adopt(so_far(timeline), stamp, lacking);
            return None;
        }
        self.file.move_on(&folder_of(&path));
        self.keep_up_exactly(timeline);
        let what = if is_edit { "been edited" } else { "been taken by another window" };
        let note = format!("{} has {what}; the take as it was played is in {}", path.display(), self.path().display());
        self.news.push(News::Note(note));
        is_edit.then_some(path)
    }

    /// Goes on in a file that holds the take, if adding to it would work.
    fn adopt(&mut self, path: &Path, timeline: &Timeline) -> bool {
        let storage = &*self.folders.storage;
        let (Some(stamp), Ok(bytes)) = (storage.stamp(path), storage.read(path, MOST_TAKE_BYTES)) else { return false };
        let lacking = format!("\n{}", self.window.signature(timeline.length));
        if !self.would_hold(timeline, path, &bytes, &lacking) {
            return false;
        }
        self.file = TakeFile::at(path.into(), &self.folders.storage, self.window);
        self.file.adopt(so_far(timeline), stamp, lacking);
        true
    }

    /// Goes on in a file that the user asked to go on in. For that, it may first gain a seed and lose its `frames`.
    fn go_on_in(&mut self, path: &Path, timeline: &Timeline) -> Result<bool> {
        if self.adopt(path, timeline) {
            return Ok(true);
        }
        let bytes = self.folders.storage.read(path, MOST_TAKE_BYTES)?;
        let lines: Vec<&[u8]> =
            bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !sets_key("frames", line)).collect();
        let has_seed = lines.iter().any(|line| sets_key("seed", line));
        let seed = if has_seed { String::new() } else { format!("seed = {}\n", timeline.take.seed) };
        let amended = [seed.as_bytes(), &lines.concat(), b"\n", Take::end_marker(timeline.length).as_bytes()].concat();
        if !self.would_hold(timeline, path, &amended, "") {
            return Ok(false);
        }
        self.folders.storage.write(path, &amended, Existing::Replace)?;
        Ok(self.adopt(path, timeline))
    }

    /// Whether a file with these bytes and the `added` text would replay the take, and all that is added later.
    fn would_hold(&self, timeline: &Timeline, path: &Path, bytes: &[u8], added: &str) -> bool {
        // TOML lets no table be added to a list that was written in one piece.
        if bytes.split(|&byte| byte == b'\n').any(|line| sets_key("event", line)) {
            return false;
        }
        let later = timeline.length + 1000;
        let longer = [bytes, added.as_bytes(), Take::end_marker(later).as_bytes()].concat();
        let mut loader = Loader::beside(path, &*self.folders.storage);
        let Ok(opened) = parse(&self.catalog, &files::text(&longer), &mut loader) else { return false };
        !opened.seed_is_fresh && opened.take.frames == Some(later) && opened.take.plays_like(&timeline.take)
    }
}

/// Whether a line of TOML begins `key =`.
fn sets_key(key: &str, line: &[u8]) -> bool {
    line.split(|&byte| byte == b'=').next().is_some_and(|name| name.trim_ascii().eq_ignore_ascii_case(key.as_bytes()))
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().unwrap_or(path).to_owned()
}
