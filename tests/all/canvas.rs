//! The canvas's reference sketch against librsvg, and what a sketch is told of the user.

use wanderbook::prelude::*;
use wanderbook::{Run, color, place};

use crate::still_exports::layers;
use crate::support::*;

fn render(folder: &Folder, part: &str, rest: &str) {
    folder.tool(&example("reference"), &format!("render reference -p part={part} --seed 1 --frames 1 --force {rest}"));
}

/// Edges are smoothed in different ways, so the two are compared at a quarter of their size.
#[track_caller]
fn assert_alike(folder: &Folder, svg: &str, what: &str) {
    folder.tool("rsvg-convert", &format!("{svg} -o drawn.png"));
    let (mean, most) = difference(&shrunk(&folder.image("a.png"), 135), &shrunk(&folder.image("drawn.png"), 135));
    assert!(mean < 0.5 && most < 24, "{what}: {mean}, and at most {most}");
}

#[test]
fn every_part_is_the_same_in_its_svg_on_either_layer() {
    let (folder, manual) = (Folder::new(), std::fs::read_to_string("docs/canvas.md").unwrap());
    let parts: Vec<&str> = manual.split("parts.rs#").skip(1).map(|rest| rest.split(' ').next().unwrap()).collect();
    assert_eq!(parts.len(), 13);
    for (part, stage) in parts.into_iter().flat_map(|part| [(part, false), (part, true)]) {
        render(&folder, part, &format!("-p stage={stage} --size 540 -o a.png -o a.svg"));
        if part == "blends" {
            // librsvg cannot add, and the manual says so. That is the first sixth.
            let mut ours = folder.image("a.png");
            folder.tool("rsvg-convert", "a.svg -o drawn.png");
            image::imageops::replace(
                &mut ours,
                &*image::imageops::crop_imm(&folder.image("drawn.png"), 0, 0, 185, 270),
                0,
                0,
            );
            ours.write_with_encoder(folder.png("a.png")).unwrap();
        }
        if (part, stage) != ("trails", true) {
            assert_alike(&folder, "a.svg", &format!("{part}, stage = {stage}"));
        }
    }
}

/// These SVGs use that format's own shapes, transforms and dashes, so they share none of our geometry.
#[test]
fn shapes_transforms_and_lines_are_as_another_renderer_draws_them() {
    let shapes = r##"<g fill="#2fa59a" stroke="#1c2236" stroke-width="10"><circle cx="210" cy="230" r="130"/>
        <ellipse cx="540" cy="230" rx="140" ry="80"/><path d="M977.3 303.4A130 130 0 1 1 970.8 147.9L870 230z" stroke="none"/>
        <path d="M977.3 303.4A130 130 0 1 1 970.8 147.9" fill="none"/><rect x="85" y="460" width="250" height="200"/>
        <rect x="415" y="460" width="250" height="200" rx="50"/><polygon points="870 450 1000 660 740 660"/></g>
        <path d="M90 960L330 790M420 960L540 790L660 960" stroke="#e8604c" stroke-width="20"/>
        <circle cx="870" cy="875" r="30" fill="#e8604c"/>"##;
    let tile = r#"<rect x="-55" y="-55" width="110" height="110""#;
    let petal = |turn: i32| {
        let place = format!("rotate({}) translate(380) scale({})", 30 * turn, 0.4 + f64::from(turn) / 12.0);
        format!(
            r##"{tile} transform="{place}" fill="#2fa59a" stroke="#1c2236" stroke-width="8" stroke-linejoin="miter"/>"##
        )
    };
    let transforms = format!(
        r##"<g transform="translate(540 540)">{}{tile} rx="30" transform="skewX(-28.648) scale(3 1)" stroke="#e8604c" stroke-width="14"/></g>"##,
        (0..12).map(petal).collect::<String>()
    );
    let lines = r##"<g stroke="#2fa59a" stroke-width="70"><path d="M110 460l110-280l110 280"/>
        <path d="M430 460l110-280l110 280" stroke-linecap="butt" stroke-linejoin="miter"/>
        <path d="M750 460l110-280l110 280" stroke-linecap="square" stroke-linejoin="bevel"/></g>
        <path d="M100 640H980" stroke="#1c2236" stroke-width="24" stroke-linecap="butt" stroke-dasharray="70 30"/>"##;
    // librsvg measures a curve too roughly to place dots along it.
    let on_ellipse = |step: i32| (f64::from(step) / 1e4).sin_cos();
    let (mut lines, mut travelled) = (lines.to_owned(), 56.0);
    for (sin, cos) in (0..62_832).map(on_ellipse) {
        travelled += f64::hypot(420.0 * sin, 110.0 * cos) / 1e4;
        if travelled >= 56.0 {
            travelled -= 56.0;
            lines += &format!(
                r##"<circle cx="{}" cy="{}" r="14" fill="#e8604c"/>"##,
                540.0 + 420.0 * cos,
                860.0 + 110.0 * sin
            );
        }
    }
    let folder = Folder::new();
    for (part, body) in [("shapes", shapes), ("transforms", &transforms), ("lines", &lines)] {
        let page = r##"<svg xmlns="http://www.w3.org/2000/svg" width="540" height="540" viewBox="0 0 1080 1080" fill="none"
            stroke-linecap="round" stroke-linejoin="round"><rect width="1080" height="1080" fill="#f4eee0"/>"##;
        folder.write("theirs.svg", format!("{page}{body}</svg>"));
        for stage in [false, true] {
            render(&folder, part, &format!("-p stage={stage} --size 540 -o a.png"));
            assert_alike(&folder, "theirs.svg", part);
        }
    }
}

#[test]
fn a_picture_drawn_in_bands_has_no_seam() {
    let folder = Folder::new();
    for part in ["clips", "gradients", "blends", "pictures"] {
        let [small, large] = [540, 4320].map(|side| {
            render(&folder, part, &format!("--size {side} -o a.png"));
            shrunk(&folder.image("a.png"), 135)
        });
        let (mean, most) = difference(&small, &large);
        assert!(mean < 0.5 && most < 24, "{part}: {mean}, and at most {most}");
    }
}

#[test]
fn a_plot_keeps_clips_and_dashes() {
    let folder = Folder::new();
    let strokes = |part: &str| {
        render(&folder, part, "--plot --paper 108x108mm --margin 0 -o a.svg");
        layers(&folder.text("a.svg")).concat()
    };
    let clipped = strokes("clips");
    let from_middle = |&(x, y): &Place| f64::hypot(x - 54.0, y - 54.0);
    assert!(
        clipped.len() > 20
            && clipped
                .concat()
                .iter()
                .all(|end| (from_middle(end) - 42.0).abs() < 0.01 || (end.1 == 62.0 && from_middle(end) < 42.0))
    );
    let dashes: Vec<_> = strokes("lines").into_iter().filter(|line| line[0].1 == 64.0).collect();
    assert!(dashes.len() == 9 && dashes.iter().all(|dash| ((dash[0].0 - dash[1].0).abs() - 7.0).abs() < 0.01));
}

#[test]
fn a_pictures_tone_does_not_depend_on_its_size() {
    let folder = Folder::new();
    for source in ["chance", "chance -p weight=1.2", "chance --preset dandelion", "chance --preset glow", "flight"] {
        let ink = |side: u32| {
            let picture = folder.picture(&format!("{source} --seed 1 --size {side}"));
            let background = picture.get_pixel(0, 0).0.into_iter().cycle();
            picture.iter().zip(background).map(|(level, behind)| f64::from(level.abs_diff(behind))).sum::<f64>()
                / picture.len() as f64
        };
        let (print, smaller) = (ink(3508), [270, 540, 790, 1080].map(ink));
        assert!(smaller.iter().all(|ink| (ink / print - 1.0).abs() < 0.08), "{source}: {smaller:?} against {print}");
    }
}

params! {
    struct Settings {
        ink: Color = color(Color::WHITE),
        wind: Point = place(point(0.5, 0.0), Bounds::around(Point::default(), point(4.0, 4.0))),
    }
}

#[derive(Clone, Default)]
struct Listener(String);

impl Sketch for Listener {
    type Params = Settings;
    const NAME: &str = "listener";

    fn new(_: &Settings, _: &mut Frame) -> Self {
        Self::default()
    }

    fn update(&mut self, Settings { ink, wind }: &Settings, frame: &mut Frame) {
        let moved = frame.pointer.zip(frame.last_pointer).map(|(now, before)| (now - before).x.round());
        self.0 =
            format!("{ink} {},{} {:?} {:?} {} {moved:?}", wind.x, wind.y, frame.keys, frame.button, frame.wheel().y);
    }
}

#[test]
fn colours_places_held_keys_and_the_wheel_reach_a_sketch_and_its_take() {
    let (folder, mut run) = (Folder::new(), Run::new::<Listener>(1).unwrap());
    let heard = |run: &mut Run| run.step().map(|_| run.sketch::<Listener>().unwrap().0.clone()).unwrap();
    run.set("ink", "Teal").unwrap();
    [Key::Space, Key::Letter('W'), Key::Symbol('"')].into_iter().for_each(|key| run.key(key));
    run.press(point(100.0, 5.0), Button::Right);
    let first = heard(&mut run);
    assert_eq!(first, r#"#008080 0.5,0 [Space, Letter('w'), Symbol('"')] Some(Right) 0 None"#);

    run.set("ink", "ff000080").and(run.set("wind", "-1, 2")).unwrap();
    [Key::Space, Key::Symbol('"')].into_iter().for_each(|key| run.key_up(key));
    run.release(point(130.0, 5.0), Button::Right);
    [1.0, 1.5].into_iter().for_each(|notches| run.wheel(point(0.0, notches)));
    let second = heard(&mut run);
    assert_eq!(second, "#ff000080 -1,2 [Letter('w')] None 2.5 Some(30.0)");

    assert!(
        run.set("wind", "3,0").unwrap_err().to_string().contains("from -2,-2 to 2,2") && run.set("ink", "tea").is_err()
    );
    run.save_take(folder.path("a.toml")).unwrap();
    let mut again = Book::new().with::<Listener>().open(folder.path("a.toml")).unwrap();
    assert_eq!([heard(&mut again), heard(&mut again)], [first, second]);
}

#[test]
fn wasd_steers_the_game_but_not_in_a_take_from_before_it_did() {
    let folder = Folder::new();
    let played = |format: u8, key: &str| {
        folder.trace_of(&format!(
            "format = {format}\nsketch = 'game'\nseed = 1\nframes = 30\n{}",
            event(1, &format!("key = '{key}'"))
        ))
    };
    for (letter, arrow) in [("w", "up"), ("a", "left"), ("s", "down"), ("d", "right")] {
        assert_eq!(played(2, letter), played(2, arrow));
    }
    assert!(played(1, "w") == played(1, "x") && played(1, "w") != played(1, "up"));
}
