use image::{GrayImage, Luma, Rgb, RgbImage};

use crate::still_exports::{Line, layers, length};
use crate::support::*;

/// Its layers, and what the program said of it.
pub fn plot(folder: &Folder, source: &str) -> (Vec<Vec<Line>>, String) {
    let said = folder.remarks(&format!("render {source} --seed 1 --plot -o plot.svg --force"));
    (layers(&folder.text("plot.svg")), said)
}

pub fn drawn(line: &Line) -> f64 {
    line.windows(2).map(|pair| length(pair[0], pair[1])).sum()
}

#[test]
fn the_margin_is_what_was_asked_for() {
    let folder = Folder::new();
    for source in ["tangle --frames done", "fill", "flight", "snake --frames 9"] {
        let (layers, _) = plot(&folder, &format!("{source} --paper a4 --margin 1cm"));
        let nearest = layers
            .iter()
            .flatten()
            .flatten()
            .map(|&(x, y)| x.min(y).min(210.0 - x).min(297.0 - y))
            .fold(f64::MAX, f64::min);
        assert!((nearest - 10.0).abs() < 0.01, "{source}: {nearest}");
    }
}

#[test]
fn a_fill_leaves_paper_between_the_lines_of_any_pen() {
    let folder = Folder::new();
    for pen in [0.3, 0.8] {
        let (layers, _) = plot(
            &folder,
            &format!("fill -p image=spheres -p finest=0.5 -p rounding=0 --paper 60x60mm --margin 5 --pen-width {pen}"),
        );
        assert!(folder.text("plot.svg").contains(&format!(r#"stroke-width="{pen}""#)));
        let pieces: Vec<_> = layers[0][0].windows(2).map(|pair| [pair[0], pair[1]]).collect();
        let mut closest = f64::MAX;
        for (index, &piece) in pieces.iter().enumerate() {
            closest = pieces.iter().skip(index + 4).map(|&other| gap(piece, other)).fold(closest, f64::min);
        }
        assert!(layers[0].len() == 1 && closest > pen && closest < 1.6 * pen, "{closest} for {pen}");
        let plotted = folder.text("plot.svg");
        plot(&folder, &format!("plot.svg --paper 60x60mm --margin 5 --pen-width {pen}"));
        assert_eq!(folder.text("plot.svg"), plotted);
    }
}

#[test]
fn a_photograph_is_one_line_for_each_pen() {
    let folder = Folder::new();
    RgbImage::from_fn(90, 90, |x, _| Rgb(if x < 45 { [230, 40, 40] } else { [20, 40, 200] }))
        .write_with_encoder(folder.png("flag.png"))
        .unwrap();
    let (greys, said) = plot(&folder, "fill -p image=spheres --pens 3");
    assert!(greys.iter().map(Vec::len).eq([1, 1, 1]) && !said.contains("warning"), "{said}");
    let (two, _) = plot(&folder, "fill -p image=spheres --pens 2");
    assert!(two.iter().map(Vec::len).eq([1, 1]) && !folder.text("plot.svg").contains("#ffffff"));
    assert!(plot(&folder, "fill -p image=spheres --pens 4").0.iter().map(Vec::len).eq([1; 4]));
    let (inks, _) = plot(&folder, "fill -p image=flag.png -p contrast=0.3 --pens 2");
    let on_the_left = |line: &Line| line.iter().filter(|at| at.0 < 105.0).count() as f64 / line.len() as f64;
    assert!(inks.iter().map(Vec::len).eq([1, 1]) && on_the_left(&inks[0][0]) > 0.8 && on_the_left(&inks[1][0]) < 0.2);
    assert!(plot(&folder, "fill -p palette=white,black --pens 4").1.contains("only 1 of the 4 pens"));
}

#[test]
fn the_report_agrees_with_the_file_and_long_strokes_can_be_split() {
    let folder = Folder::new();
    let (whole, said) = plot(&folder, "fill");
    let metres = drawn(&whole[0][0]) / 1000.0;
    assert!(
        said.contains(&format!("{metres:.2} m drawn, 0.00 m of travel, 1 pen lift,")) && said.contains("--split"),
        "{said}"
    );
    let (parts, said) = plot(&folder, "fill --split 500");
    assert!(
        parts[0].iter().all(|part| drawn(part) < 500.1)
            && parts[0].windows(2).all(|pair| pair[0].last() == pair[1].first())
    );
    assert!(
        parts[0].len() == (2.0 * metres).ceil() as usize && said.contains(&format!("{} pen lifts", parts[0].len())),
        "{said}"
    );
}

#[test]
fn the_ink_of_a_portrait_follows_its_tones() {
    let folder = Folder::new();
    GrayImage::from_fn(256, 256, |x, _| Luma([x as u8])).write_with_encoder(folder.png("ramp.png")).unwrap();
    let source = "fill --seed 1 -p image=ramp.png -p palette=white,black -p margin=0 -p contrast=1 -p finest=2.109 -p coarsest=17 --frames done";
    // A pen cannot reach black or white.
    for (flags, darkest, lightest) in [("", 0.0, 1.0), ("-p pen_width=1.75", 0.17, 0.9)] {
        let tones = image::imageops::thumbnail(&folder.picture(&format!("{source} {flags}")), 8, 1);
        for (x, _, pixel) in tones.enumerate_pixels() {
            let due = darkest + (lightest - darkest) * (f64::from(x) + 0.5) / 8.0;
            assert!((f64::from(pixel[0]) / 255.0 - due).abs() < 0.1, "{flags} at {x}: {}", pixel[0]);
        }
    }
}
