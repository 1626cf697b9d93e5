//! The part of a take that carries a script, and the same take with other code.

use std::sync::Arc;

use super::{Action, Event, Take, moving};
use crate::error::{Result, excerpt};
use crate::io::{Disk, Node, quoted};
use crate::params::motion::STILL;
use crate::params::{Bundle, Carried, Given, Kept, Loader, Motion, TakeFormat, Value};
use crate::sketch::{Definition, Script, ScriptOptions, Version};

/// As `name = …`. Code is a list of lines, so that nothing in it can pass for a part of the take.
pub fn file_text((name, file): &Carried) -> String {
    let contents = match &**file {
        Kept::Beside { name, .. } => quoted(name),
        Kept::BuiltIn(name) => quoted(name),
        Kept::Embedded(code) => {
            let line = |line: &str| format!("  {},\n", quoted(line).replace(&"'".repeat(3), r"\u0027\u0027\u0027"));
            format!("[\n{}]", code.split('\n').map(line).collect::<String>())
        }
    };
    format!("{} = {contents}", quoted(name))
}

/// The lines of a take's heading that say how its script runs.
pub fn script_text(Script { bundle, format, version, density, asked, .. }: &Script) -> String {
    let query = asked.query.as_ref().map(|query| format!("query = {}\n", quoted(query))).unwrap_or_default();
    let options = if *format < TakeFormat::Three {
        String::new()
    } else {
        format!("p5 = {version}\ndensity = {density}\n{query}")
    };
    format!("script = {}\n{options}", quoted(&bundle.entry))
}

pub fn read_options(root: Node, format: TakeFormat) -> Result<ScriptOptions> {
    let [version, density, query] = ["p5", "density", "query"].map(|key| root.get(key));
    if let Some(node) = version.or(density).or(query).filter(|_| format < TakeFormat::Three) {
        return Err(node.error("this needs `format = 3`"));
    }
    let within = |node: Node| {
        let density = node.number()?;
        if ScriptOptions::DENSITIES.contains(&density) { Ok(density) } else { Err(node.must_be("from 0.01 to 1000")) }
    };
    Ok(ScriptOptions {
        version: version.map(|node| node.whole(1..=2).map(Version::numbered)).transpose()?,
        density: density.map(within).transpose()?,
        query: query.map(|node| node.string().map(String::from)).transpose()?,
    })
}

pub fn read_files(table: Node, bundle: &Bundle, loader: &Loader) -> Result<()> {
    for node in table.entries()? {
        let file = match node.string() {
            Ok(copy) => loader.read_copy(copy).map_err(|error| {
                node.error(format!(
                    "{error}; it is the copy of {}, and must be kept beside the take",
                    excerpt(node.name)
                ))
            })?,
            Err(_) => {
                let lines = node.items().map_err(|_| node.must_be("a copy's name, or a list of lines"))?;
                Kept::Embedded(lines.into_iter().map(Node::string).collect::<Result<Vec<_>>>()?.join("\n"))
            }
        };
        bundle.carry(node.name, file).map_err(|error| node.error(error))?;
    }
    Ok(())
}

/// Controls are numbered in order, so one that is added moves the rest. Their labels tell which is which.
fn counterpart(old: &Definition, index: usize, new: &Definition) -> Option<usize> {
    let own = &old.params[index];
    let is_anothers =
        |index: &usize| new.params[*index].label.as_ref().is_some_and(|label| old.labelled(label).is_some());
    let by_label =
        own.label.as_ref().filter(|label| old.labelled(label).is_some()).and_then(|label| new.labelled(label));
    by_label.or_else(|| new.param_index(&own.name).ok().filter(|index| !is_anothers(index)))
}

impl Take {
    /// An event that says which files the script loaded after the heading was written.
    pub fn files_event(frame: u64, files: &[Carried]) -> String {
        files.iter().map(|file| format!("{}files = {{ {} }}\n", Self::marker(frame), file_text(file))).collect()
    }

    /// The same run of another version of the script. A parameter that was left alone takes its new default, and a
    /// setting that no longer fits is dropped.
    pub fn ported_to(&self, sketch: &Arc<Definition>) -> Result<Self> {
        let ported = |index: usize, value: &Value| {
            let index = counterpart(&self.sketch, index, sketch)?;
            Some((index, sketch.params[index].accept(&Given::Text(value.to_string()), &mut Loader::new(&Disk)).ok()?))
        };
        let (old, mut take) = (Self::with_defaults(&self.sketch, 0)?.values, Self::with_defaults(sketch, self.seed)?);
        let changed = self.values.iter().enumerate().filter(|&(index, value)| old[index] != *value);
        changed.filter_map(|(index, value)| ported(index, value)).for_each(|(index, value)| take.values[index] = value);
        let moved = |index: usize, motion: Option<&Arc<Motion>>| {
            let index = counterpart(&self.sketch, index, sketch)?;
            let text = motion.map_or(STILL.into(), |motion| motion.to_string());
            Some((index, sketch.params[index].accept_motion(&text).ok()?.map(Arc::new)))
        };
        self.motions
            .iter()
            .filter_map(|(&index, motion)| moved(index, Some(motion)))
            .for_each(|change| moving::change(&mut take.motions, change));
        let events = self.events.iter().filter_map(|event| match &event.action {
            Action::Set(index, value) => {
                ported(*index, value).map(|(index, value)| Event { action: Action::Set(index, value), ..*event })
            }
            Action::Move(index, motion) => moved(*index, motion.as_ref())
                .map(|(index, motion)| Event { action: Action::Move(index, motion), ..*event }),
            _ => Some(event.clone()),
        });
        let (song, events) = (self.song.clone(), events.collect());
        Ok(Self { sketch: take.sketch, values: take.values, motions: take.motions, song, events, ..*self })
    }
}
