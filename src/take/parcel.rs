//! A take and its copies in one file: a zip, or an HTML file that plays it.
//!
//! The HTML file has one element of JSON, with each file deflated and in base64.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::ZlibDecoder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::Take;
use super::embedded::deflated;
use crate::error::{Context, Result, fail};
use crate::io::memory::Memory;
use crate::io::{Existing, MEGABYTE, Storage, files};
use crate::params::{COPY_PREFIX, Kept};

pub const TAKE: &str = "take.toml";
/// Browsers hold no text of over 512 MB, and base64 adds a third.
const MOST_BYTES: u64 = 300 * MEGABYTE;
const MOST_PACKED_BYTES: u64 = 512 * MEGABYTE;
const START: &str = r#"<script id="packed" type="application/json">"#;
const END: &str = "</script>";

/// By name.
pub type Files = BTreeMap<String, Vec<u8>>;

type Zip = ZipArchive<Cursor<Vec<u8>>>;

fn too_large<T>() -> Result<T> {
    fail!("this take and its files are too large for one file: the limit is {} MB", MOST_BYTES / MEGABYTE)
}

fn check_size(files: &Files) -> Result<()> {
    if files.values().map(|bytes| bytes.len() as u64).sum::<u64>() > MOST_BYTES { too_large() } else { Ok(()) }
}

impl Take {
    /// The text of its first `frames` frames, and the copies that those need.
    pub fn parcel(&self, frames: u64) -> Files {
        let mut files = Files::from([(TAKE.into(), self.text(frames).into())]);
        for file in self.files(self.events_before(frames)) {
            if let Kept::Beside { name, bytes } = &*file {
                files.entry(name.clone()).or_insert_with(|| bytes.clone());
            }
        }
        files
    }
}

/// The names are ours and the contents are base64, so nothing of the user's can end the element.
pub fn element(files: &Files) -> Result<String> {
    check_size(files)?;
    let packed: BTreeMap<&String, String> =
        files.iter().map(|(name, bytes)| (name, BASE64_STANDARD.encode(deflated(bytes)))).collect();
    Ok(format!("{START}{}{END}", serde_json::json!(packed)))
}

pub fn zip(files: &Files) -> Result<Vec<u8>> {
    check_size(files)?;
    let (mut zip, zipping) = (ZipWriter::new(Cursor::new(Vec::new())), || "cannot make the zip");
    for (name, bytes) in files {
        // Sounds and pictures are mostly compressed already.
        let method = if name == TAKE { CompressionMethod::Deflated } else { CompressionMethod::Stored };
        zip.start_file(name, SimpleFileOptions::default().compression_method(method)).context(zipping)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish().context(zipping)?.into_inner())
}

/// Whether this is such a file, and not a p5.js sketch's page or zip.
pub fn is_in(path: &Path, storage: &dyn Storage) -> bool {
    match files::ending(path).as_str() {
        "html" | "htm" => {
            // The element starts near the top.
            let mut top = Vec::new();
            storage.open(path).and_then(|file| file.take(MEGABYTE).read_to_end(&mut top)).is_ok()
                && files::text(&top).contains(START)
        }
        "zip" => open_zip(path, storage).is_ok_and(|zip| {
            let endings: Vec<String> = names_in(&zip).iter().map(|(_, name)| files::ending(name.as_ref())).collect();
            let has = |wanted: &[&str]| endings.iter().any(|ending| wanted.contains(&ending.as_str()));
            has(&["toml"]) && !has(&["js", "mjs", "html", "htm"])
        }),
        _ => false,
    }
}

fn open_zip(path: &Path, storage: &dyn Storage) -> Result<Zip> {
    ZipArchive::new(Cursor::new(storage.read(path, MOST_PACKED_BYTES)?)).context(|| "this zip is broken")
}

/// Each file's number, and its name without its folder: a zip that was unpacked and packed again has gained one.
fn names_in(zip: &Zip) -> Vec<(usize, String)> {
    let names = zip.file_names().map(|path| path.unwrap_or_default().rsplit(['/', '\\']).next().map(String::from));
    names.enumerate().filter_map(|(number, name)| Some((number, name.filter(|name| !name.starts_with('.'))?))).collect()
}

/// The take and its own files, without any player.
pub fn unpack(path: &Path, storage: &dyn Storage) -> Result<Memory> {
    let mut unpacked = Unpacked { files: Memory::default(), room: MOST_BYTES };
    if files::ending(path) == "zip" {
        unpacked.add_zip(open_zip(path, storage)?)?;
    } else {
        unpacked.add_page(&files::text(&storage.read(path, MOST_PACKED_BYTES)?))?;
    }
    Ok(unpacked.files)
}

struct Unpacked {
    files: Memory,
    /// In bytes.
    room: u64,
}

fn damaged() -> &'static str {
    "the take inside this file is damaged"
}

impl Unpacked {
    fn add(&mut self, name: &str, contents: impl Read) -> Result<()> {
        let mut bytes = Vec::new();
        let length = contents.take(self.room + 1).read_to_end(&mut bytes).context(damaged)?;
        self.room = self.room.checked_sub(length as u64).map_or_else(too_large, Ok)?;
        self.files.write(Path::new(name), &bytes, Existing::Replace)
    }

    fn add_zip(&mut self, mut zip: Zip) -> Result<()> {
        let (takes, others): (Vec<_>, Vec<_>) =
            names_in(&zip).into_iter().partition(|(_, name)| files::ending(name.as_ref()) == "toml");
        let [(take, _)] = takes[..] else { fail!("this zip has {} takes; unpack it, and choose one", takes.len()) };
        self.add(TAKE, zip.by_index(take).context(damaged)?)?;
        for (number, name) in others.into_iter().filter(|(_, name)| name.starts_with(COPY_PREFIX)) {
            self.add(&name, zip.by_index(number).context(damaged)?)?;
        }
        Ok(())
    }

    fn add_page(&mut self, page: &str) -> Result<()> {
        let Some((json, _)) = page.split_once(START).and_then(|(_, rest)| rest.split_once(END)) else {
            fail!("this page is cut short")
        };
        let all: BTreeMap<&str, &str> = serde_json::from_str(json).context(damaged)?;
        for (name, packed) in all.into_iter().filter(|(name, _)| *name == TAKE || name.starts_with(COPY_PREFIX)) {
            self.add(name, ZlibDecoder::new(&BASE64_STANDARD.decode(packed).context(damaged)?[..]))?;
        }
        Ok(())
    }
}
