use super::*;
use crate::sketch::Align;

/// Every fill but the disc, which the paper draws as a line. Some are partly off the canvas. The last is translucent.
fn fills(canvas: &mut Canvas) {
    let white = Color::hex(0xffffff);
    canvas.rect(Bounds::new(point(-10.5, 10.25), point(40.0, 20.5)), white.fill());
    canvas.polygon(&[point(50.0, 10.0), point(90.0, 10.0), point(50.0, 40.0)], white.fill());
    canvas.rounded_rect(Bounds::new(point(50.0, 50.0), point(30.0, 30.0)), 10.0, white.fill());
    canvas.rect(Bounds::new(point(85.0, 85.0), point(40.0, 40.0)), white.alpha(0.5).fill());
}

fn on_both_layers(side: u32, draw: impl Fn(&mut Canvas)) -> [Vec<Pixel>; 2] {
    let (bounds, size) = (Bounds::new(Point::default(), point(100.0, 100.0)), Size { width: side, height: side });
    let (mut paper, mut stage) = (PaperRaster::new(View::whole(bounds, size)), Stage::new(View::whole(bounds, size)));
    Canvas::on(&mut paper, bounds, |mut canvas| draw(&mut canvas));
    Canvas::on(&mut stage, bounds, |mut canvas| draw(&mut canvas));
    [paper.changes_over(Color::BLACK).0.to_vec(), stage.over(&vec![opaque(Color::BLACK); size.area()], &[]).to_vec()]
}

#[test]
fn filled_shapes_on_the_paper_cover_their_areas() {
    use std::f64::consts::PI;
    let known = 29.5 * 20.5 + 600.0 + PI * 225.0 + (900.0 - (4.0 - PI) * 100.0) + 0.5 * 225.0;
    for side in [100, 317] {
        let [paper, _] = on_both_layers(side, |canvas| {
            fills(canvas);
            canvas.circle(point(25.0, 65.0), 15.0, Color::hex(0xffffff).fill());
        });
        let ink =
            paper.iter().map(|pixel| f64::from(pixel[0]) / 255.0).sum::<f64>() * (100.0 / f64::from(side)).powi(2);
        assert!((ink / known - 1.0).abs() < 0.005, "{ink} of {known} at {side}");
    }
}

#[test]
fn fills_and_letters_look_the_same_on_the_paper_as_on_the_stage() {
    let [paper, stage] = on_both_layers(250, |canvas| {
        fills(canvas);
        canvas.text("Bog", point(2.0, 96.0), 14.0, Align::Left, Color::hex(0xffffff).fill());
    });
    let differences = paper.iter().zip(&stage).map(|(one, other)| u32::from(one[0].abs_diff(other[0])));
    assert!(differences.max().unwrap() <= 2);
}
