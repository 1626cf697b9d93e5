//! Self-avoiding walks with no cap, which share a lattice and leave their paths until the page is full.
//!
//! Left to chance, such a walk traps itself after about 71 steps. What it does then makes the picture.

mod histogram;

use wanderbook::kit::{MARGIN, compass, margin};
use wanderbook::prelude::*;
use wanderbook::walk::{Bias, Lattice, Pattern, Site, Tangle};
use wanderbook::{Ending, Traits};

use self::histogram::Histogram;

choices! {
    enum Trapped { Stop = "stop", Respawn = "respawn", Backtrack = "backtrack", Foresee = "foresee" }
}

choices! {
    enum Colouring { Walker = "walker", Age = "age", Length = "length", Fate = "fate" }
}

params! {
    pub struct Settings {
        /// The pattern that they walk on.
        lattice: Pattern = choice(Pattern::Triangular).restarts().section("walkers"),
        /// How long a step is.
        spacing: f64 = number(11.0, 0.5..=200.0).slider(3.0..=50.0).logarithmic().restarts(),
        /// How many walk at once.
        walkers: usize = number(24, 1..=100_000).slider(1..=5000).logarithmic(),
        /// Steps a second.
        speed: f64 = number(45.0, 0.0..=600_000.0).slider(0.0..=600.0),
        /// What a trapped walker does. `foresee` keeps out of closed pockets, and respawns when it must.
        trapped: Trapped = choice(Trapped::Foresee).label("when trapped"),
        /// How much they like to go straight on.
        straight: f64 = number(0.35, -1.0..=1.0).section("likings"),
        /// How much they like to turn right, or below 0 left.
        curl: f64 = number(0.45, -1.0..=1.0),
        /// How much they like to keep beside what is drawn.
        hug: f64 = number(0.25, -1.0..=1.0),
        /// How much they like to go towards the pointer.
        follow: f64 = number(0.0, -1.0..=1.0),
        /// What a path's colour tells: whose it is, when it was drawn, how long its walk was by then, or how long in the end.
        color: Colouring = choice(Colouring::Walker).section("look").label("colour by"),
        /// The line's width, as a share of a step.
        weight: f64 = number(0.46, 0.02..=0.9).label("line width"),
        /// The colours.
        palette: Palette = choice(Palette::Ember),
        /// The room around the lattice.
        margin: f64 = margin(MARGIN),
        voice: Voice = group().with("sound", "wood").with("volume", "0.35"),
    }
}

/// A walk of this many steps is half way along the palette.
const LONG_WALK: f64 = 120.0;
/// Steps of one colour join into one line in an SVG.
const SHADES: f64 = 96.0;
const MOST_HEADS_DRAWN: usize = 300;
/// How thin a walk is while its fate is not known.
const UNDECIDED: f64 = 0.2;

fn thinning(settings: &Settings) -> f64 {
    if settings.color == Colouring::Fate { UNDECIDED } else { 1.0 }
}

#[derive(Clone)]
struct Walker {
    /// Empty once it has stopped.
    path: Vec<Site>,
    colors: Vec<Color>,
    /// While it backtracks: the length at which there is a way on.
    back_to: Option<usize>,
    tint: f64,
}

#[derive(Clone)]
pub struct Tangled {
    tangle: Tangle,
    walkers: Vec<Walker>,
    /// How many were asked for. A click adds one more.
    wanted: usize,
    lengths: Histogram,
    /// Over the sites that are taken: the sum of their places on the palette, from its middle, and of their positions
    /// from the page's `middle`, weighted by that.
    shades: f64,
    late_side: Point,
    middle: Point,
}

impl Sketch for Tangled {
    type Params = Settings;
    const NAME: &str = "tangle";
    const ABOUT: &str = "Self-avoiding walks that fill the page.";
    const CONTROLS: &str = "Click to release a walker. Raise `follow`, and they come to the pointer.";
    const LIVE_KEYS: bool = true;
    const PRESETS: &[Preset] = &[
        Preset::new(
            "textbook",
            "lattice = 'square', spacing = 13, walkers = 1, speed = 700, trapped = 'respawn', straight = 0, curl = 0, hug = 0, color = 'fate', weight = 0.8, palette = 'riso'",
        ).until_done(),
        Preset::new(
            "circuit",
            "lattice = 'square', walkers = 60, speed = 20, trapped = 'respawn', straight = 1, curl = 0, hug = 0.3, color = 'age', weight = 0.36, palette = 'lagoon'",
        ).until_done(),
        Preset::new(
            "lichen",
            "lattice = 'honeycomb', spacing = 9, walkers = 9, speed = 150, trapped = 'backtrack', straight = 0, curl = 0, hug = 0, color = 'age', weight = 0.9, palette = 'moss'",
        ).until_done(),
        Preset::new(
            "whorls",
            "spacing = 9, walkers = 14, speed = 110, straight = 0.1, curl = 1, hug = 0.2, color = 'length', weight = 0.34, palette = 'ink'",
        ).until_done(),
    ];

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        let lattice = Lattice::new(settings.lattice, frame.bounds.inset(settings.margin), settings.spacing);
        Self {
            tangle: Tangle::new(lattice, frame.random),
            walkers: Vec::new(),
            wanted: 0,
            lengths: Histogram::default(),
            shades: 0.0,
            late_side: Point::default(),
            middle: frame.bounds.center(),
        }
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        if settings.walkers < self.wanted {
            self.walkers.truncate(settings.walkers);
        }
        for _ in std::mem::replace(&mut self.wanted, settings.walkers)..settings.walkers {
            let is_alone = settings.walkers == 1;
            let site = if is_alone {
                self.tangle.nearest_free_site(frame.bounds.center())
            } else {
                self.tangle.any_free_site()
            };
            let walker = self.release(site, settings, frame);
            self.walkers.push(walker);
        }
        for input in frame.inputs {
            if let Input::Press(at, Button::Left) = *input {
                let walker = self.release(self.tangle.nearest_free_site(at), settings, frame);
                self.walkers.push(walker);
            }
        }
        let mut walkers = std::mem::take(&mut self.walkers);
        for _ in 0..frame.steps(settings.speed) {
            walkers.retain(|walker| !walker.path.is_empty());
            let Some(&head) = walkers.first().and_then(|walker| walker.path.last()) else { break };
            settings.voice.follow(self.place(head), frame);
            walkers.iter_mut().for_each(|walker| self.step(walker, settings, frame));
        }
        self.walkers = walkers;
    }

    fn draw(&self, settings: &Settings, stage: &mut Canvas) {
        for walker in self.walkers.iter().filter(|_| settings.trapped == Trapped::Backtrack) {
            self.draw_path(walker, 0, self.width(settings), stage);
        }
        let radius = (0.75 * settings.weight * self.tangle.lattice().spacing()).max(2.0);
        for &head in self.walkers.iter().filter_map(|walker| walker.path.last()).take(MOST_HEADS_DRAWN) {
            stage.circle(self.place(head), radius, settings.palette.ink().fill().guide());
        }
    }

    fn background(settings: &Settings) -> Color {
        settings.palette.background()
    }

    fn ending(&self, _: &Settings) -> Ending {
        Ending::when(self.walkers.iter().all(|walker| walker.path.is_empty()))
    }

    fn readouts(&self, settings: &Settings, readouts: &mut Readouts) {
        let (seen, theory) = (self.lengths.shares(), Histogram::theory(settings.lattice).shares());
        readouts.text(
            "trapped",
            format!("after {:.1} steps; theory {}", self.lengths.mean(), settings.lattice.mean_trapping_length()),
        );
        readouts.bars("steps to trapping", (0..seen.len()).map(|bin| (bin * Histogram::BIN, seen[bin], theory[bin])));
    }

    fn traits(&self, _: &Settings, traits: &mut Traits) {
        let taken = self.tangle.lattice().sites().len() - self.tangle.free_count();
        let shade = self.shades / taken.max(1) as f64;
        traits.put(
            "colours",
            match shade {
                ..-0.04 => "early",
                ..0.025 => "mixed",
                _ => "late",
            },
        );
        traits.put("late side", compass(self.late_side));
    }

    fn trace(&self, _: &Settings, trace: &mut Trace) {
        let heads = self.walkers.iter().filter_map(|walker| walker.path.last());
        trace.put("walking", heads.clone().count());
        trace.put("head", heads.map(|&head| self.place(head)).next());
        trace.put("free", self.tangle.free_count());
        trace.put("trapped", self.lengths.walks);
        trace.put("mean_length", self.lengths.mean());
    }
}

impl Tangled {
    fn step(&mut self, walker: &mut Walker, settings: &Settings, frame: &mut Frame) {
        if walker.back_to.is_some_and(|length| walker.path.len() > length) {
            walker.path.pop();
            return walker.colors.truncate(walker.path.len());
        }
        let Settings { straight, curl, hug, follow, trapped, .. } = *settings;
        let bias = Bias::default().straight(straight).curl(curl).hug(hug).foresee(trapped == Trapped::Foresee);
        let bias = frame.pointer.map_or(bias, |at| bias.follow(at, follow));
        if let Some(next) = self.tangle.choose(&walker.path, bias, frame.random) {
            walker.back_to = None;
            self.enter(next, walker, settings);
            // What may turn out to be a dead end is drawn thin. The stage shows the living path in full.
            let width =
                self.width(settings) * thinning(settings) * if trapped == Trapped::Backtrack { 0.45 } else { 1.0 };
            return self.draw_path(walker, walker.path.len() - 2, width, &mut frame.paper);
        }
        self.lengths.add(walker.path.len() - 1);
        if trapped == Trapped::Backtrack {
            walker.back_to = walker
                .path
                .iter()
                .rposition(|&site| self.tangle.free_neighbours(site).next().is_some())
                .map(|index| index + 1);
            if walker.back_to.is_some() {
                return;
            }
            self.draw_path(walker, 0, self.width(settings), &mut frame.paper);
        }
        if settings.color == Colouring::Fate {
            self.draw_fate(walker, settings, &mut frame.paper);
        }
        let site = if trapped == Trapped::Stop { None } else { self.tangle.any_free_site() };
        *walker = self.release(site, settings, frame);
    }

    fn release(&mut self, site: Option<Site>, settings: &Settings, frame: &mut Frame) -> Walker {
        let mut walker = Walker { path: Vec::new(), colors: Vec::new(), back_to: None, tint: frame.random.unit() };
        if let Some(site) = site {
            self.enter(site, &mut walker, settings);
            frame.paper.circle(
                self.place(site),
                self.width(settings) / 2.0 * thinning(settings),
                walker.colors[0].fill().unplotted(),
            );
        }
        walker
    }

    fn enter(&mut self, site: Site, walker: &mut Walker, settings: &Settings) {
        let shade = match settings.color {
            Colouring::Walker => walker.tint,
            Colouring::Age => 1.0 - self.tangle.free_count() as f64 / self.tangle.lattice().sites().len() as f64,
            Colouring::Fate => 0.0,
            Colouring::Length => 1.0 - LONG_WALK / (LONG_WALK + walker.path.len() as f64),
        };
        self.tangle.take(site);
        walker.path.push(site);
        self.shades += shade - 0.5;
        self.late_side += (self.place(site) - self.middle) * (shade - 0.5);
        walker.colors.push(settings.palette.ramp((shade * SHADES).round() / SHADES));
    }

    /// A trapped walk once more, the bolder the longer it lasted, with a dot where it stopped.
    fn draw_fate(&self, walker: &Walker, settings: &Settings, paper: &mut Canvas) {
        let share = (walker.path.len() as f64 / LONG_WALK).min(1.0).sqrt();
        let (color, width) =
            (settings.palette.ramp(share), self.width(settings) * (UNDECIDED + (1.0 - UNDECIDED) * share));
        let points: Vec<Point> = walker.path.iter().map(|&site| self.place(site)).collect();
        paper.polyline(&points, color.stroke(width));
        if let [_, .., end] = points[..] {
            paper.circle(end, 0.3 * width, settings.palette.background().fill().unplotted());
        }
    }

    /// Draws a path from its `first` site on.
    fn draw_path(&self, walker: &Walker, first: usize, width: f64, canvas: &mut Canvas) {
        let mut start = first;
        for run in walker.colors.get(first + 1..).unwrap_or_default().chunk_by(|a, b| a == b) {
            let points: Vec<Point> =
                walker.path[start..=start + run.len()].iter().map(|&site| self.place(site)).collect();
            match points[..] {
                [from, to] => canvas.line(from, to, run[0].stroke(width)),
                _ => canvas.polyline(&points, run[0].stroke(width)),
            }
            start += run.len();
        }
    }

    fn place(&self, site: Site) -> Point {
        self.tangle.lattice().place(site)
    }

    fn width(&self, settings: &Settings) -> f64 {
        settings.weight * self.tangle.lattice().spacing()
    }
}
