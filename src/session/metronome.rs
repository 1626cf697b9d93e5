//! When the next frame is due.

use std::time::Duration;

use web_time::Instant;

use super::timeline::FRAME;

/// Further behind than this, the piece slows down instead of hurrying.
const MOST_LATE: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Metronome {
    /// `None` while it is stopped.
    next_frame: Option<Instant>,
}

impl Metronome {
    pub fn next_frame(&self) -> Option<Instant> {
        self.next_frame
    }

    pub fn stop(&mut self) {
        self.next_frame = None;
    }

    /// The next frame is one frame's time from `now`.
    pub fn restart(&mut self, now: Instant) {
        self.next_frame = Some(now + FRAME);
    }

    /// If a frame is due by `now`, counts it as played, and returns when it was due. The first is due at once.
    pub fn beat(&mut self, now: Instant) -> Option<Instant> {
        let due = self.next_frame.unwrap_or(now);
        if now < due {
            return None;
        }
        self.next_frame = Some((due + FRAME).max(now.checked_sub(MOST_LATE).unwrap_or(now)));
        Some(due)
    }
}
