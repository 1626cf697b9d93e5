//! What a live set leaves in a take, and what is rendered from it.

use serde_json::Value;

use crate::support::*;

fn steps(trace: &[Value]) -> Vec<f64> {
    trace.iter().map(|line| line["moving"]["step"].as_f64().unwrap()).collect()
}

fn take(sketch: &str, rest: &str, events: &[(u64, &str)]) -> String {
    let events: String = events.iter().map(|(frame, body)| event(*frame, body)).collect();
    format!("format = 3\nsketch = '{sketch}'\nseed = 1\n{rest}\n{events}")
}

#[test]
fn beats_and_bars_last_as_the_tempo_says() {
    let folder = Folder::new();
    let moved = |flags: &str, motion: &str| {
        folder.write("take.toml", take("flight", &format!("params.walkers = 1\nmotion.step = '{motion}'"), &[]));
        steps(&folder.trace(&format!("take.toml {flags}")))
    };
    let by_the_clock = moved("--frames 320", "saw 1..9 160000ms +0.5s");
    assert_eq!(moved("--bpm 90 --frames 2bars", "saw 1..9 60bars +0.75beats"), by_the_clock);
    assert_eq!(moved("--frames 1bar..6beats", "sine 1..9 2beats"), moved("--frames 2s..3s", "sine 1..9 1s"));
    let beat = moved("--bpm 150 --frames 100", "beat 1..9");
    assert!((0..100).filter(|&frame| beat[frame] == 9.0).eq([0, 24, 48, 72, 96]) && beat[23] < 1.01);

    // Two beats at 60, and two at 120.
    folder.write("slower.toml", take("flight", "bpm = 60\nparams.walkers = 1", &[(120, "bpm = 120")]));
    assert_eq!(folder.trace("slower.toml --frames 1bar").len(), 180);
    folder
        .run("render fill --preset throb --seed 1 --bpm 100 --frames 1bar --loop --size 32 -o loop.wav -o again.toml");
    assert_eq!(hound::WavReader::open(folder.path("loop.wav")).unwrap().duration(), 115_200);
    assert!(folder.text("again.toml").contains("bpm = 100\n"));
}

#[test]
fn knobs_replay_with_no_device_and_can_be_given_other_ends() {
    let folder = Folder::new();
    let turns = [(2, "turn = { cc21 = 127, '/a/b' = 0.25 }"), (4, "turn = { cc21 = 0 }"), (5, "turn = { cc22 = 9 }")];
    assert_eq!(
        steps(&folder.trace_of(&take("flight", "motion.step = 'CC 21 1..9'", &turns))),
        [3., 3., 9., 9., 1., 1.]
    );
    folder.run("render typed.toml -o written.toml");
    let other = folder.command(PROGRAM, "render written.toml -o other.jsonl --move").arg("step=osc /a/b 4..8").output();
    succeeded(other.unwrap());
    assert_eq!(steps(&folder.json_lines("other.jsonl")), [3., 3., 5., 5., 5., 5.]);
}

#[test]
fn mistakes_are_named() {
    let folder = Folder::new();
    for (body, because) in [
        ("turn = { cc21 = 128 }", "127"),
        ("turn = { cc200 = 1 }", "is no knob"),
        ("turn = { fader = 1 }", "starts with /"),
        ("turn = { cc1 = 1, cc01 = 2 }", "twice"),
        ("note = [60, 300]", "127"),
        ("heard = [1, 2]", "four levels"),
        ("bpm = 0", "20"),
        ("black = 1", "true or false"),
        ("move = { step = 'sine 1..2 1bar +1s' }", "1bar +1beat"),
        ("move = { step = 'osc 1..2' }", "/fader1"),
    ] {
        folder.write("take.toml", take("flight", "", &[(1, body), (2, "")]));
        let output = folder.command(PROGRAM, "render take.toml -o x.png").output().unwrap();
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(because), "{output:?}");
    }
    for (flags, because) in [
        ("--bpm 5", "from 20 to 400"),
        ("--osc 70000", "such as 9000"),
        ("--gain 2", "--listen"),
        ("--listen --smoothing 1", "0.99"),
        ("--listen --keep-sound --song a.wav", "cannot be used"),
    ] {
        folder.refuses(&format!("run flight {flags}"), 2, because);
    }
}

#[test]
fn notes_drop_apples_on_their_rows_and_release_walkers() {
    let folder = Folder::new();
    let notes = ["note = [84, 90]", "note = [66, 90]", "note = [48, 90]", "note = [24, 1]", "note = [50, 0]"]
        .map(|note| (1, note));
    let trace = folder.trace_of(&take("snake", "params = { rows = 37, speed = 0 }", &notes));
    let mut rows: Vec<i32> = cells(&trace[1]["apples"]).iter().map(|apple| apple.1).collect();
    rows.sort();
    assert!(rows == [0, 18, 36, 36] && cells(&trace[0]["apples"]).is_empty(), "{rows:?}");

    let inked_on_the_left = |events: &[(u64, &str)]| {
        folder.write("take.toml", take("chance", "frames = 20", events));
        let picture = folder.picture("take.toml --size 100");
        picture.enumerate_pixels().any(|(x, _, pixel)| x < 25 && pixel != picture.get_pixel(0, 0))
    };
    assert_eq!([48, 84].map(|pitch| inked_on_the_left(&[(1, &format!("note = [{pitch}, 64]"))])), [true, false]);
}

/// What `midicsv` finds in a file: each line's tick, kind, and last two numbers.
fn midi_events(folder: &Folder, name: &str) -> Vec<(u32, String, Vec<u32>)> {
    let event = |line: &str| {
        let parts: Vec<&str> = line.split(", ").collect();
        (parts[1].parse().unwrap(), parts[2].into(), parts[3..].iter().map(|part| part.parse().unwrap()).collect())
    };
    folder.said_by("midicsv", name).lines().map(event).collect()
}

#[test]
fn a_midi_file_has_the_notes_that_the_sketch_played() {
    let folder = Folder::new();
    let notes =
        [(0, "note = [57, 127]"), (40, "note = [72, 30]"), (45, "note = [72, 30]"), (36_000, "note = [60, 64]")];
    folder.write(
        "take.toml",
        take("snake", "bpm = 90\nframes = 36060\nparams = { speed = 0, scale = 'chromatic', trail = 0 }", &notes),
    );
    folder.run("render take.toml -o notes.mid");
    let events = midi_events(&folder, "notes.mid");
    let of = |kind: &str| {
        events.iter().filter(|event| event.1 == kind).map(|event| (event.0, event.2.clone())).collect::<Vec<_>>()
    };
    assert_eq!((of("Header")[0].1[2], of("Tempo")), (960, vec![(0, vec![666_667])]));
    let pitches = |kind: &str| of(kind).iter().map(|(tick, numbers)| (*tick, numbers[1])).collect::<Vec<_>>();
    assert_eq!(pitches("Note_on_c"), [(0, 57), (960, 72), (1080, 72), (864_000, 60)]);
    assert_eq!(pitches("Note_off_c"), [(360, 57), (1080, 72), (1440, 72), (864_360, 60)]);
    assert!(of("Note_on_c")[0].1[2] > of("Note_on_c")[1].1[2]);
    assert!(folder.remarks("render snake --seed 1 -p volume=0 -o none.mid").contains("no notes"));
}

#[test]
#[cfg(feature = "p5")]
fn a_script_hears_notes_and_the_room_and_its_oscillator_becomes_notes() {
    let folder = Folder::new();
    let code = "let mic, fft, tone;
        function setup() {
          createCanvas(10, 10);
          mic = new p5.AudioIn(); mic.start(); fft = new p5.FFT(0); fft.setInput(mic);
          tone = new p5.Oscillator(440); tone.amp(0.5); tone.start();
          wanderbook.onNote = (pitch, strength) => { print('note', pitch, strength); tone.freq(midiToFreq(pitch)); };
        }
        function draw() {
          fft.analyze();
          if (frameCount == 20) get(0, 0);
          print('level', mic.getLevel().toFixed(2), fft.getEnergy('bass') > fft.getEnergy('treble') + 50);
        }";
    folder.write("sketch.js", code);
    folder.run("render sketch.js --seed 1 --frames 30 -o take.toml");
    let events =
        event(0, "heard = [0, 0, 0, 0]") + &event(10, "heard = [255, 255, 0, 0]") + &event(15, "note = [72, 127]");
    let trace = folder.trace_of(&(folder.text("take.toml") + &events));
    let said = |frame: usize| trace[frame].to_string();
    assert!(said(9).contains("level 0.00 false") && said(15).contains("note 72 1"), "{}", said(15));
    assert!([12, 29].iter().all(|&frame| said(frame).contains("level 0.35 true")), "{}", said(29));
    assert!(!folder.remarks("render typed.toml -o tone.mid").contains("nothing to hear"));
    let begun = midi_events(&folder, "tone.mid").into_iter().filter(|event| event.1 == "Note_on_c");
    assert_eq!(begun.map(|event| event.2[1]).collect::<Vec<_>>(), [69, 72]);
}

#[test]
fn a_fade_goes_to_black_at_any_shape_and_comes_back() {
    let folder = Folder::new();
    folder.write("take.toml", take("fill", "params.seconds = 0", &[(10, "black = true"), (100, "black = false")]));
    let at = |frames: u64| folder.picture(&format!("take.toml --frames {frames} --size 90x40"));
    assert!(at(70).iter().all(|&level| level == 0) && at(160) == at(10));
    assert!(at(40).iter().zip(at(10).iter()).all(|(half, whole)| half.abs_diff(whole / 2) <= 2));
}

#[test]
fn the_presets_that_dance_follow_a_song_and_without_one_the_beat() {
    let folder = Folder::new();
    folder.tool("ffmpeg", "-f lavfi -i aevalsrc=0.5*sin(2*PI*60*t)*gte(t\\,1):d=2 song.wav");
    for (source, name) in
        [("flight --preset pulse", "step"), ("chance --preset sparks", "step"), ("fill --preset throb", "weight")]
    {
        let values = |flags: &str| -> Vec<f64> {
            let trace = folder.trace(&format!("{source} --seed 1 {flags}"));
            trace.iter().map(|line| line["moving"][name].as_f64().unwrap()).collect()
        };
        let (sung, alone) = (values("--song song.wav"), values("--frames 40"));
        assert!(sung[0] == sung[50] && sung[90] > 2.0 * sung[50] && alone[30] > 2.0 * alone[29], "{source}");
    }
}
