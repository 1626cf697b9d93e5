//! Exports that go on while the sketch plays.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};

use web_time::Instant;

use super::messages::News;
use super::setup::Spawn;
use crate::error::{Error, Result};
use crate::export::{Growth, Job, Outcome, Rendering, Threads};
use crate::io::Progress;

struct Task {
    path: PathBuf,
    progress: Arc<Progress>,
    /// Unless it runs elsewhere.
    work: Option<Work>,
    outcome: Receiver<Result<Outcome>>,
}

struct Work {
    rendering: Rendering,
    growth: Receiver<Growth>,
    outcome: Sender<Result<Outcome>>,
}

impl Work {
    /// Works until the deadline, or until there is nothing to do yet, and is returned if it has more to do.
    /// With no deadline it waits, and so finishes.
    fn advance(mut self, deadline: Option<Instant>) -> Option<Self> {
        let outcome = match self.work_until(deadline) {
            Ok(Remaining::More) => return Some(self),
            Ok(Remaining::Nothing) => Ok(self.rendering.finish()),
            Err(error) => {
                // It clears its files away before anyone hears that it is over.
                drop(self.rendering);
                Err(error)
            }
        };
        self.outcome.send(outcome).ok();
        None
    }

    fn work_until(&mut self, deadline: Option<Instant>) -> Result<Remaining> {
        while !self.rendering.has_failed() {
            if self.rendering.has_caught_up() {
                let growth = match deadline {
                    Some(_) => self.growth.try_recv(),
                    None => self.growth.recv().map_err(Into::into),
                };
                match growth {
                    Ok(more) => self.rendering.grow(more)?,
                    Err(TryRecvError::Empty) => return Ok(Remaining::More),
                    Err(TryRecvError::Disconnected) => break,
                }
            } else {
                self.rendering.step()?;
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(Remaining::More);
            }
        }
        Ok(Remaining::Nothing)
    }
}

enum Remaining {
    More,
    Nothing,
}

pub struct Tasks {
    spawn: Option<Spawn>,
    running: Vec<Task>,
}

impl Tasks {
    pub fn new(spawn: Option<Spawn>) -> Self {
        Self { spawn, running: Vec::new() }
    }

    /// The job goes on for as long as the sender lives, with whatever that sends.
    ///
    /// A recording is such a job. It plays the take for itself, so a slow disk only leaves it further behind.
    pub fn start(&mut self, job: Job) -> Result<Sender<Growth>> {
        let (path, progress) = (job.outputs[0].path.clone(), Arc::<Progress>::default());
        let job = Job { threads: if self.spawn.is_some() { Threads::Allowed } else { Threads::Forbidden }, ..job };
        let ((more, growth), (done, outcome)) = (mpsc::channel(), mpsc::channel());
        let work = Work { rendering: Rendering::start(job, Arc::clone(&progress))?, growth, outcome: done };
        let work = match self.spawn {
            Some(spawn) => {
                spawn(Box::new(|| drop(work.advance(None))));
                None
            }
            None => Some(work),
        };
        self.running.push(Task { path, progress, work, outcome });
        Ok(more)
    }

    /// Does all of `work` elsewhere, or if there is no way to, here and now.
    pub fn start_whole(&mut self, path: PathBuf, work: impl FnOnce(&Progress) -> Result<Outcome> + Send + 'static) {
        let (progress, (done, outcome)) = (Arc::<Progress>::default(), mpsc::channel());
        let own = Arc::clone(&progress);
        self.spawn.unwrap_or(|work| work())(Box::new(move || drop(done.send(work(&own)))));
        self.running.push(Task { path, progress, work: None, outcome });
    }

    /// Gives time to those that do not run elsewhere, and says whether there were any.
    pub fn advance(&mut self, deadline: Option<Instant>) -> bool {
        for task in &mut self.running {
            task.work = task.work.take().and_then(|work| work.advance(deadline));
        }
        self.running.iter().any(|task| task.work.is_some())
    }

    pub fn cancel(&self, path: &Path) {
        if let Some(task) = self.running.iter().find(|task| task.path == path) {
            task.progress.cancel();
        }
    }

    pub fn progress(&self) -> Vec<(PathBuf, f64)> {
        self.running.iter().map(|task| (task.path.clone(), task.progress.share())).collect()
    }

    /// How those ended that have ended since the last call.
    pub fn finished(&mut self) -> Vec<News> {
        let mut all = Vec::new();
        self.running.retain(|task| match task.outcome.try_recv() {
            Err(TryRecvError::Empty) => true,
            outcome => {
                all.extend(news(outcome.ok()));
                false
            }
        });
        all
    }

    /// No sender from [`start`](Self::start) may be left.
    pub fn wait(&mut self) -> Vec<News> {
        self.advance(None);
        self.running.drain(..).flat_map(|task| news(task.outcome.recv().ok())).collect()
    }
}

fn news(outcome: Option<Result<Outcome>>) -> Vec<News> {
    match outcome.unwrap_or_else(|| Err(Error::new("an export stopped unexpectedly"))) {
        Ok(Outcome { written, failures, warnings, notes, .. }) => {
            let saved = written.into_iter().map(News::Saved).chain(notes.into_iter().chain(warnings).map(News::Note));
            saved.chain(failures.into_iter().map(News::Trouble)).collect()
        }
        Err(error) => vec![News::Trouble(error)],
    }
}
