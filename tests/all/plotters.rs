//! Pens, machines, lettering and the preview. G-code is read back by CNCjs's interpreter, and HPGL by hp2xx.

use crate::plots::{drawn, plot};
use crate::still_exports::{Line, layers, length};
use crate::support::*;

const PIECE: &str = "render chance --seed 1 -p walkers=12 -p step=12 --frames 200 --pens 3 --plot -o a.svg --force";

/// On 100x100mm with no margin, a pixel of it is a millimetre.
fn script(folder: &Folder, drawing: &str) -> &'static str {
    folder.write(
        "sketch.js",
        format!("function setup() {{ createCanvas(100, 100); background(255); {drawing}; noLoop(); }}"),
    );
    "sketch.js --frames 1 --paper 100x100mm --margin 0"
}

/// `is_down` is given Z, and whether the spindle's pin is on.
fn read_gcode(folder: &Folder, is_down: fn(f64, bool) -> bool) -> Vec<Line> {
    let reader = std::fs::canonicalize("tests/programs/read-gcode.mjs").unwrap();
    let read = succeeded(folder.command("node", "").arg(reader).arg("a.gcode").output().unwrap());
    let (mut strokes, mut at, mut was_down) = (Vec::<Line>::new(), (0.0, 0.0), false);
    for [x, y, z, pin] in serde_json::from_slice::<Vec<[f64; 4]>>(&read).unwrap() {
        let is_drawing = is_down(z, pin == 1.0) && (x, y) != at;
        if is_drawing && !was_down {
            strokes.push(vec![at]);
        }
        if is_drawing {
            strokes.last_mut().unwrap().push((x, y));
        }
        (at, was_down) = ((x, y), is_drawing);
    }
    strokes
}

#[track_caller]
fn assert_same(read: &[Line], folder: &Folder, place: impl Fn(Place) -> Place, within: f64) {
    let due = layers(&folder.text("a.svg")).concat();
    assert!(due.len() > 20 && read.iter().map(Vec::len).eq(due.iter().map(Vec::len)));
    let furthest =
        read.concat().into_iter().zip(due.concat()).map(|(own, due)| length(own, place(due))).fold(0.0, f64::max);
    assert!(furthest < within, "{furthest}");
}

#[test]
fn each_machines_gcode_draws_what_the_svg_does() {
    let folder = Folder::new();
    let by_servo: fn(f64, bool) -> bool = |_, is_on| is_on;
    for (machine, is_down) in [("grbl-servo", by_servo), ("grbl-z", |z, _| z == 0.0), ("marlin", |z, _| z == 0.0)] {
        folder.run(&format!("{PIECE} -o a.gcode --plotter {machine}"));
        assert_same(&read_gcode(&folder, is_down), &folder, |(x, y)| (x, 297.0 - y), 0.002);
        assert_eq!(folder.text("a.gcode").lines().filter(|line| *line == "M0").count(), 2, "{machine}");
    }
    assert!(folder.remarks(&format!("{PIECE} -o a.gcode --paper a3")).contains("top to the left"));
    assert_same(&read_gcode(&folder, by_servo), &folder, |(x, y)| (y, x), 0.002);
}

#[test]
fn hpgl_draws_what_the_svg_does() {
    let folder = Folder::new();
    folder.run(&format!("{PIECE} -o a.hpgl"));
    let text = folder.said_by("hp2xx", "-q -t -m gpt -f - a.hpgl");
    let place =
        |line: &str| line.split_once("  ").and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)));
    let mut read: Vec<Line> = text.split("#PU").map(|stroke| stroke.lines().filter_map(place).collect()).collect();
    read.retain(|stroke| stroke.len() > 1);
    // hp2xx sometimes parts a stroke.
    read.dedup_by(|next, last| {
        let goes_on = last.last() == next.first();
        last.extend(next[1..].iter().filter(|_| goes_on));
        goes_on
    });
    // The sheet lies on its side, and hp2xx moves the drawing into the corner.
    let ((x, y), (up, along)) = (read[0][0], layers(&folder.text("a.svg"))[0][0][0]);
    assert_same(&read, &folder, |at| (at.1 - along + x, at.0 - up + y), 0.04);
    assert!(folder.text("a.hpgl").contains(&format!("SP1;\nPU{:.0},{:.0};", 40.0 * (along - 10.0), 40.0 * (up - 4.0))));
    assert!(folder.text("a.hpgl").contains("SP3;"));
}

#[test]
fn a_machine_of_ones_own_is_a_small_file() {
    let folder = Folder::new();
    let own = "\u{feff}Bed = [220, 300]\r\norigin = 'top-left'\r\noffset = [5, 2]\r\ndraw_feed = 777\r\n\
        pen_up = 'G0 Z5'\r\npen_down = 'G1 Z-1'\r\nchange_pen = '''\r\nM6 T{pen} ; {color}\r\n'''";
    folder.write("own.toml", own);
    folder.run(&format!("{PIECE} -o a.gcode --plotter own.toml"));
    assert_same(&read_gcode(&folder, |z, _| z < 0.0), &folder, |(x, y)| (x + 5.0, y + 2.0), 0.002);
    assert!(folder.text("a.gcode").contains("\nM6 T3 ; #") && folder.text("a.gcode").contains(" F777\n"));
    for (text, because) in [
        ("like = 'grbl-z'\nbed = [100, 100]", "would leave the bed"),
        ("like = 'grbl-z'\noffset = [-100, 0]", "would leave the bed"),
        ("like = 'marlin'\npenup = ''", "line 2: unknown key `penup`; did you mean `pen_up`?"),
        ("like = 'marlin'\npen_up = 'M5\\nG4'", "double quotes"),
        ("bed = [300, 300]", "`pen_up`"),
        ("like = 'grbl-z'\ndraw_feed = 0", "`draw_feed` must be"),
    ] {
        folder.write("own.toml", text);
        folder.refuses(&format!("{PIECE} -o no.gcode --plotter own.toml"), 1, because);
    }
    folder.refuses(&format!("{PIECE} -o no.hpgl --paper a2"), 1, "would leave the bed");
    folder.refuses(&format!("{PIECE} -o no.hpgl --plotter marlin"), 2, "reads .gcode");
    folder.refuses("render tangle --seed 1 --pens 9 -o no.hpgl", 1, "holds only 6");
    assert!(!folder.path("no.gcode").exists() && !folder.path("no.hpgl").exists());
}

/// Each layer's number and colour, and which of the lines it has.
fn pens_of_lines(folder: &Folder, pens: &str) -> Vec<String> {
    let colors = "['#ff4411', '#d8b890', '#c8a878', '#b89868', '#2899e8', '#0f2833']";
    let source =
        script(folder, &format!("{colors}.forEach((own, at) => {{ stroke(own); line(5, 10 * at, 95, 10 * at); }})"));
    let (layers, svg) = (plot(folder, &format!("{source} --pens {pens}")).0, folder.text("plot.svg"));
    let described = |(group, lines): (&str, &Vec<Line>)| {
        let mut own: Vec<_> = lines.iter().map(|line| (line[0].1 / 10.0).round() as u8).collect();
        own.sort_unstable();
        format!("{} {} {own:?}", &group[..1], &group.split("stroke=\"").nth(1).unwrap()[..7])
    };
    svg.split("<g id=\"pen").skip(1).zip(&layers).map(described).collect()
}

#[test]
fn each_mark_goes_to_the_nearest_pen_and_a_vivid_colour_keeps_its_own() {
    let folder = Folder::new();
    let owned = pens_of_lines(&folder, "black,lime,#e4572e,tan,dodgerblue");
    assert_eq!(owned, ["1 #000000 [5]", "3 #e4572e [0]", "4 #d2b48c [1, 2, 3]", "5 #1e90ff [4]"]);
    assert_eq!(pens_of_lines(&folder, "teal"), ["1 #008080 [0, 1, 2, 3, 4, 5]"]);
    for count in ["3", "4", "5"] {
        let chosen = pens_of_lines(&folder, count);
        assert!(chosen.iter().any(|pen| pen.contains("#ff4411 [0")), "{chosen:?}");
    }
    folder.refuses("render snake --plot --pens red,#f00 -o a.svg", 2, "two pens");
    folder.refuses("render snake --plot --pens red,blu -o a.svg", 2, "`blu` is not a colour");
}

#[test]
fn text_in_single_strokes_stands_where_its_outlines_did() {
    let folder = Folder::new();
    let reach = |lines: &[Line]| {
        let span = |part: fn(&Place) -> f64| lines.concat().iter().map(part).fold(f64::MAX, f64::min);
        [span(|at| at.0), span(|at| at.1), span(|at| -at.0), span(|at| -at.1)]
    };
    let source =
        script(&folder, "translate(50, 50); rotate(0.5); textAlign(CENTER); textSize(9); text('Hélène, 7/12', 0, 0)");
    let ((outlines, said), (strokes, _)) = (plot(&folder, source), plot(&folder, &format!("{source} --single-stroke")));
    assert!(said.contains("--single-stroke"));
    assert!(reach(&outlines[0]).iter().zip(reach(&strokes[0])).all(|(one, other)| (one - other).abs() < 1.5));
    let [twice, once] = [&outlines, &strokes].map(|layers| layers[0].iter().map(drawn).sum::<f64>());
    assert!((1.6..2.4).contains(&(twice / once)), "{twice}, {once}");

    let source = script(
        &folder,
        "textSize(2); for (let code = 33; code < 127; code++) text(char(code), code % 10 * 9, code / 2)",
    );
    assert!(!plot(&folder, &format!("{source} --single-stroke")).1.contains("warning"));
    let source = script(&folder, "text('Жук', 9, 50)");
    assert!(plot(&folder, &format!("{source} --single-stroke")).1.contains("has no `Ж`"));
}

#[test]
fn a_preview_shows_the_true_width_and_the_travel() {
    let folder = Folder::new();
    let source = script(&folder, "line(10, 20, 50, 20); line(50, 60, 90, 60)");
    folder.run(&format!("render {source} --seed 1 --pens black --pen-width 2 --dpi 254 --preview sheet.png"));
    let sheet = folder.image("sheet.png");
    let ink = (0..1000).filter(|&y| sheet.get_pixel(300, y)[0] < 128).count();
    assert!(sheet.dimensions() == (1000, 1000) && ink == 20, "{ink}");
    let [hop, paper] = [500, 700].map(|x| sheet.get_pixel(x, 400).0);
    assert!(hop[0] > 240 && hop[1] < 220 && paper[1] > 240, "{hop:?}");
}

#[test]
fn grain_leaves_the_plot_as_it_was_and_an_empty_plot_is_an_error() {
    let folder = Folder::new();
    let lines = "fill(0); circle(50, 50, 40); line(0, 9, 99, 9)";
    let plain = plot(&folder, &format!("{} --hatch", script(&folder, lines))).0;
    for grain in [
        "loadPixels(); pixels.forEach((_, at) => at % 4 < 3 && (pixels[at] += random(-9, 9))); updatePixels()",
        "filter(BLUR, 1); filter(POSTERIZE, 4)",
        "const copy = get(); copy.filter(INVERT); image(copy, 0, 0)",
    ] {
        assert_eq!(
            plot(&folder, &format!("{} --hatch", script(&folder, &format!("{lines}; {grain}")))).0,
            plain,
            "{grain}"
        );
    }
    for (drawing, because) in
        [("line(0, 0, 9, 9); background(9)", "no lines"), ("set(1, 1, 0); updatePixels()", "only pictures")]
    {
        folder.refuses(&format!("render {} --plot -o empty.svg", script(&folder, drawing)), 1, because);
        assert!(!folder.path("empty.svg").exists());
    }
}

#[test]
fn a_point_and_a_line_of_no_length_are_each_one_dot() {
    let folder = Folder::new();
    let source = script(
        &folder,
        "strokeWeight(0.3); point(10, 10); line(20, 20, 20, 20); line(30, 30, 30, 30); line(30, 30, 30, 40)",
    );
    let mut lengths: Vec<f64> = plot(&folder, source).0[0].iter().map(|line| drawn(line).round()).collect();
    lengths.sort_by(f64::total_cmp);
    assert_eq!(lengths, [0.0, 0.0, 10.0]);
}

#[test]
fn ridges_show_only_above_those_in_front() {
    let folder = Folder::new();
    let ridge = "beginShape(); for (let x = 0; x <= 100; x += 5) vertex(x, 30 + at / 4 + 9 * sin(x / 9 + at * at)); \
        vertex(100, 100); vertex(0, 100); endShape(CLOSE)";
    let lines = plot(&folder, script(&folder, &format!("for (let at = 0; at < 200; at++) {{ {ridge} }}"))).0.concat();
    let height = |at: u32, x: f64| {
        let [left, right] = [0.0, 5.0].map(|step| (x / 5.0).floor() * 5.0 + step);
        let [from, to] = [left, right].map(|x| 30.0 + f64::from(at) / 4.0 + 9.0 * (x / 9.0 + f64::from(at * at)).sin());
        from + (to - from) * (x - left) / 5.0
    };
    for x in [3.3, 41.7, 77.1] {
        let due = (0..200).filter(|&at| (at + 1..200).all(|front| height(front, x) > height(at, x))).count();
        let crossing = lines.iter().flat_map(|line| line.windows(2)).filter(|pair| (pair[0].0 < x) != (pair[1].0 < x));
        // They share one base.
        assert_eq!(crossing.count(), due + 1, "at {x}");
    }
}
