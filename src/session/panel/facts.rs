//! What the panel is made from.

use crate::error::Error;
use crate::session::exports::Exports;
use crate::session::keeper::Keeper;
use crate::session::live::Live;
use crate::session::messages::Refusal;
use crate::session::presets::Presets;
use crate::session::reloader::Reloader;
use crate::session::setup::Setup;
use crate::session::stars::Stars;
use crate::session::timeline::Timeline;
use crate::session::wall::Wall;
use crate::sketch::Readouts;

/// The parts of a session, to be looked at.
pub struct Facts<'a> {
    pub setup: &'a Setup,
    pub timeline: &'a Timeline,
    pub keeper: &'a Keeper,
    pub reloader: &'a Reloader,
    pub presets: &'a Presets,
    pub wall: &'a Wall,
    pub live: &'a Live,
    pub stars: &'a Stars,
    pub has_earlier_seed: bool,
    pub exports: &'a Exports,
    pub readouts: &'a Readouts,
    pub refusal: Option<&'a Refusal>,
    pub is_paused: bool,
    /// Why the sketch has stopped, until it plays again.
    pub failure: Option<&'a Error>,
}
