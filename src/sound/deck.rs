//! Playing a song in step with the frames. It sounds only while they keep cueing it, so pausing and seeking need nothing more.

use std::sync::Arc;

use super::mixer::curve_through;
use super::{SAMPLE_RATE, SAMPLES_PER_FRAME, Song};
use crate::math::FRAMES_PER_SECOND;

/// In samples: how long it goes on after a cue. It covers a frame that is late.
const PATIENCE: usize = 3 * SAMPLES_PER_FRAME;
/// How much of the way in or out it fades in one sample.
const EDGE: f32 = 1.0 / 200.0;
/// In seconds. Further than this from its cue, it jumps there.
const MOST_DRIFT: f64 = 0.04;

/// A song, and the frame of it that begins now.
#[derive(Clone)]
pub struct Cue(pub Song, pub u64);

/// The last one may still be wanted. Any before it are fading out.
#[derive(Default)]
pub struct Deck(Vec<Playing>);

struct Playing {
    song: Song,
    /// In the song's own samples.
    position: f64,
    level: f32,
    patience: usize,
}

impl Deck {
    pub fn cue(&mut self, Cue(song, frame): Cue) {
        let rate = f64::from(song.0.sample_rate);
        let position = frame as f64 * rate / FRAMES_PER_SECOND as f64;
        if let Some(last) = self.0.last_mut() {
            let is_in_step = Arc::ptr_eq(&last.song.0, &song.0) && (last.position - position).abs() < MOST_DRIFT * rate;
            last.patience = if is_in_step { PATIENCE } else { 0 };
            if is_in_step {
                return;
            }
        }
        self.0.push(Playing { song, position, level: f32::from(frame == 0), patience: PATIENCE });
    }

    /// The next sample for each side, and how far it has faded in.
    pub fn advance(&mut self) -> ([f32; 2], f32) {
        let (mut mix, mut presence) = ([0.0; 2], 0.0);
        self.0.retain_mut(|Playing { song, position, level, patience }| {
            let index = *position as usize;
            let near = [index.wrapping_sub(1), index, index + 1, index + 2].map(|at| song.0.samples.at(at));
            for (side, mix) in mix.iter_mut().enumerate() {
                *mix += *level
                    * curve_through(near.map(|sample| f32::from(sample[side]) / 32_768.0), position.fract() as f32);
            }
            presence += *level;
            *position += f64::from(song.0.sample_rate) / f64::from(SAMPLE_RATE);
            *patience = patience.saturating_sub(1);
            *level = (*level + if *patience > 0 { EDGE } else { -EDGE }).clamp(0.0, 1.0);
            *level > 0.0
        });
        (mix, presence)
    }
}
