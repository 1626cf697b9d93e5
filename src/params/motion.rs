//! How a number parameter moves by itself.

use std::f64::consts::TAU;
use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Choice, Kind, Knob, Param, choices};
use crate::error::{Error, Result, excerpt, unknown};
use crate::math::time::{self, Span, Unit};
use crate::math::{Ease, FRAMES_PER_SECOND, Point, Random, lerp};

/// What ends a motion.
pub const STILL: &str = "none";
pub const KEYS: &str = "keys";
const GLIDE: &str = "glide";
const MOST_KEYS: usize = 10_000;
const SHORTEST_PERIOD: f64 = 2.0 / FRAMES_PER_SECOND as f64;
pub const FEWEST_BEATS: f64 = 0.125;

choices! {
    pub enum Wave { Sine = "sine", Triangle = "triangle", Saw = "saw", Noise = "noise" }
}

choices! {
    pub enum Signal { Level = "level", Bass = "bass", Mid = "mid", Treble = "treble", Beat = "beat", X = "x", Y = "y" }
}

/// Times are in seconds, unless they say otherwise.
#[derive(Debug, Clone, PartialEq)]
pub enum Motion {
    /// It starts `head_start` into its period, in the period's own unit.
    Wave {
        wave: Wave,
        ends: [f64; 2],
        period: Span,
        head_start: f64,
    },
    /// Times in order, each with a value. There is at least one.
    Keys(Vec<(f64, f64)>),
    Follow {
        signal: Signal,
        ends: [f64; 2],
    },
    /// The number stays where it is until the knob is turned.
    Knob {
        knob: Knob,
        ends: [f64; 2],
    },
    /// From one end to the other, once. The number is then still.
    Glide {
        ends: [f64; 2],
        seconds: f64,
    },
}

/// All that a motion can depend on.
pub struct Moment<'a> {
    /// Frames since the sketch started, which waves go by, and since the motion was set, which keys do.
    pub frame: u64,
    pub age: u64,
    /// How many have gone by, and how much of the next.
    pub beats: f64,
    /// As fractions of the canvas.
    pub pointer: Point,
    /// The level, bass, mid and treble.
    pub music: [f64; 4],
    /// The knobs that were turned just before this frame, each with its value.
    pub turns: &'a [(Knob, f64)],
    pub seed: u32,
}

impl Signal {
    pub fn is_music(self) -> bool {
        !matches!(self, Self::Beat | Self::X | Self::Y)
    }
}

/// 1 on each beat, and falling away to 0 before the next.
pub fn pulse(beats: f64) -> f64 {
    let left = 1.0 - (beats + 1e-12).fract();
    left * left * left
}

impl Motion {
    pub fn names() -> impl Iterator<Item = &'static str> {
        [Wave::NAMES, &[KEYS], Signal::NAMES, &Knob::KINDS, &[GLIDE]].concat().into_iter()
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Wave { wave, .. } => wave.name(),
            Self::Keys(_) => KEYS,
            Self::Follow { signal, .. } => signal.name(),
            Self::Knob { knob, .. } => knob.kind(),
            Self::Glide { .. } => GLIDE,
        }
    }

    pub fn needs_song(&self) -> bool {
        matches!(self, Self::Follow { signal, .. } if signal.is_music())
    }

    /// Whether it follows a song, the tempo or a knob.
    pub fn is_mapping(&self) -> bool {
        match self {
            Self::Wave { period: Span(_, unit), .. } => *unit == Unit::Beats,
            Self::Follow { signal, .. } => !matches!(signal, Signal::X | Signal::Y),
            Self::Knob { .. } => true,
            Self::Keys(_) | Self::Glide { .. } => false,
        }
    }

    /// Whether it had come to its end before it was so many frames old.
    pub fn is_over(&self, age: u64) -> bool {
        matches!(self, Self::Glide { seconds, .. } if age as f64 >= seconds * FRAMES_PER_SECOND as f64 + 1.0)
    }

    /// The two values that it moves between, unless it has keys.
    pub fn ends(&self) -> Option<[f64; 2]> {
        self.clone().ends_mut().copied()
    }

    pub fn ends_mut(&mut self) -> Option<&mut [f64; 2]> {
        match self {
            Self::Wave { ends, .. }
            | Self::Follow { ends, .. }
            | Self::Knob { ends, .. }
            | Self::Glide { ends, .. } => Some(ends),
            Self::Keys(_) => None,
        }
    }

    /// Its least and its greatest value.
    pub fn extremes(&self) -> [f64; 2] {
        let widened = |[least, most]: [f64; 2], value: f64| [least.min(value), most.max(value)];
        match self {
            Self::Wave { ends, .. }
            | Self::Follow { ends, .. }
            | Self::Knob { ends, .. }
            | Self::Glide { ends, .. } => widened([ends[0]; 2], ends[1]),
            Self::Keys(keys) => keys.iter().map(|key| key.1).fold([keys[0].1; 2], widened),
        }
    }

    /// `None` if it has nothing new to say. `name` is the parameter's, so that each has noise of its own.
    pub fn at(&self, moment: &Moment, name: &str) -> Option<f64> {
        let age = moment.age as f64 / FRAMES_PER_SECOND as f64;
        let value = match *self {
            Self::Wave { wave, ends: [from, to], period: Span(period, unit), head_start } => {
                let now = match unit {
                    Unit::Seconds => moment.frame as f64 / FRAMES_PER_SECOND as f64,
                    Unit::Beats => moment.beats,
                };
                let periods = (now + head_start) / period + 1e-12;
                let share = match wave {
                    Wave::Sine => 0.5 - 0.5 * libm::cos(TAU * periods.fract()),
                    Wave::Triangle => 1.0 - (2.0 * periods.fract() - 1.0).abs(),
                    Wave::Saw => periods.fract(),
                    Wave::Noise => noise(2.0 * periods, moment.seed, name),
                };
                lerp(from, to, share)
            }
            Self::Keys(ref keys) => {
                let passed = keys.partition_point(|key| key.0 <= age);
                match (keys[..passed].last(), keys.get(passed)) {
                    (Some(last), Some(next)) => lerp(last.1, next.1, Ease::Sine.at((age - last.0) / (next.0 - last.0))),
                    (last, _) => last.unwrap_or(&keys[0]).1,
                }
            }
            Self::Follow { signal: Signal::X, ends: [from, to] } => lerp(from, to, moment.pointer.x),
            Self::Follow { signal: Signal::Y, ends: [from, to] } => lerp(from, to, moment.pointer.y),
            Self::Follow { signal: Signal::Beat, ends: [from, to] } => lerp(from, to, pulse(moment.beats)),
            Self::Follow { signal, ends: [from, to] } => lerp(from, to, moment.music[signal as usize]),
            Self::Knob { ref knob, ends: [from, to] } => {
                let (_, value) = moment.turns.iter().rfind(|(turned, _)| turned == knob)?;
                lerp(from, to, value / knob.full())
            }
            Self::Glide { ends: [_, to], seconds } if age >= seconds => return Some(to),
            Self::Glide { ends: [from, to], seconds } => lerp(from, to, Ease::Sine.at(age / seconds)),
        };
        let [least, most] = self.extremes();
        Some(((value * 1e9).round() / 1e9).clamp(least, most) + 0.0)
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
                let (period, Span(head_start, unit)) =
                    (Span::read(period)?, Span::read(head_start.strip_prefix('+')?)?);
                let is_alike = unit == period.1 || head_start == 0.0;
                is_alike.then_some(Self::Wave { wave, ends: ends(span)?, period, head_start })
            };
            let wave = match rest[..] {
                [span, period] => read(span, period, "+0s"),
                [span, period, head_start] => read(span, period, head_start),
                _ => None,
            };
            let like = if text.contains(['b', 'B']) { "2..8 1bar +1beat" } else { "2..8 4s" };
            match wave.ok_or_else(|| malformed(like))? {
                Self::Wave { period: Span(..SHORTEST_PERIOD, Unit::Seconds), .. } => {
                    Err(Error::usage("a wave's period must be at least two frames"))
                }
                Self::Wave { period: Span(..FEWEST_BEATS, Unit::Beats), .. } => {
                    Err(Error::usage("a wave's period must be at least an eighth of a beat"))
                }
                wave => Ok(wave),
            }
        } else if let Some(signal) = Signal::named(&name) {
            let ends = if let [span] = rest[..] { ends(span) } else { None };
            ends.map(|ends| Self::Follow { signal, ends }).ok_or_else(|| malformed("2..8"))
        } else if Knob::KINDS.contains(&name.as_str()) {
            let like = if name == "osc" { "/fader1 2..8" } else { "21 2..8" };
            let [which, span] = rest[..] else { return Err(malformed(like)) };
            Ok(Self::Knob { knob: Knob::read(&name, which)?, ends: ends(span).ok_or_else(|| malformed(like))? })
        } else if name == GLIDE {
            let glide = if let [span, time] = rest[..] { ends(span).zip(time::seconds(time)) } else { None };
            glide.map(|(ends, seconds)| Self::Glide { ends, seconds }).ok_or_else(|| malformed("2..8 2s"))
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
        let name = self.name();
        match self {
            Self::Wave { ends: [from, to], period, head_start: 0.0, .. } => write!(out, "{name} {from}..{to} {period}"),
            Self::Wave { ends: [from, to], period, head_start, .. } => {
                write!(out, "{name} {from}..{to} {period} +{}", Span(*head_start, period.1))
            }
            Self::Keys(keys) => {
                out.write_str(name)?;
                keys.iter().try_for_each(|(at, value)| write!(out, " {at}s:{value}"))
            }
            Self::Follow { ends: [from, to], .. } => write!(out, "{name} {from}..{to}"),
            Self::Knob { knob, ends: [from, to] } => write!(out, "{knob} {from}..{to}"),
            Self::Glide { ends: [from, to], seconds } => write!(out, "{name} {from}..{to} {seconds}s"),
        }
    }
}
