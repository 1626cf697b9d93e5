//! Decoders written by others can panic on a damaged file. Here that becomes an error like any other.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::error::{Error, Result};

thread_local! {
    static IS_SHIELDED: Cell<bool> = const { Cell::new(false) };
}

pub fn shielded<T>(noun: &str, decode: impl FnOnce() -> Result<T>) -> Result<T> {
    static QUIETENED: Once = Once::new();
    QUIETENED.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_SHIELDED.get() {
                report(panic);
            }
        }));
    });
    let was_shielded = IS_SHIELDED.replace(true);
    let decoded = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_SHIELDED.set(was_shielded);
    decoded.unwrap_or_else(|_| Err(Error::new(format!("this {noun} is broken"))))
}
