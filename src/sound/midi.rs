//! The little of MIDI that we read and write.
//!
//! The `midly` crate would do this, but it lets `u8` and `u32` be compared with types of its own. A sketch that has
//! `count < limit.into()` would then no longer compile.

use crate::params::MIDI_MOST;

const NOTE_OFF: u8 = 0x80;
const NOTE_ON: u8 = 0x90;
const CONTROLLER: u8 = 0xb0;
const SET_TEMPO: [u8; 3] = [0xff, 0x51, 3];
const END_OF_TRACK: [u8; 3] = [0xff, 0x2f, 0];
/// From this one on, they are commands such as "all notes off", which a keyboard sends by itself.
const FIRST_MODE_MESSAGE: u8 = 120;

pub const TICKS_TO_A_BEAT: u16 = 960;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Message {
    /// Its number and its value.
    Controller(u8, u8),
    /// Its pitch and its velocity, which is 0 as it ends.
    Note(u8, u8),
}

/// What a file's track holds.
pub enum Entry {
    Note(u8, u8),
    Bpm(f64),
    End,
}

impl Message {
    /// From any channel.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let &[status, number @ ..=MIDI_MOST, value @ ..=MIDI_MOST] = bytes else { return None };
        match status & 0xf0 {
            NOTE_OFF => Some(Self::Note(number, 0)),
            NOTE_ON => Some(Self::Note(number, value)),
            CONTROLLER if number < FIRST_MODE_MESSAGE => Some(Self::Controller(number, value)),
            _ => None,
        }
    }
}

/// A standard MIDI file of one track. The entries are in order, each with its tick.
pub fn file(entries: impl Iterator<Item = (u64, Entry)>) -> Vec<u8> {
    let (mut track, mut before) = (Vec::new(), 0);
    for (tick, entry) in entries {
        // Seven bits to a byte, with the eighth set in all but the last.
        let wait = tick - std::mem::replace(&mut before, tick);
        let shifts = [21, 14, 7].into_iter().filter(|shift| wait >> shift > 0);
        track.extend(shifts.map(|shift| 0x80 | (wait >> shift) as u8));
        track.push(wait as u8 & 0x7f);
        match entry {
            Entry::Note(pitch, 0) => track.extend([NOTE_OFF, pitch, 0]),
            Entry::Note(pitch, velocity) => track.extend([NOTE_ON, pitch, velocity]),
            Entry::Bpm(bpm) => {
                let [_, microseconds @ ..] = ((60e6 / bpm).round() as u32).to_be_bytes();
                track.extend(SET_TEMPO.into_iter().chain(microseconds));
            }
            Entry::End => track.extend(END_OF_TRACK),
        }
    }
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_be_bytes(), body].concat();
    let (format, tracks) = (0, 1);
    let header = [format, tracks, TICKS_TO_A_BEAT].map(u16::to_be_bytes);
    [chunk(b"MThd", header.as_flattened()), chunk(b"MTrk", &track)].concat()
}
