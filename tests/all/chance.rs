use wanderbook::Random;

use crate::support::*;

const MOVES: [&str; 5] = ["right", "left", "down", "up", "stay"];

fn settings(mode: &str, [right, left, down, up]: [f64; 4]) -> String {
    format!("chance --seed 1 -p mode={mode} -p right={right} -p left={left} -p down={down} -p up={up} -p spread=0")
}

#[track_caller]
fn assert_frequencies(mode: &str, chances: [f64; 4], expected: [f64; 5]) {
    let last = Folder::new().trace(&format!("{} -p walkers=2000 --frames 499..500", settings(mode, chances))).remove(0);
    let counts = MOVES.map(|name| last["moves"][name].as_f64().unwrap());
    assert_eq!(counts.iter().sum::<f64>(), 1e6);
    assert!(counts.iter().zip(expected).all(|(count, share)| (count / 1e6 - share).abs() < 0.003), "{counts:?}");
}

#[test]
fn the_cascade_has_the_known_law() {
    assert_frequencies("cascade", [0.25, 0.5, 0.75, 1.0], [0.25, 0.375, 0.28125, 0.09375, 0.0]);
    assert_frequencies("cascade", [0.25, 1.0 / 3.0, 0.5, 1.0], [0.25, 0.25, 0.25, 0.25, 0.0]);
}

#[test]
fn the_cascade_agrees_with_an_if_else_chain() {
    let (chances, mut random, mut shares) = ([0.1, 0.3, 0.2, 0.6], Random::new(9), [0.0; 5]);
    for _ in 0..1_000_000 {
        shares[chances.iter().position(|&chance| random.chance(chance)).unwrap_or(4)] += 1e-6;
    }
    assert_frequencies("cascade", chances, shares);
}

#[test]
fn weights_share_one_roll() {
    assert_frequencies("weighted", [0.25, 0.5, 0.75, 1.0], [0.1, 0.2, 0.3, 0.4, 0.0]);
    assert_frequencies("weighted", [0.0; 4], [0.0, 0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn hue_is_the_direction_of_drift() {
    let hue = |chances| {
        Folder::new().trace(&format!("{} --frames 1", settings("weighted", chances)))[0]["hue"].as_f64().unwrap()
    };
    let drifts = [[1.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 0.0, 1.0], [1.0; 4]];
    assert_eq!(drifts.map(hue).map(f64::round), [0.0, 90.0, 180.0, 270.0, 215.0]);
}

#[test]
fn a_faded_trail_reaches_the_exact_background() {
    let folder = Folder::new();
    folder.write(
        "take.toml",
        "sketch = 'chance'\n[params]\nfade = 0.01\nopacity = 1\n".to_owned() + &event(60, "set = { speed = 0 }"),
    );
    let is_plain = |frames| {
        let picture = folder.picture(&format!("take.toml --seed 1 --size 200 --frames {frames}"));
        picture.pixels().all(|pixel| pixel == picture.get_pixel(0, 0))
    };
    assert!(!is_plain(300) && is_plain(720));
}

#[test]
fn no_edge_lets_a_walker_into_the_margin() {
    for edge in ["wrap", "bounce", "respawn"] {
        let picture =
            Folder::new().picture(&format!("chance --seed 1 --size 270 -p spread=1 -p step=17 -p edge={edge}"));
        let mut margin = picture.enumerate_pixels().filter(|(x, y, _)| *x.min(y) < 7 || *x.max(y) > 262);
        assert!(margin.all(|(_, _, pixel)| pixel == picture.get_pixel(0, 0)), "{edge}");
    }
}

#[test]
fn one_roll_against_thresholds_is_fair_and_what_is_expected_is_what_is_seen() {
    let folder = Folder::new();
    let shares = |flags: &str| {
        let last = folder.trace(&format!("chance --seed 1 {flags}")).pop().unwrap();
        ["right", "left", "down", "up", "stay"]
            .map(|way| [last["moves"][way].as_f64().unwrap() / 600_000.0, last["expected"][way].as_f64().unwrap()])
    };
    let fair = shares("-p mode=thresholds -p right=0.25 -p left=0.5 -p down=0.75 -p up=1 -p spread=0");
    assert!(fair.map(|[_, expected]| expected) == [0.25, 0.25, 0.25, 0.25, 0.0]);
    let spread = shares("");
    assert!(spread[4][1] > 0.005 && fair.iter().chain(&spread).all(|[seen, expected]| (seen - expected).abs() < 0.002));
}
