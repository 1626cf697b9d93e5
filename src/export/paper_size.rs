//! Sheets of real paper.

use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, excerpt};
use crate::math::{Point, Size, point};

pub const MILLIMETRES_PER_INCH: f64 = 25.4;
pub const USUAL_DPI: u32 = 300;
/// For a file that must have a size, and was given none. It is an SVG's.
pub const SCREEN_DPI: u32 = 96;

const SCREENS: [(&str, u32, u32); 5] = [
    ("square", 1080, 1080),
    ("wide, 16:9", 1920, 1080),
    ("tall, 9:16", 1080, 1920),
    ("4:5", 1080, 1350),
    ("3:2", 1620, 1080),
];

/// Width and height in millimetres.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]")]
pub struct PaperSize(pub Point);

impl From<[f64; 2]> for PaperSize {
    fn from([width, height]: [f64; 2]) -> Self {
        Self(point(width, height))
    }
}

/// A shape that the panel offers for the canvas.
pub struct NamedShape {
    pub name: String,
    pub size: Size,
    pub paper: Option<PaperSize>,
}

impl PaperSize {
    pub const A4: Self = Self(point(210.0, 297.0));
    const NAMED: [(&str, Self); 10] = [
        ("a0", Self(point(841.0, 1189.0))),
        ("a1", Self(point(594.0, 841.0))),
        ("a2", Self(point(420.0, 594.0))),
        ("a3", Self(point(297.0, 420.0))),
        ("a4", Self::A4),
        ("a5", Self(point(148.0, 210.0))),
        ("a6", Self(point(105.0, 148.0))),
        ("letter", Self(point(215.9, 279.4))),
        ("legal", Self(point(215.9, 355.6))),
        ("tabloid", Self(point(279.4, 431.8))),
    ];

    /// Those that have names, each upright and on its side.
    pub fn all() -> impl Iterator<Item = (String, Self)> {
        Self::NAMED
            .into_iter()
            .flat_map(|(name, size)| [(name.into(), size), (format!("{name}-landscape"), size.turned())])
    }

    /// The canvases to choose from. A paper's is the very one that `--paper` gives, so the piece on screen is the one printed.
    pub fn shapes() -> &'static [NamedShape] {
        static SHAPES: LazyLock<Vec<NamedShape>> = LazyLock::new(|| {
            let screens = SCREENS.map(|(name, width, height)| NamedShape {
                name: name.into(),
                size: Size { width, height },
                paper: None,
            });
            let papers = PaperSize::all().filter_map(|(name, paper)| {
                Some(NamedShape { name, size: paper.pixels(USUAL_DPI).ok()?, paper: Some(paper) })
            });
            screens.into_iter().chain(papers).collect()
        });
        &SHAPES
    }

    pub fn turned(self) -> Self {
        Self(point(self.0.y, self.0.x))
    }

    pub fn pixels(self, dpi: u32) -> Result<Size> {
        let pixels = self.0 / MILLIMETRES_PER_INCH * f64::from(dpi);
        Size::new(pixels.x.round() as u64, pixels.y.round() as u64)
            .map_err(|error| Error::usage(format!("in pixels at {dpi} to the inch, {error}; change --dpi")))
    }
}

const UNITS: [(&str, f64); 3] = [("mm", 1.0), ("cm", 10.0), ("in", MILLIMETRES_PER_INCH)];

/// A length that may end in a unit, and is otherwise in units of `usual` millimetres.
pub fn millimetres(text: &str, usual: f64) -> Option<f64> {
    let text = text.trim().to_lowercase();
    let (number, unit) =
        UNITS.iter().find_map(|&(name, unit)| Some((text.strip_suffix(name)?, unit))).unwrap_or((&text, usual));
    number.trim().parse().ok().map(|number: f64| (number * unit * 1e6).round() / 1e6)
}

impl FromStr for PaperSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = |name: &str| Self::all().find(|(known, _)| known == name).map(|(_, size)| size);
        let measured = |text: &str| {
            let ((width, height), &(_, unit)) =
                (text.split_once(['x', '×'])?, UNITS.iter().find(|(name, _)| text.ends_with(name))?);
            let side = |side: &str| millimetres(side, unit).filter(|side| (10.0..=2500.0).contains(side));
            Some(Self(point(side(width)?, side(height)?)))
        };
        let lower = text.trim().to_lowercase();
        named(lower.trim_end_matches("-portrait")).or_else(|| measured(&lower)).ok_or_else(|| {
            Error::usage(format!(
                "`{}` is not a paper size; use a0 to a6, letter, legal or tabloid, any of them with -landscape, \
                 or such as 200x300mm, 50x70cm or 8x10in, with sides from 10 to 2500 mm",
                excerpt(text)
            ))
        })
    }
}
