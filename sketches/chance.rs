//! Walkers whose hue is their probabilities.
//!
//! It began as a mistake: an if/else chain that rolls a fresh number at every branch. The chances 0.25, 0.5,
//! 0.75 and 1 look fair and are not, so the walker drifts. The direction of each walker's drift is its colour.

mod lesson;

use std::collections::BTreeMap;

use wanderbook::kit::{MARGIN, margin};
use wanderbook::prelude::*;
use wanderbook::sound::Scale;
use wanderbook::walk::{ChanceLaw, ChanceMode, Move};
use wanderbook::{Blend, Declared, Gradient, Path, Trail, Traits};

choices! {
    enum Edge { Wrap = "wrap", Bounce = "bounce", Respawn = "respawn" }
}

choices! {
    enum Colouring { Wheel = "wheel", Palette = "palette", Time = "time" }
}

params! {
    pub struct Settings {
        /// `cascade` tries each chance with a fresh roll; `thresholds` compares one roll with each; `weighted` makes them weights.
        mode: ChanceMode = choice(ChanceMode::Cascade).section("chances"),
        /// The chance of going right.
        right: f64 = chance(0.25, "right", "It goes right if the roll is below this."),
        /// Failing that, of going left.
        left: f64 = chance(1.0 / 3.0, "left", "Failing that, it goes left if the same roll is below this."),
        /// Failing that, of going down.
        down: f64 = chance(0.5, "down", "Failing that, it goes down if the same roll is below this."),
        /// Failing that, of going up.
        up: f64 = chance(1.0, "up", "Failing that, it goes up if the same roll is below this."),
        /// Whether the canvas shows the tree of chances, and how often each move has come up.
        lesson: bool = toggle(false).restarts(),
        /// How many walk.
        walkers: usize = number(1000, 1..=100_000).logarithmic().section("walkers"),
        /// How far each walker's chances differ from the sliders'.
        spread: f64 = number(0.14, 0.0..=1.0).slider(0.0..=0.5),
        /// Steps a second.
        speed: f64 = number(60.0, 0.0..=60_000.0).slider(0.0..=600.0),
        /// How long a step is.
        step: f64 = number(3.0, 0.1..=500.0).slider(1.0..=40.0),
        /// Seconds after which they all set out again; 0 is never.
        life: f64 = number(0.0, 0.0..=3600.0).slider(0.0..=10.0),
        /// The radius of the ring that they set out from, each on the side that it drifts to.
        ring: f64 = number(0.0, 0.0..=1000.0).slider(0.0..=400.0),
        /// How wide the line is.
        weight: f64 = number(2.3, 0.1..=200.0).slider(0.2..=12.0).in_format_1("1.2").section("look").label("line width"),
        /// How strong one step's mark is.
        opacity: f64 = number(0.35, 0.0..=1.0),
        /// How marks meet. With `add`, they glow where they gather.
        blend: Blend = choice(Blend::Normal),
        /// Whether a walker's steps make one even line, or overlap in beads.
        even: bool = toggle(true).in_format_1("false").label("even line").when("lag", &["0"]),
        /// How much of their strength marks lose each frame.
        fade: f64 = number(0.0, 0.0..=1.0).slider(0.0..=0.1).logarithmic(),
        /// What a walker does at the margin.
        edge: Edge = choice(Edge::Respawn).label("at the edge"),
        /// How far the line lags behind its walker, which rounds its corners into curves.
        lag: f64 = number(0.0, 0.0..=0.98),
        /// The radius of the light that each walker carries.
        lamp: f64 = number(0.0, 0.0..=200.0).slider(0.0..=60.0),
        /// What colour tells: the drift, on the hue wheel or on the palette, or when a step was taken.
        color: Colouring = choice(Colouring::Wheel).label("colour by"),
        /// The colours. With the wheel, only the background and how bright the hues are.
        palette: Palette = choice(Palette::Night),
        /// The room around the field.
        margin: f64 = margin(MARGIN / 2.0).when("lesson", &["false"]),
        voice: Voice = group().with("sound", "bell").with("volume", "0.35"),
    }
}

fn chance(default: f64, way: &str, as_threshold: &str) -> Declared<f64> {
    let as_weight = format!("The weight of going {way}. Its chance is its share of all four.");
    number(default, 0.0..=1.0).help_when("mode", "weighted", &as_weight).help_when("mode", "thresholds", as_threshold)
}

impl Settings {
    fn chances(&self) -> [f64; 4] {
        [self.right, self.left, self.down, self.up]
    }

    /// The colour of a drift in this direction.
    fn color_of(&self, degrees: f64, strength: f64) -> Color {
        match self.color {
            Colouring::Wheel => self.palette.hue(degrees, strength),
            Colouring::Palette | Colouring::Time => self.palette.cycle(degrees / 360.0),
        }
    }

    fn field(&self, canvas: Bounds) -> Bounds {
        if self.lesson { lesson::rooms(canvas)[1] } else { canvas.inset(self.margin) }
    }

    fn pen(&self, color: Color) -> Pen {
        color.alpha(self.opacity).stroke(self.weight).blend(self.blend)
    }

    fn law(&self, quirks: [f64; 4]) -> ChanceLaw {
        let sliders = self.chances();
        ChanceLaw::new(self.mode, std::array::from_fn(|at| (sliders[at] + self.spread * quirks[at]).clamp(0.0, 1.0)))
    }
}

/// A drift of this many steps a step has its full colour. Less is paler.
const VIVID_DRIFT: f64 = 0.07;
/// Colour by time runs through the palette and back in this many seconds.
const TIME_CYCLE: f64 = 20.0;
const MOST_LAMPS: usize = 400;
/// The walkers take turns to answer notes, in this many groups.
const GROUPS: usize = 8;

#[derive(Clone)]
struct Walker {
    at: Point,
    /// The line's end, and a place between that and the walker. Following in two stages leaves no corner.
    trail: Trail,
    lead: Point,
    /// Each part is 1, or −1 once it has bounced off that way.
    mirror: Point,
    /// How its four chances differ from the sliders', each from −1 to 1.
    quirks: [f64; 4],
    law: ChanceLaw,
    color: Color,
    pen: Pen,
}

impl Walker {
    fn new(at: Point, quirks: [f64; 4], settings: &Settings) -> Self {
        let law = settings.law(quirks);
        let color = settings.color_of(law.hue(), 0.45 + law.drift().length() / VIVID_DRIFT);
        Self {
            at,
            trail: Trail::new(at),
            lead: at,
            mirror: point(1.0, 1.0),
            quirks,
            law,
            color,
            pen: settings.pen(color),
        }
    }

    fn jump(&mut self, to: Point) {
        (self.at, self.lead, self.trail) = (to, to, Trail::new(to));
    }

    fn set_out(&mut self, home: Point, field: Bounds, settings: &Settings) {
        let on_ring = home + Point::from_angle(self.law.hue().to_radians()) * settings.ring;
        self.jump(if settings.ring > 0.0 { field.clamp(on_ring) } else { home });
    }

    #[inline]
    fn walk(&mut self, to: Point, settings: &Settings, paper: &Canvas) {
        let from = std::mem::replace(&mut self.at, to);
        if settings.lag > 0.0 {
            // Several short pieces to a step, since a curve is no smoother than its pieces.
            for _ in 0..3 {
                self.lead = self.lead.lerp(to, (1.0 - settings.lag) / 3.0);
                self.trail.line_to(paper, self.trail.at().lerp(self.lead, (1.0 - settings.lag) / 3.0), self.pen);
            }
        } else if settings.even {
            self.lead = to;
            self.trail.line_to(paper, to, self.pen);
        } else if to != from {
            paper.line(from, to, self.pen);
            self.jump(to);
        }
    }

    /// Deals with a `step` that would leave the `field`.
    fn meet_edge(&mut self, step: Point, field: Bounds, home: Point, settings: &Settings) {
        match settings.edge {
            Edge::Respawn => self.set_out(home, field, settings),
            Edge::Bounce if step.x != 0.0 => self.mirror.x = -self.mirror.x,
            Edge::Bounce => self.mirror.y = -self.mirror.y,
            // Going back by whole steps keeps it on the same lattice.
            Edge::Wrap => {
                let (at, far_side) = (self.at, field.clamp(self.at - step * 1e9));
                self.jump(field.clamp(at - step * (at.distance(far_side) / step.length()).floor()));
            }
        }
    }
}

#[derive(Clone)]
pub struct Chance {
    walkers: Vec<Walker>,
    /// Where walkers are released.
    home: Point,
    /// How many notes have been played.
    notes: usize,
    /// The box round everywhere that they have been.
    reach: Bounds,
    /// How often each move has come up: in all, and since the parameters last changed.
    moves: [u64; 5],
    moves_before_change: [u64; 5],
    /// The mean of all the walkers' odds.
    expected: [f64; 5],
}

impl Sketch for Chance {
    type Params = Settings;
    const NAME: &str = "chance";
    const ABOUT: &str = "Walkers whose hue is their probabilities.";
    const CONTROLS: &str = "Click to release the walkers there. Move up and down for the pitch.";
    const LIVE_KEYS: bool = true;
    const PRESETS: &[Preset] = &[
        Preset::new(
            "single",
            "walkers = 1, spread = 0, speed = 2400, step = 18, weight = 13, opacity = 0.17, blend = 'multiply', edge = 'bounce', color = 'time', palette = 'riso', margin = 72",
        ),
        Preset::new("mistake", "right = 0.25, left = 0.5, down = 0.75, up = 1, step = 2"),
        Preset::new(
            "dandelion",
            "mode = 'weighted', right = 0.5, left = 0.5, down = 0.5, up = 0.5, walkers = 2500, spread = 0.36, step = 2, weight = 1.3, opacity = 0.35, palette = 'ink'",
        ),
        Preset::new("lesson", "lesson = true, right = 0.25, left = 0.5, down = 0.75, up = 1, spread = 0, walkers = 60, step = 5, speed = 30, weight = 3, opacity = 0.5, fade = 0.002, palette = 'ink'"),
        Preset::new(
            "carousel",
            "mode = 'weighted', walkers = 100, spread = 0.11, speed = 400, step = 2.55, life = 1, lag = 0.95, weight = 1.9, opacity = 0.8, fade = 0.0004, color = 'palette', palette = 'riso'",
        )
        .moving("right = 'sine 0..1 2.5s', down = 'sine 0..1 2.5s +0.625s', left = 'sine 0..1 2.5s +1.25s', up = 'sine 0..1 2.5s +1.875s'"),
        Preset::new(
            "glow",
            "mode = 'weighted', right = 0.5, left = 0.5, down = 0.5, up = 0.5, walkers = 2500, spread = 0.4, ring = 180, step = 1.5, lag = 0.6, weight = 1.6, opacity = 0.2, blend = 'add', fade = 0.0005, color = 'palette', palette = '#0d0a1c, #ffa030, #ff5a2d, #e02d7a, #7a3be2, #2e7bff'",
        ),
        Preset::new(
            "fireflies",
            "walkers = 130, spread = 0.3, speed = 40, step = 17, lag = 0.7, weight = 2, opacity = 0.8, fade = 0.016, lamp = 34, edge = 'bounce', color = 'palette', palette = '#0a1618, #fff3b0, #ffc14d, #c4e85c, #4fd1a5'",
        ),
        Preset::new(
            "sparks",
            "mode = 'weighted', right = 0.5, left = 0.5, down = 0.5, up = 0.5, walkers = 320, spread = 0.45, speed = 120, ring = 90, lag = 0.9, opacity = 0.85, fade = 0.018, color = 'palette', palette = '#06141c, #d8fff0, #3fe0c0, #2a9df4, #ffd166, #ff6b6b'",
        )
        .moving("step = 'bass 2.5..15', lamp = 'bass 11..32', weight = 'treble 1.8..4'"),
    ];

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        let home = if settings.lesson { settings.field(frame.bounds) } else { frame.bounds }.center();
        Self {
            walkers: Vec::new(),
            home,
            notes: 0,
            reach: Bounds::holding([home]),
            moves: [0; 5],
            moves_before_change: [0; 5],
            expected: [0.0; 5],
        }
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        let field = settings.field(frame.bounds);
        self.follow_settings(settings, frame);
        for input in frame.inputs {
            if let Input::Press(at, Button::Left) = *input {
                self.home = field.clamp(at);
                for walker in &mut self.walkers {
                    *walker = Walker::new(self.home, walker.quirks, settings);
                    walker.set_out(self.home, field, settings);
                }
            } else if let Input::Note(pitch, strength) = *input {
                // Low notes are on the left, as on a piano, and soft ones at the foot.
                let height = Scale::height_of(pitch);
                self.release_group(field.at(0.1 + 0.8 * height, 0.9 - 0.7 * strength), field, settings);
                frame.play(settings.voice.note(height).louder(2.0 * strength));
            }
        }
        if settings.life > 0.0 && frame.number.is_multiple_of((60.0 * settings.life).round().max(1.0) as u64) {
            self.walkers.iter_mut().for_each(|walker| walker.set_out(self.home, field, settings));
        }
        frame.paper.fade(settings.fade);
        if settings.color == Colouring::Time {
            let color = settings.palette.cycle(frame.seconds() / TIME_CYCLE);
            self.walkers.iter_mut().for_each(|walker| (walker.color, walker.pen) = (color, settings.pen(color)));
        }

        for _ in 0..frame.steps(settings.speed) {
            for walker in &mut self.walkers {
                let choice = walker.law.roll(frame.random);
                self.moves[choice as usize] += 1;
                let step =
                    point(choice.offset().x * walker.mirror.x, choice.offset().y * walker.mirror.y) * settings.step;
                if field.contains(walker.at + step) {
                    walker.walk(walker.at + step, settings, &frame.paper);
                } else {
                    walker.meet_edge(step, field, self.home, settings);
                }
            }
            settings.voice.follow(self.walkers[0].at, frame);
        }
        let places = self.walkers.iter().map(|walker| walker.at);
        self.reach = Bounds::holding(places.chain([self.reach.min, self.reach.max]));
    }

    fn draw(&self, settings: &Settings, stage: &mut Canvas) {
        if settings.lesson {
            lesson::draw(settings, self.seen(), self.expected, stage);
        }
        for walker in self.walkers.iter().take(MOST_LAMPS).filter(|_| settings.lamp > 0.0) {
            let (at, color) = (walker.trail.at(), walker.color);
            let glow = Gradient::radial(at, settings.lamp, &[color.alpha(0.8), color.alpha(0.0)])
                .with_stop(0.35, color.alpha(0.22));
            stage.path(&Path::circle(at, settings.lamp), glow.through(Color::WHITE.fill().unplotted()));
            stage.circle(at, 0.14 * settings.lamp, color.mix(settings.palette.ink(), 0.7).fill());
        }
    }

    fn background(settings: &Settings) -> Color {
        settings.palette.background()
    }

    fn readouts(&self, settings: &Settings, readouts: &mut Readouts) {
        let (seen, [right, left, down, up, _]) = (self.seen(), self.expected);
        readouts.bars("moves", (0..5).map(|at| (Move::NAMES[at], seen[at], self.expected[at])));
        // The root lets a slight drift show.
        let drift = point(right - left, down - up);
        readouts.wheel(
            "drift",
            |degrees| settings.color_of(degrees, 1.0),
            drift.with_length((2.0 * drift.length()).sqrt()),
        );
    }

    fn traits(&self, _: &Settings, traits: &mut Traits) {
        let (up, down) = (self.home.y - self.reach.min.y, self.reach.max.y - self.home.y);
        let shape = self.reach.size().y / self.reach.size().x.max(1.0);
        traits.put(
            "shape",
            match shape {
                ..0.78 => "flat",
                ..0.84 => "oval",
                _ => "round",
            },
        );
        traits.put(
            "spike",
            match up - down {
                ..-30.0 => "down",
                ..30.0 => "even",
                _ => "up",
            },
        );
    }

    fn trace(&self, settings: &Settings, trace: &mut Trace) {
        trace.put("moves", Move::NAMES.iter().zip(self.moves).collect::<BTreeMap<_, _>>());
        trace.put("hue", settings.law([0.0; 4]).hue());
        trace.put("expected", Move::NAMES.iter().zip(self.expected).collect::<BTreeMap<_, _>>());
    }
}

impl Chance {
    fn release_group(&mut self, at: Point, field: Bounds, settings: &Settings) {
        let first = self.notes % GROUPS.min(self.walkers.len());
        self.notes += 1;
        for walker in self.walkers.iter_mut().skip(first).step_by(GROUPS) {
            walker.set_out(at, field, settings);
        }
    }

    /// Each move's share since the parameters last changed.
    fn seen(&self) -> [f64; 5] {
        let counts: [f64; 5] = std::array::from_fn(|at| (self.moves[at] - self.moves_before_change[at]) as f64);
        counts.map(|count| count / counts.iter().sum::<f64>().max(1.0))
    }

    fn follow_settings(&mut self, settings: &Settings, frame: &mut Frame) {
        if frame.params_changed {
            self.moves_before_change = self.moves;
            for walker in &mut self.walkers {
                let mirror = if settings.edge == Edge::Bounce { walker.mirror } else { point(1.0, 1.0) };
                *walker = Walker {
                    mirror,
                    trail: walker.trail,
                    lead: walker.lead,
                    ..Walker::new(walker.at, walker.quirks, settings)
                };
            }
        }
        self.walkers.resize_with(settings.walkers, || {
            let mut walker = Walker::new(self.home, std::array::from_fn(|_| frame.random.between(-1.0, 1.0)), settings);
            walker.set_out(self.home, settings.field(frame.bounds), settings);
            walker
        });
        if frame.params_changed || self.expected == [0.0; 5] {
            let mean = |at: usize| {
                self.walkers.iter().map(|walker| walker.law.probability(Move::ALL[at])).sum::<f64>()
                    / self.walkers.len() as f64
            };
            self.expected = std::array::from_fn(mean);
        }
    }
}
