//! Seeing that every take ends up in a file, whatever happens to the disk or to that file meanwhile.

use std::path::{Path, PathBuf};

use super::journal::Journal;
use super::{News, Session};
use crate::error::{Error, Result};
use crate::io::{Existing, files};
use crate::params::Loader;
use crate::take::{MOST_TAKE_BYTES, Source, Take, parse};

/// A take that has ended, and could not be saved yet.
pub struct Unsaved {
    journal: Journal,
    take: Take,
    length: u64,
}

impl Session {
    /// Starts the first take's file. One that the user named must work from the start.
    pub(super) fn begin_first_journal(&mut self, source: &Source, existing: Existing) -> Result<()> {
        let Some(path) = self.folders.take.clone() else {
            self.begin_journal();
            return Ok(());
        };
        let goes_on = source.is_take(&self.catalog, &*self.folders.storage)
            && self.folders.storage.is_same_file(&source.path, &path);
        if !(goes_on && self.go_on_in(&path)?) {
            let storage = &*self.folders.storage;
            if goes_on {
                let (old, aside) = (storage.target(&path), storage.unused(&storage.target(&path)));
                storage.rename(&old, &aside)?;
                self.news.push(News::Note(format!("{} as it was is now {}", path.display(), aside.display())));
            }
            self.timeline.take.modernise();
            self.journal = self.journal.next_at(path);
        }
        self.watched.take_if(|_| goes_on);
        self.journal.save(&self.timeline.take, self.timeline.length, existing);
        self.journal.trouble.clone().map_or(Ok(()), Err)
    }

    pub(super) fn begin_journal(&mut self) {
        self.timeline.take.modernise();
        self.journal = match &self.folders.take {
            Some(path) => self.journal.next_at(path.clone()),
            None => self.journal.next_among_takes(&self.timeline.take, self.timeline.length, &self.folders),
        };
        self.save_take();
    }

    /// Call while the timeline still has the take that is ending.
    pub(super) fn end_journal(&mut self) {
        self.mark_end();
        self.leave_changed_file();
        self.try_to_save_take();
        if self.folders.take.as_ref() == Some(&self.journal.path) {
            self.journal.step_aside();
        }
        if self.journal.trouble.is_some() {
            let next = self.journal.next_at(PathBuf::new());
            let journal = std::mem::replace(&mut self.journal, next);
            self.unsaved.push(Unsaved { journal, take: self.timeline.take.clone(), length: self.timeline.length });
        }
    }

    pub(super) fn mark_end(&mut self) {
        if !self.timeline.is_replaying() {
            self.settle_drag();
            self.timeline.length.checked_sub(1).into_iter().for_each(|last| self.journal.mark(last));
        }
    }

    /// While there is trouble, it is left to [`save_takes`](Self::save_takes), since a try may mean writing the whole take.
    pub(super) fn save_take(&mut self) {
        if self.journal.trouble.is_none() {
            self.try_to_save_take();
        }
    }

    fn try_to_save_take(&mut self) {
        let was_in_trouble = self.journal.trouble.is_some();
        self.journal.save(&self.timeline.take, self.timeline.length, Existing::Keep);
        match (was_in_trouble, &self.journal.trouble) {
            (false, Some(error)) => {
                self.news.push(News::Note(format!("warning: the take is not being saved: {error}")))
            }
            (true, None) => {
                self.news.push(News::Note(format!("the whole take is in {} now", self.journal.path.display())))
            }
            _ => {}
        }
    }

    /// Tries again whatever could not be saved.
    pub(super) fn save_takes(&mut self) {
        self.try_to_save_take();
        self.unsaved.retain_mut(|Unsaved { journal, take, length }| {
            // The name may be the next take's by now.
            if journal.has_been_changed() {
                journal.move_on(&folder_of(&journal.path));
            }
            journal.save(take, *length, Existing::Keep);
            self.news.extend(journal.trouble.is_none().then(|| News::Saved(journal.path.clone())));
            journal.trouble.is_some()
        });
    }

    /// Why some take is not on the disk.
    pub(super) fn saving_trouble(&self) -> Option<Error> {
        self.unsaved.iter().map(|old| &old.journal).chain([&self.journal]).find_map(|journal| journal.trouble.clone())
    }

    /// The last chance: what cannot be saved where it should be goes to the data folder. Says how each fared.
    pub(super) fn close_journal(&mut self) -> Vec<News> {
        self.mark_end();
        self.leave_changed_file();
        self.save_takes();
        let mut outcomes = Vec::new();
        let earlier = self.unsaved.iter_mut().map(|Unsaved { journal, take, length }| (journal, &*take, *length));
        for (journal, take, length) in earlier.chain([(&mut self.journal, &self.timeline.take, self.timeline.length)]) {
            if let (Some(error), Ok(folder)) = (journal.trouble.clone(), self.folders.takes()) {
                self.news.push(News::Note(format!("{error}; trying the data folder")));
                journal.move_on(&folder);
                journal.save(take, length, Existing::Keep);
            }
            outcomes.push(match &journal.trouble {
                None => News::Saved(journal.path.clone()),
                Some(error) => News::Trouble(Error::new(format!("the take could not be saved: {error}"))),
            });
        }
        outcomes
    }

    /// If the user has edited the take's file, plays their version, and goes on in it if that can be done by adding to it.
    pub(super) fn follow_edit(&mut self) -> Result<()> {
        let Some(edited) = self.leave_changed_file() else { return Ok(()) };
        self.watch_own(edited);
        self.reload_if_edited()
    }

    /// A changed file that no longer holds the take is left alone, and the take moves. Returns its path if that was an edit.
    fn leave_changed_file(&mut self) -> Option<PathBuf> {
        if !self.journal.has_been_changed() {
            return None;
        }
        let (path, storage) = (self.journal.path.clone(), &*self.folders.storage);
        let (stamp, bytes) = (storage.stamp(&path)?, storage.read(&path, MOST_TAKE_BYTES).unwrap_or_default());
        let is_edit = !self.journal.is_another_windows(&files::text(&bytes));
        let sequel = format!("\n{}", self.journal.unwritten());
        if is_edit && self.would_hold_take(&path, &bytes, &sequel) {
            self.journal.adopt(stamp, sequel);
            return None;
        }
        self.journal.move_on(&folder_of(&path));
        self.save_take();
        let (who, ours) =
            (if is_edit { "been edited" } else { "been taken by another window" }, self.journal.path.display());
        self.news.push(News::Note(format!("{} has {who}; the take as it was played is in {ours}", path.display())));
        is_edit.then_some(path)
    }

    /// Goes on in a file that holds the take, if adding to it would work.
    pub(super) fn adopt(&mut self, path: &Path) -> bool {
        let (mut journal, storage) = (self.journal.next_at(path.to_owned()), &*self.folders.storage);
        let (Some(stamp), Ok(bytes)) = (storage.stamp(path), storage.read(path, MOST_TAKE_BYTES)) else { return false };
        let sequel = format!("\n{}", journal.sequel(self.timeline.length));
        let works = self.would_hold_take(path, &bytes, &sequel);
        if works {
            journal.adopt(stamp, sequel);
            self.journal = journal;
        }
        works
    }

    /// The same for a file that the user asked to go on in, which may first gain a seed and lose its `frames`.
    fn go_on_in(&mut self, path: &Path) -> Result<bool> {
        if self.adopt(path) {
            return Ok(true);
        }
        let (storage, length) = (&*self.folders.storage, self.timeline.length);
        let bytes = storage.read(path, MOST_TAKE_BYTES)?;
        let lines: Vec<&[u8]> =
            bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| !sets("frames", line)).collect();
        let has_seed = lines.iter().any(|line| sets("seed", line));
        let seed = if has_seed { String::new() } else { format!("seed = {}\n", self.timeline.take.seed) };
        let end = length.checked_sub(1).map(Take::marker).unwrap_or_default();
        let amended = [seed.as_bytes(), &lines.concat(), b"\n", end.as_bytes()].concat();
        if !self.would_hold_take(path, &amended, "") {
            return Ok(false);
        }
        storage.write(path, &amended, Existing::Replace)?;
        Ok(self.adopt(path))
    }

    /// Whether a file with these bytes and `sequel` would replay the take, and all that is added later.
    fn would_hold_take(&self, path: &Path, bytes: &[u8], sequel: &str) -> bool {
        // TOML lets no table be added to a list that was written in one piece.
        if bytes.split(|&byte| byte == b'\n').any(|line| sets("event", line)) {
            return false;
        }
        let later = self.timeline.length + 1000;
        let longer = [bytes, sequel.as_bytes(), Take::marker(later).as_bytes()].concat();
        parse(&self.catalog, &files::text(&longer), &mut Loader::beside(path, &*self.folders.storage)).is_ok_and(
            |opened| {
                !opened.seed_is_fresh
                    && opened.take.frames == Some(later + 1)
                    && opened.take.plays_like(&self.timeline.take)
            },
        )
    }
}

fn sets(key: &str, line: &[u8]) -> bool {
    line.split(|&byte| byte == b'=').next().is_some_and(|name| name.trim_ascii().eq_ignore_ascii_case(key.as_bytes()))
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().unwrap_or(path).to_owned()
}
