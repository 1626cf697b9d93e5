//! From a script's files to a sketch with a canvas and parameters, which are learnt by running its first frame.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use super::desk::Lesson;
use super::instance::RunningScript;
use super::program::{Plan, Program};
use super::report::{Control, Outline, Request};
use super::run::{HeadStart, Run};
use crate::error::{Result, fail};
use crate::io::is_in_browser;
use crate::params::{Bundle, Param, Value};
use crate::sketch::{Definition, Factory, Instance, Key, Script, ScriptOptions, Start, Version};

/// A `setup` that waits for a timer is given this long.
const MOST_FRAMES_OF_SETUP: u64 = 3600;
/// A first frame with more marks than this is played again, and not kept.
const MOST_KEPT_OPS: usize = 1_000_000;

struct Probe {
    program: Arc<Program>,
    start: Start,
    outline: Outline,
    head_start: Option<HeadStart>,
}

pub fn define(bundle: Bundle, start: Start, asked: &ScriptOptions) -> Result<Definition> {
    Ok(definition(learn(&bundle.into(), start, asked)?, asked.clone()))
}

fn learn(bundle: &Arc<Bundle>, start: Start, asked: &ScriptOptions) -> Result<Probe> {
    let mut options = ScriptOptions { density: None, ..asked.clone() };
    loop {
        match probe(Program::new(bundle, start.format, &options)?.into(), start)? {
            None => options.version = Some(Version::Two),
            // A take also states the density that its script chose, and that must not change how it plays.
            Some(probe)
                if options.density.is_none() && asked.density.is_some_and(|own| own != probe.outline.density) =>
            {
                options.density = asked.density;
            }
            Some(probe) => return Ok(probe),
        }
    }
}

/// `None` if it turns out to be for p5.js 2.
fn probe(program: Arc<Program>, start: Start) -> Result<Option<Probe>> {
    let mut run = Run::start(Plan { program: Arc::clone(&program), start, given: None })?;
    for number in 0..MOST_FRAMES_OF_SETUP {
        let (mut batches, mut count) = (Vec::new(), 0);
        let mut report = run.frame(Request { number, ..Request::default() }, |ops| {
            count += ops.len();
            batches.extend((count <= MOST_KEPT_OPS).then_some(ops));
        })?;
        if report.lesson == Some(Lesson::IsSecondVersion) && program.version.is_none() {
            return Ok(None);
        }
        // A first `draw` that fails is left for the player to report, since other values of the controls may mend it.
        if let Some(outline) = report.outline.take() {
            let can_go_on = number == 0 && count <= MOST_KEPT_OPS && report.lesson.is_none();
            let head_start = can_go_on.then_some(HeadStart { run, batches, report });
            return Ok(Some(Probe { program, start, outline, head_start }));
        }
        report.failure.map_or(Ok(()), Err)?;
    }
    fail!("{}: `setup` is still waiting after a minute of frames", program.bundle.entry)
}

/// Any key may matter to a sketch that listens.
fn keys(program: &Program) -> Vec<Key> {
    let has_q = program.guesses.as_ref().is_none_or(|guesses| guesses.names_q);
    let typed = ('!'..='~').filter(|letter| !letter.is_ascii_uppercase() && (*letter != 'q' || has_q));
    typed.filter_map(|letter| Key::from_name(&letter.to_string())).chain([Key::Space, Key::Shift]).collect()
}

fn definition(Probe { program, start, outline, head_start }: Probe, asked: ScriptOptions) -> Definition {
    let Outline { canvas, density, controls, description } = outline.clone();
    let params: Vec<Param> = controls.into_iter().map(Control::into_param).collect();
    let version = program.version.unwrap_or(Version::One);
    let sort = if program.guesses.is_some() { "p5.js sketch".into() } else { format!("p5.js {version} sketch") };
    let keys_note = if program.listens_to_keys.load(Relaxed) && !is_in_browser() {
        " It takes the keys, so hold Ctrl for ours."
    } else {
        ""
    };
    let about = if description.is_empty() { format!("A {sort}.") } else { description };
    let script = Script {
        bundle: Arc::clone(&program.bundle),
        canvas,
        format: start.format,
        version,
        density: asked.density.unwrap_or(density),
        asked: asked.clone(),
        listens_to_keys: Arc::clone(&program.listens_to_keys),
    };
    let head_start = Mutex::new(head_start.map(|head_start| (start, head_start)));
    Definition {
        name: program.bundle.name.clone(),
        controls: format!("{about}{keys_note}"),
        about: format!("a {sort}"),
        presets: Vec::new(),
        keys: keys(&program),
        has_live_keys: false,
        tools: Vec::new(),
        keepsake: None,
        script: Some(script),
        factory: Box::new(Starter { program, asked, outline, params: params.clone().into(), head_start }),
        params,
    }
}

struct Starter {
    program: Arc<Program>,
    asked: ScriptOptions,
    outline: Outline,
    params: Arc<[Param]>,
    /// The last probe's, until a player starts.
    head_start: Mutex<Option<(Start, HeadStart)>>,
}

impl Factory for Starter {
    fn check(&self, _: &[Value]) -> Result<()> {
        Ok(())
    }

    fn start(&self, start: Start, values: &[Value]) -> Result<Box<dyn Instance>> {
        let kept = self.head_start.lock().unwrap_or_else(PoisonError::into_inner).take();
        let head_start = kept.filter(|(own, _)| *own == start).map(|(_, head_start)| head_start);
        Ok(Box::new(RunningScript::new(&self.program, start, &self.params, values, head_start)))
    }

    fn redefine(&self, start: Start) -> Result<Option<Definition>> {
        let Some(probe) = probe(Arc::clone(&self.program), start)? else {
            return learn(&self.program.bundle, start, &self.asked)
                .map(|probe| Some(definition(probe, self.asked.clone())));
        };
        if probe.outline != self.outline {
            return Ok(Some(definition(probe, self.asked.clone())));
        }
        *self.head_start.lock().unwrap_or_else(PoisonError::into_inner) = probe.head_start.map(|own| (start, own));
        Ok(None)
    }
}
