//! The gallery's pictures on the disk, so that it need not be blank while they are drawn.

use std::cmp::Reverse;
use std::path::PathBuf;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::error::{Context, Result};
use crate::export::sheet::Thumbnail;
use crate::io::{Existing, MEGABYTE, Photo, checksum};
use crate::math::Size;
use crate::params::Bundle;
use crate::session::Folders;
use crate::session::gallery::Subject;

const MOST_KEPT: usize = 300;
const MOST_BYTES: u64 = 16 * MEGABYTE;

/// Where one subject's picture is kept.
pub struct Leaf {
    folders: Folders,
    path: PathBuf,
    /// A script may have changed in any of its files, so its picture is only shown until a new one is ready.
    is_of_script: bool,
}

impl Leaf {
    pub fn of(subject: &Subject, folders: &Folders) -> Option<Self> {
        let storage = &*folders.storage;
        let (name, is_of_script) = match subject {
            Subject::Source(path) if Bundle::is_source(path, storage) => {
                (format!("{:?}", storage.real(path).ok()?), true)
            }
            Subject::Source(path) => {
                (format!("{:?} {:?}", storage.real(path).unwrap_or(path.clone()), storage.stamp(path)), false)
            }
            Subject::Preset(sketch, _) if sketch.script.is_some() => return None,
            Subject::Preset(sketch, preset) => {
                (format!("{}: {:?}", sketch.name, preset.map(|preset| preset.name)), false)
            }
        };
        // Another book may have a sketch of the same name.
        let name = checksum(format!("{:?} {name}", std::env::current_exe().ok()?).as_bytes());
        let path = folders.data.as_ref()?.join("pictures").join(name + ".png");
        Some(Self { folders: folders.clone(), path, is_of_script })
    }

    /// Its picture, and whether that is as good as one drawn now, `side` pixels long.
    pub fn read(&self, side: u32) -> Option<(Thumbnail, bool)> {
        let storage = &*self.folders.storage;
        let colors = Photo::checked_colors(&storage.read(&self.path, MOST_BYTES).ok()?).ok()?;
        let size = Size { width: colors.width(), height: colors.height() };
        let built = storage.stamp(&std::env::current_exe().ok()?)?.modified;
        let is_sharp = 4 * size.width.max(size.height) >= 3 * side;
        let is_good = is_sharp && !self.is_of_script && storage.stamp(&self.path)?.modified >= built;
        Some((Thumbnail { size, pixels: colors.as_chunks().0.to_vec(), traits: Default::default() }, is_good))
    }

    /// The oldest of the others make room for it.
    pub fn write(&self, Thumbnail { size, pixels, .. }: &Thumbnail) -> Result<()> {
        let (storage, mut png) = (&*self.folders.storage, Vec::new());
        PngEncoder::new(&mut png)
            .write_image(pixels.as_flattened(), size.width, size.height, ExtendedColorType::Rgba8)
            .context(|| "cannot make a PNG")?;
        storage.write(&self.path, &png, Existing::Replace)?;
        let mut all = storage.list(&self.path.with_file_name(""));
        all.sort_by_cached_key(|path| Reverse(storage.stamp(path).map(|stamp| stamp.modified)));
        Ok(all.iter().skip(MOST_KEPT).try_for_each(|path| storage.remove(path))?)
    }
}
