//! What the window does for each frame, without the window, for benchmarks.

use std::time::Duration;

use super::timeline::Timeline;
use crate::sound::mixer::{Mixer, SAMPLES_PER_FRAME};
use crate::take::origin::Origin;
use crate::take::size::Size;
use crate::{Book, Result};

/// A sketch at seed 1, on a square canvas.
pub struct Rig {
    timeline: Timeline,
    mixer: Mixer,
}

impl Rig {
    /// `params` are as after `-p`, with spaces between.
    pub fn new(book: &Book, sketch: &str, params: &str, side: u32) -> Result<Self> {
        let origin = Origin {
            seed: Some(1),
            params: params.split_whitespace().map(String::from).collect(),
            ..Origin::of(sketch)
        };
        let timeline = Timeline::new(origin.open(book, None)?.take, Size::new(side.into(), side.into())?);
        Ok(Self { timeline, mixer: Mixer::default() })
    }

    /// Plays, mixes and draws one frame.
    pub fn frame(&mut self) {
        self.timeline.step();
        self.timeline.player.notes.drain(..).for_each(|note| self.mixer.play(note));
        std::hint::black_box((0..SAMPLES_PER_FRAME).map(|_| self.mixer.advance()[0]).sum::<f32>());
        std::hint::black_box(self.timeline.picture());
    }

    /// Goes to the moment after this many frames, and draws it.
    pub fn seek(&mut self, frames: u64) {
        self.timeline.seek(frames);
        self.timeline.catch_up(Duration::MAX);
        std::hint::black_box(self.timeline.picture());
    }
}
