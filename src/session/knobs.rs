//! What a session does as knobs are turned and keys are struck.

use std::sync::Arc;

use super::Session;
use super::live::{Arrivals, Mapping, Mappings, Target, Turned};
use super::messages::{Field, Learner, ParamField, Refusal, Switch};
use super::panel::{entered_by_knob, picked_by_knob, usual_ends};
use super::setup::FrontEnd;
use crate::error::Result;
use crate::params::{Knob, Motion};
use crate::take::Action;

impl Session {
    /// It takes effect in the next frame.
    pub fn hear(&mut self, arrivals: Arrivals) {
        self.live.arrivals.add_later(arrivals);
        if let Some(devices) = self.live.arrivals.devices.take() {
            self.live.devices = devices;
        }
    }

    /// Call once before each frame, so that a take has at most one value of a knob in it.
    pub(super) fn follow_devices(&mut self) {
        let mut arrivals = std::mem::take(&mut self.live.arrivals);
        self.listen(&arrivals.samples, arrivals.sample_rate);
        let outcome = self.learn_from(&arrivals);
        self.report(outcome);
        for (pitch, velocity) in std::mem::take(&mut arrivals.notes) {
            if self.live.mappings.has(&Knob::Note(pitch)) {
                arrivals.add_turn(Knob::Note(pitch), velocity.into());
            } else {
                let outcome = self.act(Action::Note(pitch, velocity));
                self.report(outcome);
            }
        }
        if arrivals.turns.is_empty() {
            return;
        }
        let mut moved = Vec::new();
        for (target, mapping) in self.live.mappings.in_use.clone() {
            let Some(&turned) = arrivals.turns.get(&mapping.knob) else { continue };
            if self.turn(&target, &mapping, turned) {
                moved.push((mapping.knob, turned.value));
            }
        }
        moved.sort_by(|one, other| one.0.cmp(&other.0));
        moved.dedup();
        if !moved.is_empty() {
            let outcome = self.act(Action::Turn(moved.into()));
            self.report(outcome);
        }
    }

    /// Says whether it is a number that follows the knob in the take. Anything else is set as if in the panel.
    fn turn(&mut self, target: &Target, mapping: &Mapping, turned: Turned) -> bool {
        let name = match target {
            Target::Param(name) => name,
            Target::Switch(switch) => {
                let outcome = self.throw(*switch, &mapping.knob, turned);
                self.report(outcome);
                return false;
            }
        };
        let sketch = Arc::clone(&self.timeline.take.sketch);
        let Ok(index) = sketch.param_index(name) else { return false };
        let param = &sketch.params[index];
        let outcome = match mapping.motion().filter(|_| param.can_move()) {
            Some(motion) => param.accept_motion(&motion.to_string()).and_then(|motion| self.set_motion(index, motion)),
            None => entered_by_knob(param, &self.timeline.values()[index], &mapping.knob, turned)
                .map_or(Ok(()), |text| self.set_as_text(index, text)),
        };
        // As news, it would be told in every frame.
        let Err(error) = outcome else { return mapping.ends.is_some() && param.can_move() };
        let text = self.timeline.values()[index].to_string();
        self.refusal = Some(Refusal { field: Field::Param(index, ParamField::Value), text, error });
        false
    }

    fn throw(&mut self, switch: Switch, knob: &Knob, turned: Turned) -> Result<()> {
        let pick = |count: usize, present: usize| {
            picked_by_knob(count, present, knob, turned).filter(|&picked| picked != present)
        };
        let (count, present) = self.presets.place_among(&self.timeline.take.sketch);
        match switch {
            Switch::Presets => pick(count, present).map_or(Ok(()), |place| self.glide_to_preset(place)),
            Switch::Black => pick(2, self.timeline.live().is_black.into()).map_or(Ok(()), |_| self.toggle_black()),
            Switch::Next if turned.was_pressed => self.glide_to_preset((present + 1) % count),
            Switch::Tap if turned.was_pressed => self.tap(),
            Switch::Next | Switch::Tap => Ok(()),
        }
    }

    pub(super) fn start_learning(&mut self, learner: Learner) {
        self.live.learning = Target::of(learner, &self.timeline.take.sketch);
        self.setup.wiring.has_midi |= self.setup.wiring.osc.is_none();
    }

    fn learn_from(&mut self, arrivals: &Arrivals) -> Result<()> {
        let struck = arrivals.notes.iter().find(|(_, velocity)| *velocity > 0).map(|&(pitch, _)| Knob::Note(pitch));
        let Some(knob) = struck.or_else(|| arrivals.turns.keys().next().cloned()) else { return Ok(()) };
        let Some(target) = self.live.learning.take() else { return Ok(()) };
        let mut ends = None;
        if let Target::Param(name) = &target {
            let (sketch, index) = (&self.timeline.take.sketch, self.timeline.take.sketch.param_index(name)?);
            let present = self.motion_shown(index).and_then(|motion| motion.ends());
            ends = present.or_else(|| usual_ends(&sketch.params[index], &self.timeline.values()[index]));
        }
        self.remember(target, Some(Mapping { knob, ends }))
    }

    /// Calls off the learning, or else takes the control's knob away.
    pub(super) fn forget_knob(&mut self, learner: Learner) -> Result<()> {
        let Some(target) = Target::of(learner, &self.timeline.take.sketch) else { return Ok(()) };
        if self.live.learning.take().is_some_and(|learning| learning == target) {
            return Ok(());
        }
        match learner {
            Learner::Param(index) if matches!(self.motion_shown(index), Some(Motion::Knob { .. })) => {
                self.choose_motion(index, None)
            }
            _ => self.remember(target, None),
        }
    }

    fn remember(&mut self, target: Target, mapping: Option<Mapping>) -> Result<()> {
        self.live.mappings.set(target, mapping, &self.timeline.take.sketch.name, &self.setup.folders)
    }

    /// A number whose slider has been dragged does not move, but it still has its knob.
    pub(super) fn motion_shown(&self, index: usize) -> Option<Motion> {
        self.live.mappings.motion_shown(&self.timeline.take.sketch.params[index], self.timeline.motions().get(&index))
    }

    /// As the user has chosen in the panel. A number keeps its knob for as long as that is what they choose.
    pub(super) fn choose_motion(&mut self, index: usize, motion: Option<Motion>) -> Result<()> {
        let has_music = self.setup.wiring.listens || self.motion_shown(index).is_some_and(|own| own.needs_song());
        if let Some(motion) = motion.as_ref().filter(|_| !has_music) {
            self.timeline.take.check_has_music(index, motion)?;
        }
        let mapping = motion.as_ref().and_then(Mapping::of);
        self.set_motion(index, motion)?;
        self.live.learning = None;
        self.remember(Target::Param(self.timeline.take.sketch.params[index].name.clone()), mapping)
    }

    /// Call when the sketch may be another.
    pub(super) fn recall_knobs(&mut self) {
        let take = &self.timeline.take;
        let recalled = self.live.mappings.recall(&take.sketch, &self.setup.folders);
        self.setup.wiring.has_midi |= self.live.mappings.need_midi();
        self.live.mappings.adopt(&take.sketch, &take.motions);
        // A browser asks its user first, and a stranger's link is no reason to.
        self.setup.wiring.has_midi |= self.setup.front_end == FrontEnd::Window && self.live.mappings.need_midi();
        self.live.learning = None;
        self.report(recalled);
    }

    /// For a front end that keeps the mappings itself.
    pub(super) fn restore_knobs(&mut self, text: &str) -> Result<()> {
        Mappings::store(text, &self.timeline.take.sketch.name, &self.setup.folders)?;
        self.recall_knobs();
        Ok(())
    }
}
