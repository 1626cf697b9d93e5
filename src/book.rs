//! A list of sketches, which is all it takes to make a program.

use std::process::ExitCode;
use std::sync::Arc;

use crate::error::{Result, unknown};
use crate::sketch::page::Page;
use crate::{Sketch, cli};

/// The sketches that a program offers.
#[derive(Clone, Default)]
#[must_use]
pub struct Book {
    pub(crate) pages: Vec<Arc<Page>>,
}

impl Book {
    /// A book with no sketches yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sketch.
    pub fn with<S: Sketch>(mut self) -> Self {
        self.pages.push(Page::of::<S>().into());
        self
    }

    /// Does what the command line asks. Return its result from `main`.
    pub fn main(self) -> ExitCode {
        cli::main(&self)
    }

    pub(crate) fn page(&self, name: &str) -> Result<&Arc<Page>> {
        let found = self.pages.iter().find(|page| page.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| unknown("sketch", name, self.pages.iter().map(|page| page.name)))
    }
}
