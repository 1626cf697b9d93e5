//! Reading a take's events and settings.

use std::ops::RangeInclusive;

use toml::de::DeValue;

use super::script::read_files;
use super::{Action, Event, MOST_FRAMES, MOST_NOTCHES, Take, live_events, moving};
use crate::error::{Result, unknown};
use crate::io::Node;
use crate::math::{Point, point};
use crate::params::{Given, Kind, Loader, Value};
use crate::sketch::{Button, Definition, Key};

/// The pointer may stray beyond the canvas.
const FRACTIONS: RangeInclusive<f64> = -1.0..=2.0;
const KEYS: [&str; 12] =
    ["frame", "pointer", "press", "release", "button", "key", "key_up", "wheel", "set", "move", "files", "song"];

impl Take {
    pub(super) fn read_event(&mut self, event: Node, loader: &mut Loader) -> Result<()> {
        let frame = event.need("frame")?.whole(0..=MOST_FRAMES as i64 - 1)? as u64;
        self.frames = self.frames.max(Some(frame + 1));
        // A room's sound is whole only as its take ends, so it is named then.
        if let Some(name) = event.get("song") {
            self.song = Some(moving::load_song(name.string()?, loader).map_err(|error| name.error(error))?);
        }
        read_actions(&self.sketch, event, loader, |action| self.events.push(Event { frame, action }))
    }

    /// Reads the events that come by the million, as we write them, ten times as fast as TOML.
    ///
    /// `None` leaves anything else, and every mistake, to [`read_event`](Self::read_event).
    pub(super) fn read_plain_event(&mut self, block: &str, loader: &mut Loader) -> Option<()> {
        let mut lines =
            block.strip_prefix("[[event]]\n")?.split('\n').map(str::trim_ascii).filter(|line| !line.is_empty());
        let (_, frame) = assignment(lines.next()?).filter(|&(name, _)| name == "frame")?;
        let frame = frame.parse().ok().filter(|&frame| frame < MOST_FRAMES)?;
        let (button, line) = match lines.next() {
            Some("button = \"right\"") => (Button::Right, Some(lines.next()?)),
            line => (Button::Left, line),
        };
        let action = line.map_or(Some(None), |line| plain_action(&self.sketch, line, button, loader).map(Some))?;
        lines.next().is_none().then(|| {
            self.frames = self.frames.max(Some(frame + 1));
            self.events.extend(action.map(|action| Event { frame, action }));
        })
    }
}

fn assignment(text: &str) -> Option<(&str, &str)> {
    text.split_once('=').map(|(name, value)| (name.trim_ascii(), value.trim_ascii()))
}

fn plain_action(definition: &Definition, line: &str, button: Button, loader: &mut Loader) -> Option<Action> {
    let (name, value) = assignment(line)?;
    let fraction = |text: &str| text.trim().parse().ok().filter(|fraction| FRACTIONS.contains(fraction));
    let place = || {
        let (x, y) = value.strip_prefix('[')?.strip_suffix(']')?.split_once(',')?;
        Some(point(fraction(x)?, fraction(y)?))
    };
    let key = || Key::from_name(value.strip_prefix('"')?.strip_suffix('"').filter(|name| !name.contains(['"', '\\']))?);
    Some(match name {
        "pointer" => Action::Pointer(place()?),
        "press" => Action::Press(place()?, button),
        "release" => Action::Release(place()?, button),
        "key" => Action::Key(key()?),
        "key_up" => Action::KeyUp(key()?),
        "set" => {
            let (name, number) = assignment(value.strip_prefix('{')?.strip_suffix('}')?)?;
            let (index, number) =
                (definition.param_index(name).ok()?, number.parse().ok().filter(|number: &f64| number.is_finite())?);
            Action::Set(index, definition.params[index].accept(&Given::Number(number), loader).ok()?)
        }
        _ => return live_events::read_plainly(name, value),
    })
}

/// Whether an event is valid TOML, but stops before saying anything.
pub fn is_stub(event: Node) -> bool {
    event.entries().is_ok_and(|entries| match entries[..] {
        [] => true,
        [frame, button] => frame.is("frame") && button.is("button"),
        _ => false,
    })
}

fn read_actions(definition: &Definition, event: Node, loader: &mut Loader, mut emit: impl FnMut(Action)) -> Result<()> {
    let button = match event.get("button") {
        None => Button::Left,
        Some(node) => match node.string()?.to_lowercase().as_str() {
            "left" => Button::Left,
            "right" => Button::Right,
            _ => return Err(node.must_be("\"left\" or \"right\"")),
        },
    };
    for node in event.only(&[&KEYS[..], &live_events::KEYS].concat())?.entries()? {
        if let Some(action) = live_events::read(node)? {
            emit(action);
        } else if node.is("pointer") {
            emit(Action::Pointer(place(node)?));
        } else if node.is("press") {
            emit(Action::Press(place(node)?, button));
        } else if node.is("release") {
            emit(Action::Release(place(node)?, button));
        } else if node.is("wheel") {
            let [x, y] = node.pair()?.map(|notches| notches.within(-MOST_NOTCHES..=MOST_NOTCHES));
            emit(Action::Wheel(point(x?, y?)));
        } else if node.is("key") || node.is("key_up") {
            let name = node.string()?;
            let unknown_key = || node.error(unknown("key", name, Key::NAMED.map(|(name, _)| name)));
            let key = Key::from_name(name).ok_or_else(unknown_key)?;
            emit(if node.is("key") { Action::Key(key) } else { Action::KeyUp(key) });
        } else if node.is("files") {
            read_files(node, definition.bundle().ok_or_else(|| node.error("only a script has `files`"))?, loader)?;
        } else if node.is("move") {
            moving::read(definition, node, loader)?
                .into_iter()
                .for_each(|(index, motion)| emit(Action::Move(index, motion)));
        } else if node.is("set") {
            settings(definition, node, loader)?.into_iter().for_each(|(index, value)| emit(Action::Set(index, value)));
        }
    }
    Ok(())
}

fn place(node: Node) -> Result<Point> {
    let [x, y] = node.pair()?.map(|part| part.within(FRACTIONS));
    let fractions = x.and_then(|x| Ok(point(x, y?)));
    fractions.map_err(|_| node.must_be("two fractions of the canvas, such as [0.25, 0.5]"))
}

pub fn settings(definition: &Definition, table: Node, loader: &mut Loader) -> Result<Vec<(usize, Value)>> {
    let forgiving = loader.forgiving;
    let setting = |node: Node| {
        let index = definition.param_index(node.name).map_err(|error| node.error(error))?;
        let given = match node.value() {
            DeValue::Boolean(on) => Given::Toggle(*on),
            DeValue::String(text) => Given::Text(text.to_string()),
            DeValue::Table(_) => Given::Embedded(node.only(&["text"])?.need("text")?.string()?.into()),
            DeValue::Integer(_) | DeValue::Float(_) => Given::Number(node.number()?),
            DeValue::Array(_) if matches!(definition.params[index].kind, Kind::Place(_)) => {
                let [x, y] = node.pair()?.map(Node::number);
                Given::Text(format!("{}, {}", x?, y?))
            }
            DeValue::Array(_) if matches!(definition.params[index].kind, Kind::Palette(_)) => {
                Given::Text(node.items()?.into_iter().map(Node::string).collect::<Result<Vec<_>>>()?.join(", "))
            }
            _ => return Err(node.must_be(&definition.params[index].kind)),
        };
        Ok((index, definition.params[index].accept(&given, loader).map_err(|error| node.error(error))?))
    };
    table.entries()?.into_iter().map(setting).filter(|setting| setting.is_ok() || !forgiving).collect()
}
