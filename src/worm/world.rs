//! The worm, its fruit, and the rules of one attempt at a level.

use super::REACH;
use super::level::Level;
use super::trail::{self, Steering, can_step};
use crate::math::{Point, Random};

pub const FRUITS_IN_A_LEVEL: usize = 9;
/// A fruit is put this far from the worm, if such a place turns up in `TRIES`.
const ELBOW_ROOM: f64 = 3.0;
const TRIES: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Happening {
    Swam,
    Ate,
    Cleared,
    /// The step would have touched something, and was not taken.
    Failed,
}

#[derive(Debug, Clone)]
pub struct World {
    pub level: Level,
    /// Tail first.
    pub body: Vec<Point>,
    /// How many points the body is growing to.
    pub length: usize,
    pub growth: usize,
    pub fruit: Point,
    pub eaten: usize,
}

impl World {
    pub fn new(level: Level, length: usize, growth: usize, random: &mut Random) -> Self {
        let mut world = Self {
            body: level.terrain.opening.into(),
            fruit: level.start,
            level,
            length: length.max(2),
            growth,
            eaten: 0,
        };
        world.drop_fruit(random);
        world
    }

    pub fn head(&self) -> Point {
        trail::head(&self.body)
    }

    /// Where the head goes if it makes for `target`, turning by at most `degrees`.
    pub fn steered(&self, target: Option<Point>, degrees: f64) -> Point {
        let heading = trail::heading(&self.body);
        self.head() + Steering::new(degrees).towards(heading, target.map_or(heading, |target| target - self.head()))
    }

    /// `next` is one segment from the head.
    pub fn step(&mut self, next: Point, random: &mut Random) -> Happening {
        if !can_step(&self.level.terrain, &self.body, self.length, next) {
            return Happening::Failed;
        }
        self.body.push(next);
        self.body.drain(..self.body.len().saturating_sub(self.length));
        if next.distance(self.fruit) > REACH {
            return Happening::Swam;
        }
        (self.eaten, self.length) = (self.eaten + 1, self.length + self.growth);
        self.drop_fruit(random);
        if self.eaten < FRUITS_IN_A_LEVEL { Happening::Ate } else { Happening::Cleared }
    }

    fn drop_fruit(&mut self, random: &mut Random) {
        for _ in 0..TRIES {
            self.fruit = self.level.terrain.any_fruit_place(random);
            if self.body.iter().all(|joint| joint.distance(self.fruit) > ELBOW_ROOM) {
                break;
            }
        }
    }

    /// Puts the fruit at the nearest place that it may be.
    pub fn move_fruit(&mut self, to: Point) {
        let nearest = self.level.terrain.fruit_places().min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)));
        self.fruit = nearest.unwrap_or(self.fruit);
    }

    /// Goes on in a changed level, unless the worm is now in a wall or walled off. Says whether it could.
    pub fn rebuild(&mut self, level: Level) -> bool {
        let terrain = &level.terrain;
        let is_clear = self.body.windows(2).all(|segment| terrain.is_clear(segment[0], segment[1]));
        let fits = is_clear && self.body.iter().any(|&joint| terrain.reachable.is_open(terrain.square(joint)));
        self.level = level;
        self.move_fruit(self.fruit);
        fits
    }
}
