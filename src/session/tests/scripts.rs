//! A session with a p5.js sketch, whose own files are on the disk.

use super::*;
use crate::session::reloader::LOOK_AT_CODE;

struct Open {
    session: Session,
    home: Memory,
    folder: tempfile::TempDir,
    now: Instant,
}

fn walk(step: u32, more: &str) -> String {
    format!(
        "let x = 0, pace;
        function setup() {{ createCanvas(96, 96); background(9); pace = createSlider(0, 99, {step}); weight = createSlider(1, 9, 2); }}
        function draw() {{ x += pace.value(); stroke(255); point(random(96), random(96)); print(x, weight.value()); {more} }}
        function mousePressed() {{ x += 1000; }}"
    )
}

fn write(folder: &tempfile::TempDir, name: &str, text: &str) {
    crate::io::Disk.write(&folder.path().join(name), text.as_bytes(), Existing::Replace).unwrap();
}

impl Open {
    fn new(code: &str) -> Self {
        let (home, folder) = (Memory::default(), tempfile::tempdir().unwrap());
        write(&folder, "walk.js", code);
        Self { session: open(folder.path().join("walk.js"), &home), home, folder, now: Instant::now() }
    }

    /// Saves new code while it is paused, and has that tried.
    fn save(&mut self, code: &str) {
        write(&self.folder, "walk.js", code);
        self.session.playback = Playback::Paused;
        self.now += LOOK_AT_CODE;
        self.session.tick(self.now);
        while self.session.reloader.under_way().is_some() {
            self.session.tick(self.now);
        }
    }

    fn said(&mut self, frames: u64) -> String {
        let trace: serde_json::Value = serde_json::from_slice(&self.session.play(frames).0).unwrap();
        format!("{}: {}", trace["frameCount"], trace["printed"][0].as_str().unwrap())
    }
}

#[test]
fn saving_replays_the_take_with_the_new_code_and_a_broken_save_leaves_the_old() {
    let mut open = Open::new(&walk(1, ""));
    open.session.play(10);
    open.session.click();
    open.session.set_number(1, 7.0);
    assert_eq!(open.said(90), "100: 1100 7");
    let first = open.session.file();
    open.save(&walk(20, ""));
    assert_eq!(open.said(0), "100: 3000 7");
    for (broken, said) in [("}", "SyntaxError"), ("if (frameCount == 50) elipse();", "walk.js:3: ReferenceError")] {
        open.save(&walk(1, broken));
        assert!(open.session.alarms().concat().contains(said));
    }
    assert_eq!(open.said(1), "101: 3020 7");
    // The slider that was moved is now the third.
    open.save(&walk(2, "").replace("pace =", "first = createSlider(); pace ="));
    assert_eq!((open.said(0), open.session.alarms()), ("101: 1202 7".into(), vec![]));
    assert!(get(&open.home, &first).contains("createSlider(0, 99, 1)"), "the old take keeps the old code");
}

#[test]
fn saving_can_start_again_instead_with_the_controls_as_they_are() {
    let mut open = Open::new(&walk(1, ""));
    open.session.click();
    open.session.set_number(1, 7.0);
    assert_eq!(open.said(100), "100: 1100 7");
    let first = open.session.file();
    open.session.obey(Command::enter(Field::OnEdit, "restart"));
    open.save(&walk(20, "if (frameCount == 50) elipse();"));
    assert_eq!((open.said(0), open.session.timeline.length), ("1: 20 7".into(), 1));
    assert!(get(&open.home, &first).contains("press ="), "the performance is kept");
}

#[test]
fn going_back_shows_a_kept_picture_at_once_and_then_the_very_moment() {
    let mut open = Open::new(&walk(1, ""));
    let (kept, then) = (open.session.play(120).1, open.session.play(13));
    open.session.play(500);
    for frames in [133, 620, 133] {
        open.session.obey(Command::Seek { frames });
    }
    let is_near = |one: &[u8], other: &[u8]| one.iter().zip(other).all(|(one, other)| one.abs_diff(*other) <= 2);
    assert!(open.session.timeline.player.played == 0 && open.session.has_new_picture());
    assert!(is_near(&open.session.pixels(), &kept) && !is_near(&kept, &then.1));
    let back = open.session.play(0);
    assert!(back.0 == then.0 && is_near(&back.1, &then.1));
    // Acting before it has caught up is acting where it is going.
    open.session.obey(Command::Seek { frames: 70 });
    open.session.click();
    assert_eq!(open.said(1), "71: 1071 2");
}

#[test]
fn a_script_saves_only_into_our_folder_and_only_live() {
    let mut open = Open::new(&walk(
        1,
        "if (frameCount == 3) { saveCanvas('../../up', 'jpg'); saveStrings(['a'], '/tmp/run.sh'); }",
    ));
    open.session.play(5);
    open.session.obey(Command::Seek { frames: 1 });
    open.session.play(5);
    open.session.close();
    let mut saved = open.home.list(Path::new("saved"));
    saved.sort();
    assert_eq!(saved, ["saved/run.txt", "saved/up.png"].map(PathBuf::from));
}

#[test]
fn a_file_that_is_loaded_late_joins_the_live_take() {
    let mut open = Open::new(&walk(1, "if (frameCount == 70) x = +loadStrings('far.txt')[0];"));
    write(&open.folder, "far.txt", "5000");
    let (played, file) = (open.session.play(130), open.session.file());
    open.session.close();
    drop(open.folder);
    assert_eq!(super::open(file, &open.home).play(130), played);
}

#[test]
fn a_preset_of_a_script_brings_its_settings_and_not_its_code() {
    let mut open = Open::new(&walk(1, ""));
    open.session.set_number(1, 7.0);
    open.session.keep_preset("heavy");
    open.save(&walk(20, ""));
    open.session.obey(Command::ResetParams);
    open.session.type_in(Field::Preset, "data/presets/walk/heavy.toml");
    assert_eq!((open.said(2), open.session.shown("preset")), ("3: 60 7".into(), "heavy".into()));
}

#[test]
fn a_scripts_sound_is_in_the_beats_that_go_to_the_speakers() {
    let mut open = Open::new("function setup() { const tone = new p5.Oscillator(440); tone.amp(0.5); tone.start(); }");
    let (mut mixer, mut samples) = (crate::sound::Mixer::default(), Vec::new());
    while samples.len() < 48_000 {
        open.now = open.session.tick(open.now);
        for beat in open.session.take_beats() {
            mixer.start(beat.notes, beat.cue);
            samples.extend((0..800).map(|_| mixer.advance()[0]));
        }
    }
    let rises = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    assert!(rises.abs_diff(440) <= 1, "{rises}");
}

/// Which keys a script takes shows in no trace.
#[test]
fn stored_scripts_claim_the_keys_that_they_did() {
    let catalog = Catalog { interpreter: Some(crate::p5::INTERPRETER), ..Catalog::default() };
    for (name, s, q) in [("with-q", true, true), ("by-the-bare-word", true, false), ("not-by-a-member", false, false)] {
        let source = Source::of(format!("tests/fixtures/format-2-scripts/keys-{name}.toml"));
        let keys = source.open(&catalog, None.into(), &crate::io::Disk).unwrap().take.sketch.claimed_keys().to_vec();
        assert_eq!(['s', 'q'].map(|letter| keys.contains(&Key::Letter(letter))), [s, q], "{name}");
    }
}

#[test]
fn every_version_of_a_script_is_kept() {
    let mut open = Open::new(&walk(0, ""));
    open.session.play(3);
    for step in 1..=25 {
        open.save(&walk(step, &" ".repeat(step as usize)));
    }
    (0..25).for_each(|_| open.session.obey(Command::NewSeed));
    let groups = crate::session::shelf::Shelf::new(&folders(&open.home)).groups();
    assert_eq!((groups[0].heading, groups[0].cards.len()), ("your takes", 26));
}

#[test]
fn code_is_still_followed_after_the_take_is_edited() {
    let mut open = Open::new(&walk(1, ""));
    open.session.click();
    open.session.play(10);
    let file = open.session.file();
    put(&open.home, &file, &get(&open.home, &file).replace("slider2 = 2", "slider2 = 5"));
    open.session.look_around();
    assert_eq!(open.said(0), "10: 1010 5");
    open.save(&walk(20, ""));
    assert_eq!(open.said(0), "10: 1200 5");
}

#[test]
fn controls_that_depend_on_the_seed_are_learned_again_for_another() {
    let code = "let pace;
        function setup() { createCanvas(96, 96); const least = floor(random(1e6)); pace = createSlider(least, least + 5, least + 1); }
        function draw() { print(pace.value()); }";
    let mut open = Open::new(code);
    let mut seen = std::collections::HashSet::new();
    for seed in [1, 2_000_000, 77_777_777] {
        open.session.type_in(Field::Seed, seed);
        let played = open.session.play(2);
        assert_eq!(super::open(open.session.file(), &open.home).play(2), played);
        seen.insert(played.0);
    }
    assert_eq!(seen.len(), 3);
}

/// As the window runs it, since only there can one version be stuck while the other plays.
#[test]
fn neither_version_waits_for_the_others_endless_loop() {
    let (home, folder) = (Memory::default(), tempfile::tempdir().unwrap());
    write(&folder, "walk.js", &walk(1, ""));
    let (setup, opening) = ready(folder.path().join("walk.js"), folders(&home));
    let setup = Setup { spawn: Some(|work| drop(std::thread::spawn(work))), ..setup };
    let mut session = Session::new(setup, opening).unwrap();
    let mut tick_until = |happened: &dyn Fn(&Session) -> bool| {
        while !happened(&session) {
            session.brake().release();
            let wake = session.tick(Instant::now());
            // The loop would have ended only by running into the limit on a frame.
            assert_eq!(session.alarms(), [""; 0]);
            std::thread::sleep(wake.saturating_duration_since(Instant::now()));
        }
        session.timeline.position()
    };
    let has =
        |session: &Session, words: &str| session.timeline.take.sketch.bundle().unwrap().all_code()[0].1.contains(words);
    tick_until(&|session| session.timeline.position() > 5);
    write(&folder, "walk.js", &walk(1, "while (true);"));
    let stuck_at = tick_until(&|session| session.reloader.under_way().is_some());
    tick_until(&|session| session.timeline.position() > stuck_at + 30);

    let later = format!("if (frameCount > {}) for (;;);", stuck_at + 200);
    write(&folder, "walk.js", &walk(2, &later));
    tick_until(&|session| has(session, "for (;;)") && session.timeline.position() == stuck_at + 200);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(Duration::from_millis(300));
            write(&folder, "walk.js", &walk(3, "// mended\n"));
        });
        tick_until(&|session| has(session, "mended") && session.timeline.position() > stuck_at + 210);
    });
}

#[test]
fn a_paused_script_goes_one_frame_on_for_each_change() {
    let mut open = Open::new(&walk(1, ""));
    open.session.play(5);
    open.session.obey(Command::TogglePause);
    for _ in 0..3 {
        open.session.click();
        open.session.tick_until_still();
    }
    assert_eq!(open.said(0), "8: 3008 2");
}

#[test]
fn a_script_takes_the_keys_once_it_looks_at_them() {
    let mut open = Open::new(&walk(1, "/* keyPressed */ if (frameCount > 5 && key == 'x') x = 0;"));
    let has_space = |open: &Open| open.session.timeline.take.sketch.claimed_keys().contains(&Key::Space);
    open.session.play(4);
    assert!(!has_space(&open));
    open.session.play(4);
    assert!(has_space(&open));
}

#[test]
fn export_libraries_and_gifs_are_answered_with_our_own_exports() {
    let calls = "if (frameCount == 2) { save('all.svg'); beginRecordSvg(this, 'plot.svg'); line(0, 0, 96, 0); endRecordSvg(); }
        if (frameCount == 10) { saveGif('loop', 20, { units: 'frames' }); film = new CCapture({ format: 'png', name: 'film' }); film.start(); }
        if (frameCount == 12) film.stop();";
    let (home, folder) = (Memory::default(), tempfile::tempdir().unwrap());
    write(&folder, "walk.js", &walk(1, calls));
    let scripts = ["p5.svg.js", "p5.plotSvg.js", "CCapture.min.js", "walk.js"]
        .map(|file| format!("<script src={file}></script>"));
    write(&folder, "index.html", &scripts.concat());
    let mut session = open(folder.path().join("index.html"), &home);
    for _ in 0..40 {
        session.play(1);
    }
    session.close();
    assert!(get(&home, Path::new("saved/all.svg")).contains("<svg"));
    let plot = get(&home, Path::new("saved/plot.svg"));
    assert!(plot.contains(r#"width="25.4mm""#), "{plot}");
    assert_eq!(home.list(Path::new("saved/film")).len(), 3);
    let gif = home.read(Path::new("saved/loop.gif"), 1 << 20).unwrap();
    let (mut frames, mut hundredths) = (gif::Decoder::new(&gif[..]).unwrap(), 0u16);
    while let Some(frame) = frames.read_next_frame().unwrap() {
        hundredths += frame.delay;
    }
    assert!(hundredths.abs_diff(33) <= 1, "{hundredths}");
}
