//! Following a script whose files are saved while it runs.
//!
//! The new code plays the take up to the same frame out of sight, and takes over only if it gets there.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::setup::Setup;
use super::timeline::{FRAME, PATIENCE, Timeline};
use crate::error::{Brake, Error, Fault, Result};
use crate::params::Bundle;
use crate::take::Take;

/// How often a script's files are looked at.
pub const LOOK_AT_CODE: Duration = Duration::from_millis(40);

#[derive(Default)]
pub struct Reloader {
    state: State,
    /// `None` if there are no files to look at.
    next_look: Option<Instant>,
}

#[derive(Default)]
enum State {
    /// The code that runs is the latest.
    #[default]
    Current,
    Saved,
    CatchingUp(Box<Timeline>),
    /// The latest code failed, and the last that worked runs on.
    Broken(Error),
}

impl Reloader {
    pub fn is_under_way(&self) -> bool {
        matches!(self.state, State::Saved | State::CatchingUp(_))
    }

    pub fn catching_up(&self) -> Option<&Timeline> {
        if let State::CatchingUp(timeline) = &self.state { Some(timeline) } else { None }
    }

    /// Why the latest code is not the one that runs.
    pub fn failure(&self) -> Option<&Error> {
        if let State::Broken(error) = &self.state { Some(error) } else { None }
    }

    pub fn next_look(&self) -> Option<Instant> {
        self.next_look
    }

    /// The take has changed, so whatever was made from it is of no use.
    pub fn start_over(&mut self) {
        if self.is_under_way() {
            self.state = State::Saved;
        }
    }

    /// Looks at the script's files, if it is time to.
    pub fn look(&mut self, take: &Take, now: Instant) {
        if self.next_look.is_some_and(|due| now < due) {
            return;
        }
        let origin = take.sketch.origin();
        self.next_look = origin.map(|_| now + LOOK_AT_CODE);
        if origin.is_some_and(|origin| origin.has_changed()) {
            self.state = State::Saved;
        }
    }

    /// Does a frame's worth of work. Returns the new code's timeline once it has caught up with the `old`.
    pub fn advance(&mut self, old: &Timeline, setup: &Setup, brake: &Arc<Brake>) -> Result<Option<Timeline>> {
        let next = match std::mem::take(&mut self.state) {
            State::Saved => reopen(old, setup, brake),
            State::CatchingUp(timeline) if timeline.seeking.is_none() => return Ok(Some(*timeline)),
            State::CatchingUp(mut timeline) => timeline.catch_up(2 * FRAME).map(|()| State::CatchingUp(timeline)),
            settled => Ok(settled),
        };
        match next {
            Ok(next) => self.state = next,
            Err(error) if error.fault == Fault::Cancelled => self.state = State::Saved,
            Err(error) => {
                self.state = State::Broken(error.clone());
                return Err(error);
            }
        }
        Ok(None)
    }
}

fn reopen(old: &Timeline, setup: &Setup, brake: &Arc<Brake>) -> Result<State> {
    let Some(files) = old.take.sketch.bundle() else { return Ok(State::Current) };
    let bundle = Bundle::new(&files.name, &files.entry, files.origin.clone());
    let define = setup.catalog.interpreter()?.define;
    let sketch = brake.guard(PATIENCE, || define(bundle, old.take.start()))?.into();
    let take = Take { frames: Some(old.length), ..old.take.ported_to(&sketch)? };
    let mut timeline = Timeline::new(take, setup.room, brake)?;
    timeline.seek(old.position().max(1))?;
    Ok(State::CatchingUp(timeline.into()))
}
