//! What the user says of a plot.

use std::fmt::{self, Display};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::machine::Machine;
use crate::error::{Error, Result};
use crate::math::clusters::Rgb;
use crate::params::color_list;

const MOST_PENS: usize = 32;

/// Lengths are in millimetres.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PlotSettings {
    pub pens: Pens,
    pub margin: f64,
    pub pen_width: f64,
    /// How far apart the lines are in the darkest fills, if fills are hatched.
    pub hatch: Option<f64>,
    /// The longest stroke.
    pub split: Option<f64>,
    /// Whether text is written in our font for pens.
    pub has_single_strokes: bool,
    /// Without one, each language has its usual machine.
    pub machine: Option<Machine>,
}

impl PlotSettings {
    pub const USUAL: Self = Self {
        pens: Pens::Any(1),
        margin: 15.0,
        pen_width: 0.3,
        hatch: None,
        split: None,
        has_single_strokes: false,
        machine: None,
    };
    /// In pen widths.
    pub const USUAL_HATCH: f64 = 2.0;
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Pens {
    /// At most so many, in colours that suit the drawing.
    Any(usize),
    Owned(Vec<Rgb>),
}

impl Pens {
    pub fn count(&self) -> usize {
        match self {
            Self::Any(most) => *most,
            Self::Owned(colors) => colors.len(),
        }
    }
}

impl FromStr for Pens {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let pens = match text.trim().parse::<f64>() {
            // Six digits are a colour.
            Ok(count) if text.trim().len() != 6 => Self::Any(if count.fract() == 0.0 { count as usize } else { 0 }),
            _ => Self::Owned(color_list::listed(text).map_err(Error::usage)?),
        };
        if !(1..=MOST_PENS).contains(&pens.count()) {
            return Err(Error::usage(format!("give from 1 to {MOST_PENS} pens, as a number or as their colours")));
        }
        if let Self::Owned(colors) = &pens
            && let Some(twice) = (1..colors.len()).find(|&at| colors[..at].contains(&colors[at]))
        {
            return Err(Error::usage(format!("two pens have the colour {}", color_list::text(&[colors[twice]]))));
        }
        Ok(pens)
    }
}

impl Display for Pens {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Any(most) => most.fmt(out),
            Self::Owned(colors) => out.write_str(&color_list::text(colors)),
        }
    }
}
