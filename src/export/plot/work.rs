//! How much work a plot is.

use super::strokes::{Stroke, length};
use crate::export::machine::Machine;

/// About what a desktop plotter does at its usual settings, in millimetres a second and in seconds.
const DRAWING_SPEED: f64 = 30.0;
const TRAVEL_SPEED: f64 = 100.0;
const LIFT_TIME: f64 = 0.3;

/// In millimetres.
#[derive(Default)]
pub struct Work {
    drawn: f64,
    travel: f64,
    lifts: usize,
    pub longest: f64,
}

impl Work {
    pub fn add_layer(&mut self, strokes: &[Stroke]) {
        for stroke in strokes.iter().map(|stroke| length(stroke)) {
            (self.drawn, self.longest, self.lifts) = (self.drawn + stroke, self.longest.max(stroke), self.lifts + 1);
        }
        self.travel += strokes.windows(2).map(|pair| pair[0][pair[0].len() - 1].distance(pair[1][0])).sum::<f64>();
    }

    pub fn described(&self, machine: Option<&Machine>) -> String {
        let [drawing, travelling] =
            machine.map_or([DRAWING_SPEED, TRAVEL_SPEED], |own| [own.draw_feed / 60.0, own.travel_feed / 60.0]);
        let seconds = self.drawn / drawing + self.travel / travelling + self.lifts as f64 * LIFT_TIME;
        let time = match (seconds / 60.0).ceil() as u64 {
            minutes @ ..60 => format!("{minutes} min"),
            minutes => format!("{} h {} min", minutes / 60, minutes % 60),
        };
        let (drawn, travel, lifts) = (self.drawn / 1000.0, self.travel / 1000.0, self.lifts);
        let plural = if lifts == 1 { "" } else { "s" };
        format!("{drawn:.2} m drawn, {travel:.2} m of travel, {lifts} pen lift{plural}, about {time}")
    }
}
