//! Other people's code can panic: a sketch with a bug, or a decoder given a damaged file. That becomes an error.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::brake::Braked;

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: RefCell<String> = const { RefCell::new(String::new()) };
}

/// What `work` returns, or else where it panicked and why.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let place = panic.location().map(|place| format!("{}:{}: ", place.file(), place.line()));
            MESSAGE.set(place.unwrap_or_default() + panic.payload_as_str().unwrap_or("no reason was given"));
            if !IS_CATCHING.get() || std::env::var_os("RUST_BACKTRACE").is_some_and(|wanted| wanted != "0") {
                report(panic);
            }
        }));
    });
    let was_catching = IS_CATCHING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CATCHING.set(was_catching);
    outcome.map_err(|why| if why.is::<Braked>() { panic::resume_unwind(why) } else { MESSAGE.take() })
}
