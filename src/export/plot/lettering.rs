//! Words in single strokes, as wide as they were in their own font.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use vello_cpu::kurbo::{Affine, BezPath, Shape as _};

use super::strokes::Stroke;
use crate::sketch::{Shape, Writing};

/// In the font's own units.
const SIZE: f64 = 20.0;
const BASELINE: f64 = 14.0;
const GAP: f64 = 3.2;
const SPACE: f64 = 6.0;
/// How much higher a capital is than a small letter.
const RISE: f64 = 4.0;

/// Each with how wide its ink is.
static LETTERS: LazyLock<FxHashMap<char, (BezPath, f64)>> = LazyLock::new(|| {
    let mut letters = FxHashMap::default();
    let lines = include_str!("../../../fonts/single-stroke.txt").lines().filter_map(|line| line.split_once('\t'));
    for (names, outline) in lines {
        let path = BezPath::from_svg(outline).expect("the embedded font is whole");
        let Some((accented, plain)) = names.split_once(' ') else {
            letters.extend(names.chars().map(|letter| (letter, (path.clone(), path.bounding_box().x1))));
            continue;
        };
        for (letter, base) in accented.chars().zip(plain.chars()) {
            let (mut whole, width): (BezPath, f64) = letters[&base].clone();
            let rise = if base.is_uppercase() && path.bounding_box().y1 < RISE { RISE } else { 0.0 };
            whole.extend(Affine::translate((width / 2.0, -rise)) * &path);
            letters.insert(letter, (whole, width));
        }
    }
    letters
});

/// In canvas units, or else a letter that the font lacks.
pub fn strokes(writing: &Writing<'_>) -> Result<Vec<Stroke>, char> {
    let mut all = BezPath::new();
    for line in writing.lines {
        let (mut path, mut width) = (BezPath::new(), 0.0);
        for letter in line.words.chars() {
            if letter.is_whitespace() {
                width += SPACE;
                continue;
            }
            let (own, ink) = LETTERS.get(&letter).ok_or(letter)?;
            path.extend(Affine::translate((width + GAP / 2.0, -BASELINE)) * own);
            width += ink + GAP;
        }
        all.extend(Affine::new([line.width / width, 0.0, 0.0, line.size / SIZE, line.start.x, line.start.y]) * path);
    }
    Ok(Shape::Path(&(writing.place.0 * all)).flattened())
}
