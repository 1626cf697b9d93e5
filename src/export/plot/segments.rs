//! A drawing as straight pieces, each only once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::area::{Area, Region, Side, meet};
use super::fills::{Covers, Fill};
use crate::error::{Result, fail};
use crate::export::plot_settings::PlotSettings;
use crate::math::{Bounds, Point};
use crate::sketch::{Blend, Clip, Color, Nib, Paint, Role, Shape, Style, Surface};

/// A pen has one strength, so what has faded below this is left out.
const FAINTEST: f64 = 1.0 / 16.0;
/// Places nearer than this, in canvas units, are the same place.
pub const SAME: f64 = 1.0 / 1024.0;

/// Weeks of plotting, and under two gigabytes of memory.
const MOST_PIECES: usize = 5_000_000;

pub type Key = [i32; 2];

pub fn key(at: Point) -> Key {
    // The offset keeps round coordinates away from the points where rounding could go either way.
    [at.x, at.y].map(|part| (part / SAME + 0.37).floor() as i32)
}

#[derive(Debug, Clone, Copy)]
pub struct Segment {
    /// The one with the lesser key comes first.
    pub ends: [Point; 2],
    pub color: Color,
}

impl Segment {
    fn new([from, to]: [Point; 2], color: Color) -> Option<Self> {
        let ends = if key(from) < key(to) { [from, to] } else { [to, from] };
        (key(from) != key(to)).then_some(Self { ends, color: Color { opacity: 1.0, ..color } })
    }
}

#[derive(Clone, Copy)]
struct Drawn {
    segment: Segment,
    /// What `faded` and `order` were when it was last drawn.
    born: f64,
    order: u64,
    /// It is the edge of a fill in the background's colour, and so shows only against another fill.
    is_blank: bool,
}

pub struct Segments {
    canvas: Bounds,
    hatches: bool,
    /// In canvas units.
    pen_width: f64,
    background: Color,
    drawn: FxHashMap<[Key; 2], Drawn>,
    fills: Vec<Fill>,
    fill_edges: usize,
    order: u64,
    /// The logarithm of all the fading so far.
    faded: f64,
    faded_when_pruned: f64,
    /// Once it is, pieces are no longer kept.
    is_too_large: bool,
    pub has_pictures: bool,
    /// The last mark's clip, which the next is likely to have too.
    clip: Option<(Arc<Clip>, Area)>,
}

impl Segments {
    pub fn new(canvas: Bounds, settings: PlotSettings, scale: f64) -> Self {
        Self {
            canvas,
            hatches: settings.hatch.is_some(),
            pen_width: settings.pen_width / scale,
            background: Color::WHITE,
            drawn: FxHashMap::default(),
            fills: Vec::new(),
            fill_edges: 0,
            order: 0,
            faded: 0.0,
            faded_when_pruned: 0.0,
            is_too_large: false,
            has_pictures: false,
            clip: None,
        }
    }

    pub fn check(&self) -> Result<()> {
        if self.is_too_large {
            let millions = MOST_PIECES / 1_000_000;
            fail!(
                "this drawing is past a plot's limit of {millions} million straight pieces; try fewer frames or walkers"
            );
        }
        Ok(())
    }

    /// The lines that no fill hides.
    pub fn visible(&mut self) -> Vec<Segment> {
        self.prune();
        let covers = Covers::new(&self.fills);
        let parts = |&Drawn { segment: Segment { ends, color }, order, is_blank, .. }: &Drawn| {
            if is_blank {
                covers.bounded(ends, color, order)
            } else {
                covers.uncovered(ends, order).into_iter().map(|part| (part, color)).collect()
            }
        };
        let mut segments: Vec<Segment> =
            self.drawn.values().flat_map(parts).filter_map(|(part, color)| Segment::new(part, color)).collect();
        segments.sort_by_cached_key(|segment| (segment.ends.map(key), segment.color.rgb));
        segments
    }

    /// What shows of the fills, as lines that are at the `closest` this many canvas units apart.
    pub fn hatching(&mut self, closest: f64) -> Result<Vec<Segment>> {
        let covers = &Covers::new(&self.fills);
        let lines = self.fills.iter().flat_map(|fill| {
            let shown = fill.hatching(closest, self.background).flat_map(|line| covers.uncovered(line, fill.order));
            shown.filter_map(|part| Segment::new(part, fill.color))
        });
        let lines: Vec<Segment> = lines.take(MOST_PIECES + 1).collect();
        self.is_too_large |= lines.len() > MOST_PIECES;
        self.check().map(|()| lines)
    }

    fn prune(&mut self) {
        let gone = self.faded - libm::log(FAINTEST);
        self.drawn.retain(|_, drawn| drawn.born < gone);
        self.fills.retain(|fill| fill.born < gone);
        self.fill_edges = self.fills.iter().map(|fill| fill.area.0[0].size()).sum();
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
        let mut insert = |part: [Point; 2]| {
            let Some(segment) = Segment::new(part, color) else { return };
            let drawn = Drawn { segment, born: self.faded, order: self.order, is_blank };
            // A blank edge does not take away a line that it lies along.
            let old = self.drawn.entry(segment.ends.map(key)).or_insert(drawn);
            *old = if is_blank && !old.is_blank { *old } else { drawn };
        };
        if clip.0.is_empty() {
            return insert([from, to]);
        }
        let mut parts = Vec::new();
        clip.cut([from, to], Side::Inside, &mut parts);
        parts.into_iter().for_each(insert);
    }

    fn add_fill(&mut self, edges: Vec<[Point; 2]>, style: &Style<'_>, clip: &Area) {
        let region = Region::new(edges);
        let bounds = Bounds { min: self.canvas.clamp(region.bounds.min), max: self.canvas.clamp(region.bounds.max) };
        let is_translucent = |paint: &Paint| matches!(paint, Paint::Gradient(gradient, _) if gradient.stops.iter().any(|stop| stop.1.opacity < 1.0));
        let hides = style.pen.color.opacity > 0.99
            && style.pen.blend == Blend::Normal
            && !style.paint.is_some_and(is_translucent);
        let is_hatched = self.hatches && style.pen.role == Role::Art;
        let is_dot = bounds.size().x.max(bounds.size().y) < self.pen_width;
        if (hides || is_hatched) && !is_dot && meet(region.bounds, self.canvas) && self.has_room() {
            self.fill_edges += region.size();
            let (area, color) = (Area([&[region.into()], &clip.0[..]].concat()), color_at(style, bounds.center()));
            self.fills.push(Fill { area, bounds, color, hides, is_hatched, order: self.order, born: self.faded });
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
        self.has_pictures |= is_picture;
        let matters = style.pen.role == Role::Art || (style.pen.role == Role::Unplotted && is_fill);
        if !matters || style.pen.color.opacity == 0.0 || is_picture {
            return;
        }
        self.order += 1;
        let clip = self.area_of(style.clip);
        if let Shape::Line(from, to) | Shape::Step { from, to, .. } = shape {
            return self.add(from, to, style, &clip);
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
            self.add_fill(edges, style, &clip);
        }
    }

    fn background(&mut self, color: Color) {
        self.background = color;
    }

    fn clear(&mut self) {
        self.drawn.clear();
        self.fills.clear();
        (self.fill_edges, self.is_too_large, self.has_pictures) = (0, false, false);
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
