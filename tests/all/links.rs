use std::io::{Read, Write};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

use crate::support::*;

fn link_to(take: &[u8]) -> String {
    let mut deflater = flate2::write::DeflateEncoder::new(Vec::new(), Default::default());
    deflater.write_all(take).unwrap();
    format!("https://example.org/book/index.html#take={}", BASE64_URL_SAFE_NO_PAD.encode(deflater.finish().unwrap()))
}

const PLAYER: [&str; 5] = ["index.html", "worker.js", "player.wasm", "encoder.js", "font.ttf"];

#[test]
fn a_link_is_the_takes_text_and_a_source() {
    let folder = Folder::new();
    folder.write("a.toml", format!("sketch = 'snake'\nseed = 4\nframes = 90\n{}", event(9, "press = [0.3, 0.3]")));
    let link = folder.run("link a.toml --site https://example.org/book/#old");
    let packed =
        BASE64_URL_SAFE_NO_PAD.decode(link.trim().strip_prefix("https://example.org/book/#take=").unwrap()).unwrap();
    let mut text = String::new();
    flate2::read::DeflateDecoder::new(&packed[..]).read_to_string(&mut text).unwrap();
    folder.run("render a.toml -o whole.toml");
    let (check, take) = text.split_once('\n').unwrap();
    assert_eq!(take, folder.text("whole.toml"));
    folder.write("summed", take);
    folder.tool("gzip", "summed");
    let zipped = folder.bytes("summed.gz");
    let sum = u32::from_le_bytes(zipped[zipped.len() - 8..][..4].try_into().unwrap());
    assert_eq!(check, format!("# crc32 {sum:08x}"));
    let altered = link_to(text.replace("seed = 4", "seed = 5").as_bytes());
    folder.refuses(&format!("render {altered} -o a.png"), 1, "damaged");
    let quoted = format!("> {}\r\n> {}", &link[..72], &link[72..]);
    succeeded(folder.command(PROGRAM, "render -o quoted.toml").arg(quoted).output().unwrap());
    assert_eq!(folder.text("quoted.toml"), take);
    for source in [link.trim().into(), format!("{}).", link.trim()), link_to(&folder.bytes("a.toml"))] {
        assert_eq!(folder.trace(&source), folder.trace("a.toml"));
    }
}

#[test]
fn a_bad_link_is_refused_with_the_reason_and_reads_no_file() {
    let folder = Folder::new();
    let good = folder.run("link snake --seed 1");
    folder.write("mine.txt", "....\n....\n");
    for cut in [30, 100, 101, 102, 103, good.trim().len() - 3] {
        folder.refuses(&format!("render {} -o a.png", &good[..cut]), 1, "cut short");
    }
    for (link, because) in [
        ("x#take=_____".into(), "damaged"),
        ("https://example.org/#sketch=snake".into(), "holds no take"),
        (link_to(b"format = 99\nsketch = 'snake'"), "newer"),
        (link_to(&vec![b' '; 17 << 20]), "too large"),
        (link_to(b"sketch = 'snake'\nparams.map = 'mine.txt'"), "mine.txt is missing"),
    ] {
        folder.refuses(&format!("render {link} -o a.png"), 1, because);
    }
    std::fs::copy("tests/fixtures/media/wood.wav", folder.path("own.wav")).unwrap();
    folder.refuses("link snake -p sound=own.wav", 1, "piece.html");
    folder.refuses("link snake --site example.org", 2, "https://");
}

#[test]
fn an_html_file_is_a_source_with_its_files_inside() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("player")).unwrap();
    for name in PLAYER {
        std::fs::copy("web/index.html", folder.path(&format!("player/{name}"))).unwrap();
    }
    std::fs::copy("tests/fixtures/media/wood.wav", folder.path("own.wav")).unwrap();
    let render = "render snake --seed 3 -p sound=own.wav --frames 50 -o piece.html -o first.wav";
    succeeded(folder.command(PROGRAM, render).env("WANDERBOOK_PLAYER", "player").output().unwrap());
    std::fs::remove_file(folder.path("own.wav")).unwrap();
    assert_eq!(folder.list(""), ["first.wav", "piece.html", "player"]);
    folder.run("render piece.html -o again.wav");
    assert!(folder.bytes("again.wav") == folder.bytes("first.wav"));

    let page = folder.text("piece.html");
    let take = page.find("take.toml").unwrap();
    folder.write("cut.html", &page[..take]);
    folder.refuses("render cut.html -o a.png", 1, "cut short");
    folder.write("holed.html", [&page[..take + 40], &page[take + 44..]].concat());
    folder.refuses("render holed.html -o a.png", 1, "damaged");
}

#[test]
fn an_html_file_without_a_player_says_how_to_get_one_and_finds_one_beside_the_program() {
    let folder = Folder::new();
    folder.tool("cp", &format!("{PROGRAM} elsewhere"));
    let output =
        folder.command("sh", "-c").arg("./elsewhere render snake -o a.html").env_remove("WANDERBOOK_PLAYER").output();
    refused(&output.unwrap(), 1, "scripts/web");
    assert_eq!(folder.list(""), ["elsewhere"]);

    // As a release has it.
    std::fs::create_dir_all(folder.path("player/elsewhere")).unwrap();
    for name in PLAYER {
        std::fs::copy("web/index.html", folder.path(&format!("player/elsewhere/{name}"))).unwrap();
    }
    let mut command = folder.command("sh", "-c");
    succeeded(command.arg("./elsewhere render snake -o a.html").env_remove("WANDERBOOK_PLAYER").output().unwrap());
}
