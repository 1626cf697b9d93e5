//! What a script's microphone hears.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use super::{Music, SAMPLE_RATE, SAMPLES_PER_FRAME, Song};
use crate::math::FRAMES_PER_SECOND;

/// The root mean square at which a room's level, bass, mid and treble are full. Music has less in each band than in the one below.
pub const FULL_LEVELS: [f64; 4] = [0.35, 0.3, 0.18, 0.07];

/// In hertz, for each band. Each fits a frame a whole number of times, so a frame's loudness is exact.
const TONES: [&[f64]; 3] =
    [&[60.0, 120.0, 180.0], &[360.0, 720.0, 1260.0, 2100.0], &[3600.0, 5400.0, 8100.0, 12_000.0]];

/// One frame of each band's tones, with a root mean square of 1.
static CHORDS: LazyLock<[Vec<f64>; 3]> = LazyLock::new(|| {
    TONES.map(|tones| {
        let sum = |seconds: f64| tones.iter().map(|hertz| libm::sin(TAU * hertz * seconds)).sum::<f64>();
        let scale = (2.0 / tones.len() as f64).sqrt();
        (0..SAMPLES_PER_FRAME).map(|sample| scale * sum(sample as f64 / f64::from(SAMPLE_RATE))).collect()
    })
});

#[derive(Clone, Default)]
pub enum Audible {
    #[default]
    Nothing,
    /// From so many frames in.
    Song(Song, u64),
    /// A take has only a room's levels. So that a replay hears the same, a script always gets tones that are as loud.
    Room(Music),
}

impl Audible {
    /// So many samples after the take's start.
    pub fn at(&self, sample: f64) -> f32 {
        match self {
            Self::Nothing => 0.0,
            Self::Song(song, from) => {
                song.at(sample / f64::from(SAMPLE_RATE) + *from as f64 / FRAMES_PER_SECOND as f64)
            }
            Self::Room(music) => {
                let [all, bands @ ..]: [f64; 4] = std::array::from_fn(|band| music.all()[band] * FULL_LEVELS[band]);
                let together = bands.iter().map(|band| band * band).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
                let place = sample.rem_euclid(SAMPLES_PER_FRAME as f64) as usize;
                bands.iter().zip(&*CHORDS).map(|(band, chord)| all * band / together * chord[place]).sum::<f64>() as f32
            }
        }
    }
}
