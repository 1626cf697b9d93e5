//! Prints, SVGs and plots of scripts.

use crate::support::*;

fn trail(start: &str, each_frame: &str) -> String {
    format!(
        "function setup() {{ createCanvas(200, 200); {start} }}
        function draw() {{ {each_frame}; fill(255, 0, 0); circle(20 + frameCount % 160, 20 + frameCount / 5, 9); }}"
    )
}

#[test]
fn an_svg_and_a_plot_hold_only_what_still_shows() {
    let folder = Folder::new();
    for (start, each_frame, most) in [
        ("", "background(30)", 1),
        ("", "noStroke(); fill(30); rect(0, 0, width, height)", 1),
        ("background(30)", "background(30, 40)", 45),
        ("", "background(30, 40)", 45),
        ("background('teal')", "background(30, 40)", 45),
        ("", "background(frameCount % 200, 40)", 70),
    ] {
        folder.write("sketch.js", trail(start, each_frame));
        folder.run("render sketch.js --frames 600 -o a.png -o a.svg --force");
        folder.run("render sketch.js --frames 600 --plot -o plot.svg --force");
        let [shapes, lines] =
            [("a.svg", "<path "), ("plot.svg", "<polyline")].map(|(file, tag)| folder.text(file).matches(tag).count());
        assert!((1..=3 * most).contains(&shapes) && (1..=most).contains(&lines), "{each_frame}: {shapes}, {lines}");
        folder.tool("rsvg-convert", "a.svg -o svg.png");
        assert!(difference(&folder.image("a.png"), &folder.image("svg.png")).0 < 4.0, "{each_frame}");
    }
}

#[test]
fn what_a_script_reads_back_is_the_same_at_every_size() {
    let folder = Folder::new();
    let code = "function setup() { createCanvas(60, 40); background(200); }
        function draw() { fill(random(255), 99); circle(random(60), 20, 25); text('a', 9, 20); loadPixels();
            print(pixelDensity(), pixels.length, pixels.reduce((sum, level) => (sum * 31 + level) % 1e9), get(30, 20)); }";
    let usual = folder.printed_by(code, "--frames 5");
    assert!(usual[0].starts_with("1 9600 ") && usual[0] != usual[1]);
    for size in ["--size 15x10", "--paper a5"] {
        assert_eq!(folder.printed_by(code, &format!("--frames 5 {size} -o picture.png")), usual);
    }
}

#[test]
fn a_print_is_sharp_through_a_buffer_too() {
    let folder = Folder::new();
    for target in ["window", "createGraphics(20, 20)"] {
        let code = format!(
            "function setup() {{ createCanvas(20, 20); const on = {target}; on.background(255); on.noStroke(); on.fill(0);
                on.circle(10, 10, 16); if (on !== window) image(on, 0, 0); }}"
        );
        folder.write("sketch.js", code);
        let print = folder.picture("sketch.js --frames 1 --size 1000");
        let count = |levels: std::ops::Range<u8>| print.pixels().filter(|pixel| levels.contains(&pixel[0])).count();
        assert!(count(0..128).abs_diff(502_655) < 1000 && count(10..245) < 4000, "{target}");
    }
}

#[test]
fn a_plot_says_that_it_has_left_pixels_out() {
    let folder = Folder::new();
    folder.write("sketch.js", "function setup() { set(1, 1, 0); updatePixels(); line(0, 0, 9, 9); }");
    refused(&folder.command(PROGRAM, "render sketch.js --plot -o plot.svg").output().unwrap(), 0, "leaves them out");
}

#[test]
fn a_gif_moves_by_the_takes_time() {
    let folder = Folder::new();
    folder.tool("convert", "-delay 5 -size 4x4 xc:red xc:blue both.gif");
    let code = "function preload() { gif = loadImage('both.gif'); } function draw() { image(gif, 0, 0); print(get(1, 1)[0]); }";
    assert_eq!(folder.printed_by(code, "--frames 7").join(" "), "255 255 255 0 0 0 255");
}

/// On a sheet with no margin, one of its pixels is a millimetre.
fn plotted(folder: &Folder, drawing: &str, flags: &str) -> Vec<crate::still_exports::Line> {
    let frame = "createCanvas(100, 100); background(255); line(0, 0, 100, 0);";
    folder.write("plot.js", format!("function setup() {{ {frame} {drawing} }}"));
    crate::plots::plot(folder, &format!("plot.js --frames done --paper 100x100mm --margin 0 {flags}")).0.concat()
}

#[test]
fn an_opaque_fill_hides_the_lines_beneath_it_in_a_plot() {
    let folder = Folder::new();
    let total = |drawing: &str| plotted(&folder, drawing, "").iter().map(crate::plots::drawn).sum::<f64>() - 100.0;
    for (drawing, due) in [
        ("line(10, 50, 90, 50); rect(30, 30, 40, 40);", 40.0 + 160.0),
        ("rect(30, 30, 40, 40); line(10, 50, 90, 50);", 80.0 + 160.0),
        ("line(10, 50, 90, 50); fill(0, 100); rect(30, 30, 40, 40);", 80.0 + 160.0),
        ("line(10, 50, 90, 50); noStroke(); rect(30, 30, 40, 40);", 40.0),
        ("rect(10, 10, 40, 40); rect(30, 30, 40, 40);", 120.0 + 160.0),
        ("noStroke(); fill(0); rect(10, 10, 80, 80); fill(255); rect(30, 30, 40, 40);", 320.0 + 160.0),
        ("noStroke(); fill(0); rect(10, 10, 40, 40); fill(255); rect(30, 5, 60, 90);", 120.0),
    ] {
        assert!((total(drawing) - due).abs() < 0.1, "{drawing}: {}", total(drawing));
    }
}

#[test]
fn hatching_is_as_close_as_a_fill_is_dark_and_keeps_out_of_what_covers_it() {
    let folder = Folder::new();
    let hatched = |fill: u8| {
        let lines = plotted(
            &folder,
            &format!("fill({fill}); rect(10, 10, 80, 80); fill(255); rect(30, 30, 40, 40);"),
            "--hatch 1",
        );
        let middles = lines
            .iter()
            .flat_map(|line| line.windows(2))
            .map(|pair| (pair[0].0.midpoint(pair[1].0), pair[0].1.midpoint(pair[1].1)));
        assert!(middles.into_iter().all(|(x, y)| (x - 50.0).abs().max((y - 50.0).abs()) > 19.99));
        lines.iter().map(crate::plots::drawn).sum::<f64>() - 100.0 - 320.0 - 160.0
    };
    // The frame's area is 4,800 square millimetres, and a level of 99 looks half way to black.
    assert!((hatched(0) - 4800.0).abs() < 50.0 && (hatched(99) - 2400.0).abs() < 50.0 && hatched(250).abs() < 0.1);
}

#[test]
fn a_script_is_done_when_it_stops_looping_and_its_washes_fade_to_nothing() {
    let folder = Folder::new();
    let draw = "background(0, 40); noStroke(); rect(frameCount * 2, 0, 2, 100); if (frameCount === 45) noLoop();";
    folder.write("a.js", format!("function setup() {{ createCanvas(100, 100); }} function draw() {{ {draw} }}"));
    assert_eq!(folder.trace("a.js --frames done").len(), 45);
    folder.run("render a.js --frames done --transparent -o a.png");
    let picture = image::load_from_memory(&folder.bytes("a.png")).unwrap().into_rgba8();
    let [old, fading, new, ahead] = [4, 82, 90, 98].map(|x| picture.get_pixel(x, 50).0);
    assert!(
        old[3] <= 1 && ahead[3] == 0 && new == [255; 4] && fading[0] > 250 && fading[3].abs_diff(129) < 3,
        "{fading:?}"
    );
}
