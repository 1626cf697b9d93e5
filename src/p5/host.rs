//! What one run of a script has outside JavaScript, and its limits.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use super::call::SharedLayer;
use super::define::Program;
use super::marks::Op;
use super::maths::Maths;
use super::runner::{Message, Purpose, Report, too_slow};
use super::typeface::Typeface;
use super::waves::Waves;
use crate::error::{Error, Result, fail};
use crate::sketch::{ScriptRequest, Start};
use crate::sound::Sound;

const OPS_IN_A_BATCH: usize = 4096;
/// In plain marks. It bounds the memory of a frame that is drawn more slowly than it is made.
const MOST_WEIGHT: usize = 8_000_000;
/// How many pixels of a picture weigh as much as a mark.
pub const PIXELS_TO_A_MARK: usize = 64;
/// The weight of buffers that a frame may show as marks, and so sharply, besides what it has drawn on them.
const FREE_REPLAY: usize = 4000;
const MOST_WARNINGS: usize = 20;

pub struct Host {
    pub program: Arc<Program>,
    pub start: Start,
    pub purpose: Purpose,
    pub maths: Maths,
    pub report: RefCell<Box<Report>>,
    pub typefaces: RefCell<Vec<Typeface>>,
    /// Each with one channel or two.
    pub sounds: RefCell<Vec<Arc<[Sound]>>>,
    pub waves: RefCell<Waves>,
    /// Where a layer's owner puts it when it is called.
    pub passed: Cell<Option<SharedLayer>>,
    /// How many pixels all the layers have.
    pub live_pixels: Rc<Cell<usize>>,
    pub replay_left: Cell<usize>,
    weight: Cell<usize>,
    ops: RefCell<Vec<Op>>,
    warned: RefCell<HashSet<String>>,
    outbox: Sender<Message>,
    is_unwanted: Arc<AtomicBool>,
    limit: Duration,
    deadline: Cell<Instant>,
    /// Why the script must stop, whatever it catches.
    pub fatal: RefCell<Option<Error>>,
}

impl Host {
    pub fn new(
        program: Arc<Program>,
        start: Start,
        purpose: Purpose,
        outbox: Sender<Message>,
        is_unwanted: Arc<AtomicBool>,
        limit: Duration,
    ) -> Rc<Self> {
        Rc::new(Self {
            maths: Maths::new(start.seed, program.page.randomness_used),
            program,
            start,
            purpose,
            report: RefCell::default(),
            typefaces: RefCell::default(),
            sounds: RefCell::default(),
            waves: RefCell::default(),
            passed: Cell::default(),
            live_pixels: Rc::default(),
            replay_left: Cell::default(),
            weight: Cell::default(),
            ops: RefCell::default(),
            warned: RefCell::default(),
            outbox,
            is_unwanted,
            limit,
            deadline: Cell::new(Instant::now() + limit),
            fatal: RefCell::default(),
        })
    }

    pub fn begin_frame(&self) {
        self.deadline.set(Instant::now() + self.limit);
        self.weight.set(0);
        self.replay_left.set(FREE_REPLAY);
    }

    pub fn end_frame(&self, outcome: Result<()>) {
        self.flush();
        self.outbox.send(Message::Done(outcome.map(|()| self.report.take()))).ok();
    }

    fn stop(&self, why: impl Into<String>) -> Result<()> {
        Err(self.fatal.borrow_mut().get_or_insert(Error::new(why)).clone())
    }

    /// The engine asks every so often, and so does any call that can take long.
    pub fn may_go_on(&self) -> Result<()> {
        if self.is_unwanted.load(Relaxed) || self.fatal.borrow().is_some() {
            return self.stop("the script is no longer wanted");
        }
        if Instant::now() > self.deadline.get() { self.stop(too_slow(self.limit)) } else { Ok(()) }
    }

    #[inline]
    pub fn charge(&self, weight: usize) -> Result<()> {
        self.weight.set(self.weight.get() + weight);
        if self.weight.get() > MOST_WEIGHT {
            let millions = MOST_WEIGHT / 1_000_000;
            return self.stop(format!(
                "this frame draws too much: the limit is {millions} million shapes; is there an endless loop?"
            ));
        }
        Ok(())
    }

    #[inline]
    pub fn send(&self, op: Op) {
        let mut ops = self.ops.borrow_mut();
        ops.push(op);
        if ops.len() == OPS_IN_A_BATCH {
            drop(ops);
            self.flush();
        }
    }

    fn flush(&self) {
        let count = self.ops.borrow().len();
        if count > 0 {
            self.outbox.send(Message::Ops(self.ops.replace(Vec::with_capacity(count)))).ok();
        }
    }

    pub fn warn(&self, warning: &str, place: impl FnOnce() -> Option<String>) {
        let is_new = self.warned.borrow().len() < MOST_WARNINGS && self.warned.borrow_mut().insert(warning.into());
        if is_new {
            let warning = place().map_or(warning.into(), |place| format!("{place}: {warning}"));
            self.report.borrow_mut().requests.push(ScriptRequest::Warn(warning));
        }
    }
}

/// The error for a part of p5.js, or of a browser, that is not here.
pub fn lacking<T>(what: &str) -> Result<T> {
    fail!("wanderbook does not have {what}")
}
