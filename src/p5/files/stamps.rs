//! Noticing that a file has been saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::io::{Disk, Stamp, Storage};

/// A script that asks for ever more files that are not there must not make looking at them slow.
const MOST_WATCHED: usize = 2000;

/// A file that was missing counts too, since putting it there is the way to mend the sketch.
#[derive(Default)]
pub struct Stamps(Mutex<BTreeMap<PathBuf, Option<Stamp>>>);

impl Stamps {
    /// Call before reading it, so that no save slips between.
    pub fn watch(&self, path: &Path) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if all.len() < MOST_WATCHED {
            all.entry(path.into()).or_insert_with(|| Disk.stamp(path));
        }
    }

    pub fn have_changed(&self) -> bool {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let renew =
            |(path, stamp): (&PathBuf, &mut Option<Stamp>)| std::mem::replace(stamp, Disk.stamp(path)) != *stamp;
        all.iter_mut().map(renew).filter(|&changed| changed).count() > 0
    }
}
