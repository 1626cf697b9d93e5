//! From what a sketch asked for to what a surface is given.

use vello_cpu::kurbo::BezPath;

use super::Canvas;
use crate::error::checkpoint;
use crate::math::dash;
use crate::sketch::pen::Dashes;
use crate::sketch::{Nib, Paint, Pen, Shape, Style, Writing, WrittenLine};

/// More dashes than this would be too fine to see, and the line is drawn whole.
const MOST_DASHES: f64 = 1e6;
/// A dash of no length would have no direction for its caps.
const SHORTEST_DASH: f64 = 1e-3;

impl Canvas<'_> {
    #[inline]
    pub(crate) fn mark(&self, shape: Shape<'_>, pen: &Pen) {
        if self.transform.is_none() && pen.under.is_none() && pen.dashes.is_none() {
            self.pass_on(shape, &self.style(pen, None, None));
        } else {
            self.mark_in_full(shape, pen, None, &[]);
        }
    }

    /// With both a fill and a line, `paint` is the fill's. `lines` are what it says, if it is a text.
    pub(crate) fn mark_in_full(&self, shape: Shape<'_>, pen: &Pen, paint: Option<&Paint>, lines: &[WrittenLine]) {
        let writing = (!lines.is_empty()).then(|| Writing { lines, place: self.transform.unwrap_or_default() });
        let (fill, line) = pen.apart();
        if let Some(fill) = fill {
            self.place(shape, self.style(&fill, paint, writing.as_ref()));
        }
        let Some(line) = line else { return };
        let (whole, paint) = (Pen { dashes: None, ..line }, paint.filter(|_| fill.is_none()));
        let style = self.style(&whole, paint, writing.as_ref());
        match line.dashes.and_then(|dashes| dashed(&shape.path(), dashes)) {
            Some(dashes) => self.place(Shape::Path(&dashes), style),
            None => self.place(shape, style),
        }
    }

    fn place(&self, shape: Shape<'_>, style: Style<'_>) {
        let Some(transform) = self.transform else { return self.pass_on(shape, &style) };
        if !transform.0.determinant().is_normal() {
            return;
        }
        let (scale, moved) = (transform.even_scale(), |at| transform.apply(at));
        let mut pen = *style.pen;
        if let (Nib::Stroke(weight), Some(scale)) = (&mut pen.nib, scale) {
            *weight *= scale as f32;
        }
        let path;
        let shape = match (shape, scale) {
            (Shape::Line(from, to), Some(_)) => Shape::Line(moved(from), moved(to)),
            (Shape::Step { before, from, to }, Some(_)) => {
                Shape::Step { before: before.map(moved), from: moved(from), to: moved(to) }
            }
            (Shape::Circle(center, radius), Some(scale)) => Shape::Circle(moved(center), radius * scale),
            (Shape::Rect(bounds, 0.0), Some(_)) => Shape::TurnedRect(bounds, &transform),
            (Shape::Path(path), _) => Shape::Placed(path, &transform),
            _ => {
                path = shape.path_for(transform.greatest_scale());
                Shape::Placed(&path, &transform)
            }
        };
        let stretch = (scale.is_none() && pen.nib != Nib::Fill).then_some(&transform);
        self.pass_on(shape, &Style { pen: &pen, stretch, ..style });
    }

    #[inline]
    fn style<'a>(&'a self, pen: &'a Pen, paint: Option<&'a Paint>, writing: Option<&'a Writing<'a>>) -> Style<'a> {
        Style { pen, paint, clip: self.clip.as_ref(), stretch: None, writing }
    }

    #[inline]
    fn pass_on(&self, shape: Shape<'_>, style: &Style<'_>) {
        checkpoint();
        self.surface.borrow_mut().mark(shape, style);
    }
}

impl Pen {
    /// Its fill and its line, as pens of their own.
    pub(super) fn apart(&self) -> (Option<Self>, Option<Self>) {
        let fill = |color| Self { color, nib: Nib::Fill, under: None, dashes: None, ..*self };
        match self.nib {
            Nib::Fill => (Some(fill(self.color)), None),
            Nib::Stroke(_) => (self.under.map(fill), Some(Self { under: None, ..*self })),
        }
    }
}

fn dashed(path: &BezPath, Dashes { on, off, shift }: Dashes) -> Option<BezPath> {
    let lengthened = (SHORTEST_DASH * f64::from(off) - f64::from(on)).max(0.0);
    let pattern = [f64::from(on) + lengthened, f64::from(off) - lengthened];
    dash(path, &pattern, shift.into(), 2.0 * MOST_DASHES)
}
