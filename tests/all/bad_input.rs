use std::process::Stdio;

use crate::support::*;

#[test]
fn slips_on_the_command_line_get_the_right_name_or_the_range() {
    let folder = Folder::new();
    for (arguments, because) in [
        ("render snek -o a.png", "did you mean `snake`"),
        ("list chnace", "did you mean `chance`"),
        ("render snake -p lenght=3 -o a.png", "did you mean `length`"),
        ("render snake -p trapped=revers -o a.png", "did you mean `reverse`"),
        ("render snake -p sound=bel -o a.png", "did you mean `bell`"),
        ("render snake -p cols=5000 -o a.png", "from 1 to 1024"),
        ("render snake -p cols=2.5 -o a.png", "whole number"),
        ("render chance -p right=nan -o a.png", "from 0 to 1"),
        ("render snake -p cols -o a.png", "NAME=VALUE"),
        ("render snake --preset nests -o a.png", "did you mean `nest`"),
        ("render snake -o a.psd", "cannot tell the format"),
        ("render snake -o a.png -o a.png", "named twice"),
        ("render snake --size 0x9 -o a.png", "from 1 to 32768"),
        ("render snake --size 16384 -o a.gif", "too large for a moving picture"),
        ("render snake --size 16386x1000 -o a.mp4", "16384 a side"),
        ("render snake -o a.png -o ./a.png", "named twice"),
        ("render snake --size 1000x2 -o a.png", "too narrow"),
        ("render snake --frames 9..3 -o a.png", "A less than B"),
        ("render snake --paper a9 -o a.png", "not a paper size"),
        ("render snake --plot -o a.png", "--plot needs"),
        ("sheet snake --vary speed=1..2:99999 -o a.png", "1024 pictures"),
    ] {
        folder.refuses(arguments, 2, because);
    }
    assert!(folder.list("").is_empty());
}

#[test]
fn faults_in_a_take_are_named_with_their_line() {
    let folder = Folder::new();
    for (text, because) in [
        ("format = 4\nsketch = 'snake'\nfuture = 1\n", "line 1: format 4 is newer"),
        ("sketch = 'snake'\n[params]\nsped = 3\n", "line 3: unknown snake parameter `sped`; did you mean `speed`"),
        ("sketch = 'snake'\nseed = -1\n", "line 2: `seed` must be a whole number from 0 to 4294967295"),
        ("sketch = 'snake'\nsize = [1, 99999]\n", "line 2: `size`"),
        ("sketch = 'snake'\n[[event]]\nframe = 1\npress = [300, 200]\n", "line 4: `press` must be two fractions"),
        ("sketch = 'snake'\n[[event]]\nframe = 1\npress = [0.5,, 1]\n", "line 4"),
        ("sketch = 'snake'\n[[event]]\nkey = 'up'\n", "line 2: `frame` is missing"),
        (
            "sketch = 'snake'\n[[event]]\nframe = 900\nset = { sound = 'gone.wav' }\n",
            "line 4: the sound file gone.wav is missing",
        ),
        ("", "not a take"),
        ("<svg xmlns='http://www.w3.org/2000/svg'/>", "carries no take"),
    ] {
        folder.write("bad.toml", text);
        folder.refuses("render bad.toml --frames 1 -o a.png", 1, because);
    }
    image::RgbImage::new(4, 4).write_with_encoder(folder.png("plain.png")).unwrap();
    folder.refuses("render plain.png -o a.png", 1, "this PNG carries no take");
    folder.refuses("render plain.png -o a.png", 1, "strip it");
    folder.refuses("render gone.toml -o a.png", 1, "cannot read gone.toml");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_run_points_to_render() {
    Folder::new().refuses("run chance", 1, "wanderbook render chance");
}

#[test]
fn a_file_is_replaced_only_with_force() {
    let folder = Folder::new();
    folder.write("a.png", "mine");
    folder.refuses("render snake -o b.gif -o a.png", 1, "--force");
    folder.refuses("render snake -o a.png/inside.png", 1, "cannot write");
    assert_eq!((folder.list(""), folder.text("a.png")), (vec!["a.png".into()], "mine".into()));
    folder.run("render snake --frames 3 --size 16 -o a.png --force -o frames/");
    folder.refuses("render snake --frames 2..9 --size 16 -o frames/", 1, "000002.png already exists");
    assert_eq!(folder.image("a.png").width(), 16);
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_older_file_whole() {
    for name in ["a.png", "a.gif", "a.svg", "a.wav", "a.jsonl", "a.mp4"] {
        let folder = Folder::new();
        folder.write(name, "older");
        let limited = format!(
            "trap '' XFSZ; ulimit -f 8; exec \"$0\" render chance --seed 1 --frames 200 --size 300 --force -o {name}"
        );
        refused(&folder.command("sh", "-c").args([&limited, PROGRAM]).output().unwrap(), 1, "File too large");
        assert_eq!((folder.list(""), folder.text(name)), (vec![name.into()], "older".into()));
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_the_older_file_whole_and_nothing_else() {
    let folder = Folder::new();
    folder.write("a.gif", "older");
    let mut command = folder.command(PROGRAM, "render chance --frames 9000000 --size 64 --force -o a.gif -o a.mp4");
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    wait_until("it is writing", || folder.list("").len() > 2);
    refused(&interrupted(child), 1, "cancelled");
    assert_eq!((folder.list(""), folder.text("a.gif")), (vec!["a.gif".into()], "older".into()));
}

#[test]
#[cfg(unix)]
fn a_missing_or_failing_ffmpeg_is_reported() {
    let folder = Folder::new();
    let render = || {
        folder.command(PROGRAM, "render snake --frames 60 -o out/a.mp4").env("PATH", folder.path("")).output().unwrap()
    };
    refused(&render(), 1, "needs the program ffmpeg");
    folder.script("ffmpeg", "echo Unknown encoder >&2; exit 3");
    refused(&render(), 1, "Unknown encoder");
    assert!(folder.list("out").is_empty());
}
