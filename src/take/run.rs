//! Playing a sketch from a program or a test, with no window.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use super::{Action, Event, MOST_NOTCHES, Motions, Player, Take, moving};
use crate::error::{Context, Error, Result, fail};
use crate::io::{Disk, Existing, Storage, files};
use crate::math::{Bounds, Point, Size, point};
use crate::params::{MIDI_MOST, Value};
use crate::sketch::{Button, Color, Definition, Instance, Key, Mark, Shape, Sketch, Style, Surface, Unseen};
use crate::sound::Note;

/// A sketch that you play yourself, a frame at a time: to test it, or to draw it somewhere else.
///
/// ```
#[doc = include_str!("../../templates/sketch.rs")]
///
/// # fn main() -> wanderbook::Result<()> {
/// let mut run = wanderbook::Run::new::<Wanderer>(7)?;
/// run.set("speed", 120)?;
/// run.skip(59)?;
///
/// let played = run.step()?;
/// assert_eq!(played.marks.len(), 2);
/// assert_eq!(run.trace()?["frame"], 59);
/// assert!(run.bounds().contains(run.sketch::<Wanderer>().unwrap().at));
/// # Ok(())
/// # }
/// ```
///
/// What you do to it belongs to the next frame, and goes into its [take](Self::save_take). A panic in the sketch is
/// returned as an error, and so is every step after that.
pub struct Run {
    take: Take,
    player: Player,
    failure: Option<Error>,
}

/// What one frame of a [`Run`] did to the paper, and what it played.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Played {
    /// How much of their strength the marks of all earlier frames lost, from 0 to 1. At 1 they are gone.
    pub fade: f64,
    /// The new marks, from the bottom up.
    pub marks: Vec<Mark>,
    /// The notes that began.
    pub notes: Vec<Note>,
}

impl Surface for Played {
    fn mark(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        self.marks.push(Mark::new(shape, style));
    }

    fn clear(&mut self) {
        self.fade = 1.0;
        self.marks.clear();
    }

    fn fade(&mut self, keep: f64) {
        self.fade = 1.0 - (1.0 - self.fade) * keep;
        self.marks.iter_mut().for_each(|mark| mark.pen.color = mark.pen.color.alpha(keep));
    }
}

impl Run {
    /// The sketch at its defaults, on a square canvas, before its first frame.
    pub fn new<S: Sketch>(seed: u32) -> Result<Self> {
        Self::with_size::<S>(seed, Size::USUAL.width, Size::USUAL.height)
    }

    /// The same on a canvas of another shape, as `--size` gives it.
    pub fn with_size<S: Sketch>(seed: u32, width: u32, height: u32) -> Result<Self> {
        let size = Size::new(width.into(), height.into()).and_then(Size::as_shape).map_err(Error::usage)?;
        Self::of(Take { size, ..Take::with_defaults(&Arc::new(Definition::of::<S>()?), seed)? })
    }

    pub(crate) fn of(take: Take) -> Result<Self> {
        Ok(Self { player: Player::new(&take)?, take, failure: None })
    }

    pub(crate) fn instance(&self) -> &dyn Instance {
        &*self.player.sketch
    }

    pub(crate) fn take(&self) -> &Take {
        &self.take
    }

    /// Goes back to before the first frame, with this seed and the parameters as they are. The inputs are forgotten.
    pub fn restart(&mut self, seed: u32) -> Result<()> {
        *self = Self::of(Take { seed, values: self.values(), motions: self.motions(), ..self.take.without_events() })?;
        Ok(())
    }

    fn motions(&self) -> Motions {
        moving::after(self.player.motions(), self.take.events_at(self.player.played))
    }

    fn values(&self) -> Vec<Value> {
        self.player.values_after(self.take.events_at(self.player.played))
    }

    /// Sets a parameter to a value written as on the command line. Before the first frame, this is what `-p` does.
    pub fn set(&mut self, name: &str, value: impl Display) -> Result<()> {
        self.change(|take| take.set(name, &value.to_string(), &Disk))
    }

    /// Sets the parameters that one of the sketch's presets names.
    pub fn preset(&mut self, name: &str) -> Result<()> {
        self.change(|take| take.apply(take.sketch.preset(name)?, &Disk))
    }

    /// Has a number parameter move, as `--move` does: `run.set_motion("step", "sine 2..8 4s")`.
    pub fn set_motion(&mut self, name: &str, motion: &str) -> Result<()> {
        self.change(|take| take.set_motion(name, motion))
    }

    fn change(&mut self, edit: impl FnOnce(&mut Take) -> Result<()>) -> Result<()> {
        let (before, moved) = (self.values(), self.motions());
        let mut after = Take { values: before.clone(), motions: moved.clone(), ..self.take.without_events() };
        edit(&mut after)?;
        after.check()?;
        if self.player.played == 0 && before == self.take.values && moved == self.take.motions {
            self.player = Player::new(&after)?;
            (self.take.values, self.take.motions) = (after.values, after.motions);
        } else {
            let changed = after.values.into_iter().enumerate().filter(|(index, value)| before[*index] != *value);
            changed.for_each(|(index, value)| self.act(Action::Set(index, value)));
            let moved = self.motions();
            for index in (0..before.len()).filter(|index| moved.get(index) != after.motions.get(index)) {
                self.act(Action::Move(index, after.motions.get(&index).cloned()));
            }
        }
        Ok(())
    }

    /// Moves the pointer to a place on the canvas. With a button down, that is a drag.
    pub fn point_at(&mut self, at: Point) {
        self.act(Action::Pointer(self.fraction(at)));
    }

    /// Puts a button down.
    pub fn press(&mut self, at: Point, button: Button) {
        self.act(Action::Press(self.fraction(at), button));
    }

    /// Lets it come up.
    pub fn release(&mut self, at: Point, button: Button) {
        self.act(Action::Release(self.fraction(at), button));
    }

    /// Presses and releases the left button.
    pub fn click(&mut self, at: Point) {
        self.press(at, Button::Left);
        self.release(at, Button::Left);
    }

    /// Puts a key down. Letters count in lower case, and one that a take cannot hold is ignored, as in the window.
    pub fn key(&mut self, key: Key) {
        Key::from_name(&key.name()).into_iter().for_each(|key| self.act(Action::Key(key)));
    }

    /// Lets it come up.
    pub fn key_up(&mut self, key: Key) {
        Key::from_name(&key.name()).into_iter().for_each(|key| self.act(Action::KeyUp(key)));
    }

    /// Turns the wheel, by notches to the right and down.
    pub fn wheel(&mut self, by: Point) {
        self.act(Action::Wheel(Bounds::default().inset(-MOST_NOTCHES).clamp(by)));
    }

    /// Plays a MIDI note with a `strength` from 0 to 1, or with 0 lets it go. Middle C is 60.
    pub fn note(&mut self, pitch: u8, strength: f64) {
        let velocity = (strength.clamp(0.0, 1.0) * f64::from(MIDI_MOST)).ceil();
        self.act(Action::Note(pitch.min(MIDI_MOST), velocity as u8));
    }

    fn fraction(&self, at: Point) -> Point {
        let (at, size) = (self.bounds().clamp(at), self.bounds().size());
        point(at.x / size.x, at.y / size.y)
    }

    fn act(&mut self, action: Action) {
        let frame = self.player.played;
        self.take.events.insert(self.take.events_before(frame + 1).len(), Event { frame, action });
    }

    /// Plays the next frame.
    pub fn step(&mut self) -> Result<Played> {
        let mut played = Played::default();
        played.notes = self.step_onto(&mut played)?;
        Ok(played)
    }

    /// Plays this many frames without keeping what they draw.
    pub fn skip(&mut self, frames: u64) -> Result<()> {
        (0..frames).try_for_each(|_| self.step_onto(&mut Unseen).map(drop))
    }

    pub(crate) fn step_onto(&mut self, paper: &mut dyn Surface) -> Result<Vec<Note>> {
        if self.failure.is_none() {
            self.failure = self.player.advance(&self.take, paper).err();
        }
        self.failure.clone().map_or_else(|| Ok(std::mem::take(&mut self.player.notes)), Err)
    }

    /// What shows above the paper for the last frame only, from the bottom up.
    pub fn stage(&self) -> Result<Vec<Mark>> {
        let mut stage = Played::default();
        self.player.draw(&mut stage)?;
        Ok(stage.marks)
    }

    /// What a `.jsonl` export would hold for the last frame.
    pub fn trace(&self) -> Result<serde_json::Value> {
        serde_json::from_slice(&self.player.trace()?).context(|| "the trace is not JSON")
    }

    /// The sketch's own struct, once the first frame has made it.
    pub fn sketch<S: Sketch>(&self) -> Option<&S> {
        self.player.sketch.as_sketch()
    }

    /// The colour behind everything.
    pub fn background(&self) -> Color {
        self.player.sketch.background()
    }

    /// The whole canvas.
    pub fn bounds(&self) -> Bounds {
        self.player.bounds
    }

    /// How many frames have been played.
    pub fn frames(&self) -> u64 {
        self.player.played
    }

    /// Writes the frames so far as a take, with copies of its sounds and pictures beside it. It replaces no file.
    pub fn save_take(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, frames) = (path.as_ref(), self.frames().max(1));
        if Disk.stamp(path).is_some() {
            fail!("{} already exists", path.display());
        }
        self.take.copy_files(self.take.events_before(frames), files::folder_of(path), &Disk)?;
        Disk.write(path, self.take.text(frames).as_bytes(), Existing::Keep)
    }
}
