//! QuickJS as the engine: how to load a script, how to play a frame, and how to be stopped.

mod calls;
mod powers;

use std::cell::RefCell;
use std::rc::Rc;

use rquickjs::context::EvalOptions;
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Context, Ctx, Function, Module, Object, Persistent, Runtime, Value};

use self::calls::{throw, to_text};
use super::desk::Rules;
use super::faults::{Place, Thrown};
use super::host::Host;
use super::modules::{self, OURS};
use super::page::{Code, CodeKind, Step};
use super::report::Request;
use crate::error::{Context as _, Error, Result};
use crate::io::MEGABYTE;
use crate::params::Choice;

pub const STACK_BYTES: usize = 16 * MEGABYTE as usize;
/// How much a script may keep.
const MEMORY_BYTES: usize = 512 * MEGABYTE as usize;
/// QuickJS collects only when its memory has grown by half since the last time, and never because it has run out.
const MEMORY_WITH_GARBAGE: usize = MEMORY_BYTES * 25 / 16;
/// `Function` puts these before the code that it is given.
const LINES_BEFORE_A_BODY: usize = 2;
const MOST_REJECTIONS: usize = 1000;

struct Modules(Rc<Host>);

impl Resolver for Modules {
    fn resolve<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        base: &str,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<String> {
        self.0.find_module(base, name).map_err(|error| throw(ctx, &error))
    }
}

impl Loader for Modules {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        _: Option<ImportAttributes<'js>>,
    ) -> rquickjs::Result<Module<'js>> {
        let code = modules::code(self.0.program(), name).map_err(|error| throw(ctx, &error))?;
        let wrapped = modules::as_module(name, &code).filter(|_| script_error(ctx, &code).is_none());
        Module::declare(ctx.clone(), name, pinned(&self.0, name, wrapped.unwrap_or(code)))
    }
}

/// An old take's `**` stays the system's.
fn pinned(host: &Host, file: &str, code: String) -> String {
    if host.desk.rules == Rules::Old || file.starts_with(OURS) { code } else { powers::pinned(code) }
}

/// Why some code is not a script, if it is not. Nothing is run.
fn script_error<'js>(ctx: &Ctx<'js>, code: &str) -> Option<Value<'js>> {
    let parsed = ctx.globals().get("Function").and_then(|parse: Function| parse.call::<_, Value>((code,)));
    parsed.err().map(|_| ctx.catch())
}

/// Each promise that has failed, and that nothing has caught yet, with its reason.
type Rejections = Rc<RefCell<Vec<[Persistent<Value<'static>>; 2]>>>;

pub struct Engine {
    /// What `js/main.js` exports, once it is loaded.
    main: Option<Persistent<Object<'static>>>,
    rejections: Rejections,
    context: Context,
    host: Rc<Host>,
}

/// The runtime has a share in these, and must not outlive them.
impl Drop for Engine {
    fn drop(&mut self) {
        self.context.runtime().set_host_promise_rejection_tracker(None);
    }
}

impl Engine {
    pub fn new(host: &Rc<Host>) -> Result<Self> {
        let starting = || "the script's engine did not start";
        let (runtime, rejections) = (Runtime::new().context(starting)?, Rejections::default());
        runtime.set_memory_limit(MEMORY_WITH_GARBAGE);
        runtime.set_max_stack_size(STACK_BYTES);
        runtime.set_loader(Modules(Rc::clone(host)), Modules(Rc::clone(host)));
        let (desk, failed) = (Rc::clone(&host.desk), Rc::clone(&rejections));
        runtime.set_interrupt_handler(Some(Box::new(move || desk.may_go_on().is_err())));
        runtime.set_host_promise_rejection_tracker(Some(Box::new(move |ctx, promise, reason, is_handled| {
            let (both, mut failed) =
                ([promise, reason].map(|value| Persistent::save(&ctx, value)), failed.borrow_mut());
            if is_handled {
                failed.retain(|[known, _]| *known != both[0]);
            } else if failed.len() < MOST_REJECTIONS {
                failed.push(both);
            }
        })));
        Ok(Self { main: None, rejections, context: Context::full(&runtime).context(starting)?, host: Rc::clone(host) })
    }

    pub fn play(&mut self, request: &Request) -> Result<()> {
        self.context.with(|ctx| {
            let main = self.main.clone().and_then(|main| main.restore(&ctx).ok());
            let mut turn = Turn { ctx, host: &self.host, rejections: &self.rejections, main };
            if turn.main.is_none() {
                let main = turn.load_our_own()?;
                self.main = Some(Persistent::save(&turn.ctx, main.clone()));
                turn.main = Some(main);
                turn.load_the_page()?;
            }
            let steps: Vec<Function> = turn.settled(turn.own("frameSteps"))?;
            let play =
                |step: &Function| turn.settled(step.call::<_, ()>((request.number as f64, request.events.as_deref())));
            steps.iter().try_for_each(play)
        })
    }
}

/// The engine, for as long as one frame lasts.
struct Turn<'a, 'js> {
    ctx: Ctx<'js>,
    host: &'a Rc<Host>,
    rejections: &'a Rejections,
    main: Option<Object<'js>>,
}

impl<'js> Turn<'_, 'js> {
    fn own<T: rquickjs::FromJs<'js>>(&self, name: &str) -> rquickjs::Result<T> {
        self.main.as_ref().ok_or(rquickjs::Error::Unknown)?.get(name)
    }

    fn load_our_own(&self) -> Result<Object<'js>> {
        self.settled(calls::install(&self.ctx, self.host))?;
        let describer =
            Module::declare(self.ctx.clone(), OURS, r#"export * from "./values.js";"#).and_then(Module::eval);
        let plain: Function = self.settled(describer.and_then(|(module, _)| module.get("plain")))?;
        self.ctx.store_userdata(plain).map_err(|_| Error::new("the script's engine did not start"))?;
        let door = Module::declare(self.ctx.clone(), format!("{OURS}door"), r#"export * from "./main.js";"#);
        let (main, _) = self.settled(door.and_then(Module::eval))?;
        self.settled(main.namespace())
    }

    fn load_the_page(&self) -> Result<()> {
        for step in &self.host.program().page.steps {
            let outcome = match step {
                Step::Run(code) => self.run(code),
                Step::StandIn(library) => {
                    self.host.stand_in(*library);
                    self.own("standIn").and_then(|stand_in: Function| stand_in.call((library.name(),)))
                }
            };
            match outcome {
                Err(rquickjs::Error::Exception) => {
                    self.survive(self.ctx.catch()).and_then(|()| self.settled(Ok(())))?
                }
                outcome => self.settled(outcome)?,
            }
        }
        self.settled(self.own("start").and_then(|start: Function| start.call::<_, ()>(())))?;
        self.host.warn_of_missing_scripts();
        Ok(())
    }

    fn run(&self, code: &Code) -> rquickjs::Result<()> {
        // The blank lines make an error's line that of the page.
        let text = "\n".repeat(code.first_line - 1) + &pinned(self.host, &code.file, code.text.replace('\0', "\\0"));
        let declared = || Module::declare(self.ctx.clone(), code.file.as_str(), text.as_str());
        let as_script = (code.kind == CodeKind::Either).then(|| script_error(&self.ctx, &text)).flatten();
        if code.kind == CodeKind::Module || as_script.is_some() {
            let failure = match declared() {
                Ok(module) => return module.eval().map(drop),
                Err(_) => self.ctx.catch(),
            };
            // Code that parses neither way is taken for whichever gets further, since that error is the one to mend.
            let line =
                |error: &Value| Place::in_stack(&raw(error).stack.replace("<input>", "input")).map(|place| place.line);
            let lines = as_script.as_ref().and_then(line).zip(line(&failure));
            if lines.is_none_or(|(as_script, as_module)| as_module + LINES_BEFORE_A_BODY > as_script) {
                return Err(self.ctx.throw(failure));
            }
        }
        let mut options = EvalOptions::default();
        (options.strict, options.filename) = (false, Some(code.file.clone()));
        self.ctx.eval_with_options(text, options)
    }

    /// Goes on after an error, if a browser would.
    fn survive(&self, error: Value<'js>) -> Result<()> {
        let is_at_a_limit = limit_met(&raw(&error)).is_some();
        let survive = || self.own("survive").and_then(|survive: Function| survive.call::<_, ()>((error.clone(),)));
        if is_at_a_limit || survive().map_err(|_| self.ctx.catch()).is_err() {
            Err(self.failure(&error))
        } else {
            Ok(())
        }
    }

    fn failure(&self, error: &Value<'js>) -> Error {
        let mut thrown = raw(error);
        if let Some(limit) = limit_met(&thrown) {
            (thrown.name, thrown.message) = (String::new(), limit);
        } else if self.host.desk.fatal.borrow().is_none() {
            let explained =
                self.own("explain").and_then(|explain: Function| explain.call::<_, String>((error.clone(),)));
            let explained = explained.map_err(|_| self.ctx.catch()).ok();
            thrown = explained.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or(thrown);
        }
        self.host.failure(thrown)
    }

    fn describe(&self, error: rquickjs::Error) -> Error {
        match error {
            rquickjs::Error::Exception => self.failure(&self.ctx.catch()),
            other => Error::new(format!("{}: {other}", self.host.program().bundle.entry)),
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
        for [_, reason] in self.rejections.take() {
            self.survive(reason.restore(&self.ctx).map_err(|error| self.describe(error))?)?;
        }
        self.host.desk.fatal.borrow().clone().map_or(Ok(done), Err)
    }
}

/// Without running any JavaScript of ours, which may no longer be possible.
fn raw(error: &Value<'_>) -> Thrown {
    let part = |name: &str| {
        let value = error.as_object()?.get::<_, Value>(name).map_err(|_| error.ctx().catch()).ok();
        value.filter(|value| !value.is_undefined()).map(to_text)
    };
    Thrown {
        name: part("name").unwrap_or_default(),
        message: part("message").unwrap_or_else(|| to_text(error.clone())),
        stack: part("stack").unwrap_or_default(),
        ..Thrown::default()
    }
}

fn limit_met(thrown: &Thrown) -> Option<String> {
    let megabytes = |bytes: usize| bytes as u64 / MEGABYTE;
    match (thrown.name.as_str(), thrown.message.as_str()) {
        // With no memory left, there may be none to make an error from.
        ("InternalError", "out of memory" | "string too long") | ("", "" | "null") => {
            Some(format!("the sketch has run out of memory: the limit is {} MB", megabytes(MEMORY_BYTES)))
        }
        ("RangeError", "Maximum call stack size exceeded") => Some(format!(
            "too much recursion: the limit is a stack of {} MB, or about 25,000 calls",
            megabytes(STACK_BYTES)
        )),
        _ => None,
    }
}
