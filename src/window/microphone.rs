//! Recording a few seconds from the microphone, on a thread of its own.

use std::io::Cursor;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use hound::{SampleFormat, WavSpec, WavWriter};
use nannou::prelude::egui::{ProgressBar, Ui};
use rodio::Source;
use rodio::microphone::MicrophoneBuilder;

use super::requests::Requests;
use super::theme;
use crate::error::{Context, Error, Result};
use crate::session::{Command, News};

const SECONDS: u32 = 3;
const READINGS_A_SECOND: u32 = 20;
/// In decibels: how far below full the meter begins.
const METER_RANGE: f32 = 60.0;

enum Heard {
    /// The peak of the last moment.
    Level(f32),
    /// A WAV file.
    All(Result<Vec<u8>>),
}

/// Dropping it calls the recording off.
pub struct Listening {
    /// The parameter that the sound is for.
    pub index: usize,
    heard: Receiver<Heard>,
    level: f32,
    readings: u32,
}

impl Listening {
    pub fn start(index: usize) -> Self {
        let (sender, heard) = mpsc::channel();
        std::thread::spawn(move || sender.send(Heard::All(record(&sender))).ok());
        Self { index, heard, level: 0.0, readings: 0 }
    }

    /// Says whether it is over.
    pub fn collect(&mut self, requests: &mut Requests) -> bool {
        loop {
            match self.heard.try_recv() {
                Ok(Heard::Level(level)) => (self.level, self.readings) = (level, self.readings + 1),
                Ok(Heard::All(Ok(wav))) => requests.commands.push(Command::Recorded { index: self.index, wav }),
                Ok(Heard::All(Err(error))) => requests.news.push(News::Trouble(error)),
                Err(waiting) => return waiting == TryRecvError::Disconnected,
            }
        }
    }

    pub fn show_meter(&self, ui: &mut Ui) {
        let share = (1.0 + 20.0 * self.level.log10() / METER_RANGE).clamp(0.0, 1.0);
        let left = (SECONDS * READINGS_A_SECOND).saturating_sub(self.readings).div_ceil(READINGS_A_SECOND);
        let color = if self.level > 0.98 { theme::ALARM } else { theme::ACCENT.gamma_multiply(0.6) };
        ui.add(ProgressBar::new(share).fill(color).text(format!("listening, {left} s")));
    }
}

fn record(levels: &Sender<Heard>) -> Result<Vec<u8>> {
    // ALSA would print a page about every card that it does not find.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let open = || MicrophoneBuilder::new().default_device().ok()?.default_config().ok()?.open_stream().ok();
    let mut microphone =
        open().ok_or_else(|| Error::new("there is no microphone to record from, or it may not be used"))?;
    let (channels, sample_rate) = (microphone.channels().get(), microphone.sample_rate().get());
    let (mut file, writing) = (Cursor::new(Vec::new()), || "cannot keep the recording");
    let spec = WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut writer = WavWriter::new(&mut file, spec).context(writing)?;
    for _ in 0..SECONDS * READINGS_A_SECOND {
        let mut peak = 0.0_f32;
        for _ in 0..sample_rate / READINGS_A_SECOND * u32::from(channels) {
            let sample =
                microphone.next().ok_or_else(|| Error::new("the microphone stopped in the middle of the recording"))?;
            peak = peak.max(sample.abs());
            writer.write_sample((sample * 32_768.0) as i16).context(writing)?;
        }
        levels.send(Heard::Level(peak)).map_err(|_| Error::cancelled())?;
    }
    writer.finalize().context(writing)?;
    Ok(file.into_inner())
}
