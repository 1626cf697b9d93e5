//! What one run of a script has outside JavaScript.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::desk::{Desk, Lesson, Outlet, Rules};
use super::ears::Ears;
use super::faults::{self, Place, Thrown};
use super::layer::SharedLayer;
use super::libraries::{Library, version_in_address};
use super::maths::Maths;
use super::modules;
use super::page::{USED_BY_P5, USED_BY_SOUND};
use super::program::{Plan, Program};
use super::report::{Report, Request};
use super::walkers::Walkers;
use super::waves::Waves;
use crate::error::{Error, Result};
use crate::sketch::{ScriptRequest, Version};
use crate::sound::{Bus, Sound};

const MOST_WARNINGS: usize = 20;
/// Of the errors that were survived, a failure names this many.
const MOST_SLIPS: usize = 3;

/// How a script names a layer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Handle(pub u64);

pub struct Host {
    pub plan: Plan,
    pub desk: Rc<Desk>,
    pub maths: Maths,
    pub report: RefCell<Box<Report>>,
    /// Each with one channel or two.
    pub sounds: RefCell<Vec<Arc<[Sound]>>>,
    pub waves: RefCell<Waves>,
    /// The effects that this frame's sounds go through.
    pub patch: RefCell<Arc<[Bus]>>,
    pub ears: RefCell<Ears>,
    pub walkers: RefCell<Walkers>,
    layers: RefCell<FxHashMap<Handle, SharedLayer>>,
    last_handle: Cell<u64>,
    warned: RefCell<HashSet<String>>,
    slips: RefCell<Vec<String>>,
}

impl Host {
    pub fn new(plan: Plan, outlet: Box<dyn Outlet>) -> Self {
        let maths = Maths::new(plan.start.seed);
        maths.skip(plan.program.guesses.as_ref().map_or(0, |guesses| guesses.randomness_used));
        Self {
            desk: Desk::new(plan.program.rules(), plan.program.forced_density, outlet).into(),
            walkers: Walkers::new(plan.start.seed).into(),
            plan,
            maths,
            report: RefCell::default(),
            sounds: RefCell::default(),
            waves: RefCell::default(),
            patch: RefCell::default(),
            ears: RefCell::default(),
            layers: RefCell::default(),
            last_handle: Cell::default(),
            warned: RefCell::default(),
            slips: RefCell::default(),
        }
    }

    pub fn program(&self) -> &Program {
        &self.plan.program
    }

    pub fn begin_frame(&self, request: &Request) {
        self.desk.begin_frame();
        self.ears.borrow_mut().cue(request.audible.clone(), request.number);
    }

    pub fn end_frame(&self, outcome: Result<()>) -> Box<Report> {
        self.desk.flush();
        let (mut report, lesson) = (self.report.take(), self.desk.lesson.get());
        (report.failure, report.lesson) = (outcome.err().filter(|_| lesson.is_none()), lesson);
        report
    }

    /// The engine lets go of it once the script has.
    pub fn keep(&self, layer: SharedLayer) -> Handle {
        self.last_handle.update(|last| last + 1);
        let handle = Handle(self.last_handle.get());
        self.layers.borrow_mut().insert(handle, layer);
        handle
    }

    #[inline]
    pub fn layer(&self, handle: Handle) -> Option<SharedLayer> {
        self.layers.borrow().get(&handle).cloned()
    }

    pub fn let_go(&self, handle: Handle) {
        self.layers.borrow_mut().remove(&handle);
    }

    /// Uses up the random numbers that a library would as it loads.
    pub fn stand_in(&self, library: Library) {
        self.maths.skip(match (self.desk.rules, library) {
            (Rules::First, Library::P5) => USED_BY_P5,
            (Rules::First, Library::Sound) => USED_BY_SOUND,
            _ => 0,
        });
    }

    pub fn find_module(&self, from: &str, name: &str) -> Result<String> {
        let address = modules::mapped(self.program(), name);
        let is_second =
            Library::at(&address) == Some(Library::P5) && version_in_address(&address) == Some(Version::Two);
        if is_second && self.program().version.is_none() {
            return self.desk.learn(Lesson::IsSecondVersion);
        }
        modules::find(self.program(), from, name)
    }

    /// Gives the warnings of the last call, whose stack this is.
    pub fn place_warnings(&self, stack: &str) {
        let place = Place::in_stack(stack).map(|place| format!("{place}: ")).unwrap_or_default();
        self.desk.warnings.take().iter().for_each(|warning| self.warn(format!("{place}{warning}")));
    }

    /// Each is given once.
    pub fn warn(&self, warning: String) {
        let mut warned = self.warned.borrow_mut();
        if warned.len() < MOST_WARNINGS && warned.insert(warning.clone()) {
            self.report.borrow_mut().requests.push(ScriptRequest::Warn(warning));
        }
    }

    pub fn warn_of_missing_scripts(&self) {
        self.program().page.missing.iter().for_each(|missing| self.warn(format!("{missing}; going on without it")));
    }

    /// Notes an error that a browser would go on after.
    pub fn survive(&self, thrown: &Thrown) {
        if self.warned.borrow().len() >= MOST_WARNINGS {
            return;
        }
        let slip = faults::describe(self.program(), thrown);
        let mut slips = self.slips.borrow_mut();
        if slips.len() < MOST_SLIPS && !slips.contains(&slip) {
            slips.push(slip.clone());
        }
        self.warn(slip);
    }

    /// The error that ends the run, and whatever went wrong before that may be its cause.
    pub fn failure(&self, mut thrown: Thrown) -> Error {
        if let Some(fatal) = &*self.desk.fatal.borrow() {
            (thrown.name, thrown.message) = (String::new(), fatal.to_string());
        }
        let (own, slips) = (faults::describe(self.program(), &thrown), self.slips.borrow());
        let earlier = slips.iter().filter(|slip| **slip != own).map(|slip| format!("\nbefore that, {slip}"));
        let missing = self.program().page.missing.iter().take(5).map(|missing| format!("\n{missing}"));
        Error::new([own.clone()].into_iter().chain(earlier).chain(missing).collect::<String>())
    }
}
