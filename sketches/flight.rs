//! The other classic walkers, off the grid.
//!
//! Gaussian steps make a cloud. A Lévy flight potters about and then leaps, as foraging animals do. And
//! walkers that steer by a field of noise comb themselves into strands.

use std::f64::consts::{FRAC_PI_2, PI};

use wanderbook::kit::{MARGIN, margin};
use wanderbook::math::Noise;
use wanderbook::prelude::*;
use wanderbook::walk::{gaussian_step, levy_step, noise_step};
use wanderbook::{Blend, Gradient, Path, Tool, Trail, Traits};

choices! {
    enum Walk { Gaussian = "gaussian", Levy = "levy", Noise = "noise" }
}

choices! {
    enum Start { Anywhere = "anywhere", Ring = "ring", Centre = "centre", Top = "top", Left = "left", Head = "head" }
}

choices! {
    enum Course { Across = "across", Down = "down", Outward = "outward", Tail = "tail" }
}

params! {
    pub struct Settings {
        /// How a step is chosen.
        walk: Walk = choice(Walk::Noise).section("walkers"),
        /// How many walk.
        walkers: usize = number(700, 1..=100_000).logarithmic(),
        /// Steps a second.
        speed: f64 = number(60.0, 0.0..=60_000.0).slider(0.0..=600.0),
        /// A step's length: typical if Gaussian, the least for Lévy.
        step: f64 = number(3.0, 0.01..=500.0).slider(0.2..=30.0).logarithmic(),
        /// For Lévy: the tail's exponent. The lower, the more leaps.
        alpha: f64 = number(1.4, 0.2..=4.0).when("walk", &["levy"]).label("tail exponent"),
        /// For Lévy: a step this many times the least is drawn as an arc, from a dot that shows how long it stayed; 0 for none.
        leap: f64 = number(0.0, 0.0..=1000.0).slider(0.0..=60.0).when("walk", &["levy"]),
        /// For noise: how far apart its hills are.
        swell: f64 = number(380.0, 5.0..=5000.0).slider(60.0..=900.0).when("walk", &["noise"]).label("hill size"),
        /// For noise: how many full turns there are from a valley to a peak.
        turns: f64 = number(1.1, 0.0..=10.0).slider(0.0..=3.0).when("walk", &["noise"]),
        /// For noise: the way that they go where it is level. A `tail` streams away from a comet's `head`.
        course: Course = choice(Course::Across).when("walk", &["noise"]),
        /// The pull towards the pointer, as a share of a step; below 0 it pushes.
        attraction: f64 = number(0.15, -2.0..=2.0),
        /// Where walkers begin, and begin again when they leave the page.
        start: Start = choice(Start::Anywhere),
        /// The mean steps before a walker begins again anyway; 0 is never.
        life: f64 = number(160.0, 0.0..=1_000_000.0).slider(0.0..=2000.0),
        /// How wide the line is.
        weight: f64 = number(1.0, 0.1..=200.0).slider(0.2..=8.0).section("look").label("line width"),
        /// The height of a ray of light that rises from each step, in place of the line; 0 for none.
        rays: f64 = number(0.0, 0.0..=2000.0).slider(0.0..=600.0),
        /// How strong one step's mark is.
        opacity: f64 = number(0.22, 0.0..=1.0),
        /// How marks meet. With `add`, they glow where they gather.
        blend: Blend = choice(Blend::Normal),
        /// Whether a walker's steps make one even line, or overlap in beads.
        even: bool = toggle(true).in_format_1("false").label("even line"),
        /// How much of their strength marks lose each frame.
        fade: f64 = number(0.001, 0.0..=1.0).slider(0.0..=0.1).logarithmic(),
        /// The colours.
        palette: Palette = choice(Palette::Night),
        /// The room around the field.
        margin: f64 = margin(MARGIN),
        voice: Voice = group().with("sound", "breath").with("volume", "0.35"),
    }
}

/// The radius of a comet's head.
const HEAD: f64 = 26.0;
/// Rays reach their full strength over this distance.
const SOFT_EDGE: f64 = 130.0;

#[derive(Clone)]
struct Walker {
    trail: Trail,
    /// Its place on the palette.
    tint: f64,
    last_step: Point,
    /// The sum and the number of its places since it last leapt.
    stay: (Point, f64),
}

impl Walker {
    fn leap(&mut self, to: Point, settings: &Settings, paper: &Canvas) {
        let (from, color, (sum, steps)) =
            (self.trail.at(), settings.palette.ramp(self.tint), std::mem::take(&mut self.stay));
        if steps > 0.0 {
            let pen = color
                .alpha(0.2 * settings.opacity)
                .fill()
                .outlined(color.alpha(0.6 * settings.opacity), 0.6 * settings.weight);
            paper.circle(sum / steps, 1.5 * settings.step * steps.sqrt(), pen.blend(settings.blend));
        }
        let arc = Path::new().move_to(from).quadratic_to(from.lerp(to, 0.5) + (to - from).sideways() * 0.25, to);
        paper.path(&arc, color.alpha(0.45 * settings.opacity).stroke(0.7 * settings.weight).blend(settings.blend));
        self.trail = Trail::new(to);
    }
}

#[derive(Clone)]
pub struct Flight {
    walkers: Vec<Walker>,
    noise: Noise,
    field: Bounds,
    /// Where the user last clicked.
    home: Option<Point>,
}

impl Sketch for Flight {
    type Params = Settings;
    const NAME: &str = "flight";
    const ABOUT: &str = "Gaussian steps, Lévy flights and noise fields.";
    const CONTROLS: &str = "The pointer attracts them. Click to have them start there; right-click to undo that.";
    const LIVE_KEYS: bool = true;
    const TOOLS: &[Tool] = &[Tool::pointer("attract"), Tool::right("undo the start")];
    const PRESETS: &[Preset] = &[
        Preset::new(
            "levy",
            "walk = 'levy', walkers = 14, speed = 240, step = 1.3, alpha = 1.25, leap = 36, life = 0, opacity = 0.85, fade = 0, palette = 'riso'",
        ),
        Preset::new(
            "halo",
            "walk = 'gaussian', walkers = 900, step = 4, start = 'ring', life = 220, opacity = 0.14, weight = 0.8, fade = 0, palette = 'ember'",
        ),
        Preset::new(
            "tresses",
            "start = 'top', course = 'down', walkers = 560, swell = 140, turns = 0.2, step = 4, life = 300, weight = 0.9, opacity = 0.35, fade = 0, palette = 'ink'",
        ),
        Preset::new(
            "breathing",
            "course = 'outward', walkers = 1000, swell = 190, step = 4, life = 60, weight = 1.8, opacity = 0.95, fade = 0.007, palette = 'ember'",
        )
        .moving("turns = 'sine 0.1..0.7 10s'"),
        Preset::new(
            "aurora",
            "start = 'left', rays = 420, walkers = 1, speed = 320, swell = 230, turns = 0.28, step = 2.9, life = 0, weight = 3, opacity = 0.65, fade = 0.0015, palette = '#070d1c, #7dffa8, #19e08f, #1fa8c9, #8a4fe0, #f04fa0'",
        ),
        Preset::new(
            "comet",
            "start = 'head', course = 'tail', walkers = 600, swell = 170, turns = 0.08, step = 4, life = 80, opacity = 0.16, blend = 'add', fade = 0.003, palette = '#0b1030, #fff0c8, #ffb45a, #e8607a, #5a6be8, #2fb0e8'",
        ),
        Preset::new(
            "pulse",
            "start = 'ring', course = 'outward', walkers = 1800, swell = 150, life = 50, blend = 'add', fade = 0.022, palette = '#0b0a1e, #ffe2a8, #ff8a4c, #f0407a, #8a4fe0, #38b6ff'",
        )
        .moving("step = 'bass 1..9', weight = 'bass 0.7..3.2', opacity = 'treble 0.4..0.7', turns = 'sine 0.05..0.26 8bars'"),
    ];

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        Self {
            walkers: Vec::new(),
            noise: Noise::new(frame.random),
            field: frame.bounds.inset(settings.margin),
            home: None,
        }
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        let mut walkers = std::mem::take(&mut self.walkers);
        for input in frame.inputs {
            if let Input::Press(at, button) = *input {
                self.home = (button == Button::Left).then_some(at);
                walkers.clear();
            }
        }
        walkers.resize_with(settings.walkers, || self.release(settings, frame.random));
        frame.paper.fade(settings.fade);

        for _ in 0..frame.steps(settings.speed) {
            for walker in &mut walkers {
                let at = walker.trail.at();
                let step = match settings.walk {
                    Walk::Gaussian => gaussian_step(frame.random),
                    Walk::Levy => levy_step(settings.alpha, frame.random),
                    Walk::Noise => self.steered(at, settings),
                };
                let pull =
                    frame.pointer.and_then(|pointer| (pointer - at).unit()).unwrap_or_default() * settings.attraction;
                walker.last_step = (step + pull) * settings.step;
                let next = at + walker.last_step;
                if self.field.contains(next) && (settings.life == 0.0 || !frame.random.chance(1.0 / settings.life)) {
                    let pen = settings.palette.ramp(walker.tint).alpha(settings.opacity).stroke(settings.weight);
                    walker.stay = (walker.stay.0 + at, walker.stay.1 + 1.0);
                    if settings.rays > 0.0 {
                        walker.trail = Trail::new(next);
                        self.draw_ray(walker, settings, &frame.paper);
                    } else if settings.walk == Walk::Levy && settings.leap > 0.0 && step.length() > settings.leap {
                        walker.leap(next, settings, &frame.paper);
                    } else if settings.even {
                        walker.trail.line_to(&frame.paper, next, pen.blend(settings.blend));
                    } else {
                        frame.paper.line(at, next, pen.blend(settings.blend));
                        walker.trail = Trail::new(next);
                    }
                } else {
                    *walker = Walker { last_step: walker.last_step, ..self.release(settings, frame.random) };
                }
            }
            settings.voice.follow(walkers[0].trail.at(), frame);
        }
        self.walkers = walkers;
    }

    fn background(settings: &Settings) -> Color {
        settings.palette.background()
    }

    fn traits(&self, _: &Settings, traits: &mut Traits) {
        let count = self.walkers.len() as f64;
        let drift = self.walkers.iter().filter_map(|walker| walker.last_step.unit()).sum::<Point>() / count;
        let tint = self.walkers.iter().map(|walker| walker.tint).sum::<f64>() / count;
        traits.put(
            "drift",
            match drift.y {
                ..-0.08 => "rising",
                ..0.08 => "level",
                _ => "falling",
            },
        );
        traits.put(
            "current",
            match drift.length() {
                ..0.33 => "swirling",
                ..0.5 => "winding",
                _ => "steady",
            },
        );
        traits.put(
            "colours",
            match tint {
                ..0.47 => "early",
                ..0.54 => "mixed",
                _ => "late",
            },
        );
    }

    fn trace(&self, _: &Settings, trace: &mut Trace) {
        trace.put("at", self.walkers[0].trail.at());
        trace.put("step", self.walkers[0].last_step);
    }
}

impl Flight {
    /// The way that a comet's tail points: near one of the diagonals, where it has most room.
    fn wind(&self) -> Point {
        let [corner, aside] = [point(5.3, 41.7), point(23.6, 8.2)].map(|place| self.noise.at(place));
        Point::from_angle(FRAC_PI_2 * ((1000.0 * corner).floor() + 0.5) + 0.4 * aside)
    }

    fn head(&self) -> Point {
        let radius = 0.42 * self.field.size().x.min(self.field.size().y);
        self.home.unwrap_or(self.field.center() - self.wind() * radius)
    }

    /// A step along the course, turned aside by the noise.
    fn steered(&self, at: Point, settings: &Settings) -> Point {
        let step = noise_step(&self.noise, at / settings.swell, settings.turns);
        let course = match settings.course {
            Course::Across => return step,
            Course::Down => point(0.0, 1.0),
            Course::Outward => at - self.home.unwrap_or(self.field.center()),
            // The head blows them outwards, and the wind wins as they get further from it.
            Course::Tail => {
                let away = at - self.head();
                self.wind() + away.with_length(0.2 + 2.2 * HEAD / (HEAD + away.length()))
            }
        };
        step.rotate(course.angle())
    }

    /// It runs up through the palette as it fades. Neighbours are of like heights, which makes folds.
    fn draw_ray(&self, walker: &Walker, settings: &Settings, paper: &Canvas) {
        let (foot, tint) = (walker.trail.at(), walker.tint);
        let height = settings.rays * (0.75 + self.noise.at(point(foot.x / 45.0, foot.y / 300.0))).max(0.1);
        let top = self.field.clamp(foot - point(0.0, height));
        // A curtain comes out of nothing, and dies away before the margin.
        let room = (foot.x - self.field.min.x)
            .min(self.field.max.x - foot.x)
            .min(0.5 * (foot.y - top.y))
            .min(2.0 * (self.field.max.y - foot.y));
        let opacity = settings.opacity * (room.min(walker.stay.1 * settings.step) / SOFT_EDGE).min(1.0);
        if opacity <= 0.0 {
            return;
        }
        let colors = [(0.0, 1.0), (0.25, 0.5), (0.6, 0.25), (1.0, 0.0)]
            .map(|(along, strength)| settings.palette.ramp(along + 0.4 * (tint - 0.5)).alpha(strength * opacity));
        let pen = Color::WHITE.stroke(settings.weight).blend(settings.blend);
        paper.path(&Path::polyline(&[foot, top]), Gradient::linear(foot, top, &colors).through(pen));
    }

    fn release(&self, settings: &Settings, random: &mut Random) -> Walker {
        let (middle, radius) = (self.field.center(), 0.3 * self.field.size().x.min(self.field.size().y));
        let at = self.field.clamp(match (self.home, settings.start) {
            (Some(home), _) => home + gaussian_step(random) * radius / 8.0,
            (None, Start::Anywhere) => self.field.at(random.unit(), random.unit()),
            (None, Start::Ring) => middle + random.direction() * radius,
            (None, Start::Centre) => middle,
            (None, Start::Top) => self.field.at(random.unit(), 0.0),
            (None, Start::Left) => self.field.at(0.0, random.unit()),
            (None, Start::Head) => self.head() + gaussian_step(random) * 0.4 * HEAD,
        });
        // Neighbours get like colours, so that strands keep theirs as they merge.
        let tint = 0.5 + 1.1 * self.noise.at(at / 420.0 + point(31.3, 17.7)) + 0.12 * random.gaussian();
        // In a comet, those that set out downwind make the tail's core, and the rest its skirts.
        let upwind = || (at - self.head()).angle_to(self.wind()).abs() / PI;
        let tint = if settings.start == Start::Head { upwind() } else { tint };
        Walker { trail: Trail::new(at), tint, last_step: Point::default(), stay: Default::default() }
    }
}
