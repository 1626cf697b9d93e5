//! What a frame costs in our code: `cargo bench --bench frames [-- --hour | SKETCH]`.

#[path = "../sketches/main.rs"]
#[expect(dead_code, reason = "only its book is wanted")]
mod sketches;

use std::time::Instant;

use wanderbook::Result;
use wanderbook::internals::FrameBench;

const MINUTE: u64 = 3600;

fn milliseconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let start = Instant::now();
    work().map(|()| 1e3 * start.elapsed().as_secs_f64())
}

/// A sketch at seed 1. `params` are as after `-p`, with spaces between.
fn start(sketch: &str, params: &str, side: u32) -> Result<FrameBench> {
    let mut run = sketches::book().open(sketch)?;
    run.restart(1)?;
    params
        .split_whitespace()
        .filter_map(|param| param.split_once('='))
        .try_for_each(|(name, value)| run.set(name, value))?;
    FrameBench::new(&run, side)
}

fn per_frame(bench: &mut FrameBench, frames: u32) -> Result<f64> {
    Ok(milliseconds(|| (0..frames).try_for_each(|_| bench.frame()))? / f64::from(frames))
}

/// Where the system says.
fn megabytes_resident() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}

fn main() -> Result<()> {
    let hour = std::env::args().any(|argument| argument == "--hour");
    if let Some(sketch) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        println!("{:.2} ms", per_frame(&mut start(&sketch, "", 1080)?, 2400)?);
        return Ok(());
    }
    println!(
        "| Sketch | A frame, at first | Slowest seek in ten minutes | A frame, after an hour | MB at ten minutes, and an hour |\n|---|---|---|---|---|"
    );
    for sketch in ["snake", "chance", "game", "evolve", "worm", "fill", "tangle", "flight", "frost"] {
        let mut bench = start(sketch, "", 1080)?;
        print!("| `{sketch}` | {:.1} ms |", per_frame(&mut bench, 480)?);
        if hour {
            bench.seek(10 * MINUTE)?;
            let slowest = (1..20).rev().try_fold(0.0, |slowest, part| {
                milliseconds(|| bench.seek(part * 1889)).map(|time| time.max(slowest))
            })?;
            let before = megabytes_resident().unwrap_or(0);
            bench.seek(60 * MINUTE)?;
            print!(
                " {slowest:.0} ms | {:.1} ms | {before}, {} |",
                per_frame(&mut bench, 480)?,
                megabytes_resident().unwrap_or(0)
            );
        }
        println!();
    }
    let tenfold = [
        ("walkers", "chance", [("walkers=10000", 1080, 120), ("walkers=100000", 1080, 120)]),
        ("frames", "chance", [("", 1080, 2000), ("", 1080, 20_000)]),
        ("cells", "snake", [("cols=320 rows=320", 1080, 300), ("cols=1012 rows=1012", 1080, 300)]),
        ("pixels", "flight", [("", 1080, 120), ("", 3415, 120)]),
    ];
    for (what, sketch, runs) in tenfold {
        let [less, more] = runs.map(|(params, side, frames)| {
            start(sketch, params, side).and_then(|mut bench| Ok(per_frame(&mut bench, frames)? * f64::from(frames)))
        });
        println!("ten times the {what} in `{sketch}`: {:.1} times the time", more? / less?);
    }
    Ok(())
}
