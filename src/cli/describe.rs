//! A sketch's declarations, as `list --json` prints them.

use serde_json::{Value as Json, json};

use crate::params::{Kind, Param, Value};
use crate::take::Take;

/// The take's values stand as the defaults.
pub fn sketch_json(take: &Take) -> Json {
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
    let number = |&number: &f64| value_json(param, &Value::Number(number));
    let mut json = match &param.kind {
        Kind::Number { range, slider, logarithmic, .. } => json!({
            "logarithmic": logarithmic,
            "type": if is_whole(param) { "integer" } else { "number" },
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
        Kind::File(kind) => json!({ "type": "file", "choices": (kind.names)(), "endings": kind.endings }),
    };
    json["name"] = param.name.as_str().into();
    json["help"] = param.help.as_str().into();
    json["label"] = param.title().into();
    json["section"] = param.showing.section.as_deref().into();
    json["restarts"] = param.restarts.into();
    json["default"] = value_json(param, default);
    json
}

fn value_json(param: &Param, value: &Value) -> Json {
    match value {
        Value::Number(number) if is_whole(param) => json!(*number as i64),
        Value::Number(number) => json!(number),
        Value::Toggle(on) => json!(on),
        Value::Place(at) => json!(at),
        Value::Text(_) | Value::File(_) => value.to_string().into(),
    }
}

fn is_whole(param: &Param) -> bool {
    matches!(param.kind, Kind::Number { whole: true, .. } | Kind::Button)
}
