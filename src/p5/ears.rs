//! What a script hears of its own sound, and of the song or the room. It is mixed again here, so it is the same with or without speakers.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use microfft::real;
use rustc_hash::FxHashMap;

use crate::sound::{Audible, Held, Note, SAMPLES_PER_FRAME, SPEAKERS};

/// In samples.
pub const LONGEST_HEARD: usize = 4096;

#[derive(Default)]
pub struct Ears {
    held: Held,
    /// By bus, with the two sides as one.
    heard: FxHashMap<u32, VecDeque<f32>>,
    audible: Audible,
    frame: u64,
}

impl Ears {
    pub fn cue(&mut self, audible: Audible, frame: u64) {
        (self.audible, self.frame) = (audible, frame);
    }

    pub fn has_song(&self) -> bool {
        !matches!(self.audible, Audible::Nothing)
    }

    /// Plays one frame's notes, and keeps what comes out of these buses.
    pub fn listen(&mut self, notes: &[Note], buses: &[u32]) {
        self.heard.retain(|bus, _| buses.contains(bus));
        for mut note in notes.iter().cloned() {
            note.hold.take().into_iter().for_each(|hold| self.held.play(note.clone(), hold));
        }
        for _ in 0..SAMPLES_PER_FRAME {
            let mut mix = [0.0; 2];
            self.held.advance(&mut mix);
            for &bus in buses {
                let [left, right] = if bus == SPEAKERS { mix } else { self.held.rack.output(bus) };
                self.heard.entry(bus).or_default().push_back((left + right) / 2.0);
            }
        }
        self.heard.values_mut().for_each(|heard| drop(heard.drain(..heard.len().saturating_sub(LONGEST_HEARD))));
    }

    /// The last `count` samples before this frame.
    pub fn wave(&self, bus: Option<u32>, with_song: bool, count: usize) -> Vec<f32> {
        let own = bus.and_then(|bus| self.heard.get(&bus));
        let now = self.frame as f64 * SAMPLES_PER_FRAME as f64;
        let sample = |ago: usize| {
            let own = own.and_then(|own| own.get(own.len().checked_sub(ago)?)).copied();
            own.unwrap_or(0.0) + if with_song { self.audible.at(now - ago as f64) } else { 0.0 }
        };
        (1..=count.min(LONGEST_HEARD)).rev().map(sample).collect()
    }
}

/// The strength of each frequency, as Web Audio's analyser has it: through a Blackman window, and over the length.
/// That length must be a power of two, from 32 to 4,096.
pub fn spectrum(mut wave: Vec<f32>) -> Option<Vec<f64>> {
    let length = wave.len() as f64;
    for (at, sample) in wave.iter_mut().enumerate() {
        let turn = TAU * at as f64 / length;
        *sample *= (0.42 - 0.5 * libm::cos(turn) + 0.08 * libm::cos(2.0 * turn)) as f32;
    }
    macro_rules! by_length {
        ($($length:literal $transform:ident),*) => {
            match wave.len() {
                $($length => &mut real::$transform(wave.as_mut_array()?)[..],)*
                _ => return None,
            }
        };
    }
    let bins = by_length!(32 rfft_32, 64 rfft_64, 128 rfft_128, 256 rfft_256, 512 rfft_512, 1024 rfft_1024, 2048 rfft_2048, 4096 rfft_4096);
    // The highest frequency is kept there, and is not wanted.
    bins[0].im = 0.0;
    Some(bins.iter().map(|bin| libm::hypot(bin.re.into(), bin.im.into()) / length).collect())
}
