//! A session's status and news, as the page reads them.

use serde_json::{Value as Json, json};

use crate::export::paper_size::PaperSize;
use crate::params::{Kind, color_list};
use crate::session::clip::Act;
use crate::session::{News, Status};
use crate::sketch::{Palette, Readout};
use crate::take::Take;
use crate::take::describe::{sketch_json, value_json};

/// What stays the same while a sketch is open.
pub fn declarations(take: &Take) -> Json {
    let mut json = sketch_json(take);
    json["keys"] = take.sketch.keys.iter().map(|key| key.name()).collect();
    json["papers"] = PaperSize::all().map(|(name, _)| name).collect();
    json["shapes"] = PaperSize::shapes().map(|(name, size, _)| json!([name, size.to_string()])).collect();
    json["paletteEndings"] = json!(color_list::ENDINGS);
    json
}

pub fn status(status: &Status, news: Vec<News>) -> Json {
    let (params, values) = (&status.sketch.params, &status.values);
    let param = |index: usize| {
        let palette = matches!(params[index].kind, Kind::Palette(_))
            .then(|| values[index].to_string().parse::<Palette>().ok())
            .flatten();
        json!({
            "value": value_json(&params[index], &values[index]),
            "applies": params[index].applies(params, values) || status.motions.contains_key(&index),
            "help": params[index].help_for(params, values),
            "motion": status.motions.get(&index).map(|motion| motion.to_string()),
            "colors": palette.map(|palette| color_list::text(&palette.listed())),
        })
    };
    let said = |news: News| match news {
        News::Trouble(error) => Some(json!({ "text": error.to_string(), "isTrouble": true })),
        News::Note(note) => Some(json!({ "text": note, "isTrouble": false })),
        News::Saved(_) => None,
    };
    json!({
        "sketch": status.sketch.name,
        "seed": status.seed,
        "shape": status.shape.to_string(),
        "params": (0..params.len()).map(param).collect::<Json>(),
        "song": status.song.as_deref(),
        "preset": status.preset.0,
        "isAsPreset": status.preset.1,
        "readouts": status.readouts.0.iter().map(|(label, own)| readout(label, own)).collect::<Json>(),
        "background": status.background.css(),
        "position": status.seeking.unwrap_or(status.played),
        "length": status.length,
        "isSeeking": status.seeking.is_some(),
        "isPaused": status.paused,
        "acts": status.acts.0.iter().map(|&(frame, act)| json!([frame, act == Act::Change])).collect::<Json>(),
        "file": status.take_file.to_string_lossy(),
        "obeyed": status.obeyed,
        "news": news.into_iter().filter_map(said).collect::<Json>(),
    })
}

fn readout(label: &str, readout: &Readout) -> Json {
    match readout {
        Readout::Text(text) => json!({ "label": label, "text": text }),
        Readout::Bars(bars) => json!({ "label": label, "bars": bars }),
        Readout::Curves(curves) => json!({ "label": label, "curves": curves }),
        Readout::Wheel(colors, arrow) => {
            json!({ "label": label, "wheel": colors.iter().map(|color| color.css()).collect::<Json>(), "arrow": arrow })
        }
    }
}
