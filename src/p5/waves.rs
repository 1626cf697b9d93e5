//! Oscillators and noise, as samples to go round and round.

use std::f64::consts::{PI, TAU};
use std::num::NonZero;

use rustc_hash::FxHashMap;

use crate::math::Random;
use crate::params::choices;
use crate::sound::{SAMPLE_RATE, Sound};

/// A wave's sample rate too, so that its rate is its frequency.
const CYCLE: u32 = 2048;
const MOST_HARMONICS: f64 = 256.0;
const HIGHEST_HEARD: f64 = 20_000.0;
const NOISE_SAMPLES: u32 = 4 * SAMPLE_RATE;

choices! {
    pub enum Wave {
        Sine = "sine",
        Triangle = "triangle",
        Sawtooth = "sawtooth",
        Square = "square",
        White = "white",
        Pink = "pink",
        Brown = "brown",
    }
}

#[derive(Default)]
pub struct Waves(FxHashMap<(u8, u32), Sound>);

impl Waves {
    /// And the rate to play it at. It has no harmonic that is too high to be sampled.
    pub fn at(&mut self, wave: Wave, frequency: f64) -> (Sound, f64) {
        let is_noise = matches!(wave, Wave::White | Wave::Pink | Wave::Brown);
        let room = if is_noise || wave == Wave::Sine {
            1.0
        } else {
            (HIGHEST_HEARD / frequency.abs()).clamp(1.0, MOST_HARMONICS)
        };
        let harmonics = 1 << (room as u32).max(1).ilog2();
        let make =
            || if is_noise { normalised(noise(wave), SAMPLE_RATE) } else { normalised(cycle(wave, harmonics), CYCLE) };
        (
            self.0.entry((wave as u8, harmonics)).or_insert_with(make).clone(),
            if is_noise { 1.0 } else { frequency.clamp(-HIGHEST_HEARD, HIGHEST_HEARD) },
        )
    }
}

fn normalised(samples: Vec<f64>, rate: u32) -> Sound {
    let peak = samples.iter().fold(0.0_f64, |peak, sample| peak.max(sample.abs()));
    let sample_rate = NonZero::new(rate).unwrap_or(NonZero::<u32>::MIN);
    Sound { samples: samples.iter().map(|sample| (sample / peak) as f32).collect(), sample_rate }
}

fn cycle(wave: Wave, harmonics: u32) -> Vec<f64> {
    let sines: Vec<f64> = (0..CYCLE).map(|at| libm::sin(TAU * f64::from(at) / f64::from(CYCLE))).collect();
    let strength = |harmonic: u32| {
        let number = f64::from(harmonic);
        match wave {
            Wave::Sawtooth => -libm::cos(PI * number) / number,
            Wave::Square => f64::from(harmonic % 2) / number,
            _ => libm::sin(PI * number / 2.0) / (number * number),
        }
    };
    let strengths: Vec<(u32, f64)> = (1..=harmonics).map(|harmonic| (harmonic, strength(harmonic))).collect();
    (0..CYCLE)
        .map(|at| strengths.iter().map(|(harmonic, strength)| strength * sines[(at * harmonic % CYCLE) as usize]).sum())
        .collect()
}

fn noise(wave: Wave) -> Vec<f64> {
    let mut random = Random::new(1);
    // Voss's pink noise: each of these is drawn afresh half as often as the one before.
    let (mut rows, mut drift) = ([0.0; 12], 0.0);
    let next = |at: u32| {
        let white = random.between(-1.0, 1.0);
        rows[(at.trailing_zeros() as usize).min(rows.len() - 1)] = random.between(-1.0, 1.0);
        drift = 0.98 * drift + white;
        match wave {
            Wave::Pink => white + rows.iter().sum::<f64>(),
            Wave::Brown => drift,
            _ => white,
        }
    };
    (0..NOISE_SAMPLES).map(next).collect()
}
