//! Where a take comes from, and what the user wants changed in it.

use std::path::PathBuf;

use super::read::{self, Changes, Opened};
use super::{SHORT_SIDE, Take, link, parcel};
use crate::error::{Error, Result, fail};
use crate::io::Storage;
use crate::math::{Size, fresh_seed};
use crate::params::{Bundle, TakeFormat};
use crate::sketch::{Catalog, ScriptOptions, Start};

#[derive(Debug, Clone, Default)]
pub struct Source {
    /// A sketch's name, a script, a take, a picture, a page or a zip with a take inside, or a link.
    pub path: PathBuf,
    pub seed: Option<u32>,
    pub preset: Option<String>,
    /// Names, and values as they were typed.
    pub params: Vec<(String, String)>,
    pub motions: Vec<(String, String)>,
    pub song: Option<PathBuf>,
    pub bpm: Option<f64>,
    /// Whether the room will be listened to, in place of a song.
    pub listens: bool,
    pub script: ScriptOptions,
    /// A folder above a script's own that it may also read.
    pub root: Option<PathBuf>,
}

/// What shapes the canvas of a sketch that starts afresh. A take has its own.
#[derive(Debug, Clone, Copy, Default)]
pub enum Shape {
    #[default]
    Usual,
    Exact(Size),
    /// A script that fills its window would draw hairlines in a print's many pixels, so it gets only the proportions.
    Print(Size),
}

impl From<Option<Size>> for Shape {
    fn from(size: Option<Size>) -> Self {
        size.map_or(Self::Usual, Self::Exact)
    }
}

impl Source {
    pub fn of(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// Whether it is a take, by itself or in a link, a picture or a page.
    pub fn is_take(&self, catalog: &Catalog, storage: &dyn Storage) -> bool {
        let name = self.path.to_string_lossy();
        link::packed_in(&name).is_some()
            || parcel::is_in(&self.path, storage)
            || !(catalog.has(&name) || Bundle::is_source(&self.path, storage))
    }

    /// Whether the user has asked for any change in it.
    pub fn is_altered(&self) -> bool {
        let Self { path: _, seed, preset, params, motions, song, bpm, script, listens: _, root: _ } = self;
        !script.is_empty()
            || seed.is_some()
            || preset.is_some()
            || song.is_some()
            || bpm.is_some()
            || !params.is_empty()
            || !motions.is_empty()
    }

    pub fn open(&self, catalog: &Catalog, shape: Shape, storage: &dyn Storage) -> Result<Opened> {
        let is_path = storage.stamp(&self.path).is_some() || self.path.to_string_lossy().contains(['.', '/', '\\']);
        let changes = Changes { seed: self.seed, script: self.script.clone() };
        let mut opened = if let Some(packed) = link::packed_in(&self.path.to_string_lossy()) {
            read::open_link(catalog, packed, &changes)?
        } else if ["http://", "https://"].iter().any(|scheme| self.path.starts_with(scheme)) {
            fail!("this address holds no take, and nothing is fetched; use the one that the page's `copy link` gives");
        } else if is_path && self.is_take(catalog, storage) {
            read::open(catalog, &self.path, &changes, storage)?
        } else {
            Opened {
                take: self.fresh_take(catalog, shape, storage)?,
                seed_is_fresh: self.seed.is_none(),
                warning: None,
            }
        };
        let take = &mut opened.take;
        if take.sketch.script.is_none() && !(self.script.is_empty() && self.root.is_none()) {
            let name = &take.sketch.name;
            return Err(Error::usage(format!(
                "--p5, --density, --query, --hash and --root are for p5.js sketches, and {name} is not one"
            )));
        }
        if let Some(name) = &self.preset {
            take.apply(take.sketch.preset(name)?, storage)?;
        }
        self.params.iter().try_for_each(|(name, value)| take.set(name, value, storage))?;
        self.motions.iter().try_for_each(|(name, motion)| take.set_motion(name, motion))?;
        if let Some(path) = &self.song {
            take.set_song(Some(path), storage)?;
        }
        take.bpm = self.bpm.or(take.bpm);
        for (name, _) in self.motions.iter().filter(|_| !self.listens) {
            let index = take.sketch.param_index(name)?;
            take.motions.get(&index).map_or(Ok(()), |motion| take.check_has_music(index, motion))?;
        }
        take.check()?;
        Ok(opened)
    }

    fn fresh_take(&self, catalog: &Catalog, shape: Shape, storage: &dyn Storage) -> Result<Take> {
        let name = self.path.to_string_lossy();
        let is_compiled = catalog.sketches.iter().any(|sketch| sketch.name.eq_ignore_ascii_case(&name));
        let size = match shape {
            Shape::Usual => Size::USUAL,
            Shape::Print(size) if !is_compiled => {
                let window = size.as_shape().map_err(Error::usage)?.as_point() * SHORT_SIDE / size.short_side().into();
                Size { width: window.x.round() as u32, height: window.y.round() as u32 }
            }
            Shape::Exact(size) | Shape::Print(size) => size.as_shape().map_err(Error::usage)?,
        };
        let start = Start { seed: self.seed.unwrap_or_else(fresh_seed), size, format: TakeFormat::NEWEST };
        let sketch = if !catalog.has(&name) && Bundle::is_source(&self.path, storage) {
            let interpreter = catalog.interpreter()?;
            let bundle = (interpreter.open)(&self.path, self.root.as_deref(), storage)?;
            (interpreter.define)(bundle, start, &self.script)?.into()
        } else {
            catalog.find(&name, start, &self.script)?
        };
        Ok(Take { size, ..Take::with_defaults(&sketch, start.seed)? })
    }
}
