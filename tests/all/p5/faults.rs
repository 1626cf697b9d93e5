//! What a script is told when it is wrong, or asks for what is not here.

use crate::support::*;

#[test]
fn an_error_has_its_file_its_line_and_the_name_that_was_meant() {
    let folder = Folder::new();
    for (line, said) in [
        ("elipse(1, 2, 3)", "ReferenceError: elipse is not defined; did you mean `ellipse`?"),
        ("let walkers = []; walkres.pop()", "ReferenceError: walkres is not defined; did you mean `walkers`?"),
        ("createVector().normalise()", "TypeError: not a function: `normalise`; did you mean `normalize`?"),
        ("let a = ;", "SyntaxError"),
        ("image(undefined, 0, 0)", "a picture is needed here"),
        ("createCanvas(9, 9, WEBGL)", "wanderbook does not have WebGL"),
        ("fill(#ff0000)", "SyntaxError: unexpected token in expression: '#ff0000'; a colour needs quotes"),
        ("let a = await loadImage('a.png');", "SyntaxError: expecting ';'; `await` works only in"),
        ("let text = 'hi'; text(text, 5, 5)", "TypeError: not a function: `text`; your variable hides p5's"),
        ("box(9)", "wanderbook does not have WebGL"),
        ("createCapture(VIDEO)", "wanderbook does not have a camera"),
        ("createVideo('a.mp4')", "wanderbook does not have video"),
        ("createVector().mul(2)", "TypeError: not a function: `mul`; did you mean `mult`?"),
    ] {
        folder.refuses_script(
            &format!("function setup() {{}}\nfunction draw() {{\n{line}\n}}"),
            &format!("sketch.js:3: {said}"),
        );
    }
    for (code, said) in [
        ("function Setup() {}", "did you mean `setup`"),
        ("function setUp() { s = 1; } function draw() { s++; }", "`setUp` is never called"),
        ("let x = random(4); function setup() { print(x); }", "only once `preload` or `setup` has begun"),
        ("function preload() { loadImage('skecth.js'); } function setup() {}", "did you mean sketch.js?"),
        ("async function setup() { await loadJSON('https://example.invalid/a.json'); }", "a.json is on the network"),
        ("async function setup() {}\nasync function draw() { await 0; null.x; }", "sketch.js:2: TypeError"),
        ("import p5 from 'p5';\n\nlet a = ;", "sketch.js:3: SyntaxError"),
        ("with (Math) {}\n\nlet a = ;", "sketch.js:3: SyntaxError"),
    ] {
        folder.refuses_script(code, said);
    }
}

#[test]
fn what_a_browser_survives_is_a_warning_with_its_line() {
    let folder = Folder::new();
    for (line, said) in [
        ("Promise.resolve().then(() => null.x)", "TypeError"),
        ("setTimeout(() => elipse())", "ReferenceError: elipse is not defined; did you mean `ellipse`?"),
        ("stroke(createP(''), 20, 20)", "a colour needs numbers, and one of these is an element"),
        ("circle(50, 50)", "`circle` needs `diameter`, which is missing"),
        ("rect(undefined, 1, 2, 3)", "`rect` needs `x`, which is undefined"),
        ("translate(1, 0 / 0)", "`translate` needs `y`, which is NaN"),
        ("line(0, 0, 9, createSlider())", "`line` needs `y2`, which is a control; add `.value()`"),
        ("image(loadImage('none.png'), 0, 0)", "none.png is not in the sketch's folder"),
        ("new p5.Distortion()", "wanderbook does not have `p5.Distortion`"),
        ("new AudioContext().createGain().gain.value = 1", "wanderbook does not have Web Audio"),
    ] {
        folder.write("sketch.js", format!("function draw() {{ print(frameCount); }}\nfunction setup() {{\n{line}\n}}"));
        assert!(folder.warnings("sketch.js --frames 2").contains(&format!("sketch.js:3: {said}")), "{line}");
        assert_eq!(folder.printed("sketch.js --frames 2"), ["1", "2"], "{line}");
    }
    folder.write(
        "sketch.js",
        "var spare = misspelt(3);\nfunction draw() { print(1); } function mousePressed() { null.x; }",
    );
    let take = folder.take_with(3, &[(1, "press = [0.5, 0.5]")]);
    let warnings = folder.warnings(take);
    assert!(warnings.contains("sketch.js:1: ReferenceError") && warnings.contains("sketch.js:2: TypeError"));
    assert_eq!(folder.printed(take).len(), 3);
    folder.write("sketch.js", "async function setup() { await 0; null.x; }\nfunction draw() { print(1); }");
    assert!(folder.warnings("sketch.js --p5 1 --frames 2").contains("sketch.js:1: TypeError"));
    assert_eq!(folder.printed("sketch.js --p5 1 --frames 2").len(), 2);
    let sound = "function setup() { translate(createVector(1, 2)); scale([2, 2]); rect(1, '2', 3); fill('red'); \
        if (drawingContext.mozImageSmoothingEnabled) null.x; }";
    folder.write("sketch.js", sound);
    assert_eq!(folder.warnings("sketch.js --frames 1"), "");
}

#[test]
fn an_arrow_that_the_second_version_would_miss_is_warned_of() {
    let folder = Folder::new();
    for (version, variable, is_missed) in [(2, "keyCode", true), (2, "key", false), (1, "keyCode", false)] {
        let code = format!("function draw() {{}}\nfunction keyPressed() {{ print({variable} === UP_ARROW); }}");
        folder.write("sketch.js", code);
        let take = format!("{} --p5 {version}", folder.take_with(3, &[(1, "key = 'up'")]));
        assert_eq!(folder.printed(&take), [(!is_missed).to_string()]);
        assert_eq!(folder.warnings(&take).contains("sketch.js:2: in p5.js 2, `keyCode` is a number"), is_missed);
    }
}

#[test]
fn a_library_that_is_not_in_the_folder_is_named_with_its_line() {
    let folder = Folder::new();
    let page = |code: &str| {
        format!("<html>\n<script src='https://example.invalid/matter.js'></script>\n<script>\n{code}</script>")
    };
    folder.write("index.html", page("function setup() { Matter.run(); }"));
    folder.refuses("render index.html -o a.png", 1, "index.html:4: ReferenceError: Matter");
    folder.refuses("render index.html -o a.png", 1, "index.html:2: https://example.invalid/matter.js is a library");
    folder.write(
        "index.html",
        page("function setup() { textFont('Futura'); text('蛇', 9, 9); } function mousepressed() {}"),
    );
    let output = folder.command(PROGRAM, "render index.html -o a.png").output().unwrap();
    for warning in
        ["matter.js", "index.html:4: wanderbook does not have the font `Futura`", "no `蛇`", "mean `mousePressed`"]
    {
        refused(&output, 0, warning);
    }
}
