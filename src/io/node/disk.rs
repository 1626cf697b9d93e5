//! Node's files.

use std::io::{self, BufWriter, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::{Handle, Request};
use crate::io::storage::{Draft, Existing, Stamp, Storage, Worth};

/// In bytes, at a time.
const MOST: usize = 1 << 20;

pub struct Disk;

impl Disk {
    /// A hidden file beside `path`, which goes when it is dropped.
    pub fn scratch_beside(path: &Path) -> io::Result<Scratch> {
        let (handle, path) = Request::Scratch { beside: path }.ask()?;
        Ok(Scratch { handle, path })
    }
}

impl Storage for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn create(&self, path: &Path, existing: Existing) -> io::Result<Box<dyn Draft>> {
        let handle = Request::Create { path, replaces: existing == Existing::Replace }.ask()?;
        Ok(Box::new(BufWriter::<Handle>::with_capacity(1 << 16, handle)))
    }

    // Only a session does these three, and here its files are the page's.

    fn append(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn rename(&self, _: &Path, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn remove(&self, _: &Path) -> io::Result<()> {
        Err(ErrorKind::Unsupported.into())
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let names: Vec<String> = Request::List { folder }.ask().unwrap_or_default();
        names.iter().map(|name| folder.join(name)).collect()
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        let (is_folder, is_file, length, milliseconds) = Request::Stamp { path }.ask().ok()?;
        let modified = SystemTime::UNIX_EPOCH + Duration::from_millis(milliseconds);
        Some(Stamp { is_folder, is_file, length, modified })
    }

    fn real(&self, path: &Path) -> io::Result<PathBuf> {
        Request::Real { path }.ask()
    }

    fn target(&self, path: &Path) -> PathBuf {
        Request::Target { path }.ask().unwrap_or_else(|_| path.to_owned())
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        one == other || Request::IsSame { one, other }.ask().unwrap_or(false)
    }
}

/// One that is open to be read.
pub struct File {
    handle: Handle,
    length: u64,
    at: u64,
}

impl File {
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let (handle, length) = Request::Open { path: path.as_ref() }.ask()?;
        Ok(Self { handle, length, at: 0 })
    }
}

impl Read for File {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let request = Request::Read { handle: &self.handle, at: self.at, length: room.len().min(MOST) };
        let count = request.send(&[], true)?.as_slice().read(room)?;
        self.at += count as u64;
        Ok(count)
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::End(by) => self.length.checked_add_signed(by),
            SeekFrom::Current(by) => self.at.checked_add_signed(by),
        };
        self.at = at.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}

impl Write for &Handle {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let bytes = &bytes[..bytes.len().min(MOST)];
        Request::Write { handle: self }.hand(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Write for Handle {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&*self).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Draft for BufWriter<Handle> {
    fn finish(mut self: Box<Self>, worth: Worth) -> io::Result<()> {
        self.flush()?;
        Request::Finish { handle: self.get_ref(), is_worth_keeping: worth == Worth::SlowlyMade }.hand(&[])
    }
}

pub struct Scratch {
    handle: Handle,
    path: PathBuf,
}

impl Scratch {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn as_file(&self) -> impl Write {
        &self.handle
    }
}
