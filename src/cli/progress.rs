//! Long work at the command line: a bar on a terminal, and Ctrl-C as a request to stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use super::quit;
use crate::io::Progress;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Takes the bar away while something is printed.
pub fn past_the_bar(print: impl FnOnce()) {
    BARS.suspend(print);
}

pub fn with_progress<T>(work: impl FnOnce(&Arc<Progress>) -> T) -> T {
    with_bar(|progress, _| work(progress))
}

pub fn with_bar<T>(work: impl FnOnce(&Arc<Progress>, &ProgressBar) -> T) -> T {
    quit::listen();
    let style = ProgressStyle::with_template("{bar:32} {percent:>3}%  {eta} left  {msg}");
    let bar = BARS.add(ProgressBar::no_length()).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let (progress, bar) = (&Arc::<Progress>::default(), &bar);
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
                if quit::is_requested() {
                    progress.cancel();
                }
                bar.set_length(progress.total.load(Relaxed));
                bar.set_position(progress.done.load(Relaxed));
            }
            bar.finish_and_clear();
        });
        work(progress, bar)
    })
}
