//! The exports that are no picture or sound: the take, by itself or zipped with its copies, the trace, and the traits.

use std::io::Write;

use super::shot::Shot;
use super::{Export, traits_table};
use crate::error::Result;
use crate::take::parcel;

pub struct TakeText;

impl Export for TakeText {
    fn finish(self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        Ok(out.write_all(last.take.text(last.player.played).as_bytes())?)
    }
}

pub struct TakeZip;

impl Export for TakeZip {
    fn finish(self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        Ok(out.write_all(&parcel::zip(&last.take.parcel(last.player.played))?)?)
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

pub struct TraitsText;

impl Export for TraitsText {
    fn finish(self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        Ok(out.write_all(&traits_table::csv(&[(last.take.seed.into(), last.player.sketch.traits()?)])?)?)
    }
}
