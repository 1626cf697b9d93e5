//! What the user does to the sketch, on its way into the take.

use std::time::Duration;

use super::timeline::Timeline;
use super::{News, Session};
use crate::error::Result;
use crate::params::Value;
use crate::take::Action;

impl Session {
    pub(super) fn act(&mut self, action: Action) {
        match action {
            // Watching a replay with a hand on the mouse must not end it.
            Action::Pointer(_) | Action::Release(..) if self.timeline.is_replaying() => self.user_is_dragging = false,
            Action::Pointer(at) if !self.user_is_dragging => self.hover = Some(at),
            _ => {
                self.branch_off();
                self.settle_pointer();
                match action {
                    Action::Press(..) => self.user_is_dragging = true,
                    Action::Release(..) => self.user_is_dragging = false,
                    _ => {}
                }
                self.add(action);
            }
        }
    }

    pub(super) fn set(&mut self, index: usize, value: Value) -> Result<()> {
        let mut values = self.timeline.values();
        if std::mem::replace(&mut values[index], value.clone()) != value {
            self.timeline.take.sketch.factory.check(&values)?;
            self.act(Action::Set(index, value));
        }
        Ok(())
    }

    /// Acting in the past starts a new take. The old one stays in its own file.
    fn branch_off(&mut self) {
        // A redraw after a resize is no journey into the past.
        if self.timeline.seeking.is_some_and(|frames| frames >= self.timeline.length) {
            let caught_up = self.timeline.catch_up(Duration::MAX);
            self.stop_on_failure(caught_up);
        }
        if self.timeline.is_replaying() {
            self.in_journal(|journal, _| journal.keep());
            self.timeline.cut();
            let begun = self.begin_journal();
            self.news.push(News::Note("a new take starts here; the old one is kept".into()));
            self.report(begun);
        }
    }

    /// A button that the take left down comes up, so that the user's pointer does not drag.
    pub(super) fn let_go(&mut self) {
        let Timeline { take, player, .. } = &self.timeline;
        let waiting = take.events_at(player.played).iter().any(|event| matches!(event.action, Action::Release(..)));
        let last_place = take.events.iter().rev().filter_map(|event| match event.action {
            Action::Pointer(at) | Action::Press(at, _) => Some(at),
            _ => None,
        });
        if let Some(button) = player.held.filter(|_| !self.user_is_dragging && !waiting)
            && let Some(at) = last_place.into_iter().next()
        {
            self.add(Action::Release(at, button));
        }
    }

    pub(super) fn settle_pointer(&mut self) {
        if let Some(at) = self.hover.take() {
            self.let_go();
            self.add(Action::Pointer(at));
        }
    }

    fn add(&mut self, action: Action) {
        let event = self.timeline.push(action);
        self.in_journal(|journal, take| journal.add(take, &event));
    }
}
