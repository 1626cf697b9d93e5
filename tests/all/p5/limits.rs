//! A take from a stranger is code, so a script is kept to its folder and to stated limits.

use std::process::Stdio;

use crate::support::*;

#[test]
#[cfg(unix)]
fn a_script_reads_nothing_outside_its_folder() {
    let folder = Folder::new();
    folder.make_folder("drift");
    folder.write("secret.txt", "secret");
    folder.write("drift/.hidden", "secret");
    std::os::unix::fs::symlink("../secret.txt", folder.path("drift/link.txt")).unwrap();
    std::os::unix::fs::symlink("..", folder.path("drift/up")).unwrap();
    folder.make_folder("drift/.git");
    folder.write("drift/.git/config", "secret");
    std::os::unix::fs::symlink(".hidden", folder.path("drift/plain.txt")).unwrap();
    std::os::unix::fs::symlink(".git", folder.path("drift/history")).unwrap();
    let absolute = folder.path("secret.txt").display().to_string();
    let outside =
        ["../secret.txt", "a/../../secret.txt", &absolute, "link.txt", "LINK.txt", "up/secret.txt", "up/none"];
    let hidden = [".hidden", ".git/config", "plain.txt", "Plain.txt", "history/config"];
    for (names, because) in [(&outside[..], "outside the sketch's folder"), (&hidden[..], "hidden file")] {
        for name in names {
            for load in ["loadStrings", "loadImage", "loadSound", "await import"] {
                folder.write("drift/sketch.js", format!("async function setup() {{ print({load}('{name}')); }}"));
                folder.refuses("render drift -o a.jsonl", 1, because);
            }
        }
    }
    folder.write("drift/sketch.js", "function setup() { print(loadStrings('link.txt')); }");
    folder.tool("zip", "-qy a.zip drift/sketch.js drift/link.txt secret.txt");
    folder.refuses("render a.zip -o a.jsonl", 1, "is a link");
}

#[test]
fn a_take_hands_its_script_only_our_own_copies() {
    let folder = Folder::new();
    folder.write("secret.txt", "secret");
    let take = |files: &str| {
        let code = "function setup() { print(loadStrings('secret.txt')); }";
        format!("format = 2\nsketch = '../../x'\nscript = 'a.js'\n[files]\n'a.js' = [\"{code}\"]\n{files}")
    };
    for (files, because) in
        [("", "is not in this take"), ("'secret.txt' = 'secret.txt'", "not a copy that wanderbook made")]
    {
        folder.write("take.toml", take(files));
        folder.refuses("render take.toml -o a.jsonl", 1, because);
    }
}

#[test]
fn a_render_saves_nothing_for_its_script() {
    let folder = Folder::new();
    let code = "function setup() { saveCanvas('a'); saveStrings(['x'], '../b.txt'); print(typeof require, typeof std, typeof os); }";
    assert_eq!(folder.printed_by(code, "--frames 2"), ["undefined undefined undefined"]);
    assert_eq!(folder.list(""), ["sketch.js", "trace.jsonl"]);
}

#[test]
fn whatever_would_never_end_stops_at_a_limit() {
    let folder = Folder::new();
    for endless in [
        "for (;;) try { for (;;); } catch {}",
        "/(a*)*b/.test('a'.repeat(99))",
        "(function f() { Promise.resolve().then(f); })()",
    ] {
        folder.write("sketch.js", format!("function draw() {{ {endless} }}"));
        let output = folder
            .command(PROGRAM, "render sketch.js -o a.png")
            .env("WANDERBOOK_FRAME_SECONDS", "0.5")
            .output()
            .unwrap();
        refused(&output, 1, "0.5 seconds, which is the limit");
    }
    for (bomb, because) in [
        ("(function f() { f(); })()", "too much recursion"),
        ("for (const all = []; ; ) all.push(new Uint8Array(1e7))", "the limit is 512 MB"),
        ("for (const all = []; ; ) all.push(createGraphics(4000, 4000))", "million pixels in all"),
        ("createCanvas(1e6, 1e6)", "16384 a side"),
    ] {
        folder.refuses_script(&format!("function setup() {{ {bomb} }}"), because);
    }
}

#[test]
fn garbage_does_not_count_towards_the_limit_on_memory() {
    // Only a collection frees what refers to itself.
    let code = "const kept = Array.from({ length: 49 }, () => new Uint8Array(1e7));
        function draw() { const garbage = { bytes: new Uint8Array(1e7) }; garbage.self = garbage; print(kept.length); }";
    assert_eq!(Folder::new().printed_by(code, "--frames 90").len(), 90);
}

#[test]
fn a_zip_bomb_is_refused() {
    let folder = Folder::new();
    folder.write("sketch.js", " ".repeat(9 << 20));
    folder.tool("zip", "-q a.zip sketch.js");
    folder.refuses("render a.zip -o a.png", 1, "the limit is 8 MB");
    // The same, lying about its size.
    let mut zip = folder.bytes("a.zip");
    while let Some(at) = zip.windows(4).position(|word| word == (9_u32 << 20).to_le_bytes()) {
        zip[at..at + 4].copy_from_slice(&99_u32.to_le_bytes());
    }
    folder.write("a.zip", zip);
    folder.refuses("render a.zip -o a.png", 1, "sketch.js is ");
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_an_endless_frame() {
    let folder = Folder::new();
    folder.write("sketch.js", "function draw() { while (frameCount > 1); }");
    let mut command = folder.command(PROGRAM, "render sketch.js -o frames/");
    let child = command.env("WANDERBOOK_FRAME_SECONDS", "100").stderr(Stdio::piped()).spawn().unwrap();
    wait_until("it has begun", || folder.path("frames/000000.png").exists());
    refused(&interrupted(child), 1, "cancelled");
}

/// The script also keeps a plain list of its timers, and looks through all of that in each frame.
#[test]
fn many_timers_go_off_in_order() {
    let code = "const [plain, called, wanted] = [[], [], []];
        function draw() {
            const due = plain.filter((one) => one.isSet && one.due <= millis() + 1e-6).sort((a, b) => a.due - b.due);
            for (const one of due) for (; one.isSet && one.due <= millis() + 1e-6; one.due += one.wait) {
                wanted.push(one.id);
                one.isSet = one.repeats;
            }
            for (let count = 0; count < 9; count++) {
                const [wait, repeats] = [random([10, 50, 50, 333, floor(random(4, 900))]), random() < 0.05];
                const id = (repeats ? setInterval : setTimeout)(() => called.push(id), wait);
                plain.push({ id, wait, repeats, due: millis() + wait, isSet: true });
            }
            const cleared = random(plain);
            clearTimeout(cleared.id);
            cleared.isSet = false;
            if (frameCount === 120) print(called.length > 1000, called.join() === wanted.join());
        }";
    assert_eq!(Folder::new().printed_by(code, "--frames 120"), ["true true"]);
}
