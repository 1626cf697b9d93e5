//! What a front end lends a session.

use super::folders::Folders;
use super::timeline::Hints;
use super::wiring::Wiring;
use crate::math::Size;
use crate::sketch::Catalog;

/// A front end's way to run work elsewhere, such as on a thread.
pub type Spawn = fn(Box<dyn FnOnce() + Send>);

pub struct Setup {
    pub catalog: Catalog,
    pub folders: Folders,
    pub front_end: FrontEnd,
    /// How many pixels there are for the picture.
    pub room: Size,
    /// The size of the monitor, if it is known.
    pub monitor: Option<Size>,
    /// Without one, exports take turns with the sketch.
    pub spawn: Option<Spawn>,
    /// The panel can change it, and the front end then follows.
    pub wiring: Wiring,
}

impl Setup {
    pub fn hints(&self) -> Hints {
        match self.front_end {
            _ if self.wiring.has_projector => Hints::LeftOut,
            FrontEnd::Window => Hints::Drawn,
            FrontEnd::Page => Hints::Lifted,
        }
    }
}

/// The panel offers only what its front end can do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum FrontEnd {
    Window,
    /// It has no folders to save into, so each export is a download that the page makes.
    Page,
}
