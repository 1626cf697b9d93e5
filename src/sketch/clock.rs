//! From a speed to the steps of each frame.

use crate::math::FRAMES_PER_SECOND;

const FRAMES: f64 = FRAMES_PER_SECOND as f64;

/// Counts out steps at some speed. A [`Frame`](crate::Frame) has one; keep another in your sketch for each other pace.
///
/// ```
/// use wanderbook::Clock;
///
/// let (mut hare, mut tortoise) = (Clock::default(), Clock::default());
/// assert_eq!((0..60).map(|_| hare.steps(90.0)).sum::<usize>(), 90);
/// assert_eq!((0..60).map(|_| tortoise.steps(2.5)).sum::<usize>(), 2);
/// assert_eq!(tortoise.between_steps(), 0.5);
/// ```
#[derive(Debug, Clone, Default)]
pub struct Clock {
    /// In sixtieths of a step, so that whole speeds add up exactly.
    owed: f64,
    speed: f64,
}

impl Clock {
    /// How many steps fall in this frame at `speed` steps a second. Call it once a frame.
    pub fn steps(&mut self, speed: f64) -> usize {
        self.speed = speed.max(0.0);
        self.owed += self.speed;
        let steps = (self.owed / FRAMES).floor();
        self.owed -= steps * FRAMES;
        steps as usize
    }

    /// How far it is, from 0 to 1, from the last step to the next.
    pub fn between_steps(&self) -> f64 {
        self.owed / FRAMES
    }

    /// How far, from 0 to 1, to draw a walker through its last step. Too fast to follow, or standing still, it is 1.
    pub fn glide(&self) -> f64 {
        if self.speed > 0.0 && self.speed < FRAMES {
            (self.between_steps() + self.speed / FRAMES).min(1.0)
        } else {
            1.0
        }
    }
}
