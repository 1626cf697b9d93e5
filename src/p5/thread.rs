//! A script on a thread of its own. Whatever it does, the caller can stop waiting for it.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::desk::Outlet;
use super::host::Host;
use super::marks::Op;
use super::patience::{GRACE, time_limit, too_slow};
use super::program::Plan;
use super::quickjs::{Engine, STACK_BYTES};
use super::report::{Report, Request};
use crate::error::{Context, Result, checkpoint, fail};

const LOOK_AT_BRAKE: Duration = Duration::from_millis(20);
/// A light frame is done sooner than a sleeping thread would wake.
const SPIN: Duration = Duration::from_micros(60);

enum Message {
    Ops(Vec<Op>),
    Done(Box<Report>),
}

pub struct Thread {
    requests: Sender<Request>,
    messages: Receiver<Message>,
    is_unwanted: Arc<AtomicBool>,
    limit: Duration,
}

/// The next message, if one comes within `patience`.
fn receive<T>(receiver: &Receiver<T>, patience: Duration) -> std::result::Result<T, RecvTimeoutError> {
    let start = Instant::now();
    while start.elapsed() < SPIN {
        if let Ok(message) = receiver.try_recv() {
            return Ok(message);
        }
        std::thread::yield_now();
    }
    receiver.recv_timeout(patience)
}

/// The thread's end of things.
struct Inside {
    outbox: Sender<Message>,
    is_unwanted: Arc<AtomicBool>,
    limit: Duration,
    frame_began: Cell<Instant>,
}

impl Outlet for Rc<Inside> {
    fn draw(&self, ops: Vec<Op>) {
        self.outbox.send(Message::Ops(ops)).ok();
    }

    fn check(&self) -> Result<()> {
        if self.is_unwanted.load(Relaxed) {
            fail!("the script is no longer wanted");
        }
        if self.frame_began.get().elapsed() > self.limit { Err(too_slow(self.limit)) } else { Ok(()) }
    }
}

/// Plays frames for as long as they are asked for.
fn serve(plan: Plan, inside: Inside, requests: &Receiver<Request>) {
    let inside = Rc::new(inside);
    let host = Rc::new(Host::new(plan, Box::new(Rc::clone(&inside))));
    let mut engine = Engine::new(&host);
    while let Ok(request) = receive(requests, Duration::MAX) {
        inside.frame_began.set(Instant::now());
        host.begin_frame(&request);
        let outcome = engine.as_mut().map_err(|error| error.clone()).and_then(|engine| engine.play(&request));
        let has_ended = outcome.is_err();
        inside.outbox.send(Message::Done(host.end_frame(outcome))).ok();
        if has_ended {
            break;
        }
    }
}

impl Thread {
    pub fn start(plan: Plan) -> Result<Self> {
        let ((requests, inbox), (outbox, messages)) = (mpsc::channel(), mpsc::channel());
        let (is_unwanted, limit) = (Arc::<AtomicBool>::default(), time_limit()?);
        let inside =
            Inside { outbox, is_unwanted: Arc::clone(&is_unwanted), limit, frame_began: Instant::now().into() };
        let run = move || serve(plan, inside, &inbox);
        std::thread::Builder::new()
            .stack_size(2 * STACK_BYTES)
            .spawn(run)
            .context(|| "cannot start the script's thread")?;
        Ok(Self { requests, messages, is_unwanted, limit })
    }

    /// `draw` is given the marks as they come, while the script goes on.
    pub fn frame(&mut self, request: Request, mut draw: impl FnMut(Vec<Op>)) -> Result<Box<Report>> {
        self.requests.send(request).ok();
        let (deadline, mut waiting) = (Instant::now() + self.limit + GRACE, VecDeque::new());
        loop {
            checkpoint();
            waiting.extend(self.messages.try_iter());
            // A failure does not wait for all that an endless loop has drawn.
            if matches!(waiting.back(), Some(Message::Done(report)) if report.failure.is_some()) {
                waiting.drain(..waiting.len() - 1);
            }
            match waiting.pop_front().map_or_else(|| receive(&self.messages, LOOK_AT_BRAKE), Ok) {
                Ok(Message::Ops(ops)) => draw(ops),
                Ok(Message::Done(report)) => return Ok(report),
                Err(RecvTimeoutError::Timeout) if Instant::now() < deadline => {}
                Err(RecvTimeoutError::Timeout) => return Err(too_slow(self.limit)),
                Err(RecvTimeoutError::Disconnected) => fail!("the script's engine stopped unexpectedly"),
            }
        }
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.is_unwanted.store(true, Relaxed);
    }
}
