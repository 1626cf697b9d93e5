//! What devices have sent since the last frame. However much they send, it stays small.

use std::collections::BTreeMap;

use crate::params::Knob;
use crate::sound::midi::Message;

const MOST_KNOBS: usize = 1024;
const MOST_NOTES: usize = 256;
/// Of sound. A frame that takes longer loses the rest.
const MOST_SECONDS: usize = 2;
/// A value from 0 to 1 is rounded to this many parts, which keeps a take short.
const PARTS: f64 = 1e4;

#[derive(Default)]
pub struct Arrivals {
    pub turns: BTreeMap<Knob, Turned>,
    /// Each pitch with its velocity, in order.
    pub notes: Vec<(u8, u8)>,
    /// From the sound card's input, as one channel.
    pub samples: Vec<f32>,
    pub sample_rate: u32,
    /// The names of the MIDI devices, if they have been looked for.
    pub devices: Option<Vec<String>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Turned {
    /// The last of its values.
    pub value: f64,
    /// Whether a pad went down, or anything else all the way up. It may have come back since.
    pub was_pressed: bool,
}

impl Arrivals {
    /// One message. Any but a controller's or a key's is ignored.
    pub fn add_midi(&mut self, bytes: &[u8]) {
        match Message::read(bytes) {
            Some(Message::Controller(number, value)) => self.add_turn(Knob::Cc(number), value.into()),
            Some(Message::Note(pitch, velocity)) => self.add_note(pitch, velocity),
            None => {}
        }
    }

    fn add_note(&mut self, pitch: u8, velocity: u8) {
        if self.notes.len() < MOST_NOTES {
            self.notes.push((pitch, velocity));
        }
    }

    pub fn add_turn(&mut self, knob: Knob, value: f64) {
        if value.is_finite() {
            let value = (value.clamp(0.0, knob.full()) * PARTS).round() / PARTS + 0.0;
            let was_pressed = if let Knob::Note(_) = knob { value > 0.0 } else { value == knob.full() };
            self.add_turned(knob, Turned { value, was_pressed });
        }
    }

    fn add_turned(&mut self, knob: Knob, later: Turned) {
        if self.turns.len() < MOST_KNOBS || self.turns.contains_key(&knob) {
            let turned = self.turns.entry(knob).or_default();
            *turned = Turned { value: later.value, was_pressed: turned.was_pressed || later.was_pressed };
        }
    }

    pub fn add_sound(&mut self, samples: impl IntoIterator<Item = f32>, sample_rate: u32) {
        self.sample_rate = sample_rate;
        let room = (MOST_SECONDS * sample_rate as usize).saturating_sub(self.samples.len());
        // A filter would never forget a sample that is no number.
        let sane = |sample: f32| if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 };
        self.samples.extend(samples.into_iter().take(room).map(sane));
    }

    pub fn add_later(&mut self, later: Self) {
        later.turns.into_iter().for_each(|(knob, turned)| self.add_turned(knob, turned));
        later.notes.into_iter().for_each(|(pitch, velocity)| self.add_note(pitch, velocity));
        if !later.samples.is_empty() {
            self.add_sound(later.samples, later.sample_rate);
        }
        self.devices = later.devices.or(self.devices.take());
    }
}
