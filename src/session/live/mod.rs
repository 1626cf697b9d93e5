//! The parts that a session needs to be played from outside. A front end owns the devices, and hands over what they send.

mod arrivals;
mod backing;
mod listener;
mod mappings;
mod room_sound;
mod taps;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub use self::arrivals::{Arrivals, Turned};
pub use self::backing::Backing;
pub use self::listener::Listener;
pub use self::mappings::{Mapping, Mappings, Target};
pub use self::room_sound::RoomSound;
pub use self::taps::Taps;

#[derive(Default)]
pub struct Live {
    /// What waits for the next frame.
    pub arrivals: Arrivals,
    pub mappings: Mappings,
    /// What the next knob to be turned will move.
    pub learning: Option<Target>,
    pub taps: Taps,
    pub listener: Listener,
    pub room_sound: Option<RoomSound>,
    /// The names of the MIDI devices that are plugged in.
    pub devices: Vec<String>,
    /// The user's own that have been played, by their names.
    pub scripts: BTreeMap<String, PathBuf>,
    pub was_live_at_first: bool,
}
