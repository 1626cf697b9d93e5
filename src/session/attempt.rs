//! A script's new code on its way to a moment.
//!
//! It plays the take out of sight, and takes over only if it gets there. Either version may be in an endless loop, so
//! where there are threads, neither waits for the other.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use web_time::Instant;

use super::setup::Setup;
use super::timeline::{FRAME, Timeline};
use crate::error::{Brake, Error, Result};
use crate::math::Size;
use crate::params::{Bundle, TakeFormat};
use crate::sketch::{Catalog, ScriptOptions, Start};
use crate::take::Take;

/// The old code stands still while the new catches up, unless one frame of the new lasts longer than this.
const LONGEST_HOLD: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub struct NewCode {
    pub bundle: Arc<Bundle>,
    pub asked: ScriptOptions,
    pub format: TakeFormat,
}

impl NewCode {
    /// What a script's files now hold.
    pub fn as_saved(take: &Take) -> Option<Self> {
        let script = take.sketch.script.as_ref()?;
        Some(Self { bundle: Arc::clone(&script.bundle), asked: script.asked.clone(), format: take.format })
    }
}

/// Dropping it calls it off.
pub struct Attempt {
    pub code: NewCode,
    /// The old code's take, up to that moment. `None` if the new code starts again.
    past: Option<Take>,
    played: Arc<AtomicU64>,
    /// What `played` was when it was last seen to change.
    last_seen: (u64, Instant),
    brake: Arc<Brake>,
    work: Work,
}

enum Work {
    Here(Box<Trial>),
    Elsewhere(Receiver<Result<Timeline>>),
}

impl Attempt {
    /// It replays so many `frames` of the `old` timeline, or else starts again.
    pub fn start(code: NewCode, old: &Timeline, frames: Option<u64>, setup: &Setup, now: Instant) -> Self {
        let past = frames.map(|goal| Take { frames, events: old.take.events_before(goal).into(), ..old.take.clone() });
        let (played, brake) = (Arc::default(), Arc::<Brake>::default());
        let mut trial = Trial {
            code: code.clone(),
            take: past.clone().unwrap_or_else(|| Take { frames: Some(1), ..old.afresh() }),
            catalog: setup.catalog.clone(),
            room: setup.room,
            played: Arc::clone(&played),
            brake: Arc::clone(&brake),
            timeline: None,
        };
        let work = match setup.spawn {
            Some(spawn) => {
                let (session, (done, outcome)) = (Arc::clone(&old.brake), mpsc::channel());
                spawn(Box::new(move || {
                    if trial.play_for(Duration::MAX).transpose().is_some_and(|outcome| done.send(outcome).is_ok()) {
                        session.pull();
                    }
                }));
                Work::Elsewhere(outcome)
            }
            None => Work::Here(trial.into()),
        };
        Self { code, past, played, last_seen: (0, now), brake, work }
    }

    /// From 0 to 1.
    pub fn share(&self) -> f64 {
        self.played.load(SeqCst) as f64 / self.past.as_ref().map_or(1, Take::length) as f64
    }

    /// Whether it gets on only in [`outcome`](Self::outcome).
    pub fn takes_turns(&self) -> bool {
        matches!(self.work, Work::Here(_))
    }

    pub fn is_getting_on(&self, now: Instant) -> bool {
        self.takes_turns() || now < self.last_seen.1 + LONGEST_HOLD
    }

    /// Whether the take that it replays has given way to a branch of it, or to another run.
    pub fn is_outdated(&self, take: &Take) -> bool {
        self.past
            .as_ref()
            .is_some_and(|past| !past.starts_like(take) || past.events != take.events_before(past.length()))
    }

    /// The timeline that is to take over from the `old`, once there is one.
    pub fn outcome(&mut self, old: &Timeline, now: Instant) -> Option<Result<Timeline>> {
        let played = self.played.load(SeqCst);
        if played != self.last_seen.0 {
            self.last_seen = (played, now);
        }
        let outcome = match &mut self.work {
            Work::Here(trial) => trial.play_for(2 * FRAME).transpose(),
            Work::Elsewhere(outcome) => outcome.try_recv().ok(),
        };
        Some(outcome?.and_then(|mut next| {
            next.brake = Arc::clone(&old.brake);
            // The old code may have gone on meanwhile.
            if self.past.is_some() {
                let take = Take { format: next.take.format, ..old.take.ported_to(&next.take.sketch)? };
                next.extend_to(take, old.length);
                next.seek(old.position().max(1))?;
            }
            Ok(next)
        }))
    }
}

impl Drop for Attempt {
    fn drop(&mut self) {
        self.brake.pull();
    }
}

/// The part of an attempt that may run elsewhere.
struct Trial {
    code: NewCode,
    /// With the old code.
    take: Take,
    catalog: Catalog,
    room: Size,
    played: Arc<AtomicU64>,
    brake: Arc<Brake>,
    timeline: Option<Timeline>,
}

impl Trial {
    fn begin(&self) -> Result<Timeline> {
        let (NewCode { bundle, asked, format }, define) = (&self.code, self.catalog.interpreter()?.define);
        let start = Start { format: *format, ..self.take.start() };
        let sketch = self.brake.guard(Duration::ZERO, || define(bundle.afresh(), start, asked))?.into();
        Timeline::new(Take { format: *format, ..self.take.ported_to(&sketch)? }, self.room, &self.brake)
    }

    /// Returns its timeline once that has got there.
    fn play_for(&mut self, about: Duration) -> Result<Option<Timeline>> {
        let start = Instant::now();
        let mut timeline = self.timeline.take().map_or_else(|| self.begin(), Ok)?;
        while timeline.is_replaying() {
            if self.brake.is_pulled() {
                return Err(Error::cancelled());
            }
            if start.elapsed() > about {
                self.timeline = Some(timeline);
                return Ok(None);
            }
            timeline.step()?;
            self.played.store(timeline.player.played, SeqCst);
        }
        Ok(Some(timeline))
    }
}
