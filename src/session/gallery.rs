//! What a front end shows before any sketch is open.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use crate::error::Result;
use crate::export::Finish;
use crate::export::sheet::Thumbnail;
use crate::io::{MEGABYTE, Progress, Storage, files};
use crate::math::Size;
use crate::sketch::{Catalog, Definition, Preset};
use crate::take::{Shape, Source, Take, USUAL_FRAMES};

const MOST_OWN: usize = 48;
const MOST_LOOKED_AT: usize = 500;
/// A picture shows what there is after playing for this long.
pub const PATIENCE: Duration = Duration::from_secs(3);

/// What a small picture is to be of.
#[derive(Clone)]
pub enum Subject {
    /// A sketch, or a take.
    Source(PathBuf),
    /// `None` is the defaults.
    Preset(Arc<Definition>, Option<Preset>),
}

impl Subject {
    pub fn take(&self, catalog: &Catalog, storage: &dyn Storage) -> Result<Take> {
        let source = match self {
            Self::Preset(sketch, preset) => return Take::with_defaults(sketch, 1)?.as_preset(*preset),
            Self::Source(path) => Source::of(path),
        };
        if source.is_take(catalog, storage) {
            return Ok(source.open(catalog, Shape::Usual, storage)?.take);
        }
        let take = Source { seed: Some(1), ..source }.open(catalog, Shape::Usual, storage)?.take;
        // A sketch that waits for the user shows itself better with its preset `demo`.
        match take.sketch.preset("demo") {
            Ok(demo) => take.as_preset(Some(demo)),
            Err(_) => Ok(take),
        }
    }

    /// A take at its end, or a sketch after ten seconds, as far as there is time for.
    pub fn picture(
        &self,
        catalog: &Catalog,
        storage: &dyn Storage,
        room: Size,
        progress: &Progress,
    ) -> Result<Thumbnail> {
        let take = self.take(catalog, storage)?;
        let start = Instant::now();
        let frames =
            (0..take.frames.unwrap_or(USUAL_FRAMES)).take_while(|&frame| frame == 0 || start.elapsed() < PATIENCE);
        Thumbnail::of(&take, frames, room, Finish::default(), progress)
    }
}

/// The p5.js sketches in a folder, each with its name.
pub fn own_sketches(folder: &Path, storage: &dyn Storage) -> Vec<(String, PathBuf)> {
    let is_sketch = |path: &Path| {
        let text = || storage.read_text(path, MEGABYTE).unwrap_or_default();
        files::ending(path) == "js" && ["setup", "createCanvas("].iter().all(|word| text().contains(word))
    };
    let mut found = storage.list(folder);
    found.sort();
    let found =
        found.into_iter().take(MOST_LOOKED_AT).filter(|path| is_sketch(path) || is_sketch(&path.join("sketch.js")));
    found.take(MOST_OWN).map(|path| (files::stem(&path), path)).collect()
}
