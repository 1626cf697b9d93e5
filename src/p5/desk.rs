//! What all the layers of one run share: the rules, the limits, the warnings, and the way out for marks.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::marks::Op;
use super::typeface::Typeface;
use crate::error::{Error, Result, fail};
use crate::raster::Manner;

/// The first of a frame are few, so that they are drawn while the script goes on.
const OPS_IN_A_BATCH: [usize; 2] = [128, 4096];
/// In plain marks. It bounds the memory of a frame that is drawn more slowly than it is made.
const MOST_WEIGHT: usize = 8_000_000;
/// How many pixels of a picture weigh as much as a mark.
pub const PIXELS_TO_A_MARK: usize = 64;
/// The weight of buffers that a frame may show as marks, and so sharply, besides what it has drawn on them.
const FREE_REPLAY: usize = 4000;
const MOST_KINDS_OF_WARNING: usize = 100;
/// Finding a warning's line is slow, and a loop may give the same one a million times.
const MOST_REPEATS: u32 = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Rules {
    /// Those of formats 1 and 2, which drew every sketch much as p5.js 1 does.
    Old,
    First,
    Second,
}

/// Something that ends a run, so that it can start again knowing better.
#[derive(Clone, Copy, PartialEq)]
pub enum Lesson {
    ReadsCanvas,
    IsSecondVersion,
    /// The probe of an old take has seen enough.
    Outline,
}

/// Whoever is waiting for the frame.
pub trait Outlet {
    fn draw(&self, ops: Vec<Op>);

    /// Fails if the frame has taken too long, or is no longer wanted.
    fn check(&self) -> Result<()>;
}

pub struct Desk {
    pub rules: Rules,
    /// What `--density` says, unless the script would choose the same.
    pub forced_density: Option<f64>,
    pub in_degrees: Cell<bool>,
    pub typefaces: RefCell<Vec<Typeface>>,
    /// How many pixels all the layers have.
    pub live_pixels: Cell<usize>,
    /// Whether the last call failed for want of memory that garbage may be holding.
    pub wants_room: Cell<bool>,
    pub replay_left: Cell<usize>,
    /// Why the script must stop, whatever it catches.
    pub fatal: RefCell<Option<Error>>,
    pub lesson: Cell<Option<Lesson>>,
    /// Those of the call under way. Only the engine can tell their line.
    pub warnings: RefCell<Vec<String>>,
    repeats: RefCell<FxHashMap<String, u32>>,
    weight: Cell<usize>,
    ops: RefCell<Vec<Op>>,
    outlet: Box<dyn Outlet>,
}

impl Desk {
    pub fn new(rules: Rules, forced_density: Option<f64>, outlet: Box<dyn Outlet>) -> Self {
        Self {
            rules,
            forced_density,
            in_degrees: Cell::default(),
            typefaces: RefCell::default(),
            live_pixels: Cell::default(),
            wants_room: Cell::default(),
            replay_left: Cell::default(),
            fatal: RefCell::default(),
            lesson: Cell::default(),
            warnings: RefCell::default(),
            repeats: RefCell::default(),
            weight: Cell::default(),
            ops: RefCell::default(),
            outlet,
        }
    }

    pub fn begin_frame(&self) {
        self.weight.set(0);
        self.replay_left.set(FREE_REPLAY);
    }

    #[inline]
    pub fn is_second(&self) -> bool {
        self.rules == Rules::Second
    }

    pub fn manner(&self) -> Manner {
        if self.rules == Rules::Old { Manner::AsStored } else { Manner::Quick }
    }

    #[inline]
    pub fn radians(&self, angle: f64) -> f64 {
        if self.in_degrees.get() { angle * (std::f64::consts::PI / 180.0) } else { angle }
    }

    pub fn angle(&self, radians: f64) -> f64 {
        if self.in_degrees.get() { radians * (180.0 / std::f64::consts::PI) } else { radians }
    }

    fn stop<T>(&self, why: Error) -> Result<T> {
        Err(self.fatal.borrow_mut().get_or_insert(why).clone())
    }

    pub fn learn<T>(&self, lesson: Lesson) -> Result<T> {
        self.lesson.set(self.lesson.get().or(Some(lesson)));
        self.stop(Error::new("the script is starting again"))
    }

    /// The engine asks every so often, and so does any call that can take long.
    pub fn may_go_on(&self) -> Result<()> {
        let fatal = self.fatal.borrow().clone();
        fatal.map_or_else(|| self.outlet.check(), Err).or_else(|why| self.stop(why))
    }

    #[inline]
    pub fn charge(&self, weight: usize) -> Result<()> {
        self.weight.set(self.weight.get() + weight);
        if self.weight.get() > MOST_WEIGHT {
            let millions = MOST_WEIGHT / 1_000_000;
            return self.stop(Error::new(format!(
                "this frame draws too much: the limit is {millions} million shapes; is there an endless loop?"
            )));
        }
        Ok(())
    }

    #[inline]
    pub fn send(&self, op: Op) {
        // A script that catches what should stop it has drawn nothing since.
        if self.lesson.get().is_some() {
            return;
        }
        let mut ops = self.ops.borrow_mut();
        ops.push(op);
        if ops.len() >= OPS_IN_A_BATCH[usize::from(self.weight.get() > OPS_IN_A_BATCH[1])] {
            drop(ops);
            self.flush();
        }
    }

    pub fn flush(&self) {
        let count = self.ops.borrow().len();
        if count > 0 {
            self.outlet.draw(self.ops.replace(Vec::with_capacity(count)));
        }
    }

    #[cold]
    pub fn warn(&self, warning: &str) {
        let mut repeats = self.repeats.borrow_mut();
        if !repeats.contains_key(warning) && repeats.len() < MOST_KINDS_OF_WARNING {
            repeats.insert(warning.into(), 0);
        }
        if let Some(count) = repeats.get_mut(warning).filter(|count| **count < MOST_REPEATS) {
            *count += 1;
            self.warnings.borrow_mut().push(warning.into());
        }
    }
}

/// The error for a part of p5.js, or of a browser, that is not here.
pub fn lacking<T>(what: &str) -> Result<T> {
    fail!("wanderbook does not have {what}")
}
