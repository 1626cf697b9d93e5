//! Standard output for results, and standard error for everything else.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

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
