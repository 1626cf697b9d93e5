//! Each mark as a page's operators.

use std::f64::consts::FRAC_PI_2;

use pdf_writer::types::{ColorSpaceOperand, LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name};
use vello_cpu::kurbo::{BezPath, PathEl};

use super::page::Page;
use super::resources::{ALL_INKS, Resources, shares};
use crate::export::vector::{Look, Outline, VectorMark};
use crate::math::{Bounds, Path, Point, Transform, point};
use crate::sketch::{Blend, Cap, Color, Join, Nib, Paint, Style};

/// How wide a crop mark is.
const CROP_MARK_POINTS: f64 = 0.25;

pub struct Writer {
    content: Content,
    resources: Resources,
    page: Bounds,
    background: Color,
    /// What has been set, so that it is not set again for every mark.
    blending: Option<(u16, Blend)>,
    stroking: Option<(Color, f32, Cap, Join)>,
}

/// With no more digits than show.
fn short(at: Point) -> [f32; 2] {
    [at.x, at.y].map(|part| ((part * 1000.0).round() / 1000.0) as f32)
}

fn matrix(place: Transform) -> [f32; 6] {
    place.0.as_coeffs().map(|number| number as f32)
}

impl Writer {
    pub fn new(page: &Page, background: Color) -> Self {
        let mut writer = Self {
            content: Content::new(),
            resources: Resources::new(!page.crop_marks.is_empty()),
            page: page.framing.page(),
            background,
            blending: None,
            stroking: None,
        };
        writer.content.transform(matrix(page.transform()));
        if !page.crop_marks.is_empty() {
            writer.content.set_stroke_color_space(ColorSpaceOperand::Named(ALL_INKS)).set_stroke_color([1.0]);
            writer.content.set_line_width((CROP_MARK_POINTS * page.point) as f32);
            page.crop_marks.iter().for_each(|ends| writer.trace(&Path::polyline(ends).0));
            writer.content.stroke();
            writer.clip(&Path::rect(writer.page).0);
        }
        writer.cover(1.0);
        writer.clip(&Path::rect(page.framing.shown).0);
        writer
    }

    pub fn finish(self) -> (Vec<u8>, Resources) {
        (self.content.finish().into_vec(), self.resources)
    }

    /// Everything, with the background.
    pub fn cover(&mut self, opacity: f64) {
        self.set_blending(opacity, Blend::Normal);
        self.fill(&Path::rect(self.page.inset(-10.0)).0, self.background);
    }

    /// `strength` is how much of it fading has left.
    pub fn write(&mut self, mark: &VectorMark, strength: f64) {
        if mark.outline.points() == 0 {
            return;
        }
        let look = Look::of(mark, strength, Some(self.background));
        self.set_blending(look.opacity, mark.pen.blend);
        let outer_stroking = (mark.clip.is_some() || mark.paint.is_some()).then_some(self.stroking);
        if outer_stroking.is_some() {
            self.content.save_state();
        }
        mark.clip.iter().flat_map(|clip| clip.paths()).for_each(|clip| self.clip(&clip.0));
        match (mark.paint.as_deref(), &mark.outline) {
            (Some(paint), Outline::Path(path)) => {
                let area = Style { pen: &mark.pen, paint: None, clip: None, stretch: None, writing: None }
                    .area_of(path.clone(), 0.01);
                self.clip(&area);
                self.paint(paint, mark.pen.color, &look);
            }
            (_, Outline::Path(path)) if mark.pen.nib == Nib::Fill => self.fill(path, look.faded(mark.pen.color)),
            _ => self.stroke(mark, &look),
        }
        if let Some(stroking) = outer_stroking {
            self.content.restore_state();
            self.stroking = stroking;
        }
    }

    fn set_blending(&mut self, opacity: f64, blend: Blend) {
        let blending = ((opacity * 1000.0).round() as u16, blend);
        if self.blending.replace(blending) != Some(blending) {
            self.content.set_parameters(Name(self.resources.blending(blending.0, blend).as_bytes()));
        }
    }

    fn paint(&mut self, paint: &Paint, tint: Color, look: &Look) {
        match paint {
            Paint::Gradient(gradient, place) => {
                self.content.transform(matrix(*place));
                let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)]
                    .map(|(x, y)| place.inverse().apply(self.page.at(x, y)));
                if let Some(mask) = self.resources.gradient_mask(gradient, Bounds::holding(corners)) {
                    self.content.set_parameters(Name(mask.as_bytes()));
                }
                self.content.shading(Name(self.resources.gradient(gradient, |color| look.faded(color)).as_bytes()));
            }
            Paint::Picture(picture, place) => {
                let Some(name) = self.resources.picture(picture, tint.rgb) else { return };
                let size = picture.size();
                self.content.transform(matrix(place.translate(point(0.0, size.y)).stretch(size.x, -size.y)));
                self.content.x_object(Name(name.as_bytes()));
            }
        }
    }

    fn stroke(&mut self, mark: &VectorMark, look: &Look) {
        let (Nib::Stroke(weight), color) = (mark.pen.nib, look.faded(mark.pen.color)) else { return };
        // To a PDF, a width of 0 is the thinnest line that shows.
        if weight == 0.0 {
            return;
        }
        for &(center, outwards) in &look.half_discs {
            let (radii, angle) = (point(1.0, 1.0) * outwards.length(), outwards.angle());
            self.fill(&Path::new().arc(center, radii, angle - FRAC_PI_2, angle + FRAC_PI_2).0, color);
        }
        let stroking = (color, weight, look.cap, mark.pen.join);
        if self.stroking.replace(stroking) != Some(stroking) {
            let [red, green, blue] = shares(color.rgb);
            self.content.set_stroke_rgb(red, green, blue).set_line_width(weight);
            self.content.set_line_cap(match look.cap {
                Cap::Round => LineCapStyle::RoundCap,
                Cap::Butt => LineCapStyle::ButtCap,
                Cap::Square => LineCapStyle::ProjectingSquareCap,
            });
            self.content.set_line_join(match mark.pen.join {
                Join::Round => LineJoinStyle::RoundJoin,
                Join::Miter => LineJoinStyle::MiterJoin,
                Join::Bevel => LineJoinStyle::BevelJoin,
            });
        }
        match &mark.outline {
            Outline::Steps(points) | Outline::Trail { points, .. } => self.trace(&Path::polyline(points).0),
            Outline::Path(path) => self.trace(path),
        }
        self.content.stroke();
    }

    fn fill(&mut self, path: &BezPath, color: Color) {
        let [red, green, blue] = shares(color.rgb);
        self.content.set_fill_rgb(red, green, blue);
        self.trace(path);
        self.content.fill_nonzero();
    }

    fn clip(&mut self, path: &BezPath) {
        // A reader would ignore a clip with no path, and show everything.
        let nothing = Path::rect(Bounds::around(self.page.min, Point::default())).0;
        self.trace(if path.is_empty() { &nothing } else { path });
        self.content.clip_nonzero().end_path();
    }

    fn trace(&mut self, path: &BezPath) {
        let (mut start, mut from) = (Point::default(), Point::default());
        for element in path.elements() {
            let to = element.end_point().map_or(start, Point::from_kurbo);
            let ([x, y], content) = (short(to), &mut self.content);
            let mut curve = |pulls: [Point; 2]| {
                let [[x1, y1], [x2, y2]] = pulls.map(short);
                content.cubic_to(x1, y1, x2, y2, x, y);
            };
            match *element {
                PathEl::QuadTo(pull, _) => curve([from, to].map(|end| end.lerp(Point::from_kurbo(pull), 2.0 / 3.0))),
                PathEl::CurveTo(pull, then, _) => curve([pull, then].map(Point::from_kurbo)),
                PathEl::MoveTo(_) => (_, start) = (content.move_to(x, y), to),
                PathEl::LineTo(_) => _ = content.line_to(x, y),
                PathEl::ClosePath => _ = content.close_path(),
            }
            from = to;
        }
    }
}
