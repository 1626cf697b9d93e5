//! Writing, and measuring what would be written.

use serde_json::json;
use vello_cpu::kurbo::{Affine, BezPath, ParamCurve, ParamCurveArclen, ParamCurveDeriv, PathEl, PathSeg};

use super::layout::{Across, Block, Down, Wrap};
use super::style::{Anchor, Ink, choose};
use super::{Layer, Method};
use crate::error::{Result, excerpt, fail};
use crate::math::{Path, Point, point};
use crate::p5::call::{Call, Reply, borrow, member, to_number};
use crate::p5::marks::Figure;
use crate::p5::natives::{Native, keep};
use crate::p5::typeface::{Family, Typeface};
use crate::params::{Choice, choices};
use crate::sketch::{Color, Join, Nib, Text};

const LONGEST_TEXT: usize = 200_000;
const MOST_POINTS: f64 = 1e6;
/// For a font that has no italic or bold of its own: how far it leans, and how much of its size it is thickened by.
const LEAN: f64 = 0.21;
const THICKENING: f64 = 0.04;

choices! {
    enum Style {
        Normal = "normal",
        Italic = "italic",
        Bold = "bold",
        BoldItalic = "bold italic",
    }
}

#[derive(Clone, Copy)]
pub struct Lettering {
    family: Family,
    size: f64,
    /// Until it is set, it follows the size.
    leading: Option<f64>,
    style: Style,
    across: Across,
    down: Down,
    wrap: Wrap,
}

impl Default for Lettering {
    fn default() -> Self {
        Self {
            family: Family::Sans,
            size: 12.0,
            leading: None,
            style: Style::Normal,
            across: Across::Left,
            down: Down::Baseline,
            wrap: Wrap::Word,
        }
    }
}

/// A lettering, with its typeface at hand.
struct Setter {
    lettering: Lettering,
    typeface: Typeface,
    is_thickened: bool,
}

impl Lettering {
    fn leading(&self) -> f64 {
        self.leading.unwrap_or(1.25 * self.size)
    }

    fn setter(self, call: &Call) -> Setter {
        let is_bold = matches!(self.style, Style::Bold | Style::BoldItalic);
        let (typeface, is_thickened) = self.family.typeface(is_bold, &call.host.typefaces.borrow());
        Setter { lettering: self, typeface, is_thickened }
    }
}

impl Setter {
    fn is_loaded(&self) -> bool {
        matches!(self.lettering.family, Family::Loaded(_))
    }

    fn text(&self, line: &str) -> Text {
        // A browser sets each word by itself, so nothing is kerned with a space. Nor is it with this one.
        let line = if self.is_loaded() { line.into() } else { line.replace(' ', "\u{a0}") };
        Text::new(line, self.lettering.size).font(&self.typeface.font)
    }

    /// A browser's own fonts are measured in whole pixels.
    fn measured(&self, share: f64) -> f64 {
        if self.is_loaded() { share * self.lettering.size } else { (share * self.lettering.size).round() }
    }

    fn path(&self, line: &str, at: Point, down: Down) -> Path {
        let (Lettering { size, across, style, .. }, Typeface { ascent, descent, share_above, .. }) =
            (self.lettering, &self.typeface);
        let drop = match (down, self.is_loaded()) {
            (Down::Baseline, _) => 0.0,
            (_, false) => share_above - down.share(),
            (Down::Bottom, true) => -descent,
            (_, true) => ascent * (1.0 - down.share()),
        };
        let text = self.text(line);
        let start = at + point(if across == Across::Left { 0.0 } else { -across.share() * text.width() }, drop * size);
        let mut path = text.path(start);
        if matches!(style, Style::Italic | Style::BoldItalic) && !self.is_loaded() {
            path.0.apply_affine(Affine::new([1.0, 0.0, -LEAN, 1.0, LEAN * start.y, 0.0]));
        }
        path
    }
}

fn words(call: &Call, index: usize) -> Result<String> {
    let words = call.text(index).replace('\t', "  ").replace('\r', "");
    if words.len() > LONGEST_TEXT {
        fail!("this text is too long: the limit is {LONGEST_TEXT} bytes");
    }
    Ok(words)
}

impl Layer {
    fn text(&mut self, call: &Call) -> Result<Reply> {
        let (words, at, lettering) = (words(call, 0)?, call.point(1), self.state.lettering);
        if !(at.x + at.y).is_finite() || !(0.0..1e6).contains(&lettering.size) {
            return Ok(Reply::This);
        }
        let setter = lettering.setter(call);
        if !words.is_ascii()
            && let Err(missing) = setter.typeface.font.check(&words)
        {
            call.warn(&format!("{missing}, so it is drawn as a box; `loadFont` one that has it"));
        }
        let mut block =
            Block { anchor: at, down: lettering.down, leading: lettering.leading(), shown: [f64::MIN, f64::MAX] };
        let Some(width) = call.maybe(3) else {
            let lines = words.split('\n').map(String::from).collect();
            return block
                .places(lines)
                .try_for_each(|(line, at)| self.write(&setter, &line, at, block.down, call))
                .map(Reply::from);
        };
        let height = call.maybe(4);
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
        let lines = words
            .split('\n')
            .flat_map(|line| lettering.wrap.lines(line, |line| setter.text(line).width() <= width))
            .collect();
        block.places(lines).try_for_each(|(line, at)| self.write(&setter, &line, at, block.down, call)).map(Reply::from)
    }

    fn write(&mut self, setter: &Setter, line: &str, at: Point, down: Down, call: &Call) -> Result<()> {
        let letters = Figure::from(setter.path(line, at, down).0);
        if self.clipping.is_some() {
            return self.draw(letters, call.host).map(drop);
        }
        if self.state.stroke.is_chosen {
            self.outline(letters.clone(), call.host)?;
        }
        let fill = &self.state.fill;
        if !fill.is_used {
            return Ok(());
        }
        let ink = Ink { color: if fill.is_chosen { fill.color } else { Color::BLACK }, ..fill.clone() };
        if setter.is_thickened {
            let mut edge = self.mark(letters.clone(), &ink, Nib::Stroke((THICKENING * setter.lettering.size) as f32));
            edge.pen.join = Join::Round;
            self.put(edge, call.host)?;
        }
        self.put(self.mark(letters, &ink, Nib::Fill), call.host)
    }
}

/// p5's settings give their value when they are given none.
fn setting<T: Choice>(setting: &mut T, call: &Call) -> Result<Reply> {
    Ok(if call.value(0).is_some() { choose(setting, call, 0) } else { Reply::Text(setting.name().into()) })
}

fn text_font(layer: &mut Layer, call: &Call) -> Result<Reply> {
    let lettering = &mut layer.state.lettering;
    let Some(font) = call.value(0) else {
        fail!("a font is needed here, and this is undefined; was it loaded in `preload`?")
    };
    lettering.family =
        member(&font, "_number").map(|number| Family::Loaded(to_number(number) as usize)).unwrap_or_else(|| {
            let (name, (family, is_exact)) = (excerpt(&call.text(0)), Family::named(&call.text(0)));
            if !is_exact {
                call.warn(&format!(
                    "wanderbook does not have the font `{name}`, so this is in its {}; `loadFont` a file of it",
                    family.css()
                ));
            }
            family
        });
    lettering.size = call.maybe(1).filter(|size| *size > 0.0).unwrap_or(lettering.size);
    Ok(Reply::This)
}

pub const METHODS: &[Method] = &[
    ("text", Layer::text),
    ("textFont", text_font),
    ("textSize", |layer, call| match call.value(0).and_then(|size| size.as_number()) {
        Some(size) => {
            layer.state.lettering.size = if size >= 0.0 { size } else { layer.state.lettering.size };
            Ok(Reply::This)
        }
        None => Ok(layer.state.lettering.size.into()),
    }),
    ("textLeading", |layer, call| match call.maybe(0) {
        None => Ok(layer.state.lettering.leading().into()),
        leading => {
            layer.state.lettering.leading = leading;
            Ok(Reply::This)
        }
    }),
    ("textStyle", |layer, call| setting(&mut layer.state.lettering.style, call)),
    ("textWrap", |layer, call| setting(&mut layer.state.lettering.wrap, call)),
    ("textAlign", |layer, call| {
        let Lettering { across, down, .. } = &mut layer.state.lettering;
        if call.value(0).is_none() {
            return Ok(Reply::Json(json!({ "horizontal": across.name(), "vertical": down.name() })));
        }
        choose(across, call, 0);
        Ok(choose(down, call, 1))
    }),
    ("textWidth", |layer, call| Ok(layer.state.lettering.setter(call).text(&words(call, 0)?).width().into())),
    ("textAscent", |layer, call| {
        let setter = layer.state.lettering.setter(call);
        Ok(setter.measured(setter.typeface.ascent).into())
    }),
    ("textDescent", |layer, call| {
        let setter = layer.state.lettering.setter(call);
        Ok(setter.measured(setter.typeface.descent).into())
    }),
];

/// From a canvas, a font's number, a text, its place, and perhaps its size.
fn outlines(call: &Call) -> Result<Path> {
    let own = borrow(&call.layer(0)?)?.state.lettering;
    let lettering =
        Lettering { family: Family::Loaded(call.number(1) as usize), size: call.maybe(5).unwrap_or(own.size), ..own };
    let (setter, at) = (lettering.setter(call), call.point(3));
    let lines = words(call, 2)?.split('\n').map(String::from).collect();
    let block = Block { anchor: at, down: Down::Top, leading: own.leading(), shown: [f64::MIN, f64::MAX] };
    Ok(block.places(lines).fold(Path::new(), |all, (line, at)| all.and(&setter.path(&line, at, own.down))))
}

/// As x, y and heading in degrees, evenly round each contour.
fn points_along(path: &BezPath, per_pixel: f64) -> Result<Vec<f64>> {
    let mut points = Vec::new();
    for contour in path.elements().split_inclusive(|element| *element == PathEl::ClosePath) {
        let parts: Vec<(PathSeg, f64)> =
            vello_cpu::kurbo::segments(contour.iter().copied()).map(|part| (part, part.arclen(1e-4))).collect();
        let length: f64 = parts.iter().map(|(_, length)| length).sum();
        if !(0.0..MOST_POINTS).contains(&(length * per_pixel + points.len() as f64 / 3.0)) {
            fail!("that would be too many points: the limit is a million");
        }
        let mut ahead = 0.0;
        for (part, length) in parts {
            while ahead < length {
                let share = part.inv_arclen(ahead, 1e-4);
                let (at, heading) = (part.eval(share), part.to_cubic().deriv().eval(share.clamp(1e-3, 0.999)));
                points.extend([at.x, at.y, libm::atan2(heading.y, heading.x).to_degrees() + 180.0]);
                ahead += 1.0 / per_pixel;
            }
            ahead -= length;
        }
    }
    Ok(points)
}

pub const FONT_NATIVES: &[Native] = &[
    ("loadFont", |call| {
        let typeface = call.host.program.assets.font(&call.host.program.bundle, &call.text(0))?;
        keep(&mut call.host.typefaces.borrow_mut(), typeface).map(Reply::from)
    }),
    ("textBounds", |call| {
        let bounds = outlines(call)?.bounds();
        Ok(Reply::Numbers(vec![bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y]))
    }),
    ("textPoints", |call| points_along(&outlines(call)?.0, call.number(6)).map(Reply::Numbers)),
];
