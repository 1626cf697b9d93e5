//! A take: the seed, parameters and inputs from which a run can be had again.

pub(crate) mod carried;
pub(crate) mod origin;
pub(crate) mod player;
pub(crate) mod read;
pub(crate) mod size;
mod write;

use std::sync::Arc;

use self::size::Size;
use crate::error::Result;
use crate::sketch::asset::Loader;
use crate::sketch::page::Page;
use crate::sketch::param::{Given, Value};
use crate::{Bounds, Button, Key, Point};

pub const FORMAT: i64 = 1;
/// How long a take lasts that says nothing about it.
pub const USUAL_FRAMES: u64 = 600;
/// About 19 days.
pub const MOST_FRAMES: u64 = 100_000_000;
/// The canvas's short side, in canvas units.
pub const SHORT_SIDE: f64 = 1080.0;

#[derive(Clone)]
pub struct Take {
    pub page: Arc<Page>,
    pub seed: u32,
    /// `None` for a preset, which has no past to replay.
    pub frames: Option<u64>,
    pub size: Size,
    /// One for each of the page's parameters, as they are before frame 0.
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
    pub fn with_defaults(page: &Arc<Page>, seed: u32) -> Result<Self> {
        let mut loader = Loader::default();
        let values =
            page.params.iter().map(|param| param.accept(&param.default, &mut loader)).collect::<Result<_>>()?;
        Ok(Self { page: Arc::clone(page), seed, frames: None, size: Size::USUAL, values, events: Vec::new() })
    }

    /// Changes how a parameter starts. A file is looked for from the current folder.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let index = self.page.param_index(name)?;
        self.values[index] = self.page.params[index].accept(&Given::Text(value.into()), &mut Loader::default())?;
        Ok(())
    }

    pub fn check(&self) -> Result<()> {
        (self.page.check)(&self.values)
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
