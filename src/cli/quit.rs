//! Ctrl-C and its kin, as a request to stop. A second one does not wait.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// Until this is called, Ctrl-C ends the program at once.
pub fn listen() {
    let interrupt = || {
        if IS_REQUESTED.swap(true, Relaxed) {
            std::process::exit(1);
        }
    };
    // A program that has set its own handler keeps it.
    ctrlc::set_handler(interrupt).ok();
}

pub fn request() {
    IS_REQUESTED.store(true, Relaxed);
}

pub fn is_requested() -> bool {
    IS_REQUESTED.load(Relaxed)
}
