//! The Nibbles worm, free of the grid.
//!
//! To find the fruit it grows a random tree of the ways that its head could go. On each branch, the branch
//! itself is the body, and so an obstacle. It takes a route only if there is a way on after the meal.

use wanderbook::internals::RADIUS;
use wanderbook::internals::level::Level;
use wanderbook::internals::pilot::{Pilot, Tactics};
use wanderbook::internals::world::{FRUITS_IN_A_LEVEL, Happening, World};
use wanderbook::kit::{Apple, MARGIN, Mood, Ripples, SnakeFigure, compass, draw_caption, margin};
use wanderbook::prelude::*;
use wanderbook::{Path, Tool, Traits};

choices! {
    enum Driver { Rrt = "rrt", Human = "human" }
}

params! {
    pub struct Settings {
        /// The level to start on, or a level file.
        level: Level = file("1").restarts().section("play"),
        /// Who steers: the planner, or your pointer.
        agent: Driver = choice(Driver::Rrt).label("player"),
        /// Steps a second.
        speed: f64 = number(18.0, 0.0..=6000.0).slider(0.0..=120.0),
        /// How many points the worm starts a level with.
        length: usize = number(14, 2..=2000).slider(2..=120).restarts(),
        /// How many it gains with each fruit.
        growth: usize = number(4, 0..=200).slider(0..=20),
        /// The share of the tree's growth that heads for the fruit.
        goal_bias: f64 = number(Tactics::USUAL.goal_bias, 0.0..=1.0).section("planner").when("agent", &["rrt"]),
        /// The most degrees that it turns in one step.
        turn: f64 = number(Tactics::USUAL.turn, 10.0..=120.0),
        /// How closely it follows the walls, to leave room for the way back.
        hug: f64 = number(Tactics::USUAL.hug, 0.0..=1.0).when("agent", &["rrt"]),
        /// How hard it searches for a route: the points that it may try for each step.
        budget: usize = number(Tactics::USUAL.budget, 1..=20_000).slider(20..=3000).logarithmic().when("agent", &["rrt"]),
        /// Whether it finds its way round walls, smooths its route, and makes sure of a way on.
        foresight: bool = toggle(true).when("agent", &["rrt"]),
        /// How much of an old tree still shows when a new one begins.
        ghosts: f64 = number(0.35, 0.0..=1.0).section("look").when("agent", &["rrt"]),
        /// The colours.
        palette: Palette = choice(Palette::Night),
        /// The room around the field.
        margin: f64 = margin(MARGIN),
        voice: Voice = group().with("sound", "bell"),
    }
}

impl Settings {
    fn tactics(&self) -> Tactics {
        Tactics {
            goal_bias: self.goal_bias,
            turn: self.turn,
            hug: self.hug,
            budget: self.budget,
            foresight: self.foresight,
        }
    }
}

const HEAD: Color = Color::hex(0xf0483e);
const FRUIT: Color = Color::hex(0x4cc95a);
const FRAMES_TRAPPED: u64 = 60;
/// The corners of a drawn obstacle are at least this many segments apart.
const CORNER_SPACING: f64 = 1.2;

#[derive(Clone)]
pub struct Worm {
    world: World,
    pilot: Pilot,
    /// Apart from the planner's, so that thinking never moves a fruit.
    fruit_random: Random,
    steered_by: (Driver, Tactics),
    room: Bounds,
    cleared: u64,
    failed: u64,
    /// Frames for which it has been trapped.
    trapped: Option<u64>,
    /// The search whose tree is on the paper, and how many of its nodes are.
    drawn: (u64, usize),
    vacated: Option<Point>,
    glide: f64,
    fruit_age: u64,
    ripples: Ripples,
    /// The obstacle that the user is drawing, whether by dragging, and why the last was refused.
    outline: Vec<Point>,
    dragged: bool,
    complaint: Option<String>,
}

impl Sketch for Worm {
    type Params = Settings;
    const NAME: &str = "worm";
    const ABOUT: &str = "A worm steered among polygons by a random tree.";
    const CONTROLS: &str = "Click to move the fruit. Right-drag round a new obstacle, or right-click its corners and press Enter. Backspace removes one.";
    const LIVE_KEYS: bool = true;
    const KEEPSAKE: Option<&str> = Some("level.toml");
    const TOOLS: &[Tool] = &[
        Tool::pointer("point"),
        Tool::right("obstacle"),
        Tool::key("close it", Key::Enter),
        Tool::key("undo", Key::Backspace),
    ];
    const PRESETS: &[Preset] = &[
        Preset::new("coral", "level = 4, budget = 900, goal_bias = 0.02, hug = 0, ghosts = 0, palette = 'ember'"),
        Preset::new("etching", "level = 3, budget = 600, goal_bias = 0.03, hug = 0, ghosts = 0, palette = 'ink'"),
        Preset::new("long", "level = 8, length = 60, speed = 30, palette = 'lagoon'"),
    ];

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        let mut fruit_random = frame.random.fork();
        Self {
            world: World::new(settings.level.clone(), settings.length, settings.growth, &mut fruit_random),
            pilot: Pilot::new(settings.tactics()),
            fruit_random,
            steered_by: (settings.agent, settings.tactics()),
            room: frame.bounds.inset(settings.margin),
            cleared: 0,
            failed: 0,
            trapped: None,
            drawn: (0, 0),
            vacated: None,
            glide: 1.0,
            fruit_age: 0,
            ripples: Ripples::default(),
            outline: Vec::new(),
            dragged: false,
            complaint: None,
        }
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        self.fruit_age += 1;
        self.ripples.spread();
        self.world.growth = settings.growth;
        match std::mem::replace(&mut self.steered_by, (settings.agent, settings.tactics())) {
            (driver, _) if driver != settings.agent => self.pilot = Pilot::new(settings.tactics()),
            (_, tactics) if tactics != settings.tactics() => self.pilot.reconsider(settings.tactics()),
            _ => {}
        }
        frame.inputs.iter().for_each(|&input| self.listen(input, settings, frame));
        self.trapped = self.trapped.map(|frames| frames + 1);
        if self.trapped >= Some(FRAMES_TRAPPED) {
            self.failed += 1;
            return self.begin(self.world.level.clone(), settings, frame);
        }
        for _ in 0..frame.steps(settings.speed) {
            self.step(settings, frame);
        }
        if settings.agent == Driver::Rrt && self.trapped.is_none() {
            self.pilot.think(&self.world, frame.between_steps(), frame.random);
            self.draw_new_branches(settings, frame);
        }
        self.glide = if self.trapped.is_some() { 1.0 } else { frame.glide() };
    }

    fn draw(&self, settings: &Settings, stage: &mut Canvas) {
        let (palette, unit, field) = (settings.palette, self.unit(), self.field());
        let placed =
            |points: &mut dyn Iterator<Item = &Point>| points.map(|&at| self.on_canvas(at)).collect::<Vec<_>>();
        let obstacles: Vec<_> =
            self.world.level.obstacles.iter().map(|obstacle| placed(&mut obstacle.iter())).collect();
        let edge = palette.background().mix(palette.ink(), 0.5);
        // Outlines go under the fills, which hides them where obstacles overlap.
        let inside = stage.clip(&Path::rect(field));
        obstacles.iter().for_each(|obstacle| inside.polygon(obstacle, edge.stroke(3.0)));
        obstacles.iter().for_each(|obstacle| {
            inside.polygon(obstacle, palette.background().mix(palette.ink(), 0.09).fill().unplotted())
        });
        stage.rect(field, edge.stroke(1.5));
        stage.polyline(&placed(&mut self.outline.iter()), palette.accent().stroke(2.0).guide());
        self.outline
            .iter()
            .for_each(|&corner| stage.circle(self.on_canvas(corner), 3.0, palette.accent().fill().guide()));

        stage.polyline(
            &placed(&mut [self.world.head()].iter().chain(self.pilot.route())),
            palette.ink().alpha(0.9).stroke(2.4),
        );
        Apple::new(palette, 0.6 * unit).color(FRUIT).age(self.fruit_age).draw(stage, self.on_canvas(self.world.fruit));
        self.ripples.draw(stage, 2.0 * unit, FRUIT);
        let joints = placed(&mut self.world.body.iter().rev().chain(&self.vacated));
        let tail = (joints.len() - 1) as f64 - if self.vacated.is_some() { self.glide } else { 0.0 };
        let mood = if self.trapped.is_some() { Mood::Still } else { Mood::Lively };
        SnakeFigure::new(palette, 2.0 * RADIUS * unit).mood(mood).head(HEAD).draw_between(
            stage,
            &joints,
            1.0 - self.glide,
            tail,
        );

        let level = Some(self.world.level.number)
            .filter(|&number| number > 0)
            .map_or("your level".into(), |number| format!("level {number}"));
        let standing = format!("{level}  ·  {} of {FRUITS_IN_A_LEVEL}", self.world.eaten);
        draw_caption(
            stage,
            self.trapped.map(|_| "trapped").or(self.complaint.as_deref()).unwrap_or(&standing),
            palette,
        );
    }

    fn background(settings: &Settings) -> Color {
        settings.palette.background()
    }

    fn readouts(&self, _: &Settings, readouts: &mut Readouts) {
        readouts.text("levels", format!("{} cleared, {} failed", self.cleared, self.failed));
        readouts.text("tree", format!("{} nodes", self.pilot.tree().len()));
    }

    fn traits(&self, _: &Settings, traits: &mut Traits) {
        let body = &self.world.body;
        // A segment is 1 long, so this is 1 for a straight worm.
        let span = self.world.head().distance(body[0]) / (body.len() - 1).max(1) as f64;
        traits.put("eaten", self.world.eaten);
        traits.put(
            "pose",
            match span {
                ..0.5 => "curled",
                ..0.8 => "bent",
                _ => "straight",
            },
        );
        traits.put("fruit", compass(self.on_canvas(self.world.fruit) - self.field().center()));
    }

    fn trace(&self, _: &Settings, trace: &mut Trace) {
        trace.put("body", Vec::from_iter(self.world.body.iter().rev()));
        trace.put("radius", RADIUS);
        trace.put("fruit", self.world.fruit);
        trace.put("level", self.world.level.number);
        trace.put("eaten", self.world.eaten);
        trace.put("cleared", self.cleared);
        trace.put("failed", self.failed);
    }

    fn keepsake(&self, _: &Settings) -> Option<String> {
        Some(self.world.level.to_string())
    }
}

impl Worm {
    fn field(&self) -> Bounds {
        self.room.fit(self.world.level.size)
    }

    /// One segment, in canvas units.
    fn unit(&self) -> f64 {
        self.field().size().x / self.world.level.size.x
    }

    fn on_canvas(&self, at: Point) -> Point {
        self.field().min + at * self.unit()
    }

    /// To a hundredth, which keeps a saved level readable.
    fn in_level(&self, at: Point) -> Point {
        let at = (at - self.field().min) * 100.0 / self.unit();
        point(at.x.round(), at.y.round()) / 100.0
    }

    fn begin(&mut self, level: Level, settings: &Settings, frame: &mut Frame) {
        self.world = World::new(level, settings.length, settings.growth, &mut self.fruit_random);
        (self.pilot, self.trapped, self.vacated, self.drawn, self.fruit_age) =
            (Pilot::new(settings.tactics()), None, None, (0, 0), 0);
        frame.paper.clear();
    }

    fn step(&mut self, settings: &Settings, frame: &mut Frame) {
        let next = match settings.agent {
            _ if self.trapped.is_some() => return,
            Driver::Rrt => self.pilot.next(&self.world, frame.random),
            Driver::Human => self.world.steered(frame.pointer.map(|at| self.in_level(at)), settings.turn),
        };
        self.draw_new_branches(settings, frame);
        let (tail, fruit) = (self.world.body[0], self.on_canvas(self.world.fruit));
        let happening = self.world.step(next, &mut self.fruit_random);
        self.vacated = Some(tail).filter(|&tail| tail != self.world.body[0]);
        let height = 0.25 + 0.6 * self.world.eaten as f64 / FRUITS_IN_A_LEVEL as f64;
        match happening {
            Happening::Swam => {}
            Happening::Ate => {
                self.ripples.add(fruit);
                self.fruit_age = 0;
                frame.play_in_tune(settings.voice.note(height).louder(1.4));
            }
            Happening::Cleared => {
                self.cleared += 1;
                frame.play(settings.voice.accent(2.0 / 3.0));
                self.begin(self.world.level.next(), settings, frame);
            }
            Happening::Failed => {
                self.trapped = Some(0);
                frame.play(settings.voice.note(0.0));
            }
        }
    }

    fn draw_new_branches(&mut self, settings: &Settings, frame: &mut Frame) {
        if self.drawn.0 != self.pilot.searches {
            self.drawn = (self.pilot.searches, 1);
            frame.paper.fade(1.0 - settings.ghosts);
        }
        let (nodes, across) = (self.pilot.tree(), 1.2 * self.world.level.size.x.max(self.world.level.size.y));
        for node in nodes.iter().skip(self.drawn.1) {
            let color = settings.palette.background().mix(settings.palette.ramp(node.depth as f64 / across), 0.8);
            frame.paper.line(self.on_canvas(nodes[node.parent].at), self.on_canvas(node.at), color.stroke(1.4));
        }
        self.drawn.1 = self.drawn.1.max(nodes.len());
    }

    fn listen(&mut self, input: Input, settings: &Settings, frame: &mut Frame) {
        let mut obstacles = self.world.level.obstacles.to_vec();
        match input {
            Input::Press(at, Button::Left) => {
                (self.complaint, self.fruit_age) = (None, 0);
                return self.world.move_fruit(self.in_level(at));
            }
            Input::Press(at, Button::Right) | Input::Drag(_, at, Button::Right) => {
                let corner = self.in_level(at);
                if self.outline.last().is_none_or(|last| last.distance(corner) > CORNER_SPACING) {
                    self.dragged = matches!(input, Input::Drag(..));
                    self.outline.push(corner);
                }
                return;
            }
            Input::Release(_, Button::Right) if !self.dragged => return,
            Input::Release(_, Button::Right) | Input::Key(Key::Enter) if self.outline.len() > 2 => {
                obstacles.push(std::mem::take(&mut self.outline))
            }
            Input::Key(Key::Backspace) if self.outline.pop().is_none() => drop(obstacles.pop()),
            _ => return,
        }
        let edited = Level::new(self.world.level.size, self.world.level.start, obstacles);
        self.complaint = edited.as_ref().err().map(ToString::to_string);
        let Ok(level) = edited else { return };
        self.pilot.reconsider(settings.tactics());
        if !self.world.rebuild(level.clone()) {
            self.begin(level, settings, frame);
        }
    }
}
