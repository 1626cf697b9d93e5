//! One self-avoiding line that fills a shape: the canvas, a word, what you paint, or a picture.
//!
//! Backtracking gives up on this at about 8×8. Walking round a random tree of blocks does a million cells in
//! a moment, and smaller blocks where a picture is dark make the line draw it.

mod design;

use std::ops::Range;
use std::sync::Arc;

use wanderbook::kit::{Paint, SnakeFigure, compass, draw_caption};
use wanderbook::prelude::*;
use wanderbook::walk::{backbite, round_corners};
use wanderbook::{Ending, Error, Result, Tool, Traits};

use self::design::{Colouring, Design, Line};

params! {
    pub struct Settings {
        /// Seconds in which the line is drawn.
        seconds: f64 = number(8.0, 0.0..=3600.0).slider(0.0..=60.0).section("drawing"),
        /// How many times a second the line wriggles, once an even fill is finished.
        writhe: f64 = number(0.0, 0.0..=6000.0).slider(0.0..=240.0).when("image", &["none"]),
        design: Design = group(),
        voice: Voice = group().with("sound", "breath").with("volume", "0.35"),
        /// The radius of the brush.
        brush: f64 = number(70.0, 4.0..=500.0).slider(10.0..=200.0).section("drawing"),
    }
}

/// The line is drawn in at least this many pieces, each of one colour.
const PIECES: usize = 500;
/// Colours that run down the canvas change in steps of this height.
const BAND: f64 = 12.0;
const SNAKE_POINTS: usize = 40;

#[derive(Clone)]
pub struct OneLine {
    design: Design,
    seed: u64,
    paint: Paint,
    lines: Arc<Vec<Line>>,
    /// The share of their points that should be on the paper, and how many are.
    revealed: f64,
    drawn: usize,
    writhes: bool,
}

impl Sketch for OneLine {
    type Params = Settings;
    const NAME: &str = "fill";
    const ABOUT: &str = "One line that fills a shape, a word or a picture.";
    const CONTROLS: &str = "Drag to paint a shape, right-drag to cut it away; Backspace clears the paint. Drop a picture or a font on the window.";
    const LIVE_KEYS: bool = true;
    const TOOLS: &[Tool] = &[Tool::left("paint"), Tool::right("cut away"), Tool::key("clear", Key::Backspace)];
    const PRESETS: &[Preset] = &[
        Preset::new("spheres", "image = 'spheres', finest = 2, coarsest = 16, grain = 0, palette = 'ink'"),
        Preset::new(
            "word",
            "text = 'one long line', around = true, finest = 2.1, spacing = 17, weight = 0.74, grain = 0.5, palette = 'ember'",
        ),
        Preset::new(
            "waves",
            "spacing = 9, grain = 1, flow = 'rows', warp = 0.8, color = 'down', weight = 0.52, palette = 'lagoon'",
        ),
        Preset::new(
            "tide",
            "seconds = 0, spacing = 16, grain = 1, flow = 'rows', color = 'down', weight = 0.5, palette = 'night'",
        )
        .moving("warp = 'sine 0.1..0.9 4s'"),
        Preset::new("writhing", "spacing = 31, seconds = 3, writhe = 30, grain = 0, palette = 'night'"),
        Preset::new("throb", "seconds = 0, spacing = 22, grain = 1, color = 'down', palette = 'ember'")
            .moving("weight = 'bass 0.34..0.7', rounding = 'mid 1..0.4', warp = 'sine 0.1..0.55 2bars'"),
    ];

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        let (design, seed) = (settings.design.clone(), frame.random.bits());
        let mut fill = Self {
            design,
            seed,
            paint: Paint::default(),
            lines: Arc::default(),
            revealed: 0.0,
            drawn: 0,
            writhes: false,
        };
        fill.rebuild(frame);
        fill
    }

    fn check(Settings { design, .. }: &Settings) -> Result<()> {
        let is_blank = if design.invert { design.image.is_black() } else { design.image.is_white() };
        if design.has_picture() && is_blank && !design.is_silhouette() {
            return Err(Error::new("the picture is blank, so there is nothing to draw"));
        }
        design.font.check(&design.text)
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        let mut changed = self.design != settings.design;
        if self.design.image != settings.design.image || self.design.text != settings.design.text {
            self.revealed = 0.0;
        }
        for &input in frame.inputs {
            match input.stroke() {
                Some((from, to, button)) => self.paint.stroke(from, to, settings.brush, button),
                None if input == Input::Key(Key::Backspace) => self.paint = Paint::default(),
                None => continue,
            }
            changed = true;
        }
        self.writhes = settings.writhe > 0.0 && settings.design.is_even();
        if changed {
            self.design = settings.design.clone();
            self.rebuild(frame);
        }
        if self.revealed < 1.0 {
            self.revealed = (self.revealed + 1.0 / (60.0 * settings.seconds) + 1e-12).min(1.0);
            self.head().into_iter().for_each(|line| settings.voice.follow(line[line.len() - 1], frame));
        } else if self.writhes
            && let moves @ 1.. = frame.steps(settings.writhe)
        {
            for line in Arc::make_mut(&mut self.lines) {
                (0..moves).for_each(|_| backbite(&mut line.points, frame.random));
            }
            self.lines.first().into_iter().for_each(|line| settings.voice.follow(line.points[0], frame));
            frame.paper.clear();
            self.drawn = 0;
        }
        self.ink(frame);
    }

    fn draw(&self, _: &Settings, stage: &mut Canvas) {
        if self.lines.is_empty() {
            draw_caption(stage, "there is nothing to draw", self.design.palette);
        } else if let Some(line) = self.head().filter(|_| self.revealed < 1.0) {
            let joints: Vec<Point> = line.iter().rev().take(SNAKE_POINTS).map(|&at| self.design.warped(at)).collect();
            let figure = SnakeFigure::new(self.design.palette, (1.1 * self.design.closest()).max(9.0));
            figure.head(self.design.palette.accent()).draw_along(stage, &joints);
        }
    }

    fn background(settings: &Settings) -> Color {
        settings.design.palette.background()
    }

    fn ending(&self, _: &Settings) -> Ending {
        Ending::when(self.revealed >= 1.0)
    }

    fn readouts(&self, _: &Settings, readouts: &mut Readouts) {
        readouts.text("lines", self.lines.len());
        readouts.text("points", self.points());
    }

    fn traits(&self, _: &Settings, traits: &mut Traits) {
        let points: Vec<Point> = self.lines.iter().flat_map(|line| line.points.iter().copied()).collect();
        if points.is_empty() {
            return;
        }
        let (shape, last_fifth) = (Bounds::holding(points.iter().copied()), &points[points.len() * 4 / 5..]);
        let mean_distance =
            |points: &[Point]| points.iter().map(|at| at.distance(shape.center())).sum::<f64>() / points.len() as f64;
        let outwards = mean_distance(last_fifth) / mean_distance(&points);
        traits.put(
            "finish",
            match outwards {
                ..0.7 => "inner",
                ..0.92 => "between",
                _ => "outer",
            },
        );
        traits.put("side", compass(last_fifth.iter().map(|&at| at - shape.center()).sum()));
    }

    fn trace(&self, _: &Settings, trace: &mut Trace) {
        trace.put("lines", self.lines.len());
        trace.put("points", self.points());
        trace.put("drawn", self.drawn);
        trace.put("head", self.head().and_then(<[Point]>::last));
    }
}

impl OneLine {
    fn rebuild(&mut self, frame: &mut Frame) {
        self.lines = self.design.lines(frame.bounds, &self.paint, &mut Random::new(self.seed)).into();
        self.drawn = 0;
        frame.paper.clear();
    }

    fn points(&self) -> usize {
        self.lines.iter().map(|line| line.points.len()).sum()
    }

    /// The line that is being drawn, as far as it has got.
    fn head(&self) -> Option<&[Point]> {
        let mut left = self.drawn.checked_sub(1)?;
        self.lines.iter().find_map(|Line { points, .. }| points.get(..=left).or_else(|| (left -= points.len(), None).1))
    }

    /// Puts on the paper what has been revealed since it last did.
    fn ink(&mut self, frame: &mut Frame) {
        let (design, points) = (&self.design, self.points());
        let (due, piece) =
            ((self.revealed * points as f64) as usize, if self.writhes { 2 } else { points / PIECES + 1 });
        let mut before = 0;
        for Line { points: line, pens } in self.lines.iter() {
            let (mut first, end) = (self.drawn.saturating_sub(before), due.saturating_sub(before).min(line.len()));
            let pen_at = |index: usize| {
                let color = match design.color {
                    // Colour would muddy a picture's tones, and would flicker along a line that keeps turning round.
                    _ if design.has_picture() => design.palette.ink(),
                    Colouring::Down => design.palette.cycle((line[index].y / BAND).round() * BAND / frame.bounds.max.y),
                    Colouring::Along if self.writhes => {
                        design.palette.ramp((line[index].x + line[index].y) / (frame.bounds.max.x + frame.bounds.max.y))
                    }
                    Colouring::Along => design.palette.ramp((before + index) as f64 / points as f64),
                };
                pens.get(index).copied().unwrap_or(color.stroke(design.width()))
            };
            while first < end {
                let (pen, goes_by_place) = (pen_at(first), !pens.is_empty() || design.color == Colouring::Down);
                let last = end.min(first + piece);
                let next = (first + 1..last).find(|&index| goes_by_place && pen_at(index) != pen).unwrap_or(last);
                frame.paper.polyline(&self.curve(line, first..next), pen);
                first = next;
            }
            before += line.len();
        }
        self.drawn = due;
    }

    fn curve(&self, line: &[Point], points: Range<usize>) -> Vec<Point> {
        let from = points.start.saturating_sub(1);
        let near: Vec<Point> =
            line[from..line.len().min(points.end + 1)].iter().map(|&at| self.design.warped(at)).collect();
        round_corners(&near, points.start - from..points.end - from, self.design.rounding)
    }
}
