//! A sound file, made ready to play at any pitch.

use std::fmt::{self, Debug};
use std::num::NonZero;
use std::sync::Arc;

use super::stream::{self, Stream};
use crate::error::{Result, fail};
use crate::io::{Disk, MEGABYTE, convert};
use crate::params::{Asset, Bytes, TakeFormat, load};

const BUILT_IN: [(&str, &[u8]); 4] = [
    ("pluck", include_bytes!("../../sounds/pluck.flac")),
    ("bell", include_bytes!("../../sounds/bell.flac")),
    ("wood", include_bytes!("../../sounds/wood.flac")),
    ("breath", include_bytes!("../../sounds/breath.flac")),
];

/// Only this much of a file is read, and only the first `KEPT_SECONDS` of its sound are kept.
const READ_SECONDS: usize = 120;
const KEPT_SECONDS: usize = 10;
const MOST_SAMPLES: usize = 50_000_000;
/// Whatever comes before the level first reaches this share of the peak is silence.
const ONSET: f32 = 0.02;
const PEAK: f32 = 0.9;

/// A sample to play notes with. Declare it with [`file`](crate::file()), or use a [`Voice`](crate::Voice).
#[derive(Clone)]
pub struct Sound {
    /// One channel, from the first sound on, scaled to `PEAK`.
    pub(crate) samples: Arc<[f32]>,
    pub(crate) sample_rate: NonZero<u32>,
}

impl Sound {
    /// `pluck`, `bell`, `wood`, `breath`, or the path of a file. A sketch must not call this, but declare a parameter.
    ///
    /// ```
    /// let bell = wanderbook::Sound::open("bell")?;
    /// let seconds = bell.samples().len() as f64 / f64::from(bell.sample_rate().get());
    /// assert!(seconds > 0.5);
    /// # Ok::<(), wanderbook::Error>(())
    /// ```
    pub fn open(name: &str) -> Result<Self> {
        load(name, &Disk)
    }

    /// All of a file, as loud as it is: its left and right, or else its channels as one.
    pub(crate) fn whole(bytes: &[u8], format: TakeFormat) -> Result<Vec<Self>> {
        let (interleaved, channels, sample_rate) = read(bytes, format, usize::MAX)?;
        if interleaved.len() == MOST_SAMPLES {
            fail!(
                "this sound is too long: the limit is {} million samples, or 8 minutes in stereo",
                MOST_SAMPLES / 1_000_000
            );
        }
        let frames = || interleaved.chunks_exact(channels);
        let side = |pick: &dyn Fn(&[f32]) -> f32| Self {
            samples: frames().map(|frame| pick(frame).clamp(-1.0, 1.0)).collect(),
            sample_rate,
        };
        Ok(match channels {
            2 => vec![side(&|frame| frame[0]), side(&|frame| frame[1])],
            _ => vec![side(&|frame| frame.iter().sum::<f32>() / channels as f32)],
        })
    }

    /// One channel, from −1 to 1, without the silence before it.
    pub fn samples(&self) -> &[f32] {
        &self.samples
    }

    /// How many of them make a second.
    pub fn sample_rate(&self) -> NonZero<u32> {
        self.sample_rate
    }
}

impl Debug for Sound {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Sound({} samples at {} Hz)", self.samples.len(), self.sample_rate)
    }
}

impl Asset for Sound {
    const NOUN: &str = "sound";
    const MAX_BYTES: u64 = 256 * MEGABYTE;
    const ENDINGS: &[&str] = &["wav", "flac", "ogg", "oga", "mp3", "m4a", "aiff", "aif", "aifc", "caf"];

    fn names() -> Vec<&'static str> {
        BUILT_IN.map(|(name, _)| name).into()
    }

    fn built_in(name: &str) -> Result<Self> {
        Self::decode(BUILT_IN.iter().find(|(known, _)| *known == name).map_or(&[], |(_, bytes)| bytes))
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        let (interleaved, channels, sample_rate) = read(bytes, TakeFormat::NEWEST, READ_SECONDS)?;
        let mono = one_channel(&interleaved, channels);
        let peak = peak(mono.iter().copied());
        if peak < 1e-5 {
            fail!("this sound is silent");
        }
        let sounding = mono.iter().skip_while(|sample| sample.abs() < ONSET * peak);
        let samples =
            sounding.take(KEPT_SECONDS * sample_rate.get() as usize).map(|sample| sample * PEAK / peak).collect();
        Ok(Self { samples, sample_rate })
    }

    fn convert(bytes: &[u8]) -> Result<Option<Bytes>> {
        Ok(convert::to_flac(bytes, READ_SECONDS)?.map(|flac| (flac, "flac")))
    }
}

/// Interleaved samples, how many channels they are of, and their rate.
type Decoded = (Vec<f32>, usize, NonZero<u32>);

fn read(bytes: &[u8], format: TakeFormat, seconds: usize) -> Result<Decoded> {
    stream::read(bytes, format, |Stream { samples, channels, sample_rate, .. }| {
        let most = seconds.saturating_mul(channels.saturating_mul(sample_rate.get() as usize)).min(MOST_SAMPLES);
        let finite = |sample: f32| if sample.is_finite() { sample.clamp(-1e6, 1e6) } else { 0.0 };
        Ok((samples.take(most).map(finite).collect(), channels, sample_rate))
    })
}

fn peak(samples: impl Iterator<Item = f32>) -> f32 {
    samples.fold(0.0, |peak, sample| peak.max(sample.abs()))
}

fn one_channel(interleaved: &[f32], channels: usize) -> Vec<f32> {
    let frames = || interleaved.chunks_exact(channels);
    let summed: Vec<f32> = frames().map(|frame| frame.iter().sum()).collect();
    // Channels in opposite phase cancel out, so then the first stands for all.
    if peak(summed.iter().copied()) < 0.1 * peak(frames().map(|frame| frame[0])) {
        return frames().map(|frame| frame[0]).collect();
    }
    summed
}
