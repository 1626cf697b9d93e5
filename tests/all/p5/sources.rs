//! The forms that a sketch comes in, and the rules for its seed, time and size.

use crate::support::*;

const HELPER: &str = "const size = 30;";
const SKETCH: &str = "function preload() { photo = loadImage('art/my photo.png'); }
    function setup() { createCanvas(90, 60); image(photo, 0, 0); }
    function draw() { circle(random(width), random(height), size); }";

#[test]
fn a_script_a_page_a_folder_and_a_zip_are_the_same_sketch() {
    let folder = Folder::new();
    folder.make_folder("drift/art");
    folder.write_photo("drift/art/my photo.png");
    folder.write("drift/alone.js", format!("\u{feff}{HELPER}\r\n{SKETCH}"));
    folder.write("drift/sketch.js", SKETCH);
    folder.write("drift/p5.min.js", "throw new Error('ours is left out')");
    let page = format!(
        "<SCRIPT src=p5.min.js></SCRIPT><!-- <script src='gone.js'></script> -->
        <script defer src='./sketch.js?v=2'></script><script type='x-shader'>not code</script><script>{HELPER}</script>"
    );
    folder.write("drift/index.html", page);
    folder.tool("zip", "-qr outer.zip drift");
    succeeded(folder.command("zip", "-qr ../flat.zip .").current_dir(folder.path("drift")).output().unwrap());
    let wanted = folder.picture("drift/alone.js --seed 3 --frames 4");
    assert_eq!((wanted.dimensions(), wanted == folder.picture("drift --seed 4 --frames 4")), ((90, 60), false));
    for source in ["drift", "drift/", "drift/index.html", "outer.zip", "flat.zip"] {
        assert!(folder.picture(&format!("{source} --seed 3 --frames 4")) == wanted, "{source}");
    }
}

#[test]
fn a_name_in_another_case_or_with_its_accent_apart_is_found_if_only_one_file_can_be_meant() {
    let folder = Folder::new();
    folder.make_folder("drift/Data");
    folder.write("drift/Data/cafe\u{301}.TXT", "found");
    folder.write("drift/index.html", "<script src='sketch.js'></script>");
    let code = "async function setup() { print((await loadStrings('data/caf\u{e9}.txt'))[0]); }";
    folder.write("drift/Sketch.js", code);
    folder.tool("zip", "-qr drift.zip drift");
    folder.run("render drift --frames 1 -o take.toml");
    for source in ["drift", "drift.zip", "take.toml"] {
        assert_eq!(folder.printed(&format!("{source} --frames 1")), ["found"], "{source}");
    }
    folder.write("drift/Data/Caf\u{e9}.txt", "another");
    if folder.list("drift/Data").len() == 2 {
        folder.refuses("render drift -o a.png", 1, "is not in the sketch's folder");
    }
}

#[test]
fn instance_mode_modules_and_async_setup_run() {
    let folder = Folder::new();
    folder.write("words.txt", "one\ntwo");
    folder.write("part.js", "export const side = 70;");
    for code in [
        "new p5((p) => { let words; p.preload = () => (words = p.loadStrings('words.txt'));
            p.setup = () => p.createCanvas(70, 9); p.draw = () => p.print(words[1], p.width, typeof width); });",
        "import p5 from 'p5';\nimport { side } from './part.js';
            new p5((p) => { p.setup = () => p.createCanvas(side, 9); p.draw = () => p.print('two', p.width, typeof width); });",
        "let words; function preload() { words = loadStrings('words.txt'); } function setup() { createCanvas(70, 9); }
            function draw() { print(words[1], width, undefined); }",
        "let words; async function setup() { words = await loadStrings('words.txt'); createCanvas(70, 9); }
            function draw() { print(words[1], width, undefined); }",
    ] {
        assert_eq!(folder.printed_by(code, "--frames 1"), ["two 70 undefined"]);
    }
}

#[test]
fn the_seed_gives_p5s_own_numbers() {
    let code = "function setup() { print(random(), random(), random(), noise(0.5), noise(1.3, 2.7, 0.4));
        randomSeed(7); print(randomGaussian(), randomGaussian(), Math.random() * 2 ** 32); }";
    let printed = Folder::new().printed_by(code, "--frames 1");
    assert_eq!(
        printed[0],
        "0.23878083983436227 0.9134932646993548 0.6124916663393378 0.596087124053156 0.46452450899572506"
    );
    assert_eq!(printed[1], format!("-0.15863458719088167 0.2511084305998039 {}", 8 * 1_664_525 + 1_013_904_223));
}

#[test]
fn time_is_the_frames_number_in_any_time_zone() {
    let folder = Folder::new();
    let code = "const start = Date.now();
        function setup() { frameRate(20); setTimeout(() => print('timer', millis()), 60); }
        function draw() { print(frameCount, millis(), Date.now() - start, performance.now(), round(deltaTime), hour()); }";
    let printed = folder.printed_by(code, "--frames 7");
    assert_eq!(printed, ["1 0 0 0 17 10", "2 50 50 50 50 10", "timer 66.66666666666667", "3 100 100 100 50 10"]);
    let elsewhere = "render sketch.js --seed 7 --frames 7 -o elsewhere.jsonl";
    succeeded(folder.command(PROGRAM, elsewhere).env("TZ", "XXX-9").output().unwrap());
    assert_eq!(folder.text("elsewhere.jsonl"), folder.text("trace.jsonl"));
    assert_eq!(folder.json_lines("trace.jsonl")[5]["frameCount"], 2);
}

#[test]
fn the_window_is_the_takes_size() {
    let (folder, code) =
        (Folder::new(), "function setup() { createCanvas(windowWidth, windowHeight); print(width, height); }");
    for (flags, size) in [("", "1080 1080"), ("--size 300x200", "300 200"), ("--paper a4", "1080 1528")] {
        assert_eq!(folder.printed_by(code, &format!("--frames 1 {flags}")), [size]);
    }
}

#[test]
fn new_makes_a_folder_that_runs_and_the_book_has_three() {
    let folder = Folder::new();
    folder.run("new drift --p5");
    folder.refuses("new drift --p5", 1, "already exists");
    assert!(folder.picture("drift --seed 1 --frames 60") != folder.picture("drift --seed 2 --frames 60"));
    folder.run("new mine --p5 --from lesson-3");
    assert!(folder.picture("mine --seed 1 --frames 60") == folder.picture("lesson-3 --p5 2 --seed 1 --frames 60"));
    folder.refuses("new other --p5 --from lesson3", 2, "did you mean `lesson-3`");
    for name in ["p5-snake", "p5-chance", "p5-start"] {
        assert!(folder.run("list").contains(name) && folder.run(&format!("list {name}")).contains("slider1"));
        assert!(
            folder.picture(&format!("{name} --seed 1 --frames 60"))
                != folder.picture(&format!("{name} --seed 1 --frames 1"))
        );
    }
}
