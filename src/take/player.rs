//! Plays a take, one frame at a time. The window and every export go through here.

use std::sync::Arc;

use super::{Action, Event, Take};
use crate::sketch::frame::Clock;
use crate::sketch::page::{Page, Running};
use crate::sketch::param::Value;
use crate::sketch::shape::Surface;
use crate::{Bounds, Button, Canvas, Frame, Input, Note, Paper, Point, Random, Trace};

/// A sketch part way through a take. A clone is a snapshot.
#[derive(Clone)]
pub struct Player {
    page: Arc<Page>,
    pub sketch: Box<dyn Running>,
    pub values: Vec<Value>,
    /// How many frames have been played, which is also the number of the next.
    pub played: u64,
    pub bounds: Bounds,
    /// The notes of the last frame.
    pub notes: Vec<Note>,
    pub held: Option<Button>,
    pointer: Option<Point>,
    random: Random,
    clock: Clock,
}

impl Player {
    pub fn new(take: &Take) -> Self {
        Self {
            page: Arc::clone(&take.page),
            sketch: (take.page.start)(&take.values),
            values: take.values.clone(),
            played: 0,
            bounds: take.canvas(),
            notes: Vec::new(),
            held: None,
            pointer: None,
            random: Random::new(take.seed.into()),
            clock: Clock::default(),
        }
    }

    /// Applies `events`, which belong to the next frame, and plays that frame.
    pub fn step(&mut self, events: &[Event], paper: &mut dyn Surface) {
        let mut inputs = Vec::new();
        let (mut params_changed, mut restart) = (false, false);
        for event in events {
            match &event.action {
                Action::Set(index, value) if self.values[*index] != *value => {
                    self.values[*index] = value.clone();
                    params_changed = true;
                    restart |= self.page.params[*index].restarts;
                }
                action => self.feel(action, &mut inputs),
            }
        }
        if restart {
            self.sketch = (self.page.start)(&self.values);
            paper.clear();
        } else if params_changed {
            self.sketch.set(&self.values);
        }
        self.notes.clear();
        self.sketch.update(&mut Frame {
            number: self.played,
            bounds: self.bounds,
            inputs: &inputs,
            pointer: self.pointer,
            params_changed,
            random: &mut self.random,
            paper: Paper(Canvas { surface: paper, bounds: self.bounds }),
            clock: &mut self.clock,
            notes: &mut self.notes,
        });
        self.played += 1;
    }

    fn feel(&mut self, action: &Action, inputs: &mut Vec<Input>) {
        let at = match *action {
            Action::Pointer(at) | Action::Press(at, _) | Action::Release(at, _) => self.bounds.at(at.x, at.y),
            Action::Key(key) => return inputs.push(Input::Key(key)),
            Action::Set(..) => return,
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

    /// Plays on until `frames` frames have been played.
    pub fn play_to(&mut self, frames: u64, take: &Take, paper: &mut dyn Surface) {
        while self.played < frames {
            self.step(take.events_at(self.played), paper);
        }
    }

    pub fn draw(&self, stage: &mut dyn Surface) {
        self.sketch.draw(&mut Canvas { surface: stage, bounds: self.bounds });
    }

    /// The last frame, as a line of JSON.
    pub fn trace(&self) -> Vec<u8> {
        let mut trace = Trace::new(self.played.saturating_sub(1));
        self.sketch.trace(&mut trace);
        trace.into_line()
    }
}
