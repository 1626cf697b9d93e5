//! Font files, and words shaped in them.

use std::fmt::{self, Debug};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use harfrust::{Buffer, Direction, ShaperFont};
use rustc_hash::FxHashMap;
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_bidi::ParagraphBidiInfo;
use vello_cpu::kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::layers::layers;
use crate::error::{Context, Result, fail};
use crate::io::{Disk, MEGABYTE};
use crate::params::{Asset, load};
use crate::sketch::Color;

pub const BUILT_IN: &[u8] = include_bytes!("../../../fonts/Comfortaa-Bold.ttf");

const MOST_KNOWN_LINES: usize = 4096;
/// About as many as one has.
const ELEMENTS_TO_A_GLYPH: usize = 40;

/// A typeface: `comfortaa`, which is the default, or the user's own file. Declare it with [`file`](crate::file()).
#[derive(Clone)]
pub struct Font(Arc<Parsed>);

struct Parsed {
    bytes: Vec<u8>,
    shaper: harfrust::Font,
    known: Mutex<Known>,
}

/// Most sketches write the same words in every frame.
#[derive(Default)]
struct Known {
    lines: FxHashMap<String, Arc<Shaped>>,
    /// At size 1.
    glyphs: FxHashMap<GlyphId, BezPath>,
}

/// A glyph, and where it stands at size 1.
type Placed = (GlyphId, Point);

/// One line's glyphs from the left, whichever way it is read.
#[derive(Default)]
pub(super) struct Shaped {
    pub glyphs: Vec<Placed>,
    pub width: f64,
}

impl Font {
    /// `comfortaa`, or the path of a file. A sketch must not call this, but declare a parameter.
    pub fn open(name: &str) -> Result<Self> {
        load(name, &Disk)
    }

    /// From the contents of a TrueType or OpenType file, such as `include_bytes!` gives.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(b"wOF") {
            fail!("this is a web font; convert it first, as with `fonttools ttLib in.woff2 -o out.ttf`");
        }
        let face = Face::parse(bytes, 0).context(|| "this is not a TrueType or OpenType font")?;
        let tables = face.tables();
        if tables.glyf.is_none() && tables.cff.is_none() && tables.cff2.is_none() {
            fail!("this font has no outlines to draw");
        }
        let Some(shaper) = harfrust::Font::new(bytes.to_vec(), 0) else { fail!("this font is broken") };
        Ok(Self(Parsed { bytes: bytes.to_vec(), shaper, known: Mutex::default() }.into()))
    }

    /// Refuses a text with a letter that it lacks, which would be drawn as a box. It suits [`Sketch::check`](crate::Sketch::check).
    pub fn check(&self, text: &str) -> Result<()> {
        let face = self.face();
        // Shaping knows which letters need no glyph, and which can be put together from others.
        let is_missing = |letter: &char| {
            face.glyph_index(*letter).is_none()
                && self.shaped(&letter.to_string()).glyphs.iter().any(|(glyph, _)| glyph.0 == 0)
        };
        let Some(letter) = text.chars().filter(|letter| !letter.is_whitespace()).find(is_missing) else {
            return Ok(());
        };
        let covers =
            if *self == Self::default() { "; it covers Latin, Greek and Cyrillic, so give another font" } else { "" };
        fail!("the font has no `{}`{covers}", letter.escape_debug())
    }

    fn face(&self) -> Face<'_> {
        Face::parse(&self.0.bytes, 0).expect("it was parsed when it was read")
    }

    /// How far it rises above a line and hangs below it, at size 1.
    pub(crate) fn reach(&self) -> [f64; 2] {
        let face = self.face();
        [face.ascender().into(), -f64::from(face.descender())].map(|units: f64| units / f64::from(face.units_per_em()))
    }

    /// How much of its size is above the line, as a browser reckons the top of a text.
    pub(crate) fn share_above(&self) -> f64 {
        let face = self.face();
        let typographic =
            face.typographic_ascender().zip(face.typographic_descender()).filter(|(above, below)| above > below);
        let (above, below) = typographic.unwrap_or((face.ascender(), face.descender()));
        f64::from(above) / (f64::from(above) - f64::from(below))
    }

    pub(crate) fn capital_height(&self) -> Option<f64> {
        let face = self.face();
        face.capital_height()
            .filter(|&height| height > 0)
            .map(|height| f64::from(height) / f64::from(face.units_per_em()))
    }

    pub(crate) fn has(&self, letter: char) -> bool {
        self.face().glyph_index(letter).is_some()
    }

    /// At size 1: where each glyph of a line stands that has any ink, and the box round that from there.
    pub(crate) fn boxes(&self, line: &str) -> Vec<(crate::math::Point, Rect)> {
        let face = self.face();
        let boxed = |(glyph, at): Placed| {
            let mut path = BezPath::new();
            let parts = layers(&face, glyph).into_iter().map(|(part, _)| part);
            self.trace(
                &parts.chain([glyph]).map(|part| (part, Point::ZERO)).collect::<Vec<_>>(),
                Affine::IDENTITY,
                &mut path,
            );
            (!path.is_empty()).then(|| (crate::math::Point::from_kurbo(at), path.bounding_box()))
        };
        self.shaped(line).glyphs.iter().copied().filter_map(boxed).collect()
    }

    /// At size 1: the shapes of a line in a coloured font, from the bottom up.
    pub(crate) fn layers(&self, line: &str) -> Vec<(BezPath, Color)> {
        let (face, mut all) = (self.face(), Vec::new());
        for &(glyph, at) in &self.shaped(line).glyphs {
            for (part, color) in layers(&face, glyph) {
                let mut path = BezPath::new();
                self.trace(&[(part, at)], Affine::IDENTITY, &mut path);
                all.push((path, color));
            }
        }
        all
    }

    pub(super) fn shaped(&self, line: &str) -> Arc<Shaped> {
        let lines = &mut self.known().lines;
        if let Some(known) = lines.get(line) {
            return Arc::clone(known);
        }
        if lines.len() > MOST_KNOWN_LINES {
            lines.clear();
        }
        Arc::clone(lines.entry(line.into()).or_insert(self.shape(line).into()))
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn shape(&self, line: &str) -> Shaped {
        let (line, scale) = (line.replace('\t', " "), 1.0 / f64::from(self.face().units_per_em()));
        let (mut glyphs, mut width, shaper) = (Vec::new(), 0.0, ShaperFont::new(&self.0.shaper));
        if line.is_empty() {
            return Shaped::default();
        }
        let (levels, runs) = ParagraphBidiInfo::new(&line, None).visual_runs(0..line.len());
        for run in runs {
            let mut buffer = Buffer::new();
            buffer.set_direction(if levels[run.start].is_rtl() {
                Direction::RightToLeft
            } else {
                Direction::LeftToRight
            });
            buffer.push_str(&line[run]);
            buffer.guess_segment_properties();
            if harfrust::shape(&shaper, &mut buffer, Default::default()).is_err() {
                continue;
            }
            for (glyph, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
                let at = Point::new(width + f64::from(place.x_offset) * scale, -f64::from(place.y_offset) * scale);
                glyphs.push((GlyphId(glyph.glyph_id as u16), at));
                width += f64::from(place.x_advance) * scale;
            }
        }
        Shaped { glyphs, width }
    }

    pub(super) fn trace(&self, glyphs: &[Placed], line: Affine, path: &mut BezPath) {
        let (known, mut elements) = (&mut self.known().glyphs, std::mem::take(path).into_elements());
        elements.reserve(ELEMENTS_TO_A_GLYPH * glyphs.len());
        for &(glyph, at) in glyphs {
            let place = line * Affine::translate(at.to_vec2());
            let outline = known.entry(glyph).or_insert_with(|| self.outline(glyph));
            elements.extend(outline.elements().iter().map(|&element| place * element));
        }
        *path = BezPath::from_vec(elements);
    }

    fn outline(&self, glyph: GlyphId) -> BezPath {
        let (face, mut path) = (self.face(), BezPath::new());
        let scale = 1.0 / f64::from(face.units_per_em());
        face.outline_glyph(glyph, &mut Tracer { path: &mut path, place: Affine::scale_non_uniform(scale, -scale) });
        path
    }
}

impl Default for Font {
    fn default() -> Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| Font::from_bytes(BUILT_IN).expect("the embedded font is whole"));
        FONT.clone()
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.bytes == other.0.bytes
    }
}

impl Debug for Font {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Font({} bytes)", self.0.bytes.len())
    }
}

impl Asset for Font {
    const NOUN: &str = "font";
    const MAX_BYTES: u64 = 128 * MEGABYTE;
    const ENDINGS: &[&str] = &["ttf", "otf", "ttc", "woff", "woff2"];

    fn names() -> Vec<&'static str> {
        vec!["comfortaa"]
    }

    fn built_in(_: &str) -> Result<Self> {
        Ok(Self::default())
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes(bytes)
    }
}

pub struct Tracer<'a> {
    pub path: &'a mut BezPath,
    pub place: Affine,
}

impl Tracer<'_> {
    fn at(&self, x: f32, y: f32) -> Point {
        self.place * Point::new(x.into(), y.into())
    }
}

impl OutlineBuilder for Tracer<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(x1, y1), self.at(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.curve_to(self.at(x1, y1), self.at(x2, y2), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
