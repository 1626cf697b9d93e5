//! Density, and emoji.

use crate::support::*;

fn grain(start: &str) -> String {
    format!(
        "function setup() {{ createCanvas(40, 40); {start} background(255); fill(0); noStroke(); circle(20, 20, 32);
            loadPixels(); updatePixels(); print(pixelDensity(), pixels.length, createGraphics(9, 9).pixelDensity()); }}"
    )
}

#[test]
fn density_makes_pixels_sharp_and_an_export_that_enlarges_them_names_the_cure() {
    let folder = Folder::new();
    let blurred = |source: &str| folder.picture(source).pixels().filter(|pixel| (10..245).contains(&pixel[0])).count();
    folder.write("sketch.js", grain(""));
    assert!(
        folder
            .warnings("sketch.js --frames 1 --size 400")
            .contains("enlarged 10.0 times here and so blurred; add --density 10")
    );
    assert!(blurred("warned.png --size 400") > 10_000 && blurred("warned.png --size 400 --density 10") < 1500);
    for quiet in ["sketch.js --frames 1 --size 400 --density 10", "sketch.js --frames 1 --size 80"] {
        assert_eq!(folder.warnings(quiet), "");
    }
    for quiet in [grain("noSmooth();"), grain("") + "function draw() { background(9); }"] {
        folder.write("sketch.js", quiet);
        assert_eq!(folder.warnings("sketch.js --frames 1 --size 400"), "");
    }
}

#[test]
fn the_density_is_the_sketchs_or_the_flags_and_its_take_replays_it() {
    let folder = Folder::new();
    for (start, flags, printed, kept) in [
        ("", "", "1 6400 1", 1),
        ("pixelDensity(2 * pixelDensity());", "", "2 25600 2", 2),
        ("", "--density 3", "3 57600 3", 3),
        ("pixelDensity(2);", "--density 3", "3 57600 3", 3),
        ("pixelDensity(1);", "--density 3", "1 6400 1", 3),
    ] {
        assert_eq!(folder.printed_by(&grain(start), &format!("--frames 1 {flags} -o take.toml")), [printed]);
        assert!(folder.text("take.toml").contains(&format!("\ndensity = {kept}\n")));
        assert_eq!(folder.printed("take.toml"), [printed]);
    }
    assert!(folder.warnings("take.toml").contains("--density has no effect"));
    folder.refuses("render sketch.js --density 0 -o a.png", 2, "from 0.01");
}

#[test]
fn a_forced_density_leaves_blurs_and_shadows_as_wide() {
    let folder = Folder::new();
    let code = "function setup() { background(255); fill(0); rect(10, 10, 30, 30); filter(BLUR, 3);
        Object.assign(drawingContext, { shadowColor: 'red', shadowBlur: 8, shadowOffsetX: 15 }); rect(40, 60, 20, 20); }";
    folder.write("sketch.js", code);
    assert!(
        difference(&folder.picture("sketch.js --frames 1"), &folder.picture("sketch.js --frames 1 --density 3")).0
            < 1.0
    );
}

#[test]
fn an_apple_is_red_with_a_green_leaf_and_a_family_is_one_glyph() {
    let folder = Folder::new();
    let code = "function setup() { background(255); textSize(80); textAlign(CENTER, CENTER); text('🍎', 50, 50);
        print(textWidth('🍎'), textWidth('👨‍👩‍👧'), textWidth('a❤️') - textWidth('a')); }";
    assert_eq!(folder.printed_by(code, "--frames 1"), ["80 80 80"]);
    assert_eq!(folder.warnings("sketch.js --frames 1"), "");
    let picture = folder.image("warned.png");
    let mostly = |part: usize| {
        picture
            .pixels()
            .filter(|pixel| (0..3).all(|other| other == part || pixel[part].saturating_sub(pixel[other]) > 40))
            .count()
    };
    assert!(mostly(0) > 3000 && mostly(1) > 100, "{} {}", mostly(0), mostly(1));
}
