//! Following a script whose files are saved while it runs.
//!
//! The new code plays the take up to the same frame out of sight, and takes over only if it gets there. Either version
//! may be in an endless loop, so neither waits for the other.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use web_time::Instant;

use super::setup::Setup;
use super::timeline::{FRAME, Timeline};
use crate::error::{Brake, Error, Result};
use crate::math::Size;
use crate::params::{Bundle, Origin};
use crate::sketch::{Catalog, Script};
use crate::take::Take;

/// How often a script's files are looked at.
pub const LOOK_AT_CODE: Duration = Duration::from_millis(40);
/// The old code stands still while the new catches up, unless one frame of the new lasts longer than this.
const LONGEST_HOLD: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Reloader {
    lookout: Option<Lookout>,
    state: State,
}

#[derive(Default)]
enum State {
    /// The code that runs is the latest.
    #[default]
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

/// New code on its way to a moment. Dropping this calls it off.
struct Attempt {
    /// The old code's take, up to that moment.
    past: Take,
    goal: u64,
    played: Arc<AtomicU64>,
    /// What `played` was when it was last seen to change.
    last_seen: (u64, Instant),
    brake: Arc<Brake>,
    outcome: Receiver<Result<Timeline>>,
}

impl Reloader {
    /// How far newly saved code has got, from 0 to 1.
    pub fn under_way(&self) -> Option<f64> {
        let State::Trying(attempt) = &self.state else { return None };
        Some(attempt.played.load(SeqCst) as f64 / attempt.goal as f64)
    }

    /// Why the latest code is not the one that runs.
    pub fn failure(&self) -> Option<&Error> {
        if let State::Broken(error) = &self.state { Some(error) } else { None }
    }

    /// Whether the old code is to stand still.
    pub fn holds(&self, now: Instant) -> bool {
        matches!(&self.state, State::Trying(attempt) if now < attempt.last_seen.1 + LONGEST_HOLD)
    }

    /// When to call [`advance`](Self::advance) again.
    pub fn next_look(&self, now: Instant) -> Option<Instant> {
        self.lookout.as_ref().map(|_| now + if self.holds(now) { FRAME / 4 } else { LOOK_AT_CODE })
    }

    /// Returns the new code's timeline, once that can take over from the `old`.
    pub fn advance(&mut self, old: &Timeline, setup: &Setup, now: Instant) -> Result<Option<Timeline>> {
        let origin = old.take.sketch.origin();
        let address = |origin: &Arc<dyn Origin>| Arc::as_ptr(origin).addr();
        if origin.map(address) != self.lookout.as_ref().map(|lookout| address(&lookout.origin)) {
            *self =
                Self { lookout: origin.map(|origin| Lookout::start(origin, setup, &old.brake)), state: State::Current };
        }
        let is_outdated = matches!(&self.state, State::Trying(attempt) if !attempt.is_for(&old.take));
        if self.lookout.as_ref().is_some_and(Lookout::has_seen_a_save) || is_outdated {
            self.state = State::Trying(Attempt::start(old, setup, now).into());
        }
        let State::Trying(attempt) = &mut self.state else { return Ok(None) };
        let Some(outcome) = attempt.outcome(now) else { return Ok(None) };
        let next = outcome.and_then(|next| bring_up_to_date(next, old));
        self.state = next.as_ref().err().cloned().map_or(State::Current, State::Broken);
        next.map(Some)
    }
}

/// The old code may have gone on meanwhile.
fn bring_up_to_date(mut next: Timeline, old: &Timeline) -> Result<Timeline> {
    next.extend_to(old.take.ported_to(&next.take.sketch)?, old.length);
    next.brake = Arc::clone(&old.brake);
    next.seek(old.position().max(1))?;
    Ok(next)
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

impl Attempt {
    fn start(old: &Timeline, setup: &Setup, now: Instant) -> Self {
        let goal = old.position().max(1);
        let past = Take { frames: Some(goal), events: old.take.events_before(goal).into(), ..old.take.clone() };
        let (played, brake, (done, outcome)) = (Arc::default(), Arc::<Brake>::default(), mpsc::channel());
        let trial = Trial {
            past: past.clone(),
            catalog: setup.catalog.clone(),
            room: setup.room,
            played: Arc::clone(&played),
            brake: Arc::clone(&brake),
        };
        match setup.spawn {
            Some(spawn) => {
                let session = Arc::clone(&old.brake);
                spawn(Box::new(move || {
                    if done.send(trial.play()).is_ok() {
                        session.pull();
                    }
                }));
            }
            None => drop(done.send(trial.play())),
        }
        Self { past, goal, played, last_seen: (0, now), brake, outcome }
    }

    /// Whether this is still the take that it plays, and no branch of it or other run.
    fn is_for(&self, take: &Take) -> bool {
        self.past.starts_like(take) && self.past.events == take.events_before(self.goal)
    }

    fn outcome(&mut self, now: Instant) -> Option<Result<Timeline>> {
        let played = self.played.load(SeqCst);
        if played != self.last_seen.0 {
            self.last_seen = (played, now);
        }
        self.outcome.try_recv().ok()
    }
}

impl Drop for Attempt {
    fn drop(&mut self) {
        self.brake.pull();
    }
}

/// The part of an attempt that runs elsewhere.
struct Trial {
    past: Take,
    catalog: Catalog,
    room: Size,
    played: Arc<AtomicU64>,
    brake: Arc<Brake>,
}

impl Trial {
    fn play(self) -> Result<Timeline> {
        let Script { bundle: old, asked, .. } =
            self.past.sketch.script.as_ref().ok_or_else(|| Error::new("this sketch has no code to load again"))?;
        let (bundle, define) =
            (Bundle::new(&old.name, &old.entry, old.origin().cloned()), self.catalog.interpreter()?.define);
        let sketch = self.brake.guard(Duration::ZERO, || define(bundle, self.past.start(), asked))?.into();
        let mut timeline = Timeline::new(self.past.ported_to(&sketch)?, self.room, &self.brake)?;
        while timeline.is_replaying() {
            if self.brake.is_pulled() {
                return Err(Error::cancelled());
            }
            timeline.step()?;
            self.played.store(timeline.player.played, SeqCst);
        }
        Ok(timeline)
    }
}
