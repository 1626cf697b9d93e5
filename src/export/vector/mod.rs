//! What the SVG and the PDF share: the marks that still show, and how to lay them down so that they look like the PNG.

mod drawing;

pub use self::drawing::{Drawing, Outline, VectorMark};
use super::shot::Shot;
use crate::error::Result;
use crate::math::Point;
use crate::sketch::{Cap, Color, Nib};

/// A blend or a picture is faded by veils of the background, which each leave this much. Thinner ones would leave ghosts.
const VEILED: f64 = 0.85;
/// libxml2 reads no attribute of over ten megabytes.
pub const MOST_POINTS_IN_A_LINE: usize = 100_000;

/// A line as several, end to end, of at `most` so many points.
pub fn in_parts(line: &[Point], most: usize) -> impl Iterator<Item = &[Point]> {
    let starts = (0..line.len().saturating_sub(1)).step_by(most - 1);
    starts.map(move |start| &line[start..line.len().min(start + most)])
}

pub enum Step<'a> {
    /// With how much of its strength is left.
    Mark(&'a VectorMark, f64),
    /// Leaves this much of all that came before.
    Veil(f64),
}

impl Drawing {
    pub fn add_stage(&mut self, last: &Shot) -> Result<()> {
        self.seal();
        last.finish.draw(last.player, self)?;
        self.check()
    }

    /// Whether some mark cannot be faded by mixing its colour with the `background`, if there is one.
    pub fn needs_veils(&self, background: Option<Color>) -> bool {
        background.is_none() || self.visible().any(|(mark, _)| !mark.fades_by_mixing())
    }

    /// From the bottom up.
    pub fn steps(&self, background: Option<Color>) -> Vec<Step<'_>> {
        let (needs_veils, mut steps) = (self.needs_veils(background), Vec::new());
        // What the veils still to come will leave of the marks so far.
        let mut left: Option<f64> = None;
        for (mark, strength) in self.visible() {
            let veils = if needs_veils { (libm::log(strength) / libm::log(VEILED)).floor().max(0.0) } else { 0.0 };
            let now = libm::pow(VEILED, veils).max(left.unwrap_or(0.0));
            steps.extend(left.replace(now).filter(|&before| before < now).map(|before| Step::Veil(before / now)));
            steps.push(Step::Mark(mark, strength / now));
        }
        steps.extend(left.filter(|&left| left < 1.0).map(Step::Veil));
        steps
    }
}

/// How a mark is put down.
pub struct Look {
    pub opacity: f64,
    pub cap: Cap,
    /// Ends to be filled in by themselves, since a line has one cap for both: each one's centre, and the way to its tip.
    pub half_discs: Vec<(Point, Point)>,
    /// What its colours have faded towards, and how much of them is left.
    fading: Option<(Color, f64)>,
}

impl Look {
    pub fn of(mark: &VectorMark, strength: f64, background: Option<Color>) -> Self {
        let fading = background.filter(|_| mark.fades_by_mixing()).map(|background| (background, strength));
        let opacity = mark.pen.color.opacity() * if fading.is_some() { 1.0 } else { strength };
        let mut look = Self { opacity, cap: mark.pen.cap, half_discs: Vec::new(), fading };
        match (&mark.outline, mark.pen.nib) {
            (Outline::Steps(points), Nib::Stroke(weight)) => {
                look.opacity = 1.0 - libm::pow(1.0 - opacity, overlap(points, weight.into()));
            }
            (Outline::Trail { points, is_cut }, Nib::Stroke(weight)) if is_cut.contains(&true) => {
                let ends = [[points[1], points[0]], [points[points.len() - 2], points[points.len() - 1]]];
                let round = is_cut.iter().zip(ends).filter(|(is_cut, _)| !**is_cut);
                look.half_discs =
                    round.map(|(_, [inner, end])| (end, (end - inner).with_length(f64::from(weight) / 2.0))).collect();
                look.cap = Cap::Butt;
            }
            _ => {}
        }
        look
    }

    pub fn faded(&self, color: Color) -> Color {
        self.fading.map_or(color, |(background, left)| Color { opacity: color.opacity, ..background.mix(color, left) })
    }
}

/// How many times as much ink separate steps put down, with their overlapping ends, as one polyline.
fn overlap(points: &[Point], weight: f64) -> f64 {
    let body = weight * points.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>();
    let ends = std::f64::consts::FRAC_PI_4 * weight * weight;
    ((body + ends * (points.len() - 1) as f64) / (body + ends)).max(1.0)
}
