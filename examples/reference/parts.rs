//! The code of docs/canvas.md.

use std::f64::consts::TAU;

use wanderbook::math::{self, Ease, Noise};
use wanderbook::prelude::*;
use wanderbook::{Blend, Cap, Gradient, Join, Path, Picture, Text, Trail};

const INK: Color = Color::hex(0x1c2236);
const TEAL: Color = Color::hex(0x2fa59a);
const CORAL: Color = Color::hex(0xe8604c);
const GOLD: Color = Color::hex(0xf2b441);

pub fn shapes(canvas: &Canvas) {
    let pen = TEAL.fill().outlined(INK, 10.0);
    canvas.circle(point(210.0, 230.0), 130.0, pen);
    canvas.ellipse(point(540.0, 230.0), point(140.0, 80.0), pen);
    canvas.arc(point(870.0, 230.0), point(130.0, 130.0), 0.6, 5.6, pen);
    canvas.rect(Bounds::around(point(210.0, 560.0), point(250.0, 200.0)), pen);
    canvas.rounded_rect(Bounds::around(point(540.0, 560.0), point(250.0, 200.0)), 50.0, pen);
    canvas.triangle(point(870.0, 450.0), point(1000.0, 660.0), point(740.0, 660.0), pen);
    canvas.line(point(90.0, 960.0), point(330.0, 790.0), CORAL.stroke(20.0));
    canvas.polyline(&[point(420.0, 960.0), point(540.0, 790.0), point(660.0, 960.0)], CORAL.stroke(20.0));
    canvas.point(point(870.0, 875.0), CORAL.stroke(60.0));
}

pub fn curves(canvas: &Canvas) {
    let [from, pull, then, to] = [point(120.0, 400.0), point(400.0, 60.0), point(680.0, 560.0), point(960.0, 160.0)];
    canvas.polyline(&[from, pull, then, to], INK.alpha(0.4).stroke(4.0));
    canvas.bezier(from, pull, then, to, CORAL.stroke(20.0));

    let places = [120.0, 330.0, 540.0, 750.0, 960.0].map(|x| point(x, 800.0 + 150.0 * math::sin(x / 90.0)));
    canvas.curve(&places, TEAL.stroke(20.0));
    places.iter().for_each(|&place| canvas.point(place, INK.stroke(40.0)));
}

pub fn paths(canvas: &Canvas) {
    let leaf = Path::new()
        .move_to(point(160.0, 920.0))
        .quadratic_to(point(120.0, 160.0), point(920.0, 160.0))
        .bezier_to(point(960.0, 700.0), point(700.0, 960.0), point(160.0, 920.0))
        .close()
        .with_hole(&Path::circle(point(540.0, 560.0), 170.0));
    canvas.path(&leaf, TEAL.fill());
    leaf.points(70.0).into_iter().for_each(|place| canvas.point(place, INK.stroke(24.0)));
}

pub fn transforms(canvas: &Canvas) {
    let (middle, tile) = (canvas.translate(point(540.0, 540.0)), Bounds::around(Point::default(), point(110.0, 110.0)));
    for turn in 0..12 {
        let turn = f64::from(turn);
        let petal = middle.rotate(turn * TAU / 12.0).translate(point(380.0, 0.0)).scale(0.4 + turn / 12.0);
        petal.rect(tile, TEAL.fill().outlined(INK, 8.0).join(Join::Miter));
    }
    middle.shear(-0.5, 0.0).stretch(3.0, 1.0).rounded_rect(tile, 30.0, CORAL.stroke(14.0));
}

pub fn lines(canvas: &Canvas) {
    let styles = [(Cap::Round, Join::Round), (Cap::Butt, Join::Miter), (Cap::Square, Join::Bevel)];
    for (left, (cap, join)) in [110.0, 430.0, 750.0].into_iter().zip(styles) {
        let peak = [point(left, 460.0), point(left + 110.0, 180.0), point(left + 220.0, 460.0)];
        canvas.polyline(&peak, TEAL.stroke(70.0).cap(cap).join(join));
    }
    canvas.line(point(100.0, 640.0), point(980.0, 640.0), INK.stroke(24.0).cap(Cap::Butt).dashed(70.0, 30.0));
    canvas.ellipse(point(540.0, 860.0), point(420.0, 110.0), CORAL.stroke(28.0).dashed(0.0, 56.0));
}

pub fn clips(canvas: &Canvas) {
    let moon = canvas.clip(&Path::circle(point(540.0, 540.0), 420.0));
    let lower = moon.clip(&Path::rect(Bounds::new(point(0.0, 620.0), point(1080.0, 460.0))));
    for x in (-1000..1100).step_by(70).map(f64::from) {
        moon.line(point(x, 0.0), point(x + 1080.0, 1080.0), TEAL.stroke(22.0));
        lower.line(point(x + 1080.0, 0.0), point(x, 1080.0), CORAL.stroke(22.0));
    }
}

pub fn gradients(canvas: &Canvas) {
    let sky = Gradient::linear(point(0.0, 120.0), point(0.0, 960.0), &[INK, TEAL, GOLD]);
    canvas.path(&Path::rect(canvas.bounds().inset(120.0)), sky.fill());

    let glow = Gradient::radial(Point::default(), 300.0, &[GOLD, CORAL, CORAL.alpha(0.0)]);
    canvas.translate(point(540.0, 620.0)).path(&Path::circle(Point::default(), 300.0), glow.fill());
    canvas.path(&Path::rect(canvas.bounds().inset(70.0)), sky.stroke(30.0));
}

pub fn blends(canvas: &Canvas) {
    let blends = [Blend::Add, Blend::Screen, Blend::Lightest, Blend::Multiply, Blend::Darkest, Blend::Difference];
    canvas.rect(Bounds::new(Point::default(), point(1080.0, 540.0)), INK.fill());
    for (place, blend) in (0..).zip(blends) {
        let middle = point(f64::from(place % 3) * 340.0 + 200.0, f64::from(place / 3) * 540.0 + 270.0);
        for (turn, color) in [(0.0, CORAL), (1.0, TEAL), (2.0, GOLD)] {
            canvas.circle(middle + Point::from_angle(turn * TAU / 3.0) * 55.0, 105.0, color.fill().blend(blend));
        }
    }
}

pub fn pictures(canvas: &Canvas) {
    let picture = Picture::from_fn(64, 64, |x, y| Color::hsl(f64::from(4 * x), 0.6, 0.25 + f64::from(y) / 110.0));
    let frame = Bounds::new(point(90.0, 90.0), point(420.0, 420.0));
    canvas.picture(&picture, frame);
    canvas.translate(point(620.0, 20.0)).rotate(0.3).scale(0.8).tinted_picture(&picture, frame, GOLD.alpha(0.8).fill());
    for along in (100..510).step_by(50).map(f64::from) {
        canvas.circle(point(2.0 * along - 60.0, 800.0), 46.0, picture.color_at(frame, point(along, along)).fill());
    }
}

pub fn text(canvas: &Canvas) {
    canvas.text("a label", point(90.0, 150.0), 70.0, Align::Left, TEAL.fill());

    let (words, at) =
        (Text::new("A long way round is a way", 100.0).align(Align::Center).wrap(800.0), point(540.0, 360.0));
    canvas.rect(words.bounds(at), GOLD.alpha(0.5).fill());
    canvas.write(&words, at, INK.fill());

    let outline = Text::new("dots", 400.0).align(Align::Center).path(point(540.0, 950.0));
    outline.points(24.0).into_iter().for_each(|place| canvas.point(place, CORAL.stroke(14.0)));
}

pub fn colours(canvas: &Canvas) {
    let (blue, yellow) = (Color::rgb(20, 40, 255), "gold".parse().unwrap_or(GOLD));
    for step in 0..9 {
        let (share, x) = (f64::from(step) / 8.0, 140.0 + 100.0 * f64::from(step));
        let colors = [blue.mix(yellow, share), blue.mix_oklab(yellow, share), Color::hsl(320.0 * share, 0.7, 0.55)];
        for (y, color) in [240.0, 540.0, 840.0].into_iter().zip(colors) {
            canvas.rect(Bounds::around(point(x, y), point(100.0, 240.0)), color.fill());
        }
    }
}

pub fn maths(canvas: &Canvas) {
    let noise = Noise::new(&mut Random::new(3));
    let rough = noise.clone().with_octaves(5, 0.6);
    let graph = |top: f64, color: Color, height: &dyn Fn(f64) -> f64| {
        let place =
            |share: f64| point(math::lerp(90.0, 990.0, share), math::map(height(share), 0.0..1.0, top + 240.0..top));
        canvas.polyline(&Vec::from_iter((0..=400).map(|step| place(f64::from(step) / 400.0))), color.stroke(10.0));
    };
    graph(80.0, TEAL, &|share| 0.5 + noise.at_1d(6.0 * share));
    graph(380.0, INK, &|share| 0.5 + rough.at_1d(6.0 * share));
    graph(740.0, CORAL, &|share| Ease::Bounce.at(share));
}

pub fn trails(canvas: &Canvas) {
    let (pen, place) = (INK.alpha(0.35).stroke(70.0), |x: f64, y: f64| point(x, y + 110.0 * math::sin(x / 130.0)));
    let mut trail = Trail::new(place(120.0, 760.0));
    for x in (190..=960).step_by(70).map(f64::from) {
        canvas.line(place(x - 70.0, 320.0), place(x, 320.0), pen);
        trail.line_to(canvas, place(x, 760.0), pen);
    }
}
