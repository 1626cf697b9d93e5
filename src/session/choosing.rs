//! What a session does while the user chooses among seeds.

use super::messages::{Choosing, WallField};
use super::panel::filtered_traits;
use super::timeline::PATIENCE;
use super::{Playback, Session};
use crate::error::{Result, fail};
use crate::export::traits_table;
use crate::sketch::Traits;
use crate::take::parse_length;

impl Session {
    pub(super) fn choose_among_seeds(&mut self, step: Choosing) -> Result<()> {
        let name = self.timeline.take.sketch.name.clone();
        match step {
            Choosing::ToggleWall => self.toggle_wall(),
            Choosing::Open { seed } => {
                self.restart_with(seed)?;
                (self.wall.is_open, self.playback) = (false, Playback::Playing);
            }
            Choosing::Back => {
                let Some(seed) = self.earlier_seeds.pop() else { return Ok(()) };
                self.start_from(seed)?;
            }
            Choosing::Star { seed, is_on } => self.stars.set(&name, &[seed], is_on)?,
            Choosing::Remember { seeds } => self.stars.set(&name, &seeds, true)?,
            Choosing::More => self.wall.add_more(),
            Choosing::Seen { plan, seed, traits, trouble } => {
                self.wall.see(plan, seed, trouble.map_or(Ok(Traits::of(&traits)), Err));
            }
            Choosing::SaveStarred => {
                let Some(plan) = self.wall.plan.clone().filter(|_| !self.stars.seeds.is_empty()) else {
                    fail!("star some seeds on the wall first")
                };
                self.exports.export_seeds(plan, &self.stars.seeds)?;
            }
            Choosing::SaveTraits => {
                let pieces: Vec<_> = self.wall.pieces().map(|(seed, traits)| (seed.into(), traits.clone())).collect();
                self.exports.save_file(&format!("{name}-traits.csv"), &traits_table::csv(&pieces)?)?;
            }
        }
        Ok(())
    }

    /// The sketch rests while the wall is open, which leaves the cores to that.
    fn toggle_wall(&mut self) {
        self.wall.is_open = !self.wall.is_open;
        if self.wall.is_open {
            self.wall.has_paused = self.playback == Playback::Playing;
        }
        match self.playback {
            Playback::Playing if self.wall.is_open => self.playback = Playback::Paused,
            Playback::Paused if !self.wall.is_open && self.wall.has_paused => self.playback = Playback::Playing,
            _ => {}
        }
    }

    pub(super) fn keep_wall_up(&mut self) {
        if self.wall.is_open {
            let preset = self.presets.chosen.name.as_ref().and_then(|name| self.timeline.take.sketch.preset(name).ok());
            self.wall.follow(self.timeline.afresh(), preset.and_then(|preset| preset.length), &self.stars.seeds);
        }
    }

    pub(super) fn enter_for_wall(&mut self, field: WallField, text: &str) -> Result<()> {
        match field {
            WallField::Length if text.trim().is_empty() => self.wall.length = None,
            WallField::Length => self.wall.length = Some((text.into(), parse_length(text.trim())?)),
            WallField::OnlyStars => self.wall.shows_only_stars = text == "true",
            WallField::Filter(place) => {
                let names = filtered_traits(&self.wall, &self.wall.tally());
                let Some(name) = names.into_iter().nth(place) else { return Ok(()) };
                match text.strip_prefix('=') {
                    Some(value) => self.wall.filter.insert(name, value.into()),
                    None => self.wall.filter.remove(&name),
                };
            }
        }
        Ok(())
    }

    /// The seed that is left can be gone back to.
    pub(super) fn restart_with(&mut self, seed: u32) -> Result<()> {
        let before = self.timeline.take.seed;
        self.start_from(seed)?;
        if seed != before {
            self.earlier_seeds.push(before);
        }
        Ok(())
    }

    fn start_from(&mut self, seed: u32) -> Result<()> {
        let take = self.brake.guard(PATIENCE, || self.timeline.afresh().with_seed(seed))?;
        self.switch_to(take)
    }
}
