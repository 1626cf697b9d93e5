//! Random walkers that stick where they touch.
//!
//! A walker from far away is likelier to meet a tip than to find its way into a hollow, so tips grow, and split. This
//! is diffusion-limited aggregation. A branch is drawn as thick as the number of particles that it carries.

use wanderbook::kit::{MARGIN, margin};
use wanderbook::prelude::*;
use wanderbook::walk::{Cluster, Particle};
use wanderbook::{Ending, Font, Path, Result, Text, Tool, Transform, math};

choices! {
    enum Start { Centre = "centre", Ring = "ring", Word = "word", Clicks = "clicks" }
}

params! {
    pub struct Settings {
        /// What it grows from. Clicks add to any of them.
        start: Start = choice(Start::Centre).restarts().section("growth"),
        /// For `word`: the word.
        text: String = text("frost").restarts().when("start", &["word"]),
        /// For `word`: its font.
        font: Font = file("comfortaa").restarts().when("start", &["word"]),
        /// How many stick in all. The more, the finer.
        particles: usize = number(30_000, 10..=2_000_000).slider(1000..=200_000).logarithmic().restarts(),
        /// Seconds in which they do.
        seconds: f64 = number(9.0, 0.0..=3600.0).slider(0.0..=60.0),
        /// How thick the oldest branches are.
        weight: f64 = number(6.0, 0.1..=60.0).slider(0.5..=14.0).restarts().section("look").label("line width"),
        /// The colours, from the first particle to the last.
        palette: Palette = choice(Palette::Night).restarts(),
        /// The room around it.
        margin: f64 = margin(MARGIN / 2.0),
        voice: Voice = group().with("sound", "bell").with("volume", "0.25"),
    }
}

#[derive(Clone)]
pub struct Frost {
    cluster: Cluster,
    spacing: f64,
    /// For each particle: how many it carries, itself included, and its place on the palette.
    branches: Vec<(u32, f64)>,
    /// How many have been released, and how many may be.
    released: usize,
    wanted: usize,
}

impl Sketch for Frost {
    type Params = Settings;
    const NAME: &str = "frost";
    const ABOUT: &str = "Random walkers that stick where they touch.";
    const CONTROLS: &str = "Click or drag to plant more.";
    const TOOLS: &[Tool] = &[Tool::left("plant")];
    const PRESETS: &[Preset] = &[
        Preset::new("wreath", "start = 'ring', particles = 90000, weight = 5, palette = 'moss'"),
        Preset::new("word", "start = 'word', particles = 30000, weight = 4, palette = 'lagoon'"),
        Preset::new("plot", "particles = 12000, palette = 'ink'"),
    ];

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        let room = frame.bounds.inset(settings.margin);
        let radius = room.size().x.min(room.size().y) / 2.0;
        // A lone cluster of N particles reaches about 0.9 N^(1/1.71) spacings. A word needs a shorter fringe to be read.
        let spacing = radius / (0.9 * math::pow(settings.particles as f64, 1.0 / 1.71));
        let spacing = if settings.start == Start::Word { 0.6 * spacing } else { spacing };
        let seeds = match settings.start {
            Start::Centre => vec![room.center()],
            Start::Ring => Path::circle(room.center(), 0.5 * radius).points(spacing),
            Start::Word => word(settings, room.inset(0.42 * radius)).points(spacing),
            Start::Clicks => Vec::new(),
        };
        let cluster = Cluster::new(room, spacing);
        let mut frost = Self { cluster, spacing, branches: Vec::new(), released: 0, wanted: settings.particles };
        frost.plant(&seeds, settings, frame);
        frost
    }

    fn check(settings: &Settings) -> Result<()> {
        settings.font.check(&settings.text)
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        for (from, to, _) in frame.inputs.iter().filter_map(|input| input.stroke()) {
            self.plant(&[Path::polyline(&[from, to]).points(self.spacing), vec![to]].concat(), settings, frame);
            self.wanted = self.wanted.max(self.released + settings.particles / 4);
        }
        let due = frame.steps(settings.particles as f64 / settings.seconds.max(1.0 / 60.0));
        for _ in 0..due.min(self.wanted - self.released) * usize::from(!self.branches.is_empty()) {
            let is_inner = settings.start == Start::Ring && frame.random.chance(0.25);
            let from = if is_inner { frame.bounds.center() } else { self.cluster.far_place(frame.random) };
            self.released += 1;
            if let Some(stuck) = self.cluster.walk_from(from, frame.random) {
                self.thicken(stuck, settings, frame);
                settings.voice.follow(stuck.at, frame);
            }
        }
    }

    fn background(settings: &Settings) -> Color {
        settings.palette.background()
    }

    fn ending(&self, _: &Settings) -> Ending {
        Ending::when(self.released >= self.wanted || self.branches.is_empty())
    }

    fn trace(&self, _: &Settings, trace: &mut Trace) {
        let (places, count) = (self.cluster.particles().iter().map(|particle| particle.at), self.branches.len());
        let middle = places.clone().sum::<Point>() / count.max(1) as f64;
        trace.put("particles", count);
        let spread: f64 = places.map(|at| (at - middle).dot(at - middle)).sum();
        trace.put("gyration", (spread / count.max(1) as f64).sqrt());
    }
}

impl Frost {
    fn plant(&mut self, seeds: &[Point], settings: &Settings, frame: &mut Frame) {
        let planted: Vec<Point> = seeds.iter().filter_map(|&at| Some(self.cluster.plant(at)?.at)).collect();
        self.branches.resize(self.cluster.particles().len(), (1, 0.0));
        let pen = settings.palette.ramp(0.0).stroke(0.6 * settings.weight);
        for line in planted.chunk_by(|one, next| one.distance(*next) < 1.5 * self.spacing) {
            frame.paper.polyline(&[&line[..1], line].concat(), pen);
        }
    }

    /// A new tip weighs on every particle down to its root. Each is drawn again, thicker, when its load has doubled.
    fn thicken(&mut self, tip: Particle, settings: &Settings, frame: &mut Frame) {
        self.branches.push((0, (self.released as f64 / settings.particles as f64).sqrt()));
        let (particles, mut child, mut here) = (self.cluster.particles(), self.branches.len() - 1, tip);
        while let Some(parent) = here.parent {
            let (load, tint) = &mut self.branches[child];
            *load += 1;
            if load.is_power_of_two() {
                let share = math::pow(4.0 * f64::from(*load) / settings.particles as f64, 0.3);
                let pen = settings.palette.ramp(*tint).stroke(settings.weight * share);
                frame.paper.line(particles[parent].at, here.at, pen);
            }
            (child, here) = (parent, particles[parent]);
        }
    }
}

/// As large as fits.
fn word(settings: &Settings, room: Bounds) -> Path {
    let letters = Text::new(&settings.text, 200.0).font(&settings.font).align(Align::Center).path(Point::default());
    let (from, to) = (letters.bounds(), room.fit(letters.bounds().size()));
    let scale = to.size().x / from.size().x;
    letters.transformed(Transform::IDENTITY.translate(to.min).scale(scale).translate(-from.min))
}
