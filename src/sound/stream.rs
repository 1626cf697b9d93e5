//! From a sound file's bytes to its samples.

use std::io::Cursor;
use std::num::NonZero;

use rodio::conversions::{ChannelCountConverter, SampleRateConverter};
use rodio::{Decoder, Source};

use super::layout::{self, Part};
use crate::error::{Context, Result, catch_panic, fail};
use crate::params::TakeFormat;

/// Each is set up to be decoded before the first is.
const MOST_PARTS: usize = 1000;

pub struct Stream {
    /// One for each channel in turn.
    pub samples: Box<dyn Iterator<Item = f32>>,
    pub channels: usize,
    pub sample_rate: NonZero<u32>,
    /// How long the file says that it is, at least.
    pub stated_seconds: f64,
}

/// Lends `read` the file's samples. The decoders panic at some damage.
pub fn read<T>(file: &[u8], format: TakeFormat, read: impl FnOnce(Stream) -> Result<T>) -> Result<T> {
    catch_panic(|| read(open(file, format)?)).unwrap_or_else(|_| fail!("this sound is broken"))
}

fn open(file: &[u8], format: TakeFormat) -> Result<Stream> {
    if has_impossible_table(file) {
        fail!("this sound is broken: it lists more parts than it has bytes");
    }
    // Before format 3, only the first part was heard, and an M4A began with its priming.
    let is_heeded = format >= TakeFormat::Three;
    let parts = if is_heeded { layout::parts(file) } else { vec![Part::of(layout::with_true_sizes(file))] };
    if parts.len() > MOST_PARTS {
        fail!("this sound is joined from too many: the limit is {MOST_PARTS}");
    }
    let (mut stated_seconds, mut decoders) = (0.0, Vec::new());
    for Part { bytes, knows_its_length } in parts {
        let builder = Decoder::builder().with_byte_len(bytes.len() as u64).with_gapless(knows_its_length);
        let decoder = builder.with_data(Cursor::new(bytes.into_owned())).build().context(|| match decoders.len() {
            0 => "this is not WAV, FLAC, Ogg Vorbis, MP3, M4A, AIFF or CAF that can be read".into(),
            before => format!("this sound is joined from several, and number {} cannot be read", before + 1),
        })?;
        stated_seconds += decoder.total_duration().filter(|_| knows_its_length).unwrap_or_default().as_secs_f64();
        decoders.push(decoder);
    }
    let first = decoders.remove(0);
    let (channels, sample_rate) = (first.channels(), first.sample_rate());
    let later = decoders.into_iter().flat_map(move |decoder| {
        let (own_channels, own_rate) = (decoder.channels(), decoder.sample_rate());
        let resampled = SampleRateConverter::new(decoder, own_rate, sample_rate, own_channels);
        ChannelCountConverter::new(resampled, own_channels, channels)
    });
    let channels = usize::from(channels.get());
    let priming = layout::priming(file, sample_rate.get()).filter(|_| is_heeded).unwrap_or(0);
    let samples = Box::new(first.skip(priming.saturating_mul(channels)).chain(later));
    Ok(Stream { samples, channels, sample_rate, stated_seconds })
}

/// The MP4 reader reserves whatever memory a table's count asks for, and a failure there cannot be caught.
fn has_impossible_table(bytes: &[u8]) -> bool {
    let is_impossible = |atom: &[u8]| {
        let word = |index: usize| u32::from_be_bytes(atom.as_chunks().0[index]) as usize;
        let count = match &atom[4..8] {
            b"stts" | b"stsc" | b"stco" | b"co64" => word(3),
            b"stsz" if word(3) == 0 => word(4),
            _ => return false,
        };
        // Those letters can turn up in the sound itself, but hardly with a length before or no flags after.
        count > bytes.len() && (word(0) <= bytes.len() || word(2) == 0)
    };
    bytes.windows(4).take(64).any(|tag| tag == b"ftyp") && bytes.windows(20).any(is_impossible)
}
