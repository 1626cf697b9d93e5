//! When live notes begin. A sound card asks for its samples in bursts, which the beat must not follow.

use std::collections::VecDeque;

use web_time::Instant;

use super::{Cue, Note, SAMPLE_RATE};

/// In samples: how long a frame's notes wait. It covers a burst, and a frame that is a little late.
const LEAD: i64 = 1200;
/// A frame that comes with less to spare than this was nearly too late.
const SPARE: i64 = LEAD / 4;
/// A frame that would wait longer than this means that the card has stalled, and the clocks are set afresh.
const LONGEST_WAIT: i64 = SAMPLE_RATE as i64 / 4;

/// A frame's notes, if any, and the time that the frame was meant for.
pub struct Beat {
    pub due: Instant,
    pub notes: Vec<Note>,
    pub cue: Option<Cue>,
}

#[derive(Default)]
pub struct Schedule {
    /// How many samples the card has taken.
    now: i64,
    /// A time, and the sample that stands for it.
    anchor: Option<(Instant, i64)>,
    waiting: VecDeque<(i64, Beat)>,
}

impl Schedule {
    pub fn add(&mut self, beat @ Beat { due, .. }: Beat) {
        let (time, sample) = self.anchor.get_or_insert((due, self.now + LEAD));
        let since = (due.saturating_duration_since(*time).as_secs_f64() * f64::from(SAMPLE_RATE)).round() as i64;
        let wait = *sample + since - self.now;
        *sample += match wait {
            ..0 => SPARE - wait,
            LONGEST_WAIT.. => LEAD - wait,
            // These nudges are too slow to hear, yet faster than two clocks drift.
            0..SPARE => 4,
            SPARE..=LEAD => 0,
            _ => -1,
        };
        let start = *sample + since;
        self.waiting.push_back((start, beat));
    }

    /// Moves on by a sample, and gives the frames that begin with it.
    pub fn advance(&mut self) -> impl Iterator<Item = Beat> {
        self.now += 1;
        std::iter::from_fn(|| self.waiting.pop_front_if(|(start, _)| *start < self.now).map(|(_, beat)| beat))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::math::Random;
    use crate::sound::Sound;

    /// Frames arrive up to 8 ms late at a card whose clock is off by a part in 10,000, and which takes 512 at a time.
    #[test]
    fn an_even_beat_stays_even_and_prompt() {
        for drift in [0.9999, 1.0001] {
            let (mut schedule, mut random, zero) = (Schedule::default(), Random::new(1), Instant::now());
            let note = Note { sound: Sound::open("wood").unwrap(), rate: 1.0, gain: 1.0, pan: 0.0, hold: None };
            let (mut frame, mut arrives, mut heard) = (0, 0.0, Vec::new());
            for sample in 0..600 * SAMPLE_RATE {
                let seconds = drift * f64::from(sample) / f64::from(SAMPLE_RATE);
                while sample % 512 == 0 && arrives <= seconds {
                    let notes = if frame % 15 == 0 { vec![note.clone()] } else { vec![] };
                    schedule.add(Beat { due: zero + Duration::from_secs(frame) / 60, notes, cue: None });
                    frame += 1;
                    arrives = frame as f64 / 60.0 + random.between(0.0, 0.008);
                }
                heard.extend(schedule.advance().flat_map(|beat| beat.notes).map(|_| seconds));
            }
            assert!(heard.len() >= 2399 && heard.windows(2).all(|pair| (pair[1] - pair[0] - 0.25).abs() < 0.002));
            assert!((0..).zip(heard).all(|(beat, at)| (0.0..0.04).contains(&(at - 0.25 * f64::from(beat)))));
        }
    }
}
