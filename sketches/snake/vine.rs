//! The vine that a snake leaves behind its tail. Leaves and flowers open on the stage, and then stay on the paper.

use std::f64::consts::TAU;

use wanderbook::Path;
use wanderbook::math::Ease;
use wanderbook::prelude::*;

const OPENING_FRAMES: u32 = 40;
const MOST_OPENING: usize = 240;
/// A vine runs through the palette and back in this many cells.
const COLOUR_CYCLE: f64 = 110.0;

choices! {
    pub enum Foliage { Green = "green", Palette = "palette" }
}

impl Foliage {
    /// A leaf's colour, at a place on the palette's cycle.
    pub fn color(self, palette: Palette, tint: f64) -> Color {
        match self {
            Self::Green => Self::green(palette, 1.0 - (2.0 * tint.rem_euclid(1.0) - 1.0).abs()),
            Self::Palette => palette.cycle(tint),
        }
    }

    /// The same, at a place on its ramp.
    pub fn ramp(self, palette: Palette, along: f64) -> Color {
        match self {
            Self::Green => Self::green(palette, along.clamp(0.0, 1.0)),
            Self::Palette => palette.ramp(along),
        }
    }

    fn green(palette: Palette, lightness: f64) -> Color {
        let (deep, fresh) = if palette.is_dark() { (0x1f6b52, 0x8fd06a) } else { (0x14503f, 0x6aa63e) };
        Color::hex(deep).mix(Color::hex(fresh), lightness)
    }
}

pub fn leaf(stalk: Point, along: Point) -> Path {
    let (middle, aside) = (stalk + along * 0.45, along.sideways() * 0.42);
    Path::new().move_to(stalk).quadratic_to(middle + aside, stalk + along).quadratic_to(middle - aside, stalk).close()
}

#[derive(Clone, Copy)]
enum Bud {
    /// Each with the colour of its vein, or of its heart.
    Leaf(Color),
    Flower(Color),
}

#[derive(Clone, Copy)]
struct Sprout {
    bud: Bud,
    at: Point,
    along: Point,
    color: Color,
    age: u32,
}

impl Sprout {
    fn draw(&self, canvas: &Canvas) {
        let along = self.along * Ease::Out.at(f64::from(self.age) / f64::from(OPENING_FRAMES));
        match self.bud {
            Bud::Leaf(vein) => {
                canvas.path(&leaf(self.at, along), self.color.fill());
                canvas.line(self.at + along * 0.15, self.at + along * 0.72, vein.stroke(0.045 * along.length()));
            }
            Bud::Flower(heart) => {
                for petal in (0..5).map(|petal| along.rotate(f64::from(petal) * TAU / 5.0)) {
                    canvas.circle(self.at + petal * 0.58, 0.42 * along.length(), self.color.fill());
                }
                canvas.circle(self.at, 0.3 * along.length(), heart.fill());
            }
        }
    }
}

/// Where one vine has got to.
#[derive(Clone, Copy)]
struct Tip {
    cell: Cell,
    /// The stem ends at `end`, and is on its way to `pull`, a place in the cell.
    end: Point,
    pull: Point,
    cells: u32,
}

#[derive(Clone)]
pub struct Vines {
    view: GridView,
    random: Random,
    tips: Vec<Option<Tip>>,
    opening: Vec<Sprout>,
}

impl Vines {
    pub fn new(view: GridView, snakes: usize, random: Random) -> Self {
        Self { view, random, tips: vec![None; snakes], opening: Vec::new() }
    }

    pub fn would_show(view: GridView, speed: f64) -> bool {
        view.cell_size() >= 12.0 && speed <= 240.0
    }

    /// On to the cell that a snake's tail has just left.
    pub fn lengthen(&mut self, snake: usize, cell: Cell, palette: Palette, foliage: Foliage, paper: &Canvas) {
        let (size, random) = (self.view.cell_size(), &mut self.random);
        // Off the cell's middle, so that a second visit twines round the first.
        let pull = self.view.center(cell) + random.direction() * random.between(0.05, 0.22) * size;
        let cells = self.tips[snake].map_or(0, |tip| tip.cells + 1);
        let Some(tip) = self.tips[snake].filter(|tip| tip.cell.distance(cell) == 1) else {
            return self.tips[snake] = Some(Tip { cell, end: pull, pull, cells });
        };
        let (end, tint) = (tip.pull.lerp(pull, 0.5), f64::from(cells) / COLOUR_CYCLE + 0.38 * snake as f64);
        self.tips[snake] = Some(Tip { cell, end, pull, cells });
        paper.path(
            &Path::new().move_to(tip.end).quadratic_to(tip.pull, end),
            foliage.color(palette, tint).stroke(0.055 * size),
        );

        for (share, side) in [(0.2, 1.0), (0.7, -1.0)] {
            let (before, after) = (tip.end.lerp(tip.pull, share), tip.pull.lerp(end, share));
            let (at, onwards) = (before.lerp(after, share), (after - before).with_length(size));
            let along = onwards.rotate(side * random.between(0.6, 1.1)) * random.between(0.36, 0.6);
            let color = foliage.color(palette, tint + 0.035 * random.gaussian());
            self.opening.push(if random.chance(0.14) {
                // Never the accent, which would pass for an apple.
                let petals = palette.cycle(tint + 0.5).mix(Color::WHITE, if palette.is_dark() { 0.6 } else { 0.1 });
                Sprout {
                    bud: Bud::Flower(palette.accent()),
                    at: at + along * 0.35,
                    along: along * 0.52,
                    color: petals,
                    age: 0,
                }
            } else {
                Sprout { bud: Bud::Leaf(color.mix(palette.background(), 0.5)), at, along, color, age: 0 }
            });
        }
    }

    /// Once a frame.
    pub fn grow(&mut self, paper: &Canvas) {
        self.opening.iter_mut().for_each(|sprout| sprout.age += 1);
        let open = self.opening.partition_point(|sprout| sprout.age >= OPENING_FRAMES);
        for sprout in self.opening.drain(..open.max(self.opening.len().saturating_sub(MOST_OPENING))) {
            Sprout { age: OPENING_FRAMES, ..sprout }.draw(paper);
        }
    }

    pub fn draw(&self, stage: &Canvas) {
        self.opening.iter().for_each(|sprout| sprout.draw(stage));
    }
}
