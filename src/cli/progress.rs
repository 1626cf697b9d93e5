//! Long work at the command line: a bar on a terminal, and Ctrl-C as a request to stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::export::job::Progress;

/// The program's one piece of long work. Ctrl-C cancels it, and a second Ctrl-C does not wait.
pub static PROGRESS: LazyLock<Arc<Progress>> = LazyLock::new(|| {
    let progress = Arc::new(Progress::default());
    let shared = Arc::clone(&progress);
    let interrupt = move || {
        if shared.cancelled.swap(true, Relaxed) {
            std::process::exit(1);
        }
    };
    // A program that has set its own handler keeps it.
    ctrlc::set_handler(interrupt).ok();
    progress
});

pub fn with_bar<T>(work: impl FnOnce(&Progress, &ProgressBar) -> T) -> T {
    let style = ProgressStyle::with_template("{bar:32} {percent:>3}%  {eta} left  {msg}");
    let bar = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let (progress, bar) = (&**PROGRESS, &bar);
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                bar.set_length(progress.total.load(Relaxed));
                bar.set_position(progress.done.load(Relaxed));
            }
            bar.finish_and_clear();
        });
        work(progress, bar)
    })
}
