//! The take of a live run, written as it happens, so that a crash loses at most a second.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::folders::{Folders, newest_first};
use crate::error::{Context, Result};
use crate::files::{self, Existing, writing};
use crate::sketch::asset::checksum;
use crate::take::read::MOST_TAKE_BYTES;
use crate::take::{Action, Event, Take};

/// Stands in the name of a run that nobody has touched, before the checksum of how its file began.
pub const IDLE: &str = ".idle-";
const IDLE_RUNS_KEPT: usize = 20;
/// More pointer moves than this are a tune, and no longer a mouse on its way somewhere else.
const IDLE_POINTER_MOVES: usize = 300;
const LIVE: &str = "\n# Live from here.\n";

pub struct Journal {
    file: File,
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
                prune(&folder);
                let name =
                    format!("{}-{}-{}", chrono::Local::now().format("%Y-%m-%d-%H%M%S"), take.page.name, take.seed);
                let idle = folder.join(format!("{name}{IDLE}{}.toml", checksum(text.as_bytes())));
                (files::unused(&idle), Some(folder.join(name + ".toml")))
            }
        };
        take.copy_files(&take.events, files::folder_of(&path))?;
        files::write(&path, text.as_bytes(), Existing::Replace)?;
        let file = File::options().append(true).open(&path).context(|| writing(&path))?;
        Ok(Self { file, path, kept_name, pointer_moves: 0 })
    }

    pub fn add(&mut self, take: &Take, event: &Event) -> Result<()> {
        let events = std::slice::from_ref(event);
        let is_move = matches!(event.action, Action::Pointer(_));
        self.pointer_moves += usize::from(is_move);
        if !is_move || self.pointer_moves > IDLE_POINTER_MOVES {
            self.keep()?;
        }
        if let Action::Set(..) = event.action {
            take.copy_files(events, files::folder_of(&self.path))?;
        }
        self.append(&take.events_text(events))
    }

    /// Notes that the run has lasted through this frame.
    pub fn mark(&mut self, frame: u64) -> Result<()> {
        self.append(&Take::marker(frame))
    }

    fn append(&mut self, text: &str) -> Result<()> {
        self.file.write_all(text.as_bytes()).context(|| writing(&self.path))
    }

    /// From now on, this run is never pruned.
    pub fn keep(&mut self) -> Result<()> {
        self.kept_name.take().map_or(Ok(()), |name| self.move_to(&files::unused(&name)))
    }

    /// Frees the name that the user chose for the next take.
    pub fn step_aside(&mut self, folders: &Folders) -> Result<()> {
        if folders.take.as_ref() == Some(&self.path) { self.move_to(&files::unused(&self.path)) } else { Ok(()) }
    }

    fn move_to(&mut self, path: &Path) -> Result<()> {
        fs::rename(&self.path, path).context(|| writing(path))?;
        self.path = path.to_owned();
        Ok(())
    }
}

fn prune(folder: &Path) {
    let idle = newest_first(folder).into_iter().filter(|(_, path)| path.to_string_lossy().contains(IDLE));
    for (_, path) in idle.skip(IDLE_RUNS_KEPT).filter(|(_, path)| is_as_we_left_it(path)) {
        fs::remove_file(path).ok();
    }
}

/// A file that anyone has edited or renamed is theirs.
fn is_as_we_left_it(path: &Path) -> bool {
    let Ok(text) = files::read(path, MOST_TAKE_BYTES).and_then(|bytes| files::text(&bytes)) else { return false };
    let Some((start, live)) = text.split_once(LIVE) else { return false };
    let is_ours = |line: &str| {
        line.is_empty() || ["[[event]]", "frame = ", "pointer = "].iter().any(|ours| line.starts_with(ours))
    };
    let ending = format!("{IDLE}{}.toml", checksum((start.to_owned() + LIVE).as_bytes()));
    path.to_string_lossy().ends_with(&ending) && live.lines().all(is_ours)
}
