//! What released versions wrote. These files are never changed: every later version must replay them.

use std::path::Path;

use sha2::{Digest, Sha256};

use crate::support::*;

#[test]
fn stored_takes_replay_the_same_moves() {
    let (folder, fixtures) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-1"));
    for file in std::fs::read_dir(&fixtures).unwrap().flatten() {
        std::fs::copy(file.path(), folder.path(&file.file_name().to_string_lossy())).unwrap();
    }
    // Each line is a SOURCE, the trace keys that it had, and the start of the SHA-256 of their values.
    let replayed = |line: &str| {
        let [source, keys, _] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let values: String = folder
            .trace(source)
            .iter()
            .flat_map(|frame| keys.split(' ').map(|key| frame.get(key).expect(key).to_string()))
            .collect();
        let digest: String = Sha256::digest(values).iter().take(8).map(|byte| format!("{byte:02x}")).collect();
        format!("{source} | {keys} | {digest}")
    };
    let stored = folder.text("traces.txt");
    let changed: Vec<String> = stored.lines().map(replayed).filter(|line| !stored.contains(line)).collect();
    assert!(changed.is_empty(), "these now replay as:\n{}", changed.join("\n"));
}
