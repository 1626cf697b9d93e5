//! What `new` writes is compiled for real, without the window, in this build's own target directory.

use std::path::Path;
use std::process::Command;

use crate::support::*;

fn cargo(folder: &Path, arguments: &str) -> Vec<u8> {
    let target = Path::new(PROGRAM).ancestors().nth(2).unwrap();
    succeeded(
        Command::new(env!("CARGO"))
            .args(arguments.split(' '))
            .current_dir(folder)
            .env("CARGO_TARGET_DIR", target)
            .output()
            .unwrap(),
    )
}

#[test]
#[ignore = "slow: it optimises the library once more"]
fn a_new_crate_builds_and_has_takes_and_exports() {
    let folder = Folder::new();
    folder.run("new my-walk");
    let run = "run --release --offline --no-default-features -- render";
    cargo(&folder.path("my-walk"), &format!("{run} my-walk -p step=30 --size 200 -o a.png -o a.gif -o a.svg"));
    cargo(&folder.path("my-walk"), &format!("{run} a.svg -o b.png"));
    let picture = folder.image("my-walk/a.png");
    assert!(picture == folder.image("my-walk/b.png") && picture.pixels().filter(|pixel| pixel[2] > 100).count() > 4000);
}

#[test]
fn a_new_crate_compiles_and_optimises_what_draws() {
    let folder = Folder::new();
    folder.run("new my-walk");
    assert!(folder.text("my-walk/src/main.rs").lines().count() <= 40);
    let manifest: toml::Table = folder.text("my-walk/Cargo.toml").parse().unwrap();
    assert_eq!(
        ["wanderbook", "vello_cpu@0.5", "*"]
            .map(|package| manifest["profile"]["release"]["package"][package]["opt-level"].as_integer().unwrap()),
        [3, 3, 0]
    );
    cargo(&folder.path("my-walk"), "check --release --offline --no-default-features");

    folder.refuses("new my-walk", 1, "already exists");
    folder.refuses("new ../up", 2, "cannot name a sketch");
    folder.refuses("new loop", 2, "taken by Rust");
    folder.run("new other --git https://example.org/wanderbook");
    assert!(folder.text("other/Cargo.toml").contains("git = \"https://example.org/wanderbook\""));
}

#[test]
#[cfg(unix)]
fn inside_a_checkout_the_sketch_joins_the_book() {
    let folder = Folder::new();
    let parts = "Cargo.toml Cargo.lock rustfmt.toml README.md agents benches examples fonts levels plotters sketches sounds src templates tests";
    succeeded(Command::new("cp").arg("-R").args(parts.split(' ')).arg(folder.path("")).output().unwrap());
    assert!(folder.run("new drift").trim().ends_with("sketches/drift.rs"));
    assert!(folder.text("sketches/main.rs").contains(".with::<drift::Wanderer>()"));
    cargo(&folder.path(""), "fmt --check");
    cargo(&folder.path(""), "check --release --offline --no-default-features");
    folder.refuses("new snake", 1, "already exists");
}
