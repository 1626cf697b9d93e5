//! Holding notes, and hearing them.

use std::sync::Arc;

use super::system::keep;
use super::value::Json;
use super::{Function, bindings};
use crate::error::{Result, fail, unknown};
use crate::p5::ears::{LONGEST_HEARD, spectrum};
use crate::p5::host::Host;
use crate::p5::waves::Wave;
use crate::params::Choice;
use crate::sound::{Bus, Hold, MOST_BUSES, Note, Routing};

/// In one frame.
const MOST_NOTES: usize = 512;

/// Without any, a note goes straight to the speakers.
type Outputs = Option<Json<Vec<u32>>>;

fn routing(host: &Host, outputs: Outputs) -> Option<Routing> {
    outputs.map(|Json(outputs)| Routing {
        outputs: outputs.into_iter().take(MOST_BUSES).collect(),
        patch: Arc::clone(&host.patch.borrow()),
    })
}

fn play(host: &Host, note: Note) {
    let notes = &mut host.report.borrow_mut().notes;
    notes.extend((notes.len() < MOST_NOTES).then_some(note));
}

fn heard(host: &Host, bus: Option<f64>, with_song: bool, count: f64) -> Vec<f32> {
    host.ears.borrow().wave(bus.map(|bus| bus as u32), with_song, count as usize)
}

pub const FUNCTIONS: &[Function] = bindings!(
    /// Its number, how many samples it has, their rate, and its channels.
    fn load_sound(host: &Host, address: &str) -> Result<[f64; 4]> {
        let channels = host.program().assets.sound(&host.program().bundle, address, host.plan.start.format)?;
        let (samples, rate) = (channels[0].samples().len() as f64, f64::from(channels[0].sample_rate().get()));
        let count = channels.len() as f64;
        Ok([keep(&mut host.sounds.borrow_mut(), channels)?, samples, rate, count])
    }
    /// Times are in seconds. Each channel of a stereo sound is a note on its own side.
    fn hold_sound(
        host: &Host,
        id: f64,
        number: f64,
        position: f64,
        rate: f64,
        gain: f64,
        pan: f64,
        from: f64,
        to: f64,
        outputs: Outputs,
    ) {
        let channels = host.sounds.borrow().get(number as usize).cloned().unwrap_or_default();
        let routing = routing(host, outputs);
        for (side, sound) in (0..).zip(channels.iter().cloned()) {
            let own_rate = f64::from(sound.sample_rate().get());
            let repeats =
                Some((from * own_rate).round()..(to * own_rate).round()).filter(|repeats| repeats.end > repeats.start);
            let id = (id as u32).wrapping_mul(2) + side;
            let hold = Some(Hold { id, position: Some(position * own_rate), repeats, routing: routing.clone() });
            let home = 2.0 * f64::from(side) - 1.0;
            // Panning carries the far channel across, and leaves the near one.
            let pan = if channels.len() == 1 { pan } else { home * (1.0 + 2.0 * (home * pan).min(0.0)) };
            play(host, Note { sound, rate, gain, pan, hold });
        }
    }
    fn hold_wave(
        host: &Host,
        id: f64,
        name: &str,
        frequency: f64,
        gain: f64,
        pan: f64,
        outputs: Outputs,
    ) -> Result<()> {
        let wave = Wave::named(name).ok_or_else(|| unknown("wave", name, Wave::NAMES))?;
        let (sound, rate) = host.waves.borrow_mut().at(wave, frequency);
        let repeats = Some(0.0..sound.samples().len() as f64);
        let hold = Hold { id: (id as u32).wrapping_mul(2), position: None, repeats, routing: routing(host, outputs) };
        play(host, Note { sound, rate, gain, pan, hold: Some(hold) });
        Ok(())
    }
    fn set_patch(host: &Host, buses: Json<Vec<Bus>>) {
        host.patch.replace(buses.0.into_iter().take(MOST_BUSES).collect());
    }
    /// Call once all of the frame's notes are held.
    fn listen(host: &Host, buses: Json<Vec<u32>>) {
        host.ears.borrow_mut().listen(&host.report.borrow().notes, &buses.0[..buses.0.len().min(MOST_BUSES)]);
    }
    fn heard_wave(host: &Host, bus: Option<f64>, with_song: bool, count: f64) -> Vec<f64> {
        heard(host, bus, with_song, count).into_iter().map(f64::from).collect()
    }
    fn heard_level(host: &Host, bus: Option<f64>, with_song: bool, count: f64) -> f64 {
        (heard(host, bus, with_song, count).into_iter().map(|sample| f64::from(sample * sample)).sum::<f64>() / count)
            .sqrt()
    }
    fn heard_spectrum(host: &Host, bus: Option<f64>, with_song: bool, bins: f64) -> Result<Vec<f64>> {
        let Some(strengths) = spectrum(heard(host, bus, with_song, 2.0 * bins)) else {
            fail!("an FFT's bins must be a power of two, from 16 to {}", LONGEST_HEARD / 2)
        };
        Ok(strengths)
    }
    fn has_song(host: &Host) -> bool {
        host.ears.borrow().has_song()
    }
);
