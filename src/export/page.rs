//! One HTML file that plays a take with no network: the site's page, with everything that it would fetch inside.

use std::io::Write;

use super::Export;
use super::job::Job;
use super::shot::Shot;
use crate::error::{Result, fail};
use crate::io::MEGABYTE;
use crate::take::parcel;

pub const PAGE: &str = "index.html";
const PLAYER: [&str; 4] = [PAGE, "worker.js", "player.wasm", "font.ttf"];
const PLACE: &str = "<!-- packed files -->";

/// The player's files.
pub struct Page(parcel::Files);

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
        let read = |name: &str| Ok((name.into(), job.storage.read(&folder.join(name), 64 * MEGABYTE)?));
        PLAYER.into_iter().map(read).collect::<Result<_>>().map(Self)
    }
}

impl Export for Page {
    fn finish(self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        let mut files = last.take.parcel(last.player.played);
        files.extend(self.0);
        let page = String::from_utf8_lossy(&files[PAGE]);
        let Some((before, after)) = page.split_once(PLACE) else {
            fail!("the player's {PAGE} is not one that scripts/web built")
        };
        Ok(write!(out, "{before}{}{after}", parcel::element(&files)?)?)
    }
}
