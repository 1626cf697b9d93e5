//! Finding a sketch's files, and keeping it to them.

mod archive;
mod folder;
mod held;
mod packages;
mod stamps;

use std::path::Path;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use self::archive::Archive;
use self::folder::Folder;
pub use self::held::open_held;
pub use self::packages::PACKAGES;
use crate::error::{Context, Error, Result, excerpt, fail};
use crate::io::{Disk, Leave, Storage, allow, files};
use crate::params::{Bundle, Origin};

/// These say nothing about a sketch, so it is named after its folder.
const USUAL_ENTRIES: [&str; 3] = ["index.html", "index.htm", "sketch.js"];

/// The script may read all of `root`, if that is given.
pub fn open(source: &Path, root: Option<&Path>) -> Result<Bundle> {
    let opening = || source.display();
    let Some(stamp) = Disk.stamp(source) else { fail!("cannot read {}: there is no such file", opening()) };
    if !stamp.is_folder && files::ending(source) == "zip" {
        if root.is_some() {
            return Err(Error::usage("a zip has all its files inside, so it takes no --root"));
        }
        let (archive, entry) = Archive::open(source).context(opening)?;
        allow(Leave::Sketch { source, root: None, home: files::folder_of(&Disk.real(source)?) });
        return Ok(Bundle::new(&files::stem(source), &entry, Some(Arc::new(archive))));
    }
    // The user has named this file, so a link to it is followed.
    let real = Disk.real(source).context(opening)?;
    let (own, entry) = if stamp.is_folder {
        (&*real, entry_among(&names_in(&real)).context(opening)?)
    } else {
        (files::folder_of(&real), file_name(&real))
    };
    let name = sketch_name(own, &entry);
    let root = root.map_or(Ok(own.into()), |root| Disk.real(root).context(|| format!("--root {}", root.display())))?;
    let Ok(within) = own.strip_prefix(&root) else {
        return Err(Error::usage(format!("{} is not within --root {}", opening(), root.display())));
    };
    allow(Leave::Sketch { source, root: Some(&root), home: own });
    let entry = within.iter().map(|part| format!("{}/", part.to_string_lossy())).collect::<String>() + &entry;
    Ok(Bundle::new(&name, &entry, Some(Arc::new(Folder::new(&root, own, source)) as Arc<dyn Origin>)))
}

fn sketch_name(folder: &Path, entry: &str) -> String {
    if USUAL_ENTRIES.contains(&entry.to_lowercase().as_str()) { file_name(folder) } else { files::stem(entry.as_ref()) }
}

/// Which of a folder's files to start with.
fn entry_among(names: &[String]) -> Result<String> {
    let usual = USUAL_ENTRIES.iter().find_map(|usual| names.iter().find(|name| name.eq_ignore_ascii_case(usual)));
    let only = |ending: &str| {
        let mut all = names
            .iter()
            .filter(|name| files::ending(name.as_ref()) == ending && !is_p5(name) && !name.starts_with('.'));
        all.next().filter(|_| all.next().is_none())
    };
    let Some(entry) = usual.or_else(|| only("html")).or_else(|| only("js")) else {
        fail!("there is no index.html or sketch.js here; name the page or the script to run")
    };
    Ok(entry.clone())
}

/// The place among `names` of the one that is `wanted`. macOS and Windows would also find it in another case, or with
/// its accents stored another way, and so do we if only one file can be meant.
fn find_among(names: &[String], wanted: &str) -> Option<usize> {
    let folded = |name: &str| name.nfc().flat_map(char::to_lowercase).collect::<String>();
    names.iter().position(|name| name == wanted).or_else(|| {
        let wanted = folded(wanted);
        let mut alike = (0..names.len()).filter(|&place| folded(&names[place]) == wanted);
        alike.next().filter(|_| alike.next().is_none())
    })
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn is_file(path: &Path) -> bool {
    Disk.stamp(path).is_some_and(|stamp| stamp.is_file)
}

fn names_in(folder: &Path) -> Vec<String> {
    Disk.list(folder).iter().map(|path| file_name(path)).collect()
}

/// Whether an address is of p5.js itself, or of a part that we stand in for.
pub fn is_p5(address: &str) -> bool {
    let name = without_query(address).trim_end_matches("/+esm").rsplit('/').next().unwrap_or_default().to_lowercase();
    let mut parts = name.split(['.', '-', '_', '@']);
    let is_ours = |part: &str| {
        ["js", "min", "esm", "sound", "dom", "latest"].contains(&part)
            || part.trim_start_matches('v').parse::<u32>().is_ok()
    };
    parts.next() == Some("p5") && parts.all(is_ours)
}

pub fn is_on_the_network(address: &str) -> bool {
    address.trim().starts_with("//") || (address.contains("://") && !address.starts_with("file:"))
}

pub fn without_query(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or_default()
}

/// The same as [`resolve`], but that an address may start with `/`, as on a web server, if the file is there.
pub fn locate(bundle: &Bundle, from: &str, address: &str) -> Result<String> {
    let from_the_top = address.strip_prefix('/').and_then(|rest| resolve("", rest).ok());
    from_the_top.filter(|name| bundle.has(name)).map_or_else(|| resolve(from, address), Ok)
}

/// For what a sketch may not read. It cannot shrug that off, as it can a file that is missing.
fn forbidden<T>(why: String) -> Result<T> {
    Err(Error::usage(why))
}

/// The name in the bundle of what `address` means in the file `from`.
pub fn resolve(from: &str, address: &str) -> Result<String> {
    let shown = excerpt(address);
    if is_on_the_network(address) {
        fail!("{shown} is on the network, which a sketch cannot reach; put the file in the sketch's folder");
    }
    let path =
        percent_encoding::percent_decode_str(without_query(address.trim())).decode_utf8_lossy().replace('\\', "/");
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    let mut is_outside = path.starts_with('/') || path.contains(':');
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => is_outside |= parts.pop().is_none(),
            _ if part.starts_with('.') && !is_outside => {
                return forbidden(format!("{shown} is a hidden file, which a sketch may not read"));
            }
            _ => parts.push(part),
        }
    }
    if is_outside {
        let advice = if path.starts_with("..") { "; name a folder above it with --root" } else { "" };
        return forbidden(format!(
            "{shown} is outside the sketch's folder, and a sketch reads only what is inside{advice}"
        ));
    }
    if parts.is_empty() {
        fail!("`{shown}` does not name a file");
    }
    Ok(parts.join("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_stays_in_the_folder() {
        for (from, address, name) in
            [("a.js", "./x/../my%20cat.png?v=2", "my cat.png"), ("lib/a.js", "..\\b.js", "b.js")]
        {
            assert_eq!(resolve(from, address).unwrap(), name);
        }
        for address in
            ["../x", "a/../../x", "%2e%2e/x", "/etc/x", "\\x", "C:/x", "file:///x", "//host/x", ".ssh/id", ""]
        {
            assert!(resolve("index.html", address).is_err(), "{address}");
        }
    }

    #[test]
    fn p5_is_known_by_any_of_its_names_and_its_add_ons_are_not() {
        for own in ["p5.js", "lib/P5.min.js?x=1", "p5.sound.min.js", "p5-v1.9.4.js", "https://x.org/npm/p5@2.0.1/+esm"]
        {
            assert!(is_p5(own), "{own}");
        }
        for other in ["p5.collide2d.js", "p5.play.js", "p5/sketch.js", "myp5.js"] {
            assert!(!is_p5(other), "{other}");
        }
    }
}
