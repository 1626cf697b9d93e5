//! Writing, and the outlines of what would be written.

use vello_cpu::kurbo::{self, BezPath, ParamCurve, ParamCurveArclen, ParamCurveDeriv, PathEl, PathSeg, Rect};

use super::Layer;
use super::layout::{Block, Down};
use super::lettering::{Lettering, Setter};
use super::style::{Anchor, Ink};
use crate::error::{Result, fail};
use crate::math::{Path, Point, point};
use crate::p5::marks::Figure;
use crate::sketch::{Color, Join, Nib, WrittenLine};

const LONGEST_TEXT: usize = 200_000;
const MOST_POINTS: f64 = 1e6;
/// For a font that has no bold of its own: how much of its size it is thickened by.
const THICKENING: f64 = 0.04;

/// A text, and where it goes. With a width, it is wrapped in a box.
pub struct Passage {
    words: String,
    at: Point,
    width: Option<f64>,
    height: Option<f64>,
}

/// A line, and where it starts on its baseline.
type Placed = (String, Point);

pub fn tidied(words: &str) -> Result<String> {
    let words = words.replace('\t', "  ").replace('\r', "");
    if words.len() > LONGEST_TEXT {
        fail!("this text is too long: the limit is {LONGEST_TEXT} bytes");
    }
    Ok(words)
}

impl Passage {
    pub fn new(words: &str, at: Point, width: Option<f64>, height: Option<f64>) -> Result<Self> {
        Ok(Self { words: tidied(words)?, at, width, height })
    }

    fn lines(&self) -> Vec<String> {
        self.words.split('\n').map(String::from).collect()
    }
}

impl Layer {
    pub fn setter(&self) -> Setter {
        self.state.lettering.setter(&self.desk)
    }

    fn lay_out(&self, passage: &Passage, setter: &Setter) -> Vec<Placed> {
        let (block, lines, drop) =
            if self.desk.is_second() { self.second_block(passage, setter) } else { self.first_block(passage, setter) };
        let started = |(line, at): Placed| {
            let start = setter.start(&line, at + point(0.0, drop));
            (line, start)
        };
        block.places(lines).map(started).collect()
    }

    /// With its lines, and how far their baselines are below their places.
    fn first_block(&self, passage: &Passage, setter: &Setter) -> (Block, Vec<String>, f64) {
        let (&Passage { at, width, height, .. }, lettering) = (passage, setter.lettering);
        let mut block = Block::new(at, lettering.down, lettering.leading(&self.desk));
        let Some(width) = width else { return (block, passage.lines(), setter.drop(lettering.down)) };
        let corner =
            at - point(width, height.unwrap_or(0.0)) * if self.state.rect_mode == Anchor::Center { 0.5 } else { 0.0 };
        block.down = if block.down == Down::Baseline { Down::Top } else { block.down };
        block.anchor = corner + point(width * lettering.across.share(), height.unwrap_or(0.0) * block.down.share());
        if let Some(height) = height {
            let (ascent, share) = (setter.measured(setter.typeface.ascent), block.down.share());
            block.shown = [
                corner.y + ascent * share - 1e-9,
                corner.y + height - ascent * (1.0 - share) + if share == 1.0 { 1e-9 } else { 0.0 },
            ];
        }
        let wrapped = |line: &str| lettering.wrap.lines(line, |line| setter.width(line) <= width);
        let drop = setter.drop(block.down);
        (block, passage.words.split('\n').flat_map(wrapped).collect(), drop)
    }

    /// p5.js 2 measures the ink, keeps only the lines that fit whole, and centres on the capitals.
    fn second_block(&self, passage: &Passage, setter: &Setter) -> (Block, Vec<String>, f64) {
        let (&Passage { at, width, height, .. }, lettering) = (passage, setter.lettering);
        let mut block = Block::new(at, lettering.down, lettering.leading(&self.desk));
        let mut lines = passage.lines();
        if let Some(width) = width {
            let open_end = if self.state.rect_mode == Anchor::Corners { at.y } else { 0.0 };
            let frame = self.state.rect_mode.bounds(at, point(width, height.unwrap_or(open_end)));
            let fits = |line: &str| setter.ink(line).width() <= frame.size().x;
            if lines.len() > 1 || !fits(&lines[0]) {
                lines = lines.iter().flat_map(|line| lettering.wrap.lines(line, fits)).collect();
            }
            if height.is_some() {
                lines.truncate((frame.size().y / block.leading) as usize);
            }
            block.down = if block.down == Down::Baseline { Down::Top } else { block.down };
            block.anchor = frame.at(lettering.across.share(), block.down.share());
        }
        let capitals =
            setter.typeface.capital_height.filter(|_| setter.is_loaded()).map(|share| share * lettering.size);
        let drop = match block.down {
            Down::Center => {
                capitals.unwrap_or(setter.measured(setter.typeface.ascent) - setter.drop(Down::Center)) / 2.0
            }
            down => setter.drop(down),
        };
        (block, lines, drop)
    }

    pub fn text(&mut self, passage: &Passage) -> Result<()> {
        let setter = self.setter();
        if !(passage.at.x + passage.at.y).is_finite() || !(0.0..1e6).contains(&setter.lettering.size) {
            return Ok(());
        }
        if !passage.words.is_ascii()
            && let Err(missing) = setter.check(&passage.words)
        {
            self.desk.warn(&format!("{missing}, so it is drawn as a box; `loadFont` one that has it"));
        }
        for (line, start) in self.lay_out(passage, &setter) {
            let (letters, colored) = setter.shapes(&line, start);
            let letters = Figure::from(letters.0);
            if self.clipping.is_some() {
                self.draw(letters)?;
                continue;
            }
            self.writing(line, start, &setter, |layer| {
                if layer.state.stroke.is_chosen {
                    layer.outline(letters.clone())?;
                }
                let fill = &layer.state.fill;
                let ink = Ink { color: if fill.is_chosen { fill.color } else { Color::BLACK }, ..fill.clone() };
                if ink.is_used { layer.fill_letters(letters, colored, &ink, &setter) } else { Ok(()) }
            })?;
        }
        Ok(())
    }

    /// The marks that `write` makes carry their words, so that a plot can write them in its own font.
    fn writing(
        &mut self,
        words: String,
        start: Point,
        setter: &Setter,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.line = Some(WrittenLine { width: setter.width(&words), words, start, size: setter.lettering.size });
        let written = write(self);
        self.line = None;
        written
    }

    fn fill_letters(
        &mut self,
        letters: Figure,
        colored: Vec<(BezPath, Color)>,
        ink: &Ink,
        setter: &Setter,
    ) -> Result<()> {
        if setter.is_thickened {
            let mut edge = self.mark(letters.clone(), ink, Nib::Stroke((THICKENING * setter.lettering.size) as f32));
            edge.pen.join = Join::Round;
            self.put(edge)?;
        }
        self.put(self.mark(letters, ink, Nib::Fill))?;
        colored.into_iter().try_for_each(|(shape, color)| {
            let ink = Ink { color: color.alpha(ink.color.opacity()), shading: None, ..*ink };
            self.put(self.mark(shape.into(), &ink, Nib::Fill))
        })
    }

    /// One line, as `drawingContext` writes it.
    pub fn write_line(&mut self, words: &str, at: Point, is_outline: bool) -> Result<()> {
        let (line, setter) = (tidied(words)?.replace('\n', " "), self.setter());
        let start = setter.start(&line, at + point(0.0, setter.drop(setter.lettering.down)));
        if !(start.x + start.y).is_finite() || !(0.0..1e6).contains(&setter.lettering.size) {
            return Ok(());
        }
        let ((letters, colored), ink) = (setter.shapes(&line, start), self.state.fill.clone());
        self.writing(line, start, &setter, |layer| {
            if is_outline {
                return layer.with_both_inks(|layer| layer.outline(letters.0.into()));
            }
            layer.fill_letters(letters.0.into(), colored, &ink, &setter)
        })
    }

    /// How far the font reaches above its baseline and below. p5.js 2 measures any words' own ink, and from where they
    /// are aligned.
    pub fn reach_of_text(&self, words: &str) -> Result<[f64; 2]> {
        let setter = self.setter();
        let font = [setter.typeface.ascent, setter.typeface.descent].map(|share| setter.measured(share));
        if !self.desk.is_second() {
            return Ok(font);
        }
        let (ink, drop) = (setter.ink(&tidied(words)?), setter.drop(setter.lettering.down));
        let [above, below] = if words.is_empty() { font } else { [-ink.y0, ink.y1] };
        Ok([above - drop, below + drop])
    }

    /// Round its ink, or else round the room that its font takes.
    pub fn text_bounds(&self, passage: &Passage, is_of_ink: bool) -> Rect {
        let setter = self.setter();
        let [above, below] = [setter.typeface.ascent, setter.typeface.descent].map(|share| setter.measured(share));
        let each = self.lay_out(passage, &setter).into_iter().map(|(line, start)| {
            let own = if is_of_ink { setter.ink(&line) } else { Rect::new(0.0, -above, setter.width(&line), below) };
            own + start.to_kurbo().to_vec2()
        });
        each.reduce(|all, one| all.union(one)).unwrap_or_default()
    }

    pub fn outlines(&self, passage: &Passage, lettering: Lettering) -> Path {
        let setter = lettering.setter(&self.desk);
        let placed: Vec<Placed> = if self.desk.is_second() {
            self.lay_out(passage, &setter)
        } else {
            let top = passage.at + point(0.0, setter.drop(lettering.down));
            let block = Block::new(top, Down::Top, self.state.lettering.leading(&self.desk));
            block.places(passage.lines()).map(|(line, at)| (line.clone(), setter.start(&line, at))).collect()
        };
        placed.into_iter().fold(Path::new(), |all, (line, start)| all.and(&setter.shapes(&line, start).0))
    }

    /// For each contour, its points as x, y and heading in radians. p5.js 2 stretches the steps to end where they began.
    pub fn points_along(&self, path: &BezPath, per_pixel: f64) -> Result<Vec<Vec<[f64; 3]>>> {
        let (mut contours, mut count) = (Vec::new(), 0.0);
        for contour in path.elements().split_inclusive(|element| *element == PathEl::ClosePath) {
            let parts: Vec<(PathSeg, f64)> =
                kurbo::segments(contour.iter().copied()).map(|part| (part, part.arclen(1e-4))).collect();
            let length: f64 = parts.iter().map(|(_, length)| length).sum();
            count += length * per_pixel;
            if per_pixel < 0.0 || !(0.0..MOST_POINTS).contains(&count) {
                fail!("that would be too many points: the limit is a million");
            }
            let steps = (length * per_pixel).ceil() - 1.0;
            let step = if self.desk.is_second() { (length - 1e-6).max(1e-6) / steps.max(0.0) } else { 1.0 / per_pixel };
            let (mut points, mut ahead) = (Vec::new(), 0.0);
            for (part, length) in parts {
                while ahead < length {
                    let share = part.inv_arclen(ahead, 1e-4);
                    let (at, heading) = (part.eval(share), part.to_cubic().deriv().eval(share.clamp(1e-3, 0.999)));
                    points.push([at.x, at.y, libm::atan2(heading.y, heading.x)]);
                    ahead += step;
                }
                ahead -= length;
            }
            contours.push(points);
        }
        Ok(contours)
    }
}
