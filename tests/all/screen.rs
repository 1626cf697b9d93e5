//! A real window on a virtual display, driven by xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use image::RgbImage;

use crate::support::*;

/// Two software-rendered windows at once would starve each other.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub struct Window<'a> {
    folder: &'a Folder,
    display: String,
    server: Child,
    pub program: Child,
    pub id: String,
    _turn: MutexGuard<'static, ()>,
}

impl<'a> Window<'a> {
    /// Runs with `--take take.toml`, and returns once the sketch is playing.
    pub fn open(folder: &'a Folder, arguments: &str, scale: f64) -> Self {
        let mut command = folder.command(PROGRAM, &format!("run {arguments} --take take.toml --out saved"));
        command.env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        Self::start(folder, &mut command).playing()
    }

    /// Its messages go to the file `said`, and its results to `printed`.
    pub fn start(folder: &'a Folder, command: &mut Command) -> Self {
        let turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = folder
            .command("Xvfb", "-displayfd 1 -noreset -screen 0 1900x1400x24")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let display = format!(":{}", BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let [printed, said] = ["printed", "said"].map(|name| std::fs::File::create(folder.path(name)).unwrap());
        command.env("DISPLAY", &display).env("ALSA_CONFIG_PATH", folder.path("alsa.conf"));
        let program = command.stdout(printed).stderr(said).spawn().unwrap();
        Self { folder, display, server, program, id: String::new(), _turn: turn }
    }

    pub fn playing(mut self) -> Self {
        wait_until("the sketch plays", || self.take().contains("frame = 60"));
        self.find("^wanderbook:");
        self
    }

    /// Waits for a window with this title, and brings it to the top left.
    pub fn find(&mut self, title: &str) {
        let search = format!("search --onlyvisible --name {title}");
        wait_until(&search, || self.tool("xdotool", &search).status.success());
        self.id = self.xdotool(&search);
        self.xdotool(&format!("windowmove {0} 0 0 windowfocus {0}", self.id));
    }

    pub fn take(&self) -> String {
        std::fs::read_to_string(self.folder.path("take.toml")).unwrap_or_default()
    }

    fn tool(&self, program: &str, arguments: &str) -> std::process::Output {
        self.folder.command(program, arguments).env("DISPLAY", &self.display).output().unwrap()
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        String::from_utf8(succeeded(self.tool("xdotool", arguments))).unwrap().trim().into()
    }

    /// Does one thing at a time, at about a person's pace.
    pub fn act(&self, steps: &str) {
        for step in steps.split(", ") {
            self.xdotool(step);
            std::thread::sleep(Duration::from_millis(400));
        }
    }

    pub fn screenshot(&self, size: &str) -> RgbImage {
        let grab = format!("-y -f x11grab -draw_mouse 0 -video_size {size} -i {} -frames:v 1 screen.png", self.display);
        self.folder.tool("ffmpeg", &grab);
        self.folder.image("screen.png")
    }

    /// Waits until at least `count` pixels are `wanted`.
    #[track_caller]
    pub fn wait_to_see(&self, what: &str, size: &str, count: usize, wanted: impl Fn(u32, u32, [u8; 3]) -> bool) {
        wait_until(what, || {
            self.screenshot(size).enumerate_pixels().filter(|&(x, y, pixel)| wanted(x, y, pixel.0)).count() >= count
        });
    }

    pub fn wait(&mut self) -> ExitStatus {
        wait_until("it has quit", || self.program.try_wait().unwrap().is_some());
        self.program.wait().unwrap()
    }

    pub fn quit(&mut self) {
        // With no window manager, focus given to a window that has only just appeared may not hold.
        self.act(&format!("windowfocus {}", self.id));
        self.xdotool("key q");
        assert!(self.wait().success(), "{}", self.folder.text("said"));
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        for child in [&mut self.program, &mut self.server] {
            child.kill().and_then(|()| child.wait()).ok();
        }
    }
}

/// Gives programs a sound card, which writes the first 4,000 bytes that are not silence to the file `heard`.
pub fn add_sound_card(folder: &Folder) {
    // A null device takes samples as fast as they come, so a reader that stops at the first sound stands behind it.
    let listen = "|tr -d '\\\\000' | (head -c 4000 > heard; cat > /dev/null)";
    folder.write(
        "alsa.conf",
        format!("pcm.!default {{ type file slave.pcm {{ type null }} file \"{listen}\" format raw }}"),
    );
}

pub fn wait_to_hear(folder: &Folder) {
    wait_until("something is heard", || folder.path("heard").metadata().is_ok_and(|heard| heard.len() == 4000));
}
