//! A sketch with its type erased, so that one runner serves them all.

use super::declare::{Declarations, Values};
use super::param::{Param, Value};
use crate::error::{Error, Result, unknown};
use crate::{Canvas, Color, Frame, Params, Preset, Readouts, Sketch, Trace};

/// One page of the book: what is known about a sketch before it runs.
pub struct Page {
    pub name: &'static str,
    pub about: &'static str,
    pub controls: &'static str,
    pub presets: &'static [Preset],
    pub keepsake: Option<&'static str>,
    pub params: Vec<Param>,
    pub check: fn(&[Value]) -> Result<()>,
    pub start: fn(&[Value]) -> Box<dyn Running>,
}

impl Page {
    pub fn of<S: Sketch>() -> Self {
        let mut declarations = Declarations::default();
        S::Params::declare(&mut declarations);
        Self {
            name: S::NAME,
            about: S::ABOUT,
            controls: S::CONTROLS,
            presets: S::PRESETS,
            keepsake: S::KEEPSAKE,
            params: declarations.0,
            check: |values| S::check(&typed::<S>(values)),
            start: |values| Box::new(Typed::<S> { params: typed::<S>(values), sketch: None }),
        }
    }

    pub fn param_index(&self, name: &str) -> Result<usize> {
        self.params.iter().position(|param| param.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            unknown(&format!("{} parameter", self.name), name, self.params.iter().map(|param| param.name))
        })
    }

    pub fn preset(&self, name: &str) -> Result<&Preset> {
        self.presets.iter().find(|preset| preset.name.eq_ignore_ascii_case(name)).ok_or_else(|| match self.presets {
            [] => Error::usage(format!("{} has no presets", self.name)),
            presets => unknown("preset", name, presets.iter().map(|preset| preset.name)),
        })
    }
}

fn typed<S: Sketch>(values: &[Value]) -> S::Params {
    S::Params::read(&mut Values(values.iter())).expect("values are checked against these same declarations")
}

pub trait Running: Send {
    fn set(&mut self, values: &[Value]);
    fn update(&mut self, frame: &mut Frame);
    fn draw(&self, stage: &mut Canvas);
    fn background(&self) -> Color;
    fn readouts(&self) -> Readouts;
    fn trace(&self, trace: &mut Trace);
    fn keepsake(&self) -> Option<String>;
    fn duplicate(&self) -> Box<dyn Running>;
}

impl Clone for Box<dyn Running> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

#[derive(Clone)]
struct Typed<S: Sketch> {
    params: S::Params,
    /// Made in the first frame, because making it may draw on the paper.
    sketch: Option<S>,
}

impl<S: Sketch> Running for Typed<S> {
    fn set(&mut self, values: &[Value]) {
        self.params = typed::<S>(values);
    }

    fn update(&mut self, frame: &mut Frame) {
        self.sketch.get_or_insert_with(|| S::new(&self.params, frame)).update(&self.params, frame);
    }

    fn draw(&self, stage: &mut Canvas) {
        if let Some(sketch) = &self.sketch {
            sketch.draw(&self.params, stage);
        }
    }

    fn background(&self) -> Color {
        S::background(&self.params)
    }

    fn readouts(&self) -> Readouts {
        let mut readouts = Readouts::default();
        if let Some(sketch) = &self.sketch {
            sketch.readouts(&self.params, &mut readouts);
        }
        readouts
    }

    fn trace(&self, trace: &mut Trace) {
        if let Some(sketch) = &self.sketch {
            sketch.trace(&self.params, trace);
        }
    }

    fn keepsake(&self) -> Option<String> {
        self.sketch.as_ref()?.keepsake(&self.params)
    }

    fn duplicate(&self) -> Box<dyn Running> {
        Box::new(self.clone())
    }
}
