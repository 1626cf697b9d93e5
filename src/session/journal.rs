//! The take of a live run, written as it happens, so that a crash loses at most a second.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folders::Folders;
use crate::error::{Context, Result};
use crate::io::{Existing, Storage, checksum, files, writing};
use crate::take::{Action, Event, MOST_TAKE_BYTES, Take};

/// Stands in the name of a run that nobody has touched, before the checksum of how its file began.
pub const IDLE: &str = ".idle-";
const IDLE_RUNS_KEPT: usize = 20;
/// More pointer moves than this are a tune, and no longer a mouse on its way somewhere else.
const IDLE_POINTER_MOVES: usize = 300;
const LIVE: &str = "\n# Live from here.\n";

pub struct Journal {
    storage: Arc<dyn Storage>,
    pub path: PathBuf,
    /// While the run is idle: the name that it gets once it is touched.
    kept_name: Option<PathBuf>,
    pointer_moves: usize,
}

impl Journal {
    /// Starts with all that `take` holds already, which lasts `length` frames.
    pub fn begin(take: &Take, length: u64, folders: &Folders) -> Result<Self> {
        let last_frame = length.checked_sub(1).map(Take::marker).unwrap_or_default();
        let text = take.heading(None) + &take.events_text(&take.events) + &last_frame + LIVE;
        let (path, kept_name) = match &folders.take {
            Some(path) => (path.clone(), None),
            None => {
                let folder = folders.takes()?;
                prune(&folder, folders);
                let name =
                    format!("{}-{}-{}", chrono::Local::now().format("%Y-%m-%d-%H%M%S"), take.sketch.name, take.seed);
                let idle = folder.join(format!("{name}{IDLE}{}.toml", checksum(text.as_bytes())));
                (folders.storage.unused(&idle), Some(folder.join(name + ".toml")))
            }
        };
        let storage = Arc::clone(&folders.storage);
        take.copy_files(&take.events, files::folder_of(&path), &*storage)?;
        storage.write(&path, text.as_bytes(), Existing::Replace)?;
        Ok(Self { storage, path, kept_name, pointer_moves: 0 })
    }

    pub fn add(&mut self, take: &Take, event: &Event) -> Result<()> {
        let events = std::slice::from_ref(event);
        let is_move = matches!(event.action, Action::Pointer(_));
        self.pointer_moves += usize::from(is_move);
        if !is_move || self.pointer_moves > IDLE_POINTER_MOVES {
            self.keep()?;
        }
        if let Action::Set(..) = event.action {
            take.copy_files(events, files::folder_of(&self.path), &*self.storage)?;
        }
        self.append(&take.events_text(events))
    }

    /// Notes that the run has lasted through this frame.
    pub fn mark(&mut self, frame: u64) -> Result<()> {
        self.append(&Take::marker(frame))
    }

    fn append(&mut self, text: &str) -> Result<()> {
        self.storage.append(&self.path, text.as_bytes()).context(|| writing(&self.path))
    }

    /// From now on, this run is never pruned.
    pub fn keep(&mut self) -> Result<()> {
        self.kept_name.take().map_or(Ok(()), |name| self.move_to(&self.storage.unused(&name)))
    }

    /// Frees the name that the user chose for the next take.
    pub fn step_aside(&mut self, folders: &Folders) -> Result<()> {
        if folders.take.as_ref() == Some(&self.path) { self.move_to(&self.storage.unused(&self.path)) } else { Ok(()) }
    }

    fn move_to(&mut self, path: &Path) -> Result<()> {
        self.storage.rename(&self.path, path).context(|| writing(path))?;
        self.path = path.to_owned();
        Ok(())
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
