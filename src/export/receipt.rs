//! A note of what a file was made from. Only with that can a batch tell a finished file from a stale one.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::output::{Format, Output};
use crate::error::{Context, Result};
use crate::io::files::Checksum;
use crate::io::{Existing, MEGABYTE, Storage, checksum, files};
use crate::params::Bundle;
use crate::sketch::Traits;

/// A hidden folder beside the files. Each has a receipt of its own there, so that several machines can share it.
const FOLDER: &str = ".wanderbook-made";
const CHUNK: u64 = 4 * MEGABYTE;

/// The checksum of each file that a script has read.
pub type Sources = BTreeMap<String, String>;

/// All but the traits are checksums.
#[derive(Serialize, Deserialize)]
pub struct Receipt {
    recipe: String,
    sources: Sources,
    contents: String,
    traits: Vec<(String, String)>,
}

pub fn path_for(made: &Path) -> PathBuf {
    files::folder_of(made).join(FOLDER).join(made.file_name().unwrap_or_default()).with_added_extension("json")
}

/// Of the files that a script has read, or `None` if one has changed since. Ask only once, since a change is told only once.
pub fn sources_of(script: Option<&Bundle>) -> Option<Sources> {
    let Some((script, origin)) = script.and_then(|script| Some((script, script.origin()?))) else {
        return Some(Sources::new());
    };
    let had_changed = origin.has_changed();
    let names = script.files().into_iter().map(|(name, _)| name);
    let sources = names.filter_map(|name| Some((name.clone(), script.checksum_now(&name)?))).collect();
    (!had_changed && !origin.has_changed()).then_some(sources)
}

impl Receipt {
    /// Without the checksum of its `contents`, the file is read for that.
    pub fn write(
        made: &Output,
        contents: Option<String>,
        recipe: &str,
        sources: Sources,
        traits: &Traits,
        storage: &dyn Storage,
    ) -> Result<()> {
        let (contents, traits) = (contents.map_or_else(|| checksum_of(made, storage), Ok)?, traits.0.clone());
        let text = serde_json::to_vec(&Self { recipe: checksum(recipe.as_bytes()), sources, contents, traits });
        storage.write(&path_for(&made.path), &text.context(|| "a receipt")?, Existing::Replace)
    }

    /// If the file is just as it was made, from this recipe and from the script's files as they are now.
    pub fn of_finished(made: &Output, recipe: &str, script: Option<&Bundle>, storage: &dyn Storage) -> Option<Self> {
        let own: Self = serde_json::from_slice(&storage.read(&path_for(&made.path), 4 * MEGABYTE).ok()?).ok()?;
        let is_same =
            |(name, then): (&String, &String)| script.and_then(|own| own.checksum_now(name)).as_ref() == Some(then);
        let is_finished = own.recipe == checksum(recipe.as_bytes())
            && own.sources.iter().all(is_same)
            && checksum_of(made, storage).is_ok_and(|now| now == own.contents);
        is_finished.then_some(own)
    }

    pub fn traits(&self) -> Traits {
        Traits::of(&self.traits)
    }
}

/// A video may be too large to hold whole.
fn checksum_of(made: &Output, storage: &dyn Storage) -> Result<String> {
    let mut paths = if made.format == Format::Frames { storage.list(&made.path) } else { vec![made.path.clone()] };
    paths.sort();
    let (mut sum, mut chunk) = (Checksum::default(), Vec::new());
    for path in paths.iter().filter(|path| storage.stamp(path).is_some_and(|stamp| stamp.is_file)) {
        let mut file = storage.open(path)?;
        while file.by_ref().take(CHUNK).read_to_end(&mut chunk)? > 0 {
            sum.add(&chunk);
            chunk.clear();
        }
    }
    Ok(sum.text())
}
