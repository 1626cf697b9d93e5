//! Finding the browser's player, which `scripts/web` builds.

use std::path::PathBuf;

use crate::export::page::PAGE;
use crate::io::variable;

pub fn data_folder() -> Option<PathBuf> {
    #[cfg(target_family = "wasm")]
    return None;
    #[cfg(not(target_family = "wasm"))]
    directories::ProjectDirs::from("", "", "wanderbook").map(|folders| folders.data_dir().to_owned())
}

/// Where the user says; or else beside this program, or in the build folder that it is in; or else, if it is installed, in the data folder.
pub fn find() -> Option<PathBuf> {
    if let Some(folder) = variable("WANDERBOOK_PLAYER") {
        return Some(folder.into());
    }
    let program = std::env::current_exe().ok()?;
    let (name, homes) =
        (program.file_stem()?, program.ancestors().skip(1).take(2).map(PathBuf::from).chain(data_folder()));
    homes.map(|home| home.join("player").join(name)).find(|folder| folder.join(PAGE).is_file())
}
