//! The past that numbered PNGs share. It stands beside them in a chain of small files, so that no picture grows with it.

use std::path::Path;

use super::{MOST_TAKE_BYTES, Take};
use crate::error::{Result, fail};
use crate::io::{Existing, MEGABYTE, Storage, checksum, files};
use crate::params::{COPY_PREFIX, Loader};

const EVENTS_PER_FILE: usize = 1024;

fn file_name(contents: &[u8]) -> String {
    format!("{COPY_PREFIX}{}.events", checksum(contents))
}

#[derive(Default)]
pub struct Earlier {
    /// How many events are in files.
    filed: usize,
    /// The line that names the last of those.
    link: String,
}

impl Earlier {
    /// The text of the first `frames` frames, for a file in `folder`. `frames` may only grow from one call to the next.
    pub fn text(&mut self, take: &Take, frames: u64, folder: &Path, storage: &dyn Storage) -> Result<String> {
        let events = take.events_before(frames)[self.filed..].chunks_exact(EVENTS_PER_FILE);
        let rest = take.events_text(events.remainder());
        for events in events {
            let text = self.link.clone() + &take.events_text(events);
            let name = file_name(text.as_bytes());
            storage.write(&folder.join(&name), text.as_bytes(), Existing::Replace)?;
            (self.filed, self.link) = (self.filed + events.len(), format!("earlier = \"{name}\"\n"));
        }
        Ok([self.link.as_str(), &take.heading(Some(frames)), &rest].concat())
    }
}

/// The events of the chain that ends with this file, a file at a time from the oldest.
pub fn read(last: &str, loader: &Loader) -> Result<Vec<String>> {
    let (mut chain, mut next, mut bytes) = (Vec::new(), Some(last.to_owned()), 0);
    while let Some(name) = next {
        let file = loader.read("events", &name, MOST_TAKE_BYTES)?;
        // With its checksum in its name, a file cannot be part of a circle.
        if name != file_name(&file) {
            fail!("`earlier` must name a file of events that wanderbook wrote");
        }
        let text = files::text(&file);
        bytes += text.len() as u64;
        if bytes > MOST_TAKE_BYTES {
            fail!("this take is too large: the limit is {} MB", MOST_TAKE_BYTES / MEGABYTE);
        }
        let link = text.strip_prefix("earlier = \"").and_then(|rest| rest.split_once("\"\n"));
        next = link.map(|(name, _)| name.to_owned());
        chain.push(link.map_or(&*text, |(_, events)| events).to_owned());
    }
    chain.reverse();
    Ok(chain)
}
