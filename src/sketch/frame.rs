//! Everything that a sketch is handed for one sixtieth of a second.

use crate::error::checkpoint;
use crate::math::{Bounds, FRAMES_PER_SECOND, Point, Random};
use crate::sketch::{Button, Clock, Input, Key, Paper, ScriptRequest};
use crate::sound::{Audible, Music, Note};

/// The fewest frames between two notes of a tune: faster than this, they would be a buzz.
const SHORTEST_BEAT: u64 = 6;

/// One frame in the making: what comes in, and where marks and sounds go.
#[non_exhaustive]
pub struct Frame<'a> {
    /// Which frame this is. The first is 0, as is the first after a restart, and there are 60 in a second.
    pub number: u64,
    /// The whole canvas.
    pub bounds: Bounds,
    /// What the user did since the last frame, in order.
    pub inputs: &'a [Input],
    /// Where the pointer was last seen, if it has been.
    pub pointer: Option<Point>,
    /// Where it was in the frame before.
    pub last_pointer: Option<Point>,
    /// The button that is down, if one is.
    pub button: Option<Button>,
    /// The keys that are down, in the order that they were pressed.
    pub keys: &'a [Key],
    /// Whether any parameter differs from the last frame.
    pub params_changed: bool,
    /// How loud the song is just now, or the room under `--listen`.
    pub music: Music,
    /// The take's randomness. Use no other, or the take will not replay.
    pub random: &'a mut Random,
    /// The layer that keeps its marks.
    pub paper: Paper<'a>,
    pub(crate) audible: Audible,
    pub(crate) pace: &'a mut Pace,
    pub(crate) notes: &'a mut Vec<Note>,
    pub(crate) requests: &'a mut Vec<ScriptRequest>,
}

/// What is carried from frame to frame on a sketch's behalf.
#[derive(Debug, Clone, Default)]
pub(crate) struct Pace {
    clock: Clock,
    next_beat: u64,
}

impl Frame<'_> {
    /// How many steps fall in this frame at `speed` steps a second. Call it once a frame; for a second pace, keep a
    /// [`Clock`].
    pub fn steps(&mut self, speed: f64) -> usize {
        self.pace.clock.steps(speed)
    }

    /// How far it is, from 0 to 1, from the last step to the next: for gliding between them.
    pub fn between_steps(&self) -> f64 {
        self.pace.clock.between_steps()
    }

    /// How far, from 0 to 1, to draw a walker through its last step. Ask after [`steps`](Self::steps).
    pub fn glide(&self) -> f64 {
        self.pace.clock.glide()
    }

    /// Whether a key is down.
    pub fn is_down(&self, key: Key) -> bool {
        self.keys.contains(&key)
    }

    /// How many notches the wheel has turned since the last frame, to the right and down.
    pub fn wheel(&self) -> Point {
        self.inputs.iter().filter_map(|input| if let Input::Wheel(by) = *input { Some(by) } else { None }).sum()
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
    ///
    /// A sketch has one tune, so a second voice uses [`play`](Self::play).
    pub fn play_in_tune(&mut self, note: Note) {
        self.play_on_beat(note, SHORTEST_BEAT);
    }

    pub(crate) fn play_on_beat(&mut self, note: Note, frames: u64) {
        checkpoint();
        if self.number >= self.pace.next_beat {
            self.pace.next_beat = self.number + frames;
            self.play(note);
        }
    }
}
