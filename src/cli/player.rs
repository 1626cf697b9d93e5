//! Finding the browser's player, which `scripts/web` builds.

use std::path::PathBuf;

use crate::export::page::PAGE;

pub fn data_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "wanderbook").map(|folders| folders.data_dir().to_owned())
}

/// Where the user says; or else in the build folder that this program is in; or else, if it is installed, in the data folder.
pub fn find() -> Option<PathBuf> {
    if let Some(folder) = std::env::var_os("WANDERBOOK_PLAYER") {
        return Some(folder.into());
    }
    let program = std::env::current_exe().ok()?;
    let (name, homes) = (program.file_stem()?, [program.ancestors().nth(2).map(PathBuf::from), data_folder()]);
    homes.into_iter().flatten().map(|home| home.join("player").join(name)).find(|folder| folder.join(PAGE).is_file())
}
