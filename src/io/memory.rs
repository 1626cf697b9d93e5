//! Files in memory: for a browser, and for tests.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use super::{Draft, Existing, Stamp, Storage, Worth};

#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Files>>);

#[derive(Default)]
struct Files {
    /// Each with the number of the write that last changed it, which stands in for a time.
    contents: BTreeMap<PathBuf, (Vec<u8>, u64)>,
    writes: u64,
    /// Folders on a disk that is full. An append there gets its first byte in.
    full: Vec<PathBuf>,
}

impl Memory {
    #[cfg(test)]
    pub fn fill(&self, folders: &[&str]) {
        self.files().full = folders.iter().map(PathBuf::from).collect();
    }

    fn has_room(&self, path: &Path) -> io::Result<()> {
        let is_full = self.files().full.iter().any(|folder| path.starts_with(folder));
        if is_full { Err(ErrorKind::StorageFull.into()) } else { Ok(()) }
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn put(&self, path: &Path, bytes: Vec<u8>) {
        let files = &mut *self.files();
        files.writes += 1;
        files.contents.insert(path.into(), (bytes, files.writes));
    }

    pub fn contents(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(self.files().contents.get(path).ok_or(ErrorKind::NotFound)?.0.clone())
    }
}

impl Storage for Memory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.contents(path)?)))
    }

    fn create(&self, path: &Path, _: Existing) -> io::Result<Box<dyn Draft>> {
        self.has_room(path)?;
        Ok(Box::new(MemoryDraft(self.clone(), path.into(), Vec::new())))
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let room = self.has_room(path);
        let (mut whole, _) = self.files().contents.remove(path).ok_or(ErrorKind::NotFound)?;
        whole.extend(if room.is_ok() { bytes } else { &bytes[..1] });
        self.put(path, whole);
        room
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let contents = &mut self.files().contents;
        let file = contents.remove(from).ok_or(ErrorKind::NotFound)?;
        contents.insert(to.into(), file);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.files().contents.remove(path).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let within = |path: &PathBuf| path.ancestors().find(|part| part.parent() == Some(folder)).map(PathBuf::from);
        let mut paths: Vec<PathBuf> = self.files().contents.keys().filter_map(within).collect();
        paths.dedup();
        paths
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        // A folder's files come straight after where it would be.
        let files = self.files();
        let (found, (bytes, write)) = files.contents.range(path.to_owned()..).next()?;
        found.starts_with(path).then(|| Stamp {
            is_folder: found != path,
            is_file: found == path,
            length: bytes.len() as u64,
            modified: SystemTime::UNIX_EPOCH + Duration::from_secs(*write),
        })
    }
}

struct MemoryDraft(Memory, PathBuf, Vec<u8>);

impl Write for MemoryDraft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.2.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Draft for MemoryDraft {
    fn finish(self: Box<Self>, _: Worth) -> io::Result<()> {
        self.0.put(&self.1, self.2);
        Ok(())
    }
}
