//! A page's boxes, and its crop marks.

use pdf_writer::Rect;

use crate::export::framing::Framing;
use crate::export::paper_size::MILLIMETRES_PER_INCH;
use crate::math::{Bounds, Point, Transform, point};

const POINTS_PER_INCH: f64 = 72.0;
/// Acrobat opens no page with a longer side.
pub const MOST_UNITS: f64 = 14_400.0;
/// In millimetres: how near a crop mark comes to the bleed and to the trim, how long it is, and what is left beyond it.
const MARK_TO_BLEED: f64 = 1.0;
const MARK_TO_TRIM: f64 = 3.0;
const MARK_LENGTH: f64 = 5.0;
const BEYOND_MARK: f64 = 2.0;

/// In canvas units.
pub struct Page {
    pub framing: Framing,
    /// All of it, with any crop marks.
    pub media: Bounds,
    pub crop_marks: Vec<[Point; 2]>,
    /// How many points there are to one of the page's own units. It is 1 unless the page is very large.
    pub unit: f64,
    /// How many canvas units there are to a point.
    pub point: f64,
}

impl Page {
    pub fn new(framing: Framing, has_marks: bool) -> Self {
        let Framing { trim, bleed, millimetre, .. } = framing;
        let (mut media, mut crop_marks) = (framing.page(), Vec::new());
        if has_marks {
            let near = (bleed + MARK_TO_BLEED * millimetre).max(MARK_TO_TRIM * millimetre);
            let far = near + MARK_LENGTH * millimetre;
            media = trim.inset(-far - BEYOND_MARK * millimetre);
            for (across, down) in [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)] {
                for outwards in [point(2.0 * across - 1.0, 0.0), point(0.0, 2.0 * down - 1.0)] {
                    crop_marks.push([near, far].map(|length| trim.at(across, down) + outwards * length));
                }
            }
        }
        let point = millimetre * MILLIMETRES_PER_INCH / POINTS_PER_INCH;
        let unit = (media.size().x.max(media.size().y) / point / MOST_UNITS - 1e-9).ceil().max(1.0);
        Self { framing, media, crop_marks, unit, point }
    }

    /// From the canvas to the page's own units, which start at the bottom left.
    pub fn transform(&self) -> Transform {
        let scale = 1.0 / (self.point * self.unit);
        Transform::IDENTITY.stretch(scale, -scale).translate(-self.media.at(0.0, 1.0))
    }

    pub fn rect(&self, bounds: Bounds) -> Rect {
        let corners = [bounds.at(0.0, 1.0), bounds.at(1.0, 0.0)].map(|corner| self.transform().apply(corner));
        let [[left, bottom], [right, top]] =
            corners.map(|at| [at.x, at.y].map(|part| ((part * 1e4).round() / 1e4 + 0.0) as f32));
        Rect::new(left, bottom, right, top)
    }
}
