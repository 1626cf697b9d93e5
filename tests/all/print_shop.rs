//! Bleeds, crop marks, TIFFs and colour profiles, as poppler, qpdf and ImageMagick read them.

use image::RgbImage;
use image::imageops::crop_imm;

use crate::support::*;

/// A disc hangs over the left edge, and a band over the bottom. On 100x150mm, a pixel of it is a millimetre.
const OVERHANGING: &str = "function setup() {
  createCanvas(100, 150); background(250, 240, 200); noStroke();
  fill(200, 0, 0); circle(0, 50, 40); fill(0, 0, 200); rect(20, 120, 60, 90); noLoop();
}";
const ON_PAPER: &str = "render sketch.js --seed 1 --frames 1 --paper 100x150mm --dpi 127 --force";

fn with_sketch() -> Folder {
    let folder = Folder::new();
    folder.write("sketch.js", OVERHANGING);
    folder
}

/// In millimetres.
fn page_box(folder: &Folder, name: &str) -> Vec<f64> {
    let info = folder.said_by("pdfinfo", "-box a.pdf");
    let numbers = info.lines().find_map(|line| line.strip_prefix(name)).unwrap().split_whitespace();
    numbers.map(|points| (points.parse::<f64>().unwrap() * 254.0 / 72.0).round() / 10.0).collect()
}

fn converted(folder: &Folder, name: &str) -> RgbImage {
    folder.tool("convert", &format!("{name} converted.png"));
    folder.image("converted.png")
}

#[test]
fn a_bleed_adds_real_picture_and_leaves_the_composition_alone() {
    let folder = with_sketch();
    folder.run(&format!("{ON_PAPER} -o plain.png"));
    let said = folder.remarks(&format!("{ON_PAPER} --bleed 4 -o a.png -o a.tif -o a.pdf -o a.svg"));
    assert_eq!(
        said,
        "warning: the sketch draws nothing in the bleed at the top and right, so only its background is there\n"
    );
    let bled = folder.image("a.png");
    assert_eq!(bled.dimensions(), (540, 790));
    assert!(difference(&crop_imm(&bled, 20, 20, 500, 750).to_image(), &folder.image("plain.png")).1 <= 1);
    // The disc goes on curving, which a stretched edge would not.
    let seen = [(1, 270), (1, 170), (270, 788), (110, 788)].map(|(x, y)| bled.get_pixel(x, y).0);
    assert_eq!(seen, [[200, 0, 0], [250, 240, 200], [0, 0, 200], [250, 240, 200]]);
    assert!(converted(&folder, "a.tif") == bled);
    folder.tool("pdftoppm", "-scale-to-x 540 -scale-to-y 790 -png -singlefile a.pdf pdf");
    folder.tool("rsvg-convert", "-w 540 -h 790 a.svg -o svg.png");
    for name in ["pdf.png", "svg.png"] {
        assert!(difference(&folder.image(name), &bled).0 < 1.0, "{name}");
    }
    assert!(
        folder
            .remarks("render tangle --seed 1 --frames 9 --paper a6 --bleed 3 -o t.pdf")
            .contains("nothing in the bleed, so")
    );
}

#[test]
fn grain_leaves_the_drawing_in_the_bleed() {
    let folder = with_sketch();
    folder.run(&format!("{ON_PAPER} --bleed 4 -o plain.png"));
    let grain = "loadPixels(); pixels.forEach((_, at) => at % 4 < 3 && (pixels[at] += random(-5, 5))); updatePixels();";
    folder.write("sketch.js", OVERHANGING.replace("noLoop();", grain));
    folder.run(&format!("{ON_PAPER} -o cut.png"));
    assert!(folder.remarks(&format!("{ON_PAPER} --bleed 4 -o a.png")).contains("none of their grain"));
    let part =
        |name: &str, left: u32, top: u32, width: u32| crop_imm(&folder.image(name), left, top, width, 750).to_image();
    assert!(part("a.png", 0, 0, 19) == part("plain.png", 0, 0, 19));
    assert!(difference(&part("a.png", 20, 20, 500), &folder.image("cut.png")).0 < 0.1);
}

#[test]
fn a_picture_that_is_drawn_in_bands_has_the_same_bleed() {
    let folder = with_sketch();
    folder.run(&format!("{ON_PAPER} --bleed 4 -o small.png"));
    folder.run(&format!("{} --bleed 4 -o large.tif", ON_PAPER.replace("127", "889")));
    let large = folder.image("large.tif");
    assert_eq!(large.dimensions(), (3780, 5530));
    assert!(difference(&shrunk(&large, 108), &shrunk(&folder.image("small.png"), 108)).0 < 0.3);
}

#[test]
fn a_pdf_has_true_boxes_and_its_crop_marks_point_at_the_trim() {
    let folder = with_sketch();
    folder.run(&format!("{ON_PAPER} --bleed 3 --marks -o a.pdf"));
    folder.tool("qpdf", "--check a.pdf");
    assert_eq!(page_box(&folder, "TrimBox:"), [11.0, 11.0, 111.0, 161.0]);
    assert_eq!(page_box(&folder, "BleedBox:"), [8.0, 8.0, 114.0, 164.0]);
    folder.tool("pdftoppm", "-r 254 -png -singlefile a.pdf page");
    let page = folder.image("page.png");
    let inked = |y: u32| (0..page.width()).filter(|&x| page.get_pixel(x, y)[2] < 230).collect::<Vec<_>>();
    assert!(
        !inked(45).is_empty() && inked(45).iter().all(|x| x.abs_diff(110).min(x.abs_diff(1110)) <= 1),
        "{:?}",
        inked(45)
    );
    assert!(inked(75).is_empty() && inked(85).len().abs_diff(1060) <= 2);
    assert_eq!(folder.trace("a.pdf").len(), 1);
}

#[test]
fn a_pdf_that_acrobat_could_not_open_counts_in_larger_units() {
    let folder = with_sketch();
    assert!(folder.remarks("render sketch.js --seed 1 --size 12000x24000 -o a.pdf").contains("14400"));
    let objects = folder.said_by("qpdf", "--json a.pdf");
    assert!(objects.contains("\"/UserUnit\": 2") && page_box(&folder, "MediaBox:")[3] == 3175.0, "{objects}");
}

#[test]
fn every_picture_says_that_it_is_srgb() {
    let folder = with_sketch();
    folder.run("render sketch.js --seed 1 --frames 2 -o a.png -o a.jpg -o a.tiff -o a.gif -o a.pdf");
    for name in ["a.jpg", "a.tiff", "a.gif[0]"] {
        assert!(folder.said_by("identify", &format!("-format %[profile:icc] {name}")).starts_with("sRGB"), "{name}");
    }
    assert!(folder.said_by("identify", "-verbose a.png").contains("png:sRGB"));
    let objects = folder.said_by("qpdf", "--json a.pdf");
    assert!(objects.contains("/DefaultRGB") && objects.contains("/ICCBased"));
}

#[test]
fn a_tiff_keeps_its_size_its_opacity_and_its_take() {
    let folder = Folder::new();
    folder.run("render frost --seed 3 --frames 99 --paper 2x1in --dpi 101 --transparent -o a.tif -o a.png");
    assert_eq!(folder.said_by("identify", "-format %w,%h,%x,%U a.tif"), "202,101,101,PixelsPerInch");
    assert!(folder.tool("convert", "a.tif rgba:-") == folder.tool("convert", "a.png rgba:-"));
    assert_eq!(folder.trace("a.tif"), folder.trace("a.png"));
}

#[test]
fn a_bleed_that_could_mean_nothing_is_refused() {
    let folder = Folder::new();
    for (flags, because) in [
        ("--bleed 3 -o a.pdf", "--paper"),
        ("--bleed -1 --paper a4 -o a.pdf", "from 0 to 100"),
        ("--bleed 3 --paper a4 -o a.png -o a.gif", "cannot have a bleed"),
        ("--bleed 3 --paper a4 --plot -o a.svg", "--bleed needs"),
        ("--marks -o a.png", ".pdf"),
    ] {
        folder.refuses(&format!("render snake --seed 1 {flags}"), 2, because);
    }
}
