//! The sketches that a program knows by name, and its way to run scripts.

use std::path::Path;
use std::sync::Arc;

use super::{Definition, ScriptOptions, Start};
use crate::error::{Result, fail, unknown};
use crate::io::Storage;
use crate::params::{Bundle, Kept};

#[derive(Clone, Default)]
pub struct Catalog {
    pub sketches: Vec<Arc<Definition>>,
    pub scripts: Vec<BuiltInScript>,
    pub interpreter: Option<Interpreter>,
}

/// It has to be run to be known, so that waits until it is asked for.
#[derive(Clone, Copy)]
pub struct BuiltInScript {
    pub name: &'static str,
    pub about: &'static str,
    pub code: &'static str,
}

#[derive(Clone, Copy)]
pub struct Interpreter {
    /// Finds the script in a SOURCE, which may come with a folder above it that it can also read.
    pub open: fn(&Path, Option<&Path>, &dyn Storage) -> Result<Bundle>,
    /// Runs enough of it to learn its canvas and its controls.
    pub define: fn(Bundle, Start, &ScriptOptions) -> Result<Definition>,
}

impl Catalog {
    #[cfg(test)]
    pub fn of(sketches: Vec<Arc<Definition>>) -> Self {
        Self { sketches, ..Self::default() }
    }

    /// The name of each that can be run, and a line about it.
    pub fn titles(&self) -> impl Iterator<Item = (&str, &str)> {
        let sketches = self.sketches.iter().map(|sketch| (sketch.name.as_str(), sketch.about.as_str()));
        let scripts = self.scripts.iter().filter(|_| self.interpreter.is_some());
        sketches.chain(scripts.map(|script| (script.name, script.about)))
    }

    pub fn has(&self, name: &str) -> bool {
        self.titles().any(|(known, _)| known.eq_ignore_ascii_case(name))
    }

    pub fn script(&self, name: &str) -> Result<&BuiltInScript> {
        let found = self.scripts.iter().find(|script| script.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| unknown("p5.js sketch", name, self.scripts.iter().map(|script| script.name)))
    }

    pub fn find(&self, name: &str, start: Start, options: &ScriptOptions) -> Result<Arc<Definition>> {
        if let Ok(script) = self.script(name) {
            let bundle = Bundle::new(script.name, "sketch.js", None);
            bundle.carry(&bundle.entry, Kept::Embedded(script.code.into()))?;
            return Ok(Definition {
                about: script.about.into(),
                ..(self.interpreter()?.define)(bundle, start, options)?
            }
            .into());
        }
        let found = self.sketches.iter().find(|sketch| sketch.name.eq_ignore_ascii_case(name));
        found.cloned().ok_or_else(|| unknown("sketch", name, self.titles().map(|(name, _)| name)))
    }

    pub fn interpreter(&self) -> Result<Interpreter> {
        let Some(interpreter) = self.interpreter else {
            fail!("this is a p5.js sketch, and this wanderbook was built without the `p5` feature, which runs them")
        };
        Ok(interpreter)
    }
}
