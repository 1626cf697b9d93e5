//! What shows of lines and hatching, under the shapes that were filled later.
//!
//! Testing each line against each shape over it takes the square of their number. So the canvas is halved again and again,
//! as John Warnock did it. A tile keeps only the edges that cross it, and nothing from under a shape that covers it.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::FxHashSet;

use super::area::{Edge, ON_EDGE, cut, meet};
use super::hatch::Hatch;
use super::pieces::{Fill, Line, MOST_PIECES, SAME, Segment, key, too_many};
use crate::error::{Result, checkpoint};
use crate::math::{Bounds, Point, point};
use crate::sketch::Color;

/// Halving a tile costs about this many tests of a line against an edge, for each line and edge in it.
const COST_OF_HALVING: usize = 24;
/// In canvas units. Edges that lie on each other can never be parted.
const SMALLEST_TILE: f64 = 0.25;
/// Parts of a line that are nearer than this were parted only by a tile's edge.
const SEAM: f64 = 1e-5;

/// `hatch` says how a fill is hatched, if it is.
pub fn visible(
    mut lines: Vec<&Line>,
    fills: &[Fill],
    hatch: impl Fn(&Fill) -> Option<Hatch>,
    canvas: Bounds,
) -> Result<Vec<Segment>> {
    lines.sort_by_cached_key(|line| (Reverse(line.order), line.segment.ends.map(key)));
    let covers = fills.iter().rev().map(|fill| Cover::whole(fill, hatch(fill)));
    let all = Tile {
        bounds: canvas,
        lines: (0..).zip(lines).collect(),
        covers: covers.filter(|cover| cover.fill.hides || cover.hatch.is_some()).collect(),
    };
    // The odd margins keep the tiles' edges and middles off the round numbers that sketches draw on.
    let first = all.part(Bounds { min: canvas.min - point(0.7319, 1.2917), max: canvas.max + point(1.6181, 0.5772) });
    drop(all);
    let mut parts = Parts::default();
    first.resolve(&mut parts)?;
    parts.join()?;
    Ok(parts.all.into_iter().filter_map(|part| Segment::new(part.ends, part.color)).collect())
}

/// A fill, as far as it matters in one tile.
struct Cover<'a> {
    fill: &'a Fill,
    hatch: Option<Hatch>,
    edges: Vec<&'a Edge>,
    clip_edges: Vec<&'a Edge>,
    /// A place in the tile, and how often the fill's outline goes round that.
    anchor: Point,
    winding: i32,
}

fn touches(&[from, to]: &Edge, bounds: Bounds) -> bool {
    let min = point(from.x.min(to.x), from.y.min(to.y));
    let max = point(from.x.max(to.x), from.y.max(to.y));
    let (run, half) = (to - from, bounds.size() / 2.0);
    meet(Bounds { min, max }, bounds)
        && run.cross(bounds.center() - from).abs() <= run.x.abs() * half.y + run.y.abs() * half.x
}

/// It is the same for two edges that lie on each other within `bounds`.
fn way_through(&[from, to]: &Edge, bounds: Bounds) -> Option<[i32; 4]> {
    let rounded = |part: f64| (part / SAME) as i32;
    bounds.clip(from, to).map(|(from, to)| [rounded(from.x), rounded(from.y), rounded(to.x), rounded(to.y)])
}

impl<'a> Cover<'a> {
    fn whole(fill: &'a Fill, hatch: Option<Hatch>) -> Self {
        let outside = Bounds::holding(fill.edges.iter().map(|edge| edge[0])).min - point(1.2345, 2.3456);
        let clip_edges = fill.clip.edges_near(fill.bounds.inset(-2.0 * ON_EDGE)).collect();
        Self { fill, hatch, edges: fill.edges.iter().collect(), clip_edges, anchor: outside, winding: 0 }
    }

    /// `None` if none of it is in `bounds`.
    fn part(&self, bounds: Bounds) -> Option<Self> {
        if !meet(self.fill.bounds, bounds) {
            return None;
        }
        let within = |edges: &[&'a Edge]| edges.iter().copied().filter(|edge| touches(edge, bounds)).collect();
        let (anchor, edges, clip_edges) = (bounds.center(), within(&self.edges), within(&self.clip_edges));
        let part = Self { edges, clip_edges, anchor, winding: self.winding_at(anchor), ..*self };
        let is_outside = part.edges.is_empty() && part.winding == 0;
        let is_clipped_away = part.clip_edges.is_empty() && part.edges.is_empty() && !part.fill.clip.contains(anchor);
        (!is_outside && !is_clipped_away).then_some(part)
    }

    fn winding_at(&self, place: Point) -> i32 {
        let is_left = |from: Point, to: Point, of: Point| (to - from).cross(of - from) > 0.0;
        let crossing = |&&[from, to]: &&Edge| {
            let goes_across = is_left(self.anchor, place, from) != is_left(self.anchor, place, to);
            if goes_across {
                i32::from(is_left(from, to, place)) - i32::from(is_left(from, to, self.anchor))
            } else {
                0
            }
        };
        self.winding + self.edges.iter().map(crossing).sum::<i32>()
    }

    /// It is the same for two that cover the same of `bounds`. Only a side or a corner has one.
    fn outline(&self, bounds: Bounds) -> Option<impl Eq + Hash + use<>> {
        let is_plain = self.edges.len() <= 2 && self.fill.clip.0.is_empty();
        let way = |at: usize| way_through(self.edges.get(at)?, bounds);
        is_plain.then(|| (self.winding, way(0), way(1)))
    }

    fn edge_count(&self) -> usize {
        self.edges.len() + self.clip_edges.len()
    }

    /// Those parts of some `lines` that are inside it, or else outside.
    fn cut(&self, lines: &[Edge], wants_inside: bool, parts: &mut Vec<Edge>) {
        let is_wanted = |place| (self.winding_at(place) != 0 && self.fill.clip.contains(place)) == wants_inside;
        for &line in lines {
            cut(line, self.edges.iter().chain(&self.clip_edges).copied(), is_wanted, parts);
        }
    }

    fn hide(&self, lines: &mut Vec<Edge>, spare: &mut Vec<Edge>) {
        spare.clear();
        self.cut(lines, false, spare);
        std::mem::swap(lines, spare);
    }
}

struct Tile<'a> {
    bounds: Bounds,
    /// From the top down, each with its number.
    lines: Vec<(u32, &'a Line)>,
    /// From the top down too.
    covers: Vec<Cover<'a>>,
}

impl Tile<'_> {
    fn part(&self, bounds: Bounds) -> Self {
        // Shapes often share a side, as ridges share their base. No halving parts those, but only the top one matters.
        let (mut outlines, mut ways) = (FxHashSet::default(), FxHashSet::default());
        let (near, mut covers, mut lowest) = (bounds.inset(-2.0 * ON_EDGE), Vec::new(), 0);
        for cover in self.covers.iter().filter_map(|cover| cover.part(near)) {
            let (&Fill { hides, order, .. }, is_everywhere) = (cover.fill, cover.edge_count() == 0);
            match cover.outline(near) {
                Some(outline) if outlines.contains(&outline) => continue,
                Some(outline) if hides => _ = outlines.insert(outline),
                _ => {}
            }
            covers.push(cover);
            if hides && is_everywhere {
                lowest = order;
                break;
            }
        }
        let mut lines = Vec::new();
        for &(number, line) in self.lines.iter().take_while(|(_, line)| line.order >= lowest) {
            let ends = &line.segment.ends;
            let is_inside = bounds.contains(ends[0]) && bounds.contains(ends[1]);
            if is_inside || (touches(ends, bounds) && ways.insert((way_through(ends, bounds), line.is_blank))) {
                lines.push((number, line));
            }
        }
        Self { bounds, lines, covers }
    }

    fn resolve(self, parts: &mut Parts) -> Result<()> {
        checkpoint();
        let (Bounds { min, max }, size, middle) = (self.bounds, self.bounds.size(), self.bounds.center());
        let hatched = self.covers.iter().filter_map(|cover| cover.hatch);
        let lines = self.lines.len() + hatched.map(|hatch| 1 + (size.length() / hatch.spacing) as usize).sum::<usize>();
        let edges = self.covers.iter().map(Cover::edge_count).sum::<usize>();
        if lines.saturating_mul(edges) <= COST_OF_HALVING * (lines + edges) || size.x.max(size.y) < SMALLEST_TILE {
            return self.add_parts(parts);
        }
        let (end, start) = if size.x > size.y {
            (point(middle.x, max.y), point(middle.x, min.y))
        } else {
            (point(max.x, middle.y), point(min.x, middle.y))
        };
        self.part(Bounds { min, max: end }).resolve(parts)?;
        self.part(Bounds { min: start, max }).resolve(parts)
    }

    fn add_parts(&self, parts: &mut Parts) -> Result<()> {
        let hiding: Vec<&Cover> = self.covers.iter().filter(|cover| cover.fill.hides).collect();
        let (mut shown, mut spare) = (Vec::new(), Vec::new());
        let uncover = |shown: &mut Vec<Edge>, spare: &mut Vec<Edge>, order: u64| {
            checkpoint();
            for cover in hiding.iter().take_while(|cover| cover.fill.order > order) {
                if shown.is_empty() {
                    break;
                }
                cover.hide(shown, spare);
            }
        };
        for &(number, &Line { segment: Segment { ends: [from, to], color }, order, is_blank, .. }) in &self.lines {
            shown.extend(self.bounds.clip(from, to).map(Edge::from));
            uncover(&mut shown, &mut spare, order);
            if !is_blank {
                parts.add(Whole::Line(number), color, &mut shown)?;
                continue;
            }
            for beneath in hiding.iter().skip_while(|cover| cover.fill.order >= order) {
                if beneath.fill.color.rgb != color.rgb {
                    spare.clear();
                    beneath.cut(&shown, true, &mut spare);
                    parts.add(Whole::Line(number), beneath.fill.color, &mut spare)?;
                }
                beneath.hide(&mut shown, &mut spare);
            }
            shown.clear();
        }
        for (cover, hatch) in self.covers.iter().filter_map(|cover| Some((cover, cover.hatch?))) {
            let Fill { bounds, order, color, .. } = *cover.fill;
            let both = Bounds { min: self.bounds.clamp(bounds.min), max: self.bounds.clamp(bounds.max) };
            for (number, line) in hatch.within(both) {
                cover.cut(&[line], true, &mut shown);
                uncover(&mut shown, &mut spare, order);
                parts.add(Whole::Hatching(order, number), color, &mut shown)?;
            }
        }
        Ok(())
    }
}

/// The line that a part is of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Whole {
    Line(u32),
    /// By its fill's order, and its number there.
    Hatching(u64, i32),
}

struct Part {
    whole: Whole,
    color: Color,
    /// In the whole line's direction.
    ends: Edge,
}

/// What shows, in as many parts as the tiles have made of it.
#[derive(Default)]
struct Parts {
    all: Vec<Part>,
    /// How many there were after they were last joined.
    joined: usize,
}

impl Parts {
    fn add(&mut self, whole: Whole, color: Color, parts: &mut Vec<Edge>) -> Result<()> {
        let long_enough = parts.drain(..).filter(|[from, to]| from.distance(*to) > SEAM / 100.0);
        self.all.extend(long_enough.map(|ends| Part { whole, color, ends }));
        if self.all.len() > self.joined + MOST_PIECES / 2 { self.join() } else { Ok(()) }
    }

    fn join(&mut self) -> Result<()> {
        let along = |&Part { ends: [from, to], .. }: &Part| {
            let run = to - from;
            if run.x.abs() > 0.9 * run.y.abs() { from.x * run.x.signum() } else { from.y * run.y.signum() }
        };
        self.all.sort_unstable_by(|one, other| {
            let by_line = (one.whole, one.color.rgb).cmp(&(other.whole, other.color.rgb));
            by_line.then_with(|| along(one).total_cmp(&along(other)))
        });
        self.all.dedup_by(|next, last| {
            let goes_on =
                (last.whole, last.color) == (next.whole, next.color) && last.ends[1].distance(next.ends[0]) < SEAM;
            if goes_on {
                last.ends[1] = next.ends[1];
            }
            goes_on
        });
        self.joined = self.all.len();
        if self.joined > MOST_PIECES { too_many() } else { Ok(()) }
    }
}
