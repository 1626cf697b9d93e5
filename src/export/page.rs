//! One HTML file that plays a take with no network: the site's page, with everything that it would fetch inside.

use std::collections::BTreeMap;
use std::io::Write;

use super::Export;
use super::job::Job;
use super::shot::Shot;
use crate::error::{Result, fail};
use crate::io::MEGABYTE;
use crate::params::Kept;
use crate::take::parcel;

pub const PAGE: &str = "index.html";
const PLAYER: [&str; 4] = [PAGE, "worker.js", "player.wasm", "font.ttf"];
const PLACE: &str = "<!-- packed files -->";

/// The player's files, by name.
pub struct Page(Vec<(&'static str, Vec<u8>)>);

impl Page {
    pub fn new(job: &Job) -> Result<Self> {
        if !job.take.sketch.plays_in_a_browser() {
            fail!("a p5.js sketch needs the desktop program, and cannot play in an HTML file");
        }
        let Some(folder) = &job.player else {
            fail!(
                "it needs the browser's player, which is not built; run scripts/web once in this program's source, or set WANDERBOOK_PLAYER to a folder that `scripts/web --build` wrote"
            );
        };
        let read = |name: &'static str| Ok((name, job.storage.read(&folder.join(name), 64 * MEGABYTE)?));
        PLAYER.into_iter().map(read).collect::<Result<_>>().map(Self)
    }
}

impl Export for Page {
    fn finish(self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        let page = String::from_utf8_lossy(&self.0[0].1);
        let Some((before, after)) = page.split_once(PLACE) else {
            fail!("the player's {PAGE} is not one that scripts/web built")
        };
        let (text, kept) = (
            last.take.text(last.player.played),
            Vec::from_iter(last.take.files(last.take.events_before(last.player.played))),
        );
        let mut files: BTreeMap<&str, &[u8]> = self.0.iter().map(|(name, bytes)| (*name, &bytes[..])).collect();
        files.insert(parcel::TAKE, text.as_bytes());
        files.extend(kept.iter().filter_map(|file| {
            if let Kept::Beside { name, bytes } = &**file { Some((name.as_str(), &bytes[..])) } else { None }
        }));
        Ok(write!(out, "{before}{}{after}", parcel::element(files)?)?)
    }
}
