//! Files that are there already, and drives that lack things.

use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::process::Stdio;

use crate::support::*;

const TRAIN: &str = "train genetic --seed 1 --board 6x6 --population 8";

#[test]
fn force_writes_through_a_link_and_keeps_the_mode() {
    let folder = Folder::new();
    folder.write("real.png", "older");
    std::fs::set_permissions(folder.path("real.png"), PermissionsExt::from_mode(0o600)).unwrap();
    symlink("real.png", folder.path("link.png")).unwrap();
    folder.refuses("render snake -o link.png -o real.png --force", 2, "named twice");
    folder.run("render snake --frames 1 --size 16 -o link.png --force");
    assert!(folder.path("link.png").is_symlink() && folder.image("real.png").width() == 16);
    assert_eq!(folder.path("real.png").metadata().unwrap().mode() & 0o777, 0o600);
}

#[test]
fn a_drive_with_no_links_and_only_plain_renames_gets_its_file() {
    let folder = Folder::new();
    let render = |broken: &str| {
        let strace = format!("-f -o /dev/null -e inject={broken}:error=EOPNOTSUPP {PROGRAM}");
        folder.command("strace", &format!("{strace} render snake --frames 1 --size 16 -o a.png")).output().unwrap()
    };
    // Where `rename` is itself `renameat2`, this would take both away.
    if cfg!(target_arch = "x86_64") {
        succeeded(render("renameat2,?link,linkat"));
        assert!(folder.list("") == ["a.png"] && folder.image("a.png").width() == 16);
        std::fs::remove_file(folder.path("a.png")).unwrap();
    }
    refused(&render("?rename,?renameat,renameat2,?link,linkat"), 1, "the finished file is kept as");
    let [kept] = &folder.list("")[..] else { panic!("{:?}", folder.list("")) };
    assert_eq!(folder.image(kept).width(), 16);
}

#[test]
fn one_failing_output_takes_no_other_with_it() {
    let folder = Folder::new();
    let render = "render snake --frames 9 --size 16 -o a.png -o a.mp4 -o a.wav";
    refused(&folder.command(PROGRAM, render).env("PATH", "").output().unwrap(), 1, "a.mp4");
    assert_eq!(folder.list(""), ["a.png", "a.wav"]);
}

#[test]
fn training_writes_over_only_its_own_files() {
    let folder = Folder::new();
    folder.refuses(&format!("{TRAIN} -o b.toml --history ./b.toml --force"), 2, "a file of its own");
    folder.run(&format!("{TRAIN} --generations 2 -o b.toml --history b.csv"));
    folder.run("train genetic --seed 2 --board 6x6 --population 8 --generations 2 -o other.toml --history other.csv");
    folder.write("notes.csv", "mine");
    let before = ["b.toml", "notes.csv", "other.csv"].map(|name| folder.text(name));
    for has_checkpoint in [true, false] {
        if !has_checkpoint {
            std::fs::remove_file(folder.path("b.toml.resume")).unwrap();
        }
        for history in ["notes.csv", "other.csv"] {
            folder.refuses(
                &format!("train genetic --resume --generations 3 -o b.toml --history {history}"),
                1,
                "--force",
            );
        }
    }
    assert_eq!(["b.toml", "notes.csv", "other.csv"].map(|name| folder.text(name)), before);
    folder.run("train genetic --resume --generations 3 -o b.toml --history b.csv");
    assert_eq!(folder.text("b.csv").lines().count(), 4);
    assert!(!folder.path("b-2.toml").exists());
    let edited = folder.text("b.toml") + "# mine\n";
    folder.write("b.toml", &edited);
    folder.run("train genetic --resume --generations 4 -o b.toml");
    assert_eq!(folder.text("b-2.toml"), edited);
}

#[test]
fn playing_generations_again_never_replaces_a_later_champion() {
    let folder = Folder::new();
    folder.run(&format!("{TRAIN} --generations 2 -o b.toml"));
    let later = folder.text("b.toml").replace("after 2 ", "after 900000 ");
    folder.write("b.toml", &later);
    std::fs::remove_file(folder.path("b.toml.resume")).unwrap();
    let child = folder.command(PROGRAM, "train genetic --resume -o b.toml").stderr(Stdio::null()).spawn().unwrap();
    wait_until("a generation is done", || folder.path("b.toml.resume").exists());
    assert!(interrupted(child).status.code() == Some(1) && folder.text("b.toml") == later);
}

#[test]
fn an_ffmpeg_without_x264_uses_openh264_or_says_what_it_lacks() {
    let folder = Folder::new();
    let path = std::env::var("PATH").unwrap();
    let render = |listed: &str| {
        let real =
            format!("echo \"$@\" >> asked; PATH='{path}'; exec ffmpeg $(echo \"$@\" | sed s/libopenh264/libx264/)");
        folder.script(
            "ffmpeg",
            &format!("case \"$*\" in *-encoders*) printf ' A..... aac\\n V..... {listed}\\n';; *) {real};; esac"),
        );
        let mut command = folder.command(PROGRAM, "render snake --frames 9 --size 64 -o a.mp4");
        command.env("PATH", format!("{}:{path}", folder.path("").display())).output().unwrap()
    };
    refused(&render("libx264rgb"), 1, "built without libx264 or libopenh264");
    succeeded(render("libopenh264"));
    assert!(folder.text("asked").contains("-c:v libopenh264"));
    let tag =
        folder.tool("ffprobe", "-v error -select_streams v -show_entries stream=chroma_location -of csv=p=0 a.mp4");
    assert_eq!(tag.trim_ascii(), b"center");
}
