//! The seeds that the user has starred for a sketch. They are kept one on each line, as `--seeds @file` reads them.

use std::path::PathBuf;

use super::folders::Folders;
use crate::error::Result;
use crate::io::Existing;
use crate::take::seeds;

pub struct Stars {
    folders: Folders,
    /// In the order that they were starred.
    pub seeds: Vec<u32>,
}

impl Stars {
    pub fn new(folders: &Folders) -> Self {
        Self { folders: folders.clone(), seeds: Vec::new() }
    }

    fn path(&self, sketch: &str) -> Result<PathBuf> {
        Ok(self.folders.takes()?.with_file_name("stars").join(format!("{sketch}.txt")))
    }

    /// Another window may have starred some.
    pub fn refresh(&mut self, sketch: &str) {
        self.seeds = self.read(sketch).unwrap_or_default();
    }

    fn read(&self, sketch: &str) -> Result<Vec<u32>> {
        let (path, storage) = (self.path(sketch)?, &*self.folders.storage);
        let known = if storage.stamp(&path).is_some() { seeds::in_file(&path, storage)? } else { Vec::new() };
        Ok(known.iter().map(|seed| seed.number).collect())
    }

    pub fn set(&mut self, sketch: &str, seeds: &[u32], is_on: bool) -> Result<()> {
        let mut all = self.read(sketch)?;
        all.retain(|seed| !seeds.contains(seed));
        if is_on {
            all.extend(seeds);
        }
        let text: String = all.iter().map(|seed| format!("{seed}\n")).collect();
        self.folders.storage.write(&self.path(sketch)?, text.as_bytes(), Existing::Replace)?;
        self.seeds = all;
        Ok(())
    }
}
