//! Moments to go back to, spread evenly over a take, within a budget.

use std::time::Duration;

use web_time::Instant;

use crate::raster::{PaperRaster, PaperSnapshot};
use crate::sketch::Color;
use crate::take::Player;

/// A browser has less memory to spare, and too coarse a clock to time a copy.
const MOST: usize = if cfg!(target_family = "wasm") { 48 } else { 512 };
const FEWEST: usize = 4;
const MOST_PAPER_BYTES: usize = if cfg!(target_family = "wasm") { 64 << 20 } else { 200 << 20 };
/// Nobody knows how large a sketch is, but the time it takes to copy says roughly: this is about 100 MB.
const MOST_COPYING: Duration = Duration::from_millis(30);
const CLOSEST: u64 = 60;
/// After this much playing there is a fresh one, so that giving up a slow frame never means a long way back.
const LONGEST_WAY_BACK: Duration = Duration::from_millis(200);

pub struct Snapshot {
    pub played: u64,
    /// Unless the sketch cannot be copied.
    pub player: Option<Player>,
    pub background: Color,
    pub paper: Option<PaperSnapshot>,
    copying: Duration,
}

impl Snapshot {
    fn of(player: &Player, paper: &mut PaperRaster) -> Self {
        let start = Instant::now();
        let (copy, copying) = (player.snapshot(), start.elapsed());
        Self {
            played: player.played,
            player: copy,
            background: player.sketch.background(),
            paper: paper.snapshot(),
            copying,
        }
    }
}

pub struct Snapshots {
    /// In order of frame, each at a multiple of `spacing`.
    kept: Vec<Snapshot>,
    spacing: u64,
    /// One more, at any frame, and the playing since the newest of all.
    latest: Option<Snapshot>,
    playing: Duration,
}

impl Default for Snapshots {
    fn default() -> Self {
        Self { kept: Vec::new(), spacing: CLOSEST, latest: None, playing: Duration::ZERO }
    }
}

impl Snapshots {
    /// Call after every frame, with what it `cost` to play.
    pub fn consider(&mut self, player: &Player, paper: &mut PaperRaster, cost: Duration) {
        self.playing += cost;
        if !player.played.is_multiple_of(self.spacing) {
            if self.playing > LONGEST_WAY_BACK {
                self.keep_now(player, paper);
            }
            return;
        }
        self.playing = Duration::ZERO;
        let Err(place) = self.kept.binary_search_by_key(&player.played, |kept| kept.played) else { return };
        self.kept.insert(place, Snapshot::of(player, paper));
        while self.kept.len() > FEWEST && self.is_over_budget() {
            self.spacing *= 2;
            self.kept.retain(|kept| kept.played.is_multiple_of(self.spacing));
        }
    }

    /// Until the next such one.
    pub fn keep_now(&mut self, player: &Player, paper: &mut PaperRaster) {
        (self.latest, self.playing) = (Some(Snapshot::of(player, paper)), Duration::ZERO);
    }

    fn is_over_budget(&self) -> bool {
        let paper_bytes: usize =
            self.kept.iter().filter_map(|kept| kept.paper.as_ref()).map(PaperSnapshot::bytes).sum();
        // The median is not fooled by a copy that the system interrupted.
        let mut copying: Vec<Duration> = self.kept.iter().map(|kept| kept.copying).collect();
        let median = *copying.select_nth_unstable(self.kept.len() / 2).1;
        self.kept.len() > MOST || paper_bytes > MOST_PAPER_BYTES || median * self.kept.len() as u32 > MOST_COPYING
    }

    /// The last one that has played no more than `frames` frames.
    pub fn before(&self, frames: u64) -> Option<&Snapshot> {
        let earlier = self.kept.iter().chain(&self.latest).filter(|kept| kept.played <= frames);
        earlier.max_by_key(|kept| kept.played)
    }

    pub fn forget_after(&mut self, frames: u64) {
        self.kept.retain(|kept| kept.played <= frames);
        if self.latest.as_ref().is_some_and(|latest| latest.played > frames) {
            self.latest = None;
        }
    }
}
