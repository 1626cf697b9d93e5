//! What a sketch plays.

use std::ops::Range;

use super::Sound;
use super::effects::Routing;

/// A sound at a pitch, for [`Frame::play`](crate::Frame::play).
#[derive(Debug, Clone)]
#[must_use]
pub struct Note {
    pub(crate) sound: Sound,
    pub(crate) rate: f64,
    pub(crate) gain: f64,
    pub(crate) pan: f64,
    pub(crate) hold: Option<Hold>,
}

/// A note that sounds only while every frame plays it again, and follows its rate, gain and pan meanwhile. So there is
/// nothing to stop when a take is paused, and nothing to start when it is sought.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Hold {
    /// The same in each frame.
    pub id: u32,
    /// In samples. A wave has none, and goes on from wherever it is.
    pub position: Option<f64>,
    /// The samples that it goes round.
    pub repeats: Option<Range<f64>>,
    /// Unless it goes straight to the speakers.
    pub routing: Option<Routing>,
}

impl Note {
    /// Higher by this many semitones, or lower if negative.
    pub fn transposed(self, semitones: f64) -> Self {
        Self { rate: self.rate * libm::exp2(semitones / 12.0), ..self }
    }

    /// This many times as loud.
    pub fn louder(self, factor: f64) -> Self {
        Self { gain: self.gain * factor, ..self }
    }

    /// Placed between the left speaker, at −1, and the right, at 1.
    pub fn panned(self, pan: f64) -> Self {
        Self { pan, ..self }
    }

    /// The sample that it plays.
    pub fn sound(&self) -> &Sound {
        &self.sound
    }

    /// How fast it plays the sample: 2 is an octave up.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// How loud it is, from 0 to 1.
    pub fn gain(&self) -> f64 {
        self.gain
    }

    /// Where it is, from −1 on the left to 1 on the right.
    pub fn pan(&self) -> f64 {
        self.pan
    }
}
