//! Places and directions on a square grid.

use serde::{Serialize, Serializer};

use crate::math::{Point, point};

/// A square of a grid, counted from the top left. In JSON it is `[x, y]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

/// Short for `Cell { x, y }`.
#[inline]
pub const fn cell(x: i32, y: i32) -> Cell {
    Cell { x, y }
}

impl Cell {
    /// The next cell in this direction, which may be off the grid.
    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        let offset = [cell(0, -1), cell(1, 0), cell(0, 1), cell(-1, 0)][direction as usize];
        cell(self.x + offset.x, self.y + offset.y)
    }

    /// The four cells around this one, in the order of [`Direction::ALL`].
    #[inline]
    pub fn neighbours(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// How many steps it is to `other` when nothing is in the way.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }

    /// The way to `other`, if it is a neighbour.
    #[inline]
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(direction) == other)
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

/// One of the four ways to step. North is up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
}

impl Direction {
    /// All four, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// A quarter turn clockwise.
    #[inline]
    pub fn right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// The way back.
    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// A quarter turn anticlockwise.
    #[inline]
    pub fn left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }

    /// This direction as a step of length 1 on the canvas.
    #[inline]
    pub fn unit(self) -> Point {
        [point(0.0, -1.0), point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0)][self as usize]
    }

    pub(crate) fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }
}

/// How many columns and rows there are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    cols: i32,
    rows: i32,
}

impl Grid {
    /// The most cells along one side.
    pub const LONGEST_SIDE: i32 = 2048;

    /// A grid with each side brought within 1 to [`LONGEST_SIDE`](Self::LONGEST_SIDE).
    pub fn new(cols: i32, rows: i32) -> Self {
        Self { cols: cols.clamp(1, Self::LONGEST_SIDE), rows: rows.clamp(1, Self::LONGEST_SIDE) }
    }

    /// The width.
    #[inline]
    pub fn cols(self) -> i32 {
        self.cols
    }

    /// The height.
    #[inline]
    pub fn rows(self) -> i32 {
        self.rows
    }

    /// How many cells there are.
    #[inline]
    pub fn area(self) -> usize {
        (self.cols * self.rows) as usize
    }

    /// The middle cell, or the one just right of and below the middle.
    pub fn center(self) -> Cell {
        cell(self.cols / 2, self.rows / 2)
    }

    /// Whether the cell is on the grid.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (cell.x as u32) < self.cols as u32 && (cell.y as u32) < self.rows as u32
    }

    /// Where a cell of this grid comes in reading order.
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        (cell.y * self.cols + cell.x) as usize
    }

    /// The cell at this place in reading order.
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        cell((index as u32 % self.cols as u32) as i32, (index as u32 / self.cols as u32) as i32)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |y| (0..self.cols).map(move |x| cell(x, y)))
    }
}
