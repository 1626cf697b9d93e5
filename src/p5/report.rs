//! What a script is told for a frame, and all that it gives back besides its marks.

use serde::Deserialize;

use super::desk::Lesson;
use crate::error::Error;
use crate::math::Size;
use crate::params::{Given, Kind, Param};
use crate::sketch::{ScriptRequest, Traits};
use crate::sound::{Audible, Note};

#[derive(Clone, Default)]
pub struct Request {
    pub number: u64,
    /// What the user did before it, as JSON.
    pub events: Option<String>,
    pub audible: Audible,
}

#[derive(Default)]
pub struct Report {
    pub frame_count: u64,
    /// Whether it will draw again by itself.
    pub goes_on: bool,
    pub notes: Vec<Note>,
    pub requests: Vec<ScriptRequest>,
    pub printed: Vec<String>,
    /// If they have changed.
    pub readouts: Option<Vec<(String, String)>>,
    /// If they have changed.
    pub traits: Option<Traits>,
    pub outline: Option<Outline>,
    /// After either of these, no more frames can be played.
    pub failure: Option<Error>,
    pub lesson: Option<Lesson>,
}

/// What running the start of a script has shown.
#[derive(Clone, PartialEq)]
pub struct Outline {
    pub canvas: Size,
    pub density: f64,
    pub controls: Vec<Control>,
    pub description: String,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Control {
    name: String,
    label: Option<String>,
    /// The one that the script keeps it in.
    variable: Option<String>,
    help: String,
    #[serde(flatten)]
    kind: ControlKind,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum ControlKind {
    Slider { min: f64, max: f64, whole: bool, value: f64 },
    Checkbox { value: bool },
    Choice { options: Vec<String>, value: String },
    Color { value: String },
    Input { value: String },
    Button,
}

impl Control {
    pub fn into_param(self) -> Param {
        let (kind, default) = match self.kind {
            ControlKind::Slider { min, max, whole, value } => {
                (Kind::Number { whole, range: min..=max, slider: min..=max, logarithmic: false }, Given::Number(value))
            }
            ControlKind::Checkbox { value } => (Kind::Toggle, Given::Toggle(value)),
            ControlKind::Choice { options, value } => (Kind::Choice(options), Given::Text(value)),
            ControlKind::Color { value } => (Kind::Color, Given::Text(value)),
            ControlKind::Input { value } => (Kind::Text, Given::Text(value)),
            ControlKind::Button => (Kind::Button, Given::Number(0.0)),
        };
        Param { name: self.name, label: self.label, alias: self.variable, help: self.help, ..Param::new(kind, default) }
    }
}
