//! Shaping, against what Unicode and the font's own tables say.

use wanderbook::prelude::*;
use wanderbook::{Font, Text};

use crate::support::*;

const DEJAVU: &str = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

/// Letters set one by one from the left, as a program that knows nothing of scripts would.
fn one_by_one(letters: &str, font: &Font) -> Vec<Point> {
    let mut at = Point::default();
    let outline = |letter: char| {
        let letter = Text::new(letter, 100.0).font(font);
        at.x += letter.width();
        letter.path(at - point(letter.width(), 0.0)).outlines().concat()
    };
    letters.chars().flat_map(outline).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn arabic_joins_and_runs_from_the_right() {
    let font = Font::open(DEJAVU).unwrap();
    // Unicode has a letter of its own for each joined form.
    for (typed, forms) in [("ببب", "\u{fe90}\u{fe92}\u{fe91}"), ("لا", "\u{fefb}"), ("H אב H", "H בא H")] {
        let (shaped, expected) =
            (Text::new(typed, 100.0).font(&font).path(Point::default()).outlines().concat(), one_by_one(forms, &font));
        assert!(
            shaped.len() == expected.len()
                && shaped.iter().zip(expected).all(|(one, other)| one.distance(other) < 1e-6),
            "{typed}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_pair_is_kerned_as_the_fonts_table_says() {
    let (font, bytes) = (Font::open(DEJAVU).unwrap(), std::fs::read(DEJAVU).unwrap());
    let face = ttf_parser::Face::parse(&bytes, 0).unwrap();
    let [a, v] = ['A', 'V'].map(|letter| face.glyph_index(letter).unwrap());
    let kerning =
        face.tables().kern.unwrap().subtables.into_iter().find_map(|table| table.glyphs_kerning(a, v)).unwrap();
    let width = |text: &str| Text::new(text, face.units_per_em().into()).font(&font).width();
    assert!(kerning < 0 && (width("AV") - width("A") - width("V") - f64::from(kerning)).abs() < 1e-6);
}

#[test]
fn lines_are_broken_aligned_and_measured() {
    let text = Text::new("one two three\n\nfour", 50.0).align(Align::Right).leading(2.0);
    let narrow = text.clone().wrap(Text::new("one two", 50.0).width() + 1.0);
    assert_eq!(narrow.lines(), ["one two", "three", "", "four"]);
    let (room, letters) = (narrow.bounds(point(500.0, 100.0)), narrow.path(point(500.0, 100.0)).bounds());
    assert!(room.contains(letters.min) && room.contains(letters.max) && room.max.x == 500.0);
    assert!((letters.max - point(500.0, 400.0)).length() < 5.0 && text.width() > narrow.width());
}

#[test]
#[cfg(target_os = "linux")]
fn fill_takes_a_font_and_its_take_keeps_it() {
    let folder = Folder::new();
    std::fs::copy(DEJAVU, folder.path("mine.ttf")).unwrap();
    let fill = "fill -p text=سلام -p seconds=0 --frames 1 --size 200";
    folder.refuses(&format!("render {fill} -o a.png"), 1, "the font has no");
    let drawn = folder.picture(&format!("{fill} -p font=mine.ttf"));
    std::fs::remove_file(folder.path("mine.ttf")).unwrap();
    assert!(
        drawn.pixels().filter(|pixel| pixel[1] < 200).count() > 2000
            && drawn == folder.picture("picture.png --size 200")
    );
    folder.write("web.woff2", "wOF2");
    folder.refuses("render fill -p font=web.woff2 -o a.png", 1, "convert it first");
}
