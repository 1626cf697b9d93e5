//! The two exports that are plain text: the take itself, and the trace.

use std::path::Path;

use super::Export;
use super::job::Job;
use super::shot::Shot;
use crate::Result;
use crate::files::Draft;

pub struct TakeFile(Draft);

impl TakeFile {
    pub fn new(path: &Path, job: &Job) -> Result<Self> {
        Draft::new(path, job.existing).map(Self)
    }
}

impl Export for TakeFile {
    fn finish(mut self: Box<Self>, last: &mut Shot) -> Result<()> {
        self.0.put(last.take.text(last.player.played).as_bytes())?;
        self.0.finish()
    }
}

pub struct TraceFile(Draft);

impl TraceFile {
    pub fn new(path: &Path, job: &Job) -> Result<Self> {
        Draft::new(path, job.existing).map(Self)
    }
}

impl Export for TraceFile {
    fn frame(&mut self, shot: &mut Shot) -> Result<()> {
        self.0.put(&shot.player.trace())
    }

    fn finish(self: Box<Self>, _: &mut Shot) -> Result<()> {
        self.0.finish()
    }
}
