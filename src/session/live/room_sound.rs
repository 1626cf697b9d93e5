//! The room's sound, in step with a take's frames. It goes to a file as it comes, so that a crash loses at most a second.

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
const SAMPLE_BYTES: usize = 2;

pub struct RoomSound {
    storage: Arc<dyn Storage>,
    pub path: PathBuf,
    sample_rate: u64,
    header_bytes: usize,
    /// How many samples there are, in the file or `unwritten`.
    count: u64,
    unwritten: Vec<u8>,
}

impl RoomSound {
    pub fn start(path: PathBuf, sample_rate: u32, storage: &Arc<dyn Storage>) -> Result<Self> {
        let spec = WavSpec { channels: 1, sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let header = spec.into_header_for_infinite_file();
        storage.write(&path, &header, Existing::Keep)?;
        let (storage, sample_rate) = (Arc::clone(storage), sample_rate.into());
        Ok(Self { storage, path, sample_rate, header_bytes: header.len(), count: 0, unwritten: Vec::new() })
    }

    /// Adds what was heard just before this frame.
    pub fn add(&mut self, frame: u64, samples: &[f32]) -> Result<()> {
        // The limit of a song is lower above 48 kHz. A second is left for the drift.
        let most_seconds = (60 * MOST_SONG_MINUTES as u64 * 48_000 / self.sample_rate.max(48_000)) - 1;
        if frame >= most_seconds * FRAMES_PER_SECOND {
            fail!("a take's sound may last {MOST_SONG_MINUTES} minutes, or less above 48 kHz");
        }
        let [due, slack] = [frame + 1, MOST_DRIFT].map(|frames| frames * self.sample_rate / FRAMES_PER_SECOND);
        let (end, mut samples) = (self.count + samples.len() as u64, samples);
        if end + slack < due {
            self.unwritten.resize(self.unwritten.len() + SAMPLE_BYTES * (due - end) as usize, 0);
            self.count += due - end;
        } else if end > due + slack {
            samples = &samples[samples.len().min((end - due) as usize)..];
        }
        self.unwritten.extend(samples.iter().flat_map(|sample| ((sample * 32_768.0) as i16).to_le_bytes()));
        self.count += samples.len() as u64;
        if frame.is_multiple_of(FRAMES_PER_SECOND) { self.write() } else { Ok(()) }
    }

    fn write(&mut self) -> Result<()> {
        self.storage.append(&self.path, &std::mem::take(&mut self.unwritten)).context(|| writing(&self.path))
    }

    /// All of it, as a song.
    pub fn finish(&mut self) -> Result<Loaded> {
        let mut wav = self.storage.read(&self.path, Song::MAX_BYTES)?;
        wav.append(&mut self.unwritten);
        // The header has two counts of the bytes that follow them.
        for end in [8, self.header_bytes] {
            let Some(following) = wav.len().checked_sub(end) else { fail!("{} has been emptied", self.path.display()) };
            wav[end - 4..end].copy_from_slice(&(following as u32).to_le_bytes());
        }
        FileKind::of::<Song>().load("the room", (wav, "wav"), TakeFormat::NEWEST)
    }
}
