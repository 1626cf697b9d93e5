//! Many seeds: choosing them, their traits, and rendering them as a batch.

use std::collections::BTreeSet;

use crate::support::*;

const EIGHT_PALETTES: &str = "function setup() {
  createCanvas(40, 40);
  const palette = floor(random(8));
  wanderbook.traits({ palette });
  background(30 * palette);
  noLoop();
}";

fn with_sketch(code: &str) -> Folder {
    let folder = Folder::new();
    folder.write("sketch.js", code);
    folder
}

/// As Python reads it.
fn table(folder: &Folder, name: &str) -> Vec<Vec<String>> {
    let read = "import csv, json, sys; print(json.dumps(list(csv.reader(open(sys.argv[1], newline='')))))";
    serde_json::from_slice(&succeeded(folder.command("python3", "-c").args([read, name]).output().unwrap())).unwrap()
}

fn column(rows: &[Vec<String>], place: usize) -> Vec<&str> {
    rows[1..].iter().map(|row| &*row[place]).collect()
}

#[test]
fn a_count_of_seeds_is_scattered_and_a_run_of_them_gets_a_warning() {
    let folder = with_sketch(EIGHT_PALETTES);
    assert_eq!(folder.remarks("render sketch.js --frames 1 --seeds 100 -o all.csv"), "");
    assert!(folder.remarks("render sketch.js --frames 1 --seeds 1..100 -o run.csv").contains("neighbouring seeds"));
    assert!(folder.remarks("sheet sketch.js --frames 1 --vary seed=1..4 -o run.png").contains("--seeds 4"));
    assert_eq!(folder.remarks("render frost --frames 1 --seeds 1..5 -o rust.csv"), "");
    let (all, run) = (table(&folder, "all.csv"), table(&folder, "run.csv"));
    assert_eq!([&all, &run].map(|rows| BTreeSet::from_iter(column(rows, 1)).len()), [8, 2]);
    assert_eq!(BTreeSet::from_iter(column(&all, 0)).len(), 100);
    // They may never change, since people have them written down.
    assert_eq!(column(&all, 0)[..3], ["324575", "382239", "359617"]);
    for row in &all[1..] {
        let alike = column(&all, 1).iter().filter(|palette| **palette == row[1]).count();
        assert_eq!(row[2].parse(), Ok(alike as f64 / 100.0));
    }
}

#[test]
fn seeds_come_from_lists_and_files_as_people_save_them() {
    let folder = with_sketch(EIGHT_PALETTES);
    let seeds = |given: &str| {
        folder.run(&format!("render sketch.js --frames 1 --seeds {given} -o out.csv --force"));
        column(&table(&folder, "out.csv"), 0).join(" ")
    };
    folder.write("list.txt", "\u{feff}# the best\r\n7\r\n\r\n 41 \r\nhello\r\n7");
    folder.write("chosen.csv", "My best\npalette;Seed\n1;7\n\"a, b\";41.0\n;\n3;hello\n");
    for given in ["7,41,hello", "007,41,hello,41,", "@list.txt", "@chosen.csv"] {
        assert_eq!(seeds(given), "7 41 hello", "{given}");
    }
    assert_eq!(seeds("3..5,9"), "3 4 5 9");
    folder.write("row.txt", "7, 41 # nice\n9");
    assert_eq!(seeds("@row.txt"), "7 41 9");
    // Text that would lead out of the folder goes by its number.
    let written = folder.run("render sketch.js --frames 1 --seeds a/b,hello -o out/{seed}.png");
    assert!(
        written.lines().all(|path| path.matches('/').count() == 1) && written.contains("out/hello.png"),
        "{written}"
    );
    for (given, because) in [
        ("5..1", "not a range"),
        ("1-5", "1..5"),
        ("row.txt", "@row.txt"),
        ("0", "how many"),
        ("1..4000000000", "too many"),
        (",", "no seeds"),
    ] {
        folder.refuses(&format!("render sketch.js --seeds {given} -o {{seed}}.png"), 2, because);
    }
    folder.write("grouped.csv", "seed,a\n\"324,575\",1");
    folder.refuses("render sketch.js --seeds @grouped.csv -o {seed}.png", 1, "line 2: `324,575`");
    folder.refuses("render sketch.js --seeds 3 -o one.png", 2, "{seed}");
    folder.refuses("render sketch.js --seeds 3 --seed 1 -o {seed}.png", 2, "--seed");
}

#[test]
fn features_are_traits_and_their_text_stays_text() {
    let folder = with_sketch(
        r#"window.$fxhashFeatures = { old: true, nested: {} };
        function setup() { $fx.features({ "=name": "=1+1", ratio: "4:5" }); }
        function draw() { wanderbook.traits({ words: 'a, "b"\nc', depth: -frameCount }); }"#,
    );
    folder.run("render sketch.js --seed 5 --frames 3 -o one.csv");
    let rows = table(&folder, "one.csv");
    assert_eq!(rows[0][..7], ["seed", "'=name", "ratio", "old", "words", "depth", "'=name share"]);
    assert_eq!(rows[1][..7], ["5", "'=1+1", "'4:5", "true", "a, \"b\"\nc", "-3", "1"]);
}

#[test]
fn every_built_in_sketch_has_a_trait_that_depends_on_its_seed() {
    let folder = Folder::new();
    for sketch in ["snake", "chance", "game", "evolve", "worm", "fill", "tangle", "flight", "frost"] {
        folder.run(&format!("render {sketch} --seeds 10 --frames 240 -o traits.csv --force"));
        let rows = table(&folder, "traits.csv");
        assert!(BTreeSet::from_iter(rows[1..].iter().map(|row| &row[1..])).len() > 1, "{sketch}: {rows:?}");
    }
}

#[test]
fn a_batch_makes_what_single_renders_do_and_outlives_a_seed_that_fails() {
    let folder = with_sketch(&EIGHT_PALETTES.replace("noLoop();", "if (palette == 1) oops();"));
    let output =
        folder.command(PROGRAM, "render sketch.js --seeds 1,1000,2000 --frames 2 -o p/{seed}.pdf -o t.csv").output();
    refused(&output.unwrap(), 1, "1 of 3 seeds failed: 1");
    assert_eq!(folder.list("p"), [".wanderbook-made", "1000.pdf", "2000.pdf"]);
    assert_eq!(column(&table(&folder, "t.csv"), 0), ["1000", "2000"]);
    folder.run("render sketch.js --seed 2000 --frames 2 -o alone.pdf");
    assert!(folder.bytes("alone.pdf") == folder.bytes("p/2000.pdf"));
    folder.refuses("sheet sketch.js --seeds 1,1000 --frames 2 -o sheet.png", 1, "seed = 1: ");
    assert!(folder.image("sheet.png").width() > 800);
}

#[test]
fn a_batch_that_is_run_again_makes_only_what_is_missing_or_stale() {
    let late = "function draw() { if (frameCount == 3) loadStrings('late.txt'); }";
    let folder = with_sketch(&(EIGHT_PALETTES.replace("noLoop();", "") + late));
    folder.write("late.txt", "first");
    let batch = "render sketch.js --seeds 100,900,1700 --frames 9 -o p/{seed}.png -o t.csv";
    let made =
        |flags: &str| folder.run(&format!("{batch} {flags}")).lines().filter(|path| path.starts_with("p/")).count();
    assert_eq!(made(""), 3);
    let traits = folder.text("t.csv");
    assert_eq!((made(""), made("--force")), (0, 0));
    std::fs::remove_file(folder.path("p/900.png")).unwrap();
    assert_eq!((made(""), folder.text("t.csv")), (1, traits));

    folder.refuses(&batch.replace("100,", ""), 1, "t.csv already exists");

    let mut damaged = folder.bytes("p/100.png");
    damaged[60] ^= 1;
    folder.write("p/100.png", &damaged);
    folder.refuses(batch, 1, "p/100.png already exists");
    assert!(folder.bytes("p/100.png") == damaged);
    assert_eq!(made("--force"), 1);

    folder.write("late.txt", "other");
    folder.refuses(batch, 1, "already exists");
    assert_eq!(made("--force"), 3);
    folder.write("sketch.js", folder.text("sketch.js") + "\n");
    assert_eq!((made("--force"), made("--force --size 50"), made("--size 50")), (3, 3, 0));
}

#[test]
fn a_batch_of_a_rust_sketch_is_stale_once_a_file_that_it_names_has_changed() {
    let folder = Folder::new();
    let made = |colors: &str| {
        folder.write("own.hex", colors);
        folder
            .run("render frost --seeds 2 --frames 2 --size 40 -p palette=own.hex -o {seed}.png -o {seed}.gif -o {seed}.mp4 -o {seed}/ --force")
            .lines()
            .count()
    };
    assert_eq!(["000000\nffffff", "000000\nffffff", "000000\nff0000"].map(made), [8, 0, 8]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_batch_leaves_only_whole_files_and_goes_on_from_there() {
    let folder = Folder::new();
    let batch = "render flight --seeds 30 --frames 300 --size 300 -o p/{seed}.png";
    let pictures = || folder.list("p").iter().filter(|name| name.ends_with(".png")).count();
    let quiet = std::process::Stdio::piped;
    let child =
        folder.command(PROGRAM, batch).env("RAYON_NUM_THREADS", "1").stdout(quiet()).stderr(quiet()).spawn().unwrap();
    wait_until("one is made", || pictures() > 0);
    refused(&interrupted(child), 1, "cancelled");
    let before = pictures();
    assert!(before < 30 && folder.list("p").len() == before + 1);
    assert_eq!((folder.run(batch).lines().count(), pictures()), (30 - before, 30));
}
