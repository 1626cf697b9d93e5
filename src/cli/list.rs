//! `wanderbook list`.

use serde_json::{Value as Json, json};

use crate::error::Result;
use crate::io::{Disk, print};
use crate::params::{Kind, Param, Value};
use crate::sketch::{Catalog, Definition};
use crate::take::{Shape, Source, Take};

/// List the sketches, or one sketch's parameters
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wanderbook list\n  wanderbook list snake --json")]
pub struct List {
    /// The sketch whose parameters to list: its name, or any SOURCE
    sketch: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, catalog: &Catalog) -> Result<()> {
        let Some(name) = self.sketch else {
            if self.json {
                let takes =
                    catalog.sketches.iter().map(|sketch| Take::with_defaults(sketch, 0).map(|take| sketch_json(&take)));
                return print(format_args!("{:#}", takes.collect::<Result<Json>>()?));
            }
            return catalog.titles().try_for_each(|(name, about)| print(format_args!("{name:<9}  {about}")));
        };
        let take = Source { seed: Some(0), ..Source::of(name) }.open(catalog, Shape::Usual, &Disk)?.take;
        if self.json { print(format_args!("{:#}", sketch_json(&take))) } else { describe(&take.sketch, &take.values) }
    }
}

fn describe(sketch: &Definition, defaults: &[Value]) -> Result<()> {
    print(format_args!("{}: {}\n{}\n", sketch.name, sketch.about, sketch.controls))?;
    for (param, default) in sketch.params.iter().zip(defaults) {
        print(format_args!("{} = {default}  ({})\n    {}", param.name, param.kind, param.help))?;
    }
    let presets: Vec<&str> = sketch.presets.iter().map(|preset| preset.name).collect();
    if presets.is_empty() { Ok(()) } else { print(format_args!("\npresets: {}", presets.join(", "))) }
}

fn sketch_json(take: &Take) -> Json {
    let sketch = &take.sketch;
    json!({
        "name": sketch.name,
        "about": sketch.about,
        "controls": sketch.controls,
        "presets": sketch.presets.iter().map(|preset| preset.name).collect::<Json>(),
        "params": sketch.params.iter().zip(&take.values).map(|(param, default)| param_json(param, default)).collect::<Json>(),
    })
}

fn param_json(param: &Param, default: &Value) -> Json {
    let is_whole = matches!(param.kind, Kind::Number { whole: true, .. } | Kind::Button);
    let number = |number: &f64| if is_whole { json!(*number as i64) } else { json!(number) };
    let mut json = match &param.kind {
        Kind::Number { range, slider, .. } => json!({
            "type": if is_whole { "integer" } else { "number" },
            "min": number(range.start()),
            "max": number(range.end()),
            "slider": [number(slider.start()), number(slider.end())],
        }),
        Kind::Toggle => json!({ "type": "boolean" }),
        Kind::Button => json!({ "type": "button" }),
        Kind::Choice(names) => json!({ "type": "choice", "choices": names }),
        Kind::Palette(names) => json!({ "type": "choice", "choices": names, "own_colors": true }),
        Kind::Text => json!({ "type": "text" }),
        Kind::Color => json!({ "type": "color" }),
        Kind::Place(within) => json!({ "type": "point", "min": within.min, "max": within.max }),
        Kind::File(kind) => json!({ "type": "file", "choices": (kind.names)() }),
    };
    json["name"] = param.name.as_str().into();
    json["help"] = param.help.as_str().into();
    json["label"] = param.title().into();
    json["section"] = param.showing.section.as_deref().into();
    json["restarts"] = param.restarts.into();
    json["default"] = match default {
        Value::Number(default) => number(default),
        Value::Toggle(on) => json!(on),
        Value::Place(at) => json!(at),
        Value::Text(_) | Value::File(_) => default.to_string().into(),
    };
    json
}
