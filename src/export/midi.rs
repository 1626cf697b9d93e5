//! The notes that a sketch plays, as a standard MIDI file.

use std::collections::BTreeMap;
use std::io::Write;

use super::Export;
use super::shot::Shot;
use crate::error::Result;
use crate::math::FRAMES_PER_SECOND;
use crate::params::MIDI_MOST;
use crate::sound::midi::{self, Entry, TICKS_TO_A_BEAT};
use crate::sound::{MIDDLE_C, Note};

/// In seconds. A sample rings on, and an instrument that is given its whole length would drone.
const LONGEST_STRUCK: f64 = 0.25;
/// The A above middle C, as a MIDI note and in hertz.
const TUNING: (f64, f64) = (69.0, 440.0);

#[derive(Default)]
pub struct Midi {
    /// In ticks, at the start of the next frame.
    now: f64,
    /// Each with its tick.
    tempos: Vec<(f64, f64)>,
    notes: Vec<Played>,
    /// For each pitch, where its last note is among those.
    last: BTreeMap<u8, usize>,
}

struct Played {
    pitch: u8,
    /// In ticks.
    start: f64,
    end: f64,
    /// The most that it has had.
    gain: f64,
}

/// `None` for one that MIDI cannot name, such as noise.
fn pitch_of(note: &Note) -> Option<u8> {
    let pitch = if note.hold.as_ref().is_some_and(|hold| hold.position.is_none()) {
        TUNING.0 + 12.0 * libm::log2(1.0 / seconds_of(note) / TUNING.1)
    } else {
        MIDDLE_C + 12.0 * libm::log2(note.rate.abs())
    };
    (0.0..=MIDI_MOST.into()).contains(&pitch.round()).then_some(pitch.round() as u8)
}

/// How long its sample lasts. An oscillator's is one cycle.
fn seconds_of(note: &Note) -> f64 {
    note.sound.samples().len() as f64 / f64::from(note.sound.sample_rate().get()) / note.rate.abs()
}

impl Midi {
    /// A held note comes again in each frame, and lasts for that frame.
    fn play(&mut self, pitch: u8, note: &Note, end: f64) {
        if let Some(last) = self.last.get(&pitch).map(|&place| &mut self.notes[place]) {
            if last.start == self.now || (note.hold.is_some() && last.end >= self.now) {
                (last.end, last.gain) = (last.end.max(end), last.gain.max(note.gain));
                return;
            }
            last.end = last.end.min(self.now);
        }
        self.last.insert(pitch, self.notes.len());
        self.notes.push(Played { pitch, start: self.now, end, gain: note.gain });
    }
}

impl Export for Midi {
    fn frame(&mut self, shot: &mut Shot, _: &mut dyn Write) -> Result<()> {
        let bpm = shot.player.live.tempo();
        if self.tempos.last().is_none_or(|&(_, last)| last != bpm) {
            self.tempos.push((self.now, bpm));
        }
        let ticks_a_second = f64::from(TICKS_TO_A_BEAT) * bpm / 60.0;
        let next = self.now + ticks_a_second / FRAMES_PER_SECOND as f64;
        for note in shot.player.notes.iter().filter(|note| note.gain > 0.0) {
            let Some(pitch) = pitch_of(note) else { continue };
            let struck = self.now + ticks_a_second * seconds_of(note).min(LONGEST_STRUCK);
            self.play(pitch, note, if note.hold.is_some() { next } else { struck.max(next) });
        }
        self.now = next;
        Ok(())
    }

    fn finish(self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        if self.notes.is_empty() {
            last.warnings.push("it has no notes: the sketch played none, or its volume is 0".into());
        }
        let mut entries: Vec<_> = self.tempos.iter().map(|&(tick, bpm)| (tick, Entry::Bpm(bpm))).collect();
        for note in &self.notes {
            let velocity = (f64::from(MIDI_MOST) * note.gain.min(1.0).sqrt()).ceil() as u8;
            entries.push((note.start, Entry::Note(note.pitch, velocity)));
            entries.push((note.end.min(self.now), Entry::Note(note.pitch, 0)));
        }
        entries.push((self.now, Entry::End));
        // The sort is stable, so a note ends before the next of its pitch begins.
        entries.sort_by(|one, other| one.0.total_cmp(&other.0));
        Ok(out.write_all(&midi::file(entries.into_iter().map(|(tick, entry)| (tick.round() as u64, entry))))?)
    }
}
