//! From a height to a pitch in tune.

use crate::params::choices;

/// The lowest note is an octave below the sample's own pitch, and the highest two above.
const LOWEST_SEMITONE: f64 = -12.0;
const SEMITONES: f64 = 36.0;
/// As a MIDI note: the pitch of the built-in samples, which any other is taken to have too.
pub const MIDDLE_C: f64 = 60.0;

choices! {
    /// The notes that a pitch keeps to.
    ///
    /// ```
    /// use wanderbook::sound::Scale;
    ///
    /// assert_eq!([0.0, 0.34, 1.0].map(|height| Scale::Pentatonic.rate(height)), [0.5, 1.0, 4.0]);
    /// ```
    #[non_exhaustive]
    pub enum Scale {
        /// None: the pitch slides.
        Glide = "glide",
        /// Five notes that cannot clash.
        Pentatonic = "pentatonic",
        /// The major scale.
        Major = "major",
        /// The natural minor scale.
        Minor = "minor",
        /// Every semitone.
        Chromatic = "chromatic",
    }
}

impl Scale {
    /// The playback rate for a `height` from 0 to 1: three octaves, from 0.5 to 4.
    pub fn rate(self, height: f64) -> f64 {
        libm::exp2(self.nearest(LOWEST_SEMITONE + SEMITONES * height.clamp(0.0, 1.0)) / 12.0)
    }

    /// The height, from 0 to 1, of a MIDI note. One beyond the three octaves is moved into them, by whole octaves.
    ///
    /// ```
    /// use wanderbook::sound::Scale;
    ///
    /// assert_eq!([48, 66, 84, 90].map(Scale::height_of), [0.0, 0.5, 1.0, 30.0 / 36.0]);
    /// ```
    pub fn height_of(pitch: u8) -> f64 {
        let semitones = f64::from(pitch) - MIDDLE_C - LOWEST_SEMITONE;
        let octaves_off = ((semitones - semitones.clamp(0.0, SEMITONES)).abs() / 12.0).ceil();
        (semitones - 12.0 * octaves_off.copysign(semitones)) / SEMITONES
    }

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
