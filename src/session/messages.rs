//! All that passes between a session and its front end: commands one way, and status and news the other.

use std::path::PathBuf;
use std::sync::Arc;

use super::ExportChoice;
use super::clip::{Acts, Clip, Mark};
use crate::error::Error;
use crate::math::Size;
use crate::params::{Given, Value};
use crate::sketch::{Color, Definition, Preset, Readouts};
use crate::take::{Action, Motions};

pub enum Command {
    /// The mouse or a key, on the canvas.
    Act(Action),
    Set(usize, Given),
    /// A motion as text.
    Move(usize, String),
    /// For a parameter: the contents of a WAV file that has just been recorded.
    Recorded(usize, Vec<u8>),
    Song(Option<PathBuf>),
    /// Puts a mark at this moment, or at the one after so many frames.
    Mark(Mark, Option<u64>),
    ClearMarks,
    ResetParams,
    TogglePause,
    OneFrame,
    /// To the moment after this many frames.
    Seek(u64),
    Restart {
        seed: u32,
    },
    /// `None` is the defaults.
    Preset(Option<Preset>),
    /// A new take, on a canvas of this shape.
    Reshape(Size),
    /// A take, a preset, or a file for one of the parameters.
    Open(PathBuf),
    Resize(Size),
    SavePicture,
    SaveKeepsake,
    SavePreset(String),
    Export(ExportChoice),
    ToggleRecording(ExportChoice),
    /// Calls off the export to this path.
    Cancel(PathBuf),
}

impl Command {
    /// Whether a slow frame is to be given up for it.
    pub fn is_urgent(&self) -> bool {
        !matches!(self, Self::Act(_) | Self::Resize(_) | Self::OneFrame | Self::Mark(..) | Self::ClearMarks)
    }
}

/// Something that has happened, and is told once.
#[derive(Debug, Clone, PartialEq)]
pub enum News {
    Note(String),
    Saved(PathBuf),
    Trouble(Error),
}

/// All that a front end shows besides the picture.
#[derive(Clone)]
pub struct Status {
    pub sketch: Arc<Definition>,
    pub seed: u32,
    pub shape: Size,
    pub values: Vec<Value>,
    pub motions: Motions,
    pub song: Option<Arc<str>>,
    /// The preset that it started from, and whether it is still as that has it.
    pub preset: (Option<String>, bool),
    pub saved_presets: Vec<PathBuf>,
    pub readouts: Readouts,
    pub background: Color,
    pub played: u64,
    pub length: u64,
    pub seeking: Option<u64>,
    pub clip: Clip,
    pub acts: Acts,
    pub paused: bool,
    /// Why the sketch has stopped, until it plays again.
    pub failure: Option<Error>,
    /// Why a script's latest code is not the one that runs.
    pub broken_edit: Option<Error>,
    pub recording: bool,
    /// The exports under way, each with how far it is from 0 to 1.
    pub exports: Vec<(PathBuf, f64)>,
    pub take_file: PathBuf,
    /// Why a take cannot be saved, for as long as that lasts.
    pub unsaved: Option<Error>,
    /// How many commands it has answered.
    pub obeyed: u64,
}
