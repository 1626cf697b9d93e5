//! A list of sketches, which is all it takes to make a program.

use std::path::Path;
use std::process::ExitCode;

use crate::error::{Error, Result};
use crate::io::Disk;
use crate::sketch::{Catalog, Definition, Sketch};
use crate::take::{Run, Source};

/// The sketches that a program offers.
#[derive(Clone, Default)]
#[must_use]
pub struct Book {
    catalog: Catalog,
    /// What is wrong with the first sketch that could not be added.
    refusal: Option<Error>,
}

impl Book {
    /// A book with no sketches yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sketch. A slip in its parameters, such as two of one name, is reported when the book is used.
    pub fn with<S: Sketch>(mut self) -> Self {
        match Definition::of::<S>() {
            Ok(sketch) => self.catalog.0.push(sketch.into()),
            Err(error) => self.refusal = self.refusal.or(Some(error)),
        }
        self
    }

    /// Does what the command line asks. Return its result from `main`.
    pub fn main(self) -> ExitCode {
        super::main(self.catalog())
    }

    /// Opens a take, or a picture that carries one, to play it yourself. A sketch's name gives that with a new seed.
    pub fn open(&self, source: impl AsRef<Path>) -> Result<Run> {
        Run::of(Source::of(source.as_ref()).open(self.catalog()?, None, &Disk)?.take)
    }

    fn catalog(&self) -> Result<&Catalog> {
        self.refusal.clone().map_or(Ok(&self.catalog), Err)
    }
}
