//! What the page asks of a session, as it says it in JSON.

use std::path::PathBuf;

use serde::Deserialize;

use super::files;
use crate::error::{Error, Result};
use crate::io::{MEGABYTE, Storage};
use crate::math::{Bounds, Size, fresh_seed, point, seed_from};
use crate::params::Given;
use crate::session::Command;
use crate::sketch::{Button, Key};
use crate::take::{Action, MOST_NOTCHES, Take};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Asked {
    Pointer {
        at: [f64; 2],
    },
    Button {
        at: [f64; 2],
        right: bool,
        down: bool,
    },
    Key {
        name: String,
        down: bool,
    },
    Wheel {
        by: [f64; 2],
    },
    Set {
        index: usize,
        value: String,
    },
    Move {
        index: usize,
        motion: String,
    },
    Recorded {
        index: usize,
        path: PathBuf,
    },
    Song {
        path: Option<PathBuf>,
    },
    Open {
        path: PathBuf,
    },
    Preset {
        name: Option<String>,
    },
    /// With no seed, a new one.
    Restart {
        seed: Option<String>,
    },
    Reshape {
        size: String,
    },
    Resize {
        width: u64,
        height: u64,
    },
    Seek {
        frames: u64,
    },
    TogglePause,
    OneFrame,
    Reset,
}

impl Asked {
    /// `None` for a key that the sketch has no use for.
    pub fn command(self, take: &Take) -> Result<Option<Command>> {
        let place = |[x, y]: [f64; 2]| point(x.clamp(0.0, 1.0), y.clamp(0.0, 1.0));
        Ok(Some(match self {
            Self::Pointer { at } => Command::Act(Action::Pointer(place(at))),
            Self::Button { at, right, down } => {
                let action = if down { Action::Press } else { Action::Release };
                Command::Act(action(place(at), if right { Button::Right } else { Button::Left }))
            }
            Self::Key { name, down } => {
                let key = Key::from_name(&name).filter(|key| !key.must_be_claimed() || take.sketch.keys.contains(key));
                return Ok(key.map(if down { Action::Key } else { Action::KeyUp }).map(Command::Act));
            }
            Self::Wheel { by: [x, y] } => {
                Command::Act(Action::Wheel(Bounds::default().inset(-MOST_NOTCHES).clamp(point(x, y))))
            }
            Self::Set { index, value } => Command::Set(index, Given::Text(value)),
            Self::Move { index, motion } => Command::Move(index, motion),
            Self::Recorded { index, path } => Command::Recorded(index, files().read(&path, 64 * MEGABYTE)?),
            Self::Song { path } => Command::Song(path),
            Self::Open { path } => Command::Open(path),
            Self::Preset { name } => Command::Preset(name.map(|name| take.sketch.preset(&name)).transpose()?),
            Self::Restart { seed } => Command::Restart { seed: seed.map_or_else(fresh_seed, |text| seed_from(&text)) },
            Self::Reshape { size } => Command::Reshape(size.parse().map_err(Error::usage)?),
            Self::Resize { width, height } => Command::Resize(Size::new(width, height).map_err(Error::usage)?),
            Self::Seek { frames } => Command::Seek(frames),
            Self::TogglePause => Command::TogglePause,
            Self::OneFrame => Command::OneFrame,
            Self::Reset => Command::ResetParams,
        }))
    }
}
