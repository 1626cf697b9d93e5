//! From a script's files to a sketch with a canvas and parameters.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value as Json;

use super::assets::Assets;
use super::instance::RunningScript;
use super::page::Page;
use super::runner::{Purpose, Runner};
use crate::error::{Result, fail};
use crate::math::Size;
use crate::params::{Bundle, Given, Kind, Param, Value};
use crate::sketch::{Definition, Factory, Instance, Key, Script, Start};

/// A `setup` that waits for a timer is given this long.
const MOST_FRAMES_OF_SETUP: u64 = 3600;

/// All that the runs of one script share.
pub struct Program {
    pub bundle: Arc<Bundle>,
    pub page: Page,
    pub assets: Assets,
    /// Every name in its code.
    words: HashSet<String>,
    /// Those that stand anywhere with no `.` before them.
    bare_words: HashSet<String>,
}

/// What running the start of a script has shown.
#[derive(Clone, PartialEq)]
pub struct Outline {
    pub canvas: Size,
    pub controls: Vec<Control>,
    pub description: String,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Control {
    name: String,
    label: Option<String>,
    help: String,
    #[serde(flatten)]
    kind: ControlKind,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum ControlKind {
    Slider { min: f64, max: f64, whole: bool, value: f64 },
    Checkbox { value: bool },
    Choice { options: Vec<String>, value: String },
    Color { value: String },
    Input { value: String },
    Button,
}

impl Control {
    fn into_param(self) -> Param {
        let (kind, default) = match self.kind {
            ControlKind::Slider { min, max, whole, value } => {
                (Kind::Number { whole, range: min..=max, slider: min..=max, logarithmic: false }, Given::Number(value))
            }
            ControlKind::Checkbox { value } => (Kind::Toggle, Given::Toggle(value)),
            ControlKind::Choice { options, value } => (Kind::Choice(options), Given::Text(value)),
            ControlKind::Color { value } => (Kind::Color, Given::Text(value)),
            ControlKind::Input { value } => (Kind::Text, Given::Text(value)),
            ControlKind::Button => (Kind::Button, Given::Number(0.0)),
        };
        Param { name: self.name, label: self.label, help: self.help, ..Param::new(kind, default) }
    }
}

pub fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

impl Program {
    fn new(bundle: Bundle) -> Result<Self> {
        let (page, mut words, mut bare_words) = (Page::read(&bundle)?, HashSet::new(), HashSet::new());
        for part in page.scripts.iter().flat_map(|code| code.text.split(|letter| !is_in_name(letter) && letter != '.'))
        {
            words.extend(part.split('.').map(String::from));
            bare_words.extend(part.split('.').next().map(String::from));
        }
        Ok(Self { bundle: bundle.into(), page, assets: Assets::default(), words, bare_words })
    }

    /// What a module imports is not known until it runs, so it may say anything.
    pub fn mentions(&self, words: &str) -> bool {
        self.page.scripts.iter().any(|code| code.is_module) || words.split(' ').any(|word| self.words.contains(word))
    }

    /// Whether it could ask for the canvas's pixels. If not, they need not be kept up.
    pub fn may_read_canvas(&self) -> bool {
        // These are also the names of methods of vectors, arrays and maps.
        let is_called =
            |word: &str| if self.is_instance_mode() { &self.words } else { &self.bare_words }.contains(word);
        self.mentions("loadPixels updatePixels getImageData canvas elt")
            || ["get", "set", "copy", "blend", "filter"].into_iter().any(is_called)
            || (self.mentions("image")
                && self.page.scripts.iter().any(|code| code.text.replace(' ', "").contains("=createCanvas")))
    }

    fn is_instance_mode(&self) -> bool {
        self.page.scripts.iter().any(|code| code.text.contains("new p5(") || code.text.contains("new p5 ("))
    }

    /// Whether all that there is to learn is known once it has made its canvas.
    pub fn is_plain(&self) -> bool {
        !self.mentions(
            "resizeCanvas createSlider createCheckbox createSelect createRadio createColorPicker createInput createButton \
             createElement select selectAll getElementById querySelector querySelectorAll describe",
        ) && self.page.scripts.iter().map(|code| code.text.matches("createCanvas").count()).sum::<usize>() < 2
    }

    fn listens_to_keys(&self) -> bool {
        self.mentions("keyPressed keyReleased keyTyped keyIsDown keyIsPressed keyCode keydown keyup keypress")
            || self.bare_words.contains("key")
    }

    /// Any key may matter to a sketch that listens. Q is left to quit, unless the sketch names it.
    fn keys(&self) -> Vec<Key> {
        let names_q =
            self.words.contains("KeyQ")
                || self.page.scripts.iter().any(|code| {
                    ["'q'", "\"q\"", "'Q'", "\"Q\"", "(81)", "== 81"].iter().any(|q| code.text.contains(q))
                });
        let typed = ('!'..='~').filter(|letter| !letter.is_ascii_uppercase() && (*letter != 'q' || names_q));
        let all = typed.filter_map(|letter| Key::from_name(&letter.to_string())).chain([Key::Space, Key::Shift]);
        all.filter(|_| self.listens_to_keys()).collect()
    }
}

pub fn define(bundle: Bundle, start: Start) -> Result<Definition> {
    let program = Arc::new(Program::new(bundle)?);
    Ok(definition(probe(&program, start)?, program, start))
}

fn definition(outline: Outline, program: Arc<Program>, start: Start) -> Definition {
    let Outline { canvas, controls, description } = outline.clone();
    let params: Vec<Param> = controls.into_iter().map(Control::into_param).collect();
    let keys = program.keys();
    let keys_note = if keys.is_empty() { "" } else { " It takes the keys, so hold Ctrl for ours." };
    let about = if description.is_empty() { "A p5.js sketch.".into() } else { description };
    let names = params.iter().map(|param| param.name.clone()).collect();
    Definition {
        name: program.bundle.name.clone(),
        controls: format!("{about}{keys_note}"),
        about: "a p5.js sketch".into(),
        presets: Vec::new(),
        keys,
        tools: Vec::new(),
        keepsake: None,
        script: Some(Script { bundle: Arc::clone(&program.bundle), canvas, format: start.format }),
        factory: Box::new(Starter { program, outline, names }),
        params,
    }
}

fn probe(program: &Arc<Program>, start: Start) -> Result<Outline> {
    let mut runner = Runner::spawn(program, start, Purpose::Probe, Json::Null)?;
    for frame in 0..MOST_FRAMES_OF_SETUP {
        if let Some(outline) = runner.frame(frame, Vec::new(), drop)?.outline {
            return Ok(outline);
        }
    }
    fail!("{}: `setup` is still waiting after a minute of frames", program.bundle.entry)
}

struct Starter {
    program: Arc<Program>,
    outline: Outline,
    names: Arc<[String]>,
}

impl Factory for Starter {
    fn check(&self, _: &[Value]) -> Result<()> {
        Ok(())
    }

    fn start(&self, start: Start, values: &[Value]) -> Result<Box<dyn Instance>> {
        Ok(Box::new(RunningScript::new(&self.program, start, &self.names, values)))
    }

    fn redefine(&self, start: Start) -> Result<Option<Definition>> {
        let outline = probe(&self.program, start)?;
        Ok((outline != self.outline).then(|| definition(outline, Arc::clone(&self.program), start)))
    }
}
