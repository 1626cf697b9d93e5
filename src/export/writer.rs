//! One output of a rendering: its format, and the file that it is going into.

use std::io::{self, Write};

use super::job::Job;
use super::output::{Format, Output};
use super::shot::Shot;
use super::{Export, formats};
use crate::error::Result;
use crate::io::files::Checksum;
use crate::io::{Draft, Worth};
use crate::sketch::Traits;
use crate::take::Event;

pub struct Writer {
    pub output: Output,
    pub export: Box<dyn Export>,
    out: Out,
}

struct Out {
    /// Numbered PNGs have no one file.
    draft: Option<Box<dyn Draft>>,
    /// Of all that has been written, if that is wanted.
    checksum: Option<Checksum>,
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let count = self.draft.as_mut().map_or(Ok(bytes.len()), |draft| draft.write(bytes))?;
        if let Some(checksum) = &mut self.checksum {
            checksum.add(&bytes[..count]);
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.as_mut().map_or(Ok(()), |draft| draft.flush())
    }
}

/// It is told of each complete output just before that takes its name, with its checksum if it is one file.
pub type Witness<'a> = &'a dyn Fn(&Output, Option<String>, &Traits) -> Result<()>;

impl Writer {
    pub fn new(output: &Output, job: &Job) -> Result<Self> {
        let export = formats::start(output, job)?;
        let draft = (output.format != Format::Frames).then(|| job.storage.create(&output.path, job.existing));
        let writer = Self { output: output.clone(), export, out: Out { draft: draft.transpose()?, checksum: None } };
        writer.copy_files(job, job.take.events_before(job.frames.end))?;
        Ok(writer)
    }

    /// Before anything is written.
    pub fn keep_checksum(&mut self) {
        self.out.checksum = self.out.draft.is_some().then(Checksum::default);
    }

    pub fn copy_files(&self, job: &Job, events: &[Event]) -> Result<()> {
        self.output.take_folder().map_or(Ok(()), |folder| job.take.copy_files(events, folder, &*job.storage))
    }

    pub fn frame(&mut self, shot: &mut Shot, is_wanted: bool) -> Result<()> {
        self.export.check()?;
        if let Some(plotting) = shot.plotting.as_ref().filter(|_| self.output.format.is_plot()) {
            plotting.check()?;
        }
        if !is_wanted {
            return Ok(());
        }
        self.export.frame(shot, &mut self.out)
    }

    pub fn finish(mut self, job: &Job, last: &mut Shot, traits: &Traits, witness: Witness) -> Result<()> {
        last.progress.check()?;
        // A script may have loaded more since the start.
        self.copy_files(job, &[])?;
        self.export.finish(last, &mut self.out)?;
        witness(&self.output, self.out.checksum.map(Checksum::text), traits)?;
        Ok(self.out.draft.map_or(Ok(()), |draft| draft.finish(Worth::SlowlyMade))?)
    }
}
