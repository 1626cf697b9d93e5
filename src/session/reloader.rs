//! Following a script whose files are saved, or edited in a page, while it runs.

use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use web_time::Instant;

use super::attempt::{Attempt, NewCode};
use super::setup::Setup;
use super::timeline::{FRAME, Timeline};
use crate::error::{Brake, Error, Result, unknown};
use crate::params::{Choice, Origin, choices};

/// How often a script's files are looked at.
pub const LOOK_AT_CODE: Duration = Duration::from_millis(40);

choices! {
    /// What new code does.
    pub enum OnEdit {
        /// It plays the take up to the same moment.
        Replay = "replay",
        /// It starts a new take, with the controls as they are.
        Restart = "restart",
    }
}

impl FromStr for OnEdit {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::named(text).ok_or_else(|| unknown("choice", text, Self::NAMES))
    }
}

pub struct Reloader {
    pub on_edit: OnEdit,
    lookout: Option<Lookout>,
    state: State,
}

enum State {
    /// The code that runs is the latest.
    Current,
    Trying(Box<Attempt>),
    /// The latest code failed, and the last that worked runs on.
    Broken(Error),
}

/// Notices a save, even while the session is stuck in a frame.
struct Lookout {
    origin: Arc<dyn Origin>,
    /// Its flag, and what keeps it going. Without these, the session does the looking.
    elsewhere: Option<(Arc<AtomicBool>, Sender<()>)>,
}

impl Reloader {
    pub fn new(on_edit: OnEdit) -> Self {
        Self { on_edit, lookout: None, state: State::Current }
    }

    /// How far new code has got, from 0 to 1.
    pub fn under_way(&self) -> Option<f64> {
        if let State::Trying(attempt) = &self.state { Some(attempt.share()) } else { None }
    }

    /// Why the latest code is not the one that runs.
    pub fn failure(&self) -> Option<&Error> {
        if let State::Broken(error) = &self.state { Some(error) } else { None }
    }

    /// Whether the old code is to stand still.
    pub fn holds(&self, now: Instant) -> bool {
        matches!(&self.state, State::Trying(attempt) if attempt.is_getting_on(now))
    }

    /// When to call [`advance`](Self::advance) again.
    pub fn next_look(&self, now: Instant) -> Option<Instant> {
        match &self.state {
            State::Trying(attempt) if attempt.takes_turns() => Some(now),
            _ => self.lookout.as_ref().map(|_| now + if self.holds(now) { FRAME / 4 } else { LOOK_AT_CODE }),
        }
    }

    /// Calls off any earlier attempt.
    pub fn try_code(&mut self, code: NewCode, old: &Timeline, setup: &Setup, now: Instant) {
        self.follow(old, setup);
        let past = match self.on_edit {
            OnEdit::Replay => Some(old.position().max(1)),
            OnEdit::Restart => None,
        };
        self.state = State::Trying(Attempt::start(code, old, past, setup, now).into());
    }

    /// Returns the new code's timeline, once that can take over from the `old`.
    pub fn advance(&mut self, old: &Timeline, setup: &Setup, now: Instant) -> Result<Option<Timeline>> {
        self.follow(old, setup);
        let to_try = match &self.state {
            _ if self.lookout.as_ref().is_some_and(Lookout::has_seen_a_save) => NewCode::as_saved(&old.take),
            State::Trying(attempt) if attempt.is_outdated(&old.take) => Some(attempt.code.clone()),
            _ => None,
        };
        if let Some(code) = to_try {
            self.try_code(code, old, setup, now);
        }
        let State::Trying(attempt) = &mut self.state else { return Ok(None) };
        let Some(next) = attempt.outcome(old, now) else { return Ok(None) };
        self.state = next.as_ref().err().cloned().map_or(State::Current, State::Broken);
        next.map(Some)
    }

    /// Starts afresh if another sketch's files are now the ones to look at.
    fn follow(&mut self, old: &Timeline, setup: &Setup) {
        let origin = old.take.sketch.origin();
        let address = |origin: &Arc<dyn Origin>| Arc::as_ptr(origin).addr();
        if origin.map(address) != self.lookout.as_ref().map(|lookout| address(&lookout.origin)) {
            self.lookout = origin.map(|origin| Lookout::start(origin, setup, &old.brake));
            self.state = State::Current;
        }
    }
}

impl Lookout {
    fn start(origin: &Arc<dyn Origin>, setup: &Setup, session: &Arc<Brake>) -> Self {
        let elsewhere = setup.spawn.map(|spawn| {
            let (is_saved, (alive, ended)) = (Arc::<AtomicBool>::default(), mpsc::channel());
            let (flag, origin, session) = (Arc::clone(&is_saved), Arc::clone(origin), Arc::clone(session));
            spawn(Box::new(move || {
                while ended.recv_timeout(LOOK_AT_CODE) == Err(RecvTimeoutError::Timeout) {
                    if origin.has_changed() {
                        flag.store(true, SeqCst);
                        session.pull();
                    }
                }
            }));
            (is_saved, alive)
        });
        Self { origin: Arc::clone(origin), elsewhere }
    }

    /// Since the last call.
    fn has_seen_a_save(&self) -> bool {
        self.elsewhere.as_ref().map_or_else(|| self.origin.has_changed(), |(is_saved, _)| is_saved.swap(false, SeqCst))
    }
}
