//! Natural selection, live.
//!
//! Each snake scores its moves by six weighted heuristics. Every generation, the better ones survive and have
//! children. Behind the boards on show, the real tournament runs at thousands of moves a frame.

use wanderbook::Traits;
use wanderbook::game::{Game, TailRule};
use wanderbook::grid::Maze;
use wanderbook::internals::genetic::{Breeding, Genetic};
use wanderbook::internals::training::{Score, mean};
use wanderbook::internals::utility::{Utility, Weights};
use wanderbook::internals::{Contestant, Play, agent_file};
use wanderbook::kit::{SnakeFigure, margin};
use wanderbook::prelude::*;

params! {
    pub struct Settings {
        /// The chance that a child's weight shifts.
        mutation: f64 = number(0.05, 0.0..=1.0).section("breeding"),
        /// The most that it shifts, either way.
        shift: f64 = number(0.2, 0.0..=2.0),
        /// The share that survives each generation.
        survival: f64 = number(0.5, 0.01..=1.0),
        /// How many sets of weights there are.
        population: usize = number(60, 2..=5000).slider(24..=500).restarts(),
        /// How many games each plays in a generation.
        games: usize = number(2, 1..=20).restarts(),
        /// Cells along the side of a board.
        side: i32 = number(12, 4..=64).slider(6..=24).restarts().label("board side"),
        /// Moves of the tournament in each frame.
        effort: u32 = number(2000, 0..=1_000_000).slider(100..=30_000).logarithmic(),
        /// Steps a second on the boards on show.
        speed: f64 = number(90.0, 0.0..=6000.0).slider(0.0..=300.0).section("look"),
        /// The colours.
        palette: Palette = choice(Palette::Ember),
        /// The room around the boards.
        margin: f64 = margin(44.0),
        voice: Voice = group().with("sound", "bell").with("volume", "0.35"),
    }
}

/// The page is a grid of boards, this many a side. The champion and the charts take some of its places.
const PLACES: i32 = 6;
const MOST_CHARTED: usize = 240;

#[derive(Clone)]
pub struct Evolve {
    genetic: Genetic,
    fresh: Game,
    /// The tournament: the games that are over, and the one under way.
    scores: Vec<Score>,
    playing: Play<Utility>,
    /// The boards on show. The first is the champion's.
    shown: Vec<Play<Utility>>,
    /// The population's mean weights, easing towards their latest values.
    weights: [f64; 6],
}

fn small_places() -> impl Iterator<Item = Cell> {
    Grid::new(PLACES, PLACES - 1).cells().filter(|place| place.x >= 3 || place.y >= 3)
}

impl Sketch for Evolve {
    type Params = Settings;
    const NAME: &str = "evolve";
    const ABOUT: &str = "Snakes bred by natural selection, as you watch.";
    const CONTROLS: &str = "K saves the champion, as an agent for the game.";
    const LIVE_KEYS: bool = true;
    const KEEPSAKE: Option<&str> = Some("champion.toml");
    const PRESETS: &[Preset] = &[
        Preset::new("full-size", "population = 500, games = 3, effort = 12000"),
        Preset::new("restless", "mutation = 0.5, shift = 0.6, survival = 0.2, side = 8, palette = 'riso'"),
    ];

    fn new(settings: &Settings, frame: &mut Frame) -> Self {
        let grid = Grid::new(settings.side, settings.side);
        let fresh = Game::new(Maze::open(grid), TailRule::Strict, 0).expect("an open board has room");
        let breeding =
            Breeding { population: settings.population, games: settings.games, ..Breeding::usual(grid.area()) };
        let genetic = Genetic::new(frame.random.bits() as u32, breeding);
        let (weights, seed) = genetic.fixture(0);
        let playing = Play::new(&fresh, seed, Utility::new(weights));
        let shown = (0..=small_places().count())
            .map(|_| Play::new(&fresh, frame.random.bits(), Utility::new(weights)))
            .collect();
        Self { genetic, fresh, scores: Vec::new(), playing, shown, weights: [0.0; 6] }
    }

    fn update(&mut self, settings: &Settings, frame: &mut Frame) {
        let Settings { mutation, shift, survival, .. } = *settings;
        self.genetic.breeding = Breeding { mutation, shift, survival, ..self.genetic.breeding };
        let (generation, champion) = (self.genetic.history.len(), self.genetic.champion);
        self.train(settings.effort.into());
        if let Some(last) = self.genetic.history.last().filter(|_| self.genetic.history.len() > generation) {
            let height = last.mean / self.fresh.state().grid().area() as f64;
            frame.play_in_tune(if self.genetic.champion == champion {
                settings.voice.note(height)
            } else {
                settings.voice.accent(height)
            });
        }

        let (steps, population) = (frame.steps(settings.speed) as u64, &self.genetic.population);
        let boards = self.shown.len();
        for (board, play) in self.shown.iter_mut().enumerate() {
            let member = population[board * population.len() / boards];
            play.agent.weights = self.genetic.champion.filter(|_| board == 0).unwrap_or(member);
            if play.advance(steps) < steps {
                *play = Play::new(&self.fresh, frame.random.bits(), Utility::new(play.agent.weights));
            }
        }
        for (index, shown) in self.weights.iter_mut().enumerate() {
            *shown += 0.1 * (mean(population.iter().map(|weights| weights.0[index])) - *shown);
        }
    }

    fn draw(&self, settings: &Settings, stage: &mut Canvas) {
        let (page, palette) = (stage.bounds().inset(settings.margin).fit(point(1.0, 1.0)), settings.palette);
        let unit = page.size().x / f64::from(PLACES);
        let place = |x: i32, y: i32, across: f64, down: f64| {
            Bounds::new(page.min + point(x.into(), y.into()) * unit, point(across, down) * unit).inset(8.0)
        };
        let rooms = [place(0, 0, 3.0, 3.0)].into_iter().chain(small_places().map(|at| place(at.x, at.y, 1.0, 1.0)));
        for (board, (play, room)) in self.shown.iter().zip(rooms).enumerate() {
            let (state, view) = (play.game.state(), GridView::new(self.fresh.state().grid(), room.inset(6.0)));
            stage.rounded_rect(
                room,
                10.0,
                palette.background().mix(palette.ink(), if board == 0 { 0.08 } else { 0.045 }).fill().guide(),
            );
            state
                .apple()
                .into_iter()
                .for_each(|apple| stage.circle(view.center(apple), 0.3 * view.cell_size(), palette.accent().fill()));
            let figure = SnakeFigure::new(palette, 0.68 * view.cell_size());
            if board == 0 {
                figure.bands(32).draw(stage, view, state.body());
            } else {
                figure.draw_small(stage, view, state.body());
            }
        }
        self.draw_fitness(stage, place(0, PLACES - 1, 3.0, 1.0), palette);
        self.draw_weights(stage, place(3, PLACES - 1, 3.0, 1.0), palette);
    }

    fn background(settings: &Settings) -> Color {
        settings.palette.background()
    }

    fn readouts(&self, _: &Settings, readouts: &mut Readouts) {
        readouts.text(
            "generation",
            format!(
                "{}, game {} of {}",
                self.genetic.history.len() + 1,
                self.scores.len() + 1,
                self.genetic.fixtures()
            ),
        );
        readouts.curves("best and mean fitness", self.curves());
    }

    fn traits(&self, _: &Settings, traits: &mut Traits) {
        let bars = Weights::NAMES.iter().zip(self.weights);
        if let Some((name, _)) = bars.max_by(|(_, one), (_, other)| one.abs().total_cmp(&other.abs())) {
            traits.put("instinct", name.replace('_', " "));
        }
        if let Some(last) = self.genetic.history.last() {
            let share = last.champion / self.fresh.state().grid().area() as f64;
            traits.put(
                "champion",
                match share {
                    ..0.53 => "short",
                    ..0.65 => "middling",
                    _ => "long",
                },
            );
        }
    }

    fn trace(&self, _: &Settings, trace: &mut Trace) {
        let last = self.genetic.history.last();
        trace.put("generation", self.genetic.history.len());
        trace.put("best", last.map(|last| last.best));
        trace.put("mean", last.map(|last| last.mean));
        trace.put("champion", self.genetic.champion);
    }

    fn keepsake(&self, _: &Settings) -> Option<String> {
        agent_file::text(&Contestant::Bred(self.genetic.champion?))
    }
}

impl Evolve {
    /// The budget is a count of moves and never a time, so that a take replays on any machine.
    fn train(&mut self, mut moves: u64) {
        while moves > 0 {
            moves -= self.playing.advance(moves);
            if self.playing.outcome().is_some() {
                self.scores.push(Score::of(&self.playing));
                if self.scores.len() == self.genetic.fixtures() {
                    self.genetic.record(&std::mem::take(&mut self.scores));
                }
                let (weights, seed) = self.genetic.fixture(self.scores.len());
                self.playing = Play::new(&self.fresh, seed, Utility::new(weights));
            }
        }
    }

    /// The best and the mean fitness, from nothing up to the last generation.
    fn curves(&self) -> [Vec<f64>; 2] {
        let history = &self.genetic.history;
        let charted = history.iter().rev().step_by(history.len() / MOST_CHARTED + 1).rev();
        let (best, mean) =
            [(0.0, 0.0)].into_iter().chain(charted.map(|generation| (generation.best, generation.mean))).unzip();
        [best, mean]
    }

    fn draw_fitness(&self, stage: &mut Canvas, room: Bounds, palette: Palette) {
        let (chart, curves) = (Bounds { min: room.min + point(0.0, 36.0), ..room }, self.curves());
        let highest = curves[0].iter().copied().fold(1.0, f64::max);
        stage.line(chart.at(0.0, 1.0), chart.max, palette.ink().alpha(0.25).stroke(1.0));
        for (curve, color) in curves.iter().zip([palette.ramp(0.1), palette.ramp(0.6)]) {
            let place = |(index, fitness): (usize, &f64)| {
                chart.at(index as f64 / (curve.len() - 1).max(8) as f64, 1.0 - fitness / highest)
            };
            stage.polyline(&curve.iter().enumerate().map(place).collect::<Vec<_>>(), color.stroke(3.0));
        }
        let length = self
            .genetic
            .history
            .last()
            .map_or(String::new(), |last| format!("  ·  the champion grows to {:.0}", last.champion));
        let title = format!("generation {}{length}", self.genetic.history.len() + 1);
        stage.text(&title, room.min + point(0.0, 18.0), 16.0, Align::Left, palette.ink().alpha(0.8).fill().guide());
    }

    fn draw_weights(&self, stage: &mut Canvas, room: Bounds, palette: Palette) {
        stage.line(room.at(0.66, 0.0), room.at(0.66, 1.0), palette.ink().alpha(0.25).stroke(1.0));
        for (index, (name, weight)) in Weights::NAMES.iter().zip(self.weights).enumerate() {
            let down = (index as f64 + 0.5) / 6.0;
            stage.text(
                &name.replace('_', " "),
                room.at(0.29, down) + point(0.0, 5.0),
                15.0,
                Align::Right,
                palette.ink().alpha(0.7).fill().guide(),
            );
            stage.line(
                room.at(0.66, down),
                room.at(0.66 + 0.32 * weight.clamp(-1.0, 1.0), down),
                palette.ramp(index as f64 / 6.0).stroke(10.0),
            );
        }
    }
}
