//! One self-avoiding line that fills a shape: the canvas, a word, what you paint, or a picture.
//!
//! Backtracking gives up on this at about 8×8. Walking round a random tree of blocks does a million cells in
//! a moment, and smaller blocks where a picture is dark make the line draw it.

use std::sync::Arc;

use wanderbook::kit::{MARGIN, Paint, SnakeFigure, Word, draw_caption};
use wanderbook::prelude::*;
use wanderbook::walk::{Fill, Flow, backbite, round_corners};
use wanderbook::{Error, Font, Picture, Result};

choices! {
    enum Clear { Bare = "bare", White = "white" }
}

params! {
    pub struct Settings {
        /// Seconds in which the line is drawn.
        seconds: f64 = number(8.0, 0.0..=3600.0).slider(0.0..=60.0),
        /// Backbite moves a second, once an even fill is finished.
        writhe: f64 = number(0.0, 0.0..=6000.0).slider(0.0..=240.0),
        design: Design = group(),
        voice: Voice = group().with("sound", "breath").with("volume", "0.35"),
        /// The radius of the brush.
        brush: f64 = number(70.0, 4.0..=500.0).slider(10.0..=200.0),
    }
}

params! {
    #[derive(PartialEq)]
    struct Design {
        /// Words to fill.
        text: String = text(""),
        /// Their font.
        font: Font = file("comfortaa"),
        /// Whether their line breaks are kept.
        breaks: bool = toggle(true).in_format_1("false"),
        /// A picture to draw.
        image: Picture = file("none"),
        /// Whether its clear parts are left bare, or count as white.
        clear: Clear = choice(Clear::Bare).in_format_1("white"),
        /// The line's spacing on the canvas and in paint.
        spacing: f64 = number(13.0, 0.25..=200.0).slider(2.0..=60.0).logarithmic(),
        /// Its spacing where a picture is black. In words it is twice this.
        finest: f64 = number(1.6, 0.25..=100.0).slider(0.8..=8.0),
        /// The most that it is spaced where a picture is white.
        coarsest: f64 = number(13.0, 0.25..=200.0).slider(4.0..=60.0),
        /// How far apart a picture's tones are pushed.
        contrast: f64 = number(1.2, 0.0..=10.0).slider(0.5..=3.0),
        /// Draws a picture's light parts densely, as suits a dark palette.
        invert: bool = toggle(false),
        /// How strongly the tree's branches keep to the flow; at 0 every tree is as likely.
        grain: f64 = number(0.55, 0.0..=1.0),
        /// The way that the grain runs.
        flow: Flow = choice(Flow::Rings),
        /// How round the corners are.
        rounding: f64 = number(1.0, 0.0..=1.0),
        /// The line's width, as a share of its closest spacing.
        weight: f64 = number(0.62, 0.02..=0.9),
        /// The colours.
        palette: Palette = choice(Palette::Riso),
    }
}

impl Design {
    fn has_picture(&self) -> bool {
        !self.image.is_none()
    }

    fn has_words(&self) -> bool {
        !self.text.trim().is_empty()
    }

    fn is_silhouette(&self) -> bool {
        self.clear == Clear::Bare && self.image.is_silhouette()
    }

    fn closest(&self) -> f64 {
        match self.has_words() {
            _ if self.has_picture() => self.finest,
            true => 2.0 * self.finest,
            false => self.spacing,
        }
    }

    fn shape(&self, room: Bounds, paint: &Paint) -> Fill {
        if self.has_picture() {
            let frame = self.image.fit(room);
            let darkness = |part: Bounds| {
                let dark = match self.image.darkness(frame, part) {
                    _ if self.is_silhouette() => 1.0,
                    dark if self.invert => 1.0 - dark,
                    dark => dark,
                };
                let dark = (0.5 + (dark - 0.5) * self.contrast).clamp(0.0, 1.0);
                paint.at(part.center()).map_or(dark * dark.sqrt().sqrt(), f64::from)
            };
            let cover = |part: Bounds| match self.clear {
                Clear::Bare if paint.at(part.center()) != Some(true) => self.image.cover(frame, part),
                _ => 1.0,
            };
            return Fill::shaded_within(frame, self.finest, self.coarsest, darkness, cover);
        }
        let text = if self.breaks { self.text.clone() } else { self.text.replace('\n', " ") };
        let mut word =
            if self.font == Font::default() { Word::new(&text, room) } else { Word::in_font(&text, &self.font, room) };
        let is_whole = !self.has_words() && !paint.has_any_in();
        Fill::even(room, self.closest(), |at| paint.at(at).unwrap_or_else(|| is_whole || word.contains(at)))
    }
}

/// The line is drawn in at least this many pieces, each of one colour.
const PIECES: usize = 500;
const SNAKE_POINTS: usize = 40;

#[derive(Clone)]
pub struct OneLine {
    design: Design,
    seed: u64,
    paint: Paint,
    /// One for each connected region.
    lines: Arc<Vec<Vec<Point>>>,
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
    const PRESETS: &[Preset] = &[
        Preset::new("spheres", "image = 'spheres', finest = 2, coarsest = 16, grain = 0, palette = 'ink'"),
        Preset::new("word", "text = 'one long line', finest = 2.6, grain = 0, palette = 'ember'"),
        Preset::new("waves", "spacing = 7, grain = 1, flow = 'waves', weight = 0.5, palette = 'lagoon'"),
        Preset::new("writhing", "spacing = 31, seconds = 3, writhe = 30, grain = 0, palette = 'night'"),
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
        self.writhes = settings.writhe > 0.0 && !settings.design.has_picture();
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
                (0..moves).for_each(|_| backbite(line, frame.random));
            }
            self.lines.first().into_iter().for_each(|line| settings.voice.follow(line[0], frame));
            frame.paper.clear();
            self.drawn = 0;
        }
        self.ink(frame);
    }

    fn draw(&self, _: &Settings, stage: &mut Canvas) {
        if self.lines.is_empty() {
            draw_caption(stage, "there is nothing to draw", self.design.palette);
        } else if let Some(line) = self.head().filter(|_| self.revealed < 1.0) {
            let joints: Vec<Point> = line.iter().rev().take(SNAKE_POINTS).copied().collect();
            let figure = SnakeFigure::new(self.design.palette, (1.1 * self.design.closest()).max(9.0));
            figure.head(self.design.palette.accent()).draw_along(stage, &joints);
        }
    }

    fn background(settings: &Settings) -> Color {
        settings.design.palette.background()
    }

    fn readouts(&self, _: &Settings, readouts: &mut Readouts) {
        readouts.text("line", format!("{} points in {}", self.points(), self.lines.len()));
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
        let fill = self.design.shape(frame.bounds.inset(MARGIN), &self.paint);
        self.lines = fill.with_grain(self.design.flow, self.design.grain).lines(&mut Random::new(self.seed)).into();
        self.drawn = 0;
        frame.paper.clear();
    }

    fn points(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    /// The line that is being drawn, as far as it has got.
    fn head(&self) -> Option<&[Point]> {
        let mut left = self.drawn.checked_sub(1)?;
        self.lines.iter().find_map(|line| line.get(..=left).or_else(|| (left -= line.len(), None).1))
    }

    /// Puts on the paper what has been revealed since it last did.
    fn ink(&mut self, frame: &mut Frame) {
        let (Design { palette, rounding, weight, .. }, points) = (self.design.clone(), self.points());
        let (due, piece) =
            ((self.revealed * points as f64) as usize, if self.writhes { 2 } else { points / PIECES + 1 });
        let mut before = 0;
        for line in self.lines.iter() {
            let end = due.saturating_sub(before).min(line.len());
            for first in (self.drawn.saturating_sub(before)..end).step_by(piece) {
                let color = match self.writhes {
                    // Colour would muddy a picture's tones, and would flicker along a line that keeps turning round.
                    _ if self.design.has_picture() => palette.ink(),
                    true => palette.ramp((line[first].x + line[first].y) / (frame.bounds.max.x + frame.bounds.max.y)),
                    false => palette.ramp((before + first) as f64 / points as f64),
                };
                frame.paper.polyline(
                    &round_corners(line, first..end.min(first + piece), rounding),
                    color.stroke(weight * self.design.closest()),
                );
            }
            before += line.len();
        }
        self.drawn = due;
    }
}
