//! A script whose files are saved while it runs. The new code plays the take up to the same frame out of sight, and
//! takes over only if it gets there.

use std::sync::Arc;
use std::time::Duration;

use super::timeline::{PATIENCE, Timeline};
use super::{FRAME, News, Session};
use crate::error::{Error, Fault, Result};
use crate::params::{Bundle, Origin};
use crate::take::Take;

/// How often a script's files are looked at.
pub const LOOK_AT_CODE: Duration = Duration::from_millis(40);

#[derive(Default)]
pub enum Edit {
    #[default]
    None,
    Saved,
    CatchingUp(Box<Timeline>),
    Broken(Error),
}

impl Edit {
    pub fn is_under_way(&self) -> bool {
        matches!(self, Self::Saved | Self::CatchingUp(_))
    }

    /// The take has changed, so whatever was made from it is of no use.
    pub fn start_over(&mut self) {
        if self.is_under_way() {
            *self = Self::Saved;
        }
    }
}

impl Session {
    pub(super) fn code_origin(&self) -> Option<&Arc<dyn Origin>> {
        self.timeline.take.sketch.bundle()?.origin.as_ref()
    }

    /// Does a frame's worth of work on it.
    pub(super) fn advance_edit(&mut self) {
        let next = match std::mem::take(&mut self.edit) {
            Edit::Saved => self.reopen(),
            Edit::CatchingUp(timeline) if timeline.seeking.is_none() => self.take_over(*timeline),
            Edit::CatchingUp(mut timeline) => timeline.catch_up(2 * FRAME).map(|()| Edit::CatchingUp(timeline)),
            settled => Ok(settled),
        };
        self.edit = match next {
            Ok(next) => next,
            Err(error) if error.fault == Fault::Cancelled => Edit::Saved,
            Err(error) => {
                self.news.push(News::Trouble(error.clone()));
                Edit::Broken(error)
            }
        };
    }

    fn reopen(&self) -> Result<Edit> {
        let Timeline { take, length, .. } = &self.timeline;
        let Some(old) = take.sketch.bundle() else { return Ok(Edit::None) };
        let (bundle, define) =
            (Bundle::new(&old.name, &old.entry, old.origin.clone()), self.catalog.interpreter()?.define);
        let sketch = self.brake.guard(PATIENCE, || define(bundle, take.start()))?.into();
        let take = Take { frames: Some(*length), ..take.ported_to(&sketch)? };
        let mut timeline = Timeline::new(take, self.room, &self.brake)?;
        timeline.seek(self.timeline.position().max(1))?;
        Ok(Edit::CatchingUp(timeline.into()))
    }

    fn take_over(&mut self, timeline: Timeline) -> Result<Edit> {
        self.news.extend(self.code_origin().map(|origin| News::Note(format!("reloaded {}", origin.path().display()))));
        self.switch_to_timeline(timeline, None).map(|()| Edit::None)
    }
}
