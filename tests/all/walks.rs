//! `tangle` and `flight`.

use std::collections::HashSet;

use proptest::prelude::*;
use wanderbook::math::Noise;
use wanderbook::walk::{Bias, Lattice, Pattern, Site, Tangle, gaussian_step, levy_step, trapping_lengths};
use wanderbook::{Bounds, Choice, Point, Random, point};

use crate::still_exports::layers;
use crate::support::*;

fn lattice(pattern: Pattern, side: f64) -> Lattice {
    Lattice::new(pattern, Bounds::around(Point::default(), point(side, side)), 1.0)
}

fn count_walks(lattice: &Lattice, path: &mut Vec<Site>, counts: &mut [u64; 8]) {
    for next in lattice.neighbours(path[path.len() - 1]) {
        if path.len() <= 8 && !path.contains(&next) {
            counts[path.len() - 1] += 1;
            path.push(next);
            count_walks(lattice, path, counts);
            path.pop();
        }
    }
}

#[test]
fn the_lattices_have_the_known_numbers_of_walks() {
    for (pattern, known) in [
        (Pattern::Square, [4, 12, 36, 100, 284, 780, 2172, 5916]),
        (Pattern::Triangular, [6, 30, 138, 618, 2730, 11946, 51882, 224_130]),
        (Pattern::Honeycomb, [3, 6, 12, 24, 48, 90, 174, 336]),
    ] {
        let (lattice, mut counts) = (lattice(pattern, 20.0), [0; 8]);
        count_walks(&lattice, &mut vec![lattice.nearest(Point::default()).unwrap()], &mut counts);
        assert_eq!(counts, known);
    }
}

#[test]
fn lone_walks_are_trapped_when_theory_says() {
    for (pattern, known) in [(Pattern::Square, 70.76), (Pattern::Triangular, 77.15), (Pattern::Honeycomb, 71.13)] {
        let lengths: Vec<usize> = trapping_lengths(pattern, &mut Random::new(1)).take(50_000).collect();
        let mean = lengths.iter().sum::<usize>() as f64 / 5e4;
        assert!((mean - known).abs() < 1.0, "{pattern:?}: {mean}");
        for (steps, chance) in [(6, 0.0), (7, 2.0 / 729.0), (8, 5.0 / 2187.0), (9, 31.0 / 6561.0_f64)]
            .into_iter()
            .filter(|_| pattern == Pattern::Square)
        {
            let seen = lengths.iter().filter(|&&length| length == steps).count() as f64;
            assert!((seen - 5e4 * chance).abs() <= 4.0 * (5e4 * chance).sqrt(), "{seen} after {steps}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn foresight_always_enters_the_largest_region(pattern in prop::sample::select(Pattern::ALL), seed: u64) {
        let mut random = Random::new(seed);
        let mut tangle = Tangle::new(lattice(pattern, 12.0), &mut random);
        let (mut path, mut next) = (Vec::new(), tangle.any_free_site());
        while let Some(site) = next {
            tangle.take(site);
            path.push(site);
            let room = |start: Site| {
                let (mut reached, mut waiting) = (HashSet::from([start]), vec![start]);
                while let Some(here) = waiting.pop() {
                    waiting.extend(tangle.free_neighbours(here).filter(|&next| reached.insert(next)));
                }
                reached.len()
            };
            next = tangle.choose(&path, Bias::default().foresee(true), &mut random);
            prop_assert_eq!(next.map(room), tangle.free_neighbours(site).map(room).max());
        }
    }
}

#[test]
fn the_page_fills_unless_the_walkers_stop_and_no_two_paths_meet() {
    let folder = Folder::new();
    for (lattice, trapped) in
        [("square", "respawn"), ("honeycomb", "backtrack"), ("triangular", "foresee"), ("square", "stop")]
    {
        let source = format!(
            "tangle --seed 1 -p lattice={lattice} -p trapped={trapped} -p spacing=30 -p walkers=4 -p speed=600"
        );
        let last = folder.trace(&format!("{source} --plot -o plot.svg")).pop().unwrap();
        assert_eq!((last["free"] == 0, &last["walking"]), (trapped != "stop", &0.into()));
        let (lines, mut seen) = (layers(&folder.text("plot.svg")).remove(0), HashSet::new());
        assert!(
            trapped == "backtrack" || lines.iter().flatten().all(|at| seen.insert(format!("{at:.1?}"))),
            "{source}"
        );
    }
}

#[test]
fn gaussian_steps_follow_the_bell_curve() {
    let mut random = Random::new(1);
    let steps: Vec<Point> = (0..400_000).map(|_| gaussian_step(&mut random) * 2_f64.sqrt()).collect();
    for (limit, known) in [(-2.0, 0.022_75), (-1.0, 0.158_66), (0.0, 0.5), (0.5, 0.691_46), (3.0, 0.998_65)] {
        let share = |part: fn(&Point) -> f64| steps.iter().filter(|step| part(step) < limit).count() as f64 / 4e5;
        assert!(
            [share(|step| step.x), share(|step| step.y), share(|step| (step.x + step.y) / 2_f64.sqrt())]
                .iter()
                .all(|share| (share - known).abs() < 0.003)
        );
    }
}

#[test]
fn levy_steps_have_a_power_law_tail_in_every_direction() {
    for alpha in [0.8, 1.5] {
        let mut random = Random::new(1);
        let steps: Vec<Point> = (0..1_000_000).map(|_| levy_step(alpha, &mut random)).collect();
        for length in [2.0_f64, 10.0, 100.0, 1000.0] {
            let (seen, expected) =
                (steps.iter().filter(|step| step.length() > length).count() as f64, 1e6 * length.powf(-alpha));
            assert!((seen - expected).abs() < 4.0 * expected.sqrt(), "{seen} over {length}");
        }
        assert!(steps.iter().filter(|step| step.x > 0.0 && step.y < 0.0).count().abs_diff(250_000) < 2000);
    }
}

#[test]
fn noise_is_smooth_and_the_pointer_attracts() {
    let noise = Noise::new(&mut Random::new(1));
    let heights: Vec<f64> = (-9000..9000).map(|at| noise.at(point(0.01, 0.004) * at.into())).collect();
    assert!(
        heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.03)
            && heights.iter().any(|height| height.abs() > 0.4)
    );

    let take = format!(
        "sketch = 'flight'\nseed = 1\nframes = 500\n[params]\nwalk = 'gaussian'\nlife = 0\nattraction = 1\n{}",
        event(0, "pointer = [0.25, 0.75]")
    );
    let at: Place = serde_json::from_value(Folder::new().trace_of(&take)[499]["at"].clone()).unwrap();
    assert!(f64::hypot(at.0 - 270.0, at.1 - 810.0) < 20.0, "{at:?}");
}
