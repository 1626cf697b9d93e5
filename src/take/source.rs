//! Where a take comes from, and what the user wants changed in it.

use std::path::PathBuf;

use super::read::{self, Opened};
use crate::error::{Error, Result};
use crate::io::Storage;
use crate::math::Size;
use crate::sketch::Catalog;

#[derive(Debug, Clone, Default)]
pub struct Source {
    /// A sketch's name, a take, or a picture with a take inside.
    pub path: PathBuf,
    pub seed: Option<u32>,
    pub preset: Option<String>,
    /// Names, and values as they were typed.
    pub params: Vec<(String, String)>,
}

impl Source {
    pub fn of(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    pub fn is_file(&self, catalog: &Catalog) -> bool {
        catalog.find(&self.path.to_string_lossy()).is_err()
    }

    /// `shape` shapes the canvas of a bare sketch. A take has its own.
    pub fn open(&self, catalog: &Catalog, shape: Option<Size>, storage: &dyn Storage) -> Result<Opened> {
        let mut opened = read::open(catalog, &self.path, storage)?;
        let take = &mut opened.take;
        if let Some(shape) = shape.filter(|_| !self.is_file(catalog)) {
            take.size = shape.as_shape().map_err(Error::usage)?;
        }
        if let Some(seed) = self.seed {
            (take.seed, opened.seed_is_fresh) = (seed, false);
        }
        if let Some(name) = &self.preset {
            take.apply(take.sketch.preset(name)?, storage)?;
        }
        self.params.iter().try_for_each(|(name, value)| take.set(name, value, storage))?;
        take.check()?;
        Ok(opened)
    }
}
