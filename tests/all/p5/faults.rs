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
        ("Promise.resolve().then(() => null.x)", "TypeError"),
        ("image(undefined, 0, 0)", "a picture is needed here"),
        ("createCanvas(9, 9, WEBGL)", "wanderbook does not have WebGL"),
        ("box(9)", "wanderbook does not have WebGL"),
        ("createCapture(VIDEO)", "wanderbook does not have a camera"),
        ("createVideo('a.mp4')", "wanderbook does not have video"),
        (
            "drawingContext.createConicGradient(0, 1, 2)",
            "wanderbook does not have `drawingContext.createConicGradient`",
        ),
        ("createVector().mul(2)", "TypeError: not a function: `mul`; did you mean `mult`?"),
        ("colorMode(OKLCH)", "wanderbook does not have the colour mode OKLCH"),
        ("loadJSON('https://example.invalid/a.json')", "https://example.invalid/a.json is on the network"),
        ("loadImage('skecth.js')", "skecth.js is not in the sketch's folder; did you mean sketch.js?"),
    ] {
        folder.refuses_script(
            &format!("function setup() {{}}\nfunction draw() {{\n{line}\n}}"),
            &format!("sketch.js:3: {said}"),
        );
    }
    folder.refuses_script("function Setup() {}", "did you mean `setup`");
    folder.refuses_script("let x = random(4); function setup() {}", "only once `preload` or `setup` has begun");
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
