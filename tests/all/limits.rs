//! Large things: bounded memory, files that other programs read, and stopping when asked.

use std::process::Stdio;

use crate::support::*;

/// A frame of this would take an hour.
pub const HEAVIEST: &str = "chance -p walkers=100000 -p speed=60000 -p step=500 -p weight=200";

#[test]
#[cfg(target_os = "linux")]
fn a_million_events_are_read_within_300_megabytes() {
    let folder = Folder::new();
    let moves: String = (0..1_000_000).map(|at| event(at / 8, &format!("pointer = [0.{at:06}, 0.51234]\n"))).collect();
    folder.write("long.toml", format!("sketch = 'snake'\nseed = 1\n{moves}"));
    let limited = "ulimit -d 300000; exec \"$0\" render long.toml --frames 10 -o a.jsonl";
    succeeded(folder.command("sh", "-c").args([limited, PROGRAM]).output().unwrap());
}

#[test]
fn numbered_pngs_do_not_grow_with_the_take() {
    let folder = Folder::new();
    let place = |at: u64| format!("pointer = [0.{}, 0.{}]", at * 7919 % 100_003, at * at % 100_003);
    let moves: String = (0..100_000).map(|at| event(at / 1000, &place(at))).collect();
    folder.write("long.toml", format!("sketch = 'snake'\n{moves}"));
    folder.run("render long.toml --size 16 --frames 95..100 -o frames/");
    assert!(folder.bytes("frames/000099.png").len() < 20_000);
}

#[test]
fn a_drawing_past_its_limit_is_refused_and_spares_the_other_outputs() {
    let folder = Folder::new();
    let walk = "render flight -p walk=gaussian -p walkers=100000 -p fade=0";
    folder.refuses(&format!("{walk} --frames 9000 --plot -o a.svg"), 1, "limit of 5 million");
    folder.refuses(&format!("{walk} --frames 120 -o a.svg -o a.jsonl"), 1, "limit of 10 million");
    assert_eq!(folder.list(""), ["a.jsonl"]);
}

#[test]
fn a_huge_svg_comes_with_a_warning_and_parses() {
    let folder = Folder::new();
    image::GrayImage::from_fn(64, 64, |x, y| image::Luma([if x + y == 0 { 255 } else { 0 }]))
        .write_with_encoder(folder.png("dark.png"))
        .unwrap();
    let moves: String = (0..300_000).map(|at| event(0, &format!("pointer = [0.{at:06}, 0.5]"))).collect();
    folder.write(
        "a.toml",
        format!("sketch = 'fill'\nseed = 1\nparams = {{ image = 'dark.png', finest = 0.7, seconds = 0 }}\n{moves}"),
    );
    let output = folder
        .command(PROGRAM, "render a.toml --paper a3 --plot --pen-width 0.05 -o a.svg -o whole.toml")
        .output()
        .unwrap();
    refused(&output, 0, "too large for most editors");
    folder.tool("rsvg-convert", "-w 50 a.svg");
    folder.run("render a.svg -o back.toml");
    assert!(folder.text("back.toml") == folder.text("whole.toml"));
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_a_frame_that_would_take_an_hour() {
    let folder = Folder::new();
    let mut command = folder.command(PROGRAM, &format!("render {HEAVIEST} -o a.png"));
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    wait_until("it has begun", || !folder.list("").is_empty());
    press_ctrl_c(&child);
    wait_until("it has stopped", || child.try_wait().unwrap().is_some());
    assert!(child.wait().unwrap().code() == Some(1) && folder.list("").is_empty());
}
