//! From a height on the canvas to a note in tune.

use crate::sketch::frame::FRAMES_PER_SECOND;
use crate::{Frame, Point, Sound, choice, choices, file, number, params};

/// The lowest note is an octave below the sample's own pitch, and the highest two above.
const LOWEST_SEMITONE: f64 = -12.0;
const SEMITONES: f64 = 36.0;

choices! {
    enum Scale { Glide = "glide", Pentatonic = "pentatonic", Major = "major", Minor = "minor", Chromatic = "chromatic" }
}

impl Scale {
    fn nearest(self, semitone: f64) -> f64 {
        let degrees: &[f64] = match self {
            Self::Glide => return semitone,
            Self::Chromatic => return semitone.round(),
            Self::Pentatonic => &[0.0, 2.0, 4.0, 7.0, 9.0, 12.0],
            Self::Major => &[0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0, 12.0],
            Self::Minor => &[0.0, 2.0, 3.0, 5.0, 7.0, 8.0, 10.0, 12.0],
        };
        let octave = 12.0 * (semitone / 12.0).floor();
        let notes = degrees.iter().map(|degree| octave + degree);
        notes.min_by(|a, b| (a - semitone).abs().total_cmp(&(b - semitone).abs())).unwrap_or(semitone)
    }
}

params! {
    /// The parameters `sound`, `scale` and `volume`. Add them to a sketch with `voice: Voice = group()`.
    pub struct Voice {
        /// The sample that plays: built in, or a WAV, FLAC, Ogg, MP3 or M4A file.
        sound: Sound = file("pluck"),
        /// The notes that the pitch keeps to.
        scale: Scale = choice(Scale::Pentatonic),
        /// How loud it is.
        volume: f64 = number(0.5, 0.0..=1.0),
    }
}

impl Voice {
    /// The playback rate for a `height` from 0 to 1: three octaves, from 0.5 to 4.
    pub fn rate(&self, height: f64) -> f64 {
        libm::exp2(self.scale.nearest(LOWEST_SEMITONE + SEMITONES * height.clamp(0.0, 1.0)) / 12.0)
    }

    /// A soft note for a `height` from 0 to 1.
    pub fn note(&self, height: f64) -> Note {
        let rate = self.rate(height);
        // The ear takes high notes for louder ones.
        Note { sound: self.sound.clone(), rate, gain: 0.4 * self.volume / rate.sqrt().sqrt(), pan: 0.0 }
    }

    /// A note that stands out from the one at the same `height`: louder, and an octave up.
    pub fn accent(&self, height: f64) -> Note {
        self.note(height).transposed(12.0).louder(1.6)
    }

    /// Plays on, four soft notes a second, at the pointer's height, or at `subject`'s until there is a pointer.
    pub fn follow(&self, subject: Point, frame: &mut Frame) {
        let at = frame.pointer.unwrap_or(subject);
        let pan = at.x / frame.bounds.size().x - 0.5;
        frame.play_on_beat(self.note(frame.bounds.height_of(at)).panned(pan), FRAMES_PER_SECOND / 4);
    }

    /// Whether the pitch slides, instead of keeping to the notes of a scale.
    pub fn glides(&self) -> bool {
        self.scale == Scale::Glide
    }
}

/// A sound at a pitch, for [`Frame::play`](crate::Frame::play).
#[derive(Debug, Clone)]
#[must_use]
pub struct Note {
    pub(crate) sound: Sound,
    pub(crate) rate: f64,
    pub(crate) gain: f64,
    pub(crate) pan: f64,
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
}
