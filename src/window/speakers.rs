//! The mixer, played aloud.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use crate::io::tell;
use crate::sound::{Mixer, Note, SAMPLE_RATE};

/// How much of the way to silence, or back, muting goes in one sample. At once would click.
const MUTING: f32 = 1.0 / 400.0;

pub struct Speakers {
    pub notes: Sender<Note>,
    pub muted: Arc<AtomicBool>,
}

impl Speakers {
    /// Sound plays for as long as the device is kept. Without one, notes go nowhere.
    pub fn open() -> (Self, Option<MixerDeviceSink>) {
        // ALSA would print a page about every card that it does not find.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let ((notes, incoming), muted) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let builder = DeviceSinkBuilder::from_default_device().map(|builder| builder.with_error_callback(|_| {}));
        let mut device = builder.and_then(|builder| builder.open_sink_or_fallback()).ok();
        match &mut device {
            Some(device) => {
                device.log_on_drop(false);
                device.mixer().add(Live {
                    mixer: Mixer::default(),
                    incoming,
                    muted: Arc::clone(&muted),
                    level: 1.0,
                    right: None,
                });
            }
            None => tell("warning: there is no sound card to play on; exports will still have their sound"),
        }
        (Self { notes, muted }, device)
    }
}

struct Live {
    mixer: Mixer,
    incoming: Receiver<Note>,
    muted: Arc<AtomicBool>,
    level: f32,
    right: Option<f32>,
}

impl Iterator for Live {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.right.take().or_else(|| {
            self.incoming.try_iter().for_each(|note| self.mixer.play(note));
            self.level =
                (self.level + if self.muted.load(Ordering::Relaxed) { -MUTING } else { MUTING }).clamp(0.0, 1.0);
            let [left, right] = self.mixer.advance().map(|sample| sample * self.level);
            self.right = Some(right);
            Some(left)
        })
    }
}

impl Source for Live {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
