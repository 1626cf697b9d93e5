//! The computer as the npm package lends it. WebAssembly has no files or terminal, so it asks `npm/lib/` for each thing.

mod disk;
mod ffmpeg;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

pub use self::disk::{Disk, File, Scratch};
pub use self::ffmpeg::{Process, list_encoders};
use super::storage::Leave;
use crate::error::{Context, Result};

static IS_IN_NODE: AtomicBool = AtomicBool::new(false);

#[wasm_bindgen(raw_module = "wanderbook-surroundings")]
extern "C" {
    /// The answer starts with a 1 if it is a `Refusal`, and otherwise with a 0.
    #[wasm_bindgen(js_name = askSystem)]
    fn ask_system(request: &str, bytes: &[u8], wants_answer: bool) -> Vec<u8>;
}

/// An open file, a draft or an ffmpeg. It is given up when this is dropped.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Handle(u32);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request<'a> {
    /// The words of the command line.
    Words,
    Variable {
        name: &'a str,
    },
    Print {
        text: &'a str,
    },
    Tell {
        text: &'a str,
    },
    /// From 0 to 1, or nothing once the work is over.
    Progress {
        share: Option<f64>,
    },

    Allow {
        leave: Leave<'a>,
    },
    /// A script is about to run. From now on, only what has been allowed is done.
    Seal {
        seconds: f64,
        too_slow: &'a str,
    },
    Frame {
        is_under_way: bool,
    },

    Stamp {
        path: &'a Path,
    },
    List {
        folder: &'a Path,
    },
    Real {
        path: &'a Path,
    },
    Target {
        path: &'a Path,
    },
    IsSame {
        one: &'a Path,
        other: &'a Path,
    },
    Open {
        path: &'a Path,
    },
    Read {
        handle: &'a Handle,
        at: u64,
        length: usize,
    },
    Create {
        path: &'a Path,
        replaces: bool,
    },
    Scratch {
        beside: &'a Path,
    },
    Write {
        handle: &'a Handle,
    },
    Finish {
        handle: &'a Handle,
        is_worth_keeping: bool,
    },
    Close {
        handle: &'a Handle,
    },

    Encoders,
    /// Each part is some options, and then a scratch file.
    Ffmpeg {
        parts: &'a [(&'a str, &'a Path)],
    },
    /// Ends an ffmpeg's input.
    End {
        handle: &'a Handle,
    },
    Wait {
        handle: &'a Handle,
    },

    /// For `run`: a file for the page. It is the take's, or else the script's.
    Give {
        name: &'a str,
        is_of_script: bool,
    },
    /// For `run`: all has been given.
    Serve {
        at: u64,
        on_edit: &'a str,
        script: Option<Followed<'a>>,
    },
    /// For the package's API, which answers with how many frames to play.
    Stepped {
        #[cfg_attr(test, ts(type = "object"))]
        state: serde_json::Value,
    },
}

/// A script whose saves are to be followed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Followed<'a> {
    pub name: &'a str,
    pub entry: &'a str,
}

#[derive(Deserialize)]
struct Refusal {
    code: Option<String>,
    message: String,
}

impl Request<'_> {
    fn send(&self, bytes: &[u8], wants_answer: bool) -> io::Result<Vec<u8>> {
        if !is_in_node() {
            return Err(ErrorKind::Unsupported.into());
        }
        let mut answer = ask_system(&serde_json::to_string(self)?, bytes, wants_answer);
        if answer.is_empty() || answer.remove(0) == 0 {
            return Ok(answer);
        }
        let Refusal { code, message } = serde_json::from_slice(&answer)?;
        let kind = if code.as_deref() == Some("ENOENT") { ErrorKind::NotFound } else { ErrorKind::Other };
        Err(io::Error::new(kind, message))
    }

    pub fn ask<T: DeserializeOwned>(&self) -> io::Result<T> {
        Ok(serde_json::from_slice(&self.send(&[], true)?)?)
    }

    pub fn hand(&self, bytes: &[u8]) -> io::Result<()> {
        self.send(bytes, true).map(drop)
    }

    /// Does not wait.
    pub fn note(&self) {
        self.send(&[], false).ok();
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        Request::Close { handle: self }.note();
    }
}

/// Until this is called, the program is in a browser.
pub fn enter_node() {
    IS_IN_NODE.store(true, Relaxed);
}

pub fn is_in_node() -> bool {
    IS_IN_NODE.load(Relaxed)
}

pub fn is_in_browser() -> bool {
    !is_in_node()
}

pub fn print(result: impl Display) -> Result<()> {
    Request::Print { text: &result.to_string() }.hand(&[]).context(|| "cannot write to standard output")
}

pub fn tell(message: impl Display) {
    Request::Tell { text: &message.to_string() }.note();
}

pub fn variable(name: &str) -> Option<OsString> {
    Request::Variable { name }.ask::<Option<String>>().ok().flatten().map(OsString::from)
}

/// Its sketches change only with its version.
pub fn program_checksum() -> String {
    String::new()
}

pub fn allow(leave: Leave) {
    Request::Allow { leave }.note();
}
