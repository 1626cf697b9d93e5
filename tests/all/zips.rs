//! A take and its copies in one file.

use crate::motion::write_song;
use crate::support::*;

#[test]
fn a_zip_holds_the_take_and_its_copies_and_is_a_source() {
    let (folder, elsewhere) = (Folder::new(), Folder::new());
    write_song(&folder, "song.wav");
    folder.run("render flight --seed 1 --song song.wav --frames 70 -o piece.zip -o piece.wav -o piece.jsonl");
    assert_eq!(folder.list(""), ["piece.jsonl", "piece.wav", "piece.zip", "song.wav"]);
    elsewhere.write("piece.zip", folder.bytes("piece.zip"));
    elsewhere.run("render piece.zip -o again.wav");
    assert!(elsewhere.bytes("again.wav") == folder.bytes("piece.wav"));

    // Unpacked, renamed, and packed again with a folder round it, as a Mac does.
    elsewhere.tool("unzip", "-q piece.zip -d piece");
    std::fs::rename(elsewhere.path("piece/take.toml"), elsewhere.path("piece/mine.toml")).unwrap();
    elsewhere.write("piece/._mine.toml", [0, 5, 22, 7]);
    elsewhere.tool("zip", "-qr packed.zip piece");
    for source in ["piece/mine.toml", "packed.zip"] {
        assert_eq!(elsewhere.trace(source), folder.json_lines("piece.jsonl"));
    }
}

#[test]
fn a_zip_that_is_not_one_whole_take_is_refused() {
    let folder = Folder::new();
    write_song(&folder, "song.wav");
    folder.run("render flight --seed 1 --song song.wav --frames 5 -o one.toml -o two.toml");
    folder.write("own.toml", "sketch = 'flight'\nsong = 'song.wav'");
    for (files, because) in
        [("one.toml", "is missing"), ("one.toml two.toml", "has 2 takes"), ("own.toml", "song.wav is missing")]
    {
        std::fs::remove_file(folder.path("a.zip")).ok();
        folder.tool("zip", &format!("-q a.zip {files}"));
        folder.refuses("render a.zip -o a.png", 1, because);
    }
}

#[test]
#[cfg(feature = "p5")]
fn a_scripts_zip_is_its_take_and_not_its_folder() {
    let folder = Folder::new();
    folder.write("words.txt", "one\ntwo");
    folder
        .write("sketch.js", "function preload() { all = loadStrings('words.txt'); } draw = () => print(random(all));");
    folder.run("render sketch.js --seed 4 --frames 9 -o piece.zip -o piece.jsonl");
    std::fs::remove_file(folder.path("words.txt")).unwrap();
    assert_eq!(folder.trace("piece.zip"), folder.json_lines("piece.jsonl"));
}
