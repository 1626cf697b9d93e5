//! Seeded randomness that is the same on every machine.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use sha2::{Digest, Sha256};

use super::Point;

/// A stream of random numbers, decided wholly by its seed.
///
/// Only raw bits come from `rand`, whose own distributions may change between versions.
///
/// ```
/// let (mut one, mut other) = (wanderbook::Random::new(7), wanderbook::Random::new(7));
/// assert_eq!(one.below(100), other.below(100));
/// ```
#[derive(Debug, Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream that `seed` stands for.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many unrelated streams that belong to a seed.
    pub(crate) fn stream(seed: u64, stream: u64) -> Self {
        Self::new(Self::new(seed).bits() ^ stream.wrapping_mul(0xd6e8_feb8_6659_fd93))
    }

    /// A stream of its own, split off this one.
    pub fn fork(&mut self) -> Self {
        Self::new(self.bits())
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A whole number from 0 up to, but not including, `count`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    /// A number between `low` and `high`.
    #[inline]
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// One of `options`, each as likely as the next, or `None` if there are none.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        options.get(self.below(options.len())).copied()
    }

    /// An index into `weights`, drawn in proportion to them, or `None` if none is positive.
    pub fn weighted(&mut self, weights: &[f64]) -> Option<usize> {
        let mut roll = self.unit() * weights.iter().sum::<f64>();
        let hit = weights.iter().position(|weight| {
            roll -= weight;
            roll < 0.0
        });
        hit.or_else(|| weights.iter().rposition(|&weight| weight > 0.0))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A step of length 1 in any direction.
    pub fn direction(&mut self) -> Point {
        Point::from_angle(self.unit() * std::f64::consts::TAU)
    }

    /// A number from the bell curve with mean 0 and standard deviation 1.
    pub fn gaussian(&mut self) -> f64 {
        (-2.0 * libm::log(1.0 - self.unit())).sqrt() * libm::cos(self.unit() * std::f64::consts::TAU)
    }
}

/// A number that fits is itself. Any other text is the first four bytes of its SHA-256.
pub(crate) fn seed_from(text: &str) -> u32 {
    let hashed = || Sha256::digest(text.trim()).iter().take(4).fold(0, |seed, &byte| seed << 8 | u32::from(byte));
    text.trim().parse().unwrap_or_else(|_| hashed())
}

/// What to say of a seed that looks like a list or a range.
pub(crate) fn seed_warning(text: &str) -> Option<String> {
    let parts = text.split("..").flat_map(|part| part.split([',', ';', ' '])).filter(|part| !part.is_empty());
    let are_numbers: Vec<bool> = parts.map(|part| part.trim_start_matches('=').parse::<u32>().is_ok()).collect();
    (are_numbers.len() > 1 && !are_numbers.contains(&false)).then(|| {
        let seed = seed_from(text);
        format!(
            "warning: this seed is one text, which stands for {seed}; to see several, give `sheet` or `render` --seeds"
        )
    })
}

/// A seed for a run that was given none, short enough to remember.
pub(crate) fn fresh_seed() -> u32 {
    use std::hash::{BuildHasher, RandomState};
    (RandomState::new().hash_one(web_time::SystemTime::now()) % 1_000_000) as u32
}
