//! The sketches that are plain nannou programs, in their real windows.

use crate::screen::*;
use crate::support::*;

const SIZE: &str = "760x760";

fn start<'a>(folder: &'a Folder, name: &str) -> Window<'a> {
    add_sound_card(folder);
    let mut window = Window::start(folder, &mut folder.command(&example(&format!("nannou_{name}")), ""));
    window.find(&format!("^nannou.{name}$"));
    window
}

fn records(window: &Window, folder: &Folder, into: &str) {
    window.act("key v");
    wait_until("it records", || folder.list(into).len() > 5);
    window.act("key v");
    let [first, later] = ["000001", "000004"].map(|number| folder.image(&format!("{into}/{number}.png")));
    assert!(
        first.dimensions() == (760, 760) && first.pixels().any(|pixel| pixel.0 != [14, 17, 32]) && later.width() == 760
    );
}

#[test]
fn the_snake_sounds_obeys_its_sliders_eats_and_records() {
    let folder = Folder::new();
    let window = start(&folder, "snake");
    wait_to_hear(&folder);
    window.wait_to_see("its head", SIZE, 300, |_, _, pixel| pixel == [230, 255, 240]);
    // With `speed` at nothing, the apple stays where it falls: in the top left cell.
    window.act("mousemove 17 21, click 1, mousemove 70 70, click 1");
    let is_apple = |x: u32, y: u32, pixel| x.abs_diff(74) < 12 && y.abs_diff(74) < 12 && pixel == [255, 107, 107];
    window.wait_to_see("the apple", SIZE, 200, is_apple);
    window.act("mousemove 114 21, click 1");
    wait_until("it is eaten", || {
        !window.screenshot(SIZE).enumerate_pixels().any(|(x, y, pixel)| is_apple(x, y, pixel.0))
    });
    records(&window, &folder, "frames/snake-1");
}

#[test]
fn the_chance_walkers_sound_take_their_hue_from_the_sliders_and_record() {
    let folder = Folder::new();
    let window = start(&folder, "chance");
    wait_to_hear(&folder);
    window.wait_to_see("the walkers", SIZE, 300, |_, y, pixel| y > 100 && pixel[1] > 100);
    // Always right, which is red, from the bottom left.
    window.act("mousemove 99 21, click 1, mousemove 100 680, click 1");
    window.wait_to_see("a red streak", SIZE, 300, |x, y, [red, green, _]| {
        x > 200 && y.abs_diff(680) < 20 && red > 200 && green < 130
    });
    records(&window, &folder, "frames/chance-1");
}

#[test]
fn the_bridge_shows_both_layers_and_passes_clicks_on() {
    let folder = Folder::new();
    let window = start(&folder, "bridge");
    window.wait_to_see("the stage", "720x720", 100, |_, _, pixel| pixel == [0xff, 0x6b, 0x6b]);
    window.act("mousemove 120 120, click 1");
    window.wait_to_see("dots on the paper", "720x720", 100, |x, y, [red, _, blue]| {
        x.abs_diff(120) < 25 && y.abs_diff(120) < 25 && blue > 170 && red < 230
    });
}
