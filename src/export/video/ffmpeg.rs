//! Running `ffmpeg`, and saying why it failed.

use std::fmt::{self, Display};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::error::{Context, Result, fail};
use crate::io::{Ended, Process, Progress, list_encoders};

#[derive(Clone, Copy)]
pub struct Encoder {
    pub name: &'static str,
    pub options: &'static str,
}

impl Display for Encoder {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.name, self.options)
    }
}

/// The list of those that this machine's ffmpeg has.
pub struct Encoders(String);

impl Encoders {
    pub fn find() -> Result<Self> {
        let (ended, list) = started(list_encoders())?;
        check(ended).map(|()| Self(list))
    }

    pub fn first_of(&self, wanted: &[Encoder]) -> Result<Encoder> {
        let is_there =
            |encoder: &&Encoder| self.0.lines().any(|line| line.split_whitespace().nth(1) == Some(encoder.name));
        let Some(&found) = wanted.iter().find(is_there) else {
            let names = wanted.iter().map(|encoder| encoder.name).collect::<Vec<_>>().join(" or ");
            fail!("this ffmpeg was built without {names}; install a fuller one, or choose another format");
        };
        Ok(found)
    }
}

fn started<T>(outcome: io::Result<T>) -> Result<T> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fail!(
                "video needs the program ffmpeg, which is not on the PATH; install it, or export a GIF or numbered PNGs"
            )
        }
        outcome => outcome.context(|| "cannot start ffmpeg"),
    }
}

fn check(Ended { is_success, status, said }: Ended) -> Result<()> {
    // Some versions report a full disk and still claim success.
    if !is_success || said.contains("Error writing") || said.contains("Error closing") {
        fail!("ffmpeg failed ({status}): {}", said.trim());
    }
    Ok(())
}

pub struct Ffmpeg(Process);

impl Ffmpeg {
    /// Each part is some options, and then a file. `npm/lib/ffmpeg.js` has a list of the options that may be used.
    pub fn start(parts: &[(&str, &Path)]) -> Result<(Self, impl Write + Send + use<>)> {
        started(Process::start(parts)).map(|(process, input)| (Self(process), input))
    }

    pub fn wait(&mut self, progress: &Progress) -> Result<()> {
        check(self.0.wait(progress)?)
    }
}
