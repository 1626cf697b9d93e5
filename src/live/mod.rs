//! A sketch that is being played: its timeline, its journal and its exports. The window only shows this.

pub mod engine;
pub mod folders;
pub mod handover;
pub mod journal;
pub mod rig;
pub mod snapshots;
pub mod studio;
pub mod tasks;
pub mod timeline;

use self::folders::Folders;
use crate::Book;
use crate::take::Take;
use crate::take::origin::Origin;
use crate::take::size::Size;

/// What the window starts with.
pub struct Launch {
    pub book: Book,
    /// `None` is the gallery.
    pub opening: Option<Opening>,
    pub size: Option<Size>,
    pub folders: Folders,
}

pub struct Opening {
    pub origin: Origin,
    pub take: Take,
    /// How many frames to skip.
    pub at: u64,
    pub paused: bool,
}

impl Opening {
    pub fn new(origin: Origin, take: Take) -> Self {
        Self { origin, take, at: 0, paused: false }
    }
}
