//! `wanderbook run` in the npm package, which has no window. It hands the take to the server in `npm/lib/`.

use crate::error::Result;
use crate::io::node::{Followed, Request};
use crate::params::Choice;
use crate::session::Opening;
use crate::take::{MOST_FRAMES, parcel};

pub fn serve(opening: Option<Opening>) -> Result<()> {
    let Some(Opening { take, at, on_edit, .. }) = opening else {
        return Ok(Request::Serve { at: 0, on_edit: "", script: None }.hand(&[])?);
    };
    let mut files = take.parcel(MOST_FRAMES);
    files.insert(parcel::TAKE.into(), (take.heading(take.frames) + &take.events_text(&take.events)).into());
    for (name, bytes) in files {
        Request::Give { name: &name, is_of_script: false }.hand(&bytes)?;
    }
    let followed = take.sketch.bundle().filter(|bundle| bundle.origin().is_some());
    for (name, file) in followed.iter().flat_map(|bundle| bundle.files()) {
        Request::Give { name: &name, is_of_script: true }.hand(file.bytes())?;
    }
    let script = followed.map(|bundle| Followed { name: &bundle.name, entry: &bundle.entry });
    Ok(Request::Serve { at, on_edit: on_edit.name(), script }.hand(&[])?)
}
