//! A take's file that is played again whenever the user edits it.

use std::path::PathBuf;

use super::keeper::Keeper;
use super::setup::{FrontEnd, Setup};
use crate::io::{Stamp, Storage};
use crate::take::Source;

#[derive(Clone)]
pub struct Watched {
    pub source: Source,
    stamp: Option<Stamp>,
    /// Whether the live take was in it until it was edited.
    pub was_live: bool,
}

impl Watched {
    /// `None` if it is no take, or if it is the one that we write, since our own writing is no edit.
    /// Nothing can edit a page's files.
    pub fn of(source: Source, setup: &Setup, keeper: &Keeper) -> Option<Self> {
        let storage = &*setup.folders.storage;
        if setup.front_end == FrontEnd::Page
            || !source.is_take(&setup.catalog, storage)
            || keeper.writes_to(&source.path)
        {
            return None;
        }
        Some(Self { stamp: storage.stamp(&source.path), source, was_live: false })
    }

    /// The live take's file, which the user has just edited.
    pub fn once_live(path: PathBuf) -> Self {
        Self { source: Source::of(path), stamp: None, was_live: true }
    }

    /// Whether it has changed since the last call.
    pub fn has_changed(&mut self, storage: &dyn Storage) -> bool {
        let stamp = storage.stamp(&self.source.path);
        // While an editor is replacing the file, it may be missing for a moment.
        if stamp.is_none() || stamp == self.stamp {
            return false;
        }
        self.stamp = stamp;
        true
    }
}
