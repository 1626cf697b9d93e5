//! The computer's own files.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use tempfile::NamedTempFile;

use super::files::folder_of;
use super::{Draft, Existing, Stamp, Storage};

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
        let scratch = Self::scratch_beside(path)?;
        let file = BufWriter::with_capacity(1 << 16, scratch.as_file().try_clone()?);
        Ok(Box::new(DiskDraft { file, scratch, path: path.to_owned(), existing }))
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
        Some(Stamp { is_folder: metadata.is_dir(), length: metadata.len(), modified })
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
    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.file.flush()?;
        // The old file may go only when the new one would survive a power cut.
        if self.existing == Existing::Replace && self.path.exists() {
            self.file.get_ref().sync_all()?;
        }
        drop(self.file);
        let named = match self.existing {
            Existing::Replace => self.scratch.persist(&self.path),
            Existing::Keep => self.scratch.persist_noclobber(&self.path),
        };
        named.map(drop).map_err(|failure| failure.error)
    }
}
