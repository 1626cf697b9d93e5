use std::collections::{HashMap, HashSet, VecDeque};

use proptest::prelude::*;
use wanderbook::Random;
use wanderbook::grid::{Grid, Maze};
use wanderbook::walk::{Garden, Snake, Step};

use crate::support::*;

fn snake(params: &str, events: &str, frames: u64, seed: u32) -> Vec<serde_json::Value> {
    let params = params.replace(", ", "\n");
    Folder::new().trace_of(&format!(
        "sketch = 'snake'\nseed = {seed}\nframes = {frames}\n[params]\nspeed = 60\n{params}\n{events}"
    ))
}

/// Steps from `from` to the nearest of `goals`, by breadth-first search.
fn steps_to(goals: &[Xy], from: Xy, is_free: impl Fn(Xy) -> bool) -> Option<usize> {
    let (mut steps, mut queue) = (HashMap::from([(from, 0)]), VecDeque::from([from]));
    while let Some(here) = queue.pop_front() {
        if goals.contains(&here) {
            return Some(steps[&here]);
        }
        for next in around(here).into_iter().filter(|&next| is_free(next)) {
            let further = steps[&here] + 1;
            steps.entry(next).or_insert_with(|| {
                queue.push_back(next);
                further
            });
        }
    }
    None
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_body_is_a_capped_self_avoiding_path(cols in 1..12, rows in 1..12, length in 1usize..40, trapped in "stop|restart|reverse", seed: u32) {
        let trace = snake(&format!("cols = {cols}, rows = {rows}, length = {length}, trapped = '{trapped}', rest = 0"), "", 200, seed);
        for pair in trace.windows(2) {
            let (before, body) = (cells(&pair[0]["body"]), cells(&pair[1]["body"]));
            let is_free = |(x, y): Xy| (0..cols).contains(&x) && (0..rows).contains(&y) && !before.contains(&(x, y));
            prop_assert_eq!(pair[0]["trapped"] == true, !around(before[0]).into_iter().any(is_free));
            prop_assert_eq!(body.iter().collect::<HashSet<_>>().len(), body.len());
            if pair[0]["trapped"] == false {
                prop_assert!(around(before[0]).contains(&body[0]) && is_free(body[0]));
                prop_assert_eq!(&body[1..], &before[..before.len().min(length - 1)]);
            } else if trapped == "stop" {
                prop_assert_eq!(body, before);
            } else if trapped == "reverse" && around(before[before.len() - 1]).into_iter().any(is_free) {
                prop_assert!(body.iter().eq(before.iter().rev()));
            } else {
                prop_assert_eq!(body, vec![(cols / 2, rows / 2)]);
            }
        }
    }

    #[test]
    fn full_appetite_takes_a_shortest_free_route(clicks in prop::collection::vec((0u64..150, 0.1..0.9, 0.1..0.9), 1..60), seed: u32) {
        let events: String = clicks.iter().map(|(frame, x, y)| event(*frame, &format!("press = [{x}, {y}]"))).collect();
        let trace = snake("cols = 12, rows = 12, length = 14, appetite = 1, trapped = 'stop'", &events, 250, seed);
        for (frame, pair) in (1..).zip(trace.windows(2)).filter(|(_, pair)| pair[0]["trapped"] == false) {
            let (before, body) = (cells(&pair[0]["body"]), cells(&pair[1]["body"]));
            let is_free = |(x, y): Xy| (0..12).contains(&x) && (0..12).contains(&y) && !before.contains(&(x, y));
            let mut apples = cells(&pair[0]["apples"]);
            apples.retain(|&apple| is_free(apple));
            if let Some(steps) = steps_to(&apples, before[0], is_free).filter(|_| clicks.iter().all(|click| click.0 != frame)) {
                prop_assert_eq!(steps_to(&apples, body[0], is_free), Some(steps - 1));
            }
        }
    }

    #[test]
    fn snakes_keep_off_each_other_and_the_walls(snakes in 1usize..60, seed: u64) {
        let mut random = Random::new(seed);
        let mut garden = Garden::new(Maze::generate(Grid::new(9, 7), 2, 0.3, &mut random), snakes, &mut random).with_length(6);
        for snake in (0..garden.snakes().len()).cycle().take(2000) {
            if garden.step(snake, &mut random) == Step::Trapped {
                garden.restart(snake);
            }
            let mut covered = HashSet::new();
            prop_assert!(garden.snakes().iter().flat_map(|snake| snake.cells()).all(|cell| garden.maze().is_open(cell) && covered.insert(cell)));
        }
    }
}

#[test]
fn the_pure_walk_is_trapped_after_about_70_76_steps() {
    let mut random = Random::new(1);
    let mut snake = Snake::new(Grid::new(301, 301));
    let (walks, mut steps) = (40_000, 0);
    for _ in 0..walks {
        while snake.step(&mut random) != Step::Trapped {
            steps += 1;
        }
        snake.restart();
    }
    // The standard deviation is 50, so this is four standard errors.
    assert!((f64::from(steps) / f64::from(walks) - 70.76).abs() < 1.0, "{steps}");
}

#[test]
fn apples_are_dropped_sown_and_taken_back() {
    let events = [
        event(1, "press = [0.5, 0.5]\nrelease = [0.5, 0.5]"),
        event(2, "press = [0.1, 0.1]\npointer = [0.9, 0.1]\nrelease = [0.9, 0.1]") + &event(2, "pointer = [0.9, 0.9]"),
        event(3, "button = 'right'\npress = [0.5, 0.1]"),
    ];
    let trace = snake("cols = 5, rows = 5", &(event(0, "set = { speed = 0 }") + &events.concat()), 4, 1);
    assert_eq!(cells(&trace[1]["apples"]), cells(&trace[1]["body"]), "an apple on the body waits");
    assert_eq!(cells(&trace[2]["apples"]), [(0, 0), (1, 0), (2, 0), (2, 2), (3, 0), (4, 0)]);
    assert_eq!(cells(&trace[3]["apples"]), [(0, 0), (1, 0), (2, 2), (3, 0), (4, 0)]);
}

#[test]
fn the_cap_follows_apples_and_the_slider() {
    let events = event(10, "press = [0.2, 0.2]") + &event(100, "set = { length = 1 }");
    let trace = snake("length = 3, appetite = 1", &events, 101, 1);
    assert_eq!([9, 99, 100].map(|frame| cells(&trace[frame]["body"]).len()), [3, 4, 2]);
}

#[test]
fn a_trapped_snake_rests_for_as_long_as_it_is_told() {
    let trace = snake("cols = 3, rows = 1, length = 3, trapped = 'restart', rest = 0.5", "", 32, 1);
    assert_eq!(trace.iter().take_while(|frame| frame["trapped"] == true).count(), 30);
}

#[test]
fn a_take_that_lists_no_flowers_keeps_its_dark_garden() {
    let folder = Folder::new();
    folder.write("old.toml", "format = 3\nsketch = 'snake'\nseed = 1\nparams = { look = 'garden', trail = 120 }\n");
    let dark = "snake --seed 1 -p flowers=0 -p foliage=palette -p grass=1 -p palette=night";
    let [then, now] = ["old.toml", dark].map(|source| folder.picture(&format!("{source} --frames 240 --size 200")));
    assert!(then == now);
}

#[test]
fn left_alone_it_never_freezes() {
    let trace = Folder::new().trace("snake --seed 5 --frames 36000");
    assert!(trace.chunks(90).all(|stretch| stretch.iter().any(|frame| frame["body"] != stretch[0]["body"])));
}
