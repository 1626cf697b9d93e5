use std::f64::consts::TAU;

use image::{AnimationDecoder, RgbImage};
use serde_json::Value;

use crate::support::*;

fn take(motion: &str, rest: &str) -> String {
    format!("format = 2\nsketch = 'flight'\nseed = 1\nframes = 400\nparams.walkers = 3\n[motion]\n{motion}\n{rest}")
}

fn values(trace: &[Value], name: &str) -> Vec<f64> {
    trace.iter().map(|frame| frame["moving"][name].as_f64().unwrap_or(f64::NAN)).collect()
}

#[test]
fn each_motion_is_where_it_should_be_when_it_should_be() {
    let folder = Folder::new();
    let pointer = event(100, "pointer = [0.25, 0.75]");
    for (motion, due) in [
        ("sine 2..8 4s", [(0, 2.0), (40, 3.5), (120, 8.0), (240, 2.0)]),
        ("Triangle 8 .. 2 4000ms", [(0, 8.0), (40, 6.0), (120, 2.0), (300, 5.0)]),
        ("saw 2..8 0:04", [(0, 2.0), (120, 5.0), (200, 7.0), (240, 2.0)]),
        ("sine 2..8 4s +1s", [(0, 5.0), (60, 8.0), (120, 5.0), (180, 2.0)]),
        ("keys 1s:2 0:04:8 6s:3", [(0, 2.0), (150, 5.0), (240, 8.0), (399, 3.0)]),
        ("x 2..10", [(0, 6.0), (99, 6.0), (100, 4.0), (399, 4.0)]),
        ("y 2..10", [(0, 6.0), (99, 6.0), (100, 8.0), (399, 8.0)]),
    ] {
        let trace = folder.trace_of(&take(&format!("step = '{motion}'"), &pointer));
        let steps = values(&trace, "step");
        assert!(due.iter().all(|&(frame, due)| (steps[frame] - due).abs() < 1e-6), "{motion}: {steps:?}");
        let length =
            trace[50]["step"].as_array().unwrap().iter().map(|part| part.as_f64().unwrap().powi(2)).sum::<f64>().sqrt();
        assert!((length - steps[50]).abs() < 1e-6, "the sketch walks by it");
    }
}

#[test]
fn noise_is_smooth_and_each_parameter_has_its_own() {
    let trace =
        Folder::new().trace_of(&take("step = 'noise 1..2 1s'\nturns = 'noise 1..2 1s'\nwalkers = 'noise 1..9 1s'", ""));
    let (steps, walkers) = (values(&trace, "step"), values(&trace, "walkers"));
    assert!(steps.windows(2).all(|pair| (1.0..=2.0).contains(&pair[0]) && (pair[0] - pair[1]).abs() < 0.06));
    assert!(
        steps != values(&trace, "turns")
            && walkers.iter().all(|count| count.fract() == 0.0)
            && walkers.iter().any(|&count| count != walkers[0])
    );
}

#[test]
fn events_start_and_stop_a_motion_and_all_of_it_is_in_the_take() {
    let folder = Folder::new();
    let events =
        [(30, "move = { step = 'none' }"), (60, "move = { step = 'keys 0s:1 1s:9' }"), (150, "set = { step = 4 }")];
    let trace =
        folder.trace_of(&take("step = 'saw 2..8 1s'", &events.map(|(frame, body)| event(frame, body)).concat()));
    let steps = values(&trace, "step");
    assert!(
        steps[30].is_nan()
            && steps[150].is_nan()
            && [steps[20], steps[60], steps[90], steps[149]] == [4.0, 1.0, 5.0, 9.0]
    );
    folder.run("render typed.toml --size 20 -o a.png");
    assert_eq!(folder.trace("a.png"), trace);
    assert!(values(&folder.trace("a.png -p step=2 --frames 9"), "step")[0].is_nan());
    assert!(values(&folder.trace("chance --preset carousel --frames 1"), "down")[0] == 0.5);
}

#[test]
fn an_unsuitable_motion_is_refused_with_the_reason() {
    let folder = Folder::new();
    for (motion, because) in [
        ("speed=sine -1..8 4s", "out of its range"),
        ("speed=keys 0s:1 1s:1e9", "out of its range"),
        ("cols=sine 4..8 4s", "restarts"),
        ("trapped=sine 0..1 4s", "only a number"),
        ("sped=sine 0..1 4s", "did you mean `speed`"),
        ("speed=sin 0..1 4s", "did you mean `sine`"),
        ("speed=sine 0..1", "like `sine 2..8 4s`"),
        ("speed=sine 0..nan 1s", "cannot read"),
        ("speed=sine 0..1 0s", "at least two frames"),
        ("speed=keys 2s:1 1s:2", "later than the last"),
        ("speed=bass 0..1", "--song"),
    ] {
        refused(&folder.command(PROGRAM, "render snake -o a.png --move").arg(motion).output().unwrap(), 2, because);
    }
}

/// A second each of silence, and of a low, a middle and a high tone; the last only on the left.
pub fn write_song(folder: &Folder, name: &str) {
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: 44_100,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = hound::WavWriter::create(folder.path(name), spec).unwrap();
    for (hertz, right) in [(0.0, 1), (90.0, 1), (900.0, 1), (8000.0, 0)] {
        for sample in (0..44_100).map(|at| (16_000.0 * (TAU * hertz * f64::from(at) / 44_100.0).sin()) as i16) {
            [sample, sample * right].into_iter().for_each(|side| file.write_sample(side).unwrap());
        }
    }
    file.finalize().unwrap();
}

fn sound(folder: &Folder, name: &str) -> Vec<[f64; 2]> {
    let samples: Vec<f64> = hound::WavReader::open(folder.path(name))
        .unwrap()
        .samples::<i16>()
        .map(|sample| sample.unwrap().into())
        .collect();
    samples.as_chunks().0.to_vec()
}

#[test]
fn numbers_follow_a_songs_bands_and_the_take_keeps_the_song() {
    let folder = Folder::new();
    write_song(&folder, "song.wav");
    folder.tool("ffmpeg", "-i song.wav song.flac");
    let motions = "opacity = 'bass 0..1'\nfade = 'mid 0..1'\nturns = 'treble 0..1'\nattraction = 'level 0..1'";
    let text = take(motions, "").replace("frames = 400", "song = 'song.wav'");
    let trace = folder.trace_of(&text);
    assert_eq!(trace.len(), 240, "as long as the song");
    for (name, second) in [("opacity", 1), ("fade", 2), ("turns", 3)] {
        let band = values(&trace, name);
        assert!(band[50] == 0.0 && band.contains(&1.0));
        assert!(
            (1..4).all(|at| if at == second { band[60 * at + 50] > 0.8 } else { band[60 * at + 50] < 0.1 }),
            "{name}: {band:?}"
        );
    }
    let level = values(&trace, "attraction");
    assert!(level[59] == 0.0 && level[60] > 0.8 && (level[230] - 0.5).abs() < 0.05);
    assert_eq!(folder.trace_of(&text.replace("song.wav", "song.flac")), trace);

    folder.run("render typed.toml --size 20 -o kept/a.png");
    std::fs::remove_file(folder.path("song.flac")).unwrap();
    assert_eq!(folder.trace("kept/a.png"), trace);
    folder.write("text.mp3", "hello");
    folder.refuses("render flight --song text.mp3 -o a.png", 1, "song text.mp3: this is not");
    folder.refuses("render flight --song gone -o a.png", 1, "gone is missing");
}

#[test]
fn a_song_is_heard_in_step_from_wherever_a_clip_starts() {
    let folder = Folder::new();
    write_song(&folder, "song.wav");
    folder
        .run("render flight -p volume=0 -p walkers=1 --song song.wav --frames 2.5s..0:04 --size 32 -o a.wav -o a.mp4");
    let heard = sound(&folder, "a.wav");
    let error = |at: usize| (heard[at][0] - 16_000.0 * (TAU * 900.0 * at as f64 / 48_000.0).sin()).abs();
    assert!(heard.len() == 72_000 && (0..23_900).all(|at| error(at) < 20.0));
    assert!(
        heard[24_100..].iter().all(|sides| sides[1] == 0.0) && heard[24_100..].iter().any(|sides| sides[0] > 10_000.0)
    );
    folder.tool("ffmpeg", "-i a.mp4 video.wav");
    assert!(
        sound(&folder, "video.wav")
            .iter()
            .zip(&heard)
            .take(20_000)
            .skip(2000)
            .all(|(one, other)| (one[0] - other[0]).abs() < 1500.0)
    );
}

#[test]
fn a_loop_has_no_seam_in_picture_or_sound() {
    let folder = Folder::new();
    write_song(&folder, "song.wav");
    for source in ["chance --frames 2s", "snake --frames 1s..3s", "fill --frames 3s", "tangle --frames 0.5s"] {
        let steps = |flags: &str| {
            folder.run(&format!("render {source} --seed 1 --size 160 {flags} -o a.gif --force"));
            let frames =
                image::codecs::gif::GifDecoder::new(std::io::Cursor::new(folder.bytes("a.gif"))).unwrap().into_frames();
            let frames = frames.collect_frames().unwrap();
            let seconds: f64 = frames.iter().map(|frame| std::time::Duration::from(frame.delay()).as_secs_f64()).sum();
            let pictures: Vec<RgbImage> =
                frames.into_iter().map(|frame| image::DynamicImage::from(frame.into_buffer()).into_rgb8()).collect();
            let most = pictures.windows(2).map(|pair| difference(&pair[0], &pair[1]).0).fold(0.0, f64::max);
            (difference(&pictures[0], pictures.last().unwrap()).0 / most, (seconds * 100.0).round())
        };
        let (plain, looped) = (steps(""), steps("--loop"));
        assert!(plain.0 > 1.0 && looped.0 <= 1.0 && plain.1 == looped.1, "{source}: {plain:?}, {looped:?}");
    }
    // The low tone is at its peak as the clip ends.
    folder.run("render flight -p volume=0 --song song.wav --frames 0..67 --loop -o a.wav -o a.jsonl");
    let heard: Vec<f64> = sound(&folder, "a.wav").into_iter().map(|sides| sides[0]).collect();
    let steepest_step = 16_000.0 * TAU * 90.0 / 48_000.0;
    assert!(
        heard.len() == 67 * 800
            && (heard[0] - heard[heard.len() - 1]).abs() < 1.05 * steepest_step
            && heard[..400].iter().any(|&sample| sample > 10_000.0)
    );
    folder.refuses("render flight --loop -o b.png", 2, "--loop needs");
}

#[test]
#[cfg(feature = "p5")]
fn a_scripts_slider_moves_and_it_can_read_the_song() {
    let folder = Folder::new();
    write_song(&folder, "song.wav");
    folder.write("a.js", "let s; function setup() { s = createSlider(0, 60, 5); } function draw() { print(s.value(), wanderbook.music.bass > 0.5); }");
    succeeded(
        folder
            .command(PROGRAM, "render a.js --song song.wav -o a.jsonl --move")
            .arg("slider1=saw 0..60 1s")
            .output()
            .unwrap(),
    );
    let trace = folder.json_lines("a.jsonl");
    assert!(trace[0]["printed"][0] == "0 false" && trace[90]["printed"][0] == "30 true", "{} {}", trace[0], trace[90]);
}
