use std::f64::consts::TAU;

use crate::support::*;

fn left_channel(folder: &Folder, source: &str) -> Vec<f64> {
    folder.run(&format!("render {source} -o sound.wav --force"));
    let mut wav = hound::WavReader::open(folder.path("sound.wav")).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.spec().channels), (48_000, 2));
    wav.samples::<i16>().step_by(2).map(|sample| f64::from(sample.unwrap()) / 32768.0).collect()
}

/// The strongest frequency, to a tenth of a semitone.
fn pitch(samples: &[f64]) -> f64 {
    let strength = |hertz: f64| {
        let turned =
            samples.iter().enumerate().map(|(at, sample)| (sample, (TAU * hertz * at as f64 / 48_000.0).sin_cos()));
        let (sin, cos) =
            turned.fold((0.0, 0.0), |sum, (sample, (sin, cos))| (sum.0 + sample * sin, sum.1 + sample * cos));
        f64::hypot(sin, cos)
    };
    let candidates = (0..600).map(|tenth| 100.0 * (f64::from(tenth) / 120.0).exp2());
    candidates.map(|hertz| (strength(hertz), hertz)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

fn with_pointer(folder: &Folder, sketch: &str, y: f64) {
    folder.write(
        "take.toml",
        format!("sketch = '{sketch}'\nseed = 1\nframes = 14\n{}", event(0, &format!("pointer = [0.5, {y}]"))),
    );
}

#[test]
fn the_pitch_that_is_heard_follows_the_pointer() {
    let folder = Folder::new();
    for sketch in ["snake", "chance"] {
        let pitches = [1.0, 0.7, 0.5, 0.2, 0.0].map(|y| {
            with_pointer(&folder, sketch, y);
            let heard = pitch(&left_channel(&folder, "take.toml -p speed=60")[..4800]);
            if let Some(rate) = folder.trace("take.toml")[0]["rate"].as_f64() {
                assert!((heard / (261.63 * rate) - 1.0).abs() < 0.02, "{heard} Hz at rate {rate}");
            }
            heard
        });
        assert!(pitches.is_sorted_by(|low, high| low * 1.2 < *high) && pitches[4] / pitches[0] > 7.5, "{pitches:?}");
    }
}

#[test]
fn scales_keep_to_their_notes() {
    let sweep: String =
        (0..=200).map(|frame| event(frame, &format!("pointer = [0.5, {}]", frame as f64 / 200.0))).collect();
    let scales: [(&str, &[i64]); 3] =
        [("pentatonic", &[0, 2, 4, 7, 9]), ("major", &[0, 2, 4, 5, 7, 9, 11]), ("minor", &[0, 2, 3, 5, 7, 8, 10])];
    for (scale, degrees) in scales {
        let trace =
            Folder::new().trace_of(&format!("sketch = 'snake'\n[params]\nrows = 60\nscale = '{scale}'\n{sweep}"));
        let cents = trace
            .iter()
            .map(|frame| ((1200.0 * frame["rate"].as_f64().unwrap().log2()).round() as i64).rem_euclid(1200));
        assert!(
            cents.collect::<std::collections::BTreeSet<_>>().into_iter().eq(degrees.iter().map(|degree| degree * 100))
        );
    }
}

#[test]
fn a_frantic_mouse_makes_no_clicks_and_no_clipping() {
    let folder = Folder::new();
    folder.tool("ffmpeg", "-f lavfi -i sine=frequency=50:duration=0.317 hum.wav");
    let jumps: String =
        (0..300).map(|frame| event(frame, &format!("press = [0.5, {}]", (frame * 37 % 100) as f64 / 100.0))).collect();
    folder.write(
        "take.toml",
        format!("sketch = 'snake'\nseed = 1\n[params]\nspeed = 600\nvolume = 1\nsound = 'hum.wav'\n{jumps}"),
    );
    let samples = left_channel(&folder, "take.toml");
    let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    // The highest note is 400 Hz, whose second difference at full scale is 0.003. A click is a jump.
    let roughest = samples.windows(3).fold(0.0, |most, three| (three[0] - 2.0 * three[1] + three[2]).abs().max(most));
    assert!((0.3..0.9).contains(&peak) && roughest < 0.02, "peak {peak}, roughest {roughest}");
}

#[test]
fn sound_files_play_at_their_own_pitch_without_their_leading_silence() {
    let folder = Folder::new();
    // A third of the way up is the sample's own pitch.
    with_pointer(&folder, "chance", 2.0 / 3.0);
    let kinds = [
        "-c:a pcm_u8 -ar 8000 a.wav",
        "-c:a pcm_s24le -ac 6 -ar 96000 b.WAV",
        "-c:a pcm_f32le c.wav",
        "-ac 2 d.flac",
        "-c:a libvorbis e.ogg",
        "f.mp3",
        "g.m4a",
        "-c:a alac h.m4a",
    ];
    for kind in kinds {
        folder.tool("ffmpeg", &format!("-f lavfi -i sine=frequency=440:duration=1,adelay=700 {kind}"));
        let samples = left_channel(&folder, &format!("take.toml -p sound={}", kind.rsplit(' ').next().unwrap()));
        assert!((pitch(&samples[..4800]) / 440.0 - 1.0).abs() < 0.01, "{kind}");
        assert!(samples[..960].iter().any(|sample| sample.abs() > 0.03), "{kind}");
    }
}

#[test]
fn a_take_keeps_its_own_copy_of_a_sound() {
    let folder = Folder::new();
    folder.tool("ffmpeg", "-f lavfi -i sine=duration=0.2 mine.wav");
    folder.run(&format!(
        "render snake --frames 30 -p sound={} -o kept/take.toml -o first.wav",
        folder.path("mine.wav").display()
    ));
    assert!(!folder.text("kept/take.toml").contains('/'));
    folder.write("mine.wav", "overwritten");
    folder.run("render kept/take.toml -o second.wav");
    assert_eq!(folder.bytes("first.wav"), folder.bytes("second.wav"));

    let copy = format!("kept/{}", folder.list("kept")[1]);
    folder.write(&copy, folder.bytes("first.wav"));
    folder.refuses("render kept/take.toml -o x.jsonl", 1, "has changed");
    std::fs::remove_file(folder.path(&copy)).unwrap();
    folder.refuses("render kept/take.toml -o x.jsonl", 1, "is missing");
    folder.refuses("render snake -p sound=mine.wav -o x.jsonl", 1, "mine.wav: this is not WAV");
}
