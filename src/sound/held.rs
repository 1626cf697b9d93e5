//! Notes that are held: see [`Hold`].

use std::ops::Range;

use super::effects::{Rack, SPEAKERS};
use super::mixer::curve_through;
use super::{Hold, Note, SAMPLE_RATE, SAMPLES_PER_FRAME, Sound};

/// In samples: how long a note that is not played again goes on. It covers frames that are late.
const PATIENCE: usize = 4 * SAMPLES_PER_FRAME;
/// The same for coming in and going out.
const EDGE: usize = 200;
/// In seconds. Further than this from where a frame says that it is, a note starts again there.
const MOST_DRIFT: f64 = 0.15;
const MOST_HELD: usize = 256;

#[derive(Default)]
pub struct Held {
    notes: Vec<Sounding>,
    pub rack: Rack,
}

struct Sounding {
    /// `None` once it is on its way out.
    id: Option<u32>,
    sound: Sound,
    position: f64,
    repeats: Option<Range<f64>>,
    outputs: Vec<u32>,
    /// The stride, and the gains on the left and the right: now, and after `steps` more samples.
    now: [f64; 3],
    goal: [f64; 3],
    steps: usize,
    patience: usize,
}

impl Held {
    pub fn play(&mut self, note: Note, hold: Hold) {
        let own_rate = f64::from(note.sound.sample_rate.get());
        let (gain, pan) = (note.gain.clamp(0.0, 16.0), note.pan.clamp(-1.0, 1.0));
        let goal =
            [note.rate * own_rate / f64::from(SAMPLE_RATE), gain * (1.0 - pan).min(1.0), gain * (1.0 + pan).min(1.0)];
        if !goal.iter().chain(&hold.position).all(|number| number.is_finite()) || note.sound.samples.is_empty() {
            return;
        }
        hold.routing.iter().for_each(|routing| self.rack.patch(&routing.patch));
        let outputs = hold.routing.map_or(vec![SPEAKERS], |routing| routing.outputs);
        if let Some(old) = self.notes.iter_mut().find(|old| old.id == Some(hold.id)) {
            let round = hold.repeats.as_ref().map_or(f64::INFINITY, |repeats| repeats.end - repeats.start);
            let drift = hold.position.map_or(0.0, |position| (position - old.position).abs());
            if drift.min((round - drift).abs()) < MOST_DRIFT * own_rate * note.rate.abs().max(1.0) {
                (old.sound, old.repeats, old.outputs, old.goal) = (note.sound, hold.repeats, outputs, goal);
                (old.steps, old.patience) = (SAMPLES_PER_FRAME, PATIENCE);
                return;
            }
            old.let_go();
        }
        if self.notes.len() < MOST_HELD && gain > 0.0 {
            self.notes.push(Sounding {
                id: Some(hold.id),
                sound: note.sound,
                position: hold.position.unwrap_or(0.0),
                repeats: hold.repeats,
                outputs,
                now: [goal[0], 0.0, 0.0],
                goal,
                steps: EDGE,
                patience: PATIENCE,
            });
        }
    }

    /// Adds the next sample to `mix`, and returns the most that its louder side could have been.
    pub fn advance(&mut self, mix: &mut [f32; 2]) -> f32 {
        let mut loudness = [0.0_f32; 2];
        self.notes.retain_mut(|note| {
            let (sample, gains) = (note.advance(), [1, 2].map(|side| note.now[side] as f32));
            note.outputs.iter().for_each(|&bus| self.rack.feed(bus, gains.map(|gain| (sample * gain).into()), mix));
            loudness = [0, 1].map(|side| loudness[side] + gains[side]);
            note.steps > 0 || note.now[1] + note.now[2] > 0.0
        });
        self.rack.advance(mix);
        loudness[0].max(loudness[1])
    }
}

impl Sounding {
    fn let_go(&mut self) {
        (self.id, self.goal, self.steps) = (None, [self.now[0], 0.0, 0.0], EDGE);
    }

    fn advance(&mut self) -> f32 {
        self.patience = self.patience.saturating_sub(1);
        if self.patience == 0 && self.id.is_some() {
            self.let_go();
        }
        if self.steps > 0 {
            self.steps -= 1;
            let left = self.steps as f64 / (self.steps + 1) as f64;
            self.now = [0, 1, 2].map(|part| self.goal[part] + (self.now[part] - self.goal[part]) * left);
        }
        let wrapped = |place: f64| match &self.repeats {
            Some(Range { start, end }) if place >= *end || place < *start => {
                start + (place - start).rem_euclid(end - start)
            }
            _ => place,
        };
        let at = |offset: f64| {
            let place = wrapped(self.position.floor() + offset);
            self.sound.samples.get(place as usize).filter(|_| place >= 0.0).copied().unwrap_or(0.0)
        };
        let sample = curve_through([-1.0, 0.0, 1.0, 2.0].map(at), (self.position - self.position.floor()) as f32);
        self.position = wrapped(self.position + self.now[0]);
        sample
    }
}
