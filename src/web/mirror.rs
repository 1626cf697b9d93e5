//! Keeping the browser's storage the same as this worker's files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Host, files};
use crate::io::{Stamp, Storage};
use crate::session::Folders;

const STORED: [&str; 2] = ["takes", "notes"];

pub fn folders() -> Folders {
    Folders {
        storage: Arc::new(files()),
        saved: "saved".into(),
        data: Some(PathBuf::new()),
        take: None,
        handover: None,
    }
}

/// The files as the browser's storage has them.
pub struct Mirror(BTreeMap<PathBuf, Option<Stamp>>);

impl Mirror {
    /// It has all that there are now.
    pub fn new() -> Self {
        let paths = STORED.iter().flat_map(|folder| files().list(Path::new(folder)));
        Self(paths.map(|path| (path.clone(), files().stamp(&path))).collect())
    }

    pub fn has(&self, path: &Path) -> bool {
        self.0.contains_key(path)
    }

    /// Hands the host whichever files have changed or gone.
    pub fn update(&mut self, host: &Host) {
        let Self(before) = std::mem::replace(self, Self::new());
        for (path, stamp) in &self.0 {
            if before.get(path) != Some(stamp) {
                host.keep(&path.to_string_lossy(), files().contents(path).ok());
            }
        }
        for gone in before.keys().filter(|path| !self.has(path)) {
            host.keep(&gone.to_string_lossy(), None);
        }
    }
}
