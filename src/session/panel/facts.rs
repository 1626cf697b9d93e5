//! What the panel is made from.

use crate::error::Error;
use crate::session::exports::Exports;
use crate::session::keeper::Keeper;
use crate::session::presets::Presets;
use crate::session::reloader::Reloader;
use crate::session::setup::Setup;
use crate::session::timeline::Timeline;
use crate::sketch::Readouts;

/// The parts of a session, to be looked at.
pub struct Facts<'a> {
    pub setup: &'a Setup,
    pub timeline: &'a Timeline,
    pub keeper: &'a Keeper,
    pub reloader: &'a Reloader,
    pub presets: &'a Presets,
    pub exports: &'a Exports,
    pub readouts: &'a Readouts,
    pub is_paused: bool,
    /// Why the sketch has stopped, until it plays again.
    pub failure: Option<&'a Error>,
}

impl Facts<'_> {
    /// How far a seek has got, from 0 to 1. Newly saved code that is catching up counts as one.
    pub fn seek(&self) -> Option<f64> {
        let timeline = self.reloader.catching_up().unwrap_or(self.timeline);
        timeline.seeking.map(|goal| timeline.player.played as f64 / goal.max(1) as f64)
    }
}
