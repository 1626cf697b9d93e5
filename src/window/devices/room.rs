//! Keeping the sound card's input open, for as long as the user listens.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use rodio::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use rodio::cpal::{self, BufferSize, Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};

use super::{Shared, lock};
use crate::io::tell;

/// In samples. A card's own choice can delay the levels by a tenth of a second.
const BUFFER: u32 = 512;
const LOOK_UP: Duration = Duration::from_millis(100);
/// A card that has sent nothing for this long is gone, and another is looked for.
const LOOK_AGAIN: Duration = Duration::from_secs(2);
/// No card's clock is this much faster than ours. A file that stands in for a card is held back to it.
const FASTEST: f64 = 1.001;
const MOST_AHEAD: Duration = Duration::from_millis(20);

pub fn start(shared: Weak<Shared>) {
    std::thread::spawn(move || {
        // ALSA would print a page about every card that it does not find.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let listens =
            || shared.upgrade().is_some_and(|shared| shared.has_begun.load(Relaxed) && lock(&shared.wiring).listens);
        let mut has_warned = false;
        while shared.strong_count() > 0 {
            if !listens() {
                std::thread::sleep(LOOK_UP);
                continue;
            }
            let has_sent = Arc::new(AtomicBool::new(false));
            let stream = open(&shared, &has_sent);
            if stream.is_none() && !std::mem::replace(&mut has_warned, true) {
                tell(
                    "warning: there is no input to listen to, or it may not be used; one that is plugged in is picked up",
                );
            }
            let mut last_sent = Instant::now();
            while listens() && last_sent.elapsed() < LOOK_AGAIN {
                std::thread::sleep(LOOK_UP);
                if has_sent.swap(false, Relaxed) {
                    last_sent = Instant::now();
                }
            }
        }
    });
}

fn open(shared: &Weak<Shared>, has_sent: &Arc<AtomicBool>) -> Option<Stream> {
    let device = cpal::default_host().default_input_device()?;
    let usual = device.default_input_config().ok()?;
    let open_as = match usual.sample_format() {
        SampleFormat::I16 => open_as::<i16>,
        SampleFormat::I32 => open_as::<i32>,
        _ => open_as::<f32>,
    };
    [BufferSize::Fixed(BUFFER), BufferSize::Default].into_iter().find_map(|buffer_size| {
        open_as(&device, StreamConfig { buffer_size, ..usual.config() }, shared.clone(), Arc::clone(has_sent))
    })
}

fn open_as<S>(device: &Device, config: StreamConfig, shared: Weak<Shared>, has_sent: Arc<AtomicBool>) -> Option<Stream>
where
    S: SizedSample,
    f32: FromSample<S>,
{
    let (channels, sample_rate) = (usize::from(config.channels), config.sample_rate);
    let mut due = Instant::now();
    let receive = move |samples: &[S], _: &cpal::InputCallbackInfo| {
        let as_one = |channels: &[S]| {
            channels.iter().map(|sample| sample.to_sample::<f32>()).sum::<f32>() / channels.len() as f32
        };
        if let Some(shared) = shared.upgrade() {
            lock(&shared.arrivals).add_sound(samples.chunks(channels).map(as_one), sample_rate);
        }
        has_sent.store(true, Relaxed);
        due += Duration::from_secs_f64((samples.len() / channels) as f64 / f64::from(sample_rate) / FASTEST);
        std::thread::sleep(due.saturating_duration_since(Instant::now() + MOST_AHEAD));
    };
    let stream = device.build_input_stream(config, receive, |_| {}, None).ok()?;
    stream.play().ok().map(|()| stream)
}
