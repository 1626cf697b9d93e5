//! A take: the seed, parameters and inputs from which a run can be had again.

mod blocks;
pub mod earlier;
pub mod embedded;
mod ending;
mod events;
pub mod link;
mod live;
mod live_events;
pub mod moving;
pub mod parcel;
mod player;
mod read;
mod run;
mod script;
pub mod seeds;
mod source;
mod write;

use std::sync::Arc;

pub use self::ending::parse_length;
pub use self::live::{BPMS, LiveState};
pub use self::moving::Motions;
pub use self::player::Player;
pub use self::read::{MOST_TAKE_BYTES, Opened, holds_take, parse};
pub use self::run::{Played, Run};
pub use self::source::{Shape, Source};
use crate::error::{Context, Result};
use crate::io::{Disk, Storage};
use crate::math::{Bounds, Point, Size};
use crate::params::{Given, Knob, Loaded, Loader, Motion, Param, TakeFormat, Value};
use crate::sketch::{Button, Definition, Key, Start};
use crate::sound::Song;

/// How long a take lasts that says nothing about it.
pub const USUAL_FRAMES: u64 = 600;
/// About 19 days.
pub const MOST_FRAMES: u64 = 100_000_000;
/// Of the wheel, in one event.
pub const MOST_NOTCHES: f64 = 1000.0;
/// The canvas's short side, in canvas units.
pub const SHORT_SIDE: f64 = 1080.0;

#[derive(Clone)]
pub struct Take {
    pub format: TakeFormat,
    pub sketch: Arc<Definition>,
    pub seed: u32,
    /// `None` for a preset, which has no past to replay.
    pub frames: Option<u64>,
    pub size: Size,
    /// One for each of the sketch's parameters, as they are before frame 0.
    pub values: Vec<Value>,
    /// Those that move from the start.
    pub motions: Motions,
    pub song: Option<Loaded>,
    /// How many frames of the song had gone by before frame 0.
    pub song_from: u64,
    /// The tempo at first, in beats a minute, if anybody has said.
    pub bpm: Option<f64>,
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
    KeyUp(Key),
    /// In notches.
    Wheel(Point),
    /// The parameter at this index takes this value.
    Set(usize, Value),
    /// It starts to move, or stops where it is.
    Move(usize, Option<Arc<Motion>>),
    /// These knobs, in order, now have these values.
    Turn(Box<[(Knob, f64)]>),
    /// A MIDI key's pitch and velocity, which is 0 as it comes up.
    Note(u8, u8),
    /// The room's levels, or `None` as the listening ends.
    Heard(Option<[u8; 4]>),
    Bpm(f64),
    /// So many beats have now gone by.
    Beat(f64),
    /// A fade to black, or back.
    Black(bool),
}

impl Take {
    pub fn with_defaults(sketch: &Arc<Definition>, seed: u32) -> Result<Self> {
        Self::with_defaults_of(None, sketch, seed)
    }

    /// With a format, each parameter is as a `stored` take that does not list it has it.
    fn with_defaults_of(stored: Option<TakeFormat>, sketch: &Arc<Definition>, seed: u32) -> Result<Self> {
        let mut loader = Loader::new(&Disk);
        let default = |param: &Param| {
            let old = param.in_format_1.as_ref().filter(|_| stored == Some(TakeFormat::One));
            let old = old.or(param.formerly.as_ref().filter(|_| stored.is_some()));
            let accepted = param.accept(old.unwrap_or(&param.default), &mut loader);
            accepted.context(|| format!("the sketch {} gives `{}` a wrong default", sketch.name, param.name))
        };
        let values = sketch.params.iter().map(default).collect::<Result<_>>()?;
        Ok(Self {
            format: stored.unwrap_or(sketch.newest_format()),
            sketch: Arc::clone(sketch),
            seed,
            frames: None,
            size: Size::USUAL,
            values,
            motions: Motions::new(),
            song: None,
            song_from: 0,
            bpm: None,
            events: Vec::new(),
        })
    }

    /// Changes how a parameter starts. A file is looked for from the current folder.
    pub fn set(&mut self, name: &str, value: &str, storage: &dyn Storage) -> Result<()> {
        let index = self.sketch.param_index(name)?;
        self.values[index] = self.sketch.params[index].accept(&Given::Text(value.into()), &mut Loader::new(storage))?;
        self.motions.remove(&index);
        Ok(())
    }

    /// The same start, with no past.
    pub fn without_events(&self) -> Self {
        Self {
            format: self.newest_format(),
            sketch: Arc::clone(&self.sketch),
            values: self.values.clone(),
            motions: self.motions.clone(),
            song: self.song.clone(),
            frames: None,
            events: Vec::new(),
            ..*self
        }
    }

    /// Moves to the newest format, unless that would change what has happened.
    pub fn modernise(&mut self) {
        let restarts =
            |event: &Event| matches!(event.action, Action::Set(index, _) if self.sketch.params[index].restarts);
        if !self.events.iter().any(restarts) {
            self.format = self.newest_format();
        }
    }

    /// A script or a song that was read by older rules holds the take to them.
    fn newest_format(&self) -> TakeFormat {
        self.sketch.newest_format().min(self.song().map_or(TakeFormat::NEWEST, Song::format))
    }

    /// The same run from another seed. A script's controls that were left alone take that seed's defaults.
    pub fn with_seed(self, seed: u32) -> Result<Self> {
        let take = Self { seed, ..self };
        match take.sketch.factory.redefine(take.start())? {
            Some(sketch) => take.ported_to(&Arc::new(Definition { about: take.sketch.about.clone(), ..sketch })),
            None => Ok(take),
        }
    }

    /// Whether the two are the same run, however long each goes on.
    pub fn plays_like(&self, other: &Self) -> bool {
        self.starts_like(other) && self.events == other.events
    }

    /// Whether they differ in nothing but their events and lengths.
    pub fn starts_like(&self, other: &Self) -> bool {
        self.sketch.is_same_as(&other.sketch)
            && (self.format, self.seed, self.size) == (other.format, other.seed, other.size)
            && (self.song_from, self.bpm) == (other.song_from, other.bpm)
            && (&self.values, &self.motions, &self.song) == (&other.values, &other.motions, &other.song)
    }

    pub fn check(&self) -> Result<()> {
        self.sketch.factory.check(&self.values)?;
        self.motions.iter().try_for_each(|(&index, motion)| self.check_motion(index, motion, &self.values))
    }

    pub fn length(&self) -> u64 {
        let rest_of_song = self.song().map(|song| song.frames().saturating_sub(self.song_from).max(1));
        self.frames.or(rest_of_song).unwrap_or(USUAL_FRAMES)
    }

    pub fn start(&self) -> Start {
        Start { seed: self.seed, size: self.size, format: self.format }
    }

    /// The canvas's shape, and the usual size of an export.
    pub fn shape(&self) -> Size {
        self.sketch.own_canvas().unwrap_or(self.size)
    }

    pub fn canvas(&self) -> Bounds {
        let size = self.shape().as_point();
        Bounds::new(Point::default(), size * SHORT_SIDE / size.x.min(size.y))
    }

    pub fn events_before(&self, frame: u64) -> &[Event] {
        &self.events[..self.events.partition_point(|event| event.frame < frame)]
    }

    pub fn events_at(&self, frame: u64) -> &[Event] {
        &self.events_before(frame + 1)[self.events_before(frame).len()..]
    }
}
