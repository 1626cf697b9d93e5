//! What can be drawn.

use std::f64::consts::TAU;

use super::Canvas;
use crate::math::{Bounds, Path, Point, Transform, point};
use crate::sketch::text::label;
use crate::sketch::{Align, Brush, Cap, Color, Nib, Paint, Pen, Picture, Shape, Text, WrittenLine};

impl Canvas<'_> {
    /// A dot as wide as the pen's line, or one unit if it fills. It is square unless the pen's cap is round.
    pub fn point(&self, at: Point, pen: Pen) {
        let width = if let Nib::Stroke(weight) = pen.nib { weight.into() } else { 1.0 };
        let dot = Pen { nib: Nib::Fill, under: None, ..pen };
        match pen.cap {
            Cap::Round => self.circle(at, width / 2.0, dot),
            Cap::Butt | Cap::Square => self.rect(Bounds::around(at, point(width, width)), dot),
        }
    }

    /// A straight line. For a walker's, there is [`Trail`](crate::Trail).
    #[inline]
    pub fn line(&self, from: Point, to: Point, pen: Pen) {
        self.mark(Shape::Line(from, to), &pen);
    }

    /// One line through all of `points`.
    pub fn polyline(&self, points: &[Point], pen: Pen) {
        if points.len() > 1 {
            self.mark(Shape::Polyline(points), &pen);
        }
    }

    /// A closed shape with these corners.
    pub fn polygon(&self, corners: &[Point], pen: Pen) {
        if corners.len() > 1 {
            self.mark(Shape::Polygon(corners), &pen);
        }
    }

    /// A triangle.
    pub fn triangle(&self, one: Point, two: Point, three: Point, pen: Pen) {
        self.polygon(&[one, two, three], pen);
    }

    /// A circle.
    pub fn circle(&self, center: Point, radius: f64, pen: Pen) {
        if radius > 0.0 {
            self.mark(Shape::Circle(center, radius), &pen);
        }
    }

    /// An ellipse with these two radii.
    pub fn ellipse(&self, center: Point, radii: Point, pen: Pen) {
        self.path(&Path::ellipse(center, radii), pen);
    }

    /// Part of an ellipse, clockwise between two angles in radians, with 0 to the right. Its fill is a slice of pie.
    pub fn arc(&self, center: Point, radii: Point, from: f64, to: f64, pen: Pen) {
        let to = if to < from { from + (to - from).rem_euclid(TAU) } else { to };
        let rim = Path::new().arc(center, radii, from, to);
        let (fill, line) = pen.apart();
        fill.into_iter().for_each(|fill| self.path(&rim.clone().line_to(center).close(), fill));
        line.into_iter().for_each(|line| self.path(&rim, line));
    }

    /// A rectangle.
    pub fn rect(&self, bounds: Bounds, pen: Pen) {
        self.rounded_rect(bounds, 0.0, pen);
    }

    /// A rectangle whose corners are rounded with `radius`.
    pub fn rounded_rect(&self, bounds: Bounds, radius: f64, pen: Pen) {
        self.mark(Shape::Rect(bounds, radius), &pen);
    }

    /// A curve that is pulled towards one place and then another.
    pub fn bezier(&self, from: Point, pull: Point, then: Point, to: Point, pen: Pen) {
        self.path(&Path::new().move_to(from).bezier_to(pull, then, to), pen);
    }

    /// A smooth line through all of `points`. If the last is the first, it closes smoothly.
    pub fn curve(&self, points: &[Point], pen: Pen) {
        self.path(&Path::curve(points), pen);
    }

    /// Any [`Path`], with a [`Pen`] or in a [`Gradient`](crate::Gradient)'s colours.
    pub fn path(&self, path: &Path, brush: impl Into<Brush>) {
        self.brush(path, brush.into(), &[]);
    }

    fn brush(&self, path: &Path, Brush { pen, gradient }: Brush, lines: &[WrittenLine]) {
        let paint = gradient.map(|gradient| Paint::Gradient(gradient, self.transform.unwrap_or_default()));
        self.mark_in_full(Shape::Path(&path.0), &pen, paint.as_ref(), lines);
    }

    /// A picture, stretched to fill `bounds`.
    pub fn picture(&self, picture: &Picture, bounds: Bounds) {
        self.tinted_picture(picture, bounds, Color::WHITE.fill());
    }

    /// The same, multiplied by a pen's colour, and with its opacity and blend.
    pub fn tinted_picture(&self, picture: &Picture, bounds: Bounds, tint: Pen) {
        let (pixels, units) = (picture.size(), bounds.size());
        let place = Transform::IDENTITY.translate(bounds.min).stretch(units.x / pixels.x, units.y / pixels.y);
        if !picture.is_none() && units.x * units.y != 0.0 {
            let paint = Paint::Picture(picture.clone(), self.transform.unwrap_or_default().then(place));
            self.mark_in_full(
                Shape::Rect(bounds, 0.0),
                &Pen { nib: Nib::Fill, under: None, ..tint },
                Some(&paint),
                &[],
            );
        }
    }

    /// A label: one plain line in our own font, `size` units high, standing on `at`. For more, [`write`](Self::write).
    pub fn text(&self, text: &str, at: Point, size: f64, align: Align, pen: Pen) {
        let width = size * label::width(text);
        let line = WrittenLine { words: text.into(), start: at - point(align.share() * width, 0.0), size, width };
        self.mark_in_full(Shape::Text { text, at, size, align }, &pen, None, &[line]);
    }

    /// A [`Text`], with its first line standing on `at`.
    pub fn write(&self, text: &Text, at: Point, brush: impl Into<Brush>) {
        let (path, lines) = text.set(at);
        self.brush(&path, brush.into(), &lines);
    }
}
