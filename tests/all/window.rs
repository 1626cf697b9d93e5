//! The real window, on a virtual display, driven by xdotool.

use std::time::Duration;

use crate::limits::HEAVIEST;
use crate::screen::*;
use crate::support::*;

#[test]
fn what_was_done_in_the_window_can_be_had_again() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "snake --seed 1 --size 900x640 -p look=plain", 1.0);
    assert_eq!(window.xdotool(&format!("getwindowname {}", window.id)), "wanderbook: snake");
    window.act("mousemove 200 200 click 1");
    wait_until("the click is in the take", || window.take().contains("release"));
    window.act("key v");
    wait_until("it records", || {
        folder.list("saved").first().is_some_and(|name| folder.list(&format!("saved/{name}")).len() > 10)
    });
    window.act("key space, key Tab");
    wait_until("the canvas fills the window", || {
        let [before, after] =
            [(); 2].map(|()| (std::thread::sleep(Duration::from_millis(700)), window.screenshot("900x640")).1);
        before == after && after.get_pixel(899, 639) == after.get_pixel(0, 0)
    });
    let screen = window.screenshot("900x640");
    window.quit();

    assert_eq!(window.take().matches("press").count(), 1);
    assert_eq!(folder.text("said").matches("warning").count(), 1, "only that there is no sound card");
    let (mean, most) = difference(&screen, &folder.picture("take.toml"));
    assert!(mean < 0.1 && most <= 4, "the screen is {mean} from the export, and at most {most}");

    let recording = format!("saved/{}", folder.list("saved")[0]);
    let recorded = folder.list(&recording);
    let (first, length) = (recorded[0][..6].parse::<usize>().unwrap(), folder.trace("take.toml").len());
    folder.run(&format!("render take.toml --frames {first}..{length} -o replayed/"));
    assert_eq!(recorded, folder.list("replayed"));
    assert!(
        recorded
            .iter()
            .all(|name| folder.bytes(&format!("{recording}/{name}")) == folder.bytes(&format!("replayed/{name}")))
    );
}

#[test]
fn a_click_lands_on_the_same_cell_at_every_display_scale_and_survives_a_kill() {
    for scale in [1.0, 1.5, 2.0] {
        let folder = Folder::new();
        let window = Window::open(&folder, "snake --seed 1 --size 600x600 -p speed=0", scale);
        // Cell (3, 11) of 16, inside a margin of 40 points.
        let [x, y] = [3.5, 11.5].map(|cells| ((40.0 + cells * 32.5) * scale) as u32);
        window.act(&format!("key Tab, mousemove {x} {y}, click 1"));
        wait_until("the click is in the take", || window.take().contains("release"));
        drop(window);
        assert_eq!(cells(&folder.trace("take.toml").last().unwrap()["apples"]), [(3, 11)], "at scale {scale}");
    }
}

#[test]
fn a_paused_window_wakes_for_an_edit_and_for_ctrl_c() {
    let folder = Folder::new();
    folder.write("preset.toml", "sketch = 'snake'\nseed = 1\n");
    let mut window = Window::open(&folder, "preset.toml --size 600x400", 1.0);
    let fall_asleep = || std::thread::sleep(Duration::from_secs(2));
    window.act("key space");
    fall_asleep();
    folder.write("preset.toml", "sketch = 'snake'\nseed = 1\nparams.palette = 'ink'\n");
    wait_until("the paper turns light", || window.screenshot("600x400").get_pixel(2, 2)[0] > 200);
    fall_asleep();
    press_ctrl_c(&window.program);
    window.wait();
}

#[test]
fn live_sound_reaches_the_device() {
    let folder = Folder::new();
    add_sound_card(&folder);
    let mut window = Window::open(&folder, "snake --seed 1 --size 400x300", 1.0);
    wait_to_hear(&folder);
    window.quit();
    assert!(!folder.text("said").contains("sound card"));
}

#[test]
fn a_display_that_is_not_there_is_an_error_and_no_panic() {
    let folder = Folder::new();
    let output =
        folder.command(PROGRAM, "run snake").env("WAYLAND_DISPLAY", folder.path("no-such-display")).output().unwrap();
    refused(&output, 1, "wanderbook render snake");
    assert!(!String::from_utf8_lossy(&output.stderr).contains("panicked"));
}

#[test]
fn the_gallery_shows_pictures_and_escape_goes_to_it() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "chance", 1.0);
    window.act("key Escape");
    window.find("^wanderbook$");
    // `fill` is on warm white.
    window.wait_to_see("the pictures", "1120x840", 10_000, |_, _, [red, _, blue]| red > 230 && blue < 235);
    window.quit();
    assert_eq!(folder.text("printed").trim(), "take.toml");
}

#[test]
fn a_panic_in_a_sketch_is_shown_and_the_window_stays() {
    let folder = Folder::new();
    let mut command = folder.command(&example("faulty"), "run faulty --size 900x600 --take take.toml");
    let mut window = Window::start(&folder, &mut command).playing();
    let is_alarm = |_, y, [red, green, _]: [u8; 3]| y < 100 && red > 200 && green < 140;
    window.act("mousemove 200 300 click 1");
    window.wait_to_see("the message", "900x600", 300, is_alarm);
    assert!(folder.text("said").contains("it cannot bear a click") && window.take().contains("press"));
    window.act("key r");
    wait_until("it plays again", || !window.take().contains("press") && window.take().contains("frame = 60"));
    window.quit();
    assert!(folder.text("take-2.toml").contains("press"));
}

/// Building the window again would take minutes, so a script stands in for cargo.
#[test]
fn watch_brings_the_take_back_after_a_save_and_outlives_a_broken_one() {
    let folder = Folder::new();
    folder.write("Cargo.toml", "[package]\nname = 'mine'\n");
    std::fs::create_dir(folder.path("src")).unwrap();
    folder.write("src/main.rs", "first");
    folder.script("cargo", &format!("! grep -q broken src/main.rs && echo '{{\"executable\": \"{PROGRAM}\"}}'"));
    let mut command = folder.command(
        PROGRAM,
        "watch snake --seed 1 -p speed=0 -p look=plain -p palette=night --size 600x400 --take take.toml",
    );
    let mut window = Window::start(&folder, command.env("CARGO", folder.path("cargo"))).playing();
    let is_apple = |x, y, [red, green, _]: [u8; 3]| x < 260 && y < 340 && red > 200 && green < 130;
    window.act("mousemove 100 150 click 1");
    // Paused at once, it would not have grown yet.
    window.wait_to_see("the apple", "600x400", 8, is_apple);
    window.act("key space");
    let apples = || folder.trace("take.toml").pop().unwrap()["apples"].clone();
    let (first_window, before) = (window.id.clone(), apples());

    folder.write("src/main.rs", "broken");
    wait_until("the build fails", || folder.text("said").contains("did not build"));
    assert_eq!(window.xdotool("search --name ^wanderbook:"), first_window);
    folder.write("src/main.rs", "second");
    wait_until("it is built again", || folder.text("said").matches("built in").count() == 2);
    window.find("^wanderbook:");
    window.wait_to_see("the apple again", "600x400", 8, is_apple);
    window.quit();
    assert!(cells(&before).len() == 1 && apples() == before);
}

#[test]
fn quitting_does_not_wait_for_an_endless_frame() {
    let folder = Folder::new();
    let mut command = folder.command(PROGRAM, &format!("run {HEAVIEST} --size 600x400 --take take.toml"));
    let mut window = Window::start(&folder, &mut command);
    window.find("^wanderbook:");
    wait_until("it has begun", || !window.take().is_empty());
    window.act("mousemove 100 150, click 1");
    window.quit();
    assert!(window.take().contains("walkers = 100000") && window.take().contains("press"));
}

#[test]
fn an_editor_that_renames_loses_no_click() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "snake --seed 1 --size 600x400", 1.0);
    window.act("mousemove 100 150 click 1, click 1");
    wait_until("both are in the take", || window.take().matches("release").count() == 2);
    folder.tool("sed", "-i s/seed.=.1/seed=2/ take.toml");
    window.act("click 1, click 1, click 1");
    window.quit();
    assert!(window.take().contains("seed=2") && window.take().matches("press").count() == 5);
}

#[test]
fn help_opens_however_its_keys_come_up() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "snake --seed 1 --size 900x640 -p palette=ink", 1.0);
    let is_help = |x, y, [red, _, _]: [u8; 3]| (320..500).contains(&x) && (250..400).contains(&y) && red < 60;
    for _ in 0..2 {
        window.act("keydown shift, keydown 61, keyup shift, keyup 61");
        window.wait_to_see("the help", "900x640", 15_000, is_help);
        window.act("key Escape");
        window.wait_to_see("the canvas", "900x640", 20_000, |x, y, [red, ..]| is_help(x, y, [255 - red; 3]));
    }
    window.quit();
}

#[test]
fn without_vulkan_it_draws_with_open_gl_and_without_either_it_says_what_to_install() {
    let folder = Folder::new();
    let command = || {
        let mut command = folder.command(PROGRAM, "run snake -p palette=ink --size 900x640 --take take.toml --force");
        command.env("VK_ICD_FILENAMES", "/nonexistent").env("VK_DRIVER_FILES", "/nonexistent");
        command
    };
    let mut window = Window::start(&folder, &mut command()).playing();
    window.wait_to_see("the paper", "900x640", 100_000, |x, _, [red, ..]| x < 560 && red > 200);
    window.wait_to_see("the panel", "900x640", 500, |x, _, [red, ..]| x > 580 && red > 200);
    window.quit();
    drop(window);

    let mut window = Window::start(&folder, command().env("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent"));
    assert!(window.wait().code() == Some(1) && folder.text("said").contains("install mesa-vulkan-drivers"));
}

#[test]
fn a_claimed_key_is_the_sketchs_and_its_shortcut_needs_ctrl() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "game --seed 1 --size 600x400", 1.0);
    window.act("keydown s, keyup s, mousemove 100 150, click 5");
    wait_until("the key and the wheel are in the take", || {
        ["key = \"s\"", "key_up = \"s\"", "wheel = [0.0, "].iter().all(|line| window.take().contains(line))
    });
    assert!(folder.list("saved").is_empty() && !window.take().contains("wheel = [0.0, -"));
    window.act("key ctrl+s, key ctrl+s, key ctrl+s");
    window.quit();
    assert!(folder.list("saved").len() == 3 && window.take().matches("key = ").count() == 1);
}

#[test]
#[cfg(feature = "p5")]
fn a_script_follows_its_saves_and_q_ends_even_an_endless_loop() {
    let folder = Folder::new();
    let code = |color: &str, more: &str| {
        format!(
            "function setup() {{ createCanvas(200, 200); }} function draw() {{ background('{color}'); {more} }}
            function keyPressed() {{ if (key == 's') saveCanvas('mine'); }}"
        )
    };
    folder.write("sketch.js", code("red", ""));
    let mut window = Window::open(&folder, "sketch.js --size 900x640", 1.0);
    window.wait_to_see("red", "900x640", 200_000, |_, _, color| color == [255, 0, 0]);
    folder.write("sketch.js", code("blue", "elipse();"));
    wait_until("the error is told", || folder.text("said").contains("did you mean `ellipse`"));
    window.wait_to_see("red still", "900x640", 200_000, |_, _, color| color == [255, 0, 0]);
    folder.write("sketch.js", code("blue", "while (mouseIsPressed);"));
    window.wait_to_see("blue", "900x640", 200_000, |_, _, color| color == [0, 0, 255]);
    window.act("key s");
    wait_until("it has saved", || folder.list("saved") == ["mine.png"]);
    assert_eq!(folder.image("saved/mine.png").get_pixel(199, 199).0, [0, 0, 255]);
    window.act("mousemove 200 200 mousedown 1");
    wait_until("the press is in the take", || window.take().contains("press ="));
    window.quit();
    assert!(!folder.text("said").contains("limit"));
}

#[test]
fn on_the_full_screen_a_sketch_has_the_screens_shape_and_no_panel() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "tangle --fullscreen -p palette=ink", 1.0);
    assert!(window.take().contains("size = [1900, 1400]"));
    window.wait_to_see("paper in the far corner", "1900x1400", 100, |x, y, [red, ..]| {
        x >= 1890 && y >= 1390 && red > 230
    });
    window.quit();
}
