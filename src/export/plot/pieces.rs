//! What a drawing is kept as: straight pieces, and filled shapes.

use super::area::{Area, Edge};
use crate::error::{Result, fail};
use crate::math::{Bounds, Point};
use crate::sketch::Color;

/// Places nearer than this, in canvas units, are the same place.
pub const SAME: f64 = 1.0 / 1024.0;
/// Weeks of plotting, and under two gigabytes of memory.
pub const MOST_PIECES: usize = 5_000_000;

pub fn too_many<T>() -> Result<T> {
    let millions = MOST_PIECES / 1_000_000;
    fail!("this drawing is past a plot's limit of {millions} million straight pieces; try fewer frames or walkers")
}

pub type Key = [i32; 2];

pub fn key(at: Point) -> Key {
    // The offset keeps round coordinates away from the points where rounding could go either way.
    [at.x, at.y].map(|part| (part / SAME + 0.37).floor() as i32)
}

#[derive(Debug, Clone, Copy)]
pub struct Segment {
    /// The one with the lesser key comes first.
    pub ends: Edge,
    pub color: Color,
}

impl Segment {
    pub fn new([from, to]: Edge, color: Color) -> Option<Self> {
        let ends = if key(from) < key(to) { [from, to] } else { [to, from] };
        (key(from) != key(to)).then_some(Self { ends, color: Color { opacity: 1.0, ..color } })
    }
}

#[derive(Clone, Copy)]
pub struct Line {
    pub segment: Segment,
    /// Its place among all marks.
    pub order: u64,
    /// The logarithm of all the fading before it was drawn.
    pub born: f64,
    /// It is the edge of a fill in the background's colour, and so shows only against another fill.
    pub is_blank: bool,
}

pub struct Fill {
    pub edges: Vec<Edge>,
    pub clip: Area,
    /// Within the canvas.
    pub bounds: Bounds,
    pub color: Color,
    pub hides: bool,
    pub is_hatched: bool,
    /// As for a line.
    pub order: u64,
    pub born: f64,
}
