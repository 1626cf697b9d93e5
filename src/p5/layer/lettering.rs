//! How text is set, and the shapes and measures of one line of it.

use vello_cpu::kurbo::{Affine, BezPath, Rect};

use super::layout::{Across, Down, Wrap};
use crate::math::{Path, Point, point};
use crate::p5::desk::{Desk, Rules};
use crate::p5::typeface::{EMOJI, Family, Typeface};
use crate::params::choices;
use crate::sketch::{Color, Font, Text};

/// How far a font leans that has no italic of its own.
const LEAN: f64 = 0.21;
const LIGHTEST_BOLD: f64 = 600.0;
/// It asks for the letter before it as an emoji.
const AS_EMOJI: char = '\u{fe0f}';
const JOINER: char = '\u{200d}';

choices! {
    pub enum Style {
        Normal = "normal",
        Italic = "italic",
        Bold = "bold",
        BoldItalic = "bold italic",
    }
}

#[derive(Clone, Copy)]
pub struct Lettering {
    pub family: Family,
    pub size: f64,
    /// Until it is set, it follows the size.
    pub leading: Option<f64>,
    pub style: Style,
    pub weight: f64,
    /// After each letter.
    pub spacing: f64,
    pub across: Across,
    pub down: Down,
    pub wrap: Wrap,
}

impl Lettering {
    const USUAL_SIZE: f64 = 12.0;

    pub fn leading(&self, desk: &Desk) -> f64 {
        let is_looser = desk.is_second() && self.size != Self::USUAL_SIZE;
        self.leading.unwrap_or(if is_looser { 1.275 } else { 1.25 } * self.size)
    }

    pub fn setter(self, desk: &Desk) -> Setter {
        let is_bold = matches!(self.style, Style::Bold | Style::BoldItalic) || self.weight >= LIGHTEST_BOLD;
        let (typeface, lacks_bold) = self.family.typeface(is_bold, &desk.typefaces.borrow());
        let is_traced = matches!(self.family, Family::Loaded(_)) && !desk.is_second();
        Setter {
            lettering: self,
            typeface,
            is_thickened: lacks_bold && !is_traced,
            is_traced,
            has_emoji: desk.rules != Rules::Old,
        }
    }
}

impl Default for Lettering {
    fn default() -> Self {
        Self {
            family: Family::Sans,
            size: Self::USUAL_SIZE,
            leading: None,
            style: Style::Normal,
            weight: 400.0,
            spacing: 0.0,
            across: Across::Left,
            down: Down::Baseline,
            wrap: Wrap::Word,
        }
    }
}

/// A lettering, with its typeface at hand.
pub struct Setter {
    pub lettering: Lettering,
    pub typeface: Typeface,
    pub is_thickened: bool,
    /// p5.js 1 draws a loaded font's outlines itself. Any other text is set by the browser.
    is_traced: bool,
    has_emoji: bool,
}

/// A stretch of a line that is in one font.
struct Run {
    words: String,
    is_emoji: bool,
    /// From the start of the line.
    left: f64,
}

impl Setter {
    pub fn is_loaded(&self) -> bool {
        matches!(self.lettering.family, Family::Loaded(_))
    }

    fn font(&self, run: &Run) -> &Font {
        if run.is_emoji { &EMOJI.font } else { &self.typeface.font }
    }

    fn text(&self, run: &Run) -> Text {
        Text::new(&run.words, self.lettering.size).font(self.font(run))
    }

    /// And the width of them all.
    fn runs(&self, line: &str) -> (Vec<Run>, f64) {
        // A browser sets each word by itself, so nothing is kerned with a space. Nor is it with this one.
        let line = if self.is_loaded() { line.into() } else { line.replace(' ', "\u{a0}") };
        let spacing = self.lettering.spacing;
        let mut runs = if spacing == 0.0 && (line.is_ascii() || !self.has_emoji) {
            vec![Run { words: line, is_emoji: false, left: 0.0 }]
        } else {
            self.parted(&line)
        };
        let mut width = 0.0;
        for run in &mut runs {
            run.left = width;
            width += self.text(run).width() + spacing;
        }
        (runs, width)
    }

    /// Between letters and emoji, and between any two letters that are to be spaced out.
    fn parted(&self, line: &str) -> Vec<Run> {
        let (mut runs, mut letters) = (Vec::<Run>::new(), line.chars().peekable());
        while let Some(letter) = letters.next() {
            let is_joining = [AS_EMOJI, JOINER].contains(&letter);
            let is_wanted = letters.peek() == Some(&AS_EMOJI) || (letter > '\u{ff}' && !self.typeface.font.has(letter));
            let is_emoji = is_wanted && EMOJI.font.has(letter);
            match runs.last_mut() {
                Some(run) if is_joining || (run.is_emoji && run.words.ends_with(JOINER)) => run.words.push(letter),
                Some(run) if run.is_emoji == is_emoji && self.lettering.spacing == 0.0 => run.words.push(letter),
                _ => runs.push(Run { words: letter.into(), is_emoji, left: 0.0 }),
            }
        }
        runs
    }

    /// Names a letter that would be drawn as a box.
    pub fn check(&self, line: &str) -> crate::error::Result<()> {
        self.runs(line).0.iter().filter(|run| !run.is_emoji).try_for_each(|run| self.typeface.font.check(&run.words))
    }

    pub fn width(&self, line: &str) -> f64 {
        self.runs(line).1
    }

    /// From where the line starts. Like a browser, it gives each letter whole pixels.
    pub fn ink(&self, line: &str) -> Rect {
        let (runs, size) = (self.runs(line).0, self.lettering.size);
        let boxes = runs.iter().flat_map(|run| {
            let placed = self.font(run).boxes(&run.words).into_iter();
            placed.map(move |(at, own)| {
                own.scale_from_origin(size).expand() + (at * size + point(run.left, 0.0)).to_kurbo().to_vec2()
            })
        });
        boxes.reduce(|all, one| all.union(one)).unwrap_or_default()
    }

    /// A browser's fonts are measured in whole pixels.
    pub fn measured(&self, share: f64) -> f64 {
        if self.is_traced { share * self.lettering.size } else { (share * self.lettering.size).round() }
    }

    /// How far the baseline is below the place that a line is aligned to.
    pub fn drop(&self, down: Down) -> f64 {
        let Typeface { ascent, descent, share_above, .. } = &self.typeface;
        let share = match (down, self.is_traced) {
            (Down::Baseline, _) => 0.0,
            (_, false) => share_above - down.share(),
            (Down::Bottom, true) => -descent,
            (_, true) => ascent * (1.0 - down.share()),
        };
        share * self.lettering.size
    }

    /// Where a line starts that is aligned to this place on its baseline.
    pub fn start(&self, line: &str, at: Point) -> Point {
        let across = self.lettering.across;
        at - point(if across == Across::Left { 0.0 } else { across.share() * self.width(line) }, 0.0)
    }

    /// Its letters, and the coloured shapes of its emoji.
    pub fn shapes(&self, line: &str, start: Point) -> (Path, Vec<(BezPath, Color)>) {
        let (mut letters, mut colored, size) = (Path::new(), Vec::new(), self.lettering.size);
        for run in self.runs(line).0 {
            let at = start + point(run.left, 0.0);
            if run.is_emoji {
                let place = Affine::new([size, 0.0, 0.0, size, at.x, at.y]);
                colored.extend(EMOJI.font.layers(&run.words).into_iter().map(|(path, color)| (place * path, color)));
            } else {
                letters = letters.and(&self.text(&run).path(at));
            }
        }
        if matches!(self.lettering.style, Style::Italic | Style::BoldItalic) && !self.is_traced {
            letters.0.apply_affine(Affine::new([1.0, 0.0, -LEAN, 1.0, LEAN * start.y, 0.0]));
        }
        (letters, colored)
    }
}
