//! The two exports that are plain text: the take itself, and the trace.

use std::io::Write;

use super::Export;
use super::shot::Shot;
use crate::error::Result;

pub struct TakeText;

impl Export for TakeText {
    fn finish(self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        Ok(out.write_all(last.take.text(last.player.played).as_bytes())?)
    }
}

pub struct TraceText;

impl Export for TraceText {
    fn frame(&mut self, shot: &mut Shot, out: &mut dyn Write) -> Result<()> {
        Ok(out.write_all(&shot.player.trace()?)?)
    }

    fn finish(self: Box<Self>, _: &mut Shot, _: &mut dyn Write) -> Result<()> {
        Ok(())
    }
}
