//! A take and a place in it: playing on, going back, and branching off.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::snapshots::Snapshots;
use crate::error::{Brake, Fault, Result};
use crate::math::Size;
use crate::params::Value;
use crate::raster::{Pixel, Raster, View};
use crate::take::{Action, Event, Player, Take};

/// After a resize, paper that would take longer than this to draw again is stretched instead.
const LONGEST_REDRAW: Duration = Duration::from_secs(3);

/// A frame that is done within this is never given up.
const PATIENCE: Duration = Duration::from_millis(250);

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
    brake: Arc<Brake>,
}

impl Timeline {
    /// `room` is how many pixels there are to show it in.
    pub fn new(take: Take, room: Size, brake: &Arc<Brake>) -> Result<Self> {
        Ok(Self {
            player: Player::new(&take)?,
            length: take.frames.unwrap_or(0).max(take.events.last().map_or(0, |event| event.frame + 1)),
            seeking: None,
            raster: Raster::new(View::whole(take.canvas(), room.fit(take.canvas().size()))),
            snapshots: Snapshots::default(),
            frame_cost: Duration::ZERO,
            brake: Arc::clone(brake),
            take,
        })
    }

    pub fn is_replaying(&self) -> bool {
        self.position() < self.length
    }

    /// If the sketch fails, the take keeps the frame that did it, and the timeline goes back to just before.
    /// So it does if the brake cancels the frame.
    pub fn step(&mut self) -> Result<()> {
        let start = Instant::now();
        if let Err(failure) = self.brake.guard(PATIENCE, || self.player.advance(&self.take, &mut self.raster.paper)) {
            let (played, goal) = (self.player.played, self.seeking);
            self.rewind_to(played)?;
            if failure.fault == Fault::Cancelled {
                self.seeking = goal.or(self.seeking);
            } else {
                self.length = self.length.max(played + 1);
            }
            return Err(failure);
        }
        self.frame_cost = (self.frame_cost * 63 + start.elapsed()) / 64;
        self.length = self.length.max(self.player.played);
        self.snapshots.consider(&self.player, &mut self.raster.paper, start.elapsed());
        Ok(())
    }

    /// Adds what the user did, for the next frame. The take must not be replaying.
    pub fn push(&mut self, action: Action) -> Event {
        let event = Event { frame: self.position(), action };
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
    pub fn seek(&mut self, frames: u64) -> Result<()> {
        // Events may be waiting at the end of a seek that is now called off.
        let last_event = self.take.events.last().map_or(0, |event| event.frame);
        self.length = self.length.max(last_event);
        let is_shortcut =
            self.snapshots.before(frames).is_some_and(|nearest| nearest.player.played > self.player.played);
        if frames < self.player.played || is_shortcut {
            return self.rewind_to(frames);
        }
        self.seeking = Some(frames).filter(|&frames| frames > self.player.played);
        Ok(())
    }

    /// The same, whatever state the player is in.
    fn rewind_to(&mut self, frames: u64) -> Result<()> {
        let nearest =
            self.snapshots.before(frames).and_then(|kept| Some((kept.player.snapshot()?, kept.paper.as_ref())));
        let (player, paper) = nearest.map_or_else(|| Player::new(&self.take).map(|player| (player, None)), Ok)?;
        self.raster.paper.restore(paper);
        self.player = player;
        self.seeking = Some(frames).filter(|&frames| frames > self.player.played);
        Ok(())
    }

    pub fn catch_up(&mut self, for_about: Duration) -> Result<()> {
        let start = Instant::now();
        while self.seeking.is_some() && start.elapsed() < for_about {
            self.step()?;
            self.seeking = self.seeking.filter(|&frames| frames > self.player.played);
        }
        Ok(())
    }

    /// How many frames have been played, or will have been once the seek is done.
    pub fn position(&self) -> u64 {
        self.seeking.unwrap_or(self.player.played)
    }

    pub fn resize(&mut self, room: Size) -> Result<()> {
        let size = room.fit(self.take.canvas().size());
        if size == self.raster.size() {
            return Ok(());
        }
        let paper = self.raster.paper.snapshot();
        self.raster = Raster::new(View::whole(self.take.canvas(), size));
        if paper.is_some() && self.frame_cost.mul_f64(self.position() as f64) < LONGEST_REDRAW {
            self.snapshots = Snapshots::default();
            return self.rewind_to(self.position());
        }
        self.raster.paper.restore(paper.as_ref());
        Ok(())
    }

    pub fn picture(&mut self) -> Result<(Size, &[Pixel])> {
        let (size, raster) = (self.raster.size(), &mut self.raster);
        Ok((size, self.brake.guard(PATIENCE, || raster.picture(&*self.player.sketch))?))
    }

    /// The parameters, with the changes that are waiting for the next frame.
    pub fn values(&self) -> Vec<Value> {
        let waiting = &self.take.events[self.take.events_before(self.player.played).len()..];
        self.player.values_after(if self.is_replaying() { &[] } else { waiting })
    }

    /// A take that starts afresh with the parameters as they are now.
    pub fn afresh(&self) -> Take {
        Take { values: self.values(), ..self.take.without_events() }
    }
}
