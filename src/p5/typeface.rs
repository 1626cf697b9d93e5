//! The fonts that a script can name, and what a browser would measure in them.

use std::sync::LazyLock;

use crate::sketch::Font;

/// Liberation has the metrics of Arial, Times New Roman and Courier New.
static BUILT_IN: [LazyLock<Typeface>; 4] = [
    LazyLock::new(|| built_in(include_bytes!("../../fonts/LiberationSans-Regular.ttf"))),
    LazyLock::new(|| built_in(include_bytes!("../../fonts/LiberationSans-Bold.ttf"))),
    LazyLock::new(|| built_in(include_bytes!("../../fonts/LiberationSerif-Regular.ttf"))),
    LazyLock::new(|| built_in(include_bytes!("../../fonts/LiberationMono-Regular.ttf"))),
];

pub static EMOJI: LazyLock<Typeface> = LazyLock::new(|| built_in(include_bytes!("../../fonts/TwemojiMozilla.ttf")));

/// Parts of the names of well-known fonts without serifs.
const SANS: &str = "sans arial helvet gothic grotes system ui futura verdana tahoma trebuchet calibri avenir impact inter roboto \
    lato montserrat poppins nunito raleway ubuntu";

fn built_in(bytes: &[u8]) -> Typeface {
    Typeface::new(Font::from_bytes(bytes).expect("an embedded font is whole"))
}

/// Its measures are at size 1.
#[derive(Clone)]
pub struct Typeface {
    pub font: Font,
    pub ascent: f64,
    pub descent: f64,
    pub share_above: f64,
    pub capital_height: Option<f64>,
}

impl Typeface {
    pub fn new(font: Font) -> Self {
        let [ascent, descent] = font.reach();
        Self { ascent, descent, share_above: font.share_above(), capital_height: font.capital_height(), font }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Sans,
    Serif,
    Mono,
    /// By its number among those that the script has loaded.
    Loaded(usize),
}

impl Family {
    /// For a list of names as in CSS, and whether one of them has its very metrics. A name may give no hint at all.
    pub fn named(names: &str, unknown: Self) -> (Self, bool) {
        let names = names.to_lowercase();
        let known = |name: &str| match name.trim().trim_matches(['"', '\'']) {
            "sans-serif" | "arial" | "helvetica" | "liberation sans" | "arimo" => Some(Self::Sans),
            "serif" | "times" | "times new roman" | "liberation serif" | "tinos" => Some(Self::Serif),
            "monospace" | "courier" | "courier new" | "liberation mono" | "cousine" => Some(Self::Mono),
            _ => None,
        };
        let has = |words: &str| words.split(' ').any(|word| names.contains(word));
        let nearest = match () {
            () if has("mono courier consol menlo monaco code") => Self::Mono,
            () if has("georgia garamond palatino baskerville cambria roman times book")
                || (has("serif") && !has("sans")) =>
            {
                Self::Serif
            }
            () if has(SANS) => Self::Sans,
            () => unknown,
        };
        names.split(',').find_map(known).map_or((nearest, false), |family| (family, true))
    }

    /// And whether it has yet to be made bold.
    pub fn typeface(self, is_bold: bool, loaded: &[Typeface]) -> (Typeface, bool) {
        match self {
            Self::Loaded(number) if let Some(own) = loaded.get(number) => (own.clone(), is_bold),
            Self::Serif => (BUILT_IN[2].clone(), is_bold),
            Self::Mono => (BUILT_IN[3].clone(), is_bold),
            Self::Sans | Self::Loaded(_) => (BUILT_IN[usize::from(is_bold)].clone(), false),
        }
    }

    pub fn css(self) -> &'static str {
        match self {
            Self::Serif => "serif",
            Self::Mono => "monospace",
            Self::Sans | Self::Loaded(_) => "sans-serif",
        }
    }
}
