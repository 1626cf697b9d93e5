//! The sketches in `tests/p5/`, against what real p5.js makes of them in Chromium.

use image::{RgbImage, imageops};

use crate::support::*;

const SKETCHES: [&str; 9] =
    ["shapes", "vertices", "colors", "text", "pictures", "context", "numbers", "trails", "clear"];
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
    for file in SKETCHES.iter().chain(&["tiles"]).map(|name| format!("{name}.js")) {
        std::fs::copy(format!("tests/p5/{file}"), folder.path(&file)).unwrap();
        let scripts: String =
            ["p5.js", "tiles.js", &file].map(|file| format!("<script src='{file}'></script>")).concat();
        folder.write(&file.replace(".js", ".html"), format!("<meta charset='utf-8'>{scripts}"));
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
    node.arg("tests/p5/reference.mjs").arg(folder.path("")).args(["7", &FRAMES.to_string()]).args(SKETCHES);
    succeeded(node.output().unwrap());

    for name in SKETCHES {
        let (theirs, source) =
            (on_white(&folder.bytes(&format!("{name}.png"))), format!("{name}.html --frames {FRAMES}"));
        let ours = folder.picture(&format!("{source} --seed 7"));
        assert_eq!(wrong_tiles(&theirs, &ours), [0; 0], "{name}");
        assert_ne!(wrong_tiles(&theirs, &imageops::flip_horizontal(&ours)), [0; 0], "{name} cannot fail");
        let printed = folder.printed(&format!("{source} --seed 7")).join("\n");
        assert_eq!(
            printed.replace(['[', ']', '"'], ""),
            folder.text(&format!("{name}.txt")).replace(['[', ']', '"'], ""),
            "{name}"
        );
    }
}
