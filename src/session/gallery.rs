//! What a front end shows before any sketch is open.

use std::path::PathBuf;

use chrono::{DateTime, Local};

use super::Folders;
use super::journal::IDLE;
use crate::error::Result;
use crate::export::Finish;
use crate::export::sheet::thumbnail;
use crate::io::{Disk, Progress};
use crate::math::Size;
use crate::raster::Pixel;
use crate::sketch::{Catalog, Start};
use crate::take::{Take, USUAL_FRAMES};

const MOST_RECENT: usize = 12;

/// A sketch after ten seconds. One that waits for the user shows itself better with its preset `demo`.
pub fn cover(catalog: &Catalog, name: &str, size: Size) -> Result<Vec<Pixel>> {
    let sketch = catalog.find(name, Start::usual(1))?;
    let mut take = Take::with_defaults(&sketch, 1)?;
    sketch.preset("demo").map_or(Ok(()), |demo| take.apply(demo, &Disk))?;
    thumbnail(&take, USUAL_FRAMES, size, Finish::default(), &Progress::default())
}

/// Each with a label, newest first.
pub fn recent_takes(folders: &Folders) -> Vec<(String, PathBuf)> {
    let takes = folders.takes().map(|folder| folders.newest_first(&folder)).unwrap_or_default();
    let labelled = takes.into_iter().take(MOST_RECENT).map(|(time, path)| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let dated = stem.split(IDLE).next().unwrap_or_default();
        let name = dated.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '-');
        (format!("{name}, {}", DateTime::<Local>::from(time).format("%-d %b %H:%M")), path)
    });
    labelled.collect()
}
