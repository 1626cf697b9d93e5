//! A script's thread, from the outside. Whatever the script does, the caller can stop waiting for it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use serde_json::Value as Json;

use super::define::{Outline, Program};
use super::engine::{self, STACK_BYTES};
use super::host::Host;
use super::marks::Op;
use crate::error::{Context, Result, checkpoint, fail};
use crate::sketch::{ScriptRequest, Start};
use crate::sound::Note;

const LIMIT_VARIABLE: &str = "WANDERBOOK_FRAME_SECONDS";
const USUAL_LIMIT: Duration = Duration::from_secs(20);
/// A script stops itself at the limit, and says where. One that is stuck in a single call is given up this much later.
const GRACE: Duration = Duration::from_secs(2);
const LOOK_AT_BRAKE: Duration = Duration::from_millis(20);
/// A light frame is done sooner than a sleeping thread would wake.
const SPIN: Duration = Duration::from_micros(60);

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Probe,
    Play,
}

/// A frame's number, and what the user did before it.
pub type Request = (u64, Vec<Json>);

pub enum Message {
    Ops(Vec<Op>),
    Done(Result<Box<Report>>),
}

/// All that a frame gives besides its marks.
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
    pub outline: Option<Outline>,
}

pub struct Runner {
    requests: Sender<Request>,
    messages: Receiver<Message>,
    is_unwanted: Arc<AtomicBool>,
    limit: Duration,
}

pub fn too_slow(limit: Duration) -> String {
    let seconds = limit.as_secs_f64();
    format!(
        "this frame has run for {seconds} seconds, which is the limit; if it is no endless loop, set {LIMIT_VARIABLE} higher"
    )
}

fn time_limit() -> Result<Duration> {
    let Some(text) = std::env::var_os(LIMIT_VARIABLE) else { return Ok(USUAL_LIMIT) };
    match text.to_string_lossy().trim().parse() {
        Ok(seconds @ 0.01..=1e6) => Ok(Duration::from_secs_f64(seconds)),
        _ => fail!("{LIMIT_VARIABLE} must be a number of seconds from 0.01 to a million"),
    }
}

/// The next message, if one comes within `patience`.
pub fn receive<T>(receiver: &Receiver<T>, patience: Duration) -> std::result::Result<T, RecvTimeoutError> {
    let start = Instant::now();
    while start.elapsed() < SPIN {
        if let Ok(message) = receiver.try_recv() {
            return Ok(message);
        }
        std::thread::yield_now();
    }
    receiver.recv_timeout(patience)
}

impl Runner {
    /// `given` has the controls' values by name.
    pub fn spawn(program: &Arc<Program>, start: Start, purpose: Purpose, given: Json) -> Result<Self> {
        let ((requests, inbox), (outbox, messages)) = (mpsc::channel(), mpsc::channel());
        let (program, is_unwanted, limit) = (Arc::clone(program), Arc::<AtomicBool>::default(), time_limit()?);
        let flag = Arc::clone(&is_unwanted);
        let run = move || engine::run(Host::new(program, start, purpose, outbox, flag, limit), &given, &inbox);
        std::thread::Builder::new()
            .stack_size(2 * STACK_BYTES)
            .spawn(run)
            .context(|| "cannot start the script's thread")?;
        Ok(Self { requests, messages, is_unwanted, limit })
    }

    /// `draw` is given the marks as they come, while the script goes on.
    pub fn frame(&mut self, number: u64, events: Vec<Json>, mut draw: impl FnMut(Vec<Op>)) -> Result<Box<Report>> {
        self.requests.send((number, events)).ok();
        let (deadline, mut waiting) = (Instant::now() + self.limit + GRACE, VecDeque::new());
        loop {
            checkpoint();
            waiting.extend(self.messages.try_iter());
            // A failure does not wait for all that an endless loop has drawn.
            if matches!(waiting.back(), Some(Message::Done(Err(_)))) {
                waiting.drain(..waiting.len() - 1);
            }
            match waiting.pop_front().map_or_else(|| receive(&self.messages, LOOK_AT_BRAKE), Ok) {
                Ok(Message::Ops(ops)) => draw(ops),
                Ok(Message::Done(report)) => return report,
                Err(RecvTimeoutError::Timeout) if Instant::now() < deadline => {}
                Err(RecvTimeoutError::Timeout) => fail!("{}", too_slow(self.limit)),
                Err(RecvTimeoutError::Disconnected) => fail!("the script's engine stopped unexpectedly"),
            }
        }
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.is_unwanted.store(true, Relaxed);
    }
}
