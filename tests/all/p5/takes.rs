//! What a script's take carries, and how its inputs and controls reach it.

use crate::support::*;

#[test]
fn a_picture_reopens_as_its_sketch_with_only_the_files_that_it_loaded() {
    let folder = Folder::new();
    folder.make_folder("drift");
    folder.make_folder("out");
    folder.write_photo("drift/photo.png");
    folder.write("drift/late.txt", "20");
    folder.write("drift/diary.txt", "private");
    let awkward = "const odd = `\n[[event]]\nframe = 1\n''' \"\"\" </take> é \u{1}\t\\\\`;\nframes = 1;";
    let code = "function preload() { photo = loadImage('photo.png'); }
        function draw() { image(photo, 0, 0); if (frameCount > 2) circle(random(99), 50, loadStrings('late.txt')[0] - -odd.length); }";
    folder.write("drift/sketch.js", format!("{awkward}\n{code}"));
    folder.run("render drift --seed 5 --frames 6 -o out/a.png -o out/a.svg -o out/a.toml");
    std::fs::remove_dir_all(folder.path("drift")).unwrap();
    assert_eq!(folder.list("out").iter().filter(|name| name.starts_with("wanderbook-")).count(), 2);
    assert!(!folder.text("out/a.toml").contains("diary") && folder.text("out/a.toml").parse::<toml::Table>().is_ok());
    for source in ["out/a.png", "out/a.svg", "out/a.toml"] {
        assert!(folder.picture(source) == folder.image("out/a.png"), "{source}");
    }
}

#[test]
fn the_stored_take_of_a_script_still_replays() {
    let (folder, fixture) = (Folder::new(), std::path::absolute("tests/fixtures/format-2").unwrap());
    succeeded(
        folder.command(PROGRAM, "render -o again.jsonl -o again.png").arg(fixture.join("script.png")).output().unwrap(),
    );
    assert_eq!(folder.text("again.jsonl"), std::fs::read_to_string(fixture.join("script.jsonl")).unwrap());
    let stored = image::load_from_memory(&std::fs::read(fixture.join("script.png")).unwrap()).unwrap().into_rgb8();
    assert!(difference(&stored, &folder.image("again.png")).0 < 0.5);
}

const CONTROLS: &str = "function setup() {
    all = [createSlider(0, 10, 4, 2), createSlider(0, 1, 0.5, 0), createCheckbox('on'), createSelect(), createRadio(),
        createColorPicker('teal'), createInput('hi')];
    for (const list of all.slice(3, 5)) for (const name of ['a', 'b']) list.option(name);
    all[3].selected('b');
    all[0].position(1, 2).style('width', '9px').input(() => print('moved'));
    createButton('go').mousePressed(() => print('pressed'));
    note = createP('');
}
function draw() { print(all.map((control) => control.value()).join()); note.html(`<b>${frameCount}</b> &amp; on`); }";

#[test]
fn controls_are_parameters_and_paragraphs_are_readouts() {
    let folder = Folder::new();
    assert_eq!(folder.printed_by(CONTROLS, "--frames 1"), ["4,0.5,false,b,,#008080,hi"]);
    assert_eq!(folder.json_lines("trace.jsonl")[0]["readouts"][0], "1 & on");
    let flags = "-p slider1=7 -p slider2=0.125 -p checkbox1=true -p select1=a -p radio1=b -p color1=red -p input1=yo -p button1=1";
    assert_eq!(
        folder.printed_by(CONTROLS, &format!("--frames 1 {flags}")),
        ["moved", "pressed", "8,0.125,true,a,b,#ff0000,yo"]
    );
    folder.refuses("render sketch.js -p slider1=11 -o no.png", 2, "from 0 to 10");
    folder.run("sheet sketch.js --vary slider1=0..10:3 --vary checkbox1 --frames 1 -o sheet.png");
    let take = folder.take_with(3, &[(1, "set = { slider1 = 10 }"), (2, "set = { button1 = 1 }")]);
    assert_eq!(folder.printed(take)[1..4], ["moved", "10,0.5,false,b,,#008080,hi", "pressed"]);
}

#[test]
fn a_pages_own_controls_are_parameters_too() {
    let folder = Folder::new();
    let controls = "<input type=range id=size max=9 oninput='n = +this.value'><button onclick='n += 100'>more</button>";
    folder.write("index.html", format!("{controls}<script>let n = 0; function draw() {{ print(n); }}</script>"));
    assert_eq!(folder.printed("index.html --frames 1 -p size=7 -p button1=2"), ["207"]);
}

#[test]
fn the_mouse_and_keys_call_back_in_order() {
    let folder = Folder::new();
    let code = "function setup() { createCanvas(300, 200); }
        function draw() { if (mouseIsPressed || keyIsDown(LEFT_ARROW)) print('held', mouseX - pmouseX); }
        for (const name of ['mouseMoved', 'mousePressed', 'mouseDragged', 'mouseReleased', 'mouseClicked']) {
            window[name] = () => print(name, mouseX, mouseY);
        }
        for (const name of ['keyPressed', 'keyTyped', 'keyReleased']) window[name] = () => print(name, key, keyCode);
        function mouseWheel(event) { print('wheel', event.delta); }";
    folder.write("sketch.js", code);
    let events = [
        "pointer = [0.1, 0.5]",
        "press = [0.1, 0.5]",
        "pointer = [0.3, 0.5]",
        "release = [0.3, 0.5]",
        "key = 'left'",
        "key_up = 'left'",
        "key = 'shift'",
        "key = 'r'",
        "wheel = [0, -2]",
    ];
    let take = folder.take_with(9, &(0..).zip(events).collect::<Vec<_>>());
    let wanted = "mouseMoved 30 100|mousePressed 30 100|held 0|mouseDragged 90 100|held 60|mouseReleased 90 100|\
        mouseClicked 90 100|keyPressed ArrowLeft 37|held 0|keyReleased ArrowLeft 37|keyPressed Shift 16|keyPressed R 82|\
        keyTyped R 82|wheel -200";
    assert_eq!(folder.printed(take).join("|"), wanted);
}

#[test]
fn controls_that_depend_on_the_seed_are_those_of_each_seed() {
    let folder = Folder::new();
    let code = "let most, slider;
        function setup() { createCanvas(40, 40); most = floor(random(5, 250)); slider = createSlider(0, most, most); }
        function draw() { background(slider.value()); print(slider.value(), most); }";
    folder.write("sketch.js", code);
    folder.run("render sketch.js --seed 1 --frames 1 -o first.toml");
    folder.run("sheet sketch.js --vary seed=1,900,2000 --frames 1 -o sheet.png");
    let sheet = folder.image("sheet.png");
    let greys = [1, 900, 2000].map(|seed| {
        let printed = folder.printed(&format!("sketch.js --seed {seed} --frames 1"));
        let (value, most) = printed[0].split_once(' ').unwrap();
        assert_eq!((value, &printed), (most, &folder.printed(&format!("first.toml --seed {seed}"))));
        let grey: u8 = value.parse().unwrap();
        assert!(sheet.pixels().filter(|pixel| pixel.0 == [grey; 3]).count() > 1000, "seed {seed}");
        grey
    });
    assert!(greys[0] != greys[1] && greys[1] != greys[2]);
}

#[test]
fn options_that_differ_only_in_case_or_spaces_are_told_apart() {
    let folder = Folder::new();
    let code = "let chords;
        function setup() { chords = createSelect(); for (const name of ['Pick one ', 'CM7', 'Cm7', ' x']) chords.option(name); }
        function draw() { print(`[${chords.value()}]`); }";
    for (flags, chosen) in
        [("", "[Pick one ]"), ("-p select1=Cm7", "[Cm7]"), ("-p select1=CM7", "[CM7]"), ("-p select1=X", "[ x]")]
    {
        assert_eq!(folder.printed_by(code, &format!("--frames 1 {flags} -o take.toml")), [chosen]);
        assert_eq!(folder.printed("take.toml"), [chosen]);
    }
}

#[test]
fn a_paragraph_just_before_a_control_is_its_label_and_its_variable_still_names_it() {
    let folder = Folder::new();
    let code = "function setup() { createP('Go right: 3'); odds = createSlider(0, 9, 3); other = createSlider(); } \
        function draw() { print(odds.value()); }";
    assert_eq!(folder.printed_by(code, "--frames 1 -p odds=5"), ["5"]);
    let listed: serde_json::Value = serde_json::from_str(&folder.run("list sketch.js --json")).unwrap();
    assert_eq!([0, 1].map(|index| listed["params"][index]["label"].clone()), ["Go right", "other"]);
    let code = "function setup() { r = createSlider(); createSpan('Red'); myGreen = createSlider(); createSpan('Green'); } \
        function draw() { background(r.value(), myGreen.value(), 0); print(myGreen.value()); }";
    assert_eq!(folder.printed_by(code, "--frames 1 -p Green=5 -p Red=9"), ["5"]);
    folder.run("sheet sketch.js --vary myGreen=1,90 --vary Red=1,90 --frames 1 -o by-label.png");
}

#[test]
fn the_second_version_has_its_own_keys_and_buttons_and_touches_arrive() {
    let folder = Folder::new();
    let code = "async function setup() { createCanvas(200, 100).elt.addEventListener('touchstart', (event) => print('touch', event.touches[0].clientX)); }
        function draw() { print(`${key}|${code}|${mouseButton.left}|${touches.map((touch) => touch.x)}`); }
        function keyReleased() { print('up', key, key === LEFT_ARROW, ESCAPE); }";
    folder.write("sketch.js", code);
    let events = ["key = 'left'", "key_up = 'left'", "key = '-'", "press = [0.25, 0.5]", "release = [0.25, 0.5]"];
    let take = folder.take_with(5, &(0..).zip(events).collect::<Vec<_>>());
    let wanted = "ArrowLeft|ArrowLeft|false|,up ArrowLeft true Escape,||false|,-|Minus|false|,touch 50,-|Minus|true|50,-|Minus|false|";
    assert_eq!(folder.printed(take).join(","), wanted);
}

/// The system's `pow` differs from ours in a few of every hundred.
#[test]
fn a_power_is_the_same_by_its_sign_and_by_its_name() {
    let code = "function setup() {
          const pairs = Array.from({ length: 2000 }, () => [random(9), random(3)]);
          let list = [3], at = 0;
          list[0] **= 2;
          print(pairs.every(([a, b]) => a ** b === Math.pow(a, b)), list, 2 ** 3 ** 2, (-2) ** 2, at++ ** 0, 2n ** 64n, '2 ** 3');
        }";
    assert_eq!(Folder::new().printed_by(code, "--frames 1"), ["true [9] 512 4 1 18446744073709551616 2 ** 3"]);
}
