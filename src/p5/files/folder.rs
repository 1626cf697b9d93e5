//! A sketch in a folder.

use std::path::{Path, PathBuf};

use super::stamps::Stamps;
use crate::error::{Result, excerpt, fail, nearest};
use crate::io::{Disk, Storage, files};
use crate::params::Origin;

pub struct Folder {
    /// With no link in it.
    root: PathBuf,
    source: PathBuf,
    stamps: Stamps,
}

impl Folder {
    pub fn new(root: &Path, source: &Path) -> Self {
        Self { root: root.into(), source: source.into(), stamps: Stamps::default() }
    }
}

impl Origin for Folder {
    fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        let (path, shown) = (self.root.join(name), excerpt(name));
        self.stamps.watch(&path);
        let Ok(real) = path.canonicalize() else {
            // A link may lead to the folder too, and what is in that is none of the script's business.
            let folder = files::folder_of(&path).canonicalize().ok().filter(|folder| folder.starts_with(&self.root));
            let beside = folder.iter().flat_map(|folder| Disk.list(folder));
            let beside = beside
                .filter_map(|path| path.file_name()?.to_str().map(String::from))
                .filter(|name| !name.starts_with('.'));
            let meant = nearest(name.rsplit('/').next().unwrap_or_default(), beside);
            fail!(
                "{shown} is not in the sketch's folder{}",
                meant.map(|name| format!("; did you mean {name}?")).unwrap_or_default()
            )
        };
        if !real.starts_with(&self.root) {
            fail!("{shown} is a link to outside the sketch's folder, and a sketch reads only what is inside");
        }
        // Reading a pipe might never end.
        if !real.is_file() {
            fail!("{shown} is not a file");
        }
        Disk.read(&real, limit)
    }

    fn has_changed(&self) -> bool {
        self.stamps.have_changed()
    }

    fn path(&self) -> PathBuf {
        self.source.clone()
    }
}
