//! A list of sketches, which is all it takes to make a program.

use std::path::Path;
use std::process::ExitCode;

use crate::error::{Error, Result};
use crate::io::Disk;
use crate::sketch::{BuiltInScript, Catalog, Definition, Interpreter, Sketch};
use crate::take::{Run, Shape, Source};

#[cfg(feature = "p5")]
const INTERPRETER: Option<Interpreter> = Some(crate::p5::INTERPRETER);
#[cfg(not(feature = "p5"))]
const INTERPRETER: Option<Interpreter> = None;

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
            Ok(sketch) => self.catalog.sketches.push(sketch.into()),
            Err(error) => self.refusal = self.refusal.or(Some(error)),
        }
        self
    }

    /// Does what the command line asks. Return its result from `main`.
    pub fn main(self) -> ExitCode {
        #[cfg(target_family = "wasm")]
        return crate::web::main(self.catalog());
        #[cfg(not(target_family = "wasm"))]
        crate::cli::main(self.catalog())
    }

    /// Opens a take, or a picture that carries one, to play it yourself. A sketch's name, or a p5.js sketch, gives that with a new seed.
    pub fn open(&self, source: impl AsRef<Path>) -> Result<Run> {
        Run::of(Source::of(source.as_ref()).open(&self.catalog()?, Shape::Usual, &Disk)?.take)
    }

    /// Adds a p5.js sketch, if this build can run them.
    #[doc(hidden)]
    pub fn with_script(mut self, name: &'static str, about: &'static str, code: &'static str) -> Self {
        self.catalog.scripts.push(BuiltInScript { name, about, code });
        self
    }

    fn catalog(&self) -> Result<Catalog> {
        self.refusal.clone().map_or_else(|| Ok(Catalog { interpreter: INTERPRETER, ..self.catalog.clone() }), Err)
    }
}
