//! The source keeps to the layout in docs/architecture.md.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => path.extension().filter(|&ending| ending == "rs").map(|_| path.into()).into_iter().collect(),
    }
}

/// Without comments, whose links may lead anywhere, and without the unit tests at its end.
fn code(path: &Path) -> String {
    let text = std::fs::read_to_string(path).unwrap();
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n").replace("$crate", "")
}

#[test]
fn a_module_uses_only_those_on_lower_floors_and_names_them() {
    let table = std::fs::read_to_string("docs/architecture.md").unwrap();
    let mut floors = HashMap::new();
    for row in table.lines().map(|row| row.split('|').collect::<Vec<_>>()).filter(|cells| cells.len() == 5) {
        if let Ok(floor) = row[1].trim().parse::<u32>() {
            floors.extend(row[2].split(',').map(|module| (module.trim_matches([' ', '`', '/']).to_owned(), floor)));
        }
    }
    let mut imports = 0;
    for path in rust_files(Path::new("src")) {
        if ["lib.rs", "fuzz.rs", "tests.rs"].iter().any(|outside| path.ends_with(outside))
            || path.iter().any(|folder| folder == "tests")
        {
            continue;
        }
        let (module, code) = (path.iter().nth(1).unwrap().to_str().unwrap(), code(&path));
        let own_floor = floors.get(module).unwrap_or_else(|| panic!("{module} has no floor"));
        for rest in code.split("crate::").skip(1) {
            let used = rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap();
            let floor = floors.get(used).unwrap_or_else(|| panic!("{path:?} does not name the home of `{used}`"));
            assert!(used == module || floor < own_floor, "{path:?} uses {used}");
            imports += 1;
        }
        let depth = path.iter().count() - if path.ends_with("mod.rs") { 2 } else { 1 };
        assert!(!code.contains(&"super::".repeat(depth)), "{path:?} climbs out of its module");
    }
    assert!(imports > 200);
}

/// The files and folders beside it that a file, or a folder's files, import from.
fn siblings_used(part: &Path, module: &str) -> Vec<String> {
    let mut used = Vec::new();
    for path in rust_files(part) {
        let is_at_the_top = path == part || path == part.join("mod.rs");
        let code = code(&path).replace(&format!("crate::{module}::"), "sibling::");
        let code = if is_at_the_top { code.replace("super::", "sibling::") } else { code };
        for rest in code.split("sibling::").skip(1) {
            let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
            let end = if rest.starts_with('{') { rest.find('}') } else { rest.find(|letter| !is_in_name(letter)) };
            used.extend(rest[..end.unwrap()].split(|letter| !is_in_name(letter)).map(String::from));
        }
    }
    used
}

#[test]
fn the_parts_of_the_large_modules_import_each_other_in_no_ring() {
    for module in ["export", "session", "p5"] {
        let parts = Path::new("src").join(module).read_dir().unwrap().map(|entry| entry.unwrap().path());
        let named = parts.map(|part| (part.file_stem().unwrap().to_str().unwrap().to_owned(), part));
        let mut left: HashMap<String, Vec<String>> = named
            .filter(|(name, _)| name != "mod" && name != "tests")
            .map(|(name, part)| (name, siblings_used(&part, module)))
            .collect();
        assert!(left.values().filter(|used| used.iter().any(|name| left.contains_key(name))).count() > 10);
        let stands_alone = |left: &HashMap<String, Vec<String>>, own: &String| {
            left[own].iter().all(|name| name == own || !left.contains_key(name))
        };
        while let Some(lowest) = left.keys().find(|name| stands_alone(&left, name)).cloned() {
            left.remove(&lowest);
        }
        assert!(left.is_empty(), "there is a ring in {module} among {:?}", left.keys());
    }
}

#[test]
fn only_the_front_ends_know_of_their_libraries_and_the_session_of_no_thread_or_disk() {
    for path in rust_files(Path::new("src")).into_iter().filter(|path| !path.iter().any(|folder| folder == "tests")) {
        let (is_in, code) =
            (|modules: &[&str]| modules.iter().any(|name| path.starts_with(format!("src/{name}"))), code(&path));
        assert!(is_in(&["window", "bridge"]) || !code.contains("nannou::"), "{path:?}");
        assert!(is_in(&["cli"]) || !code.contains("clap"), "{path:?}");
        assert!(is_in(&["p5/quickjs"]) || !code.contains("rquickjs"), "{path:?}");
        for word in ["thread::", "fs::", ".exists()"] {
            assert!(!is_in(&["session", "take"]) || !code.contains(word), "{path:?} has {word}");
        }
    }
}

#[test]
fn the_walkers_sketches_use_only_the_public_library() {
    let sources = "snake.rs snake chance.rs chance tangle.rs tangle flight.rs fill.rs fill frost.rs nannou".split(' ');
    let files: Vec<PathBuf> = sources.flat_map(|name| rust_files(&Path::new("sketches").join(name))).collect();
    assert!(files.len() >= 10);
    // A crate made by `new` has no other dependency.
    for path in files {
        let code = code(&path);
        let climbing_out = "super::".repeat(path.iter().count() - 1);
        assert!(["internals", "crate::", &climbing_out, "libm"].iter().all(|word| !code.contains(word)), "{path:?}");
    }
}
