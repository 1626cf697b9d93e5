use std::collections::{HashMap, HashSet};

use image::{GrayImage, Luma};
use proptest::prelude::*;
use wanderbook::walk::{Fill, Flow, backbite, round_corners};
use wanderbook::{Bounds, Choice, Point, Random, point};

use crate::still_exports::layers;
use crate::support::*;

fn square(side: f64) -> Bounds {
    Bounds::new(Point::default(), point(side, side))
}

fn cell_of(at: Point) -> Xy {
    (at.x as i32, at.y as i32)
}

/// A walk that the grain makes drift would take years over this.
#[test]
fn a_large_fill_ends_whatever_its_grain() {
    for &flow in Flow::ALL {
        let fill = Fill::even(square(400.0), 1.0, |_| true).with_grain(flow, 1.0);
        let walking = std::thread::spawn(move || fill.lines(&mut Random::new(1)));
        wait_until("the fill ends", || walking.is_finished());
        let lines = walking.join().unwrap();
        assert_eq!(lines[0].iter().copied().map(cell_of).collect::<HashSet<_>>().len(), 160_000);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn each_region_is_one_line_through_all_its_cells_even_as_it_writhes(share in 0.3..1.0, strength in 0.0..1.0, seed: u64) {
        let mut random = Random::new(seed);
        let inside: HashSet<Xy> = (0..144).map(|at| (at % 12, at / 12)).filter(|_| random.chance(share)).collect();
        let is_inside = |(x, y): Xy| inside.contains(&(x.div_euclid(2), y.div_euclid(2)));
        let mut lines = Fill::even(square(24.0), 1.0, |at| is_inside(cell_of(at))).with_grain(Flow::Waves, strength).lines(&mut random);
        prop_assert_eq!(lines.iter().map(Vec::len).sum::<usize>(), 4 * inside.len());
        for line in &mut lines {
            for _ in 0..20 {
                let cells: Vec<Xy> = line.iter().copied().map(cell_of).collect();
                prop_assert!(cells.windows(2).all(|step| around(step[0]).contains(&step[1])));
                prop_assert_eq!(flood(cells[0], is_inside), cells.into_iter().collect());
                backbite(line, &mut random);
            }
        }
    }

    #[test]
    fn a_shaded_line_is_one_line_that_keeps_clear_of_itself(seed: u64) {
        let mut random = Random::new(seed);
        let spots: Vec<Point> = (0..9).map(|_| point(random.unit(), random.unit()) * 128.0).collect();
        let darkness = |part: Bounds| f64::from(spots.iter().any(|&spot| part.inset(-3.0).contains(spot)));
        let lines = Fill::shaded(square(128.0), 1.0, 8.0, darkness).lines(&mut random);
        prop_assert_eq!(lines.len(), 1);
        let pieces = |line: &[Point]| line.windows(2).filter(|ends| ends[0].distance(ends[1]) > 1e-9).map(|ends| [(ends[0].x, ends[0].y), (ends[1].x, ends[1].y)]).collect::<Vec<_>>();
        for (pieces, least) in [(pieces(&lines[0]), 0.9), (pieces(&round_corners(&lines[0], 0..lines[0].len(), 1.0)), 1e-6)] {
            for (index, &piece) in pieces.iter().enumerate() {
                // Pieces that are near along the line are bound to be near on the page.
                let mut along = 0.0;
                for pair in pieces[index + 1..].windows(2) {
                    along += f64::hypot(pair[0][0].0 - pair[0][1].0, pair[0][0].1 - pair[0][1].1);
                    prop_assert!(gap(piece, pair[1]) > f64::min(least, 0.9 * along), "at {:?}", piece);
                }
            }
        }
    }
}

#[test]
fn with_no_grain_all_192_trees_of_a_3_by_3_grid_are_equally_likely() {
    let (blocks, mut random, mut counts) = (Fill::even(square(6.0), 1.0, |_| true), Random::new(1), HashMap::new());
    for _ in 0..192 * 200 {
        *counts.entry(Vec::from_iter(blocks.lines(&mut random)[0].iter().copied().map(cell_of))).or_insert(0.0) += 1.0;
    }
    // With 191 degrees of freedom, 270 is passed once in 5,000 times.
    let chi_squared: f64 = counts.values().map(|count: &f64| (count - 200.0).powi(2) / 200.0).sum();
    assert!(counts.len() == 192 && chi_squared < 270.0, "{} trees, {chi_squared}", counts.len());
}

#[test]
fn a_plot_has_one_stroke_for_each_region() {
    let folder = Folder::new();
    folder.write(
        "paint.toml",
        format!("sketch = 'fill'\nframes = 600\n{}{}", event(5, "press = [0.2, 0.2]"), event(6, "press = [0.7, 0.7]")),
    );
    for (source, strokes) in [("fill", 1), ("fill --preset spheres", 1), ("fill -p text=hi", 3), ("paint.toml", 2)] {
        folder.run(&format!("render {source} --seed 1 --plot -o plot.svg --force"));
        assert_eq!(layers(&folder.text("plot.svg"))[0].len(), strokes, "{source}");
    }
}

#[test]
fn photographs_as_people_have_them_are_drawn_dark_where_they_are_dark() {
    let folder = Folder::new();
    // Dark at the top left only.
    GrayImage::from_fn(120, 80, |x, y| Luma([if x < 60 && y < 40 { 20 } else { 245 }]))
        .write_with_encoder(folder.png("grey.png"))
        .unwrap();
    for kind in [
        "-type TrueColor -depth 16 PNG48:deep.png",
        "-colors 2 PNG8:palette.png",
        "-interlace Plane -type TrueColor progressive.jpg",
        "-colorspace CMYK cmyk.JPEG",
    ] {
        folder.tool("convert", &format!("grey.png {kind}"));
    }
    image::RgbaImage::from_fn(120, 80, |x, y| [0, 0, 0, if x < 60 && y < 40 { 255 } else { 0 }].into())
        .write_with_encoder(folder.png("clear.png"))
        .unwrap();
    // Stored on its side, with an EXIF note to turn it clockwise.
    folder.tool("convert", "grey.png -rotate -90 side.jpg");
    let exif = b"\xff\xe1\x00\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    folder.write("turned.jpg", [&folder.bytes("side.jpg")[..2], exif, &folder.bytes("side.jpg")[2..]].concat());

    for name in ["grey.png", "deep.png", "palette.png", "progressive.jpg", "cmyk.JPEG", "clear.png", "turned.jpg"] {
        let picture =
            shrunk(&folder.picture(&format!("fill --seed 1 -p image={name} -p seconds=0 --frames 1 --size 360")), 9);
        let [dark, right, below, margin] = [(2, 3), (6, 3), (2, 5), (2, 0)].map(|(x, y)| picture.get_pixel(x, y)[1]);
        assert!(dark < 150 && right > 200 && below > 200 && margin > 240, "{name}: {dark} {right} {below} {margin}");
    }
}

#[test]
fn a_blank_broken_or_oversized_picture_is_refused_by_name() {
    let folder = Folder::new();
    folder.tool("convert", "-size 200x200 plasma: whole.jpg");
    let whole = folder.bytes("whole.jpg");
    folder.write("cut.jpg", &whole[..whole.len() / 2]);
    let (mut huge, sizes) = (whole.clone(), whole.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap() + 5);
    huge[sizes..sizes + 4].copy_from_slice(&[0x70, 0, 0x70, 0]);
    folder.write("huge.jpg", huge);
    folder.write("text.png", "hello");
    GrayImage::from_pixel(9, 9, Luma([255])).write_with_encoder(folder.png("white.png")).unwrap();
    for (name, because) in [
        ("cut.jpg", "cut.jpg: this picture is broken"),
        ("huge.jpg", "huge.jpg: this picture is too large"),
        ("text.png", "text.png: this is not"),
        ("white.png", "nothing to draw"),
    ] {
        folder.refuses(&format!("render fill -p image={name} -o a.png"), 1, because);
    }
}

#[test]
fn markup_in_a_text_stays_text() {
    let folder = Folder::new();
    succeeded(
        folder
            .command(PROGRAM, "render fill --frames 5 -o a.svg -o a.jsonl -p")
            .arg("text=</take>&\"]]>'''\n--")
            .output()
            .unwrap(),
    );
    folder.tool("rsvg-convert", "a.svg -o a.png");
    assert_eq!(folder.trace("a.svg"), folder.json_lines("a.jsonl"));
}
