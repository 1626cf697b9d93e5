//! The room's sound, in step with a take's frames. All of it goes to a file as it comes, so that a crash loses at most a second.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use hound::{SampleFormat, WavSpec};

use crate::error::{Context, Result, fail};
use crate::io::{Existing, Storage, writing};
use crate::math::FRAMES_PER_SECOND;
use crate::params::{Asset, FileKind, Loaded, TakeFormat};
use crate::sound::{MOST_SONG_MINUTES, Song};

/// In frames. The card keeps a time of its own, and beyond this the sound is cut or padded to fit the frames again.
const MOST_DRIFT: u64 = 4;
/// In frames. Once more than this has been cut, it is the sketch that was slow, and not the card's clock that was fast.
const MOST_CUT: u64 = 30;
const SAMPLE_BYTES: usize = 2;

/// Lengths and places are in samples.
pub struct RoomSound {
    storage: Arc<dyn Storage>,
    pub path: PathBuf,
    sample_rate: u32,
    header_bytes: usize,
    /// How many there are, in the file or `unwritten`.
    count: usize,
    unwritten: Vec<u8>,
    /// The parts of those that the take has, and their length together.
    fitted: Vec<Range<usize>>,
    length: usize,
    cut: usize,
}

impl RoomSound {
    pub fn start(path: PathBuf, sample_rate: u32, storage: &Arc<dyn Storage>) -> Result<Self> {
        let spec = WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let (header, storage) = (spec.into_header_for_infinite_file(), Arc::clone(storage));
        storage.write(&path, &header, Existing::Keep)?;
        let (count, unwritten, fitted, length, cut) = Default::default();
        Ok(Self { storage, path, sample_rate, header_bytes: header.len(), count, unwritten, fitted, length, cut })
    }

    fn samples_in(&self, frames: u64) -> usize {
        (frames * u64::from(self.sample_rate) / FRAMES_PER_SECOND) as usize
    }

    /// Adds what was heard just before this frame.
    pub fn add(&mut self, frame: u64, samples: &[f32]) -> Result<()> {
        // The limit of a song is lower above 48 kHz. A second is left for the drift.
        let most_seconds = 60 * MOST_SONG_MINUTES as u64 * 48_000 / u64::from(self.sample_rate.max(48_000)) - 1;
        if frame >= most_seconds * FRAMES_PER_SECOND {
            fail!("a take's sound may last {MOST_SONG_MINUTES} minutes, or less above 48 kHz");
        }
        let (due, slack, end) = (self.samples_in(frame + 1), self.samples_in(MOST_DRIFT), self.length + samples.len());
        let padding = if end + slack < due { due - end } else { 0 };
        let cut = if end > due + slack { samples.len().min(end - due) } else { 0 };
        self.unwritten.resize(self.unwritten.len() + SAMPLE_BYTES * padding, 0);
        self.unwritten.extend(samples.iter().flat_map(|sample| ((sample * 32_768.0) as i16).to_le_bytes()));

        let fitting = self.count + cut..self.count + padding + samples.len();
        (self.count, self.length, self.cut) = (fitting.end, self.length + fitting.len(), self.cut + cut);
        match self.fitted.last_mut() {
            Some(last) if last.end == fitting.start => last.end = fitting.end,
            _ => self.fitted.push(fitting),
        }
        if frame.is_multiple_of(FRAMES_PER_SECOND) { self.write() } else { Ok(()) }
    }

    /// Whether the file has much that the take has had to do without.
    pub fn is_chopped(&self) -> bool {
        self.cut > self.samples_in(MOST_CUT)
    }

    /// For a take that branches off after so many frames.
    pub fn go_back_to(&mut self, frames: u64) {
        self.length = self.length.min(self.samples_in(frames));
        let mut left = self.length;
        for part in &mut self.fitted {
            part.end = part.end.min(part.start + left);
            left -= part.len();
        }
    }

    fn write(&mut self) -> Result<()> {
        self.storage.append(&self.path, &std::mem::take(&mut self.unwritten)).context(|| writing(&self.path))
    }

    /// What the take has of it so far.
    pub fn as_song(&mut self) -> Result<Loaded> {
        self.write()?;
        let file = self.storage.read(&self.path, Song::MAX_BYTES)?;
        let Some((header, samples)) = file.split_at_checked(self.header_bytes) else {
            fail!("{} has been emptied", self.path.display())
        };
        let mut wav = header.to_vec();
        for part in &self.fitted {
            wav.extend(samples.iter().take(SAMPLE_BYTES * part.end).skip(SAMPLE_BYTES * part.start));
        }
        // The header has two counts of the bytes that follow them.
        for end in [8, self.header_bytes] {
            let following = (wav.len() - end) as u32;
            wav[end - 4..end].copy_from_slice(&following.to_le_bytes());
        }
        FileKind::of::<Song>().load("the room", (wav, "wav"), TakeFormat::NEWEST)
    }
}
