//! From the sound card's input to a level, bass, mid and treble for each frame.

use crate::math::FRAMES_PER_SECOND;
use crate::session::wiring::Wiring;
use crate::sound::{FULL_LEVELS, Meter};

/// In frames. A card sends its sound in bursts, but after this long with none it is gone.
const PATIENCE: u64 = 15;

#[derive(Default)]
pub struct Listener {
    /// With its sample rate.
    meter: Option<(Meter, u32)>,
    last_reading: [f64; 4],
    frames_without: u64,
    /// From 0 to 1.
    pub levels: [f64; 4],
}

impl Listener {
    /// Call once a frame, with what has come since the last.
    pub fn hear(&mut self, samples: &[f32], sample_rate: u32, wiring: &Wiring) -> [u8; 4] {
        self.frames_without += 1;
        if !samples.is_empty() {
            self.frames_without = 0;
            self.measure(samples, sample_rate);
        }
        let reading = if self.has_sound() { self.last_reading } else { [0.0; 4] };
        for (band, level) in self.levels.iter_mut().enumerate() {
            *level = (wiring.gain * reading[band] / FULL_LEVELS[band]).max(wiring.smoothing * *level).min(1.0);
        }
        self.levels.map(|level| (255.0 * level).round() as u8)
    }

    /// If they last several frames, the loudest counts, so that no drum is missed.
    fn measure(&mut self, samples: &[f32], sample_rate: u32) {
        self.meter.take_if(|(_, rate)| *rate != sample_rate);
        let (meter, _) = self.meter.get_or_insert_with(|| (Meter::new(sample_rate), sample_rate));
        let mut loudest: Option<[f64; 4]> = None;
        for &sample in samples {
            meter.add(sample.into());
            if u64::from(meter.count) >= u64::from(sample_rate) / FRAMES_PER_SECOND {
                let (reading, before) = (meter.read(), loudest.unwrap_or_default());
                loudest = Some(std::array::from_fn(|band| reading[band].max(before[band])));
            }
        }
        self.last_reading = loudest.unwrap_or(self.last_reading);
    }

    /// Whether any is coming in, even silence.
    pub fn has_sound(&self) -> bool {
        self.meter.is_some() && self.frames_without < PATIENCE
    }
}
