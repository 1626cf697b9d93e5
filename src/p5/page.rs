//! What a sketch's page holds: its scripts in order, and the elements that they may look for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::files::{is_on_the_network, locate};
use super::html::{self, Element};
use super::libraries::{Library, Reader, find_library, version_in_address, version_in_copy};
use crate::error::Result;
use crate::io::files;
use crate::params::{Bundle, Kept};
use crate::sketch::Version;

/// How many numbers p5.js 1.11 takes from `Math.random` as it loads. p5.sound fills three buffers of two seconds with noise.
pub const USED_BY_P5: u32 = 2;
pub const USED_BY_SOUND: u32 = 3 * 2 * 44_100;

#[derive(Default)]
pub struct Page {
    pub steps: Vec<Step>,
    pub elements: Vec<Element>,
    /// Its import map.
    pub imports: BTreeMap<String, String>,
    /// For each script that cannot be had: its line, and why. A browser goes on without it, and so do we.
    pub missing: Vec<String>,
    /// If its p5.js says.
    pub version: Option<Version>,
}

pub enum Step {
    Run(Code),
    StandIn(Library),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Code {
    pub file: String,
    pub text: String,
    /// Of `file`.
    pub first_line: usize,
    pub kind: CodeKind,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum CodeKind {
    Script,
    Module,
    /// No page says which. It is a module if it parses only as one.
    Either,
}

/// What a script's address leads to.
pub enum Found {
    /// By its name in the bundle.
    File(String),
    StandIn(Library),
    Nothing,
}

#[derive(Deserialize)]
struct ImportMap {
    imports: BTreeMap<String, String>,
}

pub fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

impl Page {
    pub fn read(bundle: &Bundle) -> Result<Self> {
        let mut version = None;
        let page = Self::read_with(bundle, |address, is_last| {
            if let Some(library) = Library::at(address) {
                if library == Library::P5 {
                    let copy = || bundle.peek(&locate(bundle, &bundle.entry, address).ok()?);
                    version = copy().as_deref().and_then(version_in_copy).or(version_in_address(address)).or(version);
                }
                return Ok(Found::StandIn(library));
            }
            if is_on_the_network(address) {
                return find_library(bundle, address, Reader::Page).map(Found::File);
            }
            let file = locate(bundle, &bundle.entry, address)?;
            // The last script is the sketch, even if a library has been bundled with it.
            let copy = bundle.peek(&file).filter(|_| !is_last).unwrap_or_default();
            let Some((library, mark)) = Library::copied_in(&copy) else { return Ok(Found::File(file)) };
            version = version_in_copy(&copy).or(version);
            // The take needs only enough of the copy to know it again.
            bundle.carry(&file, Kept::Embedded(mark.into()))?;
            Ok(Found::StandIn(library))
        })?;
        Ok(Self { version, ..page })
    }

    /// `find` is given each script's address, and whether that script is the last.
    pub fn read_with(bundle: &Bundle, mut find: impl FnMut(&str, bool) -> Result<Found>) -> Result<Self> {
        let (entry, text) = (&bundle.entry, bundle.code(&bundle.entry)?);
        let ending = files::ending(entry.as_ref());
        if !["html", "htm"].contains(&ending.as_str()) {
            let kind = if ending == "mjs" { CodeKind::Module } else { CodeKind::Either };
            let code = Code { file: entry.clone(), text, first_line: 1, kind };
            return Ok(Self { steps: vec![Step::Run(code)], ..Self::default() });
        }
        let (mut page, mut deferred) = (Self { elements: html::elements(&text), ..Self::default() }, Vec::new());
        let mut tags = page.elements.iter_mut().filter(|element| element.tag == "script").peekable();
        while let Some(tag) = tags.next() {
            let (inline, attribute) = (std::mem::take(&mut tag.text), |name: &str| tag.attributes.get(name));
            let kind = match attribute("type").map(|kind| kind.to_lowercase()).as_deref() {
                _ if attribute("nomodule").is_some() => continue,
                Some("module") => CodeKind::Module,
                Some("importmap") => {
                    page.imports
                        .extend(serde_json::from_str(&inline).into_iter().flat_map(|map: ImportMap| map.imports));
                    continue;
                }
                Some(other) if !other.is_empty() && !other.contains("javascript") => continue,
                _ => CodeKind::Script,
            };
            let run = |file: String, text: String, first_line: usize| Step::Run(Code { file, text, first_line, kind });
            let step = match attribute("src").map(|address| find(address, tags.peek().is_none())) {
                None => Ok(run(entry.clone(), inline, tag.line)),
                Some(Ok(Found::File(file))) => bundle.code(&file).map(|text| run(file, text, 1)),
                Some(Ok(Found::StandIn(library))) => Ok(Step::StandIn(library)),
                Some(Ok(Found::Nothing)) => continue,
                Some(Err(why)) => Err(why),
            };
            let waits = kind == CodeKind::Module || (attribute("defer").is_some() && attribute("src").is_some());
            match step {
                Ok(step) => if waits { &mut deferred } else { &mut page.steps }.push(step),
                Err(why) => page.missing.push(format!("{entry}:{}: {why}", tag.line)),
            }
        }
        page.steps.append(&mut deferred);
        Ok(page)
    }

    pub fn scripts(&self) -> impl Iterator<Item = &Code> {
        self.steps.iter().filter_map(|step| if let Step::Run(code) = step { Some(code) } else { None })
    }

    pub fn scripts_mut(&mut self) -> impl Iterator<Item = &mut Code> {
        self.steps.iter_mut().filter_map(|step| if let Step::Run(code) = step { Some(code) } else { None })
    }
}
