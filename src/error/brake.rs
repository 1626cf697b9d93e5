//! Calling off a frame that is taking minutes. A sketch has no way to return early, so its stack is unwound.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use web_time::Instant;

use super::{Error, Result};

/// How many brakes are on, anywhere. While none is, a checkpoint costs one load.
static PULLED: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// The brake of the work on this thread, and from when it may act.
    static GUARDING: RefCell<Option<(Arc<Brake>, Instant)>> = const { RefCell::new(None) };
}

pub(super) struct Braked;

/// Pulled from one thread, it stops work on another.
#[derive(Debug, Default)]
pub struct Brake(AtomicBool);

impl Brake {
    pub fn pull(&self) {
        if !self.0.swap(true, Relaxed) {
            PULLED.fetch_add(1, Relaxed);
        }
    }

    pub fn release(&self) {
        if self.0.swap(false, Relaxed) {
            PULLED.fetch_sub(1, Relaxed);
        }
    }

    pub fn is_pulled(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// Once `work` has had its `grace`, the brake cancels it at a [`checkpoint`]. What it was changing is then spoilt.
    pub fn guard<T>(self: &Arc<Self>, grace: Duration, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let outer = GUARDING.replace(Some((Arc::clone(self), Instant::now() + grace)));
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        GUARDING.set(outer);
        outcome
            .unwrap_or_else(|why| if why.is::<Braked>() { Err(Error::cancelled()) } else { panic::resume_unwind(why) })
    }
}

impl Drop for Brake {
    fn drop(&mut self) {
        self.release();
    }
}

/// Belongs in every loop that some setting can make last for seconds.
#[inline]
pub fn checkpoint() {
    if PULLED.load(Relaxed) != 0 {
        stop_if_braked();
    }
}

#[cold]
fn stop_if_braked() {
    let acts = |(brake, from): &(Arc<Brake>, Instant)| brake.is_pulled() && Instant::now() >= *from;
    // Unwinding twice, or where panics abort, would end the program.
    if cfg!(panic = "unwind") && !std::thread::panicking() && GUARDING.with_borrow(|own| own.as_ref().is_some_and(acts))
    {
        panic::resume_unwind(Box::new(Braked));
    }
}
