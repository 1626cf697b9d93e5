//! What a file is for, when the user drops it on an open sketch.

use std::path::Path;

use super::setup::Setup;
use crate::error::Result;
use crate::io::files;
use crate::math::FRAMES_PER_SECOND;
use crate::params::{Asset, FileKind, Given, Kind, Loader, color_list};
use crate::sketch::Definition;
use crate::sound::Song;
use crate::take::holds_take;

/// In frames. A longer sound that is dropped on the window is a song.
const LONGEST_SAMPLE: u64 = 12 * FRAMES_PER_SECOND;

pub enum Dropped {
    /// A take, or a sketch. So is a file that nothing else has a use for, whose error then says what can be opened.
    Source,
    Song,
    /// For the parameter with this index.
    Param(usize),
}

impl Dropped {
    pub fn of(path: &Path, sketch: &Definition, setup: &Setup) -> Result<Self> {
        let (ending, storage) = (files::ending(path), &*setup.folders.storage);
        let is_among = |endings: &[&str]| endings.contains(&ending.as_str());
        let kinds = || sketch.params.iter().map(|param| &param.kind);
        let as_file = kinds().position(|kind| matches!(kind, Kind::File(kind) if is_among(kind.endings)));
        let as_colors = kinds().position(|kind| matches!(kind, Kind::Palette(_)) && is_among(&color_list::ENDINGS));

        if is_among(Song::ENDINGS) {
            let Some(index) = as_file else { return Ok(Self::Song) };
            let given = Given::Text(path.to_string_lossy().into());
            let song = Loader::new(storage).load(&FileKind::of::<Song>(), &given)?;
            let is_long = song.content.downcast_ref().is_some_and(|song: &Song| song.frames() > LONGEST_SAMPLE);
            return Ok(if is_long { Self::Song } else { Self::Param(index) });
        }
        // A picture may be a photograph or carry a take, and a .toml may be a level, an agent or a take.
        Ok(match as_file.or(as_colors) {
            Some(index) if !holds_take(path, storage) => Self::Param(index),
            _ => Self::Source,
        })
    }
}
