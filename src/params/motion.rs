//! How a number parameter moves by itself.

use std::f64::consts::TAU;
use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Choice, Kind, Param, choices};
use crate::error::{Error, Result, excerpt, unknown};
use crate::math::{Ease, FRAMES_PER_SECOND, Point, Random, lerp, time};

/// What ends a motion.
pub const STILL: &str = "none";
pub const KEYS: &str = "keys";
const MOST_KEYS: usize = 10_000;
const SHORTEST_PERIOD: f64 = 2.0 / FRAMES_PER_SECOND as f64;

choices! {
    pub enum Wave { Sine = "sine", Triangle = "triangle", Saw = "saw", Noise = "noise" }
}

choices! {
    pub enum Signal { Level = "level", Bass = "bass", Mid = "mid", Treble = "treble", X = "x", Y = "y" }
}

/// Times are in seconds.
#[derive(Debug, Clone, PartialEq)]
pub enum Motion {
    /// It starts `head_start` into its period.
    Wave {
        wave: Wave,
        ends: [f64; 2],
        period: f64,
        head_start: f64,
    },
    /// Times in order, each with a value. There is at least one.
    Keys(Vec<(f64, f64)>),
    Follow {
        signal: Signal,
        ends: [f64; 2],
    },
}

/// All that a motion can depend on.
pub struct Moment {
    /// Frames since the sketch started, which waves go by, and since the motion was set, which keys do.
    pub frame: u64,
    pub age: u64,
    /// As fractions of the canvas.
    pub pointer: Point,
    /// The level, bass, mid and treble.
    pub music: [f64; 4],
    pub seed: u32,
}

impl Signal {
    pub fn is_music(self) -> bool {
        !matches!(self, Self::X | Self::Y)
    }
}

impl Motion {
    pub fn names() -> impl Iterator<Item = &'static str> {
        [Wave::NAMES, &[KEYS], Signal::NAMES].concat().into_iter()
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Wave { wave, .. } => wave.name(),
            Self::Keys(_) => KEYS,
            Self::Follow { signal, .. } => signal.name(),
        }
    }

    pub fn needs_song(&self) -> bool {
        matches!(self, Self::Follow { signal, .. } if signal.is_music())
    }

    /// Its least and its greatest value.
    pub fn extremes(&self) -> [f64; 2] {
        let widened = |[least, most]: [f64; 2], value: f64| [least.min(value), most.max(value)];
        match self {
            Self::Wave { ends, .. } | Self::Follow { ends, .. } => widened([ends[0]; 2], ends[1]),
            Self::Keys(keys) => keys.iter().map(|key| key.1).fold([keys[0].1; 2], widened),
        }
    }

    /// `name` is the parameter's, so that each has noise of its own.
    pub fn at(&self, moment: &Moment, name: &str) -> f64 {
        let value = match *self {
            Self::Wave { wave, ends: [from, to], period, head_start } => {
                let periods = (moment.frame as f64 / FRAMES_PER_SECOND as f64 + head_start) / period + 1e-12;
                let share = match wave {
                    Wave::Sine => 0.5 - 0.5 * libm::cos(TAU * periods.fract()),
                    Wave::Triangle => 1.0 - (2.0 * periods.fract() - 1.0).abs(),
                    Wave::Saw => periods.fract(),
                    Wave::Noise => noise(2.0 * periods, moment.seed, name),
                };
                lerp(from, to, share)
            }
            Self::Keys(ref keys) => {
                let now = moment.age as f64 / FRAMES_PER_SECOND as f64;
                let passed = keys.partition_point(|key| key.0 <= now);
                match (keys[..passed].last(), keys.get(passed)) {
                    (Some(last), Some(next)) => lerp(last.1, next.1, Ease::Sine.at((now - last.0) / (next.0 - last.0))),
                    (last, _) => last.unwrap_or(&keys[0]).1,
                }
            }
            Self::Follow { signal: Signal::X, ends: [from, to] } => lerp(from, to, moment.pointer.x),
            Self::Follow { signal: Signal::Y, ends: [from, to] } => lerp(from, to, moment.pointer.y),
            Self::Follow { signal, ends: [from, to] } => lerp(from, to, moment.music[signal as usize]),
        };
        let [least, most] = self.extremes();
        ((value * 1e9).round() / 1e9).clamp(least, most) + 0.0
    }
}

/// From 0 to 1, gliding from one random height to another at each whole number.
fn noise(along: f64, seed: u32, name: &str) -> f64 {
    let own = name.bytes().fold(u64::from(seed), |sum, byte| sum.wrapping_mul(1_000_003).wrapping_add(byte.into()));
    let [last, next] = [0, 1].map(|ahead| Random::stream(own, along as u64 + ahead).unit());
    lerp(last, next, Ease::Sine.at(along.fract()))
}

impl Param {
    pub fn can_move(&self) -> bool {
        matches!(self.kind, Kind::Number { .. }) && !self.restarts
    }

    /// `None` for [`STILL`].
    pub fn accept_motion(&self, text: &str) -> Result<Option<Motion>> {
        let refusal = |why: String| Error::usage(format!("`{}` cannot move{why}", self.name));
        let Kind::Number { range, .. } = &self.kind else {
            return Err(refusal(format!(": only a number can, and it is {}", self.kind)));
        };
        if self.restarts {
            return Err(refusal(", since each change of it restarts the sketch".into()));
        }
        if text.trim().eq_ignore_ascii_case(STILL) {
            return Ok(None);
        }
        let motion: Motion = text.parse()?;
        match motion.extremes().into_iter().find(|value| !range.contains(value)) {
            Some(value) => Err(refusal(format!(" to {value}, which is out of its range: it must be {}", self.kind))),
            None => Ok(Some(motion)),
        }
    }
}

impl FromStr for Motion {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let joined = text.split("..").map(str::trim).collect::<Vec<_>>().join("..");
        let mut words = joined.split([' ', '\t', '\n', ',']).filter(|word| !word.is_empty());
        let (name, rest) = (words.next().unwrap_or_default().to_lowercase(), words.collect::<Vec<_>>());
        let malformed = |form: &str| {
            Error::usage(format!("cannot read the motion `{}`; write it like `{name} {form}`", excerpt(text)))
        };
        let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
        let ends = |word: &str| word.split_once("..").and_then(|(from, to)| Some([number(from)?, number(to)?]));

        if let Some(wave) = Wave::named(&name) {
            let read = |span: &str, period: &str, head_start: &str| {
                let (period, head_start) = (time::seconds(period)?, time::seconds(head_start.strip_prefix('+')?)?);
                Some(Self::Wave { wave, ends: ends(span)?, period, head_start })
            };
            let wave = match rest[..] {
                [span, period] => read(span, period, "+0s"),
                [span, period, head_start] => read(span, period, head_start),
                _ => None,
            };
            match wave.ok_or_else(|| malformed("2..8 4s"))? {
                Self::Wave { period: ..SHORTEST_PERIOD, .. } => {
                    Err(Error::usage("a wave's period must be at least two frames"))
                }
                wave => Ok(wave),
            }
        } else if let Some(signal) = Signal::named(&name) {
            let ends = if let [span] = rest[..] { ends(span) } else { None };
            ends.map(|ends| Self::Follow { signal, ends }).ok_or_else(|| malformed("2..8"))
        } else if name == KEYS {
            let key =
                |word: &&str| word.rsplit_once(':').and_then(|(at, value)| Some((time::seconds(at)?, number(value)?)));
            let keys: Vec<_> =
                rest.iter().map(key).collect::<Option<_>>().ok_or_else(|| malformed("0s:2 4s:8 6s:3"))?;
            if !(1..=MOST_KEYS).contains(&keys.len()) || !keys.is_sorted_by(|one, next| one.0 < next.0) {
                return Err(Error::usage(format!("a motion has from 1 to {MOST_KEYS} keys, each later than the last")));
            }
            Ok(Self::Keys(keys))
        } else {
            Err(unknown("motion", &name, Self::names()))
        }
    }
}

impl Display for Motion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())?;
        match self {
            Self::Wave { ends: [from, to], period, head_start: 0.0, .. } => write!(out, " {from}..{to} {period}s"),
            Self::Wave { ends: [from, to], period, head_start, .. } => {
                write!(out, " {from}..{to} {period}s +{head_start}s")
            }
            Self::Keys(keys) => keys.iter().try_for_each(|(at, value)| write!(out, " {at}s:{value}")),
            Self::Follow { ends: [from, to], .. } => write!(out, " {from}..{to}"),
        }
    }
}
