//! Presets: knowing which one the take started from, and keeping the user's own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folders::Folders;
use super::gallery::Subject;
use crate::error::{Result, fail};
use crate::io::{Existing, files};
use crate::params::Value;
use crate::sketch::Definition;
use crate::take::{Motions, Take};

pub struct Presets {
    folders: Folders,
    pub chosen: Chosen,
    /// The user's own, for the sketch that is open, newest first.
    saved: Vec<PathBuf>,
    /// What the user has typed as the name of the next.
    pub next_name: String,
}

/// The settings that the user last chose as a whole.
pub struct Chosen {
    /// `None` for the defaults.
    pub name: Option<String>,
    values: Vec<Value>,
    pub motions: Motions,
}

/// An item of the menu.
pub struct Entry {
    /// `None` for the defaults.
    name: Option<String>,
    /// What choosing it enters.
    pub value: String,
    pub subject: Subject,
}

pub const DEFAULTS: &str = "defaults";

impl Entry {
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(DEFAULTS)
    }
}

impl Chosen {
    pub fn new(name: Option<String>, take: &Take) -> Self {
        Self { name, values: take.values.clone(), motions: take.motions.clone() }
    }

    /// The preset that a take was `said` to be made from, or else the one that it starts as, or else the defaults.
    pub fn of(take: &Take, said: Option<&str>) -> Result<Self> {
        let mut all = vec![Self::new(None, &Take::with_defaults(&take.sketch, 0)?)];
        for &preset in &take.sketch.presets {
            if let Ok(own) = take.as_preset(Some(preset)) {
                all.push(Self::new(Some(preset.name.into()), &own));
            }
        }
        let is_said = |chosen: &Self| {
            chosen.name.as_deref().zip(said).is_some_and(|(name, said)| name.eq_ignore_ascii_case(said))
        };
        let found = all
            .iter()
            .position(is_said)
            .or_else(|| all.iter().position(|chosen| chosen.matches(&take.values, &take.motions)));
        Ok(all.swap_remove(found.unwrap_or(0)))
    }

    /// Whether these settings are still the chosen ones.
    pub fn matches(&self, values: &[Value], motions: &Motions) -> bool {
        let is_same = |index: usize| motions.contains_key(&index) || self.values.get(index) == values.get(index);
        self.motions == *motions && (0..values.len()).all(is_same)
    }
}

impl Presets {
    pub fn new(folders: &Folders, chosen: Chosen) -> Self {
        Self { folders: folders.clone(), chosen, saved: Vec::new(), next_name: String::new() }
    }

    /// The defaults, the sketch's own presets, and the user's.
    pub fn entries(&self, sketch: &Arc<Definition>) -> Vec<Entry> {
        let built_in = [None].into_iter().chain(sketch.presets.iter().copied().map(Some)).map(|preset| Entry {
            name: preset.map(|preset| preset.name.into()),
            value: preset.map_or("", |preset| preset.name).into(),
            subject: Subject::Preset(Arc::clone(sketch), preset),
        });
        let saved = self.saved.iter().map(|path| Entry {
            name: Some(files::stem(path)),
            value: path.display().to_string(),
            subject: Subject::Source(path.clone()),
        });
        built_in.chain(saved).collect()
    }

    /// How many entries there are, and the place of the one that is chosen.
    pub fn place_among(&self, sketch: &Arc<Definition>) -> (usize, usize) {
        let entries = self.entries(sketch);
        (entries.len(), entries.iter().position(|entry| entry.name == self.chosen.name).unwrap_or(0))
    }

    pub fn is_saved(&self, path: &Path) -> bool {
        self.saved.iter().any(|saved| saved == path)
    }

    /// Looks again at which the user has saved for this sketch.
    pub fn refresh(&mut self, sketch: &str) {
        let Ok(folder) = self.folders.presets(sketch) else { return };
        self.saved = self.folders.newest_first(&folder).into_iter().map(|(_, path)| path).collect();
    }

    /// Saves a take with no events under the name that was typed, and returns its path.
    pub fn save(&mut self, mut preset: Take) -> Result<PathBuf> {
        let name = files::plain_name(&std::mem::take(&mut self.next_name), "");
        if name.is_empty() {
            fail!("a preset needs a name");
        }
        if !preset.motions.values().any(|motion| motion.needs_song()) {
            preset.song = None;
        }
        let (folder, storage) = (self.folders.presets(&preset.sketch.name)?, &*self.folders.storage);
        let path = storage.unused(&folder.join(name + ".toml"));
        preset.copy_files(&[], &folder, storage)?;
        storage.write(&path, preset.heading(None).as_bytes(), Existing::Keep)?;
        self.chosen = Chosen::new(Some(files::stem(&path)), &preset);
        self.refresh(&preset.sketch.name);
        Ok(path)
    }
}
