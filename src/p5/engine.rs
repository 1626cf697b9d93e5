//! A script's thread, from the inside: QuickJS, our own JavaScript, and then the sketch's.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use rquickjs::context::EvalOptions;
use rquickjs::convert::List;
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Context, Ctx, Exception, Function, Module, Runtime};
use rustc_hash::FxBuildHasher;
use serde_json::{Value as Json, json};

use super::files::{is_p5, resolve};
use super::host::Host;
use super::runner::{Purpose, Request, receive};
use super::{faults, natives};
use crate::error::{Error, Result};
use crate::io::MEGABYTE;

pub const STACK_BYTES: usize = 16 * MEGABYTE as usize;
/// How much a script may keep.
pub const MEMORY_BYTES: usize = 512 * MEGABYTE as usize;
/// QuickJS collects only when its memory has grown by half since the last time, and never because it has run out.
const MEMORY_WITH_GARBAGE: usize = MEMORY_BYTES * 25 / 16;
/// How the names of our own modules begin. No file of a sketch's can have such a name.
pub const OURS: &str = "wanderbook:";

macro_rules! modules {
    ($($name:literal)*) => { &[$((concat!($name, ".js"), include_str!(concat!("js/", $name, ".js")))),*] };
}

const MODULES: &[(&str, &str)] = modules!(
    "browser" "clock" "color" "console" "constants" "context" "controls" "convert" "dictionary" "elements" "envelope" "files"
    "font" "graphics" "host" "image" "input" "lacking" "library" "main" "maths" "nodes" "sketch" "sound" "table" "vector" "xml"
);

struct Modules(Rc<Host>);

impl Resolver for Modules {
    fn resolve<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        base: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        match name.strip_prefix("./") {
            Some(own) if base.starts_with(OURS) => Ok(format!("{OURS}{own}")),
            _ if is_p5(name) => Ok(format!("{OURS}library.js")),
            _ => resolve(base, name).map_err(|error| Exception::throw_message(ctx, &format!("{base}: {error}"))),
        }
    }
}

impl Loader for Modules {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js>> {
        let code = match MODULES.iter().find(|(own, _)| name.strip_prefix(OURS) == Some(own)) {
            Some((_, code)) => (*code).into(),
            None => {
                self.0.program.bundle.code(name).map_err(|error| Exception::throw_message(ctx, &error.to_string()))?
            }
        };
        Module::declare(ctx.clone(), name, code)
    }
}

/// Why each promise failed that nothing has caught yet.
type Rejections = Rc<RefCell<Vec<(u64, Error)>>>;

/// Plays frames for as long as they are asked for, or until one fails.
pub fn run(host: Rc<Host>, given: &Json, requests: &Receiver<Request>) {
    let rejections = Rejections::default();
    let context = match new_context(&host, &rejections) {
        Ok(context) => context,
        Err(error) => return host.end_frame(Err(Error::new(format!("the script's engine did not start: {error}")))),
    };
    context.with(|ctx| {
        let engine = Engine { ctx, host: &host, rejections: &rejections };
        let mut frame = None;
        while let Ok(request) = receive(requests, Duration::MAX) {
            host.begin_frame();
            let outcome = engine.play(&mut frame, given, request);
            let has_failed = outcome.is_err();
            host.end_frame(outcome);
            if has_failed {
                break;
            }
        }
    });
}

fn new_context(host: &Rc<Host>, rejections: &Rejections) -> rquickjs::Result<Context> {
    let runtime = Runtime::new()?;
    runtime.set_memory_limit(MEMORY_WITH_GARBAGE);
    runtime.set_max_stack_size(STACK_BYTES);
    runtime.set_loader(Modules(Rc::clone(host)), Modules(Rc::clone(host)));
    let (watched, host, rejections) = (Rc::clone(host), Rc::clone(host), Rc::clone(rejections));
    runtime.set_interrupt_handler(Some(Box::new(move || watched.may_go_on().is_err())));
    runtime.set_host_promise_rejection_tracker(Some(Box::new(move |_, promise, reason, is_handled| {
        let key = FxBuildHasher.hash_one(promise);
        if is_handled {
            rejections.borrow_mut().retain(|(known, _)| *known != key);
        } else if rejections.borrow().len() < 1000 {
            let error = faults::describe(&host, reason);
            rejections.borrow_mut().push((key, error));
        }
    })));
    Context::full(&runtime)
}

struct Engine<'a, 'js> {
    ctx: Ctx<'js>,
    host: &'a Rc<Host>,
    rejections: &'a Rejections,
}

impl<'js> Engine<'_, 'js> {
    /// `halves` are what `main.js` does before a frame's promises are settled, and after.
    fn play(&self, halves: &mut Option<[Function<'js>; 2]>, given: &Json, (number, events): Request) -> Result<()> {
        let [begin, finish] = match halves {
            Some(halves) => halves,
            None => halves.insert(self.load(given)?),
        };
        let events = (!events.is_empty()).then(|| Json::Array(events).to_string());
        self.settled(begin.call::<_, ()>((number as f64, events)))?;
        let List((frame_count, goes_on)): List<(f64, bool)> = self.settled(finish.call(()))?;
        let mut report = self.host.report.borrow_mut();
        (report.frame_count, report.goes_on) = (frame_count as u64, goes_on);
        Ok(())
    }

    fn load(&self, given: &Json) -> Result<[Function<'js>; 2]> {
        let Host { program, start, purpose, .. } = &**self.host;
        let facts = json!({
            "windowWidth": start.size.width,
            "windowHeight": start.size.height,
            "entry": program.bundle.entry,
            "elements": program.page.elements,
            "isSecondVersion": program.page.is_second_version,
            "isProbe": *purpose == Purpose::Probe,
            "isPlain": program.is_plain(),
            "given": given,
        });
        self.settled(natives::install(&self.ctx, self.host, &facts))?;
        let door = Module::declare(self.ctx.clone(), OURS, r#"export * from "./main.js";"#);
        let (main, _) = self.settled(door.and_then(Module::eval))?;
        let main = self.settled(main.namespace())?;
        for code in &program.page.scripts {
            // The blank lines make an error's line that of the page.
            let text = "\n".repeat(code.first_line - 1) + &code.text.replace('\0', "\\0");
            if code.is_module {
                self.settled(Module::evaluate(self.ctx.clone(), code.file.as_str(), text))?;
            } else {
                let mut options = EvalOptions::default();
                (options.strict, options.filename) = (false, Some(code.file.clone()));
                self.settled(self.ctx.eval_with_options::<(), _>(text, options))?;
            }
        }
        self.settled(main.get::<_, Function>("start").and_then(|start| start.call::<_, ()>(())))?;
        program
            .page
            .missing
            .iter()
            .for_each(|missing| self.host.warn(&format!("{missing}; going on without it"), || None));
        Ok([self.settled(main.get("beginFrame"))?, self.settled(main.get("finishFrame"))?])
    }

    fn describe(&self, error: rquickjs::Error) -> Error {
        match error {
            rquickjs::Error::Exception => faults::describe(self.host, self.ctx.catch()),
            other => Error::new(format!("{}: {other}", self.host.program.bundle.entry)),
        }
    }

    /// What a call gave, once all the promises that it kept have had their turn.
    fn settled<T>(&self, outcome: rquickjs::Result<T>) -> Result<T> {
        let done = outcome.map_err(|error| self.describe(error))?;
        self.ctx.drain_jobs().map_err(|failure| {
            self.describe(
                failure.into_value(&self.ctx).map(|thrown| self.ctx.throw(thrown)).unwrap_or_else(|error| error),
            )
        })?;
        let rejection = self.rejections.borrow().first().map(|(_, error)| error.clone());
        rejection.or(self.host.fatal.borrow().clone()).map_or(Ok(done), Err)
    }
}
