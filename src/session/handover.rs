//! The moment that one build of a sketch leaves for the next, under `watch`.
//!
//! It is a take that lists only what the user changed, so that a default edited in the source takes effect.

use std::path::Path;

use super::opening::{Arrival, Opening};
use super::timeline::Timeline;
use crate::error::Result;
use crate::io::{Existing, Storage, files};
use crate::params::Loader;
use crate::sketch::Catalog;
use crate::take::{MOST_TAKE_BYTES, Source, Take, parse};

pub fn write(timeline: &Timeline, paused: bool, path: &Path, storage: &dyn Storage) -> Result<()> {
    let take = &timeline.take;
    let heading = take.heading_without(Some(timeline.length.max(1)), &Take::with_defaults(&take.sketch, 0)?.values);
    let (state, at) = (if paused { "paused" } else { "playing" }, timeline.position());
    take.copy_files(&take.events, files::folder_of(path), storage)?;
    let text = format!("# {state} {at}\n{heading}{}", take.events_text(&take.events));
    storage.write(path, text.as_bytes(), Existing::Replace)
}

pub fn read(catalog: &Catalog, path: &Path, storage: &dyn Storage) -> Result<Opening> {
    let (text, mut loader) = (storage.read_text(path, MOST_TAKE_BYTES)?, Loader::beside(path, storage));
    loader.forgiving = true;
    let opened = parse(catalog, &text, &mut loader)?;
    let at = text.split_whitespace().nth(2).and_then(|at| at.parse().ok()).unwrap_or(0);
    let opening = Opening::new(Source::of(&opened.take.sketch.name), opened);
    Ok(Opening { at, paused: text.starts_with("# paused"), arrival: Arrival::Fresh, ..opening })
}
