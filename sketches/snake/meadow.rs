//! Grass that bends with the wind, and grows again as fast as the paper fades; and hedges for walls.

use wanderbook::Path;
use wanderbook::grid::Maze;
use wanderbook::math::Noise;
use wanderbook::prelude::*;

use super::Settings;
use super::flowers::Flowers;
use super::vine::{Foliage, leaf};

/// The area that a tuft has to itself.
const ROOM_FOR_A_TUFT: f64 = 620.0;
/// Nothing grows for this many frames where a snake has been.
const TRODDEN_FOR: u64 = 2400;

fn may_grow(at: Point, view: GridView, maze: &Maze, recovers: &[u64], now: u64) -> bool {
    view.cell_at(at).is_none_or(|cell| maze.is_open(cell) && recovers[maze.grid().index(cell)] <= now)
}

#[derive(Clone)]
pub struct Meadow {
    field: Bounds,
    view: GridView,
    random: Random,
    wind: Noise,
    pub flowers: Flowers,
    /// How many tufts still show, counting faded ones for less.
    tufts: f64,
    /// For each cell, the frame from which grass may grow there.
    recovers: Vec<u64>,
}

impl Meadow {
    pub fn new(field: Bounds, view: GridView, mut random: Random) -> Self {
        // From a copy, so that the grass is the same with flowers or without.
        let flowers = Flowers::new(field, random.clone().fork());
        Self {
            field,
            view,
            flowers,
            wind: Noise::new(&mut random),
            random,
            tufts: 0.0,
            recovers: vec![0; view.grid().area()],
        }
    }

    pub fn tread(&mut self, cell: Cell, now: u64) {
        self.recovers[self.view.grid().index(cell)] = now + TRODDEN_FOR;
    }

    /// The paper has just lost `fade` of its strength.
    pub fn grow(&mut self, settings: &Settings, fade: f64, maze: &Maze, frame: &mut Frame) {
        self.tufts *= (1.0 - fade).max(0.0);
        while self.tufts < settings.grass * self.field.size().x * self.field.size().y / ROOM_FOR_A_TUFT {
            self.tufts += 1.0;
            let at = self.field.inset(10.0).at(self.random.unit(), self.random.unit()) + point(0.0, 10.0);
            if may_grow(at, self.view, maze, &self.recovers, frame.number) {
                self.plant(at, settings.palette, settings.foliage, &frame.paper);
            }
        }
        let is_free = |at: Point| may_grow(at, self.view, maze, &self.recovers, frame.number);
        self.flowers.grow(settings, fade, is_free, &frame.paper);
    }

    fn plant(&mut self, at: Point, palette: Palette, foliage: Foliage, paper: &Canvas) {
        let Self { random, wind, field, view, .. } = self;
        // Beyond the board, where no apple can be dropped, it is dusk.
        let light = (1.0 - at.distance(view.bounds().clamp(at)) / 120.0).max(0.55);
        let lushness = (0.55 + 1.1 * wind.at(at / 260.0)).clamp(0.1, 1.0);
        let lean = 1.7 * wind.at(at / 380.0 + point(40.0, 9.0));
        let hue = foliage.ramp(palette, 0.4 + 0.9 * wind.at(at / 520.0 + point(7.0, 70.0)) + 0.06 * random.gaussian());
        let mut tip = at;
        for blade in [-1.0, 1.0, 0.0] {
            let height = (14.0 + 34.0 * lushness) * random.between(0.6, 1.0);
            let upwards = point(0.0, -height).rotate(0.38 * blade + 0.4 * lean);
            tip = field.clamp(at + upwards.rotate(0.5 * lean + 0.25 * blade));
            let color = palette.background().mix(hue, light * (0.18 + 0.46 * lushness) * random.between(0.6, 1.0));
            paper.path(&Path::new().move_to(at).quadratic_to(field.clamp(at + upwards * 0.6), tip), color.stroke(1.7));
        }
        if random.chance(0.22 * lushness) {
            paper.circle(tip, random.between(1.8, 3.6), palette.background().mix(hue, 0.85).fill());
        }
    }

    pub fn draw_hedges(&self, maze: &Maze, palette: Palette, foliage: Foliage, stage: &mut Canvas) {
        let size = self.view.cell_size();
        if size < 24.0 {
            return self.view.draw_walls(maze, stage, palette);
        }
        let shade = |amount: f64, tint: f64| palette.background().mix(foliage.ramp(palette, tint), amount);
        for wall in maze.walls() {
            let joined = [Direction::East, Direction::South].map(|along| wall.step(along));
            for next in
                joined.into_iter().filter(|&next| maze.grid().contains(next) && !maze.is_open(next)).chain([wall])
            {
                stage.line(
                    self.view.center(wall),
                    self.view.center(next),
                    shade(1.0, 0.0).stroke(0.8 * size).unplotted(),
                );
            }
        }
        for wall in maze.walls() {
            let mut random = Random::new(maze.grid().index(wall) as u64);
            let turn = random.direction();
            for way in (0..5).map(|count| turn.rotate(f64::from(count) * std::f64::consts::TAU / 5.0)) {
                let color = shade(1.0, random.between(0.25, 0.6));
                stage.path(&leaf(self.view.center(wall) + way * 0.04 * size, way * 0.5 * size), color.fill());
            }
        }
    }
}
