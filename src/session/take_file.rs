//! The file of a live take. It is written as the take is played, so that a crash loses at most a second.
//!
//! The session has the whole take, so a file that is lost or cannot be written is only a delay. The file works out for
//! itself what it lacks, by comparing the take with how much of it has been written. A file that anybody else has
//! written to is never written over.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folders::Folders;
use crate::error::{Context, Error, Result};
use crate::io::{Existing, Stamp, Storage, checksum, files, writing};
use crate::params::Value;
use crate::take::{Action, MOST_TAKE_BYTES, Take};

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
    standing: Standing,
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
    /// Whether the take names a file that has yet to be copied beside it.
    lacks_copies: bool,
}

#[derive(Clone, Copy)]
struct Extent {
    events: usize,
    frames: u64,
    script_files: usize,
}

#[derive(Clone)]
enum Standing {
    /// Nobody has touched the run, so its file may be tidied away. It has `events_at_start` of some earlier run's.
    Idle {
        name_once_touched: PathBuf,
        events_at_start: usize,
    },
    Kept,
}

impl Extent {
    fn of(SoFar { take, length }: SoFar) -> Self {
        let script_files = take.sketch.bundle().map_or(0, |bundle| bundle.count());
        Self { events: take.events.len(), frames: length, script_files }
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
        self.lacks_copies |= events.iter().any(|event| matches!(event.action, Action::Set(_, Value::File(_))));
        self.extent.events += events.len();

        if length > self.extent.frames {
            self.lacking.extend(Take::marker(length - 1).bytes());
            self.extent.frames = length;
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
        Self { storage, window, path, state: State::Unwritten, standing: Standing::Kept, trouble: None }
    }

    /// The same, under a name of our choosing in the folder of takes.
    pub fn among_takes(so_far: SoFar, folders: &Folders, window: WindowNumber) -> Self {
        let folder = folders.takes().unwrap_or_else(|_| folders.saved.clone());
        tidy_idle_runs(&folder, folders);
        let take = so_far.take;
        let name = format!("{}-{}-{}", chrono::Local::now().format("%Y-%m-%d-%H%M%S"), take.sketch.name, take.seed);
        let start = checksum(whole_text(so_far, window).as_bytes());
        let name_once_touched = folder.join(format!("{name}.toml"));
        Self {
            standing: Standing::Idle { name_once_touched, events_at_start: take.events.len() },
            ..Self::at(folder.join(format!("{name}{IDLE}{start}.toml")), &folders.storage, window)
        }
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

    /// Whether the take has events or frames that the file has not been given.
    pub fn is_behind(&self, so_far: SoFar) -> bool {
        match &self.state {
            State::Unwritten => true,
            State::Written(Written { extent, .. }) => {
                so_far.take.events.len() > extent.events || so_far.length > extent.frames
            }
        }
    }

    /// Brings the file up to date, unless it [has been changed](Self::has_been_changed).
    pub fn save(&mut self, so_far: SoFar, existing: Existing) {
        if self.has_been_touched(so_far.take) {
            self.keep();
        }
        self.trouble = self.try_to_save(so_far, existing).err();
    }

    fn has_been_touched(&self, take: &Take) -> bool {
        let Standing::Idle { events_at_start, .. } = self.standing else { return false };
        let own = take.events.get(events_at_start..).unwrap_or_default();
        own.len() > IDLE_POINTER_MOVES || own.iter().any(|event| !matches!(event.action, Action::Pointer(_)))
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
        let name = match std::mem::replace(&mut self.standing, Standing::Kept) {
            Standing::Idle { name_once_touched, .. } => name_once_touched,
            Standing::Kept => self.path.clone(),
        };
        self.path = self.storage.unused(&folder.join(name.file_name().unwrap_or_default()));
        self.state = State::Unwritten;
    }

    /// From now on, this run is never tidied away.
    pub fn keep(&mut self) {
        let Standing::Idle { name_once_touched, .. } = self.standing.clone() else { return };
        if self.storage.stamp(&self.path).is_none() {
            self.state = State::Unwritten;
        }
        if !self.has_been_changed() {
            self.standing = Standing::Kept;
            self.move_to(&name_once_touched);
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
    take.heading(None) + &take.events_text(&take.events) + &window.signature(length)
}

fn tidy_idle_runs(folder: &Path, folders: &Folders) {
    let idle = folders.newest_first(folder).into_iter().filter(|(_, path)| path.to_string_lossy().contains(IDLE));
    for (_, path) in idle.skip(IDLE_RUNS_KEPT) {
        if is_as_we_left_it(&path, &*folders.storage) {
            folders.storage.remove(&path).ok();
        }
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
