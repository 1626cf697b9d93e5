//! A plot's strokes in millimetres: cutting long ones, and counting the work.

use std::fmt::{self, Display};

use crate::math::Point;

/// About what a desktop plotter does at its usual settings, in millimetres a second and in seconds.
const DRAWING_SPEED: f64 = 30.0;
const TRAVEL_SPEED: f64 = 100.0;
const LIFT_TIME: f64 = 0.3;

fn length(stroke: &[Point]) -> f64 {
    stroke.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// End to end, and none longer than `longest`.
pub fn split(stroke: &[Point], longest: f64) -> Vec<Vec<Point>> {
    let (mut parts, mut part, mut left) = (Vec::new(), vec![stroke[0]], longest);
    for pair in stroke.windows(2) {
        let mut from = pair[0];
        while from.distance(pair[1]) > left + 1e-6 {
            from = from + (pair[1] - from).with_length(left);
            part.push(from);
            parts.push(std::mem::replace(&mut part, vec![from]));
            left = longest;
        }
        left -= from.distance(pair[1]);
        part.push(pair[1]);
    }
    parts.push(part);
    parts
}

#[derive(Default)]
pub struct Work {
    drawn: f64,
    travel: f64,
    lifts: usize,
    pub longest: f64,
}

impl Work {
    pub fn add_layer(&mut self, strokes: &[Vec<Point>]) {
        for stroke in strokes.iter().map(|stroke| length(stroke)) {
            (self.drawn, self.longest, self.lifts) = (self.drawn + stroke, self.longest.max(stroke), self.lifts + 1);
        }
        self.travel += strokes.windows(2).map(|pair| pair[0][pair[0].len() - 1].distance(pair[1][0])).sum::<f64>();
    }
}

impl Display for Work {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.drawn / DRAWING_SPEED + self.travel / TRAVEL_SPEED + self.lifts as f64 * LIFT_TIME;
        let time = match (seconds / 60.0).ceil() as u64 {
            minutes @ ..60 => format!("{minutes} min"),
            minutes => format!("{} h {} min", minutes / 60, minutes % 60),
        };
        let (drawn, travel, lifts) = (self.drawn / 1000.0, self.travel / 1000.0, self.lifts);
        write!(
            out,
            "{drawn:.2} m drawn, {travel:.2} m of travel, {lifts} pen lift{}, about {time}",
            if lifts == 1 { "" } else { "s" }
        )
    }
}
