//! What a session does for each command.

use std::sync::Arc;

use super::clip::Clip;
use super::input::takes_over;
use super::messages::{
    Command, FORGET, Field, Gesture, LEARN, Learner, MotionField, MouseButton, News, Place, Refusal,
};
use super::panel::{enter_save_choice, entered_motion, entered_value};
use super::presets::Chosen;
use super::save_choices::{SaveChoices, SaveKind};
use super::setup::FrontEnd;
use super::watched::Watched;
use super::{Playback, Session};
use crate::error::{Context, Error, Result};
use crate::math::{Point, Size, fresh_seed, point, seed_from, seed_warning};
use crate::params::{FileKind, Given, Loader, Motion, TakeFormat, Value};
use crate::sketch::{Button, Definition, Key};
use crate::sound::Sound;
use crate::take::{Action, MOST_NOTCHES, Source};

impl Session {
    pub fn obey(&mut self, command: Command) {
        // What the user does after saving an edit belongs to the edited take.
        if !command.comes_in_streams() {
            let followed = self.follow_edit_of_live_take();
            self.report(followed);
        }
        if command.needs_the_moment() {
            self.show_what_was_done();
        }
        if !command.is_in_passing() {
            self.refusal = None;
        }
        self.outbox.has_new_picture |= !matches!(command, Command::Gesture { .. } | Command::Midi { .. });
        let outcome = self.try_to_obey(command);
        self.report(outcome);
        self.keep_wall_up();
        self.outbox.obeyed += 1;
    }

    fn try_to_obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Gesture { gesture } => {
                let Some(action) = action_of(gesture, &self.timeline.take.sketch) else { return Ok(()) };
                match action {
                    Action::Key(key) if let Some(command) = self.live_command(key) => self.try_to_obey(command)?,
                    action => self.act(action)?,
                }
            }
            Command::Midi { bytes } => self.live.arrivals.add_midi(&bytes),
            Command::MidiDevices { names } => self.live.devices = names,
            Command::RestoreKnobs { text } => self.restore_knobs(&text)?,
            Command::Tap => self.tap()?,
            Command::ToggleBlack => self.toggle_black()?,
            Command::Glide { preset } => self.glide_to_preset(preset)?,
            Command::Enter { field, text } => self.enter_or_refuse(field, text)?,
            Command::Recorded { index, wav } => self.set_recording(index, wav)?,
            Command::Open { path } => self.open(&path)?,
            Command::MarkClip { edge, at } => {
                let at = at.unwrap_or(self.timeline.position());
                self.timeline.clip.set(edge, at.min(self.timeline.length));
            }
            Command::ClearClip => self.timeline.clip = Clip::default(),
            Command::ResetParams => self.reset_params()?,
            Command::TogglePause if self.playback == Playback::Playing => self.playback = Playback::Paused,
            Command::TogglePause => self.playback = Playback::Playing,
            Command::OneFrame => {
                self.playback = Playback::Paused;
                self.play_frame();
            }
            Command::Seek { frames } => self.seek(frames)?,
            Command::Restart => self.switch_to(self.timeline.afresh())?,
            Command::NewSeed => self.restart_with(fresh_seed())?,
            Command::Choose { step } => self.choose_among_seeds(step)?,
            Command::Resize { width, height } => {
                self.setup.room = Size::new(width.into(), height.into()).map_err(Error::usage)?;
                self.timeline.resize(self.setup.room)?;
            }
            Command::Save => self.export(&self.exports.choices.clone())?,
            Command::SavePicture => self.export(&SaveChoices::plain(SaveKind::Png))?,
            Command::SaveKeepsake => self.exports.save_keepsake(&self.timeline)?,
            Command::SavePreset => self.save_preset()?,
            Command::ToggleRecording if self.exports.is_recording() => self.exports.stop_recording(),
            Command::ToggleRecording => self.start_recording()?,
            Command::Cancel { path } => self.exports.cancel(&path),
        }
        Ok(())
    }

    fn enter_or_refuse(&mut self, field: Field, text: String) -> Result<()> {
        let Err(error) = self.enter(field, text.clone()) else { return Ok(()) };
        self.refusal = Some(Refusal { field, text, error: error.clone() });
        // The panel says why. The window's terminal is told too.
        if self.setup.front_end == FrontEnd::Window { Err(error) } else { Ok(()) }
    }

    fn enter(&mut self, field: Field, text: String) -> Result<()> {
        let sketch = Arc::clone(&self.timeline.take.sketch);
        match field {
            Field::Seed => {
                self.outbox.news.extend(seed_warning(&text).map(News::Note));
                self.restart_with(seed_from(&text))?;
            }
            Field::Preset => self.start_preset(&text)?,
            Field::PresetName => self.presets.next_name = text,
            Field::Shape => self.reshape(text.parse().and_then(Size::as_shape).map_err(Error::usage)?)?,
            Field::Song => self.set_song((!text.is_empty()).then(|| text.as_ref()))?,
            Field::OnEdit => self.reloader.on_edit = text.parse()?,
            Field::Save(field) => {
                enter_save_choice(&mut self.exports.choices, field, &text, &*self.setup.folders.storage)?
            }
            Field::Wall(field) => self.enter_for_wall(field, &text)?,
            Field::Live(field) => self.enter_live(field, &text)?,
            Field::Knob(learner) if text == LEARN => self.start_learning(learner),
            Field::Knob(learner) => self.forget_knob(learner)?,
            Field::Motion(index, MotionField::Kind) if text == LEARN || text == FORGET => {
                self.enter(Field::Knob(Learner::Param(index)), text)?;
            }
            // It was meant for a sketch that another has replaced meanwhile.
            Field::Param(index, _) | Field::Motion(index, _) if index >= sketch.params.len() => {}
            Field::Param(index, field) => {
                let text = entered_value(&sketch.params[index], &self.timeline.values()[index], field, text)?;
                self.set_as_text(index, text)?;
            }
            Field::Motion(index, field) => {
                let (value, present) = (&self.timeline.values()[index], self.motion_shown(index));
                self.choose_motion(
                    index,
                    entered_motion(&sketch.params[index], value, present.as_ref(), field, &text)?,
                )?;
            }
        }
        Ok(())
    }

    /// Acting in the past starts a new take.
    pub(super) fn act(&mut self, action: Action) -> Result<()> {
        if takes_over(&action) && self.timeline.is_replaying() {
            self.branch();
        }
        self.make_room_in_pause(&action)?;
        self.input.record(action, &mut self.timeline);
        self.keeper.keep_up(&self.timeline);
        Ok(())
    }

    /// `text` is what `-p` would be given.
    pub(super) fn set_as_text(&mut self, index: usize, text: String) -> Result<()> {
        let param = &self.timeline.take.sketch.params[index];
        let value = param.accept(&Given::Text(text), &mut Loader::new(&*self.setup.folders.storage))?;
        self.set(index, value)
    }

    fn set(&mut self, index: usize, value: Value) -> Result<()> {
        let mut values = self.timeline.values();
        if values[index] == value && !self.timeline.motions().contains_key(&index) {
            return Ok(());
        }
        values[index] = value.clone();
        self.timeline.take.sketch.factory.check(&values)?;
        self.act(Action::Set(index, value))
    }

    fn set_recording(&mut self, index: usize, wav: Vec<u8>) -> Result<()> {
        if !self.timeline.take.sketch.params.get(index).is_some_and(|param| param.kind.is_file_of::<Sound>()) {
            return Ok(());
        }
        let recording = FileKind::of::<Sound>().load("your voice", (wav, "wav"), TakeFormat::NEWEST);
        self.set(index, Value::File(recording.context(|| "the recording")?))
    }

    pub(super) fn set_motion(&mut self, index: usize, motion: Option<Motion>) -> Result<()> {
        let motion = motion.map(Arc::new);
        if motion.as_ref() == self.timeline.motions().get(&index) {
            return Ok(());
        }
        if let Some(motion) = &motion {
            self.timeline.take.check_motion(index, motion, &self.timeline.values())?;
        }
        self.act(Action::Move(index, motion))
    }

    fn reset_params(&mut self) -> Result<()> {
        let defaults = self.timeline.take.as_preset(None)?;
        self.presets.chosen = Chosen::new(None, &defaults);
        for (index, value) in defaults.values.into_iter().enumerate() {
            self.set(index, value)?;
        }
        Ok(())
    }

    pub(super) fn seek(&mut self, frames: u64) -> Result<()> {
        self.exports.stop_recording();
        self.save_take();
        self.timeline.seek(frames.min(self.timeline.length).max(1))
    }

    fn export(&mut self, choices: &SaveChoices) -> Result<()> {
        self.exports.export(choices, &self.timeline)?;
        self.keeper.keep(&self.timeline);
        Ok(())
    }

    /// Records from the clip's start if it has one, and otherwise from now.
    pub(super) fn start_recording(&mut self) -> Result<()> {
        let Clip { start, end } = self.timeline.clip;
        let is_past_the_end = end.is_some_and(|end| end <= self.timeline.position());
        if start.is_some() || is_past_the_end {
            self.seek(start.unwrap_or(0) + 1)?;
            self.playback = Playback::Playing;
        }
        self.keeper.keep(&self.timeline);
        self.exports.start_recording(&self.timeline)
    }

    fn save_preset(&mut self) -> Result<()> {
        let path = self.presets.save(self.timeline.afresh())?;
        self.outbox.news.push(News::Saved(path.clone()));
        // Following such a preset's file would bring back the code that it holds.
        if !self.timeline.take.sketch.travels_with_its_take() {
            self.watched = Watched::of(Source::of(path), &self.setup, &self.keeper);
        }
        Ok(())
    }
}

/// `None` for a key that the sketch has no use for.
fn action_of(gesture: Gesture, sketch: &Definition) -> Option<Action> {
    let on_canvas = |[x, y]: Place| -> Point { point(x.clamp(0.0, 1.0), y.clamp(0.0, 1.0)) };
    let button = |button: MouseButton| if button == MouseButton::Left { Button::Left } else { Button::Right };
    let key =
        |name: &str| Key::from_name(name).filter(|key| !key.must_be_claimed() || sketch.claimed_keys().contains(key));
    Some(match gesture {
        Gesture::Pointer(at) => Action::Pointer(on_canvas(at)),
        Gesture::Press(at, which) => Action::Press(on_canvas(at), button(which)),
        Gesture::Release(at, which) => Action::Release(on_canvas(at), button(which)),
        Gesture::Key(name) => Action::Key(key(&name)?),
        Gesture::KeyUp(name) => Action::KeyUp(key(&name)?),
        Gesture::Wheel(notches) => {
            let [x, y] = notches.map(|part| part.clamp(-MOST_NOTCHES, MOST_NOTCHES));
            Action::Wheel(point(x, y))
        }
    })
}
