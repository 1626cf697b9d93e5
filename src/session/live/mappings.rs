//! Which knob moves which control. They are remembered for each sketch, in a file such as:
//!
//! ```toml
//! live.tap = "note 36"
//! params."step" = "cc 21 1..9"
//! ```

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::path::PathBuf;
use std::sync::Arc;

use crate::error::{Context, Result, unknown};
use crate::io::{Document, Existing, MEGABYTE, Node, quoted};
use crate::params::{Choice, Knob, Motion, Param};
use crate::session::folders::Folders;
use crate::session::messages::{Learner, Switch};
use crate::sketch::Definition;
use crate::take::Motions;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Switch(Switch),
    /// By its name.
    Param(String),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Mapping {
    pub knob: Knob,
    /// For a number that can move.
    pub ends: Option<[f64; 2]>,
}

type Table = BTreeMap<Target, Mapping>;

#[derive(Clone, Default)]
pub struct Mappings {
    /// With those that came with the take, or from the sketch before.
    pub in_use: Table,
    /// What the sketch's file says.
    pub remembered: String,
}

impl Target {
    /// `None` for a parameter that the sketch does not have.
    pub fn of(learner: Learner, sketch: &Definition) -> Option<Self> {
        Some(match learner {
            Learner::Switch(switch) => Self::Switch(switch),
            Learner::Param(index) => Self::Param(sketch.params.get(index)?.name.clone()),
        })
    }
}

impl Mapping {
    pub fn of(motion: &Motion) -> Option<Self> {
        let Motion::Knob { knob, ends } = motion else { return None };
        Some(Self { knob: knob.clone(), ends: Some(*ends) })
    }

    pub fn motion(&self) -> Option<Motion> {
        Some(Motion::Knob { knob: self.knob.clone(), ends: self.ends? })
    }

    fn check(&self, target: &Target, sketch: &Definition) -> Result<()> {
        let Target::Param(name) = target else { return Ok(()) };
        let param = &sketch.params[sketch.param_index(name)?];
        self.motion().map_or(Ok(()), |motion| param.accept_motion(&motion.to_string()).map(drop))
    }

    fn read(text: &str) -> Result<Self> {
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            [kind, which] => Ok(Self { knob: Knob::read(kind, which)?, ends: None }),
            _ => Self::of(&text.parse()?).ok_or("write it like `cc 21 1..9`").context(|| "this is no knob"),
        }
    }
}

impl Display for Mapping {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.motion() {
            Some(motion) => motion.fmt(out),
            None => self.knob.fmt(out),
        }
    }
}

impl Mappings {
    /// Uses those that are remembered for a sketch. Earlier ones go on where they fit, unless their knobs have other work.
    pub fn recall(&mut self, sketch: &Definition, folders: &Folders) -> Result<()> {
        self.in_use.retain(|target, _| !matches!(target, Target::Param(name) if sketch.param_index(name).is_err()));
        self.remembered.clear();
        let (text, own) = read_file(&sketch.name, folders)?;
        // A script's controls come and go as it is edited.
        let misfit = own
            .iter()
            .filter(|_| sketch.script.is_none())
            .try_for_each(|(target, mapping)| mapping.check(target, sketch));
        self.in_use.retain(|_, earlier| own.values().all(|own| own.knob != earlier.knob));
        self.in_use.extend(own);
        self.remembered = text;
        misfit.context(|| format!("a mapping in knobs/{}.toml does nothing", sketch.name))
    }

    /// Uses those among a take's motions, without remembering them.
    pub fn adopt(&mut self, sketch: &Definition, motions: &Motions) {
        for (&index, motion) in motions {
            if let Some(mapping) = Mapping::of(motion) {
                self.in_use.insert(Target::Param(sketch.params[index].name.clone()), mapping);
            }
        }
    }

    /// `None` forgets the target's knob. The change holds for now, even if it cannot be remembered.
    pub fn set(&mut self, target: Target, mapping: Option<Mapping>, sketch: &str, folders: &Folders) -> Result<()> {
        let change = |table: &mut Table| match &mapping {
            Some(mapping) => table.insert(target.clone(), mapping.clone()),
            None => table.remove(&target),
        };
        if change(&mut self.in_use) == mapping {
            return Ok(());
        }
        // Another window may have learnt some.
        let (_, mut table) = read_file(sketch, folders)?;
        change(&mut table);
        let line = |(target, mapping): (&Target, &Mapping)| match target {
            Target::Switch(switch) => format!("live.{} = \"{mapping}\"\n", switch.name()),
            Target::Param(name) => format!("params.{} = \"{mapping}\"\n", quoted(name)),
        };
        self.remembered = table.iter().map(line).collect();
        Self::store(&self.remembered, sketch, folders)
    }

    pub fn store(text: &str, sketch: &str, folders: &Folders) -> Result<()> {
        folders.storage.write(&path_of(sketch, folders)?, text.as_bytes(), Existing::Replace)
    }

    pub fn need_midi(&self) -> bool {
        self.in_use.values().any(|mapping| mapping.knob.is_midi())
    }

    pub fn has(&self, knob: &Knob) -> bool {
        self.in_use.values().any(|mapping| mapping.knob == *knob)
    }

    /// The motion that the panel shows for a parameter. A glide is too brief for that.
    pub fn motion_shown(&self, param: &Param, own: Option<&Arc<Motion>>) -> Option<Motion> {
        let own = own.map(|own| Motion::clone(own)).filter(|own| !matches!(own, Motion::Glide { .. }));
        own.or_else(|| self.in_use.get(&Target::Param(param.name.clone()))?.motion().filter(|_| param.can_move()))
    }
}

fn path_of(sketch: &str, folders: &Folders) -> Result<PathBuf> {
    Ok(folders.takes()?.with_file_name("knobs").join(format!("{sketch}.toml")))
}

fn read_file(sketch: &str, folders: &Folders) -> Result<(String, Table)> {
    let Some(path) = path_of(sketch, folders).ok().filter(|path| folders.storage.stamp(path).is_some()) else {
        return Ok(Default::default());
    };
    let text = folders.storage.read_text(&path, MEGABYTE)?;
    let table =
        parse(&text).context(|| format!("no mapping is read or remembered until {} is mended", path.display()))?;
    Ok((text, table))
}

fn parse(text: &str) -> Result<Table> {
    let (document, mut table) = (Document::parse(text)?, Table::new());
    for section in document.root().only(&["live", "params"])?.entries()? {
        let target = |node: Node| match Switch::named(node.name) {
            _ if section.is("params") => Ok(Target::Param(node.name.into())),
            Some(switch) => Ok(Target::Switch(switch)),
            None => Err(node.error(unknown("control", node.name, Switch::NAMES))),
        };
        for node in section.entries()? {
            table.insert(target(node)?, Mapping::read(node.string()?).map_err(|error| node.error(error))?);
        }
    }
    Ok(table)
}
