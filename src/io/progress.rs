//! How far long work has got, and the way to call it off.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::error::{Brake, Error, Result};

/// Shared between some work and whoever watches it.
#[derive(Debug, Default)]
pub struct Progress {
    pub done: AtomicU64,
    pub total: AtomicU64,
    brake: Arc<Brake>,
    /// Where there is no other thread to watch from.
    watcher: Option<fn(f64)>,
}

/// How another program has ended.
#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ended {
    pub is_success: bool,
    pub status: String,
    pub said: String,
}

impl Progress {
    /// `watcher` is told the share that is done, at each tick.
    #[cfg(any(target_family = "wasm", test))]
    pub fn watched_by(watcher: fn(f64)) -> Self {
        Self { watcher: Some(watcher), ..Self::default() }
    }

    /// For one part of the work, which counts for itself and is called off with the whole.
    pub fn part(&self) -> Self {
        Self { brake: Arc::clone(&self.brake), ..Self::default() }
    }

    pub fn cancel(&self) {
        self.brake.pull();
    }

    pub fn check(&self) -> Result<()> {
        if self.brake.is_pulled() { Err(Error::cancelled()) } else { Ok(()) }
    }

    /// Lets a cancellation end `work` even in the middle of a frame.
    pub fn guard<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.brake.guard(Duration::ZERO, work)
    }

    /// Counts one unit of work, unless the work has been cancelled.
    pub fn tick(&self) -> Result<()> {
        self.done.fetch_add(1, Relaxed);
        self.watcher.inspect(|watcher| watcher(self.share()));
        self.check()
    }

    /// From 0 to 1.
    pub fn share(&self) -> f64 {
        self.done.load(Relaxed) as f64 / self.total.load(Relaxed).max(1) as f64
    }
}
