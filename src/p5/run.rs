//! One run of a script. If it turns out to read pixels that were not kept, it is played again with them, unseen.

use std::sync::atomic::Ordering::Relaxed;

use super::desk::Lesson;
#[cfg(target_family = "wasm")]
use super::hosted::Hosted as Engine;
use super::marks::Op;
use super::program::Plan;
use super::report::{Report, Request};
#[cfg(not(target_family = "wasm"))]
use super::thread::Thread as Engine;
use crate::error::Result;
use crate::sound::{Audible, Music};

pub struct Run {
    plan: Plan,
    engine: Engine,
    /// The events of each frame that had any, while they may yet be needed.
    past: Option<Vec<Request>>,
}

impl Run {
    pub fn start(plan: Plan) -> Result<Self> {
        let past = (!plan.program.reads_canvas.load(Relaxed)).then(Vec::new);
        Ok(Self { engine: Engine::start(plan.clone())?, plan, past })
    }

    /// `draw` is given the marks as they come, while the script goes on.
    pub fn frame(&mut self, request: Request, mut draw: impl FnMut(Vec<Op>)) -> Result<Box<Report>> {
        let mut drawn = 0;
        let report = self.engine.frame(request.clone(), |ops| {
            drawn += ops.len();
            draw(ops);
        })?;
        let Some(past) = self.past.take_if(|_| report.lesson == Some(Lesson::ReadsCanvas)) else {
            if let Some(past) = &mut self.past
                && request.events.is_some()
            {
                past.push(request);
            }
            return Ok(report);
        };
        self.plan.program.reads_canvas.store(true, Relaxed);
        self.engine = Engine::start(self.plan.clone())?;
        let mut past = past.into_iter().peekable();
        // A room's levels change only in a frame that has events.
        let mut audible = if let Audible::Room(_) = request.audible {
            Audible::Room(Music::default())
        } else {
            request.audible.clone()
        };
        for number in 0..request.number {
            let then = past.next_if(|then| then.number == number).unwrap_or(Request { number, events: None, audible });
            audible = then.audible.clone();
            self.engine.frame(then, drop)?.failure.map_or(Ok(()), Err)?;
        }
        self.engine.frame(request, |mut ops| {
            drawn -= ops.drain(..drawn.min(ops.len())).count();
            draw(ops);
        })
    }
}

/// A probe's run, just after its first frame. A player that starts the same way goes on with it, and so a slow `setup`
/// runs only once.
pub struct HeadStart {
    pub run: Run,
    pub batches: Vec<Vec<Op>>,
    pub report: Box<Report>,
}
