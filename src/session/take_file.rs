//! The file of a live take. It is written as the take is played, so that a crash loses at most a second.
//!
//! The session has the whole take, so a file that is lost or cannot be written is only a delay. The file works out for
//! itself what it lacks, by comparing the take with how much of it has been written. A file that anybody else has
//! written to is never written over.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::take_name;
use crate::error::{Context, Error, Result};
use crate::io::{Existing, Stamp, Storage, checksum, files, writing};
use crate::params::Loaded;
use crate::take::{Action, Event, MOST_TAKE_BYTES, Take};

/// More pointer moves than this are a tune, and no longer a mouse on its way somewhere else.
const IDLE_POINTER_MOVES: usize = 300;
const SIGNED: &str = "\n# Window ";
const LIVE: &str = "\n# Live from here.\n";

/// By this a session knows its own file from another's.
#[derive(Clone, Copy)]
pub struct WindowNumber(pub u32);

/// A take, and how many frames it has lasted so far.
#[derive(Clone, Copy)]
pub struct SoFar<'a> {
    pub take: &'a Take,
    pub length: u64,
}

#[derive(Clone)]
pub struct TakeFile {
    storage: Arc<dyn Storage>,
    window: WindowNumber,
    path: PathBuf,
    state: State,
    /// Nobody has touched the run, so its file may be tidied away.
    is_idle: bool,
    /// Why the last [`save`](Self::save) failed.
    trouble: Option<Error>,
}

#[derive(Clone)]
enum State {
    /// No file is ours yet. The next save writes the whole take.
    Unwritten,
    /// The next save adds to the file.
    Written(Written),
}

#[derive(Clone)]
struct Written {
    /// The file as we last left it.
    stamp: Stamp,
    /// How much of the take is in the file, or in `lacking`.
    extent: Extent,
    /// The text that has yet to be added.
    lacking: Vec<u8>,
    /// Whether the take may name a file that has no copy beside it.
    lacks_copies: bool,
}

#[derive(Clone, Copy)]
struct Extent {
    events: usize,
    frames: u64,
    script_files: usize,
    has_song: bool,
}

impl Extent {
    fn of(SoFar { take, length }: SoFar) -> Self {
        let script_files = take.sketch.bundle().map_or(0, |bundle| bundle.count());
        Self { events: take.events.len(), frames: length, script_files, has_song: take.song.is_some() }
    }
}

impl Written {
    fn holding(so_far: SoFar, stamp: Stamp, lacking: String) -> Self {
        Self { stamp, extent: Extent::of(so_far), lacking: lacking.into(), lacks_copies: true }
    }

    /// Adds to `lacking` whatever has happened since the last call.
    fn note(&mut self, SoFar { take, length }: SoFar) {
        let events = take.events.get(self.extent.events..).unwrap_or_default();
        self.lacking.extend(take.events_text(events).bytes());
        for file in events.iter().filter_map(Event::file) {
            self.lacking.extend(file.label_line().bytes());
            self.lacks_copies = true;
        }
        self.extent.events += events.len();

        if length > self.extent.frames {
            self.lacking.extend(Take::marker(length - 1).bytes());
            self.extent.frames = length;
        }

        if let Some(song) = take.song.as_ref().filter(|_| !self.extent.has_song) {
            self.lacking.extend(Take::song_event(self.extent.frames.saturating_sub(1), song).bytes());
            (self.extent.has_song, self.lacks_copies) = (true, true);
        }

        let loaded =
            take.sketch.bundle().map(|bundle| bundle.files_since(self.extent.script_files)).unwrap_or_default();
        self.lacking.extend(Take::files_event(self.extent.frames.saturating_sub(1), &loaded).bytes());
        self.lacks_copies |= !loaded.is_empty();
        self.extent.script_files += loaded.len();
    }

    fn append(&mut self, take: &Take, path: &Path, storage: &dyn Storage) -> Result<()> {
        if self.lacks_copies {
            take.copy_files(&take.events, files::folder_of(path), storage)?;
            self.lacks_copies = false;
        }
        if self.lacking.is_empty() {
            return Ok(());
        }
        let appended = storage.append(path, &self.lacking);
        if let Some(stamp) = storage.stamp(path)
            && let Some(added) = stamp.length.checked_sub(self.stamp.length).map(|added| added as usize)
        {
            // A full disk takes part of it. Any other length is somebody else's doing.
            let is_ours = if appended.is_ok() { added == self.lacking.len() } else { added < self.lacking.len() };
            if is_ours {
                self.lacking.drain(..added);
                self.stamp = stamp;
            }
        }
        appended.context(|| writing(path))
    }
}

impl TakeFile {
    /// Nothing is written yet.
    pub fn at(path: PathBuf, storage: &Arc<dyn Storage>, window: WindowNumber) -> Self {
        let storage = Arc::clone(storage);
        Self { storage, window, path, state: State::Unwritten, is_idle: false, trouble: None }
    }

    /// The same run, marked as one that nobody has touched.
    pub fn idle(self, so_far: SoFar) -> Self {
        let start = checksum(whole_text(so_far, self.window).as_bytes());
        Self { path: take_name::while_idle(&self.path, &start), is_idle: true, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn trouble(&self) -> Option<&Error> {
        self.trouble.as_ref()
    }

    /// Goes on in the file that is there. It has this stamp, and holds the take once `lacking` is added.
    pub fn adopt(&mut self, so_far: SoFar, stamp: Stamp, lacking: String) {
        self.state = State::Written(Written::holding(so_far, stamp, lacking));
    }

    /// The same for a file of our own naming, which stays idle if it was.
    pub fn resume(&mut self, so_far: SoFar, stamp: Stamp, lacking: String) {
        self.is_idle = take_name::is_idle(&self.path);
        self.adopt(so_far, stamp, lacking);
    }

    /// The next save looks whether the take's copies are still there.
    pub fn doubt_copies(&mut self) {
        if let State::Written(written) = &mut self.state {
            written.lacks_copies = true;
        }
    }

    /// Whether the take has events or frames that the file has not been given.
    pub fn is_behind(&self, so_far: SoFar) -> bool {
        match &self.state {
            State::Unwritten => true,
            State::Written(Written { extent, .. }) => {
                let has_new_song = so_far.take.song.is_some() && !extent.has_song;
                so_far.take.events.len() > extent.events || so_far.length > extent.frames || has_new_song
            }
        }
    }

    /// Brings the file up to date, unless it [has been changed](Self::has_been_changed).
    pub fn save(&mut self, so_far: SoFar, existing: Existing) {
        if self.is_idle && are_a_touch(&so_far.take.events) {
            self.keep();
        }
        self.trouble = self.try_to_save(so_far, existing).err();
    }

    fn try_to_save(&mut self, so_far: SoFar, existing: Existing) -> Result<()> {
        match (&mut self.state, self.storage.stamp(&self.path)) {
            (State::Written(written), Some(stamp)) => {
                written.note(so_far);
                if stamp != written.stamp {
                    return Ok(());
                }
                written.append(so_far.take, &self.path, &*self.storage)
            }
            _ => self.write_whole(so_far, existing),
        }
    }

    fn write_whole(&mut self, so_far: SoFar, existing: Existing) -> Result<()> {
        self.state = State::Unwritten;
        // A link whose file we have just moved aside is still the place for the next.
        let is_vacant = self.storage.stamp(&self.storage.target(&self.path)).is_none();
        if existing == Existing::Keep && !is_vacant {
            self.path = self.storage.unused(&self.path);
        }
        let place = if is_vacant { self.storage.target(&self.path) } else { self.path.clone() };
        let (take, extent) = (so_far.take, Extent::of(so_far));
        take.copy_files(&take.events, files::folder_of(&self.path), &*self.storage).context(|| writing(&self.path))?;
        self.storage.write(&place, whole_text(so_far, self.window).as_bytes(), existing)?;
        if let Some(stamp) = self.storage.stamp(&self.path) {
            self.state = State::Written(Written { stamp, extent, lacking: Vec::new(), lacks_copies: false });
        }
        Ok(())
    }

    /// Whether anybody else has written to the file.
    pub fn has_been_changed(&self) -> bool {
        match (&self.state, self.storage.stamp(&self.path)) {
            (State::Written(written), Some(stamp)) => stamp != written.stamp,
            _ => false,
        }
    }

    /// What the file lacked before it was changed.
    pub fn lacking(&mut self, so_far: SoFar) -> String {
        let State::Written(written) = &mut self.state else { return String::new() };
        written.note(so_far);
        String::from_utf8_lossy(&written.lacking).into()
    }

    /// Leaves the file as it is. The next save is of the whole take, under a free name in `folder`.
    pub fn move_on(&mut self, folder: &Path) {
        let name =
            if std::mem::take(&mut self.is_idle) { take_name::once_touched(&self.path) } else { self.path.clone() };
        self.path = self.storage.unused(&folder.join(name.file_name().unwrap_or_default()));
        self.state = State::Unwritten;
    }

    /// From now on, this run is never tidied away.
    pub fn keep(&mut self) {
        if !self.is_idle {
            return;
        }
        if self.storage.stamp(&self.path).is_none() {
            self.state = State::Unwritten;
        }
        if !self.has_been_changed() {
            self.is_idle = false;
            self.move_to(&take_name::once_touched(&self.path));
        }
    }

    /// Frees the name for the next take.
    pub fn step_aside(&mut self) {
        if matches!(self.state, State::Written(_)) && !self.has_been_changed() {
            self.path = self.storage.target(&self.path);
            self.move_to(&self.path.clone());
        }
    }

    /// If the file cannot be moved, the take is no less safe where it is.
    fn move_to(&mut self, name: &Path) {
        let name = self.storage.unused(name);
        if matches!(self.state, State::Unwritten) || self.storage.rename(&self.path, &name).is_ok() {
            self.path = name;
        }
    }
}

impl WindowNumber {
    /// What this window adds to a file that holds the first `length` frames, before it goes on in it.
    pub fn signature(self, length: u64) -> String {
        format!("{}{SIGNED}{}{LIVE}", Take::end_marker(length), self.0)
    }

    /// Whether another window was the last to go on in a file with this text.
    pub fn is_displaced_in(self, text: &str) -> bool {
        let last = text.rsplit_once(SIGNED).and_then(|(_, rest)| rest.lines().next()?.parse().ok());
        last.is_some_and(|last: u32| last != self.0)
    }
}

fn whole_text(SoFar { take, length }: SoFar, window: WindowNumber) -> String {
    let labels: String = take.chosen_files(&take.events).map(Loaded::label_line).collect();
    take.heading(None) + &take.events_text(&take.events) + &labels + &window.signature(length)
}

/// Whether the user did more than watch. A button or a key may come up by itself, when a replay ends with it down.
pub fn are_a_touch(events: &[Event]) -> bool {
    let is_watching =
        |event: &Event| matches!(event.action, Action::Pointer(_) | Action::Release(..) | Action::KeyUp(_));
    events.len() > IDLE_POINTER_MOVES || !events.iter().all(is_watching)
}

/// Whether a file is a run that was only watched. One that anyone has edited or renamed is theirs.
pub fn was_only_watched(path: &Path, storage: &dyn Storage) -> bool {
    if !take_name::is_idle(path) {
        return false;
    }
    let Ok(text) = storage.read_text(path, MOST_TAKE_BYTES) else { return false };
    let Some((start, _)) = text.split_once(LIVE) else { return false };
    // Released versions also called a take idle whose clicks were all from before it was opened.
    let events = &text[start.find("\n[[event]]").unwrap_or(start.len())..];
    let is_ours = |line: &str| {
        let ours = ["[[event]]", "frame = ", "pointer = ", "files = ", "# wanderbook-", SIGNED.trim(), LIVE.trim()];
        line.is_empty() || ours.iter().any(|ours| line.starts_with(ours))
    };
    path == take_name::while_idle(path, &checksum((start.to_owned() + LIVE).as_bytes())) && events.lines().all(is_ours)
}
