//! What is learnt of a script by running it, whatever its text says.

use crate::support::*;

const VERSION: &str = "function setup() { print(p5.VERSION[0]); }";

#[test]
fn the_version_comes_from_the_flag_the_page_its_copy_or_the_code_and_stays_in_the_take() {
    let folder = Folder::new();
    folder.write("p5.min.js", "/*! p5.js v2.1.1 November 10, 2025 */");
    folder.write("renamed.js", "/*! p5.js v2.0.0 */ throw 1;");
    let waits = format!("/* preload, keyCode */ async {VERSION}");
    for (address, code, flags, version) in [
        ("https://cdn.invalid/npm/p5@2.0.5/lib/p5.js", VERSION, "", "2"),
        ("https://cdn.invalid/npm/p5@1.9.0/lib/p5.js", &waits, "", "1"),
        ("p5.min.js", VERSION, "", "2"),
        ("renamed.js", VERSION, "", "2"),
        ("absent/p5.js", &waits, "", "2"),
        ("absent/p5.js", &format!("function preload() {{}} {waits}"), "", "1"),
        ("absent/p5.js", &format!("// async function setup, await load\n{VERSION}"), "", "1"),
        ("absent/p5.js", &format!("function draw() {{ colorMode(OKLCH); }} {VERSION}"), "", "2"),
        ("absent/p5.js", &format!("function draw() {{ textWeight(700); }} {VERSION}"), "", "2"),
        ("absent/p5.js", &format!("function draw() {{ colorMode(HSB); if (0) spline(); }} {VERSION}"), "", "1"),
        ("absent/p5.js", &format!("p5.registerAddon(() => 0); {VERSION}"), "", "2"),
        ("absent/p5.js", VERSION, "--p5 2", "2"),
        ("absent/p5.js", &waits, "--p5 1", "1"),
    ] {
        folder.write_page(&[address], code);
        assert_eq!(
            folder.printed(&format!("index.html --frames 1 {flags} -o take.toml")),
            [version],
            "{address} {code}"
        );
        assert!(folder.text("take.toml").contains(&format!("\np5 = {version}\n")));
        assert_eq!(folder.printed("take.toml"), [version]);
        assert!(folder.run("list take.toml").contains(&format!("a p5.js {version} sketch")));
    }
    folder.refuses("render snake --p5 2 -o a.png", 2, "for p5.js sketches");
    folder.run("new drift --p5");
    assert!(folder.run("list drift").contains("p5.js 2") && folder.text("drift/index.html").contains("src=\"https://"));
}

#[test]
fn a_comment_changes_neither_the_canvas_nor_the_kind_of_script() {
    let folder = Folder::new();
    for comment in ["", "// describe the piece\n", "/*\nimport processing.pdf.*;\n*/"] {
        let code = "function fit(w) { createCanvas(w, 50); } function setup() { fit(50); fit(80); undeclared = 1; }";
        folder.write("sketch.js", format!("{comment}{code}"));
        assert_eq!(folder.picture("sketch.js --frames 1").dimensions(), (80, 50));
    }
}

#[test]
fn pixels_that_were_not_kept_are_played_again_with_the_same_inputs() {
    let folder = Folder::new();
    let code = |start: &str| {
        format!(
            "function setup() {{ createCanvas(60, 60); {start} }}
            function mousePressed() {{ stroke(200, 0, 0, 9); }}
            function draw() {{
                for (let dot = 0; dot < 30000; dot++) point(random(60), random(60));
                if (frameCount == 6) {{ print(get(30, 30), random()); fill(0, 0, 255, 99); rect(0, 0, 20, 20); }}
            }}"
        )
    };
    let [late, foreseen] = ["", "get(0, 0);"].map(|start| {
        folder.write("sketch.js", code(start));
        let take = folder.take_with(7, &[(2, "press = [0.5, 0.5]")]);
        (folder.printed(take), folder.picture(take))
    });
    assert!(late == foreseen && late.0.len() == 1 && !late.0[0].starts_with("[0,"), "{:?} {:?}", late.0, foreseen.0);
}

#[test]
fn going_on_from_the_probe_is_the_same_as_starting_again() {
    let folder = Folder::new();
    let code = "function setup() { size = createSlider(0, 99, 50); print(size.value(), random()); size.value(70); }
        function draw() { circle(random(99), 50, size.value()); print(size.value()); }";
    folder.write("sketch.js", code);
    // Any event in the first frame makes it start again.
    let [plain, again] = [&[][..], &[(0, "wheel = [0, 1]")]].map(|events| {
        let take = folder.take_with(3, events);
        (folder.printed(take), folder.picture(take))
    });
    assert!(plain == again && plain.0[0].starts_with("50 ") && plain.0[1] == "70");
}

#[test]
fn math_random_loses_its_numbers_to_p5_only_as_that_loads() {
    let folder = Folder::new();
    let numbers =
        folder.printed_by("function setup() { for (let left = 4; left--; ) print(Math.random()); }", "--frames 1");
    folder.write("first.js", "console.log(Math.random());");
    for (version, next) in [(1, 3), (2, 1)] {
        folder.write_page(&["first.js", &format!("p5@{version}/p5.js")], "function setup() { print(Math.random()); }");
        assert_eq!(folder.printed("index.html --seed 7 --frames 1"), [0, next].map(|index| numbers[index].clone()));
    }
}

#[test]
fn an_old_take_keeps_its_sort_until_a_flag_asks_for_todays_rules() {
    let folder = Folder::new();
    let code =
        "function setup() { randomSeed(3); print([...Array(10).keys()].sort(() => random() - 0.5), pixelDensity()); }";
    folder.write(
        "old.toml",
        format!("format = 2\nsketch = 'a'\nscript = 'a.js'\nframes = 1\n[files]\n'a.js' = ['{code}']"),
    );
    assert_eq!(folder.printed("old.toml --density 2"), ["[1,0,9,4,5,2,8,6,3,7] 2"]);
    assert!(!folder.printed("old.toml -o again.toml")[0].starts_with("[1,0,9,4"));
    assert!(folder.text("again.toml").starts_with("format = 2") && !folder.text("again.toml").contains("density"));
    folder.write("old.toml", folder.text("old.toml").replace("frames", "p5 = 2\nframes"));
    folder.refuses("render old.toml -o a.png", 1, "needs `format = 3`");
}
