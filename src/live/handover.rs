//! The moment that one build of a sketch leaves for the next, under `watch`.
//!
//! It is a take that lists only what the user changed, so that a default edited in the source takes effect.

use std::path::Path;

use super::Opening;
use super::timeline::Timeline;
use crate::files::{self, Existing};
use crate::sketch::asset::Loader;
use crate::take::Take;
use crate::take::origin::Origin;
use crate::take::read::{self, MOST_TAKE_BYTES};
use crate::{Book, Result};

pub fn write(timeline: &Timeline, paused: bool, path: &Path) -> Result<()> {
    let take = &timeline.take;
    let heading = take.heading_without(Some(timeline.length.max(1)), &Take::with_defaults(&take.page, 0)?.values);
    let (state, at) = (if paused { "paused" } else { "playing" }, timeline.seeking.unwrap_or(timeline.player.played));
    take.copy_files(&take.events, files::folder_of(path))?;
    files::write(
        path,
        format!("# {state} {at}\n{heading}{}", take.events_text(&take.events)).as_bytes(),
        Existing::Replace,
    )
}

pub fn read(book: &Book, path: &Path) -> Result<Opening> {
    let (text, mut loader) = (files::text(&files::read(path, MOST_TAKE_BYTES)?)?, Loader::beside(path));
    loader.forgiving = true;
    let take = read::parse(book, &text, &mut loader)?.take;
    let at = text.split_whitespace().nth(2).and_then(|at| at.parse().ok()).unwrap_or(0);
    Ok(Opening { at, paused: text.starts_with("# paused"), ..Opening::new(Origin::of(take.page.name), take) })
}
