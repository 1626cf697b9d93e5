//! A script's files: its code, and whatever it has loaded. A take carries all of them, and no others.

use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::asset::{Bytes, Kept};
use crate::error::{Result, excerpt, fail};
use crate::io::{MEGABYTE, Storage, files};

const MOST_FILES: usize = 2000;
const MOST_CODE_BYTES: u64 = 8 * MEGABYTE;
const MOST_FILE_BYTES: u64 = 256 * MEGABYTE;
const MOST_BYTES: u64 = 512 * MEGABYTE;

/// The user's own folder or archive.
pub trait Origin: Send + Sync + RefUnwindSafe {
    /// `name` has `/` between its parts, and none of them is `.` or `..`.
    fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>>;

    /// Whether any file that was asked for has changed since it was read, or since the last call.
    fn has_changed(&self) -> bool;

    /// The SOURCE that opens it.
    fn path(&self) -> PathBuf;

    /// All its files, if it holds them in memory.
    fn names(&self) -> Vec<String> {
        Vec::new()
    }
}

pub type Carried = (String, Arc<Kept>);

pub struct Bundle {
    /// What the sketch is called. It is safe in a file's name.
    pub name: String,
    /// The page or script that runs first.
    pub entry: String,
    /// Without one, there are only the files that a take brought.
    origin: OnceLock<Arc<dyn Origin>>,
    /// In the order that they were first read. They never change, so every replay sees the same.
    files: Mutex<Vec<Carried>>,
}

impl Bundle {
    pub fn new(name: &str, entry: &str, origin: Option<Arc<dyn Origin>>) -> Self {
        let origin = origin.map(OnceLock::from).unwrap_or_default();
        Self { name: files::plain_name(name, "sketch"), entry: entry.into(), origin, files: Mutex::default() }
    }

    /// The same sketch, with none of its files read yet.
    pub fn afresh(&self) -> Self {
        Self::new(&self.name, &self.entry, self.origin().cloned())
    }

    /// For an editor: those that were read, and any others that are held with them.
    #[cfg(any(target_family = "wasm", test))]
    pub fn every_file(&self) -> std::collections::BTreeMap<String, Vec<u8>> {
        let read = self.files().into_iter().map(|(name, file)| (name, file.bytes().to_vec()));
        let held = self.origin().into_iter().flat_map(|origin| {
            origin
                .names()
                .into_iter()
                .filter_map(|name| Some((name.clone(), origin.read(&name, MOST_FILE_BYTES).ok()?)))
        });
        read.chain(held).collect()
    }

    pub fn origin(&self) -> Option<&Arc<dyn Origin>> {
        self.origin.get()
    }

    /// Gives one that a take brought the origin of an `earlier` version of the same sketch.
    pub fn follow(&self, earlier: &Self) {
        if let Some(origin) = earlier.origin().filter(|_| self.entry == earlier.entry) {
            self.origin.get_or_init(|| Arc::clone(origin));
        }
    }

    /// Whether a SOURCE is for a script to open.
    pub fn is_source(path: &Path, storage: &dyn Storage) -> bool {
        matches!(files::ending(path).as_str(), "js" | "mjs" | "html" | "htm" | "zip")
            || storage.stamp(path).is_some_and(|stamp| stamp.is_folder)
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Carried>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn files(&self) -> Vec<Carried> {
        self.lock().clone()
    }

    pub fn count(&self) -> usize {
        self.lock().len()
    }

    /// Those that have been read from the origin since there were `known`.
    pub fn files_since(&self, known: usize) -> Vec<Carried> {
        self.lock().iter().skip(known).filter(|_| self.origin().is_some()).cloned().collect()
    }

    pub fn carry(&self, name: &str, file: Kept) -> Result<Arc<Kept>> {
        let mut files = self.lock();
        if let Some((_, known)) = files.iter().find(|(known, _)| known == name) {
            return Ok(Arc::clone(known));
        }
        let all = || files.iter().map(|(_, file)| &**file).chain([&file]);
        let length = |file: &Kept| file.bytes().len() as u64;
        if all().filter(|file| matches!(file, Kept::Embedded(_))).map(length).sum::<u64>() > MOST_CODE_BYTES {
            fail!("this sketch has too much code: the limit is {} MB", MOST_CODE_BYTES / MEGABYTE);
        }
        if files.len() == MOST_FILES || all().map(length).sum::<u64>() > MOST_BYTES {
            fail!("this sketch loads too much: the limit is {MOST_FILES} files and {} MB", MOST_BYTES / MEGABYTE);
        }
        let file = Arc::new(file);
        files.push((name.into(), Arc::clone(&file)));
        Ok(file)
    }

    /// A page or a script, which the take holds as text.
    pub fn code(&self, name: &str) -> Result<String> {
        let as_text = |bytes: Vec<u8>| Ok(Kept::Embedded(files::text(&bytes).into()));
        Ok(files::text(self.read(name, MOST_CODE_BYTES, as_text)?.bytes()).into())
    }

    /// The same, if it is there, but the take does not get it.
    pub fn peek(&self, name: &str) -> Option<String> {
        let carried = self.lock().iter().find(|(known, _)| known == name).map(|(_, file)| file.bytes().to_vec());
        Some(files::text(&carried.or_else(|| self.origin()?.read(name, MOST_CODE_BYTES).ok())?).into())
    }

    pub fn has(&self, name: &str) -> bool {
        let is_carried = self.lock().iter().any(|(known, _)| known == name);
        is_carried || self.origin().is_some_and(|origin| origin.read(name, MOST_FILE_BYTES).is_ok())
    }

    /// Of a file as the origin has it at this moment.
    pub fn checksum_now(&self, name: &str) -> Option<String> {
        Some(files::checksum(&self.origin()?.read(name, MOST_FILE_BYTES).ok()?))
    }

    /// Any other file. The take keeps what `shareable` makes of it.
    pub fn file(&self, name: &str, shareable: impl FnOnce(Vec<u8>) -> Result<Bytes>) -> Result<Arc<Kept>> {
        self.read(name, MOST_FILE_BYTES, |bytes| shareable(bytes).map(Kept::beside))
    }

    fn read(&self, name: &str, limit: u64, keep: impl FnOnce(Vec<u8>) -> Result<Kept>) -> Result<Arc<Kept>> {
        if let Some((_, known)) = self.lock().iter().find(|(known, _)| known == name) {
            return Ok(Arc::clone(known));
        }
        let Some(origin) = self.origin() else {
            fail!("{} is not in this take, which carries only the files that were loaded as it was made", excerpt(name))
        };
        self.carry(name, keep(origin.read(name, limit)?)?)
    }

    /// The pages and scripts, by name.
    pub fn all_code(&self) -> Vec<(String, String)> {
        let code = |(name, file): &Carried| match &**file {
            Kept::Embedded(text) => Some((name.clone(), text.clone())),
            _ => None,
        };
        self.lock().iter().filter_map(code).collect()
    }
}
