//! A sketch with its type erased, so that one player serves them all, however they were written.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::{Canvas, Color, Ending, Frame, Key, Preset, Readouts, Script, Tool, Trace, Traits};
use crate::error::{Error, Result, unknown};
use crate::math::Size;
use crate::params::{Bundle, Origin, Param, TakeFormat, Value};

/// What is known about a sketch before it runs. It can be put together at run time.
pub struct Definition {
    pub name: String,
    pub about: String,
    pub controls: String,
    pub presets: Vec<Preset>,
    pub keys: Vec<Key>,
    pub has_live_keys: bool,
    pub tools: Vec<Tool>,
    pub keepsake: Option<String>,
    pub params: Vec<Param>,
    pub factory: Box<dyn Factory>,
    /// Unless it was compiled in.
    pub script: Option<Script>,
}

/// What a take says besides its parameters. A script sees the size as that of its window.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Start {
    pub seed: u32,
    pub size: Size,
    pub format: TakeFormat,
}

/// `values` has one for each of the definition's parameters.
pub trait Factory: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn check(&self, values: &[Value]) -> Result<()>;

    fn start(&self, start: Start, values: &[Value]) -> Result<Box<dyn Instance>>;

    /// The definition from another start, if that differs. A script's canvas and controls may depend on its seed.
    fn redefine(&self, _start: Start) -> Result<Option<Definition>> {
        Ok(None)
    }
}

/// A sketch that has been started. Once `set` or `update` has failed, it is not played any further.
pub trait Instance: Any + Send {
    fn set(&mut self, values: &[Value]) -> Result<()>;
    fn update(&mut self, frame: &mut Frame) -> Result<()>;
    fn draw(&self, stage: &mut Canvas) -> Result<()>;
    fn background(&self) -> Color;
    fn readouts(&self, readouts: &mut Readouts) -> Result<()>;
    fn trace(&self, trace: &mut Trace) -> Result<()>;
    fn keepsake(&self) -> Result<Option<String>>;

    fn ending(&self) -> Result<Ending> {
        Ok(Ending::Never)
    }

    fn traits(&self) -> Result<Traits> {
        Ok(Traits::default())
    }

    /// Of the coarsest pixels that a script has made, if any show.
    fn density(&self) -> Option<f64> {
        None
    }

    /// The last lines that a script has printed.
    #[cfg(any(target_family = "wasm", test))]
    fn console(&self) -> Vec<String> {
        Vec::new()
    }

    /// A copy that goes on exactly as this would. Without one, going back in time replays from the start.
    fn snapshot(&self) -> Option<Box<dyn Instance>>;
}

impl Definition {
    pub fn bundle(&self) -> Option<&Bundle> {
        self.script.as_ref().map(|script| &*script.bundle)
    }

    /// The folder or archive that its code was read from, and can be read from again.
    pub fn origin(&self) -> Option<&Arc<dyn Origin>> {
        self.bundle()?.origin()
    }

    /// The newest format that its takes can have. Scripts were read alike in the first two.
    pub fn newest_format(&self) -> TakeFormat {
        self.script.as_ref().map_or(TakeFormat::NEWEST, |script| script.format.max(TakeFormat::Two))
    }

    /// Whether a running one can be copied. If not, going back in time means playing again from the start.
    pub fn can_be_copied(&self) -> bool {
        self.script.is_none()
    }

    /// The canvas that it makes for itself, whatever the take's size.
    pub fn own_canvas(&self) -> Option<Size> {
        self.script.as_ref().map(|script| script.canvas)
    }

    /// Whether its takes hold its code. If not, they only name it.
    pub fn travels_with_its_take(&self) -> bool {
        self.script.is_some()
    }

    /// Whether what it prints is among its readouts, which then grow.
    pub fn has_a_console(&self) -> bool {
        self.script.is_some()
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        let both = self.script.as_ref().zip(other.script.as_ref());
        std::ptr::eq(self, other) || both.is_some_and(|(own, other)| own.plays_like(other))
    }

    /// A script has none until it shows that it listens.
    pub fn claimed_keys(&self) -> &[Key] {
        if self.script.as_ref().is_none_or(|script| script.listens_to_keys.load(Relaxed)) { &self.keys } else { &[] }
    }

    /// The parameter with this label, if only one has it.
    pub fn labelled(&self, label: &str) -> Option<usize> {
        let has_it = |param: &Param| [&param.label, &param.alias].iter().any(|own| own.as_deref() == Some(label));
        let mut all = (0..self.params.len()).filter(|&index| has_it(&self.params[index]));
        all.next().filter(|_| all.next().is_none())
    }

    pub fn param_index(&self, name: &str) -> Result<usize> {
        self.params
            .iter()
            .position(|param| param.name.eq_ignore_ascii_case(name.trim()))
            .or_else(|| self.labelled(name.trim()))
            .ok_or_else(|| {
                unknown(&format!("{} parameter", self.name), name, self.params.iter().map(|param| &param.name))
            })
    }

    pub fn preset(&self, name: &str) -> Result<Preset> {
        let found = self.presets.iter().find(|preset| preset.name.eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| match &self.presets[..] {
            [] => Error::usage(format!("{} has no presets", self.name)),
            presets => unknown("preset", name, presets.iter().map(|preset| preset.name)),
        })
    }
}
