//! Where files are kept. The session and the exports know no other way to them.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::files::{self, MEGABYTE, writing};
use crate::error::{Context, Result, fail};

/// What to do about a file that is already there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

impl Existing {
    pub fn forced(force: bool) -> Self {
        if force { Self::Replace } else { Self::Keep }
    }
}

/// What can be known of a file without reading it. It changes whenever the file does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub is_folder: bool,
    /// A pipe, a device and a link that leads nowhere are neither.
    pub is_file: bool,
    pub length: u64,
    pub modified: SystemTime,
}

/// A file that takes its real name only once it is complete. Dropped before that, it leaves nothing.
pub trait Draft: Write + Send {
    fn finish(self: Box<Self>, worth: Worth) -> io::Result<()>;
}

/// What becomes of a complete file that cannot have its name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Worth {
    /// It is deleted.
    QuicklyMade,
    /// It is kept under another, which the error gives.
    SlowlyMade,
}

/// What a command will still need once a script has begun to run.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "of", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Leave<'a> {
    File {
        path: &'a Path,
    },
    /// All of `root`, and the libraries in `home` and above it.
    Sketch {
        source: &'a Path,
        root: Option<&'a Path>,
        home: &'a Path,
    },
    /// With the copies beside it.
    Output {
        path: &'a Path,
        is_folder: bool,
        replaces: bool,
    },
    /// The folder for downloads.
    Saved {
        path: &'a Path,
    },
}

pub trait Storage: Send + Sync {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// Makes any folders that are missing.
    fn create(&self, path: &Path, existing: Existing) -> io::Result<Box<dyn Draft>>;

    /// Adds to a file that is there.
    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// The files in a folder, in any order.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// `None` if nothing has this name.
    fn stamp(&self, path: &Path) -> Option<Stamp>;

    /// The whole path of something that is there, with no link in it.
    fn real(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }

    /// Where a link leads, whether or not a file is there. Any other path is its own target.
    fn target(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Whether writing to either path would write to the other.
    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        one == other
    }

    // The rest is made of those.

    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>> {
        let reading = || format!("cannot read {}", path.display());
        let (file, mut bytes) = (self.open(path).context(reading)?, Vec::new());
        // A pipe states no length, so the read is bounded too.
        let stated = self.stamp(path).map_or(0, |stamp| stamp.length);
        if stated > limit || file.take(limit + 1).read_to_end(&mut bytes).context(reading)? as u64 > limit {
            fail!("{} is too large: the limit is {} MB", path.display(), limit / MEGABYTE);
        }
        Ok(bytes)
    }

    fn read_text(&self, path: &Path, limit: u64) -> Result<String> {
        self.read(path, limit).map(|bytes| files::text(&bytes).into_owned())
    }

    /// Refuses a name that cannot be written to as things stand.
    fn check(&self, path: &Path, existing: Existing) -> Result<()> {
        match self.stamp(path) {
            Some(stamp) if stamp.is_folder => fail!("{} is a folder", path.display()),
            Some(_) if existing == Existing::Keep => {
                fail!("{} already exists; add --force to replace it", path.display())
            }
            _ => Ok(()),
        }
    }

    fn draft(&self, path: &Path, existing: Existing) -> Result<Box<dyn Draft>> {
        self.check(path, existing)?;
        self.create(path, existing).context(|| writing(path))
    }

    fn write(&self, path: &Path, bytes: &[u8], existing: Existing) -> Result<()> {
        let mut draft = self.draft(path, existing)?;
        draft.write_all(bytes).and_then(|()| draft.finish(Worth::QuicklyMade)).context(|| writing(path))
    }

    /// `path` if nothing is there, or else that with a number.
    fn unused(&self, path: &Path) -> PathBuf {
        files::first_free(path, |name| self.stamp(name).is_none())
    }
}
