//! All that is in the window, worked by its controls' names, with a real session and no screen.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, Node};
use nannou::prelude::egui::accesskit::Role;
use nannou::prelude::egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Ui, Vec2, pos2, vec2};

use super::Devices;
use super::Launch;
use super::album::Leaf;
use super::contents::Contents;
use super::speakers::Speakers;
use crate::io::Disk;
use crate::session::Wiring;
use crate::session::gallery::Subject;
use crate::session::tests::panel::Sampler;
use crate::session::{Folders, Opening, Screen, Status};
use crate::sketch::Sketch;
use crate::sketch::{Catalog, Definition};
use crate::take::{Shape, Source};

const ON_THE_CANVAS: Pos2 = pos2(300.0, 400.0);

struct Window {
    harness: Harness<'static, Contents>,
    folder: tempfile::TempDir,
}

impl Window {
    /// With no source, on the gallery.
    fn open(source: Option<&str>) -> Self {
        let (folder, catalog) =
            (tempfile::tempdir().unwrap(), Catalog::of(vec![Definition::of::<Sampler>().unwrap().into()]));
        let (saved, data) = (folder.path().join("saved"), Some(folder.path().to_owned()));
        let folders = Folders { storage: Arc::new(Disk), saved, data, take: None, handover: None };
        let opening = source.map(|name| Source { seed: Some(1), ..Source::of(name) }).map(|source| {
            let opened = source.open(&catalog, Shape::Usual, &Disk).unwrap();
            Opening::new(source, opened)
        });
        let devices = Devices::open(Wiring::NONE, String::new()).unwrap();
        let launch = Launch {
            catalog,
            opening,
            screen: Screen::Window(None),
            output: None,
            devices,
            folders,
            is_asked_to_quit: || false,
        };
        let update = |ui: &mut Ui, contents: &mut Contents| drop(contents.update(ui.ctx(), None));
        let builder = Harness::builder().with_size(vec2(1100.0, 1100.0)).with_max_steps(2);
        let mut window =
            Self { harness: builder.build_ui_state(update, Contents::new(launch, Speakers::default())), folder };
        if source.is_some() {
            window.until("it plays", |window| window.has("moves"));
        }
        window
    }

    /// Draws frames until the session has answered all, and `happened` holds. The limit is only there so that a failure ends.
    #[track_caller]
    fn until(&mut self, what: &str, happened: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        loop {
            self.harness.run_steps(3);
            if self.harness.state().view.as_ref().is_none_or(|view| view.is_answered()) && happened(self) {
                return;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn settle(&mut self) {
        self.until("it has answered", |_| true);
    }

    fn named<'a>(&'a self, words: &'a str) -> impl Iterator<Item = Node<'a>> {
        self.harness.query_all_by_label_contains(words).filter(|node| node.accesskit_node().has_bounds())
    }

    fn has(&self, words: &str) -> bool {
        self.named(words).next().is_some()
    }

    /// Of what has these words in its name. The very name comes first, and a control comes before a label.
    #[track_caller]
    fn place_of(&mut self, words: &str) -> Rect {
        // Twice, since what has only just appeared, such as a file in the dialog, can miss a click.
        for _ in 0..2 {
            self.until(words, |window| window.has(words));
        }
        let best = self.named(words).min_by_key(|node| {
            let (own, is_label) = (node.accesskit_node(), node.accesskit_node().role() == Role::Label);
            (own.label().or(own.value()).as_deref() != Some(words), is_label)
        });
        best.unwrap().rect()
    }

    fn drag(&mut self, way: &[Pos2]) {
        self.harness.hover_at(way[0]);
        self.harness.drag_at(way[0]);
        way[1..].iter().for_each(|&at| self.harness.hover_at(at));
        self.harness.drop_at(way[way.len() - 1]);
        self.settle();
    }

    /// All in one frame, since the session goes on meanwhile, and a new row could push the control away.
    #[track_caller]
    fn click(&mut self, name: &str) {
        let (pos, button, modifiers) = (self.place_of(name).center(), PointerButton::Primary, Modifiers::NONE);
        let [press, release] = [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        self.harness.input_mut().events.extend([Event::PointerMoved(pos), press, release]);
        self.harness.step();
        self.harness.event(Event::PointerGone);
        self.settle();
    }

    fn press(&mut self, key: Key) {
        self.harness.key_press(key);
        self.settle();
    }

    fn type_over(&mut self, name: &str, text: &str) {
        self.click(name);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.into()));
        self.press(Key::Enter);
    }

    fn status(&self) -> &Status {
        &self.harness.state().view.as_ref().unwrap().status
    }

    fn take(&self) -> String {
        std::fs::read_to_string(&self.status().take_file).unwrap()
    }

    fn files_in(&self, folder: &str) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.folder.path().join(folder)).into_iter().flatten();
        entries
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension().is_some_and(|ending| ending != "part"))
            .collect()
    }
}

#[test]
fn each_kind_of_control_reaches_the_take() {
    let mut window = Window::open(Some("sampler"));
    assert!(window.has("walkers") && window.has("count") && !window.has("gust"));
    window.click("weather");
    window.click("windy");
    window.type_over("gust, exactly", "2.5");
    window.type_over("word", "yo");
    window.click("is bold");
    window.click("palette");
    window.click("riso");
    window.click("remove a colour");
    for line in
        ["weather = \"windy\"", "gust = 2.5", "word = \"yo\"", "is_bold = true", "palette = \"riso\"", "#8a45b0\""]
    {
        assert!(window.take().contains(line), "{line} is not in {}", window.take());
    }
    window.click("preset");
    window.click("gale");
    assert!(window.take().contains("\ngust = 9.0") && !window.take().contains("set ="));
}

#[test]
fn a_slider_that_is_dragged_over_the_canvas_is_no_click_there() {
    let mut window = Window::open(Some("sampler"));
    let rail = window.place_of("speed");
    window.drag(&[rail.center(), rail.right_center(), ON_THE_CANVAS]);
    let take = window.take();
    assert!(take.contains("speed = 60.0") && take.contains("speed = 0.0") && !take.contains("press"), "{take}");
}

#[test]
fn a_slider_stays_where_it_was_let_go_however_slow_the_frames_are() {
    let mut window = Window::open(Some("sampler"));
    let rail = window.place_of("speed");
    let (middle, end) = (rail.center(), rail.right_center() - Vec2::X);
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let mut play = |frames: &[&[Event]]| {
        for &events in frames {
            window.harness.input_mut().events.extend_from_slice(events);
            window.harness.step();
        }
        window.settle();
        window.take().lines().rfind(|line| line.contains("speed")).unwrap().to_owned()
    };
    let quick_click = [Event::PointerMoved(end), button(end, true), button(end, false)];
    assert_eq!(play(&[&quick_click]), "set = { speed = 60.0 }");
    let leaving = [Event::PointerMoved(middle), button(middle, false), Event::PointerMoved(ON_THE_CANVAS)];
    assert_eq!(play(&[&[button(end, true)], &[], &leaving]), "set = { speed = 30.0 }");
}

#[test]
fn keys_that_are_typed_are_no_shortcuts_and_escape_closes_only_a_field_or_a_menu() {
    let mut window = Window::open(Some("sampler"));
    window.click("seed");
    for key in [Key::N, Key::Q, Key::Escape] {
        window.press(key);
    }
    window.click("preset");
    window.press(Key::Escape);
    assert!(window.status().seed == 1 && !window.harness.state().scene().quit && !window.has("gale"));
    window.click("preset");
    window.drag(&[ON_THE_CANVAS]);
    assert!(!window.take().contains("press"), "the click that closes a menu is not for the sketch");
    window.drag(&[ON_THE_CANVAS]);
    assert_eq!(window.take().matches("press").count(), 1);
    window.type_over("seed", "77");
    assert_eq!(window.status().seed, 77);
}

#[test]
fn a_song_is_picked_a_slider_follows_it_and_a_marked_clip_is_saved() {
    let mut window = Window::open(Some("sampler"));
    window.click("a file for the song");
    // The dialog starts in the current folder.
    for name in ["sounds", "bell.flac"] {
        window.click(name);
        window.press(Key::Enter);
    }
    window.until("the song is in the take", |window| window.take().contains("song = \"wanderbook-"));
    window.click("how speed moves");
    window.click("the song's bass");
    assert!(window.take().contains("move = { speed = \"bass 10..35\" }"));

    window.until("there is a timeline", |window| window.status().length > 40);
    window.click("pause");
    let (timeline, length) = (window.place_of("timeline").shrink2(Vec2::X * 6.0), window.status().length);
    for (share, button) in [(0.25, "mark in"), (0.75, "mark out")] {
        window.drag(&[timeline.lerp_inside(vec2(share, 0.5))]);
        assert!((window.status().position as f32 - share * length as f32).abs() <= 1.0);
        window.click(button);
    }
    let clip = window.status().panel.transport.clip.frames(length);
    window.click("what to save");
    window.click("trace");
    window.click("save");
    window.until("it is saved", |window| window.has("saved sampler-1-"));
    let trace = std::fs::read_to_string(&window.files_in("saved")[0]).unwrap();
    assert!(trace.starts_with(&format!("{{\"frame\":{},", clip.start)) && trace.lines().count() == clip.count());
}

#[test]
fn enter_keeps_a_preset_and_the_gallery_opens_a_sketch_and_then_its_take() {
    let mut window = Window::open(None);
    window.click("sampler");
    window.until("it plays", |window| window.has("moves"));
    window.drag(&[ON_THE_CANVAS]);
    window.click("more");
    window.type_over("the preset's name", "mine");
    assert!(window.files_in("presets/sampler")[0].ends_with("mine.toml"));

    let title = format!("sampler-{}", window.status().seed);
    window.click("gallery");
    window.until("the take is there", |window| window.has("saved ") && window.has("your takes (1)"));
    window.click(&title);
    window.until("it is open again", |window| window.has("moves"));
    assert!(window.status().is_viewed && window.status().panel.transport.acts.0.len() == 1);
    window.click("gallery");
    window.until("it is left", |window| window.has("is as it was"));
    assert_eq!(window.files_in("takes").len(), 1, "looking stores no copy");
}

#[test]
fn the_gallery_reaches_every_take_and_renames_stars_and_forgets_with_undo() {
    let mut window = Window::open(None);
    std::fs::create_dir(window.folder.path().join("takes")).unwrap();
    for seed in 10..19 {
        let path = window.folder.path().join(format!("takes/2020-01-{seed}-120000-sampler-{seed}.toml"));
        std::fs::write(path, format!("sketch = 'sampler'\nseed = {seed}\nframes = 5")).unwrap();
    }
    window.click("sampler");
    window.click("gallery");
    window.until("they are listed", |window| window.has("saved ") && window.has("your takes (9)"));
    assert!(!window.has("rename sampler-10") && window.has("only watched (1)"));
    window.click("more of your takes");
    window.click("rename sampler-10");
    window.type_over("its new name", "dawn");
    window.click("star dawn");
    window.click("forget dawn");
    assert!(window.has("forgotten (1)") && !window.has("starred (1)"));
    window.click("undo");
    window.click("dawn");
    window.until("it is open", |window| window.has("moves"));
    assert_eq!(window.status().seed, 10);
}

/// ALSA reads its settings from the environment, so this test runs itself again with them.
#[test]
#[cfg(target_os = "linux")]
fn the_microphone_gives_the_sample_and_its_absence_is_told() {
    const SETTINGS: &str = "ALSA_CONFIG_PATH";
    let Some(settings) = std::env::var_os(SETTINGS).filter(|path| Path::new(path).ends_with("test-card.conf")) else {
        let folder = tempfile::tempdir().unwrap();
        let (settings, heard) = (folder.path().join("test-card.conf"), folder.path().join("heard.raw"));
        let tone = (0..8_000_000).flat_map(|at| (0.125 * (0.05 * (at / 2) as f32).sin()).to_le_bytes());
        std::fs::write(&heard, tone.collect::<Vec<u8>>()).unwrap();
        let device = format!("type file slave.pcm {{ type null }} file \"/dev/null\" infile {heard:?} format raw");
        for card in [String::new(), format!("pcm.!default {{ type asym capture.pcm {{ {device} }} }}")] {
            std::fs::write(&settings, card).unwrap();
            let mut again = std::process::Command::new(std::env::current_exe().unwrap());
            let said = again.arg("the_microphone_gives_the_sample").env(SETTINGS, &settings).output().unwrap().stdout;
            assert!(String::from_utf8_lossy(&said).contains("1 passed"), "{}", String::from_utf8_lossy(&said));
        }
        return;
    };
    let mut window = Window::open(Some("sampler"));
    window.click("sound");
    window.click("record sound from the microphone");
    if std::fs::read(settings).unwrap().is_empty() {
        return window.until("it says so", |window| window.has("there is no microphone"));
    }
    window.until("it is in the take", |window| window.take().contains("set = { sound = \"wanderbook-"));
    let copy = window.files_in("takes").into_iter().find(|path| path.extension().unwrap() == "wav").unwrap();
    let mut recording = hound::WavReader::open(copy).unwrap();
    assert_eq!(recording.duration(), 3 * recording.spec().sample_rate);
    assert!(recording.samples::<i16>().map(Result::unwrap).max().unwrap().abs_diff(4096) < 20);
}

#[test]
fn the_wall_is_filtered_starred_saved_and_opened() {
    let mut window = Window::open(Some("sampler"));
    let seeds = |window: &Window| {
        window.status().panel.wall.iter().flat_map(|wall| &wall.cards).map(|card| card.seed).collect::<Vec<_>>()
    };
    window.click("wall");
    window.until("all are drawn", |window| window.has("101 of 101 shown"));
    let on_the_left: Vec<u32> =
        seeds(&window).into_iter().filter(|&seed| crate::Random::new(seed.into()).chance(0.2)).collect();
    window.click("the trait side");
    window.click("left (");
    assert!(window.status().is_paused && seeds(&window) == on_the_left && on_the_left.len() > 5);

    let (first, second) = (on_the_left[0], on_the_left[1]);
    window.click(&format!("star seed {first}"));
    window.click(&format!("star seed {second}"));
    assert_eq!(
        std::fs::read_to_string(window.folder.path().join("stars/sampler.txt")).unwrap(),
        format!("{first}\n{second}\n")
    );
    window.click("save the starred");
    window.until("they are saved", |window| window.files_in("saved/sampler-starred").len() == 3);
    let table = std::fs::read_to_string(window.folder.path().join("saved/sampler-starred/traits.csv")).unwrap();
    assert_eq!(table, format!("seed,side,side share\n{first},left,1\n{second},left,1\n"));

    window.click(&format!("open seed {second}"));
    assert!(window.status().seed == second && !window.status().is_paused && seeds(&window).is_empty());
    window.click("the seed before");
    assert_eq!(window.status().seed, 1);
    window.click("wall");
    window.press(Key::Escape);
    assert!(window.status().panel.wall.is_none() && !window.status().is_paused);
}

#[test]
fn the_gallerys_pictures_are_kept_for_the_next_visit() {
    let mut window = Window::open(None);
    let data = window.folder.path().to_owned();
    let folders =
        Folders { storage: Arc::new(Disk), saved: data.clone(), data: Some(data.clone()), take: None, handover: None };
    let leaf = |path: &std::path::Path| Leaf::of(&Subject::Source(path.into()), &folders).unwrap();
    window.until("it is kept", |_| leaf(Sampler::NAME.as_ref()).read(360).is_some());
    let (picture, is_good) = leaf(Sampler::NAME.as_ref()).read(360).unwrap();
    let catalog = Catalog::of(vec![Definition::of::<Sampler>().unwrap().into()]);
    let drawn = Subject::Source(Sampler::NAME.into()).picture(&catalog, &Disk, picture.size, &Default::default());
    assert!(is_good && picture.pixels == drawn.unwrap().pixels);
    assert!(!leaf(Sampler::NAME.as_ref()).read(4000).unwrap().1);

    let (take, script) = (data.join("a.toml"), data.join("a.js"));
    for path in [&take, &script] {
        std::fs::write(path, "one").unwrap();
        leaf(path).write(&picture).unwrap();
    }
    assert!(leaf(&take).read(360).is_some_and(|(kept, is_good)| is_good && kept.pixels == picture.pixels));
    std::fs::write(&take, "another").unwrap();
    assert!(leaf(&take).read(360).is_none() && !leaf(&script).read(360).unwrap().1);
}
