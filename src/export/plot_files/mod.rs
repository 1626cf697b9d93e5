//! The files that a plot is written as.

mod gcode;
mod hpgl;
mod placing;
mod preview;
mod svg;

use std::io::Write;

use super::Export;
use super::job::Job;
use super::machine::{Language, Machine};
use super::shot::Shot;
use crate::error::{Error, Result};
use crate::io::files;
use crate::params::Choice;
use crate::take::embedded::svg_metadata;

pub enum PlotFile {
    Svg,
    /// With so many pixels to the inch, if the user has said.
    Preview(Option<u32>),
    For(Box<Machine>),
}

impl PlotFile {
    pub fn in_language(language: Language, job: &Job) -> Result<Self> {
        let machine =
            job.plot.as_ref().and_then(|plot| plot.machine.clone()).map_or_else(|| Machine::usual(language), Ok)?;
        if machine.language != language {
            let (name, own, asked) = (&machine.name, machine.language.name(), language.name());
            return Err(Error::usage(format!("the plotter {name} reads .{own} files, and not .{asked}")));
        }
        Ok(Self::For(machine.into()))
    }
}

impl Export for PlotFile {
    fn finish(self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        let (take, frames) = (last.take, last.player.played);
        let plot = last.plot()?;
        let (mut notes, warnings) = (plot.notes.clone(), plot.warnings.clone());
        match *self {
            Self::Svg => svg::write(plot, &svg_metadata(take, frames), out)?,
            Self::Preview(dpi) => preview::write(plot, dpi, take.text(frames), out)?,
            Self::For(machine) => {
                let placing = placing::Placing::of(plot, &machine)?;
                notes.push(placing.to_string());
                let title = format!("{}, seed {}", files::plain_name(&take.sketch.name, "sketch"), take.seed);
                match machine.language {
                    Language::Gcode => gcode::write(plot, &machine, &placing, &title, out)?,
                    Language::Hpgl => hpgl::write(plot, &machine, &placing, out)?,
                }
            }
        }
        // The next file of the same plot need not say it all again.
        (plot.notes, plot.warnings) = Default::default();
        (last.notes, last.warnings) = (notes, warnings);
        Ok(())
    }
}
