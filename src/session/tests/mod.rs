mod clips;
mod keeping;
mod live;
mod opening;
pub mod panel;
mod pausing;
#[cfg(feature = "p5")]
mod scripts;
mod shelf;

use std::path::{Path, PathBuf};

use super::messages::{Field, Gesture, MotionField, MouseButton, ParamField, SaveField};
use super::*;
use crate::io::memory::Memory;
use crate::io::{Existing, Storage};
use crate::params::Value;
use crate::prelude::*;
use crate::sketch::{Catalog, Definition, Factory, Instance, Start};
use crate::take::{Action, Source};

params! {
    struct Settings {
        step: f64 = number(40.0, 1.0..=90.0),
        weight: f64 = number(20.0, 1.0..=90.0).restarts(),
    }
}

/// Scribbles, and jumps to where the user presses.
#[derive(Clone)]
struct Scribble(Point);

impl Sketch for Scribble {
    type Params = Settings;
    const NAME: &str = "scribble";

    fn new(_: &Settings, frame: &mut Frame) -> Self {
        Self(frame.bounds.center())
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        let from = frame.inputs.iter().find_map(|input| input.stroke()).map_or(self.0, |(_, to, _)| to);
        self.0 = frame.bounds.clamp(from + frame.random.direction() * settings.step);
        frame.paper.fade(0.002);
        assert!(settings.step != 13.0, "unlucky");
        frame.paper.line(from, self.0, Color::hex(0xffeedd).alpha(0.5).stroke(settings.weight));
        if settings.step == 77.0 {
            loop {
                frame.paper.line(from, from, Color::hex(0).stroke(1.0));
            }
        }
    }

    fn trace(&self, _: &Settings, trace: &mut Trace) {
        trace.put("at", self.0);
    }
}

const ROOM: Size = Size { width: 96, height: 96 };

fn folders(home: &Memory) -> Folders {
    Folders {
        storage: Arc::new(home.clone()),
        saved: "saved".into(),
        data: Some("data".into()),
        take: None,
        handover: None,
    }
}

/// With no thread, no clock and no disk, as in a browser.
fn ready(source: impl Into<PathBuf>, folders: Folders) -> (Setup, Opening) {
    let (source, sketches) = (
        Source::of(source),
        [Definition::of::<Scribble>().unwrap(), Definition::of::<panel::Sampler>().unwrap(), script()],
    );
    let catalog = Catalog::of(sketches.map(Arc::new).into());
    #[cfg(feature = "p5")]
    let catalog = Catalog { interpreter: Some(crate::p5::INTERPRETER), ..catalog };
    let opened = source.open(&catalog, Some(ROOM).into(), &*folders.storage).unwrap();
    let opening = Opening { existing_take: Existing::Replace, ..Opening::new(source, opened) };
    (
        Setup {
            catalog,
            folders,
            front_end: FrontEnd::Window,
            room: ROOM,
            monitor: None,
            spawn: None,
            wiring: Wiring::NONE,
        },
        opening,
    )
}

fn open_in(source: impl Into<PathBuf>, folders: Folders) -> Session {
    let (setup, opening) = ready(source, folders);
    Session::new(setup, opening).unwrap()
}

fn open(source: impl Into<PathBuf>, home: &Memory) -> Session {
    open_in(source, folders(home))
}

fn put(home: &Memory, path: &Path, text: &str) {
    home.write(path, text.as_bytes(), Existing::Replace).unwrap();
}

fn get(home: &Memory, path: &Path) -> String {
    home.read_text(path, 1 << 30).unwrap()
}

/// Made at run time, impossible to copy, and failing in its 100th frame.
fn script() -> Definition {
    struct Script(u64);

    impl Factory for Script {
        fn check(&self, _: &[Value]) -> Result<()> {
            Ok(())
        }
        fn start(&self, _: Start, _: &[Value]) -> Result<Box<dyn Instance>> {
            Ok(Box::new(Self(0)))
        }
    }

    impl Instance for Script {
        fn set(&mut self, _: &[Value]) -> Result<()> {
            Ok(())
        }
        fn update(&mut self, _: &mut Frame) -> Result<()> {
            self.0 += 1;
            if self.0 == 100 { Err(Error::new("line 3: oops")) } else { Ok(()) }
        }
        fn draw(&self, _: &mut Canvas) -> Result<()> {
            Ok(())
        }
        fn background(&self) -> Color {
            Color::hex(self.0 as u32)
        }
        fn readouts(&self, _: &mut Readouts) -> Result<()> {
            Ok(())
        }
        fn trace(&self, _: &mut Trace) -> Result<()> {
            Ok(())
        }
        fn keepsake(&self) -> Result<Option<String>> {
            Ok(None)
        }
        fn snapshot(&self) -> Option<Box<dyn Instance>> {
            None
        }
    }
    let (about, controls, factory) = (String::new(), String::new(), Box::new(Script(0)));
    Definition {
        name: "script".into(),
        about,
        controls,
        presets: vec![],
        keys: vec![],
        has_live_keys: false,
        tools: vec![],
        keepsake: None,
        params: vec![],
        factory,
        script: None,
    }
}

impl Session {
    fn play(&mut self, frames: u64) -> (Vec<u8>, Vec<u8>) {
        self.timeline.catch_up(Duration::MAX).unwrap();
        (0..frames).for_each(|_| self.play_frame());
        (self.timeline.player.trace().unwrap(), self.pixels())
    }

    fn tick_until_still(&mut self) {
        while self.timeline.seeking.is_some() || self.has_something_to_show() {
            self.tick(Instant::now());
        }
    }

    fn pixels(&mut self) -> Vec<u8> {
        self.with_picture(|_, pixels| pixels.as_flattened().to_vec()).unwrap()
    }

    fn click(&mut self) {
        self.obey(Gesture::Press([0.1, 0.9], MouseButton::Left).into());
        self.obey(Gesture::Release([0.1, 0.9], MouseButton::Left).into());
    }

    fn type_in(&mut self, field: Field, text: impl ToString) {
        self.obey(Command::enter(field, text));
    }

    fn set_number(&mut self, index: usize, number: f64) {
        self.type_in(Field::Param(index, ParamField::Value), number);
    }

    fn choose(&mut self, kind: &str) {
        self.type_in(Field::Save(SaveField::Kind), kind);
    }

    fn keep_preset(&mut self, name: &str) {
        self.type_in(Field::PresetName, name);
        self.obey(Command::SavePreset);
    }

    fn alarms(&mut self) -> Vec<String> {
        self.status().panel.alarms.into_iter().map(|alarm| alarm.trouble).collect()
    }

    fn file(&self) -> PathBuf {
        self.keeper.path().into()
    }
}

#[test]
fn seeking_brings_back_a_moment_and_resizing_keeps_the_drawing() {
    let mut session = open("scribble", &Memory::default());
    session.play(100);
    session.click();
    let then = session.play(177);
    let now = session.play(36_000);
    for (frames, (trace, picture)) in [(277, &then), (36_277, &now), (277, &then)] {
        session.obey(Command::Seek { frames });
        let back = session.play(0);
        assert!(back.0 == *trace && back.1.iter().zip(picture).all(|(a, b)| a.abs_diff(*b) <= 3), "at {frames}");
    }
    session.obey(Command::Resize { width: 30, height: 50 });
    session.obey(Command::Resize { width: ROOM.width, height: ROOM.height });
    assert_eq!(session.play(0), then);
}

#[test]
fn acting_in_the_past_starts_a_new_take_and_keeps_the_old() {
    let home = Memory::default();
    let mut session = open("scribble", &home);
    session.play(50);
    session.click();
    let (old_end, old_file) = (session.play(75), session.file());
    session.obey(Command::Seek { frames: 20 });
    session.obey(Gesture::Pointer([0.5, 0.5]).into());
    session.play(0);
    assert_eq!(session.file(), old_file, "a moving pointer only watches");
    session.set_number(0, 5.0);
    let (new_end, new_file) = (session.play(40), session.file());
    session.close();

    for (file, frames, end) in [(old_file, 125, old_end), (new_file, 60, new_end)] {
        let mut replay = open(file, &home);
        assert_eq!((replay.timeline.length, replay.play(frames)), (frames, end));
    }
}

#[test]
fn an_edited_file_reloads_and_a_broken_edit_changes_nothing() {
    let home = Memory::default();
    let mut session = open("scribble", &home);
    session.keep_preset("../my one");
    let preset = PathBuf::from("data/presets/scribble/my-one.toml");
    assert_eq!(session.take_news(), [News::Saved(preset.clone())]);

    put(&home, &preset, "sketch = 'scribble'\n[params]\nstep = 7\n");
    session.look_around();
    session.play(5);
    put(&home, &preset, "sketch = 'scribble'\n[params]\nstep = = 8\n");
    session.look_around();
    assert!(matches!(session.take_news().last(), Some(News::Trouble(error)) if error.to_string().contains("line 3")));
    assert_eq!(
        (session.timeline.values(), session.timeline.player.played),
        (vec![Value::Number(7.0), Value::Number(20.0)], 5)
    );
}

#[test]
fn a_recording_is_whole_after_closing_at_once_and_a_saved_picture_opens() {
    let home = Memory::default();
    let mut session = open("scribble", &home);
    session.play(10);
    session.obey(Command::ToggleRecording);
    session.click();
    let end = session.play(200);
    session.obey(Command::SavePicture);
    let news = session.close();
    let [_, News::Saved(frames), News::Saved(picture), _] = &news[..] else { panic!("{news:?}") };
    assert_eq!(home.list(frames).len(), 201);

    let mut other = open("scribble", &home);
    other.obey(Command::Open { path: picture.clone() });
    assert_eq!(other.play(210), end);
}

#[test]
fn ticks_alone_keep_time_and_finish_an_export() {
    let (home, start) = (Memory::default(), Instant::now());
    let mut session = open("scribble", &home);
    let mut now = start;
    while now < start + Duration::from_millis(1990) {
        now = session.tick(now);
    }
    assert_eq!(session.status().position, 120);

    session.obey(Command::TogglePause);
    for kind in ["GIF", "WAV", "SVG"] {
        session.choose(kind);
        session.obey(Command::Save);
    }
    session.obey(Command::Cancel { path: format!("saved/scribble-{}-000119.svg", session.timeline.take.seed).into() });
    while session.status().is_exporting {
        now = session.tick(now);
    }
    let [gif, wav] = &home.list(Path::new("saved"))[..] else { panic!("{:?}", session.take_news()) };
    assert_eq!(image::load_from_memory(&home.read(gif, 1 << 30).unwrap()).unwrap().width(), ROOM.width);
    assert_eq!(home.stamp(wav).unwrap().length, 44 + 2 * 48_000 * 4);
}

#[test]
fn a_panic_pauses_the_sketch_and_it_can_go_on_another_way() {
    let home = Memory::default();
    let mut session = open("scribble", &home);
    let before = session.play(70);
    session.set_number(0, 13.0);
    session.play(1);
    let message = session.alarms().concat();
    assert!(
        session.status().is_paused
            && message.starts_with("frame 70: the sketch panicked: src/session/tests/mod.rs:")
            && message.ends_with("unlucky")
    );
    assert_eq!(session.play(0).0, before.0);

    let fatal = session.file();
    session.set_number(0, 14.0);
    session.obey(Command::TogglePause);
    session.play(5);
    assert!(session.alarms().is_empty() && session.status().position == 75 && session.file() != fatal);
    let mut again = open(fatal, &home);
    again.play(71);
    assert_eq!(again.alarms(), [message]);
}

#[test]
fn a_sketch_that_cannot_be_copied_can_be_rewound_and_can_fail() {
    let mut session = open("script", &Memory::default());
    session.play(100);
    assert_eq!(session.alarms(), ["frame 99: line 3: oops"]);
    session.obey(Command::Seek { frames: 80 });
    assert_eq!(session.play(0).1[..4], [0, 0, 80, 255]);
}

#[test]
fn a_restarting_slider_gives_what_its_preset_gives() {
    let home = Memory::default();
    let mut session = open("scribble", &home);
    session.play(50);
    session.click();
    session.set_number(1, 5.0);
    let (_, seen) = session.play(30);
    session.keep_preset("thin");
    assert_eq!(open("data/presets/scribble/thin.toml", &home).play(30).1, seen);

    let old = get(&home, &session.file()).replace("format = 3", "format = 1");
    put(&home, Path::new("old.toml"), &old);
    assert_ne!(open("old.toml", &home).play(80).1, seen, "format 1 goes on with the randomness it had");
}

#[test]
fn a_drag_is_thinned_and_keeps_its_shape() {
    let mut session = open("scribble", &Memory::default());
    let on_circle = |turn: u32| {
        let at = point(0.5, 0.5) + Point::from_angle(f64::from(turn) / 1000.0) * 0.4;
        [at.x, at.y]
    };
    session.obey(Gesture::Press(on_circle(0), MouseButton::Left).into());
    for turn in 0..6000 {
        session.obey(Gesture::Pointer(on_circle(turn)).into());
        (turn % 1000 == 0).then(|| session.play(1));
    }
    session.obey(Gesture::Release(on_circle(5999), MouseButton::Left).into());
    for _ in 0..50 {
        session.obey(Gesture::Pointer(on_circle(5999)).into());
        session.play(1);
    }
    let place = |event: &crate::take::Event| match event.action {
        Action::Pointer(at) | Action::Press(at, _) | Action::Release(at, _) => at * 1080.0,
        _ => unreachable!(),
    };
    let way: Vec<Point> = session.timeline.take.events.iter().map(place).collect();
    let sag = |step: &[Point]| 432.0 - step[0].lerp(step[1], 0.5).distance(point(540.0, 540.0));
    assert!(way.len() < 100 && way.windows(2).all(|step| sag(step) <= 1.01), "{}", way.len());
}

#[test]
fn an_endless_frame_is_given_up_for_a_reset() {
    let home = Memory::default();
    let mut session = open("scribble", &home);
    let mut undisturbed = open(session.file(), &home);
    session.play(70);
    session.set_number(0, 77.0);
    session.brake().pull();
    session.play_frame();
    session.brake().release();
    session.obey(Command::ResetParams);
    assert_eq!(session.play(30).0, undisturbed.play(100).0);
    assert!(session.alarms().is_empty() && !session.status().is_paused);
}

#[test]
fn a_recording_goes_on_into_a_new_file_after_a_restart() {
    let home = Memory::default();
    let mut session = open("scribble", &home);
    session.play(5);
    session.choose("GIF");
    session.obey(Command::ToggleRecording);
    session.type_in(Field::Seed, 5);
    session.play(5);
    assert!(session.close().iter().all(|news| !matches!(news, News::Trouble(_))));
    assert_eq!(home.list(Path::new("saved")).len(), 2);
}
