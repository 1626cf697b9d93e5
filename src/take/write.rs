//! A take as text.

use std::fmt::Write;
use std::path::Path;
use std::sync::Arc;

use super::script::{file_text, script_text};
use super::{Action, Event, Take, live_events};
use crate::error::Result;
use crate::io::{Storage, quoted};
use crate::params::motion::STILL;
use crate::params::{Bundle, Kept, Kind, Loaded, Motion, Param, Value};
use crate::sketch::Button;

impl Take {
    /// Everything above the events.
    pub fn heading(&self, frames: Option<u64>) -> String {
        self.heading_without(frames, &[])
    }

    /// The same, but for the parameters that have these values.
    pub fn heading_without(&self, frames: Option<u64>, defaults: &[Value]) -> String {
        let frames = frames.map(|frames| format!("frames = {frames}\n")).unwrap_or_default();
        let (name, seed, size) = (quoted(&self.sketch.name), self.seed, self.size);
        let listed = (0..self.values.len()).filter(|&index| defaults.get(index) != Some(&self.values[index]));
        let params: String =
            listed.map(|index| assignment(&self.sketch.params[index], &self.values[index]) + "\n").collect();
        let (script, files) = self.sketch.script.as_ref().map_or_else(Default::default, |script| {
            let files: String = script.bundle.files().iter().map(|file| file_text(file) + "\n").collect();
            (script_text(script), format!("\n[files]\n{files}"))
        });
        let song = self.song.as_ref().map(|song| format!("song = {}\n", file_value(song))).unwrap_or_default();
        let song_from = if self.song_from > 0 { format!("song_from = {}\n", self.song_from) } else { String::new() };
        let bpm = self.bpm.map(|bpm| format!("bpm = {bpm}\n")).unwrap_or_default();
        let motions: String = self
            .motions
            .iter()
            .map(|(&index, motion)| movement(&self.sketch.params[index], Some(motion)) + "\n")
            .collect();
        let motions = if motions.is_empty() { motions } else { format!("\n[motion]\n{motions}") };
        format!(
            "format = {}\nsketch = {name}\n{script}seed = {seed}\n{frames}size = [{}, {}]\n{song}{song_from}{bpm}\n[params]\n{params}{motions}{files}",
            self.format as u8, size.width, size.height
        )
    }

    pub fn events_text(&self, events: &[Event]) -> String {
        let mut text = String::new();
        for event in events {
            text.push_str(&Self::marker(event.frame));
            // The button comes first, so that an event cut short cannot pass for a left click.
            if let Action::Press(_, Button::Right) | Action::Release(_, Button::Right) = event.action {
                text.push_str("button = \"right\"\n");
            }
            let written = match &event.action {
                Action::Pointer(at) => writeln!(text, "pointer = [{:?}, {:?}]", at.x, at.y),
                Action::Press(at, _) => writeln!(text, "press = [{:?}, {:?}]", at.x, at.y),
                Action::Release(at, _) => writeln!(text, "release = [{:?}, {:?}]", at.x, at.y),
                Action::Key(key) => writeln!(text, "key = {}", quoted(&key.name())),
                Action::KeyUp(key) => writeln!(text, "key_up = {}", quoted(&key.name())),
                Action::Wheel(by) => writeln!(text, "wheel = [{:?}, {:?}]", by.x, by.y),
                Action::Move(index, motion) => {
                    writeln!(text, "move = {{ {} }}", movement(&self.sketch.params[*index], motion.as_deref()))
                }
                Action::Set(index, value) => {
                    writeln!(text, "set = {{ {} }}", assignment(&self.sketch.params[*index], value))
                }
                Action::Turn(turns) => writeln!(text, "{}", live_events::turns_text(turns)),
                Action::Note(pitch, velocity) => writeln!(text, "note = [{pitch}, {velocity}]"),
                Action::Heard(Some(levels)) => writeln!(text, "heard = {levels:?}"),
                Action::Heard(None) => writeln!(text, "heard = []"),
                Action::Bpm(bpm) => writeln!(text, "bpm = {bpm}"),
                Action::Beat(beats) => writeln!(text, "beat = {beats}"),
                Action::Black(is_black) => writeln!(text, "black = {is_black}"),
            };
            written.expect("a string takes any text");
        }
        text
    }

    /// An event that only says that the take lasted through this frame.
    pub fn marker(frame: u64) -> String {
        format!("\n[[event]]\nframe = {frame}\n")
    }

    /// An event that gives the take its song, after the heading has been written.
    pub fn song_event(frame: u64, song: &Loaded) -> String {
        format!("{}song = {}\n{}", Self::marker(frame), file_value(song), song.label_line())
    }

    /// The marker that makes a take last for `length` frames.
    pub fn end_marker(length: u64) -> String {
        length.checked_sub(1).map(Self::marker).unwrap_or_default()
    }

    /// The whole text of the first `frames` frames.
    pub fn text(&self, frames: u64) -> String {
        self.heading(Some(frames)) + &self.events_text(self.events_before(frames))
    }

    /// Puts the files that the heading and `events` name into `folder`, unless they are there.
    pub fn copy_files(&self, events: &[Event], folder: &Path, storage: &dyn Storage) -> Result<()> {
        self.files(events).try_for_each(|file| file.copy_to(folder, storage))
    }

    pub fn files<'a>(&'a self, events: &'a [Event]) -> impl Iterator<Item = Arc<Kept>> {
        let loaded = self.sketch.bundle().into_iter().flat_map(Bundle::files).map(|(_, file)| file);
        self.chosen_files(events).map(|file| Arc::clone(&file.kept)).chain(loaded)
    }

    /// Those of them that the user chose, for a parameter or as the song.
    pub fn chosen_files<'a>(&'a self, events: &'a [Event]) -> impl Iterator<Item = &'a Loaded> {
        let at_first =
            self.values.iter().filter_map(|value| if let Value::File(file) = value { Some(file) } else { None });
        at_first.chain(events.iter().filter_map(Event::file)).chain(&self.song)
    }

    /// Whether its first `frames` frames need any file beside their text.
    pub fn has_copies(&self, frames: u64) -> bool {
        self.files(self.events_before(frames)).any(|file| matches!(*file, Kept::Beside { .. }))
    }
}

impl Event {
    /// The file that it gives to a parameter.
    pub fn file(&self) -> Option<&Loaded> {
        if let Action::Set(_, Value::File(file)) = &self.action { Some(file) } else { None }
    }
}

fn assignment(param: &Param, value: &Value) -> String {
    let value = match value {
        Value::Number(number) if matches!(param.kind, Kind::Number { whole: false, .. }) => format!("{number:?}"),
        Value::Number(_) | Value::Toggle(_) => value.to_string(),
        Value::Place(at) => format!("[{:?}, {:?}]", at.x, at.y),
        Value::Text(text) => quoted(text),
        Value::File(file) => file_value(file),
    };
    format!("{} = {value}", key(param))
}

fn movement(param: &Param, motion: Option<&Motion>) -> String {
    format!("{} = {}", key(param), quoted(&motion.map_or(STILL.into(), Motion::to_string)))
}

fn key(param: &Param) -> String {
    let is_bare = param.name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_bare { param.name.clone() } else { quoted(&param.name) }
}

fn file_value(file: &Loaded) -> String {
    match &*file.kept {
        Kept::BuiltIn(name) if name.bytes().all(|byte| byte.is_ascii_digit()) => (*name).into(),
        Kept::BuiltIn(name) => quoted(name),
        Kept::Beside { name, .. } => quoted(name),
        Kept::Embedded(text) => format!("{{ text = '''\n{text}''' }}"),
    }
}
