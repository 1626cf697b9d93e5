//! The take of a live run, written as it happens, so that a crash loses at most a second.
//!
//! The session has the whole take, so a file that is lost or cannot be written is only a delay. One that anybody else
//! has written to is never written over.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folders::Folders;
use crate::error::{Context, Error, Result};
use crate::io::{Existing, Stamp, Storage, checksum, files, writing};
use crate::params::Value;
use crate::take::{Action, Event, MOST_TAKE_BYTES, Take};

/// Stands in the name of a run that nobody has touched, before the checksum of how its file began.
pub const IDLE: &str = ".idle-";
const IDLE_RUNS_KEPT: usize = 20;
/// More pointer moves than this are a tune, and no longer a mouse on its way somewhere else.
const IDLE_POINTER_MOVES: usize = 300;
const SIGNED: &str = "\n# Window ";
const LIVE: &str = "\n# Live from here.\n";

/// By this a session knows its own file from another's.
#[derive(Clone, Copy)]
pub struct WindowNumber(pub u32);

pub struct Journal {
    storage: Arc<dyn Storage>,
    pub path: PathBuf,
    /// While the run is idle: the name that it gets once it is touched.
    kept_name: Option<PathBuf>,
    pointer_moves: usize,
    window: WindowNumber,
    /// The file as we last left it, once there is one.
    stamp: Option<Stamp>,
    /// What that file lacks.
    unwritten: Vec<u8>,
    lacks_copies: bool,
    /// How many of a script's files it lists.
    files_listed: usize,
    /// Why the last [`save`](Self::save) failed.
    pub trouble: Option<Error>,
}

impl Journal {
    /// Nothing is written yet.
    pub fn at(path: PathBuf, storage: &Arc<dyn Storage>, window: WindowNumber) -> Self {
        Self {
            storage: Arc::clone(storage),
            path,
            kept_name: None,
            pointer_moves: 0,
            window,
            stamp: None,
            unwritten: Vec::new(),
            lacks_copies: true,
            files_listed: 0,
            trouble: None,
        }
    }

    /// The same window's next.
    pub fn next_at(&self, path: PathBuf) -> Self {
        Self::at(path, &self.storage, self.window)
    }

    /// The same under a name of our choosing, for a take that lasts `length` frames so far.
    pub fn next_among_takes(&self, take: &Take, length: u64, folders: &Folders) -> Self {
        let folder = folders.takes().unwrap_or_else(|_| folders.saved.clone());
        prune(&folder, folders);
        let name = format!("{}-{}-{}", chrono::Local::now().format("%Y-%m-%d-%H%M%S"), take.sketch.name, take.seed);
        let mut journal = self.next_at(folder.join(format!("{name}.toml")));
        let idle = folder.join(format!("{name}{IDLE}{}.toml", checksum(journal.whole(take, length).as_bytes())));
        journal.kept_name = Some(std::mem::replace(&mut journal.path, idle));
        journal
    }

    /// What makes a file that holds the first `length` frames ready to go on.
    pub fn sequel(&self, length: u64) -> String {
        let end = length.checked_sub(1).map(Take::marker).unwrap_or_default();
        format!("{end}{SIGNED}{}{LIVE}", self.window.0)
    }

    fn whole(&self, take: &Take, length: u64) -> String {
        take.heading(None) + &take.events_text(&take.events) + &self.sequel(length)
    }

    /// Goes on in the file that is there, which had this stamp, and holds the take once `sequel` is added.
    pub fn adopt(&mut self, stamp: Stamp, sequel: String) {
        (self.stamp, self.unwritten) = (Some(stamp), sequel.into());
    }

    pub fn add(&mut self, take: &Take, event: &Event) {
        let is_move = matches!(event.action, Action::Pointer(_));
        self.pointer_moves += usize::from(is_move);
        if !is_move || self.pointer_moves > IDLE_POINTER_MOVES {
            self.keep();
        }
        self.lacks_copies |= matches!(event.action, Action::Set(_, Value::File(_)));
        self.unwritten.extend(take.events_text(std::slice::from_ref(event)).bytes());
    }

    /// Notes that the run has lasted through this frame.
    pub fn mark(&mut self, frame: u64) {
        self.unwritten.extend(Take::marker(frame).bytes());
    }

    /// Brings the file up to date, unless it [has been changed](Self::has_been_changed).
    pub fn save(&mut self, take: &Take, length: u64, existing: Existing) {
        self.trouble = self.try_to_save(take, length, existing).err();
    }

    fn try_to_save(&mut self, take: &Take, length: u64, existing: Existing) -> Result<()> {
        let now = self.storage.stamp(&self.path);
        let Some(ours) = self.stamp.filter(|_| now.is_some()) else { return self.write_whole(take, length, existing) };
        if now != Some(ours) {
            return Ok(());
        }
        let loaded = take.sketch.bundle().map(|bundle| bundle.files_since(self.files_listed)).unwrap_or_default();
        self.unwritten.extend(Take::files_event(length.saturating_sub(1), &loaded).bytes());
        self.files_listed += loaded.len();
        self.lacks_copies |= !loaded.is_empty();
        if self.lacks_copies {
            take.copy_files(&take.events, files::folder_of(&self.path), &*self.storage)?;
            self.lacks_copies = false;
        }
        if self.unwritten.is_empty() {
            return Ok(());
        }
        let appended = self.storage.append(&self.path, &self.unwritten);
        let after = self.storage.stamp(&self.path);
        // A full disk takes part of it. Any other length is somebody else's doing.
        let added = after.and_then(|after| after.length.checked_sub(ours.length)).map(|added| added as usize);
        let is_ours = |&added: &usize| {
            if appended.is_ok() { added == self.unwritten.len() } else { added < self.unwritten.len() }
        };
        if let Some(added) = added.filter(is_ours) {
            self.unwritten.drain(..added);
            self.stamp = after;
        }
        appended.context(|| writing(&self.path))
    }

    fn write_whole(&mut self, take: &Take, length: u64, existing: Existing) -> Result<()> {
        self.stamp = None;
        self.files_listed = take.sketch.bundle().map_or(0, |bundle| bundle.files().len());
        // A link whose file we have just moved aside is still the place for the next.
        let is_vacant = self.storage.stamp(&self.storage.target(&self.path)).is_none();
        if existing == Existing::Keep && !is_vacant {
            self.path = self.storage.unused(&self.path);
        }
        let place = if is_vacant { self.storage.target(&self.path) } else { self.path.clone() };
        take.copy_files(&take.events, files::folder_of(&self.path), &*self.storage).context(|| writing(&self.path))?;
        self.storage.write(&place, self.whole(take, length).as_bytes(), existing)?;
        (self.stamp, self.unwritten, self.lacks_copies) = (self.storage.stamp(&self.path), Vec::new(), false);
        Ok(())
    }

    /// Whether anybody else has written to the file.
    pub fn has_been_changed(&self) -> bool {
        self.stamp.zip(self.storage.stamp(&self.path)).is_some_and(|(ours, now)| ours != now)
    }

    /// Whether another window was the last to go on in a file with this text.
    pub fn is_another_windows(&self, text: &str) -> bool {
        let last = text.rsplit_once(SIGNED).and_then(|(_, rest)| rest.lines().next()?.parse().ok());
        last.is_some_and(|last: u32| last != self.window.0)
    }

    /// What the file lacked before it was changed.
    pub fn unwritten(&self) -> String {
        String::from_utf8_lossy(&self.unwritten).into()
    }

    /// Leaves the file as it is. The next save is of the whole take, under a name in `folder`.
    pub fn move_on(&mut self, folder: &Path) {
        let name = self.kept_name.take().unwrap_or_else(|| self.path.clone());
        (self.path, self.stamp) = (self.storage.unused(&folder.join(name.file_name().unwrap_or_default())), None);
    }

    /// From now on, this run is never pruned.
    pub fn keep(&mut self) {
        if self.kept_name.is_some() && self.storage.stamp(&self.path).is_none() {
            self.stamp = None;
        }
        if !self.has_been_changed()
            && let Some(name) = self.kept_name.take()
        {
            self.move_to(&name);
        }
    }

    /// Frees the name for the next take.
    pub fn step_aside(&mut self) {
        if self.stamp.is_some() && !self.has_been_changed() {
            self.path = self.storage.target(&self.path);
            self.move_to(&self.path.clone());
        }
    }

    /// If the file cannot be moved, the take is no less safe where it is.
    fn move_to(&mut self, name: &Path) {
        let name = self.storage.unused(name);
        if self.stamp.is_none() || self.storage.rename(&self.path, &name).is_ok() {
            self.path = name;
        }
    }
}

fn prune(folder: &Path, folders: &Folders) {
    let idle = folders.newest_first(folder).into_iter().filter(|(_, path)| path.to_string_lossy().contains(IDLE));
    for (_, path) in idle.skip(IDLE_RUNS_KEPT).filter(|(_, path)| is_as_we_left_it(path, &*folders.storage)) {
        folders.storage.remove(&path).ok();
    }
}

/// A file that anyone has edited or renamed is theirs.
fn is_as_we_left_it(path: &Path, storage: &dyn Storage) -> bool {
    let Ok(text) = storage.read_text(path, MOST_TAKE_BYTES) else { return false };
    let Some((start, live)) = text.split_once(LIVE) else { return false };
    let is_ours = |line: &str| {
        line.is_empty() || ["[[event]]", "frame = ", "pointer = "].iter().any(|ours| line.starts_with(ours))
    };
    let ending = format!("{IDLE}{}.toml", checksum((start.to_owned() + LIVE).as_bytes()));
    path.to_string_lossy().ends_with(&ending) && live.lines().all(is_ours)
}
