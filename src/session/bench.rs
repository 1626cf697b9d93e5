//! What the window does for each frame, without the window, for benchmarks.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::timeline::{FRAME, Hints, Timeline};
use super::{Command, Folders, FrontEnd, Opening, Session, Setup, Wiring};
use crate::error::Result;
use crate::io::Disk;
use crate::math::Size;
use crate::raster::Pixel;
use crate::sketch::Catalog;
use crate::sound::{Mixer, SAMPLES_PER_FRAME};
use crate::take::{Opened, Run, Source};

/// A take on a square canvas.
pub struct FrameBench {
    timeline: Timeline,
    mixer: Mixer,
}

impl FrameBench {
    /// Plays the run's take from its start, `side` pixels wide.
    pub fn new(run: &Run, side: u32) -> Result<Self> {
        let timeline = Timeline::new(run.take().clone(), Size { width: side, height: side }, &Default::default())?;
        Ok(Self { timeline, mixer: Mixer::default() })
    }

    /// Plays, mixes and draws one frame.
    pub fn frame(&mut self) -> Result<()> {
        self.timeline.step()?;
        self.timeline.player.notes.drain(..).for_each(|note| self.mixer.play(note));
        std::hint::black_box((0..SAMPLES_PER_FRAME).map(|_| self.mixer.advance()[0]).sum::<f32>());
        std::hint::black_box(self.timeline.picture(Hints::Drawn)).map(drop)
    }

    /// Goes to the moment after this many frames, and draws it.
    pub fn seek(&mut self, frames: u64) -> Result<()> {
        self.timeline.seek(frames)?;
        self.timeline.catch_up(Duration::MAX)?;
        std::hint::black_box(self.timeline.picture(Hints::Drawn)).map(drop)
    }
}

/// A whole session, which keeps its take in a file, on a clock that does not wait.
pub struct LiveBench {
    session: Session,
    now: Instant,
}

impl LiveBench {
    /// Plays the run's take live, `side` pixels wide.
    pub fn new(run: &Run, side: u32, folder: &Path) -> Result<Self> {
        let (take, room) = (run.take().clone(), Size { width: side, height: side });
        let catalog = Catalog { sketches: vec![Arc::clone(&take.sketch)], ..Catalog::default() };
        let folders = Folders {
            storage: Arc::new(Disk),
            saved: folder.into(),
            data: Some(folder.into()),
            take: None,
            handover: None,
        };
        let setup = Setup {
            catalog,
            folders,
            front_end: FrontEnd::Window,
            room,
            monitor: None,
            spawn: None,
            wiring: Wiring::NONE,
        };
        let opening = Opening::new(Source::of(&take.sketch.name), Opened { take, seed_is_fresh: false, warning: None });
        Ok(Self { session: Session::new(setup, opening)?, now: Instant::now() })
    }

    /// One message from a device.
    pub fn midi(&mut self, bytes: &[u8]) {
        self.session.obey(Command::Midi { bytes: bytes.into() });
    }

    /// Plays and draws one frame, and makes its panel.
    pub fn frame(&mut self) -> Vec<Pixel> {
        self.now += FRAME;
        self.session.tick(self.now);
        std::hint::black_box((self.session.take_beats(), self.session.status()));
        self.session.with_picture(|_, pixels| pixels.to_vec()).unwrap_or_default()
    }

    /// Where the take is written.
    pub fn take_file(&self) -> PathBuf {
        self.session.keeper.path().into()
    }
}
