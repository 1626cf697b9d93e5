//! Three jobs that `benches/p5/` also has, with every frame brought to pixels: `cargo bench --bench jobs`.
//!
//! It prints each one's name and milliseconds a frame, for `scripts/bench` to set beside p5.js's.

use std::time::Instant;

use wanderbook::internals::FrameBench;
use wanderbook::prelude::*;
use wanderbook::{Join, Result, Run};

const FRAMES: u32 = 1200;

params! {
    pub struct Nothing {}
}

fn tint(index: usize, alpha: f64) -> Color {
    Color::rgb(index as u8, 90, 200).alpha(alpha / 255.0)
}

fn anywhere(frame: &mut Frame) -> Point {
    frame.bounds.at(frame.random.unit(), frame.random.unit())
}

/// 500 short translucent strokes a frame, at any angle.
#[derive(Clone)]
struct Walk(Vec<Point>);

impl Sketch for Walk {
    type Params = Nothing;
    const NAME: &str = "walk";

    fn new(_: &Nothing, frame: &mut Frame) -> Self {
        Self((0..500).map(|_| anywhere(frame)).collect())
    }

    fn update(&mut self, _: &Nothing, frame: &mut Frame) {
        for (index, at) in self.0.iter_mut().enumerate() {
            let next = *at + frame.random.direction() * 4.0;
            frame.paper.line(std::mem::replace(at, next), next, tint(index, 64.0).stroke(1.5));
        }
    }
}

/// 500 translucent discs a frame, on paper that fades.
#[derive(Clone)]
struct Dots;

impl Sketch for Dots {
    type Params = Nothing;
    const NAME: &str = "dots";

    fn new(_: &Nothing, _: &mut Frame) -> Self {
        Self
    }

    fn update(&mut self, _: &Nothing, frame: &mut Frame) {
        frame.paper.fade(10.0 / 255.0);
        for index in 0..500 {
            let (at, radius) = (anywhere(frame), frame.random.between(2.0, 12.0));
            frame.paper.circle(at, radius, tint(index, 128.0).fill());
        }
    }
}

/// 400 turning squares a frame, filled and outlined, on paper that is wiped.
#[derive(Clone)]
struct Tiles;

impl Sketch for Tiles {
    type Params = Nothing;
    const NAME: &str = "tiles";

    fn new(_: &Nothing, _: &mut Frame) -> Self {
        Self
    }

    fn update(&mut self, _: &Nothing, frame: &mut Frame) {
        frame.paper.clear();
        for index in 0..400 {
            let middle = point((index % 20) as f64, (index / 20) as f64) * 54.0 + point(27.0, 27.0);
            let pen = tint(index, 160.0).fill().outlined(Color::BLACK, 2.0).join(Join::Miter);
            let turned = frame.paper.translate(middle).rotate(index as f64 + frame.number as f64 / 30.0);
            turned.rect(Bounds::around(Point::default(), point(36.0, 36.0)), pen);
        }
    }

    fn background(_: &Nothing) -> Color {
        Color::grey(240)
    }
}

fn time<S: Sketch>() -> Result<()> {
    if std::env::args().skip(1).any(|only| !only.starts_with('-') && only != S::NAME) {
        return Ok(());
    }
    let (mut bench, start) = (FrameBench::new(&Run::new::<S>(1)?, 1080)?, Instant::now());
    (0..FRAMES).try_for_each(|_| bench.frame())?;
    println!("{} {:.3}", S::NAME, 1e3 * start.elapsed().as_secs_f64() / f64::from(FRAMES));
    Ok(())
}

fn main() -> Result<()> {
    time::<Walk>()?;
    time::<Dots>()?;
    time::<Tiles>()
}
