//! A scratch folder in which to run the program.

use std::collections::HashSet;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use image::RgbImage;
use image::codecs::png::PngEncoder;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_wanderbook");

/// One of the package's examples, which `cargo test` builds.
pub fn example(name: &str) -> String {
    PathBuf::from(PROGRAM).with_file_name("examples").join(name).to_str().unwrap().into()
}

pub type Xy = (i32, i32);

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// A picture's own `save` would have an encoder compiled for every format.
    pub fn png(&self, name: &str) -> PngEncoder<std::fs::File> {
        PngEncoder::new(std::fs::File::create(self.path(name)).unwrap())
    }

    /// A shell script. Another process writes it, so that no thread of ours can be holding it open when it runs.
    pub fn script(&self, name: &str, body: &str) {
        let write = "printf '#!/bin/sh\\n%s\\n' \"$1\" > \"$0\" && chmod +x \"$0\"";
        succeeded(self.command("sh", "-c").args([write, name, body]).output().unwrap());
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn image(&self, name: &str) -> RgbImage {
        image::load_from_memory(&self.bytes(name)).unwrap().into_rgb8()
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("XDG_DATA_HOME", self.path("data")).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, arguments: &str) -> String {
        String::from_utf8(self.tool(PROGRAM, arguments)).unwrap()
    }

    /// What a command that must succeed says beside its results.
    #[track_caller]
    pub fn remarks(&self, arguments: &str) -> String {
        let output = self.command(PROGRAM, arguments).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr).into();
        succeeded(output);
        said
    }

    /// What another program prints.
    pub fn said_by(&self, program: &str, arguments: &str) -> String {
        String::from_utf8(self.tool(program, arguments)).unwrap()
    }

    pub fn tool(&self, program: &str, arguments: &str) -> Vec<u8> {
        succeeded(self.command(program, arguments).output().unwrap_or_else(|error| panic!("{program}: {error}")))
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, status: i32, because: &str) {
        refused(&self.command(PROGRAM, arguments).output().unwrap(), status, because);
    }

    pub fn json_lines(&self, name: &str) -> Vec<Value> {
        self.text(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// `source` may be followed by flags.
    pub fn trace(&self, source: &str) -> Vec<Value> {
        self.run(&format!("render {source} -o trace.jsonl --force"));
        self.json_lines("trace.jsonl")
    }

    pub fn trace_of(&self, take: &str) -> Vec<Value> {
        self.write("typed.toml", take);
        self.trace("typed.toml")
    }

    pub fn picture(&self, source: &str) -> RgbImage {
        self.run(&format!("render {source} -o picture.png --force"));
        self.image("picture.png")
    }
}

#[track_caller]
pub fn succeeded(output: Output) -> Vec<u8> {
    assert!(output.status.success(), "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[track_caller]
pub fn refused(output: &Output, status: i32, because: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(status) && said.contains(because),
        "{}, wanted `{because}` in: {said}",
        output.status
    );
}

pub fn event(frame: u64, body: &str) -> String {
    format!("[[event]]\nframe = {frame}\n{body}\n")
}

pub fn cells(list: &Value) -> Vec<Xy> {
    serde_json::from_value(list.clone()).unwrap()
}

pub fn around((x, y): Xy) -> [Xy; 4] {
    [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]
}

/// The mean and the largest difference, in levels.
pub fn difference(one: &RgbImage, other: &RgbImage) -> (f64, u8) {
    assert_eq!(one.dimensions(), other.dimensions());
    let levels = || one.iter().zip(other.iter()).map(|(a, b)| a.abs_diff(*b));
    (levels().map(f64::from).sum::<f64>() / one.len() as f64, levels().max().unwrap())
}

/// Shrunk by averaging, which hides how edges are smoothed and keeps how much ink is where.
pub fn shrunk(image: &RgbImage, width: u32) -> RgbImage {
    image::imageops::thumbnail(image, width, width * image.height() / image.width())
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 64, ..Config::default() }
}

/// The limit is only there so that a failure ends.
#[track_caller]
pub fn wait_until(what: &str, mut happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(40));
    }
}

/// `start`, and all that can be walked to from it.
pub fn flood(start: Xy, is_open: impl Fn(Xy) -> bool) -> HashSet<Xy> {
    let (mut reached, mut waiting) = (HashSet::from([start]), vec![start]);
    while let Some(here) = waiting.pop() {
        waiting.extend(around(here).into_iter().filter(|&next| is_open(next) && reached.insert(next)));
    }
    reached
}

pub type Place = (f64, f64);

/// The distance between two straight pieces, found without the product's own geometry.
pub fn gap(one: [Place; 2], other: [Place; 2]) -> f64 {
    let to_piece = |(x, y): Place, [(ax, ay), (bx, by)]: [Place; 2]| {
        let share =
            (((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax).powi(2) + (by - ay).powi(2))).clamp(0.0, 1.0);
        f64::hypot(x - ax - share * (bx - ax), y - ay - share * (by - ay))
    };
    let ([(px, py), (qx, qy)], [(rx, ry), (sx, sy)]) = (one, other);
    let determinant = (qx - px) * (sy - ry) - (qy - py) * (sx - rx);
    let shares = [(rx - px) * (sy - ry) - (ry - py) * (sx - rx), (rx - px) * (qy - py) - (ry - py) * (qx - px)];
    if determinant.abs() > 1e-9 && shares.iter().all(|share| (0.0..=1.0).contains(&(share / determinant))) {
        return 0.0;
    }
    [to_piece(one[0], other), to_piece(one[1], other), to_piece(other[0], one), to_piece(other[1], one)]
        .into_iter()
        .fold(f64::MAX, f64::min)
}

impl Folder {
    /// What `list --json` says of each sketch.
    pub fn sketches(&self) -> Vec<Value> {
        serde_json::from_str(&self.run("list --json")).unwrap()
    }
}

#[cfg(unix)]
pub fn press_ctrl_c(child: &std::process::Child) {
    succeeded(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).output().unwrap());
}

#[cfg(unix)]
pub fn interrupted(child: std::process::Child) -> Output {
    press_ctrl_c(&child);
    child.wait_with_output().unwrap()
}
