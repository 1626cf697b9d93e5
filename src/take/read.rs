//! Reading takes, as the program writes them, as people type them, and as a crash leaves them.

use std::path::Path;

use toml::de::DeValue;

use super::{Action, Event, FORMAT, MOST_FRAMES, Take, embedded};
use crate::error::{Context, Result, fail, unknown};
use crate::io::{Document, MEGABYTE, Node, Storage, files, line_at};
use crate::math::{Point, Size, fresh_seed, point};
use crate::params::{Given, Loader, Value};
use crate::sketch::{Button, Catalog, Definition, Key, Preset};

/// For a picture with a take inside.
const MOST_FILE_BYTES: u64 = 2048 * MEGABYTE;
pub const MOST_TAKE_BYTES: u64 = 256 * MEGABYTE;

const NO_TAKE: &str =
    "this is not a take, nor a PNG or SVG that carries one: it has no line such as sketch = \"snake\"";

pub struct Opened {
    pub take: Take,
    /// Whether the seed was made up, because none was given.
    pub seed_is_fresh: bool,
    pub warning: Option<String>,
}

/// Opens a SOURCE: a sketch's name, a take, or an exported picture.
pub fn open(catalog: &Catalog, source: &Path, storage: &dyn Storage) -> Result<Opened> {
    let name = source.to_string_lossy();
    match catalog.find(&name) {
        Ok(definition) => {
            Ok(Opened { take: Take::with_defaults(definition, fresh_seed())?, seed_is_fresh: true, warning: None })
        }
        Err(error) if storage.stamp(source).is_none_or(|stamp| stamp.is_folder) && !name.contains(['.', '/', '\\']) => {
            Err(error)
        }
        Err(_) => {
            let is_picture = matches!(files::ending(source).as_str(), "png" | "svg");
            let bytes = storage.read(source, if is_picture { MOST_FILE_BYTES } else { MOST_TAKE_BYTES })?;
            let opened = embedded::take_text(&bytes)
                .and_then(|text| parse(catalog, &text, &mut Loader::beside(source, storage)));
            opened.context(|| source.display())
        }
    }
}

pub fn parse(catalog: &Catalog, text: &str, loader: &mut Loader) -> Result<Opened> {
    // After a power cut, a file can end in zeros.
    let text = text.trim_end_matches('\0');
    let dropped = |offset: usize| Some(format!("line {}: dropped an incomplete last event", line_at(text, offset)));
    let (document, mut warning) = match Document::parse(text) {
        Ok(document) => (document, None),
        Err(syntax) => match start_of_cut_event(text, syntax.offset) {
            Some(cut) => (Document::parse(&text[..cut]).or(Err(syntax))?, dropped(cut)),
            None if !text.to_lowercase().contains("sketch") => fail!("{NO_TAKE}"),
            None => return Err(syntax.error),
        },
    };
    let root = document.versioned(FORMAT)?;
    let Some(sketch) = root.get("sketch") else { fail!("{NO_TAKE}") };
    root.only(&["format", "sketch", "seed", "frames", "size", "params", "event"])?;
    let definition = catalog.find(sketch.string()?).map_err(|error| sketch.error(error))?;
    let seed = root.get("seed").map(|seed| seed.whole(0..=u32::MAX.into())).transpose()?;
    let mut take = Take::with_defaults(definition, seed.map_or_else(fresh_seed, |seed| seed as u32))?;

    let mut events = Vec::new();
    for node in root.entries()? {
        if node.is("size") {
            let [width, height] = node.pair()?.map(|side| side.whole(1..=Size::LONGEST_SIDE.into()));
            take.size =
                Size::new(width? as u64, height? as u64).and_then(Size::as_shape).map_err(|error| node.error(error))?;
        } else if node.is("params") {
            settings(definition, node, loader)?.into_iter().for_each(|(index, value)| take.values[index] = value);
        } else if node.is("event") {
            events.extend(node.items()?);
        }
    }
    events.sort_by_key(|event| event.offset());
    if let Some(stub) = events.pop_if(|last| is_stub(*last)) {
        warning = dropped(stub.offset());
    }
    for event in events {
        let frame = event.need("frame")?.whole(0..=MOST_FRAMES as i64 - 1)? as u64;
        take.frames = take.frames.max(Some(frame + 1));
        read_actions(definition, event, loader, |action| take.events.push(Event { frame, action }))?;
    }
    take.events.sort_by_key(|event| event.frame);
    if let Some(frames) = root.get("frames") {
        take.frames = Some(frames.whole(1..=MOST_FRAMES as i64)? as u64);
    }
    Ok(Opened { take, seed_is_fresh: seed.is_none(), warning })
}

/// Where the last event begins, if the syntax error at `error_offset` is the text running out within it.
fn start_of_cut_event(text: &str, error_offset: usize) -> Option<usize> {
    let last_line = text.rfind('\n')? + 1;
    // A long string may be cut just after a line break. Nothing else that ends in one was cut.
    let within_long_string = text.matches("'''").count() % 2 == 1;
    if !within_long_string && (error_offset < last_line || last_line == text.len()) {
        return None;
    }
    if !within_long_string && "[[event]]".starts_with(&text[last_line..]) {
        return Some(last_line);
    }
    text.rfind("\n[[event]]").map(|newline| newline + 1)
}

/// Whether an event is valid TOML, but stops before saying anything.
fn is_stub(event: Node) -> bool {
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
    for node in event.only(&["frame", "pointer", "press", "release", "button", "key", "set"])?.entries()? {
        if node.is("pointer") {
            emit(Action::Pointer(place(node)?));
        } else if node.is("press") {
            emit(Action::Press(place(node)?, button));
        } else if node.is("release") {
            emit(Action::Release(place(node)?, button));
        } else if node.is("key") {
            let name = node.string()?;
            let unknown_key = || node.error(unknown("key", name, Key::NAMED.map(|(name, _)| name)));
            emit(Action::Key(Key::from_name(name).ok_or_else(unknown_key)?));
        } else if node.is("set") {
            settings(definition, node, loader)?.into_iter().for_each(|(index, value)| emit(Action::Set(index, value)));
        }
    }
    Ok(())
}

fn place(node: Node) -> Result<Point> {
    let [x, y] = node.pair()?.map(|part| part.within(-1.0..=2.0));
    let fractions = x.and_then(|x| Ok(point(x, y?)));
    fractions.map_err(|_| node.must_be("two fractions of the canvas, such as [0.25, 0.5]"))
}

fn settings(definition: &Definition, table: Node, loader: &mut Loader) -> Result<Vec<(usize, Value)>> {
    let forgiving = loader.forgiving;
    let setting = |node: Node| {
        let index = definition.param_index(node.name).map_err(|error| node.error(error))?;
        let given = match node.value() {
            DeValue::Boolean(on) => Given::Toggle(*on),
            DeValue::String(text) => Given::Text(text.to_string()),
            DeValue::Table(_) => Given::Embedded(node.only(&["text"])?.need("text")?.string()?.into()),
            DeValue::Integer(_) | DeValue::Float(_) => Given::Number(node.number()?),
            _ => return Err(node.must_be(&definition.params[index].kind)),
        };
        Ok((index, definition.params[index].accept(&given, loader).map_err(|error| node.error(error))?))
    };
    table.entries()?.into_iter().map(setting).filter(|setting| setting.is_ok() || !forgiving).collect()
}

impl Take {
    /// Changes the parameters that a built-in preset names.
    pub fn apply(&mut self, preset: Preset, storage: &dyn Storage) -> Result<()> {
        let text = format!("set = {{ {} }}", preset.params);
        let read = || {
            settings(&self.sketch, Document::parse(&text)?.versioned(FORMAT)?.need("set")?, &mut Loader::new(storage))
        };
        for (index, value) in read().context(|| format!("preset {}", preset.name))? {
            self.values[index] = value;
        }
        Ok(())
    }
}
