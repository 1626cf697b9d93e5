//! Writes the built-in samples to `sounds/`: `cargo run --release --example make_sounds`.
//!
//! Each is a few decaying sine waves over middle C. ffmpeg packs it as FLAC, which is a fifth as much for a browser to fetch.

use std::f64::consts::TAU;
use std::io;
use std::process::Command;

const RATE: u32 = 32_000;
const MIDDLE_C: f64 = 261.625_565;

struct Recipe {
    name: &'static str,
    seconds: f64,
    attack: f64,
    /// Each partial's multiple of the pitch, its level, and the seconds in which it falls to 1/e.
    partials: &'static [(f64, f64, f64)],
}

const RECIPES: [Recipe; 4] = [
    Recipe {
        name: "pluck",
        seconds: 1.0,
        attack: 0.004,
        partials: &[(1.0, 1.0, 0.28), (2.0, 0.32, 0.14), (3.0, 0.12, 0.08), (4.0, 0.05, 0.05)],
    },
    Recipe {
        name: "bell",
        seconds: 1.6,
        attack: 0.003,
        partials: &[(1.0, 1.0, 0.55), (2.0, 0.25, 0.4), (3.01, 0.16, 0.25), (5.98, 0.05, 0.12)],
    },
    Recipe {
        name: "wood",
        seconds: 0.5,
        attack: 0.002,
        partials: &[(1.0, 1.0, 0.11), (4.0, 0.22, 0.03), (9.8, 0.04, 0.01)],
    },
    Recipe {
        name: "breath",
        seconds: 1.4,
        attack: 0.09,
        partials: &[(1.0, 1.0, 0.5), (2.0, 0.14, 0.5), (3.0, 0.06, 0.3)],
    },
];

impl Recipe {
    fn at(&self, time: f64) -> f64 {
        let partial = |&(multiple, level, decay): &(f64, f64, f64)| {
            level * libm::exp(-time / decay) * libm::sin(TAU * MIDDLE_C * multiple * time)
        };
        let envelope = (1.0 - libm::exp(-time / self.attack)) * (4.0 * (1.0 - time / self.seconds)).min(1.0);
        0.6 * envelope * self.partials.iter().map(partial).sum::<f64>()
    }
}

fn main() -> io::Result<()> {
    for recipe in &RECIPES {
        let samples = (0..(recipe.seconds * f64::from(RATE)) as u32)
            .map(|sample| (recipe.at(f64::from(sample) / f64::from(RATE)) * f64::from(i16::MAX)).round() as i16);
        let raw = tempfile::NamedTempFile::new()?;
        std::fs::write(&raw, samples.flat_map(i16::to_le_bytes).collect::<Vec<u8>>())?;
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.args(format!("-v error -y -f s16le -ar {RATE} -i").split(' ')).arg(raw.path());
        ffmpeg.args("-compression_level 12 -metadata_header_padding 0 -bitexact".split(' '));
        if !ffmpeg.arg(format!("sounds/{}.flac", recipe.name)).status()?.success() {
            return Err(io::Error::other("ffmpeg failed"));
        }
    }
    Ok(())
}
