use serde_json::Value;
use wanderbook::Random;
use wanderbook::internals::level::Level;

use crate::support::*;

const HOOK: &str = "format = 1\nsize = [30, 20]\nstart = [3, 3]\nobstacles = [
    [[8, 6], [20, 6], [20, 15], [8, 15], [8, 13], [18, 13], [18, 8], [8, 8]],
    [[19, 9], [26, 10], [19, 12]],
    [[24, -3], [33, -3], [33, 4]],
]\n";

fn points(list: &Value) -> Vec<Place> {
    serde_json::from_value(list.clone()).unwrap()
}

fn walls(level: &str) -> Vec<[Place; 2]> {
    let level: Value = toml::from_str(level).unwrap();
    let (width, height): Place = serde_json::from_value(level["size"].clone()).unwrap();
    let border = vec![(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
    let polygons = level["obstacles"].as_array().unwrap().iter().map(points).chain([border]);
    polygons
        .flat_map(|corners| (0..corners.len()).map(move |at| [corners[at], corners[(at + 1) % corners.len()]]))
        .collect()
}

/// Checks every step of a trace that was made at one step a frame.
fn assert_no_contact(trace: &[Value], walls: impl Fn(&Value) -> Vec<[Place; 2]>, turn: f64) {
    for attempt in trace.chunk_by(|a, b| (&a["cleared"], &a["failed"]) == (&b["cleared"], &b["failed"])) {
        let (walls, radius) = (walls(&attempt[0]["level"]), attempt[0]["radius"].as_f64().unwrap());
        let opening = points(&attempt[0]["body"]);
        assert!(walls.iter().all(|&wall| gap(wall, [opening[0], opening[1]]) > radius));
        for pair in attempt.windows(2).filter(|pair| pair[0]["body"] != pair[1]["body"]) {
            let (before, body) = (points(&pair[0]["body"]), points(&pair[1]["body"]));
            let step = [body[1], body[0]];
            assert!(body[1..] == before[..body.len() - 1] && body.len() >= before.len());
            assert!((f64::hypot(body[0].0 - body[1].0, body[0].1 - body[1].1) - 1.0).abs() < 1e-9);
            let cosine = (body[0].0 - body[1].0) * (before[0].0 - before[1].0)
                + (body[0].1 - body[1].1) * (before[0].1 - before[1].1);
            assert!(cosine > turn.to_radians().cos() - 1e-9);
            assert!(walls.iter().all(|&wall| gap(wall, step) > radius), "a wall at frame {}", pair[1]["frame"]);
            assert!(
                before[1..].windows(2).all(|own| gap([own[0], own[1]], step) > 2.0 * radius),
                "itself at frame {}",
                pair[1]["frame"]
            );
        }
    }
}

#[test]
fn the_worm_goes_through_every_level_and_touches_nothing() {
    let trace = Folder::new().trace("worm --seed 1 -p speed=60 --frames 6500");
    assert_no_contact(
        &trace,
        |level| walls(&std::fs::read_to_string(format!("levels/worm/{level}.toml")).unwrap()),
        50.0,
    );
    assert!(trace[6499]["cleared"].as_u64() >= Some(9) && trace[6499]["failed"] == 0);
    let last_of_first = trace.iter().rfind(|frame| frame["cleared"] == 0).unwrap();
    assert_eq!((&last_of_first["eaten"], points(&last_of_first["body"]).len()), (&8.into(), 14 + 8 * 4));
}

#[test]
fn even_a_hopeless_worm_touches_nothing_and_starts_again() {
    let folder = Folder::new();
    folder.write("hook.toml", HOOK);
    for (params, turn) in [
        ("length=400", 50.0),
        ("agent=human", 50.0),
        ("length=90 -p foresight=false -p turn=120", 120.0),
        ("length=150 -p turn=25", 25.0),
    ] {
        let trace = folder.trace(&format!("worm --seed 2 -p speed=60 -p level=hook.toml -p {params} --frames 2000"));
        assert_no_contact(&trace, |_| walls(HOOK), turn);
        assert!(trace[1999]["failed"] != 0, "{params}");
    }
}

#[test]
fn the_speed_changes_only_the_pace() {
    let [slow, fast] = [(15, 1200), (600, 30)]
        .map(|(speed, frames)| Folder::new().trace(&format!("worm --seed 3 -p speed={speed} --frames {frames}")));
    assert_eq!(slow[1199]["body"], fast[29]["body"]);
}

#[test]
fn winding_and_a_closing_point_change_nothing() {
    let folder = Folder::new();
    let traces = ["[19, 9], [26, 10], [19, 12]", "[19, 12], [26, 10], [19, 9], [19, 12]"].map(|corners| {
        folder.write("level.toml", HOOK.replace("[19, 9], [26, 10], [19, 12]", corners));
        folder.trace("worm --seed 1 -p level=level.toml -p speed=60 --frames 60")
    });
    assert_eq!(traces[0], traces[1]);
}

#[test]
fn a_bad_level_is_named() {
    for (from, to, because) in [
        ("[26, 10], [19, 12]", "[26, 12], [26, 9], [19, 12]", "obstacle 2 crosses itself"),
        ("[26, 10], [19, 12]", "[26, 10]", "obstacle 2 needs at least 3"),
        ("start = [3, 3]", "start = [19, 7]", "inside obstacle 1"),
        ("start = [3, 3]", "start = [40, 7]", "outside the level"),
        ("start = [3, 3]", "start = [0.1, 7]", "too close"),
        ("[26, 10]", "[inf, 10]", "line 6: `obstacles` must be a finite number"),
        ("[30, 20]", "[3e9, 20]", "from 4 to 500"),
        ("format = 1", "format = 2", "newer"),
    ] {
        let error = Level::read(&HOOK.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(because), "{error}");
    }
}

#[test]
fn fruit_never_appears_in_a_sealed_pocket_or_behind_a_slit() {
    let level = "size = [40, 20]\nstart = [5, 5]\nobstacles = [[[20, -1], [20.05, -1], [20.05, 9.7], [20, 9.7]], [[20, 10.3], [20.05, 10.3], [20, 21]]]";
    let (level, mut random) = (Level::read(level).unwrap(), Random::new(1));
    assert!((0..2000).all(|_| level.terrain.any_fruit_place(&mut random).x < 19.0));
}

#[test]
fn the_user_moves_the_fruit_draws_an_obstacle_and_steers() {
    let lasso = [
        "button = 'right'\npress = [0.6, 0.6]",
        "pointer = [0.9, 0.6]",
        "pointer = [0.9, 0.9]",
        "pointer = [0.6, 0.9]",
        "button = 'right'\nrelease = [0.6, 0.9]",
    ];
    let events = event(0, "press = [0.75, 0.75]")
        + &lasso.map(|body| event(1, body)).concat()
        + &event(2, "pointer = [0.1, 0.9]");
    let folder = Folder::new();
    folder.write("open.toml", "size = [40, 40]\nstart = [5, 5]");
    let trace = folder.trace_of(&format!(
        "sketch = 'worm'\nseed = 1\nframes = 30\n[params]\nlevel = 'open.toml'\nagent = 'human'\nspeed = 60\n{events}"
    ));
    let from_click = |frame: usize| {
        f64::hypot(trace[frame]["fruit"][0].as_f64().unwrap() - 31.5, trace[frame]["fruit"][1].as_f64().unwrap() - 31.5)
    };
    assert!(from_click(0) < 0.5 && from_click(1) > 7.0, "the obstacle pushes the fruit out");
    assert!(matches!(points(&trace[29]["body"])[0], (0.0..5.0, 28.0..36.0)));
}
