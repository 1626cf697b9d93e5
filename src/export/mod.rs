//! Turning a take into files, with no window. Each format has its own file.

mod frames;
mod gif;
pub(crate) mod job;
pub(crate) mod output;
pub(crate) mod paper_size;
pub(crate) mod plot;
mod png;
pub(crate) mod raster;
pub(crate) mod sheet;
mod shot;
mod still;
mod svg;
mod text;
mod video;
mod wav;
mod workers;

use self::shot::Shot;
use crate::Result;
use crate::sketch::shape::Surface;

/// One output, fed frame by frame. Dropped before it finishes, it leaves no broken file.
trait Export {
    /// Whether it will ask for [`Shot::picture`].
    fn needs_pixels(&self) -> bool {
        false
    }

    /// Whether it will read [`Shot::sound`].
    fn needs_sound(&self) -> bool {
        false
    }

    /// Where it wants the paper's marks, from frame 0 on.
    fn paper(&mut self) -> Option<&mut dyn Surface> {
        None
    }

    fn frame(&mut self, _shot: &mut Shot) -> Result<()> {
        Ok(())
    }

    /// `last` is the last frame once more.
    fn finish(self: Box<Self>, last: &mut Shot) -> Result<()>;
}
