//! What a live set leaves in a take besides its knobs and notes: the tempo, the room's levels, and fades to black.

use std::ops::RangeInclusive;

use super::{Action, Event, Take};
use crate::math::FRAMES_PER_SECOND;

pub const BPMS: RangeInclusive<f64> = 20.0..=400.0;
const USUAL_BPM: f64 = 120.0;
const FRAMES_PER_MINUTE: f64 = 60.0 * FRAMES_PER_SECOND as f64;
/// A fade to black, or back, lasts this long.
const FADING_FRAMES: f64 = FRAMES_PER_SECOND as f64;

/// As the events so far have left it.
#[derive(Debug, Clone, Copy, Default)]
pub struct LiveState {
    /// Unless nobody has said.
    pub bpm: Option<f64>,
    /// A frame, and how many beats had gone by at it.
    counted: (u64, f64),
    /// The room's level, bass, mid and treble, while it is listened to.
    pub heard: Option<[u8; 4]>,
    /// Whether the picture is black, or on its way there.
    pub is_black: bool,
    /// The frame in which the last fade began, and how dark it was then.
    fade: (u64, f64),
}

impl LiveState {
    pub fn at_start_of(take: &Take) -> Self {
        Self { bpm: take.bpm, ..Self::default() }
    }

    pub fn follow(&mut self, &Event { frame, ref action }: &Event) {
        match *action {
            Action::Bpm(bpm) => (self.counted, self.bpm) = ((frame, self.beats_at(frame)), Some(bpm)),
            Action::Beat(beats) => self.counted = (frame, beats),
            Action::Heard(levels) => self.heard = levels,
            // A take that starts in black shows no glimpse of itself.
            Action::Black(true) if frame == 0 => (self.fade, self.is_black) = ((0, 1.0), true),
            Action::Black(is_black) => (self.fade, self.is_black) = ((frame, self.darkness_at(frame)), is_black),
            _ => {}
        }
    }

    pub fn tempo(&self) -> f64 {
        self.bpm.unwrap_or(USUAL_BPM)
    }

    pub fn beats_at(&self, frame: u64) -> f64 {
        let (then, beats) = self.counted;
        beats + frame.saturating_sub(then) as f64 * self.tempo() / FRAMES_PER_MINUTE
    }

    /// How many frames so many beats last, at the present tempo.
    pub fn frames_in(&self, beats: f64) -> u64 {
        (beats * FRAMES_PER_MINUTE / self.tempo()).round() as u64
    }

    /// From 0 to 1.
    pub fn darkness_at(&self, frame: u64) -> f64 {
        let (then, darkness) = self.fade;
        let gone = frame.saturating_sub(then) as f64 / FADING_FRAMES;
        (darkness + if self.is_black { gone } else { -gone }).clamp(0.0, 1.0)
    }
}

impl Take {
    /// How many frames its first so many beats last, through every change of tempo.
    pub fn frames_in(&self, beats: f64) -> u64 {
        let mut live = LiveState::at_start_of(self);
        for change in self.events.iter().filter(|event| matches!(event.action, Action::Bpm(_))) {
            if live.beats_at(change.frame) >= beats {
                break;
            }
            live.follow(change);
        }
        live.counted.0 + live.frames_in(beats - live.counted.1)
    }
}
