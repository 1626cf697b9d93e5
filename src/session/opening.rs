//! What a session starts with.

use std::path::PathBuf;

use super::live::Backing;
use super::reloader::OnEdit;
use crate::io::Existing;
use crate::math::Size;
use crate::take::{Opened, Source, Take};

pub struct Opening {
    pub source: Source,
    pub take: Take,
    pub arrival: Arrival,
    /// How many frames to skip.
    pub at: u64,
    pub paused: bool,
    /// What to do about a file where the user wants the take.
    pub existing_take: Existing,
    pub on_edit: OnEdit,
    /// What goes on from the sketch before.
    pub backing: Option<Backing>,
}

impl Opening {
    pub fn new(source: Source, opened: Opened) -> Self {
        let arrival = Arrival::of(&source, &opened);
        Self {
            source,
            take: opened.take,
            arrival,
            at: 0,
            paused: false,
            existing_take: Existing::Keep,
            on_edit: OnEdit::Replay,
            backing: None,
        }
    }
}

/// Where a take has come from, which decides where it is written.
#[derive(Debug, Clone, PartialEq)]
pub enum Arrival {
    /// It is nowhere else, and gets a file at once.
    Fresh,
    /// This file or link has it. It gets a file of its own only once it is touched.
    Viewed(PathBuf),
    /// It goes on in this file, if that can be done by adding to it.
    Resumed(PathBuf),
}

impl Arrival {
    pub fn of(source: &Source, opened: &Opened) -> Self {
        let is_as_stored = opened.take.frames.is_some() && !opened.seed_is_fresh && !source.is_altered();
        if is_as_stored { Self::Viewed(source.path.clone()) } else { Self::Fresh }
    }
}

/// How much of the screen a front end is to take.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Screen {
    Window(Option<Size>),
    Full,
    /// The full screen, whose shape a sketch that starts afresh also takes.
    Filled,
}
