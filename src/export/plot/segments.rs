//! A drawing as straight pieces, each only once.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::area::{Area, Edge, Region, cut, meet};
use super::hatch::Hatch;
use super::pieces::{Fill, Key, Line, MOST_PIECES, SAME, Segment, key, too_many};
use super::{hidden, lettering};
use crate::error::Result;
use crate::export::plot_settings::PlotSettings;
use crate::math::{Bounds, Point, point};
use crate::sketch::{Blend, Cap, Clip, Color, Nib, Paint, Pen, Role, Shape, Style, Surface};

/// A pen has one strength, so what has faded below this is left out.
const FAINTEST: f64 = 1.0 / 16.0;
/// A dot is kept as the shortest of lines.
const DOT: Point = point(2.0 * SAME, 0.0);
/// A dot with less opacity than this may be meant as grain.
const FAINT_DOT: f64 = 0.25;

/// What the user is to be told of.
#[derive(Default)]
pub struct Met {
    pub pictures: bool,
    /// In canvas units: the smallest text that was drawn as outlines.
    pub smallest_text: Option<f64>,
    /// A letter that the single-stroke font lacks.
    pub lacking: Option<char>,
    pub faint_dots: usize,
}

pub struct Segments {
    canvas: Bounds,
    hatches: bool,
    has_single_strokes: bool,
    /// In canvas units.
    pen_width: f64,
    background: Color,
    drawn: FxHashMap<[Key; 2], Line>,
    fills: Vec<Fill>,
    fill_edges: usize,
    order: u64,
    /// The logarithm of all the fading so far.
    faded: f64,
    faded_when_pruned: f64,
    /// Once it is, pieces are no longer kept.
    is_too_large: bool,
    pub met: Met,
    /// Whether a picture of the drawing has taken its place. The background then says nothing of the drawing.
    is_repainted: bool,
    /// The last mark's clip, which the next is likely to have too.
    clip: Option<(Arc<Clip>, Area)>,
}

impl Segments {
    pub fn new(canvas: Bounds, settings: &PlotSettings, scale: f64) -> Self {
        Self {
            canvas,
            hatches: settings.hatch.is_some(),
            has_single_strokes: settings.has_single_strokes,
            pen_width: settings.pen_width / scale,
            background: Color::WHITE,
            drawn: FxHashMap::default(),
            fills: Vec::new(),
            fill_edges: 0,
            order: 0,
            faded: 0.0,
            faded_when_pruned: 0.0,
            is_too_large: false,
            met: Met::default(),
            is_repainted: false,
            clip: None,
        }
    }

    pub fn check(&self) -> Result<()> {
        if self.is_too_large { too_many() } else { Ok(()) }
    }

    /// The lines that no fill hides.
    pub fn visible(&mut self) -> Result<Vec<Segment>> {
        self.prune();
        let is_dot = |line: &Line| line.segment.ends[1] == line.segment.ends[0] + DOT;
        let mut lone_dots: FxHashSet<Key> =
            self.drawn.iter().filter(|(_, line)| is_dot(line)).map(|(keys, _)| keys[0]).collect();
        // A walker that stays where it is draws a dot on its own line.
        for (keys, _) in self.drawn.iter().filter(|(_, line)| !is_dot(line) && !line.is_blank) {
            keys.iter().for_each(|end| _ = lone_dots.remove(end));
        }
        let is_needed = |line: &&Line| !is_dot(line) || lone_dots.contains(&key(line.segment.ends[0]));
        let lines: Vec<&Line> = self.drawn.values().filter(is_needed).collect();
        let mut segments = hidden::visible(lines, &self.fills, |_| None, self.canvas)?;
        segments.sort_by_cached_key(|segment| (segment.ends.map(key), segment.color.rgb));
        Ok(segments)
    }

    /// What shows of the fills, as lines that are at the `closest` this many canvas units apart.
    pub fn hatching(&self, closest: f64) -> Result<Vec<Segment>> {
        let hatch = |fill: &Fill| Hatch::of(fill.color, self.background, closest).filter(|_| fill.is_hatched);
        hidden::visible(Vec::new(), &self.fills, hatch, self.canvas)
    }

    fn prune(&mut self) {
        let gone = self.faded - libm::log(FAINTEST);
        self.drawn.retain(|_, drawn| drawn.born < gone);
        self.fills.retain(|fill| fill.born < gone);
        self.fill_edges = self.fills.iter().map(|fill| fill.edges.len()).sum();
        self.faded_when_pruned = self.faded;
    }

    fn has_room(&mut self) -> bool {
        let pieces = |all: &Self| all.drawn.len().max(all.fill_edges / 4);
        // The slack keeps a drawing that hovers at the limit from being pruned at every mark.
        if pieces(self) > MOST_PIECES + MOST_PIECES / 8 && !self.is_too_large {
            self.prune();
            self.is_too_large = pieces(self) > MOST_PIECES;
        }
        !self.is_too_large
    }

    fn add(&mut self, from: Point, to: Point, style: &Style<'_>, clip: &Area) {
        let Some((from, to)) = self.canvas.clip(from, to).filter(|_| self.has_room()) else { return };
        let color = color_at(style, from.lerp(to, 0.5));
        let is_blank = style.pen.nib == Nib::Fill && style.paint.is_none() && color.rgb == self.background.rgb;
        let mut insert = |part: Edge| {
            let Some(segment) = Segment::new(part, color) else { return };
            let drawn = Line { segment, born: self.faded, order: self.order, is_blank };
            // A blank edge does not take away a line that it lies along.
            let old = self.drawn.entry(segment.ends.map(key)).or_insert(drawn);
            *old = if is_blank && !old.is_blank { *old } else { drawn };
        };
        if clip.0.is_empty() {
            return insert([from, to]);
        }
        let mut parts = Vec::new();
        cut([from, to], clip.edges_near(Bounds::holding([from, to])), |place| clip.contains(place), &mut parts);
        parts.into_iter().for_each(insert);
    }

    fn add_dot(&mut self, at: Point, style: &Style<'_>, clip: &Area) {
        self.met.faint_dots += usize::from(style.pen.color.opacity() < FAINT_DOT);
        self.add(at, at + DOT, style, clip);
    }

    fn add_fill(&mut self, edges: Vec<Edge>, style: &Style<'_>, clip: Area) {
        let whole = Bounds::holding(edges.iter().map(|edge| edge[0]));
        let bounds = Bounds { min: self.canvas.clamp(whole.min), max: self.canvas.clamp(whole.max) };
        let is_translucent = |paint: &Paint| matches!(paint, Paint::Gradient(gradient, _) if gradient.stops.iter().any(|stop| stop.1.opacity < 1.0));
        let hides = style.pen.color.opacity > 0.99
            && style.pen.blend == Blend::Normal
            && !style.paint.is_some_and(is_translucent);
        let is_hatched = self.hatches && style.pen.role == Role::Art;
        let is_dot = bounds.size().x.max(bounds.size().y) < self.pen_width;
        if (hides || is_hatched) && !is_dot && meet(whole, self.canvas) && self.has_room() {
            self.fill_edges += edges.len();
            let (color, order, born) = (color_at(style, bounds.center()), self.order, self.faded);
            self.fills.push(Fill { edges, clip, bounds, color, hides, is_hatched, order, born });
        }
    }

    /// Draws a mark in single strokes, if it is a text and that is wanted. Says whether it has.
    fn write(&mut self, style: &Style<'_>, clip: &Area) -> bool {
        let Some(writing) = style.writing else { return false };
        if !self.has_single_strokes {
            let sizes = writing.lines.iter().map(|line| line.size * writing.place.greatest_scale());
            self.met.smallest_text = sizes.chain(self.met.smallest_text).reduce(f64::min);
            return false;
        }
        match lettering::strokes(writing) {
            Ok(strokes) => {
                let pen = &Pen { nib: Nib::Stroke(1.0), ..*style.pen };
                for pair in strokes.iter().flat_map(|stroke| stroke.windows(2)) {
                    self.add(pair[0], pair[1], &Style { pen, ..*style }, clip);
                }
                true
            }
            Err(letter) => {
                self.met.lacking = Some(letter);
                false
            }
        }
    }

    fn area_of(&mut self, clip: Option<&Arc<Clip>>) -> Area {
        let Some(clip) = clip else { return Area::default() };
        self.clip.take_if(|(last, _)| !Arc::ptr_eq(last, clip));
        let regions = || Area(clip.paths().map(|path| Region::new(path.edges()).into()).collect());
        self.clip.get_or_insert_with(|| (Arc::clone(clip), regions())).1.clone()
    }
}

fn color_at(style: &Style<'_>, place: Point) -> Color {
    match style.paint {
        Some(Paint::Gradient(gradient, to_canvas)) => {
            gradient.color_at(to_canvas.inverse().apply(place)).alpha(style.pen.color.opacity())
        }
        _ => style.pen.color,
    }
}

impl Surface for Segments {
    fn mark(&mut self, shape: Shape<'_>, style: &Style<'_>) {
        let (is_picture, is_fill) = (matches!(style.paint, Some(Paint::Picture(..))), style.pen.nib == Nib::Fill);
        self.met.pictures |= is_picture;
        let matters = style.pen.role == Role::Art || (style.pen.role == Role::Unplotted && is_fill);
        if !matters || style.pen.color.opacity == 0.0 || is_picture {
            return;
        }
        self.order += 1;
        let clip = self.area_of(style.clip);
        match shape {
            Shape::Line(from, to) if from == to && style.pen.cap != Cap::Butt => {
                return self.add_dot(from, style, &clip);
            }
            Shape::Line(from, to) | Shape::Step { from, to, .. } => return self.add(from, to, style, &clip),
            Shape::Circle(center, radius) if radius < self.pen_width && style.pen.role == Role::Art => {
                return self.add_dot(center, style, &clip);
            }
            _ if style.pen.role == Role::Art && self.write(style, &clip) => return,
            _ => {}
        }
        let mut edges = Vec::new();
        for mut line in shape.flattened() {
            // A fill is closed even where its path is not.
            line.extend(line.first().copied().filter(|_| is_fill));
            edges.extend(line.windows(2).map(|pair| [pair[0], pair[1]]));
        }
        if style.pen.role == Role::Art {
            edges.iter().for_each(|&[from, to]| self.add(from, to, style, &clip));
        }
        if is_fill && !edges.is_empty() {
            self.add_fill(edges, style, clip);
        }
    }

    fn background(&mut self, color: Color) {
        if !self.is_repainted {
            self.background = color;
        }
    }

    fn clear(&mut self) {
        self.drawn.clear();
        self.fills.clear();
        (self.fill_edges, self.is_too_large, self.is_repainted, self.met) = Default::default();
    }

    fn repaint(&mut self) {
        self.is_repainted = true;
    }

    fn veil(&mut self, keep: f64) {
        self.fade(keep);
    }

    fn fade(&mut self, keep: f64) {
        self.faded += libm::log(keep);
        if self.faded - self.faded_when_pruned < libm::log(FAINTEST) {
            self.prune();
        }
    }
}
