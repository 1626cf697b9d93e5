//! Everything that a sketch is handed for one sixtieth of a second.

use crate::{Bounds, Input, Note, Paper, Point, Random};

pub const FRAMES_PER_SECOND: u64 = 60;

/// The fewest frames between two notes of a tune: faster than this, they would be a buzz.
const SHORTEST_BEAT: u64 = 6;

/// One frame in the making: what comes in, and where marks and sounds go.
#[non_exhaustive]
pub struct Frame<'a> {
    /// Which frame this is. The first is 0, and there are 60 in a second.
    pub number: u64,
    /// The whole canvas.
    pub bounds: Bounds,
    /// What the user did since the last frame, in order.
    pub inputs: &'a [Input],
    /// Where the pointer was last seen, if it has been.
    pub pointer: Option<Point>,
    /// Whether any parameter differs from the last frame.
    pub params_changed: bool,
    /// The take's randomness. Use no other, or the take will not replay.
    pub random: &'a mut Random,
    /// The layer that keeps its marks.
    pub paper: Paper<'a>,
    pub(crate) clock: &'a mut Clock,
    pub(crate) notes: &'a mut Vec<Note>,
}

/// What is carried from frame to frame on a sketch's behalf.
#[derive(Debug, Clone, Default)]
pub(crate) struct Clock {
    /// In sixtieths of a step, so that whole speeds add up exactly.
    owed: f64,
    next_beat: u64,
}

impl Frame<'_> {
    /// How many steps fall in this frame at `speed` steps a second. Call it once a frame.
    pub fn steps(&mut self, speed: f64) -> usize {
        self.clock.owed += speed.max(0.0);
        let steps = (self.clock.owed / FRAMES_PER_SECOND as f64).floor();
        self.clock.owed -= steps * FRAMES_PER_SECOND as f64;
        steps as usize
    }

    /// How far it is, from 0 to 1, from the last step to the next: for gliding between them.
    pub fn between_steps(&self) -> f64 {
        self.clock.owed / FRAMES_PER_SECOND as f64
    }

    /// Seconds since the first frame.
    pub fn seconds(&self) -> f64 {
        self.number as f64 / FRAMES_PER_SECOND as f64
    }

    /// Plays a note.
    pub fn play(&mut self, note: Note) {
        self.notes.push(note);
    }

    /// Plays a note unless the last one of the tune was under a tenth of a second ago.
    pub fn play_in_tune(&mut self, note: Note) {
        self.play_on_beat(note, SHORTEST_BEAT);
    }

    pub(crate) fn play_on_beat(&mut self, note: Note, frames: u64) {
        if self.number >= self.clock.next_beat {
            self.clock.next_beat = self.number + frames;
            self.play(note);
        }
    }
}
