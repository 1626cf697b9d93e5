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
    for line in folder.text("traces.txt").lines() {
        let [source, keys, expected] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let values: String =
            folder.trace(source).iter().flat_map(|frame| keys.split(' ').map(|key| frame[key].to_string())).collect();
        let digest: String = Sha256::digest(values).iter().take(8).map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(digest, expected, "{source}");
    }
}
