//! The mixer, played aloud.

use std::num::NonZero;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rodio::cpal::BufferSize;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use crate::io::tell;
use crate::sound::{Beat, Mixer, SAMPLE_RATE, Schedule};

/// How much of the way to silence, or back, muting goes in one sample. At once would click.
const MUTING: f32 = 1.0 / 400.0;
/// In samples. rodio's own choice delays a note by a tenth of a second.
const BUFFER: u32 = 512;
/// A card that has taken nothing for this long is gone, and another is looked for.
const LOOK_AGAIN: Duration = Duration::from_secs(2);

#[derive(Clone, Default)]
pub struct Speakers(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// While there is a card.
    beats: Mutex<Option<Sender<Beat>>>,
    muted: AtomicBool,
    /// So that the microphone does not hear the piece.
    hushed: AtomicBool,
    has_played: AtomicBool,
}

impl Speakers {
    /// Starts a thread that keeps a sound card open, whenever there is one. Without one, notes go nowhere.
    pub fn open() -> Self {
        let speakers = Self::default();
        let shared = Arc::clone(&speakers.0);
        std::thread::spawn(move || keep_open(&shared));
        speakers
    }

    pub fn play(&self, beat: Beat) {
        self.0.beats.lock().unwrap_or_else(PoisonError::into_inner).as_ref().map(|beats| beats.send(beat));
    }

    pub fn is_muted(&self) -> bool {
        self.0.muted.load(Relaxed)
    }

    pub fn hush(&self, on: bool) {
        self.0.hushed.store(on, Relaxed);
    }

    pub fn toggle_mute(&self) {
        self.0.muted.fetch_not(Relaxed);
    }
}

fn keep_open(shared: &Arc<Shared>) {
    // ALSA would print a page about every card that it does not find.
    #[cfg(target_os = "linux")]
    let _complaints = alsa::Output::local_error_handler();
    let connect = |beats: Option<Sender<Beat>>| *shared.beats.lock().unwrap_or_else(PoisonError::into_inner) = beats;
    let mut has_warned = false;
    loop {
        let Some(mut card) = open_card() else {
            if !std::mem::replace(&mut has_warned, true) {
                tell("warning: there is no sound card to play on; exports will still have their sound");
            }
            std::thread::sleep(LOOK_AGAIN);
            continue;
        };
        let (beats, incoming) = mpsc::channel();
        card.log_on_drop(false);
        card.mixer().add(Live {
            schedule: Schedule::default(),
            mixer: Mixer::default(),
            incoming,
            shared: Arc::clone(shared),
            level: 1.0,
            right: None,
        });
        connect(Some(beats));
        shared.has_played.store(true, Relaxed);
        while shared.has_played.swap(false, Relaxed) {
            std::thread::sleep(LOOK_AGAIN);
        }
        connect(None);
    }
}

fn open_card() -> Option<MixerDeviceSink> {
    let builder = DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(|_| {});
    builder.with_buffer_size(BufferSize::Fixed(BUFFER)).open_sink_or_fallback().ok()
}

struct Live {
    schedule: Schedule,
    mixer: Mixer,
    incoming: Receiver<Beat>,
    shared: Arc<Shared>,
    level: f32,
    right: Option<f32>,
}

impl Iterator for Live {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.right.take().or_else(|| {
            self.shared.has_played.store(true, Relaxed);
            self.incoming.try_iter().for_each(|beat| self.schedule.add(beat));
            self.schedule.advance().for_each(|beat| self.mixer.start(beat.notes, beat.cue));
            let is_silent = self.shared.muted.load(Relaxed) || self.shared.hushed.load(Relaxed);
            self.level = (self.level + if is_silent { -MUTING } else { MUTING }).clamp(0.0, 1.0);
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
