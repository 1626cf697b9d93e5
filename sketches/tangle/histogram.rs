//! The panel's chart of how long walks last.

use std::sync::OnceLock;

use wanderbook::walk::{Pattern, trapping_lengths};
use wanderbook::{Choice, Random};

/// How many walks were trapped at what length.
#[derive(Debug, Clone, Default)]
pub struct Histogram {
    /// The last bin holds all longer walks too.
    bins: [u64; 12],
    pub walks: u64,
    steps: u64,
}

impl Histogram {
    pub const BIN: usize = 20;

    pub fn add(&mut self, steps: usize) {
        self.bins[(steps / Self::BIN).min(self.bins.len() - 1)] += 1;
        (self.walks, self.steps) = (self.walks + 1, self.steps + steps as u64);
    }

    pub fn mean(&self) -> f64 {
        self.steps as f64 / self.walks.max(1) as f64
    }

    pub fn shares(&self) -> [f64; 12] {
        self.bins.map(|count| count as f64 / self.walks.max(1) as f64)
    }

    /// That of lone, even walks. No formula for it is known, so it is sampled once.
    pub fn theory(pattern: Pattern) -> &'static Self {
        static THEORY: [OnceLock<Histogram>; Pattern::ALL.len()] = [const { OnceLock::new() }; _];
        THEORY[pattern as usize].get_or_init(|| {
            let mut histogram = Self::default();
            trapping_lengths(pattern, &mut Random::new(0)).take(5000).for_each(|steps| histogram.add(steps));
            histogram
        })
    }
}
