//! Joining a clip's end to its start.
//!
//! A second reel plays on past the end, and the clip opens by fading from that into its own start. So the step from its last
//! picture to its first is just the step that the piece would have taken next.

use rayon::prelude::*;

use super::job::Job;
use super::reel::{Needs, Reel};
use crate::error::Result;
use crate::math::{Ease, FRAMES_PER_SECOND};
use crate::raster::Pixel;
use crate::sound::SAMPLES_PER_FRAME;

const LONGEST_FADE: u64 = FRAMES_PER_SECOND;

pub struct Seam {
    continuation: Reel,
    /// The frame that the clip ends before, and how many the fade lasts.
    end: u64,
    length: u64,
    picture: Vec<Pixel>,
}

impl Seam {
    pub fn new(job: &Job, needs: Needs) -> Result<Self> {
        let length = ((job.frames.end - job.frames.start) / 3).min(LONGEST_FADE);
        Ok(Self { continuation: Reel::new(job, needs)?, end: job.frames.end, length, picture: Vec::new() })
    }

    /// Whether the second reel has got to the end.
    pub fn is_ready(&self) -> bool {
        self.continuation.player.played >= self.end
    }

    pub fn is_over(&self) -> bool {
        self.continuation.player.played >= self.end + self.length
    }

    pub fn advance(&mut self, job: &Job) -> Result<()> {
        self.continuation.advance(job, Vec::new())
    }

    /// How much the clip's own start counts, `within` the last frame played, from 0 to 1.
    fn share(&self, within: f64) -> f32 {
        Ease::Sine.at(((self.continuation.player.played - 1 - self.end) as f64 + within) / self.length as f64) as f32
    }

    pub fn mix_sound(&self, own: &mut [[f32; 2]]) {
        for (index, (own, continuation)) in own.iter_mut().zip(self.continuation.sound).enumerate() {
            let share = self.share(index as f64 / SAMPLES_PER_FRAME as f64);
            *own = [0, 1].map(|side| continuation[side] + (own[side] - continuation[side]) * share);
        }
    }

    pub fn mix_picture(&mut self, own: &[Pixel]) -> Result<&[Pixel]> {
        let share = self.share(0.0);
        let continuation = self.continuation.picture()?;
        let mixed = |(continuation, own): (&Pixel, &Pixel)| {
            let weights = [f32::from(continuation[3]) * (1.0 - share), f32::from(own[3]) * share];
            let alpha = weights[0] + weights[1];
            let level = |at: usize| {
                (f32::from(continuation[at]) * weights[0] + f32::from(own[at]) * weights[1]) / alpha.max(1e-6)
            };
            [level(0), level(1), level(2), alpha].map(|level| (level + 0.5) as u8)
        };
        continuation.par_iter().zip(own).map(mixed).collect_into_vec(&mut self.picture);
        Ok(&self.picture)
    }
}
