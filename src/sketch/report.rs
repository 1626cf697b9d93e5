//! What a sketch tells about itself, as plain data.

use serde::Serialize;

use super::Color;
use crate::math::Point;

/// The numbers, bars and curves that the panel shows under the parameters.
#[derive(Debug, Clone, Default)]
pub struct Readouts(pub(crate) Vec<(String, Readout)>);

#[derive(Debug, Clone)]
pub(crate) enum Readout {
    Text(String),
    Bars(Vec<(String, f64, f64)>),
    Curves(Vec<Vec<f64>>),
    /// Colours round the rim, clockwise from the right, and an arrow.
    Wheel(Vec<Color>, Point),
}

impl Readouts {
    /// A value beside its label.
    pub fn text(&mut self, label: &str, value: impl ToString) {
        self.0.push((label.into(), Readout::Text(value.to_string())));
    }

    /// Bars of `(name, share seen, share expected)`, both from 0 to 1.
    pub fn bars<N: ToString>(&mut self, label: &str, bars: impl IntoIterator<Item = (N, f64, f64)>) {
        let bars = bars.into_iter().map(|(name, seen, expected)| (name.to_string(), seen, expected));
        self.0.push((label.into(), Readout::Bars(bars.collect())));
    }

    /// A wheel of colours, by degrees clockwise from the right, with an arrow from its middle. A length of 1 reaches the rim.
    pub fn wheel(&mut self, label: &str, color: impl Fn(f64) -> Color, arrow: Point) {
        self.0.push((
            label.into(),
            Readout::Wheel((0..72).map(|part| color(5.0 * f64::from(part))).collect(), arrow.limit(1.0)),
        ));
    }

    /// Curves that share one pair of axes.
    pub fn curves(&mut self, label: &str, curves: impl IntoIterator<Item = Vec<f64>>) {
        self.0.push((label.into(), Readout::Curves(curves.into_iter().collect())));
    }
}

/// One line of a `.jsonl` export: the sketch's state after a frame.
pub struct Trace {
    json: Vec<u8>,
}

impl Trace {
    pub(crate) fn new(frame: u64) -> Self {
        Self { json: format!("{{\"frame\":{frame}").into_bytes() }
    }

    /// Adds a key. A value that JSON cannot hold becomes `null`.
    pub fn put(&mut self, key: &str, value: impl Serialize) {
        self.json.push(b',');
        self.push(key);
        self.json.push(b':');
        self.push(value);
    }

    fn push(&mut self, value: impl Serialize) {
        let start = self.json.len();
        if serde_json::to_writer(&mut self.json, &value).is_err() {
            self.json.truncate(start);
            self.json.extend(b"null");
        }
    }

    pub(crate) fn into_line(mut self) -> Vec<u8> {
        self.json.extend(b"}\n");
        self.json
    }
}
