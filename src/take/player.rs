//! Plays a take, one frame at a time. The window and every export go through here.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Action, Event, Motions, Take, moving};
use crate::error::{Context, Result};
use crate::math::{Bounds, Point, Random, point};
use crate::params::motion::Moment;
use crate::params::{Motion, TakeFormat, Value};
use crate::sketch::{
    Button, Canvas, Definition, Frame, Input, Instance, Key, Pace, Paper, ScriptRequest, Surface, Trace,
};
use crate::sound::{Cue, Music, Note};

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
        let (mut inputs, mut last_pointer) = (Vec::new(), self.pointer);
        let (mut params_changed, mut restart) = (false, false);
        // In format 1, a restart goes on with the same randomness, clock and pointer.
        let starts_afresh = take.format >= TakeFormat::Two;
        for event in take.events_at(self.played) {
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
                action => self.take_input(action, &mut inputs),
            }
        }
        if restart && starts_afresh {
            (self.random, self.pace) = (Random::new(take.seed.into()), Pace::default());
            (self.began, params_changed) = (self.played, false);
        }
        let music = take.song().map(|song| song.music(self.played)).unwrap_or_default();
        params_changed |= self.move_on(take.seed, music);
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
            music,
            random: &mut self.random,
            paper: Paper(Canvas::new(&paper, self.bounds)),
            song: take.song(),
            pace: &mut self.pace,
            notes: &mut self.notes,
            requests: &mut self.requests,
        })
    }

    /// Gives the moving parameters their values for this frame, and says whether any has changed.
    fn move_on(&mut self, seed: u32, music: Music) -> bool {
        let (at, size) = (self.pointer.unwrap_or(self.bounds.center()), self.bounds.size());
        let mut has_changed = false;
        for (&index, (motion, since)) in &self.moving {
            let (frame, age) = (self.played - self.began, self.played - self.began.max(*since));
            let moment = Moment { frame, age, pointer: point(at.x / size.x, at.y / size.y), music: music.all(), seed };
            let param = &self.definition.params[index];
            let value = moving::value(param, motion.at(&moment, &param.name));
            has_changed |= std::mem::replace(&mut self.values[index], value) != self.values[index];
        }
        has_changed
    }

    pub fn motions(&self) -> Motions {
        self.moving.iter().map(|(&index, (motion, _))| (index, Arc::clone(motion))).collect()
    }

    /// Where the song was as the last frame began.
    pub fn cue(&self, take: &Take) -> Option<Cue> {
        Some(Cue(take.song()?.clone(), self.played.checked_sub(1)?))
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
            Action::Set(..) | Action::Move(..) => return,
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
        Canvas::on(stage, self.bounds, |mut stage| self.sketch.draw(&mut stage))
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
