use image::RgbImage;
use serde_json::Value;

use crate::support::*;

/// Every picture in a file, as ffmpeg decodes it.
fn decoded(folder: &Folder, name: &str, width: u32, height: u32) -> Vec<RgbImage> {
    let raw = folder.tool(
        "ffmpeg",
        &format!("-i {name} -vsync passthrough -sws_flags accurate_rnd+full_chroma_int -f rawvideo -pix_fmt rgb24 -"),
    );
    raw.chunks((3 * width * height) as usize)
        .map(|frame| RgbImage::from_raw(width, height, frame.into()).unwrap())
        .collect()
}

fn probe(folder: &Folder, name: &str, what: &str) -> Value {
    serde_json::from_slice(&folder.tool("ffprobe", &format!("-of json -show_{what} {name}"))).unwrap()
}

#[test]
fn a_range_of_frames_equals_those_frames_of_a_whole_run() {
    let folder = Folder::new();
    let source = "chance --seed 3 -p fade=0.02 --size 80x60";
    folder.run(&format!("render {source} --frames 50 -o whole/ -o whole.wav -o whole.jsonl"));
    folder.run(&format!("render {source} --frames 31..50 -o parts/ -o part.wav -o part.jsonl"));
    folder.run(&format!("render {source} --frames 0..31 -o parts/"));
    assert_eq!((folder.list("whole").len(), folder.list("whole")), (50, folder.list("parts")));
    assert!(
        folder
            .list("whole")
            .iter()
            .all(|name| folder.bytes(&format!("whole/{name}")) == folder.bytes(&format!("parts/{name}")))
    );
    assert_eq!(folder.json_lines("whole.jsonl")[31..], folder.json_lines("part.jsonl"));
    assert_eq!(folder.bytes("whole.wav")[44 + 31 * 3200..], folder.bytes("part.wav")[44..]);

    folder.run(&format!("render {source} --frames 50 --fps 20 -o sampled/"));
    assert_eq!(
        (folder.list("sampled").len(), folder.image("sampled/000005.png")),
        (17, folder.image("whole/000015.png"))
    );
}

#[test]
fn gif_delays_are_playable_and_add_up() {
    let folder = Folder::new();
    for (frames, count, fps) in [("1", 1, 60), ("61", 61, 60), ("100", 100, 30), ("7..131", 124, 24), ("200", 200, 1)] {
        folder.run(&format!("render chance --seed 1 --size 64 --frames {frames} --fps {fps} -o a.gif --force"));
        let packets = probe(&folder, "-min_delay 0 -default_delay 0 a.gif", "packets");
        let delays: Vec<u64> =
            packets["packets"].as_array().unwrap().iter().map(|packet| packet["duration"].as_u64().unwrap()).collect();
        assert!(delays.iter().all(|&delay| delay >= 2), "{delays:?}");
        assert_eq!(delays.iter().sum::<u64>(), (f64::from(count) / 0.6).round() as u64, "{frames} at {fps}");
    }
}

#[test]
fn a_gif_matches_the_frames_even_in_colours_that_come_last() {
    let folder = Folder::new();
    let late = event(60, "set = { palette = 'riso' }");
    folder.write("take.toml", format!("sketch = 'chance'\nseed = 1\n[params]\nspeed = 300\n{late}"));
    folder.run("render take.toml --size 150x100 -o a.gif -o frames/");
    let pictures = decoded(&folder, "a.gif", 150, 100);
    for (picture, frame) in [(&pictures[0], 0), (&pictures[20], 40), (&pictures[pictures.len() - 1], 60)] {
        let (mean, most) = difference(picture, &folder.image(&format!("frames/{frame:06}.png")));
        assert!(mean < 1.5 && most < 32, "frame {frame}: {mean}, {most}");
    }
}

#[cfg(feature = "p5")]
const ORBIT: &str = "function setup() { createCanvas(100, 100); background(0); noStroke(); }
    function draw() { background(0, 3); circle(50 + 30 * cos(TAU * frameCount / 120), 50 + 30 * sin(TAU * frameCount / 120), 36); }";

#[test]
#[cfg(feature = "p5")]
fn a_gif_takes_the_same_frames_as_numbered_pngs() {
    for (frames, fps) in [("40", 30), ("7..47", 30), ("5..65", 25), ("3..63", 20)] {
        let folder = Folder::new();
        folder.write("a.js", ORBIT.replace("0, 3", "0"));
        folder.run(&format!("render a.js --size 100 --frames {frames} --fps {fps} -o a.gif -o frames/"));
        let (pictures, names) = (decoded(&folder, "a.gif", 100, 100), folder.list("frames"));
        assert_eq!(pictures.len(), names.len(), "{frames}");
        for (picture, name) in pictures.iter().zip(names) {
            assert!(difference(picture, &folder.image(&format!("frames/{name}"))).1 < 32, "{frames}: {name}");
        }
    }
}

#[test]
#[cfg(feature = "p5")]
fn a_fading_trail_steps_over_a_gifs_seam_as_it_does_elsewhere() {
    let folder = Folder::new();
    folder.write("a.js", ORBIT);
    for frames in ["600..720", "601..721"] {
        folder.run(&format!("render a.js --size 100 --frames {frames} --loop -o a.gif --force"));
        let pictures = decoded(&folder, "a.gif", 100, 100);
        let steps: Vec<f64> = (0..60).map(|at| difference(&pictures[(at + 59) % 60], &pictures[at]).0).collect();
        let usual = steps.iter().sum::<f64>() / 60.0;
        assert!([59, 0, 1].iter().all(|&at| (steps[at] / usual - 1.0).abs() < 0.1), "{steps:?}");
    }
}

#[test]
fn a_gif_keeps_no_ghost_of_what_has_left() {
    let folder = Folder::new();
    folder.run("render snake --seed 1 -p trail=2 -p look=plain --size 400x400 --frames 601 -o a.gif -o a.png");
    let (shown, truth) = (decoded(&folder, "a.gif", 400, 400).pop().unwrap(), folder.image("a.png"));
    let distance =
        |one: &image::Rgb<u8>, other: &image::Rgb<u8>| (0..3).map(|at| one[at].abs_diff(other[at])).max().unwrap();
    let background = truth.get_pixel(0, 0);
    let bare = shown.pixels().zip(truth.pixels()).filter(|(_, truth)| distance(truth, background) <= 12);
    let ghost = |(shown, truth)| distance(shown, background).saturating_sub(distance(truth, background));
    assert!(bare.clone().count() > 100_000 && bare.map(ghost).max().unwrap() <= 3);
}

#[test]
fn a_gif_stores_only_changes() {
    let folder = Folder::new();
    folder.write("take.toml", format!("sketch = 'chance'\nseed = 1\n{}", event(30, "set = { speed = 0 }")));
    folder.run("render take.toml --size 100 --frames 31 -o short.gif");
    folder.run("render take.toml --size 100 --frames 3000 -o long.gif");
    assert_eq!(folder.bytes("short.gif").len(), folder.bytes("long.gif").len());
}

#[test]
fn video_has_true_colours_at_odd_sizes_and_any_name() {
    let folder = Folder::new();
    for (ending, codecs, (width, height)) in
        [("mp4", ["h264", "aac"], (422, 298)), ("webm", ["vp9", "opus"], (421, 297))]
    {
        let awkward = format!("-it's \"a\": b.{ending}");
        let render = "render chance --seed 1 -p weight=150 -p step=30 -p walkers=8 --size 421x297 --frames 30 -o last.png --force -o";
        succeeded(folder.command(PROGRAM, render).arg(&awkward).output().unwrap());
        std::fs::rename(folder.path(&awkward), folder.path("video")).unwrap();
        let streams = &probe(&folder, "video", "streams")["streams"];
        assert_eq!([&streams[0]["codec_name"], &streams[1]["codec_name"]], codecs);
        assert_eq!([&streams[0]["pix_fmt"], &streams[0]["color_space"]], ["yuv420p", "bt709"]);
        let pictures = decoded(&folder, "video", width, height);
        let (mean, _) =
            difference(&image::imageops::crop_imm(&pictures[29], 0, 0, 421, 297).to_image(), &folder.image("last.png"));
        assert!(pictures.len() == 30 && mean < 2.0, "{ending}: {mean}");
    }
}

#[test]
fn after_ten_minutes_sound_and_picture_agree_within_a_frame() {
    let folder = Folder::new();
    let cue = event(35_940, "set = { palette = 'ink', volume = 1, speed = 60 }");
    folder.write(
        "take.toml",
        format!("sketch = 'chance'\nseed = 1\nframes = 36000\n[params]\nwalkers = 1\nspeed = 0\n{cue}"),
    );
    folder.run("render take.toml --size 16 -o a.mp4");
    let seen = decoded(&folder, "a.mp4", 16, 16).iter().position(|picture| picture.get_pixel(0, 0)[0] > 128).unwrap();
    let sound = folder.tool("ffmpeg", "-i a.mp4 -ac 1 -f u8 -");
    let heard = sound.iter().position(|level| level.abs_diff(128) > 4).unwrap() as f64 / 800.0;
    assert!(seen == 35_940 && (heard - 35_940.0).abs() < 1.0, "seen at {seen}, heard at {heard}");
}
