//! The computer's own files.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::{NamedTempFile, PersistError};

use crate::io::files::folder_of;
use crate::io::storage::{Draft, Existing, Stamp, Storage, Worth};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub struct Disk;

impl Disk {
    /// A hidden file beside `path`, which goes when it is dropped.
    pub fn scratch_beside(path: &Path) -> io::Result<NamedTempFile> {
        fs::create_dir_all(folder_of(path))?;
        // Left to itself, `tempfile` would make it private.
        let create = |scratch: &Path| File::options().read(true).write(true).create_new(true).open(scratch);
        tempfile::Builder::new().prefix(".wanderbook-").suffix(".part").make_in(folder_of(path), create)
    }
}

impl Storage for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn create(&self, path: &Path, existing: Existing) -> io::Result<Box<dyn Draft>> {
        let old = path.metadata().ok().filter(|_| existing == Existing::Replace);
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Box::new(Device(File::options().write(true).open(path)?)));
        }
        let path = self.target(path);
        let scratch = Self::scratch_beside(&path)?;
        if let Some(old) = old {
            // Some drives have no permissions to set.
            scratch.as_file().set_permissions(old.permissions()).ok();
        }
        let file = BufWriter::with_capacity(1 << 16, scratch.as_file().try_clone()?);
        Ok(Box::new(DiskDraft { file, scratch, path, existing }))
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        File::options().append(true).open(path)?.write_all(bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        // A link that leads nowhere still has the name.
        let metadata = path.metadata().or_else(|_| path.symlink_metadata()).ok()?;
        let modified = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        Some(Stamp { is_folder: metadata.is_dir(), is_file: metadata.is_file(), length: metadata.len(), modified })
    }

    fn real(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }

    fn target(&self, path: &Path) -> PathBuf {
        let next = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        let real = |path: &Path| {
            let path = std::path::absolute(self.target(path)).ok()?;
            // The end of it may not be there yet.
            path.ancestors().find_map(|there| Some(there.canonicalize().ok()?.join(path.strip_prefix(there).ok()?)))
        };
        one == other || real(one).is_some_and(|one| Some(one) == real(other))
    }
}

struct DiskDraft {
    file: BufWriter<File>,
    scratch: NamedTempFile,
    path: PathBuf,
    existing: Existing,
}

impl Write for DiskDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Draft for DiskDraft {
    fn finish(mut self: Box<Self>, worth: Worth) -> io::Result<()> {
        self.file.flush()?;
        // The old file may go only when the new one would survive a power cut.
        if self.existing == Existing::Replace && self.path.exists() {
            self.file.get_ref().sync_all()?;
        }
        drop(self.file);
        let named = match self.existing {
            Existing::Replace => self.scratch.persist(&self.path),
            Existing::Keep => name_without_replacing(self.scratch, &self.path),
        };
        let Err(PersistError { error, file }) = named else { return Ok(()) };
        if worth == Worth::QuicklyMade {
            return Err(error);
        }
        let other = Disk.unused(&self.path);
        let kept =
            name_without_replacing(file, &other).map(|_| other).or_else(|stuck| stuck.file.into_temp_path().keep())?;
        Err(io::Error::new(error.kind(), format!("{error}; the finished file is kept as {}", kept.display())))
    }
}

fn name_without_replacing(scratch: NamedTempFile, path: &Path) -> Result<File, PersistError> {
    // exFAT and some network drives have no one step for this, so there an empty file claims the name first.
    scratch.persist_noclobber(path).or_else(|failure| {
        if failure.error.kind() == ErrorKind::AlreadyExists || File::create_new(path).is_err() {
            return Err(failure);
        }
        failure.file.persist(path).inspect_err(|_| drop(fs::remove_file(path)))
    })
}

/// A pipe or the like, which must be written to and not replaced.
struct Device(File);

impl Write for Device {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Draft for Device {
    fn finish(self: Box<Self>, _: Worth) -> io::Result<()> {
        Ok(())
    }
}
