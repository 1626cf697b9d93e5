//! Exports that run behind the window.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::JoinHandle;

use crate::error::{Error, Result};
use crate::export::job::{Growth, Job, Progress};

#[derive(Clone)]
pub struct Task {
    pub path: PathBuf,
    pub progress: Arc<Progress>,
}

#[derive(Default)]
pub struct Tasks(Vec<(Task, JoinHandle<Result<()>>)>);

impl Tasks {
    /// The job goes on for as long as the sender lives, with whatever that sends.
    ///
    /// A recording is such a job. It plays the take for itself, so a slow disk only leaves it further behind.
    pub fn start(&mut self, job: Job) -> Sender<Growth> {
        let task = Task { path: job.outputs[0].path.clone(), progress: Arc::default() };
        let ((sender, growth), progress) = (mpsc::channel(), Arc::clone(&task.progress));
        self.0.push((task, std::thread::spawn(move || job.follow(&progress, Some(&growth)))));
        sender
    }

    pub fn running(&self) -> Vec<Task> {
        self.0.iter().map(|(task, _)| task.clone()).collect()
    }

    /// How those ended that have ended since the last call.
    pub fn finished(&mut self) -> Vec<Result<PathBuf>> {
        self.0.extract_if(.., |(_, thread)| thread.is_finished()).map(outcome).collect()
    }

    pub fn wait(&mut self) -> Vec<Result<PathBuf>> {
        self.0.drain(..).map(outcome).collect()
    }
}

fn outcome((task, thread): (Task, JoinHandle<Result<()>>)) -> Result<PathBuf> {
    thread.join().unwrap_or_else(|_| Err(Error::new("an export stopped unexpectedly"))).map(|()| task.path)
}
