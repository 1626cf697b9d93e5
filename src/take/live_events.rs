//! The events of a live set, as text. There may be some in every frame, so they are short.

use super::Action;
use super::live::BPMS;
use crate::error::Result;
use crate::io::{Node, quoted};
use crate::params::{Knob, MIDI_MOST};

pub const KEYS: [&str; 6] = ["turn", "note", "heard", "bpm", "beat", "black"];
const MOST_BEATS: f64 = 1e9;

/// As `turn = { cc21 = 64, note36 = 0, "/fader1" = 0.5 }`.
pub fn turns_text(turns: &[(Knob, f64)]) -> String {
    let one = |(knob, value): &(Knob, f64)| match knob {
        Knob::Cc(number) | Knob::Note(number) => format!("{}{number} = {value}", knob.kind()),
        Knob::Osc(address) => format!("{} = {value}", quoted(address)),
    };
    format!("turn = {{ {} }}", turns.iter().map(one).collect::<Vec<_>>().join(", "))
}

fn knob_called(key: &str) -> Result<Knob> {
    match key.find(|letter: char| letter.is_ascii_digit()) {
        Some(number) if !key.starts_with('/') => Knob::read(&key[..number], &key[number..]),
        _ => Knob::read("osc", key),
    }
}

/// `None` if a knob is there twice.
fn in_order(mut turns: Vec<(Knob, f64)>) -> Option<Action> {
    turns.sort_by(|one, other| one.0.cmp(&other.0));
    turns.is_sorted_by(|one, next| one.0 < next.0).then(|| Action::Turn(turns.into()))
}

/// `None` if the node's key is not one of [`KEYS`].
pub fn read(node: Node) -> Result<Option<Action>> {
    let byte = |node: Node, most: u8| node.whole(0..=most.into()).map(|number| number as u8);
    let action = match node.name.to_lowercase().as_str() {
        "turn" => {
            let turn = |node: Node| {
                let knob = knob_called(node.name).map_err(|error| node.error(error))?;
                node.within(0.0..=knob.full()).map(|value| (knob, value))
            };
            let turns = node.entries()?.into_iter().map(turn).collect::<Result<_>>()?;
            in_order(turns).ok_or_else(|| node.error("a knob is here twice"))?
        }
        "note" => {
            let [pitch, velocity] = node.pair()?.map(|number| byte(number, MIDI_MOST));
            Action::Note(pitch?, velocity?)
        }
        "heard" => {
            let levels: Vec<u8> = node.items()?.into_iter().map(|level| byte(level, u8::MAX)).collect::<Result<_>>()?;
            match levels[..] {
                [] => Action::Heard(None),
                [level, bass, mid, treble] => Action::Heard(Some([level, bass, mid, treble])),
                _ => return Err(node.must_be("four levels from 0 to 255, or none")),
            }
        }
        "bpm" => Action::Bpm(node.within(BPMS)?),
        "beat" => Action::Beat(node.within(0.0..=MOST_BEATS)?),
        "black" => Action::Black(node.value().as_bool().ok_or_else(|| node.must_be("true or false"))?),
        _ => return Ok(None),
    };
    Ok(Some(action))
}

/// The quick way to read the two that come by the hundred thousand, as we write them.
pub fn read_plainly(name: &str, value: &str) -> Option<Action> {
    let parts = |open: char, close: char| Some(value.strip_prefix(open)?.strip_suffix(close)?.trim_ascii().split(", "));
    match name {
        "heard" => {
            let levels: Vec<u8> = parts('[', ']')?.map(|level| level.parse().ok()).collect::<Option<_>>()?;
            Some(Action::Heard(Some(levels.try_into().ok()?)))
        }
        "turn" => {
            let turn = |part: &str| {
                let (key, value) = part.split_once(" = ")?;
                let knob = knob_called(key.trim_matches('"')).ok()?;
                value.parse().ok().filter(|value| (0.0..=knob.full()).contains(value)).map(|value| (knob, value))
            };
            in_order(parts('{', '}')?.map(turn).collect::<Option<_>>()?)
        }
        _ => None,
    }
}
