use std::collections::HashSet;

use crate::support::*;

pub type Line = Vec<(f64, f64)>;

/// Each layer of a plot, as its polylines.
pub fn layers(svg: &str) -> Vec<Vec<Line>> {
    let place = |pair: &str| pair.split_once(',').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).unwrap();
    let svg = roxmltree::Document::parse(svg).unwrap();
    let is_layer = |node: &roxmltree::Node| {
        node.attribute(("http://www.inkscape.org/namespaces/inkscape", "groupmode")) == Some("layer")
    };
    let lines = |layer: roxmltree::Node| {
        assert_eq!(layer.attribute("fill"), Some("none"));
        layer
            .children()
            .filter(|node| node.is_element())
            .map(|line| line.attribute("points").unwrap().split(' ').map(place).collect())
            .collect()
    };
    assert!(
        svg.root_element()
            .children()
            .filter(|node| node.is_element())
            .all(|node| is_layer(&node) || node.has_tag_name("metadata"))
    );
    svg.root_element().children().filter(is_layer).map(lines).collect()
}

pub fn length(from: (f64, f64), to: (f64, f64)) -> f64 {
    f64::hypot(to.0 - from.0, to.1 - from.1)
}

#[test]
fn the_composition_is_the_same_at_every_size() {
    let folder = Folder::new();
    // Lines thinner than a pixel brighten where they are drawn over, the more the smaller the picture.
    for sketch in ["snake", "chance -p walkers=30 -p step=20 -p weight=8"] {
        // The largest is drawn in bands.
        let [small, usual, large] = [540, 1080, 4320]
            .map(|side| shrunk(&folder.picture(&format!("{sketch} --seed 2 --frames 300 --size {side}")), 108));
        assert!(difference(&small, &usual).0 < 1.5 && difference(&large, &usual).0 < 1.0, "{sketch}");
        assert!(difference(&shrunk(&folder.picture(&format!("{sketch} --seed 3")), 108), &usual).0 > 2.0);
    }
}

#[test]
fn a_size_shapes_a_sketch_but_only_pads_a_take() {
    let folder = Folder::new();
    folder.run("render chance --seed 1 -p spread=1 -p step=9 --size 100 -o square.png");
    let (padded, reshaped) = (
        folder.picture("square.png --size 300x100"),
        folder.picture("chance --seed 1 -p spread=1 -p step=9 --size 300x100"),
    );
    assert_eq!(image::imageops::crop_imm(&padded, 100, 0, 100, 100).to_image(), folder.image("square.png"));
    let left_is_plain = |image: &image::RgbImage| {
        image.enumerate_pixels().all(|(x, _, pixel)| x >= 100 || pixel == image.get_pixel(0, 0))
    };
    assert!(left_is_plain(&padded) && !left_is_plain(&reshaped));
}

#[test]
fn paper_sets_the_pixels_and_states_their_size() {
    let folder = Folder::new();
    assert_eq!(folder.picture("snake --frames 1 --paper a4 --dpi 100").dimensions(), (827, 1169));
    let png = png::Decoder::new(std::io::Cursor::new(folder.bytes("picture.png"))).read_info().unwrap();
    assert_eq!(png.info().pixel_dims.unwrap().xppu, 3937);
    assert_eq!(folder.picture("snake --frames 1 --paper 254x127mm --dpi 10").dimensions(), (100, 50));
}

#[test]
fn every_sketch_looks_the_same_as_svg() {
    let folder = Folder::new();
    let names: Vec<String> = folder.run("list").lines().map(|line| line.split(' ').next().unwrap().into()).collect();
    for source in names.iter().map(String::as_str).chain(["chance --preset fireflies"]) {
        folder.run(&format!("render {source} --seed 4 --frames 200 --size 1080x720 -o a.png -o a.svg --force"));
        folder.tool("rsvg-convert", "a.svg -o drawn.png");
        let (mean, most) = difference(&shrunk(&folder.image("a.png"), 135), &shrunk(&folder.image("drawn.png"), 135));
        assert!(mean < 1.2 && most < 48, "{source}: {mean}, {most}");
    }
}

/// It is only near: an SVG fades in steps, and its polylines do not multiply with themselves.
#[test]
fn a_blended_trail_fades_in_svg_as_in_png() {
    let folder = Folder::new();
    let source = "chance --preset fireflies -p blend=multiply -p palette=ink -p weight=10 -p step=20";
    folder.run(&format!("render {source} --seed 4 --frames 200 --size 1080x720 -o a.png -o a.svg"));
    folder.tool("rsvg-convert", "a.svg -o drawn.png");
    let (mean, _) = difference(&shrunk(&folder.image("a.png"), 135), &shrunk(&folder.image("drawn.png"), 135));
    assert!(mean < 3.5, "{mean}");
}

#[test]
fn svg_joins_steps_and_leaves_out_what_has_faded() {
    let folder = Folder::new();
    let polylines = |flags: &str| {
        folder.run(&format!("render chance --seed 1 -p walkers=1 -p spread=0 -p speed=600 -p step=9 -p edge=wrap -p opacity=1 {flags} -o a.svg --force"));
        folder.text("a.svg").matches("<polyline").count()
    };
    assert!((1..30).contains(&polylines("--frames 600")));
    assert!((1..100).contains(&polylines("--frames 6000 -p fade=0.1")));
}

#[test]
fn a_plot_is_in_millimetres_draws_nothing_twice_and_travels_little() {
    let folder = Folder::new();
    folder.run("render chance --seed 1 -p walkers=60 -p step=12 --plot --pens 3 --paper a5 -o plot.svg");
    let svg = folder.text("plot.svg");
    assert!(svg.contains(r#"width="148mm" height="210mm" viewBox="0 0 148 210""#));
    let layers = layers(&svg);
    assert_eq!(layers.len(), 3);

    let step = layers
        .iter()
        .flatten()
        .flat_map(|line| line.windows(2))
        .map(|pair| length(pair[0], pair[1]))
        .fold(f64::MAX, f64::min);
    assert!(step >= 12.0 * 118.0 / 1080.0);
    let (mut drawn, mut down, mut up) = (HashSet::new(), 0.0, 0.0);
    for layer in &layers {
        up += layer.windows(2).map(|pair| length(pair[0][pair[0].len() - 1], pair[1][0])).sum::<f64>();
        for pair in layer.iter().flat_map(|line| line.windows(2)) {
            assert!(pair.iter().all(|&(x, y)| (15.0..=133.0).contains(&x) && (15.0..=195.0).contains(&y)));
            down += length(pair[0], pair[1]);
            let steps = (length(pair[0], pair[1]) / step).round();
            for share in (0..steps as u32).map(|at| (f64::from(at) + 0.5) / steps) {
                let half_steps = |from: f64, to: f64, center: f64| {
                    ((from + (to - from) * share - center) * 2.0 / step).round() as i32
                };
                assert!(
                    drawn.insert((half_steps(pair[0].0, pair[1].0, 74.0), half_steps(pair[0].1, pair[1].1, 105.0)))
                );
            }
        }
    }
    assert!(drawn.len() > 3000 && up < 0.6 * down, "{} steps, {down} mm down, {up} mm up", drawn.len());
}

#[test]
fn a_sheet_holds_the_pictures_that_render_makes() {
    let folder = Folder::new();
    folder.run("sheet chance --vary spread=0..0.5:3 --vary seed=4..5 --frames 100 --size 96 -o sheet.png");
    let sheet = folder.image("sheet.png");
    assert_eq!(sheet.dimensions(), (304, 220));
    let expected = folder.picture("chance -p spread=0.25 --seed 5 --frames 100 --size 96");
    assert_eq!(image::imageops::crop_imm(&sheet, 104, 112, 96, 96).to_image(), expected);
    assert!(
        image::imageops::crop_imm(&sheet, 104, 208, 96, 12).to_image().pixels().any(|pixel| pixel[0] < 230),
        "a label"
    );
}
