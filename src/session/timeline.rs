//! A take and a place in it: playing on, going back, and branching off.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

use super::clip::{Acts, Clip};
use super::snapshots::Snapshots;
use crate::error::{Brake, Fault, Result};
use crate::export::{Finish, Format};
use crate::math::{FRAMES_PER_SECOND, Size};
use crate::params::{Kind, Motion, Param, Value};
use crate::raster::{Pixel, Raster, View, opaque};
use crate::sketch::{Color, HintWords, LiftingHints, ScriptRequest, Surface, Unseen};
use crate::take::{Action, Event, LiveState, Motions, Player, Take, moving};

pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / FRAMES_PER_SECOND);

/// After a resize, paper that would take longer than this to draw again is stretched instead.
const LONGEST_REDRAW: Duration = Duration::from_secs(3);

/// A frame that is done within this is never given up.
pub const PATIENCE: Duration = Duration::from_millis(250);
/// A sketch that cannot be copied is given longer, since it then has to be played again from its start.
const PATIENCE_WITHOUT_COPIES: Duration = Duration::from_millis(800);

/// What becomes of the marks that are only for whoever plays.
#[derive(Clone, Copy)]
pub enum Hints {
    Drawn,
    /// Their words are left for the front end to show.
    Lifted,
    LeftOut,
}

pub struct Timeline {
    pub take: Take,
    pub player: Player,
    /// How many frames the take has. While fewer have been played, it is replaying.
    pub length: u64,
    /// How many frames will have been played when the seek under way is done.
    pub seeking: Option<u64>,
    pub clip: Clip,
    pub acts: Acts,
    /// The last picture's, if it was left for the front end to show.
    pub hint: Option<HintWords>,
    pub brake: Arc<Brake>,
    raster: Raster,
    /// The last frame, if it was played only to show what was done in a pause.
    redoable: Option<u64>,
    snapshots: Snapshots,
    /// While the paper is a kept one that the player has yet to reach: its frame and its background.
    paper_ahead: Option<(u64, Color)>,
    /// A script's warnings so far. Going back plays them again, and each is told only once.
    pub warnings: Vec<String>,
    untold_warnings: Vec<String>,
    /// What the last few seconds' frames took to play, each.
    frame_cost: Duration,
}

impl Timeline {
    /// `room` is how many pixels there are to show it in.
    pub fn new(take: Take, room: Size, brake: &Arc<Brake>) -> Result<Self> {
        Ok(Self {
            player: Player::new(&take)?,
            length: take.frames.unwrap_or(0).max(take.events.last().map_or(0, |event| event.frame + 1)),
            seeking: None,
            clip: Clip::default(),
            acts: Acts::of(&take.events),
            raster: Raster::new(View::whole(take.canvas(), room.fit(take.canvas().size())).as_in(take.format)),
            hint: None,
            redoable: None,
            snapshots: Snapshots::default(),
            paper_ahead: None,
            warnings: Vec::new(),
            untold_warnings: Vec::new(),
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
        let paper: &mut dyn Surface = if self.paper_ahead.is_some() { &mut Unseen } else { &mut self.raster.paper };
        let patience = if self.take.sketch.can_be_copied() { PATIENCE } else { PATIENCE_WITHOUT_COPIES };
        if let Err(failure) = self.brake.guard(patience, || self.player.advance(&self.take, paper)) {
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
        if self.paper_ahead.is_some_and(|(frame, _)| frame == self.player.played) {
            self.paper_ahead = None;
        }
        if self.paper_ahead.is_none() {
            self.snapshots.consider(&self.player, &mut self.raster.paper, start.elapsed());
        }
        for request in &self.player.requests {
            if let ScriptRequest::Warn(warning) = request
                && !self.warnings.contains(warning)
            {
                self.warnings.push(warning.clone());
                self.untold_warnings.push(warning.clone());
            }
        }
        Ok(())
    }

    /// Those that are new since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.untold_warnings)
    }

    /// Adds what the user did, for the next frame. The take must not be replaying.
    pub fn push(&mut self, action: Action) {
        let event = Event { frame: self.position(), action };
        self.acts.add(&event);
        self.take.events.push(event);
    }

    /// Whether the user has done something that no frame has shown yet.
    pub fn has_unplayed_events(&self) -> bool {
        self.take.events.last().is_some_and(|event| event.frame >= self.length)
    }

    /// Lets [`reopen_last_frame`](Self::reopen_last_frame) take back the frame that is played next.
    pub fn make_next_frame_redoable(&mut self) {
        let frame = self.player.played;
        if self.take.sketch.can_be_copied() && self.redoable.replace(frame) != Some(frame) {
            self.snapshots.keep_now(&self.player, &mut self.raster.paper);
        }
    }

    /// Goes back to just before that frame, if it is the last, so that more can be done in it.
    pub fn reopen_last_frame(&mut self) -> Result<()> {
        let Some(frame) = self.redoable.filter(|frame| frame + 1 == self.length) else { return Ok(()) };
        if self.is_replaying() || self.has_unplayed_events() {
            return Ok(());
        }
        self.snapshots.forget_after(frame);
        self.length = frame;
        self.rewind_to(frame)
    }

    /// Takes on a later state of the same take, which differs only in frames that have not been played.
    pub fn extend_to(&mut self, take: Take, length: u64) {
        (self.acts, self.take, self.length) = (Acts::of(&take.events), take, length.max(self.player.played));
    }

    /// Forgets all that the take holds after this moment.
    pub fn cut(&mut self) {
        // The user acts on what is shown. While it seeks, a sketch that cannot be copied shows where it is going.
        if self.take.sketch.can_be_copied() {
            self.seeking = None;
        }
        (self.length, self.redoable) = (self.position(), None);
        self.take.events.truncate(self.take.events_before(self.length).len());
        self.snapshots.forget_after(self.length);
        self.acts = Acts::of(&self.take.events);
        let is_kept = |&mark: &u64| mark <= self.length;
        self.clip = Clip { start: self.clip.start.filter(is_kept), end: self.clip.end.filter(is_kept) };
    }

    /// Starts towards the moment after `frames` frames. [`catch_up`](Self::catch_up) gets there.
    pub fn seek(&mut self, frames: u64) -> Result<()> {
        // Events may be waiting at the end of a seek that is now called off.
        let last_event = self.take.events.last().map_or(0, |event| event.frame);
        self.length = self.length.max(last_event);
        let played = self.player.played;
        let is_paper_usable = self.paper_ahead.is_none() && frames >= played;
        match self.snapshots.before(frames).filter(|nearest| nearest.played >= played) {
            Some(nearest) if nearest.played == played && is_paper_usable => {}
            // A sketch that cannot be copied plays on to that snapshot without drawing.
            Some(nearest) if nearest.player.is_none() => {
                self.raster.paper.restore(nearest.paper.as_ref());
                self.paper_ahead = (nearest.played > played).then_some((nearest.played, nearest.background));
            }
            None if is_paper_usable => {}
            _ => return self.rewind_to(frames),
        }
        self.seeking = Some(frames).filter(|&frames| frames > self.player.played);
        Ok(())
    }

    /// Seeks from the nearest snapshot, or else from the start, whatever state the player is in.
    fn rewind_to(&mut self, frames: u64) -> Result<()> {
        let nearest = self.snapshots.before(frames);
        self.player = match nearest.and_then(|kept| kept.player.as_ref()?.snapshot()) {
            Some(copy) => copy,
            None => Player::new(&self.take)?,
        };
        self.raster.paper.restore(nearest.and_then(|kept| kept.paper.as_ref()));
        // A sketch that cannot be copied catches up with the paper without drawing.
        self.paper_ahead =
            nearest.map(|kept| (kept.played, kept.background)).filter(|(frame, _)| *frame > self.player.played);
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

    /// A picture is of this moment. Anything else is of the clip.
    pub fn frames_to_save(&self, format: Format) -> Range<u64> {
        if format.is_still() { 0..self.position().max(1) } else { self.clip.frames(self.length) }
    }

    pub fn resize(&mut self, room: Size) -> Result<()> {
        let size = room.fit(self.take.canvas().size());
        if size == self.raster.size() {
            return Ok(());
        }
        let paper = self.raster.paper.snapshot();
        self.raster = Raster::new(View::whole(self.take.canvas(), size).as_in(self.take.format));
        if paper.is_some() && self.frame_cost.mul_f64(self.position() as f64) < LONGEST_REDRAW {
            self.snapshots = Snapshots::default();
            return self.rewind_to(self.position());
        }
        self.raster.paper.restore(paper.as_ref());
        Ok(())
    }

    pub fn picture(&mut self, hints: Hints) -> Result<(Size, &[Pixel])> {
        let (size, raster, player) = (self.raster.size(), &mut self.raster, &self.player);
        if let Some((_, background)) = self.paper_ahead {
            return Ok((size, raster.paper_alone(background)));
        }
        self.hint = None;
        let draw = |stage: &mut dyn Surface| match hints {
            Hints::Drawn => player.draw(stage),
            Hints::LeftOut => Finish::default().draw(player, stage),
            Hints::Lifted => player.draw(&mut LiftingHints { stage, hint: &mut self.hint }),
        };
        Ok((size, self.brake.guard(PATIENCE, || raster.picture_of(opaque(player.sketch.background()), draw))?))
    }

    pub fn background(&self) -> Color {
        self.paper_ahead.map_or(self.player.sketch.background(), |(_, background)| background)
    }

    /// The parameters, with the changes that are waiting for the next frame.
    pub fn values(&self) -> Vec<Value> {
        self.player.values_after(self.waiting())
    }

    pub fn motions(&self) -> Motions {
        moving::after(self.player.motions(), self.waiting())
    }

    pub fn live(&self) -> LiveState {
        let mut live = self.player.live;
        self.waiting().iter().for_each(|event| live.follow(event));
        live
    }

    /// The parameters and their motions, as they will be once every glide is over.
    pub fn settled(&self) -> (Vec<Value>, Motions) {
        let (mut values, mut motions) = (self.values(), self.motions());
        motions.retain(|&index, motion| {
            let Motion::Glide { ends: [_, to], .. } = **motion else { return true };
            values[index] = moving::value(&self.take.sketch.params[index], to);
            false
        });
        (values, motions)
    }

    fn waiting(&self) -> &[Event] {
        let known = if self.is_replaying() { self.take.events_before(self.position()) } else { &self.take.events };
        &known[self.take.events_before(self.player.played).len()..]
    }

    /// A take that starts afresh with the parameters and the tempo as they are now, and the song at its start.
    pub fn afresh(&self) -> Take {
        let released = |(param, value): (&Param, Value)| {
            if matches!(param.kind, Kind::Button) { Value::Number(0.0) } else { value }
        };
        let (values, motions) = self.settled();
        Take {
            values: self.take.sketch.params.iter().zip(values).map(released).collect(),
            motions,
            song_from: 0,
            bpm: self.live().bpm,
            ..self.take.without_events()
        }
    }
}
