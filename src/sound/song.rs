//! A long sound that plays beside a piece, from its first frame.

use std::sync::Arc;

use super::Sound;
use super::music::{Music, measure};
use super::stream::{self, Stream};
use super::tape::Tape;
use crate::error::{Result, fail};
use crate::io::{MEGABYTE, convert};
use crate::params::{Asset, Bytes, TakeFormat};

pub const MOST_SONG_MINUTES: usize = 60;
/// An hour at 48 kHz, which is 700 MB.
const MOST_SAMPLES: usize = MOST_SONG_MINUTES * 60 * 48_000;

#[derive(Clone)]
pub struct Song(pub(super) Arc<Decoded>);

pub struct Decoded {
    pub samples: Tape,
    pub sample_rate: u32,
    levels: Vec<[u8; 4]>,
    format: TakeFormat,
}

impl Song {
    pub fn frames(&self) -> u64 {
        self.0.levels.len() as u64
    }

    pub fn music(&self, frame: u64) -> Music {
        self.0.levels.get(frame as usize).copied().map(Music::of).unwrap_or_default()
    }

    /// Its two sides as one, so many seconds in.
    pub fn at(&self, seconds: f64) -> f32 {
        let place = seconds * f64::from(self.0.sample_rate);
        let [before, after] = [0, 1].map(|next| {
            let [left, right] =
                if place >= 0.0 { self.0.samples.at((place as usize).saturating_add(next)) } else { [0; 2] };
            (f32::from(left) + f32::from(right)) / 65_536.0
        });
        before + place.fract() as f32 * (after - before)
    }

    /// The newest format that reads its file as it was read.
    pub fn format(&self) -> TakeFormat {
        self.0.format
    }

    fn read(stream: Stream, format: TakeFormat) -> Result<Self> {
        let (mut decoded, channels, sample_rate) = (stream.samples, stream.channels, stream.sample_rate.get());
        let most = MOST_SAMPLES.min((sample_rate as usize).saturating_mul(MOST_SONG_MINUTES * 60));
        let is_said_to_be_long = stream.stated_seconds * f64::from(sample_rate) > most as f64;
        let mut next = || {
            let sides = match channels {
                2 => [decoded.next()?, decoded.next()?],
                _ => [(0..channels).map(|_| decoded.next()).sum::<Option<f32>>()? / channels as f32; 2],
            };
            Some(sides.map(|side| (side * 32_768.0) as i16))
        };
        let mut samples = Tape::default();
        let all = std::iter::from_fn(&mut next).take(if is_said_to_be_long { 0 } else { most + 1 });
        let levels = measure(all.inspect(|&sides| samples.push(sides)), sample_rate);
        if is_said_to_be_long || samples.len() > most {
            fail!("this song is too long: the limit is {MOST_SONG_MINUTES} minutes, or less above 48 kHz");
        }
        if levels.is_empty() {
            fail!("this song is empty");
        }
        samples.shrink_to_fit();
        Ok(Self(Decoded { levels, samples, sample_rate, format }.into()))
    }
}

impl Asset for Song {
    const NOUN: &str = "song";
    const MAX_BYTES: u64 = 1024 * MEGABYTE;
    const ENDINGS: &[&str] = Sound::ENDINGS;

    fn names() -> Vec<&'static str> {
        Vec::new()
    }

    fn built_in(_: &str) -> Result<Self> {
        fail!("no song is built in")
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        Self::decode_as_in(TakeFormat::NEWEST, bytes)
    }

    fn decode_as_in(format: TakeFormat, bytes: &[u8]) -> Result<Self> {
        stream::read(bytes, format, |stream| Self::read(stream, format.max(TakeFormat::Two)))
    }

    fn convert(bytes: &[u8]) -> Result<Option<Bytes>> {
        Ok(convert::to_flac(bytes, MOST_SONG_MINUTES * 60 + 1)?.map(|flac| (flac, "flac")))
    }
}
