//! What the line fills, and how closely.

mod portrait;

use wanderbook::kit::{MARGIN, Paint, Plotter, Word, margin};
use wanderbook::prelude::*;
use wanderbook::walk::{Fill, Flow};
use wanderbook::{Font, Picture, math};

choices! {
    enum Clear { Bare = "bare", White = "white" }
}

choices! {
    enum Shading { Diffused = "diffused", Dithered = "dithered" }
}

choices! {
    enum Separate { Color = "color", Tone = "tone" }
}

choices! {
    pub enum Colouring { Along = "along", Down = "down" }
}

params! {
    #[derive(PartialEq)]
    pub struct Design {
        /// Words to fill.
        pub text: String = text("").section("subject").when("image", &["none"]),
        /// Their font.
        pub font: Font = file("comfortaa").unless("text", &[""]).when("image", &["none"]),
        /// Whether their line breaks are kept.
        breaks: bool = toggle(true).in_format_1("false").unless("text", &[""]).when("image", &["none"]).label("line breaks"),
        /// Whether the line also fills the canvas around the words, as loosely as `spacing`.
        around: bool = toggle(false).unless("text", &[""]).when("image", &["none"]).label("fill around"),
        /// A picture to draw.
        pub image: Picture = file("none"),
        /// Whether its clear parts are left bare, or count as white.
        clear: Clear = choice(Clear::Bare).in_format_1("white").unless("image", &["none"]).label("clear parts"),
        /// The line's spacing on the canvas and in paint.
        spacing: f64 = number(13.0, 0.25..=200.0).slider(2.0..=60.0).logarithmic().when("image", &["none"]).when("text", &[""]).when("around", &["true"]).either(),
        /// Its spacing where a picture is black. In words it is twice this.
        finest: f64 = number(1.6, 0.25..=100.0).slider(0.8..=8.0).unless("image", &["none"]).unless("text", &[""]).either(),
        /// The most that it is spaced where a picture is white.
        coarsest: f64 = number(13.0, 0.25..=200.0).slider(4.0..=60.0).unless("image", &["none"]),
        /// How far apart a picture's tones are pushed.
        contrast: f64 = number(1.2, 0.0..=10.0).slider(0.5..=3.0).unless("image", &["none"]),
        /// How much a picture's features stand out from what is near them.
        clarity: f64 = number(0.5, 0.0..=4.0).slider(0.0..=2.0).formerly("0").unless("image", &["none"]),
        /// How a picture's tones become spacings: with errors passed on to neighbours, or by a fixed pattern.
        shading: Shading = choice(Shading::Diffused).formerly("dithered").unless("image", &["none"]),
        /// How far the line's width follows a picture's tone. A pen's cannot.
        swell: f64 = number(1.0, 0.0..=1.0).formerly("0").unless("image", &["none"]).when("pen_width", &["0"]),
        /// How a picture is parted among several pens. One with too few colours goes by tone.
        separate: Separate = choice(Separate::Color).unless("image", &["none"]).unless("pens", &["1"]),
        /// Draws a picture's light parts densely, as suits a dark palette.
        pub invert: bool = toggle(false).unless("image", &["none"]),
        /// How strongly the line follows the flow; at 0 it has no direction.
        grain: f64 = number(0.55, 0.0..=1.0).section("line"),
        /// The way that the grain runs.
        flow: Flow = choice(Flow::Rings).unless("grain", &["0"]),
        /// How far the whole drawing is bent into waves.
        warp: f64 = number(0.0, 0.0..=1.0),
        /// How round the corners are.
        pub rounding: f64 = number(1.0, 0.0..=1.0),
        /// The line's width, as a share of its closest spacing.
        pub weight: f64 = number(0.62, 0.02..=0.9).label("line width").when("pen_width", &["0"]),
        /// Whether the colours run along the line, or down the canvas.
        pub color: Colouring = choice(Colouring::Along).section("look").label("colours run").when("image", &["none"]),
        /// The colours.
        pub palette: Palette = choice(Palette::Riso),
        /// The room around the drawing.
        margin: f64 = margin(MARGIN),
        plotter: Plotter = group(),
    }
}

/// In pen widths: the closest spacing that leaves paper between two wet lines.
const PEN_ROOM: f64 = 1.2;
const WAVE_HEIGHT: f64 = 56.0;

/// One stroke of the pen.
#[derive(Clone)]
pub struct Line {
    pub points: Vec<Point>,
    /// One for each point, unless the line is all of a width and takes its colours as it goes.
    pub pens: Vec<Pen>,
}

impl Design {
    pub fn has_picture(&self) -> bool {
        !self.image.is_none()
    }

    fn has_words(&self) -> bool {
        !self.text.trim().is_empty()
    }

    pub fn is_even(&self) -> bool {
        !(self.has_picture() || self.has_words() && self.around)
    }

    pub fn is_silhouette(&self) -> bool {
        self.clear == Clear::Bare && self.image.is_silhouette()
    }

    pub fn closest(&self) -> f64 {
        let asked = match self.has_words() {
            _ if self.has_picture() => self.finest,
            true => 2.0 * self.finest,
            false => self.spacing,
        };
        // Waves squeeze the line together.
        asked.max(PEN_ROOM * self.plotter.pen_width() * (1.0 + 1.1 * self.warp))
    }

    pub fn width(&self) -> f64 {
        if self.plotter.pen_width() > 0.0 { self.plotter.pen_width() } else { self.weight * self.closest() }
    }

    pub fn warped(&self, at: Point) -> Point {
        let phase = at.x / 68.0 + at.y / 230.0 + 0.5 * math::sin(at.y / 150.0 - at.x / 310.0);
        at + point(0.0, self.warp * WAVE_HEIGHT * math::sin(phase))
    }

    /// One for each connected region, and for each pen.
    pub fn lines(&self, canvas: Bounds, paint: &Paint, random: &mut Random) -> Vec<Line> {
        let room = canvas.inset(self.margin);
        let room = if self.warp > 0.0 {
            Bounds::around(room.center(), room.size() - point(0.0, 2.0 * self.warp * WAVE_HEIGHT))
        } else {
            room
        };
        if self.has_picture() {
            return self.portrait(self.image.fit(room), paint, random);
        }
        let inner = if self.is_even() { room } else { room.inset(0.07 * room.size().x.min(room.size().y)) };
        let text = if self.breaks { self.text.clone() } else { self.text.replace('\n', " ") };
        let mut word = if self.font == Font::default() {
            Word::new(&text, inner)
        } else {
            Word::in_font(&text, &self.font, inner)
        };
        let is_whole = !self.has_words() && !paint.has_any_in();
        let is_inside = |at: Point| paint.at(at).unwrap_or_else(|| is_whole || word.contains(at));
        if self.is_even() {
            let lines = self.walk(Fill::even(room, self.closest(), is_inside), random);
            return lines.into_iter().map(|points| Line { points, pens: Vec::new() }).collect();
        }
        self.in_and_around(room, is_inside, random)
    }

    fn walk(&self, fill: Fill, random: &mut Random) -> Vec<Vec<Point>> {
        fill.with_grain(self.flow, self.grain).lines(random)
    }

    /// Close and coloured in a shape, and loose and faint around it.
    fn in_and_around(&self, room: Bounds, mut is_inside: impl FnMut(Point) -> bool, random: &mut Random) -> Vec<Line> {
        let pixels = room.size() / 2.0;
        let shade = |x: u32, y: u32| {
            if is_inside(room.min + point(x.into(), y.into()) * 2.0) { Color::BLACK } else { Color::WHITE }
        };
        let shape = Picture::from_fn(pixels.x as u32, pixels.y as u32, shade);
        let darkness = |part: Bounds| f64::from(shape.darkness(room, part) > 0.0);
        let pen = |at: &Point| {
            let color = self.palette.ramp(((1.0 - room.height_of(*at)) * 48.0).round() / 48.0);
            let is_letter = shape.color_at(room, *at) == Color::BLACK;
            if is_letter {
                color.stroke(self.width())
            } else {
                self.palette.background().mix(color, 0.62).stroke(0.6 * self.width())
            }
        };
        let lines = self.walk(Fill::toned(room, self.closest(), self.spacing, darkness, |_| 1.0), random);
        lines.into_iter().map(|points| Line { pens: points.iter().map(pen).collect(), points }).collect()
    }
}
