//! An open sketch: its timeline, its take's file, its exports and its panel.
//!
//! A front end gives it [`Command`]s, calls [`Session::tick`], and shows its [`Status`]. It knows no thread or window.
//! Each part owns its own state, and the session only passes things between them: this file as time goes by,
//! `obeying` for a command, `pausing` for what is done in a pause, `choosing` for the wall of seeds, `switching`
//! when one take gives way to another, and `knobs` and `performing` in a live set.

mod attempt;
mod bench;
mod choosing;
pub mod clip;
mod dropped;
#[cfg(any(target_family = "wasm", test))]
pub mod editing;
mod exports;
mod folders;
pub mod gallery;
pub mod handover;
mod input;
mod keeper;
mod knobs;
mod lag;
pub mod live;
pub mod messages;
mod metronome;
mod obeying;
mod opening;
pub mod panel;
mod pausing;
mod performing;
mod presets;
mod reloader;
mod save_choices;
mod setup;
pub mod shelf;
mod snapshots;
mod stars;
mod status;
mod switching;
mod take_file;
mod take_name;
mod tasks;
#[cfg(test)]
pub mod tests;
mod timeline;
pub mod wall;
mod watched;
mod wiring;

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;

pub use self::bench::{FrameBench, LiveBench};
use self::exports::Exports;
pub use self::folders::Folders;
use self::input::InputRecorder;
use self::keeper::Keeper;
use self::lag::Lag;
use self::live::{Backing, Live};
use self::messages::Refusal;
pub use self::messages::{Command, News};
use self::metronome::Metronome;
#[cfg(any(target_family = "wasm", test))]
pub use self::opening::Arrival;
pub use self::opening::{Opening, Screen};
use self::panel::{Facts, Panel};
use self::presets::{Chosen, Presets};
pub use self::reloader::OnEdit;
use self::reloader::Reloader;
#[cfg(any(target_family = "wasm", test))]
pub use self::save_choices::{SaveChoices, SaveKind};
pub use self::setup::{FrontEnd, Setup};
use self::stars::Stars;
pub use self::status::Status;
pub use self::timeline::FRAME;
use self::timeline::Timeline;
use self::wall::Wall;
use self::watched::Watched;
pub use self::wiring::Wiring;
use crate::error::{Brake, Error, Fault, Result};
use crate::math::Size;
use crate::raster::Pixel;
use crate::sketch::{Readouts, ScriptRequest};
use crate::sound::Beat;

/// How often files are looked at for changes.
const LOOK_AROUND: Duration = Duration::from_millis(250);

pub struct Session {
    setup: Setup,
    brake: Arc<Brake>,
    timeline: Timeline,
    keeper: Keeper,
    input: InputRecorder,
    reloader: Reloader,
    watched: Option<Watched>,
    presets: Presets,
    wall: Wall,
    stars: Stars,
    /// Those that have been left, the last one last.
    earlier_seeds: Vec<u32>,
    exports: Exports,
    metronome: Metronome,
    lag: Lag,
    live: Live,
    playback: Playback,
    refusal: Option<Refusal>,
    next_look: Option<Instant>,
    outbox: Outbox,
}

#[derive(Debug, Clone, PartialEq)]
enum Playback {
    Playing,
    Paused,
    /// The sketch has failed, and waits just before the frame that did it.
    Failed(Error),
}

/// What the front end has yet to take.
#[derive(Default)]
struct Outbox {
    has_new_picture: bool,
    news: Vec<News>,
    beats: Vec<Beat>,
    /// How many commands have been answered.
    obeyed: u64,
}

impl Session {
    pub fn new(setup: Setup, mut opening: Opening) -> Result<Self> {
        let brake = Arc::default();
        let chosen = Chosen::of(&opening.take, opening.source.preset.as_deref())?;
        let backing = opening.backing.take();
        if let Some(backing) = &backing {
            backing.lend_to(&mut opening.take);
        }
        let mut timeline = Timeline::new(opening.take.clone(), setup.room, &brake)?;
        let keeper = Keeper::start(&setup, &mut timeline, &opening)?;
        timeline.seek(opening.at)?;
        backing.iter().flat_map(Backing::first_actions).for_each(|action| timeline.push(action));
        let is_own_script = timeline.take.sketch.origin().is_some();
        let scripts = is_own_script
            .then(|| (timeline.take.sketch.name.clone(), opening.source.path.clone()))
            .into_iter()
            .collect();
        let mut session = Self {
            watched: Watched::of(opening.source, &setup, &keeper),
            presets: Presets::new(&setup.folders, chosen),
            wall: Wall::default(),
            stars: Stars::new(&setup.folders),
            earlier_seeds: Vec::new(),
            exports: Exports::new(&setup),
            input: InputRecorder::default(),
            reloader: Reloader::new(opening.on_edit),
            metronome: Metronome::default(),
            lag: Lag::default(),
            live: Live {
                was_live_at_first: setup.wiring.has_any(),
                scripts,
                mappings: backing.map(|backing| backing.mappings).unwrap_or_default(),
                ..Live::default()
            },
            playback: if opening.paused { Playback::Paused } else { Playback::Playing },
            refusal: None,
            next_look: None,
            outbox: Outbox { has_new_picture: true, ..Outbox::default() },
            setup,
            brake,
            timeline,
            keeper,
        };
        session.recall_knobs();
        Ok(session)
    }

    /// Pulling it gives up a frame that has lasted long, so that a command can be heard. The next tick tries it again.
    pub fn brake(&self) -> Arc<Brake> {
        Arc::clone(&self.brake)
    }

    /// Does what is due by `now`, which is at most one frame, and says when more will be.
    pub fn tick(&mut self, now: Instant) -> Instant {
        if self.next_look.is_none_or(|due| now >= due) {
            self.look_around();
            self.next_look = Some(now + LOOK_AROUND);
        }
        let reloaded = self.reload_code(now);
        self.report(reloaded);
        let is_held = self.reloader.holds(now);
        if is_held {
            self.metronome.stop();
        } else if self.timeline.seeking.is_some() {
            self.metronome.restart(now);
            let caught_up = self.timeline.catch_up(2 * FRAME);
            self.stop_on_failure(caught_up);
            self.outbox.has_new_picture = true;
        } else if self.playback != Playback::Playing {
            self.metronome.stop();
            self.follow_devices();
            self.show_what_was_done();
        } else if let Some(due) = self.metronome.beat(now) {
            self.follow_devices();
            self.play_frame();
            let Timeline { player, take, .. } = &mut self.timeline;
            self.outbox.beats.push(Beat { due, notes: std::mem::take(&mut player.notes), cue: player.cue(take) });
        }
        let is_exporting = self.exports.advance();
        if is_exporting || (!is_held && (self.timeline.seeking.is_some() || self.has_something_to_show())) {
            return now;
        }
        [self.metronome.next_frame(), self.next_look, self.reloader.next_look(now)]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(now)
    }

    fn play_frame(&mut self) {
        if self.timeline.seeking.is_some() {
            return;
        }
        let (frame, is_live) = (self.timeline.player.played, !self.timeline.is_replaying());
        if is_live {
            self.input.catch_up(&mut self.timeline);
        }
        let (began, stepped) = (Instant::now(), self.timeline.step());
        let is_on_quickjs = self.timeline.take.sketch.script.is_some() && self.setup.front_end != FrontEnd::Page;
        if is_on_quickjs && self.lag.note_frame(began.elapsed()) {
            self.outbox.news.push(News::Note(lag::ADVICE.into()));
        }
        self.keeper.keep_up(&self.timeline);
        if self.stop_on_failure(stepped).is_none() {
            return;
        }
        self.outbox.has_new_picture = true;
        self.exports.record_frame(frame, &self.timeline);
        for request in std::mem::take(&mut self.timeline.player.requests) {
            if is_live && let ScriptRequest::Save(name, saved) = request {
                self.keeper.keep(&self.timeline);
                let outcome = self.exports.save_for_script(&name, saved, &self.timeline);
                self.report(outcome);
            }
        }
    }

    /// A sketch that fails is paused, and its take is kept. The user can go back, change something, and play on.
    fn stop_on_failure<T>(&mut self, outcome: Result<T>) -> Option<T> {
        let failure = match outcome {
            Ok(done) => return Some(done),
            Err(failure) if failure.fault == Fault::Cancelled => return None,
            Err(failure) => failure,
        };
        self.exports.stop_recording();
        if self.keeper.viewed_source().is_none() {
            self.keeper.keep(&self.timeline);
        }
        if !matches!(self.playback, Playback::Failed(_)) {
            self.outbox.news.push(News::Trouble(failure.clone()));
            self.outbox.has_new_picture = true;
        }
        self.playback = Playback::Failed(failure);
        None
    }

    fn look_around(&mut self) {
        let reloaded = self.follow_edit_of_live_take().and_then(|()| self.reload_watched_take());
        self.report(reloaded);
        self.keeper.retry(&self.timeline);
        self.presets.refresh(&self.timeline.take.sketch.name);
        self.stars.refresh(&self.timeline.take.sketch.name);
        self.keep_wall_up();
    }

    fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.outbox.news.push(News::Trouble(error));
        }
    }

    /// Brings the take's file up to this very frame.
    pub fn save_take(&mut self) {
        self.input.record_drag(&mut self.timeline);
        self.keeper.keep_up_exactly(&self.timeline);
    }

    /// Whether [`with_picture`](Self::with_picture) would show another than the last time.
    pub fn has_new_picture(&self) -> bool {
        // A sketch that cannot be copied may take long to get there, and its paper shows something meanwhile.
        let is_worth_showing = self.timeline.seeking.is_none() || !self.timeline.take.sketch.can_be_copied();
        self.outbox.has_new_picture && is_worth_showing
    }

    /// Lends `show` the picture, in sRGB. `None` if the sketch fails to draw.
    pub fn with_picture<T>(&mut self, show: impl FnOnce(Size, &[Pixel]) -> T) -> Option<T> {
        let drawn = self.timeline.picture(self.setup.hints()).map(|(size, pixels)| show(size, pixels));
        let was_given_up = drawn.as_ref().is_err_and(|error| error.fault == Fault::Cancelled);
        let shown = self.stop_on_failure(drawn);
        self.outbox.has_new_picture = was_given_up;
        shown
    }

    pub fn status(&mut self) -> Status {
        let mut readouts = Readouts::default();
        let read = self.timeline.player.sketch.readouts(&mut readouts);
        self.stop_on_failure(read);
        let facts = Facts {
            setup: &self.setup,
            timeline: &self.timeline,
            keeper: &self.keeper,
            reloader: &self.reloader,
            presets: &self.presets,
            wall: &self.wall,
            stars: &self.stars,
            live: &self.live,
            has_earlier_seed: !self.earlier_seeds.is_empty(),
            exports: &self.exports,
            readouts: &readouts,
            refusal: self.refusal.as_ref(),
            is_paused: self.playback != Playback::Playing,
            failure: if let Playback::Failed(failure) = &self.playback { Some(failure) } else { None },
        };
        Status::new(&facts, Panel::of(&facts), self.backing(), self.outbox.obeyed)
    }

    /// What has happened since the last call.
    pub fn take_news(&mut self) -> Vec<News> {
        let warnings =
            self.timeline.take_warnings().into_iter().map(|warning| News::Note(format!("warning: {warning}")));
        let own = std::mem::take(&mut self.outbox.news);
        [self.keeper.take_news(), self.exports.take_news(), warnings.collect(), own].concat()
    }

    /// One for each frame that has been played in time since the last call.
    pub fn take_beats(&mut self) -> Vec<Beat> {
        std::mem::take(&mut self.outbox.beats)
    }

    /// Of the take.
    #[cfg(any(target_family = "wasm", test))]
    pub fn event_count(&self) -> usize {
        self.timeline.take.events.len()
    }

    /// The take and how many frames it has, to be linked or saved by the front end. It is kept for good.
    #[cfg(any(target_family = "wasm", test))]
    pub fn hand_out(&mut self) -> (&crate::take::Take, u64) {
        self.show_what_was_done();
        self.keeper.hand_out(&self.timeline);
        (&self.timeline.take, self.timeline.length.max(1))
    }

    /// What [`Command::Save`] would export, and of which frames, for a front end that makes its own exports.
    #[cfg(any(target_family = "wasm", test))]
    pub fn next_download(&mut self) -> (SaveChoices, std::ops::Range<u64>) {
        self.show_what_was_done();
        let mut choices = self.exports.choices.clone();
        // Browsers drop all but one of several downloads.
        if choices.kind == SaveKind::Take && self.timeline.take.has_copies(self.timeline.length) {
            choices.kind = SaveKind::Zip;
        }
        let frames = self.timeline.frames_to_save(choices.kind.format());
        (choices, frames)
    }

    /// What the wall shows, and the seeds that are starred, for a front end that draws or saves them in other workers.
    #[cfg(any(target_family = "wasm", test))]
    pub fn wall(&self) -> Option<(&wall::Plan, &[u32])> {
        Some((self.wall.plan.as_ref()?, &self.stars.seeds))
    }

    /// Waits until all that was being recorded or exported is stored, and returns the last news.
    pub fn close(mut self) -> Vec<News> {
        self.save_take();
        self.end_room_sound();
        if let Some(path) = &self.setup.folders.handover {
            let is_paused = self.playback != Playback::Playing;
            let written = handover::write(&self.timeline, is_paused, path, &*self.setup.folders.storage);
            self.report(written);
        }
        let earlier = self.take_news();
        // The takes are saved first, since the user may give up waiting for the exports.
        let takes = self.keeper.close(self.timeline);
        [earlier, self.exports.close(), takes].concat()
    }
}
