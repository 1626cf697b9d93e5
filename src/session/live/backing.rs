//! What goes on when the preset or the sketch changes: the song, the tempo, the mappings, and the dark.

use std::sync::Arc;

use super::mappings::Mappings;
use crate::error::Result;
use crate::io::memory::Memory;
use crate::params::{Loaded, Motion, TakeFormat, Value};
use crate::session::timeline::Timeline;
use crate::take::{Action, LiveState, Motions, Take};

/// A sketch that has been silenced for a song stays so.
const VOLUME: &str = "volume";

#[derive(Clone)]
pub struct Backing {
    /// With how many of its frames have gone by, and the newest format that reads it as it was read.
    song: Option<(Loaded, u64, TakeFormat)>,
    live: LiveState,
    beats: f64,
    /// Each with its parameter's name and present value.
    motions: Vec<(String, Value, Arc<Motion>)>,
    is_silenced: bool,
    pub mappings: Mappings,
}

impl Backing {
    /// `motions` are those that the user has mapped.
    pub fn of(timeline: &Timeline, motions: Motions, mappings: &Mappings) -> Self {
        let (take, live, now) = (&timeline.take, timeline.live(), timeline.position());
        let going = take.song().filter(|song| take.song_from + now < song.frames());
        let values = timeline.values();
        let volume = take.sketch.params.iter().position(|param| param.name == VOLUME);
        Self {
            song: take.song.clone().zip(going).map(|(file, song)| (file, take.song_from + now, song.format())),
            live,
            beats: live.beats_at(now),
            motions: motions
                .into_iter()
                .map(|(index, own)| (take.sketch.params[index].name.clone(), values[index].clone(), own))
                .collect(),
            is_silenced: volume.is_some_and(|index| values[index] == Value::Number(0.0)),
            mappings: mappings.clone(),
        }
    }

    /// Goes on in a take that has no past yet, as far as it fits.
    pub fn lend_to(&self, take: &mut Take) {
        take.bpm = self.live.bpm.or(take.bpm);
        if let Some((file, from, format)) = &self.song
            && (*format >= take.format || take.sketch.script.is_none())
        {
            (take.song, take.song_from, take.format) = (Some(file.clone()), *from, take.format.min(*format));
        }
        let mut try_out = |change: &dyn Fn(&mut Take) -> Result<()>| {
            let mut changed = take.clone();
            if change(&mut changed).and_then(|()| changed.check()).is_ok() {
                *take = changed;
            }
        };
        if self.is_silenced && (self.song.is_some() || self.live.heard.is_some() || self.live.bpm.is_some()) {
            try_out(&|take| take.set(VOLUME, "0", &Memory::default()));
        }
        for (name, value, motion) in &self.motions {
            // A knob is still where it was left.
            try_out(&|take| {
                take.set(name, &value.to_string(), &Memory::default())?;
                take.set_motion(name, &motion.to_string())
            });
        }
    }

    /// What that take's first frame must be told.
    pub fn first_actions(&self) -> Vec<Action> {
        let mut actions = Vec::new();
        if self.song.is_some() || self.live.bpm.is_some() {
            actions.push(Action::Beat((self.beats * 1e6).round() / 1e6));
        }
        if self.live.is_black {
            actions.push(Action::Black(true));
        }
        actions
    }
}
