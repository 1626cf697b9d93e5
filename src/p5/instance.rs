//! A script as the player sees it.

use std::collections::VecDeque;
use std::sync::Arc;

use serde_json::{Map, Value as Json, json};

use super::marks::{Op, Screen};
use super::program::{Plan, Program};
use super::report::{Report, Request};
use super::run::{HeadStart, Run};
use crate::error::Result;
use crate::io::Disk;
use crate::math::{Bounds, Point};
use crate::params::{Loader, Param, Value};
use crate::sketch::{Button, Canvas, Color, Ending, Frame, Input, Instance, Readouts, Start, Trace, Traits};
use crate::sound::Music;

/// How many of the console's last lines an editor shows, and how many the panel does.
const CONSOLE_LINES: usize = 200;
const PANEL_LINES: usize = 6;

pub struct RunningScript {
    program: Arc<Program>,
    start: Start,
    params: Arc<[Param]>,
    values: Vec<Value>,
    head_start: Option<HeadStart>,
    /// Started by the first frame.
    run: Option<Run>,
    events: Vec<Json>,
    /// As the script last heard of it.
    pointer: Option<Point>,
    music: Music,
    screen: Screen,
    frame_count: u64,
    is_at_rest: bool,
    printed: Vec<String>,
    console: VecDeque<String>,
    paragraphs: Vec<(String, String)>,
    traits: Traits,
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::Number(number) => json!(number),
        Value::Toggle(on) => json!(on),
        other => other.to_string().into(),
    }
}

impl RunningScript {
    pub fn new(
        program: &Arc<Program>,
        start: Start,
        params: &Arc<[Param]>,
        values: &[Value],
        head_start: Option<HeadStart>,
    ) -> Self {
        Self {
            program: Arc::clone(program),
            start,
            params: Arc::clone(params),
            values: values.into(),
            head_start,
            run: None,
            events: Vec::new(),
            pointer: None,
            music: Music::default(),
            screen: Screen::default(),
            frame_count: 0,
            is_at_rest: false,
            printed: Vec::new(),
            console: VecDeque::new(),
            paragraphs: Vec::new(),
            traits: Traits::default(),
        }
    }

    /// A control that is at its default is left to the script, as it was in the probe. An old take gave them all.
    fn given(&self) -> Map<String, Json> {
        let is_given = |(param, value): &(&Param, &Value)| {
            let default = param.accept(&param.default, &mut Loader::new(&Disk));
            self.program.guesses.is_some() || default.ok().as_ref() != Some(value)
        };
        let all = self.params.iter().zip(&self.values);
        all.filter(is_given).map(|(param, value)| (param.name.clone(), to_json(value))).collect()
    }

    fn play(&mut self, request: Request, frame: &mut Frame) -> Result<Box<Report>> {
        let given = self.run.is_none().then(|| self.given());
        let draw = |ops: Vec<Op>| self.screen.show(&ops, &mut frame.paper);
        if let Some(run) = &mut self.run {
            return run.frame(request, draw);
        }
        if let Some(HeadStart { run, batches, report }) = self.head_start.take()
            && request.events.is_none()
            && given.as_ref().is_some_and(Map::is_empty)
        {
            batches.into_iter().filter(|_| report.failure.is_none()).for_each(draw);
            self.run = Some(run);
            return Ok(report);
        }
        let plan = Plan { program: Arc::clone(&self.program), start: self.start, given };
        self.run.insert(Run::start(plan)?).frame(request, draw)
    }

    fn move_to(&mut self, at: Point, bounds: Bounds) {
        if self.pointer.replace(at) != Some(at) {
            self.events.push(json!({ "type": "move", "x": at.x / bounds.size().x, "y": at.y / bounds.size().y }));
        }
    }

    fn pass_on(&mut self, input: Input, bounds: Bounds) {
        let name = |button: Button| if button == Button::Left { "left" } else { "right" };
        let (at, event) = match input {
            Input::Drag(_, to, _) => return self.move_to(to, bounds),
            Input::Press(at, button) => (Some(at), json!({ "type": "press", "name": name(button) })),
            Input::Release(at, button) => (Some(at), json!({ "type": "release", "name": name(button) })),
            Input::Key(key) => (None, json!({ "type": "key", "name": key.name() })),
            Input::KeyUp(key) => (None, json!({ "type": "keyUp", "name": key.name() })),
            Input::Wheel(by) => (None, json!({ "type": "wheel", "x": by.x, "y": by.y })),
            Input::Note(pitch, strength) => (None, json!({ "type": "note", "pitch": pitch, "strength": strength })),
            Input::NoteUp(pitch) => (None, json!({ "type": "note", "pitch": pitch, "strength": 0 })),
        };
        at.into_iter().for_each(|at| self.move_to(at, bounds));
        self.events.push(event);
    }
}

impl Instance for RunningScript {
    fn set(&mut self, values: &[Value]) -> Result<()> {
        let changed =
            self.params.iter().zip(values).zip(&self.values).filter(|((_, new), old)| new != old && self.run.is_some());
        self.events.extend(
            changed
                .map(|((param, value), _)| json!({ "type": "control", "name": param.name, "value": to_json(value) })),
        );
        self.values = values.into();
        Ok(())
    }

    fn update(&mut self, frame: &mut Frame) -> Result<()> {
        // A key's handler may look at where the mouse is, and the take does not say which of the two came first.
        if !frame.inputs.iter().any(|input| matches!(input, Input::Press(..) | Input::Drag(..) | Input::Release(..))) {
            frame.pointer.into_iter().for_each(|at| self.move_to(at, frame.bounds));
        }
        frame.inputs.iter().for_each(|&input| self.pass_on(input, frame.bounds));
        frame.pointer.into_iter().for_each(|at| self.move_to(at, frame.bounds));
        if std::mem::replace(&mut self.music, frame.music) != frame.music {
            let Music { level, bass, mid, treble } = frame.music;
            self.events.push(
                json!({ "type": "music", "levels": { "level": level, "bass": bass, "mid": mid, "treble": treble } }),
            );
        }
        let events = (!self.events.is_empty()).then(|| Json::Array(std::mem::take(&mut self.events)).to_string());
        let report = self.play(Request { number: frame.number, events, audible: frame.audible.clone() }, frame)?;
        report.failure.map_or(Ok(()), Err)?;
        frame.notes.extend(report.notes);
        frame.requests.extend(report.requests);
        (self.frame_count, self.printed) = (report.frame_count, report.printed);
        self.is_at_rest = !report.goes_on;
        self.console.extend(self.printed.iter().map(|line| line.chars().take(200).collect()));
        self.console.drain(..self.console.len().saturating_sub(CONSOLE_LINES));
        if let Some(paragraphs) = report.readouts {
            self.paragraphs = paragraphs;
        }
        if let Some(traits) = report.traits {
            self.traits = traits;
        }
        Ok(())
    }

    fn draw(&self, _: &mut Canvas) -> Result<()> {
        Ok(())
    }

    fn background(&self) -> Color {
        self.screen.background
    }

    fn readouts(&self, readouts: &mut Readouts) -> Result<()> {
        let is_a_label =
            |text: &str| self.params.iter().any(|param| param.label.as_deref() == Some(text.trim_end_matches(':')));
        self.paragraphs
            .iter()
            .filter(|(_, text)| !is_a_label(text))
            .for_each(|(label, text)| readouts.text(label, text));
        if !self.console.is_empty() {
            let last = self.console.range(self.console.len().saturating_sub(PANEL_LINES)..);
            readouts.text("console", last.map(String::as_str).collect::<Vec<_>>().join("\n"));
        }
        Ok(())
    }

    fn trace(&self, trace: &mut Trace) -> Result<()> {
        trace.put("frameCount", self.frame_count);
        trace.put("printed", &self.printed);
        if !self.paragraphs.is_empty() {
            trace.put("readouts", self.paragraphs.iter().map(|(_, text)| text).collect::<Vec<_>>());
        }
        Ok(())
    }

    fn traits(&self) -> Result<Traits> {
        Ok(self.traits.clone())
    }

    fn keepsake(&self) -> Result<Option<String>> {
        Ok(None)
    }

    fn ending(&self) -> Result<Ending> {
        let may_end = self.is_at_rest || self.program.guesses.as_ref().is_none_or(|guesses| guesses.may_end);
        Ok(if may_end { Ending::when(self.is_at_rest) } else { Ending::Never })
    }

    fn density(&self) -> Option<f64> {
        self.screen.density
    }

    #[cfg(any(target_family = "wasm", test))]
    fn console(&self) -> Vec<String> {
        self.console.clone().into()
    }

    fn snapshot(&self) -> Option<Box<dyn Instance>> {
        None
    }
}
