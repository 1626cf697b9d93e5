//! Which devices the user wants.

use std::net::SocketAddr;
use std::ops::RangeInclusive;

use crate::sound::RELEASE;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Wiring {
    pub has_midi: bool,
    /// Where OSC is received.
    pub osc: Option<SocketAddr>,
    /// To the sound card's input.
    pub listens: bool,
    pub gain: f64,
    /// What is left of a level a frame later.
    pub smoothing: f64,
    /// Whether the take is to have the room's sound, and not only its levels.
    pub keeps_sound: bool,
    /// Whether the picture is also shown to an audience.
    pub has_projector: bool,
}

impl Wiring {
    pub const GAINS: RangeInclusive<f64> = 0.1..=100.0;
    pub const SMOOTHINGS: RangeInclusive<f64> = 0.0..=0.99;
    pub const NONE: Self = Self {
        has_midi: false,
        osc: None,
        listens: false,
        gain: 1.0,
        smoothing: RELEASE,
        keeps_sound: false,
        has_projector: false,
    };

    pub fn has_any(&self) -> bool {
        self.has_midi || self.osc.is_some() || self.listens || self.has_projector
    }
}
