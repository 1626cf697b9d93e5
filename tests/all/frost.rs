use wanderbook::walk::Cluster;
use wanderbook::{Bounds, Random, point};

use crate::support::*;

/// Its radius of gyration grows as its number of particles to the power of one over the dimension.
#[test]
fn its_fractal_dimension_is_near_1_71() {
    let folder = Folder::new();
    let dimension = |seed: u32| {
        let trace = folder.trace(&format!("frost --seed {seed} -p particles=50000 -p seconds=1 --frames 50"));
        let logarithms =
            trace[1..].iter().map(|frame| ["gyration", "particles"].map(|key| frame[key].as_f64().unwrap().ln()));
        let mean = |of: fn([f64; 2]) -> f64| logarithms.clone().map(of).sum::<f64>() / 49.0;
        let (x, y) = (mean(|[x, _]| x), mean(|[_, y]| y));
        (mean(|[x, y]| x * y) - x * y) / (mean(|[x, _]| x * x) - x * x)
    };
    let mean = (1..=6).map(dimension).sum::<f64>() / 6.0;
    assert!((mean - 1.71).abs() < 0.04, "{mean}");
}

#[test]
fn no_walker_jumps_over_a_particle() {
    let (mut cluster, mut random) =
        (Cluster::new(Bounds::around(point(0.0, 0.0), point(160.0, 60.0)), 1.0), Random::new(1));
    cluster.plant(point(50.0, 0.0));
    for _ in 0..2500 {
        cluster.walk_from(cluster.far_place(&mut random), &mut random);
    }
    let places: Vec<_> = cluster.particles().iter().map(|particle| particle.at).collect();
    let nearest = (1..places.len())
        .flat_map(|one| places[..one].iter().map(|other| other.distance(places[one])).collect::<Vec<_>>());
    assert!(places.len() > 600 && nearest.fold(f64::MAX, f64::min) > 0.89);
}

#[test]
fn it_grows_from_clicks_and_plots_as_long_strokes() {
    let folder = Folder::new();
    let start = "format = 2\nsketch = 'frost'\nseed = 1\nframes = 90\nparams = { start = 'clicks', particles = 3000, seconds = 1 }\n";
    let trace = folder.trace_of(&format!("{start}{}", event(20, "press = [0.5, 0.5]")));
    assert!(trace[19]["particles"] == 0 && trace[89]["particles"].as_u64().unwrap() > 2800);
    folder.run("render typed.toml --plot -o a.svg");
    assert!(folder.text("a.svg").matches("<polyline").count() < 1000);
    assert!(std::fs::read_to_string("sketches/frost.rs").unwrap().lines().count() < 150);
}
