//! Pictures, sounds and mazes as people have them.

use image::{Rgba, RgbaImage};

use crate::support::*;

fn copy_in(folder: &Folder) -> Vec<u8> {
    let copies: Vec<String> = folder.list("out").into_iter().filter(|name| name.starts_with("wanderbook-")).collect();
    assert_eq!(copies.len(), 1);
    folder.bytes(&format!("out/{}", copies[0]))
}

fn with_media(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, std::fs::read(format!("tests/fixtures/media/{name}")).unwrap());
    folder
}

#[test]
fn lossless_kinds_of_picture_give_the_same_line() {
    let folder = with_media("spot.png");
    let drawn =
        |name: &str| folder.picture(&format!("fill --seed 1 -p seconds=0 --frames 1 --size 200 -p image={name}"));
    folder.tool("convert", "spot.png -depth 8 +dither -posterize 4 spot.png");
    let expected = drawn("spot.png");
    let kinds = [
        ("-define webp:lossless=true", "a.webp"),
        ("-compress lzw", "a.tiff"),
        ("-type palette", "b.tif"),
        ("-alpha on", "c.tif"),
    ];
    for (options, name) in kinds {
        folder.tool("convert", &format!("spot.png {options} {name}"));
        assert!(drawn(name) == expected, "{name}");
        std::fs::remove_file(folder.path(name)).unwrap();
        assert!(folder.picture("picture.png --size 200") == expected);
    }
}

#[test]
fn a_copied_photograph_keeps_its_pixels_and_orientation_and_nothing_else() {
    for (name, options) in [("a.jpg", ""), ("a.jpg", "-interlace plane"), ("a.png", ""), ("a.tiff", ""), ("a.gif", "")]
    {
        let folder = with_media("spot.png");
        folder.tool("convert", &format!("spot.png -set comment Secret-Place {options} {name}"));
        let mut bytes = [&folder.bytes(name)[..], b"Secret-Place"].concat();
        if name == "a.jpg" {
            // Exif that turns the picture a quarter, and then goes on.
            let exif =
                b"\xff\xe1\0\x2eExif\0\0II\x2a\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0Secret-Place";
            bytes.splice(2..2, *exif);
        }
        folder.write(name, bytes);
        folder.run(&format!("render fill -p image={name} --frames 1 -o out/a.toml"));
        let copy = copy_in(&folder);
        assert!(!copy.windows(6).any(|word| word == b"Secret"), "{name}");
        folder.write("copy", copy);
        let pixels = |name: &str| {
            image::load_from_memory(&folder.tool("convert", &format!("{name} -auto-orient png24:-"))).unwrap()
        };
        assert!(pixels("copy") == pixels(name), "{name}");
    }
}

#[test]
fn a_logo_shows_in_any_colour_and_its_ground_stays_bare() {
    let folder = Folder::new();
    for (level, invert) in [(255, false), (255, true), (220, true), (0, false), (0, true)] {
        let ring = |x: u32, y: u32| (60.0..=120.0).contains(&f64::hypot(f64::from(x) - 150.0, f64::from(y) - 150.0));
        let logo = RgbaImage::from_fn(300, 300, |x, y| Rgba([level, level, level, if ring(x, y) { 255 } else { 0 }]));
        logo.write_with_encoder(folder.png("logo.png")).unwrap();
        let settings = format!("-p image=logo.png -p invert={invert} -p palette=ink -p seconds=0");
        let picture = folder.picture(&format!("fill {settings} --frames 1 --size 216"));
        let inked = |near: f64, far: f64| {
            let within = picture
                .enumerate_pixels()
                .filter(|&(x, y, _)| (near..far).contains(&f64::hypot(f64::from(x) - 107.5, f64::from(y) - 107.5)));
            let levels: Vec<bool> =
                within.map(|(_, _, pixel)| pixel[0].abs_diff(picture.get_pixel(0, 0)[0]) > 8).collect();
            levels.iter().filter(|&&inked| inked).count() as f64 / levels.len() as f64
        };
        assert_eq!([inked(0.0, 34.0), inked(42.0, 72.0), inked(80.0, 200.0)], [0.0, 1.0, 0.0], "{level}, {invert}");
    }
}

#[test]
fn line_breaks_in_words_are_kept() {
    let folder = Folder::new();
    let drawn = |format: u8, text: &str| {
        folder.write(
            "a.toml",
            format!("format = {format}\nsketch = 'fill'\nseed = 1\n[params]\nseconds = 0\ntext = \"{text}\""),
        );
        folder.picture("a.toml --frames 1 --size 100")
    };
    assert!(drawn(2, "I\\nI") != drawn(2, "I I") && drawn(2, "I\\r\\nI\\n") == drawn(2, "I\\nI"));
    assert!(drawn(1, "I\\nI") == drawn(1, "I I"));
}

#[test]
fn other_kinds_of_sound_are_read() {
    let folder = Folder::new();
    let heard = |name: &str| {
        folder.run(&format!("render snake --seed 1 --frames 90 -p sound={name} -o a.wav -o a.toml --force"));
        hound::WavReader::open(folder.path("a.wav"))
            .unwrap()
            .samples::<i16>()
            .map(|sample| f64::from(sample.unwrap()))
            .collect::<Vec<_>>()
    };
    let cycles = |samples: &[f64]| {
        samples
            .iter()
            .step_by(2)
            .collect::<Vec<_>>()
            .windows(2)
            .filter(|pair| *pair[0] < 0.0 && *pair[1] >= 0.0)
            .count() as f64
    };
    let make =
        |rest: &str| folder.tool("ffmpeg", &format!("-f lavfi -i sine=frequency=440:duration=1 -ar 48000 {rest}"));
    make("tone.wav");
    let expected = heard("tone.wav");
    for (options, name) in [("", "tone.aiff"), ("", "tone.caf"), ("-c:a alac", "alac.caf")] {
        make(&format!("{options} {name}"));
        assert!(heard(name) == expected, "{name}");
    }
    make("-ac 6 six.m4a");
    assert!((cycles(&heard("six.m4a")) / cycles(&expected) - 1.0).abs() < 0.05);
    // Its take needs no ffmpeg.
    succeeded(folder.command(PROGRAM, "render a.toml -o b.wav").env("PATH", "").output().unwrap());
    assert!(folder.bytes("a.wav") == folder.bytes("b.wav"));
}

#[test]
fn a_kind_that_is_not_read_is_named_with_a_way_to_convert_it() {
    let folder = with_media("wood.wav");
    folder.tool("ffmpeg", "-i wood.wav -c:a libopus memo.ogg");
    folder.refuses(
        "render snake -p sound=memo.ogg -o a.wav",
        1,
        "is Opus, which wanderbook does not read; convert it first, as with `ffmpeg",
    );
    for (brands, kind) in [("heic\0\0\0\0mif1heic", "HEIC"), ("avif\0\0\0\0mif1miaf", "AVIF")] {
        folder.write("photo.jpg", format!("\0\0\0\x18ftyp{brands}"));
        folder.refuses("render fill -p image=photo.jpg -o a.png", 1, kind);
        folder.refuses("render photo.jpg -o a.png", 1, kind);
    }
}

#[test]
fn an_indented_maze_is_the_same_maze() {
    let folder = Folder::new();
    let played = |indent: &str, source: &str| {
        folder.write(
            "maze.txt",
            ["#####", "#S..#", "#.#.#", "#...#", "#####"].map(|row| format!("{indent}{row}\n")).concat(),
        );
        folder.trace(&format!("{source} --seed 1 --frames 60"))
    };
    for indent in ["    ", "\t"] {
        assert_eq!(played(indent, "game -p map=maze.txt"), played("", "game -p map=maze.txt"));
    }
    folder.write("old.toml", "sketch = 'game'\nparams.map = 'maze.txt'");
    assert_ne!(played("    ", "old.toml"), played("", "old.toml"), "format 1 keeps its margin");
}
