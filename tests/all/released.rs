//! What released versions wrote. These files are never changed: every later version must replay them.

use std::path::Path;

use sha2::{Digest, Sha256};

use crate::support::*;

fn copy_of(fixtures: &str) -> Folder {
    let folder = Folder::new();
    for file in std::fs::read_dir(Path::new("tests/fixtures").join(fixtures)).unwrap().flatten() {
        std::fs::copy(file.path(), folder.path(&file.file_name().to_string_lossy())).unwrap();
    }
    folder
}

/// Each PNG there is drawn again from the take inside it.
#[test]
fn stored_pictures_come_back_with_the_same_pixels() {
    let folder = copy_of("format-1-pictures");
    let stored = folder.list("").into_iter().filter(|name| name.ends_with(".png") && !name.starts_with("wanderbook-"));
    assert_eq!(stored.clone().count(), 11);
    for name in stored {
        let then = folder.image(&name);
        let (mean, most) =
            difference(&then, &folder.picture(&format!("{name} --size {}x{}", then.width(), then.height())));
        // Processors may round differently.
        assert!(mean < 0.05 && most <= 4, "{name}: {mean}, and at most {most}");
    }
}

#[test]
fn stored_takes_replay_the_same_moves() {
    let folders = std::fs::read_dir("tests/fixtures").unwrap().map(|folder| folder.unwrap().path());
    let listed: Vec<_> = folders.filter(|folder| folder.join("traces.txt").exists()).collect();
    assert!(listed.len() >= 4);
    for folder in listed {
        replay(folder.file_name().unwrap().to_str().unwrap());
    }
}

/// No trace says where its walkers are.
#[test]
fn stored_notes_release_the_same_walkers() {
    let folder = copy_of("format-3-live");
    let (mean, most) = difference(&folder.image("chance.png"), &folder.picture("chance.png --size 160"));
    assert!(mean < 0.05 && most <= 4, "{mean}, and at most {most}");
}

#[test]
fn a_stored_plotter_and_stored_stars_are_read() {
    let folder = copy_of("format-3-editions");
    let made = folder.run("render word.toml --seeds @stars.txt --paper a5 --plotter plotter.toml -o {seed}.gcode");
    assert_eq!(made.lines().count(), 2);
    assert!(folder.text("7.gcode").contains("M3 S30\nG4 P0.15\n") && folder.path("324575.gcode").exists());
}

#[cfg(feature = "p5")]
fn replay_script(folder: &Folder, name: &str, ending: &str, pictures: &Folder) {
    folder.run(&format!("render {name}.{ending} -o now.jsonl -o now.png --force"));
    assert_eq!(folder.text("now.jsonl"), folder.text(&format!("{name}.jsonl")), "{name}");
    let (mean, most) = difference(&pictures.image(&format!("{name}.png")), &folder.image("now.png"));
    assert!(mean < 0.05 && most <= 4, "{name}: {mean}, and at most {most}");
}

/// The pictures that carry these takes are from before format 3's way of drawing was settled, so their pixels are only alike.
#[test]
#[cfg(feature = "p5")]
fn stored_scripts_keep_their_version_density_hash_and_libraries() {
    let (folder, pictures) = (copy_of("format-3-scripts"), copy_of("format-3-pictures"));
    for name in ["second", "dense", "token", "hashed", "heard"] {
        replay_script(&folder, name, "png", &pictures);
        let (mean, most) = difference(&folder.image(&format!("{name}.png")), &folder.image("now.png"));
        assert!(mean < 1.0 && most < 32, "{name}: {mean}, and at most {most}");
    }
}

/// Between them they use each group of p5.js's functions, and turn on each guess that format 2 makes from a script's text.
#[test]
#[cfg(feature = "p5")]
fn stored_scripts_give_the_same_trace_pixels_and_controls() {
    let folder = copy_of("format-2-scripts");
    let listed = folder.json_lines("listed.txt");
    assert_eq!(listed.len(), 51);
    for then in listed {
        let name = then["name"].as_str().unwrap();
        replay_script(&folder, name, "toml", &folder);
        let now: serde_json::Value = serde_json::from_str(&folder.run(&format!("list {name}.png --json"))).unwrap();
        assert!(then.as_object().unwrap().iter().all(|(key, value)| now[key] == *value), "{now}");
    }
    folder.run("render sound.toml -o now.wav");
    assert!(folder.bytes("now.wav") == folder.bytes("sound.wav"));
    assert_eq!(folder.trace("ends-by-no-loop.toml --frames done").len(), 5);
}

/// A preset is free to improve. One that has is replayed from a take of the values that it was released with.
fn as_released(source: &str, folder: &Folder) -> String {
    let Some(((sketch, flags), preset)) =
        source.split_once(" --preset ").and_then(|(start, preset)| Some((start.split_once(' ')?, preset)))
    else {
        return source.into();
    };
    let Ok(take) = std::fs::read(format!("tests/fixtures/format-1-presets/{sketch}-{preset}.toml")) else {
        return source.into();
    };
    folder.write("preset.toml", take);
    format!("preset.toml {flags}")
}

fn replay(fixtures: &str) {
    let folder = copy_of(fixtures);
    // Each line is a SOURCE, the trace keys that it had, and the start of the SHA-256 of their values.
    let replayed = |line: &str| {
        let [source, keys, _] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let values: String = folder
            .trace(&as_released(source, &folder))
            .iter()
            .flat_map(|frame| keys.split(' ').map(|key| frame.get(key).expect(key).to_string()))
            .collect();
        let digest: String = Sha256::digest(values).iter().take(8).map(|byte| format!("{byte:02x}")).collect();
        format!("{source} | {keys} | {digest}")
    };
    let stored = folder.text("traces.txt");
    let changed: Vec<String> = stored.lines().map(replayed).filter(|line| !stored.contains(line)).collect();
    assert!(changed.is_empty(), "these now replay as:\n{}", changed.join("\n"));
}
