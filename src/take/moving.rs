//! The parameters of a take that move, and its song.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::{Action, Event, Take};
use crate::error::{Error, Result};
use crate::io::{Node, Storage};
use crate::params::{FileKind, Given, Kind, Loaded, Loader, Motion, Param, TakeFormat, Value};
use crate::sketch::Definition;
use crate::sound::Song;

/// By the parameter's index.
pub type Motions = BTreeMap<usize, Arc<Motion>>;

/// A parameter's index, and how it moves from now on, if it does.
pub type Change = (usize, Option<Arc<Motion>>);

pub fn change(motions: &mut Motions, (index, motion): Change) {
    match motion {
        Some(motion) => motions.insert(index, motion),
        None => motions.remove(&index),
    };
}

/// As they are once these events have happened. Setting a parameter stops it.
pub fn after(mut motions: Motions, events: &[Event]) -> Motions {
    for event in events {
        match &event.action {
            Action::Move(index, motion) => change(&mut motions, (*index, motion.clone())),
            Action::Set(index, _) => change(&mut motions, (*index, None)),
            _ => {}
        }
    }
    motions
}

pub fn value(param: &Param, number: f64) -> Value {
    Value::Number(if matches!(param.kind, Kind::Number { whole: true, .. }) { number.round() + 0.0 } else { number })
}

pub fn read(definition: &Definition, table: Node, loader: &Loader) -> Result<Vec<Change>> {
    let one = |node: Node| {
        let (text, index) = (node.string()?, definition.param_index(node.name).map_err(|error| node.error(error))?);
        Ok((index, definition.params[index].accept_motion(text).map_err(|error| node.error(error))?.map(Arc::new)))
    };
    table.entries()?.into_iter().map(one).filter(|change| change.is_ok() || !loader.forgiving).collect()
}

pub(super) fn load_song(name: &str, loader: &mut Loader) -> Result<Loaded> {
    loader.load(&FileKind::of::<Song>(), &Given::Text(name.into()))
}

impl Take {
    pub fn song(&self) -> Option<&Song> {
        self.song.as_ref()?.content.downcast_ref()
    }

    /// Changes its song, or takes that away.
    pub fn set_song(&mut self, path: Option<&Path>, storage: &dyn Storage) -> Result<()> {
        (self.song, self.song_from) = (None, 0);
        self.modernise();
        let mut loader = Loader::new(storage);
        loader.format = self.format;
        self.song = path.map(|path| load_song(&path.to_string_lossy(), &mut loader)).transpose()?;
        Ok(())
    }

    /// Changes how a parameter moves from the start.
    pub fn set_motion(&mut self, name: &str, motion: &str) -> Result<()> {
        let index = self.sketch.param_index(name)?;
        change(&mut self.motions, (index, self.sketch.params[index].accept_motion(motion)?.map(Arc::new)));
        Ok(())
    }

    /// Refuses a motion that was meant for a song, if there is none and no room was listened to.
    pub fn check_has_music(&self, index: usize, motion: &Motion) -> Result<()> {
        let has_listened = || self.events.iter().any(|event| matches!(event.action, Action::Heard(_)));
        if motion.needs_song() && self.song.is_none() && !has_listened() {
            let name = &self.sketch.params[index].name;
            return Err(Error::usage(format!("`{name}` is to follow a song, and there is none; give one with --song")));
        }
        Ok(())
    }

    /// Refuses a motion that would take the parameters from `values` to where the sketch refuses them.
    pub fn check_motion(&self, index: usize, motion: &Motion, values: &[Value]) -> Result<()> {
        // A newer take has the beat to stand in for a song.
        if self.format < TakeFormat::Three {
            self.check_has_music(index, motion)?;
        }
        let param = &self.sketch.params[index];
        let mut values = values.to_vec();
        motion.extremes().into_iter().try_for_each(|extreme| {
            values[index] = value(param, extreme);
            self.sketch.factory.check(&values)
        })
    }
}
