//! A sketch in a folder.

use std::path::{Path, PathBuf};

use super::packages::{self, PACKAGES};
use super::stamps::Stamps;
use super::{file_name, find_among, forbidden, is_file, names_in};
use crate::error::{Result, excerpt, fail, nearest};
use crate::io::{Disk, Storage, files};
use crate::params::Origin;

pub struct Folder {
    /// With no link in it.
    root: PathBuf,
    /// The one that the sketch itself is in.
    own: PathBuf,
    source: PathBuf,
    stamps: Stamps,
}

impl Folder {
    pub fn new(root: &Path, own: &Path, source: &Path) -> Self {
        Self { root: root.into(), own: own.into(), source: source.into(), stamps: Stamps::default() }
    }

    /// The path that a name means, with each part as it is spelt on the disk.
    fn path_of(&self, name: &str) -> PathBuf {
        let mut path = self.root.clone();
        for part in name.split('/') {
            let others = if Disk.stamp(&path.join(part)).is_some() { Vec::new() } else { self.names_in(&path) };
            path.push(find_among(&others, part).map_or(part, |place| &others[place]));
        }
        path
    }

    /// A link may lead out of the sketch or to a hidden folder, and what is there is none of the script's business.
    fn names_in(&self, folder: &Path) -> Vec<String> {
        let folder = Disk.real(folder).ok().filter(|real| real.starts_with(&self.root) && !self.is_hidden(real));
        folder.iter().flat_map(|folder| names_in(folder)).filter(|name| !name.starts_with('.')).collect()
    }

    fn is_hidden(&self, real: &Path) -> bool {
        real.strip_prefix(&self.root)
            .is_ok_and(|within| within.iter().any(|part| part.to_string_lossy().starts_with('.')))
    }
}

impl Origin for Folder {
    fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        if let Some(name) = name.strip_prefix(PACKAGES) {
            return packages::read(&self.own, name, limit, &self.stamps);
        }
        let (path, shown) = (self.path_of(name), excerpt(name));
        self.stamps.watch(&path);
        // Of a missing file, its nearest folder is judged. So no error tells what is in a forbidden one.
        let real = path.ancestors().find_map(|part| Disk.real(part).ok()).unwrap_or_else(|| self.root.clone());
        if !real.starts_with(&self.root) {
            return forbidden(format!(
                "{shown} is a link to outside the sketch's folder, and a sketch reads only what is inside"
            ));
        }
        // The only hidden file that gets here by its own name is one that the user has named.
        if real != path && self.is_hidden(&real) {
            return forbidden(format!("{shown} is a link to a hidden file, which a sketch may not read"));
        }
        if Disk.real(&path).is_err() {
            let (name, beside) = (file_name(&path), || self.names_in(files::folder_of(&path)).into_iter());
            let meant =
                nearest(&name, beside().filter(|own| !own.ends_with(".js"))).or_else(|| nearest(&name, beside()));
            let advice = meant.map(|name| format!("; did you mean {name}?")).unwrap_or_default();
            fail!("{shown} is not in the sketch's folder{advice}");
        }
        // Reading a pipe might never end.
        if !is_file(&real) {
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
