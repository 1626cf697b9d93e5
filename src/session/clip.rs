//! What the timeline shows besides the time: where the user acted, and the part that is to be saved.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use crate::take::{Action, Event};

/// In frames. Acts of one kind that are closer than this are shown as one.
const CLOSEST: u64 = 6;
/// So are those that are closer than this share of the take so far, or an hour of turning a knob would slow the timeline.
const FINEST_PARTS: u64 = 400;

/// The in and out marks, each as a count of frames played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Clip {
    pub start: Option<u64>,
    pub end: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ClipEdge {
    Start,
    End,
}

impl Clip {
    /// A mark that would leave nothing between the two takes the other away.
    pub fn set(&mut self, edge: ClipEdge, at: u64) {
        *self = match edge {
            ClipEdge::Start => Self { start: Some(at), end: self.end.filter(|&end| end > at) },
            ClipEdge::End => Self { start: self.start.filter(|&start| start < at), end: Some(at.max(1)) },
        };
    }

    /// Never empty.
    pub fn frames(self, length: u64) -> Range<u64> {
        let end = self.end.unwrap_or(length).max(1);
        self.start.unwrap_or(0).min(end - 1)..end
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Act {
    /// A click, a key or a note.
    Touch,
    /// Of a parameter.
    Change,
}

/// In order of frame, and cheap to copy.
#[derive(Clone, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Acts(pub Arc<Vec<(u64, Act)>>);

impl Serialize for Acts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_slice().serialize(serializer)
    }
}

impl Acts {
    pub fn of(events: &[Event]) -> Self {
        let mut acts = Self::default();
        for event in events {
            acts.add(event);
        }
        acts
    }

    pub fn add(&mut self, event: &Event) {
        let act = match event.action {
            Action::Press(..) | Action::Key(_) | Action::Note(_, 1..) => Act::Touch,
            Action::Set(..) | Action::Move(..) | Action::Turn(_) | Action::Bpm(_) | Action::Black(_) => Act::Change,
            _ => return,
        };
        let closest = CLOSEST.max(event.frame / FINEST_PARTS);
        let mut recent = self.0.iter().rev().take_while(|(frame, _)| frame + closest > event.frame);
        if !recent.any(|&(_, other)| other == act) {
            Arc::make_mut(&mut self.0).push((event.frame, act));
        }
    }
}
