//! A [`Sketch`] written in Rust, as a [`Definition`]. Its panics become errors.

use std::any::Any;
use std::marker::PhantomData;

use super::definition::{Definition, Factory, Instance, Start};
use super::{Canvas, Color, Ending, Frame, Key, Readouts, Sketch, Tool, Trace, Traits};
use crate::error::{Context, Result, catch_panic};
use crate::params::{Declarations, Params, Value, Values};

impl Definition {
    pub fn of<S: Sketch>() -> Result<Self> {
        Ok(Self {
            name: S::NAME.into(),
            about: S::ABOUT.into(),
            controls: S::CONTROLS.into(),
            presets: S::PRESETS.into(),
            keys: S::KEYS.iter().filter_map(|key| Key::from_name(&key.name())).collect(),
            has_live_keys: S::LIVE_KEYS,
            tools: if S::TOOLS.is_empty() { Tool::guessed_from(S::CONTROLS) } else { S::TOOLS.into() },
            keepsake: S::KEEPSAKE.map(String::from),
            params: Declarations::of::<S::Params>().context(|| format!("the sketch {}", S::NAME))?,
            factory: Box::new(TypedFactory::<S>(PhantomData)),
            script: None,
        })
    }
}

impl dyn Instance {
    /// The author's own struct, once the first frame has made it.
    pub fn as_sketch<S: Sketch>(&self) -> Option<&S> {
        (self as &dyn Any).downcast_ref::<Typed<S>>()?.sketch.as_ref()
    }
}

fn guarded<T>(call: impl FnOnce() -> T) -> Result<T> {
    catch_panic(call).context(|| "the sketch panicked")
}

fn read<S: Sketch>(values: &[Value]) -> S::Params {
    S::Params::read(&mut Values(values.iter())).expect("values are checked against these same declarations")
}

struct TypedFactory<S>(PhantomData<fn() -> S>);

impl<S: Sketch> Factory for TypedFactory<S> {
    fn check(&self, values: &[Value]) -> Result<()> {
        guarded(|| S::check(&read::<S>(values)))?
    }

    fn start(&self, _: Start, values: &[Value]) -> Result<Box<dyn Instance>> {
        let params = read::<S>(values);
        Ok(Box::new(Typed::<S> { background: guarded(|| S::background(&params))?, params, sketch: None }))
    }
}

#[derive(Clone)]
struct Typed<S: Sketch> {
    params: S::Params,
    background: Color,
    /// Made in the first frame, because making it may draw on the paper.
    sketch: Option<S>,
}

impl<S: Sketch> Typed<S> {
    fn ask<T: Default>(&self, question: impl FnOnce(&S, &S::Params) -> T) -> Result<T> {
        guarded(|| self.sketch.as_ref().map(|sketch| question(sketch, &self.params)).unwrap_or_default())
    }
}

impl<S: Sketch> Instance for Typed<S> {
    fn set(&mut self, values: &[Value]) -> Result<()> {
        self.params = read::<S>(values);
        self.background = guarded(|| S::background(&self.params))?;
        Ok(())
    }

    fn update(&mut self, frame: &mut Frame) -> Result<()> {
        guarded(|| self.sketch.get_or_insert_with(|| S::new(&self.params, frame)).update(&self.params, frame))
    }

    fn draw(&self, stage: &mut Canvas) -> Result<()> {
        self.ask(|sketch, params| sketch.draw(params, stage))
    }

    fn background(&self) -> Color {
        self.background
    }

    fn readouts(&self, readouts: &mut Readouts) -> Result<()> {
        self.ask(|sketch, params| sketch.readouts(params, readouts))
    }

    fn trace(&self, trace: &mut Trace) -> Result<()> {
        self.ask(|sketch, params| sketch.trace(params, trace))
    }

    fn traits(&self) -> Result<Traits> {
        let mut traits = Traits::default();
        self.ask(|sketch, params| sketch.traits(params, &mut traits))?;
        Ok(traits)
    }

    fn keepsake(&self) -> Result<Option<String>> {
        self.ask(S::keepsake)
    }

    fn ending(&self) -> Result<Ending> {
        self.ask(S::ending)
    }

    fn snapshot(&self) -> Option<Box<dyn Instance>> {
        Some(Box::new(guarded(|| self.clone()).ok()?))
    }
}
