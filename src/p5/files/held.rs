//! A sketch whose files are all in memory, as in a browser.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::Unzipped;
use super::{entry_among, file_name, find_among, sketch_name};
use crate::error::{Context, Result, excerpt, fail};
use crate::io::{MEGABYTE, Storage, files};
use crate::params::{Bundle, Origin};

const MOST_BYTES: u64 = 256 * MEGABYTE;

struct Held {
    source: PathBuf,
    files: BTreeMap<String, Vec<u8>>,
}

/// The same as [`open`](super::open), but that all the files are read at once.
pub fn open_held(source: &Path, root: Option<&Path>, storage: &dyn Storage) -> Result<Bundle> {
    let mut held = Held { source: source.into(), files: BTreeMap::new() };
    if files::ending(source) == "zip" {
        let (mut zip, entry) =
            Unzipped::open(Cursor::new(storage.read(source, MOST_BYTES)?)).context(|| file_name(source))?;
        let mut room = MOST_BYTES;
        for name in zip.own_names() {
            let bytes = zip.read(&name, room)?;
            room -= bytes.len() as u64;
            held.files.insert(name, bytes);
        }
        return Ok(Bundle::new(&files::stem(source), &entry, Some(Arc::new(held))));
    }
    let source = if storage.stamp(source).is_some_and(|stamp| stamp.is_folder) {
        let names: Vec<String> = storage.list(source).iter().map(|path| file_name(path)).collect();
        source.join(entry_among(&names).context(|| file_name(source))?)
    } else {
        source.to_owned()
    };
    let root = root.or(source.parent()).unwrap_or(Path::new(""));
    let within = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().into_owned();
    let mut unread = storage.list(root);
    while let Some(path) = unread.pop() {
        match storage.stamp(&path) {
            Some(stamp) if stamp.is_folder => unread.extend(storage.list(&path)),
            _ => drop(held.files.insert(within(&path), storage.read(&path, MOST_BYTES)?)),
        }
    }
    Ok(Bundle::new(&sketch_name(root, &file_name(&source)), &within(&source), Some(Arc::new(held))))
}

impl Origin for Held {
    fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        let alike = || self.files.values().nth(find_among(&self.names(), name)?);
        let shown = excerpt(name);
        let Some(bytes) = self.files.get(name).or_else(alike) else { fail!("{shown} is not among the sketch's files") };
        if bytes.len() as u64 > limit {
            fail!("{shown} is too large: the limit is {} MB", limit / MEGABYTE);
        }
        Ok(bytes.clone())
    }

    fn has_changed(&self) -> bool {
        false
    }

    fn path(&self) -> PathBuf {
        self.source.clone()
    }

    fn names(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }
}
