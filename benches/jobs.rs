//! Jobs that `benches/p5/` also has, with every frame brought to pixels: `cargo bench --bench jobs`.
//!
//! It prints each one's name and milliseconds a frame, for `scripts/bench` to set beside p5.js's.

use std::time::Instant;

use wanderbook::internals::FrameBench;
use wanderbook::prelude::*;
use wanderbook::{Blend, Book, Gradient, Join, Path, Picture, Result, Run, Text};

const FRAMES: u32 = 1200;
/// Only a script can ask for these, so their times include QuickJS's.
const SCRIPTS: [&str; 2] = ["shadows", "buffer"];

choices! {
    enum Job {
        Walk = "walk", Dots = "dots", Tiles = "tiles", Shapes = "shapes", Words = "words", Sprites = "sprites",
        Gradients = "gradients", Clips = "clips", Dashes = "dashes", Blends = "blends",
    }
}

params! {
    pub struct Settings {
        job: Job = choice(Job::Walk),
    }
}

fn tint(index: usize, alpha: f64) -> Color {
    Color::rgb(index as u8, 90, 200).alpha(alpha / 255.0)
}

fn anywhere(frame: &mut Frame) -> Point {
    frame.bounds.at(frame.random.unit(), frame.random.unit())
}

/// 500 short translucent strokes a frame, at any angle.
fn walk(places: &mut [Point], frame: &mut Frame) {
    for (index, at) in places.iter_mut().enumerate() {
        let next = *at + frame.random.direction() * 4.0;
        frame.paper.line(std::mem::replace(at, next), next, tint(index, 64.0).stroke(1.5));
    }
}

/// 500 translucent discs a frame, on paper that fades.
fn dots(frame: &mut Frame) {
    frame.paper.fade(10.0 / 255.0);
    for index in 0..500 {
        let (at, radius) = (anywhere(frame), frame.random.between(2.0, 12.0));
        frame.paper.circle(at, radius, tint(index, 128.0).fill());
    }
}

/// 400 turning things a frame, on paper that is wiped.
fn turning(frame: &mut Frame, draw: impl Fn(&Canvas, usize)) {
    frame.paper.clear();
    for index in 0..400 {
        let middle = point((index % 20) as f64, (index / 20) as f64) * 54.0 + point(27.0, 27.0);
        draw(&frame.paper.translate(middle).rotate(index as f64 + frame.number as f64 / 30.0), index);
    }
}

fn outlined(index: usize) -> Pen {
    tint(index, 160.0).fill().outlined(Color::BLACK, 2.0).join(Join::Miter)
}

fn shape(canvas: &Canvas, index: usize) {
    let (pen, origin) = (outlined(index), Point::default());
    match index % 4 {
        0 => canvas.ellipse(origin, point(24.0, 14.0), pen),
        1 => canvas.triangle(point(-20.0, 16.0), point(20.0, 16.0), point(0.0, -22.0), pen),
        2 => canvas.bezier(point(-24.0, 0.0), point(-8.0, -50.0), point(8.0, 50.0), point(24.0, 0.0), pen),
        _ => canvas.arc(origin, point(22.0, 22.0), 0.0, 4.0, pen),
    }
}

fn shaded(canvas: &Canvas, index: usize, square: Bounds) {
    let colors = [tint(index, 255.0), Color::rgb(255, 200, 40).alpha(160.0 / 255.0)];
    let gradient = match index % 2 {
        0 => Gradient::linear(point(-18.0, 0.0), point(18.0, 0.0), &colors),
        _ => Gradient::radial(Point::default(), 24.0, &colors),
    };
    canvas.path(&Path::rect(square), gradient.fill());
}

/// Two stripes, cut to a disc.
fn clipped(canvas: &Canvas, index: usize) {
    let inside = canvas.clip(&Path::circle(Point::default(), 22.0));
    for top in [-20.0, 4.0] {
        inside.rect(Bounds::new(point(-24.0, top), point(48.0, 16.0)), tint(index, 255.0).fill());
    }
}

fn blended(canvas: &Canvas, index: usize) {
    let blend = [Blend::Multiply, Blend::Screen, Blend::Difference, Blend::Add][index % 4];
    canvas.circle(point(10.0, 0.0), 32.0, tint(index, 160.0).fill().blend(blend));
}

#[derive(Clone)]
struct Jobs {
    places: Vec<Point>,
    sprite: Picture,
}

impl Sketch for Jobs {
    type Params = Settings;
    const NAME: &str = "jobs";

    fn new(_: &Settings, frame: &mut Frame) -> Self {
        let sprite = Picture::from_fn(48, 48, |x, y| Color::rgb(5 * x as u8, 5 * y as u8, 200).alpha(0.8));
        Self { places: (0..500).map(|_| anywhere(frame)).collect(), sprite }
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        let square = Bounds::around(Point::default(), point(36.0, 36.0));
        match settings.job {
            Job::Walk => walk(&mut self.places, frame),
            Job::Dots => dots(frame),
            Job::Tiles => turning(frame, |canvas, index| canvas.rect(square, outlined(index))),
            Job::Shapes => turning(frame, shape),
            Job::Words => turning(frame, |canvas, index| {
                canvas.write(&Text::new(format!("no {index}"), 16.0), Point::default(), tint(index, 255.0).fill());
            }),
            Job::Sprites => turning(frame, |canvas, _| canvas.picture(&self.sprite, square)),
            Job::Gradients => turning(frame, |canvas, index| shaded(canvas, index, square)),
            Job::Clips => turning(frame, clipped),
            Job::Dashes => turning(frame, |canvas, index| {
                canvas.circle(Point::default(), 22.0, tint(index, 255.0).stroke(2.0).dashed(6.0, 4.0));
            }),
            Job::Blends => turning(frame, blended),
        }
    }
}

fn start(job: &str) -> Result<Run> {
    if SCRIPTS.contains(&job) {
        return Book::new().open(format!("{}/benches/p5/{job}.js", env!("CARGO_MANIFEST_DIR")));
    }
    let mut run = Run::new::<Jobs>(1)?;
    run.set("job", job)?;
    Ok(run)
}

fn main() -> Result<()> {
    let only = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for job in Job::NAMES.iter().chain(&SCRIPTS).filter(|&job| only.as_ref().is_none_or(|only| only == job)) {
        let (mut bench, start) = (FrameBench::new(&start(job)?, 1080)?, Instant::now());
        (0..FRAMES).try_for_each(|_| bench.frame())?;
        println!("{job} {:.3}", 1e3 * start.elapsed().as_secs_f64() / f64::from(FRAMES));
    }
    Ok(())
}
