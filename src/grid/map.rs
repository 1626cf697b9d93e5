//! The value of a `map` parameter.

use std::sync::Arc;

use super::read::Indent;
use super::{Grid, Maze};
use crate::error::Result;
use crate::io::MEGABYTE;
use crate::math::Random;
use crate::params::{Asset, TakeFormat};

/// Takes name these, so a maze that has been released never changes.
const BUILT_IN: [(&str, &str); 8] = [
    ("box", include_str!("../../levels/mazes/box.txt")),
    ("pillars", include_str!("../../levels/mazes/pillars.txt")),
    ("cross", include_str!("../../levels/mazes/cross.txt")),
    ("rooms", include_str!("../../levels/mazes/rooms.txt")),
    ("pinwheel", include_str!("../../levels/mazes/pinwheel.txt")),
    ("rings", include_str!("../../levels/mazes/rings.txt")),
    ("comb", include_str!("../../levels/mazes/comb.txt")),
    ("diamond", include_str!("../../levels/mazes/diamond.txt")),
];

/// Which maze to use: `open`, `generated`, a built-in one, or a file. Declare it with [`file`](crate::file()).
#[derive(Debug, Clone)]
pub struct Map(Source);

#[derive(Debug, Clone)]
enum Source {
    Open,
    Generated,
    Drawn(Arc<Maze>),
}

impl Map {
    /// The maze itself. A drawn one has its own size; the other arguments are those of [`Maze::generate`].
    pub fn maze(&self, grid: Grid, corridor: i32, loops: f64, random: &mut Random) -> Maze {
        match &self.0 {
            Source::Open => Maze::open(grid),
            Source::Generated => Maze::generate(grid, corridor, loops, random),
            Source::Drawn(maze) => Maze::clone(maze),
        }
    }
}

impl Asset for Map {
    const NOUN: &str = "map";
    const MAX_BYTES: u64 = 32 * MEGABYTE;
    const ENDINGS: &[&str] = &["txt", "gnl", "map", "png", "gif", "bmp", "jpg", "jpeg", "webp", "tif", "tiff"];

    fn names() -> Vec<&'static str> {
        ["open", "generated"].into_iter().chain(BUILT_IN.map(|(name, _)| name)).collect()
    }

    fn built_in(name: &str) -> Result<Self> {
        match BUILT_IN.iter().find(|(known, _)| *known == name) {
            Some((_, text)) => Self::decode(text.as_bytes()),
            None if name == "generated" => Ok(Self(Source::Generated)),
            None => Ok(Self(Source::Open)),
        }
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        Ok(Self(Source::Drawn(Maze::read(bytes)?.into())))
    }

    fn decode_as_in(format: TakeFormat, bytes: &[u8]) -> Result<Self> {
        if format > TakeFormat::One {
            return Self::decode(bytes);
        }
        Ok(Self(Source::Drawn(Maze::read_with(bytes, Indent::Floor)?.into())))
    }

    fn embedded(&self) -> Option<String> {
        match &self.0 {
            Source::Drawn(maze) => Some(maze.to_string()),
            Source::Open | Source::Generated => None,
        }
    }
}
