//! Threads that take finished pictures off the renderer's hands.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use crate::error::{Error, Result};
use crate::raster::Pixel;

/// Whether an export may start threads. A browser's cannot.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Threads {
    Allowed,
    Forbidden,
}

impl Threads {
    pub const USUAL: Self = if cfg!(target_family = "wasm") { Self::Forbidden } else { Self::Allowed };
}

type Inline<Label, Sample> = Box<dyn FnMut(Label, &[Sample]) -> Result<()> + Send>;

/// Only so many pictures can wait, so a slow disk holds up the renderer instead of filling memory.
pub struct Workers<Label, Sample = Pixel> {
    /// The work, if the sender has to do it.
    inline: Option<Inline<Label, Sample>>,
    queue: Option<SyncSender<(Label, Vec<Sample>)>>,
    spare: Receiver<Vec<Sample>>,
    threads: Vec<JoinHandle<()>>,
    failure: Arc<Mutex<Option<Error>>>,
}

impl<Label: Send + 'static, Sample: Copy + Send + 'static> Workers<Label, Sample> {
    /// One thread for each of `jobs`, if that is allowed.
    pub fn new<Work>(jobs: impl IntoIterator<Item = Work>, threads: Threads) -> Self
    where
        Work: FnMut(Label, &[Sample]) -> Result<()> + Send + 'static,
    {
        let (queue, waiting) = sync_channel::<(Label, Vec<Sample>)>(2);
        let (give_back, spare) = std::sync::mpsc::channel();
        let (waiting, failure) = (Arc::new(Mutex::new(waiting)), Arc::new(Mutex::new(None)));
        let spawn = |mut work: Work| {
            let (waiting, give_back, failure) = (Arc::clone(&waiting), give_back.clone(), Arc::clone(&failure));
            std::thread::spawn(move || {
                let next = || waiting.lock().ok()?.recv().ok();
                while let Some((label, picture)) = next() {
                    if let (Err(error), Ok(mut failure)) = (work(label, &picture), failure.lock()) {
                        failure.get_or_insert(error);
                    }
                    give_back.send(picture).ok();
                }
            })
        };
        let (inline, threads) = match threads {
            Threads::Allowed => (None, jobs.into_iter().map(spawn).collect()),
            Threads::Forbidden => (jobs.into_iter().next().map(|work| Box::new(work) as Inline<_, _>), Vec::new()),
        };
        Self { inline, queue: Some(queue), spare, threads, failure }
    }

    pub fn send(&mut self, label: Label, picture: &[Sample]) -> Result<()> {
        if let Some(work) = &mut self.inline {
            return work(label, picture);
        }
        let mut copy = self.spare.try_recv().unwrap_or_default();
        copy.clear();
        copy.extend_from_slice(picture);
        let sent = self.queue.as_ref().is_some_and(|queue| queue.send((label, copy)).is_ok());
        self.outcome(sent)
    }

    /// Waits until every picture has been dealt with.
    pub fn finish(&mut self) -> Result<()> {
        (self.inline, self.queue) = (None, None);
        let crashes = self.threads.drain(..).filter_map(|thread| thread.join().err()).count();
        self.outcome(crashes == 0)
    }

    fn outcome(&self, alive: bool) -> Result<()> {
        match self.failure.lock().ok().and_then(|failure| failure.clone()) {
            Some(error) => Err(error),
            None if alive => Ok(()),
            None => Err(Error::new("an encoder stopped unexpectedly")),
        }
    }
}

impl<Label, Sample> Drop for Workers<Label, Sample> {
    /// Lets the threads clear away their unfinished files before the program ends.
    fn drop(&mut self) {
        self.queue = None;
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}
