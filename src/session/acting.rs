//! What the user does to the sketch, on its way into the take.

use std::sync::Arc;

use super::timeline::Timeline;
use super::{News, Session};
use crate::error::Result;
use crate::math::{Point, point};
use crate::params::{Loaded, Value};
use crate::sketch::Key;
use crate::take::{Action, Take};

/// How far, in canvas units, a drag may be straightened. A mouse is no more exact than that.
const STRAIGHTENING: f64 = 1.0;

impl Session {
    pub(super) fn act(&mut self, action: Action) {
        match action {
            // The take knows of no key that went down before it began.
            Action::KeyUp(key) if !self.user_keys.remove(&key) => {}
            Action::KeyUp(_) | Action::Wheel(_) if self.timeline.is_replaying() => {}
            // Watching a replay with a hand on the mouse must not end it.
            Action::Pointer(_) | Action::Release(..) if self.timeline.is_replaying() => self.user_is_dragging = false,
            Action::Pointer(at) if self.user_is_dragging => self.moves.push(at),
            Action::Pointer(at) => self.moves = vec![at],
            _ => {
                self.branch_off();
                self.settle_pointer();
                match action {
                    Action::Press(..) => self.user_is_dragging = true,
                    Action::Release(..) => self.user_is_dragging = false,
                    Action::Key(key) => drop(self.user_keys.insert(key)),
                    _ => {}
                }
                self.add(action);
            }
        }
    }

    pub(super) fn set(&mut self, index: usize, value: Value) -> Result<()> {
        let mut values = self.timeline.values();
        if std::mem::replace(&mut values[index], value.clone()) != value || self.timeline.motions().contains_key(&index)
        {
            self.timeline.take.sketch.factory.check(&values)?;
            self.act(Action::Set(index, value));
        }
        Ok(())
    }

    pub(super) fn set_motion(&mut self, index: usize, text: &str) -> Result<()> {
        let Some(param) = self.timeline.take.sketch.params.get(index) else { return Ok(()) };
        let motion = param.accept_motion(text)?.map(Arc::new);
        if motion.as_ref() != self.timeline.motions().get(&index) {
            motion
                .iter()
                .try_for_each(|motion| self.timeline.take.check_motion(index, motion, &self.timeline.values()))?;
            self.act(Action::Move(index, motion));
        }
        Ok(())
    }

    /// A song plays from a take's first frame, so another starts a new take.
    pub(super) fn set_song(&mut self, song: Option<Loaded>) -> Result<()> {
        let mut take = Take { song, ..self.timeline.afresh() };
        take.motions.retain(|_, motion| take.song.is_some() || !motion.needs_song());
        self.watched = None;
        self.switch_to(take)
    }

    /// Acting in the past starts a new take. The old one stays in its own file.
    fn branch_off(&mut self) {
        if self.timeline.is_replaying() {
            self.journal.keep();
            self.end_journal();
            self.timeline.cut();
            self.begin_journal();
            self.news.push(News::Note("a new take starts here; the old one is kept".into()));
        }
    }

    /// Keys that the take left down come up.
    pub(super) fn let_go_of_keys(&mut self) {
        let Timeline { take, player, .. } = &self.timeline;
        let is_stuck = |key: &&Key| {
            !self.user_keys.contains(key)
                && take.events_at(player.played).iter().all(|event| event.action != Action::KeyUp(**key))
        };
        let stuck: Vec<Key> = player.keys.iter().filter(is_stuck).copied().collect();
        stuck.into_iter().for_each(|key| self.add(Action::KeyUp(key)));
    }

    /// So does a button, so that the user's pointer does not drag.
    pub(super) fn let_go(&mut self) {
        let Timeline { take, player, seeking, .. } = &self.timeline;
        let waiting = take.events_at(player.played).iter().any(|event| matches!(event.action, Action::Release(..)));
        if let Some(button) = player.held.filter(|_| !self.user_is_dragging && !waiting && seeking.is_none())
            && let Some(at) = self.last_place()
        {
            self.add(Action::Release(at, button));
        }
    }

    fn last_place(&self) -> Option<Point> {
        self.timeline.take.events.iter().rev().find_map(|event| match event.action {
            Action::Pointer(at) | Action::Press(at, _) | Action::Release(at, _) => Some(at),
            _ => None,
        })
    }

    /// Puts the pointer's moves into the take, but for those that add nothing. A mouse may report a thousand a second.
    pub(super) fn settle_pointer(&mut self) {
        if self.moves.is_empty() {
            return;
        }
        self.let_go();
        let (mut last, canvas) = (self.last_place(), self.timeline.player.bounds.size());
        let way: Vec<Point> = last.into_iter().chain(self.moves.drain(..)).collect();
        for at in way.first().copied().into_iter().chain(turns(&way, canvas)) {
            if last.replace(at) != Some(at) {
                self.add(Action::Pointer(at));
            }
        }
    }

    /// A drag that is under way is part of the take, even if no frame comes after it.
    pub(super) fn settle_drag(&mut self) {
        if self.user_is_dragging {
            self.settle_pointer();
        }
    }

    fn add(&mut self, action: Action) {
        let event = self.timeline.push(action);
        self.journal.add(&self.timeline.take, &event);
        self.save_take();
    }
}

/// The places after the first that a `way`, in fractions of the `canvas`, cannot do without: Douglas and Peucker's choice.
fn turns(way: &[Point], canvas: Point) -> Vec<Point> {
    let in_units = |index: usize| point(way[index].x * canvas.x, way[index].y * canvas.y);
    let (mut kept, mut from, mut ahead) = (Vec::new(), 0, vec![way.len() - 1]);
    while let Some(&to) = ahead.last() {
        let stray = |&index: &usize| in_units(index).distance(in_units(index).nearest_on(in_units(from), in_units(to)));
        match (from + 1..to)
            .max_by(|one, other| stray(one).total_cmp(&stray(other)))
            .filter(|far| stray(far) > STRAIGHTENING)
        {
            Some(farthest) => ahead.push(farthest),
            None => {
                kept.push(way[to]);
                from = to;
                ahead.pop();
            }
        }
    }
    kept
}
