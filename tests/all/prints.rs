use image::{AnimationDecoder, RgbImage, RgbaImage};

use crate::support::*;

fn with_alpha(folder: &Folder, name: &str) -> RgbaImage {
    image::load_from_memory(&folder.bytes(name)).unwrap().into_rgba8()
}

fn over(picture: &RgbaImage, ground: [u8; 3]) -> RgbImage {
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let (pixel, alpha) = (picture.get_pixel(x, y), f64::from(picture.get_pixel(x, y)[3]) / 255.0);
        [0, 1, 2].map(|at| (f64::from(pixel[at]) * alpha + f64::from(ground[at]) * (1.0 - alpha)).round() as u8).into()
    })
}

#[test]
fn no_export_has_a_hint_and_a_bare_one_has_no_guides() {
    let folder = Folder::new();
    let is_plain = |picture: &RgbImage, rows: std::ops::Range<u32>| {
        picture.enumerate_pixels().all(|(_, y, pixel)| !rows.contains(&y) || pixel == picture.get_pixel(0, 0))
    };
    let (game, bare) = (folder.picture("game --seed 1 --frames 9"), folder.picture("game --seed 1 --frames 9 --bare"));
    assert!(is_plain(&game, 1020..1080) && is_plain(&folder.picture("snake --frames 9"), 1020..1080));
    assert!(!is_plain(&game, 0..60) && is_plain(&bare, 0..72), "the score");
    assert!(bare.pixels().any(|pixel| pixel.0 == [0xff, 0xfd, 0xf6]), "the snake keeps its eyes");
}

#[test]
fn a_transparent_picture_laid_on_its_background_is_the_usual_one() {
    let folder = Folder::new();
    for source in ["snake", "chance --preset fireflies", "worm", "flight -p fade=0.03 -p weight=5"] {
        let source = format!("{source} --seed 2 --frames 150 --size 540");
        let usual = folder.picture(&source);
        folder.run(&format!("render {source} --transparent -o a.png -o a.svg --force"));
        folder.tool("rsvg-convert", "a.svg -o svg.png");
        let (png, svg, ground) =
            (with_alpha(&folder, "a.png"), with_alpha(&folder, "svg.png"), usual.get_pixel(0, 0).0);
        assert!(png.get_pixel(0, 0)[3] == 0 && svg.get_pixel(0, 0)[3] == 0);
        let (mean, most) = difference(&usual, &over(&png, ground));
        assert!(mean < 0.3 && most <= 4, "{source}: {mean}, {most}");
        // On another ground, a mark that had only been mixed with the background would show as a dark ghost.
        let (mean, _) = difference(&shrunk(&over(&png, [255; 3]), 135), &shrunk(&over(&svg, [255; 3]), 135));
        assert!(mean < 2.0, "{source} as SVG: {mean}");
    }
    folder.refuses("render snake --transparent -o a.mp4", 2, "cannot be transparent");
}

#[test]
fn a_transparent_gif_or_video_leaves_nothing_behind_what_moves() {
    let folder = Folder::new();
    folder.run("render snake --seed 1 -p trail=0 -p length=6 --bare --frames 121 --size 200 --transparent -o a.gif -o a.webm -o a.png");
    folder.tool("ffmpeg", "-c:v libvpx-vp9 -i a.webm -update 1 webm.png");
    let frames =
        image::codecs::gif::GifDecoder::new(std::io::Cursor::new(folder.bytes("a.gif"))).unwrap().into_frames();
    let truth = with_alpha(&folder, "a.png");
    for last in [frames.last().unwrap().unwrap().into_buffer(), with_alpha(&folder, "webm.png")] {
        let pairs = || truth.pixels().zip(last.pixels());
        assert!(pairs().all(|(one, other)| one[3].abs_diff(other[3]) < 250));
        assert!(
            difference(&over(&truth, [255; 3]), &over(&last, [255; 3])).0 < 1.0
                && pairs().any(|(_, other)| other[3] == 255)
        );
    }
}

#[test]
fn a_pdf_and_a_jpeg_have_their_true_size_and_carry_the_take() {
    let folder = Folder::new();
    folder.run("render snake --seed 5 --frames 200 --paper 5x7in --dpi 100 -o a.pdf -o a.JPEG -o a.png -o a.jsonl");
    assert!(String::from_utf8(folder.tool("pdfinfo", "a.pdf")).unwrap().contains("360 x 504 pts"));
    assert_eq!(
        folder.tool("pdfimages", "-list a.pdf").iter().filter(|&&byte| byte == b'\n').count(),
        2,
        "only a heading"
    );
    assert_eq!(folder.tool("identify", "-format %w,%h,%x a.JPEG"), b"500,700,100");
    folder.tool("convert", "a.png -quality 94 -sampling-factor 1x1 theirs.jpg");
    let error = |name: &str| difference(&folder.image("a.png"), &folder.image(name)).0;
    assert!(error("a.JPEG") < 1.1 * error("theirs.jpg"), "{} against {}", error("a.JPEG"), error("theirs.jpg"));
    folder.tool("convert", "a.JPEG -resize 50% small.jpg");
    for name in ["a.pdf", "a.JPEG", "small.jpg"] {
        assert_eq!(folder.trace(name), folder.json_lines("a.jsonl"), "{name}");
    }
    folder.tool("convert", "a.JPEG -strip stripped.jpg");
    folder.refuses("render stripped.jpg -o b.png", 1, "carries no take");
}

#[test]
fn a_take_that_is_longer_than_a_jpeg_segment_comes_back_whole() {
    let (folder, mut random) = (Folder::new(), wanderbook::Random::new(1));
    let events: String =
        (0..9000).map(|_| event(0, &format!("pointer = [{}, {}]", random.unit(), random.unit()))).collect();
    folder.write("long.toml", format!("sketch = 'snake'\nseed = 1\n{events}"));
    folder.run("render long.toml --size 16 -o a.jpg -o a.toml");
    folder.run("render a.jpg -o b.toml");
    assert!(folder.bytes("a.jpg").len() > 1 << 17 && folder.text("a.toml") == folder.text("b.toml"));
}

#[test]
fn every_part_of_the_canvas_looks_the_same_as_pdf() {
    let (folder, reference) = (Folder::new(), example("reference"));
    let parts = String::from_utf8(folder.tool(&reference, "list --json")).unwrap();
    let parts: serde_json::Value = serde_json::from_str(&parts).unwrap();
    let parts = parts[0]["params"][0]["choices"].as_array().unwrap().iter().map(|part| part.as_str().unwrap());
    // A PDF cannot add.
    let parts =
        parts.filter(|&part| part != "blends").map(|part| (reference.as_str(), format!("reference -p part={part}")));
    for (program, source) in parts.chain(["snake", "chance --preset fireflies"].map(|source| (PROGRAM, source.into())))
    {
        folder
            .tool(program, &format!("render {source} --seed 4 --frames 90 --size 1200x800 -o a.png -o a.pdf --force"));
        folder.tool("pdftocairo", "-png -singlefile -r 96 a.pdf drawn");
        let (mean, most) = difference(&shrunk(&folder.image("a.png"), 150), &shrunk(&folder.image("drawn.png"), 150));
        assert!(mean < 1.2 && most < 48, "{source}: {mean}, {most}");
    }
}

#[test]
fn papers_have_their_standard_sizes() {
    let folder = Folder::new();
    for (paper, size) in
        [("a0", (841, 1189)), ("A6-landscape", (148, 105)), ("tabloid", (279, 432)), ("50x70cm", (500, 700))]
    {
        let (width, height) = folder.picture(&format!("game --frames 1 --paper {paper} --dpi 50")).dimensions();
        assert!(
            [(width, size.0), (height, size.1)]
                .iter()
                .all(|&(pixels, mm)| (f64::from(pixels) * 0.508 - f64::from(mm)).abs() < 0.9),
            "{paper}"
        );
    }
    folder.refuses("render game --paper 8x10 -o a.png", 2, "not a paper size");
}

#[test]
fn the_seed_chosen_on_a_sheet_is_the_piece_printed() {
    let folder = Folder::new();
    folder.run("sheet tangle --vary seed=4..5 --paper a3 --frames done --size 96x200 -o sheet.png");
    folder.run("render tangle --seed 5 --paper a3 --frames done -o print.toml");
    let printed = folder.picture("print.toml --size 96x136");
    assert_eq!(image::imageops::crop_imm(&folder.image("sheet.png"), 104, 4, 96, 136).to_image(), printed);
}

#[test]
fn done_is_the_first_frame_at_which_nothing_is_left_to_do() {
    let folder = Folder::new();
    let trace = folder.trace("tangle --seed 1 --paper a3 --frames done");
    assert!(trace.len() > 600 && trace[trace.len() - 1]["free"] == 0 && trace[trace.len() - 2]["walking"] != 0);
    let game = folder.trace("game --preset poster --seed 1 -p cols=8 -p rows=8");
    assert_eq!(cells(&game[game.len() - 1]["body"]).len(), 64);
    assert_eq!(folder.trace("game --preset poster --frames 7").len(), 7);
    folder.refuses("render chance --frames done -o a.png", 1, "never finishes");
    folder.refuses("render tangle -p speed=0 --frames done -o a.png", 1, "has not finished");
}

#[test]
fn the_margin_goes_down_to_nothing() {
    let folder = Folder::new();
    let picture = folder.picture("fill --seed 1 -p margin=0 -p spacing=10 --frames done --size 108");
    assert!((0..108).filter(|&y| picture.get_pixel(0, y).0 != [0xfa, 0xf3, 0xe8]).count() > 80);
}
