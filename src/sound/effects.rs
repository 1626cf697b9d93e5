//! The filters, delays and reverbs that held notes may go through.
//!
//! Like a held note, an effect is described again in every frame that uses it. It goes once it has rung out.

use std::sync::Arc;

use biquad::{Biquad, Coefficients, DirectForm1, Type};
use freeverb::Freeverb;
use serde::Deserialize;

use super::mixer::SAMPLE_RATE;

/// As an output.
pub const SPEAKERS: u32 = 0;
pub const MOST_BUSES: usize = 64;

const RATE: f64 = SAMPLE_RATE as f64;
/// In seconds.
const LONGEST_DELAY: f64 = 5.0;
const SILENT: f64 = 1e-5;
/// It keeps a ring of effects from growing without end.
const LOUDEST: f64 = 16.0;
/// How much of the way to its new level or delay a bus moves in one sample, so that a change does not click.
const GLIDE: f64 = 1.0 / 400.0;

type Sides = [f64; 2];

#[derive(Debug, Clone, PartialEq)]
pub struct Routing {
    /// The buses that a note goes to.
    pub outputs: Vec<u32>,
    /// Those, and all that come after them.
    pub patch: Arc<[Bus]>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Bus {
    id: u32,
    effect: Effect,
    /// How loud its input is in its output, and its effect.
    dry: f64,
    wet: f64,
    outputs: Vec<u32>,
}

/// Times are in seconds, and frequencies in hertz.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Effect {
    None,
    Filter { shape: Shape, frequency: f64, resonance: f64, decibels: f64 },
    Delay { seconds: f64, feedback: f64, cutoff: f64 },
    Reverb { seconds: f64 },
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Shape {
    Lowpass,
    Highpass,
    Bandpass,
    Lowshelf,
    Highshelf,
    Peaking,
    Notch,
    Allpass,
}

/// As Web Audio has them, where the resonance of a low or high pass is in decibels.
fn coefficients(shape: Shape, frequency: f64, resonance: f64, decibels: f64) -> Coefficients<f64> {
    let (in_decibels, plain) = (libm::exp10(resonance.clamp(-40.0, 40.0) / 20.0), resonance.clamp(1e-3, 1e3));
    let (kind, quality) = match (shape, decibels.clamp(-40.0, 40.0)) {
        (Shape::Lowpass, _) => (Type::LowPass, in_decibels),
        (Shape::Highpass, _) => (Type::HighPass, in_decibels),
        (Shape::Bandpass, _) => (Type::BandPass, plain),
        (Shape::Lowshelf, gain) => (Type::LowShelf(gain), biquad::Q_BUTTERWORTH_F64),
        (Shape::Highshelf, gain) => (Type::HighShelf(gain), biquad::Q_BUTTERWORTH_F64),
        (Shape::Peaking, gain) => (Type::PeakingEQ(gain), plain),
        (Shape::Notch, _) => (Type::Notch, plain),
        (Shape::Allpass, _) => (Type::AllPass, plain),
    };
    let made = Coefficients::from_normalized_params(kind, frequency.clamp(10.0, 22_050.0) * 2.0 / RATE, quality);
    let own = made.unwrap_or(Coefficients { a1: 0.0, a2: 0.0, b0: 1.0, b1: 0.0, b2: 0.0 });
    // This band pass is louder by its quality, and Web Audio's is not.
    let scale = if shape == Shape::Bandpass { 1.0 / quality } else { 1.0 };
    Coefficients { b0: own.b0 * scale, b1: own.b1 * scale, b2: own.b2 * scale, ..own }
}

struct Unit {
    bus: Bus,
    input: Sides,
    output: Sides,
    /// The dry and the wet level, and a delay's length in samples, on their way to the bus's.
    now: [f64; 3],
    filters: [DirectForm1<f64>; 2],
    /// A delay's past, which goes round.
    line: Vec<Sides>,
    place: usize,
    reverb: Option<Box<Freeverb<f64>>>,
    /// For how many samples.
    silence: usize,
}

impl Unit {
    fn new(bus: &Bus) -> Self {
        let filter = DirectForm1::new(coefficients(Shape::Allpass, 1000.0, 1.0, 0.0));
        let mut unit = Self {
            bus: bus.clone(),
            input: [0.0; 2],
            output: [0.0; 2],
            now: [0.0; 3],
            filters: [filter; 2],
            line: Vec::new(),
            place: 0,
            reverb: None,
            silence: 0,
        };
        unit.now = unit.goal();
        unit.set(bus);
        unit
    }

    fn goal(&self) -> [f64; 3] {
        let seconds = if let Effect::Delay { seconds, .. } = self.bus.effect { seconds } else { 0.0 };
        let [dry, wet] = [self.bus.dry, self.bus.wet].map(|level| level.clamp(0.0, LOUDEST));
        [dry, wet, (seconds.min(LONGEST_DELAY) * RATE).max(1.0)]
    }

    fn set(&mut self, bus: &Bus) {
        (self.bus, self.silence) = (bus.clone(), 0);
        let mut tune =
            |own: Coefficients<f64>| self.filters.iter_mut().for_each(|filter| filter.update_coefficients(own));
        match bus.effect {
            Effect::None => {}
            Effect::Filter { shape, frequency, resonance, decibels } => {
                tune(coefficients(shape, frequency, resonance, decibels))
            }
            Effect::Delay { cutoff, .. } => {
                tune(coefficients(Shape::Lowpass, cutoff, -3.0, 0.0));
                self.line.resize((LONGEST_DELAY * RATE) as usize + 2, [0.0; 2]);
            }
            Effect::Reverb { seconds } => {
                let reverb = self.reverb.get_or_insert_with(|| Freeverb::new(SAMPLE_RATE as usize).into());
                // Its echoes go round in about 31 ms, and keep 0.7 to 0.98 of their level each time.
                let kept = libm::exp10(-3.0 * 0.031 / seconds.max(0.01));
                reverb.set_room_size(((kept - 0.7) / 0.28).clamp(0.0, 1.0));
                reverb.set_dampening(0.3);
                reverb.set_wet(0.25);
                reverb.set_width(1.0);
            }
        }
    }

    fn advance(&mut self) {
        let (input, goal) = (std::mem::take(&mut self.input), self.goal());
        self.now = [0, 1, 2].map(|part| self.now[part] + GLIDE * (goal[part] - self.now[part]));
        let wet = match (self.bus.effect, &mut self.reverb) {
            (Effect::Filter { .. }, _) => [0, 1].map(|side| self.filters[side].run(input[side])),
            (Effect::Delay { feedback, .. }, _) => self.echo(input, feedback.clamp(0.0, 0.99)),
            (Effect::Reverb { .. }, Some(reverb)) => reverb.tick(input.into()).into(),
            _ => input,
        };
        self.output = [0, 1].map(|side| (self.now[0] * input[side] + self.now[1] * wet[side]).clamp(-LOUDEST, LOUDEST));
        let is_silent = input.iter().chain(&wet).all(|sample| sample.abs() < SILENT);
        self.silence = if is_silent { self.silence + 1 } else { 0 };
    }

    fn echo(&mut self, input: Sides, feedback: f64) -> Sides {
        let (length, delay) = (self.line.len(), self.now[2]);
        let [later, earlier] = [0, 1].map(|more| self.line[(self.place + length - delay as usize - more) % length]);
        let echo =
            [0, 1].map(|side| self.filters[side].run(later[side] + delay.fract() * (earlier[side] - later[side])));
        self.line[self.place] = [0, 1].map(|side| input[side] + feedback * echo[side]);
        self.place = (self.place + 1) % length;
        echo
    }
}

#[derive(Default)]
pub struct Rack(Vec<Unit>);

impl Rack {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn patch(&mut self, buses: &[Bus]) {
        for bus in buses {
            match self.0.iter().position(|unit| unit.bus.id == bus.id) {
                Some(known) if self.0[known].bus == *bus => self.0[known].silence = 0,
                Some(known) => self.0[known].set(bus),
                None if self.0.len() < MOST_BUSES => self.0.push(Unit::new(bus)),
                None => {}
            }
        }
    }

    pub fn feed(&mut self, bus: u32, sample: Sides, mix: &mut [f32; 2]) {
        if bus == SPEAKERS {
            *mix = [0, 1].map(|side| mix[side] + sample[side] as f32);
        } else if let Some(unit) = self.0.iter_mut().find(|unit| unit.bus.id == bus) {
            unit.input = [0, 1].map(|side| unit.input[side] + sample[side]);
        }
    }

    /// A bus that feeds an earlier one is heard there a sample later.
    pub fn advance(&mut self, mix: &mut [f32; 2]) {
        for from in 0..self.0.len() {
            self.0[from].advance();
            for output in 0..self.0[from].bus.outputs.len().min(MOST_BUSES) {
                self.feed(self.0[from].bus.outputs[output], self.0[from].output, mix);
            }
        }
        // A later one may be waiting for an earlier one's echo, so they all go together while there is room.
        let is_spent = |unit: &Unit| unit.silence as f64 > unit.now[2] + RATE / 10.0;
        if self.0.len() > MOST_BUSES / 2 || self.0.iter().all(is_spent) {
            self.0.retain(|unit| !is_spent(unit));
        }
    }

    pub fn output(&self, bus: u32) -> [f32; 2] {
        self.0.iter().find(|unit| unit.bus.id == bus).map_or([0.0; 2], |unit| unit.output.map(|side| side as f32))
    }
}
