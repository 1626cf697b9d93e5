use std::time::Duration;

use super::*;
use crate::export::output::Format;
use crate::prelude::*;
use crate::take::origin::Origin;

params! {
    struct Settings {
        step: f64 = number(40.0, 1.0..=90.0),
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
        frame.paper.line(from, self.0, Color::hex(0xffeedd).alpha(0.5).stroke(20.0));
    }

    fn trace(&self, _: &Settings, trace: &mut Trace) {
        trace.put("at", self.0);
    }
}

const ROOM: Size = Size { width: 96, height: 96 };

fn book() -> Book {
    Book::new().with::<Scribble>()
}

fn open(source: impl Into<PathBuf>, home: &tempfile::TempDir) -> Studio {
    let origin = Origin::of(source);
    let take = origin.open(&book(), Some(ROOM)).unwrap().take;
    let folders =
        Folders { saved: home.path().join("saved"), data: Some(home.path().into()), take: None, handover: None };
    Studio::new(book(), folders, Opening::new(origin, take), ROOM).unwrap()
}

impl Studio {
    fn play(&mut self, frames: u64) -> (Vec<u8>, Vec<u8>) {
        self.timeline.catch_up(Duration::MAX);
        (0..frames).for_each(|_| self.play_frame());
        (self.timeline.player.trace(), self.timeline.picture().1.as_flattened().to_vec())
    }

    fn click(&mut self) {
        self.obey(Command::Act(Action::Press(point(0.1, 0.9), Button::Left)));
        self.obey(Command::Act(Action::Release(point(0.1, 0.9), Button::Left)));
    }

    fn file(&self) -> PathBuf {
        self.journal.as_ref().unwrap().path.clone()
    }
}

#[test]
fn seeking_brings_back_a_moment_and_resizing_keeps_the_drawing() {
    let mut studio = open("scribble", &tempfile::tempdir().unwrap());
    studio.play(100);
    studio.click();
    let then = studio.play(177);
    let now = studio.play(36_000);
    for (frames, (trace, picture)) in [(277, &then), (36_277, &now), (277, &then)] {
        studio.obey(Command::Seek(frames));
        let back = studio.play(0);
        assert!(back.0 == *trace && back.1.iter().zip(picture).all(|(a, b)| a.abs_diff(*b) <= 3), "at {frames}");
    }
    studio.obey(Command::Resize(Size { width: 30, height: 50 }));
    studio.obey(Command::Resize(ROOM));
    assert_eq!(studio.play(0), then);
}

#[test]
fn acting_in_the_past_starts_a_new_take_and_keeps_the_old() {
    let home = tempfile::tempdir().unwrap();
    let mut studio = open("scribble", &home);
    studio.play(50);
    studio.click();
    let (old_end, old_file) = (studio.play(75), studio.file());
    studio.obey(Command::Seek(20));
    studio.obey(Command::Act(Action::Pointer(point(0.5, 0.5))));
    studio.play(0);
    assert_eq!(studio.file(), old_file, "a moving pointer only watches");
    studio.obey(Command::Set(0, Given::Number(5.0)));
    let (new_end, new_file) = (studio.play(40), studio.file());
    studio.close();

    for (file, frames, end) in [(old_file, 125, old_end), (new_file, 60, new_end)] {
        let mut replay = open(file, &home);
        assert_eq!((replay.timeline.length, replay.play(frames)), (frames, end));
    }
}

#[test]
fn input_while_paused_belongs_to_the_next_frame() {
    let home = tempfile::tempdir().unwrap();
    let mut studio = open("scribble", &home);
    studio.play(10);
    studio.obey(Command::TogglePause);
    studio.click();
    studio.obey(Command::OneFrame);
    assert!(studio.timeline.take.events.iter().map(|event| event.frame).eq([10, 10]));
    assert_eq!(open(studio.file(), &home).play(11), studio.play(0));
}

#[test]
fn only_untouched_runs_are_pruned() {
    let home = tempfile::tempdir().unwrap();
    let (mut touched, edited) = (open("scribble", &home), open("scribble", &home).file());
    touched.click();
    std::fs::write(&edited, std::fs::read_to_string(&edited).unwrap().replace("40.0", "41.0")).unwrap();
    (0..60).for_each(|_| drop(open("scribble", &home).play(70)));
    assert!(touched.file().exists() && edited.exists());
    assert!((20..=24).contains(&home.path().join("takes").read_dir().unwrap().count()));
}

#[test]
fn an_edited_file_reloads_and_a_broken_edit_changes_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut studio = open("scribble", &home);
    studio.obey(Command::SavePreset("../my one".into()));
    let preset = home.path().join("presets/scribble/---my-one.toml");
    assert_eq!(studio.news, [News::Saved(preset.clone())]);

    std::fs::write(&preset, "sketch = 'scribble'\n[params]\nstep = 7\n").unwrap();
    studio.look_around();
    studio.play(5);
    std::fs::write(&preset, "sketch = 'scribble'\n[params]\nstep = = 8\n").unwrap();
    studio.look_around();
    assert!(matches!(studio.news.last(), Some(News::Trouble(error)) if error.to_string().contains("line 3")));
    assert_eq!((studio.timeline.values(), studio.timeline.player.played), (vec![Value::Number(7.0)], 5));
}

#[test]
fn a_recording_is_whole_after_closing_at_once_and_a_saved_picture_opens() {
    let home = tempfile::tempdir().unwrap();
    let mut studio = open("scribble", &home);
    studio.play(10);
    studio.obey(Command::ToggleRecording(ExportChoice::plain(Format::Frames)));
    studio.click();
    let end = studio.play(200);
    studio.obey(Command::SavePicture);
    studio.close();
    let [_, News::Saved(frames), News::Saved(picture), _] = &studio.news[..] else { panic!("{:?}", studio.news) };
    assert_eq!(frames.read_dir().unwrap().count(), 201);

    let mut other = open("scribble", &home);
    other.obey(Command::Open(picture.clone()));
    assert_eq!(other.play(210), end);
}
