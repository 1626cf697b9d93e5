//! What a frame costs in our code, on one core: `cargo bench --bench frames [-- --hour | SKETCH]`.

#[path = "../sketches/main.rs"]
#[expect(dead_code, reason = "only its book is wanted")]
mod sketches;

use std::time::Instant;

use wanderbook::Result;
use wanderbook::internals::Rig;

const MINUTE: u64 = 3600;

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    1e3 * start.elapsed().as_secs_f64()
}

fn per_frame(rig: &mut Rig, frames: u32) -> f64 {
    milliseconds(|| (0..frames).for_each(|_| rig.frame())) / f64::from(frames)
}

/// Where the system says.
fn megabytes_resident() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<u64>().ok()? / 1024)
}

fn main() -> Result<()> {
    let (book, hour) = (sketches::book(), std::env::args().any(|argument| argument == "--hour"));
    if let Some(sketch) = std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        println!("{:.2} ms", per_frame(&mut Rig::new(&book, &sketch, "", 1080)?, 2400));
        return Ok(());
    }
    println!(
        "| Sketch | A frame, at first | Slowest seek in ten minutes | A frame, after an hour | MB at ten minutes, and an hour |\n|---|---|---|---|---|"
    );
    for sketch in ["snake", "chance", "game", "evolve", "worm", "fill", "tangle", "flight"] {
        let mut rig = Rig::new(&book, sketch, "", 1080)?;
        print!("| `{sketch}` | {:.1} ms |", per_frame(&mut rig, 480));
        if hour {
            rig.seek(10 * MINUTE);
            let slowest = (1..20).rev().map(|part| milliseconds(|| rig.seek(part * 1889))).fold(0.0, f64::max);
            let before = megabytes_resident().unwrap_or(0);
            rig.seek(60 * MINUTE);
            print!(
                " {slowest:.0} ms | {:.1} ms | {before}, {} |",
                per_frame(&mut rig, 480),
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
            Rig::new(&book, sketch, params, side).map(|mut rig| per_frame(&mut rig, frames) * f64::from(frames))
        });
        println!("ten times the {what} in `{sketch}`: {:.1} times the time", more? / less?);
    }
    Ok(())
}
