//! Where the window keeps things.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::error::{Error, Result};
use crate::files;

pub const USUAL_SAVED: &str = "wanderbook-saved";

#[derive(Debug, Clone)]
pub struct Folders {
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
    pub fn new(saved: PathBuf, take: Option<PathBuf>) -> Self {
        let data = directories::ProjectDirs::from("", "", "wanderbook").map(|folders| folders.data_dir().to_owned());
        Self { saved, data, take, handover: None }
    }

    pub fn takes(&self) -> Result<PathBuf> {
        Ok(self.data.as_ref().ok_or_else(|| Error::new("there is no home folder to keep takes in"))?.join("takes"))
    }

    pub fn presets(&self, sketch: &str) -> Result<PathBuf> {
        Ok(self.takes()?.with_file_name("presets").join(sketch))
    }

    /// A name among the saved things that nothing has yet.
    pub fn unused(&self, name: &str) -> PathBuf {
        files::unused(&self.saved.join(name))
    }
}

/// The `.toml` files in a folder, newest first.
pub fn newest_first(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let takes = entries.filter(|entry| files::ending(&entry.path()) == "toml");
    let mut dated: Vec<_> =
        takes.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    dated.sort_by(|a, b| b.cmp(a));
    dated
}
