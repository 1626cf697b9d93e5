//! What the window does for each frame, without the window, for benchmarks.

use std::time::Duration;

use super::timeline::{Hints, Timeline};
use crate::error::Result;
use crate::math::Size;
use crate::sound::{Mixer, SAMPLES_PER_FRAME};
use crate::take::Run;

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
