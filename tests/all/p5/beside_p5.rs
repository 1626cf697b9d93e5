//! The sketches in `tests/p5/`, against what real p5.js makes of them in Chromium.

use image::{RgbImage, imageops};

use crate::support::*;

/// Each with the version of p5.js that it is played in.
const SKETCHES: [(&str, u8); 17] = [
    ("shapes", 1),
    ("vertices", 1),
    ("colors", 1),
    ("text", 1),
    ("pictures", 1),
    ("context", 1),
    ("numbers", 1),
    ("trails", 1),
    ("clear", 1),
    ("browser", 1),
    ("dense", 1),
    ("shapes", 2),
    ("browser", 2),
    ("dense", 2),
    ("splines", 2),
    ("spaces", 2),
    ("type", 2),
];
const TILE: u32 = 100;
const FRAMES: u64 = 40;

fn on_white(bytes: &[u8]) -> RgbImage {
    let picture = image::load_from_memory(bytes).unwrap().into_rgba8();
    let mut page = image::RgbaImage::from_pixel(picture.width(), picture.height(), image::Rgba([255; 4]));
    imageops::overlay(&mut page, &picture, 0, 0);
    image::DynamicImage::from(page).into_rgb8()
}

/// The tiles, by number, in which over a tenth of the ink is wrong once edges are smoothed away.
fn wrong_tiles(theirs: &RgbImage, ours: &RgbImage) -> Vec<u32> {
    assert_eq!(theirs.dimensions(), ours.dimensions());
    let columns = theirs.width() / TILE;
    let is_wrong = |tile: &u32| {
        let [theirs, ours] = [theirs, ours].map(|whole| {
            let part = imageops::crop_imm(whole, tile % columns * TILE, tile / columns * TILE, TILE, TILE).to_image();
            imageops::resize(&part, TILE / 3, TILE / 3, imageops::Triangle)
        });
        let differ =
            |one: &image::Rgb<u8>, other: &image::Rgb<u8>| (0..3).any(|part| one[part].abs_diff(other[part]) > 24);
        let ink = theirs.pixels().filter(|pixel| differ(pixel, theirs.get_pixel(0, 0))).count();
        10 * theirs.pixels().zip(ours.pixels()).filter(|(one, other)| differ(one, other)).count() > ink
    };
    (0..columns * theirs.height() / TILE).filter(is_wrong).collect()
}

#[test]
fn every_group_of_functions_draws_and_prints_what_p5_does() {
    let folder = Folder::new();
    let pages = SKETCHES.map(|(name, version)| format!("{name}-{version}"));
    for ((name, version), page) in SKETCHES.iter().zip(&pages) {
        let files = [format!("p5@{version}/p5.js"), "tiles.js".into(), format!("{name}.js")];
        for file in &files[1..] {
            std::fs::copy(format!("tests/p5/{file}"), folder.path(file)).unwrap();
        }
        let scripts = files.map(|file| format!("<script src='{file}'></script>")).concat();
        folder.write(&format!("{page}.html"), format!("<meta charset='utf-8'>{scripts}"));
    }
    std::fs::copy("fonts/LiberationSerif-Regular.ttf", folder.path("font.ttf")).unwrap();
    folder.write_photo("photo.png");
    folder.write("table.csv", "name,steps\r\n\"one, \"\"1\"\"\",4\r\ntwo,5.5\r\n");
    let circle = "<circle cx='4' cy='3' r='3' fill='teal' opacity='0.7'/>";
    folder.write(
        "drawing.svg",
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='80' height='60' viewBox='0 0 8 6'>{circle}</svg>"),
    );
    folder.write("data.json", r#"{ "walkers": [1, { "steps": 2 }] }"#);
    folder.write("tree.xml", r#"<all><walker steps="3">a &amp; b</walker><walker/></all>"#);
    let mut node = std::process::Command::new("node");
    node.arg("tests/p5/reference.mjs").arg(folder.path("")).args(["7", &FRAMES.to_string()]).args(&pages);
    succeeded(node.output().unwrap());

    let mut wrong = Vec::new();
    for name in pages {
        let theirs = on_white(&folder.bytes(&format!("{name}.png")));
        let source = format!("{name}.html --frames {FRAMES} --seed 7");
        let ours = folder.picture(&format!("{source} --size {}x{}", theirs.width(), theirs.height()));
        wrong.extend(wrong_tiles(&theirs, &ours).iter().map(|tile| format!("{name}: tile {tile}")));
        assert_ne!(wrong_tiles(&theirs, &imageops::flip_horizontal(&ours)), [0; 0], "{name} cannot fail");
        let [theirs, ours] = [folder.text(&format!("{name}.txt")), folder.printed(&source).join("\n")]
            .map(|text| text.replace(['[', ']', '"'], ""));
        assert_eq!(theirs.lines().count(), ours.lines().count(), "{name}: {ours}");
        let lines = theirs.lines().zip(ours.lines()).filter(|(theirs, ours)| theirs != ours);
        wrong.extend(lines.map(|(theirs, ours)| format!("{name}: {ours}\n  is not {theirs}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
