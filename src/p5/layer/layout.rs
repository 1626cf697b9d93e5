//! Breaking a text into lines, and placing them.

use crate::math::{Point, point};
use crate::params::choices;

choices! {
    pub enum Across {
        Left = "left",
        Center = "center",
        Right = "right",
    }
}

choices! {
    pub enum Down {
        Top = "top",
        Center = "center",
        Bottom = "bottom",
        Baseline = "alphabetic",
    }
}

choices! {
    pub enum Wrap {
        Word = "WORD",
        Letter = "CHAR",
    }
}

impl Across {
    pub fn share(self) -> f64 {
        f64::from(self as u8) / 2.0
    }
}

impl Down {
    pub fn share(self) -> f64 {
        if self == Self::Baseline { 0.0 } else { f64::from(self as u8) / 2.0 }
    }
}

impl Wrap {
    /// A word is measured with the space after it.
    pub fn lines(self, paragraph: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
        let parts: Vec<String> = match self {
            Self::Word => paragraph.split(' ').map(|word| format!("{word} ")).collect(),
            Self::Letter => paragraph.chars().map(String::from).collect(),
        };
        let (mut lines, mut line) = (Vec::new(), String::new());
        for part in parts {
            if !line.is_empty() && !fits(&format!("{line}{part}")) {
                lines.push(std::mem::take(&mut line));
            }
            line += &part;
        }
        lines.into_iter().chain([line]).map(|line| line.trim().into()).collect()
    }
}

/// Where the lines of a text go.
pub struct Block {
    /// What the first line is aligned to, if it were the only one.
    pub anchor: Point,
    pub down: Down,
    pub leading: f64,
    /// A line whose place is not between these is left out.
    pub shown: [f64; 2],
}

impl Block {
    pub fn new(anchor: Point, down: Down, leading: f64) -> Self {
        Self { anchor, down, leading, shown: [f64::MIN, f64::MAX] }
    }

    pub fn places(&self, lines: Vec<String>) -> impl Iterator<Item = (String, Point)> {
        let first = self.anchor.y - self.down.share() * self.leading * lines.len().saturating_sub(1) as f64;
        let placed = (0..)
            .zip(lines)
            .map(move |(row, line)| (line, point(self.anchor.x, first + f64::from(row) * self.leading)));
        placed.filter(|(_, at)| self.shown[0] <= at.y && at.y < self.shown[1])
    }
}
