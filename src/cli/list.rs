//! `wanderbook list`.

use serde_json::{Value as Json, json};

use super::print;
use crate::sketch::page::Page;
use crate::sketch::param::{Kind, Param, Value};
use crate::take::Take;
use crate::{Book, Result};

/// List the sketches, or one sketch's parameters
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  wanderbook list\n  wanderbook list snake --json")]
pub struct List {
    /// The sketch whose parameters to list
    sketch: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, book: &Book) -> Result<()> {
        let Some(name) = self.sketch else {
            if self.json {
                let takes = book.pages.iter().map(|page| Take::with_defaults(page, 0).map(|take| page_json(&take)));
                return print(format_args!("{:#}", takes.collect::<Result<Json>>()?));
            }
            return book.pages.iter().try_for_each(|page| print(format_args!("{:<8}  {}", page.name, page.about)));
        };
        let take = Take::with_defaults(book.page(&name)?, 0)?;
        if self.json { print(format_args!("{:#}", page_json(&take))) } else { describe(&take.page, &take.values) }
    }
}

fn describe(page: &Page, defaults: &[Value]) -> Result<()> {
    print(format_args!("{}: {}\n{}\n", page.name, page.about, page.controls))?;
    for (param, default) in page.params.iter().zip(defaults) {
        print(format_args!("{} = {default}  ({})\n    {}", param.name, param.kind, param.help))?;
    }
    let presets: Vec<&str> = page.presets.iter().map(|preset| preset.name).collect();
    if presets.is_empty() { Ok(()) } else { print(format_args!("\npresets: {}", presets.join(", "))) }
}

fn page_json(take: &Take) -> Json {
    let page = &take.page;
    json!({
        "name": page.name,
        "about": page.about,
        "controls": page.controls,
        "presets": page.presets.iter().map(|preset| preset.name).collect::<Json>(),
        "params": page.params.iter().zip(&take.values).map(|(param, default)| param_json(param, default)).collect::<Json>(),
    })
}

fn param_json(param: &Param, default: &Value) -> Json {
    let is_whole = matches!(param.kind, Kind::Number { whole: true, .. });
    let number = |number: &f64| if is_whole { json!(*number as i64) } else { json!(number) };
    let mut json = match &param.kind {
        Kind::Number { range, slider, .. } => json!({
            "type": if is_whole { "integer" } else { "number" },
            "min": number(range.start()),
            "max": number(range.end()),
            "slider": [number(slider.start()), number(slider.end())],
        }),
        Kind::Toggle => json!({ "type": "boolean" }),
        Kind::Choice(names) => json!({ "type": "choice", "choices": names }),
        Kind::Text => json!({ "type": "text" }),
        Kind::File(kind) => json!({ "type": "file", "choices": (kind.names)() }),
    };
    json["name"] = param.name.into();
    json["help"] = param.help.into();
    json["restarts"] = param.restarts.into();
    json["default"] = match default {
        Value::Number(default) => number(default),
        Value::Toggle(on) => json!(on),
        Value::Text(_) | Value::File(_) => default.to_string().into(),
    };
    json
}
