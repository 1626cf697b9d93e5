//! What the user does to the sketch, on its way into the take.

use std::collections::HashSet;

use super::timeline::Timeline;
use crate::math::{Point, point};
use crate::sketch::Key;
use crate::take::{Action, Take};

/// How far, in canvas units, a drag may be straightened. A mouse is no more exact than that.
const STRAIGHTENING: f64 = 1.0;

/// What the user's hands are doing, which after a seek may differ from what the take's were.
#[derive(Default)]
pub struct InputRecorder {
    /// Where the pointer has been since the last event. Unless it drags, only its last place matters.
    moves: Vec<Point>,
    is_dragging: bool,
    keys_down: HashSet<Key>,
}

/// Whether an action ends a replay. Watching one with a hand on the mouse must not.
pub fn takes_over(action: &Action) -> bool {
    use Action::*;
    !matches!(action, Pointer(_) | Release(..) | KeyUp(_) | Wheel(_) | Note(_, 0) | Heard(_))
}

impl InputRecorder {
    /// Adds an action to the take, unless that is replaying.
    pub fn record(&mut self, action: Action, timeline: &mut Timeline) {
        // The take knows of no key that went down before it began.
        if let Action::KeyUp(key) = action
            && !self.keys_down.remove(&key)
        {
            return;
        }
        if timeline.is_replaying() {
            self.is_dragging = false;
            return;
        }
        if let Action::Pointer(at) = action {
            if !self.is_dragging {
                self.moves.clear();
            }
            self.moves.push(at);
            return;
        }
        self.record_moves(timeline);
        match action {
            Action::Press(..) => self.is_dragging = true,
            Action::Release(..) => self.is_dragging = false,
            Action::Key(key) => {
                self.keys_down.insert(key);
            }
            _ => {}
        }
        timeline.push(action);
    }

    /// Whether an action is only the pointer passing over.
    pub fn is_hovering(&self, action: &Action) -> bool {
        matches!(action, Action::Pointer(_)) && !self.is_dragging
    }

    pub fn has_unrecorded_drag(&self) -> bool {
        self.is_dragging && !self.moves.is_empty()
    }

    /// Call before each live frame.
    pub fn catch_up(&mut self, timeline: &mut Timeline) {
        self.release_button(timeline);
        self.release_keys(timeline);
        self.record_moves(timeline);
    }

    /// A drag that is under way is part of the take, even if no frame comes after it.
    pub fn record_drag(&mut self, timeline: &mut Timeline) {
        if self.is_dragging && !timeline.is_replaying() {
            self.record_moves(timeline);
        }
    }

    /// Keys that the take left down, and that the user is not holding, come up.
    fn release_keys(&self, timeline: &mut Timeline) {
        for key in timeline.player.keys.clone() {
            let waiting = timeline.take.events_at(timeline.player.played);
            if !self.keys_down.contains(&key) && !waiting.iter().any(|event| event.action == Action::KeyUp(key)) {
                timeline.push(Action::KeyUp(key));
            }
        }
    }

    /// A button that the take left down comes up, so that the user's pointer does not drag.
    fn release_button(&self, timeline: &mut Timeline) {
        let waiting = timeline.take.events_at(timeline.player.played);
        let is_released = waiting.iter().any(|event| matches!(event.action, Action::Release(..)));
        if self.is_dragging || is_released || timeline.seeking.is_some() {
            return;
        }
        if let Some(button) = timeline.player.held
            && let Some(at) = last_place(&timeline.take)
        {
            timeline.push(Action::Release(at, button));
        }
    }

    /// Puts the pointer's moves into the take, but for those that add nothing. A mouse may report a thousand a second.
    fn record_moves(&mut self, timeline: &mut Timeline) {
        if self.moves.is_empty() {
            return;
        }
        self.release_button(timeline);
        let mut last = last_place(&timeline.take);
        let way: Vec<Point> = last.into_iter().chain(self.moves.drain(..)).collect();
        for at in [way[0]].into_iter().chain(turns(&way, timeline.player.bounds.size())) {
            if last != Some(at) {
                timeline.push(Action::Pointer(at));
                last = Some(at);
            }
        }
    }
}

fn last_place(take: &Take) -> Option<Point> {
    take.events.iter().rev().find_map(|event| match event.action {
        Action::Pointer(at) | Action::Press(at, _) | Action::Release(at, _) => Some(at),
        _ => None,
    })
}

/// The places after the first that a `way`, in fractions of the `canvas`, cannot do without: Douglas and Peucker's choice.
fn turns(way: &[Point], canvas: Point) -> Vec<Point> {
    let in_units = |index: usize| point(way[index].x * canvas.x, way[index].y * canvas.y);
    let (mut kept, mut from, mut ahead) = (Vec::new(), 0, vec![way.len() - 1]);
    while let Some(&to) = ahead.last() {
        let stray = |index: usize| in_units(index).distance(in_units(index).nearest_on(in_units(from), in_units(to)));
        match (from + 1..to).max_by(|&one, &other| stray(one).total_cmp(&stray(other))) {
            Some(farthest) if stray(farthest) > STRAIGHTENING => ahead.push(farthest),
            _ => {
                kept.push(way[to]);
                from = to;
                ahead.pop();
            }
        }
    }
    kept
}
