//! What a session does in a live set: keeping time, listening, and changing without stopping.

use std::sync::Arc;

use super::live::{Backing, RoomSound};
use super::messages::{Command, LiveField, News};
use super::panel::Numbers;
use super::presets::Chosen;
use super::wiring::Wiring;
use super::{Playback, Session};
use crate::error::{Context, Result, fail};
use crate::math::time::BEATS_IN_A_BAR;
use crate::params::{Kind, Motion, Value};
use crate::sketch::Key;
use crate::take::{Action, BPMS, Motions};

/// In seconds.
const GLIDING: f64 = 2.0;
/// The section of the parameters that a glide leaves alone, so that a sketch does not start playing over the music.
const SOUND: &str = "sound";

impl Session {
    pub(super) fn enter_live(&mut self, field: LiveField, text: &str) -> Result<()> {
        let wiring = &mut self.setup.wiring;
        match field {
            LiveField::Sketch => self.change_sketch(text)?,
            LiveField::Bpm => self.act(Action::Bpm(Numbers::within(BPMS).read(text)?))?,
            LiveField::Bars => self.mark_bars(Numbers::within(1.0..=1000.0).read(text)?)?,
            LiveField::Midi => wiring.has_midi = text == "true",
            LiveField::Listen => wiring.listens = text == "true",
            LiveField::Gain => wiring.gain = Numbers::within(Wiring::GAINS).read(text)?,
            LiveField::Smoothing => wiring.smoothing = Numbers::within(Wiring::SMOOTHINGS).read(text)?,
        }
        Ok(())
    }

    /// What a key does in a live set, unless it is the sketch's.
    pub(super) fn live_command(&self, key: Key) -> Option<Command> {
        let sketch = &self.timeline.take.sketch;
        let is_live = sketch.has_live_keys || self.setup.wiring.has_any() || self.timeline.live().bpm.is_some();
        match key {
            _ if !is_live || sketch.claimed_keys().contains(&key) => None,
            Key::Letter('t') => Some(Command::Tap),
            Key::Letter('b') => Some(Command::ToggleBlack),
            Key::Letter(digit) => Some(Command::Glide { preset: digit.to_digit(10)? as usize }),
            _ => None,
        }
    }

    pub(super) fn tap(&mut self) -> Result<()> {
        let now = self.timeline.position();
        self.live.taps.tap(now, self.timeline.live().beats_at(now)).into_iter().try_for_each(|action| self.act(action))
    }

    pub(super) fn toggle_black(&mut self) -> Result<()> {
        self.act(Action::Black(!self.timeline.live().is_black))
    }

    /// Marks a clip of so many bars: from its start if that is marked, and otherwise up to this moment.
    fn mark_bars(&mut self, bars: f64) -> Result<()> {
        let (frames, now) = (self.timeline.live().frames_in(bars * BEATS_IN_A_BAR), self.timeline.position());
        let start = self.timeline.clip.start.unwrap_or(now.saturating_sub(frames));
        if start + frames > self.timeline.length {
            fail!("the take is not long enough for that yet");
        }
        (self.timeline.clip.start, self.timeline.clip.end) = (Some(start), Some(start + frames));
        Ok(())
    }

    /// The motions that follow a song, the tempo or a knob, and that did not come with the preset.
    fn mapped_motions(&self) -> Motions {
        let mut motions = self.timeline.motions();
        motions.retain(|index, motion| motion.is_mapping() && self.presets.chosen.motions.get(index) != Some(motion));
        motions
    }

    pub(super) fn backing(&self) -> Backing {
        Backing::of(&self.timeline, self.mapped_motions(), &self.live.mappings)
    }

    /// Goes to the preset at this place in the menu, within the take. Numbers glide there, unless the sketch must restart.
    pub(super) fn glide_to_preset(&mut self, place: usize) -> Result<()> {
        let sketch = Arc::clone(&self.timeline.take.sketch);
        let Some(name) = self.presets.entries(&sketch).into_iter().nth(place).map(|entry| entry.value) else {
            return Ok(());
        };
        let (mut preset, title) = self.preset_called(&name)?;
        if !Arc::ptr_eq(&preset.sketch, &sketch) {
            preset = preset.ported_to(&sketch)?;
        }
        let (values, motions, mapped) = (self.timeline.values(), self.timeline.motions(), self.mapped_motions());
        let is_sound = |index: usize| sketch.params[index].showing.section.as_deref() == Some(SOUND);
        let is_left = |index: usize| is_sound(index) || matches!(sketch.params[index].kind, Kind::Button);
        for index in (0..values.len()).filter(|&index| is_left(index)) {
            preset.values[index] = values[index].clone();
        }
        let changed: Vec<usize> =
            (0..values.len()).filter(|&index| !is_left(index) && !mapped.contains_key(&index)).collect();
        let mut goal = values.clone();
        changed.iter().for_each(|&index| goal[index] = preset.values[index].clone());
        sketch.factory.check(&goal).context(|| "this preset does not go with what is mapped")?;

        let restarts = changed.iter().any(|&index| sketch.params[index].restarts && goal[index] != values[index]);
        for index in changed {
            let action = match (preset.motions.get(&index), &values[index], &goal[index]) {
                (Some(motion), ..) => Action::Move(index, Some(Arc::clone(motion))),
                (None, from, to) if from == to && !motions.contains_key(&index) => continue,
                (None, &Value::Number(from), &Value::Number(to)) if !restarts && sketch.params[index].can_move() => {
                    Action::Move(index, Some(Motion::Glide { ends: [from, to], seconds: GLIDING }.into()))
                }
                (None, _, to) => Action::Set(index, to.clone()),
            };
            self.act(action)?;
        }
        self.presets.chosen = Chosen::new(title, &preset);
        Ok(())
    }

    /// Puts the room's levels into the take, for the next frame.
    pub(super) fn listen(&mut self, samples: &[f32], sample_rate: u32) {
        let wiring = self.setup.wiring;
        let heard = wiring.listens.then(|| self.live.listener.hear(samples, sample_rate, &wiring));
        if self.playback != Playback::Playing || self.timeline.is_replaying() {
            return;
        }
        if heard != self.timeline.live().heard {
            self.timeline.push(Action::Heard(heard));
        }
        if heard.is_some()
            && wiring.keeps_sound
            && let Err(error) = self.keep_sound(samples, sample_rate)
        {
            self.setup.wiring.keeps_sound = false;
            self.outbox.news.push(News::Note(format!("warning: no more of the room's sound is kept: {error}")));
        }
    }

    fn keep_sound(&mut self, samples: &[f32], sample_rate: u32) -> Result<()> {
        let (take, folders) = (&self.timeline.take, &self.setup.folders);
        if self.live.room_sound.is_none() && !samples.is_empty() {
            if take.song.is_some() {
                fail!("this take has a song already");
            }
            let path = folders.saved.join(format!("{}-{}-room.wav", take.sketch.name, take.seed));
            self.live.room_sound =
                Some(RoomSound::start(folders.storage.unused(&path), sample_rate, &folders.storage)?);
        }
        let Some(sound) = &mut self.live.room_sound else { return Ok(()) };
        let was_chopped = sound.is_chopped();
        sound.add(self.timeline.position(), samples)?;
        if sound.is_chopped() && !was_chopped {
            let warning = "warning: the sketch is not keeping up, so the take's sound is cut to fit it";
            self.outbox.news.push(News::Note(format!("{warning}; all of it is in {}", sound.path.display())));
        }
        Ok(())
    }

    /// Makes the room's sound the song in the take's file, and says whether it is safely there.
    fn write_room_sound(&mut self) -> bool {
        let Some(sound) = &mut self.live.room_sound else { return false };
        match sound.as_song() {
            Ok(song) => self.timeline.take.song = Some(song),
            Err(error) => self.report(Err(error)),
        }
        self.keeper.keep_up_exactly(&self.timeline);
        self.timeline.take.song.take().is_some()
            && self.keeper.trouble().is_none()
            && self.keeper.viewed_source().is_none()
    }

    /// Call as a take ends. The sound's own file goes, unless it has more than the take has.
    pub(super) fn end_room_sound(&mut self) {
        let is_in_the_take = self.write_room_sound();
        match self.live.room_sound.take() {
            Some(sound) if is_in_the_take && !sound.is_chopped() => {
                drop(self.setup.folders.storage.remove(&sound.path))
            }
            Some(sound) => self.outbox.news.push(News::Saved(sound.path)),
            None => {}
        }
    }

    /// Starts a new take at this moment. It has the room's sound up to here, and the old one has all of it.
    pub(super) fn branch(&mut self) {
        self.write_room_sound();
        self.keeper.branch(&mut self.timeline);
        if let Some(sound) = &mut self.live.room_sound {
            sound.go_back_to(self.timeline.position());
        }
    }
}
