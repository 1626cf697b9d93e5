//! Snake, the game. Play it, draw walls in it, or hand it to an agent and watch it think.

use std::collections::VecDeque;

use wanderbook::game::{Game, TailRule};
use wanderbook::grid::Maze;
use wanderbook::internals::utility::Weights;
use wanderbook::internals::{Contestant, Thinker, draw_thoughts};
use wanderbook::kit::{Apple, Board, Hint, MARGIN, Mood, Ripples, SnakeFigure, compass, draw_caption, margin};
use wanderbook::prelude::*;
use wanderbook::{Ending, Tool, Traits};

params! {
    pub struct Settings {
        /// Who plays: you, a built-in agent, or one that you trained.
        agent: Contestant = file("human").section("play").label("player"),
        /// Steps a second.
        speed: f64 = number(8.0, 0.0..=60_000.0).slider(1.0..=2000.0).logarithmic(),
        /// Whether the head may enter the cell that the tail is leaving.
        tail_rule: TailRule = choice(TailRule::Strict),
        /// Seconds after its end at which an agent starts another game; 0 waits for Enter.
        again: f64 = number(0.0, 0.0..=3600.0).slider(0.0..=10.0).unless("agent", &["human"]).label("again after"),
        /// Whether W, A, S and D steer, as the arrows do.
        wasd: bool = toggle(true).in_format_1("false").when("agent", &["human"]).label("WASD keys"),
        /// Whether the snake is patterned, and keeps its colours when the game is over.
        patterned: bool = toggle(false).section("look"),
        /// The colours.
        palette: Palette = choice(Palette::Lagoon),
        board: Board = group(),
        /// Whether the board gains rows or columns to fill a canvas of another shape.
        stretch: bool = toggle(false).restarts().section("board").label("fill the canvas"),
        /// The room around the board.
        margin: f64 = margin(MARGIN),
        weights: WeightSliders = group().section("weights").when("agent", &["utility"]),
        voice: Voice = group().with("sound", "wood"),
    }
}

params! {
    struct WeightSliders {
        /// For `utility`: the weight of the distance to the apple.
        distance: f64 = weight(0),
        /// For `utility`: the weight of the distance from the centre.
        centre: f64 = weight(1),
        /// For `utility`: the weight of the empty cells in the body's bounding box.
        squareness: f64 = weight(2),
        /// For `utility`: the weight of the pairs of body cells side by side.
        compactness: f64 = weight(3),
        /// For `utility`: the weight of the empty cells cut off from a random one.
        connectivity: f64 = weight(4),
        /// For `utility`: the weight of the empty cells that the head cannot reach.
        dead_end: f64 = weight(5),
    }
}

fn weight(index: usize) -> wanderbook::Declared<f64> {
    number(Weights::built_in().0[index], -Weights::LARGEST..=Weights::LARGEST).slider(-1.0..=1.0)
}

impl Settings {
    fn contestant(&self) -> Contestant {
        let WeightSliders { distance, centre, squareness, compactness, connectivity, dead_end } = self.weights;
        match &self.agent {
            Contestant::Utility => {
                Contestant::Bred(Weights([distance, centre, squareness, compactness, connectivity, dead_end]))
            }
            other => other.clone(),
        }
    }
}

/// How many turns can wait for their step.
const QUEUED_TURNS: usize = 3;

#[derive(Clone)]
pub struct SnakeGame {
    /// `None` if the board has no room for a snake.
    round: Option<Round>,
    best: usize,
}

#[derive(Clone)]
struct Round {
    game: Game,
    view: GridView,
    contestant: Contestant,
    agent: Option<Box<dyn Thinker>>,
    agent_random: Random,
    /// A human's game waits for the first key.
    started: bool,
    turns: VecDeque<Direction>,
    vacated: Option<Cell>,
    glide: f64,
    ripples: Ripples,
    /// Frames since the apple appeared, or since the game ended.
    age: u64,
}

impl Sketch for SnakeGame {
    type Params = Settings;
    const NAME: &str = "game";
    const ABOUT: &str = "Snake: play it, draw mazes, or watch an agent.";
    const CONTROLS: &str =
        "The arrows or WASD steer, and Enter plays again. Drag to draw walls, right-drag to erase them.";
    const LIVE_KEYS: bool = true;
    const KEYS: &[Key] = &[Key::Letter('w'), Key::Letter('a'), Key::Letter('s'), Key::Letter('d')];
    const TOOLS: &[Tool] = &[Tool::arrows("steer"), Tool::left("walls"), Tool::right("erase")];
    const KEEPSAKE: Option<&str> = Some("maze.txt");
    const PRESETS: &[Preset] = &[
        Preset::new("demo", "agent = 'careful', map = 'pinwheel', speed = 90, again = 3"),
        Preset::new(
            "bred",
            "agent = 'utility', cols = 12, rows = 12, speed = 150, again = 5, patterned = true, palette = 'night'",
        )
        .until_done(),
        Preset::new("poster", "agent = 'perfect', cols = 30, rows = 30, speed = 700, palette = 'riso', volume = 0.25")
            .until_done(),
    ];

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        let board = if settings.stretch {
            settings.board.stretched(frame.bounds.inset(settings.margin))
        } else {
            settings.board.clone()
        };
        Self { round: Round::new(board.maze(frame.random), settings, frame), best: 0 }
    }

    fn check(settings: &Settings) -> wanderbook::Result<()> {
        Game::new(settings.board.maze(&mut Random::new(0)), settings.tail_rule, 0).map(drop)
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        let Some(round) = &mut self.round else { return };
        let waited = round.agent.is_some() && settings.again > 0.0 && round.age as f64 >= 60.0 * settings.again;
        if round.game.is_over() && (waited || frame.inputs.contains(&Input::Key(Key::Enter))) {
            // Walls drawn since may have left no room, and then the old game stays up.
            if let Some(next) = Round::new(round.game.state().maze().clone(), settings, frame) {
                *round = next;
            }
            return;
        }
        round.listen(settings, frame);
        for _ in 0..frame.steps(settings.speed) {
            round.step(settings, frame);
        }
        round.glide = if round.game.is_over() || round.game.state().steps() == 0 { 1.0 } else { frame.glide() };
        self.best = self.best.max(round.score());
    }

    fn draw(&self, settings: &Settings, stage: &mut Canvas) {
        let Some(round) = &self.round else { return draw_caption(stage, "there is no room to play", settings.palette) };
        let (palette, view, state) = (settings.palette, round.view, round.game.state());
        stage.rounded_rect(view.bounds().inset(-5.0), 12.0, palette.ink().alpha(0.22).stroke(1.5).guide());
        view.draw_dots(stage, palette);
        view.draw_walls(state.maze(), stage, palette);
        let thoughts = round
            .agent
            .as_ref()
            .filter(|_| !round.game.is_over())
            .map(|agent| agent.thoughts(state))
            .unwrap_or_default();
        draw_thoughts(stage, &thoughts, state.head(), view, palette);
        if let Some(apple) = state.apple() {
            let age = if settings.speed > 60.0 { u64::from(u32::MAX) } else { round.age };
            Apple::new(palette, 0.29 * view.cell_size()).age(age).draw(stage, view.center(apple));
        }
        let dead = if settings.patterned { Mood::Asleep } else { Mood::Still };
        let mood = if state.is_alive() { Mood::Lively } else { dead };
        let figure = SnakeFigure::new(palette, 0.72 * view.cell_size()).mood(mood);
        let figure = if settings.patterned { figure.patterned() } else { figure };
        figure.draw_gliding(stage, view, state.body(), round.vacated, round.glide);
        round.ripples.draw(stage, view.cell_size(), palette.accent());

        let pen = palette.ink().alpha(0.8).fill().guide();
        let above = |across: f64| view.bounds().at(across, 0.0) - point(0.0, 22.0);
        stage.text(&format!("score {}", round.score()), above(0.0), 22.0, Align::Left, pen);
        stage.text(&format!("best {}", self.best), above(1.0), 22.0, Align::Right, pen);
        if round.game.is_won() {
            draw_caption(stage, &format!("filled in {} moves", state.steps()), palette);
            play_again().draw_at(stage, above(0.5), 18.0, pen);
        } else if !state.is_alive() {
            round.draw_end(stage, palette);
        } else if round.agent.is_none() && !round.started {
            let keys = if settings.wasd { "an arrow key or WASD" } else { "an arrow key" };
            Hint::new(&format!("press {keys} to start")).by_touch("swipe to start").draw(stage, palette);
        } else if let Some(remark) = thoughts.remark {
            draw_caption(stage, remark, palette);
        }
    }

    fn background(settings: &Settings) -> Color {
        settings.palette.background()
    }

    fn ending(&self, _: &Settings) -> Ending {
        match &self.round {
            Some(round) if round.agent.is_none() && !round.started => Ending::Never,
            round => Ending::when(round.as_ref().is_none_or(|round| round.game.is_over())),
        }
    }

    fn readouts(&self, _: &Settings, readouts: &mut Readouts) {
        readouts.text("moves", self.round.as_ref().map_or(0, |round| round.game.state().steps()));
    }

    fn traits(&self, _: &Settings, traits: &mut Traits) {
        let Some(Round { game, view, .. }) = &self.round else { return };
        let Some(apple) = game.state().apple() else { return traits.put("apple", "none") };
        let way = view.center(apple).distance(view.center(game.state().head())) / view.bounds().size().length();
        traits.put("apple", compass(view.center(apple) - view.bounds().center()));
        traits.put(
            "distance",
            match way {
                ..0.25 => "near",
                ..0.5 => "middling",
                _ => "far",
            },
        );
    }

    fn trace(&self, _: &Settings, trace: &mut Trace) {
        let state = self.round.as_ref().map(|round| round.game.state());
        trace.put("body", Vec::from_iter(state.into_iter().flat_map(|state| state.body())));
        trace.put("apples", Vec::from_iter(state.and_then(|state| state.apple())));
        trace.put("alive", state.is_some_and(|state| state.is_alive()));
    }

    fn keepsake(&self, _: &Settings) -> Option<String> {
        Some(self.round.as_ref()?.game.state().maze().to_string())
    }
}

fn play_again() -> Hint {
    Hint::new("Enter plays again").by_touch("tap to play again")
}

impl Round {
    fn new(maze: Maze, settings: &Settings, frame: &mut Frame) -> Option<Self> {
        Some(Self {
            view: GridView::new(maze.grid(), frame.bounds.inset(settings.margin)),
            game: Game::new(maze, settings.tail_rule, frame.random.bits()).ok()?,
            contestant: settings.contestant(),
            agent: settings.contestant().agent(),
            agent_random: frame.random.fork(),
            started: false,
            turns: VecDeque::new(),
            vacated: None,
            glide: 1.0,
            ripples: Ripples::default(),
            age: 0,
        })
    }

    fn score(&self) -> usize {
        self.game.state().length() - 2
    }

    fn listen(&mut self, settings: &Settings, frame: &Frame) {
        self.age += 1;
        self.ripples.spread();
        let mut plans_are_stale = settings.tail_rule != self.game.state().tail_rule();
        self.game.set_tail_rule(settings.tail_rule);
        if frame.params_changed && self.contestant != settings.contestant() {
            (self.contestant, self.started, plans_are_stale) = (settings.contestant(), false, true);
            self.turns.clear();
        }
        for &input in frame.inputs {
            if let Some((from, to, button)) = input.stroke() {
                self.game.edit(
                    self.view.cells_along(from, to),
                    if button == Button::Right { Maze::clear } else { Maze::build },
                );
                plans_are_stale = true;
            }
            match input {
                Input::Key(Key::Up) => self.queue(Direction::North),
                Input::Key(Key::Right) => self.queue(Direction::East),
                Input::Key(Key::Down) => self.queue(Direction::South),
                Input::Key(Key::Left) => self.queue(Direction::West),
                Input::Key(Key::Letter(letter)) if settings.wasd => {
                    "wdsa".find(letter).into_iter().for_each(|way| self.queue(Direction::ALL[way]));
                }
                _ => {}
            }
        }
        if plans_are_stale {
            self.agent = self.contestant.agent();
        }
    }

    /// A turn that would change nothing must not use up a step.
    fn queue(&mut self, turn: Direction) {
        let facing = self.turns.back().copied().unwrap_or(self.game.state().direction());
        if self.turns.len() < QUEUED_TURNS && turn != facing && turn != facing.opposite() {
            self.turns.push_back(turn);
        }
        self.started = true;
    }

    fn step(&mut self, settings: &Settings, frame: &mut Frame) {
        let turn = match &mut self.agent {
            _ if self.game.is_over() => return,
            Some(agent) => Some(agent.choose(self.game.state(), &mut self.agent_random)),
            None if self.started => self.turns.pop_front(),
            None => return,
        };
        let tail = self.game.state().tail();
        self.game.step(turn);
        let state = self.game.state();
        self.vacated = Some(tail).filter(|_| state.is_alive() && !state.just_ate());
        if !state.is_alive() {
            self.age = 0;
            [0.0, -7.0]
                .into_iter()
                .for_each(|semitones| frame.play(settings.voice.note(0.15).transposed(semitones).louder(1.4)));
        } else if state.just_ate() {
            self.age = 0;
            let head = self.view.center(state.head());
            frame.play_in_tune(settings.voice.note(0.3 + 0.6 * self.view.bounds().height_of(head)).louder(1.5));
            if settings.speed <= 120.0 && !self.game.is_won() {
                self.ripples.add(head);
            }
        }
    }

    fn draw_end(&self, stage: &mut Canvas, palette: Palette) {
        let (center, shown) = (stage.bounds().center(), (self.age as f64 / 20.0).min(1.0));
        stage.rounded_rect(
            Bounds::around(center, point(440.0, 170.0)),
            24.0,
            palette.background().alpha(0.9 * shown).fill().hint(),
        );
        let pen = palette.ink().alpha(shown).fill().hint();
        stage.text(&format!("game over: {}", self.score()), center - point(0.0, 2.0), 46.0, Align::Center, pen);
        play_again().draw_at(stage, center + point(0.0, 46.0), 20.0, pen);
    }
}
