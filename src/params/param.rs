//! A parameter as the runner sees it: its range, and values checked against that.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::asset::{Asset, FileKind, Loaded, Loader};
use super::showing::Showing;
use super::{color_list, css_color};
use crate::error::{Error, Result, excerpt, unknown};
use crate::math::{Bounds, Point, point};

const LONGEST_TEXT: usize = 200;

#[derive(Debug, Clone)]
pub struct Param {
    pub name: String,
    /// What the panel calls it, if not by its name.
    pub label: Option<String>,
    /// Another label that it answers to.
    pub alias: Option<String>,
    pub help: String,
    pub kind: Kind,
    pub default: Given,
    /// What a take of format 1 has instead of the default.
    pub in_format_1: Option<Given>,
    /// What any take that does not list it has.
    pub formerly: Option<Given>,
    /// Whether a change starts the sketch over.
    pub restarts: bool,
    /// What it is to a plot.
    pub in_plot: Option<PlotFact>,
    pub showing: Showing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlotFact {
    Pens,
    /// In canvas units.
    PenWidth,
    /// It is left as it is, but the plot has a margin of its own instead.
    Margin,
}

#[derive(Debug, Clone)]
pub enum Kind {
    Number {
        whole: bool,
        range: RangeInclusive<f64>,
        slider: RangeInclusive<f64>,
        logarithmic: bool,
    },
    Toggle,
    /// Its value is how many times it has been pressed.
    Button,
    Choice(Vec<String>),
    Text,
    /// Its values are text, in hexadecimal.
    Color,
    /// Its values are text: one of these names, or a list of colours.
    Palette(&'static [&'static str]),
    Place(Bounds),
    File(FileKind),
}

/// A value as someone wrote it, not yet checked.
#[derive(Debug, Clone, PartialEq)]
pub enum Given {
    Number(f64),
    Toggle(bool),
    Text(String),
    /// The contents of a file, written out in a take.
    Embedded(String),
}

/// A value that its parameter accepts.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    Number(f64),
    Toggle(bool),
    Text(Arc<str>),
    Place(Point),
    File(Loaded),
}

impl Param {
    pub fn new(kind: Kind, default: Given) -> Self {
        let (name, help, showing) = Default::default();
        Self {
            name,
            label: None,
            alias: None,
            help,
            kind,
            default,
            in_format_1: None,
            formerly: None,
            restarts: false,
            in_plot: None,
            showing,
        }
    }

    pub fn accept(&self, given: &Given, loader: &mut Loader) -> Result<Value> {
        let word = given.to_string();
        let refusal = || Error::usage(format!("`{}` must be {}, not `{}`", self.name, self.kind, excerpt(&word)));
        match (&self.kind, given) {
            (Kind::File(kind), _) => loader.load(kind, given).map(Value::File),
            (_, Given::Embedded(_)) => Err(refusal()),
            (Kind::Number { whole, range, .. }, _) => {
                let number = word.trim().parse().ok().filter(|number: &f64| range.contains(number));
                // Adding zero turns −0 into 0.
                number.filter(|n| !whole || n.fract() == 0.0).map(|n| Value::Number(n + 0.0)).ok_or_else(refusal)
            }
            (Kind::Toggle, _) => match word.to_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Ok(Value::Toggle(true)),
                "false" | "off" | "no" | "0" => Ok(Value::Toggle(false)),
                _ => Err(refusal()),
            },
            (Kind::Button, _) => {
                let presses = word.parse().map(u16::from as fn(bool) -> u16).or_else(|_| word.trim().parse());
                presses.map(|presses| Value::Number(presses.into())).map_err(|_| refusal())
            }
            (Kind::Choice(names), _) => match choose(names, &word) {
                Some(name) => Ok(Value::Text(name.as_str().into())),
                None => Err(unknown(&format!("`{}` value", self.name), &word, names)),
            },
            (Kind::Color, _) => {
                css_color::parse(&word).map(|rgba| Value::Text(css_color::text(rgba).into())).ok_or_else(refusal)
            }
            (Kind::Palette(names), _) => {
                Ok(Value::Text(match names.iter().find(|name| name.eq_ignore_ascii_case(word.trim())) {
                    Some(&name) => name.into(),
                    None => color_list::text(&color_list::read(&word, names, loader)?).into(),
                }))
            }
            (Kind::Place(within), _) => {
                let parts = word.split([',', ' ', '[', ']', '(', ')']).filter(|part| !part.is_empty());
                match parts.map(str::parse::<f64>).collect::<Vec<_>>()[..] {
                    [Ok(x), Ok(y)] if within.contains(point(x, y)) => Ok(Value::Place(point(x + 0.0, y + 0.0))),
                    _ => Err(refusal()),
                }
            }
            (Kind::Text, _) if word.chars().count() > LONGEST_TEXT => Err(refusal()),
            (Kind::Text, _) => Ok(Value::Text(word.into())),
        }
    }
}

/// A script's options may differ only in their case or their spaces, so the very name comes first.
fn choose<'a>(names: &'a [String], word: &str) -> Option<&'a String> {
    let find = |is_meant: &dyn Fn(&str) -> bool| names.iter().find(|name| is_meant(name));
    find(&|name| name == word)
        .or_else(|| find(&|name| name.trim() == word.trim()))
        .or_else(|| find(&|name| name.trim().eq_ignore_ascii_case(word.trim())))
}

impl Kind {
    pub fn is_file_of<T: Asset>(&self) -> bool {
        matches!(self, Self::File(kind) if kind.noun == T::NOUN)
    }
}

impl Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number { whole: true, range, .. } => {
                write!(out, "a whole number from {} to {}", range.start(), range.end())
            }
            Self::Number { range, .. } => write!(out, "a number from {} to {}", range.start(), range.end()),
            Self::Toggle => write!(out, "true or false"),
            Self::Button => write!(out, "a button, given as how many times it has been pressed"),
            Self::Choice(names) => write!(out, "one of {}", names.join(", ")),
            Self::Text => write!(out, "text of up to {LONGEST_TEXT} letters"),
            Self::Color => write!(out, "a colour, such as #f2aa4c or teal"),
            Self::Palette(names) => {
                write!(
                    out,
                    "one of {}; or colours, the background first; or a .gpl, .hex or picture file",
                    names.join(", ")
                )
            }
            Self::Place(Bounds { min, max }) => write!(out, "x,y from {},{} to {},{}", min.x, min.y, max.x, max.y),
            Self::File(kind) => write!(out, "{}, or a file", (kind.names)().join(", ")),
        }
    }
}

impl Display for Given {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Toggle(on) => on.fmt(out),
            Self::Text(text) | Self::Embedded(text) => text.fmt(out),
        }
    }
}

impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Toggle(on) => on.fmt(out),
            Self::Text(text) => text.fmt(out),
            Self::Place(at) => write!(out, "{},{}", at.x, at.y),
            Self::File(file) => file.label.fmt(out),
        }
    }
}
