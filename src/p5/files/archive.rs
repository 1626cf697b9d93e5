//! A sketch in a zip, as the web editor saves it. Nothing is ever unpacked to the disk.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipError;

use super::packages::{self, PACKAGES};
use super::stamps::Stamps;
use super::{entry_among, find_among, forbidden};
use crate::error::{Context, Result, excerpt, fail};
use crate::io::{MEGABYTE, files};
use crate::params::Origin;

const MOST_ENTRIES: usize = 20_000;

pub struct Archive {
    path: PathBuf,
    /// The sketch's folder within it: empty, or ending in `/`.
    root: String,
    stamps: Stamps,
}

fn index(path: &Path) -> Result<ZipArchive<BufReader<File>>> {
    let zip = ZipArchive::new(BufReader::new(File::open(path)?)).context(|| "this zip is broken")?;
    if zip.len() > MOST_ENTRIES {
        fail!("this zip has too many files: the limit is {MOST_ENTRIES}");
    }
    Ok(zip)
}

/// With `/` between their parts, as some programs for Windows do not have it.
fn names(zip: &ZipArchive<BufReader<File>>) -> Vec<String> {
    zip.file_names().map(|name| name.unwrap_or_default().replace('\\', "/")).collect()
}

impl Archive {
    /// With the name of the file to start with. That is in the outermost folder that has one.
    pub fn open(path: &Path) -> Result<(Self, String)> {
        let stamps = Stamps::default();
        stamps.watch(path);
        let mut folders: std::collections::BTreeMap<(usize, String), Vec<String>> = Default::default();
        for name in names(&index(path)?) {
            let (root, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
            if !root.starts_with('/') && !root.split('/').any(|part| part == ".." || part == "__MACOSX") {
                folders.entry((root.matches('/').count(), root.into())).or_default().push(file.into());
            }
        }
        let found = folders.into_iter().find_map(|((_, root), files)| Some((root, entry_among(&files).ok()?)));
        let (root, entry) = found.map_or_else(|| entry_among(&[]).map(|entry| (String::new(), entry)), Ok)?;
        Ok((Self { path: path.into(), root, stamps }, entry))
    }
}

impl Origin for Archive {
    fn read(&self, name: &str, limit: u64) -> Result<Vec<u8>> {
        if let Some(name) = name.strip_prefix(PACKAGES) {
            return packages::read(files::folder_of(&self.path.canonicalize()?), name, limit, &self.stamps);
        }
        let (mut zip, shown, whole) = (index(&self.path)?, excerpt(name), self.root.clone() + name);
        let Some(number) = find_among(&names(&zip), &whole) else { fail!("{shown} is not in the sketch's zip") };
        let file = match zip.by_index(number) {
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

    fn has_changed(&self) -> bool {
        self.stamps.have_changed()
    }

    fn path(&self) -> PathBuf {
        self.path.clone()
    }
}
