//! A tempo from a key that is tapped.

use crate::math::FRAMES_PER_SECOND;
use crate::math::time::BEATS_IN_A_BAR;
use crate::take::{Action, BPMS};

/// In frames. After a longer wait, a tap is the first of a new bar.
const LONGEST_WAIT: u64 = 2 * FRAMES_PER_SECOND;
/// The tempo is the mean over this many taps.
const MOST_COUNTED: usize = 17;

#[derive(Default)]
pub struct Taps {
    frames: Vec<u64>,
    /// How many beats had gone by at the last.
    beats: f64,
}

impl Taps {
    /// What a tap does to the take, if so many `beats` have gone by at this `frame`.
    pub fn tap(&mut self, frame: u64, beats: f64) -> Vec<Action> {
        if self.frames.last().is_some_and(|&last| (last + 1..=last + LONGEST_WAIT).contains(&frame)) {
            self.beats += 1.0;
        } else {
            (self.frames, self.beats) = (Vec::new(), (beats / BEATS_IN_A_BAR).round() * BEATS_IN_A_BAR);
        }
        self.frames.push(frame);
        if self.frames.len() > MOST_COUNTED {
            self.frames.remove(0);
        }
        let mut actions = vec![Action::Beat(self.beats)];
        if let [first, .., last] = self.frames[..] {
            let minutes = (last - first) as f64 / (60 * FRAMES_PER_SECOND) as f64;
            let bpm = (10.0 * (self.frames.len() - 1) as f64 / minutes).round() / 10.0;
            actions.push(Action::Bpm(bpm.clamp(*BPMS.start(), *BPMS.end())));
        }
        actions
    }
}
