//! A take and a place in it: playing on, going back, and branching off.

use std::time::{Duration, Instant};

use super::snapshots::Snapshots;
use crate::export::raster::{Pixel, Raster, View};
use crate::sketch::param::Value;
use crate::take::player::Player;
use crate::take::size::Size;
use crate::take::{Action, Event, Take};

/// After a resize, paper that would take longer than this to draw again is stretched instead.
const LONGEST_REDRAW: Duration = Duration::from_secs(3);

pub struct Timeline {
    pub take: Take,
    pub player: Player,
    /// How many frames the take has. While fewer have been played, it is replaying.
    pub length: u64,
    /// How many frames will have been played when the seek under way is done.
    pub seeking: Option<u64>,
    raster: Raster,
    snapshots: Snapshots,
    /// What the last few seconds' frames took to play, each.
    frame_cost: Duration,
}

impl Timeline {
    /// `room` is how many pixels there are to show it in.
    pub fn new(take: Take, room: Size) -> Self {
        Self {
            player: Player::new(&take),
            length: take.frames.unwrap_or(0).max(take.events.last().map_or(0, |event| event.frame + 1)),
            seeking: None,
            raster: Raster::new(View::whole(take.canvas(), room.fit(take.canvas().size()))),
            snapshots: Snapshots::default(),
            frame_cost: Duration::ZERO,
            take,
        }
    }

    pub fn is_replaying(&self) -> bool {
        self.player.played < self.length
    }

    pub fn step(&mut self) {
        let start = Instant::now();
        self.player.step(self.take.events_at(self.player.played), &mut self.raster.paper);
        self.frame_cost = (self.frame_cost * 63 + start.elapsed()) / 64;
        self.length = self.length.max(self.player.played);
        self.snapshots.consider(&self.player, &self.raster.paper);
    }

    /// Adds what the user did, for the next frame. The take must not be replaying.
    pub fn push(&mut self, action: Action) -> Event {
        let event = Event { frame: self.player.played, action };
        self.take.events.push(event.clone());
        event
    }

    /// Forgets all that the take holds after this moment.
    pub fn cut(&mut self) {
        self.length = self.player.played;
        self.take.events.truncate(self.take.events_before(self.length).len());
        self.snapshots.forget_after(self.length);
        self.seeking = None;
    }

    /// Starts towards the moment after `frames` frames. [`catch_up`](Self::catch_up) gets there.
    pub fn seek(&mut self, frames: u64) {
        let nearest = self.snapshots.before(frames);
        if frames < self.player.played || nearest.is_some_and(|nearest| nearest.player.played > self.player.played) {
            self.player = nearest.map_or_else(|| Player::new(&self.take), |nearest| nearest.player.clone());
            self.raster.paper.restore(nearest.and_then(|nearest| nearest.paper.as_ref()));
        }
        self.seeking = Some(frames).filter(|&frames| frames > self.player.played);
    }

    pub fn catch_up(&mut self, for_about: Duration) {
        let start = Instant::now();
        while self.seeking.is_some() && start.elapsed() < for_about {
            self.step();
            self.seeking = self.seeking.filter(|&frames| frames > self.player.played);
        }
    }

    pub fn resize(&mut self, room: Size) {
        let size = room.fit(self.take.canvas().size());
        if size == self.raster.size() {
            return;
        }
        let (paper, frames) = (self.raster.paper.snapshot(), self.seeking.unwrap_or(self.player.played));
        self.raster = Raster::new(View::whole(self.take.canvas(), size));
        if paper.is_some() && self.frame_cost.mul_f64(frames as f64) < LONGEST_REDRAW {
            (self.player, self.snapshots) = (Player::new(&self.take), Snapshots::default());
            self.seek(frames);
        } else {
            self.raster.paper.restore(paper.as_ref());
        }
    }

    pub fn picture(&mut self) -> (Size, &[Pixel]) {
        (self.raster.size(), self.raster.picture(&self.player))
    }

    /// The parameters, with the changes that are waiting for the next frame.
    pub fn values(&self) -> Vec<Value> {
        let mut values = self.player.values.clone();
        for event in self.take.events_at(self.player.played).iter().filter(|_| !self.is_replaying()) {
            if let Action::Set(index, value) = &event.action {
                values[*index] = value.clone();
            }
        }
        values
    }

    /// A take that starts afresh with the parameters as they are now.
    pub fn afresh(&self) -> Take {
        let Take { page, seed, size, .. } = &self.take;
        Take { page: page.clone(), seed: *seed, size: *size, values: self.values(), frames: None, events: Vec::new() }
    }
}
