//! A level, and its file.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::segments::{encloses, self_crossing};
use super::terrain::Terrain;
use crate::error::{Result, fail};
use crate::io::{Document, MEGABYTE, Node, files};
use crate::math::{Bounds, Point, point};
use crate::params::Asset;

const FORMAT: i64 = 1;
const SIDES: std::ops::RangeInclusive<f64> = 4.0..=500.0;
const MOST_CORNERS: usize = 10_000;
const FARTHEST: f64 = 1e6;

/// Takes name these, so a level that has been released never changes.
const BUILT_IN: [(&str, &str); 9] = [
    ("1", include_str!("../../levels/worm/1.toml")),
    ("2", include_str!("../../levels/worm/2.toml")),
    ("3", include_str!("../../levels/worm/3.toml")),
    ("4", include_str!("../../levels/worm/4.toml")),
    ("5", include_str!("../../levels/worm/5.toml")),
    ("6", include_str!("../../levels/worm/6.toml")),
    ("7", include_str!("../../levels/worm/7.toml")),
    ("8", include_str!("../../levels/worm/8.toml")),
    ("9", include_str!("../../levels/worm/9.toml")),
];

/// A level that has been checked. It prints as its file.
#[derive(Debug, Clone)]
pub struct Level {
    /// From 1 for a built-in one, and 0 for the user's own.
    pub number: usize,
    pub size: Point,
    pub start: Point,
    pub obstacles: Arc<[Vec<Point>]>,
    pub terrain: Arc<Terrain>,
}

impl Level {
    pub const COUNT: usize = BUILT_IN.len();

    /// After the last comes the first again.
    pub fn numbered(number: usize) -> Self {
        let index = (number + Self::COUNT - 1) % Self::COUNT;
        Self { number: index + 1, ..Self::read(BUILT_IN[index].1).expect("the built-in levels are tested") }
    }

    /// The user's own level is followed by itself.
    pub fn next(&self) -> Self {
        if self.number == 0 { self.clone() } else { Self::numbered(self.number + 1) }
    }

    pub fn new(size: Point, start: Point, obstacles: Vec<Vec<Point>>) -> Result<Self> {
        if obstacles.iter().map(Vec::len).sum::<usize>() > MOST_CORNERS {
            fail!("a level has at most {MOST_CORNERS} corners");
        }
        let obstacles =
            (1..).zip(obstacles).map(|(number, corners)| checked(number, corners)).collect::<Result<Arc<[_]>>>()?;
        if !Bounds::new(Point::default(), size).contains(start) {
            fail!("the start, [{}, {}], is outside the level", start.x, start.y);
        }
        if let Some(index) = obstacles.iter().position(|obstacle| encloses(obstacle, start)) {
            fail!("the start, [{}, {}], is inside obstacle {}", start.x, start.y, index + 1);
        }
        Ok(Self { number: 0, size, start, terrain: Terrain::new(size, start, &obstacles)?.into(), obstacles })
    }

    pub fn read(text: &str) -> Result<Self> {
        let document = Document::parse(text)?;
        let root = document.versioned(FORMAT)?.only(&["format", "size", "start", "obstacles"])?;
        let place = |node: Node, range: std::ops::RangeInclusive<f64>| -> Result<Point> {
            let [x, y] = node.pair()?.map(|part| part.within(range.clone()));
            Ok(point(x?, y?))
        };
        let anywhere = |node: Node| place(node, -FARTHEST..=FARTHEST);
        let polygon = |node: Node| node.items()?.into_iter().map(anywhere).collect::<Result<Vec<_>>>();
        let obstacles = root
            .get("obstacles")
            .map_or(Ok(Vec::new()), Node::items)?
            .into_iter()
            .map(polygon)
            .collect::<Result<_>>()?;
        Self::new(place(root.need("size")?, SIDES)?, anywhere(root.need("start")?)?, obstacles)
    }
}

fn checked(number: usize, mut corners: Vec<Point>) -> Result<Vec<Point>> {
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    if corners.len() < 3 {
        fail!("obstacle {number} needs at least 3 different corners");
    }
    match self_crossing(&corners) {
        Some(at) => fail!("obstacle {number} crosses itself, on the side that ends at [{}, {}]", at.x, at.y),
        None => Ok(corners),
    }
}

impl Display for Level {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pair = |at: &Point| format!("[{:?}, {:?}]", at.x, at.y);
        writeln!(out, "format = {FORMAT}\nsize = {}\nstart = {}\nobstacles = [", pair(&self.size), pair(&self.start))?;
        for obstacle in self.obstacles.iter() {
            writeln!(out, "    [{}],", obstacle.iter().map(pair).collect::<Vec<_>>().join(", "))?;
        }
        writeln!(out, "]")
    }
}

impl Asset for Level {
    const NOUN: &str = "level";
    const MAX_BYTES: u64 = 4 * MEGABYTE;
    const ENDINGS: &[&str] = &["toml"];

    fn names() -> Vec<&'static str> {
        BUILT_IN.map(|(name, _)| name).into()
    }

    fn built_in(name: &str) -> Result<Self> {
        Ok(Self::numbered(name.parse().unwrap_or(1)))
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        Self::read(&files::text(bytes))
    }

    fn embedded(&self) -> Option<String> {
        Some(self.to_string())
    }
}
