//! Knobs, notes, taps and a room's sound, from their bytes onward.

use std::f32::consts::TAU;

use super::*;
use crate::session::live::Arrivals;
use crate::session::messages::{FORGET, LEARN, Learner, LiveField, Switch};
use crate::take::Player;

/// A session on a clock of its own.
struct Set {
    session: Session,
    now: Instant,
    home: Memory,
    traces: Vec<Vec<u8>>,
}

impl Set {
    fn open(sketch: &str, home: &Memory) -> Self {
        let mut set = Self { session: open(sketch, home), now: Instant::now(), home: home.clone(), traces: Vec::new() };
        set.play(1);
        set
    }

    fn play(&mut self, frames: u64) {
        for _ in 0..frames {
            self.now += FRAME;
            self.session.tick(self.now);
            self.traces.truncate(self.session.timeline.player.played as usize - 1);
            self.traces.push(self.session.timeline.player.trace().unwrap());
        }
    }

    /// All in one frame.
    fn send(&mut self, messages: &[[u8; 3]]) {
        messages.iter().for_each(|&bytes| self.session.obey(Command::Midi { bytes: bytes.into() }));
        self.play(1);
    }

    fn index(&self, name: &str) -> usize {
        self.session.timeline.take.sketch.param_index(name).unwrap()
    }

    fn value(&self, name: &str) -> String {
        self.session.timeline.values()[self.index(name)].to_string()
    }

    fn learn(&mut self, name: &str, message: [u8; 3]) {
        self.session.type_in(Field::Knob(Learner::Param(self.index(name))), LEARN);
        assert!(self.session.control("learning").is_some());
        self.send(&[message]);
        assert!(self.session.control("learning").is_none());
    }

    fn press(&mut self, key: &str) {
        self.session.obey(Gesture::Key(key.into()).into());
        self.session.obey(Gesture::KeyUp(key.into()).into());
    }

    /// One frame of a tone.
    fn sound(&mut self, hertz: f32, peak: f32) {
        let mut arrivals = Arrivals::default();
        arrivals.add_sound((0..800).map(|at| peak * (TAU * hertz * at as f32 / 48_000.0).sin()), 48_000);
        self.session.hear(arrivals);
        self.play(1);
    }

    fn with_song(&mut self) {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: 8000,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut wav = std::io::Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut wav, spec).unwrap();
        (0..160_000).for_each(|at| writer.write_sample((at % 100 * (at / 500)) as i16).unwrap());
        writer.finalize().unwrap();
        self.home.write(Path::new("song.wav"), wav.get_ref(), Existing::Keep).unwrap();
        self.session.type_in(Field::Song, "song.wav");
    }

    fn last_cue(&mut self) -> u64 {
        self.session.take_beats().pop().unwrap().cue.unwrap().1
    }

    /// Closes it, sees that its file replays every frame with no device, and returns that take.
    fn replayed(self) -> crate::take::Take {
        let file = self.session.file();
        self.session.close();
        let take = open(file, &self.home).timeline.take;
        let mut player = Player::new(&take).unwrap();
        for trace in self.traces {
            player.advance(&take, &mut crate::sketch::Unseen).unwrap();
            assert_eq!(String::from_utf8(player.trace().unwrap()), String::from_utf8(trace));
        }
        take
    }
}

#[test]
fn a_learnt_knob_moves_its_number_in_the_next_frame_and_the_take_has_one_value_a_frame() {
    let mut set = Set::open("sampler", &Memory::default());
    set.learn("speed", [0xb0, 21, 127]);
    assert_eq!(set.value("speed"), "60");
    set.session.type_in(Field::Motion(0, MotionField::To), 254);
    for last in 0..100 {
        set.send(&[[0xb0, 21, 5], [0xb0, 99, 1], [0xb3, 21, last], [0xe0, 21, 3], [0xb0, 21, 200], [0xf2, 21, 0]]);
        assert_eq!(set.value("speed"), (2 * last).to_string());
    }
    // The mouse may have it for a while.
    set.session.set_number(0, 7.0);
    set.play(3);
    assert_eq!(set.value("speed"), "7");
    set.send(&[[0xb0, 21, 50]]);
    assert_eq!(set.value("speed"), "100");
    let take = set.replayed();
    assert_eq!(take.events.iter().filter(|event| matches!(event.action, Action::Turn(_))).count(), 102);
    assert!(!take.text(200).contains("cc99"));
}

#[test]
fn every_kind_of_control_can_learn_and_a_pad_steps_it_on() {
    let mut set = Set::open("sampler", &Memory::default());
    for (name, wanted) in
        [("count", "9"), ("weather", "windy"), ("is_bold", "true"), ("ink", "#e64c4c"), ("home", "9,2")]
    {
        set.learn(name, [0xb0, 30, 127]);
        assert_eq!(set.value(name), wanted);
    }
    set.send(&[[0xb0, 30, 0]]);
    assert_eq!(["count", "weather", "is_bold", "home"].map(|name| set.value(name)), ["1", "calm", "false", "0,2"]);

    set.learn("sound", [0x99, 36, 90]);
    assert_eq!(set.value("sound"), "bell");
    set.send(&[[0x89, 36, 0]]);
    set.send(&[[0x99, 36, 20], [0x99, 36, 0], [0x90, 60, 64]]);
    assert_eq!(set.value("sound"), "wood");
    let notes: Vec<_> =
        set.replayed().events.into_iter().filter(|event| matches!(event.action, Action::Note(..))).collect();
    assert!(notes.len() == 1 && notes[0].action == Action::Note(60, 64), "a pad that has work is no note");
}

#[test]
fn mappings_are_remembered_until_they_are_forgotten_and_a_broken_file_is_left_alone() {
    let (home, file) = (Memory::default(), Path::new("data/knobs/sampler.toml"));
    let mut first = Set::open("sampler", &home);
    first.learn("speed", [0xb0, 21, 0]);
    first.session.type_in(Field::Knob(Learner::Switch(Switch::Black)), LEARN);
    first.send(&[[0x90, 40, 1]]);
    assert_eq!(get(&home, file), "live.black = \"note 40\"\nparams.\"speed\" = \"cc 21 0..60\"\n");

    let mut next = Set::open("sampler", &home);
    assert!(next.session.status().wants_midi && next.session.timeline.motions().is_empty());
    next.send(&[[0xb0, 21, 127], [0x90, 40, 1]]);
    assert!(next.value("speed") == "60" && next.session.timeline.live().is_black);
    next.session.type_in(Field::Motion(0, MotionField::Kind), FORGET);
    next.send(&[[0xb0, 21, 0]]);
    assert!(next.value("speed") == "60" && !get(&home, file).contains("speed"));

    put(&home, file, "params.sped = 'cc 1'\nparams.weather = 'cc 1'");
    let mut mistyped = Set::open("sampler", &home);
    mistyped.send(&[[0xb0, 1, 127]]);
    assert!(matches!(&mistyped.session.take_news()[..], [News::Trouble(error)] if error.to_string().contains("sped")));
    assert_eq!(mistyped.value("weather"), "windy");

    put(&home, file, "params.speed = \"cc 210 0..1\"");
    let mut last = Set::open("sampler", &home);
    assert!(matches!(&last.session.take_news()[..], [News::Trouble(error)] if error.to_string().contains("0 to 127")));
    last.learn("volume", [0xb0, 2, 127]);
    assert!(last.value("volume") == "1" && get(&home, file).contains("cc 210"));
}

#[test]
fn only_a_knob_that_has_work_takes_over_a_replay_and_one_shows_in_a_pause() {
    let mut set = Set::open("scribble", &Memory::default());
    set.learn("step", [0xb0, 21, 0]);
    set.play(100);
    set.session.obey(Command::Seek { frames: 50 });
    set.session.play(0);
    set.send(&[[0xb0, 22, 9], [0x80, 60, 0]]);
    assert!(set.session.timeline.is_replaying());
    set.session.obey(Command::TogglePause);
    for value in [127, 0, 127] {
        set.send(&[[0xb0, 21, value]]);
        assert_eq!(set.value("step"), if value == 0 { "1" } else { "90" });
    }
    assert!(set.session.timeline.length < 55);
    set.replayed();
}

#[test]
fn taps_set_the_tempo_and_the_first_starts_a_bar() {
    let mut set = Set::open("scribble", &Memory::default());
    set.press("t");
    assert!(
        matches!(set.session.timeline.take.events[0].action, Action::Key(_)),
        "T is the sketch's until there is a tempo"
    );
    set.play(106);
    for _ in 0..4 {
        set.session.obey(Command::Tap);
        set.play(40);
    }
    set.press("t");
    let (live, now) = (set.session.timeline.live(), set.session.timeline.position());
    assert_eq!((live.bpm, live.beats_at(now), live.beats_at(now + 20)), (Some(90.0), 8.0, 8.5));
    set.session.type_in(Field::Live(LiveField::Bars), 1);
    assert_eq!(set.session.timeline.clip.frames(0), now - 160..now);
    set.play(1);
    set.replayed();
}

#[test]
fn the_song_the_tempo_and_the_mappings_outlast_a_preset_and_a_sketch() {
    let mut set = Set::open("sampler", &Memory::default());
    set.with_song();
    set.session.type_in(Field::Live(LiveField::Bpm), 90);
    set.session.type_in(Field::Motion(set.index("volume"), MotionField::Kind), "level");
    set.session.type_in(Field::Preset, "dance");
    set.play(100);
    set.session.type_in(Field::Param(set.index("weather"), ParamField::Value), "windy");
    set.learn("gust", [0xb0, 21, 0]);
    let before = set.last_cue();

    set.session.type_in(Field::Preset, "gale");
    set.play(1);
    assert_eq!(set.value("gust"), "0", "it is where its knob is");
    let moving: Vec<usize> = set.session.timeline.motions().into_keys().collect();
    assert_eq!(moving, ["gust", "volume"].map(|name| set.index(name)), "the last preset's own motion is gone");
    assert_eq!((set.last_cue(), set.value("count")), (before + 1, "3".into()));

    set.press("b");
    set.session.type_in(Field::Live(LiveField::Sketch), "scribble");
    set.play(1);
    assert_eq!(set.last_cue(), before + 2);
    assert!(set.session.pixels().chunks(4).all(|pixel| pixel[..3] == [0; 3]));
    let live = set.session.timeline.live();
    assert!(live.bpm == Some(90.0) && (live.beats_at(0) - (before + 2) as f64 / 40.0).abs() < 1e-5);

    let file = set.session.file();
    set.session.obey(Command::Restart);
    set.play(1);
    assert_eq!(set.last_cue(), 0);
    assert_eq!(open(file, &set.home).timeline.take.song_from, before + 2);
}

#[test]
fn a_key_glides_to_a_preset_within_the_take() {
    let mut set = Set::open("sampler", &Memory::default());
    set.session.type_in(Field::Live(LiveField::Bpm), 100);
    set.session.set_number(set.index("volume"), 0.0);
    set.press("1");
    set.play(61);
    assert_eq!(["weather", "gust", "volume"].map(|name| set.value(name)), ["windy", "5", "0"]);
    set.play(61);
    assert!(set.value("gust") == "9" && set.session.timeline.motions().is_empty());
    set.press("7");
    set.press("2");
    set.play(1);
    assert_eq!(["gust", "count"].map(|name| set.value(name)), ["1", "4"], "a restart is no time to glide");
    assert_eq!(set.replayed().frames, Some(124));
}

#[test]
fn the_rooms_levels_follow_its_bands_with_gain_and_smoothing() {
    let mut set = Set::open("scribble", &Memory::default());
    set.session.type_in(Field::Live(LiveField::Listen), true);
    set.session.type_in(Field::Motion(0, MotionField::Kind), "bass");
    let heard = |set: &Set| set.session.timeline.live().heard.unwrap();
    for (hertz, band) in [(60.0, 1), (900.0, 2), (9000.0, 3)] {
        (0..40).for_each(|_| set.sound(hertz, 0.07));
        // A sine's root mean square is its peak over the root of two.
        assert_eq!(heard(&set)[0], (255.0 * 0.07 / 2_f64.sqrt() / 0.35).round() as u8);
        assert!((1..4).all(|other| other == band || heard(&set)[other] < heard(&set)[band] / 10), "{:?}", heard(&set));
    }
    set.session.type_in(Field::Live(LiveField::Gain), 2);
    set.session.type_in(Field::Live(LiveField::Smoothing), 0.5);
    set.sound(9000.0, 0.07);
    assert_eq!(heard(&set)[0], 72);
    set.sound(9000.0, f32::NAN);
    assert_eq!(heard(&set)[0], 36);
    set.sound(60.0, 0.5);
    set.play(40);
    assert_eq!(heard(&set), [0; 4], "a card that is gone is silent");
    set.session.type_in(Field::Live(LiveField::Listen), false);
    set.play(20);
    assert!(set.replayed().song.is_none());
}

#[test]
fn the_rooms_sound_is_kept_in_step_if_asked() {
    let home = Memory::default();
    let mut set = Set::open("scribble", &home);
    set.session.setup.wiring = Wiring { listens: true, keeps_sound: true, ..Wiring::NONE };
    set.session.type_in(Field::Motion(0, MotionField::Kind), "level");
    set.play(59);
    (0..90).for_each(|_| set.sound(120.0, 0.25));
    (0..30).for_each(|_| set.sound(120.0, 0.0));
    assert_eq!(home.list(Path::new("saved")).len(), 1, "a crash would leave it there");
    let take = set.replayed();
    let song = take.song().unwrap();
    assert!((0..song.frames()).filter(|&frame| song.music(frame).level > 0.9).eq(60..150) && song.frames() == 180);
    assert!(home.list(Path::new("saved")).is_empty());
}

#[test]
fn a_branch_has_the_rooms_sound_so_far_and_what_a_slow_sketch_cuts_is_kept_beside() {
    let home = Memory::default();
    let mut set = Set::open("scribble", &home);
    set.session.setup.wiring = Wiring { listens: true, keeps_sound: true, ..Wiring::NONE };
    (0..99).for_each(|_| set.sound(120.0, 0.25));
    set.session.obey(Command::Seek { frames: 50 });
    set.session.play(0);
    set.session.click();
    for _ in 0..60 {
        set.session.live.arrivals.add_sound([0.0; 800], 48_000);
        set.sound(120.0, 0.0);
    }
    assert!(
        set.session.take_news().iter().any(|news| matches!(news, News::Note(note) if note.contains("not keeping up")))
    );
    let branch = set.session.file();
    set.session.close();
    let loud_frames = |take: &PathBuf| {
        let song = open(take, &home).timeline.take.song().unwrap().clone();
        (0..song.frames()).filter(|&frame| song.music(frame).level > 0.9).count()
    };
    let old = home
        .list(Path::new("data/takes"))
        .into_iter()
        .find(|path| *path != branch && path.extension().unwrap() == "toml");
    assert_eq!([loud_frames(&old.unwrap()), loud_frames(&branch)], [99, 50]);
    let whole = crate::params::load::<crate::sound::Song>(home.list(Path::new("saved"))[0].to_str().unwrap(), &home);
    assert_eq!(whole.unwrap().frames(), 99 + 120);
}

#[test]
fn stored_mappings_are_read() {
    let home = Memory::default();
    put(&home, Path::new("data/knobs/sampler.toml"), include_str!("../../../tests/fixtures/format-3-live/knobs.toml"));
    let mut set = Set::open("sampler", &home);
    let mut arrivals = Arrivals::default();
    arrivals.add_turn(crate::params::Knob::Osc("/colours".into()), 1.0);
    set.session.hear(arrivals);
    set.send(&[[0xb0, 21, 127], [0x90, 36, 1]]);
    assert!(set.value("speed") == "60" && set.value("palette") != "night");
    assert!(set.session.timeline.take.events.iter().any(|event| event.action == Action::Beat(0.0)));
}
