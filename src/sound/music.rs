//! How loud a song is in each frame: all of it, and in three bands. Only arithmetic is used, so every machine agrees.

use std::f64::consts::{SQRT_2, TAU};

use super::tape::Sides;
use crate::math::FRAMES_PER_SECOND;

/// In hertz: where the bass ends, and where the treble begins.
const CROSSOVERS: [f64; 2] = [250.0, 3000.0];
/// What is left of a level a frame later. It falls this slowly so that a beat can be seen.
pub const RELEASE: f64 = 0.8;
/// A band that never has this share of the song's peak is only what leaks from the others, and is not raised to full.
const WEAKEST_BAND: f64 = 0.06;

/// How loud the song, or under `--listen` the room, is in this frame. Each is 0 in silence or with no song, and 1 where it is loudest.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Music {
    /// All of it.
    pub level: f64,
    /// What is below 250 Hz.
    pub bass: f64,
    /// What is between.
    pub mid: f64,
    /// What is above 3,000 Hz.
    pub treble: f64,
}

impl Music {
    pub(crate) fn of(levels: [u8; 4]) -> Self {
        let [level, bass, mid, treble] = levels.map(|level| f64::from(level) / 255.0);
        Self { level, bass, mid, treble }
    }

    pub(crate) fn all(self) -> [f64; 4] {
        [self.level, self.bass, self.mid, self.treble]
    }
}

/// Parts a sound into what is below and above a frequency, each through two Butterworth filters.
struct Crossover {
    feedback: [f64; 2],
    /// For the low side and the high: the filter's own weights, and each pass's memory.
    sides: [([f64; 3], [[f64; 2]; 2]); 2],
}

impl Crossover {
    fn new(hertz: f64, sample_rate: f64) -> Self {
        let (sine, cosine) = libm::sincos(TAU * (hertz / sample_rate).min(0.45));
        let scale = 1.0 + sine / SQRT_2;
        let side = |sign: f64| ([0.5, sign, 0.5].map(|weight| weight * (1.0 - sign * cosine) / scale), [[0.0; 2]; 2]);
        Self { feedback: [-2.0 * cosine / scale, (2.0 - scale) / scale], sides: [side(1.0), side(-1.0)] }
    }

    #[inline]
    fn part(&mut self, sample: f64) -> [f64; 2] {
        self.sides.each_mut().map(|(weights, passes)| {
            passes.iter_mut().fold(sample, |input, memory| {
                // The trifle keeps silence out of the subnormal numbers, which are slow.
                let output = weights[0] * input + memory[0] + 1e-20;
                *memory = [
                    weights[1] * input - self.feedback[0] * output + memory[1],
                    weights[2] * input - self.feedback[1] * output,
                ];
                output
            })
        })
    }
}

/// Measures a sound as it goes by.
pub struct Meter {
    crossovers: [Crossover; 2],
    energy: [f64; 4],
    /// Of the samples since the last reading.
    pub count: u32,
}

impl Meter {
    pub fn new(sample_rate: u32) -> Self {
        Self {
            crossovers: CROSSOVERS.map(|hertz| Crossover::new(hertz, sample_rate.into())),
            energy: [0.0; 4],
            count: 0,
        }
    }

    #[inline]
    pub fn add(&mut self, sample: f64) {
        let [bass, rest] = self.crossovers[0].part(sample);
        let [mid, treble] = self.crossovers[1].part(rest);
        self.energy.iter_mut().zip([sample, bass, mid, treble]).for_each(|(energy, part)| *energy += part * part);
        self.count += 1;
    }

    /// The root mean square since the last reading: of all of it, and of the bass, mid and treble.
    pub fn read(&mut self) -> [f64; 4] {
        let count = f64::from(std::mem::take(&mut self.count).max(1));
        std::mem::take(&mut self.energy).map(|energy| (energy / count).sqrt())
    }
}

/// For each frame, the level, bass, mid and treble, from 0 to 255.
pub fn measure(samples: impl Iterator<Item = Sides>, sample_rate: u32) -> Vec<[u8; 4]> {
    let start = |frame: u64| (frame * u64::from(sample_rate) / FRAMES_PER_SECOND) as usize;
    let (mut samples, mut meter, mut held) = (samples.fuse().peekable(), Meter::new(sample_rate), [0.0; 4]);
    let loudness = |frame: u64| {
        samples.peek()?;
        for [left, right] in samples.by_ref().take(start(frame + 1) - start(frame)) {
            meter.add(f64::from(left) + f64::from(right));
        }
        let now = meter.read();
        held = std::array::from_fn(|band| now[band].max(RELEASE * held[band]));
        Some(held)
    };
    let frames: Vec<[f64; 4]> = (0..).map_while(loudness).collect();
    let peaks = [0, 1, 2, 3].map(|band| frames.iter().map(|frame| frame[band]).fold(1.0, f64::max));
    let scaled = |frame: &[f64; 4]| {
        [0, 1, 2, 3].map(|band| (255.0 * frame[band] / peaks[band].max(WEAKEST_BAND * peaks[0]) + 0.5) as u8)
    };
    frames.iter().map(scaled).collect()
}
