//! What a front end asks of a session, and the news that comes back. A page sends and gets these as JSON.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::clip::ClipEdge;
use crate::error::Error;
use crate::params::choices;

/// Across and down, as fractions of the canvas.
pub type Place = [f64; 2];

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Command {
    /// The mouse or a key, on the canvas.
    Gesture {
        gesture: Gesture,
    },
    /// What the user has typed, chosen or picked for one of the panel's fields.
    Enter {
        field: Field,
        text: String,
    },
    /// A WAV file that has just been recorded, for the parameter with this index.
    Recorded {
        index: usize,
        wav: Vec<u8>,
    },
    /// A sketch, a take, a song, or a file for one of the parameters.
    Open {
        path: PathBuf,
    },
    /// Marks the moment after so many frames, or else this one.
    MarkClip {
        edge: ClipEdge,
        at: Option<u64>,
    },
    ClearClip,
    /// One message from a device. The window has a shorter way, which does not wait for its next frame.
    Midi {
        bytes: Vec<u8>,
    },
    /// All that are plugged in.
    MidiDevices {
        names: Vec<String>,
    },
    /// The mappings of earlier visits, from a front end that keeps them itself.
    RestoreKnobs {
        text: String,
    },
    Tap,
    ToggleBlack,
    /// To the preset at this place in the menu.
    Glide {
        preset: usize,
    },
    ResetParams,
    TogglePause,
    OneFrame,
    /// To the moment after this many frames.
    Seek {
        frames: u64,
    },
    Restart,
    NewSeed,
    Choose {
        step: Choosing,
    },
    /// How many pixels there are for the picture.
    Resize {
        width: u32,
        height: u32,
    },
    /// Exports what the panel's foot says.
    Save,
    SavePicture,
    SaveKeepsake,
    SavePreset,
    ToggleRecording,
    /// Calls off the export to this path.
    Cancel {
        path: PathBuf,
    },
}

/// A step in choosing among seeds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Choosing {
    ToggleWall,
    /// Plays it, and closes the wall.
    Open {
        seed: u32,
    },
    /// To the seed before.
    Back,
    Star {
        seed: u32,
        is_on: bool,
    },
    /// The stars of earlier visits, from a front end that keeps them itself.
    Remember {
        seeds: Vec<u32>,
    },
    More,
    /// A picture of the wall has been drawn, or has failed.
    Seen {
        plan: u32,
        seed: u32,
        traits: Vec<(String, String)>,
        trouble: Option<String>,
    },
    SaveStarred,
    SaveTraits,
}

/// Keys go by their names in a take.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Gesture {
    Pointer(Place),
    Press(Place, MouseButton),
    Release(Place, MouseButton),
    Key(String),
    KeyUp(String),
    /// In notches, to the right and down.
    Wheel([f64; 2]),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum MouseButton {
    Left,
    Right,
}

/// Something that one of the panel's controls sets. A front end only hands it back, and need not know what it means.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Field {
    Seed,
    /// A built-in preset's name, a saved one's path, or no text for the defaults.
    Preset,
    /// The name of the next preset to be saved.
    PresetName,
    Shape,
    /// A path, or no text for no song.
    Song,
    /// What new code does.
    OnEdit,
    /// Of the parameter with this index.
    Param(usize, ParamField),
    Motion(usize, MotionField),
    Save(SaveField),
    Wall(WallField),
    Live(LiveField),
    /// It is given [`LEARN`] or [`FORGET`]. So may a [`MotionField::Kind`] be.
    Knob(Learner),
}

pub const LEARN: &str = "learn";
pub const FORGET: &str = "forget";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum LiveField {
    /// The name of another.
    Sketch,
    Bpm,
    /// How many the clip is to have.
    Bars,
    Midi,
    Listen,
    Gain,
    Smoothing,
}

/// A control that can learn a knob.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Learner {
    Param(usize),
    Switch(Switch),
}

choices! {
    /// One that is not the sketch's own.
    #[derive(Hash, PartialOrd, Ord, Serialize, Deserialize)]
    #[cfg_attr(test, derive(ts_rs::TS))]
    pub enum Switch { Presets = "presets", Next = "next", Tap = "tap", Black = "black" }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum WallField {
    Length,
    OnlyStars,
    /// By the trait's place among the menus. It is given `=` and a value, or no text for any.
    Filter(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ParamField {
    /// As it would be given to `-p`.
    Value,
    /// The number of one of the slider's stops.
    Slider,
    /// One more press of a button.
    Press,
    X,
    Y,
    /// One colour of a palette.
    Swatch(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum MotionField {
    /// Its first word, such as `sine`.
    Kind,
    From,
    To,
    Period,
    /// `s` or `beats`.
    PeriodUnit,
    Keyframes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum SaveField {
    Kind,
    RecordedKind,
    ShortSide,
    Paper,
    Dpi,
    NoGuides,
    NoBackground,
    Loop,
    Pens,
    PenWidth,
    Margin,
    Hatch,
    SingleStroke,
    Plotter,
    Bleed,
    CropMarks,
}

impl Command {
    pub fn enter(field: Field, text: impl ToString) -> Self {
        Self::Enter { field, text: text.to_string() }
    }

    /// Whether it saves or marks the moment, which must then hold all that was done before it.
    pub fn needs_the_moment(&self) -> bool {
        matches!(
            self,
            Self::Save
                | Self::SavePicture
                | Self::SaveKeepsake
                | Self::ToggleRecording
                | Self::OneFrame
                | Self::MarkClip { .. }
                | Self::Seek { .. }
        )
    }

    /// Whether a slow frame is to be given up for it.
    pub fn is_urgent(&self) -> bool {
        !self.is_in_passing()
            && !matches!(
                self,
                Self::Enter { field: Field::Save(_) | Field::PresetName, .. }
                    | Self::Choose { step: Choosing::Star { .. } }
                    | Self::OneFrame
                    | Self::MarkClip { .. }
                    | Self::ClearClip
            )
    }

    /// Whether there may be hundreds like it in a second.
    pub fn comes_in_streams(&self) -> bool {
        matches!(self, Self::Gesture { gesture: Gesture::Pointer(_) } | Self::Midi { .. })
    }

    /// Whether it comes without the user turning to the panel.
    pub fn is_in_passing(&self) -> bool {
        matches!(
            self,
            Self::Gesture { .. }
                | Self::Resize { .. }
                | Self::Midi { .. }
                | Self::MidiDevices { .. }
                | Self::RestoreKnobs { .. }
                | Self::Choose { step: Choosing::Seen { .. } | Choosing::Remember { .. } }
        )
    }
}

impl From<Gesture> for Command {
    fn from(gesture: Gesture) -> Self {
        Self::Gesture { gesture }
    }
}

impl From<Choosing> for Command {
    fn from(step: Choosing) -> Self {
        Self::Choose { step }
    }
}

/// Something that has happened, and is told once.
#[derive(Debug, Clone, PartialEq)]
pub enum News {
    Note(String),
    Saved(PathBuf),
    /// The take that is there was only looked at.
    Unchanged(PathBuf),
    Trouble(Error),
}

/// What was last entered in a field, if it would not do.
pub struct Refusal {
    pub field: Field,
    pub text: String,
    pub error: Error,
}
