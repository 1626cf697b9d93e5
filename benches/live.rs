//! How soon a knob shows, and what an hour of turning costs: `cargo bench --bench live [-- KNOBS]`.

#[path = "../sketches/main.rs"]
#[expect(dead_code, reason = "only its book is wanted")]
mod sketches;

use std::path::Path;
use std::time::Instant;

use wanderbook::Result;
use wanderbook::internals::LiveBench;

const MINUTE: u64 = 3600;
const CONTROLLER: u8 = 0xb0;
/// A MIDI cable carries about this many messages in a frame.
const MESSAGES_A_FRAME: u64 = 17;
/// The first is on `cc 21`, the next on `cc 22`, and so on.
const MAPPED: [(&str, &str); 4] =
    [("step", "1..9"), ("turns", "0.2..2"), ("weight", "0.5..2"), ("opacity", "0.1..0.5")];

fn start(folder: &Path) -> Result<LiveBench> {
    let mut run = sketches::book().open("flight")?;
    run.restart(1)?;
    for (number, (name, ends)) in (21..).zip(MAPPED) {
        run.set_motion(name, &format!("cc {number} {ends}"))?;
    }
    LiveBench::new(&run, 1080, folder)
}

/// How many frames it takes until the picture differs from that of a twin whose knob is left alone.
fn frames_until_seen(folder: &Path) -> Result<Option<u64>> {
    let (mut turned, mut twin) = (start(folder)?, start(folder)?);
    for _ in 0..60 {
        assert!(turned.frame() == twin.frame(), "the two must be alike until the knob is turned");
    }
    turned.midi(&[CONTROLLER, 21, 127]);
    Ok((1..60).find(|_| turned.frame() != twin.frame()))
}

/// Returns the milliseconds that a frame took, in the mean and at the 99th percentile.
fn turn_for_a_minute(bench: &mut LiveBench, knobs: u64) -> [f64; 2] {
    let mut times = Vec::new();
    for frame in 0..MINUTE {
        let began = Instant::now();
        for message in 0..MESSAGES_A_FRAME {
            let knob = message % knobs;
            bench.midi(&[CONTROLLER, 21 + knob as u8, ((frame + 40 * knob) % 254).abs_diff(127) as u8]);
        }
        bench.frame();
        times.push(1e3 * began.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    [times.iter().sum::<f64>() / times.len() as f64, times[times.len() * 99 / 100]]
}

fn main() -> Result<()> {
    let knobs = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(2).clamp(1, MAPPED.len() as u64);
    let folder = tempfile::tempdir()?;
    match frames_until_seen(folder.path())? {
        Some(frames) => println!("a knob shows in frame {frames} after it is turned"),
        None => println!("a knob does not show"),
    }
    let mut bench = start(folder.path())?;
    println!("{knobs} knobs\n| Minute | Mean ms | 99th percentile | The take, MB |\n|---|---|---|---|");
    for minute in 1..=60 {
        let [mean, worst] = turn_for_a_minute(&mut bench, knobs);
        if minute == 1 || minute % 10 == 0 {
            let megabytes = bench.take_file().metadata()?.len() as f64 / 1e6;
            println!("| {minute} | {mean:.2} | {worst:.2} | {megabytes:.1} |");
        }
    }
    Ok(())
}
