//! Every sketch, under parameters and inputs drawn at random.

use serde_json::Value;
use wanderbook::Random;

use crate::support::*;

/// A value that the panel could give, often at one end of its slider.
fn any_value(param: &Value, random: &mut Random) -> String {
    match param["type"].as_str().unwrap() {
        "boolean" => random.chance(0.5).to_string(),
        "text" => format!("'{}'", random.pick(&["", " ", "i", ".", "two words"]).unwrap()),
        "choice" | "file" => param["choices"][random.below(param["choices"].as_array().unwrap().len())].to_string(),
        kind => {
            let (inside, [low, high]) = (random.unit(), [0, 1].map(|end| param["slider"][end].as_f64().unwrap()));
            let value = random.pick(&[low, high, low + (high - low) * inside]).unwrap();
            if kind == "integer" { value.round().to_string() } else { format!("{value:?}") }
        }
    }
}

fn any_take(sketch: &Value, random: &mut Random) -> String {
    let params = sketch["params"].as_array().unwrap();
    let setting = |param: &Value, random: &mut Random| {
        format!("{} = {}", param["name"].as_str().unwrap(), any_value(param, random))
    };
    let size = random.pick(&["[96, 96]", "[200, 40]", "[51, 97]"]).unwrap();
    let mut take = format!(
        "format = {}\nsketch = {}\nseed = {}\nframes = 40\nsize = {size}\n[params]\n",
        1 + random.below(2),
        sketch["name"],
        random.below(1000)
    );
    for param in params {
        take += &if random.chance(0.5) { setting(param, random) + "\n" } else { String::new() };
    }
    for _ in 0..random.below(40) {
        let at = format!("[{:.3}, {:.3}]", random.between(-0.1, 1.1), random.between(-0.1, 1.1));
        let body = match random.below(6) {
            0 => format!("set = {{ {} }}", setting(&params[random.below(params.len())], random)),
            1 => {
                format!("key = '{}'", random.pick(&["up", "down", "left", "right", "enter", "backspace", "x"]).unwrap())
            }
            2 | 3 => format!(
                "button = '{}'\n{} = {at}",
                random.pick(&["left", "right"]).unwrap(),
                random.pick(&["press", "press", "release"]).unwrap()
            ),
            _ => format!("pointer = {at}"),
        };
        take += &event(random.below(40) as u64, &body);
    }
    take
}

/// `WANDERBOOK_CASES` asks for more than the usual few.
#[test]
fn nothing_panics_and_the_replay_is_identical() {
    let (folder, cases) = (Folder::new(), std::env::var("WANDERBOOK_CASES").map_or(6, |cases| cases.parse().unwrap()));
    for (sketch, case) in folder.sketches().iter().flat_map(|sketch| (0..cases).map(move |case| (sketch, case))) {
        let take = any_take(sketch, &mut Random::new(case));
        println!("{take}");
        folder.write("typed.toml", &take);
        folder.run("render typed.toml -o a.png -o a.jsonl -o a.wav --force");
        folder.run("render a.png -o b.png -o b.jsonl -o b.wav --force");
        assert!(
            ["png", "jsonl", "wav"]
                .iter()
                .all(|ending| folder.bytes(&format!("a.{ending}")) == folder.bytes(&format!("b.{ending}")))
        );
    }
}

#[test]
fn every_preset_draws_something_of_its_own_and_plots() {
    let folder = Folder::new();
    for sketch in folder.sketches() {
        let source = format!("{} --seed 1 --frames 90 --size 120", sketch["name"].as_str().unwrap());
        let usual = folder.picture(&source);
        for preset in sketch["presets"].as_array().unwrap() {
            let picture = folder.picture(&format!("{source} --preset {} --plot -o plot.svg", preset.as_str().unwrap()));
            assert!(picture != usual && folder.text("plot.svg").contains("<polyline"), "{source} {preset}");
        }
    }
}
