//! What a session starts with.

use crate::io::Existing;
use crate::math::Size;
use crate::take::{Source, Take};

pub struct Opening {
    pub source: Source,
    pub take: Take,
    /// How many frames to skip.
    pub at: u64,
    pub paused: bool,
    /// What to do about a file where the user wants the take.
    pub existing_take: Existing,
}

impl Opening {
    pub fn new(source: Source, take: Take) -> Self {
        Self { source, take, at: 0, paused: false, existing_take: Existing::Keep }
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
