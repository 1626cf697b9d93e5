//! Wild flowers all over the board, each in a place of its own, as on a tapestry.

use std::f64::consts::TAU;

use wanderbook::Path;
use wanderbook::math::Noise;
use wanderbook::prelude::*;

use super::vine::{Foliage, leaf};

/// How far apart they stand.
const PITCH: f64 = 76.0;
/// The share of them that are of the seed's own kind.
const COMMONEST: f64 = 0.5;

#[derive(Clone, Copy)]
enum Kind {
    Daisy,
    Poppy,
    Tulip,
    Lupin,
}

const KINDS: [Kind; 4] = [Kind::Daisy, Kind::Poppy, Kind::Tulip, Kind::Lupin];

#[derive(Clone, Copy)]
struct Flower {
    kind: Kind,
    root: Point,
    /// From its root to its head.
    stem: Point,
    tint: f64,
}

impl Flower {
    fn draw(&self, palette: Palette, foliage: Foliage, paper: &Canvas) {
        let Self { root, stem, tint, .. } = *self;
        let (head, height) = (root + stem, stem.length());
        // Paler than the vines, which wind among them.
        let green = palette.background().mix(foliage.color(palette, tint + 0.2), 0.62);
        let (petals, heart) = (palette.cycle(tint), palette.cycle(tint + 0.5));
        let bend = root + point(0.0, 0.6 * stem.y);
        paper.path(&Path::new().move_to(root).quadratic_to(bend, head), green.stroke(2.0));
        for turn in [-0.85, 0.85] {
            paper.path(&leaf(root, stem.rotate(turn) * 0.62), green.fill());
        }
        let up = (head - bend).with_length(height);
        let around = |count: u32| (0..count).map(move |petal| up.rotate(TAU * f64::from(petal) / f64::from(count)));
        match self.kind {
            Kind::Daisy => {
                around(9).for_each(|way| paper.path(&leaf(head + way * 0.08, way * 0.34), petals.fill()));
                paper.circle(head, 0.1 * height, heart.fill());
            }
            Kind::Poppy => {
                around(4).for_each(|way| paper.circle(head + way * 0.16, 0.165 * height, petals.fill()));
                paper.circle(head, 0.08 * height, palette.ink().fill());
            }
            Kind::Tulip => {
                for turn in [-0.42, 0.42, 0.0] {
                    paper.path(&leaf(head - up * 0.22, up.rotate(turn) * 0.58), petals.fill());
                }
            }
            Kind::Lupin => {
                for row in (0..4).map(f64::from) {
                    let (middle, radius) = (head + up * (0.16 * row - 0.26), 0.092 - 0.014 * row);
                    for side in [-1.1, 1.1] {
                        paper.circle(middle + up.sideways() * side * radius, radius * height, petals.fill());
                    }
                }
                paper.circle(head + up * 0.35, 0.045 * height, petals.fill());
            }
        }
    }
}

#[derive(Clone)]
pub struct Flowers {
    /// In no order, so that any first few are scattered.
    all: Vec<Flower>,
    commonest: Kind,
    /// How many have been drawn, and how many of those still show, counting faded ones for less.
    drawn: usize,
    showing: f64,
}

impl Flowers {
    pub fn new(field: Bounds, mut random: Random) -> Self {
        let (patches, commonest) = (Noise::new(&mut random), KINDS[random.below(KINDS.len())]);
        let [cols, rows] = [field.size().x, field.size().y].map(|side| (side / PITCH) as usize);
        let mut all = Vec::new();
        for row in 0..rows {
            // Every other row stands in the gaps of the last.
            for col in 0..cols.saturating_sub(row % 2) {
                let across = col as f64 + 0.5 + 0.5 * (row % 2) as f64;
                let root = field.at(across / cols as f64, (row as f64 + 0.93) / rows as f64) + random.direction() * 8.0;
                let kind = if random.chance(COMMONEST) { commonest } else { KINDS[random.below(KINDS.len())] };
                let stem = point(0.0, -random.between(40.0, 56.0)).rotate(random.between(-0.3, 0.3));
                let tint = 0.15 + 0.45 * patches.at(root / 420.0) + 0.07 * random.gaussian();
                all.push(Flower { kind, root, stem, tint });
            }
        }
        random.shuffle(&mut all);
        Self { all, commonest, drawn: 0, showing: 0.0 }
    }

    pub fn commonest(&self) -> &'static str {
        ["daisies", "poppies", "tulips", "lupins"][self.commonest as usize]
    }

    /// The paper has just lost `fade` of its strength. The flowers are drawn again in turn, where they `may_grow`.
    pub fn grow(&mut self, settings: &super::Settings, fade: f64, may_grow: impl Fn(Point) -> bool, paper: &Canvas) {
        let count = (settings.flowers * self.all.len() as f64) as usize;
        // At twice the paper's pace, so that none fades far before its turn.
        self.showing *= (1.0 - 2.0 * fade).max(0.0);
        while self.showing < count as f64 {
            let flower = self.all[self.drawn % count];
            (self.drawn, self.showing) = (self.drawn + 1, self.showing + 1.0);
            if may_grow(flower.root) && may_grow(flower.root + flower.stem) {
                flower.draw(settings.palette, settings.foliage, paper);
            }
        }
    }
}
