//! One HTML file that plays a take with no network: the site's page, with everything that it would fetch inside.

use std::io::Write;

use super::Export;
use super::job::Job;
use super::shot::Shot;
use crate::error::{Result, fail};
use crate::io::MEGABYTE;
use crate::sketch::Definition;
use crate::take::parcel;

pub const PAGE: &str = "index.html";
const PLACE: &str = "<!-- packed files -->";

/// Those of the site's files that it takes to play a sketch.
pub fn player_files(sketch: &Definition) -> Vec<&'static str> {
    let for_scripts = ["scripts.js", "scripts.wasm", "editor.js"].into_iter().filter(|_| sketch.script.is_some());
    [PAGE, "worker.js", "player.wasm", "encoder.js", "font.ttf"].into_iter().chain(for_scripts).collect()
}

/// The player's files.
pub struct Page(parcel::Files);

impl Page {
    pub fn new(job: &Job) -> Result<Self> {
        let Some(folder) = &job.player else {
            fail!(
                "it needs the browser's player, which is not built; run scripts/web once in this program's source, or set WANDERBOOK_PLAYER to a folder that `scripts/web --build` wrote"
            );
        };
        let read = |name: &str| Ok((name.into(), job.storage.read(&folder.join(name), 64 * MEGABYTE)?));
        player_files(&job.take.sketch).into_iter().map(read).collect::<Result<_>>().map(Self)
    }
}

impl Export for Page {
    fn finish(self: Box<Self>, last: &mut Shot, out: &mut dyn Write) -> Result<()> {
        let mut files = last.take.parcel(last.player.played);
        files.extend(self.0);
        Ok(out.write_all(one_file(&files)?.as_bytes())?)
    }
}

/// From a take's files and the player's.
pub fn one_file(files: &parcel::Files) -> Result<String> {
    let page = String::from_utf8_lossy(files.get(PAGE).map_or(&[], Vec::as_slice));
    let Some((before, after)) = page.split_once(PLACE) else {
        fail!("the player's {PAGE} is not one that scripts/web built")
    };
    Ok(format!("{before}{}{after}", parcel::element(files)?))
}
