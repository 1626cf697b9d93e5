//! Presets: starting from one, knowing which, and keeping the user's own.

use super::Session;
use crate::error::{Result, fail};
use crate::io::files;
use crate::params::Value;
use crate::sketch::Preset;
use crate::take::{Motions, Source, Take};

/// The settings that the user last chose as a whole.
pub struct Chosen {
    /// `None` for the defaults.
    name: Option<String>,
    values: Vec<Value>,
    motions: Motions,
}

impl Chosen {
    pub fn new(name: Option<String>, take: &Take) -> Self {
        Self { name, values: take.values.clone(), motions: take.motions.clone() }
    }

    /// The preset that a take starts as, or else the one that it was `said` to be made from, or else the defaults.
    pub fn of(take: &Take, said: Option<&str>) -> Result<Self> {
        let mut all = vec![Self::new(None, &Take::with_defaults(&take.sketch, 0)?)];
        for &preset in &take.sketch.presets {
            all.extend(take.as_preset(Some(preset)).map(|own| Self::new(Some(preset.name.into()), &own)));
        }
        let is_said = |chosen: &Self| {
            chosen.name.as_deref().zip(said).is_some_and(|(name, said)| name.eq_ignore_ascii_case(said))
        };
        let found = all
            .iter()
            .position(is_said)
            .or_else(|| all.iter().position(|chosen| chosen.is(&take.values, &take.motions)));
        Ok(all.swap_remove(found.unwrap_or(0)))
    }

    fn is(&self, values: &[Value], motions: &Motions) -> bool {
        let is_same = |index: usize| motions.contains_key(&index) || self.values.get(index) == values.get(index);
        self.motions == *motions && (0..values.len()).all(is_same)
    }

    pub fn standing(&self, values: &[Value], motions: &Motions) -> (Option<String>, bool) {
        (self.name.clone(), self.is(values, motions))
    }
}

impl Session {
    /// `None` is the defaults.
    pub(super) fn start_preset(&mut self, preset: Option<Preset>) -> Result<()> {
        let take = self.timeline.take.as_preset(preset)?;
        (self.watched, self.chosen) = (None, Chosen::new(preset.map(|preset| preset.name.into()), &take));
        self.switch_to(take)
    }

    pub(super) fn save_preset(&mut self, name: &str) -> Result<()> {
        let name = files::plain_name(name, "");
        if name.is_empty() {
            fail!("a preset needs a name");
        }
        let mut preset = Take { song: None, ..self.timeline.afresh() };
        preset.song =
            self.timeline.take.song.clone().filter(|_| preset.motions.values().any(|motion| motion.needs_song()));
        let folder = self.folders.presets(&preset.sketch.name)?;
        let path = self.folders.storage.unused(&folder.join(name + ".toml"));
        preset.copy_files(&[], &folder, &*self.folders.storage)?;
        self.save(&path, preset.heading(None).as_bytes())?;
        self.chosen = Chosen::new(Some(files::stem(&path)), &preset);
        if preset.sketch.script.is_none() {
            self.watch(Source::of(path));
        }
        self.list_presets();
        Ok(())
    }

    pub(super) fn list_presets(&mut self) {
        let folder = self.folders.presets(&self.timeline.take.sketch.name);
        self.saved_presets =
            folder.iter().flat_map(|folder| self.folders.newest_first(folder)).map(|(_, path)| path).collect();
    }
}
