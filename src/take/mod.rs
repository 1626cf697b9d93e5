//! A take: the seed, parameters and inputs from which a run can be had again.

pub mod embedded;
mod player;
mod read;
mod run;
mod source;
mod write;

use std::sync::Arc;

pub use self::player::Player;
pub use self::read::{MOST_TAKE_BYTES, parse};
pub use self::run::{Played, Run};
pub use self::source::Source;
use crate::error::Result;
use crate::io::{Disk, Storage};
use crate::math::{Bounds, Point, Size};
use crate::params::{Given, Loader, Value};
use crate::sketch::{Button, Definition, Key};

pub const FORMAT: i64 = 1;
/// How long a take lasts that says nothing about it.
pub const USUAL_FRAMES: u64 = 600;
/// About 19 days.
pub const MOST_FRAMES: u64 = 100_000_000;
/// The canvas's short side, in canvas units.
pub const SHORT_SIDE: f64 = 1080.0;

#[derive(Clone)]
pub struct Take {
    pub sketch: Arc<Definition>,
    pub seed: u32,
    /// `None` for a preset, which has no past to replay.
    pub frames: Option<u64>,
    pub size: Size,
    /// One for each of the sketch's parameters, as they are before frame 0.
    pub values: Vec<Value>,
    /// In order of frame.
    pub events: Vec<Event>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Event {
    /// It happens just before this frame.
    pub frame: u64,
    pub action: Action,
}

/// Places are fractions of the canvas, from its top left.
#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Pointer(Point),
    Press(Point, Button),
    Release(Point, Button),
    Key(Key),
    /// The parameter at this index takes this value.
    Set(usize, Value),
}

impl Take {
    pub fn with_defaults(sketch: &Arc<Definition>, seed: u32) -> Result<Self> {
        let mut loader = Loader::new(&Disk);
        let values =
            sketch.params.iter().map(|param| param.accept(&param.default, &mut loader)).collect::<Result<_>>()?;
        Ok(Self { sketch: Arc::clone(sketch), seed, frames: None, size: Size::USUAL, values, events: Vec::new() })
    }

    /// Changes how a parameter starts. A file is looked for from the current folder.
    pub fn set(&mut self, name: &str, value: &str, storage: &dyn Storage) -> Result<()> {
        let index = self.sketch.param_index(name)?;
        self.values[index] = self.sketch.params[index].accept(&Given::Text(value.into()), &mut Loader::new(storage))?;
        Ok(())
    }

    /// The same start, with no past.
    pub fn without_events(&self) -> Self {
        Self {
            sketch: Arc::clone(&self.sketch),
            values: self.values.clone(),
            frames: None,
            events: Vec::new(),
            ..*self
        }
    }

    pub fn check(&self) -> Result<()> {
        self.sketch.factory.check(&self.values)
    }

    pub fn length(&self) -> u64 {
        self.frames.unwrap_or(USUAL_FRAMES)
    }

    pub fn canvas(&self) -> Bounds {
        let size = self.size.as_point();
        Bounds::new(Point::default(), size * SHORT_SIDE / size.x.min(size.y))
    }

    pub fn events_before(&self, frame: u64) -> &[Event] {
        &self.events[..self.events.partition_point(|event| event.frame < frame)]
    }

    pub fn events_at(&self, frame: u64) -> &[Event] {
        &self.events_before(frame + 1)[self.events_before(frame).len()..]
    }
}
