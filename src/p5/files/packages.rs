//! The libraries that npm has installed, in a sketch's folder or in one above it.

use std::path::Path;

use super::is_file;
use super::stamps::Stamps;
use crate::error::{Result, excerpt, fail};
use crate::io::{Disk, Storage, files};

/// How their files' names begin, in a bundle. No file of a sketch's own can have such a name.
pub const PACKAGES: &str = "npm:/";

/// `name` is a package's and then its file's. Only code is read, and only from inside that package.
pub fn read(folder: &Path, name: &str, limit: u64, stamps: &Stamps) -> Result<Vec<u8>> {
    let parts: Vec<&str> = name.split('/').collect();
    let (package, file) = parts.split_at(parts.len().min(1 + usize::from(name.starts_with('@'))));
    let is_code = file == ["package.json"] || ["js", "mjs", "cjs"].contains(&files::ending(name.as_ref()).as_str());
    let is_plain = parts.iter().all(|part| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']));
    let installed = |folder: &Path| {
        let home = folder.join("node_modules").join(package.join("/"));
        // Installing it is the way to mend the sketch.
        stamps.watch(&home.join("package.json"));
        Disk.real(&home).ok().filter(|home| is_file(&home.join("package.json")))
    };
    let found = (is_code && is_plain).then(|| folder.ancestors().find_map(installed)).flatten().and_then(|home| {
        Disk.real(&home.join(file.join("/"))).ok().filter(|real| real.starts_with(&home) && is_file(real))
    });
    let Some(path) = found else { fail!("{} is not in node_modules", excerpt(name)) };
    Disk.read(&path, limit)
}
