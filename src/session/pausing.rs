//! What the user does in a pause is real at once: one frame is played for it.
//!
//! Whatever else is done in the same pause goes into that same frame, which is played again. So dragging a slider
//! does not move the piece on. A sketch that cannot be copied goes one frame on for each change.

use std::time::Duration;

use super::{Playback, Session};
use crate::error::Result;
use crate::take::Action;

impl Session {
    /// Call before an action is added to the take.
    pub(super) fn make_room_in_pause(&mut self, action: &Action) -> Result<()> {
        // A recording already has that frame as it was.
        if self.playback != Playback::Paused || self.input.is_hovering(action) || self.exports.is_recording() {
            return Ok(());
        }
        self.timeline.reopen_last_frame()
    }

    pub(super) fn has_something_to_show(&self) -> bool {
        self.playback == Playback::Paused && (self.timeline.position() == 0 || self.has_done_something())
    }

    fn has_done_something(&self) -> bool {
        !self.timeline.is_replaying() && (self.timeline.has_unplayed_events() || self.input.has_unrecorded_drag())
    }

    pub(super) fn show_what_was_done(&mut self) {
        if !self.has_something_to_show() {
            return;
        }
        let caught_up = self.timeline.catch_up(Duration::MAX);
        if self.stop_on_failure(caught_up).is_none() {
            return;
        }
        if self.has_done_something() {
            self.timeline.make_next_frame_redoable();
        }
        self.play_frame();
    }
}
