//! What the user does.

use crate::math::Point;

/// One thing that the user did. Places are in canvas units.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A button went down here.
    Press(Point, Button),
    /// The pointer moved from one place to another with a button down.
    Drag(Point, Point, Button),
    /// A button came up here.
    Release(Point, Button),
    /// A key went down. The keys that work in every sketch do not arrive, unless [claimed](crate::Sketch::KEYS).
    Key(Key),
    /// A key came up.
    KeyUp(Key),
    /// The wheel turned, by this many notches to the right and down.
    Wheel(Point),
    /// A key of a MIDI keyboard went down: its pitch, where 60 is middle C, and how hard, from 0 to 1.
    Note(u8, f64),
    /// The key with this pitch came up.
    NoteUp(u8),
}

impl Input {
    /// The stretch that a held button covered: a point for a press, a line for a drag.
    pub fn stroke(self) -> Option<(Point, Point, Button)> {
        match self {
            Self::Press(at, button) => Some((at, at, button)),
            Self::Drag(from, to, button) => Some((from, to, button)),
            _ => None,
        }
    }
}

/// A mouse button.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    /// The main button.
    Left,
    /// The other one.
    Right,
}

/// A key on the keyboard.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Key {
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// Enter, or Return.
    Enter,
    /// Backspace.
    Backspace,
    /// A letter in lower case, or a digit.
    Letter(char),
    /// The space bar, if it is [claimed](crate::Sketch::KEYS).
    Space,
    /// Either Shift, if it is claimed.
    Shift,
    /// One of ``+ - = , . / ; : [ ] ' ` \ | ! ?``, if it is claimed.
    Symbol(char),
}

impl Key {
    pub(crate) const NAMED: [(&str, Self); 8] = [
        ("up", Self::Up),
        ("down", Self::Down),
        ("left", Self::Left),
        ("right", Self::Right),
        ("enter", Self::Enter),
        ("backspace", Self::Backspace),
        ("space", Self::Space),
        ("shift", Self::Shift),
    ];

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        match name.as_bytes() {
            [letter] if letter.is_ascii_alphanumeric() => Some(Self::Letter(letter.to_ascii_lowercase().into())),
            [symbol] if symbol.is_ascii_punctuation() => Some(Self::Symbol((*symbol).into())),
            _ => Self::NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, key)| key),
        }
    }

    /// Such a key would end a replay in a sketch that has no use for it.
    pub(crate) fn must_be_claimed(self) -> bool {
        matches!(self, Self::Space | Self::Shift | Self::Symbol(_))
    }

    pub(crate) fn name(self) -> String {
        match self {
            Self::Letter(letter) | Self::Symbol(letter) => letter.into(),
            _ => Self::NAMED.iter().filter(|&&(_, key)| key == self).map(|&(name, _)| name).collect(),
        }
    }
}
