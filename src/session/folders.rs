//! Where a session keeps things.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::error::{Error, Result};
use crate::io::{Storage, files};

#[derive(Clone)]
pub struct Folders {
    pub storage: Arc<dyn Storage>,
    /// For what the user asks to have saved.
    pub saved: PathBuf,
    /// For takes and presets, if the system has such a place.
    pub data: Option<PathBuf>,
    /// Where the user wants this run's take.
    pub take: Option<PathBuf>,
    /// Under `watch`: where to leave the moment for the next build.
    pub handover: Option<PathBuf>,
}

impl Folders {
    pub fn takes(&self) -> Result<PathBuf> {
        Ok(self.data.as_ref().ok_or_else(|| Error::new("there is no home folder to keep takes in"))?.join("takes"))
    }

    /// For what the user has said of takes.
    pub fn notes(&self) -> Result<PathBuf> {
        Ok(self.takes()?.with_file_name("notes"))
    }

    pub fn presets(&self, sketch: &str) -> Result<PathBuf> {
        Ok(self.takes()?.with_file_name("presets").join(sketch))
    }

    /// The `.toml` files in a folder, newest first.
    pub fn newest_first(&self, folder: &Path) -> Vec<(SystemTime, PathBuf)> {
        let takes = self.storage.list(folder).into_iter().filter(|path| files::ending(path) == "toml");
        let mut dated: Vec<_> = takes.filter_map(|path| Some((self.storage.stamp(&path)?.modified, path))).collect();
        dated.sort_by(|a, b| b.cmp(a));
        dated
    }
}
