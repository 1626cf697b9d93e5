//! The real window, on a virtual display, driven by xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::support::*;

/// Two software-rendered windows at once would starve each other.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

struct Window<'a> {
    folder: &'a Folder,
    display: String,
    server: Child,
    program: Child,
    id: String,
    _turn: MutexGuard<'static, ()>,
}

impl<'a> Window<'a> {
    /// Runs with `--take take.toml`, and returns once the sketch is playing.
    fn open(folder: &'a Folder, arguments: &str, scale: f64) -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = folder
            .command("Xvfb", "-displayfd 1 -screen 0 1900x1400x24")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let display = format!(":{}", BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let mut command = folder.command(PROGRAM, &format!("run {arguments} --take take.toml --out saved"));
        command
            .env("DISPLAY", &display)
            .env("WINIT_X11_SCALE_FACTOR", scale.to_string())
            .env("ALSA_CONFIG_PATH", folder.path("alsa.conf"));
        let program =
            command.stdout(Stdio::null()).stderr(std::fs::File::create(folder.path("said")).unwrap()).spawn().unwrap();
        let mut window = Self { folder, display, server, program, id: String::new(), _turn: turn };
        wait_until("the sketch plays", || window.take().contains("frame = 60"));
        window.id = window.xdotool("search --name ^wanderbook:");
        window.xdotool(&format!("windowmove {0} 0 0 windowfocus {0}", window.id));
        window
    }

    fn take(&self) -> String {
        std::fs::read_to_string(self.folder.path("take.toml")).unwrap_or_default()
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = self.folder.command("xdotool", arguments).env("DISPLAY", &self.display).output().unwrap();
        String::from_utf8(succeeded(output)).unwrap().trim().into()
    }

    /// Does one thing at a time, at about a person's pace.
    fn act(&self, steps: &str) {
        for step in steps.split(", ") {
            self.xdotool(step);
            std::thread::sleep(Duration::from_millis(400));
        }
    }

    fn screenshot(&self, size: &str) -> image::RgbImage {
        self.folder.tool(
            "ffmpeg",
            &format!("-y -f x11grab -draw_mouse 0 -video_size {size} -i {} -frames:v 1 screen.png", self.display),
        );
        self.folder.image("screen.png")
    }

    fn quit(&mut self) {
        self.xdotool("key q");
        wait_until("it has quit", || self.program.try_wait().unwrap().is_some());
        assert!(self.program.wait().unwrap().success(), "{}", self.folder.text("said"));
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        for child in [&mut self.program, &mut self.server] {
            child.kill().and_then(|()| child.wait()).ok();
        }
    }
}

#[test]
fn what_was_done_in_the_window_can_be_had_again() {
    let folder = Folder::new();
    let mut window = Window::open(&folder, "snake --seed 1 --size 900x640", 1.0);
    assert_eq!(window.xdotool(&format!("getwindowname {}", window.id)), "wanderbook: snake");
    window.act("mousemove 200 200 click 1");
    wait_until("the click is in the take", || window.take().contains("release"));
    // The first slider, dragged off the panel and let go over the canvas.
    window.act("mousemove 740 208, mousedown 1, mousemove 300 208, mousemove 790 208, mouseup 1");
    wait_until("the slider is in the take", || window.take().contains("set = { speed"));
    // The seed's field, where R must not restart nor Q quit.
    window.act("mousemove 710 86 click 1, type rq, key Escape, key v");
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
    wait_until("it has quit", || window.program.try_wait().unwrap().is_some());
}

#[test]
fn live_sound_reaches_the_device() {
    let folder = Folder::new();
    // A null device takes samples as fast as they come, so a reader that stops at the first sound stands behind it.
    let listen = "|tr -d '\\\\000' | (head -c 4000 > heard; cat > /dev/null)";
    folder.write(
        "alsa.conf",
        format!("pcm.!default {{ type file slave.pcm {{ type null }} file \"{listen}\" format raw }}"),
    );
    let mut window = Window::open(&folder, "snake --seed 1 --size 400x300", 1.0);
    wait_until("something is heard", || folder.path("heard").metadata().is_ok_and(|heard| heard.len() == 4000));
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
