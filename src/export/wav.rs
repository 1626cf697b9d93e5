//! The sound, as 16-bit stereo WAV.

use std::path::Path;

use super::Export;
use super::job::Job;
use super::shot::Shot;
use crate::error::{Error, Result};
use crate::files::Draft;
use crate::sound::mixer::{SAMPLE_RATE, SAMPLES_PER_FRAME};

/// Six hours: a WAV file counts its bytes in 32 bits.
const MOST_FRAMES: u64 = 6 * 60 * 60 * 60;

pub struct Wav(Draft);

impl Wav {
    pub fn new(path: &Path, job: &Job) -> Result<Self> {
        let frames = job.frames.end - job.frames.start;
        if frames > MOST_FRAMES {
            return Err(Error::usage(format!("a WAV holds at most {MOST_FRAMES} frames; split it with --frames A..B")));
        }
        let bytes = (frames * SAMPLES_PER_FRAME as u64 * 4) as u32;
        let mut draft = Draft::new(path, job.existing)?;
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        // The length is known, so the two sizes in the header can be filled in at once.
        let mut header = spec.into_header_for_infinite_file();
        let data_size = header.len() - 4;
        header[4..8].copy_from_slice(&(bytes + data_size as u32 - 4).to_le_bytes());
        header[data_size..].copy_from_slice(&bytes.to_le_bytes());
        draft.put(&header)?;
        Ok(Self(draft))
    }
}

/// Little-endian 16-bit samples, left then right.
pub fn pcm(sound: &[[f32; 2]]) -> Vec<u8> {
    sound.as_flattened().iter().flat_map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes()).collect()
}

impl Export for Wav {
    fn needs_sound(&self) -> bool {
        true
    }

    fn frame(&mut self, shot: &mut Shot) -> Result<()> {
        self.0.put(&pcm(shot.sound))
    }

    fn finish(self: Box<Self>, _: &mut Shot) -> Result<()> {
        self.0.finish()
    }
}
