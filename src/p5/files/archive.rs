//! A sketch in a zip, as the web editor saves it. Nothing is ever unpacked to the disk.

use std::collections::BTreeMap;
use std::io::{BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use zip::ZipArchive;
use zip::result::ZipError;

use super::packages::{self, PACKAGES};
use super::stamps::Stamps;
use super::{entry_among, find_among, forbidden};
use crate::error::{Context, Result, excerpt, fail};
use crate::io::{Disk, File, MEGABYTE, Stamp, Storage, files};
use crate::params::Origin;

const MOST_ENTRIES: usize = 20_000;

/// A zip that is open.
pub struct Unzipped<File> {
    zip: ZipArchive<File>,
    /// With `/` between their parts, as some programs for Windows do not have it.
    names: Vec<String>,
    /// The sketch's folder within it: empty, or ending in `/`.
    root: String,
}

impl<File: Read + Seek> Unzipped<File> {
    /// With the name of the file to start with. That is in the outermost folder that has one.
    pub fn open(file: File) -> Result<(Self, String)> {
        let zip = ZipArchive::new(file).context(|| "this zip is broken")?;
        if zip.len() > MOST_ENTRIES {
            fail!("this zip has too many files: the limit is {MOST_ENTRIES}");
        }
        let names: Vec<String> = zip.file_names().map(|name| name.unwrap_or_default().replace('\\', "/")).collect();
        let mut folders: BTreeMap<(usize, String), Vec<String>> = BTreeMap::new();
        for name in &names {
            let (root, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
            if !root.starts_with('/') && !root.split('/').any(|part| part == ".." || part == "__MACOSX") {
                folders.entry((root.matches('/').count(), root.into())).or_default().push(file.into());
            }
        }
        let found = folders.into_iter().find_map(|((_, root), files)| Some((root, entry_among(&files).ok()?)));
        let (root, entry) = found.map_or_else(|| entry_among(&[]).map(|entry| (String::new(), entry)), Ok)?;
        Ok((Self { zip, names, root }, entry))
    }

    /// The files that the sketch may read.
    pub fn own_names(&self) -> Vec<String> {
        let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && part != "__MACOSX";
        let within = self.names.iter().filter_map(|name| name.strip_prefix(&self.root));
        within.filter(|name| name.split('/').all(is_plain)).map(String::from).collect()
    }

    pub fn read(&mut self, name: &str, limit: u64) -> Result<Vec<u8>> {
        let (shown, whole) = (excerpt(name), self.root.clone() + name);
        let Some(number) = find_among(&self.names, &whole) else { fail!("{shown} is not in the sketch's zip") };
        let file = match self.zip.by_index(number) {
            Err(ZipError::UnsupportedArchive(why)) => {
                fail!("{shown} cannot be read from the zip ({why}); unpack it first")
            }
            file => file.context(|| format!("{shown} cannot be read from the zip"))?,
        };
        if file.is_symlink() {
            return forbidden(format!("{shown} is a link, and a sketch reads only what is inside its zip"));
        }
        // The size that it states may be a lie.
        let mut bytes = Vec::new();
        if file.size() > limit
            || file.take(limit + 1).read_to_end(&mut bytes).context(|| format!("{shown} is damaged in the zip"))? as u64
                > limit
        {
            fail!("{shown} is too large once unpacked: the limit is {} MB", limit / MEGABYTE);
        }
        Ok(bytes)
    }
}

type OnDisk = Unzipped<BufReader<File>>;

/// A zip on the disk.
pub struct Archive {
    path: PathBuf,
    stamps: Stamps,
    /// It is opened afresh once it has been saved again.
    open: Mutex<(Option<Stamp>, OnDisk)>,
}

fn unzipped(path: &Path) -> Result<(OnDisk, String)> {
    Unzipped::open(BufReader::new(File::open(path)?))
}

impl Archive {
    /// With the name of the file to start with.
    pub fn open(path: &Path) -> Result<(Self, String)> {
        let (stamps, stamp) = (Stamps::default(), Disk.stamp(path));
        stamps.watch(path);
        let (zip, entry) = unzipped(path)?;
        Ok((Self { path: path.into(), stamps, open: (stamp, zip).into() }, entry))
    }

    fn read_own(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        let (mut open, stamp) = (self.open.lock().unwrap_or_else(PoisonError::into_inner), Disk.stamp(&self.path));
        if open.0 != stamp {
            *open = (stamp, unzipped(&self.path)?.0);
        }
        open.1.read(name, limit)
    }
}

impl Origin for Archive {
    fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        match name.strip_prefix(PACKAGES) {
            Some(name) => packages::read(files::folder_of(&Disk.real(&self.path)?), name, limit, &self.stamps),
            None => self.read_own(name, limit),
        }
    }

    fn has_changed(&self) -> bool {
        self.stamps.have_changed()
    }

    fn path(&self) -> PathBuf {
        self.path.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::take::parcel;

    #[test]
    fn a_zip_that_is_saved_again_is_read_afresh() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.zip");
        let save = |code: &str| {
            std::fs::write(&path, parcel::zip(&[("sketch.js".into(), code.into())].into()).unwrap()).unwrap();
        };
        save("one");
        let (archive, entry) = Archive::open(&path).unwrap();
        assert_eq!(archive.read(&entry, 100).unwrap(), b"one");
        save("another");
        assert!(archive.has_changed() && archive.read(&entry, 100).unwrap() == b"another");
    }
}
