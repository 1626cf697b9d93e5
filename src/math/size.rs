//! A width and a height.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Point, point};

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BadSize {
    Unreadable,
    OutOfRange(u64, u64),
    TooNarrow(Size),
}

impl Size {
    pub const USUAL: Self = Self { width: 1080, height: 1080 };
    pub const LONGEST_SIDE: u32 = 32_768;
    /// A canvas is at most this many times as long as it is wide.
    const NARROWEST: u32 = 20;

    pub fn new(width: u64, height: u64) -> Result<Self, BadSize> {
        if [width, height].iter().any(|side| !(1..=Self::LONGEST_SIDE.into()).contains(side)) {
            return Err(BadSize::OutOfRange(width, height));
        }
        Ok(Self { width: width as u32, height: height as u32 })
    }

    /// This size, if a canvas may have its shape.
    pub fn as_shape(self) -> Result<Self, BadSize> {
        if self.width.max(self.height) > Self::NARROWEST * self.short_side() {
            return Err(BadSize::TooNarrow(self));
        }
        Ok(self)
    }

    pub fn as_point(self) -> Point {
        point(self.width.into(), self.height.into())
    }

    pub fn short_side(self) -> u32 {
        self.width.min(self.height)
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The largest size within this one that has the proportions of `shape`.
    pub fn fit(self, shape: Point) -> Self {
        let fitted = shape * (f64::from(self.width) / shape.x).min(f64::from(self.height) / shape.y);
        Self { width: (fitted.x.round() as u32).max(1), height: (fitted.y.round() as u32).max(1) }
    }
}

impl FromStr for Size {
    type Err = BadSize;

    /// `WxH`, or one number for a square.
    fn from_str(text: &str) -> Result<Self, BadSize> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(BadSize::Unreadable),
        }
    }
}

impl Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

impl Display for BadSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable => write!(out, "this is not a size such as 1920x1080"),
            Self::OutOfRange(width, height) => {
                write!(out, "each side must be from 1 to {}, not {width}x{height}", Size::LONGEST_SIDE)
            }
            Self::TooNarrow(size) => {
                write!(out, "{size} is too narrow for a canvas; the limit is {} to 1", Size::NARROWEST)
            }
        }
    }
}

impl std::error::Error for BadSize {}
