//! Words, set in lines.

mod font;
pub mod label;
mod layers;

use vello_cpu::kurbo::Affine;

#[cfg(feature = "window")]
pub use self::font::BUILT_IN;
pub use self::font::Font;
use super::WrittenLine;
use crate::math::{Bounds, Path, Point, point};

/// Which part of a text stands at its position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// Its left end.
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// Words to [`write`](crate::Canvas::write), to measure, or to take the outlines of. They are kerned, joined and
/// ordered as their font and script ask.
///
/// ```
/// use wanderbook::{Align, Text, point};
///
/// let words = Text::new("a long way round", 60.0).align(Align::Center).wrap(300.0);
/// assert!(words.width() <= 300.0 && words.lines().len() > 1);
/// assert!(Text::new("AV", 60.0).width() < Text::new("A", 60.0).width() + Text::new("V", 60.0).width());
/// assert!(words.path(point(540.0, 540.0)).points(10.0).len() > 100);
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Text {
    words: String,
    size: f64,
    font: Font,
    align: Align,
    leading: f64,
    widest: Option<f64>,
}

impl Text {
    /// `size` units high, in our own font, from the left. A line break in `words` starts another line.
    pub fn new(words: impl Into<String>, size: f64) -> Self {
        Self { words: words.into(), size, font: Font::default(), align: Align::Left, leading: 1.25, widest: None }
    }

    /// In another font.
    pub fn font(self, font: &Font) -> Self {
        Self { font: font.clone(), ..self }
    }

    /// With another part of each line at its position.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// With lines this many sizes apart, instead of 1.25.
    pub fn leading(self, leading: f64) -> Self {
        Self { leading, ..self }
    }

    /// Broken between words, so that lines are no wider than this if that can be done.
    pub fn wrap(self, width: f64) -> Self {
        Self { widest: Some(width), ..self }
    }

    /// As they are set.
    pub fn lines(&self) -> Vec<String> {
        let Some(widest) = self.widest else { return self.words.lines().map(String::from).collect() };
        self.words.lines().flat_map(|line| wrapped(line, |longer| self.width_of(longer) <= widest)).collect()
    }

    /// Of its widest line.
    pub fn width(&self) -> f64 {
        self.lines().iter().map(|line| self.width_of(line)).fold(0.0, f64::max)
    }

    /// The room that it takes up, by its font's measures, when its first line stands on `at`.
    pub fn bounds(&self, at: Point) -> Bounds {
        let ([above, below], width) = (self.font.reach(), self.width());
        let height = above + below + self.leading * self.lines().len().saturating_sub(1) as f64;
        Bounds::new(at - point(self.align.share() * width, above * self.size), point(width, height * self.size))
    }

    /// Its letters' outlines, when its first line stands on `at`. Keep this if you draw a long text in every frame.
    pub fn path(&self, at: Point) -> Path {
        self.set(at).0
    }

    /// Its outlines, and what they say.
    pub(crate) fn set(&self, at: Point) -> (Path, Vec<WrittenLine>) {
        let (mut path, size) = (Path::new(), self.size);
        let line = |(row, words): (i32, String)| {
            let shaped = self.font.shaped(&words);
            let start = at + point(-self.align.share() * shaped.width, f64::from(row) * self.leading) * size;
            self.font.trace(&shaped.glyphs, Affine::new([size, 0.0, 0.0, size, start.x, start.y]), &mut path.0);
            WrittenLine { words, start, size, width: shaped.width * size }
        };
        let lines = (0..).zip(self.lines()).map(line).collect();
        (path, lines)
    }

    fn width_of(&self, line: &str) -> f64 {
        self.font.shaped(line).width * self.size
    }
}

impl Align {
    /// How much of a line is left of its position.
    pub(crate) fn share(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// One line as several, each with as many words as `fits`, and at least one. An empty line stays.
pub fn wrapped(line: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let mut words = line.split_whitespace();
    let mut lines = vec![words.next().unwrap_or_default().to_owned()];
    for word in words {
        let last = lines.len() - 1;
        let longer = format!("{} {word}", lines[last]);
        if fits(&longer) { lines[last] = longer } else { lines.push(word.into()) }
    }
    lines
}
