//! The sound, as 16-bit stereo WAV.

use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hound::{SampleFormat, WavSpec, WavWriter};
use tempfile::SpooledTempFile;

use super::Export;
use super::job::Job;
use super::shot::Shot;
use crate::error::{Error, Result};
use crate::sound::SAMPLE_RATE;

/// Six hours: a WAV file counts its bytes in 32 bits.
const MOST_FRAMES: u64 = 6 * 60 * 60 * 60;
/// About twelve minutes. A browser has nowhere else.
const MOST_IN_MEMORY: usize = if cfg!(target_family = "wasm") { usize::MAX } else { 128 << 20 };

/// The header is filled in last, so the sound waits where that can be gone back to.
pub struct Wav {
    writer: WavWriter<BufWriter<Spool>>,
    spool: Spool,
}

impl Wav {
    pub fn new(job: &Job) -> Result<Self> {
        if job.frames.end - job.frames.start > MOST_FRAMES {
            return Err(Error::usage(format!("a WAV holds at most {MOST_FRAMES} frames; split it with --frames A..B")));
        }
        let spec =
            WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let spool = Spool(Arc::new(Mutex::new(SpooledTempFile::new(MOST_IN_MEMORY))));
        Ok(Self { writer: WavWriter::new(BufWriter::new(spool.clone()), spec).map_err(io::Error::other)?, spool })
    }
}

/// Left, then right.
pub fn pcm(sound: &[[f32; 2]]) -> impl Iterator<Item = i16> {
    sound.as_flattened().iter().map(|sample| (sample * f32::from(i16::MAX)) as i16)
}

impl Export for Wav {
    fn needs_sound(&self) -> bool {
        true
    }

    fn frame(&mut self, shot: &mut Shot, _: &mut dyn Write) -> Result<()> {
        let mut samples = self.writer.get_i16_writer(2 * shot.sound.len() as u32);
        pcm(shot.sound).for_each(|sample| samples.write_sample(sample));
        Ok(samples.flush().map_err(io::Error::other)?)
    }

    fn finish(mut self: Box<Self>, _: &mut Shot, out: &mut dyn Write) -> Result<()> {
        self.writer.finalize().map_err(io::Error::other)?;
        self.spool.rewind()?;
        io::copy(&mut *self.spool.file(), out)?;
        Ok(())
    }
}

/// Shared, because `hound` never hands its writer back.
#[derive(Clone)]
struct Spool(Arc<Mutex<SpooledTempFile>>);

impl Spool {
    fn file(&self) -> MutexGuard<'_, SpooledTempFile> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

impl Seek for Spool {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file().seek(to)
    }
}
