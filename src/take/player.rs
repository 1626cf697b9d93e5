//! Plays a take, one frame at a time. The window and every export go through here.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Action, Event, LiveState, Motions, Take, moving};
use crate::error::{Context, Result};
use crate::math::{Bounds, Point, Random, point};
use crate::params::motion::{Moment, pulse};
use crate::params::{Knob, MIDI_MOST, Motion, TakeFormat, Value};
use crate::sketch::{
    Button, Canvas, Color, Definition, Frame, Input, Instance, Key, Pace, Paper, ScriptRequest, Surface, Trace,
};
use crate::sound::{Audible, Cue, Music, Note};

/// A sketch part way through a take.
pub struct Player {
    definition: Arc<Definition>,
    pub sketch: Box<dyn Instance>,
    pub values: Vec<Value>,
    /// By parameter: how it moves, and since which frame.
    moving: BTreeMap<usize, (Arc<Motion>, u64)>,
    /// How many frames have been played, which is also the number of the next.
    pub played: u64,
    /// The frame that the sketch knows as 0.
    began: u64,
    pub bounds: Bounds,
    /// The notes of the last frame.
    pub notes: Vec<Note>,
    /// What a script asked for in the last frame.
    pub requests: Vec<ScriptRequest>,
    pub held: Option<Button>,
    pub keys: Vec<Key>,
    pub live: LiveState,
    pointer: Option<Point>,
    random: Random,
    pace: Pace,
}

impl Player {
    pub fn new(take: &Take) -> Result<Self> {
        Ok(Self {
            definition: Arc::clone(&take.sketch),
            sketch: take.sketch.factory.start(take.start(), &take.values)?,
            values: take.values.clone(),
            moving: take.motions.iter().map(|(&index, motion)| (index, (Arc::clone(motion), 0))).collect(),
            played: 0,
            began: 0,
            bounds: take.canvas(),
            notes: Vec::new(),
            requests: Vec::new(),
            held: None,
            keys: Vec::new(),
            live: LiveState::at_start_of(take),
            pointer: None,
            random: Random::new(take.seed.into()),
            pace: Pace::default(),
        })
    }

    /// A player that goes on exactly as this one would, if the sketch can be copied.
    pub fn snapshot(&self) -> Option<Self> {
        Some(Self {
            definition: Arc::clone(&self.definition),
            sketch: self.sketch.snapshot()?,
            values: self.values.clone(),
            moving: self.moving.clone(),
            notes: Vec::new(),
            requests: Vec::new(),
            keys: self.keys.clone(),
            random: self.random.clone(),
            pace: self.pace.clone(),
            ..*self
        })
    }

    /// Plays the take's next frame. After a failure it cannot go on.
    pub fn advance(&mut self, take: &Take, paper: &mut dyn Surface) -> Result<()> {
        self.play(take, paper).context(|| format!("frame {}", self.played))?;
        self.played += 1;
        Ok(())
    }

    fn play(&mut self, take: &Take, paper: &mut dyn Surface) -> Result<()> {
        let (mut inputs, mut turns, mut last_pointer) = (Vec::new(), Vec::new(), self.pointer);
        let (mut params_changed, mut restart) = (false, false);
        // In format 1, a restart goes on with the same randomness, clock and pointer.
        let starts_afresh = take.format >= TakeFormat::Two;
        self.moving.retain(|_, (motion, since)| !motion.is_over(self.played - self.began.max(*since)));
        for event in take.events_at(self.played) {
            self.live.follow(event);
            if let Action::Set(index, _) | Action::Move(index, None) = &event.action {
                self.moving.remove(index);
            }
            match &event.action {
                Action::Move(index, Some(motion)) => {
                    drop(self.moving.insert(*index, (Arc::clone(motion), self.played)))
                }
                Action::Set(index, value) if self.values[*index] != *value => {
                    self.values[*index] = value.clone();
                    params_changed = true;
                    restart |= self.definition.params[*index].restarts;
                    if starts_afresh && self.definition.params[*index].restarts {
                        (self.pointer, last_pointer, self.held) = (None, None, None);
                        self.keys.clear();
                        inputs.clear();
                    }
                }
                Action::Turn(turned) => turns.extend_from_slice(turned),
                action => self.take_input(action, &mut inputs),
            }
        }
        if restart && starts_afresh {
            (self.random, self.pace) = (Random::new(take.seed.into()), Pace::default());
            (self.began, params_changed) = (self.played, false);
        }
        let (music, audible) = self.hear(take);
        params_changed |= self.move_on(take, music, &turns);
        if restart {
            self.sketch = self.definition.factory.start(take.start(), &self.values)?;
            paper.clear();
        } else if params_changed {
            self.sketch.set(&self.values)?;
        }
        self.notes.clear();
        self.requests.clear();
        paper.background(self.sketch.background());
        let paper = RefCell::new(paper as &mut dyn Surface);
        self.sketch.update(&mut Frame {
            number: self.played - self.began,
            bounds: self.bounds,
            inputs: &inputs,
            pointer: self.pointer,
            last_pointer,
            button: self.held,
            keys: &self.keys,
            params_changed,
            music: music.unwrap_or_default(),
            random: &mut self.random,
            paper: Paper(Canvas::new(&paper, self.bounds)),
            audible,
            pace: &mut self.pace,
            notes: &mut self.notes,
            requests: &mut self.requests,
        })
    }

    /// The room's levels come before the song's, since the song may be only a recording of that room.
    fn hear(&self, take: &Take) -> (Option<Music>, Audible) {
        match (self.live.heard.map(Music::of), take.song()) {
            (Some(room), _) => (Some(room), Audible::Room(room)),
            (None, Some(song)) => {
                (Some(song.music(take.song_from + self.played)), Audible::Song(song.clone(), take.song_from))
            }
            (None, None) => (None, Audible::Nothing),
        }
    }

    /// Gives the moving parameters their values for this frame, and says whether any has changed.
    fn move_on(&mut self, take: &Take, music: Option<Music>, turns: &[(Knob, f64)]) -> bool {
        let (at, size) = (self.pointer.unwrap_or(self.bounds.center()), self.bounds.size());
        let (pointer, beats) = (point(at.x / size.x, at.y / size.y), self.live.beats_at(self.played));
        let music = match music {
            Some(music) => music.all(),
            None if take.format < TakeFormat::Three => [0.0; 4],
            // A drummer stands in: the bass on each beat, the middle on two and four, and the treble twice a beat.
            None => [beats, beats, (beats + 1.0) / 2.0, 2.0 * beats].map(pulse),
        };
        let mut has_changed = false;
        for (&index, (motion, since)) in &self.moving {
            let (frame, age) = (self.played - self.began, self.played - self.began.max(*since));
            let moment = Moment { frame, age, beats, pointer, music, turns, seed: take.seed };
            let param = &self.definition.params[index];
            let Some(number) = motion.at(&moment, &param.name) else { continue };
            let value = moving::value(param, number);
            has_changed |= std::mem::replace(&mut self.values[index], value) != self.values[index];
        }
        has_changed
    }

    pub fn motions(&self) -> Motions {
        self.moving.iter().map(|(&index, (motion, _))| (index, Arc::clone(motion))).collect()
    }

    /// Where the song was as the last frame began.
    pub fn cue(&self, take: &Take) -> Option<Cue> {
        Some(Cue(take.song()?.clone(), take.song_from + self.played.checked_sub(1)?))
    }

    fn take_input(&mut self, action: &Action, inputs: &mut Vec<Input>) {
        let at = match *action {
            Action::Pointer(at) | Action::Press(at, _) | Action::Release(at, _) => self.bounds.at(at.x, at.y),
            Action::Key(key) => {
                self.keys.retain(|&down| down != key);
                self.keys.push(key);
                return inputs.push(Input::Key(key));
            }
            Action::KeyUp(key) => {
                self.keys.retain(|&down| down != key);
                return inputs.push(Input::KeyUp(key));
            }
            Action::Wheel(by) => return inputs.push(Input::Wheel(by)),
            Action::Note(pitch, 0) => return inputs.push(Input::NoteUp(pitch)),
            Action::Note(pitch, velocity) => {
                return inputs.push(Input::Note(pitch, f64::from(velocity) / f64::from(MIDI_MOST)));
            }
            _ => return,
        };
        let from = self.pointer.replace(at).filter(|&from| from != at);
        match (action, from.zip(self.held)) {
            (&Action::Press(_, button), _) => {
                self.held = Some(button);
                inputs.push(Input::Press(at, button));
            }
            (&Action::Release(_, button), _) => {
                self.held = None;
                inputs.push(Input::Release(at, button));
            }
            (_, Some((from, button))) => inputs.push(Input::Drag(from, at, button)),
            _ => {}
        }
    }

    /// The parameters as they will be once these events have happened.
    pub fn values_after(&self, events: &[Event]) -> Vec<Value> {
        let mut values = self.values.clone();
        for event in events {
            if let Action::Set(index, value) = &event.action {
                values[*index] = value.clone();
            }
        }
        values
    }

    pub fn draw(&self, stage: &mut dyn Surface) -> Result<()> {
        stage.background(self.sketch.background());
        Canvas::on(stage, self.bounds, |mut stage| self.sketch.draw(&mut stage))?;
        if self.darkness() > 0.0 {
            // A bleed shows more than the canvas.
            let everywhere = self.bounds.inset(-self.bounds.size().length());
            let black = Color::BLACK.alpha(self.darkness()).fill().unplotted();
            Canvas::on(stage, self.bounds, |stage| stage.rect(everywhere, black));
        }
        Ok(())
    }

    /// A colour beside the canvas, as far as it has faded to black with that.
    pub fn darkened(&self, color: Color) -> Color {
        Color { rgb: color.rgb.map(|part| (f64::from(part) * (1.0 - self.darkness())).round() as u8), ..color }
    }

    /// How far the last frame had faded to black, from 0 to 1.
    fn darkness(&self) -> f64 {
        self.live.darkness_at(self.played)
    }

    /// The last frame, as a line of JSON.
    pub fn trace(&self) -> Result<Vec<u8>> {
        let mut trace = Trace::new(self.played.saturating_sub(1));
        self.sketch.trace(&mut trace)?;
        let number = |&index: &usize| {
            let value: serde_json::Number = self.values[index].to_string().parse().ok()?;
            Some((&self.definition.params[index].name, value))
        };
        if !self.moving.is_empty() {
            trace.put("moving", self.moving.keys().filter_map(number).collect::<BTreeMap<_, _>>());
        }
        Ok(trace.into_line())
    }
}
