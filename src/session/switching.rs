//! How one take gives way to another: a preset, another shape or song, a file that is opened, or an edit.

use std::path::Path;
use std::sync::Arc;

use web_time::Instant;

use super::dropped::Dropped;
use super::messages::News;
use super::opening::Arrival;
use super::presets::Chosen;
use super::reloader::OnEdit;
use super::setup::FrontEnd;
use super::timeline::{PATIENCE, Timeline};
use super::watched::Watched;
use super::{Playback, Session};
use crate::error::Result;
use crate::export::paper_size::PaperSize;
use crate::io::files;
use crate::math::Size;
use crate::take::{Action, Shape, Source, Take};

impl Session {
    pub(super) fn switch_to(&mut self, take: Take) -> Result<()> {
        self.switch_to_timeline(self.timeline_of(take)?, Arrival::Fresh)
    }

    fn timeline_of(&self, take: Take) -> Result<Timeline> {
        Timeline::new(take, self.setup.room, &self.brake)
    }

    /// Ends this take and starts on the `next`. A recording goes on, into a new file.
    fn switch_to_timeline(&mut self, mut next: Timeline, arrival: Arrival) -> Result<()> {
        let is_another_sketch = !Arc::ptr_eq(&next.take.sketch, &self.timeline.take.sketch);
        if is_another_sketch {
            self.presets.chosen = Chosen::of(&next.take, None)?;
            self.refusal = None;
        }
        self.input.record_drag(&mut self.timeline);
        self.end_room_sound();
        self.keeper.switch(&self.timeline, &mut next, arrival);
        // Whatever is got ready in the dark stays there.
        if self.timeline.live().is_black && next.length == 0 && !next.live().is_black {
            next.push(Action::Black(true));
        }
        self.timeline = next;
        (self.input, self.live.taps) = Default::default();
        if is_another_sketch {
            self.recall_knobs();
        }
        self.outbox.has_new_picture = true;
        // A new start is how to get going again after a failure.
        if matches!(self.playback, Playback::Failed(_)) {
            self.playback = Playback::Playing;
        }
        if self.exports.is_recording() {
            self.exports.stop_recording();
            self.start_recording()?;
        }
        if self.playback == Playback::Paused && self.timeline.position() == 0 {
            self.play_frame();
        }
        Ok(())
    }

    /// Starts a take from these settings. The song, the tempo and the mappings go on.
    fn go_on_with(&mut self, mut take: Take, preset: Option<String>) -> Result<()> {
        let (chosen, backing) = (Chosen::new(preset, &take), self.backing());
        backing.lend_to(&mut take);
        let mut next = self.timeline_of(take)?;
        backing.first_actions().into_iter().for_each(|action| next.push(action));
        self.switch_to_timeline(next, Arrival::Fresh)?;
        self.presets.chosen = chosen;
        Ok(())
    }

    pub(super) fn change_sketch(&mut self, name: &str) -> Result<()> {
        let (take, _) = self.read(&Source::of(name), Shape::Exact(self.timeline.take.size))?;
        self.watched = None;
        self.go_on_with(take, None)
    }

    /// `name` is a built-in preset's, a saved one's path, or empty for the defaults. Also returns what the menu calls it.
    pub(super) fn preset_called(&mut self, name: &str) -> Result<(Take, Option<String>)> {
        let sketch = Arc::clone(&self.timeline.take.sketch);
        if !self.presets.is_saved(name.as_ref()) {
            let preset = if name.is_empty() { None } else { Some(sketch.preset(name)?) };
            return Ok((self.timeline.afresh().as_preset(preset)?, preset.map(|preset| preset.name.into())));
        }
        let (mut take, _) = self.read(&Source::of(name), Shape::Usual)?;
        if take.sketch.travels_with_its_take() && sketch.travels_with_its_take() {
            // The preset holds the code of its day, and only its settings are wanted.
            take = Take { size: self.timeline.take.size, ..take.ported_to(&sketch)? };
        }
        Ok((take, Some(files::stem(name.as_ref()))))
    }

    pub(super) fn start_preset(&mut self, name: &str) -> Result<()> {
        let (take, title) = self.preset_called(name)?;
        let is_followed = self.presets.is_saved(name.as_ref()) && !take.sketch.travels_with_its_take();
        self.watched = Watched::of(Source::of(name), &self.setup, &self.keeper).filter(|_| is_followed);
        self.go_on_with(take, title)
    }

    /// A canvas in a paper's shape is also saved on that paper.
    pub(super) fn reshape(&mut self, size: Size) -> Result<()> {
        self.exports.choices.paper =
            PaperSize::shapes().iter().find(|shape| shape.size == size).and_then(|shape| shape.paper);
        self.watched = None;
        self.switch_to(Take { size, ..self.timeline.afresh() })
    }

    /// A song plays from a take's first frame, so another starts a new take.
    pub(super) fn set_song(&mut self, path: Option<&Path>) -> Result<()> {
        let mut take = self.timeline.afresh();
        take.set_song(path, &*self.setup.folders.storage)?;
        if path.is_none() && !self.setup.wiring.listens {
            take.motions
                .retain(|index, motion| !motion.needs_song() || self.presets.chosen.motions.contains_key(index));
        }
        self.watched = None;
        self.switch_to(take)?;
        if path.is_some() {
            self.keeper.keep(&self.timeline);
        }
        Ok(())
    }

    pub(super) fn open(&mut self, path: &Path) -> Result<()> {
        if self.presets.is_saved(path) {
            return self.start_preset(&path.to_string_lossy());
        }
        match Dropped::of(path, &self.timeline.take.sketch, &self.setup)? {
            Dropped::Song => self.set_song(Some(path)),
            Dropped::Param(index) => self.set_as_text(index, path.to_string_lossy().into()),
            Dropped::Source => {
                let source = Source::of(path);
                let (take, arrival) = self.read(&source, Shape::Usual)?;
                if !source.is_take(&self.setup.catalog, &*self.setup.folders.storage) {
                    self.live.scripts.insert(take.sketch.name.clone(), source.path);
                    self.watched = None;
                    return self.go_on_with(take, None);
                }
                self.presets.chosen = Chosen::of(&take, None)?;
                self.watched = Watched::of(source, &self.setup, &self.keeper);
                // A page cannot open the user's file again by itself.
                let arrival = if self.setup.front_end == FrontEnd::Page { Arrival::Fresh } else { arrival };
                self.switch_to_timeline(self.timeline_of(take)?, arrival)
            }
        }
    }

    /// A file with no seed of its own keeps the present one.
    fn read(&mut self, source: &Source, shape: Shape) -> Result<(Take, Arrival)> {
        self.brake.guard(PATIENCE, || {
            let opened = source.open(&self.setup.catalog, shape, &*self.setup.folders.storage)?;
            let arrival = Arrival::of(source, &opened);
            self.outbox.news.extend(opened.warning.map(News::Note));
            let take = if opened.seed_is_fresh { opened.take.with_seed(self.timeline.take.seed)? } else { opened.take };
            Ok((take, arrival))
        })
    }

    /// If the user has edited the take's file, plays their version, and goes on in it if that can be done by adding to it.
    pub(super) fn follow_edit_of_live_take(&mut self) -> Result<()> {
        let Some(edited) = self.keeper.leave_changed_file(&self.timeline) else { return Ok(()) };
        self.watched = Some(Watched::once_live(edited));
        self.reload_watched_take()
    }

    pub(super) fn reload_watched_take(&mut self) -> Result<()> {
        let Some(watched) = &mut self.watched else { return Ok(()) };
        if watched.source.path == self.keeper.path() {
            self.watched = None;
            return Ok(());
        }
        if !watched.has_changed(&*self.setup.folders.storage) {
            return Ok(());
        }
        let Watched { source, was_live, .. } = watched.clone();
        if was_live && self.keeper.has_lost(&source.path) {
            self.watched = None;
            return Ok(());
        }
        let (take, arrival) = self.read(&source, Shape::Usual)?;
        if let Some((edited, earlier)) = take.sketch.bundle().zip(self.timeline.take.sketch.bundle()) {
            edited.follow(earlier);
        }
        let (next, played) = (self.timeline_of(take)?, self.timeline.position());
        let mut note = format!("reloaded {}", source.path.display());
        if was_live {
            note += &format!("; the take as it was played is in {}", self.keeper.path().display());
            self.switch_to_timeline(next, Arrival::Resumed(source.path))?;
            self.timeline.seek(played.max(self.timeline.position()))?;
        } else {
            self.switch_to_timeline(next, arrival)?;
            if self.timeline.length > 1 {
                self.seek(played)?;
            }
        }
        self.outbox.news.push(News::Note(note));
        Ok(())
    }

    /// Lets a script's new code take over, once it has caught up.
    pub(super) fn reload_code(&mut self, now: Instant) -> Result<()> {
        let advanced = self.reloader.advance(&self.timeline, &self.setup, now);
        if self.setup.front_end == FrontEnd::Page {
            // Its editor shows a failure at its line.
            return advanced.ok().flatten().map_or(Ok(()), |next| self.take_over_from_an_edit(next));
        }
        let Some(next) = advanced? else { return Ok(()) };
        if let Some(origin) = next.take.sketch.origin() {
            self.outbox.news.push(News::Note(format!("reloaded {}", origin.path().display())));
        }
        // Both versions are kept for good.
        self.keeper.keep(&self.timeline);
        self.switch_to_timeline(next, Arrival::Fresh)?;
        self.keeper.keep(&self.timeline);
        Ok(())
    }

    /// A page's editor keeps every version of the code, so one take serves for a performance that goes on.
    fn take_over_from_an_edit(&mut self, next: Timeline) -> Result<()> {
        let goes_on = self.reloader.on_edit == OnEdit::Replay && self.timeline.take.sketch.origin().is_some();
        let draft = self.keeper.draft().filter(|_| goes_on);
        self.switch_to_timeline(next, Arrival::Fresh)?;
        if let Some(draft) = draft {
            self.keeper.discard(&draft);
        }
        Ok(())
    }
}
