//! Sheets of real paper.

use std::str::FromStr;

use crate::error::{Error, Result, excerpt};
use crate::math::{Point, Size, point};

pub const MILLIMETRES_PER_INCH: f64 = 25.4;
pub const USUAL_DPI: u32 = 300;

/// Width and height in millimetres.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PaperSize(pub Point);

impl PaperSize {
    pub const A4: Self = Self(point(210.0, 297.0));
    const NAMED: [(&str, Self); 4] = [
        ("a3", Self(point(297.0, 420.0))),
        ("a4", Self::A4),
        ("a5", Self(point(148.0, 210.0))),
        ("letter", Self(point(215.9, 279.4))),
    ];

    pub fn turned(self) -> Self {
        Self(point(self.0.y, self.0.x))
    }

    pub fn pixels(self, dpi: u32) -> Result<Size> {
        let pixels = self.0 / MILLIMETRES_PER_INCH * f64::from(dpi);
        Size::new(pixels.x.round() as u64, pixels.y.round() as u64).map_err(Error::usage)
    }
}

impl FromStr for PaperSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = |name: &str| Self::NAMED.iter().find(|(known, _)| *known == name).map(|&(_, size)| size);
        let measured = |text: &str| {
            let (width, height) = text.strip_suffix("mm")?.split_once('x')?;
            let side = |side: &str| side.trim().parse().ok().filter(|side| (10.0..=2500.0).contains(side));
            Some(Self(point(side(width)?, side(height)?)))
        };
        let lower = text.trim().to_lowercase();
        let turned = || Some(named(lower.strip_suffix("-landscape")?)?.turned());
        named(&lower).or_else(turned).or_else(|| measured(&lower)).ok_or_else(|| {
            Error::usage(format!(
                "`{}` is not a paper size; use a3, a4, a5 or letter, any of them with -landscape, \
                 or such as 200x300mm with sides from 10 to 2500",
                excerpt(text)
            ))
        })
    }
}
