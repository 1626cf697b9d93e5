//! A browser's own engine, or Node's. The script runs beside our WebAssembly, and calls it directly.
//!
//! `web/engine/` has the other half. It gives each run globals and promises of its own, so that a frame is one plain call
//! here, as it is on the desktop.

mod calls;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashMap;
use serde_json::json;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use super::desk::{Desk, Outlet};
use super::host::{Handle, Host};
use super::marks::Op;
use super::page::Step;
use super::patience::{GRACE, time_limit, too_slow};
use super::program::Plan;
use super::report::{Report, Request};
use crate::error::{Result, fail};
use crate::io::node::{Request as Asking, is_in_node};
use crate::params::Choice;

thread_local! {
    static RUNS: RefCell<FxHashMap<u32, Rc<Live>>> = RefCell::default();
    static LAST_NUMBER: Cell<u32> = const { Cell::new(0) };
}

#[wasm_bindgen(raw_module = "wanderbook-engine")]
extern "C" {
    /// One run's JavaScript. A method that fails returns what was thrown, as JSON.
    type Realm;
    #[wasm_bindgen(constructor)]
    fn new(run: u32, facts: &str) -> Realm;
    /// It calls `draw` whenever there are marks waiting.
    #[wasm_bindgen(method)]
    fn load(this: &Realm, steps: &str, draw: &mut dyn FnMut()) -> Option<String>;
    #[wasm_bindgen(method)]
    fn play(this: &Realm, frame: f64, events: Option<&str>, draw: &mut dyn FnMut()) -> Option<String>;
}

#[wasm_bindgen(raw_module = "wanderbook-surroundings")]
extern "C" {
    /// How long a frame may last in a browser, in seconds.
    fn patience() -> f64;
    /// Lets go of the layers that no script can reach, if that can be done at once.
    #[wasm_bindgen(js_name = collectGarbage)]
    fn collect_garbage();
}

struct Live {
    host: Host,
    waiting: Rc<Waiting>,
    realm: Realm,
    is_loaded: Cell<bool>,
}

/// The frame under way.
struct Waiting {
    marks: RefCell<Vec<Vec<Op>>>,
    began: Cell<Instant>,
    limit: Cell<Duration>,
}

impl Outlet for Rc<Waiting> {
    fn draw(&self, ops: Vec<Op>) {
        self.marks.borrow_mut().push(ops);
    }

    fn check(&self) -> Result<()> {
        if self.began.get().elapsed() > self.limit.get() {
            if is_in_node() {
                return Err(too_slow(self.limit.get()));
            }
            let seconds = self.limit.get().as_secs_f64();
            fail!("this frame was stopped after {seconds:.1} seconds; is there an endless loop?");
        }
        Ok(())
    }
}

/// A run, by its number. JavaScript's values cannot be sent to another thread, as a player's parts must be.
pub struct Hosted(u32);

impl Hosted {
    pub fn start(plan: Plan) -> Result<Self> {
        let limit = time_limit()?;
        Asking::Seal { seconds: (limit + GRACE).as_secs_f64(), too_slow: &too_slow(limit).to_string() }.note();
        let number = LAST_NUMBER.replace(LAST_NUMBER.get() + 1);
        let waiting = Rc::new(Waiting { marks: RefCell::default(), began: Instant::now().into(), limit: limit.into() });
        let realm = Realm::new(number, &plan.facts().to_string());
        let live =
            Live { host: Host::new(plan, Box::new(Rc::clone(&waiting))), waiting, realm, is_loaded: false.into() };
        RUNS.with_borrow_mut(|runs| runs.insert(number, live.into()));
        Ok(Self(number))
    }

    /// `draw` is given the marks as they come.
    pub fn frame(&mut self, request: Request, mut draw: impl FnMut(Vec<Op>)) -> Result<Box<Report>> {
        let live = RUNS.with_borrow(|runs| Rc::clone(&runs[&self.0]));
        let mut draw_waiting = || live.waiting.marks.take().into_iter().for_each(&mut draw);
        live.waiting.began.set(Instant::now());
        if !is_in_node() {
            live.waiting.limit.set(Duration::try_from_secs_f64(patience()).unwrap_or_default());
        }
        live.host.begin_frame(&request);
        Asking::Frame { is_under_way: true }.note();
        let outcome = calls::serving(&live, || live.play(&request, &mut draw_waiting));
        Asking::Frame { is_under_way: false }.note();
        let report = live.host.end_frame(outcome);
        if report.failure.is_none() {
            draw_waiting();
        }
        Ok(report)
    }
}

impl Drop for Hosted {
    fn drop(&mut self) {
        RUNS.with_borrow_mut(|runs| runs.remove(&self.0));
    }
}

impl Live {
    fn desk(&self) -> &Desk {
        &self.host.desk
    }

    fn play(&self, request: &Request, draw: &mut impl FnMut()) -> Result<()> {
        if !self.is_loaded.replace(true) {
            let described = |step: &Step| match step {
                Step::Run(code) => json!({ "run": code }),
                Step::StandIn(library) => json!({ "standIn": library.name() }),
            };
            let steps: Vec<_> = self.host.program().page.steps.iter().map(described).collect();
            self.outcome(self.realm.load(&json!(steps).to_string(), draw))?;
            self.host.warn_of_missing_scripts();
        }
        self.outcome(self.realm.play(request.number as f64, request.events.as_deref(), draw))
    }

    fn outcome(&self, thrown: Option<String>) -> Result<()> {
        match thrown {
            Some(json) => Err(self.host.failure(serde_json::from_str(&json).unwrap_or_default())),
            None => self.desk().fatal.borrow().clone().map_or(Ok(()), Err),
        }
    }
}

/// Of a layer that the script can no longer reach. Its run may be over.
#[wasm_bindgen(js_name = letGo)]
pub fn let_go(run: u32, handle: f64) {
    if let Some(live) = RUNS.with_borrow(|runs| runs.get(&run).cloned()) {
        live.host.let_go(Handle(handle as u64));
    }
}
