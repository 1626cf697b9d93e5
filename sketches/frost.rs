//! Random walkers that stick where they touch.
//!
//! A walker from far away is likelier to meet a tip than to find its way into a hollow, so tips grow, and split. This
//! is diffusion-limited aggregation. A branch is drawn as thick as the number of particles that it carries.

mod branches;
mod shape;
mod word;

use wanderbook::kit::{MARGIN, margin};
use wanderbook::prelude::*;
use wanderbook::walk::Cluster;
use wanderbook::{Ending, Path, Result, Tool, Traits, math};

use self::word::Word;

choices! {
    enum Start { Centre = "centre", Ring = "ring", Word = "word", Clicks = "clicks" }
}

params! {
    pub struct Settings {
        /// What it grows from. Clicks add to any of them.
        start: Start = choice(Start::Centre).restarts().section("growth"),
        word: Word = group().section("growth").when("start", &["word"]),
        /// Whether walkers set out from anywhere on the page, and not from far away. The frost is thicker and more even.
        anywhere: bool = toggle(false).label("walk from anywhere"),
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
    letters: Path,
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
    const LIVE_KEYS: bool = true;
    const TOOLS: &[Tool] = &[Tool::left("plant")];
    const PRESETS: &[Preset] = &[
        Preset::new("wreath", "start = 'ring', particles = 90000, weight = 5, palette = 'moss'"),
        Preset::new(
            "word",
            "start = 'word', solid = true, fringe = 0.28, reach = 1.2, anywhere = true, particles = 60000, weight = 7, palette = '#0a1428, #1c3f86, #2f78c8, #6cc4ee, #f2fbff'",
        ),
        Preset::new("plot", "particles = 12000, palette = 'ink'"),
    ];

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        let room = frame.bounds.inset(settings.margin);
        let radius = room.size().x.min(room.size().y) / 2.0;
        // A lone cluster of N particles reaches about 0.9 N^(1/1.71) spacings.
        let spacing = radius / (0.9 * math::pow(settings.particles as f64, 1.0 / 1.71));
        let spacing = if settings.start == Start::Word { settings.word.reach * spacing } else { spacing };
        let letters = if settings.start == Start::Word { settings.word.outline(room) } else { Path::new() };
        let seeds = match settings.start {
            Start::Centre => vec![room.center()],
            Start::Ring => Path::circle(room.center(), 0.5 * radius).points(spacing),
            Start::Word => letters.points(spacing),
            Start::Clicks => Vec::new(),
        };
        let cluster = Cluster::new(room, spacing);
        let mut frost =
            Self { cluster, spacing, letters, branches: Vec::new(), released: 0, wanted: settings.particles };
        frost.plant(&seeds, settings, frame);
        frost
    }

    fn check(settings: &Settings) -> Result<()> {
        settings.word.font.check(&settings.word.text)
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        for (from, to, _) in frame.inputs.iter().filter_map(|input| input.stroke()) {
            self.plant(&[Path::polyline(&[from, to]).points(self.spacing), vec![to]].concat(), settings, frame);
            self.wanted = self.wanted.max(self.released + settings.particles / 4);
        }
        let due = frame.steps(settings.particles as f64 / settings.seconds.max(1.0 / 60.0));
        for _ in 0..due.min(self.wanted - self.released) * usize::from(!self.branches.is_empty()) {
            let from = match settings.start {
                _ if settings.anywhere => frame.bounds.at(frame.random.unit(), frame.random.unit()),
                Start::Ring if frame.random.chance(0.25) => frame.bounds.center(),
                _ => self.cluster.far_place(frame.random),
            };
            self.released += 1;
            if let Some(stuck) = self.cluster.walk_from(from, frame.random) {
                self.thicken(stuck, settings, frame);
                settings.voice.follow(stuck.at, frame);
            }
        }
    }

    fn draw(&self, settings: &Settings, stage: &mut Canvas) {
        settings.word.draw(&self.letters, settings.weight, settings.palette, stage);
    }

    fn background(settings: &Settings) -> Color {
        settings.palette.background()
    }

    fn ending(&self, _: &Settings) -> Ending {
        Ending::when(self.released >= self.wanted || self.branches.is_empty())
    }

    fn traits(&self, _: &Settings, traits: &mut Traits) {
        shape::traits(self.cluster.particles(), |index| self.branches[index].0, traits);
    }

    fn trace(&self, _: &Settings, trace: &mut Trace) {
        trace.put("particles", self.branches.len());
        trace.put("gyration", shape::gyration(self.cluster.particles()));
    }
}
