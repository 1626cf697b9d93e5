//! The library as a sketch's author meets it.

use wanderbook::prelude::*;
use wanderbook::walk::{Fill, Lattice, Pattern, Snake, Tangle, backbite, round_corners};
use wanderbook::{Clock, Figure, Run};

use crate::support::*;

/// A sketch with these parameters, whose `update` is this block.
macro_rules! sketch {
    ($name:ident { $($params:tt)* }, |$settings:ident, $frame:ident| $update:block) => {
        params! { #[allow(dead_code)] struct Settings { $($params)* } }
        #[derive(Clone)]
        struct $name;
        impl Sketch for $name {
            type Params = Settings;
            const NAME: &str = "mine";
            fn new(_: &Settings, _: &mut Frame) -> Self {
                Self
            }
            fn update(&mut self, $settings: &Settings, $frame: &mut Frame) $update
        }
    };
}

#[path = "../../sketches"]
mod sketches {
    pub mod snake;
}
use sketches::snake;

#[test]
fn a_run_does_what_the_program_does_with_its_take() {
    let (folder, mut run) = (Folder::new(), Run::with_size::<snake::Snake>(5, 300, 200).unwrap());
    run.preset("nest").unwrap();
    run.set("snakes", 3).unwrap();
    let (mut traces, mut notes) = (Vec::new(), 0);
    for frame in 0..200 {
        match frame {
            10 => run.click(point(700.0, 300.0)),
            20 => run.press(point(500.0, 500.0), Button::Left),
            21 => run.point_at(point(900.0, 800.0)),
            50 => run.set("speed", 50).unwrap(),
            _ => {}
        }
        notes += run.step().unwrap().notes.len();
        traces.push(run.trace().unwrap());
    }
    run.save_take(folder.path("a.toml")).unwrap();
    assert!(notes > 20 && cells(&traces[22]["apples"]).len() > 10);
    assert_eq!(folder.trace("a.toml"), traces);
    assert!(run.save_take(folder.path("a.toml")).is_err());
    assert!(run.set("sped", 1).unwrap_err().to_string().contains("did you mean `speed`"));

    let mut opened = Book::new().with::<snake::Snake>().open(folder.path("a.toml")).unwrap();
    opened.skip(200).unwrap();
    assert_eq!(opened.stage().unwrap(), run.stage().unwrap());
}

#[test]
fn a_run_hands_out_marks_fades_and_notes() {
    sketch!(Mine { voice: Voice = group() }, |settings, frame| {
        frame.paper.circle(point(1.0, 2.0), 3.0, Color::hex(0x102030).fill());
        frame.paper.fade(if frame.number == 0 { 0.25 } else { 1.0 });
        frame.paper.line(point(0.0, 0.0), point(5.0, 5.0), Color::hex(0).stroke(2.0).guide());
        frame.play(settings.voice.note(1.0).panned(-1.0));
    });
    let mut run = Run::new::<Mine>(1).unwrap();
    let first = run.step().unwrap();
    let [disc, line] = &first.marks[..] else { panic!() };
    assert_eq!((first.fade, disc.figure(), disc.weight()), (0.25, &Figure::Circle(point(1.0, 2.0), 3.0), None));
    assert_eq!((disc.color().to_rgb8(), disc.color().opacity()), ([0x10, 0x20, 0x30], 0.75));
    assert_eq!(
        (line.weight(), line.is_guide(), first.notes[0].rate(), first.notes[0].pan()),
        (Some(2.0), true, 4.0, -1.0)
    );
    let second = run.step().unwrap();
    assert_eq!((second.fade, second.marks.len()), (1.0, 1));
}

#[test]
fn a_panic_is_an_error_that_says_where() {
    sketch!(Mine {}, |_settings, frame| { assert!(frame.number < 3, "too late") });
    let mut run = Run::new::<Mine>(1).unwrap();
    let error = run.skip(9).unwrap_err();
    assert!(error.to_string().starts_with("frame 3: the sketch panicked: tests/all/library.rs:"), "{error}");
    assert_eq!((run.step().unwrap_err(), run.frames()), (error, 3));

    let folder = Folder::new();
    folder.write("a.toml", format!("sketch = 'faulty'\n{}", event(5, "key = 'up'")));
    let output = folder.command(&example("faulty"), "render a.toml -o a.gif").output().unwrap();
    refused(&output, 1, "frame 5: the sketch panicked: tests/programs/faulty.rs");
    assert_eq!(folder.list(""), ["a.toml"]);
}

#[test]
fn two_groups_of_one_type_need_a_prefix() {
    let refusal = {
        sketch!(Mine { lead: Voice = group(), bass: Voice = group() }, |_settings, _frame| {});
        Book::new().with::<Mine>().open("mine").err().unwrap().to_string()
    };
    assert!(refusal.contains("two parameters are named `sound`") && refusal.contains("prefix"), "{refusal}");

    sketch!(
        Mine {
            lead: Voice = group(),
            bass: Voice = group().prefix("bass").with("scale", "glide"),
            r#type: bool = toggle(true),
            größe: f64 = number(1.0, 0.0..=2.0),
        },
        |settings, frame| {
            [&settings.lead, &settings.bass].into_iter().for_each(|voice| frame.play(voice.note(0.4)))
        }
    );
    let (folder, mut run) = (Folder::new(), Run::new::<Mine>(1).unwrap());
    run.set("bass_volume", 0).unwrap();
    run.set("type", false).unwrap();
    run.save_take(folder.path("a.toml")).unwrap();
    let notes = Book::new().with::<Mine>().open(folder.path("a.toml")).unwrap().step().unwrap().notes;
    assert!(notes[0].gain() > 0.0 && notes[1].gain() == 0.0 && notes[0].rate() != notes[1].rate());
}

#[test]
fn a_slip_in_a_groups_default_is_refused_however_deep() {
    params! { #[allow(dead_code)] struct Inner { voice: Voice = group().with("volme", "0.1") } }
    sketch!(Mine { inner: Inner = group() }, |_settings, _frame| {});
    assert!(Run::new::<Mine>(1).err().unwrap().to_string().contains("did you mean `volume`"));
}

#[test]
fn clocks_keep_their_own_paces() {
    let mut clocks = [7.0, 0.5, 601.0].map(|speed| (speed, Clock::default(), 0));
    for _ in 0..600 {
        clocks.iter_mut().for_each(|(speed, clock, steps)| *steps += clock.steps(*speed));
    }
    assert_eq!(clocks.map(|(_, _, steps)| steps), [70, 5, 6010]);
}

#[test]
fn the_walkers_bear_senseless_arguments() {
    let mut random = Random::new(1);
    for side in [0.0, -5.0, f64::NAN] {
        let room = Bounds::new(point(0.0, 0.0), point(side, 0.01));
        for spacing in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e9] {
            let mut tangle = Tangle::new(Lattice::new(Pattern::Honeycomb, room, spacing), &mut random);
            assert!(tangle.any_free_site().is_none_or(|site| tangle.is_free(site)));
            assert!(Fill::even(room, spacing, |_| false).lines(&mut random).is_empty());
            assert!(Fill::shaded(room, spacing.max(1.0), spacing, |_| 0.0).lines(&mut random).len() <= 1);
        }
    }
    assert!(round_corners(&[], 0..5, 1.0).is_empty());
    backbite(&mut [point(0.0, 0.0)], &mut random);
    let mut snake = Snake::new(Grid::new(4, 4)).with_length(0);
    snake.step(&mut random);
    assert!(snake.body().len() == 1 && !snake.drop_apple(cell(9, 9)));
}
