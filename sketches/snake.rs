//! A self-avoiding walk with a capped length.
//!
//! Each step goes to one of the free cells beside the head, chosen evenly. Past the cap, the tail lets go.
//! An apple raises the cap by one. The rows are the keys of an instrument, which the pointer plays.

mod flowers;
mod meadow;
mod vine;

use std::collections::BTreeMap;

use wanderbook::kit::{Apple, Board, Keyboard, MARGIN, Mood, Ripples, SnakeFigure, compass, draw_hint, margin};
use wanderbook::prelude::*;
use wanderbook::sound::Scale;
use wanderbook::walk::{Garden, Step};
use wanderbook::{Ending, Tool, Traits};

use self::meadow::Meadow;
use self::vine::{Foliage, Vines};

choices! {
    enum Look { Garden = "garden", Plain = "plain" }
}

choices! {
    enum Trapped { Stop = "stop", Restart = "restart", Reverse = "reverse" }
}

params! {
    pub struct Settings {
        /// Steps a second.
        speed: f64 = number(10.0, 0.0..=600_000.0).slider(0.0..=60.0).section("snakes"),
        /// The most cells that a snake covers before it has eaten.
        length: usize = number(28, 1..=1_048_576).slider(1..=120),
        /// How many snakes there are.
        snakes: usize = number(1, 1..=1000).slider(1..=24).restarts(),
        /// The share of steps that head for the nearest apple.
        appetite: f64 = number(0.8, 0.0..=1.0),
        /// What a trapped snake does. One that is trapped at both ends cannot reverse, and restarts.
        trapped: Trapped = choice(Trapped::Reverse).label("when trapped"),
        /// Seconds that a trapped snake waits first.
        rest: f64 = number(0.3, 0.0..=3600.0).slider(0.0..=3.0).unless("trapped", &["stop"]),
        /// Seconds in which a snake's trail fades away; 0 leaves none.
        trail: f64 = number(120.0, 0.0..=3600.0).slider(0.0..=240.0).formerly("40").section("look"),
        /// In a garden, snakes are patterned and leave flowering vines. Otherwise their trail is a line.
        look: Look = choice(Look::Garden).formerly("plain"),
        /// How thickly a garden's grass grows.
        grass: f64 = number(0.4, 0.0..=4.0).slider(0.0..=2.0).formerly("1").when("look", &["garden"]).unless("trail", &["0"]),
        /// How full of wild flowers a garden is.
        flowers: f64 = number(1.0, 0.0..=1.0).formerly("0").when("look", &["garden"]).unless("trail", &["0"]),
        /// Whether a garden's leaves, grass and hedges are green, or take the snakes' colours.
        foliage: Foliage = choice(Foliage::Green).formerly("palette").when("look", &["garden"]),
        /// The colours.
        palette: Palette = choice(Palette::Riso).formerly("night"),
        board: Board = group(),
        /// Whether the board gains rows or columns to fill a canvas of another shape.
        stretch: bool = toggle(false).restarts().section("board").label("fill the canvas"),
        /// The room around the board.
        margin: f64 = margin(MARGIN),
        voice: Voice = group(),
    }
}

/// The trail runs through the palette and back in this many seconds.
const TRAIL_CYCLE: f64 = 16.0;
/// In frames.
const SWELLING: u64 = 5;

#[derive(Clone)]
pub struct Snake {
    garden: Garden,
    view: GridView,
    keyboard: Keyboard,
    ripples: Ripples,
    meadow: Meadow,
    vines: Vines,
    /// The frame in which each cell last got an apple.
    dropped: BTreeMap<Cell, u64>,
    /// For each snake, how many frames it has been trapped, and whether it is sliding into a new cell.
    waited: Vec<u64>,
    sliding: Vec<bool>,
    glide: f64,
    now: u64,
    clicked: bool,
}

impl Sketch for Snake {
    type Params = Settings;
    const NAME: &str = "snake";
    const ABOUT: &str = "A self-avoiding walker that hunts the apples you drop.";
    const CONTROLS: &str =
        "Click or drag to drop apples; right-click to take them back. Move up and down for the pitch.";
    const LIVE_KEYS: bool = true;
    const TOOLS: &[Tool] = &[Tool::pointer("point"), Tool::left("sow"), Tool::right("take back")];
    const PRESETS: &[Preset] = &[
        Preset::new(
            "nest",
            "cols = 18, rows = 18, snakes = 15, length = 15, speed = 12, rest = 0.1, trail = 0, stretch = true, palette = '#0f4c5c, #fff1b8, #ffc23d, #ff7a45, #ff5c8a, #c9a0ff'",
        ),
        Preset::new(
            "until-trapped",
            "cols = 22, rows = 22, snakes = 18, length = 1600, trapped = 'stop', grass = 1.6, flowers = 0, foliage = 'palette', trail = 3600, stretch = true, palette = 'riso'",
        ).until_done(),
        Preset::new(
            "labyrinth",
            "cols = 20, rows = 20, map = 'generated', loops = 0.15, snakes = 6, length = 14, speed = 12, trail = 9, grass = 0.6, flowers = 0, stretch = true, palette = '#f3e6c4, #ffc933, #ff8a1f, #ef3b3b, #d6247f', sound = 'wood'",
        ),
    ];

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        // The plants have randomness of their own, so that the snakes' moves do not depend on the look.
        let mut plants = frame.random.clone().fork();
        let room = frame.bounds.inset(settings.margin);
        let board = if settings.stretch { settings.board.stretched(room) } else { settings.board.clone() };
        let garden = Garden::new(board.maze(frame.random), settings.snakes, frame.random);
        let (grid, snakes) = (garden.maze().grid(), garden.snakes().len());
        let view = GridView::new(grid, room);
        Self {
            garden,
            view,
            keyboard: Keyboard::new(view),
            ripples: Ripples::default(),
            meadow: Meadow::new(room, view, plants.fork()),
            vines: Vines::new(view, snakes, plants),
            dropped: BTreeMap::new(),
            waited: vec![0; snakes],
            sliding: vec![false; snakes],
            glide: 1.0,
            now: 0,
            clicked: false,
        }
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        self.now = frame.number;
        self.garden.set_appetite(settings.appetite);
        self.sow(frame.inputs);
        self.sow_notes(settings, frame);
        self.ripples.spread();
        self.keyboard.touch(frame.pointer.unwrap_or(self.view.center(self.garden.snakes()[0].head())), &settings.voice);
        // After `trail` seconds, under a hundredth of a mark is left.
        let fade = 5.0 / (60.0 * settings.trail);
        frame.paper.fade(fade);
        if settings.look == Look::Garden && settings.trail > 0.0 {
            self.meadow.grow(settings, fade, self.garden.maze(), frame);
        }
        self.vines.grow(&frame.paper);

        let walking: Vec<usize> = (0..self.waited.len()).filter(|&snake| self.is_ready(snake, settings)).collect();
        for _ in 0..frame.steps(settings.speed) {
            walking.iter().for_each(|&snake| self.step(snake, settings, frame));
        }
        self.glide = frame.glide();
    }

    fn draw(&self, settings: &Settings, stage: &mut Canvas) {
        let (palette, size) = (settings.palette, self.view.cell_size());
        let is_garden = settings.look == Look::Garden;
        if is_garden {
            self.keyboard.draw_beside(stage, palette);
            self.meadow.draw_hedges(self.garden.maze(), palette, settings.foliage, stage);
        } else {
            self.keyboard.draw(stage, palette);
            self.view.draw_dots(stage, palette);
            self.view.draw_walls(self.garden.maze(), stage, palette);
        }
        self.vines.draw(stage);
        for (index, snake) in self.garden.snakes().iter().enumerate() {
            let route: Vec<Point> =
                snake.route().rev().chain([snake.head()]).map(|cell| self.view.center(cell)).collect();
            stage.polyline(&route, palette.accent().alpha(0.3).stroke(1.5).guide());
            let trapped = if is_garden { Mood::Asleep } else { Mood::Still };
            let mood = if self.waited[index] > 0 { trapped } else { Mood::Lively };
            let figure = SnakeFigure::new(palette, 0.7 * size).mood(mood).tint(0.38 * index as f64);
            let figure = if is_garden { figure.patterned() } else { figure };
            let glide = if self.sliding[index] { self.glide } else { 1.0 };
            figure.draw_gliding(stage, self.view, snake.cells(), snake.vacated(), glide);
        }
        for cell in self.garden.apples() {
            let (at, age) = (self.view.center(cell), self.now - self.dropped[&cell]);
            // An apple that is dropped while the sketch is paused has no time to swell.
            if age < SWELLING {
                stage.circle(at, 0.27 * size, palette.accent().alpha(0.55).fill().hint());
            }
            Apple::new(palette, 0.27 * size).age(age).draw(stage, at);
        }
        self.ripples.draw(stage, size, palette.accent());
        if !self.clicked {
            draw_hint(stage, "click to drop an apple", palette);
        }
    }

    fn background(settings: &Settings) -> Color {
        settings.palette.background()
    }

    fn ending(&self, settings: &Settings) -> Ending {
        if settings.trapped == Trapped::Stop { Ending::when(!self.waited.contains(&0)) } else { Ending::Never }
    }

    fn readouts(&self, settings: &Settings, readouts: &mut Readouts) {
        let snake = &self.garden.snakes()[0];
        readouts.text("length", format!("{} of {}", snake.cells().len(), snake.cap()));
        readouts.text("pitch", format!("x {:.2}", settings.voice.rate(self.keyboard.height())));
    }

    fn traits(&self, settings: &Settings, traits: &mut Traits) {
        let body = Bounds::holding(self.garden.snakes()[0].cells().map(|cell| self.view.center(cell)));
        // The cells in the box round the snake, for each of its own.
        let sides = body.size() / self.view.cell_size() + point(1.0, 1.0);
        let room = sides.x * sides.y / self.garden.snakes()[0].cells().len() as f64;
        traits.put(
            "pose",
            match room {
                ..2.0 => "coiled",
                ..2.8 => "winding",
                _ => "sprawling",
            },
        );
        traits.put("side", compass(body.center() - self.view.bounds().center()));
        if settings.look == Look::Garden && settings.trail > 0.0 && settings.flowers > 0.0 {
            traits.put("flowers", self.meadow.flowers.commonest());
        }
    }

    fn trace(&self, settings: &Settings, trace: &mut Trace) {
        trace.put("body", self.garden.snakes()[0].cells().collect::<Vec<_>>());
        trace.put("apples", self.garden.apples().collect::<Vec<_>>());
        trace.put("trapped", self.garden.is_trapped(0));
        trace.put("rate", settings.voice.rate(self.keyboard.height()));
    }
}

impl Snake {
    fn step(&mut self, snake: usize, settings: &Settings, frame: &mut Frame) {
        let body = &self.garden.snakes()[snake];
        let (head, neck) = (body.head(), body.cells().chain(body.vacated()).nth(1));
        let step = self.garden.step(snake, frame.random);
        self.sliding[snake] = step != Step::Trapped;
        if step == Step::Trapped {
            return;
        }
        if settings.look == Look::Garden && Vines::would_show(self.view, settings.speed) {
            if let Some(cell) = self.garden.snakes()[snake].vacated().filter(|_| settings.trail > 0.0) {
                self.meadow.tread(cell, frame.number);
                self.vines.lengthen(snake, cell, settings.palette, settings.foliage, &frame.paper);
            }
        } else if let Some(neck) = neck.filter(|_| settings.trail > 0.0) {
            // The line marks the step before, which the head has finished gliding through.
            let (color, width) = (settings.palette.cycle(frame.seconds() / TRAIL_CYCLE), 0.1 * self.view.cell_size());
            frame.paper.line(self.view.center(neck), self.view.center(head), color.stroke(width.max(0.8)));
        }
        if step == Step::Ate {
            self.ripples.add(self.view.center(self.garden.snakes()[snake].head()));
            frame.play(settings.voice.accent(self.keyboard.height()));
        }
        frame.play_in_tune(settings.voice.note(self.keyboard.height()));
    }

    /// Deals with a snake that is trapped. One that has just been freed rests for this frame.
    fn is_ready(&mut self, snake: usize, settings: &Settings) -> bool {
        self.garden.set_length(snake, settings.length);
        self.waited[snake] = if self.garden.is_trapped(snake) { self.waited[snake] + 1 } else { 0 };
        if settings.trapped == Trapped::Stop || self.waited[snake] < ((settings.rest * 60.0).round() as u64).max(1) {
            return true;
        }
        if settings.trapped == Trapped::Reverse {
            self.garden.reverse(snake);
        }
        if self.garden.is_trapped(snake) {
            self.garden.restart(snake);
        }
        (self.waited[snake], self.sliding[snake]) = (0, false);
        false
    }

    /// A note from a MIDI keyboard drops an apple somewhere on the row that has its pitch.
    fn sow_notes(&mut self, settings: &Settings, frame: &mut Frame) {
        for input in frame.inputs {
            let Input::Note(pitch, strength) = *input else { continue };
            let height = Scale::height_of(pitch);
            let mut row: Vec<Cell> =
                (0..self.view.grid().cols()).map(|x| cell(x, self.keyboard.row_at(height))).collect();
            frame.random.shuffle(&mut row);
            for cell in row {
                if self.garden.is_free(cell) && self.garden.drop_apple(cell) {
                    self.dropped.insert(cell, self.now);
                    break;
                }
            }
            self.clicked = true;
            frame.play(settings.voice.note(height).louder(2.0 * strength));
        }
    }

    fn sow(&mut self, inputs: &[Input]) {
        for (from, to, button) in inputs.iter().filter_map(|input| input.stroke()) {
            self.clicked = true;
            for cell in self.view.cells_along(from, to) {
                if button == Button::Right {
                    self.garden.remove_apple(cell);
                } else if self.garden.drop_apple(cell) {
                    self.dropped.insert(cell, self.now);
                }
            }
        }
    }
}
