//! How far long work has got, and the way to call it off.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::error::{Error, Result};

/// Shared between some work and whoever watches it.
#[derive(Debug, Default)]
pub struct Progress {
    pub done: AtomicU64,
    pub total: AtomicU64,
    cancelled: AtomicBool,
}

impl Progress {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::cancelled()) } else { Ok(()) }
    }

    /// Counts one unit of work, unless the work has been cancelled.
    pub fn tick(&self) -> Result<()> {
        self.done.fetch_add(1, Relaxed);
        self.check()
    }

    /// From 0 to 1.
    pub fn share(&self) -> f64 {
        self.done.load(Relaxed) as f64 / self.total.load(Relaxed).max(1) as f64
    }
}
