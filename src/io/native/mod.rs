//! The computer that a native program runs on. `node/` has the same names for the npm package.

mod disk;
mod ffmpeg;

use std::ffi::OsString;
use std::fmt::Display;
pub use std::fs::File;
use std::io::{ErrorKind, Write};

pub use tempfile::NamedTempFile as Scratch;

pub use self::disk::Disk;
pub use self::ffmpeg::{Process, list_encoders};
use super::storage::Leave;
use crate::error::{Context, Result};

/// Writes a result to standard output. A reader that has seen enough, like `head`, is no failure.
pub fn print(result: impl Display) -> Result<()> {
    match writeln!(std::io::stdout(), "{result}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context(|| "cannot write to standard output"),
    }
}

/// Writes a message to standard error, if that can be done.
pub fn tell(message: impl Display) {
    writeln!(std::io::stderr(), "{message}").ok();
}

pub fn variable(name: &str) -> Option<OsString> {
    std::env::var_os(name)
}

/// It differs from one build to the next.
pub fn program_checksum() -> String {
    super::checksum(&std::env::current_exe().and_then(std::fs::read).unwrap_or_default())
}

/// QuickJS keeps a script in by itself, so nobody need be told.
pub fn allow(_: Leave) {}

pub fn is_in_browser() -> bool {
    false
}
