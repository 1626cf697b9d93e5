//! The panel as data: what it offers, and what its fields do.

use super::*;
use crate::session::panel::{Control, Deed, Row, Widget};
use crate::worm::level::Level;
use crate::{color, place};

crate::choices! {
    pub enum Weather { Calm = "calm", Windy = "windy" }
}

params! {
    pub struct Everything {
        /// Steps a second.
        speed: f64 = number(10.0, 0.0..=600.0).slider(0.0..=60.0),
        count: i32 = number(3, 1..=9).restarts().label("walkers"),
        weather: Weather = choice(Weather::Calm),
        gust: f64 = number(1.0, 0.0..=9.0).when("weather", &["windy"]),
        word: String = text("hi"),
        palette: Palette = choice(Palette::Night).section("look"),
        is_bold: bool = toggle(false),
        ink: Color = color(Color::WHITE),
        home: Point = place(point(1.0, 2.0), Bounds::new(point(0.0, 0.0), point(9.0, 9.0))),
        level: Level = file("1"),
        voice: Voice = group(),
    }
}

/// It has a parameter of every kind.
#[derive(Clone)]
pub struct Sampler {
    is_left: bool,
}

impl Sketch for Sampler {
    type Params = Everything;
    const NAME: &str = "sampler";
    const PRESETS: &[Preset] = &[
        Preset::new("gale", "weather = 'windy', gust = 9"),
        Preset::new("dance", "count = 4").moving("speed = 'bass 1..2'"),
    ];

    fn new(_: &Everything, frame: &mut Frame) -> Self {
        Self { is_left: frame.random.chance(0.2) }
    }

    fn update(&mut self, _: &Everything, _: &mut Frame) {}

    fn traits(&self, _: &Everything, traits: &mut crate::Traits) {
        traits.put("side", if self.is_left { "left" } else { "right" });
    }

    fn readouts(&self, _: &Everything, readouts: &mut Readouts) {
        readouts.bars("moves", [("left", 0.1, 0.25), ("right", 0.5, f64::NAN)]);
        readouts.curves("length", [vec![0.0, 2.0, 8.0]]);
    }

    fn trace(&self, everything: &Everything, trace: &mut Trace) {
        let Everything { speed, count, weather, gust, word, palette, is_bold, ink, home, level, voice } = everything;
        let _ = (level, voice);
        trace.put(
            "all",
            format!("{speed} {count} {} {gust} {word} {palette} {is_bold} {ink} {},{}", weather.name(), home.x, home.y),
        );
    }
}

impl Session {
    pub(super) fn rows(&mut self) -> Vec<Row> {
        let Panel { sections, save_options, foot, .. } = self.status().panel;
        sections.into_iter().flat_map(|section| section.rows).chain(save_options).chain(foot).collect()
    }

    pub(super) fn control(&mut self, name: &str) -> Option<Control> {
        self.rows().into_iter().flat_map(|row| row.lines.concat()).find(|control| control.name == name)
    }

    /// The text of the menu with this name.
    pub(super) fn shown(&mut self, name: &str) -> String {
        let Widget::Menu { text, .. } = self.control(name).unwrap().widget else { panic!("{name} is no menu") };
        text
    }

    /// Enters text in the control with this name, or presses it.
    fn work(&mut self, name: &str, text: &str) {
        match self.control(name).unwrap_or_else(|| panic!("there is no {name}")).widget {
            Widget::Button { deed: Some(Deed::Command { command }), .. } => self.obey(command),
            Widget::Text { field, .. }
            | Widget::Number { field, .. }
            | Widget::Slider { field, .. }
            | Widget::Menu { field, .. }
            | Widget::Toggle { field, .. }
            | Widget::Color { field, .. } => self.type_in(field, text),
            _ => panic!("{name} does nothing"),
        }
    }

    fn motion(&self) -> String {
        self.timeline.motions().get(&0).map(|motion| motion.to_string()).unwrap_or_default()
    }
}

#[test]
fn every_kind_of_control_sets_its_parameter() {
    let mut session = open("sampler", &Memory::default());
    assert!(session.control("gust").is_none());
    for (name, text) in [
        ("speed", "7"),
        ("walkers, exactly", "5"),
        ("weather", "windy"),
        ("gust, exactly", "2.25"),
        ("word", "yo"),
        ("your own colours", "000, f00"),
        ("add a colour", ""),
        ("add a colour", ""),
        ("colour 2", "#0000ff"),
        ("remove a colour", ""),
        ("is bold", "true"),
        ("ink, as text", "teal"),
        ("home y", "8"),
    ] {
        session.work(name, text);
    }
    let trace = String::from_utf8(session.play(1).0).unwrap();
    assert!(trace.contains("3.5 5 windy 2.25 yo #000000, #ff0000, #0000ff true #008080 1,8"), "{trace}");
    assert_eq!(session.take_news(), []);
    assert_eq!(session.shown("preset"), "defaults, changed");
    session.work("preset", "gale");
    assert_eq!((session.shown("preset"), session.shown("palette")), ("gale".into(), "night".into()));
}

#[test]
fn a_row_gives_the_name_for_the_command_line_where_its_label_differs() {
    let rows = open("sampler", &Memory::default()).rows();
    let both: Vec<_> = rows.into_iter().filter_map(|row| row.label.zip(row.param_name)).collect();
    assert_eq!(both, [("walkers".into(), "count".into())]);
}

#[test]
fn a_motion_sets_out_from_the_value_and_keeps_its_ends_and_period() {
    let mut session = open("sampler", &Memory::default());
    assert!(session.control("how walkers moves").is_none());
    for (name, text, motion) in [
        ("how speed moves", "sine", "sine 10..35 4s"),
        ("speed moves to", "500", "sine 10..500 4s"),
        ("speed moves to", "601", "sine 10..500 4s"),
        ("the period of speed", "2", "sine 10..500 2s"),
        ("how speed moves", "keys", "keys 0s:10 2s:500 4s:10"),
        ("the keyframes of speed", "0s:1 1s:2", "keys 0s:1 1s:2"),
        ("how speed moves", "bass", "keys 0s:1 1s:2"),
        ("how speed moves", "none", ""),
    ] {
        session.work(name, text);
        assert_eq!(session.motion(), motion);
    }
    assert_eq!(session.take_news().len(), 2, "one is out of range, and one has no song");
}

#[test]
fn charts_come_scaled_and_with_their_figures() {
    let mut session = open("sampler", &Memory::default());
    session.play(1);
    let [bars, curves] =
        ["moves", "length"].map(|name| serde_json::to_value(session.control(name).unwrap().widget).unwrap());
    assert_eq!(bars["bars"][0]["figures"], serde_json::json!(["0.100", "0.250"]));
    assert_eq!([&bars["bars"][0]["expected"], &bars["bars"][1]["seen"], &bars["bars"][1]["expected"]], [0.5, 1.0, 0.0]);
    assert_eq!(
        (&curves["title"], &curves["curves"]),
        (&"length, up to 8.0".into(), &serde_json::json!([[0.0, 0.25, 1.0]]))
    );
}

#[test]
fn only_the_options_that_apply_are_shown_and_used() {
    let home = Memory::default();
    let mut session = open("scribble", &home);
    session.play(3);
    for (name, text) in [("short side", "40"), ("no background", "true"), ("paper", "a6"), ("dots an inch", "10")] {
        session.work(name, text);
    }
    assert!(session.control("short side").is_none() && session.control("loop").is_none());
    for kind in ["PNG", "JPEG", "GIF"] {
        session.work("what to save", kind);
        session.work("save", "");
    }
    assert!(session.control("paper").is_none() && session.control("loop").is_some());
    session.close();
    let described = |path: &PathBuf| {
        let picture = image::load_from_memory(&home.contents(path).unwrap()).unwrap().into_rgba8();
        (picture.dimensions(), picture.get_pixel(0, 0)[3])
    };
    let saved: Vec<_> = home.list("saved".as_ref()).iter().map(described).collect();
    assert_eq!(saved, [((40, 40), 0), ((41, 58), 255), ((41, 58), 0)]);
}

#[test]
fn a_command_for_a_parameter_that_is_not_there_or_of_another_kind_does_no_harm() {
    let mut session = open("sampler", &Memory::default());
    for index in 0..20 {
        session.obey(Command::Recorded { index, wav: vec![0; 9] });
        for part in [ParamField::Slider, ParamField::X, ParamField::Swatch(99)] {
            session.type_in(Field::Param(index, part), "4000000000");
        }
        for part in [MotionField::From, MotionField::Period, MotionField::Keyframes, MotionField::Kind] {
            session.type_in(Field::Motion(index, part), "NaN");
        }
    }
    session.play(2);
    assert!(session.alarms().is_empty() && session.timeline.values()[0] == Value::Number(60.0));
}

#[test]
fn a_refusal_stands_in_its_row_with_what_was_typed_until_the_next_command() {
    let mut session = open("sampler", &Memory::default());
    session.work("ink, as text", "tael");
    session.work("how speed moves", "bass");
    let troubles = |session: &mut Session| -> Vec<_> {
        session.rows().into_iter().filter_map(|row| Some((row.key, row.trouble?))).collect()
    };
    assert_eq!(troubles(&mut session), [("speed".into(), "`speed` is to follow a song, and there is none".into())]);
    session.work("ink, as text", "tael");
    session.click();
    assert_eq!(session.control("ink, as text").unwrap().refused.as_deref(), Some("tael"));
    session.work("ink, as text", "teal");
    assert_eq!(troubles(&mut session), []);
}
