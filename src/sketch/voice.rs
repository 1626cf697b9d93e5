//! From a height on the canvas to a note in tune.

use crate::math::{FRAMES_PER_SECOND, Point};
use crate::params::{choice, file, number, params};
use crate::sketch::Frame;
use crate::sound::{Note, Scale, Sound};

params! {
    /// The parameters `sound`, `scale` and `volume`. Add them to a sketch with `voice: Voice = group()`.
    pub struct Voice {
        /// The sample that plays: built in, or a WAV, FLAC, Ogg, MP3, M4A, AIFF or CAF file.
        sound: Sound = file("pluck").section("sound"),
        /// The notes that the pitch keeps to.
        scale: Scale = choice(Scale::Pentatonic),
        /// How loud it is.
        volume: f64 = number(0.5, 0.0..=1.0),
    }
}

impl Voice {
    /// The playback rate for a `height` from 0 to 1: three octaves, from 0.5 to 4.
    pub fn rate(&self, height: f64) -> f64 {
        self.scale.rate(height)
    }

    /// A soft note for a `height` from 0 to 1.
    pub fn note(&self, height: f64) -> Note {
        let rate = self.rate(height);
        // The ear takes high notes for louder ones.
        Note { sound: self.sound.clone(), rate, gain: 0.4 * self.volume / rate.sqrt().sqrt(), pan: 0.0, hold: None }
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
