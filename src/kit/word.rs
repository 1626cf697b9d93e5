//! Words as a shape.

use crate::error::Result;
use crate::math::{Bounds, Point, point};
use crate::sketch::{Align, Font, Shape, Text, wrapped};

const LEADING: f64 = 1.05;
/// How much the letters are thickened, as a share of their size.
const BOLDER: f64 = 0.018;
/// Outlines are flattened at this size, so that their curves are smooth at any other.
const TRACED_AT: f64 = 200.0;

/// Words as a shape, to fill or to keep walkers in.
///
/// ```
/// use wanderbook::{Bounds, Random, kit::Word, point, walk::Fill};
///
/// let room = Bounds::new(point(0.0, 0.0), point(1080.0, 1080.0));
/// let mut word = Word::new("hi", room);
/// let lines = Fill::even(room, 4.0, |at| word.contains(at)).lines(&mut Random::new(7));
/// assert_eq!(lines.len(), 3); // the dot has its own
/// ```
#[derive(Debug, Clone)]
pub struct Word {
    edges: Vec<[Point; 2]>,
    bolder: f64,
    /// The row that was last asked about, and its stretches that are inside.
    row: (f64, Vec<[f64; 2]>),
}

impl Word {
    /// Refuses a text that has a letter which the font lacks. It suits [`Sketch::check`](crate::Sketch::check).
    pub fn check(text: &str) -> Result<()> {
        Font::default().check(text)
    }

    /// As large as fits in `room`, on as many lines as make it largest. Its own line breaks are kept.
    pub fn new(text: &str, room: Bounds) -> Self {
        Self::fitted(text, room, |text, at| Shape::Text { text, at, size: TRACED_AT, align: Align::Center }.flattened())
    }

    /// The same in any font, kerned and joined as that asks.
    pub fn in_font(text: &str, font: &Font, room: Bounds) -> Self {
        Self::fitted(text, room, |line, at| {
            Text::new(line, TRACED_AT).font(font).align(Align::Center).path(at).outlines()
        })
    }

    fn fitted(text: &str, room: Bounds, trace: impl Fn(&str, Point) -> Vec<Vec<Point>>) -> Self {
        let broken = |letters: usize| -> Vec<String> {
            text.trim().lines().flat_map(|line| wrapped(line, |longer| longer.chars().count() <= letters)).collect()
        };
        let mut layouts: Vec<Vec<String>> = (1..=text.chars().count().max(1)).map(broken).collect();
        layouts.dedup();
        let traced = layouts.iter().map(|lines| {
            let rows = (0..).zip(lines);
            let outlines: Vec<_> =
                rows.flat_map(|(row, line)| trace(line, point(0.0, f64::from(row) * LEADING * TRACED_AT))).collect();
            let bounds = Bounds::holding(outlines.iter().flatten().copied()).inset(-BOLDER * TRACED_AT);
            (room.fit(bounds.size()).size().x / bounds.size().x, outlines, bounds)
        });
        let (scale, outlines, bounds) = traced.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let place = |at: Point| room.center() + (at - bounds.center()) * scale;
        let edges = outlines.iter().flat_map(|outline| outline.windows(2)).map(|edge| [place(edge[0]), place(edge[1])]);
        Self { edges: edges.collect(), bolder: BOLDER * TRACED_AT * scale, row: (f64::NAN, Vec::new()) }
    }

    /// Whether a place is in a letter. It is quickest to ask row by row.
    pub fn contains(&mut self, place: Point) -> bool {
        if self.row.0 != place.y {
            self.row = (
                place.y,
                [-1.0, 0.0, 1.0].into_iter().flat_map(|shift| self.stretches(place.y + shift * self.bolder)).collect(),
            );
        }
        self.row.1.iter().any(|&[left, right]| (left - self.bolder..right + self.bolder).contains(&place.x))
    }

    fn stretches(&self, y: f64) -> Vec<[f64; 2]> {
        let crossing = |&[from, to]: &[Point; 2]| {
            ((from.y > y) != (to.y > y))
                .then(|| (from.lerp(to, (y - from.y) / (to.y - from.y)).x, if to.y > y { 1 } else { -1 }))
        };
        let mut crossings: Vec<(f64, i32)> = self.edges.iter().filter_map(crossing).collect();
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut winding = 0;
        let inside = crossings.windows(2).filter(|pair| {
            winding += pair[0].1;
            winding != 0
        });
        inside.map(|pair| [pair[0].0, pair[1].0]).collect()
    }
}
