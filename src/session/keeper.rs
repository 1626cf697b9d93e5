//! Seeing that every take ends up in a file, whatever happens to the disk or to that file meanwhile.
//!
//! A take can be left only through [`Keeper::switch`], [`Keeper::branch`] or [`Keeper::close`], and each saves it first.

use std::path::{Path, PathBuf};

use super::folders::Folders;
use super::messages::News;
use super::opening::{Arrival, Opening};
use super::setup::{FrontEnd, Setup};
use super::shelf::Shelf;
use super::take_file::{SoFar, TakeFile, WindowNumber, are_a_touch};
use super::take_name;
use super::timeline::Timeline;
use crate::error::{Error, Result};
use crate::io::{Existing, files};
use crate::math::{FRAMES_PER_SECOND, fresh_seed};
use crate::params::Loader;
use crate::sketch::Catalog;
use crate::take::{MOST_TAKE_BYTES, Take, parse};

pub struct Keeper {
    catalog: Catalog,
    folders: Folders,
    front_end: FrontEnd,
    window: WindowNumber,
    /// Nothing is written to it while the take is only `viewed`.
    file: TakeFile,
    viewed: Option<Viewed>,
    unsaved: Vec<Unsaved>,
    /// Whether the take has been linked or downloaded, or was stored before it was opened.
    is_known_elsewhere: bool,
    news: Vec<News>,
}

/// A stored take that has only been looked at so far, and how much it had when it was opened.
struct Viewed {
    source: PathBuf,
    events: usize,
    length: u64,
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
    pub fn start(setup: &Setup, timeline: &mut Timeline, opening: &Opening) -> Result<Self> {
        let (folders, window, source) = (setup.folders.clone(), WindowNumber(fresh_seed()), &opening.source);
        let mut keeper = Self {
            catalog: setup.catalog.clone(),
            front_end: setup.front_end,
            file: TakeFile::at(folders.take.clone().unwrap_or_default(), &folders.storage, window),
            viewed: None,
            unsaved: Vec::new(),
            is_known_elsewhere: false,
            news: Vec::new(),
            folders,
            window,
        };
        let Some(path) = &setup.folders.take else {
            keeper.begin(timeline, opening.arrival.clone());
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
        keeper.file.save(so_far(timeline), opening.existing_take);
        match keeper.file.trouble() {
            Some(error) => Err(error.clone()),
            None => Ok(keeper),
        }
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// Where the take is, while it has only been looked at and so has no file of its own.
    pub fn viewed_source(&self) -> Option<&Path> {
        Some(&self.viewed.as_ref()?.source)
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
    pub fn keep(&mut self, timeline: &Timeline) {
        let is_safe_as_it_is = |Viewed { source, length, .. }: &Viewed| {
            timeline.length <= *length && self.folders.storage.stamp(source).is_some() && !take_name::is_idle(source)
        };
        if !self.viewed.as_ref().is_some_and(is_safe_as_it_is) {
            self.viewed = None;
            self.file.keep();
            self.keep_up_exactly(timeline);
        }
    }

    #[cfg(any(target_family = "wasm", test))]
    pub fn hand_out(&mut self, timeline: &Timeline) {
        self.is_known_elsewhere = true;
        self.keep(timeline);
    }

    /// The live take's file, if nobody knows of it but this session.
    pub fn draft(&self) -> Option<PathBuf> {
        (!self.is_known_elsewhere).then(|| self.path().into())
    }

    /// Removes an earlier [`draft`](Self::draft), once the live take is safely in another file.
    pub fn discard(&self, draft: &Path) {
        if self.trouble().is_none() && draft != self.path() {
            self.folders.storage.remove(draft).ok();
        }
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
        self.viewed.take_if(|viewed| are_a_touch(&so_far.take.events[viewed.events..]));
        if self.viewed.is_some() {
            return;
        }
        let was_in_trouble = self.file.trouble().is_some();
        self.file.save(so_far, Existing::Keep);
        let note = match (was_in_trouble, self.file.trouble()) {
            (false, Some(error)) => format!("warning: the take is not being saved: {error}"),
            (true, None) => format!("the whole take is in {} now", self.path().display()),
            _ => return,
        };
        self.news.push(News::Note(note));
    }

    /// Writes any file again that has gone, and tries again whatever could not be saved.
    pub fn retry(&mut self, timeline: &Timeline) {
        self.file.doubt_copies();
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

    /// Ends one take and starts on the next.
    pub fn switch(&mut self, ended: &Timeline, next: &mut Timeline, arrival: Arrival) {
        self.end(ended);
        self.begin(next, arrival);
    }

    /// Starts a new take at the timeline's present moment. The old one stays whole, where it is.
    pub fn branch(&mut self, timeline: &mut Timeline) {
        self.file.keep();
        self.end(timeline);
        timeline.cut();
        self.begin(timeline, Arrival::Fresh);
        self.news.push(News::Note("a new take starts here; the old one stays as it was".into()));
    }

    fn begin(&mut self, timeline: &mut Timeline, arrival: Arrival) {
        (self.viewed, self.is_known_elsewhere) = (None, arrival != Arrival::Fresh);
        if let Arrival::Resumed(path) = &arrival
            && self.adopt(path, timeline)
        {
            return self.save(so_far(timeline));
        }
        timeline.take.modernise();
        let at = |path: PathBuf| TakeFile::at(path, &self.folders.storage, self.window);
        self.file = match (&self.folders.take, arrival) {
            (Some(path), _) => at(path.clone()),
            (None, Arrival::Viewed(source)) => {
                self.viewed = Some(Viewed { source, events: timeline.take.events.len(), length: timeline.length });
                at(self.new_path(&timeline.take))
            }
            (None, _) => {
                // A page has only its own takes in view, so its gallery does the tidying.
                if self.front_end == FrontEnd::Window {
                    Shelf::new(&self.folders).tidy(&[]);
                }
                at(self.new_path(&timeline.take)).idle(so_far(timeline))
            }
        };
        self.save(so_far(timeline));
    }

    /// One that no other take has, or will have once it is touched.
    fn new_path(&self, take: &Take) -> PathBuf {
        let folder = self.folders.takes().unwrap_or_else(|_| self.folders.saved.clone());
        let name = take_name::new(take, (self.front_end == FrontEnd::Page).then_some(self.window.0));
        let others: Vec<PathBuf> =
            self.folders.storage.list(&folder).iter().map(|other| take_name::once_touched(other)).collect();
        files::first_free(&folder.join(name), |path| !others.iter().any(|other| other == path))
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
        if self.viewed.is_none() {
            self.unsaved.push(Unsaved { file: self.file, length: timeline.length, take: timeline.take });
        }
        let mut outcomes = Vec::new();
        for Unsaved { mut file, take, length } in self.unsaved {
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
        outcomes.extend(self.viewed.map(|viewed| News::Unchanged(viewed.source)));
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
        self.news.push(News::Note(match self.front_end {
            FrontEnd::Window => {
                format!("{} has {what}; the take as it was played is in {}", path.display(), self.path().display())
            }
            FrontEnd::Page => "another tab goes on with this take, so yours is now a take of its own".into(),
        }));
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
        match self.front_end {
            FrontEnd::Window => self.file.adopt(so_far(timeline), stamp, lacking),
            FrontEnd::Page => self.file.resume(so_far(timeline), stamp, lacking),
        }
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
