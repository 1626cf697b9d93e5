//! The wall of seeds: the same piece from many seeds, to choose among.
//!
//! A front end draws the pictures, since only it can reach every core, and tells the wall each one's traits.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::export::Finish;
use crate::export::sheet::Thumbnail;
use crate::export::traits_table::Tally;
use crate::io::Progress;
use crate::math::Size;
use crate::sketch::{Length, Traits};
use crate::take::{Take, seeds};

const AT_A_TIME: usize = 100;
const MOST_SEEDS: usize = 500;
const ROOM: Size = Size { width: 320, height: 320 };

/// How long each piece runs. It is what `render` would make of the same.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Lengths {
    pub asked: Option<Length>,
    pub preset: Option<Length>,
}

/// What all the pieces have in common.
pub struct Plan {
    /// It changes with the rest.
    pub number: u32,
    pub take: Take,
    pub lengths: Lengths,
}

impl Plan {
    /// With its number of frames.
    pub fn piece(&self, seed: u32, progress: &Progress) -> Result<(Take, u64)> {
        let take = Take { frames: None, ..self.take.clone() }.with_seed(seed)?;
        take.frames_for(self.lengths.asked, self.lengths.preset, progress).map(|frames| (take, frames))
    }

    pub fn picture(&self, seed: u32, progress: &Progress) -> Result<Thumbnail> {
        progress.guard(|| {
            let (take, frames) = self.piece(seed, progress)?;
            Thumbnail::of(&take, 0..frames, ROOM, Finish::default(), progress)
        })
    }

    fn is_for(&self, take: &Take, lengths: Lengths) -> bool {
        // A parameter that moves has another value at every moment.
        let at_start =
            |index: usize| if take.motions.contains_key(&index) { &self.take } else { take }.values.get(index);
        let values = (0..take.values.len()).filter_map(at_start).cloned().collect();
        self.lengths == lengths && self.take.starts_like(&Take { seed: self.take.seed, values, ..take.clone() })
    }
}

#[derive(Default)]
pub struct Wall {
    pub is_open: bool,
    /// Whether the sketch is to play on when it closes.
    pub has_paused: bool,
    /// Since it was first opened.
    pub plan: Option<Arc<Plan>>,
    /// What the user has typed as the pieces' length, and what that means.
    pub length: Option<(String, Length)>,
    pub seeds: Vec<u32>,
    scattered: usize,
    /// Each seed's traits, or why it failed.
    pub seen: BTreeMap<u32, std::result::Result<Traits, String>>,
    /// The value that is wanted of each of these traits.
    pub filter: BTreeMap<String, String>,
    pub shows_only_stars: bool,
}

impl Wall {
    /// Starts again if `take` is another piece than before. The `stars` and the take's own seed are always on it.
    pub fn follow(&mut self, take: Take, preset: Option<Length>, stars: &[u32]) {
        if self.plan.as_ref().is_some_and(|plan| plan.take.sketch.name != take.sketch.name) {
            *self =
                Self { plan: self.plan.take(), is_open: self.is_open, has_paused: self.has_paused, ..Self::default() };
        }
        if self.scattered == 0 {
            self.add_more();
        }
        for &seed in stars.iter().take(MOST_SEEDS).chain([&take.seed]) {
            if !self.seeds.contains(&seed) {
                self.seeds.insert(0, seed);
            }
        }
        let lengths = Lengths { asked: self.length.as_ref().map(|&(_, length)| length), preset };
        if !self.plan.as_ref().is_some_and(|plan| plan.is_for(&take, lengths)) {
            let number = self.plan.as_ref().map_or(0, |plan| plan.number + 1);
            self.plan = Some(Plan { number, take, lengths }.into());
            self.seen.clear();
        }
    }

    pub fn has_room(&self) -> bool {
        self.scattered < MOST_SEEDS
    }

    pub fn add_more(&mut self) {
        self.scattered = (self.scattered + AT_A_TIME).min(MOST_SEEDS);
        let more: Vec<u32> =
            seeds::scattered().take(self.scattered).filter(|seed| !self.seeds.contains(seed)).collect();
        self.seeds.extend(more);
    }

    /// It may have been drawn for an earlier plan.
    pub fn see(&mut self, plan: u32, seed: u32, outcome: std::result::Result<Traits, String>) {
        if self.plan.as_ref().is_some_and(|own| own.number == plan) && self.seeds.contains(&seed) {
            self.seen.insert(seed, outcome);
        }
    }

    /// Those that have been drawn, in order.
    pub fn pieces(&self) -> impl Iterator<Item = (u32, &Traits)> {
        self.seeds.iter().filter_map(|&seed| Some((seed, self.seen.get(&seed)?.as_ref().ok()?)))
    }

    pub fn tally(&self) -> Tally<'_> {
        Tally::of(self.pieces().map(|(_, traits)| traits))
    }

    pub fn passes_filter(&self, seed: u32) -> bool {
        let value = |name: &str| self.seen.get(&seed)?.as_ref().ok()?.get(name);
        self.filter.iter().all(|(name, wanted)| value(name) == Some(wanted))
    }
}
