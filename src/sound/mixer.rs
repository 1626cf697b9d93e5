//! Notes in, stereo samples out.

use super::deck::{Cue, Deck};
use super::held::Held;
use crate::math::FRAMES_PER_SECOND;
use crate::sound::{Note, Sound};

pub const SAMPLE_RATE: u32 = 48_000;
pub const SAMPLES_PER_FRAME: usize = SAMPLE_RATE as usize / FRAMES_PER_SECOND as usize;

/// In samples. A note never starts or ends faster than this, which is what keeps clicks out.
const ATTACK: f32 = 200.0;
const RELEASE: f32 = 400.0;
/// What a note keeps of its level each sample once another has begun: half after 0.1 s.
const GIVING_WAY: f32 = 0.999_856;
const INAUDIBLE: f32 = 1e-4;
const MOST_NOTES: usize = 64;
/// Headroom for the overshoot of interpolation and of lossy encoders.
const CEILING: f32 = 0.85;
const HIGHEST_SUM: f32 = 0.97;
/// How much of their level notes give up to a song.
const DUCKING: f32 = 0.5;

#[derive(Default)]
pub struct Mixer {
    playing: Vec<Playing>,
    held: Held,
    deck: Deck,
}

struct Playing {
    sound: Sound,
    position: f64,
    stride: f64,
    age: f32,
    level: f32,
    decay: f32,
    sides: [f32; 2],
}

impl Mixer {
    /// A frame begins.
    pub fn start(&mut self, notes: Vec<Note>, cue: Option<Cue>) {
        notes.into_iter().for_each(|note| self.play(note));
        cue.into_iter().for_each(|cue| self.deck.cue(cue));
    }

    pub fn play(&mut self, mut note: Note) {
        if let Some(hold) = note.hold.take() {
            return self.held.play(note, hold);
        }
        let audible = note.gain > 0.0 && note.rate.is_finite() && note.pan.is_finite();
        if !audible || self.playing.len() == MOST_NOTES {
            return;
        }
        for older in self.playing.iter_mut().filter(|older| older.age > 0.0) {
            older.decay = GIVING_WAY;
        }
        let pan = note.pan.clamp(-1.0, 1.0) as f32;
        self.playing.push(Playing {
            stride: note.rate.clamp(1.0 / 64.0, 64.0) * f64::from(note.sound.sample_rate.get())
                / f64::from(SAMPLE_RATE),
            sound: note.sound,
            position: 0.0,
            age: 0.0,
            level: note.gain.min(1.0) as f32,
            decay: 1.0,
            sides: [(1.0 - pan).min(1.0), (1.0 + pan).min(1.0)],
        });
    }

    /// The next sample for the left and the right.
    pub fn advance(&mut self) -> [f32; 2] {
        let (mut mix, mut loudness) = ([0.0; 2], 0.0_f32);
        self.playing.retain_mut(|note| {
            let remaining = ((note.sound.samples.len() as f64 - note.position) / note.stride) as f32;
            let envelope = note.level * (note.age / ATTACK).min(1.0) * (remaining / RELEASE).clamp(0.0, 1.0);
            let sample = envelope * interpolate(&note.sound.samples, note.position);
            mix = [mix[0] + sample * note.sides[0], mix[1] + sample * note.sides[1]];
            loudness += envelope;
            note.position += note.stride;
            note.age += 1.0;
            note.level *= note.decay;
            remaining > 0.0 && note.level > INAUDIBLE
        });
        loudness += self.held.advance(&mut mix);
        // No sum of notes is louder than the sum of their envelopes, so only an effect could make this clip.
        let (notes, (song, presence)) = (mix.map(|side| CEILING * side / loudness.max(1.0)), self.deck.advance());
        if presence == 0.0 && self.held.rack.is_empty() {
            return notes;
        }
        [0, 1].map(|side| over_song(notes[side] * (1.0 - DUCKING * presence.min(1.0)), song[side].clamp(-1.0, 1.0)))
    }
}

/// The song is left as loud as it came. Turning it down for each note would make it pump, so a note that would take the
/// sum past the ceiling is bent instead.
fn over_song(notes: f32, song: f32) -> f32 {
    let (sum, knee) = (song + notes, song.abs().max(CEILING));
    if sum.abs() <= knee {
        return sum;
    }
    let (over, room) = (sum.abs() - knee, (HIGHEST_SUM - knee).max(0.0));
    (knee + over * room / (over + room)).copysign(sum)
}

fn interpolate(samples: &[f32], position: f64) -> f32 {
    let (index, t) = (position as usize, position.fract() as f32);
    curve_through([index.wrapping_sub(1), index, index + 1, index + 2].map(|at| *samples.get(at).unwrap_or(&0.0)), t)
}

/// The Catmull-Rom curve through four samples, `t` of the way from the second to the third.
pub fn curve_through([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
