//! Where a take comes from, and what the command line changes in it.

use std::path::PathBuf;

use super::read::{self, Opened};
use super::size::Size;
use crate::Book;
use crate::error::{Error, Result};

#[derive(Debug, Clone, Default, clap::Args)]
pub struct Origin {
    /// A sketch's name, a take, or a PNG or SVG that wanderbook exported
    pub source: PathBuf,
    /// The seed of all randomness [default: the take's, or a new one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Start from one of the sketch's presets
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// Set a parameter; may be repeated
    #[arg(short = 'p', long = "param", value_name = "NAME=VALUE")]
    pub params: Vec<String>,
}

impl Origin {
    pub fn of(source: impl Into<PathBuf>) -> Self {
        Self { source: source.into(), ..Self::default() }
    }

    pub fn is_file(&self, book: &Book) -> bool {
        book.page(&self.source.to_string_lossy()).is_err()
    }

    /// `shape` shapes the canvas of a bare sketch. A take has its own.
    pub fn open(&self, book: &Book, shape: Option<Size>) -> Result<Opened> {
        let mut opened = read::open(book, &self.source)?;
        let take = &mut opened.take;
        if let Some(shape) = shape.filter(|_| !self.is_file(book)) {
            take.size = shape.as_shape()?;
        }
        if let Some(seed) = self.seed {
            (take.seed, opened.seed_is_fresh) = (seed, false);
        }
        if let Some(name) = &self.preset {
            take.apply(&take.page.preset(name).copied()?)?;
        }
        for param in &self.params {
            let (name, value) =
                param.split_once('=').ok_or_else(|| Error::usage(format!("-p takes NAME=VALUE, not `{param}`")))?;
            take.set(name, value)?;
        }
        take.check()?;
        Ok(opened)
    }
}
