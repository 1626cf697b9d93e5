//! What the files in the folder of takes are called, such as `2026-01-31-142501-snake-7.toml`.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::{Local, NaiveDateTime};

use crate::io::files;
use crate::take::Take;

/// Stands in the name of a run that nobody has touched, before the checksum of how its file began.
const IDLE: &str = ".idle-";
const TIME: &str = "%Y-%m-%d-%H%M%S-";

/// For a take that begins now. Whoever cannot see what others are writing sets its takes apart by a `number`.
pub fn new(take: &Take, number: Option<u32>) -> String {
    let number = number.map(|number| format!(".{number}")).unwrap_or_default();
    format!("{}{}-{}{number}.toml", Local::now().format(TIME), take.sketch.name, take.seed)
}

pub fn is_idle(path: &Path) -> bool {
    files::stem(path).contains(IDLE)
}

/// The name that a take has while nobody has touched it, given the `checksum` of how its file begins.
pub fn while_idle(path: &Path, checksum: &str) -> PathBuf {
    path.with_file_name(format!("{}{IDLE}{checksum}.toml", lasting_part(path)))
}

pub fn once_touched(path: &Path) -> PathBuf {
    path.with_file_name(lasting_part(path) + ".toml")
}

/// It is the same before the take is touched and after.
pub fn lasting_part(path: &Path) -> String {
    files::stem(path).split(IDLE).next().unwrap_or_default().into()
}

/// When it began, if its name says, and what to call it.
pub fn time_and_title(path: &Path) -> (Option<SystemTime>, String) {
    let name = lasting_part(path);
    match NaiveDateTime::parse_and_remainder(&name, TIME) {
        Ok((time, rest)) => {
            (time.and_local_timezone(Local).earliest().map(Into::into), rest.split('.').next().unwrap_or(rest).into())
        }
        Err(_) => (None, name),
    }
}
