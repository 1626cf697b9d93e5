//! Times as people write them.

use std::fmt::{self, Display};

use super::FRAMES_PER_SECOND;

pub const BEATS_IN_A_BAR: f64 = 4.0;
const BEAT_UNITS: [(&str, f64); 4] = [("beat", 1.0), ("beats", 1.0), ("bar", BEATS_IN_A_BAR), ("bars", BEATS_IN_A_BAR)];

const UNITS: [(&str, f64); 5] = [("ms", 0.001), ("s", 1.0), ("min", 60.0), ("m", 60.0), ("h", 3600.0)];

/// What a length of time is counted in.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unit {
    Seconds,
    Beats,
}

/// A length of time, by the clock or by the tempo.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Span(pub f64, pub Unit);

impl Span {
    pub fn read(text: &str) -> Option<Self> {
        beats(text).map(|beats| Self(beats, Unit::Beats)).or_else(|| Some(Self(seconds(text)?, Unit::Seconds)))
    }
}

impl Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(seconds, Unit::Seconds) => write!(out, "{seconds}s"),
            Self(1.0, Unit::Beats) => write!(out, "1beat"),
            Self(beats, Unit::Beats) => write!(out, "{beats}beats"),
        }
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number| (0.0..1e9).contains(number))
}

/// From `2beats` or `1bar`.
pub fn beats(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    BEAT_UNITS.iter().find_map(|(name, unit)| Some(number(text.strip_suffix(name)?)? * unit))
}

/// From `1.5s`, `250ms`, `2m`, `1:17` or `1:02:03`.
pub fn seconds(text: &str) -> Option<f64> {
    let text = text.trim().to_lowercase();
    if let Some((first, rest)) = text.split_once(':') {
        let within_sixty = |part: &str| number(part).filter(|&part| part < 60.0);
        return rest.split(':').try_fold(number(first)?, |sum, part| Some(60.0 * sum + within_sixty(part)?));
    }
    UNITS.iter().find_map(|(name, unit)| Some(number(text.strip_suffix(name)?)? * unit))
}

/// A number with no unit is a count of frames, and a time is the nearest count.
pub fn frames(text: &str) -> Option<u64> {
    text.trim().parse().ok().or_else(|| Some((seconds(text)? * FRAMES_PER_SECOND as f64).round() as u64))
}

/// Minutes and whole seconds.
pub fn clock(frames: u64) -> String {
    let seconds = frames / FRAMES_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
