//! Something outside the program that can move a control.

use std::fmt::{self, Display};
use std::sync::Arc;

use crate::error::{Error, Result, excerpt};

/// The greatest number, and the greatest value, that MIDI has.
pub const MIDI_MOST: u8 = 127;
const LONGEST_ADDRESS: usize = 100;

/// A knob, a fader or a pad. MIDI's channels are not told apart.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Knob {
    /// A MIDI controller.
    Cc(u8),
    /// A MIDI pad or key. Its value is how hard it was struck, and 0 once it is let go.
    Note(u8),
    /// An OSC address.
    Osc(Arc<str>),
}

impl Knob {
    pub const KINDS: [&str; 3] = ["cc", "note", "osc"];

    /// From its two words, such as `cc` and `21`.
    pub fn read(kind: &str, which: &str) -> Result<Self> {
        let number = which.parse().ok().filter(|&number| number <= MIDI_MOST);
        let (knob, rule) = match kind.to_lowercase().as_str() {
            "cc" => (number.map(Self::Cc), "a controller's number is from 0 to 127"),
            "note" => (number.map(Self::Note), "a note's number is from 0 to 127"),
            "osc" => {
                (Self::at_address(which), "an address starts with /, and has up to 100 plain letters and no pattern")
            }
            _ => (None, "write it like `cc 21`, `note 36` or `osc /fader1`"),
        };
        knob.ok_or_else(|| Error::usage(format!("`{}` is no knob: {rule}", excerpt(&format!("{kind} {which}")))))
    }

    pub fn at_address(address: &str) -> Option<Self> {
        let is_plain = address.bytes().all(|byte| byte.is_ascii_graphic() && !b"#*,?[]{}=\"'\\".contains(&byte));
        let suits = is_plain && address.starts_with('/') && address.len() <= LONGEST_ADDRESS && !address.contains("..");
        suits.then(|| Self::Osc(address.into()))
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Self::Cc(_) => "cc",
            Self::Note(_) => "note",
            Self::Osc(_) => "osc",
        }
    }

    pub fn is_midi(&self) -> bool {
        !matches!(self, Self::Osc(_))
    }

    /// Its value when it is all the way up.
    pub fn full(&self) -> f64 {
        if self.is_midi() { MIDI_MOST.into() } else { 1.0 }
    }
}

impl Display for Knob {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cc(number) | Self::Note(number) => write!(out, "{} {number}", self.kind()),
            Self::Osc(address) => write!(out, "osc {address}"),
        }
    }
}
