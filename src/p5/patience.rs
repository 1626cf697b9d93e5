//! How long a script's frame may last, outside a browser.

use std::time::Duration;

use crate::error::{Error, Result, fail};
use crate::io::variable;

const LIMIT_VARIABLE: &str = "WANDERBOOK_FRAME_SECONDS";
const USUAL_LIMIT: Duration = Duration::from_secs(20);
/// A script stops itself at the limit, and says where. One that is stuck in a single call is given up this much later.
pub const GRACE: Duration = Duration::from_secs(2);

pub fn too_slow(limit: Duration) -> Error {
    let seconds = limit.as_secs_f64();
    Error::new(format!(
        "this frame has run for {seconds} seconds, which is the limit; if it is no endless loop, set {LIMIT_VARIABLE} higher"
    ))
}

pub fn time_limit() -> Result<Duration> {
    let Some(text) = variable(LIMIT_VARIABLE) else { return Ok(USUAL_LIMIT) };
    match text.to_string_lossy().trim().parse() {
        Ok(seconds @ 0.01..=1e6) => Ok(Duration::from_secs_f64(seconds)),
        _ => fail!("{LIMIT_VARIABLE} must be a number of seconds from 0.01 to a million"),
    }
}
