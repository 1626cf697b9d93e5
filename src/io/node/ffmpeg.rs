//! The `ffmpeg` program, which Node runs for us.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use super::{Handle, Request};
use crate::error::{Context, Result};
use crate::io::progress::{Ended, Progress};

pub fn list_encoders() -> io::Result<(Ended, String)> {
    Request::Encoders.ask()
}

/// Stopped when dropped.
pub struct Process(Arc<Handle>);

pub struct ProcessInput(Arc<Handle>);

impl Process {
    pub fn start(parts: &[(&str, &Path)]) -> io::Result<(Self, ProcessInput)> {
        let handle = Arc::new(Request::Ffmpeg { parts }.ask()?);
        Ok((Self(Arc::clone(&handle)), ProcessInput(handle)))
    }

    pub fn wait(&mut self, _: &Progress) -> Result<Ended> {
        Request::Wait { handle: &self.0 }.ask().context(|| "lost ffmpeg")
    }
}

impl Write for ProcessInput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&*self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for ProcessInput {
    fn drop(&mut self) {
        Request::End { handle: &self.0 }.note();
    }
}
