//! What is known of a p5.js sketch outside the runtime, and what it may ask of whoever plays it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Deserialize;

use crate::math::Size;
use crate::params::{Bundle, TakeFormat};

/// Of p5.js.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Version {
    One = 1,
    Two = 2,
}

impl Version {
    pub fn numbered(number: i64) -> Self {
        if number == 1 { Self::One } else { Self::Two }
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (*self as u8).fmt(out)
    }
}

/// What the user or a take has said about how a script runs. The rest is learnt from the script.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct ScriptOptions {
    pub version: Option<Version>,
    /// Pixels to a unit.
    pub density: Option<f64>,
    /// What follows `?` in its page's address.
    pub query: Option<String>,
}

impl ScriptOptions {
    pub const DENSITIES: std::ops::RangeInclusive<f64> = 0.01..=1000.0;

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn or(self, other: Self) -> Self {
        Self {
            version: self.version.or(other.version),
            density: self.density.or(other.density),
            query: self.query.or(other.query),
        }
    }
}

pub struct Script {
    pub bundle: Arc<Bundle>,
    /// In its own units.
    pub canvas: Size,
    /// The rules that it was read by.
    pub format: TakeFormat,
    pub version: Version,
    pub density: f64,
    /// These still hold when its code changes.
    pub asked: ScriptOptions,
    /// It may show that only as it runs.
    pub listens_to_keys: Arc<AtomicBool>,
}

impl Script {
    pub fn plays_like(&self, other: &Self) -> bool {
        let rules = |own: &Self| (own.version, own.density, own.asked.query.clone(), own.bundle.entry.clone());
        rules(self) == rules(other) && self.bundle.all_code() == other.bundle.all_code()
    }
}

#[derive(Debug, Clone)]
pub enum ScriptRequest {
    Warn(String),
    /// Heeded only in the window, as it first happens. The name is the script's own, and not to be trusted.
    Save(String, Saved),
}

#[derive(Debug, Clone)]
pub enum Saved {
    Export(AskedExport),
    /// With the ending that it must have.
    File(Vec<u8>, &'static str),
}

/// One of our own exports, of the take so far.
#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AskedExport {
    pub kind: AskedKind,
    /// If not, it is of the frame before.
    pub has_drawn: bool,
    /// Pixels to a unit.
    pub density: f64,
    /// How many frames it lasts, if it moves.
    pub frames: Option<u64>,
    pub fps: Option<u32>,
    /// For a plot: how many units make an inch.
    pub dpi: Option<f64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AskedKind {
    Png,
    Svg,
    Plot,
    Gif,
    Mp4,
    Webm,
    Frames,
}
