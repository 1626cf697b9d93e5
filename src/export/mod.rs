//! Turning a take into files, with no window. Each format has its own file.

pub mod batch;
mod bleed;
mod camera;
mod cores;
mod finish;
mod formats;
mod frames;
mod framing;
mod gif;
mod job;
mod jpeg;
pub mod machine;
mod midi;
mod output;
pub mod page;
pub mod paper_size;
mod pdf;
mod plot;
mod plot_files;
mod plot_settings;
mod png;
mod receipt;
pub mod reel;
mod rendering;
mod seam;
pub mod sheet;
mod shot;
mod still;
mod still_file;
mod svg;
mod text;
mod tiff;
pub mod traits_table;
mod vector;
mod video;
mod wav;
mod workers;
mod writer;

use std::io::Write;

pub use self::finish::Finish;
pub use self::framing::Trimming;
pub use self::job::Job;
pub use self::output::{Format, Output};
pub use self::plot_settings::{Pens, PlotSettings};
pub use self::rendering::{Growth, Outcome, Rendering};
use self::shot::Shot;
pub use self::workers::Threads;
use crate::error::Result;
use crate::sketch::Surface;

/// One format, fed frame by frame. It knows nothing of files: `out` is the same at every call, and may be anything.
trait Export: Send {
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

    /// Refuses a drawing that has outgrown the format's limit. It is asked after every frame, from 0 on.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    fn frame(&mut self, _shot: &mut Shot, _out: &mut dyn Write) -> Result<()> {
        Ok(())
    }

    /// `last` is the last frame once more.
    fn finish(self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()>;
}
